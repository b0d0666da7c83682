"""What every measure offers: its reading from deals, and its part in each exact count."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar, TypeAlias

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.deals import Deals, Dealt
from deckgui.odds.language.expressions import Interval
from deckgui.odds.measures.lookup import Lookup
from deckgui.odds.piles import Selection

# A table with a row for each kind of partial deal, and a column under each key.
State: TypeAlias = dict[Hashable, Array]
# Given a new card for each of some deals, and which deals they are, it gives their readings.
Follower: TypeAlias = Callable[[Array, Array], Array]


class Untrackable(Exception):
    """The measure cannot be followed class by class."""


@dataclass(frozen=True)
class Step:
    """Some cards like `card` join the pile: the `known` ones, and any of `free` others."""

    card: int
    role: int
    known: int
    free: int


class Tracker:
    """Follows a measure while a deal is built up a class of cards at a time.

    It keeps its own columns, and forgets what can no longer matter, so that more rows merge.
    """

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        """`taken` cards join each row's pile, and `to_come` more will follow."""
        raise NotImplementedError

    def read(self, state: State) -> Array:
        raise NotImplementedError

    def columns(self, state: State) -> list[Hashable]:
        """Its own keys are itself, and tuples that start with it."""
        return [key for key in state if (key[0] if isinstance(key, tuple) else key) is self]

    def limits(self, state: State, step: int, to_come: Array) -> Interval | None:
        """The least and the most that each row can end on, after this step."""
        return None

    def may_equal(self, state: State, reading: int) -> Array | bool:
        return True


class Urgency(IntEnum):
    """How much a measure's order for the classes matters."""

    NEEDED = 0
    HELPFUL = 1
    SLIGHT = 2


@dataclass(frozen=True, eq=False)
class Measure:
    """One integer for each deal. `values` holds an integer for each card in play."""

    selection: Selection
    values: tuple[int, ...] = ()

    ADDS_UP: ClassVar[bool] = False
    # It reads no more of the cards than which of them are alike.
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
        return ()

    @property
    def minds_order(self) -> bool:
        return False

    @property
    def can_fail(self) -> bool:
        return False

    @property
    def is_quick(self) -> bool:
        """Whether reading it takes little more than one look at each card."""
        return self.ADDS_UP

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.values)

    def reduce(self, values: Array) -> Array:
        """From `values[place, deal]` to a reading for each deal."""
        raise NotImplementedError

    def read(self, hands: Array) -> Array:
        return self.reduce(self.lookup(hands))

    def read_deals(self, deals: Deals, active: Any) -> Array:
        return deals.select(self.selection).read(self.read)

    def follower(self, width: int) -> Follower | None:
        """A quicker way than reading a growing pile afresh after each card."""
        return None

    def traits(self) -> Sequence[Sequence[int]]:
        """Columns that hold all that this measure can tell about each card."""
        return [self.values] if self.values else []

    def class_order(self) -> tuple[Urgency, Sequence[int]] | None:
        return (Urgency.SLIGHT, self.values) if self.values else None

    def role(self, place: int) -> int:
        """Places of the selection that have the same role are interchangeable."""
        return 0

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        raise Untrackable

    def summary(self, deals: Deals) -> list[Array]:
        """Columns for piles still being dealt. Where they agree, any ending reads the same."""
        return self.kinds_of_card(deals.select(self.selection), in_order=False)

    @cached_property
    def _kinds(self) -> Array:
        if not self.traits():
            return np.zeros(1, np.int16)
        kinds = np.unique(np.array(self.traits()), axis=1, return_inverse=True)[1]
        return kinds.reshape(-1).astype(np.int16)

    def kinds_of_card(self, dealt: Dealt, in_order: bool) -> list[Array]:
        kinds = np.where(dealt.present, self._kinds.take(dealt.cards, mode="clip"), -1)
        return list(kinds if in_order else np.sort(kinds, axis=0))

    def sequence(self, deals: Deals) -> list[Array]:
        """The summary that forgets nothing."""
        piles = sorted({part.pile for part in self.selection.parts})
        return [row for pile in piles for row in self.kinds_of_card(deals.pile(pile), True)]

    def by_step(self, steps: Sequence[Step]) -> list[int]:
        return [self.values[step.card] for step in steps]
