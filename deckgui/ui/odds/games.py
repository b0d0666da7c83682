"""Choosing the game, which sets up the table and the odds together."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from deckgui.core.deck import BUILT_IN, STANDARD, is_below_a_six
from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.core.table import Table
from deckgui.core.words import counted, pile_words
from deckgui.files.saved.document import Document, Settings, deal_settings
from deckgui.odds.language.binding.key_cards import missing_key_cards
from deckgui.odds.language.english.matchups import read_matchup
from deckgui.odds.language.requests import formal_wild, stated_deal, stated_wild, with_formal_rules
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import Game
from deckgui.odds.model.piles import LONE_PILE, PLAYERS
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.table.folding import folded, rival_seats, with_ranges_of
from deckgui.odds.table.reseating import new_names, reseated
from deckgui.odds.table.seats import seated_for
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.document.steps import Changes, Edit, Steps, in_worker
from deckgui.ui.messages import Messages
from deckgui.ui.odds.fitting import (
    ANY_QUESTION,
    can_ask,
    carried_over,
    hands_that_fit,
    piles_for,
    with_fitting_question,
    with_settings,
)
from deckgui.ui.odds.requests import reworded

_SHORT_DECK = BUILT_IN["short"]


def _stated_settings(document: Document) -> Changes | None:
    """Return the settings for the deal that the question states, if it suits that deal only."""
    settings = document.settings
    deck = document.table.deck
    try:
        matchup = read_matchup(settings.question)
    except InputError:
        return None
    if matchup:
        stated = matchup.in_place_of(settings.deal, deck)
        seated = {**deal_settings(stated), "deck_face_down": True, "from_here": True}
        is_new = stated.text != settings.deal.text
        return seated if is_new and can_ask(with_settings(document, seated), ANY_QUESTION) else None
    deal = stated_deal(deck, settings.question)
    dealt = settings.deal if settings.piles.strip() and not deal else Deal.of_one_hand(1)
    wild = stated_wild(deck, dealt, settings.question)
    if not (deal or wild) or can_ask(document, settings.question):
        return None
    changes: dict[str, object] = {"wild": wild} if wild else {}
    if deal:
        changes |= deal_settings(deal.with_poker_of(settings.deal))
        if deal.is_one_hand:
            changes |= hands_that_fit(settings, max(1, deal.hand_size), deck)
        if settings.piles.strip():
            changes |= {"deck_face_down": False, "from_here": False}
    return changes if can_ask(with_settings(document, changes), settings.question) else None


def _stated_edit(now: Document, undo_text: str, merge_key: object) -> Edit | None:
    if not (changes := _stated_settings(now)):
        return None
    deal = with_settings(now, changes).settings.deal
    matchup = read_matchup(now.settings.question)
    # Cards left on the table would count, though the sentence has said what every hand is.
    is_afresh = matchup and not matchup.is_about_me
    table = seated_for(now.table, deal) if is_afresh else _table_for(now, deal)
    return Edit(undo_text, table, changes, merge_key=merge_key)


def piles_to_edit(settings: Settings) -> str:
    """Return the game's piles as text, even where it is just so many hands of so many cards."""
    hands = f"{PLAYERS}: {settings.hands} x" if settings.hands > 1 else f"{LONE_PILE}:"
    return settings.piles.strip() or f"{hands} {settings.cards}"


def _table_for(now: Document, deal: Deal) -> Table:
    """Return the table for a game that is chosen. Only the same game keeps the cards out."""
    old = now.settings.deal
    if (deal.text, deal.ranking) == (old.text, old.ranking):
        return now.table
    if old.game is not None and old.game is deal.game:
        return reseated(now.table, old, deal)
    # A deck that was stacked or dealt from would give the new game those same cards.
    is_used = now.table.stacked or (deal.game and now.table.is_dealt)
    return seated_for(now.table.in_new_order() if is_used else now.table, deal)


def _with_piles(now: Document, piles: str) -> Edit:
    """Return the change to these edited piles, which the cards and the question follow."""
    settings = now.settings
    old = read_deal(piles_to_edit(settings), settings.deal.game)
    new = read_deal(with_formal_rules(now.table.deck, piles), old.game).with_poker_of(settings.deal)
    names = new_names(old, new)
    changes = deal_settings(new)
    then = with_settings(now, changes)
    changes["question"] = carried_over(now, then, settings.question, names)
    changes["given"] = carried_over(now, then, settings.given, names)
    table = now.table
    if not table.is_dealt:
        table = _table_for(now, new)
    elif table.names:
        table = reseated(table, old, new)
    else:
        table = reseated(replace(table, names=tuple(old.sizes)[: len(table.hands)]), old, new)
    if table.is_dealt:  # They go on counting, at whichever seats they now are.
        changes["cards_placed"] = settings.cards_placed
    return Edit("Piles", table, with_fitting_question(now, changes, keeps=True))


def _news_of_returned_cards(now: Document, edit: Edit) -> str:
    table = now.table
    known = {card for seat in range(len(table.hands)) for card in table.face_up(seat)}
    if not (returned := known.intersection(edit.table.rest)):
        return ""
    news = f"{counted(len(returned), 'known card')} went back into the deck."
    deal = with_settings(now, edit.settings).settings.deal
    staying = rival_seats(deal)
    if 0 < len(staying) < len(rival_seats(now.settings.deal)):
        return f"{news} To keep a hand's cards dead, Undo and Fold it."
    if deal.sizes == now.settings.deal.sizes and any(pile.hand_range for pile in deal.piles):
        return f"{news} A range takes their place; Undo brings them back."
    return f"{news} The new piles have no place for them; Undo brings them back."


class GameChooser(QObject):
    # Carries a MissingKeyCards: the game just chosen must be told which cards its rule counts.
    key_cards_missing = Signal(object)

    def __init__(self, document: OpenDocument, messages: Messages) -> None:
        super().__init__(document)
        self._document = document
        self._messages = messages
        # The hands that a question brought along, and the user's own that they stand in for.
        self._lent: tuple[Changes, Changes] | None = None
        # The deck that short-deck poker took the place of.
        self._deck_set_aside = STANDARD
        document.leaving.connect(self._forget_loan)

    def fold(self, seat: int | None) -> None:
        """Take a rival out of the game, by its seat in the table in view."""
        seen = self._document.table

        def step(now: Document) -> Steps[None]:
            if now.table.names != seen.names:
                raise InputError("The seats changed before that fold's turn, so it was not made.")
            table, fewer = folded(now.table, now.settings.deal, seat)
            assert seat is not None
            name = pile_words(seen.names[seat]).capitalize()
            is_last = seat == rival_seats(now.settings.deal)[-1]
            moving_up = "" if is_last else ", and later rivals move up a seat"
            news = f"{name} folded{moving_up}. The seat is gone until you add a player under Game."
            changes = yield from in_worker(
                at_once(lambda: with_fitting_question(now, deal_settings(fewer), keeps=True))
            )
            yield Edit("Fold", table, changes)
            self._messages.tell(news)

        self._document.submit(step)

    def choose(self, game: Game) -> None:
        """Set a game up as it is listed: with no card held or out, and no condition."""

        def changes(now: Document) -> Changes:
            chosen = {
                **deal_settings(piles_for(game, now)),
                "deck_face_down": True,
                "from_here": game.from_here,
                "given": "",
                "wild": "",
            }
            return with_fitting_question(now, chosen, keeps=False)

        def ask_for_key_cards(now: Document) -> None:
            if missing := missing_key_cards(now.table.deck, now.settings.deal):
                self.key_cards_missing.emit(missing)

        self._document.submit(
            lambda now: _set_up(
                self._with_deck_for(game.ranking, now), game.title, changes, unmarks=True
            )
        )
        self._document.submit(ask_for_key_cards)

    def use_piles(self, piles: str) -> None:
        """Switch to these piles, keeping the game and the question while they still fit."""

        def step(now: Document) -> Steps[None]:
            edit = yield from in_worker(at_once(lambda: _with_piles(now, piles)))
            yield edit
            if news := _news_of_returned_cards(now, edit):
                self._messages.tell(news)

        self._document.submit(step)

    def use_players(self, listed: str) -> None:
        """Switch to the game's piles for another number of players, who keep their ranges."""
        deal, deck = self._document.settings.deal, self._document.table.deck
        self.use_piles(with_ranges_of(read_deal(listed, deal.game), deal.members, deck).text)

    def use_hands(self) -> None:
        def changes(now: Document) -> Changes:
            if not now.settings.piles.strip():
                return deal_settings(Deal())
            chosen = {**deal_settings(Deal()), "deck_face_down": False, "from_here": False}
            return with_fitting_question(now, chosen, keeps=True)

        self._document.submit(
            lambda now: _set_up(self._with_deck_for(Ranking.STANDARD, now), "Hands", changes)
        )

    def _with_deck_for(self, ranking: Ranking, now: Document) -> Document:
        """Return the document with the short deck brought in, or with the earlier deck put back."""
        deck = now.table.deck
        was_short = now.settings.deal.ranking is Ranking.SHORT_DECK
        if ranking is not Ranking.SHORT_DECK:
            deck = self._deck_set_aside if was_short and deck == _SHORT_DECK else deck
        elif not was_short or any(map(is_below_a_six, deck.counts)):
            self._deck_set_aside, deck = deck, _SHORT_DECK
        return now if deck == now.table.deck else replace(now, table=Table.new(deck))

    def use_wild(self, text: str, done: Callable[[], None]) -> None:
        """Make these cards wild, or say why not. Either way, call `done` afterwards."""

        def step(now: Document) -> Steps[None]:
            try:
                wild = yield from in_worker(at_once(lambda: formal_wild(now.table.deck, text)))
                if wild != now.settings.wild:
                    yield Edit("Wild cards", now.table, {"wild": wild})
            finally:
                done()

        self._document.submit(step)

    def ask(self, question: str, *, cards: int | None = None, piles: str = "") -> None:
        """Ask a question, with its piles, or with its hand size until the next is chosen.

        The last question's condition goes with it. Undo brings both back.
        """

        def step(now: Document) -> Steps[None]:
            deck = now.table.deck
            own = self._own_hands(now)
            hands = own
            if cards:
                hands = hands_that_fit(replace(now.settings, **own), min(cards, len(deck)), deck)
            self._lent = (hands, own) if cards else None

            def changes(now: Document) -> Changes:
                brought = read_deal(with_formal_rules(deck, piles)).with_poker_of(now.settings.deal)
                dealt = brought if cards or piles else now.settings.deal
                return {"question": question, "given": "", **deal_settings(dealt), **hands}

            return _set_up(now, "Question", changes)

        self._document.submit(step)

    def use_reading(self, formal: str) -> None:
        """Put one reading of an ambiguous question in its place."""

        def step(now: Document) -> Steps[None]:
            typed = now.settings.question
            question = yield from in_worker(at_once(lambda: reworded(now, formal, typed)))
            yield Edit("Choose a reading", now.table, {"question": question})

        self._document.submit(step)

    def use_stated_deal(self, undo_text: str, merge_key: object) -> None:
        """Deal as the question says, if it does: "two aces in 5 cards" makes the hands five."""

        def step(now: Document) -> Steps[None]:
            edit = yield from in_worker(at_once(lambda: _stated_edit(now, undo_text, merge_key)))
            # The user may have typed on meanwhile.
            if edit and now.settings.question == self._document.settings.question:
                settings = with_settings(now, edit.settings).settings
                self._lent = (
                    {"hands": settings.hands, "cards": settings.cards},
                    self._own_hands(now),
                )
                yield edit

        self._document.submit(step, cancellable=False)

    def _forget_loan(self) -> None:
        self._lent = None
        self._deck_set_aside = STANDARD

    def _own_hands(self, now: Document) -> Changes:
        """Return the user's own hands, in place of any that a question brought."""
        # A wait for the first ace takes all 52 cards, which would spoil every later answer.
        in_use = {"hands": now.settings.hands, "cards": now.settings.cards}
        if self._lent is None or self._lent[0] != in_use:
            return in_use
        own = self._lent[1]
        return own if own["hands"] * own["cards"] <= len(now.table.deck) else in_use


def _set_up(
    now: Document, text: str, find_changes: Callable[[Document], Changes], *, unmarks: bool = False
) -> Steps[None]:
    """Change to the settings that `find_changes` returns, and to a table that suits them."""

    def prepare() -> Edit:
        changes = find_changes(now)
        table = _table_for(now, with_settings(now, changes).settings.deal)
        return Edit(text, table.unmarked(table.order) if unmarks else table, changes)

    yield (yield from in_worker(at_once(prepare)))
