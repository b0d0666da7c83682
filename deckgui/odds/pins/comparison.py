"""The pins that can share a plot with a chosen one: that plot, and the words around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from deckgui.core.figures import Chart
from deckgui.core.words import counted, percent, quoted
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.pins import plots
from deckgui.odds.pins.pin import ALIKE_INKS, MOST_IN_A_PLOT, Pin
from deckgui.odds.pins.plots import Curve, Line
from deckgui.odds.pins.solving import (
    MOST_SPREAD,
    Estimate,
    Solution,
    is_exact,
    mean_text,
    share_text,
    shares,
)
from deckgui.odds.report.headlines import headline
from deckgui.odds.report.text import outcome_text
from deckgui.odds.report.two_way import two_way
from deckgui.odds.words.showdown import SHOWDOWN_RESULTS
from deckgui.shuffles.order_names import name_passes

_MOST_REASONS = 2


def _figure(result: Result) -> str:
    if result.question.kind is Kind.YES_NO:
        return percent(Estimate.of(result).value)
    if result.question.kind is Kind.NUMBER:
        return mean_text(Estimate.of(result).value)
    if result.question.kind is Kind.SHOWDOWN:
        wins = np.flatnonzero(result.keys == SHOWDOWN_RESULTS.index("win"))
        return f"win {share_text(result, wins)}"
    if pair := two_way(result):
        return pair.verdict.finding.lower()
    row = int(shares(result).argmax())
    return f"{outcome_text(result.outcome(row))} {share_text(result, slice(row, row + 1))}"


@dataclass(frozen=True)
class Entry:
    """A pin as it is shown. Its `ink` is its place among the pins, unless a plot needs another."""

    pin: Pin
    label: str
    ink: int
    solution: Solution
    # It is a lesson's question whose answer the class has yet to see.
    is_withheld: bool = False

    @property
    def kind(self) -> Kind | None:
        return self.solution.first.question.kind if self.solution.results else None

    @property
    def can_spread(self) -> bool:
        """Whether it is a curve of means that has a distribution to show for each step."""
        sweep = self.pin.sweep
        return sweep is not None and self.kind is Kind.NUMBER and len(sweep.steps) <= MOST_SPREAD

    @property
    def figure(self) -> str:
        """The chance, the mean or the likeliest outcome; for a sweep, at each of its ends."""
        solution = self.solution
        if self.is_withheld:
            return "?"
        if not solution.is_whole:
            return "…"
        if solution.problem:
            return "no answer"
        first, *later = solution.results.values()
        figure = " → ".join(map(_figure, (first, *later[-1:])))
        return (
            "mean " * (self.kind is Kind.NUMBER) + figure + " simulated" * (not solution.is_exact)
        )

    @property
    def dealt(self) -> str:
        return f"{self.solution.reading.dealt} {self.solution.varied}".strip()

    @property
    def description(self) -> str:
        lines = [self.label, self.pin.note, self.solution.problem]
        if self.solution.results:
            lines += [self.solution.reading.asked, self.dealt]
        return "\n".join(filter(None, (*lines, _source(self))))


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """`shown` are the entries that the chart has. `remarks` say what it leaves out.

    A lone pin has a `headline`. A curve's is its ends, and a short one has all its `steps`.
    """

    chart: Chart | None = None
    shown: Sequence[Entry] = ()
    asked: str = ""
    dealt: str = ""
    headline: str = ""
    note: str = ""
    steps: str = ""
    exactness: str = ""
    remarks: Sequence[str] = ()


def _source(entry: Entry) -> str:
    request = entry.pin.request
    return f"{request.deck.name}, {counted(len(request.deck), 'card')}; seed {request.seed}."


def _is_curve(entry: Entry, *, spread: bool) -> bool:
    has_one_figure = entry.kind in (Kind.YES_NO, Kind.NUMBER)
    return bool(entry.pin.sweep) and has_one_figure and not (spread and entry.can_spread)


def _can_share(entry: Entry, chosen: Entry, *, spread: bool) -> bool:
    if entry.kind is not chosen.kind:
        return False
    one = entry.pin.sweep
    other = chosen.pin.sweep
    if one is None or other is None:
        return one is other and (entry.kind is not Kind.NUMBER or entry.pin.view is chosen.pin.view)
    are_curves = _is_curve(entry, spread=spread) and _is_curve(chosen, spread=spread)
    return entry is chosen or (are_curves and one.axis == other.axis)


def _skipped(entry: Entry) -> Iterator[str]:
    if (sweep := entry.pin.sweep) is None:
        return
    skipped = entry.solution.skipped
    runs = [list(run) for is_out, run in groupby(sweep.steps, skipped.__contains__) if is_out]
    for run in runs[:_MOST_REASONS]:
        reason = skipped[run[-1] if run[0] == sweep.low else run[0]]
        yield f"No answer for {sweep.range_words(run[0], run[-1])}: {reason}"
    if later := sum(map(len, runs[_MOST_REASONS:])):
        yield f"Nor for {counted(later, 'later step')}."


def _exactness(results: Sequence[Result]) -> str:
    simulated = [result for result in results if not is_exact(result)]
    if not simulated:
        return "All figures are exact."
    fewest = min(result.kept for result in simulated)
    at_least = "at least " * any(result.kept > fewest for result in simulated)
    rest = "; the others are exact" * (len(simulated) < len(results))
    return f"Figures marked simulated are each from {at_least}{counted(fewest, 'deal')}{rest}."


def _remarks(entries: Sequence[Entry], shown: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.solution.problem:
            yield f"{quoted(entry.label)} has no answer. {entry.solution.problem}"
    labels = {entry.label for entry in shown}
    if shown and (apart := [e.label for e in entries if e.kind and e.label not in labels]):
        if len(apart) == 1:
            yield f"{quoted(apart[0])} cannot share this plot; click it to see it."
        else:
            yield f"{len(apart)} other pins cannot share this plot; click one to see it."
    for entry in shown:
        yield from _skipped(entry)
    for note in dict.fromkeys(note for entry in shown for note in entry.solution.notes):
        warned = [quoted(entry.label) for entry in shown if note in entry.solution.notes]
        yield note if len(warned) == len(shown) else f"{', '.join(warned)}: {note}"


def _in_one_plot(alike: Sequence[Entry], chosen: Entry, *, first_spare: int) -> list[Entry]:
    """The chosen one's neighbours, each in an ink of its own, and if it can be a hue of its own."""
    start = max(0, alike.index(chosen) + 1 - MOST_IN_A_PLOT)
    shown = alike[start : start + MOST_IN_A_PLOT]
    own = [entry.ink % MOST_IN_A_PLOT for entry in shown]
    every = [(first_spare + step) % MOST_IN_A_PLOT for step in range(MOST_IN_A_PLOT)]
    inks: list[int] = []
    for at, wanted in enumerate(own):
        spare = (ink for ink in every if ink not in own[at + 1 :])
        free = [ink for ink in (wanted, *spare) if ink not in inks]
        apart = (ink for ink in free if all({ink, other} not in ALIKE_INKS for other in inks))
        inks.append(next(apart, free[0]))
    return [replace(entry, ink=ink) for entry, ink in zip(shown, inks, strict=True)]


def _shared_deal(shown: Sequence[Entry]) -> str:
    """Curves over different ranges or decks may still be dealt by the same rules."""
    first = shown[0]
    if len({entry.dealt for entry in shown}) == 1:
        return first.dealt
    if first.pin.sweep and len({entry.solution.reading.dealt for entry in shown}) == 1:
        return f"{first.solution.reading.dealt} The number of {first.pin.sweep.axis} varies."
    return ""


def _chart(shown: Sequence[Entry], title: str, *, spread: bool) -> Chart:
    first = shown[0]
    sweep = first.pin.sweep
    names = dict.fromkeys(entry.pin.request.deck.name for entry in shown)
    seeds = dict.fromkeys(e.pin.request.seed for e in shown if not e.solution.is_exact)
    requests = (e.pin.request for e in shown if not e.solution.first.question.method.is_fair)
    shuffles = dict.fromkeys(name_passes(each.method, each.passes) for each in requests)
    caption = "  ·  ".join([*names, *shuffles, *(f"seed {seed}" for seed in seeds)])
    if sweep and _is_curve(first, spread=spread):
        curves = [Curve(entry.label, entry.ink, entry.solution.results) for entry in shown]
        return plots.curves(curves, sweep.axis, title=title, caption=caption)
    if sweep:
        steps = enumerate(first.solution.results.items())
        lines = [Line(sweep.step_words(step), ink, result) for ink, (step, result) in steps]
    else:
        lines = [Line(entry.label, entry.ink, entry.solution.first) for entry in shown]
    if first.kind is Kind.YES_NO:
        return plots.chances(lines, title=title, caption=caption)
    return plots.distributions(lines, first.pin.view, title=title, caption=caption)


def compare(entries: Sequence[Entry], chosen: Entry, *, spread: bool = False) -> Comparison:
    """With `spread`, a short sweep of a number shows each step's distribution, not its mean."""
    withheld = sum(entry.is_withheld for entry in entries)
    entries = [entry for entry in entries if not entry.is_withheld]
    if chosen.is_withheld:
        return Comparison()
    if chosen.kind is None:
        return Comparison(remarks=list(_remarks(entries, ())) if chosen.solution.problem else ())
    alike = [entry for entry in entries if _can_share(entry, chosen, spread=spread)]
    shown = _in_one_plot(alike, chosen, first_spare=entries[-1].ink + 1)
    questions = {entry.solution.reading.asked for entry in shown}
    asked = questions.pop() if len(questions) == 1 else f"{len(shown)} pinned answers, compared."
    remarks = list(_remarks(entries, shown))
    if withheld:
        remarks.append(f"Left out until revealed: {counted(withheld, 'question')} of the lesson.")
    comparison = Comparison(
        chart=_chart(shown, asked.removesuffix("."), spread=spread),
        shown=shown,
        asked=asked,
        dealt=_shared_deal(shown),
        exactness=_exactness([result for e in shown for result in e.solution.results.values()]),
        remarks=remarks,
    )
    if chosen.pin.sweep and not _is_curve(chosen, spread=spread):
        return replace(comparison, dealt=f"{comparison.dealt} Each step has its colour.")
    if len(shown) > 1:
        return comparison
    if chosen.pin.sweep:
        return _led_by_its_ends(comparison, chosen)
    large = headline(chosen.solution.first)
    assert large is not None
    if pair := two_way(chosen.solution.first):
        return replace(comparison, headline=pair.verdict.finding, note=pair.verdict.evidence)
    return replace(comparison, headline=large.figure, note=large.note())


def _led_by_its_ends(comparison: Comparison, entry: Entry) -> Comparison:
    assert entry.pin.sweep is not None
    results = entry.solution.results
    figures = {step: "≈ " * (not is_exact(each)) + _figure(each) for step, each in results.items()}
    low = min(figures)
    high = max(figures)
    what = "mean" if entry.kind is Kind.NUMBER else "chance"
    steps = "  ·  ".join(f"{step:,}: {figure}" for step, figure in figures.items())
    return replace(
        comparison,
        headline=" → ".join(figures[step] for step in sorted({low, high})),
        note=f"{what}, at {entry.pin.sweep.range_words(low, high)}",
        steps=steps if 2 < len(figures) <= MOST_SPREAD else "",
    )
