"""The table as a Qt list: the cards of each hand in turn, then the rest of the deck."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property
from itertools import accumulate, chain, groupby

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from deckgui.core.cards import Card
from deckgui.core.deck import Deck
from deckgui.core.notation import write_card
from deckgui.core.play import Elsewhere, Target, pile_on_felt, waiting_sizes
from deckgui.core.table import PLAYED, SET_ASIDE, Pile
from deckgui.core.words import cell_text, counted, pile_words
from deckgui.files.saved.document import Document
from deckgui.odds.blackjack import rounds as blackjack
from deckgui.odds.blackjack.round_words import seat_words
from deckgui.odds.model.deal import Deal
from deckgui.odds.table.kept_piles import full_sizes
from deckgui.odds.table.layout import layout_of
from deckgui.odds.table.seats import has_seats_for
from deckgui.ui.table.card_moves import is_play
from deckgui.ui.widgets.controls import tooltip
from deckgui.ui.widgets.grids import ROOT, Index

_FACE_DOWN = "Face-down card"


class Mark(Enum):
    """A card's mark for the odds. Each value is the word on its label."""

    HELD = "held"
    OUT = "out"


def suit_length(deck: Deck) -> int:
    """Return the length of a new deck's suits, or 0 unless they are equal and lie one by one.

    Trumps and jokers may follow them.
    """
    runs = [len(list(run)) for _, run in groupby(deck.columns.get("suit", ()))]
    is_even = len(runs) == 1 or (runs and runs.count(runs[0]) > max(1, len(runs) // 2))
    return runs[0] if is_even and runs[0] > 1 else 0


class TableRows:
    """A table's cards as the rows of the list model, one card to a row.

    It never changes, so a worker may paint from it.

    Piles are numbered as the hands are, and the `deck` comes last. A face-down deck is a stack,
    of which only the top card counts among the `rows`.
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self.table = table = document.table
        self.notation = document.settings.notation
        # A game that deals every card, as bridge does, leaves no place for a stack.
        is_used_up = not table.rest and sum(document.settings.deal.sizes.values()) == len(
            table.deck
        )
        self.is_stacked = document.settings.deck_face_down and not is_used_up
        self.deck = len(table.hands)
        self._is_blackjack = blackjack.is_played(document.settings.deal)
        hands = [() if self.is_tray(at) else hand for at, hand in enumerate(table.hands)]
        self.piles = [len(pile) for pile in (*hands, table.rest)]
        self.identities = list(chain(*hands, table.rest))
        self.starts = [0, *accumulate(self.piles)]
        # An empty deck is shown only as a stack, whose place the pointer may be waiting on.
        self.shows_deck = self.is_stacked or bool(table.rest)
        self.rows = len(self.identities) - (max(0, self.piles[-1] - 1) if self.is_stacked else 0)
        self._marks = dict.fromkeys(table.held, Mark.HELD) | dict.fromkeys(table.out, Mark.OUT)

        settings = document.settings
        deal = settings.deal if has_seats_for(table, settings.deal) else Deal()
        # Rows of the piles that the game places.
        self.seats = [
            [table.names.index(name) for name in line if name] for line in layout_of(deal)
        ]
        if self.seats and self._is_blackjack:
            self.seats = blackjack.seat_rows(table)
        self.seat_in_play = blackjack.seat_in_play(table, deal) if self._is_blackjack else None
        # The room that each hand takes, in cards: those that it has, or is waiting for.
        self.slots = self.piles[:-1]
        sizes = waiting_sizes(table, deal.sizes)
        for at in range(len(table.names)):
            self.slots[at] = max(1, self.slots[at], sizes.get(table.names[at], 0))

    @cached_property
    def row_of(self) -> dict[int, int]:
        return {identity: row for row, identity in enumerate(self.identities)}

    def is_tray(self, pile: int) -> bool:
        """Whether a pile is blackjack's discards, which lie in a stack and have no rows."""
        return self._is_blackjack and self.table.hand_name(pile) == blackjack.DISCARDS

    def own_caption(self, pile: int) -> str:
        """Return the caption that the game gives a seat in place of the odds' own, or else ""."""
        return seat_words(self.table, pile) if self._is_blackjack else ""

    def cards_in(self, rows: Iterable[int]) -> Pile:
        return tuple(map(self.identities.__getitem__, rows))

    def pile_of(self, row: int) -> int:
        return bisect_right(self.starts, row) - 1

    def target(self, pile: int) -> Target:
        """Return where a pile's number sends cards. The one after the deck's is bare felt."""
        return {self.deck: Elsewhere.DECK, self.deck + 1: Elsewhere.NEW_PILE}.get(pile, pile)

    def pile_name(self, pile: int) -> str:
        return "Deck" if pile == self.deck else pile_words(self.table.hand_name(pile)).capitalize()

    def target_name(self, pile: int, cards: Pile) -> str:
        """Return the name of the pile in which these cards would lie."""
        if pile <= self.deck:
            return self.pile_name(pile)
        if not self.table.names:
            return "New pile"
        return (PLAYED if is_play(self._document, cards) else SET_ASIDE).capitalize()

    def targets(self, cards: Pile) -> list[int]:
        """Return each hand, and bare felt unless it would send these cards to one of them."""
        on_felt = pile_on_felt(self.table, is_played=is_play(self._document, cards))
        return [*range(self.deck), *[self.deck + 1] * (on_felt is Elsewhere.NEW_PILE)]

    def is_full(self, pile: int) -> bool:
        """Whether a pile has all the cards that its game gives it, and can never gain more."""
        if pile >= len(self.table.names):
            return False
        seats = self._document.settings.deal
        name = self.table.names[pile]
        if self._is_blackjack and name == blackjack.DEALER:
            return self.piles[pile] >= 2
        return 0 < seats.sizes.get(name, 0) <= self.piles[pile] and name not in full_sizes(seats)

    def swap_partner(self, rows: Sequence[int], pile: int, at: int) -> int | None:
        """Return the row that a lone card swaps with, if it is put on a card of a full pile."""
        if len(rows) > 1 or self.is_in_stack(rows[0]) or self.pile_of(rows[0]) == pile:
            return None
        return self.starts[pile] + at if self.is_full(pile) and at < self.piles[pile] else None

    def is_in_stack(self, row: int) -> bool:
        return self.is_stacked and row >= self.starts[self.deck]

    def face(self, row: int) -> Card | None:
        """Return a row's card, or None if it is face down. All that is shown of it starts here."""
        identity = self.identities[row]
        is_hidden = identity in self.table.face_down or self.is_in_stack(row)
        return None if is_hidden else self.table.deck.cards[identity]

    def mark(self, row: int) -> Mark | None:
        """Return a row's mark, unless the card is face down, which a mark would give away."""
        return self._marks.get(self.identities[row]) if self.face(row) else None

    def spoken(self, row: int) -> str:
        if self.is_in_stack(row):
            return f"Deck of {counted(self.piles[-1], 'card')}, face down"
        pile = self.pile_of(row)
        card = self.face(row)
        mark = self.mark(row)
        where = pile_words(self.table.hand_name(pile))
        if pile == self.deck:
            where = f"card {row - self.starts[pile] + 1} of the deck"
        name = card.name if card else _FACE_DOWN
        return ", ".join(filter(None, (name, where, mark and mark.value)))

    def details(self, row: int) -> list[str]:
        card = self.face(row)
        cells = card.attributes.items() if card else ()
        return [f"{heading}: {cell_text(cell)}" for heading, cell in cells if cell != ""]


class TableModel(QAbstractListModel):
    """The card grid's model, with a row for each card in sight."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.table_rows = TableRows(document)

    def show(self, document: Document) -> None:
        self.beginResetModel()
        self.table_rows = TableRows(document)
        self.endResetModel()

    def show_in_place(self, document: Document) -> None:
        """Show a table whose rows are as they were, keeping the selection."""
        self.table_rows = TableRows(document)
        self.dataChanged.emit(self.index(0), self.index(self.rowCount() - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.table_rows.rows

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if not index.isValid():
            return None
        table_rows = self.table_rows
        row = index.row()
        if role == Qt.ItemDataRole.DisplayRole:
            card = table_rows.face(row)
            return write_card(card, table_rows.notation).strip() if card else _FACE_DOWN
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return table_rows.spoken(row)
        if role == Qt.ItemDataRole.ToolTipRole:
            details = ["Click to draw."] if table_rows.is_in_stack(row) else table_rows.details(row)
            return tooltip("\n".join([table_rows.spoken(row), *details]))
        return None
