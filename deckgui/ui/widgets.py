"""Small widgets that the panels share."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QResizeEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from deckgui.shuffles.methods import METHODS
from deckgui.ui.worker import Runner

_GAP = 6


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Always plain text: much of what is shown comes from users' files."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if wrap:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        made.setMinimumWidth(60)
    return made


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is rich text, so say that it is, and escape all of it."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def button(text: str, clicked: Callable[[], object], tip: str = "", role: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    made.setToolTip(tip)
    made.clicked.connect(lambda: clicked())
    return made


def spin_box(name: str, low: int, high: int, value: int = 0) -> QSpinBox:
    made = QSpinBox(minimum=low, maximum=high, value=value)
    made.setAccessibleName(name)
    return made


class _ComboBox(QComboBox):
    def showPopup(self) -> None:
        """The list is as wide as its items, however narrow the box."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 600))
        super().showPopup()


def combo_box(name: str, items: Iterable[str] = (), characters: int = 0) -> QComboBox:
    """Each item's data is its text."""
    made = _ComboBox(maxVisibleItems=30)
    made.setAccessibleName(name)
    for item in items:
        made.addItem(item, item)
    if characters:
        made.setMinimumContentsLength(characters)
        made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


def count_box(name: str, choices: Iterable[int]) -> QComboBox:
    """For numbers past a spin box's 32 bits."""
    made = combo_box(name, (f"{choice:,}" for choice in choices))
    made.setEditable(True)
    made.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    made.setCompleter(None)  # type: ignore[arg-type]
    return made


def method_box(name: str, characters: int = 11) -> QComboBox:
    made, group = combo_box(name, characters=characters), ""
    model = made.model()
    assert isinstance(model, QStandardItemModel)
    for method in METHODS.values():
        if group and method.group != group:
            made.addItem(f"— {method.group} —")
            model.item(made.count() - 1).setEnabled(False)
        group = method.group
        made.addItem(method.title, method.name)
        about = f"{method.name}: {method.about}"
        made.setItemData(made.count() - 1, about, Qt.ItemDataRole.ToolTipRole)
    return made


def _fill(layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], grow: object) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(_GAP)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))


def row(*parts: QWidget | QLayout | None, grow: object = None) -> QHBoxLayout:
    """None is a stretch."""
    layout = QHBoxLayout()
    _fill(layout, parts, grow)
    return layout


def column(*parts: QWidget | QLayout | None, grow: object = None, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, grow)
    layout.setContentsMargins(margin, margin, margin, margin)
    return layout


def boxed(layout: QLayout) -> QWidget:
    box = QWidget()
    box.setLayout(layout)
    return box


def captioned(caption: str, field: QWidget, above: bool = False) -> QWidget:
    text = label(caption, "muted" if above else "")
    layout = column(text, field) if above else row(text, field, grow=field)
    layout.setSpacing(1 if above else 4)
    box = boxed(layout)
    text.setBuddy(field)
    return box


def scrolling(widget: QWidget) -> QScrollArea:
    """Lets a panel be zoomed past the room that it has."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


class Flow(QWidget):
    """A row of controls that wraps when the window is narrow or zoomed."""

    def __init__(self, *parts: QWidget) -> None:
        super().__init__()
        self._parts = parts
        for part in parts:
            part.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(part.sizeHint().width() for part in self._parts), self.minimumHeight())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        sizes = [part.sizeHint().expandedTo(part.minimumSize()) for part in self._parts]
        sizes = [
            size.boundedTo(p.maximumSize()) for size, p in zip(sizes, self._parts, strict=True)
        ]
        height, x, y = max(size.height() for size in sizes), 0, 0
        for part, size in zip(self._parts, sizes, strict=True):
            if part.isVisibleTo(self) or not part.testAttribute(_EXPLICIT):
                if x and x + size.width() > self.width():
                    x, y = 0, y + height + _GAP
                part.setGeometry(x, y + (height - size.height()) // 2, size.width(), size.height())
                x += size.width() + _GAP + 2
        self.setFixedHeight(y + height)


_EXPLICIT = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


class Notice(QLabel):
    """A message beside the controls that it is about. It takes no room when there is none."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumWidth(60)
        self.hide()

    def say(self, text: str, is_error: bool = True) -> None:
        self.setText(text)
        self.setVisible(bool(text))
        if text:
            self.setProperty("role", "error" if is_error else "note")
            self.style().unpolish(self)
            self.style().polish(self)
            if QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))


class Toast(Notice):
    """Good news that floats over its parent for a moment, and moves nothing aside."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent)
        self.hide()
        self._area = parent
        self._timer = QTimer(self, singleShot=True, interval=4000)
        self._timer.timeout.connect(self.hide)

    def pop_up(self, text: str) -> None:
        self.say(text, is_error=False)
        width = min(self.fontMetrics().horizontalAdvance(text) + 30, self._area.width() - 24)
        self.resize(width, self.heightForWidth(width))
        self.move((self._area.width() - width) // 2, self._area.height() - self.height() - 48)
        self.raise_()
        self._timer.start()


class RunBar(QWidget):
    """A runner's progress and Cancel, shown once a job has lasted long enough to need them."""

    def __init__(self, runner: Runner, cancel: Callable[[], None]) -> None:
        super().__init__()
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setFixedHeight(6)
        self.progress.setAccessibleName("Progress")
        self.cancel = button("Cancel", cancel, "Stop this run (Esc)")
        self.setLayout(row(self.progress, self.cancel, grow=self.progress))
        self.hide()
        self._delay = QTimer(self, singleShot=True, interval=200)
        self._delay.timeout.connect(self.show)
        runner.progressed.connect(self._follow)

    def _follow(self, fraction: float | None) -> None:
        if fraction is None:
            self._delay.stop()
            self.hide()
            return
        self.progress.setValue(round(1000 * fraction))
        if self.isHidden() and not self._delay.isActive():
            self._delay.start()
