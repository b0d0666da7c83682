"""Trackers, which follow a measure while the exact count builds deals a class at a time."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeAlias

from deckgui.core.arrays import Array

# The least and the most, as numbers or as arrays.
Interval: TypeAlias = tuple[Any, Any]
# A table with a row for each kind of partial deal, and a column under each key.
State: TypeAlias = dict[Hashable, Array]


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
