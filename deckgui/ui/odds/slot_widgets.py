"""The controls of a sentence. Each is no wider than what it says, and can show another slot."""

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

from deckgui.odds.builder.slots import Button, Menu, Number, Pick, Words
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

    def show_slot(self, slot: Words) -> None:
        self.setText(" ".join(slot.text.split()) or "…")
        if slot.is_typed:
            self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            self.setFrameShape(QLabel.Shape.StyledPanel)
            self.setToolTip(tooltip(f"{slot.text}\nThis part is changed in the text."))


class PickBox(ChoiceBox[Any]):
    """A drop-down drawn as a tinted word, so that a row of them still reads as a sentence."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("", characters=1)
        self.setParent(parent)
        self._slot: Pick | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        # Otherwise a long list fills the screen's height.
        self.setStyleSheet("QComboBox { combobox-popup: 0; }")
        self.setMaxVisibleItems(24)
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.activated.connect(self._choose)

    def show_slot(self, slot: Pick) -> None:
        if self._slot is None or self._slot.sections != slot.sections:
            self.offer(())
            for at, section in enumerate(slot.sections):
                if at:
                    self.add_separator()
                # In one go, since a deck may have 10,000 names.
                self._values.update(enumerate(section, self.count()))
                self.addItems(list(section.values()))
        self._slot = slot
        self.setAccessibleName(slot.name)
        self.set_value(slot.value)

    def hidePopup(self) -> None:
        super().hidePopup()
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)  # It is never told of leaving.
        self.update()

    def _choose(self) -> None:
        if self._slot and self.value() != self._slot.value:
            self._slot.put(self.value())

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
        self._slot: Number | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self._choose)

    def show_slot(self, slot: Number) -> None:
        """Show a slot, setting only what differs, or a number being typed would be disturbed."""
        self._slot = slot
        self.setAccessibleName(slot.name)
        with QSignalBlocker(self):
            if self.decimals() != slot.decimals:
                self.setDecimals(slot.decimals)
            most = max(slot.most, float(slot.value))
            if (self.minimum(), self.maximum()) != (slot.least, most):
                self.setRange(slot.least, most)
            if self.value() != float(slot.value):
                self.setValue(float(slot.value))

    def event(self, event: QEvent) -> bool:
        """Leave Undo and Redo to the window, since each keystroke changes the question."""
        is_claim = event.type() == QEvent.Type.ShortcutOverride
        if is_claim and isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)):
            event.ignore()
            return False
        return super().event(event)

    def _choose(self, value: float) -> None:
        if self._slot:
            self._slot.put(format(Decimal(f"{value + 0:.{self.decimals()}f}").normalize(), "f"))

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
        self._slot: Button | Menu | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.clicked.connect(self._press)

    def show_slot(self, slot: Button | Menu) -> None:
        self._slot = slot
        self.setText(slot.symbol)
        self.setAccessibleName(slot.name)
        self.setToolTip(slot.name)

    def _press(self) -> None:
        if isinstance(self._slot, Button):
            self._slot.press()
        elif self._slot:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for title, action in self._slot.actions.items():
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
