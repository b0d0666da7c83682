"""Binding a deal: its known cards are set aside, its sizes checked and its rules bound."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import assert_never

import numpy as np

from deckgui.core.bare_ranks import with_suits
from deckgui.core.card_text import CardReader, find_more_cards, first_free_places
from deckgui.core.cards import Card
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tree import TRUE, Expression, all_of, compared, constant, per_card
from deckgui.odds.expressions.values import Value
from deckgui.odds.language.binding.asking_back import Ambiguous, asked_back
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.bottoming import bind_bottom
from deckgui.odds.language.binding.calls import card_test
from deckgui.odds.language.binding.context import WatchedTest, blaming
from deckgui.odds.language.binding.describe_deal import Share
from deckgui.odds.language.binding.key_cards import missing_key_cards
from deckgui.odds.language.binding.pile_names import EACH_PILE, PileNames
from deckgui.odds.language.binding.poker_rules import cards_in_play
from deckgui.odds.language.binding.ranges import bind_ranges, with_combinations
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.binding.unnamed_piles import piles_mentioned
from deckgui.odds.language.text.parse_deal import check_deal, read_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import MAX_DRAWS, PILES_FIELD, PileSpec
from deckgui.odds.model.rules import Once, Redraw, Until, is_open_ended, shuffles_back, with_tests
from deckgui.odds.model.term import Span, Term, Text
from deckgui.odds.words.ranges import InRange
from deckgui.odds.words.sums import some_card, summed

# A batch of deals must fit in memory.
MAX_CARDS_DEALT = 50_000


@dataclass(frozen=True, kw_only=True)
class BoundDeal:
    """A deal's cards and piles, ready for a question.

    The cards in play are the `pool` that can be drawn, and then the known ones. A known card that
    went back into the deck is among both, and only the deals that are `possible` have left it there
    to be drawn. They also give each pile a hand of its range.
    """

    cards: CardsInPlay
    names: PileNames
    pool: int
    shares: Sequence[Share]
    watched: Sequence[WatchedTest]
    possible: Expression
    ranges: Sequence[InRange]
    has_bare_ranks: bool


def bind_deal(deck: Deck, deal: Deal) -> BoundDeal:
    """Check a deal against its deck. Raise InputError, with any readings, if it does not fit."""
    if missing := missing_key_cards(deck, deal):
        raise missing

    def bind_text(text: str) -> BoundDeal:
        read = read_deal(text, deal.game)
        return _bind(deck, replace(deal, piles=read.piles, game=read.game, text=text))

    try:
        return _bind(deck, deal)
    except Ambiguous as error:
        raise asked_back(error, deal.text, bind_text) from None


def _bind(deck: Deck, deal: Deal) -> BoundDeal:
    check_deal(deal)
    known, has_bare_ranks = _known_places(deck, deal)
    kept = (places for pile, places in zip(deal.piles, known, strict=True) if not pile.replaces)
    gone = {*chain(*kept), *deal.out}
    pool = [place for place in range(len(deck)) if place not in gone]
    cards = cards_in_play(deck, [*pool, *chain(*known)], deal)
    binder = _PileBinder(deal, cards, len(pool))
    binder.check_sizes(known)
    shares = [binder.add(pile, places) for pile, places in zip(deal.piles, known, strict=True)]
    ranges = bind_ranges(deal.members, binder.names, cards, len(pool))
    return BoundDeal(
        cards=cards,
        names=binder.names,
        pool=len(pool),
        shares=[with_combinations(share, binder.names, cards, len(pool)) for share in shares],
        watched=list(binder.binder.watched.values()),
        possible=all_of(binder.left_to_be_drawn(), *(each.test for each in ranges)),
        ranges=ranges,
        has_bare_ranks=has_bare_ranks,
    )


def _known_places(deck: Deck, deal: Deal) -> tuple[list[list[int]], bool]:
    """Return each pile's known cards as places in the deck, and whether any was a bare rank."""
    has_bare_ranks = deal.has_bare_ranks
    known = [list(deal.held), *([] for _ in deal.piles[1:])]
    taken = {*deal.held, *deal.out}
    returned = set(deal.held if deal.piles[0].replaces else ())
    for pile, places in zip(deal.piles, known, strict=True):
        if isinstance(pile.known, Text):
            text = with_suits(deck, pile.known.text, taken)
            has_bare_ranks |= text != pile.known.text
            with _blaming_within(pile.known.span):
                if pile.replaces:
                    cards = CardReader(deck).read(text)
                    places += _drawn_with_replacement(deck, cards, taken - returned)
                else:
                    places += find_more_cards(deck, text, taken)
        elif pile.known and pile.replaces:
            places += _drawn_with_replacement(deck, pile.known, taken - returned)
        elif pile.known:
            places += first_free_places(deck, pile.known, taken)
        taken.update(places)
        returned.update(places if pile.replaces else ())
    return known, has_bare_ranks


@contextmanager
def _blaming_within(names: Span) -> Iterator[None]:
    """Move an error's span from the text of some cards' names to that of the whole deal."""
    try:
        yield
    except InputError as error:
        span = (names[0] + error.span[0], names[0] + error.span[1]) if error.span else names
        raise InputError(str(error), PILES_FIELD, span) from None


def _drawn_with_replacement(deck: Deck, cards: Sequence[Card], gone: Collection[int]) -> list[int]:
    """Return the places of known cards, of which one may come several times."""
    places = {card: at for at, card in enumerate(deck) if at not in gone}
    if missing := [card for card in cards if card not in places]:
        raise InputError(f"{quoted(missing[0].name)} is in another pile, or out of the deck.")
    return [places[card] for card in cards]


class _PileBinder:
    """Adds the piles in order, keeping count of how much of the deck they can use."""

    def __init__(self, deal: Deal, cards: CardsInPlay, pool: int) -> None:
        self.names = PileNames(deal.piles)
        self.binder = Binder(cards, self.names, in_a_rule=True)
        self._deal = deal
        self._cards = cards
        self._next_known = pool
        self._most_left = pool
        self._least_left = pool

    def check_sizes(self, known: Sequence[list[int]]) -> None:
        in_play = len(set(self._cards.places))
        has = f"the deck has {in_play:,}{' left in it' if self._deal.out else ''}"
        if self._deal.is_one_hand:
            hand = f"A hand of {counted(self._deal.hand_size, 'card')}"
            if not 1 <= self._deal.hand_size <= in_play:
                raise InputError(f"{hand} cannot be dealt: {has}.", "cards")
            if len(known[0]) > self._deal.hand_size:
                raise InputError(f"{hand} cannot hold the {len(known[0])} held ones.", "cards")
        needed = 0
        for pile, places in zip(self._deal.piles, known, strict=True):
            if pile.size is not None and len(places) > pile.size:
                message = f"{quoted(pile.name)} has {counted(pile.size, 'card')}"
                raise InputError(
                    f"{message}, so it cannot hold {len(places)} known ones.",
                    PILES_FIELD,
                    pile.source.span,
                )
            if not pile.replaces:
                needed += max(pile.size or 1, len(places)) + ((pile.copies or 1) - 1) * (
                    pile.size or 1
                )
        if needed > in_play:
            raise InputError(f"These piles need {needed:,} cards, and {has}.", PILES_FIELD)

    def add(self, written: PileSpec, known_places: Sequence[int]) -> Share:
        with blaming(written.source):
            added = [
                self._add_one(written, name, 0 if at else len(known_places))
                for at, name in enumerate(written.member_names)
            ]
            self.names.add_groups(written)
        pile, test, bottom = added[0]
        known = [self._cards.deck.cards[place] for place in known_places]
        return Share(
            written, size=pile.most, known=known, test=test.phrase if test else None, bottom=bottom
        )

    def _add_one(
        self, written: PileSpec, name: str, known: int
    ) -> tuple[Selection, Value | None, str]:
        """Add a pile. Return its cards, its test, and the words for what it puts on the bottom."""
        bottom_words = ""
        pile = self._sized(written, name, known)
        bottomer = next((each.name for each in self.names.piles if each.bottoming), None)
        if bottomer and (pile.replaces or shuffles_back(pile.rule)):
            raise InputError(
                f"The cards of {quoted(bottomer)} cannot stay on the bottom, "
                f"since {quoted(name)} puts cards back and shuffles."
            )
        selection = self.names.add(pile)
        # A test is made of the pile as it grows, or before it is kept.
        least = min(1, pile.least) if pile.is_open_ended else pile.least
        subject = EACH_PILE if written.copies else selection.subject
        own = Scope(replace(selection, least=least, subject=subject))
        match written.rule:
            case Once():
                return selection, None, ""
            case Until(term):
                awaited = self._awaited_card(term, own)
                test = awaited or self.binder.test(term, own)
                # A test of its own cards alone, such as `red == black`, waits for the first one.
                if awaited or not self._reads_other_piles(term, test):
                    pile = replace(pile, may_stay_empty=False)
            case Redraw(term, _, bottom):
                if pile.known and pile.draws:
                    note = f"The known cards of {quoted(name)} stay in it through each redraw."
                    self._cards.note(note)
                test = self.binder.test(term, own)
                if bottom:
                    bottoming, bottom_words = bind_bottom(self.binder, pile, bottom, own)
                    pile = replace(pile, bottoming=bottoming)
                    self._most_left += pile.most - pile.least if pile.draws else 0
            case _:
                assert_never(written.rule)
        pile = replace(pile, rule=with_tests(pile.rule, lambda _: test.expression))
        return self.names.replace_last(pile), test, bottom_words

    def _reads_other_piles(self, term: Term, test: Value) -> bool:
        read = {
            part.pile for measure in test.expression.measures for part in measure.selection.parts
        }
        return bool(read.union(piles_mentioned(self.names, term)) - {len(self.names.piles) - 1})

    def left_to_be_drawn(self) -> Expression:
        """Return the test that no earlier pile kept a card that a later one is known to draw."""
        tests = []
        piles = self.names.piles
        places = np.array(self._cards.places)
        for index, pile in enumerate(piles):
            earlier = [at for at in range(index) if piles[at].draws and not piles[at].replaces]
            if pile.replaces and pile.known and earlier:
                call = self.binder.words.calling("", self.names.together(earlier))
                kept = summed(call, per_card(np.isin(places, places[list(pile.known)])))
                tests.append(compared(kept, "==", constant(0)))
        return all_of(*tests)

    def _sized(self, written: PileSpec, name: str, known: int) -> Pile:
        """Return a pile with its sizes worked out, and count its cards off the deck."""
        is_open = is_open_ended(written.rule)
        if is_open:
            draws = MAX_DRAWS if written.replaces else self._most_left
        else:
            draws = (written.size or known) - known
        if draws > MAX_DRAWS:
            raise InputError(f"A pile takes at most {MAX_DRAWS:,} cards with replacement.")
        if written.replaces and draws and not self._most_left:
            raise InputError(f"No cards are left for {quoted(name)} to draw.")
        wanted = min(draws, 1) if written.replaces or is_open else draws
        pile = Pile(
            name=name,
            draws=draws,
            role=written.role,
            using=written.using,
            known=tuple(range(self._next_known, self._next_known + known)),
            rule=with_tests(written.rule, lambda _: TRUE),  # Its test is bound next.
            replaces=written.replaces,
            may_fall_short=wanted > self._least_left,
            may_stay_empty=is_open and not known and bool(self.names.piles),
        )
        if sum(each.most for each in (*self.names.piles, pile)) > MAX_CARDS_DEALT:
            raise InputError(
                f"The piles of one deal may come to at most {MAX_CARDS_DEALT:,} cards."
            )
        self._next_known += known
        if not written.replaces:
            self._least_left = max(0, self._least_left - draws)
            self._most_left = max(0, self._most_left - (0 if is_open else draws))
        return pile

    def _awaited_card(self, term: Term, scope: Scope) -> Value | None:
        """Return the test of `until ace`, which waits for one such card, or None for any other."""
        if not (of_card := card_test(self.binder, term, scope)):
            return None
        return some_card(self.binder.words.calling("until", scope.pile, of_card))
