"""Lines of words and drop-downs that wrap, with a bracket beside those that belong together."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from deckgui.odds.builder.controls import (
    Button,
    Control,
    DropDown,
    Formula,
    Label,
    Line,
    Menu,
    SpinBox,
)
from deckgui.ui.odds.control_widgets import (
    NumberBox,
    PickBox,
    SymbolButton,
    WordsLabel,
    line_height,
    tint,
)

_WIDGETS: dict[type, Any] = {
    Label: WordsLabel,
    Formula: WordsLabel,
    DropDown: PickBox,
    SpinBox: NumberBox,
    Button: SymbolButton,
    Menu: SymbolButton,
}
_GAP = 4
_INDENT = 18
_BRACKET = 9


class SentenceView(QWidget):
    """A sentence's controls. Each outlives a change if it can, and so keeps the focus."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[Line] = ()
        self._widgets: dict[tuple[int, object, int], Any] = {}
        self._brackets: list[QRect] = []
        self.rows: list[list[QWidget]] = []

    @property
    def controls(self) -> list[QWidget]:
        return [widget for row in self.rows for widget in row if not isinstance(widget, WordsLabel)]

    def show_lines(self, lines: Sequence[Line]) -> None:
        old = self._widgets
        self._widgets = {}
        self._lines = lines
        self.rows = [
            self._fill(at, [*line.lead, *line.controls], old) for at, line in enumerate(lines)
        ]
        controls = self.controls
        for widget in old.values():
            if widget.hasFocus() and controls:
                controls[-1].setFocus()
            widget.hide()
            widget.deleteLater()
        self._arrange()

    def _fill(self, at: int, controls: Sequence[Control], old: dict[Any, Any]) -> list[QWidget]:
        seen: Counter[object] = Counter()
        widgets = []
        for control in controls:
            kind = (type(control), "" if isinstance(control, Label | Formula) else control.name)
            key = (at, kind, seen[kind])
            seen[kind] += 1
            widget = self._widgets[key] = old.pop(key, None) or _WIDGETS[type(control)](self)
            widget.show_control(control)
            widget.show()
            widgets.append(widget)
        return widgets

    def minimumSizeHint(self) -> QSize:
        return QSize(10 * line_height(self), self.minimumHeight())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        step = line_height(self) + _GAP
        brackets: dict[range, QRect] = {}
        y = 0
        for line, widgets in zip(self._lines, self.rows, strict=True):
            lead, rest = widgets[: len(line.lead)], widgets[len(line.lead) :]
            if line.group is None:
                y = self._flow(widgets, 0, y, _INDENT) + step
                continue
            if line.group not in brackets:
                left = sum(widget.sizeHint().width() + _GAP for widget in lead)
                self._flow(lead, 0, y, 0)
                if left > self.width() // 4:
                    left = _INDENT
                    y += step
                brackets[line.group] = QRect(left, y, self.width() - left, 0)
            bracket = brackets[line.group]
            left = bracket.left() + _BRACKET
            y = self._flow(rest, left, y, left + _INDENT) + step
            bracket.setBottom(y - _GAP - 1)
        self._brackets = list(brackets.values())
        self.update()
        if (height := max(0, y - _GAP)) != self.maximumHeight():
            self.setFixedHeight(height)

    def _flow(self, widgets: Sequence[QWidget], x: int, y: int, indent: int) -> int:
        """Place a line, and return its last row's top. End buttons stay with the last word."""
        height = line_height(self)
        widths = [widget.sizeHint().width() for widget in widgets]
        words = sum(not isinstance(widget, SymbolButton) for widget in widgets)
        for at, widget in enumerate(widgets):
            after = sum(widths[words:]) if at == words - 1 else 0
            width = min(widths[at], max(height, self.width() - indent - after))
            if 0 < at < words and x + width + after > self.width():
                x = indent
                y += height + _GAP
            widget.setGeometry(x, y, width, height)
            x += width + (_GAP if at < words - 1 else 0)
        return y

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for bracket in self._brackets:
                colour = tint(self, 255)
                painter.fillRect(bracket.left(), bracket.top(), 2, bracket.height(), colour)
                for y in (bracket.top(), bracket.bottom() - 1):
                    painter.fillRect(bracket.left(), y, _BRACKET - 3, 2, colour)


def chain_focus(widgets: Sequence[QWidget]) -> None:
    """Put these widgets in Tab order. Qt would put a new one last of all in its window."""
    for before, after in pairwise(widgets):
        QWidget.setTabOrder(before, after)
