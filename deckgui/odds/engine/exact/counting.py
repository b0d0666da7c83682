"""The exact engine's entrance: it picks the quickest way of counting that fits the question."""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array, sum_by_key
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.odds.engine.exact.boards import count_boards
from deckgui.odds.engine.exact.bottoming import joined
from deckgui.odds.engine.exact.budget import Budget, OverBudget
from deckgui.odds.engine.exact.by_classes import ClassCount
from deckgui.odds.engine.exact.classes import needed_measures
from deckgui.odds.engine.exact.distribution import (
    Algorithm,
    DrawnDeal,
    Readings,
    WeightedRows,
    evaluated,
)
from deckgui.odds.engine.exact.listing import Listing
from deckgui.odds.engine.exact.segments import Segment, fill_piles, find_segments
from deckgui.odds.engine.exact.sums import count_sums
from deckgui.odds.engine.exact.walk import Walk
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Untrackable
from deckgui.odds.expressions.values import Kind
from deckgui.odds.words.pile_size import Redraws
from deckgui.odds.words.poker import HAND
from deckgui.odds.words.ranges import ranges_in
from deckgui.odds.words.showdown import Strength
from deckgui.odds.words.sums import Sum
from deckgui.odds.words.varying import Varying

_MOST_OF_A_DECK = 44
_MOST_RANKS = 11


@dataclass(frozen=True)
class Exact:
    """An exact distribution: the number of `ways` to each outcome, out of `total`."""

    # The outcomes' keys, ascending.
    keys: Array
    ways: Array
    total: int
    algorithm: Algorithm = Algorithm.CLASSES


def count_exactly(problem: Problem, budget: Budget | None = None) -> Job[Exact]:
    """Return the exact distribution. Raises OverBudget, or InputError if no deal is possible."""
    rows = yield from count_rows(problem, budget or Budget())
    keys, ways = sum_by_key(rows.keys.astype(np.int64), rows.weights)
    if not len(keys):
        raise InputError("The condition is impossible: no deal meets it.", "given")
    if len(keys) > problem.outcomes.limit:
        raise OverBudget
    ways = ways.astype(object)
    if not rows.counts_deals:
        ways //= math.gcd(*ways)  # Its units would mean nothing to a reader.
    elif not problem.piles_needed and problem.piles[0].is_plain:
        ways *= math.comb(problem.pool, problem.piles[0].draws)
    return Exact(keys, ways, int(ways.sum()), rows.algorithm)


def count_rows(problem: Problem, budget: Budget, for_drawing: bool = False) -> Job[WeightedRows]:
    """Return the rows of the first algorithm that fits. `for_drawing` lets deals be drawn."""
    measures = needed_measures(problem)
    try:
        if (pile := problem.bottoming_pile) is not None:
            return (yield from _count_with_bottom(problem, pile, budget, for_drawing))
        segments = find_segments(problem, [m for m in measures if not isinstance(m, Redraws)])
        with suppress(Untrackable):
            return (yield from count_boards(problem, measures, budget))
        with suppress(Untrackable):
            return (yield from Listing(problem, measures, segments, budget).count_rows())
        if _is_a_hopeless_showdown(problem, measures, segments):
            raise OverBudget
        # Few classes with widely spread values suit the general way better.
        with suppress(Untrackable, OverBudget):
            return (yield from _count_one_sum(problem, measures, segments))
        return (yield from ClassCount(problem, measures, segments, budget).count_rows(for_drawing))
    except Untrackable:
        pass
    except OverBudget:
        if not any(isinstance(measure, Varying) for measure in measures):
            raise  # Only where places matter can the walk be the cheaper.
    return (yield from Walk(problem, measures, budget).count_rows(for_drawing))


def _count_with_bottom(
    problem: Problem, index: int, budget: Budget, for_drawing: bool
) -> Job[WeightedRows]:
    """Count by classes, once for each number of cards that a pile can put under the deck."""
    bottoming = problem.piles[index].bottoming
    assert bottoming is not None
    measures = needed_measures(problem)
    of_cards = [measure for measure in measures if not isinstance(measure, Redraws)]
    counts = []
    for going in sorted(set(bottoming.counts)):
        segments = find_segments(problem, of_cards, going)
        count = ClassCount(problem, measures, segments, budget, going)
        counts.append((going, (yield from count.count_rows(for_drawing)), count.total))
    return joined(index, counts)


def _is_a_hopeless_showdown(
    problem: Problem, measures: Sequence[Measure], segments: Sequence[Segment]
) -> bool:
    """Whether a whole board and a hand are to come, from most of a deck.

    Such a count runs out of budget near halfway, so it is not begun.
    """
    ranges = ranges_in(problem.given)
    if problem.kind is not Kind.SHOWDOWN or len(problem.given.measures) > len(ranges):
        return False
    hands = [measure for measure in measures if isinstance(measure, Strength)]
    if len(hands) < 2 or len(hands) + len(ranges) < len(measures):
        return False
    shared = sum(len(each.positions) for each in segments if len(each.place_groups) == len(hands))
    own = sum(len(each.positions) for each in segments if len(each.place_groups) == 1)
    faces = set(zip(hands[0].values[: problem.pool], hands[0].suits, strict=False))
    is_most_of_a_deck = len(faces) >= _MOST_OF_A_DECK and len(dict(faces)) >= _MOST_RANKS
    return shared >= HAND and own >= 2 and is_most_of_a_deck


def _count_one_sum(
    problem: Problem, measures: Sequence[Measure], segments: Sequence[Segment]
) -> Job[WeightedRows]:
    is_plain = all(pile.is_plain for pile in problem.relevant_piles)
    if not (is_plain and len(measures) == len(segments) == 1 and isinstance(measures[0], Sum)):
        raise Untrackable
    values = measures[0].values
    segment = segments[0]
    known = sum(values[card] for card in segment.known)
    totals, ways, draw_hands = yield from count_sums(values[: problem.pool], len(segment.positions))

    def draw(rows: list[int], rng: random.Random) -> Job[list[DrawnDeal]]:
        hands = yield from draw_hands(rows, rng)
        return [fill_piles(problem, segments, [hand], rng) for hand in hands]

    env = Readings({measures[0]: known + totals}, len(ways))
    return evaluated(problem, env, ways, draw, Algorithm.SUM)
