"""Comparing pins: those that can share a plot with a chosen one, and the words around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from deckgui.core.figures import Chart, TwoWay
from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.core.words import counted, quoted
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.pins import plots
from deckgui.odds.pins.labels import labels
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.pinned_answer import PinnedAnswer
from deckgui.odds.pins.solving import MOST_SPREAD, Solution, solve
from deckgui.odds.pins.sweeps import point_words
from deckgui.odds.report.headlines import headline
from deckgui.odds.report.summary import estimate_of, is_exact, summarise
from deckgui.odds.report.text import figure_text
from deckgui.odds.report.two_way import two_way
from deckgui.shuffles.order_names import name_passes

_MOST_REASONS = 2
# Each has a colour of its own, and more could not be told apart.
_MOST_IN_A_PLOT = 8
# By their places in the palette: two blues, two oranges, and an orange and a yellow.
_ALIKE_COLOURS = ({0, 5}, {1, 4}, {4, 7})

Answers = Sequence[PinnedAnswer]
# Pins with their solutions. A list, since hashing a large deck takes longer than comparing it.
Solved = Sequence[tuple[Pin, Solution]]


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """All the pins' `answers`, a chart of those `shown`, and `remarks` on what it leaves out.

    A lone pin has a `headline`. A table's or a curve's is its ends; a short curve has `steps`.
    """

    answers: Answers = ()
    chart: Chart | TwoWay | None = None
    shown: Answers = ()
    asked: str = ""
    dealt: str = ""
    headline: str = ""
    note: str = ""
    steps: str = ""
    exactness: str = ""
    remarks: Sequence[str] = ()


def solve_and_compare(
    pins: Sequence[Pin],
    chosen: int = 0,
    *,
    solved: Solved = (),
    spread: bool = False,
    withheld: Sequence[Pin] = (),
    earlier: Answers = (),
) -> Job[Comparison]:
    """Solve the pins that are not yet `solved`, the chosen first. Partial results are Comparisons.

    Labelling the pins of a large deck is slow, so `earlier` answers of the same pins lend theirs.
    """
    yield Progress(0)
    # Equal pins may still differ in their decks' names.
    is_named = [id(each.pin) for each in earlier] == list(map(id, pins))
    names = [each.label for each in earlier] if is_named else labels(pins)
    answers = []
    for at, pin in enumerate(pins):
        solution = next((known for old, known in solved if old.asks_as(pin)), Solution())
        is_withheld = any(map(pin.asks_as, withheld))
        answers.append(PinnedAnswer(pin, at, names[at], solution, at, is_withheld))
    waiting = [each.index for each in answers if not each.solution.is_complete]
    waiting.sort(key=lambda at: at != chosen)

    def so_far() -> Comparison:
        comparison = compare(answers, answers[chosen], spread=spread)
        shown = {each.index: each for each in comparison.shown}
        return replace(comparison, answers=[shown.get(each.index, each) for each in answers])

    def relay(progress: Progress) -> Progress:
        fraction = (done + progress.fraction) / len(waiting)
        if not isinstance(progress.partial, Solution):
            return Progress(fraction)
        answers[at] = replace(answers[at], solution=progress.partial)
        return Progress(fraction, so_far())

    for done, at in enumerate(waiting):
        yield Progress(done / len(waiting), so_far())
        solution = yield from map_progress(solve(pins[at]), relay)
        answers[at] = replace(answers[at], solution=solution)
    return so_far()


def _is_curve(answer: PinnedAnswer, *, spread: bool) -> bool:
    has_one_figure = answer.kind in (Kind.YES_NO, Kind.NUMBER)
    return len(answer.pin.sweeps) == 1 and has_one_figure and not (spread and answer.can_spread)


def _can_share(answer: PinnedAnswer, chosen: PinnedAnswer, *, spread: bool) -> bool:
    if answer.kind is not chosen.kind:
        return False
    one, other = answer.pin.sweep, chosen.pin.sweep
    if one is None or other is None:
        is_viewed_alike = answer.kind is not Kind.NUMBER or answer.pin.view is chosen.pin.view
        return one is other and is_viewed_alike
    are_curves = _is_curve(answer, spread=spread) and _is_curve(chosen, spread=spread)
    return answer is chosen or (are_curves and one.axis == other.axis)


def _skipped(answer: PinnedAnswer) -> Iterator[str]:
    """Yield why some of a sweep's steps have no answer."""
    if (sweep := answer.pin.sweep) is None:
        return
    skipped = answer.solution.skipped
    if answer.pin.across:
        for point, reason in islice(skipped.items(), 1):
            others = len(skipped) - 1
            more = f" Nor for {counted(others, 'other cell')}." * bool(others)
            yield f"No answer for {point_words(answer.pin.sweeps, point)}: {reason}{more}"
        return
    runs = [list(run) for is_out, run in groupby(sweep.steps, lambda n: (n,) in skipped) if is_out]
    for run in runs[:_MOST_REASONS]:
        reason = skipped[(run[-1] if run[0] == sweep.low else run[0],)]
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


def _remarks(answers: Answers, shown: Answers) -> Iterator[str]:
    for answer in answers:
        if answer.solution.problem:
            yield f"{quoted(answer.label)} has no answer. {answer.solution.problem}"
    plotted = {answer.index for answer in shown}
    if shown and (apart := [e.label for e in answers if e.kind and e.index not in plotted]):
        if len(apart) == 1:
            yield f"{quoted(apart[0])} cannot share this plot; click it to see it."
        else:
            yield f"{len(apart)} other pins cannot share this plot; click one to see it."
    for answer in shown:
        yield from _skipped(answer)
    for note in dict.fromkeys(note for answer in shown for note in answer.solution.notes):
        warned = [quoted(answer.label) for answer in shown if note in answer.solution.notes]
        yield note if len(warned) == len(shown) else f"{', '.join(warned)}: {note}"


def _in_one_plot(alike: Answers, chosen: PinnedAnswer, *, first_spare: int) -> Answers:
    """Return the chosen one's neighbours, in colours that differ, and if possible in hue too."""
    start = max(0, [each.index for each in alike].index(chosen.index) + 1 - _MOST_IN_A_PLOT)
    shown = alike[start : start + _MOST_IN_A_PLOT]
    own = [answer.index % _MOST_IN_A_PLOT for answer in shown]
    every = [(first_spare + step) % _MOST_IN_A_PLOT for step in range(_MOST_IN_A_PLOT)]
    colours: list[int] = []
    for at, wanted in enumerate(own):
        spare = (colour for colour in every if colour not in own[at + 1 :])
        free = [colour for colour in (wanted, *spare) if colour not in colours]
        apart = (c for c in free if all({c, other} not in _ALIKE_COLOURS for other in colours))
        colours.append(next(apart, free[0]))
    return [replace(answer, colour=colour) for answer, colour in zip(shown, colours, strict=True)]


def _shared_deal(shown: Answers) -> str:
    """Return the words for the deal that fit them all, if any. Curves may differ in range."""
    first = shown[0]
    if len({answer.dealt for answer in shown}) == 1:
        return first.dealt
    if first.pin.sweep and len({answer.solution.reading.dealt for answer in shown}) == 1:
        return f"{first.solution.reading.dealt} {first.pin.sweep.subject} varies."
    return ""


def _chart(shown: Answers, title: str, *, spread: bool) -> Chart | TwoWay:
    first = shown[0]
    sweep = first.pin.sweep
    names = dict.fromkeys(answer.pin.request.deck.name for answer in shown)
    seeds = dict.fromkeys(e.pin.request.seed for e in shown if not e.solution.is_exact)
    requests = (e.pin.request for e in shown if not e.solution.first.question.method.is_fair)
    shuffles = dict.fromkeys(name_passes(each.method, each.passes) for each in requests)
    caption = "  ·  ".join([*names, *shuffles, *(f"seed {seed}" for seed in seeds)])
    if first.pin.across:
        return plots.table(first, title=title, caption=caption)
    if sweep and _is_curve(first, spread=spread):
        return plots.curves(shown, sweep.axis, title=title, caption=caption)
    if sweep:  # Each step is plotted as if it were a pin.
        shown = [
            replace(first, label=sweep.step_words(step), colour=at, solution=Solution({(): result}))
            for at, ((step,), result) in enumerate(first.solution.results.items())
        ]
    plot = plots.chances if first.kind is Kind.YES_NO else plots.distributions
    return plot(shown, title=title, caption=caption)


def compare(answers: Answers, chosen: PinnedAnswer, *, spread: bool = False) -> Comparison:
    """Plot the chosen pin with its like. `spread` shows each distribution of a short sweep."""
    withheld = sum(answer.is_withheld for answer in answers)
    answers = [answer for answer in answers if not answer.is_withheld]
    if chosen.is_withheld:
        return Comparison()
    if chosen.kind is None:
        return Comparison(remarks=list(_remarks(answers, ())) if chosen.solution.problem else ())
    alike = [answer for answer in answers if _can_share(answer, chosen, spread=spread)]
    shown = _in_one_plot(alike, chosen, first_spare=answers[-1].index + 1)
    questions = {answer.solution.reading.asked for answer in shown}
    asked = questions.pop() if len(questions) == 1 else f"{len(shown)} pinned answers, compared."
    remarks = list(_remarks(answers, shown))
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
    if chosen.pin.across:
        return _with_table_headline(comparison, chosen)
    if chosen.pin.sweep and not _is_curve(chosen, spread=spread):
        return replace(comparison, dealt=f"{comparison.dealt} Each step has its colour.")
    if len(shown) > 1:
        return comparison
    if chosen.pin.sweep:
        return _with_curve_headline(comparison, chosen)
    if pair := two_way(chosen.solution.first):
        return replace(comparison, headline=pair.verdict.finding, note=pair.verdict.evidence)
    large = headline(chosen.solution.first)
    assert large is not None
    return replace(comparison, headline=large.figure, note=large.note())


def _marked(result: Result) -> str:
    return "≈ " * (not is_exact(result)) + figure_text(summarise(result))


def _with_table_headline(comparison: Comparison, answer: PinnedAnswer) -> Comparison:
    results = answer.solution.results
    ends = [end(results.values(), key=lambda each: estimate_of(each).value) for end in (min, max)]
    what = "mean" if answer.kind is Kind.NUMBER else "chance"
    figures = " to ".join(dict.fromkeys(map(_marked, ends)))
    return replace(comparison, headline=figures, note=f"{what}, from the least to the greatest")


def _with_curve_headline(comparison: Comparison, answer: PinnedAnswer) -> Comparison:
    assert answer.pin.sweep is not None
    results = {step: result for (step,), result in answer.solution.results.items()}
    figures = {n: _marked(r) for n, r in results.items()}
    low, high = min(figures), max(figures)
    what = "mean" if answer.kind is Kind.NUMBER else "chance"
    steps = "  ·  ".join(f"{step:,}: {figure}" for step, figure in figures.items())
    return replace(
        comparison,
        headline=" → ".join(figures[step] for step in sorted({low, high})),
        note=f"{what}, at {answer.pin.sweep.range_words(low, high)}",
        steps=steps if 2 < len(figures) <= MOST_SPREAD else "",
    )
