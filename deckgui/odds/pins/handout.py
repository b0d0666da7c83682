"""The pins as a worksheet or its answers: what is said, with no thought for the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeAlias

from deckgui.core.cards import CustomCard
from deckgui.core.deck import STANDARD
from deckgui.core.diagrams import Diagram
from deckgui.core.errors import InputError
from deckgui.core.figures import Chart, TwoWay
from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.core.words import counted, percent
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question
from deckgui.odds.model.request import Request
from deckgui.odds.pins.comparison import Solved, compare, solve_and_compare
from deckgui.odds.pins.lettering import lettered_reading
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.pinned_answer import PinnedAnswer
from deckgui.odds.pins.sweep_choices import tags_read
from deckgui.odds.pins.sweeps import meaning_of, point_words
from deckgui.odds.report import charts
from deckgui.odds.report.headlines import headline
from deckgui.odds.report.summary import Chance, chance_of, is_exact, mean_of
from deckgui.odds.report.text import mean_text, outcome_text
from deckgui.odds.report.two_way import two_way
from deckgui.odds.report.view import View
from deckgui.odds.report.working.explain import working_of
from deckgui.odds.report.working.formula import Working, typeset
from deckgui.odds.table.from_here import question_from_here
from deckgui.shuffles.order_names import name_passes

_MOST_CARDS_LISTED = 24
_MOST_OUTCOMES_LISTED = 10
# As many as the number of bridge hands has.
_MOST_DIGITS = 12
_MOST_GRID_ROWS = 40
_MOST_GRID_COLUMNS = 20


class Style(Enum):
    HEADING = auto()
    TITLE = auto()
    TEXT = auto()
    ASIDE = auto()
    ANSWER = auto()
    FORMULA = auto()
    DETAIL = auto()


class Contents(Enum):
    QUESTIONS = auto()
    ANSWERS = auto()
    WORKING = auto()


@dataclass(frozen=True)
class Passage:
    style: Style
    text: str


@dataclass(frozen=True)
class Grid:
    """A table of text, whose first row and first column are headings."""

    rows: Sequence[Sequence[str]]


Figure: TypeAlias = Chart | Diagram


@dataclass(frozen=True)
class Response:
    """The answer under a question, or a grid to fill in. The pin's words and place are no part."""

    pin: Pin
    contents: Contents
    words: Sequence[Passage | Grid]
    figures: Sequence[Figure] = ()


@dataclass(frozen=True)
class Exercise:
    question: Sequence[Passage]
    response: Response
    # The question as it is put if the pin has no wording of its own.
    usual_wording: str

    @property
    def words(self) -> list[Passage | Grid]:
        parts = (*self.question, *self.response.words)
        return [part for part in parts if isinstance(part, Grid) or part.text]


def exercises(
    pins: Sequence[Pin], contents: Contents, solved: Solved = (), earlier: Sequence[Exercise] = ()
) -> Job[list[Exercise]]:
    """Return an exercise for each pin. For questions alone nothing is solved, so none can leak.

    The answers of `earlier` exercises are used again, so that rewording or moving one is quick.
    """
    known = [each.response for each in earlier if each.response.contents is contents]
    kept = [next((old for old in known if old.pin.asks_as(pin)), None) for pin in pins]
    answers: Sequence[PinnedAnswer] = ()
    if contents is not Contents.QUESTIONS and None in kept:
        job = solve_and_compare(pins, solved=solved)
        answers = (yield from map_progress(job, lambda p: Progress(p.fraction))).answers
    found = []
    for at, (pin, response) in enumerate(zip(pins, kept, strict=True)):
        yield Progress(at / len(pins))
        if response is None and answers:
            response = _response(answers[at], contents)
        usual = list(_usual_wording(pin))
        wording = "\n".join(passage.text for passage in usual)
        title = f"Question {at + 1}" + f": {pin.title}" * bool(pin.title)
        asked = [Passage(Style.TEXT, pin.wording)] if pin.wording else usual
        question = [Passage(Style.TITLE, title), *asked, Passage(Style.TEXT, pin.note)]
        if pin.wording and contents is not Contents.QUESTIONS:  # It may have come to ask another.
            question.append(Passage(Style.ASIDE, f"Answered as: {' '.join(wording.splitlines())}"))
        response = response or Response(pin, contents, list(_empty_grid(pin)))
        found.append(Exercise(question, response, wording))
    return found


def _response(answer: PinnedAnswer, contents: Contents) -> Response:
    words = list(_answer(answer))
    chart = None if any(isinstance(each, Grid) for each in words) else _chart(answer)
    figures: list[Figure] = [chart] if chart else []
    sweeps = answer.pin.sweeps
    if not answer.solution.problem and (contents is Contents.WORKING or not sweeps):
        point, result = list(answer.solution.results.items())[-1]
        working = working_of(result)
        if contents is Contents.WORKING:
            heading = "Working" + f", at {point_words(sweeps, point)}" * bool(point)
            words += _working(working, heading)
        figures = [*working.diagrams, *figures]
    return Response(answer.pin, contents, words, figures)


def _usual_wording(pin: Pin) -> Iterator[Passage]:
    request = pin.request
    try:
        question = question_from_here(request, pin.position)
        varied = meaning_of(pin.sweeps, question.request)
    except InputError as error:
        yield Passage(Style.TEXT, f"This question cannot be asked. {error}")
        return
    reading = lettered_reading(question, pin.sweeps, pin.chosen)
    verb = "you are dealt" if len(question.piles) == 1 else "you deal"
    dealt = f"From {_deck(request)}, {verb} {reading.dealt.removeprefix('Dealt: ')}"
    asked = reading.asked.removesuffix(".")
    if question.measured.lstrip("(")[:1].islower():  # North keeps its capital.
        start = len(asked) - len(asked.lstrip("(")) + 1
        asked = asked[:start].lower() + asked[start:]
    yield Passage(Style.TEXT, f"{dealt} {_task(pin, question).format(asked)}")
    shuffle = f"Shuffle: {name_passes(request.method, request.passes)}."
    if facts := " ".join(filter(None, (varied, shuffle * (not question.method.is_fair)))):
        yield Passage(Style.ASIDE, facts)


def _task(pin: Pin, question: Question) -> str:
    """Return the sentence that asks for the answer's main figure, with a gap for its subject."""
    if pin.chosen or question.kind is Kind.YES_NO:
        return "Find the probability that {}."
    if question.kind is Kind.JOINT:
        return "Make a two-way table of {}. Are the two independent?"
    if question.kind is Kind.NUMBER and (pin.view is View.EXACTLY or pin.across):
        return "Find the mean of {}."
    return "Find the distribution of {}."


def _empty_grid(pin: Pin) -> Iterator[Passage | Grid]:
    """Yield a table to fill in, for two sweeps or two tests. Other headings give answers away."""
    try:
        question = question_from_here(pin.request, pin.position)
    except InputError:
        return
    if pin.sweep and pin.across:
        yield Passage(Style.ASIDE, f"Down: {pin.sweep.axis}. Across: {pin.across.axis}.")
        across = [f"{step:,}" for step in pin.across.steps]
        yield Grid([("", *across), *((f"{n:,}", *[""] * len(across)) for n in pin.sweep.steps)])
    elif question.side_kinds == (Kind.YES_NO, Kind.YES_NO) and not pin.sweep:
        yield Passage(Style.ASIDE, "Down: {}. Across: {}.".format(*question.sides))
        names = (outcome_text(False), outcome_text(True), "Total")
        yield Grid([("", *names), *((name, "", "", "") for name in names)])


def _grid(table: TwoWay) -> Iterator[Passage | Grid]:
    fits = (
        len(table.down.names) <= _MOST_GRID_ROWS and len(table.across.names) <= _MOST_GRID_COLUMNS
    )
    if (fits or table.texts) and (grid := table.grid):
        yield Passage(Style.ASIDE, table.key)
        rows = (
            [grid.text(row, at) for at in range(len(grid.columns))] for row in range(grid.count)
        )
        yield Grid([[column.heading for column in grid.columns], *rows])


def _deck(request: Request) -> str:
    """Return the deck in words. One of the user's own is spelt out as far as a reader needs."""
    deck = request.deck
    parts = [
        f"{len(deck.tags[tag]):,} tagged {tag}" for tag in tags_read(request) if tag in deck.tags
    ]
    if CustomCard in deck.families and len(deck.counts) <= _MOST_CARDS_LISTED:
        parts += [", ".join(f"{count:,} × {card.name}" for card, count in deck.counts.items())]
    is_standard = deck.cards == STANDARD.cards
    about = "; ".join([deck.name] * (not is_standard) + parts)
    kind = "a standard deck" if is_standard else "a deck"
    return f"{kind} of {counted(len(deck), 'card')}" + f" ({about})" * bool(about)


def _chance_text(chance: Chance) -> str:
    """Return a chance as a percentage, after its fraction if that is exact and short."""
    exact = chance.fraction
    if chance.is_exact and 1 < exact.denominator < 10**_MOST_DIGITS:
        return f"{exact.numerator:,}/{exact.denominator:,} = {percent(exact)}"
    return "≈ " * (not chance.is_exact) + percent(chance.value)


def _figure(result: Result) -> str:
    large = headline(result)
    assert large is not None
    if large.is_chance and is_exact(result):
        return f"{_chance_text(chance_of(result, result.yes_rows))} (exact)"
    comma = "" if result.question.kind in (Kind.NUMBER, Kind.SHOWDOWN) else ","
    meaning = "" if large.is_chance else f"{comma} {large.meaning}"
    source = f"; {counted(result.kept, 'deal')}, seed {result.request.seed}"
    return f"{large.figure}{meaning} ({large.basis}{'' if is_exact(result) else source})"


def _deviation(result: Result) -> str:
    if result.question.kind is not Kind.NUMBER or len(result) < 2:
        return ""
    mean = mean_of(result)
    return f"Standard deviation: {'≈ ' * (not mean.is_exact)}{mean_text(mean.deviation)}"


def _outcomes(result: Result) -> Iterator[str]:
    if result.question.kind is not Kind.YES_NO and len(result) <= _MOST_OUTCOMES_LISTED:
        for row in range(len(result)):
            chance = chance_of(result, slice(row, row + 1))
            yield f"{outcome_text(result.outcome(row))}:  {_chance_text(chance)}"


def _answer(answer: PinnedAnswer) -> Iterator[Passage | Grid]:
    solution = answer.solution
    sweeps = answer.pin.sweeps
    comparison = compare([answer], answer)
    if solution.problem:
        yield Passage(Style.ANSWER, f"No answer. {solution.problem}")
        return
    if sweeps:
        yield Passage(Style.ANSWER, f"Answer: {answer.figure}")
        if isinstance(comparison.chart, TwoWay):
            yield from _grid(comparison.chart)
        elif len(solution.results) <= _MOST_OUTCOMES_LISTED:
            steps = (
                f"{point_words(sweeps, n)}:  {_figure(r)}" for n, r in solution.results.items()
            )
            yield Passage(Style.DETAIL, "\n".join(steps))
    else:
        if pair := two_way(solution.first):
            yield Passage(Style.ANSWER, f"Answer: {pair.verdict.finding}")
            yield Passage(Style.TEXT, pair.verdict.evidence)
            yield from _grid(pair.table)
        else:
            yield Passage(Style.ANSWER, f"Answer: {_figure(solution.first)}")
            yield Passage(Style.TEXT, _deviation(solution.first))
        yield Passage(Style.DETAIL, "\n".join(_outcomes(solution.first)))
    for remark in comparison.remarks:
        yield Passage(Style.ASIDE, f"Note: {remark}")


def _working(working: Working, heading: str) -> Iterator[Passage]:
    formula = f"{typeset(working.formula)} {working.equals}" if working.formula else ""
    yield Passage(Style.TEXT, f"{heading}. {working.idea}")
    yield Passage(Style.FORMULA, f"{working.about} {formula}".strip() if formula else "")
    lines = (f"{typeset(x.piece)}:  {x.meaning}" if x.piece else x.meaning for x in working.lines)
    yield Passage(Style.DETAIL, "\n".join(lines))


def _chart(answer: PinnedAnswer) -> Chart | None:
    """Return an answer's plot. One chance needs none, and nor does what is certain."""
    if answer.pin.sweep:
        chart = compare([answer], answer).chart
        return chart if isinstance(chart, Chart) else None
    if answer.kind in (None, Kind.YES_NO) or len(answer.solution.first) < 2:
        return None
    chart = charts.histogram(answer.solution.first, answer.pin.view)
    series = chart.series[-1 if is_exact(answer.solution.first) else 0]
    return replace(chart, series=(replace(series, style="bars", interval=None),))
