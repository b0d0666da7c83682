"""A result's one figure as a value with no words. Headlines, pins and handouts all start here.

A figure is exact where the result was counted, and otherwise comes from its simulated deals.
"""

import math
import operator
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.statistics import Z95, wilson_interval
from deckgui.odds.answers.result import Result
from deckgui.odds.engine.outcomes import Outcome
from deckgui.odds.expressions.values import Kind
from deckgui.odds.words.split_pots import share_of_the_pot

# Below this many deals, a mean is too far from normal for the usual interval.
_FEWEST_FOR_AN_INTERVAL = 30
ROUNDING_NOISE = 1e-12
_MOST_DENOMINATORS = 2000


@dataclass(frozen=True)
class Chance:
    """`hits` out of `trials`, which are all the possible deals if it is exact."""

    hits: int
    trials: int
    is_exact: bool

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.hits, self.trials)

    @property
    def value(self) -> Fraction | float:
        return self.fraction if self.is_exact else self.hits / self.trials

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of a simulated chance."""
        return None if self.is_exact else wilson_interval(self.hits, self.trials)


@dataclass(frozen=True)
class Mean:
    """A number's mean and standard deviation, over the simulated `deals` if it is not exact."""

    value: float
    deviation: float
    deals: int
    is_exact: bool

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of a simulated mean, given enough deals."""
        if self.is_exact or self.deals < _FEWEST_FOR_AN_INTERVAL:
            return None
        margin = Z95 * self.deviation / math.sqrt(self.deals - 1)
        return self.value - margin, self.value + margin


@dataclass(frozen=True)
class Showdown:
    """The first hand's chances at a showdown, and its `equity`: its average share of the pot."""

    win: Chance
    tie: Chance
    lose: Chance
    equity: Fraction
    # The 95% interval of a simulated equity.
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Likeliest:
    """The likeliest outcome, and how many `others` are just as likely."""

    outcome: Outcome
    chance: Chance
    others: int


# The summaries that are a single number, and so can be plotted as a point.
Estimate: TypeAlias = Chance | Mean
Summary: TypeAlias = Estimate | Showdown | Likeliest


def is_exact(result: Result) -> bool:
    return result.ways is not None


def is_certain(result: Result) -> bool:
    """Return whether it has only one possible outcome. A yes or no stays a chance."""
    return is_exact(result) and len(result) == 1 and result.question.kind is not Kind.YES_NO


def summarise(result: Result) -> Summary:
    """Return the figure that suits the question. The result must have been counted or dealt."""
    match result.question.kind:
        case Kind.YES_NO | Kind.NUMBER:
            return estimate_of(result)
        case Kind.SHOWDOWN:
            return showdown_of(result)
    amounts = result.counts if result.ways is None else result.ways
    rows = np.flatnonzero(amounts == amounts.max())
    return Likeliest(result.outcome(int(rows[0])), chance_of(result, rows[:1]), len(rows) - 1)


def showdown_of(result: Result) -> Showdown:
    """Return the summary of a showdown, which must have been counted or dealt."""
    win, tie, lose = (chance_of(result, result.rows_of(name)) for name in ("win", "tie", "lose"))
    exact = result.exact
    keys, amounts = (exact.keys, exact.ways) if exact else (result.tally.keys, result.tally.counts)
    shares = zip(map(share_of_the_pot, keys.tolist()), amounts.tolist(), strict=True)
    equity = sum((share * amount for share, amount in shares), Fraction(0)) / win.trials
    # A share is from 0 to 1, so it varies no more than a yes or no with the same mean.
    interval = None if exact else wilson_interval(round(equity * win.trials), win.trials)
    return Showdown(win, tie, lose, equity, interval)


def equity_of(result: Result) -> Fraction | float | None:
    """Return a showdown's equity, as a fraction if it is exact. Any other answer has none."""
    if result.question.kind is not Kind.SHOWDOWN or not (is_exact(result) or result.kept):
        return None
    equity = showdown_of(result).equity
    return equity if is_exact(result) else float(equity)


def estimate_of(result: Result) -> Estimate:
    """Return a number's mean, or a yes/no question's chance of yes."""
    is_number = result.question.kind is Kind.NUMBER
    return mean_of(result) if is_number else chance_of(result, result.yes_rows)


def chance_of(result: Result, rows: slice | Array, *, simulated: bool = False) -> Chance:
    """Return the chance of these rows' outcomes. `simulated` passes over an exact count."""
    if simulated or result.ways is None or result.total is None:
        return Chance(int(result.counts[rows].sum()), result.kept, is_exact=False)
    return Chance(int(result.ways[rows].sum()), result.total, is_exact=True)


def exact_mean(result: Result) -> Fraction | None:
    """Return a counted number's mean as a fraction, unless it has too many denominators to add."""
    question = result.question
    if result.ways is None or question.kind is not Kind.NUMBER:
        return None
    ways = question.without_blank(result.keys, result.ways).tolist()
    if scale := question.outcomes.scale:
        return Fraction(sum(map(operator.mul, result.keys.tolist(), ways)), scale * sum(ways))
    totals = Counter[int]()
    for row, each in enumerate(ways):
        value = result.outcome(row)
        assert isinstance(value, int | Fraction)
        totals[value.denominator] += value.numerator * each
        if len(totals) > _MOST_DENOMINATORS:
            return None
    return sum((Fraction(top, bottom) for bottom, top in totals.items()), Fraction()) / sum(ways)


def mean_of(result: Result, *, simulated: bool = False) -> Mean:
    """Return a number's mean. `simulated` passes over an exact count."""
    chances = None if simulated else result.chances
    mean, deviation = result.moments(result.counts if chances is None else chances)
    mean = 0.0 if abs(mean) < ROUNDING_NOISE * deviation else mean
    return Mean(mean, deviation, int(result.counts_averaged.sum()), chances is not None)
