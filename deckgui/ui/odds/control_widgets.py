"""The widgets of a sentence. Each is no wider than what it says, and can be reused."""

from decimal import Decimal
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QDoubleSpinBox, QLabel, QMenu, QToolButton, QWidget

from deckgui.odds.builder.controls import Button, DropDown, Formula, Label, Menu, SpinBox
from deckgui.odds.language.text.printing import write_term
from deckgui.ui.widgets.controls import ChoiceBox, tooltip

_PADDING = 6
_ARROW = 11
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


def line_height(widget: QWidget) -> int:
    return widget.fontMetrics().height() + 8


def tint(widget: QWidget, alpha: int) -> QColor:
    colour = widget.palette().highlight().color()
    colour.setAlpha(alpha)
    return colour


class WordsLabel(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText)

    def show_control(self, control: Label | Formula) -> None:
        text = write_term(control.term) if isinstance(control, Formula) else control.text
        self.setText(" ".join(text.split()) or "…")
        if isinstance(control, Formula):
            self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            self.setFrameShape(QLabel.Shape.StyledPanel)
            self.setToolTip(tooltip(f"{text}\nThis part is changed in the text."))


class PickBox(ChoiceBox[Any]):
    """A drop-down drawn as a tinted word, so that a row of them still reads as a sentence."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("", characters=1)
        self.setParent(parent)
        self._control: DropDown | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        # Otherwise a long list fills the screen's height.
        self.setStyleSheet("QComboBox { combobox-popup: 0; }")
        self.setMaxVisibleItems(24)
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.activated.connect(self._choose)

    def show_control(self, control: DropDown) -> None:
        if self._control is None or self._control.sections != control.sections:
            self.offer(())
            for at, section in enumerate(control.sections):
                if at:
                    self.add_separator()
                # In one go, since a deck may have 10,000 names.
                self._values.update(enumerate(section, self.count()))
                self.addItems(list(section.values()))
        self._control = control
        self.setAccessibleName(control.name)
        self.set_value(control.value)

    def hidePopup(self) -> None:
        super().hidePopup()
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)  # It is never told of leaving.
        self.update()

    def _choose(self) -> None:
        if self._control and self.value() != self._control.value:
            self._control.set(self.value())

    def sizeHint(self) -> QSize:
        text = self.fontMetrics().horizontalAdvance(self.currentText())
        return QSize(text + 2 * _PADDING + _ARROW, line_height(self))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past a sentence must not change it.

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(tint(self, 64 if self.underMouse() else 34))
            painter.setPen(QPen(palette.highlight(), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 4, 4)
            painter.setPen(QPen(palette.text(), 1.2))
            room = self.rect().adjusted(_PADDING, 0, 2 - _PADDING - _ARROW, 0)
            text = self.fontMetrics().elidedText(
                self.currentText(), Qt.TextElideMode.ElideRight, room.width()
            )
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
            tip = QPointF(self.width() - _PADDING - 3, self.height() / 2 + 2.5)
            painter.drawPolyline([tip + QPointF(-3, -3), tip, tip + QPointF(3, -3)])


class NumberBox(QDoubleSpinBox):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._control: SpinBox | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self._choose)

    def show_control(self, control: SpinBox) -> None:
        """Show a control, setting only what differs, or a number being typed would be disturbed."""
        self._control = control
        self.setAccessibleName(control.name)
        with QSignalBlocker(self):
            if self.decimals() != control.decimals:
                self.setDecimals(control.decimals)
            most = max(control.most, float(control.value))
            if (self.minimum(), self.maximum()) != (control.least, most):
                self.setRange(control.least, most)
            if self.value() != float(control.value):
                self.setValue(float(control.value))

    def event(self, event: QEvent) -> bool:
        """Leave Undo and Redo to the window, since each keystroke changes the question."""
        is_claim = event.type() == QEvent.Type.ShortcutOverride
        if is_claim and isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)):
            event.ignore()
            return False
        return super().event(event)

    def _choose(self, value: float) -> None:
        if self._control:
            number = Decimal(f"{value:.{self.decimals()}f}").normalize()
            self._control.set(number if self.decimals() else int(number))

    def sizeHint(self) -> QSize:
        digits = "0" * max(2, len(self.textFromValue(self.value())))
        return QSize(self.fontMetrics().horizontalAdvance(digits) + 28, line_height(self))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class SymbolButton(QToolButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, autoRaise=True)
        self._control: Button | Menu | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.clicked.connect(self._press)

    def show_control(self, control: Button | Menu) -> None:
        self._control = control
        self.setText(control.symbol)
        self.setAccessibleName(control.name)
        self.setToolTip(control.name)

    def _press(self) -> None:
        if isinstance(self._control, Button):
            self._control.press()
        elif self._control:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for title, action in self._control.actions.items():
                added = menu.addAction(title.replace("&", "&&"))
                added.triggered.connect(lambda _=False, action=action: action())
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def sizeHint(self) -> QSize:
        return QSize(line_height(self), line_height(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the symbol in a ring, so that + and × are not read as part of the sentence."""
        palette = self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(tint(self, 64 if self.underMouse() and self.isEnabled() else 0))
            painter.setPen(QPen(palette.highlight(), 2) if self.hasFocus() else tint(self, 110))
            painter.drawEllipse(QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5))
            painter.setPen(palette.buttonText().color())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())
