"""Picking cards up and putting them down, with the mouse or with the keyboard.

The cards are only lifted in the view. The table changes once, when they are put down.
"""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from deckgui.ui.table.card_moves import CardMoves
from deckgui.ui.table.drag_overlay import DragOverlay, offset_in_fan
from deckgui.ui.table.layout import Drop
from deckgui.ui.table.view import TableView
from deckgui.ui.widgets.grids import selected_rows

# Within this distance of the top or the bottom, carrying scrolls the table.
_EDGE = 28
_SCROLL_MS = 16
_Key = Qt.Key
_CHOOSING_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class DragHandler(QObject):
    stack_clicked = Signal()
    # The row of a card that was double-clicked.
    opened = Signal(int)
    # The pile whose empty slot was clicked.
    slot_clicked = Signal(int)

    def __init__(self, view: TableView, card_moves: CardMoves) -> None:
        super().__init__(view)
        self._view = view
        self._felt = felt = view.viewport()
        self._card_moves = card_moves
        self._rows: list[int] = []
        self._drop: Drop | None = None
        # The row under the button and the point of the press, until the button comes up.
        self._pressed: tuple[int, QPoint] | None = None
        self._last_pressed = -1
        self._pressed_slot: int | None = None
        self._pressed_heading = False
        self._is_click_kept_back = False
        # Where the mouse is, while it carries, and how far from there the first card's corner.
        self._pointer: QPoint | None = None
        self._grip = QPoint()
        self.lifted = DragOverlay(view)
        self._scrolling = QTimer(self, interval=_SCROLL_MS)
        self._scrolling.timeout.connect(self._scroll)
        view.installEventFilter(self)
        felt.installEventFilter(self)
        view.model().modelAboutToBeReset.connect(self._forget)
        view.verticalScrollBar().valueChanged.connect(self._show)

    def pick_up(self) -> None:
        """Lift the selected cards, for the keyboard to move."""
        self.cancel()
        self._view.setFocus()
        self._rows = selected_rows(self._view)
        if self._rows:
            table_rows = self._view.places.table_rows
            pile = table_rows.pile_of(self._rows[0])
            self._aim(Drop(pile, self._rows[0] - table_rows.starts[pile]))

    def cancel(self) -> None:
        self._forget()
        self._view.let_go()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if watched is self._felt and isinstance(event, QMouseEvent):
            return self._take_mouse(event)
        if not self._rows:
            return False
        if kind == QEvent.Type.ShortcutOverride:  # Esc and Space are commands at other times.
            event.accept()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            self._take_key(event.key())
        elif kind in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.cancel()
        return kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.ContextMenu)

    def _take_mouse(self, event: QMouseEvent) -> bool:
        """Handle a mouse event, and return whether to keep it from the view."""
        point = event.position().toPoint()
        if event.type() == QEvent.Type.MouseMove:
            self._move(point)
            return event.buttons() != Qt.MouseButton.NoButton  # The view would sweep a selection.
        if event.type() == QEvent.Type.MouseButtonRelease:
            return event.button() == Qt.MouseButton.LeftButton and self._release(point)
        self.cancel()
        return event.button() == Qt.MouseButton.LeftButton and self._press(event, point)

    def _press(self, event: QMouseEvent, point: QPoint) -> bool:
        index = self._view.indexAt(point)
        row = index.row()
        is_second = event.type() == QEvent.Type.MouseButtonDblClick and row == self._last_pressed
        self._last_pressed = row
        if row < 0:
            self._pressed_slot = self._empty_slot(point)
            return self._select_under_heading(point)
        is_plain = not event.modifiers() & _CHOOSING_MODIFIERS
        is_stack = self._view.places.table_rows.is_in_stack(row)
        if is_second and is_plain and not is_stack:
            self.opened.emit(row)
            return True
        self._pressed = (row, point)
        if is_stack:  # The card that is drawn takes over its row.
            self._last_pressed = -1
        # The selection must outlast this press: it may be dragged, or say where to draw to.
        is_selected = self._view.selectionModel().isSelected(index)
        self._is_click_kept_back = is_plain and (is_stack or is_selected)
        self._view.setFocus()
        return self._is_click_kept_back

    def _select_under_heading(self, point: QPoint) -> bool:
        """Select the hand whose heading is at this point, and return whether there is one."""
        table_rows = self._view.places.table_rows
        pile = self._view.places.heading_at(self._view.on_felt(point))
        if pile is None or pile == table_rows.deck:
            return False
        self._view.setFocus()
        self._view.select_rows(range(table_rows.starts[pile], table_rows.starts[pile + 1]))
        self._pressed_heading = True
        return True

    def _move(self, point: QPoint) -> None:
        if self._pressed is None:
            return
        row, start = self._pressed
        if not self._rows:
            if (point - start).manhattanLength() < QApplication.startDragDistance():
                return
            selected = selected_rows(self._view)
            self._rows = selected if row in selected else [row]
            card = self._view.places.rect(row).translated(0, -self._view.verticalOffset())
            self._grip = card.topLeft() - start - offset_in_fan(self._rows.index(row), card.width())
            self._felt.setCursor(Qt.CursorShape.ClosedHandCursor)
            self._scrolling.start()
        self._pointer = point
        self._show()

    def _empty_slot(self, point: QPoint) -> int | None:
        return self._view.places.pile_with_empty_slot_at(self._view.on_felt(point))

    def _release(self, point: QPoint) -> bool:
        pile = self._pressed_slot
        self._pressed_slot = None
        if self._pressed_heading:
            self._pressed_heading = False
            return True
        if pile is not None and pile == self._empty_slot(point):
            self.slot_clicked.emit(pile)
        if self._pressed is None:
            return False
        row = self._pressed[0]
        if self._rows:
            self._move(point)
            self._put_down()
            return True
        self._pressed = None
        if self._is_click_kept_back and self._view.places.table_rows.is_in_stack(row):
            self.stack_clicked.emit()
        elif self._is_click_kept_back:
            self._view.select_rows([row])
        return self._is_click_kept_back

    def _scroll(self) -> None:
        assert self._pointer is not None
        y = self._pointer.y()
        beyond = min(0, y - _EDGE) + max(0, y - self._felt.height() + _EDGE)
        bar = self._view.verticalScrollBar()
        bar.setValue(bar.value() + beyond // 2)

    def _take_key(self, key: int) -> None:
        if key == _Key.Key_Escape:
            self.cancel()
        if self._drop is None or self._pointer is not None:
            return
        layout = self._view.places
        pile, at = self._drop
        last = layout.last_gap(pile)
        back = at - 1
        on = at + 1
        if pile <= layout.table_rows.deck:  # The gaps on both sides of a lifted card are one place.
            start = layout.table_rows.starts[pile]
            lifted = set(self._rows)
            back = next((n for n in range(at - 1, -1, -1) if start + n not in lifted), 0)
            on = next((n + 1 for n in range(at, last) if start + n not in lifted), last)
        along: dict[int, int] = {_Key.Key_Left: back, _Key.Key_Right: on}
        along |= {_Key.Key_Home: 0, _Key.Key_End: last}
        if key in along:
            self._aim(Drop(pile, max(0, min(along[key], last))))
        elif key in (_Key.Key_Up, _Key.Key_Down):
            targets = layout.table_rows.targets(layout.table_rows.cards_in(self._rows))
            piles = len({*targets, layout.table_rows.deck})
            pile = (pile + (1 if key == _Key.Key_Down else -1)) % piles
            self._aim(Drop(pile, 0 if pile == layout.table_rows.deck else layout.last_gap(pile)))
        elif key in (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter):
            self._put_down()

    def _aim(self, drop: Drop) -> None:
        self._drop = drop
        if drop.pile <= self._view.places.table_rows.deck:
            self._view.bring_into_view(self._view.places.gap(drop))
        self._show()
        hint = self.lifted.hint.text()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._view, hint))

    def _show(self) -> None:
        if not self._rows:
            return
        corner = None
        if self._pointer is not None:
            is_over = self._felt.rect().contains(self._pointer)
            point = self._view.on_felt(self._pointer)
            self._drop = self._drop_at(point) if is_over else None
            corner = self._pointer + self._grip
        self.lifted.show(self._rows, self._drop, corner)

    def _drop_at(self, point: QPoint) -> Drop:
        """Return the nearest gap or, for a swap, the place of the card under the pointer."""
        layout = self._view.places
        table_rows = layout.table_rows
        if (row := layout.row_at(point)) is not None:
            pile = table_rows.pile_of(row)
            on_card = Drop(pile, row - table_rows.starts[pile])
            if table_rows.swap_partner(self._rows, *on_card) is not None:
                return on_card
        return layout.drop_at(point)

    def _put_down(self) -> None:
        table_rows = self._view.places.table_rows
        cards = table_rows.cards_in(self._rows)
        drop = self._drop
        partner = table_rows.swap_partner(self._rows, *drop) if drop else None
        self._forget()
        if partner is not None:
            self._card_moves.swap(cards[0], table_rows.identities[partner])
        elif drop:
            has_next = drop.pile <= table_rows.deck and drop.at < table_rows.piles[drop.pile]
            before = (
                table_rows.identities[table_rows.starts[drop.pile] + drop.at] if has_next else None
            )
            self._card_moves.move(cards, table_rows.target(drop.pile), before=before)
        self._view.let_go()

    def _forget(self) -> None:
        self._rows = []
        self._drop = None
        self._pressed = None
        self._pointer = None
        self._scrolling.stop()
        self._felt.unsetCursor()
        self.lifted.hide()
