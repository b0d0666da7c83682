"""Whether the two sides of a pair are independent: exactly if it was counted, or else by a test."""

import heapq

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.statistics import chi_square_tail
from deckgui.odds.answers.result import Agreement, Result

_FEWEST_EXPECTED = 5
_MOST_CELLS_TESTED = 10**6


class JointCounts:
    """A pair's ways, or else its deals, in a two-way table with a cell for each row of the result.

    Amounts are Python's integers, whose products cannot overflow.
    """

    def __init__(self, result: Result) -> None:
        self.amounts = (result.counts if result.ways is None else result.ways).astype(object)
        self.total = int(self.amounts.sum())
        # Each side's outcomes, and each cell's place among them.
        sides = result.question.outcomes.sides(result.keys)
        (self.row_outcomes, self.down), (self.column_outcomes, self.across) = sides
        self.row_totals, self.column_totals = self._margin(self.down), self._margin(self.across)

    def _margin(self, places: Array) -> Array:
        totals = np.zeros(places.max() + 1, object)
        np.add.at(totals, places, self.amounts)
        return totals

    def most_dependent_cell(self) -> int:
        """Return the cell that is farthest from the product of its margins."""
        products = self.row_totals[self.down] * self.column_totals[self.across]
        gaps = np.abs(self.amounts * self.total - products)
        return int(np.flatnonzero(gaps == gaps.max())[-1])  # Of four alike, yes and yes.

    def pearson_test(self) -> Agreement | None:
        """Return Pearson's test, with rare rows and columns pooled; None if too few are left."""
        down, across = _pooled(self.row_totals, self.column_totals, self.total)
        if not (down.any() and across.any()):
            return None
        seen = np.zeros((down.max() + 1, across.max() + 1))
        np.add.at(seen, (down[self.down], across[self.across]), self.amounts.astype(float))
        expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / self.total
        statistic = float(((seen - expected) ** 2 / expected).sum())
        freedom = int(down.max() * across.max())
        return Agreement(statistic, freedom, chi_square_tail(statistic, freedom))


def _pooled(down: Array, across: Array, deals: int) -> tuple[Array, Array]:
    """Return the pool of each row and column, such that every cell expects five deals.

    The two rarest on the thinner side join first.
    """
    sides = [sorted((total, [at]) for at, total in enumerate(side)) for side in (down, across)]
    rows, columns = sides
    while min(len(rows), len(columns)) > 1 and (
        rows[0][0] * columns[0][0] < _FEWEST_EXPECTED * deals
        or len(rows) * len(columns) > _MOST_CELLS_TESTED
    ):
        side = min(sides, key=lambda pools: (len(pools) == 2, pools[0][0]))
        (one, members), (other, more) = heapq.heappop(side), heapq.heappop(side)
        heapq.heappush(side, (one + other, members + more))
    numbers = np.zeros(len(down), int), np.zeros(len(across), int)
    for side, pool_of in zip(sides, numbers, strict=True):
        for number, (_, members) in enumerate(side):
            pool_of[members] = number
    return numbers
