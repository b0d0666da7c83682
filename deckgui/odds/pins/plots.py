"""Several results in one chart, each in its own ink. What is simulated is named so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.figures import Chart, Column, Figures, Series
from deckgui.core.words import capitalised, percent
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.pins.solving import Estimate, is_exact, mean_text, share_text, shares
from deckgui.odds.report.text import outcome_text
from deckgui.odds.report.view import View

# Fractions can lie as close as they like, and are binned long before this.
_MOST_BARS = 100_000
_NO_INTERVAL = (np.nan, np.nan)


def _marked(label: str, *, exact: bool) -> str:
    return label if exact else f"{label}, simulated"


@dataclass(frozen=True)
class Line:
    label: str
    ink: int
    result: Result

    @property
    def name(self) -> str:
        return _marked(self.label, exact=is_exact(self.result))

    @property
    def legend(self) -> str:
        """With its figure, since an exported plot has no chips beside it."""
        kind = self.result.question.kind
        if kind not in (Kind.YES_NO, Kind.NUMBER):
            return self.name
        value = Estimate.of(self.result).value
        return (
            f"{self.name}: {percent(value) if kind is Kind.YES_NO else f'mean {mean_text(value)}'}"
        )


@dataclass(frozen=True)
class Curve:
    label: str
    ink: int
    results: Mapping[int, Result]


def _plotted(estimates: Sequence[Estimate | None], scale: int) -> tuple[Array, Array, Array]:
    """The values and the two ends of their intervals, with NaN where there is none."""
    rows = [(e.value, *(e.interval or _NO_INTERVAL)) if e else (np.nan,) * 3 for e in estimates]
    values, low, high = np.array(rows, float).T * scale
    return values, low, high


def _interval(low: Array, high: Array) -> tuple[Array, Array] | None:
    return None if np.isnan(low).all() else (low, high)


def _estimate_figures(
    names: Sequence[Column], rows: Sequence[tuple[Sequence[object], Result]]
) -> Figures:
    """A row for each result, after the cells that name it."""
    is_chance = rows[0][1].question.kind is Kind.YES_NO
    show = percent if is_chance else mean_text
    columns = [*names, Column("Chance" if is_chance else "Mean", show), Column("How")]
    if not all(is_exact(result) for _, result in rows):
        columns += [Column("95% from", show, spare=1), Column("95% to", show, spare=1)]
    table = []
    for cells, result in rows:
        estimate = Estimate.of(result)
        how = "exact" if is_exact(result) else "simulated"
        table.append([*cells, estimate.value, how, *(estimate.interval or (None, None))])
    return Figures(tuple(columns), len(table), lambda row: table[row][: len(columns)])


def chances(lines: Sequence[Line], *, title: str, caption: str) -> Chart:
    """A bar for each yes/no answer."""
    series = []
    for line in lines:
        own = [Estimate.of(line.result) if each is line else None for each in lines]
        values, low, high = _plotted(own, 100)
        figure = "≈ " * (not is_exact(line.result)) + percent(Estimate.of(line.result).value)
        interval = _interval(low, high)
        series.append(Series(line.legend, "bars", values, interval, ink=line.ink, caption=figure))
    return Chart(
        title=title,
        caption=caption,
        x_label="",
        y_label="chance, %",
        is_percent=True,
        x=np.arange(len(lines)),
        series=tuple(series),
        figures=_estimate_figures([Column("Pin")], [([e.label], e.result) for e in lines]),
        categories=[line.label for line in lines],
    )


def _curve_figures(curves: Sequence[Curve], steps: Sequence[int], axis: str) -> Figures:
    step_column = Column(capitalised(axis))
    if len(curves) == 1:
        return _estimate_figures([step_column], [([n], r) for n, r in curves[0].results.items()])
    is_chance = next(iter(curves[0].results.values())).question.kind is Kind.YES_NO
    columns = [step_column]
    cells: list[Sequence[object]] = [steps]
    for curve in curves:
        for exact in (True, False):
            own = {
                n: Estimate.of(r).value for n, r in curve.results.items() if is_exact(r) == exact
            }
            if own:
                name = _marked(curve.label, exact=exact)
                columns.append(Column(name, percent if is_chance else mean_text))
                cells.append([own.get(step) for step in steps])
    return Figures(tuple(columns), len(steps), lambda row: [column[row] for column in cells])


def curves(curves: Sequence[Curve], axis: str, *, title: str, caption: str) -> Chart:
    """A chance or a mean over the varied number: a line where exact, and points where simulated."""
    steps = sorted({step for curve in curves for step in curve.results})
    is_chance = next(iter(curves[0].results.values())).question.kind is Kind.YES_NO
    series = []
    for curve in curves:
        for exact in (True, False):
            own = {n: Estimate.of(r) for n, r in curve.results.items() if is_exact(r) == exact}
            if own:
                values, low, high = _plotted(list(map(own.get, steps)), 100 if is_chance else 1)
                name = _marked(curve.label, exact=exact)
                interval = _interval(low, high)
                series.append(
                    Series(name, "line" if exact else "points", values, interval, ink=curve.ink)
                )
    return Chart(
        title=title,
        caption=caption,
        x_label=axis,
        y_label="chance, %" if is_chance else "mean",
        is_percent=is_chance,
        x=np.array(steps),
        series=tuple(series),
        figures=_curve_figures(curves, steps, axis),
    )


def _categories(results: Sequence[Result]) -> tuple[list[str], list[Array]]:
    """All their outcomes in order, and where each result's rows come among them."""
    own = [[outcome_text(result.outcome(row)) for row in range(len(result))] for result in results]
    keys = {
        name: key
        for names, result in zip(own, results, strict=True)
        for name, key in zip(names, result.keys.tolist(), strict=True)
    }
    names = list(keys)
    if results[0].question.kind in (Kind.POKER, Kind.SHOWDOWN):
        names.sort(key=keys.__getitem__)
    elif results[0].question.kind is Kind.PATTERN:
        names.sort(key=lambda name: [int(part) for part in name.split("-") if part.isdigit()])
    places = {name: at for at, name in enumerate(names)}
    return names, [np.array([places[name] for name in each]) for each in own]


def distributions(lines: Sequence[Line], view: View, *, title: str, caption: str) -> Chart:
    """Numbers as a line each, and categories as bars side by side."""
    results = [line.result for line in lines]
    names = None
    step = 1.0
    if results[0].question.kind is Kind.NUMBER:
        x = np.unique(np.concatenate([result.numbers for result in results]))
        places = [np.searchsorted(x, result.numbers) for result in results]
        step = max(float(np.diff(x).min()), float(np.ptp(x)) / _MOST_BARS) if len(x) > 1 else 1
    else:
        names, places = _categories(results)
        view = View.EXACTLY
        x = np.arange(len(names))
    heights = [
        view.running(np.bincount(at, shares(result), len(x)))
        for at, result in zip(places, results, strict=True)
    ]

    def outcome(row: int) -> str | Fraction:
        if names:
            return names[row]
        for at, result in zip(places, results, strict=True):
            for own in np.flatnonzero(at == row).tolist():
                number: Fraction = result.outcome(own)  # type: ignore[assignment]
                return number
        raise IndexError(row)

    def rows_under(at: Array, start: int, stop: int) -> Array:
        """A result's own rows that these bars stand for. One bar may be a running total."""
        is_lone = stop == start + 1
        start = 0 if is_lone and view is View.AT_MOST else start
        stop = len(x) if is_lone and view is View.AT_LEAST else stop
        return np.flatnonzero((at >= start) & (at < stop))

    def cells(row: int) -> list[object]:
        chances = (
            result.exact_chance(rows_under(at, row, row + 1))
            if is_exact(result)
            else float(own[row])
            for at, result, own in zip(places, results, heights, strict=True)
        )
        return [outcome(row), *chances]

    def describe(start: int, stop: int) -> str:
        ends = dict.fromkeys(outcome_text(outcome(row)) for row in (start, stop - 1))
        each = (
            f"{line.name} {share_text(line.result, rows_under(at, start, stop))}"
            for line, at in zip(lines, places, strict=True)
        )
        lead = f"{view.value} " if view is not View.EXACTLY and len(ends) == 1 else ""
        return f"{lead}{' to '.join(ends)}:  {'  ·  '.join(each)}"

    measured = {result.question.measured for result in results}
    columns = (Column(view.heading, outcome_text), *(Column(line.name, percent) for line in lines))
    return Chart(
        title=title,
        caption=caption,
        x_label=(measured.pop() if len(measured) == 1 else "outcome") + view.axis_words,
        y_label="% of deals",
        is_percent=True,
        x=x,
        series=tuple(
            Series(line.legend, "bars" if names else "line", 100 * own, ink=line.ink)
            for line, own in zip(lines, heights, strict=True)
        ),
        figures=Figures(columns, len(x), cells),
        step=step,
        categories=names,
        describe_range=describe,
        cumulative=view is not View.EXACTLY,
    )
