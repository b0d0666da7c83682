"""The pins as a worksheet or its answers: what is said, with no thought for the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from deckgui.core.cards import CustomCard
from deckgui.core.errors import InputError
from deckgui.core.figures import Chart, TwoWay
from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.core.words import counted, percent
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.model.request import Request
from deckgui.odds.pins.board import Solved, work_out
from deckgui.odds.pins.comparison import Entry, compare
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.solving import is_exact, mean_text, share_text
from deckgui.odds.pins.sweep_choices import tags_read
from deckgui.odds.report import charts
from deckgui.odds.report.chosen import chosen_reading
from deckgui.odds.report.headlines import headline
from deckgui.odds.report.text import outcome_text
from deckgui.odds.report.two_way import two_way
from deckgui.odds.report.working.explain import working_of
from deckgui.odds.report.working.formula import typeset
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
class Words:
    style: Style
    text: str


@dataclass(frozen=True)
class Grid:
    """The first row and the first column are headings."""

    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Exercise:
    words: Sequence[Words | Grid]
    chart: Chart | None = None


def exercises(pins: Sequence[Pin], contents: Contents, solved: Solved = ()) -> Job[list[Exercise]]:
    """For the questions alone nothing is worked out, so nothing can give an answer away."""
    entries: Sequence[Entry] = ()
    if contents is not Contents.QUESTIONS:
        board = yield from map_progress(
            work_out(pins, solved=solved), lambda p: Progress(p.fraction)
        )
        entries = board.entries
    found = []
    for at, pin in enumerate(pins):
        yield Progress(at / len(pins))
        words: list[Words | Grid] = [*_question(at + 1, pin)]
        chart = None
        if entries:
            words += _answer(entries[at], contents)
            chart = None if any(isinstance(w, Grid) for w in words) else _chart(entries[at])
        else:
            words += _empty_grid(pin)
        found.append(Exercise([w for w in words if isinstance(w, Grid) or w.text], chart))
    return found


def _question(number: int, pin: Pin) -> Iterator[Words]:
    request = pin.request
    yield Words(Style.TITLE, f"{number}. {pin.title}" if pin.title else f"Question {number}")
    yield Words(Style.TEXT, pin.note)
    try:
        question = question_from_here(request, pin.position)
        varied = pin.sweep.meaning(question.request) if pin.sweep else ""
    except InputError as error:
        yield Words(Style.TEXT, f"This question cannot be asked. {error}")
        return
    if pin.chosen or question.kind is Kind.YES_NO:
        task = "Find the chance of this"
    elif question.kind is Kind.JOINT:
        task = "Find the two-way table of these, and say if they are independent"
    else:
        task = f"Find the distribution{' and mean' * (question.kind is Kind.NUMBER)} of this"
    yield Words(Style.TEXT, f"{task}: {chosen_reading(question, pin.chosen)}")
    shuffle = f"Shuffle: {name_passes(request.method, request.passes)}."
    facts = (varied, _deck(request), shuffle * (not question.method.is_fair))
    yield Words(Style.ASIDE, " ".join(filter(None, facts)))


def _empty_grid(pin: Pin) -> Iterator[Words | Grid]:
    """Only for two yes/no tests: any other headings would tell which outcomes can occur."""
    try:
        question = question_from_here(pin.request, pin.position)
    except InputError:
        return
    if question.side_kinds == (Kind.YES_NO, Kind.YES_NO) and not pin.sweep:
        yield Words(Style.ASIDE, "Down: {}. Across: {}.".format(*question.sides))
        names = (outcome_text(False), outcome_text(True), "Total")
        yield Grid([("", *names), *((name, "", "", "") for name in names)])


def _grid(table: TwoWay) -> Iterator[Words | Grid]:
    fits = (
        len(table.down.names) <= _MOST_GRID_ROWS and len(table.across.names) <= _MOST_GRID_COLUMNS
    )
    if fits and (grid := table.grid):
        yield Words(Style.ASIDE, table.key)
        rows = (
            [grid.text(row, at) for at in range(len(grid.columns))] for row in range(grid.count)
        )
        yield Grid([[column.heading for column in grid.columns], *rows])


def _deck(request: Request) -> str:
    """A deck of one's own is spelt out as far as a reader needs it."""
    deck = request.deck
    parts = [
        f"{len(deck.tags[tag]):,} tagged {tag}" for tag in tags_read(request) if tag in deck.tags
    ]
    if CustomCard in deck.families and len(deck.counts) <= _MOST_CARDS_LISTED:
        parts += [", ".join(f"{count:,} × {card.name}" for card, count in deck.counts.items())]
    listed = f" ({'; '.join(parts)})" if parts else ""
    return f"Deck: {deck.name}, {counted(len(deck), 'card')}{listed}."


def _fraction(chance: Fraction) -> str:
    if not 1 < chance.denominator < 10**_MOST_DIGITS:
        return percent(chance)
    return f"{chance.numerator:,}/{chance.denominator:,} = {percent(chance)}"


def _figure(result: Result) -> str:
    large = headline(result)
    assert large is not None
    kind = result.question.kind
    comma = "" if kind in (Kind.NUMBER, Kind.SHOWDOWN) else ","
    meaning = "" if kind is Kind.YES_NO else f"{comma} {large.meaning}"
    if not large.is_exact:
        source = f"{counted(result.kept, 'deal')}, seed {result.request.seed}"
        return f"{large.figure}{meaning} ({large.basis}; {source})"
    if kind is Kind.YES_NO:
        return f"{_fraction(result.exact_chance(result.yes_rows) or Fraction(0))} (exact)"
    return f"{large.figure}{meaning} (exact)"


def _spread(result: Result) -> str:
    if result.question.kind is not Kind.NUMBER or len(result) < 2:
        return ""
    chances = result.chances
    _, spread = result.moments(result.counts if chances is None else chances)
    return f"Standard deviation: {'≈ ' * (chances is None)}{mean_text(spread)}"


def _outcomes(result: Result) -> Iterator[str]:
    if result.question.kind is Kind.YES_NO or len(result) > _MOST_OUTCOMES_LISTED:
        return
    for row in range(len(result)):
        rows = slice(row, row + 1)
        exact = result.exact_chance(rows)
        share = f"≈ {share_text(result, rows)}" if exact is None else _fraction(exact)
        yield f"{outcome_text(result.outcome(row))}:  {share}"


def _answer(entry: Entry, contents: Contents) -> Iterator[Words | Grid]:
    solution = entry.solution
    sweep = entry.pin.sweep
    if solution.problem:
        yield Words(Style.ANSWER, f"No answer. {solution.problem}")
        return
    if sweep:
        yield Words(Style.ANSWER, f"Answer: {entry.figure}")
        if len(solution.results) <= _MOST_OUTCOMES_LISTED:
            steps = (f"{sweep.step_words(n)}:  {_figure(r)}" for n, r in solution.results.items())
            yield Words(Style.DETAIL, "\n".join(steps))
    else:
        if pair := two_way(solution.first):
            yield Words(Style.ANSWER, f"Answer: {pair.verdict.finding}")
            yield Words(Style.TEXT, pair.verdict.evidence)
            yield from _grid(pair.table)
        else:
            yield Words(Style.ANSWER, f"Answer: {_figure(solution.first)}")
            yield Words(Style.TEXT, _spread(solution.first))
        yield Words(Style.DETAIL, "\n".join(_outcomes(solution.first)))
    for remark in compare([entry], entry).remarks:
        yield Words(Style.ASIDE, f"Note: {remark}")
    if contents is Contents.WORKING:
        step, result = list(solution.results.items())[-1]
        yield from _working(result, f"Working, at {sweep.step_words(step)}" if sweep else "Working")


def _working(result: Result, heading: str) -> Iterator[Words]:
    working = working_of(result)
    formula = f"{typeset(working.formula)} {working.equals}" if working.formula else ""
    yield Words(Style.TEXT, f"{heading}. {working.idea}")
    yield Words(Style.FORMULA, f"{working.about} {formula}".strip() if formula else "")
    steps = (f"{typeset(s.piece)}:  {s.meaning}" if s.piece else s.meaning for s in working.steps)
    yield Words(Style.DETAIL, "\n".join(steps))


def _chart(entry: Entry) -> Chart | None:
    """One chance needs no plot."""
    if entry.pin.sweep:
        return compare([entry], entry).chart
    if entry.kind in (None, Kind.YES_NO) or len(entry.solution.first) < 2:
        return None
    chart = charts.histogram(entry.solution.first, entry.pin.view)
    series = chart.series[-1 if is_exact(entry.solution.first) else 0]
    return replace(chart, series=(replace(series, style="bars", interval=None),))
