"""A pin's figures: exact where that is affordable, and simulated from its own seed where not."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.core.statistics import Z95, wilson_interval
from deckgui.core.words import percent
from deckgui.odds.answers.notes import Notes
from deckgui.odds.answers.result import NoExact, Result
from deckgui.odds.engine.exact.budget import Endless, OverBudget
from deckgui.odds.engine.exact.counting import Exact, count_exactly
from deckgui.odds.engine.simulate.tally import Tally, simulate
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question, ReadBack, bind
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Arithmetic, Given, Number, Term
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.sweeps import Sweep
from deckgui.odds.report.chosen import as_yes_no, can_be_chosen, chosen_reading, chosen_words
from deckgui.odds.table.from_here import question_from_here

# More distributions than this could not be told apart in one plot.
MOST_SPREAD = 8
# Below this many deals, a mean is too far from normal for the usual interval.
_FEWEST_FOR_AN_INTERVAL = 30
# Three decimals would show a smaller mean as 0.
_SMALL_MEAN = 0.001
# Past these lies only the error of adding floats.
_TRUSTED_DECIMALS = 10


def is_exact(result: Result) -> bool:
    return result.ways is not None


def shares(result: Result) -> Array:
    return result.counts / result.kept if result.chances is None else result.chances


def mean_text(mean: Fraction | float) -> str:
    value = round(float(mean), _TRUSTED_DECIMALS)
    if 0 < abs(value) < _SMALL_MEAN:
        return np.format_float_positional(value, 3, fractional=False, trim="-")
    return f"{value:z,.3f}".rstrip("0").removesuffix(".")


@dataclass(frozen=True)
class Estimate:
    """The chance of yes, or a number's mean. A simulated one may have a 95% `interval`."""

    value: Fraction | float
    interval: tuple[float, float] | None = None

    @classmethod
    def of(cls, result: Result) -> "Estimate":
        if result.question.kind is Kind.YES_NO:
            if is_exact(result):
                return cls(result.exact_chance(result.yes_rows) or 0)
            hits = int(result.counts[result.yes_rows].sum())
            return cls(hits / result.kept, wilson_interval(hits, result.kept))
        mean, spread = result.moments(shares(result))
        deals = int(result.counts_averaged.sum())
        if is_exact(result) or deals < _FEWEST_FOR_AN_INTERVAL:
            return cls(mean)
        reach = Z95 * spread / math.sqrt(deals - 1)
        return cls(mean, (mean - reach, mean + reach))


def share_text(result: Result, rows: slice | Array) -> str:
    if is_exact(result):
        return percent(result.exact_chance(rows) or 0)
    return percent(int(result.counts[rows].sum()) / result.kept)


@dataclass(frozen=True)
class Solution:
    """`results` are by step; a pin with no sweep has the one step 0. `skipped` says why not.

    With no results, a whole solution has a `problem`. `as_pinned` words the pin's own request, and
    `notes` warn that it may not ask what was meant.
    """

    results: Mapping[int, Result] = field(default_factory=dict)
    skipped: Mapping[int, str] = field(default_factory=dict)
    problem: str = ""
    as_pinned: ReadBack | None = None
    # What a sweep changes, in words.
    varied: str = ""
    is_whole: bool = False
    notes: tuple[str, ...] = ()

    @property
    def first(self) -> Result:
        return next(iter(self.results.values()))

    @property
    def reading(self) -> ReadBack:
        return self.as_pinned or self.first.question.reading

    @property
    def is_exact(self) -> bool:
        return all(map(is_exact, self.results.values()))


def check_sweep(sweep: Sweep, request: Request, kind: Kind) -> None:
    sweep.check(request)
    if kind not in (Kind.YES_NO, Kind.NUMBER) and len(sweep.steps) > MOST_SPREAD:
        raise InputError(
            f"This question has no one chance or mean to draw as a curve, so it can be compared "
            f"over {MOST_SPREAD} steps at most."
        )


def _of_kind(request: Request, kind: Kind) -> Question:
    """Of a lone card, `aces` is a test and no count."""
    question = bind(request)
    if (question.kind, kind) == (Kind.YES_NO, Kind.NUMBER):
        number: Term = Arithmetic((request.asked, Number("0")), ("+",))
        if isinstance(request.question, Given):
            number = Given(number, request.question.condition)
        question = bind(replace(request, question=number))
    if question.kind is not kind:
        raise InputError(f"There the question is {question.kind.value}, and not {kind.value}.")
    return question


def _solved(question: Question, *, counts: bool, warns: bool = False) -> Job[Result]:
    request = question.request
    doubts = Notes(question)
    yield from doubts.check_rules()
    if warns:
        yield from doubts.collect()
    exact: Exact | NoExact = NoExact.TOO_COSTLY
    if counts and question.method.is_fair:
        try:
            exact = yield from count_exactly(question)
        except Endless:
            exact = NoExact.ENDLESS
        except OverBudget:
            pass
    tally = Tally()
    if not isinstance(exact, Exact):
        if not request.deals:
            raise InputError("This can only be simulated, and it was pinned with no deals.")
        for tally in simulate(question):
            yield Progress(tally.dealt / request.deals)
        if not len(tally.keys):
            raise InputError("None of the simulated deals met the condition.")
    of_the_answer = doubts.of_the_answer(exact) if isinstance(exact, Exact) else []
    return Result(question, tally, exact, notes=[*doubts.notes, *of_the_answer])


def solution_of(pin: Pin, result: Result) -> Solution:
    """Return the solution of a pin with no sweep, from the result of its request."""
    reading = chosen_reading(result.question, pin.chosen)
    results = {0: _as_pinned(result, pin)}
    return Solution(results, as_pinned=reading, is_whole=True, notes=result.notes)


def _as_pinned(result: Result, pin: Pin) -> Result:
    if pin.chosen is None:
        return result
    if not can_be_chosen(pin.chosen, result.question.kind):
        raise InputError(f"The question has no such outcome as {chosen_words(pin.chosen)}.")
    return as_yes_no(result, pin.chosen)


def solve(pin: Pin) -> Job[Solution]:
    """Never refuses: what cannot be answered is said in the solution. Partials are Solutions."""
    try:
        if pin.sweep:
            return (yield from _swept(pin, pin.sweep))
        result = yield from _solved(
            question_from_here(pin.request, pin.position), counts=True, warns=True
        )
        return solution_of(pin, result)
    except InputError as error:
        return Solution(problem=str(error), is_whole=True)


def _swept(pin: Pin, sweep: Sweep) -> Job[Solution]:
    question = question_from_here(pin.request, pin.position)
    request = question.request
    check_sweep(sweep, request, Kind.YES_NO if pin.chosen else question.kind)
    doubts = Notes(question)
    with suppress(InputError):  # Other steps may do what the pinned one cannot.
        yield from doubts.check_rules()
        yield from doubts.collect()
    reading = chosen_reading(question, pin.chosen)
    so_far = Solution(as_pinned=reading, varied=sweep.meaning(request), notes=tuple(doubts.notes))
    results: dict[int, Result] = {}
    skipped: dict[int, str] = {}
    counts = True

    def overall(progress: Progress) -> Progress:
        return Progress((len(results) + len(skipped) + progress.fraction) / len(sweep.steps))

    for step in sweep.steps:
        try:
            varied = _of_kind(sweep.at(request, step), question.kind)
            result = yield from map_progress(_solved(varied, counts=counts), overall)
            results[step] = _as_pinned(result, pin)
            counts = is_exact(results[step])  # Later steps would only cost more.
        except InputError as error:  # As card(5) does not fit a hand of three.
            skipped[step] = str(error)
        so_far = replace(so_far, results=dict(results), skipped=dict(skipped))
        yield replace(overall(Progress(0)), partial=so_far)
    if not results:
        raise InputError(f"No step can be answered. {skipped[sweep.low]}")
    return replace(so_far, is_whole=True)
