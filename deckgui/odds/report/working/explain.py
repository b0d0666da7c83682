"""From a result to its working. A formula is shown only if it gives the engine's exact answer."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from deckgui.core.diagrams import Diagram, Tree
from deckgui.core.errors import InputError
from deckgui.core.words import counted, percent
from deckgui.odds.answers.result import NoExact, Result
from deckgui.odds.engine.exact.distribution import Algorithm
from deckgui.odds.expressions import tree
from deckgui.odds.expressions.piles import positions
from deckgui.odds.expressions.tree import TRUE, Expression, Measured
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question
from deckgui.odds.model.rules import Once, Redraw, shuffles_back
from deckgui.odds.report.independence import JointCounts
from deckgui.odds.report.summary import exact_mean
from deckgui.odds.report.text import mean_text, range_text
from deckgui.odds.report.working.by_kinds import by_kinds
from deckgui.odds.report.working.by_symmetry import by_symmetry
from deckgui.odds.report.working.draws import is_dealt_in_turn
from deckgui.odds.report.working.formula import (
    Formula,
    Line,
    NoFormula,
    Product,
    Working,
    chance,
    conditional,
    length,
)
from deckgui.odds.report.working.listings import listing_of
from deckgui.odds.report.working.means import by_linearity, by_values
from deckgui.odds.report.working.trees import tree_of
from deckgui.odds.words.pile_size import Redraws
from deckgui.odds.words.sums import Sum

_MOST_NODES = 600
_MOST_CARDS_READ = 20_000
_LONGEST_FRACTION = 10**24
_LONGEST_FORMULA = 700
# A larger tree goes after the list, which it would push out of sight.
_MOST_PATHS_FIRST = 9
_WHY_NOT_COUNTED = {
    NoExact.TOO_COSTLY: "it would cost too much",
    NoExact.ENDLESS: "a deal can go on without limit",
    NoExact.BIASED: "counting assumes a fair shuffle",
}
_METHODS = {
    Algorithm.BOARDS: (
        "The boards were grouped by their ranks and flush suit, and each group was scored"
    ),
    Algorithm.SUM: "The ways to reach each total were counted, building up from smaller totals",
    Algorithm.CLASSES: "Every possible deal was counted, with alike cards taken together",
    Algorithm.WALK: "Every possible deal was followed, a card at a time",
}


def working_of(result: Result, rows: tuple[int, int] | None = None) -> Working:
    """Return the working for the rows from a start up to a stop.

    By default it is for the yes, a number's mean, the cell that a pair's verdict names, or the
    likeliest outcome.
    """
    kind = result.question.kind
    if result.ways is None:
        return Working(idea=_not_counted(result))
    if rows is None and kind is Kind.NUMBER:
        return replace(_of_the_mean(result), diagrams=_diagrams(result, ()))
    if kind is Kind.JOINT:
        row = rows[0] if rows else JointCounts(result).most_dependent_cell()
        rows = row, row + 1
    elif rows is None and kind is not Kind.YES_NO:
        rows = int(result.ways.argmax()), int(result.ways.argmax()) + 1
    counting = range(*rows) if rows else result.yes_rows.tolist()
    diagrams = _diagrams(result, counting)
    # A diagram is a working in itself, so the want of a formula needs no excuse.
    plain = Working(about=_about(result, rows)) if diagrams else Working(idea=_how_counted(result))
    return replace(_of_a_chance(result, rows) or plain, diagrams=diagrams)


def name_of_working(result: Result) -> str:
    """Return a name for the working, which says what diagram comes with it."""
    if result.ways is None or not (diagrams := _diagrams(result, ())):
        return "Working"
    has_tree = any(isinstance(each, Tree) for each in diagrams)
    return "Tree and working" if has_tree else "List and working"


def _diagrams(result: Result, counting: Collection[int]) -> tuple[Diagram, ...]:
    # A pair has its two-way table.
    if result.question.kind is Kind.JOINT or not is_dealt_in_turn(result.question):
        return ()
    diagram = None
    with suppress(InputError):  # A run of draws that cannot happen may divide by zero.
        diagram = tree_of(result, counting)
    both = [diagram, listing_of(result, counting)]
    if diagram and len(diagram.paths) > _MOST_PATHS_FIRST:
        both.reverse()
    return tuple(filter(None, both))


def _of_the_mean(result: Result) -> Working:
    question = result.question
    mean = exact_mean(result)
    general = _for_any_number(question)
    if mean is None:
        return Working(idea=_how_counted(result), lines=tuple(general))
    about = "The mean" + ", where there is one" * result.has_blank_row
    linearity = partial(by_linearity, question, partial(_formula, question))
    for derive in (linearity, partial(by_values, result)):
        with suppress(NoFormula, InputError):
            formula = derive()
            if formula.value == mean and len(formula.text) <= _LONGEST_FORMULA:
                return Working(
                    about=f"{about}:",
                    formula=formula.text,
                    equals=_mean_equals(formula.text, mean),
                    idea=formula.idea,
                    lines=(*formula.lines, *general),
                )
    terms = f"the sum of each of {counted(len(result), 'outcome')} times its chance"
    idea = f"{about} is {terms} {_mean_equals('', mean)}. {_how_counted(result)}"
    return Working(idea=idea, lines=tuple(general))


def _mean_equals(formula: str, mean: Fraction) -> str:
    decimal = mean_text(mean)
    is_short = 1 < mean.denominator < _LONGEST_FRACTION and str(mean) != formula
    sign = "=" if Fraction(decimal.replace(",", "")) == mean else "≈"
    return f"= {mean} " * is_short + f"{sign} {decimal}"


def _about(result: Result, rows: tuple[int, int] | None) -> str:
    if rows is None:
        return ""
    return f"For the outcome {range_text(result.outcome(rows[0]), result.outcome(rows[1] - 1))}:"


def _of_a_chance(result: Result, rows: tuple[int, int] | None) -> Working | None:
    """Return the working for some rows or, with none, for the yes. None if it has no formula."""
    question = result.question
    about = _about(result, rows)
    if rows is None:
        test: Expression | None = question.columns[0]
        exact = result.exact_chance(result.yes_rows)
    else:
        exact = result.exact_chance(slice(*rows))
        test = result.test_for(np.arange(*rows))
    assert exact is not None
    if exact in (0, 1):
        certain = "Every possible deal gives this" if exact else "No possible deal gives this"
        return Working(about=about, idea=f"{certain}, so the chance is {exact}.")
    formula = test and _formula(question, test)
    if not formula or formula.value != exact or len(formula.text) > _LONGEST_FORMULA:
        return None
    return Working(
        about=about,
        formula=formula.text,
        equals=_equals(formula.text, exact),
        idea=" ".join(filter(None, (*_of_the_deal(question), formula.idea))),
        lines=(*formula.lines, *_for_any_number(question)),
    )


def _for_any_number(question: Question) -> list[Line]:
    """Return the formula in k, if the question is a plain count of one kind of card."""
    count = question.columns[0]
    if question.kind is not Kind.NUMBER or question.outcomes.scale != 1:
        return []
    if not (isinstance(count, Measured) and isinstance(count.measure, Sum)):
        return []
    first, *others = question.piles[: question.piles_needed]
    is_plain = all(p.is_plain for p in (first, *others)) if others else first.rule == Once()
    values = count.measure.values
    if not is_plain or question.given is not TRUE or set(values) != {0, 1}:
        return []
    cards = question.pool
    size = count.measure.selection.most
    such = sum(values)
    if cards < len(values):
        return []
    piece = f"C({such},k) × C({cards - such},{size}-k) / C({cards},{size})"
    if first.replaces:
        piece = f"C({size},k) × ({such}/{cards})^k × ({cards - such}/{cards})^({size}-k)"
    return [Line("", "In general:"), Line(piece, "the chance of the outcome k")]


def _equals(formula: str, exact: Fraction) -> str:
    fraction = f"{exact}" if exact.denominator < _LONGEST_FRACTION else formula
    return f"= {percent(exact)}" if fraction == formula else f"= {fraction} = {percent(exact)}"


def _formula(question: Question, test: Expression) -> Formula | None:
    first, *later = question.piles[: question.piles_needed] or question.piles
    given = question.given
    is_a_condition = not first.bottoming and not any(
        isinstance(m, Redraws) for m in first.rule_measures
    )
    if isinstance(first.rule, Redraw) and first.rule.limit is None and is_a_condition:
        given = tree.all_of(first.rule.test, given)
    elif any(shuffles_back(pile.rule) for pile in (first, *later)):
        return None
    replacing = {pile.replaces for pile in (first, *later) if pile.draws}
    cards_read = sum(measure.selection.most for measure in question.measures)
    if len(replacing) != 1 or test.nodes + given.nodes > _MOST_NODES:
        return None
    if cards_read > _MOST_CARDS_READ:
        return None
    replaces = replacing.pop()
    try:
        both = _terms(question, tree.all_of(given, test), replaces)
        condition = [Product()] if given is TRUE else _terms(question, given, replaces)
    except NoFormula:
        return None
    return chance(both) if condition == [Product()] else conditional(both, condition)


def _terms(question: Question, test: Expression, replaces: bool) -> list[Product]:
    """Return the shortest sum for a test's chance that either derivation finds."""
    found = []
    for derive in (by_symmetry, by_kinds):
        # A test may divide by amounts that no real deal has.
        with suppress(NoFormula, InputError):
            found.append(derive(question, test, replaces=replaces))
            if len(found[0]) == 1:
                break
    if not found:
        raise NoFormula
    return min(found, key=lambda terms: length(terms)[0])


def _of_the_deal(question: Question) -> list[str]:
    """Return what a reader needs to know of the deal, to see why the numbers are those."""
    said = []
    if question.pool < len(question.request.deck):
        said.append(f"The known cards are set aside, which leaves {question.pool:,} to draw from.")
    if isinstance(question.piles[0].rule, Redraw):
        said.append("Redrawing until a hand passes makes its test a condition.")
    if any(pile.replaces for pile in question.piles[: question.piles_needed]):
        said.append("Each card goes back, so every draw has the same chances.")
    elif question.piles_needed and _skips_cards(question):
        said.append("Cards that are dealt but not looked at change nothing.")
    return said


def _skips_cards(question: Question) -> bool:
    piles = question.piles
    read = {each for measure in question.measures for each in positions(measure.selection, piles)}
    last = max(read)
    return any(
        (index, place) < last and (index, place) not in read
        for index, pile in enumerate(piles[: last[0] + 1])
        for place in range(len(pile.known), pile.most)
    )


def _not_counted(result: Result) -> str:
    if result.no_exact is NoExact.YET:
        return "The exact answer is still being counted."
    assert result.no_exact
    why = _WHY_NOT_COUNTED[result.no_exact]
    deals = "" if result.is_dealing else f", from {counted(result.kept, 'deal')}"
    simulated = f" It was only simulated{deals}." * bool(result.kept)
    return f"This was not counted exactly, as {why}.{simulated}"


def _how_counted(result: Result) -> str:
    assert result.algorithm
    return f"No short formula was found. {_METHODS[result.algorithm]}."
