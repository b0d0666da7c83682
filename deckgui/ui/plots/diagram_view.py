"""A working's tree and list, which stand in the plot's place."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from deckgui.core.diagrams import Diagram
from deckgui.ui.plots.diagrams import Drawing
from deckgui.ui.theme import LIGHT, Colours

_MARGIN = 6
# Times the window's type, as far as the room allows.
_SCALES = (1.15, 1)
_PROJECTED_SCALES = (2, 1.7, 1.4, 1.2)


class DiagramView(QAbstractScrollArea):
    """Shows diagrams, one under another. `picked` carries the rows of a clicked outcome."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.diagrams: Sequence[Diagram] = ()
        # Each with the height at which it starts.
        self._drawings: list[tuple[int, Drawing]] = []
        self._colours = LIGHT
        self._is_projected = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Diagram of the working")
        self.hide()

    def display(self, diagrams: Sequence[Diagram]) -> None:
        if not self.diagrams:
            self.verticalScrollBar().setValue(0)
        self.diagrams = diagrams
        self.setAccessibleDescription("\n".join(each.text for each in diagrams))
        self.setVisible(bool(diagrams))
        self._lay_out()

    def restyle(self, colours: Colours, *, is_projected: bool) -> None:
        self._colours = colours
        self._is_projected = is_projected
        self._lay_out()

    def row_at(self, y: float) -> int | None:
        y += self.verticalScrollBar().value()
        rows = (drawing.row_at(y - top) for top, drawing in self._drawings)
        return next((row for row in rows if row is not None), None)

    def _lay_out(self) -> None:
        """Draw in the largest type at which the first diagram is whole, or else the smallest."""
        bar = self.verticalScrollBar()
        # Its room is always left, or the bar's coming could change the layout that called for it.
        width = self.width() - bar.sizeHint().width() - _MARGIN
        room = self.height() - 3 * _MARGIN if len(self.diagrams) == 1 else 0
        font = QFont(QApplication.font())
        drawings: list[Drawing] = []
        for scale in _PROJECTED_SCALES if self._is_projected else _SCALES:
            font.setPointSizeF(QApplication.font().pointSizeF() * scale)
            drawings = [Drawing(d, QFont(font), width, self._colours, room) for d in self.diagrams]
            if all(
                first.height + 2 * _MARGIN <= self.height() and not first.is_shrunk
                for first in drawings[:1]
            ):
                break
        self._drawings = []
        bottom = 0
        for drawing in drawings:
            self._drawings.append((bottom + _MARGIN, drawing))
            bottom += drawing.height + 2 * _MARGIN
        bar.setRange(0, max(0, bottom - self.height()))
        bar.setPageStep(self.height())
        bar.setSingleStep(self.fontMetrics().height())
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.row_at(event.position().y())
        if row is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit((row, row + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self._colours.paper)
            for top, drawing in self._drawings:
                painter.save()
                painter.translate(_MARGIN, top - self.verticalScrollBar().value())
                drawing.paint(painter)
                painter.restore()
