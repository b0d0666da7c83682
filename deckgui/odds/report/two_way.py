"""A pair as a two-way table, with a verdict on its independence in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from deckgui.core.arrays import Array
from deckgui.core.figures import Side, TwoWay
from deckgui.core.words import capitalised, counted, one_in, percent
from deckgui.odds.answers.result import Result
from deckgui.odds.engine.outcomes import Outcome
from deckgui.odds.expressions.values import Kind
from deckgui.odds.report import charts
from deckgui.odds.report.independence import JointCounts
from deckgui.odds.report.summary import is_exact
from deckgui.odds.report.text import (
    SMALLEST_P_SHOWN,
    describe_rows,
    figures,
    outcome_text,
    simulated_name,
)

# The test is run again as deals come in, so weak evidence must not be called a finding.
_DEPENDENT_BELOW = 0.0001
_DOUBTFUL_BELOW = 0.01
_LONGEST_FRACTION = 10_000


@dataclass(frozen=True)
class Verdict:
    """A finding on independence. `independent` is None unless an exact count settles it."""

    finding: str
    evidence: str
    independent: bool | None = None

    @property
    def text(self) -> str:
        return f"{self.finding}. {self.evidence}"


@dataclass(frozen=True)
class TwoWayAnswer:
    table: TwoWay
    verdict: Verdict


def two_way(result: Result) -> TwoWayAnswer | None:
    """Return a pair's table and verdict. None for any other question, or with no figures yet."""
    question = result.question
    if question.kind is not Kind.JOINT or not (is_exact(result) or result.kept):
        return None
    joint = JointCounts(result)
    places = zip(joint.down.tolist(), joint.across.tolist(), strict=True)

    def side(label: str, outcomes: Sequence[Outcome], totals: Array) -> Side:
        return Side(label, list(map(outcome_text, outcomes)), (totals / joint.total).tolist())

    def describe(start: int, stop: int) -> str:
        name = outcome_text(result.outcome(start)) if stop == start + 1 else f"{stop - start} cells"
        return f"{name}:  {describe_rows(result, slice(start, stop))}"

    table = TwoWay(
        title=question.reading.asked,
        caption=charts.caption(result.request, result.dealt),
        basis="exact" if is_exact(result) else simulated_name(result),
        down=side(question.sides[0], joint.row_outcomes, joint.row_totals),
        across=side(question.sides[1], joint.column_outcomes, joint.column_totals),
        cells={place: row for row, place in enumerate(places)},
        chances=(joint.amounts / joint.total).tolist(),
        figures=figures(result),
        describe=describe,
    )
    judge = _exact_verdict if is_exact(result) else _test_verdict
    return TwoWayAnswer(table, judge(joint, result))


def _exact_verdict(joint: JointCounts, result: Result) -> Verdict:
    row = joint.most_dependent_cell()
    margins = joint.row_totals[joint.down[row]], joint.column_totals[joint.across[row]]
    both, first, second = (Fraction(ways, joint.total) for ways in (joint.amounts[row], *margins))
    # If every possible cell is the product of its margins, those sum to 1 and none is missing.
    if both == first * second:
        why = "every cell equals the product of its margins"
        if not (joint.down.any() and joint.across.any()):
            why = "one of the two never varies, so it can tell nothing about the other"
        return Verdict("Independent", f"Exact: {why}.", independent=True)
    chances = (both, first, second, first * second)
    is_short = max(chance.denominator for chance in chances) < _LONGEST_FRACTION
    texts = [str(chance) if is_short else percent(chance) for chance in chances]
    if texts[0] == texts[-1]:
        texts[-1] += ", which differs in a later digit"
    evidence = "P(both) = {}, but the product of the margins is {} × {} = {}".format(*texts)
    cell = outcome_text(result.outcome(row))
    return Verdict("Not independent", f"Exact: for ({cell}), {evidence}.", independent=False)


def _test_verdict(joint: JointCounts, result: Result) -> Verdict:
    how = "simulated only" if result.question.method.is_fair else simulated_name(result)
    basis = f"{capitalised(how)}, from {counted(joint.total, 'deal')}"
    if (pearson := joint.pearson_test()) is None:
        return Verdict("Too few deals to tell", f"{basis}: one side has hardly varied.")
    p_value = pearson.p_value
    test = f"(χ² = {pearson.statistic:,.1f} on {pearson.freedom:,} df)"
    if p_value >= _DOUBTFUL_BELOW:
        words = "the cells are as near the products of their margins as chance allows"
        caution = "A slight dependence could still be hidden."
        return Verdict("No sign of dependence", f"{basis}: {words} {test}. {caution}")
    rarity = one_in(p_value) if p_value >= SMALLEST_P_SHOWN else "under 1 in a million"
    words = f"if they were independent, {rarity} runs would stray this far from the margins"
    finding = "Not independent" if p_value < _DEPENDENT_BELOW else "Perhaps not independent"
    return Verdict(finding, f"{basis}: {words} {test}.")
