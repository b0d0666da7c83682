"""The 13×13 grid of starting hands, on which a range is painted."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from deckgui.odds.model.ranges import GRID, Combo, StartingHand

_SIDE = len(GRID)
_PART_ALPHA = 110
_BAR = 3
_FIGURE_SCALE = 0.85


def _hand_at(index: QModelIndex | QPersistentModelIndex) -> StartingHand:
    return GRID[index.row()][index.column()]


class RangeGrid(QTableWidget):
    """A click or Space puts a hand in or out. A drag, or Shift with the arrows, carries that on."""

    painted = Signal()

    def __init__(self) -> None:
        super().__init__(_SIDE, _SIDE)
        self.combos = frozenset[Combo]()
        self.equities: Mapping[StartingHand, float] = {}
        self._is_adding = True
        self._pointer = QPoint()
        self.setAccessibleName("Starting hands")
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_CellPainter(self))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for cell in range(_SIDE**2):
            self.setItem(*divmod(cell, _SIDE), QTableWidgetItem())
        self.setCurrentCell(0, 0)
        self._describe_cells()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(_SIDE * 3 * line, _SIDE * (2 * line + _BAR))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() * 0.7

    def show_range(self, combos: frozenset[Combo]) -> None:
        self.combos = combos
        self._describe_cells()

    def show_equities(self, equities: Mapping[StartingHand, float]) -> None:
        self.equities = equities
        self._describe_cells()

    def _describe_cells(self) -> None:
        """Give each cell the words that a screen reader says, and that its tooltip shows."""
        for cell in range(_SIDE**2):
            item = self.item(*divmod(cell, _SIDE))
            assert item is not None
            hand = GRID[item.row()][item.column()]
            held = len(hand.combos & self.combos)
            words = f"{hand}: {held} of {len(hand.combos)} combinations in the range"
            if hand in self.equities:
                words += f", equity {self.equities[hand]:.1%}"
            item.setText(words)
            item.setToolTip(words)

    def _start_painting(self, index: QModelIndex) -> None:
        if index.isValid():
            self._is_adding = not _hand_at(index).combos <= self.combos
            self._paint_cells([index])

    def _paint_cells(self, indexes: Iterable[QModelIndex]) -> None:
        if not (cells := [index for index in indexes if index.isValid()]):
            return
        self.setCurrentIndex(cells[-1])
        own = frozenset[Combo]().union(*(_hand_at(cell).combos for cell in cells))
        combos = self.combos | own if self._is_adding else self.combos - own
        if combos != self.combos:
            self.show_range(combos)
            self.painted.emit()

    def _cells_on_the_way(self, start: QPoint, end: QPoint) -> list[QModelIndex]:
        """Return a line of cells, a step to each, so that a diagonal takes no cell beside it."""
        first, last = self._cell_near(start), self._cell_near(end)
        way = last - first
        steps = max(abs(way.x()), abs(way.y()), 1)
        cells = (first + way * (step / steps) for step in range(steps + 1))
        return [self.model().index(cell.y(), cell.x()) for cell in cells]

    def _cell_near(self, point: QPoint) -> QPoint:
        """Return a point's column and row, counting on past the grid's edges."""
        if (index := self.indexAt(point)).isValid():
            return QPoint(index.column(), index.row())
        size = self.viewport().size()
        return QPoint(point.x() * _SIDE // size.width(), point.y() * _SIDE // size.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pointer = event.position().toPoint()
            self._start_painting(self.indexAt(self._pointer))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            # A fast drag crosses several cells between two events.
            start, self._pointer = self._pointer, event.position().toPoint()
            self._paint_cells(self._cells_on_the_way(start, self._pointer))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() == Qt.Key.Key_Space:
            self._start_painting(before)
            return
        super().keyPressEvent(event)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self.currentIndex() != before:
            self._is_adding = _hand_at(before).combos <= self.combos
            self._paint_cells([self.currentIndex()])


class _CellPainter(QStyledItemDelegate):
    """Draws a hand's name over its equity, on a ground that shows whether it is in the range."""

    def __init__(self, grid: RangeGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        hand = _hand_at(index)
        palette = self._grid.palette()
        box: QRect = option.rect
        is_whole = hand.combos <= self._grid.combos
        ground = QColor((palette.window() if hand.high == hand.low else palette.base()).color())
        if not hand.combos.isdisjoint(self._grid.combos):
            ground = QColor(palette.highlight().color())
            ground.setAlpha(255 if is_whole else _PART_ALPHA)
        ink = (palette.highlightedText() if is_whole else palette.text()).color()
        painter.save()
        painter.fillRect(box, ground)
        painter.setPen(ink)
        font = QFont(self._grid.font())
        font.setBold(True)
        painter.setFont(font)
        within = box.adjusted(0, 0, 0, -_BAR)
        painter.drawText(
            within, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop, str(hand)
        )
        if (equity := self._grid.equities.get(hand)) is not None:
            font.setBold(False)
            font.setPointSizeF(font.pointSizeF() * _FIGURE_SCALE)
            painter.setFont(font)
            foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(within, foot, f"{equity:.0%}")
            bar = QRect(box.left(), within.bottom() + 1, round(equity * box.width()), _BAR)
            ink.setAlpha(_PART_ALPHA)
            painter.fillRect(bar, ink)
        if option.state & QStyle.StateFlag.State_HasFocus:
            ink.setAlpha(255)
            painter.setPen(QPen(ink, 2))
            painter.drawRect(box.adjusted(2, 2, -1, -1))
        painter.restore()
