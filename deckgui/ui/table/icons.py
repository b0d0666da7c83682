"""The icons of Shuffle, Deal, Sort and Gather, drawn as lines in their button's text colour."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

# Each is drawn in a square of this side, with room on the right to part it from the text.
_SIDE = 16
_GAP = 3
# Pixels to a point, enough for the sharpest screen.
_RATIO = 3


def _line(path: QPainterPath, *points: tuple[float, float]) -> None:
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))


def _card(path: QPainterPath, left: float, top: float, width: float, height: float) -> None:
    path.addRoundedRect(QRectF(left, top, width, height), 1, 1)


def _shuffle(path: QPainterPath) -> None:
    """Two arrows that cross."""
    for start, end in ((4, 12), (12, 4)):
        path.moveTo(1, start)
        path.cubicTo(8, start, 6, end, 14.5, end)
        _line(path, (12.5, end - 2.3), (15, end), (12.5, end + 2.3))


def _deal(path: QPainterPath) -> None:
    """Arrows that spread out from a deck."""
    _card(path, 1, 3.5, 6, 9)
    _line(path, (9.5, 6.5), (14.5, 2))
    _line(path, (11, 1.7), (14.7, 1.7), (14.7, 5.2))
    _line(path, (9.5, 9.5), (14.5, 14))
    _line(path, (11, 14.3), (14.7, 14.3), (14.7, 10.8))


def _sort(path: QPainterPath) -> None:
    """Lines that shorten, beside an arrow down."""
    for top, right in ((3, 15), (8, 12.5), (13, 10)):
        _line(path, (8, top), (right, top))
    _line(path, (3.5, 2), (3.5, 14))
    _line(path, (1, 11.5), (3.5, 14), (6, 11.5))


def _gather(path: QPainterPath) -> None:
    """Arrows that close in on a deck."""
    _card(path, 1, 3.5, 6, 9)
    _line(path, (15, 1.5), (10, 6))
    _line(path, (9.8, 2.7), (9.8, 6.2), (13.5, 6.2))
    _line(path, (15, 14.5), (10, 10))
    _line(path, (9.8, 13.3), (9.8, 9.8), (13.5, 9.8))


_DRAWINGS: dict[str, Callable[[QPainterPath], None]] = {
    "shuffle": _shuffle,
    "deal": _deal,
    "sort": _sort,
    "gather": _gather,
}


def icon_size(height: int) -> QSize:
    return QSize(height * (_SIDE + _GAP) // _SIDE, height)


def icon(name: str, colour: str, height: int) -> QIcon:
    path = QPainterPath()
    _DRAWINGS[name](path)
    pixmap = QPixmap(icon_size(height) * _RATIO)
    pixmap.fill(Qt.GlobalColor.transparent)
    pen = QPen(QColor(colour), 1.5, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixmap.height() / _SIDE, pixmap.height() / _SIDE)
        painter.strokePath(path, pen)
    return QIcon(pixmap)
