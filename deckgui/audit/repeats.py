"""Counting the orders that come more than once."""

import math
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.statistics import poisson_tail

# So unlikely that a clock must be the cause, whatever else is wrong.
_CLOCK_LEVEL = 1e-6
# e to this power is as good as infinite, and still a float.
_LARGEST_LOG = 600
# The repeats of the commonest order, and room for a few of others by chance.
_SHARE_OF_ONE_ORDER = 1.1


@dataclass(frozen=True, kw_only=True)
class Repeats:
    """How often the orders of a log repeat."""

    count: int
    distinct: int
    equal_pairs: int
    in_a_row: int  # orders equal to the one before
    commonest: int  # times that it comes

    @property
    def are_of_one_order(self) -> bool:
        """Whether nearly all repeats are of one order: a skipped shuffle, and not poor seeds."""
        return self.count - self.distinct <= _SHARE_OF_ONE_ORDER * self.commonest

    @property
    def come_in_runs(self) -> bool:
        """Whether equal orders bunch together, as they do when a clock is the seed."""
        by_chance = 2 * self.equal_pairs / self.count
        is_bunched = self.in_a_row > 2 * by_chance
        return (
            is_bunched
            and not self.are_of_one_order
            and poisson_tail(self.in_a_row, by_chance) < _CLOCK_LEVEL
        )


def fingerprints(orders: Array) -> Array:
    """Return a 64-bit hash of each `orders[:, deck]`."""
    salt = np.random.Generator(np.random.SFC64(len(orders))).bit_generator.random_raw(len(orders))
    hashes: Array = (orders.astype(np.uint16, copy=False) * salt[:, None]).sum(axis=0)
    return hashes


def count_pairs(counts: Array) -> int:
    """Return the number of pairs within groups of these sizes."""
    return int((counts * (counts - 1) // 2).sum())


def count_repeats(hashes: Array) -> Repeats:
    counts = np.unique(hashes, return_counts=True)[1]
    return Repeats(
        count=len(hashes),
        distinct=len(counts),
        equal_pairs=count_pairs(counts),
        commonest=int(counts.max()),
        in_a_row=int((hashes[1:] == hashes[:-1]).sum()),
    )


def multinomial(size: int, *alike: int) -> float:
    """Return the number of orders of `size` things, with each group in `alike` identical."""
    logarithm = math.lgamma(size + 1) - sum(math.lgamma(group + 1) for group in alike)
    return math.exp(min(logarithm, _LARGEST_LOG))
