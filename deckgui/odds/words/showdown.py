"""A poker hand's strength, kickers and all, which is what a showdown compares.

A set of ranks is a mask with a bit for each. A strength is the hand's kind, then the mask of the
ranks that make it, then the mask of its kickers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import TypeGuard

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import ACE_LOW
from deckgui.odds.expressions.lookup import Lookup
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Priority, State, Step, Tracker
from deckgui.odds.expressions.tree import Measured
from deckgui.odds.words.omaha import with_using_rule
from deckgui.odds.words.poker import HAND, POKER_HANDS, RanksAndSuits, poker_hand, poker_ranks
from deckgui.odds.words.trackers import COUNT_BITS, unpacked, with_counted
from deckgui.odds.words.word import WordCall

SHOWDOWN_RESULTS = ("lose", "tie", "win")
MOST_RANKS = 16
_KIND_SHIFT = COUNT_BITS * MOST_RANKS


def _kind(name: str) -> int:
    return POKER_HANDS.index(name) << _KIND_SHIFT


class Scorer:
    """Lookup tables that give the strength of hands, for masks of `ranks` bits.

    `wheel` is the mask of the ace-low straight, or 0.
    """

    def __init__(self, ranks: int, wheel: int) -> None:
        self.ranks = ranks
        masks = np.arange(2**ranks)
        highest = np.repeat([0, *(1 << np.arange(ranks))], [1, *(1 << np.arange(ranks))])
        self._top = [np.zeros_like(masks)]  # The n highest ranks of each mask.
        for _ in range(HAND):
            self._top.append(self._top[-1] | highest[masks & ~self._top[-1]])
        starts = np.bitwise_and.reduce([masks >> shift for shift in range(HAND)])
        wheels = (masks & wheel == wheel) & bool(wheel)
        self._straight = np.maximum(2 * highest[starts], wheels)
        self._kickers = np.array(self._top).reshape(-1)

    def by_ranks(self, at_least: Sequence[Array]) -> Array:
        """Return strengths with no flush, from the masks of the ranks held 1+ to 5+ times."""
        ones, twos, threes, fours, fives = at_least
        top_one = self._top[1]
        top_two = self._top[2]
        made = top_two.take(twos)
        two_pair = (made & made - 1) > 0
        kind = (made > 0).astype(np.int64) + two_pair
        kickers = HAND - 2 * kind
        for name, mask, spare in (("three of a kind", threes, 2), ("four of a kind", fours, 1)):
            held = np.flatnonzero(mask)
            made[held] = top_one.take(mask[held])
            kind[held] = POKER_HANDS.index(name)
            kickers[held] = spare
        rest = self._kickers.take(kickers << self.ranks | ones & ~made)
        strength = kind << _KIND_SHIFT | made << MOST_RANKS | rest
        straight = self._straight.take(ones)
        np.maximum(strength, (straight > 0) * _kind("straight") | straight, out=strength)
        full = np.flatnonzero((threes > 0) & (fours == 0) & two_pair)
        pair = top_one.take(twos[full] & ~made[full])
        strength[full] = _kind("full house") | made[full] << MOST_RANKS | pair
        five = np.flatnonzero(fives)
        strength[five] = _kind("five of a kind") | top_one.take(fives[five])
        return np.asarray(strength)

    def by_counts(self, counts: Array) -> Array:
        """Return strengths with no flush, from `counts[rank, hand]`."""
        return self.by_ranks([_mask(counts >= least) for least in range(1, HAND + 1)])

    def by_suit(self, counts: Array) -> Array:
        """Return strengths from one suit's `counts[rank, hand]`, or 0 where there is no flush."""
        wanted = np.full(counts.shape[1], HAND, np.int8)
        best_five = np.zeros(counts.shape[1], np.int64)
        for count in counts[::-1]:
            used = np.minimum(count, wanted).astype(np.int8)
            wanted -= used
            best_five = best_five << COUNT_BITS | used
        straight = self._straight.take(_mask(counts > 0))
        flush = (wanted == 0) * (_kind("flush") | best_five)
        return np.asarray(np.where(straight, _kind("straight flush") | straight, flush))


def _mask(held: Array) -> Array:
    bits = (1 << np.arange(len(held))).astype(np.uint16)[:, None]
    return np.asarray((held * bits).sum(axis=0, dtype=np.uint16))


scorer_for = lru_cache(maxsize=4)(Scorer)


@dataclass(frozen=True, eq=False, kw_only=True)
class Strength(RanksAndSuits):
    """The strength of the best five cards. `values` are the places of their ranks' bits."""

    wheel: int

    @property
    def scorer(self) -> Scorer:
        return scorer_for(max(self.values) + 1, self.wheel)

    @cached_property
    def _bit_lookup(self) -> Lookup:
        return Lookup([1 << rank for rank in self.values])

    def read(self, hands: Array) -> Array:
        at_least = np.zeros((HAND, hands.shape[1]), np.uint16)
        for bits in self._bit_lookup(hands):
            at_least[1:] |= at_least[:-1] & bits
            at_least[0] |= bits
        strength = self.scorer.by_ranks(list(at_least))
        suits = self.suit_lookup(hands)
        size_type = np.min_scalar_type(len(hands))
        every_suit = range(max(self.suits) + 1)
        is_flush = [(suits == suit).sum(axis=0, dtype=size_type) >= HAND for suit in every_suit]
        flush_suits, flushes = np.nonzero(is_flush)
        counts = self._rank_counts(hands[:, flushes], suits[:, flushes] == flush_suits)
        np.maximum.at(strength, flushes, self.scorer.by_suit(counts))
        return strength

    def _rank_counts(self, hands: Array, counted: Array) -> Array:
        ranks = self.scorer.ranks
        width = hands.shape[1]
        slots = self.lookup(hands).astype(np.intp) * width + np.arange(width)
        return np.bincount(slots[counted], minlength=ranks * width).reshape(ranks, width)

    def class_order(self) -> tuple[Priority, Sequence[int]]:
        return Priority.HELPFUL, self.values

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _StrengthTracker(self, steps)


class _StrengthTracker(Tracker):
    """Counts the ranks in all, and within each suit that can still make a flush."""

    def __init__(self, measure: Strength, steps: Sequence[Step]) -> None:
        self._scorer = measure.scorer
        self._ranks = measure.by_step(steps)
        self._suits = [measure.suits[step.card] for step in steps]
        self._known = [(step, each.known) for step, each in enumerate(steps) if each.known]

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        rank = self._ranks[step]
        state[self] = with_counted(state.get(self, 0), rank, taken)
        for suit in set(self._suits[: step + 1]):
            ranks = state.get((self, suit), 0)
            held = state.get((self, suit, "held"), 0)
            if suit == self._suits[step]:
                ranks = with_counted(ranks, rank, taken)
                held = np.minimum(held + taken, HAND)
            off_suit = sum(n for at, n in self._known if at > step and self._suits[at] != suit)
            hopeful = held + to_come - off_suit >= HAND
            state[self, suit] = ranks * hopeful
            state[self, suit, "held"] = held * hopeful

    def read(self, state: State) -> Array:
        scorer = self._scorer
        strength = scorer.by_counts(unpacked(state[self], scorer.ranks))
        for suit in set(self._suits):
            rows = np.flatnonzero(state[self, suit])
            flush = scorer.by_suit(unpacked(state[self, suit][rows], scorer.ranks))
            strength[rows] = np.maximum(strength[rows], flush)
        return strength


def is_plain_strength(measure: Measure) -> TypeGuard[Strength]:
    """Return whether it is the best five cards by the usual ranking, with no wild card or `using`.

    A count that scores hands in its own way must decline any other measure.
    """
    return isinstance(measure, Strength)


def strength_of(call: WordCall) -> Measured:
    """Return the strength of the call's poker hand, by which the higher wins."""
    cards = call.cards
    hand = poker_hand(call)
    ranks, ace = poker_ranks(cards, "showdown")
    present = sorted(set(ranks))
    # A gap between ranks takes one bit, however wide it is.
    gaps = (min(2, higher - lower) for lower, higher in pairwise(present))
    bit_of = dict(zip(present, accumulate(gaps, initial=0), strict=True))
    if bit_of[present[-1]] >= MOST_RANKS:
        raise InputError(f'"showdown" takes decks of up to {MOST_RANKS} ranks.')
    wheel_ranks = {ace, *range(ACE_LOW + 1, HAND + 1)}
    wheel = sum(1 << bit for rank, bit in bit_of.items() if rank in wheel_ranks)
    measure = Strength(
        hand,
        tuple(bit_of[rank] for rank in ranks),
        suits=cards.suits,
        wheel=wheel if wheel.bit_count() == HAND else 0,
    )
    return Measured(
        measure=with_using_rule(measure, call.piles), bound=len(POKER_HANDS) << _KIND_SHIFT
    )
