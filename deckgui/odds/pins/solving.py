"""A pin's figures: exact where that is affordable, and simulated from its own seed where not."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.odds.answers.notes import Notes
from deckgui.odds.answers.result import NoExact, Result
from deckgui.odds.answers.run import exact_or_why_not
from deckgui.odds.engine.exact.counting import Exact
from deckgui.odds.engine.simulate.tally import Tally, simulate
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question, ReadBack, bind
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Arithmetic, Given, Number, Term
from deckgui.odds.pins.lettering import lettered_reading
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.sweeps import Point, Sweep, check_table, meaning_of, points_of, request_at
from deckgui.odds.report.chosen import as_yes_no, can_be_chosen, chosen_reading, chosen_words
from deckgui.odds.report.summary import is_exact
from deckgui.odds.table.from_here import question_from_here

# More distributions than this could not be told apart in one plot.
MOST_SPREAD = 8


@dataclass(frozen=True)
class Solution:
    """A pin's results so far, by the points of its sweeps. With no sweep, the one point is ().

    A complete solution with no results has a `problem`.
    """

    results: Mapping[Point, Result] = field(default_factory=dict)
    # Why each of the other steps has no result.
    skipped: Mapping[Point, str] = field(default_factory=dict)
    problem: str = ""
    # The pin's own request in words, and not any one step's.
    reading: ReadBack = field(default_factory=lambda: ReadBack("", ""))
    # What a sweep changes, in words.
    varied: str = ""
    is_complete: bool = False
    # Warnings that the request may not ask what was meant.
    notes: tuple[str, ...] = ()

    @property
    def first(self) -> Result:
        return next(iter(self.results.values()))

    @property
    def is_exact(self) -> bool:
        return all(map(is_exact, self.results.values()))


def check_sweeps(sweeps: Sequence[Sweep], request: Request, kind: Kind) -> None:
    """Raise InputError if the sweeps cannot be made, or shown for this kind of question."""
    for sweep in sweeps:
        sweep.check(request)
    has_one_figure = kind in (Kind.YES_NO, Kind.NUMBER)
    if len(sweeps) > 1:
        if not has_one_figure:
            raise InputError("This question has no one chance or mean to put in a table's cell.")
        check_table(sweeps[0], sweeps[1], request)
    elif not has_one_figure and len(sweeps[0].steps) > MOST_SPREAD:
        raise InputError(
            f"This question has no one chance or mean to draw as a curve, so it can be compared "
            f"over {MOST_SPREAD} steps at most."
        )


def _of_kind(request: Request, kind: Kind) -> Question:
    """Bind a step as a question of this kind. Of a lone card, `aces` is a test and no count."""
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
    """Count exactly if `counts` allows it and it is affordable, and simulate only if not."""
    request = question.request
    notes = Notes(question)
    yield from notes.check_rules()
    if warns:
        yield from notes.collect()
    exact: Exact | NoExact = NoExact.TOO_COSTLY
    if counts and question.method.is_fair:
        exact = yield from exact_or_why_not(question)
    tally = Tally()
    if not isinstance(exact, Exact):
        if not request.deals:
            raise InputError("This can only be simulated, and it was pinned with no deals.")
        for tally in simulate(question):
            yield Progress(tally.dealt / request.deals)
        if not len(tally.keys):
            raise InputError("None of the simulated deals met the condition.")
    of_the_answer = notes.of_the_answer(exact) if isinstance(exact, Exact) else []
    return Result(question, tally, exact, notes=[*notes.notes, *of_the_answer])


def solution_of(pin: Pin, result: Result) -> Solution:
    """Return the solution of a pin with no sweep, from the result of its request."""
    reading = chosen_reading(result.question, pin.chosen)
    results: dict[Point, Result] = {(): _as_pinned(result, pin)}
    return Solution(results, reading=reading, is_complete=True, notes=result.notes)


def _as_pinned(result: Result, pin: Pin) -> Result:
    if pin.chosen is None:
        return result
    if not can_be_chosen(pin.chosen, result.question.kind):
        raise InputError(f"The question has no such outcome as {chosen_words(pin.chosen)}.")
    return as_yes_no(result, pin.chosen)


def solve(pin: Pin) -> Job[Solution]:
    """Return a pin's solution, with any refusal as its problem. Partial results are Solutions."""
    try:
        if pin.sweep:
            return (yield from _swept(pin))
        question = question_from_here(pin.request, pin.position)
        return solution_of(pin, (yield from _solved(question, counts=True, warns=True)))
    except InputError as error:
        return Solution(problem=str(error), is_complete=True)


def _swept(pin: Pin) -> Job[Solution]:
    question = question_from_here(pin.request, pin.position)
    request = question.request
    sweeps = pin.sweeps
    check_sweeps(sweeps, request, Kind.YES_NO if pin.chosen else question.kind)
    notes = Notes(question)
    with suppress(InputError):  # Other steps may do what the pinned one cannot.
        yield from notes.check_rules()
        yield from notes.collect()
    reading = lettered_reading(question, sweeps, pin.chosen)
    so_far = Solution(reading=reading, varied=meaning_of(sweeps, request), notes=tuple(notes.notes))
    points = points_of(sweeps)
    results: dict[Point, Result] = {}
    skipped: dict[Point, str] = {}
    counts = True

    def overall(progress: Progress) -> Progress:
        return Progress((len(results) + len(skipped) + progress.fraction) / len(points))

    for point in points:
        counts = counts or point[-1] == sweeps[-1].low  # Each row of a table starts afresh.
        try:
            varied = _of_kind(request_at(request, sweeps, point), question.kind)
            result = yield from map_progress(_solved(varied, counts=counts), overall)
            results[point] = _as_pinned(result, pin)
            counts = is_exact(results[point])  # Later steps would only cost more.
        except InputError as error:  # As card(5) does not fit a hand of three.
            skipped[point] = str(error)
        so_far = replace(so_far, results=dict(results), skipped=dict(skipped))
        is_news = not pin.across or point[-1] == pin.across.high
        yield replace(overall(Progress(0)), partial=so_far if is_news else None)
    if not results:
        raise InputError(f"No step can be answered. {skipped[points[0]]}")
    return replace(so_far, is_complete=True)
