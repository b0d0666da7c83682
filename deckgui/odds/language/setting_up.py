"""A request's piles, bound: their known cards set aside, their sizes checked, their rules read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from deckgui.core.bare_ranks import with_suits
from deckgui.core.card_text import CardReader, find_more_cards
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.odds.key_cards import MissingKeyCards
from deckgui.odds.language.asking_back import Ambiguous, asked_back
from deckgui.odds.language.binding import Binder, Part
from deckgui.odds.language.calls import card_test
from deckgui.odds.language.deal_words import Share
from deckgui.odds.language.expressions import Expression, all_of, compared, constant, table
from deckgui.odds.language.in_play import InPlay
from deckgui.odds.language.pile_names import EACH_PILE, PileNames
from deckgui.odds.language.rules import FIELD, WrittenPile, written_piles
from deckgui.odds.language.scope import Scope
from deckgui.odds.language.syntax import Node
from deckgui.odds.language.unnamed_piles import piles_mentioned
from deckgui.odds.language.values import Value
from deckgui.odds.measures.sums import some_card, summed
from deckgui.odds.piles import MAX_DRAWS, Pile, Rule, Selection
from deckgui.odds.request import Request

# A batch of deals must fit in memory.
MAX_CARDS_DEALT = 50_000


@dataclass(frozen=True)
class SetUp:
    """The cards in play are the `pool` that can be drawn, and then the known ones.

    A known card that went back into the deck is among both, and only the deals that are `possible`
    have left it there to be drawn.
    """

    cards: InPlay
    names: PileNames
    pool: int
    shares: Sequence[Share]
    parts: Sequence[Part]
    possible: Expression
    has_bare_ranks: bool


def set_up(request: Request) -> SetUp:
    key_cards = request.game and request.game.key_cards
    if key_cards and key_cards.are_missing(request.deck, request.piles):
        raise MissingKeyCards(key_cards, request.deck, request.piles)
    try:
        return _set_up(request)
    except Ambiguous as error:
        raise asked_back(
            error, request.piles, lambda text: _set_up(replace(request, piles=text))
        ) from None


def _set_up(request: Request) -> SetUp:
    written = written_piles(request)
    known, has_bare_ranks = _known_places(request, written)
    kept = (places for pile, places in zip(written, known, strict=True) if not pile.replaces)
    gone = {*chain(*kept), *request.out}
    pool = [place for place in range(len(request.deck)) if place not in gone]
    cards = InPlay(request.deck, [*pool, *chain(*known)], request.game)
    dealer = _Dealer(request, cards, len(pool))
    dealer.check_sizes(written, known)
    dealer.names.later = [pile.name for pile in written]
    shares = [dealer.add(pile, places) for pile, places in zip(written, known, strict=True)]
    parts = list(dealer.binder.parts.values())
    return SetUp(
        cards, dealer.names, len(pool), shares, parts, dealer.left_to_be_drawn(), has_bare_ranks
    )


def _known_places(request: Request, written: Sequence[WrittenPile]) -> tuple[list[list[int]], bool]:
    """Each pile's known cards, as places in the new deck, and whether any was a bare rank."""
    has_bare_ranks = request.has_bare_ranks
    known = [list(request.held), *([] for _ in written[1:])]
    taken = {*request.held, *request.out}
    returned = set(request.held if written[0].replaces else ())
    for pile, places in zip(written, known, strict=True):
        if pile.known is None:
            continue
        start, stop = pile.known
        typed = request.piles[start:stop]
        text = with_suits(request.deck, typed, taken)
        has_bare_ranks |= text != typed
        try:
            if pile.replaces:
                places += _drawn_with_replacement(request.deck, text, taken - returned)
                returned.update(places)
            else:
                places += find_more_cards(request.deck, text, taken)
        except InputError as error:
            span = (start + error.span[0], start + error.span[1]) if error.span else pile.known
            raise InputError(str(error), FIELD, span) from None
        taken.update(places)
    return known, has_bare_ranks


def _drawn_with_replacement(deck: Deck, text: str, gone: Collection[int]) -> list[int]:
    """The places of typed cards, of which one may come several times."""
    places = {card: at for at, card in enumerate(deck) if at not in gone}
    cards = CardReader(deck.counts).read(text)
    if missing := [card for card in cards if card not in places]:
        raise InputError(f"{quoted(missing[0].name)} is in another pile, or out of the deck.")
    return [places[card] for card in cards]


class _Dealer:
    """Adds the piles in order, keeping count of how much of the deck they can use."""

    def __init__(self, request: Request, cards: InPlay, pool: int) -> None:
        self.names = PileNames()
        self.binder = Binder(cards, self.names, request.piles, FIELD)
        self._request = request
        self._cards = cards
        self._next_known = pool
        self._most_left = pool
        self._least_left = pool

    def check_sizes(self, written: Sequence[WrittenPile], known: Sequence[list[int]]) -> None:
        in_play = len(set(self._cards.places))
        has = f"the deck has {in_play:,}{' left in it' if self._request.out else ''}"
        if not self._request.piles.strip():
            hand = f"A hand of {counted(self._request.cards, 'card')}"
            if not 1 <= self._request.cards <= in_play:
                raise InputError(f"{hand} cannot be dealt: {has}.", "cards")
            if len(known[0]) > self._request.cards:
                raise InputError(f"{hand} cannot hold the {len(known[0])} held ones.", "cards")
        needed = 0
        for pile, places in zip(written, known, strict=True):
            if pile.size is not None and len(places) > pile.size:
                message = f"{quoted(pile.name)} has {counted(pile.size, 'card')}"
                raise InputError(
                    f"{message}, so it cannot hold {len(places)} known ones.", FIELD, pile.span
                )
            if not pile.replaces:
                needed += max(pile.size or 1, len(places)) + ((pile.copies or 1) - 1) * (
                    pile.size or 1
                )
        if needed > in_play:
            raise InputError(f"These piles need {needed:,} cards, and {has}.", FIELD)

    def add(self, written: WrittenPile, known_places: Sequence[int]) -> Share:
        with self.binder.blaming(written.span):
            added = [
                self._add_one(written, name, 0 if at else len(known_places))
                for at, name in enumerate(written.member_names)
            ]
            if written.copies:
                self.names.add_group(written.name, [pile for pile, _ in added])
        pile, test = added[0]
        known = [self._request.deck.cards[place] for place in known_places]
        return Share(written, size=pile.most, known=known, test=test.speech if test else None)

    def _add_one(
        self, written: WrittenPile, name: str, known: int
    ) -> tuple[Selection, Value | None]:
        pile = self._sized(written, name, known)
        selection = self.names.add(pile)
        if written.test is None:
            return selection, None
        if pile.rule is Rule.REDRAW and pile.known and pile.draws:
            self._cards.note(f"The known cards of {quoted(name)} stay in it through each redraw.")
        # A test is made of the pile as it grows, or before it is kept.
        least = min(1, pile.least) if pile.rule is Rule.UNTIL else pile.least
        subject = EACH_PILE if written.copies else selection.subject
        own = Scope(replace(selection, least=least, subject=subject))
        awaited = self._awaited_card(written.test, own) if pile.rule is Rule.UNTIL else None
        test = awaited or self.binder.test(written.test, own)
        read = {part.pile for measure in test.top.measures for part in measure.selection.parts}
        read.update(piles_mentioned(self.names, self.binder.written(written.test.span)))
        # A test of nothing but its own cards, such as `red == black`, waits for the first one.
        may_stay_empty = pile.may_stay_empty and not awaited and bool(read - {own.pile.last_pile})
        pile = replace(pile, test=test.top, may_stay_empty=may_stay_empty)
        return self.names.replace_last(pile), test

    def left_to_be_drawn(self) -> Expression:
        """Whether no earlier pile has kept a card that a pile with replacement is known to draw."""
        tests = []
        piles = self.names.piles
        places = np.array(self._cards.places)
        for index, pile in enumerate(piles):
            earlier = [at for at in range(index) if piles[at].draws and not piles[at].replaces]
            if pile.replaces and pile.known and earlier:
                call = self.binder.words.calling("", self.names.together(earlier))
                kept = summed(call, table(np.isin(places, places[list(pile.known)])))
                tests.append(compared(kept, "==", constant(0)))
        return all_of(*tests)

    def _sized(self, written: WrittenPile, name: str, known: int) -> Pile:
        if written.rule is Rule.UNTIL:
            draws = MAX_DRAWS if written.replaces else self._most_left
        else:
            draws = (written.size or known) - known
        if draws > MAX_DRAWS:
            raise InputError(f"A pile takes at most {MAX_DRAWS:,} cards with replacement.")
        if written.replaces and draws and not self._most_left:
            raise InputError(f"No cards are left for {quoted(name)} to draw.")
        wanted = min(draws, 1) if written.replaces or written.rule is Rule.UNTIL else draws
        pile = Pile(
            name=name,
            draws=draws,
            role=written.role,
            using=written.using,
            known=tuple(range(self._next_known, self._next_known + known)),
            rule=written.rule,
            most_redraws=written.most_redraws,
            replaces=written.replaces,
            may_fall_short=wanted > self._least_left,
            may_stay_empty=written.rule is Rule.UNTIL and not known and bool(self.names.piles),
        )
        if sum(each.most for each in (*self.names.piles, pile)) > MAX_CARDS_DEALT:
            raise InputError(
                f"The piles of one deal may come to at most {MAX_CARDS_DEALT:,} cards."
            )
        self._next_known += known
        if not written.replaces:
            self._least_left = max(0, self._least_left - draws)
            self._most_left = max(0, self._most_left - (0 if written.rule is Rule.UNTIL else draws))
        return pile

    def _awaited_card(self, node: Node, scope: Scope) -> Value | None:
        """The test of `until ace`, which waits for one such card. None for any other `until`."""
        if not (of_card := card_test(self.binder, node, scope)):
            return None
        return some_card(self.binder.words.calling("until", scope.pile, of_card))
