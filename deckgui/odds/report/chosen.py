"""The outcomes that were chosen on a histogram: their rows, their words and their chance."""

from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.words import counted, listed
from deckgui.odds.answers.result import Result
from deckgui.odds.engine.exact.counting import Exact
from deckgui.odds.engine.simulate.tally import Tally
from deckgui.odds.expressions.tree import FALSE
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question, ReadBack
from deckgui.odds.report.text import outcome_text
from deckgui.odds.report.view import Chosen, View

_MOST_NAMED = 3


def can_be_chosen(chosen: Chosen, kind: Kind) -> bool:
    """Return whether this kind has such outcomes. A yes/no or a pair has no histogram."""
    return kind not in (Kind.YES_NO, Kind.JOINT) and bool(chosen.names) != (kind is Kind.NUMBER)


def chosen_bars(result: Result, start: int, stop: int, view: View) -> Chosen:
    """Return the outcomes that the bars of these rows stand for in this view."""
    if result.question.kind is not Kind.NUMBER:
        return Chosen(names=tuple(outcome_text(result.outcome(row)) for row in range(start, stop)))
    low, high = (result.outcome(row) for row in (start, stop - 1))
    assert not isinstance(low, tuple) and not isinstance(high, tuple)
    return Chosen(Fraction(low), Fraction(high)).in_view(view)


def chosen_rows(result: Result, chosen: Chosen) -> Array:
    """Return the rows of the chosen outcomes, which may be none."""
    if not can_be_chosen(chosen, result.question.kind):
        return np.zeros(0, np.intp)
    if names := set(chosen.names):
        return np.flatnonzero(
            [outcome_text(result.outcome(row)) in names for row in range(len(result))]
        )
    low = -np.inf if chosen.low is None else float(chosen.low)
    high = np.inf if chosen.high is None else float(chosen.high)
    return np.flatnonzero((low <= result.numbers) & (result.numbers <= high))


def chosen_words(chosen: Chosen) -> str:
    """Return words such as `at least 3`, `2 to 4` or `straight or flush`."""
    names = chosen.names
    if len(names) > _MOST_NAMED:
        return f"{names[0]} to {names[-1]} ({counted(len(names), 'outcome')})"
    if names:
        return listed(names, "or")
    low, high = (end if end is None else _number_text(end) for end in (chosen.low, chosen.high))
    if low is None or high is None:
        return f"at most {high}" if low is None else f"at least {low}"
    return f"exactly {low}" if low == high else f"{low} to {high}"


def _number_text(number: Fraction) -> str:
    return outcome_text(number.numerator if number.denominator == 1 else number)


def chosen_reading(question: Question, chosen: Chosen | None) -> ReadBack:
    """Return the question in words such as `The number of aces is at least 2, given that…`."""
    if chosen is None:
        return question.reading
    return question.read_as(f"{question.measured} is {chosen_words(chosen)}")


def as_yes_no(result: Result, chosen: Chosen) -> Result:
    """Return the result of "is it one of the chosen outcomes?", from the same count and deals."""
    rows = chosen_rows(result, chosen)
    no_and_yes = np.arange(2)

    def split(amounts: Array) -> Array:
        yeses = amounts[rows].sum()
        return np.array([amounts.sum() - yeses, yeses], amounts.dtype)

    # Only the working reads the test, and it shows no formula that misses the exact answer.
    question = result.question.asking(result.test_for(rows) or FALSE, result.question.given)
    tally = Tally(no_and_yes, split(result.counts), result.dealt)
    reference = result.reference
    if reference.no_exact:
        return Result(question, tally, reference.no_exact, notes=result.notes)
    assert reference.ways is not None and reference.total and reference.algorithm
    exact = Exact(no_and_yes, split(reference.ways), reference.total, reference.algorithm)
    return Result(question, tally, exact, notes=result.notes)
