"""The card grid's view: the cards on the felt.

This is a QListView, for its selection, keyboard and screen-reader support, with its own geometry.
The model is final before any motion starts, so a click or an undo in mid-flight just works.
"""

from collections.abc import Iterable, Mapping
from itertools import groupby

from PySide6.QtCore import (
    QEasingCurve,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    QVariantAnimation,
)
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListView, QToolTip

from deckgui.files.saved.preferences import Preferences
from deckgui.ui.table.card_widget import CardPool
from deckgui.ui.table.model import TableModel
from deckgui.ui.table.painter import Glow, TablePainter
from deckgui.ui.table.pile_areas import MARGIN
from deckgui.ui.widgets.controls import tooltip
from deckgui.ui.widgets.grids import ROOT, Index, selected_rows

MOVE_MS = 230
_Move = QAbstractItemView.CursorAction
_Flag = QItemSelectionModel.SelectionFlag


class TableView(QListView):
    def __init__(self, cards: TableModel, preferences: Preferences) -> None:
        self._ready = False  # Qt calls the overrides below while it is still being set up.
        super().__init__()
        self._cards = cards
        self._preferences = preferences
        self.pool = CardPool(self.viewport())
        self.art = TablePainter(preferences, self.font())
        # What a plain key, such as "D", does while the table has the focus.
        self.key_actions: list[tuple[str, QAction]] = []
        self._room = QSize()
        self._current_row = -1
        # Each is by row, and in the viewport's coordinates.
        self._flights: dict[int, QRect] = {}
        self._lifted: Mapping[int, QRect | None] = {}
        self.motion = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=MOVE_MS)
        self.motion.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.motion.valueChanged.connect(self._show_cards)
        self.motion.finished.connect(self.land)
        self.setAccessibleName("The table of cards")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self.setModel(cards)
        self._lay_out()
        cards.modelAboutToBeReset.connect(self._note_current_row)
        cards.modelReset.connect(self._follow_reset)
        cards.dataChanged.connect(self._lay_out)
        self.selectionModel().selectionChanged.connect(self._show_cards)
        self.selectionModel().currentChanged.connect(self._show_cards)

    def restyle(self, preferences: Preferences) -> None:
        self._preferences = preferences
        old = self.art
        self.art = TablePainter(preferences, self.font())
        self.art.captions = old.captions
        self.art.lit = old.lit
        self._lay_out()

    def annotate(self, captions: tuple[str, ...], lit: Mapping[int, Glow]) -> None:
        if (captions, lit) != (self.art.captions, self.art.lit):
            self.art.captions = captions
            self.art.lit = lit
            self._repaint()

    def lift(self, places: Mapping[int, QRect | None]) -> None:
        """Hold these rows above the others. One with no place is out of sight."""
        self._lifted = places
        self._show_cards()

    def let_go(self) -> None:
        """Fly back whatever is still lifted."""
        if self._lifted:
            starts = self._places_now()
            self._lifted = {}
            self._fly(starts)

    def land(self) -> None:
        """Put the cards in flight in their places at once."""
        self.motion.stop()
        self._flights = {}
        self._show_cards()

    def select_rows(self, rows: Iterable[int]) -> None:
        selection = QItemSelection()
        ordered = sorted(rows)
        for _, together in groupby(enumerate(ordered), key=lambda each: each[1] - each[0]):
            run = [row for _, row in together]
            selection.select(self._cards.index(run[0]), self._cards.index(run[-1]))
        if ordered:
            self.selectionModel().setCurrentIndex(self._cards.index(ordered[0]), _Flag.NoUpdate)
        self.selectionModel().select(selection, _Flag.ClearAndSelect)

    def on_felt(self, point: QPoint) -> QPoint:
        """Map a point from the viewport's coordinates to the layout's."""
        return point + QPoint(0, self.verticalOffset())

    def bring_into_view(self, rect: QRect) -> None:
        bar = self.verticalScrollBar()
        lowest = rect.bottom() + MARGIN - self.viewport().height()
        bar.setValue(min(max(bar.value(), lowest), rect.top() - 3 * MARGIN))

    def _lay_out(self) -> None:
        # The scroll bar's room is settled here, or its coming and going would lay out for ever.
        self._room = room = self.contentsRect().size()
        bar = self.verticalScrollBar()
        self.places = self.art.lay_out(self._cards.table_rows, room)
        if self.places.height > room.height():
            narrower = room - QSize(bar.sizeHint().width(), 0)
            self.places = self.art.lay_out(self._cards.table_rows, narrower)
        self._ready = True
        bar.setRange(0, max(0, self.places.height - room.height()))
        bar.setPageStep(room.height())
        bar.setSingleStep(self.places.areas[0].grid.card_height // 3)
        self._repaint()

    def _visible(self) -> list[int]:
        top = self.verticalOffset()
        return list(self.places.rows_between(top, top + self.viewport().height()))

    def _place(self, row: int) -> QRect:
        end = self.places.rect(row).translated(0, -self.verticalOffset())
        if (start := self._flights.get(row)) is None:
            return end
        done = self.motion.currentValue()
        ends = zip(start.getRect(), end.getRect(), strict=True)  # type: ignore[call-overload]
        return QRect(*(round(a + (b - a) * done) for a, b in ends))

    def _show_cards(self) -> None:
        layout = self.places
        if layout.table_rows is not self._cards.table_rows or not self.isVisible():
            return
        selected = set(selected_rows(self))
        current = self.currentIndex().row() if self.hasFocus() else -1
        lying = sorted({*self._visible(), *self._flights}.difference(self._lifted))
        cards = {}
        for row in lying:
            look = self.art.look(layout, row)
            if row in selected or row == current:
                look = look._replace(is_selected=row in selected, is_focused=row == current)
            cards[layout.table_rows.identities[row]] = (look, self._place(row))
        for row, place in self._lifted.items():
            if place:
                look = self.art.look(layout, row)
                look = look._replace(is_lifted=True, caption="", uncovered=place.size())
                cards[layout.table_rows.identities[row]] = (look, place)
        self.pool.show(self.art, cards, layout.metrics.caption_height)

    def _places_now(self) -> dict[int, QRect]:
        return {identity: widget.place for identity, widget in self.pool.shown.items()}

    def _note_current_row(self) -> None:
        self._current_row = self.currentIndex().row()

    def _follow_reset(self) -> None:
        old = self.places.table_rows
        new = self._cards.table_rows
        is_same_deck = new.table.deck is old.table.deck
        starts = self._places_now() if is_same_deck else {}
        stack = self.places.slot(old.deck, 0).translated(0, -self.verticalOffset())
        self._flights = {}
        self._lifted = {}
        self._lay_out()
        if self._current_row >= 0:  # The keyboard keeps its place, though another card is there.
            index = self._cards.index(min(self._current_row, new.rows - 1))
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(index, _Flag.NoUpdate)
            self.setAutoScroll(True)
        if not is_same_deck or (new.deck, new.table.is_dealt) != (old.deck, old.table.is_dealt):
            self.verticalScrollBar().setValue(0)
        self._fly(starts, stack if old.is_stacked else None)

    def _fly(self, starts: Mapping[int, QRect], stack: QRect | None = None) -> None:
        """Animate cards from these places, by identity. Others come from the stack, if any."""
        self.motion.stop()
        self._flights = {}
        table_rows = self._cards.table_rows
        if starts and self.isVisible() and not self._preferences.reduced_motion:
            for row in self._visible():
                beyond = QRect(QPoint(self.width() // 2, self.height()), self._place(row).size())
                self._flights[row] = starts.get(table_rows.identities[row], stack or beyond)
            if table_rows.is_stacked:  # Cards that go into the stack are seen on their way.
                for row in range(table_rows.rows, len(table_rows.identities)):
                    if start := starts.get(table_rows.identities[row]):
                        self._flights[row] = start
            self.motion.start()
        self._show_cards()

    def _repaint(self) -> None:
        self._show_cards()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.viewport().rect()
        top = self.verticalOffset()
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(0, 0, self.art.cloth(area.size()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, -top)
            self.art.piles(painter, self.places, top, top + area.height())

    def viewportEvent(self, event: QEvent) -> bool:
        """Show tooltips: a heading in full, or what a click on an empty slot does."""
        if isinstance(event, QHelpEvent) and not self.indexAt(event.pos()).isValid():
            point = self.on_felt(event.pos())
            text = ""
            if (pile := self.places.heading_at(point)) is not None:
                text = "\n".join(self.art.heading_text(self.places.table_rows, pile))
            elif self.places.pile_with_empty_slot_at(point) is not None:
                text = "Click to choose cards, or drag one here."
            if text:
                QToolTip.showText(event.globalPos(), tooltip(text.strip()), self)
                return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.contentsRect().size() != self._room:  # Not for the scroll bar's coming or going.
            self._lay_out()
        else:
            self._repaint()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_cards()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show_cards()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_cards()

    def changeEvent(self, event: QEvent) -> None:
        if self._ready and event.type() == QEvent.Type.FontChange:
            self.restyle(self._preferences)
        super().changeEvent(event)

    def doItemsLayout(self) -> None:
        """Do nothing: QListView's own layout would visit every row."""

    def updateGeometries(self) -> None:
        """Do nothing: QListView would reset the scroll bar to its own layout."""

    def run_key(self, event: QKeyEvent) -> bool:
        """Trigger the enabled action that has this key, and return whether there is one."""
        pressed = QKeySequence(event.keyCombination()).toString()
        action = next((a for key, a in self.key_actions if key == pressed and a.isEnabled()), None)
        if action:
            action.trigger()
        return action is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.run_key(event):
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing: letters are commands here."""

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._repaint()

    def horizontalOffset(self) -> int:
        return 0

    def verticalOffset(self) -> int:
        return self.verticalScrollBar().value()

    def visualRect(self, index: Index) -> QRect:
        if not (self._ready and index.isValid()):
            return QRect()
        return self.places.uncovered(index.row()).translated(0, -self.verticalOffset())

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion()  # The cards' widgets repaint themselves.

    def _row_at(self, point: QPoint) -> int | None:
        return self.places.row_at(self.on_felt(point))

    def indexAt(self, point: QPoint) -> QModelIndex:
        row = self._row_at(point) if self._ready else None
        return ROOT if row is None else self._cards.index(row)

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        if index.isValid():
            self.bring_into_view(self.places.rect(index.row()))

    def setSelection(self, rect: QRect, command: _Flag) -> None:
        """Select from the card at one corner to the card at the other, in reading order."""
        rows = [
            r for p in (rect.topLeft(), rect.bottomRight()) if (r := self._row_at(p)) is not None
        ]
        selection = QItemSelection()
        if rows:
            selection.select(self._cards.index(min(rows)), self._cards.index(max(rows)))
        self.selectionModel().select(selection, command)

    def moveCursor(self, action: _Move, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        row = self.currentIndex().row()
        last = self._cards.rowCount() - 1
        if row < 0 or action == _Move.MoveHome:
            return self._cards.index(0)
        along = {_Move.MoveLeft: -1, _Move.MovePrevious: -1, _Move.MoveRight: 1, _Move.MoveNext: 1}
        if action in along or action == _Move.MoveEnd:
            return self._cards.index(max(0, min(row + along.get(action, last), last)))
        page = self.viewport().height()
        down = {_Move.MoveUp: -1, _Move.MoveDown: 1, _Move.MovePageUp: -page}.get(action, page)
        return self._cards.index(self.places.row_beyond(row, down, reach=2 * page))
