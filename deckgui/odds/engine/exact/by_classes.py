"""Counting piles of fixed sizes: each class of cards is shared out among the segments in turn.

The state has a row for each kind of partial deal. Rows that come to agree are merged.
"""

import math
import random
from collections.abc import Sequence

import numpy as np

from deckgui.core.arrays import Array, group_rows
from deckgui.core.jobs import Job, Progress
from deckgui.odds.engine.exact.backtracking import ClassMerge, cards_by_segment
from deckgui.odds.engine.exact.bottoming import choice_factors
from deckgui.odds.engine.exact.budget import CALL_COST, Budget
from deckgui.odds.engine.exact.classes import CardClass, card_classes
from deckgui.odds.engine.exact.distribution import (
    NO_DEALS,
    Algorithm,
    DrawnDeal,
    Readings,
    WeightedRows,
    evaluated,
    integers,
    product,
    row_cost,
)
from deckgui.odds.engine.exact.order import Events, OrderTracker
from deckgui.odds.engine.exact.pruning import Pruner
from deckgui.odds.engine.exact.redraws import split_by_redraws
from deckgui.odds.engine.exact.segments import Segment, fill_piles
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Interval, State, Step, Untrackable
from deckgui.odds.expressions.tree import Expression, Measured
from deckgui.odds.model.rules import Redraw
from deckgui.odds.words.first import First
from deckgui.odds.words.pile_size import Redraws

_ROW_COST = 40
# By the bytes in each cell. The widest are hashed as well as copied.
_COLUMN_COSTS = {1: 4, 2: 5, 4: 6, 8: 18}
_STEP_CALLS = 5
_READING_COST = 100
# The column of how many cards of the present class are gone.
_USED = "used"


class ClassCount:
    """The count by classes. Making it raises Untrackable if a measure needs the walk.

    Beside the trackers' columns, the state has one under each segment's index, of how many cards
    that segment still needs.

    Where a pile puts cards under the deck, it counts only the deals in which so many are `going`.
    """

    def __init__(
        self,
        problem: Problem,
        measures: Sequence[Measure],
        segments: Sequence[Segment],
        budget: Budget,
        going: int = 0,
    ) -> None:
        self._going = going
        # The weight of all deals, counted here or not. It is set only where cards go under.
        self.total = 0
        self._problem = problem
        self._segments = segments
        self._budget = budget
        self._classes = card_classes(problem, measures)
        budget.spend(CALL_COST * _STEP_CALLS * len(self._classes) * len(segments))
        read = [m for m in measures if any(m in segment.place_groups for segment in segments)]
        # These read no card, or else the redraws, which are filled in last.
        self._zeros = [measure for measure in measures if measure not in read]
        self._firsts = [measure for measure in read if isinstance(measure, First)]
        self._order, self._ordered_segment = self._order_tracker()
        self._steps = {m: self._steps_of(m) for m in read if not isinstance(m, First)}
        self._trackers = {measure: measure.tracker(steps) for measure, steps in self._steps.items()}
        self._steps_done = dict.fromkeys(self._steps, 0)
        self._known_left = {m: sum(step.known for step in s) for m, s in self._steps.items()}
        rules = enumerate(pile.rule for pile in problem.relevant_piles)
        redraws = ((index, rule.test) for index, rule in rules if isinstance(rule, Redraw))
        first: tuple[int | None, Expression | None] = next(redraws, (None, None))
        self._redrawn, self._keep_test = first
        roots = [*problem.columns, problem.given, *filter(None, [self._keep_test])]
        if self._redrawn is not None and (bottoming := problem.piles[self._redrawn].bottoming):
            roots += [Measured(measure=m) for m in (bottoming.lands_dealt, bottoming.lands_kept)]
        # A redraw's chance of passing is taken over every deal, so then none can be dropped.
        self._pruner = Pruner(roots, None if self._keep_test else problem.given, self._trackers)
        self._state: State = {
            at: np.array([len(segment.positions)], np.int32) for at, segment in enumerate(segments)
        }
        self._weights: Array = np.ones(1, np.int64)
        self._merges: list[ClassMerge] | None = None

    def _steps_of(self, measure: Measure) -> list[Step]:
        return [
            Step(
                card=card_class.example,
                place_group=segment.place_groups[measure],
                known=_known_in(segment, card_class),
                free=len(segment.positions) if segment.replaces else len(card_class.free),
            )
            for card_class in self._classes
            for segment in self._segments
            if measure in segment.place_groups and _takes_part(segment, card_class)
        ]

    def _order_tracker(self) -> tuple[OrderTracker | None, int | None]:
        """Return the tracker of any `first` measures, and the one segment that they read."""
        if not self._firsts:
            return None, None
        reading = [
            at for at, s in enumerate(self._segments) if s.place_groups.keys() & set(self._firsts)
        ]
        segment = self._segments[reading[0]]
        if len(reading) > 1 or segment.replaces or len(self._firsts[0].selection.parts) > 1:
            raise Untrackable
        tests = [measure.values for measure in self._firsts]
        return OrderTracker(tests, segment.known, len(segment.positions)), reading[0]

    def count_rows(self, for_drawing: bool) -> Job[WeightedRows]:
        """Count the deals. `for_drawing` records the merges, so that deals can be drawn."""
        self._merges = [] if for_drawing else None
        free_left = self._problem.pool
        for card_class in self._classes:
            free_left -= len(card_class.free)
            sharing = [at for at, s in enumerate(self._segments) if _takes_part(s, card_class)]
            for at in sharing:
                yield Progress(1 - free_left / max(self._problem.pool, 1))
                if len(self._weights):
                    yield from self._share(card_class, at, free_left, is_last=at == sharing[-1])
        if not len(self._weights):
            return NO_DEALS
        return (yield from self._read_rows())

    def _range(self, card_class: CardClass, at: int, free_left: int) -> tuple[Array, Array]:
        """Return the fewest and the most cards of the class that a segment can take, by row."""
        state = self._state
        needed = state[at]
        available = len(card_class.free) - state.get(_USED, 0)
        if self._segments[at].replaces:
            return needed * (free_left == 0), needed * (available > 0)
        # Whatever this segment and the earlier ones still lack must come from later classes.
        earlier = [state[other] for other in range(at) if not self._segments[other].replaces]
        return np.maximum(sum(earlier, needed) - free_left, 0), np.minimum(needed, available)

    def _ways(self, card_class: CardClass, at: int, fewest: int, most: int) -> tuple[Array, Array]:
        """Return a table of the ways to take each number of cards, and each row's line in it."""
        state = self._state
        zeros = np.zeros(len(self._weights), np.intp)
        replaces = self._segments[at].replaces
        if _USED not in state and not replaces:
            return integers(_ways_to_take(len(card_class.free), None, fewest, most))[None], zeros
        available = len(card_class.free) - state.get(_USED, zeros)
        needed = state[at] if replaces else zeros
        span = int(needed.max()) + 1
        cases, lines = _numbered(available.astype(np.int64) * span + needed)
        bits = most * (span * len(card_class.free)).bit_length()
        self._budget.spend_on_one_step(len(cases) * (most - fewest + 1) * (200 + bits // 8))
        table = [
            ways
            for size, places in (divmod(case, span) for case in cases)
            for ways in _ways_to_take(size, places if replaces else None, fewest, most)
        ]
        return integers(table).reshape(len(cases), -1), lines

    def _share(self, card_class: CardClass, at: int, free_left: int, is_last: bool) -> Job[None]:
        """Split each row by how many cards of a class a segment takes, then merge equal rows."""
        fewest, most = self._range(card_class, at, free_left)
        choices = np.maximum(most - fewest + 1, 0)
        rows = int(choices.sum())
        if not rows:
            self._weights = self._weights[:0]
            return
        low = int(fewest.min())
        ways, lines = self._ways(card_class, at, low, int(most.max()))
        prunes = self._pruner.wants(rows)
        extra = len(self._segments[at].place_groups) + self._pruner.cost() * prunes
        columns = len(self._state) + extra
        copying = sum(_COLUMN_COSTS[column.itemsize] for column in self._state.values())
        each_row = _ROW_COST + copying + _COLUMN_COSTS[2] * extra + row_cost(self._weights, ways)
        self._budget.spend_on_one_step(CALL_COST * columns + rows * each_row)

        parents = np.repeat(np.arange(len(choices)), choices)
        offsets = np.cumsum(choices) - choices - fewest
        taken = (np.arange(rows) - offsets[parents]).astype(np.int32)
        state = {name: column.take(parents) for name, column in self._state.items()}
        state[at] -= taken
        used = state.pop(_USED, 0) + taken * (not self._segments[at].replaces)
        if not is_last:
            state[_USED] = used
        limits = self._track(state, card_class, at, taken, prunes)
        if prunes and (kept := self._pruner.prune(state, rows, limits)) is not None:
            state = {name: column.take(kept) for name, column in state.items()}
            parents = parents.take(kept)
            taken = taken.take(kept)
        if not len(parents):
            self._weights = self._weights[:0]
            return

        yield Progress(1 - free_left / max(self._problem.pool, 1))
        order, starts = group_rows(list(state.values()), len(parents))
        parents = parents.take(order)
        taken = taken.take(order)
        weights = product(self._weights.take(parents), ways[lines.take(parents), taken - low])
        if self._merges is not None:
            merge = ClassMerge(
                card_class=card_class,
                segment=at,
                taken=taken,
                starts=np.append(starts, len(parents)).astype(np.int32),
                parents=parents.astype(np.int32),
                weights=weights,
            )
            self._merges.append(merge)
        self._weights = np.add.reduceat(weights, starts)
        survivors = order.take(starts)
        self._state = {name: column.take(survivors) for name, column in state.items()}

    def _track(
        self, state: State, card_class: CardClass, at: int, taken: Array, with_limits: bool
    ) -> dict[Measure, Interval | None]:
        """Step the trackers that read a segment. Return their limits, if `with_limits`."""
        segment = self._segments[at]
        if self._order and at == self._ordered_segment:
            self._order.take(state, card_class.example, taken)
        known = _known_in(segment, card_class)
        limits = {}
        for measure in filter(self._trackers.__contains__, segment.place_groups):
            step = self._steps_done[measure]
            self._steps_done[measure] += 1
            self._known_left[measure] -= known
            own = (
                state[other] for other, s in enumerate(self._segments) if measure in s.place_groups
            )
            to_come = sum(own) + self._known_left[measure]
            tracker = self._trackers[measure]
            tracker.take(state, step, taken + known, np.asarray(to_come))
            if with_limits:
                limits[measure] = tracker.limits(state, step, np.asarray(to_come))
        return limits

    def _read_rows(self) -> Job[WeightedRows]:
        """Return the finished rows, split by the order of their cards and by redraws."""
        state = self._state
        weights = self._weights
        readings = self._pruner.readings(state)
        readings |= dict.fromkeys(self._zeros, np.zeros(len(weights), np.int64))
        for measure, tracker in self._trackers.items():
            self._budget.spend(_READING_COST * len(weights))
            yield Progress(1)
            readings[measure] = tracker.read(state)
        origins: Array = np.arange(len(weights))
        events: list[Events] = []
        if self._order:
            origins, weights, events = yield from self._order.expand(state, weights, self._budget)
            readings = {measure: reading[origins] for measure, reading in readings.items()}
            for bit, first in enumerate(self._firsts):
                readings[first] = self._order.read_places(events, bit)
        tries: Array = np.arange(len(weights))
        if self._redrawn is not None:
            tries, weights, readings = self._keep_hands(self._redrawn, weights, readings)

        def draw(rows: list[int], rng: random.Random) -> Job[list[DrawnDeal]]:
            picked = tries[rows].tolist()
            runs = [events[row] if events else () for row in picked]
            return self._draw(origins[picked].tolist(), runs, rng)

        problem = self._problem.with_trees(self._pruner.rewritten)
        env = Readings(readings, len(weights))
        counts_deals = not self._order and self._redrawn is None
        return evaluated(problem, env, weights, draw, Algorithm.CLASSES, counts_deals=counts_deals)

    def _keep_hands(
        self, pile: int, weights: Array, readings: dict[Measure, Array]
    ) -> tuple[Array, Array, dict[Measure, Array]]:
        """Return the rows under a redraw rule: the source, weight and readings of each."""
        assert self._keep_test is not None
        test = self._pruner.rewritten(self._keep_test)
        counters = [measure for measure in self._zeros if isinstance(measure, Redraws)]
        width = len(weights)

        def passes_after(redraws: int) -> Array:
            so_far = dict.fromkeys(counters, np.full(width, redraws))
            return np.broadcast_to(test.evaluate(Readings(readings | so_far, width)), width)

        rows, redraws, weights = split_by_redraws(
            self._problem, pile, passes_after, weights, np.zeros(width, np.intp), self._budget
        )
        if bottoming := (redrawn := self._problem.piles[pile]).bottoming:
            lands = readings[bottoming.lands_dealt][rows]
            lands_going = lands - readings[bottoming.lands_kept][rows]
            factors, common = choice_factors(redrawn, self._going, lands, lands_going)
            self.total = int(weights.sum()) * common
            chosen = np.flatnonzero(factors * (bottoming.count(redraws) == self._going))
            # The count gave each choice of cards an equal part of its hand's weight.
            choices = integers([math.comb(redrawn.draws, self._going)])
            weights = product(product(weights[chosen], factors[chosen]), choices)
            rows, redraws = rows[chosen], redraws[chosen]
        kept = {measure: reading[rows] for measure, reading in readings.items()}
        return rows, weights, kept | dict.fromkeys(counters, redraws)

    def _draw(
        self, rows: list[int], runs: list[Events], rng: random.Random
    ) -> Job[list[DrawnDeal]]:
        assert self._merges is not None
        deals: list[DrawnDeal] = []
        for row, events in zip(rows, runs, strict=True):
            yield Progress(len(deals) / len(rows))
            shared = cards_by_segment(self._merges, row, self._segments, rng)
            cards = [rng.sample(each, len(each)) for each in shared]
            if self._order and self._ordered_segment is not None:
                ordered = cards[self._ordered_segment]
                ordered[:] = self._order.arrange(ordered, events, rng)
            deals.append(fill_piles(self._problem, self._segments, cards, rng))
        return deals


def _known_in(segment: Segment, card_class: CardClass) -> int:
    return len(set(segment.known).intersection(card_class.known)) if card_class.known else 0


def _takes_part(segment: Segment, card_class: CardClass) -> bool:
    return bool(segment.positions and card_class.free) or _known_in(segment, card_class) > 0


def _numbered(values: Array) -> tuple[list[int], Array]:
    """Return the distinct values, and each value's index among them."""
    low = int(values.min())
    present = np.bincount(values - low) > 0
    return (np.flatnonzero(present) + low).tolist(), (np.cumsum(present) - 1).take(values - low)


def _ways_to_take(size: int, places: int | None, fewest: int, most: int) -> list[int]:
    """Return the ways to take from `fewest` to `most` of `size` cards.

    They are taken as a set or, with replacement, into some of `places` places.
    """
    among = size if places is None else places
    row = [math.comb(among, fewest) * (1 if places is None else size**fewest)]
    for taken in range(fewest, most):
        row.append(row[-1] * (among - taken) // (taken + 1) * (1 if places is None else size))
    return row
