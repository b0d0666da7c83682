"""Moving cards by hand. Each move is one undoable step, queued on the document."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from deckgui.core import play
from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.core.play import Elsewhere, Target
from deckgui.core.table import Pile, Table
from deckgui.core.words import counted, pile_words
from deckgui.files.saved.document import Document
from deckgui.odds.model.rules import bottom_of
from deckgui.odds.table.folding import emptied_seat
from deckgui.odds.table.kept_piles import full_sizes, with_piles_kept
from deckgui.odds.table.seats import seated_for
from deckgui.ui import late
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.document.placed_cards import after_placing
from deckgui.ui.document.steps import Edit, Steps, in_worker
from deckgui.ui.messages import Messages
from deckgui.ui.table.shuffle_deal_sort import Dealer, hides_unshuffled_deck, table_to_deal_from

# Dealing a deck this small takes less time than handing it to a worker would.
_QUICK_CARDS = 1000


class CardMoves(QObject):
    """Moves cards by hand. Cards and piles are given as they are in the table in view."""

    # The cards that a move has just laid down, for the selection to follow.
    laid = Signal(object)
    # Cards were laid by name, and where they came from must not be shown.
    picked = Signal()

    def __init__(self, document: OpenDocument, dealer: Dealer, messages: Messages) -> None:
        super().__init__(document)
        self._document = document
        self._dealer = dealer
        self._messages = messages

    def move(self, cards: Pile, to: Target, *, before: int | None = None) -> None:
        def step(now: Document) -> Steps[None]:
            is_a_draw = cards == now.table.rest[:1] and to is not Elsewhere.DECK
            if is_a_draw and hides_unshuffled_deck(now):
                yield from self._shuffle_and_draw(now, to, before)
                return
            table = _moved(now, cards, to, before)
            yield _edit(now, "Move", table)
            self.laid.emit(cards)
            if (seat := emptied_seat(now.table, table, now.settings.deal)) is not None:
                name = pile_words(table.names[seat]).capitalize()
                self._messages.tell(
                    f"{name} plays on, as an unknown hand. To fold it, right-click the seat."
                )

        self._submit(step, cards, to)

    def swap(self, card: int, other: int) -> None:
        """Lay each of two cards, from different piles, where the other one lay."""

        def step(now: Document) -> Steps[None]:
            table = now.table
            source, target = play.piles_holding(table, (card, other))
            assert isinstance(target, int)
            hand = table.hands[target]
            table = _moved(now, (other,), source, before=card)
            following = next(iter(hand[hand.index(other) + 1 :]), None)
            yield _edit(now, "Swap", _moved(replace(now, table=table), (card,), target, following))
            self.laid.emit((card,))

        self._submit(step, (card, other))

    def pick(self, cards: Pile, to: Target, *, replaces: bool = False) -> None:
        """Lay cards that were asked for by name, from the deck or from under a card's back.

        If it `replaces` the hand, the hand's other cards go back into the deck.
        """

        def step(now: Document) -> Steps[None]:
            table = play.free_from_face_down(now.table, cards)
            if replaces and isinstance(to, int):
                table = play.moved(table, table.hands[to], Elsewhere.DECK)
            yield _edit(now, "Move", _moved(replace(now, table=table), cards, to))
            self.picked.emit()
            self.laid.emit(cards)

        self._submit(step, cards, to)

    def put_on_top(self, cards: Pile) -> None:
        self._put_back("Put on top", cards, on_top=True)

    def put_on_bottom(self, cards: Pile) -> None:
        self._put_back("Put on bottom", cards, on_top=False)

    def _put_back(self, text: str, cards: Pile, *, on_top: bool) -> None:
        def step(now: Document) -> Steps[None]:
            is_seen = not now.settings.deck_face_down
            table = play.put_back(now.table, cards, on_top=on_top, deck_is_seen=is_seen)
            yield _edit(now, text, with_piles_kept(now.table, table, now.settings.deal))

        self._submit(step, cards)

    def flip(self, cards: Pile) -> None:
        def step(now: Document) -> Steps[None]:
            yield _edit(now, "Flip", play.flipped(now.table, cards))
            self.laid.emit(cards)

        self._submit(step, cards)

    def draw(self, hand: int | None = None) -> None:
        def step(now: Document) -> Steps[None]:
            card = (play.top_card(now.table),)
            to = _pile_for_a_draw(now, hand)
            if hides_unshuffled_deck(now):
                yield from self._shuffle_and_draw(now, to)
                return
            yield _edit(now, "Draw", _moved(now, card, to), is_placed=False)
            if to == hand:  # So that the next draw goes there too.
                self.laid.emit(card)

        self._submit(step, to=hand)

    def _shuffle_and_draw(
        self, now: Document, to: Target, before: int | None = None
    ) -> Steps[None]:
        table = yield from self._dealer.reshuffled(table_to_deal_from(now), now.settings)
        yield Edit("Draw", _moved(replace(now, table=table), table.rest[:1], to, before))

    def mulligan(self, hand: int | None = None) -> None:
        """Redraw this hand, or else the first with cards. An opening hand takes all along."""

        def step(now: Document) -> Steps[None]:
            table = now.table
            dealt = (at for at, cards in enumerate(table.hands) if cards and hand in (at, None))
            if (index := next(dealt, None)) is None:
                raise InputError("There is no hand to take back; Deal first.")
            deal = now.settings.deal
            if deal.has_opening_hand or (
                index == 0 and deal.piles and bottom_of(deal.piles[0].rule)
            ):
                yield from self._start_again(now)
                return
            name = table.hand_name(index)
            size = full_sizes(now.settings.deal).get(name, 0) if name in table.kept else 0
            returned = play.start_mulligan(table, index)
            shuffled = yield from self._dealer.reshuffled(returned, now.settings)
            yield Edit("Mulligan", play.finish_mulligan(shuffled, index, table, size))

        self._submit(step, to=hand)

    def _start_again(self, now: Document) -> Steps[None]:
        settings = now.settings
        count = now.table.mulligans + 1
        table = yield from self._dealer.reshuffled(seated_for(now.table, settings.deal), settings)
        deal = partial(
            late.dealt_after_mulligan, table, settings.deal, blocks=settings.blocks, count=count
        )
        dealt = yield from in_worker(at_once(deal), quick=len(table.deck) <= _QUICK_CARDS)
        yield Edit("Mulligan", dealt)
        owing = f" To keep, select {counted(dealt.owed, 'card')} and press B, or let Keep choose."
        self._messages.tell(
            f"Mulligan {count:,}: every card is shuffled back.{owing * bool(dealt.owed)}"
        )

    def _submit(
        self, step: Callable[[Document], Steps[None]], cards: Pile = (), to: Target | None = None
    ) -> None:
        seen = self._document.value

        def checked(now: Document) -> Steps[None]:
            if now.table is not seen.table and not _means_the_same(seen, now.table, cards, to):
                raise InputError("The table changed before that move's turn, so it was not made.")
            return step(now)

        self._document.submit(checked)


def _edit(now: Document, text: str, table: Table, *, is_placed: bool = True) -> Edit:
    """Return the edit for a move, which the odds and the set of deals follow."""
    settings = after_placing(now, table) if is_placed else {}
    extras = {"deal_set": now.deal_set.after_move(now.table, table)} if now.deal_set else {}
    return Edit(text, table, settings, extras)


def _means_the_same(seen: Document, now: Table, cards: Pile, to: Target | None) -> bool:
    """Whether a move still makes sense after the changes that waited ahead of it."""
    old = seen.table
    if isinstance(to, int):
        is_numbered = to >= len(old.names)
        if now.names != old.names or (is_numbered and len(now.hands) != len(old.hands)):
            return False
    if not cards:
        return True
    piles = play.piles_holding(old, cards)
    is_blind = seen.settings.deck_face_down and Elsewhere.DECK in piles
    if now.deck is not old.deck or (is_blind and now.rest[:1] != old.rest[:1]):
        return False
    return play.piles_holding(now, cards) == piles


def _pile_for_a_draw(now: Document, selected: int | None) -> Target:
    """Return the pile that a drawn card joins."""
    # Cards just discarded are still selected, so a short pile of the game comes before theirs.
    table = now.table
    settings = now.settings
    sizes = settings.deal.sizes
    if selected is None or table.played_in(selected):
        return play.pile_to_draw_to(table, sizes)
    waiting = play.waiting_sizes(table, sizes)
    wanted = [waiting.get(name, 0) for name in table.names] or [settings.cards] * settings.hands
    if selected < len(wanted):
        return selected
    piles = enumerate(zip(table.hands, wanted, strict=False))
    return next((at for at, (hand, size) in piles if len(hand) < size), selected)


def is_play(now: Document, cards: Pile) -> bool:
    """Whether these cards would be played by going to the felt, and not just set aside."""
    return now.settings.deal.has_opening_hand and play.would_be_played(now.table, cards)


def _moved(now: Document, cards: Pile, to: Target, before: int | None = None) -> Table:
    """Return the table after a move. A card dealt face down from a face-down deck stays unseen.

    One that joins an opening hand is seen.
    """
    if to is Elsewhere.NEW_PILE:
        to = play.pile_on_felt(now.table, is_played=is_play(now, cards))
    table = play.moved(now.table, cards, to, before=before)
    table = with_piles_kept(now.table, table, now.settings.deal)
    if to == 0 and now.table.hands and now.settings.deal.has_opening_hand:
        joining = table.face_down.intersection(cards).difference(now.table.hands[0])
        return play.flipped(table, list(joining))
    game = now.settings.deal.game
    is_secret = game and isinstance(to, int) and now.table.hand_name(to) in game.face_down
    if is_secret and now.settings.deck_face_down:
        return play.flipped(table, list(set(cards).intersection(now.table.rest)))
    return table
