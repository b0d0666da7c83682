"""One chance as squares out of a hundred. For a rare one, a square is enlarged to a hundred."""

import html
from collections.abc import Iterator
from itertools import pairwise

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPen, QResizeEvent

from deckgui.core.figures import Pictogram
from deckgui.ui.plots.canvas import Canvas
from deckgui.ui.plots.controller import Markers, Rows
from deckgui.ui.theme import Colours

_SQUARES = 100
_SIDE = 10
# Of a square's pitch, and of a grid's width.
_FILLED = 0.84
_BETWEEN_GRIDS = 0.2
# The last grid has the answer, so those that lead to it are smaller.
_LEADING = 0.62
_WIDEST_STEP = 1.3
_MARGIN = 6


def _squares(grid: QRectF) -> Iterator[QRectF]:
    """Yield a grid's hundred squares in reading order. Its shape says how many are in a row."""
    pitch = (grid.width() * grid.height() / _SQUARES) ** 0.5
    across = round(grid.width() / pitch)
    for at in range(_SQUARES):
        row, column = divmod(at, across)
        corner = grid.topLeft() + QPointF(column, row) * pitch
        yield QRectF(corner.x(), corner.y(), pitch * _FILLED, pitch * _FILLED)


class _Grids(pg.GraphicsWidget):  # type: ignore[misc]
    def __init__(self, colours: Colours, font: QFont) -> None:
        super().__init__()
        self.picture: Pictogram | None = None
        self._colours = colours
        self._font = font

    def places(self) -> list[QRectF]:
        """Return where each grid lies, as large as they can be in a row."""
        assert self.picture is not None
        count = len(self.picture.grids)
        captions = 2.5 * QFontMetricsF(self._font).height() * (count > 1)
        room = self.rect().adjusted(_MARGIN, _MARGIN, 0, -_MARGIN - captions)
        if room.isEmpty():
            return []
        if count == 1:
            shapes = ((_SIDE, _SIDE), (2 * _SIDE, _SIDE // 2))
            pitch, across, down = max(
                (min(room.width() / a, room.height() / d), a, d) for a, d in shapes
            )
            grid = QRectF(0, 0, pitch * across, pitch * down)
            grid.moveCenter(room.center())
            return [grid]
        step = _LEADING + _BETWEEN_GRIDS
        side = min(room.height(), room.width() / (1 + step * (count - 1)))
        step = min(_WIDEST_STEP, (room.width() / side - 1) / (count - 1))
        left = room.center().x() - side * (1 + step * (count - 1)) / 2
        sides = [side * _LEADING] * (count - 1) + [side]
        return [
            QRectF(left + at * step * side, room.center().y() - own / 2, own, own)
            for at, own in enumerate(sides)
        ]

    def colour(self, outcome: bool) -> QColor:
        assert self.picture is not None
        colours = self._colours
        yes = colours.simulated if self.picture.deals else colours.exact
        return QColor(yes if outcome else colours.line)

    def outcome_at(self, point: QPointF) -> bool | None:
        """Return what the square under this point mostly is."""
        if self.picture is None or not (places := self.places()):
            return None
        counted = self.picture.counted
        for at, square in enumerate(_squares(places[-1])):
            pitch = square.width() / _FILLED
            if QRectF(square.x(), square.y(), pitch, pitch).contains(point):
                return counted if at + 0.5 <= self.picture.squares else not counted
        return None

    def paint(self, painter: QPainter, *_: object) -> None:
        if (picture := self.picture) is None or not (places := self.places()):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        counted, rest = self.colour(picture.counted), self.colour(not picture.counted)
        for grid in places:
            filled = picture.squares if grid is places[-1] else 0
            for at, square in enumerate(_squares(grid)):
                painter.fillRect(square, counted if at + 1 <= filled else rest)
                if at < filled < at + 1:
                    square.setWidth(square.width() * (filled - at))
                    painter.fillRect(square, counted)
        if len(places) > 1:
            self._paint_enlargements(painter, picture, places)

    def _paint_enlargements(
        self, painter: QPainter, picture: Pictogram, places: list[QRectF]
    ) -> None:
        for grid, larger in pairwise(places):
            square = list(_squares(grid))[_SQUARES // 2 - 1]
            frame = larger.adjusted(-3, -3, 1, 1)
            is_leap = larger is places[-1] and picture.enlargements >= len(places)
            painter.setPen(QPen(QColor(self._colours.text), 1.2))
            painter.drawRects([square, frame])
            dashes = Qt.PenStyle.DashLine if is_leap else Qt.PenStyle.SolidLine
            painter.setPen(QPen(QColor(self._colours.text), 1.2, dashes))
            painter.drawLine(square.topRight(), frame.topLeft())
            painter.drawLine(square.bottomRight(), frame.bottomLeft())
        painter.setPen(QColor(self._colours.muted))
        # Each caption has the room from one grid to the next, and is set smaller to fit it.
        room = places[1].left() - places[0].left()
        for grid, words in zip(places, picture.grids, strict=True):
            width = max(room, grid.width()) - _MARGIN
            widest = max(map(QFontMetricsF(self._font).horizontalAdvance, words.splitlines()))
            font = QFont(self._font)
            font.setPointSizeF(font.pointSizeF() * min(1, max(0.5, width / widest)))
            painter.setFont(font)
            under = QRectF(grid.center().x() - room, grid.bottom() + 4, 2 * room, 1000)
            painter.drawText(under, Qt.AlignmentFlag.AlignHCenter, words)


class PictogramCanvas(Canvas):
    """Draws a `Pictogram`. A square stands for its outcome's row, and the paper for yes."""

    def __init__(self, colours: Colours, titled: bool, type_scale: float = 1) -> None:
        super().__init__(colours, titled, type_scale)
        self.grids = _Grids(colours, self.text_font)
        self.addItem(self.grids, row=1, col=0)

    def display(self, picture: Pictogram, markers: Markers = ()) -> None:
        self.grids.picture = picture
        size = 1.25 * self.text_font.pointSizeF()
        sign = f"<span style='color:{self.grids.colour(picture.counted).name()}'>■</span>"
        key = f"<span style='font-size:{size:g}pt'>{sign} {html.escape(picture.key)}</span>"
        self.set_heading(picture.title, picture.caption, key)
        self.grids.update()

    def highlight(self, rows: Rows | None) -> None:
        """The colours tell the two rows apart already."""

    def _rows_at(self, event: QMouseEvent) -> Rows | None:
        picture = self.grids.picture
        point = self.grids.mapFromScene(self.mapToScene(event.position().toPoint()))
        row = picture.rows.get(self.grids.outcome_at(point) is not False) if picture else None
        return None if row is None else (row, row + 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Accept the press, so that the release comes here."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self._rows_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (rows := self._rows_at(event)):
            self.picked.emit(rows)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # pyqtgraph resizes while it is being made.
        if event and "grids" in self.__dict__ and self.grids.picture:
            self.display(self.grids.picture)
