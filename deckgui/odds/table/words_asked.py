"""The words of a question that a caption can show, bound to the piles as they lie."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.values import Value
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.over_piles import OVER_PILES
from deckgui.odds.language.binding.pile_names import PileNames
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.model.piles import PileSpec
from deckgui.odds.model.term import (
    Call,
    Comparison,
    Items,
    Name,
    Number,
    Term,
    Text,
    chooses,
    text_of,
)
from deckgui.odds.words.poker import poker_hand_named
from deckgui.odds.words.vocabulary import PLAIN_FUNCTIONS

_SHAPE = Call("pattern", (Name("suit"),))
_POKER = Name("poker")


def as_they_lie(
    written: Sequence[PileSpec], sizes: Sequence[int], lying: Sequence[int]
) -> PileNames:
    """Return the piles as they now are on the table, without their rules, for binding captions.

    `sizes` has each pile's full size, and `lying` how many cards it holds now. A pile that is not
    yet full is given a variable size, so that `mean` divides by the cards that it holds.
    """
    names = PileNames(written)
    counts = zip(sizes, lying, strict=True)
    for pile in written:
        for name, (size, cards) in zip(pile.member_names, counts, strict=False):
            names.add(
                Pile(
                    name=name,
                    draws=max(size, cards),
                    role=pile.role,
                    using=pile.using,
                    may_fall_short=cards < size,
                )
            )
        names.add_groups(pile)
    return names


@dataclass(frozen=True)
class WordAsked:
    """One `word` of the language, as it was asked of some cards.

    A word that puts them in groups has what they are `grouped_by`.
    """

    word: str
    value: Value
    grouped_by: Value | None = None

    @property
    def selection(self) -> Selection:
        return self.value.expression.measures[0].selection


class WordFinder:
    """Finds what a term asks of piles, below its comparisons and its arithmetic.

    What cannot be bound is passed over, as `cribbage` is until the cut is there.
    """

    def __init__(self, cards: CardsInPlay, names: PileNames) -> None:
        self._binder = Binder(cards, names)
        self._visited: set[tuple[int, Scope]] = set()

    def within(self, term: Term, scope: Scope) -> Iterator[WordAsked]:
        if (id(term), scope) in self._visited:  # Nested any(…) would take exponential time.
            return
        self._visited.add((id(term), scope))
        with suppress(InputError):
            if isinstance(term, Call) and term.word in OVER_PILES:
                yield from self._over_piles(term, scope)
            elif isinstance(term, Comparison):
                yield from self._compared(term, scope)
            elif isinstance(term, Text):
                yield from self._found("count", self._binder.in_quotes(term, scope))
            elif isinstance(term, Name) or (
                isinstance(term, Call) and not self._takes_numbers(term)
            ):
                yield from self._word(term, scope)
            else:
                for child in term.children:
                    yield from self.within(child, scope)

    def _takes_numbers(self, term: Term) -> bool:
        """Return whether a call works on numbers and no pile, as `max(spades, hearts)` does."""
        if text_of(term) not in ("max", "min") or len(term.children) < 2:
            return text_of(term) in PLAIN_FUNCTIONS
        try:
            self._binder.names.one(term.children[-1], self._binder.names.whole(0))
        except InputError:
            return True
        return False

    def _found(self, word: str, value: Value | None) -> Iterator[WordAsked]:
        if value is not None and value.expression.measures:
            yield WordAsked(word, value)

    def _word(self, term: Term, scope: Scope) -> Iterator[WordAsked]:
        binder = self._binder
        if text_of(term) == "balanced":  # Any pile has a shape, though only one of 13 is balanced.
            named = term.children
            pile = binder.pile_named(named[0], scope) if named else binder.implied_pile(term, scope)
            yield from self._instead(_SHAPE, pile)
            return
        for asked in self._found(text_of(term), binder.value(term, scope)):
            # The hand itself says more than whether it is the one asked for.
            if poker_hand_named(text_of(term)) and not asked.value.phrase.things:
                yield from self._instead(_POKER, asked.selection)
            elif isinstance(term, Call) and term.word in ("pattern", "alike"):
                of_a_card = Scope(asked.selection, of_a_card=True)
                yield replace(asked, grouped_by=self._binder.value(term.children[0], of_a_card))
            else:
                yield asked

    def _instead(self, term: Term, pile: Selection) -> Iterator[WordAsked]:
        """Yield a plainer word about the same pile."""
        return WordFinder(self._binder.cards, self._binder.names).within(term, Scope(pile))

    def _compared(self, term: Term, scope: Scope) -> Iterator[WordAsked]:
        """Yield the sides that read a pile. In `poker >= flush`, `flush` only names a value."""
        sides = [
            side
            for child in term.children
            for side in (child.children if isinstance(child, Items) else (child,))
        ]
        is_a_quantity = self._binder.words.is_a_quantity
        may_name = [
            isinstance(side, Text) or (isinstance(side, Name) and not is_a_quantity(side.word))
            for side in sides
        ]
        are_counts = True
        for side, is_doubtful in zip(sides, may_name, strict=True):
            if not is_doubtful and not isinstance(side, Number):
                found = list(self.within(side, scope))
                are_counts &= bool(found) and all(each.value.phrase.things for each in found)
                yield from found
        for side, is_doubtful in zip(sides, may_name, strict=True):
            if is_doubtful and are_counts:
                yield from self.within(side, scope)

    def _over_piles(self, term: Term, scope: Scope) -> Iterator[WordAsked]:
        names = self._binder.names
        first, *named = term.children
        if chooses(*named):  # A phrase for each set of cards would not fit.
            return
        groups = [names.group(each, scope.pile) for each in named] or [names.players()]
        piles = [pile for group in groups for pile in group.members]
        if text_of(term) == "showdown":
            for pile in (names.one(first, scope.pile), *piles):
                yield from self._instead(_POKER, pile)
            return
        for pile in piles:
            yield from self.within(first, Scope(pile))
