"""The table, and what can be done with the cards that are selected on it."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QImage, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from deckgui.core.jobs import Job
from deckgui.core.table import Pile
from deckgui.odds.blackjack.rounds import DEALER, is_played
from deckgui.odds.table.folding import can_fold
from deckgui.shuffles.order_names import describe_order
from deckgui.ui import late
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.open_document import Part
from deckgui.ui.table.dragging import DragHandler
from deckgui.ui.table.enlarged_card import EnlargedCard
from deckgui.ui.table.model import TableModel
from deckgui.ui.table.painter import Glow, TablePainter
from deckgui.ui.table.summary import deal_origin
from deckgui.ui.table.view import TableView
from deckgui.ui.widgets.grids import selected_rows
from deckgui.ui.widgets.layouts import column
from deckgui.ui.workspace import Workspace

_CONTEXT_MENU = (
    (Action.ENLARGE, Action.FLIP, Action.MOVE_TO, Action.PUT_ON_TOP, Action.PUT_ON_BOTTOM),
    (Action.DRAW, Action.CHOOSE_FOR, Action.MULLIGAN, Action.DECK_FACE_DOWN),
    (Action.HOLD, Action.TAKE_OUT, Action.UNMARK, Action.COPY),
)
_MOST_HANDS_LISTED = 30
_DRAWING = {"four_colours", "reduced_motion"}


class TablePanel(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._actions = actions
        self._document = document = workspace.document
        self._card_moves = workspace.card_moves
        self.model = TableModel(document.value, self)
        self.view = TableView(self.model, workspace.preferences.values)
        self.drag_handler = DragHandler(self.view, self._card_moves)
        self.enlarged: EnlargedCard | None = None
        self.move_menu = QMenu(self)
        self.choose_menu = QMenu(self)
        self.context_menu = QMenu(self)
        # For the seat under the pointer, which may have no card to select.
        self.fold_seat = QAction(self)
        self.range_of_seat = QAction(self)
        self.setLayout(column(self.view))

        actions[Action.MOVE_TO].setMenu(self.move_menu)
        actions[Action.CHOOSE_FOR].setMenu(self.choose_menu)
        self.view.key_actions = [(key, a) for a in actions.values() for key in a.data() or ()]
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._offer_commands)
        self.move_menu.aboutToShow.connect(self._list_moves)
        self.choose_menu.aboutToShow.connect(
            lambda: self._list_piles(self.choose_menu, self._choose_for, cards=())
        )
        for menu in (self.move_menu, self.choose_menu):
            self.model.modelAboutToBeReset.connect(menu.close)
        self.model.modelAboutToBeReset.connect(lambda: self.fold_seat.setVisible(False))
        self.fold_seat.triggered.connect(lambda: workspace.games.fold(self.fold_seat.data()))
        self.range_of_seat.triggered.connect(
            lambda: late.edit_ranges(workspace, self.window(), self.range_of_seat.data())
        )
        self.drag_handler.slot_clicked.connect(self._choose_for)
        for taking in (Action.DRAW, Action.HIT):  # No game has both.
            self.drag_handler.stack_clicked.connect(actions[taking].trigger)
        self.drag_handler.opened.connect(self._open)
        self._card_moves.laid.connect(self._select)
        self._card_moves.picked.connect(self.view.land)
        document.changed.connect(self._follow)
        workspace.preferences.look_changed.connect(self._restyle)
        workspace.preferences.changed.connect(self._follow_preferences)

    @property
    def has_selection(self) -> bool:
        return self.view.selectionModel().hasSelection()

    def selected(self, *, face_down_too: bool = False) -> Pile:
        """Return the selected cards, but not face-down ones, which a copy or mark would name."""
        table_rows = self.model.table_rows
        rows = selected_rows(self.view)
        return table_rows.cards_in(row for row in rows if face_down_too or table_rows.face(row))

    def current_hand(self) -> int | None:
        """Return the hand of the first selected card, or None if that is in the deck."""
        table_rows = self.model.table_rows
        pile = min(map(table_rows.pile_of, selected_rows(self.view)[:1]), default=table_rows.deck)
        return pile if pile < table_rows.deck else None

    def enlarge(self) -> None:
        """Enlarge the first selected card that is face up."""
        if self.enlarged is None:
            self.enlarged = EnlargedCard(self.view, self)
        self.enlarged.setGeometry(self.rect())
        for card in self.selected()[:1]:
            self.enlarged.show_row(self.model.table_rows.row_of[card])

    def picture(self) -> Job[QImage]:
        table = self._document.table
        painter = TablePainter(self._workspace.preferences.values, self.font())
        painter.captions = self.view.art.captions
        painter.lit = self.view.art.lit
        order = describe_order(table, deal_origin(self._workspace))
        return painter.picture(self.model.table_rows, f"{table.deck.name}  ·  {order}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.enlarged:
            self.enlarged.setGeometry(self.rect())

    def _open(self, row: int) -> None:
        self.view.select_rows([row])
        self._actions[Action.ENLARGE if self.model.table_rows.face(row) else Action.FLIP].trigger()

    def _offer_commands(self, point: QPoint) -> None:
        if self.context_menu.isEmpty():
            self.context_menu.addActions([self.range_of_seat, self.fold_seat])
            for group in _CONTEXT_MENU:
                self.context_menu.addSeparator()
                self.context_menu.addActions([self._actions[name] for name in group])
        seat = self.view.places.pile_at(self.view.on_felt(point))
        is_seat = seat < len(self.model.table_rows.table.names)
        self.fold_seat.setVisible(is_seat and can_fold(self._document.settings.deal, seat))
        self.fold_seat.setText(f"Fold {self.model.table_rows.pile_name(seat)}" if is_seat else "")
        self.fold_seat.setData(seat)
        name = self.model.table_rows.table.names[seat] if is_seat else ""
        self.range_of_seat.setVisible(name in self._document.settings.deal.range_holders)
        self.range_of_seat.setText(
            f"Range of {self.model.table_rows.pile_name(seat)}…" if is_seat else ""
        )
        self.range_of_seat.setData(seat)
        self.context_menu.popup(self.view.viewport().mapToGlobal(point))

    def _list_moves(self) -> None:
        cards = self.selected(face_down_too=True)
        target = self.model.table_rows.target
        self._list_piles(
            self.move_menu, lambda pile: self._card_moves.move(cards, target(pile)), cards
        )

    def _list_piles(self, menu: QMenu, use: Callable[[int], None], cards: Pile) -> None:
        table_rows = self.model.table_rows
        menu.clear()
        *first, last = table_rows.targets(cards)
        for pile in (*first[:_MOST_HANDS_LISTED], last):
            action = menu.addAction(table_rows.target_name(pile, cards).replace("&", "&&"))
            action.triggered.connect(lambda _=False, pile=pile: use(pile))

    def _choose_for(self, pile: int) -> None:
        """Offer the deck's cards for a pile, and face-down ones: to omit them would name them."""
        table_rows = self.model.table_rows
        table = table_rows.table
        if not table.rest:
            return
        seats = self._document.settings.deal
        name = table.names[pile] if pile < len(table.names) else ""
        size = seats.sizes.get(name, 0)
        room = table_rows.slots[pile] - table_rows.piles[pile] if size else 0
        # A hand that is kept goes on gaining cards. Any other full pile is being corrected.
        replaces = table_rows.is_full(pile)

        def lay(cards: Pile) -> None:
            if cards and self.model.table_rows.table is table:
                self._card_moves.pick(cards, table_rows.target(pile), replaces=replaces)

        staying = (hand for hand in range(table_rows.deck) if not (replaces and hand == pile))
        in_sight = {card for hand in staying for card in table.face_up(hand)}
        instead = ", in place of those that it has" if replaces else ""
        hint = f"Click or type the cards for “{table_rows.target_name(pile, ())}”{instead}."
        enough = size if replaces else room
        if is_played(seats):  # The dealer's is the upcard, and a hand may be of any length.
            enough = 1 if name == DEALER else room
        picker = late.CardPicker(
            table.deck, (), in_sight, self.view, hint=hint, enough=enough, by_rank=is_played(seats)
        )
        picker.finished.connect(lay)
        under = self.view.places.bounds(min(pile, table_rows.deck)).bottomLeft()
        under.setY(max(0, under.y() - self.view.verticalOffset()))
        picker.show_at(self.view.viewport().mapToGlobal(under))

    def _select(self, cards: Pile) -> None:
        table_rows = self.model.table_rows
        rows = (table_rows.row_of[card] for card in cards if card in table_rows.row_of)
        self.view.select_rows(row for row in rows if not table_rows.is_in_stack(row))

    def _follow(self, changed: frozenset[Part | str]) -> None:
        if changed & {Part.DECK, Part.ORDER, Part.HANDS, "deck_face_down"}:
            self.model.show(self._document.value)
        elif changed & {Part.MARKS, "notation", "piles", "game"}:
            self.model.show_in_place(self._document.value)

    def annotate(self) -> None:
        table_odds = self._workspace.table_odds
        lit = dict.fromkeys(table_odds.threats, Glow.BAD) | dict.fromkeys(
            table_odds.outs, Glow.GOOD
        )
        self.view.annotate(table_odds.captions, lit)

    def _follow_preferences(self, changed: frozenset[str]) -> None:
        if changed & _DRAWING:
            self._restyle()

    def _restyle(self) -> None:
        self.view.restyle(self._workspace.preferences.values)
