"""Counting by listing every hand, where one set of cards is all that is unknown.

It suits the measures that no tracker follows well, such as an Omaha hand. Cards of one class are
alike, so a hand is a multiset of classes, with the number of ways to draw it.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.odds.engine.exact.budget import CALL_COST, Budget
from deckgui.odds.engine.exact.classes import card_classes
from deckgui.odds.engine.exact.distribution import Algorithm, DrawnDeal, WeightedRows
from deckgui.odds.engine.exact.segments import Segment, fill_piles
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.tracker import Untrackable

_ROW_COST = 60
_CARD_COST = 10
# Every hand is kept in memory, so that examples can be drawn.
_MOST_HANDS = 3_000_000
_MOST_CARDS = 20
# Cards read between the moments at which the count can be cancelled.
_CARDS_A_STEP = 2_000_000
_MOST_HANDS_A_STEP = 50_000


@dataclass(frozen=True)
class _Hands:
    """Multisets of classes. The last axis of each array is the hand."""

    # As `classes[place, hand]`, ascending down each column.
    classes: Array
    # How many cards of its last class each has.
    repeats: Array
    ways: Array

    def take(self, hands: slice) -> "_Hands":
        return _Hands(self.classes[:, hands], self.repeats[hands], self.ways[hands])


class Listing:
    """The count of one unknown hand or board. Making it raises Untrackable unless it fits."""

    def __init__(
        self,
        problem: Problem,
        measures: Sequence[Measure],
        segments: Sequence[Segment],
        budget: Budget,
    ) -> None:
        unknown = [segment for segment in segments if segment.positions]
        is_plain = all(pile.is_plain for pile in problem.relevant_piles)
        is_wanted = any(measure.is_best_listed for measure in measures)
        if not (is_plain and is_wanted and len(unknown) == 1):
            raise Untrackable
        self._problem = problem
        self._segments = segments
        self._unknown = unknown[0]
        self._size = len(self._unknown.positions)
        if any(measure.minds_order for measure in measures) or self._size > _MOST_CARDS:
            raise Untrackable
        self._classes = [each for each in card_classes(problem, measures) if each.free]
        self._supply = np.array([len(each.free) for each in self._classes])
        card_type = np.min_scalar_type(len(problem.cards.places))
        self._examples = np.array([each.example for each in self._classes], card_type)
        self._count = _count_multisets(self._supply.tolist(), self._size)
        reads = sum(measure.selection.most + measure.extra_reads for measure in measures)
        self._step = max(1, min(_CARDS_A_STEP // reads, _MOST_HANDS_A_STEP))
        cost = self._count * (_ROW_COST + _CARD_COST * reads)
        cost += CALL_COST * reads * (self._count // self._step + 1)
        ways_fit = self._size * math.comb(problem.pool, min(self._size, problem.pool // 2)) < 2**62
        if self._count > _MOST_HANDS or cost > budget.left or not ways_fit:
            raise Untrackable
        budget.spend(cost)

    def count_rows(self) -> Job[WeightedRows]:
        keys, weights, classes = [], [], []
        done = 0
        for hands in self._batches():
            yield Progress(done / self._count)
            done += len(hands.ways)
            kept, own_keys = self._problem.evaluate(self._deals(hands))
            keys.append(own_keys)
            weights.append(hands.ways[kept])
            classes.append(hands.classes[:, kept])

        def draw(rows: list[int], rng: random.Random) -> Job[list[DrawnDeal]]:
            deals: list[DrawnDeal] = []
            for hand in np.concatenate(classes, axis=1)[:, rows].T.tolist():
                yield Progress(len(deals) / len(rows))
                counts = Counter(hand).items()
                drawn = [card for at, n in counts for card in rng.sample(self._classes[at].free, n)]
                rng.shuffle(drawn)
                cards = [drawn if each is self._unknown else [] for each in self._segments]
                deals.append(fill_piles(self._problem, self._segments, cards, rng))
            return deals

        return WeightedRows(
            np.concatenate(keys), np.concatenate(weights), draw, algorithm=Algorithm.CLASSES
        )

    def _batches(self) -> Iterator[_Hands]:
        """Yield every hand, depth first, so that few are being built at a time."""
        none = np.zeros((0, 1), self._examples.dtype)
        waiting = [_Hands(none, np.zeros(1, np.int64), np.ones(1, np.int64))]
        while waiting:
            hands = waiting.pop()
            is_whole = len(hands.classes) == self._size
            most = self._step if is_whole else max(1, 8 * _MOST_HANDS_A_STEP // len(self._supply))
            if len(hands.ways) > most:
                starts = range(0, len(hands.ways), most)
                waiting += [hands.take(slice(start, start + most)) for start in starts]
            elif is_whole:
                yield hands
            else:
                waiting.append(self._with_one_more(hands))

    def _with_one_more(self, hands: _Hands) -> _Hands:
        """Return each hand with one more card, in every ascending way that can be completed."""
        supply = self._supply
        last = hands.classes[-1].astype(np.intp) if len(hands.classes) else np.zeros(1, np.intp)
        from_each = supply[::-1].cumsum()[::-1]
        wanted = self._size - len(hands.classes)
        can_repeat = (hands.repeats < supply[last]) & (from_each[last] - hands.repeats >= wanted)
        first = last + ~can_repeat
        choices = np.maximum(np.count_nonzero(from_each >= wanted) - first, 0)
        parents = np.repeat(np.arange(len(last)), choices)
        added = np.arange(len(parents)) - np.repeat(choices.cumsum() - choices - first, choices)
        before = hands.repeats.take(parents) * (added == last.take(parents))
        ways = hands.ways.take(parents) * (supply.take(added) - before) // (before + 1)
        longer = [hands.classes.take(parents, axis=1), added[None].astype(hands.classes.dtype)]
        return _Hands(np.concatenate(longer), before + 1, ways)

    def _deals(self, hands: _Hands) -> DealBatch:
        """Return a deal for each hand. A place that nothing reads holds any card."""
        width = len(hands.ways)
        piles = []
        for pile in self._problem.relevant_piles:
            piles.append(np.zeros((pile.most, width), self._examples.dtype))
            piles[-1][: len(pile.known)] = np.array(pile.known)[:, None]
        for (pile_at, place), classes in zip(self._unknown.positions, hands.classes, strict=True):
            piles[pile_at][place] = self._examples.take(classes)
        return DealBatch(list(map(PileBatch, piles)), width)


def _count_multisets(supply: Sequence[int], size: int) -> int:
    """Return how many multisets of this size there are, with at most `supply` of each thing."""
    counts = [1, *[0] * size]
    for most in supply:
        counts = [sum(counts[max(0, total - most) : total + 1]) for total in range(size + 1)]
    return counts[size]
