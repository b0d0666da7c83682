"""A pair as a two-way table, and whether its two sides are independent."""

import heapq
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.figures import Side, TwoWay
from deckgui.core.statistics import chi_square_tail
from deckgui.core.words import capitalised, counted, one_in, percent
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.report import charts
from deckgui.odds.report.text import (
    describe_rows,
    figures,
    outcome_text,
    simulated_name,
)

_FEWEST_EXPECTED = 5
_MOST_CELLS_TESTED = 10**6
# The test is run again as deals come in, so weak evidence must not be called a finding.
_DEPENDENT_BELOW = 0.0001
_DOUBTFUL_BELOW = 0.01
_SMALLEST_P_SHOWN = 1e-6
_LONGEST_FRACTION = 10_000


@dataclass(frozen=True)
class Verdict:
    """`independent` is None unless the exact count settles it."""

    finding: str
    evidence: str
    independent: bool | None = None

    @property
    def text(self) -> str:
        return f"{self.finding}. {self.evidence}"


@dataclass(frozen=True)
class Pair:
    table: TwoWay
    verdict: Verdict


@dataclass(frozen=True)
class _Cells:
    """The ways or the deals in each cell that has a row, as Python's integers, and its place."""

    amounts: Array
    down: Array
    across: Array

    def margin(self, places: Array) -> Array:
        totals = np.zeros(places.max() + 1, object)
        np.add.at(totals, places, self.amounts)
        return totals

    @property
    def gaps(self) -> Array:
        """How far each is from the product of its margins, times the total squared."""
        products = self.margin(self.down)[self.down] * self.margin(self.across)[self.across]
        gaps: Array = np.abs(self.amounts * self.amounts.sum() - products)
        return gaps

    @property
    def farthest(self) -> int:
        gaps = self.gaps
        return int(np.flatnonzero(gaps == gaps.max())[-1])  # Of four alike, yes and yes.


def telling_row(result: Result) -> int:
    """Of a pair that was counted: the cell that the verdict speaks of."""
    assert result.ways is not None
    (_, down), (_, across) = result.question.outcomes.sides(result.keys)
    return _Cells(result.ways.astype(object), down, across).farthest


def two_way(result: Result) -> Pair | None:
    """None unless it is a pair with figures."""
    question = result.question
    if question.kind is not Kind.JOINT or not (result.ways is not None or result.kept):
        return None
    ways = result.ways
    (rows, down), (columns, across) = question.outcomes.sides(result.keys)
    cells = _Cells((result.counts if ways is None else ways).astype(object), down, across)
    total = cells.amounts.sum()
    down_side, across_side = (
        Side(label, list(map(outcome_text, names)), (cells.margin(places) / total).tolist())
        for label, names, places in zip(
            question.sides, (rows, columns), (down, across), strict=True
        )
    )

    def describe(start: int, stop: int) -> str:
        name = outcome_text(result.outcome(start)) if stop == start + 1 else f"{stop - start} cells"
        return f"{name}:  {describe_rows(result, slice(start, stop))}"

    table = TwoWay(
        title=question.reading.asked,
        caption=charts.caption(result.request, result.dealt),
        basis=simulated_name(result) if ways is None else "exact",
        down=down_side,
        across=across_side,
        cells={at: row for row, at in enumerate(zip(down.tolist(), across.tolist(), strict=True))},
        chances=(cells.amounts / total).tolist(),
        figures=figures(result),
        describe=describe,
    )
    return Pair(table, _tested(cells, result) if ways is None else _decided(cells, result))


def _decided(cells: _Cells, result: Result) -> Verdict:
    """If every possible cell is the product of its margins, those sum to 1 and none is missing."""
    total = cells.amounts.sum()
    down = cells.margin(cells.down)[cells.down]
    across = cells.margin(cells.across)[cells.across]
    if not cells.gaps.any():
        if not (cells.down.any() and cells.across.any()):
            why = "one of the two never varies, so it can tell nothing about the other"
        else:
            why = "every cell equals the product of its margins"
        return Verdict("Independent", f"Exact: {why}.", independent=True)
    row = cells.farthest
    both, first, second = (Fraction(each[row], total) for each in (cells.amounts, down, across))
    chances = (both, first, second, first * second)
    is_short = max(chance.denominator for chance in chances) < _LONGEST_FRACTION
    texts = [str(chance) if is_short else percent(chance) for chance in chances]
    if texts[0] == texts[-1]:
        texts[-1] += ", which differs in a later digit"
    evidence = "P(both) = {}, but the product of the margins is {} × {} = {}".format(*texts)
    cell = outcome_text(result.outcome(row))
    return Verdict("Not independent", f"Exact: for ({cell}), {evidence}.", independent=False)


def _tested(cells: _Cells, result: Result) -> Verdict:
    """Pearson's test, with rare rows and columns pooled until every cell expects five deals."""
    deals = int(cells.amounts.sum())
    how = "simulated only" if result.question.method.is_fair else simulated_name(result)
    basis = f"{capitalised(how)}, from {counted(deals, 'deal')}"
    down, across = _pooled(cells.margin(cells.down), cells.margin(cells.across), deals)
    if not (down.any() and across.any()):
        return Verdict("Too few deals to tell", f"{basis}: one side has hardly varied.")
    seen = np.zeros((down.max() + 1, across.max() + 1))
    np.add.at(seen, (down[cells.down], across[cells.across]), cells.amounts.astype(float))
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / deals
    statistic = float(((seen - expected) ** 2 / expected).sum())
    freedom = int(down.max() * across.max())
    p_value = chi_square_tail(statistic, freedom)
    test = f"(χ² = {statistic:,.1f} on {freedom:,} df)"
    if p_value >= _DOUBTFUL_BELOW:
        words = "the cells are as near the products of their margins as chance allows"
        caution = "A slight dependence could still be hidden."
        return Verdict("No sign of dependence", f"{basis}: {words} {test}. {caution}")
    rarity = one_in(p_value) if p_value >= _SMALLEST_P_SHOWN else "under 1 in a million"
    words = f"if they were independent, {rarity} runs would stray this far from the margins"
    finding = "Not independent" if p_value < _DEPENDENT_BELOW else "Perhaps not independent"
    return Verdict(finding, f"{basis}: {words} {test}.")


def _pooled(down: Array, across: Array, deals: int) -> tuple[Array, Array]:
    """The pool of each row and of each column. The two rarest on the thinner side join first."""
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
