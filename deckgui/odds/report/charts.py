"""Results as charts."""

import math
from fractions import Fraction
from functools import partial

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.figures import Chart, Column, Figures, Pictogram, Series
from deckgui.core.statistics import wilson_interval
from deckgui.core.words import counted, percent, superscript
from deckgui.odds.answers.result import Result
from deckgui.odds.engine.outcomes import Outcome
from deckgui.odds.expressions.values import Kind
from deckgui.odds.model.request import Request
from deckgui.odds.report.summary import chance_of
from deckgui.odds.report.text import (
    describe_rows,
    figures,
    outcome_text,
    range_text,
    reference_name,
)
from deckgui.odds.report.view import View

# On more bars, the whiskers would hide them.
_MOST_INTERVALS = 40
# Fractions can lie as close as they like, and are binned long before this.
_MOST_BARS = 100_000
# The share is shown this many times its distance from 0 or 1 either side of where it settles.
_SETTLING_REACH = 1.5
# Any nearer to certain, and the axis could not tell its ticks apart.
_NEAREST_TO_CERTAIN = 1e-7
_SMALLEST_SHARE = 1e-300
_FEWEST_DEALS_SHOWN = 10
_SQUARES = 100
# Less of a square than this is hard to see, so the square is enlarged.
_LEAST_SQUARE = Fraction(1, 2)
_MOST_ENLARGEMENTS_IN_FULL = 5


def _category(outcome: Outcome) -> str:
    """Return a bar's label. A pair has no space, at which it would wrap and lose its comma."""
    return ",".join(map(outcome_text, outcome if isinstance(outcome, tuple) else [outcome]))


def smallest_gap(numbers: Array) -> float:
    """Return the widest that bars at these ascending numbers can be."""
    span = float(np.ptp(numbers))
    return max(float(np.diff(numbers).min()), span / _MOST_BARS) if span else 1


def _bar_width(result: Result) -> float:
    if scale := result.question.outcomes.scale:
        return (int(np.gcd.reduce(np.diff(result.keys))) or scale) / scale
    return smallest_gap(result.numbers)


def _describe_bars(result: Result, view: View, start: int, stop: int) -> str:
    """Return the name and the chance of the bars from `start` up to `stop`."""
    name = range_text(result.outcome(start), result.outcome(stop - 1), view)
    return f"{name}:  {describe_rows(result, view.rows_under(start, stop))}"


def caption(request: Request, dealt: int) -> str:
    parts = [request.deck.name]
    if dealt:
        passes = f" × {request.passes:,}" if request.passes > 1 else ""
        parts += [counted(dealt, "deal"), f"{request.method}{passes}", f"seed {request.seed}"]
    return "  ·  ".join(parts)


def _units(result: Result) -> str:
    units = "hands" if result.request.deal.is_one_hand else "deals"
    return f"kept {units}" if result.request.conditions else units


def _intervals(pairs: list[tuple[float, float]]) -> tuple[Array, Array]:
    low, high = np.array(pairs).T * 100
    return low, high


def histogram(result: Result, view: View = View.EXACTLY) -> Chart:
    """Return a chart of the distribution. `result` must have a row."""
    numeric = result.question.kind is Kind.NUMBER
    view = view if numeric else View.EXACTLY

    counts = view.running(result.counts)
    series = []
    if result.kept:
        interval = None
        if len(result) <= _MOST_INTERVALS:
            interval = _intervals([wilson_interval(n, result.kept) for n in counts.tolist()])
        series.append(Series("simulated", "bars", counts * (100 / result.kept), interval))
    if (chances := result.reference.chances) is not None:
        exact = 100 * view.running(chances)
        is_own = result.if_fair is None  # A fair shuffle's figures are not those of these bars.
        series.append(Series(reference_name(result), "line", exact, labels_bars=is_own))
    return Chart(
        title=result.question.reading.asked,
        caption=caption(result.request, result.dealt),
        x_label=result.question.measured + view.axis_words,
        y_label=f"% of {_units(result)}",
        is_percent=True,
        x=result.numbers if numeric else np.arange(len(result)),
        series=tuple(series),
        figures=figures(result, view),
        step=_bar_width(result) if numeric else 1,
        categories=None
        if numeric
        else [_category(result.outcome(row)) for row in range(len(result))],
        describe_range=partial(_describe_bars, result, view),
        cumulative=view is not View.EXACTLY,
    )


def _hundreds(power: int) -> str:
    """Return a power of 100."""
    in_full = power <= _MOST_ENLARGEMENTS_IN_FULL + 1
    return f"{_SQUARES**power:,}" if in_full else f"10{superscript(2 * power)}"


def pictogram(result: Result) -> Pictogram:
    """Return a picture of a yes/no question's chance. It must have been counted or dealt."""
    chance = chance_of(result, result.yes_rows)
    yes = chance.fraction
    rarer = min(yes, 1 - yes)
    enlargements = 0
    if rarer:  # Its logarithm is taken in parts, since it may be too small for a float.
        least = _LEAST_SQUARE / _SQUARES / rarer
        digits = math.log10(least.numerator) - math.log10(least.denominator)
        enlargements = max(0, math.ceil(digits / 2 - 1e-9))
    is_of_yes = yes == rarer or not enlargements
    rare_squares = rarer * _SQUARES ** (enlargements + 1)
    squares = rare_squares
    rounded = Fraction(f"{float(rare_squares):.2g}")
    if is_of_yes and yes != rarer:
        squares, rounded = _SQUARES - squares, _SQUARES - rounded
    units = _units(result)
    about = "about " * (rounded != squares or not chance.is_exact)
    amount = f"{about}{float(rounded):g} of every {_hundreds(enlargements + 1)} {units}"
    if not rarer:
        all_of = f"the {chance.trials:,} simulated " * (not chance.is_exact) or "the possible "
        amount = f"{'all' if yes else 'none'} of {all_of}{units}"
    drawn = sorted({0, min(1, enlargements), enlargements})
    return Pictogram(
        title=result.question.reading.asked,
        caption=caption(result.request, 0 if chance.is_exact else result.dealt),
        counted=is_of_yes,
        squares=float(squares),
        enlargements=enlargements,
        key=f"{outcome_text(is_of_yes).capitalize()} in {amount}",
        grids=[f"a square is\n1 in {_hundreds(n + 1)}" for n in drawn],
        deals=0 if chance.is_exact else chance.trials,
        figures=figures(result),
        rows={bool(result.outcome(row)): row for row in range(len(result))},
        describe=partial(_describe_bars, result, View.EXACTLY),
    )


def settling(result: Result) -> Chart:
    """Return a chart of the running share of yeses. `result` must have a row."""
    deals, yeses = result.running_yeses if result.kept else (np.ones(1, int), np.zeros(0, int))
    pairs: list[tuple[int, int]] = list(zip(yeses.tolist(), deals.tolist(), strict=False))
    series = []
    ends = []
    if result.kept:
        band = _intervals([wilson_interval(*pair) for pair in pairs])
        series.append(Series("simulated so far", "trace", 100 * yeses / deals, band))
        ends.append(yeses[-1] / result.kept)
    if (exact := result.reference.exact_chance(result.yes_rows)) is not None:
        series.append(Series(reference_name(result), "target", np.array([100 * float(exact)])))
        ends.append(float(exact))
    # The exact figure alone sets the scale where it can, so that the axis keeps still.
    ends = ends or [0.5]
    low, high = _around(ends[-1])
    if not low <= ends[0] <= high:
        low, high = min(low, _around(ends[0])[0]), max(high, _around(ends[0])[1])
    to_come = result.request.deals / result.dealt if result.is_dealing and result.dealt else 1

    def row(at: int) -> list[object]:
        hits, trials = pairs[at]
        return [trials, hits, hits / trials]

    columns = (
        Column("Deals", "{:,}".format),
        Column("yes", "{:,}".format),
        Column("Simulated", percent),
    )
    return Chart(
        title=result.question.reading.asked,
        caption=caption(result.request, result.dealt),
        x_label="deals that met the condition" if result.request.conditions else "deals",
        y_label="% yes",
        is_percent=True,
        x=deals,
        series=tuple(series),
        figures=Figures(columns, len(pairs), row),
        log_x_to=max(_FEWEST_DEALS_SHOWN, result.kept * to_come),
        y_range=(100 * low, 100 * high),
    )


def _around(share: float) -> tuple[float, float]:
    """Return the ends of an axis that shows a share settling here."""
    if not _SMALLEST_SHARE < share < 1:
        return 0, 1
    reach = _SETTLING_REACH * min(share, max(1 - share, _NEAREST_TO_CERTAIN))
    return max(0, share - reach), min(1, share + reach)
