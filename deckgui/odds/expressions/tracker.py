"""Trackers, which follow a measure while the exact count builds deals a class at a time."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeAlias

from deckgui.core.arrays import Array

# The least and the most, as numbers or as arrays.
Interval: TypeAlias = tuple[Any, Any]
# The count's table: a column under each key, and a row for each kind of partial deal.
State: TypeAlias = dict[Hashable, Array]


class Untrackable(Exception):
    """An algorithm of the exact count cannot follow this question, so the next is tried."""


@dataclass(frozen=True)
class Step:
    """One step of the count, in which cards of one class may join a measure's selection."""

    # One card of the class.
    card: int
    # The `Measure.place_group` of the places that they go to.
    place_group: int
    # How many known cards join for certain.
    known: int
    # The most that can be drawn besides.
    free: int


class Tracker:
    """A measure computed step by step, while the count builds deals a class at a time.

    It keeps its own columns of the state, and zeroes what can no longer matter, so that more rows
    merge.
    """

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        """Update its columns: `taken` cards join in each row, and `to_come` more will follow."""
        raise NotImplementedError

    def read(self, state: State) -> Array:
        """Return each row's reading, after the last step."""
        raise NotImplementedError

    def columns(self, state: State) -> list[Hashable]:
        """Return the keys of its columns: itself, and tuples that start with it."""
        return [key for key in state if (key[0] if isinstance(key, tuple) else key) is self]

    def limits(self, state: State, step: int, to_come: Array) -> Interval | None:
        """Return the least and the most that each row can still end on, if it can tell."""
        return None

    def may_equal(self, state: State, reading: int) -> Array | bool:
        """Return whether each row can still end on this reading. True is always safe."""
        return True


class Priority(IntEnum):
    """How much a measure's `class_order` matters. The lowest number has its way first."""

    NEEDED = 0
    HELPFUL = 1
    SLIGHT = 2
