"""A result in words and tables, for the window and the command line alike."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import assert_never

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.figures import Column, Figures, round_sizes
from deckgui.core.notation import write_cards
from deckgui.core.statistics import wilson_interval
from deckgui.core.words import big_number, capitalised, counted, number_text, one_in, percent
from deckgui.odds.answers.examples import Example
from deckgui.odds.answers.result import NoExact, Result
from deckgui.odds.engine.outcomes import Outcome
from deckgui.odds.expressions.values import Kind
from deckgui.odds.model.piles import LONE_PILE
from deckgui.odds.model.request import Request
from deckgui.odds.report.summary import (
    Chance,
    Likeliest,
    Mean,
    Showdown,
    Summary,
    chance_of,
    is_exact,
    mean_of,
    showdown_of,
)
from deckgui.odds.report.view import View
from deckgui.shuffles.order_names import name_passes

_MOST_DECIMALS = 18
# Three decimals would show a smaller mean as 0.
_SMALL_MEAN = 0.001
# Past these lies only the error of adding floats.
_TRUSTED_DECIMALS = 10
_NO_EXACT = {
    NoExact.TOO_COSTLY: "The exact answer would cost too much to count",
    NoExact.ENDLESS: "The exact answer cannot be counted, as a deal can go on without limit",
    NoExact.BIASED: "A biased shuffle has no exact answer",
}
# One fair run in a hundred falls below the first.
_AGREES_FROM = 0.01
_STRAYS_FROM = 0.0001
SMALLEST_P_SHOWN = 1e-6
_FEWEST_STARS = 10
_MOST_STARS_ON_SCREEN = 22


def outcome_text(outcome: Outcome) -> str:
    if isinstance(outcome, bool):
        return "yes" if outcome else "no"
    if isinstance(outcome, tuple):
        return ", ".join(map(outcome_text, outcome))
    if isinstance(outcome, Fraction) and 10**_MOST_DECIMALS % outcome.denominator:
        return str(outcome)
    return (outcome or "(empty)") if isinstance(outcome, str) else number_text(outcome)


def range_text(first: Outcome, last: Outcome, view: View = View.EXACTLY) -> str:
    """Return the name of a run of bars, such as `2 to 4`, or of one, such as `at least 3`."""
    if first != last:
        return f"{outcome_text(first)} to {outcome_text(last)}"
    return f"{view.value} " * (view is not View.EXACTLY) + outcome_text(first)


def mean_text(mean: Fraction | float) -> str:
    value = round(float(mean), _TRUSTED_DECIMALS)
    if 0 < abs(value) < _SMALL_MEAN:
        return np.format_float_positional(value, 3, fractional=False, trim="-")
    return f"{value:z,.3f}".rstrip("0").removesuffix(".")


def figure_text(summary: Summary) -> str:
    """Return a summary at its briefest, such as `4.168%`, `equity 46.2%` or `pair 42.26%`."""
    match summary:
        case Chance():
            return percent(summary.value)
        case Mean():
            return mean_text(summary.value)
        case Showdown():
            return f"equity {percent(summary.equity)}"
        case Likeliest():
            return f"{outcome_text(summary.outcome)} {figure_text(summary.chance)}"
        case _:
            assert_never(summary)


def example_text(request: Request, example: Example, notation: str | None = None) -> str:
    """Return a hand's cards or, for piles, `north: … | south: …`."""
    piles = {
        name: write_cards([request.deck.cards[place] for place in pile], notation)
        for name, pile in example.items()
    }
    if request.deal.is_one_hand:
        return piles[LONE_PILE]
    return " | ".join(f"{name}: {cards.strip()}" for name, cards in piles.items())


def _interval_text(chance: Chance) -> str:
    return "95%: " + " to ".join(map(percent, chance.interval or ()))


def simulated_name(result: Result) -> str:
    """Return the label of simulated figures, which names a biased shuffle."""
    if result.question.method.is_fair:
        return "simulated"
    return f"simulated with {name_passes(result.request.method, result.request.passes)}"


def reference_name(result: Result) -> str:
    """Return the label of the counted figures. A fair shuffle's are not exact for another."""
    return "exact" if result.if_fair is None else "if fair"


def describe_rows(result: Result, rows: slice | Array) -> str:
    """Return the chance of these rows' outcomes, with its interval on a second line."""
    dealt = chance_of(result, rows, simulated=True)
    parts = []
    if (exact := result.exact_chance(rows)) is not None:
        parts.append(f"exact {percent(exact)}, {one_in(exact)}")
    if result.kept:
        parts.append(f"simulated {figure_text(dealt)}")
    if result.if_fair is not None:
        parts.append(f"if fair {figure_text(chance_of(result.if_fair, rows))}")
    return " · ".join(parts) + (f"\n{_interval_text(dealt)}" if result.kept else "")


def yes_no_text(result: Result) -> tuple[str, str]:
    """Return a yes/no question's answer, and a line for each engine's figure."""
    dealt = chance_of(result, result.yes_rows, simulated=True)
    answer = "not seen" if result.kept else "no answer"
    lines = []
    if (exact := result.exact_chance(result.yes_rows)) is not None:
        answer = f"{percent(exact)}  ·  {one_in(exact)}"
        lines.append(f"Exact: {big_number(exact.numerator)} / {big_number(exact.denominator)}")
    elif dealt.hits:
        answer = f"about {figure_text(dealt)}  ·  {one_in(dealt.value)}"
    if result.kept:
        name = capitalised(simulated_name(result))
        lines.append(f"{name}: {figure_text(dealt)} ({_interval_text(dealt)})")
    if result.if_fair is not None:
        lines.append(f"If fair: {figure_text(chance_of(result.if_fair, result.yes_rows))}")
    return answer, "\n".join(lines)


def equity_text(result: Result) -> str:
    """Return the line that leads a showdown's answer."""
    showdown = showdown_of(result)
    if showdown.interval is None:
        return f"Equity: {percent(showdown.equity)}, with ties shared"
    interval = " to ".join(map(percent, showdown.interval))
    return f"Equity: about {percent(showdown.equity)} (95%: {interval}), with ties shared"


def _kept_deals(result: Result, noun: str = "deal") -> str:
    return counted(result.kept, f"kept {noun}" if result.request.conditions else noun)


def status(result: Result, noun: str = "deal") -> str:
    """Return how the deals compare with the count, in a few plain words."""
    deals = _kept_deals(result, noun)
    if result.is_dealing:
        return f"{deals} so far"
    if result.is_counting:
        return f"{deals}; still counting exactly"
    if not result.dealt:
        return "No exact answer, and no deals" if result.no_exact else "No deals were simulated"
    if not result.kept:
        return f"None of {counted(result.dealt, 'deal')} met the condition"
    if result.reference.no_exact:
        return f"Simulated only, from {deals}"
    is_fair = result.question.method.is_fair
    against = "the exact answer" if is_fair else "a fair shuffle"
    if (test := result.agreement) is None:
        is_certain = len(result) == 1 and result.kept > 1
        return f"✓ {deals} agree" if is_certain else f"{deals}: too few to compare"
    if test.p_value >= _AGREES_FROM:
        return f"✓ {deals} agree" if is_fair else f"✓ {deals} agree with {against}"
    if test.p_value >= _STRAYS_FROM:
        return f"{deals} stray a little from {against}"
    return f"✗ {deals} disagree with {against}"


def details(result: Result) -> list[str]:
    """Return the sentences under an answer: progress, means, and how the engines agree."""
    lines = []
    if result.is_dealing:
        lines.append(f"{result.dealt:,} of {counted(result.request.deals, 'deal')} so far.")
    if result.question.kind is Kind.NUMBER:
        where = ", where there is one" * result.has_blank_row
        means = {simulated_name(result): mean_of(result, simulated=True)} if result.kept else {}
        if is_exact(result.reference):
            means[reference_name(result)] = mean_of(result.reference)
        texts = (
            f"{capitalised(name)}: mean {mean.value:z,.3f}, sd {mean.deviation:,.3f}{where}."
            for name, mean in means.items()
        )
        lines.append("   ".join(texts))
    if result.request.conditions and result.dealt:
        lines.append(f"{result.kept:,} of {counted(result.dealt, 'deal')} met the condition.")
    elif result.kept < result.dealt and any(p.hand_range for p in result.request.deal.piles):
        lines.append(f"{result.kept:,} of {counted(result.dealt, 'deal')} met the ranges.")
    return [line for line in (*lines, _agreement(result)) if line]


def _agreement(result: Result) -> str:
    if result.is_counting:
        return "Still counting the exact answer…"
    if why := result.reference.no_exact:
        advice = "these figures are simulated" if result.dealt else "simulate some deals instead"
        return f"{_NO_EXACT[why]}; {advice}."
    if not result.kept:
        return ""
    if (test := result.agreement) is None:
        return "Only one outcome is possible." if len(result) == 1 else "Too few deals to compare."
    p_value = f"p = {test.p_value:.2g}" if test.p_value >= SMALLEST_P_SHOWN else "p < 0.000001"
    evidence = f"(χ² = {test.statistic:,.1f} on {test.freedom:,} df, {p_value})"
    exact = "the exact answer" if result.if_fair is None else "a fair shuffle's exact answer"
    if test.p_value >= _AGREES_FROM:
        return f"The deals agree with {exact} {evidence}."
    if test.p_value >= _STRAYS_FROM:
        rarity = one_in(test.p_value)
        return f"The deals stray from {exact}, as {rarity} fair runs would {evidence}."
    return f"The deals disagree with {exact} {evidence}."


def figures(
    result: Result,
    view: View = View.EXACTLY,
    *,
    on_screen: bool = False,
    starts: Array | None = None,
) -> Figures:
    """Return the result as a table. Each heading says what its figures are, wherever they go.

    `on_screen`, a number's counts have their asterisks, and the total of the ways is in their
    heading. With `starts`, each row adds up the outcomes from one start to the next.
    """

    def by_row(amounts: Array) -> Array:
        return view.running(amounts) if starts is None else np.add.reduceat(amounts, starts)

    reference = result.reference
    hits = by_row(result.counts)
    kept = result.kept
    cells: list[tuple[Column, Callable[[int], object]]] = []

    def add(cell: Callable[[int], object], column: Column) -> None:
        cells.append((column, cell))

    if starts is None:
        add(result.outcome, Column(view.heading, outcome_text))
    else:
        ends = pairwise([*starts.tolist(), len(result)])
        names = [
            range_text(result.outcome(start), result.outcome(stop - 1)) for start, stop in ends
        ]
        add(names.__getitem__, Column(view.heading))
    if kept:
        heading = "Count" if on_screen else "Simulated count"
        add(lambda at: int(hits[at]), Column(heading, "{:,}".format))
        if on_screen and result.question.kind is Kind.NUMBER and view is View.EXACTLY:
            in_all = _stars_on_screen(int(hits.max()), kept)
            most = len(_stars(int(hits.max()), kept, in_all))
            column = Column(f"Each * is {100 / in_all:g}%", stars=most)
            add(lambda at: _stars(int(hits[at]), kept, in_all), column)
        add(lambda at: int(hits[at]) / kept, Column("Simulated", percent, spare=1))
    if reference.ways is not None:
        ways = by_row(reference.ways)
        exact = Column(capitalised(reference_name(result)), percent)
        add(lambda at: Fraction(ways[at], reference.total), exact)
    if kept:
        add(lambda at: wilson_interval(int(hits[at]), kept)[0], Column("95% from", percent, 3))
        add(lambda at: wilson_interval(int(hits[at]), kept)[1], Column("95% to", percent, 3))
    if is_exact(result):
        of_total = f", of {big_number(reference.total or 0)}" * on_screen
        add(lambda at: ways[at], Column(f"Ways{of_total}", big_number, spare=2))
        if not on_screen:
            add(lambda at: result.total, Column("Out of", big_number))
    columns = tuple(column for column, _ in cells)
    return Figures(columns, len(hits), lambda at: [cell(at) for _, cell in cells])


def histogram_heading(result: Result) -> str:
    """Return what `histogram_text` shows, which must not be taken for the exact answer."""
    return f"Counts in {_kept_deals(result)}, {simulated_name(result)}"


def _stars_in_all(largest: int, deals: int) -> int:
    """Return how many asterisks stand for all the deals: 100, or more for a flat histogram."""
    in_all = 100
    while largest * in_all < _FEWEST_STARS * deals:
        in_all *= 10
    return in_all


def _stars_on_screen(largest: int, deals: int) -> int:
    """Return `_stars_in_all`, or fewer if the longest bar would not fit beside the plot."""
    in_all = _stars_in_all(largest, deals)
    fewer = (in_all // size for size in round_sizes())
    return next(n for n in fewer if len(_stars(largest, deals, n)) <= _MOST_STARS_ON_SCREEN)


def _stars(count: int, deals: int, in_all: int) -> str:
    return "*" * ((2 * count * in_all + deals) // (2 * deals))


def histogram_text(result: Result) -> str:
    """Return lines such as `9: 20099 *****`. A star is 1% of the deals, or less when flat."""
    if not result.kept:
        return ""
    in_all = _stars_in_all(int(result.counts.max()), result.kept)
    lines = []
    for row, count in enumerate(result.counts.tolist()):
        if count:
            stars = _stars(count, result.kept, in_all)
            lines.append(f"{outcome_text(result.outcome(row))}: {count} {stars}".rstrip())
    return "\n".join(lines)
