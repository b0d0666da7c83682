"""Showdowns over one board, counted without listing the boards.

Each player's own cards are known, or are one or two to come, from a range or from the whole deck.
`matchups` sorts the deals, and `heads_up` is a quicker way to count two players.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from deckgui.core.arrays import Array, sum_by_key
from deckgui.core.jobs import Job, Progress
from deckgui.odds.engine.exact import heads_up
from deckgui.odds.engine.exact.budget import Budget
from deckgui.odds.engine.exact.distribution import (
    NO_DEALS,
    Algorithm,
    DrawnDeal,
    Readings,
    WeightedRows,
)
from deckgui.odds.engine.exact.matchups import Boards, Matchups, Pass
from deckgui.odds.engine.problem import Problem
from deckgui.odds.engine.simulate.dealer import deal
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Untrackable
from deckgui.odds.words.ranges import ranges_in
from deckgui.shuffles.batches import batch_random

# For each seat, on each kind of board in each matchup.
_CELL_COST = 8
_CELLS_AT_ONCE = 40_000
_DEALS_AT_ONCE = 20_000


def count_boards(
    problem: Problem, measures: Sequence[Measure], budget: Budget
) -> Job[WeightedRows]:
    """Return a row for each outcome. Raise Untrackable for another question, or too large a one."""
    # The first pass scores some boards wrongly, and could divide by a zero that no deal has.
    if any(root.can_fail for root in (*problem.columns, problem.given)):
        raise Untrackable
    matchups = Matchups(problem, measures)
    yield Progress(0)
    if not (passes := matchups.passes()):
        return NO_DEALS
    is_heads_up = heads_up.is_heads_up(matchups)
    if (cost := sum(map(heads_up.cost if is_heads_up else _cost, passes))) > budget.left:
        raise Untrackable
    budget.spend(cost)
    outcomes = partial(_outcomes, problem, matchups)
    found = []
    if is_heads_up:
        deals, _ = yield from heads_up.results(matchups, passes)
        # Strengths are only ever compared, so any in the right order will do.
        found.append(outcomes(np.array([[0, 1, 2], [1, 1, 1]]), deals.sum(axis=1)))
    else:
        for done, each in enumerate(passes):
            for boards in each.boards:
                for strengths, weights in _scored(matchups, each, boards):
                    yield Progress(done / len(passes))
                    found.append(outcomes(strengths, weights))
    keys, weights = sum_by_key(*map(np.concatenate, zip(*found, strict=True)))
    keys, weights = keys[weights > 0], weights[weights > 0]
    return WeightedRows(keys, weights, partial(_draw, problem, keys), algorithm=Algorithm.BOARDS)


def _cost(each: Pass) -> int:
    cells = sum(len(boards.matchups) * boards.plain_columns.size for boards in each.boards)
    return _CELL_COST * len(each.seats) * cells


def _outcomes(
    problem: Problem, matchups: Matchups, strengths: Sequence[Array] | Array, weights: Array
) -> tuple[Array, Array]:
    """Return the keys of the outcomes of `strengths[seat, row]`, and the weight of each."""
    hands = (seat.hand for seat in matchups.seats if seat.hand)
    readings: dict[Measure, Array] = dict(zip(hands, strengths, strict=True))
    readings |= dict.fromkeys(ranges_in(problem.given).values(), np.array(1))
    kept, keys = problem.evaluate(Readings(readings, len(weights)))
    return sum_by_key(keys.astype(np.int64), weights[kept])


def _scored(matchups: Matchups, each: Pass, boards: Boards) -> Iterator[tuple[list[Array], Array]]:
    """Yield each hand's strength in some matchups on each kind of board, and the deals of each.

    After the first pass, a negative number of deals takes back those that it scored wrongly.
    """
    seats = [at for at, seat in enumerate(matchups.seats) if seat.hand]
    flushes = [matchups.flush_strengths(each.seats[at], boards.suited) for at in seats]
    deals = sum(np.bincount(of_deals) for of_deals in each.of_deals)
    step = max(1, _CELLS_AT_ONCE // boards.plain_columns.size)
    for start in range(0, len(boards.matchups), step):
        some = boards.matchups[start : start + step]
        suited, offsuit = each.cards_drawn(some)
        ways = np.take(deals, some)[:, None] * boards.offsuit.ways(offsuit)
        weights = ways[:, :, None] * boards.suited.ways(suited)[:, None]
        plain = [
            matchups.plain_strengths[each.seats[at].plain_rows[each.classes[at, some]]].take(
                boards.plain_columns, axis=1
            )
            for at in seats
        ]
        cells = np.flatnonzero(weights)
        weights = weights.take(cells)
        if not each.is_first:
            true = (
                np.maximum(own, strengths[rows[each.classes[at, some]], None])
                for at, own, (strengths, rows) in zip(seats, plain, flushes, strict=True)
            )
            yield [own.take(cells) for own in true], weights
        yield [own.take(cells) for own in plain], weights if each.is_first else -weights


def _draw(
    problem: Problem, keys: Array, rows: list[int], rng: random.Random
) -> Job[list[DrawnDeal]]:
    """Return a deal for each of these rows, by dealing until each outcome has come often enough.

    The rows are possible, and there are few enough boards that none is very rare.
    """
    waiting = defaultdict(list)
    for at, key in enumerate(keys[rows].tolist()):
        waiting[key].append(at)
    found: dict[int, DrawnDeal] = {}
    generator = batch_random(str(rng.random()))
    while len(found) < len(rows):
        yield Progress(len(found) / len(rows))
        deals = yield from deal(problem, problem.piles_needed, _DEALS_AT_ONCE, generator)
        kept, dealt = problem.evaluate(deals)
        piles = list(map(deals.pile, range(problem.piles_needed)))
        for key, places in waiting.items():
            for row in np.arange(deals.width)[kept][dealt == key][: len(places)].tolist():
                found[places.pop()] = [pile.hand(row) for pile in piles]
    return [found[at] for at in range(len(rows))]
