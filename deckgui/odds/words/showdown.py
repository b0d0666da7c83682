"""A poker hand's strength, kickers and all, which is what a showdown compares.

A set of ranks is a mask with a bit for each. A strength is the hand's kind, then the mask of the
ranks that make it, then the mask of its kickers.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import Any, TypeGuard

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import ACE_LOW
from deckgui.odds.expressions.lookup import Lookup
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.tracker import Priority, State, Step, Tracker
from deckgui.odds.expressions.tree import Measured
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.words import strength_table
from deckgui.odds.words.omaha import with_using_rule
from deckgui.odds.words.poker import HAND, POKER_HANDS, PokerMeasure, hands_in_order, poker_hand
from deckgui.odds.words.poker_ranks import MOST_RANKS, poker_ranks
from deckgui.odds.words.sums import Sum
from deckgui.odds.words.trackers import COUNT_BITS, unpacked, with_counted
from deckgui.odds.words.word import WordCall

SHOWDOWN_RESULTS = ("lose", "tie", "win")
_KIND_SHIFT = COUNT_BITS * MOST_RANKS
# In deals. Making the table takes as long as scoring some tens of thousands.
_WORTH_A_TABLE = 5000
_RUN = 2**HAND - 1


class Scorer:
    """Lookup tables that give the strength of hands, for masks of `ranks` bits.

    `wheel` is the mask of the ace-low straight, or 0. `wild_ranks` are the places of the bits that
    a wild card can stand for.
    """

    def __init__(
        self,
        ranks: int,
        wheel: int,
        ranking: Ranking = Ranking.STANDARD,
        wild_ranks: tuple[int, ...] = (),
    ) -> None:
        self.ranks = ranks
        self._hands = hands_in_order(ranking)
        masks = np.arange(2**ranks)
        highest = np.repeat([0, *(1 << np.arange(ranks))], [1, *(1 << np.arange(ranks))])
        self._top = [np.zeros_like(masks)]  # The n highest ranks of each mask.
        for _ in range(HAND):
            self._top.append(self._top[-1] | highest[masks & ~self._top[-1]])
        # The best straight of each mask, with no wild card and then with each number up to five.
        wilds = np.arange(HAND + 1 if wild_ranks else 1)[:, None]
        real = sum(1 << bit for bit in wild_ranks or range(ranks))
        straights = np.zeros((len(wilds), len(masks)), np.int64)
        for height, run in enumerate([wheel, *(_RUN << low for low in range(ranks))]):
            if run and run & real == run:
                straights[np.bitwise_count(masks & run) + wilds >= HAND] = 1 << height
        self._straight = straights.reshape(-1)
        self._kickers = np.array(self._top).reshape(-1)

    def _kind(self, name: str) -> int:
        return self._hands.index(name) << _KIND_SHIFT

    def _best_straight(self, ranks: Array, wilds: Array | None) -> Array:
        if wilds is not None:
            ranks = np.minimum(wilds, HAND).astype(np.intp) << self.ranks | ranks
        return self._straight.take(ranks)

    def _with_wilds(self, at_least: Sequence[Array], wilds: Array) -> list[Array]:
        """Return the masks with every wild card given to the rank that it helps most."""
        helped = np.full(len(wilds), 1 << self.ranks - 1, np.uint16)
        size = np.minimum(wilds, HAND).astype(np.int8)
        for mask in at_least[:-1]:
            helps = (mask > 0) & (size < HAND)
            np.copyto(helped, mask, where=helps)
            size += helps
        helped = self._top[1].take(helped).astype(np.uint16)
        return [mask | helped * (size > fewer) for fewer, mask in enumerate(at_least)]

    def by_ranks(self, at_least: Sequence[Array], wilds: Array | None = None) -> Array:
        """Return strengths with no flush, from the masks of the ranks held 1+ to 5+ times."""
        straight = self._best_straight(at_least[0], wilds)
        if wilds is not None:
            at_least = self._with_wilds(at_least, wilds)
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
            kind[held] = self._hands.index(name)
            kickers[held] = spare
        rest = self._kickers.take(kickers << self.ranks | ones & ~made)
        strength = kind << _KIND_SHIFT | made << MOST_RANKS | rest
        np.maximum(strength, (straight > 0) * self._kind("straight") | straight, out=strength)
        full = np.flatnonzero((threes > 0) & (fours == 0) & two_pair)
        pair = top_one.take(twos[full] & ~made[full])
        strength[full] = self._kind("full house") | made[full] << MOST_RANKS | pair
        five = np.flatnonzero(fives)
        strength[five] = self._kind("five of a kind") | top_one.take(fives[five])
        return np.asarray(strength)

    def by_counts(self, counts: Array, wilds: Array | None = None) -> Array:
        """Return strengths with no flush, from `counts[rank, hand]`."""
        return self.by_ranks([_mask(counts >= least) for least in range(1, HAND + 1)], wilds)

    def by_suit(self, counts: Array, wilds: Array | None = None) -> Array:
        """Return strengths from one suit's `counts[rank, hand]`, or 0 where there is no flush."""
        wanted = np.full(counts.shape[1], HAND, np.int8)
        best_five = np.zeros(counts.shape[1], np.int64)
        # In a flush, each wild card is another of the highest rank.
        for count in (counts[-1] if wilds is None else counts[-1] + wilds, *counts[-2::-1]):
            used = np.minimum(count, wanted).astype(np.int8)
            wanted -= used
            best_five = best_five << COUNT_BITS | used
        straight = self._best_straight(_mask(counts > 0), wilds)
        flush = (wanted == 0) * (self._kind("flush") | best_five)
        return np.asarray(np.where(straight, self._kind("straight flush") | straight, flush))


def _mask(held: Array) -> Array:
    bits = (1 << np.arange(len(held))).astype(np.uint16)[:, None]
    return np.asarray((held * bits).sum(axis=0, dtype=np.uint16))


scorer_for = lru_cache(maxsize=4)(Scorer)


@lru_cache(maxsize=4)
def _table_for(scorer: Scorer, size: int) -> strength_table.StrengthTable:
    return strength_table.StrengthTable(size, scorer.ranks, scorer.by_counts, scorer.by_suit)


@dataclass(frozen=True, eq=False, kw_only=True)
class Strength(PokerMeasure):
    """The strength of the best five cards. `values` are the places of their ranks' bits."""

    wheel: int
    # Whether a hand can hold one card twice, by drawing with replacement.
    may_repeat: bool = True

    @property
    def scorer(self) -> Scorer:
        return scorer_for(max(self.values) + 1, self.wheel, self.ranking, self.wild_ranks)

    @cached_property
    def _bit_lookup(self) -> Lookup:
        return Lookup(np.where(self.wild or False, 0, 1 << np.array(self.values)).tolist())

    @cached_property
    def _natural_suits(self) -> Lookup:
        """Each card's suit, with the wild cards in one of their own."""
        return Lookup(np.where(self.wild or False, max(self.suits) + 1, self.suits).tolist())

    @cached_property
    def is_quick(self) -> bool:
        """Whether a `StrengthTable` serves."""
        return (
            not (self.wild or self.may_repeat)
            and self.selection.least == self.selection.most <= strength_table.MOST_CARDS
            and max(self.values) < strength_table.MOST_RANKS
            and max(self.suits) < strength_table.MOST_SUITS
            and len(set(zip(self.values, self.suits, strict=True))) == len(self.values)
        )

    @property
    def table(self) -> strength_table.StrengthTable:
        return _table_for(self.scorer, self.selection.most)

    @cached_property
    def _key_sums(self) -> list[Sum]:
        """A sum of keys for each part. Hands that share a part get equal measures, read once."""
        keys = tuple(map(strength_table.card_key, self.values, self.suits))
        parts = (replace(self.selection, parts=(part,)) for part in self.selection.parts)
        return [Sum(part, keys) for part in parts]

    @cached_property
    def _card_bits(self) -> Array:
        return np.array(list(map(strength_table.card_bit, self.values, self.suits)))

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        if self.is_quick and deals.width >= _WORTH_A_TABLE:
            parts = [deals.select(each.selection) for each in self._key_sums]
            cards = [part.cards for part in parts if part.sizes is None]
            if sum(map(len, cards)) == self.selection.most:
                keys = np.asarray(sum(map(deals.reading, self._key_sums)), np.int64)
                return self.table.strengths(keys, cards, self._card_bits)
        return super().read_deals(deals, active)

    def read(self, hands: Array) -> Array:
        at_least = np.zeros((HAND, hands.shape[1]), np.uint16)
        for bits in self._bit_lookup(hands):
            at_least[1:] |= at_least[:-1] & bits
            at_least[0] |= bits
        wilds = self.wild_lookup.sum(hands) if self.wild else None
        strength = self.scorer.by_ranks(list(at_least), wilds)
        suits = self._natural_suits(hands)
        needed = HAND if wilds is None else HAND - wilds
        size_type = np.min_scalar_type(len(hands))
        every_suit = range(max(self.suits) + 1)
        is_flush = [(suits == suit).sum(axis=0, dtype=size_type) >= needed for suit in every_suit]
        flush_suits, flushes = np.nonzero(is_flush)
        counts = self._rank_counts(hands[:, flushes], suits[:, flushes] == flush_suits)
        by_suit = self.scorer.by_suit(counts, None if wilds is None else wilds[flushes])
        np.maximum.at(strength, flushes, by_suit)
        return strength

    def _rank_counts(self, hands: Array, counted: Array) -> Array:
        ranks = self.scorer.ranks
        width = hands.shape[1]
        slots = self.lookup(hands).astype(np.intp) * width + np.arange(width)
        return np.bincount(slots[counted], minlength=ranks * width).reshape(ranks, width)

    @property
    def is_best_listed(self) -> bool:
        return not is_plain_strength(self)

    def class_order(self) -> tuple[Priority, Sequence[int]]:
        return Priority.HELPFUL, np.where(self.wild or False, -1, self.values).tolist()

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _StrengthTracker(self, steps)


class _StrengthTracker(Tracker):
    """Counts the ranks in all, and within each suit that can still make a flush."""

    def __init__(self, measure: Strength, steps: Sequence[Step]) -> None:
        self._scorer = measure.scorer
        self._ranks = measure.by_step(steps)
        self._suits = [measure.suits[step.card] for step in steps]
        self._wild = measure.wild_steps(steps)
        natural = ((at, step) for at, step in enumerate(steps) if at not in self._wild)
        self._known = [(at, step.known) for at, step in natural if step.known]

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        rank = self._ranks[step]
        if step in self._wild:
            state[self, "wild"] = np.minimum(state.get((self, "wild"), 0) + taken, HAND)
            taken = np.zeros_like(taken)
        to_come = to_come + state.get((self, "wild"), 0)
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
        wilds = state.get((self, "wild"))
        strength = scorer.by_counts(unpacked(state[self], scorer.ranks), wilds)
        for suit in set(self._suits):
            rows = np.flatnonzero(state[self, suit])
            counts = unpacked(state[self, suit][rows], scorer.ranks)
            flush = scorer.by_suit(counts, None if wilds is None else wilds[rows])
            strength[rows] = np.maximum(strength[rows], flush)
        return strength


def weakest(name: str) -> int:
    """Return a number that only this kind of hand and better ones reach, by the usual ranking."""
    return POKER_HANDS.index(name) << _KIND_SHIFT


def is_plain_strength(measure: Measure) -> TypeGuard[Strength]:
    """Return whether it is the best five cards by the usual ranking, with no wild card or `using`.

    A count that scores hands in its own way must decline any other measure.
    """
    return (
        isinstance(measure, Strength) and not measure.wild and measure.ranking is Ranking.STANDARD
    )


def strength_of(call: WordCall) -> Measured:
    """Return the strength of the call's poker hand, by which the higher wins."""
    cards = call.cards
    hand = poker_hand(call)
    read = poker_ranks(cards, "showdown")
    present = sorted({*read.ranks, *read.wild_ranks})
    # A gap between ranks takes one bit, however wide it is.
    gaps = (min(2, higher - lower) for lower, higher in pairwise(present))
    bit_of = dict(zip(present, accumulate(gaps, initial=0), strict=True))
    if bit_of[present[-1]] >= MOST_RANKS:
        raise InputError(f'"showdown" takes decks of up to {MOST_RANKS} ranks.')
    wheel_ranks = {read.ace, *range(ACE_LOW + 1, HAND + 1)}
    wheel = sum(1 << bit for rank, bit in bit_of.items() if rank in wheel_ranks)
    measure = Strength(
        hand,
        tuple(bit_of[rank] for rank in read.ranks),
        suits=read.suits,
        ranking=cards.ranking,
        wild=read.wild,
        wild_ranks=tuple(bit_of[rank] for rank in read.wild_ranks),
        may_repeat=any(pile.replaces for pile in call.piles),
        wheel=wheel if wheel.bit_count() == HAND else 0,
    )
    return Measured(
        measure=with_using_rule(measure, call.piles), bound=len(POKER_HANDS) << _KIND_SHIFT
    )
