"""What every way of counting returns, and its integer weights of any size."""

import random
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, at_once
from deckgui.odds.expressions.measure import Measure, Scene

# The cards of each pile, known ones included, up to the last pile that the question needs.
Drawn: TypeAlias = list[list[int]]
Draw: TypeAlias = Callable[[list[int], random.Random], Job[list[Drawn]]]

# Short of 2⁶³ by far more than a float's error.
_ROOM = 2.0**62


class Algorithm(Enum):
    BOARDS = auto()
    SUM = auto()
    CLASSES = auto()
    WALK = auto()


@dataclass(frozen=True)
class WeightedRows:
    """The deals that meet the condition, in rows of deals with one outcome key.

    `draw` returns, for each row asked for, one of its deals, each by its chance. If it
    `counts_deals`, weights are numbers of deals; else they are only in proportion to chances.
    """

    keys: Array
    weights: Array
    draw: Draw
    counts_deals: bool = True
    algorithm: Algorithm = Algorithm.CLASSES


NO_DEALS = WeightedRows(np.zeros(0, np.int64), np.zeros(0, np.int64), lambda *_: at_once(list))


class Readings(Scene):
    """Rows of a count, of which only the measures' readings are known."""

    def __init__(self, readings: Mapping[Measure, Array], width: int) -> None:
        self.readings = readings
        self.width = width

    def reading(self, measure: Measure, active: Any = True) -> Array:
        return self.readings[measure]


def judged(
    kept: Array | slice, keys: Array, weights: Array, draw: Draw, counts_deals: bool
) -> WeightedRows:
    """Of the rows that `Problem.judge` kept."""
    rows = np.arange(len(weights))[kept]

    def draw_kept(wanted: list[int], chance: random.Random) -> Job[list[Drawn]]:
        return draw(rows[wanted].tolist(), chance)

    return WeightedRows(keys, weights[kept], draw_kept, counts_deals)


def integers(numbers: Sequence[int]) -> Array:
    return np.array(numbers, np.int64 if max(numbers, default=0) < _ROOM else object)


def product(weights: Array, factors: Array) -> Array:
    """In 64 bits while even the sum of all fits, and else in Python's integers."""
    is_narrow = object not in (weights.dtype, factors.dtype)
    if is_narrow and (weights.astype(float) * factors).sum() < _ROOM:
        return np.asarray(weights * factors)
    return np.asarray(weights.astype(object, copy=False) * factors.astype(object, copy=False))


def row_cost(weights: Array, factors: Array) -> int:
    """Of multiplying and adding one weight, beyond what 64 bits would cost."""
    bits = int(weights.max()).bit_length() + int(factors.max()).bit_length()
    return 0 if bits < 62 and weights.dtype != object else 120 + bits // 4 + (bits // 128) ** 2


def weighted_picks(weights: Array, count: int, chance: random.Random) -> list[int]:
    """Indexes drawn in proportion to integer weights of any size."""
    running = list(accumulate(weights.tolist()))
    return [bisect_right(running, chance.randrange(running[-1])) for _ in range(count)]
