"""What every algorithm of the count returns, and arithmetic on weights of any size."""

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
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Environment, Measure

# The cards of each pile, known ones included, up to the last pile that the question needs.
# If one of those piles can put cards under the deck, a list of these comes last.
DrawnDeal: TypeAlias = list[list[int]]
Draw: TypeAlias = Callable[[list[int], random.Random], Job[list[DrawnDeal]]]

# Short of 2⁶³ by far more than a float's error.
_ROOM = 2.0**62


class Algorithm(Enum):
    """Which algorithm made a count."""

    BOARDS = auto()
    SUM = auto()
    CLASSES = auto()
    WALK = auto()


@dataclass(frozen=True)
class WeightedRows:
    """The deals that meet the condition, in rows of deals with one outcome."""

    # Each row's outcome key. Several rows may have the same.
    keys: Array
    weights: Array
    # Returns a random deal of each row asked for, each by its chance.
    draw: Draw
    # Whether the weights are numbers of deals, and not just in proportion to chances.
    counts_deals: bool = True
    algorithm: Algorithm = Algorithm.CLASSES


NO_DEALS = WeightedRows(np.zeros(0, np.int64), np.zeros(0, np.int64), lambda *_: at_once(list))


class Readings(Environment):
    """The environment of a count's rows, of which only the measures' readings are known."""

    def __init__(self, readings: Mapping[Measure, Array], width: int) -> None:
        self.readings = readings
        self.width = width

    def reading(self, measure: Measure, active: Any = True) -> Array:
        return self.readings[measure]


def evaluated(
    problem: Problem,
    env: Environment,
    weights: Array,
    draw: Draw,
    algorithm: Algorithm,
    *,
    counts_deals: bool = True,
) -> WeightedRows:
    """Return a count's rows that meet the problem's condition, with the outcome of each."""
    kept, keys = problem.evaluate(env)
    rows = np.arange(len(weights))[kept]

    def draw_kept(wanted: list[int], rng: random.Random) -> Job[list[DrawnDeal]]:
        return draw(rows[wanted].tolist(), rng)

    return WeightedRows(keys, weights[kept], draw_kept, counts_deals, algorithm)


def integers(numbers: Sequence[int]) -> Array:
    """Return an array of the numbers, in 64 bits if they fit, and else as Python's integers."""
    return np.array(numbers, np.int64 if max(numbers, default=0) < _ROOM else object)


def product(weights: Array, factors: Array) -> Array:
    """Return `weights * factors`, in 64 bits only if even the sum of them all fits."""
    is_narrow = object not in (weights.dtype, factors.dtype)
    if is_narrow and (weights.astype(float) * factors).sum() < _ROOM:
        return np.asarray(weights * factors)
    return np.asarray(weights.astype(object, copy=False) * factors.astype(object, copy=False))


def row_cost(weights: Array, factors: Array) -> int:
    """Return the cost of multiplying and adding one weight, beyond that in 64 bits."""
    bits = int(weights.max()).bit_length() + int(factors.max()).bit_length()
    return 0 if bits < 62 and weights.dtype != object else 120 + bits // 4 + (bits // 128) ** 2


def weighted_picks(weights: Array, count: int, rng: random.Random) -> list[int]:
    """Return `count` indexes, drawn in proportion to integer weights of any size."""
    running = list(accumulate(weights.tolist()))
    return [bisect_right(running, rng.randrange(running[-1])) for _ in range(count)]
