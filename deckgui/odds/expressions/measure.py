"""Measures, each of which gives an integer for a deal, and the batches of deals that they read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, TypeAlias

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.lookup import Lookup
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.selection import Part, Selection
from deckgui.odds.expressions.tracker import Priority, Step, Tracker, Untrackable

# Given a new card for each of some deals, and those deals' indexes, it returns their readings.
Accumulator: TypeAlias = Callable[[Array, Array], Array]


def running(
    width: int, start: int, fold: Callable[[Array, Array], Array], of: Accumulator
) -> Accumulator:
    """Return an accumulator for `width` deals, which folds in what `of` gives for each new card."""
    readings = np.full(width, start, np.int64)

    def add(cards: Array, deals: Array) -> Array:
        now = readings[deals] = fold(readings.take(deals), of(cards, deals))
        return now

    return add


@dataclass(frozen=True, eq=False)
class Measure:
    """A function from some cards of a deal to one integer, which is called its *reading*.

    A subclass must give `reduce`, `read` or `read_deals`. The rest describe it to the engines, and
    the defaults suit a measure that ignores the cards' order. Measures are equal by value, so one
    that a question repeats is read once.
    """

    selection: Selection
    # An integer for each card in play, such as its rank.
    values: tuple[int, ...] = ()

    # Whether it is the sum of its cards' values.
    ADDS_UP: ClassVar[bool] = False
    # Whether it reads no more of the cards than which of them are alike.
    ONLY_GROUPS: ClassVar[bool] = False

    @cached_property
    def _identity(self) -> tuple[int, tuple[object, ...]]:
        """Its hash and its fields, kept because hashing 10,000 values at each use would be slow."""
        own = (type(self), *(getattr(self, each.name) for each in fields(self)))
        return hash(own), own

    def __hash__(self) -> int:
        return self._identity[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Measure) and self._identity == other._identity

    @property
    def inner(self) -> tuple[Measure, ...]:
        """The measures nested in its brackets."""
        return ()

    @property
    def minds_order(self) -> bool:
        """Whether the cards' order can change it. If so, `merge_key` must allow for that."""
        return False

    @property
    def can_fail(self) -> bool:
        """Whether reading it can raise InputError, by dividing by zero."""
        return False

    @property
    def is_quick(self) -> bool:
        """Whether reading it takes little more than one look at each card."""
        return self.ADDS_UP

    @property
    def extra_reads(self) -> int:
        """How many more looks at a card reading it takes, if it goes through sets of its cards."""
        return 0

    @property
    def is_best_listed(self) -> bool:
        """Whether it is quicker to read every hand than to track it, where they can be listed."""
        return False

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.values)

    def reduce(self, values: Array) -> Array:
        """Return each deal's reading, from its cards' `values[place, deal]`."""
        raise NotImplementedError

    def read(self, hands: Array) -> Array:
        """Return each deal's reading, from `hands[place, deal]` of one size."""
        return self.reduce(self.lookup(hands))

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        """Return each deal's reading. Only the `active` deals may raise an error."""
        return deals.select(self.selection).read(self.read)

    def accumulator(self, width: int) -> Accumulator | None:
        """Return a quicker way than reading a growing pile afresh after each card, if any."""
        return None

    def card_features(self) -> Sequence[Sequence[int]]:
        """Return columns that hold all that this measure can tell about each card."""
        return [self.values] if self.values else []

    def class_order(self) -> tuple[Priority, Sequence[int]] | None:
        """Return a sort key for each card, to order the classes as its tracker would like."""
        return (Priority.SLIGHT, self.values) if self.values else None

    def place_group(self, place: int) -> int:
        """Return the group of a place in the selection, for a tracker.

        A tracker is told how many cards of a class fall in each group, and not in which places.
        """
        return 0

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        """Return a tracker for these steps, or raise Untrackable to be counted by the walk."""
        raise Untrackable

    def merge_key(self, deals: DealBatch) -> list[Array]:
        """Return columns by which the walk may merge deals that are not yet complete.

        Two deals may agree in them only if any further cards would give both the same reading.
        """
        return self.kinds_of_card(deals.select(self.selection), in_order=False)

    @cached_property
    def _kinds(self) -> Array:
        if not self.card_features():
            return np.zeros(1, np.int16)
        kinds = np.unique(np.array(self.card_features()), axis=1, return_inverse=True)[1]
        return kinds.reshape(-1).astype(np.int16)

    def kinds_of_card(self, dealt: PileBatch, in_order: bool) -> list[Array]:
        """Return a column for each place, with one number for cards of equal features."""
        kinds = np.where(dealt.present, self._kinds.take(dealt.cards, mode="clip"), -1)
        return list(kinds if in_order else np.sort(kinds, axis=0))

    def full_merge_key(self, deals: DealBatch) -> list[Array]:
        """Return the merge key that forgets nothing: each card's kind, in order."""
        piles = sorted({part.pile for part in self.selection.parts})
        return [row for pile in piles for row in self.kinds_of_card(deals.pile(pile), True)]

    def by_step(self, steps: Sequence[Step]) -> list[int]:
        """Return the value of each step's cards."""
        return [self.values[step.card] for step in steps]


class Environment:
    """What an expression is evaluated in: the source of its measures' readings."""

    # How many deals there are.
    width = 0
    # As `cards[place, deal]`. It is set only within a function's brackets.
    cards: Array

    def reading(self, measure: Measure, active: Any = True) -> Array:
        raise NotImplementedError

    def narrowed(self, deals: Array) -> Environment | None:
        """Return the environment of only these deals, or None if that would save nothing."""
        return None


class DealBatch(Environment):
    """Many deals, as a batch for each pile. Piles that are not dealt yet are empty.

    Each measure is read once, when first needed.
    """

    def __init__(self, piles: Sequence[PileBatch], width: int) -> None:
        self.width = width
        self.readings: dict[Measure, Array] = {}
        self._piles = piles

    def pile(self, index: int) -> PileBatch:
        if index >= len(self._piles):
            return PileBatch(np.zeros((0, self.width), np.uint8))
        return self._piles[index]

    def _part(self, part: Part) -> PileBatch:
        pile = self.pile(part.pile)
        if part.place is None:
            return pile
        sizes = None if pile.sizes is None else (pile.sizes > part.place).astype(np.intp)
        return PileBatch(pile.cards[part.place : part.place + 1], sizes)

    def select(self, selection: Selection) -> PileBatch:
        """Return the selected cards as one pile."""
        parts = [self._part(part) for part in selection.parts]
        if len(parts) == 1:
            return parts[0]
        cards = np.concatenate([part.cards for part in parts])
        if all(part.sizes is None for part in parts):
            return PileBatch(cards)
        return PileBatch.packed(cards, np.concatenate([part.present for part in parts]))

    def reading(self, measure: Measure, active: Any = True) -> Array:
        if measure.can_fail:  # Whether it does depends on which deals are active.
            return measure.read_deals(self, active)
        if (reading := self.readings.get(measure)) is None:
            reading = self.readings[measure] = measure.read_deals(self, True)
        return reading

    def narrowed(self, deals: Array | slice) -> _SomeDeals:
        return _SomeDeals(self, deals)


class _SomeDeals(DealBatch):
    """A view of some of a batch's deals, which copies a pile only when it is read."""

    def __init__(self, whole: DealBatch, deals: Array | slice) -> None:
        width = len(range(whole.width)[deals]) if isinstance(deals, slice) else len(deals)
        super().__init__((), width)
        self.readings = {measure: reading[deals] for measure, reading in whole.readings.items()}
        self._whole = whole
        self._deals = deals
        self._taken: dict[int, PileBatch] = {}

    def pile(self, index: int) -> PileBatch:
        if index not in self._taken:
            self._taken[index] = self._whole.pile(index).take(self._deals)
        return self._taken[index]

    def with_pile(self, index: int, pile: PileBatch) -> DealBatch:
        self._taken[index] = pile
        return self
