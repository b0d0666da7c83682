"""The controls that the panels share, each with a name for a screen reader."""

import html
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPaintEvent, QStandardItemModel
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLabel,
    QMenu,
    QPushButton,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from deckgui.shuffles.methods import METHODS

T = TypeVar("T")

# Qt draws a combo box's text one pixel in from each side of its field.
_LABEL_MARGINS = 2


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Return a label of plain text, since much of what is shown comes from users' files."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if wrap:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        made.setMinimumWidth(60)
    return made


def set_role(widget: QWidget, role: str) -> None:
    """Change which of the theme's looks a widget has."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def scale_type(widget: QWidget, scale: float, more_style: str = "") -> None:
    """Scale a widget's type by a style sheet, since nothing else outranks the window's."""
    sheet = f"font-size: {QApplication.font().pointSizeF() * scale:.1f}pt; {more_style}"
    if widget.styleSheet() != sheet:
        widget.setStyleSheet(sheet)


def tooltip(text: str) -> str:
    """Return text escaped and marked as rich text, since Qt would guess what a tooltip is."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def button(text: str, clicked: Callable[[], object], tip: str = "", role: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    made.setToolTip(tip)
    made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction, *, primary: bool = False) -> QPushButton:
    made = button(action.iconText(), action.trigger, action.toolTip(), "primary" if primary else "")
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", "menu")
    menu.setParent(made, menu.windowFlags())
    made.setMenu(menu)
    return made


def spin_box(name: str, low: int, high: int, value: int = 0) -> QSpinBox:
    made = QSpinBox(minimum=low, maximum=high, value=value)
    made.setAccessibleName(name)
    return made


class _ComboBox(QComboBox):
    def __init__(self, name: str, characters: int) -> None:
        super().__init__(maxVisibleItems=30)
        self.setAccessibleName(name)
        if characters:
            self.setMinimumContentsLength(characters)
            self.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        """End text that is too long in an ellipsis, where Qt would cut it off."""
        if self.isEditable() or self.currentIndex() < 0:
            super().paintEvent(event)
            return
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.shown_text()
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def shown_text(self) -> str:
        """Return as much of the chosen item as the box has room for."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        field = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        room = field.width() - _LABEL_MARGINS
        return self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideRight, room)

    def showPopup(self) -> None:
        """Show the list as wide as its items, however narrow the box."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 600))
        super().showPopup()


class ChoiceBox(_ComboBox, Generic[T]):
    """A list of (value, text). The values stay in Python, since Qt would convert them."""

    def __init__(
        self, name: str, choices: Iterable[tuple[T, str]] = (), *, characters: int = 0
    ) -> None:
        super().__init__(name, characters)
        self._values: dict[int, T] = {}
        self.offer(choices)

    @property
    def values(self) -> list[T]:
        return list(self._values.values())

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def set_value(self, value: T | None) -> None:
        """Choose a value or, if it is not offered, nothing."""
        self.setCurrentIndex(next((at for at, v in self._values.items() if v == value), -1))

    def offer(self, choices: Iterable[tuple[T, str]]) -> None:
        """Replace the choices with these."""
        self.clear()
        self._values = {}
        for value, text in choices:
            self.add(value, text)

    def add(self, value: T, text: str, tip: str = "") -> None:
        self._values[self.count()] = value
        self.addItem(text)
        if tip:
            self.setItemData(self.count() - 1, tooltip(tip), Qt.ItemDataRole.ToolTipRole)

    def add_separator(self) -> None:
        self.insertSeparator(self.count())

    def add_heading(self, text: str) -> None:
        self.addItem(f"— {text} —")
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        model.item(self.count() - 1).setEnabled(False)


def typing_box(name: str, suggestions: Iterable[str], characters: int = 0) -> QComboBox:
    """Return a field for any text, with a list of suggestions."""
    made = _ComboBox(name, characters)
    made.addItems(list(suggestions))
    made.setEditable(True)
    made.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    return made


def count_box(name: str, choices: Iterable[int]) -> QComboBox:
    """Return a field for numbers past a spin box's 32 bits."""
    made = typing_box(name, (f"{choice:,}" for choice in choices))
    made.setCompleter(None)  # type: ignore[arg-type]
    return made


def method_box(name: str, characters: int = 11) -> ChoiceBox[str]:
    made = ChoiceBox[str](name, characters=characters)
    group = ""
    for method in METHODS.values():
        if group and method.group != group:
            made.add_heading(method.group)
        group = method.group
        made.add(method.name, method.title, tip=f"{method.name}: {method.about}")
    return made
