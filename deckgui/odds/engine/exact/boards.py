"""Showdowns between known hands over one board, counted without listing the boards.

A board matters only by its ranks and, if someone makes a flush, by which of them are in that
suit. So each multiset of ranks is one row for all its boards with no flush, and there is a row
for each way to make one. Two suits at once must be impossible.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.odds.engine.exact.distribution import (
    Algorithm,
    DrawnDeal,
    Readings,
    WeightedRows,
    evaluated,
)
from deckgui.odds.engine.exact.segments import Segment, fill_piles
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Untrackable
from deckgui.odds.words.poker import HAND
from deckgui.odds.words.showdown import is_plain_strength
from deckgui.odds.words.trackers import COUNT_BITS, unpacked

# With more, rows pass a hundred thousand, and the general count's budget should judge.
_LARGEST_BOARD = 5
_MOST_SUITS = 6
_MOST_COPIES = 2
_NO_FLUSH = -1


@dataclass(frozen=True)
class _Multisets:
    """Packed counts by rank, and the number of ways to draw each."""

    keys: Array
    ways: Array


@dataclass(frozen=True)
class _Boards:
    """Kinds of board, each of which is a column of these arrays."""

    # Three lines: the packed ranks, the flush suit, and the packed ranks in that suit.
    kinds: Array
    weights: Array
    # A line for each hand.
    strengths: Array


def _multisets(supply: Array, most: int) -> list[_Multisets]:
    """Return the multisets of each size up to `most`, from `supply[rank]` cards. Keys ascend."""
    keys = np.zeros(1, np.int64)
    ways = np.ones(1, np.int64)
    sizes = np.zeros(1, np.int64)
    for rank, available in enumerate(supply.tolist()):
        taken, parents = np.nonzero(np.arange(min(available, most) + 1)[:, None] + sizes <= most)
        keys = keys[parents] + (taken << COUNT_BITS * rank)
        ways = ways[parents] * np.array([comb(available, n) for n in range(most + 1)])[taken]
        sizes = sizes[parents] + taken
    return [_Multisets(keys[sizes == size], ways[sizes == size]) for size in range(most + 1)]


class BoardCount:
    """The count of one such showdown. Making it raises Untrackable for any other question."""

    def __init__(
        self, problem: Problem, measures: Sequence[Measure], segments: Sequence[Segment]
    ) -> None:
        self._problem = problem
        self._segments = segments
        self._hands = [measure for measure in measures if is_plain_strength(measure)]
        boards = [segment for segment in segments if segment.positions]
        if len(self._hands) != len(measures) or len(boards) != 1:
            raise Untrackable
        self._board = boards[0]
        self._size = len(self._board.positions)
        self._cards = self._hands[0]
        self._pool = self._counts(range(problem.pool))
        self._known = [
            self._counts([card for s in segments if hand in s.place_groups for card in s.known])
            for hand in self._hands
        ]
        # The fewest cards of each suit on the board that give someone a flush.
        self._needs = (HAND - np.max([known.sum(axis=1) for known in self._known], axis=0)).tolist()
        is_plain = all(pile.is_plain for pile in problem.relevant_piles)
        is_small = len(self._needs) <= _MOST_SUITS and self._pool.max() <= _MOST_COPIES
        one_flush = min(self._needs) > 0 and sum(sorted([*self._needs, HAND + 1])[:2]) > self._size
        is_shared = len(self._board.place_groups) == len(measures) and self._size <= _LARGEST_BOARD
        if not (is_plain and is_small and one_flush and is_shared):
            raise Untrackable

    def _counts(self, cards: Sequence[int]) -> Array:
        """Return these cards as `counts[suit, rank]`."""
        counts = np.zeros((max(self._cards.suits) + 1, self._cards.scorer.ranks), np.int16)
        for card in cards:
            counts[self._cards.suits[card], self._cards.values[card]] += 1
        return counts

    def count_rows(self) -> Job[WeightedRows]:
        unsuited = self._by_ranks_alone()
        parts = [unsuited]
        for suit, need in enumerate(self._needs):
            yield Progress(suit / len(self._needs))
            parts += self._with_a_flush(suit, need, unsuited)
        weights = np.concatenate([part.weights for part in parts])
        possible = np.flatnonzero(weights)
        kinds = np.concatenate([part.kinds for part in parts], axis=1)[:, possible]
        strengths = np.concatenate([part.strengths for part in parts], axis=1)[:, possible]

        def draw(rows: list[int], rng: random.Random) -> Job[list[DrawnDeal]]:
            deals: list[DrawnDeal] = []
            for kind in kinds[:, rows].T.tolist():
                yield Progress(len(deals) / len(rows))
                board = self._draw_board(kind, rng)
                cards = [board if segment is self._board else [] for segment in self._segments]
                deals.append(fill_piles(self._problem, self._segments, cards, rng))
            return deals

        readings: dict[Measure, Array] = dict(zip(self._hands, strengths, strict=True))
        env = Readings(readings, len(possible))
        return evaluated(self._problem, env, weights[possible], draw, Algorithm.BOARDS)

    def _by_ranks_alone(self) -> _Boards:
        """Return every board by its ranks, scored as if there were no flushes."""
        scorer = self._cards.scorer
        boards = _multisets(self._pool.sum(axis=0), self._size)[-1]
        counts = unpacked(boards.keys, scorer.ranks)
        in_hand = (known.sum(axis=0, dtype=np.int8)[:, None] for known in self._known)
        return _Boards(
            kinds=np.array(np.broadcast_arrays(boards.keys, _NO_FLUSH, 0)),
            weights=boards.ways,
            strengths=np.array([scorer.by_counts(counts + own) for own in in_hand]),
        )

    def _with_a_flush(self, suit: int, need: int, unsuited: _Boards) -> Iterator[_Boards]:
        """Yield the boards with `need` or more of a suit, and take them out of `unsuited`."""
        scorer = self._cards.scorer
        suited = _multisets(self._pool[suit], self._size)
        others = _multisets(self._pool.sum(axis=0) - self._pool[suit], max(0, self._size - need))
        for size in range(need, self._size + 1):
            own = suited[size]
            rest = others[self._size - size]
            ranks = np.add.outer(own.keys, rest.keys).reshape(-1)
            weights = np.outer(own.ways, rest.ways).reshape(-1)
            alike = np.searchsorted(unsuited.kinds[0], ranks)
            np.subtract.at(unsuited.weights, alike, weights)
            counts = unpacked(own.keys, scorer.ranks)
            flushes = [scorer.by_suit(counts + known[suit, :, None]) for known in self._known]
            yield _Boards(
                kinds=np.array(np.broadcast_arrays(ranks, suit, own.keys.repeat(len(rest.keys)))),
                weights=weights,
                strengths=np.maximum(
                    unsuited.strengths.take(alike, axis=1),
                    np.repeat(flushes, len(rest.keys), axis=1),
                ),
            )

    def _draw_board(self, kind: list[int], rng: random.Random) -> list[int]:
        """Return a random board of this kind.

        One with no flush is drawn by rejection: its row exists, so some try succeeds.
        """
        ranks, suit, in_suit = kind
        cards = self._cards
        wanted = unpacked(np.array([ranks - in_suit, in_suit]), cards.scorer.ranks)
        supply: dict[tuple[int, int], list[int]] = {}
        for card in range(self._problem.pool):
            supply.setdefault((cards.values[card], int(cards.suits[card] == suit)), []).append(card)
        while True:
            board = [c for key, own in supply.items() for c in rng.sample(own, int(wanted[key]))]
            if suit != _NO_FLUSH or (self._counts(board).sum(axis=1) < self._needs).all():
                return rng.sample(board, len(board))
