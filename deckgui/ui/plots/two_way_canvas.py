"""A two-way table in the window. It scrolls by whole cells, under its headings and margins."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from deckgui.core.figures import TwoWay
from deckgui.ui.plots.controller import Markers, Rows
from deckgui.ui.plots.two_way_sheet import Sheet
from deckgui.ui.theme import Colours

_MARGIN = 4


class TwoWayCanvas(QAbstractScrollArea):
    """A scrolling two-way table. Its signals carry rows of figures, as a start and a stop."""

    pointed = Signal(object)
    picked = Signal(object)
    dragged = Signal(object)

    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self.sheet: Sheet | None = None
        self._colours = colours
        self._markers: Markers = ()
        self._lit: Rows | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setMouseTracking(True)

    def display(self, table: TwoWay, markers: Markers = ()) -> None:
        self._markers = markers
        is_new = self.sheet is None or self.sheet.table.title != table.title
        area = QRectF(self.viewport().rect()).adjusted(_MARGIN, 0, -_MARGIN, -_MARGIN)
        self.sheet = sheet = Sheet(table, area, QApplication.font())
        bars = (self.verticalScrollBar(), self.horizontalScrollBar())
        for bar, side, shown in zip(bars, (table.down, table.across), sheet.shown, strict=True):
            bar.setRange(0, len(side.names) - shown)
            bar.setPageStep(shown)
            if is_new and side.totals:  # The first rows of a long table are its least likely ones.
                bar.setValue(side.totals.index(max(side.totals)) - shown // 2)
        scrolls = any(bar.maximum() for bar in bars)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if scrolls else Qt.FocusPolicy.NoFocus)
        self.scrollContentsBy(0, 0)

    def highlight(self, rows: Rows | None) -> None:
        """Outline the cell of these rows of the figures, and bring it into sight."""
        if rows and rows != self._lit and (sheet := self.sheet):
            cell = next(cell for cell, row in sheet.table.cells.items() if row == rows[0])
            bars = (self.verticalScrollBar(), self.horizontalScrollBar())
            for bar, at, shown in zip(bars, cell, sheet.shown, strict=True):
                bar.setValue(min(at, max(bar.value(), at - shown + 1)))
        self._lit = rows
        self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self.sheet:
            self.sheet.first = self.verticalScrollBar().value(), self.horizontalScrollBar().value()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.sheet:
            self.display(self.sheet.table, self._markers)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._colours
        outlines = {row: colours.marker for row, _ in self._markers}
        outlines |= dict.fromkeys(range(*self._lit) if self._lit else (), colours.text)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours.paper))
            if self.sheet:
                self.sheet.paint(painter, colours, outlines)

    def _rows_at(self, event: QMouseEvent) -> Rows | None:
        if self.sheet is None:
            return None
        cells = self.sheet.table.cells
        under = (cell for cell, box in self.sheet.boxes() if box.contains(event.position()))
        return next(((cells[cell], cells[cell] + 1) for cell in under if cell in cells), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self._rows_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (rows := self._rows_at(event)):
            self.picked.emit(rows)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)
