"""Several results in one chart, each in its own colour. What is simulated is named so."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.figures import Chart, Column, Figures, Series, Side, TwoWay
from deckgui.core.words import capitalised, percent
from deckgui.odds.answers.result import Result
from deckgui.odds.engine.outcomes import Outcome
from deckgui.odds.expressions.values import Kind
from deckgui.odds.pins.numbers import Amount, plain
from deckgui.odds.pins.pinned_answer import PinnedAnswer
from deckgui.odds.pins.sweeps import point_words
from deckgui.odds.report.charts import smallest_gap
from deckgui.odds.report.summary import Chance, Estimate, estimate_of, is_exact
from deckgui.odds.report.text import figure_text, mean_text, outcome_text, range_text
from deckgui.odds.report.view import View
from deckgui.odds.words.poker import hands_in_order

_NO_INTERVAL = (np.nan, np.nan)


def _name(answer: PinnedAnswer, *, exact: bool | None = None) -> str:
    """Return its label, marked if it is simulated. `exact` speaks for one part of a curve."""
    is_marked = not (answer.solution.is_exact if exact is None else exact)
    return answer.label + ", simulated" * is_marked


def _legend(answer: PinnedAnswer) -> str:
    """Return its name with its figure, since an exported plot has no pins beside it."""
    if answer.kind not in (Kind.YES_NO, Kind.NUMBER):
        return _name(answer)
    figure = figure_text(estimate_of(answer.solution.first))
    return f"{_name(answer)}: {'mean ' * (answer.kind is Kind.NUMBER)}{figure}"


def _points(
    estimates: Mapping[Amount, Estimate], x: Sequence[Amount], scale: int
) -> tuple[Array, tuple[Array, Array] | None]:
    """Return a series' values over `x` and any intervals, with NaN where there is none."""
    found = map(estimates.get, x)
    rows = [(e.value, *(e.interval or _NO_INTERVAL)) if e else (np.nan,) * 3 for e in found]
    values, low, high = np.array(rows, float).T * scale
    return values, None if np.isnan(low).all() else (low, high)


def _estimate_table(
    headings: Sequence[str], rows: Sequence[tuple[Sequence[object], Estimate]]
) -> Figures:
    """Return a table of estimates, each after the cells that name it."""
    what, show = ("Chance", percent) if isinstance(rows[0][1], Chance) else ("Mean", mean_text)
    columns = [*(Column(capitalised(each)) for each in headings), Column(what, show), Column("How")]
    if not all(estimate.is_exact for _, estimate in rows):
        columns += [Column("95% from", show, spare=1), Column("95% to", show, spare=1)]
    table = [
        [*names, e.value, "exact" if e.is_exact else "simulated", *(e.interval or (None, None))]
        for names, e in rows
    ]
    return Figures(tuple(columns), len(table), lambda row: table[row][: len(columns)])


def chances(shown: Sequence[PinnedAnswer], *, title: str, caption: str) -> Chart:
    """Return a chart with a bar for each yes/no answer."""
    rows = [([each.label], estimate_of(each.solution.first)) for each in shown]
    series = []
    for at, (each, (_, chance)) in enumerate(zip(shown, rows, strict=True)):
        points = _points({at: chance}, range(len(rows)), 100)
        figure = "≈ " * (not chance.is_exact) + figure_text(chance)
        series.append(Series(_legend(each), "bars", *points, colour=each.colour, caption=figure))
    return Chart(
        title=title,
        caption=caption,
        x_label="",
        y_label="chance, %",
        is_percent=True,
        x=np.arange(len(rows)),
        series=tuple(series),
        figures=_estimate_table(["Pin"], rows),
        categories=[each.label for each in shown],
    )


def curves(curves: Sequence[PinnedAnswer], axis: str, *, title: str, caption: str) -> Chart:
    """Return a chart of chances or means by step: lines where exact, and points where not."""
    steps = sorted({step for curve in curves for (step,) in curve.solution.results})
    is_chance = curves[0].kind is Kind.YES_NO
    series = []
    columns = [Column(capitalised(axis))]
    x = list(map(plain, steps))
    cells: list[Sequence[object]] = [x]
    for curve in curves:
        estimates = {n: estimate_of(result) for (n,), result in curve.solution.results.items()}
        for exact in (True, False):
            if own := {n: e for n, e in estimates.items() if e.is_exact == exact}:
                name = _name(curve, exact=exact)
                points = _points(own, steps, 100 if is_chance else 1)
                series.append(Series(name, "line" if exact else "points", *points, curve.colour))
                columns.append(Column(name, percent if is_chance else mean_text))
                cells.append([own[step].value if step in own else None for step in steps])
    figures = Figures(tuple(columns), len(steps), lambda row: [column[row] for column in cells])
    if len(curves) == 1:
        figures = _estimate_table([axis], [([plain(n)], e) for n, e in estimates.items()])
    return Chart(
        title=title,
        caption=caption,
        x_label=axis,
        y_label="chance, %" if is_chance else "mean",
        is_percent=is_chance,
        x=np.array(x),
        series=tuple(series),
        figures=figures,
        step=min(1, smallest_gap(np.array(x))),
    )


def table(answer: PinnedAnswer, *, title: str, caption: str) -> TwoWay:
    """Return the chance or the mean for each step of one sweep, down, and of another, across."""
    sweeps = answer.pin.sweeps
    down, across = (each.steps for each in sweeps)
    points = list(answer.solution.results)
    estimates = list(map(estimate_of, answer.solution.results.values()))
    texts = ["≈ " * (not each.is_exact) + figure_text(each) for each in estimates]
    values = [float(each.value) for each in estimates]
    least = min(values)
    rows = [(list(map(plain, point)), each) for point, each in zip(points, estimates, strict=True)]
    what = "means" if answer.kind is Kind.NUMBER else "chances"
    return TwoWay(
        title=title,
        caption=caption,
        basis=f"exact {what}" if answer.solution.is_exact else f"{what}, simulated where marked ≈",
        down=Side(sweeps[0].axis, [f"{step:,}" for step in down], ()),
        across=Side(sweeps[1].axis, [f"{step:,}" for step in across], ()),
        cells={(down.index(a), across.index(b)): at for at, (a, b) in enumerate(points)},
        chances=[(value - least) / (max(values) - least or 1) for value in values],
        figures=_estimate_table([each.axis for each in sweeps], rows),
        describe=lambda at, _: f"{point_words(sweeps, points[at])}:  {texts[at]}",
        texts=texts,
    )


def _sort_keys(results: Sequence[Result]) -> list[Array]:
    """Return a number for each row of each result, by which their outcomes match and are sorted."""
    kind = results[0].question.kind
    if kind is Kind.NUMBER:
        return [result.numbers for result in results]
    if kind is Kind.SHOWDOWN:
        return [result.keys for result in results]
    if kind is Kind.POKER:  # Under another ranking, the same key is another hand.
        hands = hands_in_order(results[0].question.cards.ranking)
        return [np.array([hands.index(r.outcome(at)) for at in range(len(r))]) for r in results]
    # Other keys mean something only within their own question.
    own: list[list[Any]]
    if kind is Kind.PATTERN:
        own = [[r.question.cards.patterns.entries[key] for key in r.keys] for r in results]
    else:  # The kinds tell a pair's True from its 1.
        own = [[(r.question.side_kinds, r.outcome(at)) for at in range(len(r))] for r in results]
    order = sorted(chain(*own)) if kind is Kind.PATTERN else chain(*own)
    ranks = {outcome: at for at, outcome in enumerate(dict.fromkeys(order))}
    return [np.array([ranks[outcome] for outcome in each]) for each in own]


def distributions(shown: Sequence[PinnedAnswer], *, title: str, caption: str) -> Chart:
    """Return a chart of numbers as a line each, or of categories as bars side by side."""
    results = [each.solution.first for each in shown]
    is_number = results[0].question.kind is Kind.NUMBER
    view = shown[0].pin.view if is_number else View.EXACTLY
    keys = _sort_keys(results)
    x, firsts = np.unique(np.concatenate(keys), return_index=True)
    # For each result, the ways or the deals at each of `x`.
    amounts = []
    for result, own in zip(results, keys, strict=True):
        hits = result.counts if result.ways is None else result.ways
        amounts.append(np.zeros(len(x), hits.dtype))
        np.add.at(amounts[-1], np.searchsorted(x, own), hits)
    heights = [view.running(own) for own in amounts]

    def outcome(bar: int) -> Outcome:
        row = int(firsts[bar])
        for result in results:
            if row < len(result):
                break
            row -= len(result)
        return result.outcome(row)

    names = None if is_number else [outcome_text(outcome(bar)) for bar in range(len(x))]

    def as_chances(hits: Iterable[int]) -> list[Chance]:
        each = zip(hits, results, strict=True)
        return [Chance(int(n), r.total or r.kept, is_exact(r)) for n, r in each]

    def cells(bar: int) -> list[object]:
        under = as_chances(own[bar] for own in heights)
        return [names[bar] if names else outcome(bar), *(chance.value for chance in under)]

    def describe(start: int, stop: int) -> str:
        under = as_chances(own[view.rows_under(start, stop)].sum() for own in amounts)
        figures = (f"{_name(e)} {figure_text(c)}" for e, c in zip(shown, under, strict=True))
        return f"{range_text(outcome(start), outcome(stop - 1), view)}:  {'  ·  '.join(figures)}"

    series = []
    for each, result, own in zip(shown, results, heights, strict=True):
        values = 100 * (own / (result.total or result.kept)).astype(float)
        series.append(Series(_legend(each), "bars" if names else "line", values, None, each.colour))
    measured = {result.question.measured for result in results}
    columns = (Column(view.heading, outcome_text), *(Column(_name(e), percent) for e in shown))
    return Chart(
        title=title,
        caption=caption,
        x_label=(measured.pop() if len(measured) == 1 else "outcome") + view.axis_words,
        y_label="% of deals",
        is_percent=True,
        x=x if is_number else np.arange(len(x)),
        series=tuple(series),
        figures=Figures(columns, len(x), cells),
        step=smallest_gap(x) if is_number else 1.0,
        categories=names,
        describe_range=describe,
        cumulative=view is not View.EXACTLY,
    )
