"""`poker`: the kind of the best five cards, in a deck of any shape."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import combinations

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import ACE_LOW
from deckgui.odds.expressions.lookup import Lookup, sorted_down_columns
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.phrases import poker_name, poker_rank, statement
from deckgui.odds.expressions.piles import with_piles_of
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.statements import poker_claim
from deckgui.odds.expressions.tracker import Priority, State, Step, Tracker, Untrackable
from deckgui.odds.expressions.tree import (
    ONE,
    Expression,
    Measured,
    all_of,
    any_of,
    compared,
    constant,
    folded,
    inverted,
    per_card,
)
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.model.piles import Role
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.words.omaha import own_cards_rule, with_using_rule
from deckgui.odds.words.poker_ranks import poker_ranks
from deckgui.odds.words.poker_trackers import FlushTracker, StraightTracker, WildStraightTracker
from deckgui.odds.words.runs import longest_run
from deckgui.odds.words.sums import summed
from deckgui.odds.words.trackers import SizesTracker
from deckgui.odds.words.word import Takes, Word, WordCall

POKER_HANDS = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "five of a kind",
)
HAND = 5
ROYAL_FLUSH = "royal flush"
_SPELLINGS = {
    "one pair": "pair",
    "two pairs": "two pair",
    "trips": "three of a kind",
    "quads": "four of a kind",
}
_CARDS_NEEDED = {
    "high card": 1,
    "pair": 2,
    "two pair": 4,
    "three of a kind": 3,
    "four of a kind": 4,
}
_TEN = 10
_SHORT_DECK_HANDS = (*POKER_HANDS[:5], "full house", "flush", *POKER_HANDS[7:])


def hands_in_order(ranking: Ranking) -> tuple[str, ...]:
    """Return the names of the poker hands, from the lowest."""
    return _SHORT_DECK_HANDS if ranking is Ranking.SHORT_DECK else POKER_HANDS


@dataclass(frozen=True, eq=False, kw_only=True)
class RanksAndSuits(Measure):
    """A measure that reads both the cards' ranks, which are its `values`, and their suits."""

    # Each card's suit, numbered from 0.
    suits: tuple[int, ...]

    def card_features(self) -> Sequence[Sequence[int]]:
        return [self.values, self.suits]

    @cached_property
    def suit_lookup(self) -> Lookup:
        return Lookup(self.suits)


@dataclass(frozen=True, eq=False, kw_only=True)
class PokerMeasure(RanksAndSuits):
    """A measure of the best five cards. A wild card's own rank and suit say nothing."""

    ranking: Ranking = Ranking.STANDARD
    # 1 for each wild card. It is empty if none is in play.
    wild: tuple[int, ...] = ()
    # The `values` that a wild card can stand for.
    wild_ranks: tuple[int, ...] = ()

    def card_features(self) -> Sequence[Sequence[int]]:
        return [self.values, self.suits, *[self.wild] * bool(self.wild)]

    @cached_property
    def wild_lookup(self) -> Lookup:
        return Lookup(self.wild)

    def wild_steps(self, steps: Sequence[Step]) -> set[int]:
        return {at for at, step in enumerate(steps) if self.wild and self.wild[step.card]}


@dataclass(frozen=True, eq=False, kw_only=True)
class Poker(PokerMeasure):
    """The kind of the best five cards, as an index into its ranking's `hands_in_order`."""

    # The rank that also plays as 1, if any does.
    ace: int | None

    @cached_property
    def straights(self) -> list[list[int]]:
        """The ranks of each straight that wild cards can help to make."""
        ranks = {rank: rank for rank in self.wild_ranks} | ({ACE_LOW: self.ace} if self.ace else {})
        runs = ([ranks.get(low + step, -1) for step in range(HAND)] for low in ranks)
        return [run for run in runs if set(run) <= set(self.wild_ranks)]

    def read(self, hands: Array) -> Array:
        ranks = self.lookup(hands).astype(np.int32)
        suits = self.suit_lookup(hands)
        if self.wild:
            return self._read_wild(ranks, suits, self.wild_lookup(hands) > 0)
        largest, two_groups = _groups(ranks)
        flush = _any_alike(sorted_down_columns(suits), HAND)
        straight_flush = np.zeros(len(flush), bool)
        # Spacing the suits apart makes a straight flush an ordinary run.
        apart = suits[:, flush].astype(np.int32) * (max(self.values) + 2)
        straight_flush[flush] = self._has_straight(ranks[:, flush], apart)
        return best_poker_hand(
            self.ranking,
            largest=largest,
            two_groups=two_groups,
            straight=self._has_straight(ranks, 0),
            flush=flush,
            straight_flush=straight_flush,
        )

    def _read_wild(self, ranks: Array, suits: Array, is_wild: Array) -> Array:
        wilds = is_wild.sum(axis=0)
        # No two wild cards, and no other card, have the same rank.
        ranks = np.where(is_wild, -1 - np.arange(len(ranks), dtype=np.int32)[:, None], ranks)
        largest, two_groups = _groups(ranks)
        flush = np.zeros(len(wilds), bool)
        straight_flush = flush.copy()
        for suit in set(self.suits):
            plays = is_wild | (suits == suit)
            hands = np.flatnonzero(plays.sum(axis=0) >= HAND)
            flush[hands] = True
            in_suit = np.where(plays[:, hands], ranks[:, hands], -1)
            straight_flush[hands] |= self._most_of_a_straight(in_suit) + wilds[hands] >= HAND
        return best_poker_hand(
            self.ranking,
            largest=np.minimum(largest + wilds, len(ranks)),
            two_groups=two_groups,
            straight=self._most_of_a_straight(ranks) + wilds >= HAND,
            flush=flush,
            straight_flush=straight_flush,
        )

    def _most_of_a_straight(self, ranks: Array) -> Array:
        held = {rank: (ranks == rank).any(axis=0).view(np.int8) for rank in self.wild_ranks}
        counts = (sum(held[rank] for rank in straight) for straight in self.straights)
        return reduce(np.maximum, counts, np.zeros(ranks.shape[1], np.int8))

    def _has_straight(self, ranks: Array, offsets: Array | int) -> Array:
        found = longest_run(ranks + offsets) >= HAND
        if self.ace:
            found |= longest_run(np.where(ranks == self.ace, ACE_LOW, ranks) + offsets) >= HAND
        return found

    def class_order(self) -> tuple[Priority, Sequence[int]]:
        ranks = [ACE_LOW if rank == self.ace else rank for rank in self.values]
        return Priority.NEEDED, np.where(self.wild or False, -1, ranks).tolist()

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        aces_low = self.class_order()[1]
        ranks = [aces_low[step.card] for step in steps]
        if ranks != sorted(ranks):
            raise Untrackable
        return _PokerTracker(self, steps, ranks)


def _groups(ranks: Array) -> tuple[Array, Array]:
    """Return each hand's most cards of one rank, and whether two ranks come twice or more."""
    ranked = sorted_down_columns(ranks)
    largest = 1 + sum(_any_alike(ranked, size).astype(np.int8) for size in (2, 3, 4, 5))
    pairs = ranked[1:] == ranked[:-1]
    pairs[1:] &= ~pairs[:-1]
    return np.asarray(largest), pairs.sum(axis=0) >= 2


def _any_alike(ranked: Array, size: int) -> Array:
    """Return whether each sorted column has `size` equal entries."""
    if len(ranked) < size:
        return np.zeros(ranked.shape[1], bool)
    return np.asarray((ranked[size - 1 :] == ranked[: 1 - size]).any(axis=0))


def best_poker_hand(
    ranking: Ranking,
    *,
    largest: Array,
    two_groups: Array,
    straight: Array,
    flush: Array,
    straight_flush: Array,
) -> Array:
    """Return each hand's index into the ranking's `hands_in_order`.

    `largest` is its most cards of one rank, and `two_groups` whether two ranks come twice or more.
    """
    holds = {
        "pair": largest >= 2,
        "two pair": two_groups,
        "three of a kind": largest >= 3,
        "straight": straight,
        "flush": flush,
        "full house": (largest >= 3) & two_groups,
        "four of a kind": largest >= 4,
        "straight flush": straight_flush,
        "five of a kind": largest >= 5,
    }
    best = np.zeros(len(largest), np.int8)
    for name, held in holds.items():
        np.maximum(best, held * np.int8(hands_in_order(ranking).index(name)), out=best)
    return best


class _PokerTracker(Tracker):
    """`ranks` has each step's, and they rise: wild cards first, and then aces."""

    def __init__(self, measure: Poker, steps: Sequence[Step], ranks: Sequence[int]) -> None:
        self._ranking = measure.ranking
        self._wild = measure.wild_steps(steps)
        natural = [at for at in range(len(steps)) if at not in self._wild]
        by_suit: dict[int, list[int]] = {}
        for at in natural:
            by_suit.setdefault(measure.suits[steps[at].card], []).append(at)
        bits = {rank: 1 << at for at, rank in enumerate(measure.wild_ranks)}
        straights = [sum(bits[rank] for rank in straight) for straight in measure.straights]

        def straight_among(members: Sequence[int]) -> Tracker:
            if not self._wild:
                return StraightTracker(ranks, members, measure.ace)
            own = {at: bits[measure.values[steps[at].card]] for at in members}
            return WildStraightTracker(own, straights, wilds=self)

        self._sizes = SizesTracker(ranks, cap=HAND, keep=2)
        self._straight = straight_among(natural)
        self._flushes = [FlushTracker([*own, *self._wild]) for own in by_suit.values()]
        self._runs = list(map(straight_among, by_suit.values()))
        self._parts = (self._straight, *self._flushes, *self._runs)

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        if step in self._wild:
            state[self] = np.minimum(state.get(self, 0) + taken, HAND).astype(np.int8)
        self._sizes.take(state, step, taken * (step not in self._wild), to_come)
        for part in self._parts:
            part.take(state, step, taken, to_come)

    def columns(self, state: State) -> list[Hashable]:
        parts = (key for part in (self._sizes, *self._parts) for key in part.columns(state))
        return [*super().columns(state), *parts]

    def read(self, state: State) -> Array:
        sizes = np.array(self._sizes.sizes(state))
        return best_poker_hand(
            self._ranking,
            largest=sizes[0] + state.get(self, 0),
            two_groups=(sizes >= 2).sum(axis=0) >= 2,
            straight=self._straight.read(state),
            flush=np.logical_or.reduce([flush.read(state) for flush in self._flushes]),
            straight_flush=np.logical_or.reduce([run.read(state) for run in self._runs]),
        )


def poker_hand(call: WordCall) -> Selection:
    """Return the cards that a pile's poker hand is made from: its own, and any shared ones."""
    cards = call.cards
    hand = with_piles_of(call.pile, Role.SHARED, call.piles)
    cards.require(call.word, "rank", "suit")
    if hand.most >= HAND and len(cards.deck.suits) == 1 and not cards.are_playing_cards:
        raise InputError(
            "This deck has one suit, so any five cards would be a flush. "
            "For dice, ask pattern(rank) and run(rank)."
        )
    cards.poker_hands.append(hand)
    return hand


def _poker(call: WordCall) -> Value:
    hand = poker_hand(call)
    read = poker_ranks(call.cards, call.word)
    best_five = Poker(
        hand,
        read.ranks,
        suits=read.suits,
        ace=read.ace,
        ranking=call.cards.ranking,
        wild=read.wild,
        wild_ranks=read.wild_ranks,
    )
    measure = with_using_rule(best_five, call.piles)
    phrase = poker_rank(hand.subject)
    return Value(Kind.POKER, Measured(measure=measure, bound=len(POKER_HANDS)), phrase)


def is_poker_word(word: str) -> bool:
    return word in ("poker", "poker_class") or poker_hand_named(word) is not None


def poker_hand_named(text: str) -> str | None:
    """Return the usual name of the poker hand that the text spells, or None."""
    name = text.replace("_", " ")
    name = _SPELLINGS.get(name, name)
    return name if name in (*POKER_HANDS, ROYAL_FLUSH) else None


def cards_needed(text: str) -> int:
    """Return the fewest cards that make the poker hand named, or 0 if the text names none."""
    name = poker_hand_named(text)
    return _CARDS_NEEDED.get(name, HAND) if name else 0


def is_poker_hand(call: WordCall, or_better: bool = False) -> Value:
    """Return the test that the call's word, which is a poker hand's name, stands for."""
    name = poker_hand_named(call.word) or call.word
    if name == ROYAL_FLUSH:
        royal = _royal_flush(call)
        if or_better or not call.cards.are_wild.any():
            return royal
        # Four wild cards and an ace are played as the higher hand.
        five = is_poker_hand(replace(call, word=POKER_HANDS[-1])).expression
        return replace(royal, expression=all_of(royal.expression, inverted(five)))
    hand = _poker(call)
    named = constant(hands_in_order(call.cards.ranking).index(name))
    sign = ">=" if or_better else "=="
    said = poker_claim(hand.phrase, sign, poker_name(name))
    return Value(Kind.YES_NO, compared(hand.expression, sign, named), said)


def _royal_flush(call: WordCall) -> Value:
    cards = call.cards
    hand = poker_hand(call)
    suits = np.array(poker_ranks(cards, call.word).suits)
    is_wild = cards.are_wild
    ranks = (_TEN, *map(cards.face_rank, "JQKA"))
    # For each way to make it, the ranks that each pile must supply.
    sources: list[dict[Selection, Sequence[int]]] = [{hand: ranks}]
    if rule := own_cards_rule(hand, call.piles):
        sources = [
            {rule.own: own, rule.others: [rank for rank in ranks if rank not in own]}
            for own in combinations(ranks, rule.count)
        ]

    def supplies(pile: Selection, wanted: Sequence[int], suit: int) -> Expression:
        def count(passes: Array) -> Expression:
            return summed(replace(call, pile=pile), per_card(passes))

        in_suit = (suits == suit) & ~is_wild
        copies = [in_suit & (cards.ranks == rank) for rank in wanted]
        held = [compared(count(each), ">=", ONE) for each in copies]
        if not is_wild.any():
            return all_of(*held)
        helping = folded("+", [count(is_wild), *held])
        may_repeat = any(call.piles[part.pile].replaces for part in pile.parts)
        if not may_repeat and all(each.sum() <= 1 for each in copies):
            helping = count(np.any([is_wild, *copies], axis=0))  # One sum is far quicker to count.
        return compared(helping, ">=", constant(len(wanted)))

    royals = (
        all_of(*(supplies(pile, wanted, suit) for pile, wanted in source.items()))
        for suit in set(suits.tolist())
        for source in sources
    )
    subject = hand.subject
    return Value(Kind.YES_NO, any_of(*royals), statement(subject, f"{subject.has} a royal flush"))


WORDS = (
    Word("poker", Takes.NOTHING, _poker, can_be_shadowed=False),
    # The same, for saying that two hands are to be compared with no regard to ranks.
    Word("poker_class", Takes.NOTHING, _poker),
)
