"""The answer as a class sees it: hidden, or beside the deals that were made by hand."""

from dataclasses import replace
from textwrap import shorten

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.figures import Chart, Plot, Series, TwoWay
from deckgui.core.words import counted, percent
from deckgui.odds.answers.by_hand import Sample, has_repeats
from deckgui.odds.answers.result import NoExact, Result
from deckgui.odds.engine.simulate.tally import Tally
from deckgui.odds.expressions.values import Kind
from deckgui.odds.report import charts
from deckgui.odds.report import text as report
from deckgui.odds.report.two_way import two_way
from deckgui.ui.plots.controller import Answer

HIDDEN = "The answer is hidden. Reveal it first."
# More would take too long to chart again after each deal.
_MOST_EXPECTED = 1000
# One deal must make a bar that can be seen from the back of a room.
_MOST_BARS = 45
_FEWEST_BARS = 5
_LOWEST_AXIS = 5
_LONGEST_DEAL = 90
_NEARLY_ALL = 0.999


def hidden_answer(reading: str, dealt: str, kind: Kind | None = None) -> Answer:
    """Return a hidden answer, built from nothing so that no field can give it away."""
    note = "What is the chance of this?" if kind is Kind.YES_NO else "What do you expect?"
    return Answer(reading=reading, dealt=dealt, headline="?", note=note, is_hidden=True)


def last_outcome(sample: Sample) -> str:
    if sample.key is None:
        return "thrown out"
    return report.outcome_text(sample.question.outcomes.outcome(sample.key))


def _share(share: float) -> str:
    """Return a percentage to three digits, or more if those would round up to 100%."""
    if share > _NEARLY_ALL:
        return percent(share)
    return np.format_float_positional(100 * share, 3, fractional=False, trim="-") + "%"


def tally_words(sample: Sample) -> str:
    """Return the tally so far, such as `3 yes, 7 no: 30% yes · 4 thrown out`."""
    tally = sample.tally
    question = sample.question
    if not tally.dealt:
        return "No deals yet"
    words = counted(sample.kept, "kept deal" if sample.thrown_out else "deal")
    if sample.kept and question.kind is Kind.YES_NO:
        yeses = int(tally.counts[tally.keys == 1].sum())
        words = f"{yeses:,} yes, {sample.kept - yeses:,} no: {_share(yeses / sample.kept)} yes"
    elif sample.kept and question.kind is Kind.NUMBER:
        counts = question.without_blank(tally.keys, tally.counts)
        mean = np.average(question.outcomes.numbers(tally.keys), weights=counts)
        words += f": mean {report.mean_text(float(mean))}"
    return f"{words} · {sample.thrown_out:,} thrown out" if question.request.conditions else words


def _last_deal(sample: Sample) -> str:
    request = sample.question.request
    if not sample.tally.dealt:
        return f"Deals by hand, from seed {request.seed}"
    verb = "was" if sample.key is None else "gave"
    return f"Deal {sample.tally.dealt:,} {verb} {last_outcome(sample)}"


def banner_words(sample: Sample) -> str:
    """Return what the cards on the table cannot show of the last deal."""
    lines = ["✗ Thrown out: it fails the condition"] if sample.key is None else []
    if has_repeats(sample.last):
        drawn = report.example_text(sample.question.request, sample.last)
        lines.append(f"A card came again. In full, {shorten(drawn, _LONGEST_DEAL)}")
    return "\n".join(lines)


def _room(sample: Sample) -> Array:
    """Return the outcomes to plot before any is dealt, so that one bar does not fill the plot."""
    keys = sample.tally.keys
    question = sample.question
    if question.kind is Kind.YES_NO:
        return np.arange(2)
    if question.kind is not Kind.NUMBER or question.outcomes.scale != 1 or not len(keys):
        return keys
    low = 0 if 0 <= keys[0] < _FEWEST_BARS else int(keys[0])
    return np.arange(low, low + _FEWEST_BARS)


def _tallied(sample: Sample, known: Result | None) -> Result:
    known = None if known is None else known.reference
    if known is not None and (exact := known.exact) and len(known) <= _MOST_EXPECTED:
        both = np.arange(2 if sample.question.kind is Kind.YES_NO else 0)
        return Result(sample.question, sample.tally.plus(Tally(both, 0 * both)), exact)
    room = _room(sample)
    return Result(sample.question, sample.tally.plus(Tally(room, 0 * room)), NoExact.YET)


def _counts(result: Result, falling: Array) -> Chart:
    series = [Series("dealt by hand", "bars", result.counts.astype(float))]
    if (chances := result.reference.chances) is not None and result.kept:
        name = "expected" if result.if_fair is None else "expected, if fair"
        series.append(Series(name, "line", chances * result.kept))
    chart = replace(
        charts.histogram(result), series=tuple(series), y_label="deals", is_percent=False
    )
    most = None if chart.categories else _MOST_BARS
    grouped = chart.binned(most)[0] if most else chart
    top = max(each.values.max() for each in grouped.series)
    series[0].values[falling] -= 1  # The axis has room for it already.
    return replace(chart, most_bars=most, y_range=(0, max(_LOWEST_AXIS, top)))


def _two_way_counts(result: Result) -> TwoWay:
    """Return the two-way table as counts of deals, so that it is not taken for the chances."""
    order = np.argsort(result.keys, kind="stable")
    dealt = Tally(result.keys[order], result.counts[order], result.dealt)
    pair = two_way(Result(result.question, dealt, NoExact.YET))
    assert pair is not None
    return replace(pair.table, basis="of deals by hand", deals=result.kept)


def with_sample(
    answer: Answer, sample: Sample, known: Result | None, *, is_falling: bool, is_laid: bool
) -> Answer:
    """Return the answer with the sample's plot, beside the expected counts if they are `known`."""
    result = _tallied(sample, known)
    last = np.flatnonzero(result.keys == sample.key)
    plot: Plot | None = None
    if sample.question.kind is Kind.JOINT:
        plot = _two_way_counts(result) if result.kept else answer.plot
    elif sample.question.kind is Kind.YES_NO:
        plot = charts.settling(result)
        last = np.arange(len(plot.x))[-1:] if len(last) else last
    elif len(result):
        plot = _counts(result, last if is_falling else last[:0])
    summary = f"By hand, from seed {result.request.seed}: {tally_words(sample)}."
    return replace(
        answer,
        plot=plot,
        table=report.figures(result) if sample.question.kind is Kind.YES_NO else None,
        listed=report.figures(result, on_screen=True) if isinstance(plot, Chart) else None,
        grouping=None,
        ignored="",
        chosen=None,
        status=_last_deal(sample),
        summary=summary if sample.tally.dealt else "",
        hint="",
        markers=[(row, f"This deal: {last_outcome(sample)}") for row in last.tolist() if is_laid],
        clicked=lambda _: None,
    )
