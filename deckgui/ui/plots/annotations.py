"""What is written on a chart: the figure over each bar, and flags for the hands on the table."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from deckgui.ui.theme import Colours

# In pixels. A label clears the dot on its bar.
_OVER_THE_BAR = 4
_PADDING = 4
_GAP = 2
_WHOLE = 100


class Label(NamedTuple):
    """Text that stands on a point of the chart, or on the `dot` over it if it would cover that."""

    x: float
    y: float
    dot: float
    text: str
    colour: str


def _significant(value: float, digits: int) -> str:
    text = np.format_float_positional(value, digits, fractional=False, trim="-")
    return ">99%" if float(text) == _WHOLE and round(value, 9) < _WHOLE else f"{text}%"


def _at_least(value: float, least: float, digits: int) -> str:
    return f"<{least:g}%" if value < least else _significant(value, digits)


# From the fullest to the shortest. None rounds to 0% or to 100%.
_PERCENTAGES: tuple[Callable[[float], str], ...] = (
    lambda value: _significant(value, 3 if value >= 1 else 2),
    lambda value: _at_least(value, 0.01, 3 if value >= 10 else 2 if value >= 0.1 else 1),
    lambda value: _at_least(value, 0.1, 2 if value >= 1 else 1),
    lambda value: _at_least(value, 1, 2 if value >= 10 else 1),
)


def bar_texts(
    values: Sequence[float], fits: Callable[[str], bool], *, is_percent: bool
) -> list[str]:
    """Return a text for every bar, in the fullest form in which all fit, or else for none."""
    for form in _PERCENTAGES if is_percent else ("{:,.0f}".format,):
        if all(fits(form(value)) for value in values):
            return [form(value) for value in values]
    return []


class Annotations(pg.GraphicsObject):  # type: ignore[misc]
    """Paints in its view box's pixels, since an item for each text would be slow."""

    def __init__(self, box: Any, colours: Colours, font: QFont) -> None:
        super().__init__(box)
        self.labels: Sequence[Label] = ()
        # Each flag's x and text, from left to right.
        self.flags: Sequence[tuple[float, str]] = ()
        self._box = box
        self._colours = colours
        self._font = font
        self._metrics = QFontMetricsF(font)
        self.setZValue(1000)
        box.sigResized.connect(lambda: self.prepareGeometryChange())

    def boundingRect(self) -> QRectF:
        return QRectF(self._box.rect())

    def flag_boxes(self, pixel_of: Callable[[float], float], width: float) -> list[QRectF]:
        """Return each flag's place: over its x, in the highest row where it covers no other."""
        height = self._metrics.height() + _GAP
        boxes: list[QRectF] = []
        for x, text in self.flags:
            own = self._metrics.horizontalAdvance(text) + 2 * _PADDING
            box = QRectF(max(0, min(pixel_of(x) - own / 2, width - own)), 0, own, height)
            while any(box.adjusted(-_GAP, 0, _GAP, 0).intersects(other) for other in boxes):
                box.translate(0, height + _GAP)
            boxes.append(box)
        return boxes

    def headroom(self, pixel_of: Callable[[float], float], width: float) -> float:
        """Return the pixels that it needs over the tallest bar."""
        flags = max((box.bottom() + _GAP for box in self.flag_boxes(pixel_of, width)), default=0)
        return flags + bool(self.labels) * (self._metrics.height() + _OVER_THE_BAR)

    def _pixel(self, x: float, y: float = 0) -> QPointF:
        return QPointF(self._box.mapFromView(QPointF(x, y)))

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setFont(self._font)
        written = []
        for label in self.labels:
            box = QRectF(0, 0, self._metrics.horizontalAdvance(label.text), self._metrics.height())
            foot = self._pixel(label.x, label.y)
            dot = self._pixel(label.x, label.dot)
            if 0 < foot.y() - dot.y() < box.height() + 2 * _OVER_THE_BAR:
                foot = dot
            box.moveBottomLeft(foot - QPointF(box.width() / 2, _OVER_THE_BAR))
            box.moveTop(max(0, box.top()))
            painter.setPen(QColor(label.colour))
            painter.drawText(box.topLeft() + QPointF(0, self._metrics.ascent()), label.text)
            written.append(box)
        boxes = self.flag_boxes(lambda x: self._pixel(x).x(), self._box.width())
        painter.setPen(pg.mkPen(self._colours.marker, width=1.5, style=Qt.PenStyle.DotLine))
        for (x, _text), box in zip(self.flags, boxes, strict=True):
            at = self._pixel(x).x()
            # A pole stops at its bar's figure.
            tops = [each.top() for each in written if each.left() <= at <= each.right()]
            end = min(tops, default=self._box.height())
            painter.drawLine(QPointF(at, box.bottom()), QPointF(at, end))
        painter.setPen(QColor(self._colours.paper))
        for (_x, text), box in zip(self.flags, boxes, strict=True):
            painter.fillRect(box, QColor(self._colours.marker))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
