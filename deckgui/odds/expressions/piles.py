"""A pile of a deal, once it is bound to a deck."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import assert_never

from deckgui.odds.expressions.bottoming import Bottoming
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.phrases import Subject, pile_subject
from deckgui.odds.expressions.selection import Part, Selection
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.model.piles import Role, Using
from deckgui.odds.model.rules import Once, Redraw, Rule, Until, is_open_ended, tests_of


@dataclass(frozen=True, kw_only=True)
class Pile:
    """A `PileSpec` with its sizes worked out, and its cards numbered among those in play."""

    name: str
    # How many cards follow its known ones. For an open-ended rule, the most that can.
    draws: int
    role: Role = Role.UNKNOWN
    using: int | Using | None = None
    known: tuple[int, ...] = ()
    rule: Rule[Expression] = field(default_factory=Once)
    # What its rule puts under the deck, if it ever does.
    bottoming: Bottoming | None = None
    # Whether it is drawn with replacement.
    replaces: bool = False
    # Whether an earlier pile can use up the deck.
    may_fall_short: bool = False
    # Whether earlier piles can pass its `until` test for it.
    may_stay_empty: bool = False

    @cached_property
    def most(self) -> int:
        """The most cards that it can hold."""
        match self.rule:
            case Once() | Until() | Redraw():
                return len(self.known) + self.draws
        assert_never(self.rule)

    @cached_property
    def least(self) -> int:
        """The fewest cards that it can end with."""
        if self.may_fall_short or self.may_stay_empty:
            return len(self.known)
        match self.rule:
            case Once() | Redraw():
                return self.most - (max(self.bottoming.counts) if self.bottoming else 0)
            case Until():
                return max(1, len(self.known))
        assert_never(self.rule)

    @property
    def tests(self) -> tuple[Expression, ...]:
        return tests_of(self.rule)

    @property
    def measures_as_dealt(self) -> list[Measure]:
        """The measures that its rule reads before any card goes under the deck."""
        lands = [self.bottoming.lands_dealt] if self.bottoming else []
        return [*(measure for test in self.tests for measure in test.measures), *lands]

    @property
    def rule_measures(self) -> list[Measure]:
        """The measures that its rule reads."""
        return [*self.measures_as_dealt, *([self.bottoming.lands_kept] if self.bottoming else [])]

    @property
    def is_plain(self) -> bool:
        """Whether it is simply the next so many cards of the deck."""
        return isinstance(self.rule, Once) and not self.replaces

    @property
    def is_open_ended(self) -> bool:
        return is_open_ended(self.rule)

    @property
    def is_endless(self) -> bool:
        """Whether nothing but its test ends it."""
        return self.is_open_ended and self.replaces


def whole_pile(piles: Sequence[Pile], index: int, subject: Subject) -> Selection:
    return Selection((Part(index),), piles[index].least, piles[index].most, subject)


def with_piles_of(hand: Selection, role: Role, piles: Sequence[Pile]) -> Selection:
    """Return a whole hand with the piles of this role added, unless it names one of them."""
    is_whole = all(place is None and piles[at].role is not role for at, place in hand.parts)
    added = [at for at, pile in enumerate(piles) if is_whole and pile.role is role]
    if added and hand.is_alone:
        return replace(hand, subject=hand.subject.alone)
    for at in added:
        hand = hand.plus(whole_pile(piles, at, pile_subject(piles[at].name)))
    return hand


def positions(cards: Selection, piles: Sequence[Pile]) -> list[tuple[int, int]]:
    """Return the pile and place of each selected card, where sizes are fixed."""
    return [
        (pile, each)
        for pile, place in cards.parts
        for each in (range(piles[pile].most) if place is None else (place,))
    ]
