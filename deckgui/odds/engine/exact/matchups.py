"""A showdown over one board, sorted into matchups of hands and kinds of board.

A board matters only by its ranks and, if someone makes a flush, by which of them are in that
suit. So a count makes a first pass by ranks alone, as if there were no flushes. A pass for each
suit then corrects the boards on which someone makes one. Two suits at once must be impossible.

Within a pass, hands that differ only in the other suits are one class. A *matchup* is a class for
each player.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.engine.exact.segments import Segment, find_segments
from deckgui.odds.engine.problem import Problem
from deckgui.odds.engine.simulate.ranges import card_masks
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Untrackable
from deckgui.odds.model.ranges import HOLE_CARDS
from deckgui.odds.words.poker import HAND
from deckgui.odds.words.poker_ranks import MOST_RANKS
from deckgui.odds.words.ranges import InRange, ranges_in
from deckgui.odds.words.showdown import Strength
from deckgui.odds.words.trackers import COUNT_BITS, unpacked

# With more, kinds of board pass a hundred thousand, and the general count's budget should judge.
_LARGEST_BOARD = 5
_MOST_SUITS = 6
_MOST_COPIES = 2
# Counts by rank are kept in a byte.
_MOST_KNOWN = 100
# Any hand against any hand is within it.
_MOST_SETS_OF_HANDS = 2_000_000
_MOST_CARDS_IN_A_MASK = 63
_NO_SUIT = -1
_BINOMIALS = np.array(
    [[math.comb(n, k) for k in range(HAND + 1)] for n in range(_MOST_SUITS * _MOST_COPIES + 1)]
)


def distinct_rows(counts: Array) -> tuple[Array, Array]:
    """Return the distinct rows of `counts[row, rank]`, and each row's index among them."""
    keys = counts @ (1 << 64 // MOST_RANKS * np.arange(counts.shape[1]))
    _, firsts, indexes = np.unique(keys, return_index=True, return_inverse=True)
    return counts[firsts], indexes


class Multisets:
    """The multisets of ranks of one `size` that `supply[rank]` cards can make."""

    def __init__(self, supply: Array, size: int, keys: Array) -> None:
        self._supply = supply
        # Packed counts by rank, ascending.
        self.keys = keys
        self.counts = unpacked(keys, len(supply)).T
        ranks = np.argsort(self.counts == 0, axis=1, kind="stable")[:, :size]
        self._binomial_at = (ranks * (HAND + 1) + np.take_along_axis(self.counts, ranks, 1)).T
        self._type = np.int16 if int(supply.max()) ** size < 2**15 else np.int32

    def __len__(self) -> int:
        return len(self.keys)

    def ways(self, gone: Array) -> Array:
        """Return `ways[row, multiset]` to draw each, once the cards `gone[row, rank]` are out."""
        binomials = _BINOMIALS.astype(self._type)[self._supply - gone].reshape(len(gone), -1)
        ways = np.ones((len(gone), len(self)), self._type)
        for places in self._binomial_at:
            ways *= binomials.take(places, axis=1)
        return ways


@lru_cache(maxsize=32)
def _multisets(supply: tuple[int, ...], size: int) -> Multisets:
    keys = np.zeros(1, np.int64)
    sizes = np.zeros(1, np.int64)
    for rank, available in enumerate(supply):
        taken, parents = np.nonzero(np.arange(min(available, size) + 1)[:, None] + sizes <= size)
        keys = keys[parents] + (taken << COUNT_BITS * rank)
        sizes = sizes[parents] + taken
    return Multisets(np.array(supply), size, keys[sizes == size])


@dataclass(frozen=True)
class Seat:
    """A player. One with no `hand` is in no showdown, but has a range that blocks some cards."""

    hand: Strength | None
    # The known cards that the hand plays, the board's too.
    known: Sequence[int]
    # Each way to draw the rest of its own, as `cards[way, place]`.
    ways: Array


@dataclass(frozen=True)
class HandClasses:
    """A seat's classes in one pass. Each array has a row for each."""

    # The cards that it draws, as `counts[class, rank]`: in the pass's suit, and in the others.
    suited: Array
    offsuit: Array
    # All that it plays in that suit, with the known cards.
    in_suit: Array
    # Its row of `Matchups.plain_strengths`.
    plain_rows: Array


@dataclass(frozen=True)
class Boards:
    """The boards with so many cards of a pass's suit: each `offsuit` part by each `suited`."""

    suited: Multisets
    offsuit: Multisets
    # As `[offsuit, suited]`, each one's column of `Matchups.plain_strengths`.
    plain_columns: Array
    # The matchups to count on them.
    matchups: Array


@dataclass(frozen=True, eq=False)
class Pass:
    """The pass by ranks alone, or the one that corrects it for a suit or for several like suits."""

    is_first: bool
    seats: Sequence[HandClasses]
    # As `[seat, matchup]`.
    classes: Array
    boards: Sequence[Boards]
    # For each suit that it serves, the matchup of each of `Matchups.deals`.
    of_deals: list[Array]

    def cards_drawn(self, matchups: Array) -> tuple[Array, Array]:
        """Return the suited and the offsuit cards that they draw, as `counts[matchup, rank]`."""
        seats = list(zip(self.seats, self.classes[:, matchups], strict=True))
        suited = np.add.reduce([seat.suited[own] for seat, own in seats], dtype=np.int8)
        return suited, np.add.reduce([seat.offsuit[own] for seat, own in seats], dtype=np.int8)


class Matchups:
    """The hands and boards of one such showdown. Making it raises Untrackable for anything else."""

    def __init__(self, problem: Problem, measures: Sequence[Measure]) -> None:
        hands = [
            measure for measure in measures if isinstance(measure, Strength) and not measure.wild
        ]
        ranges = ranges_in(problem.given)
        is_plain = all(pile.is_plain for pile in problem.relevant_piles)
        if not (is_plain and hands and len(hands) + len(ranges) == len(measures)):
            raise Untrackable
        self.cards = hands[0]
        self.scorer = self.cards.scorer
        segments = find_segments(problem, hands)
        self.size = sum(len(s.positions) for s in segments if len(s.place_groups) == len(hands))
        self.seats = _seats(problem, hands, segments, ranges)
        self.supply = self.counts(range(problem.pool))
        self.known = [self.counts(seat.known) for seat in self.seats]
        # The fewest cards of each suit that the board must draw for a flush to be possible.
        most = [
            known.sum(axis=1) + seat.ways.shape[1]
            for seat, known in zip(self.seats, self.known, strict=True)
        ]
        self._needs = np.maximum(HAND - np.max(most, axis=0), 0).tolist()
        is_small = len(self._needs) <= _MOST_SUITS and self.supply.max() <= _MOST_COPIES
        one_flush = sum(sorted([*self._needs, HAND + 1])[:2]) > self.size
        is_small &= self.size <= _LARGEST_BOARD and max(map(np.sum, self.known)) <= _MOST_KNOWN
        if not (is_small and one_flush):
            raise Untrackable
        left = problem.pool - sum(seat.ways.shape[1] for seat in self.seats)
        self.boards_a_deal = math.comb(left, self.size)
        self._ranks = np.array(self.cards.values)
        self._suits = np.array(self.cards.suits)
        self.boards = _multisets(tuple(self.supply.sum(axis=0).tolist()), self.size)

    def counts(self, cards: Sequence[int]) -> Array:
        """Return these cards as `counts[suit, rank]`."""
        counts = np.zeros((max(self.cards.suits) + 1, self.scorer.ranks), np.int16)
        for card in cards:
            counts[self.cards.suits[card], self.cards.values[card]] += 1
        return counts

    @cached_property
    def deals(self) -> list[Array]:
        """For each seat, its way to draw in each set of hands that share no card."""
        deals: list[Array] = []
        used = np.zeros(1, np.int64)
        for masks in card_masks([seat.ways for seat in self.seats]):
            earlier, own = np.nonzero(used[:, None] & masks == 0)
            deals = [*(ways.take(earlier) for ways in deals), own]
            used = used.take(earlier) | masks.take(own)
        return deals

    @property
    def key(self) -> tuple[object, ...]:
        """All that a count depends on."""
        drawn = (faces[seat.ways] for seat in self.seats for faces in (self._ranks, self._suits))
        arrays = (self.supply, *self.known, *drawn)
        return self.scorer, self.size, *((each.shape, each.tobytes()) for each in arrays)

    def _by_rank(self, ways: Array, counted: Array | bool = True) -> Array:
        is_of_rank = self._ranks[ways][..., None] == np.arange(self.scorer.ranks)
        return np.asarray((is_of_rank & np.expand_dims(counted, -1)).sum(axis=1, dtype=np.int8))

    @cached_property
    def plain_hands(self) -> tuple[Array, list[Array]]:
        """The distinct hands by ranks alone, and the index among them of each seat's ways."""
        seats = zip(self.seats, self.known, strict=True)
        own = [self._by_rank(seat.ways) + known.sum(axis=0, dtype=np.int8) for seat, known in seats]
        hands, rows = distinct_rows(np.concatenate(own))
        return hands, np.split(rows, np.cumsum([len(each) for each in own[:-1]]))

    @cached_property
    def plain_strengths(self) -> Array:
        """Strengths as if there were no flushes, as `[hand, board]`, both by ranks alone."""
        hands = self.plain_hands[0]
        boards = np.ascontiguousarray(self.boards.counts.T)[:, None]
        step = max(1, 30_000 // len(self.boards))  # So many cells stay in the cache.
        parts = (hands[at : at + step].T[:, :, None] + boards for at in range(0, len(hands), step))
        scored = [self.scorer.by_counts(part.reshape(len(part), -1)) for part in parts]
        return np.concatenate(scored).reshape(len(hands), -1)

    def flush_strengths(self, seat: HandClasses, suited: Multisets) -> tuple[Array, Array]:
        """Return `strengths[row, suited part]`, 0 for no flush, and the row of each class."""
        hands, rows = distinct_rows(seat.in_suit)
        counts = hands.T[:, :, None] + suited.counts.T[:, None]
        return self.scorer.by_suit(counts.reshape(len(counts), -1)).reshape(len(hands), -1), rows

    def passes(self) -> list[Pass]:
        """Return the pass by ranks, and one for each kind of suit that can make a flush."""
        passes: dict[tuple[bytes, ...], Pass] = {}
        possible = (suit for suit, need in enumerate(self._needs) if need <= self.size)
        for suit in (_NO_SUIT, *possible) if len(self.deals[0]) else ():
            seats, classes, of_deals = self._grouped(suit)
            supply = self.supply[suit] * (suit != _NO_SUIT)
            parts = (array for seat in seats for array in vars(seat).values())
            key = tuple(a.tobytes() for a in (np.array(suit == _NO_SUIT), supply, classes, *parts))
            if key not in passes:
                boards = list(self._kinds_of_board(suit, supply, seats, classes))
                passes[key] = Pass(suit == _NO_SUIT, seats, classes, boards, [])
            passes[key].of_deals.append(of_deals)
        return list(passes.values())

    def _grouped(self, suit: int) -> tuple[list[HandClasses], Array, Array]:
        """Return each seat's classes, those of each matchup, and the matchup of each deal."""
        seats = []
        codes = np.zeros(1, np.intp)
        for seat, known, plain_rows, dealt in zip(
            self.seats, self.known, self.plain_hands[1], self.deals, strict=True
        ):
            in_suit = self._suits[seat.ways] == suit
            kinds = np.sort(2 * self._ranks[seat.ways] + in_suit, axis=1)
            keys = kinds @ (2 * MOST_RANKS) ** np.arange(kinds.shape[1])
            _, firsts, classes = np.unique(keys, return_index=True, return_inverse=True)
            suited = self._by_rank(seat.ways[firsts], in_suit[firsts])
            offsuit = self._by_rank(seat.ways[firsts], ~in_suit[firsts])
            played = (suited + known[suit].astype(np.int8)) * (
                suit != _NO_SUIT and seat.hand is not None
            )
            seats.append(HandClasses(suited, offsuit, played, plain_rows[firsts]))
            codes = codes * len(firsts) + classes.take(dealt)
        is_present = np.bincount(codes) > 0
        left = np.flatnonzero(is_present)
        digits = []
        for each in reversed(seats):
            left, own = np.divmod(left, len(each.suited))
            digits.append(own)
        return seats, np.array(digits[::-1]), (np.cumsum(is_present) - 1).take(codes)

    def _kinds_of_board(
        self, suit: int, supply: Array, seats: Sequence[HandClasses], classes: Array
    ) -> Iterator[Boards]:
        held = [seat.in_suit.sum(axis=1)[own] for seat, own in zip(seats, classes, strict=True)]
        most_held = np.max(held, axis=0)
        others = self.supply.sum(axis=0) - supply
        for size in range(1 if suit == _NO_SUIT else self.size + 1):
            matchups = np.flatnonzero((most_held + size >= HAND) | (suit == _NO_SUIT))
            if len(matchups) and size <= supply.sum() and self.size - size <= others.sum():
                suited = _multisets(tuple(supply.tolist()), size)
                offsuit = _multisets(tuple(others.tolist()), self.size - size)
                columns = self.boards.keys.searchsorted(np.add.outer(offsuit.keys, suited.keys))
                yield Boards(suited, offsuit, columns, matchups)


def _seats(
    problem: Problem,
    hands: Sequence[Strength],
    segments: Sequence[Segment],
    ranges: dict[int, InRange],
) -> list[Seat]:
    """Return a seat for each hand, and then for each range that is in no hand."""
    pool = range(problem.pool)
    waiting = dict(ranges)

    def from_its_range(pile: int) -> Array:
        return waiting.pop(pile).completions(problem.piles[pile].known, pool)

    seats = []
    for hand in hands:
        read = [segment for segment in segments if hand in segment.place_groups]
        unshared = [s for s in read if s.positions and len(s.place_groups) < len(hands)]
        own = [position for segment in unshared for position in segment.positions]
        is_too_wide = own and (len(own) > HOLE_CARDS or len(pool) > _MOST_CARDS_IN_A_MASK)
        if is_too_wide or any(len(segment.place_groups) > 1 for segment in unshared):
            raise Untrackable
        piles = {pile for pile, _ in own}
        if (
            len(piles) == 1
            and piles <= waiting.keys()
            and len(own) == problem.piles[own[0][0]].draws
        ):
            ways = from_its_range(*piles)
        else:
            ways = np.array(list(combinations(pool, len(own))), np.intp)
        seats.append(Seat(hand, [card for segment in read for card in segment.known], ways))
    in_hands = {pile for segment in segments for pile, _ in segment.positions}
    if in_hands & waiting.keys():
        raise Untrackable
    seats += [Seat(None, (), from_its_range(pile)) for pile in list(waiting)]
    if math.prod(len(seat.ways) for seat in seats) > _MOST_SETS_OF_HANDS:
        raise Untrackable
    return seats
