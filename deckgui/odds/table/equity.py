"""Each known hand's share of the pot at a showdown. Those who tie split it evenly."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from fractions import Fraction

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Table
from deckgui.core.words import brief_percent
from deckgui.odds.engine.exact.budget import BUDGET, Budget, OverBudget
from deckgui.odds.engine.exact.counting import count_exactly
from deckgui.odds.engine.simulate.tally import Tally, simulate
from deckgui.odds.expressions.tree import (
    Expression,
    Measured,
    compared,
    constant,
    folded,
    times,
)
from deckgui.odds.language.question import Question
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import is_call
from deckgui.odds.table.from_here import question_from_here
from deckgui.odds.table.known_piles import is_closed, seats_of

# The answer's own count is running too, and comes first.
_BUDGET = BUDGET // 10
# With so many deals, 19 estimates in 20 are within a point.
_FEWEST_DEALS = 10_000
# Each hand takes one bit of an outcome.
_MOST_HANDS = 50


def equities_for(request: Request, table: Table) -> Job[dict[int, str]]:
    """Return each known hand's equity in words, by seat, if the question is one showdown."""
    yield Progress(0)
    with suppress(InputError):
        if is_call(request.asked, "showdown"):
            question = question_from_here(request, table)
            return (yield from _equities(question, seats_of(request, table)))
    return {}


def _equities(question: Question, seats: Sequence[int | None]) -> Job[dict[int, str]]:
    (showdown,) = question.columns
    hands = _hands_by_owner(showdown)
    known = {
        seat: bit
        for bit, pile in enumerate(hands)
        if (seat := seats[pile]) is not None and is_closed(question.piles, pile)
    }
    if not known or len(hands) > _MOST_HANDS:
        return {}
    winners = _winners(list(hands.values()))
    question = question.with_trees(lambda tree: winners if tree is showdown else tree)
    try:
        exact = yield from count_exactly(question, Budget(_BUDGET))
    except OverBudget:
        tally = yield from _dealt(question)
        if tally.counts.sum() < _FEWEST_DEALS:  # A condition has kept too few.
            return {}
        seen = dict(zip(tally.keys.tolist(), tally.counts.tolist(), strict=True))
        return {seat: f"≈{float(_share(seen, bit)):.0%} equity" for seat, bit in known.items()}
    ways = dict(zip(exact.keys.tolist(), exact.ways.tolist(), strict=True))
    return {seat: f"{brief_percent(_share(ways, bit))} equity" for seat, bit in known.items()}


def _hands_by_owner(showdown: Expression) -> dict[int, Measured]:
    """Return each hand's strength by its pile, if each is one whole pile and what all share."""
    hands = {node.measure: node for node in showdown.walk() if isinstance(node, Measured)}
    shared = set.intersection(*(set(hand.selection.parts) for hand in hands))
    owners = {}
    for hand, reading in hands.items():
        own = [part for part in hand.selection.parts if part not in shared]
        if len(own) == 1 and own[0].place is None:
            owners[own[0].pile] = reading
    return owners if len(owners) == len(hands) else {}


def _winners(hands: Sequence[Measured]) -> Expression:
    """Return an expression with a bit set for each hand that is as strong as any."""
    best = folded("max", hands)
    bits = (times(compared(hand, "==", best), constant(1 << at)) for at, hand in enumerate(hands))
    return folded("+", [constant(0), *bits])


def _dealt(question: Question) -> Job[Tally]:
    last = Tally()
    with closing(simulate(question, threads=1)) as tallies:
        for tally in tallies:
            last = tally
            yield Progress(0)
    return last


def _share(ways: Mapping[int, int], bit: int) -> Fraction:
    """Return one hand's share of the pot, from the ways to each set of winners."""
    won = (Fraction(n, winners.bit_count()) for winners, n in ways.items() if winners >> bit & 1)
    return sum(won, Fraction(0)) / sum(ways.values())
