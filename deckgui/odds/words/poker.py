"""`poker`: the kind of the best five cards, in a deck of any shape."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions.cards_in_play import ACE_HIGH, ACE_LOW, CardsInPlay
from deckgui.odds.expressions.lookup import Lookup, sorted_down_columns
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.phrases import Phrase, statement
from deckgui.odds.expressions.piles import with_piles_of
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tracker import Priority, State, Step, Tracker, Untrackable
from deckgui.odds.expressions.tree import (
    ONE,
    Expression,
    Measured,
    all_of,
    any_of,
    compared,
    constant,
    per_card,
)
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.model.piles import Role
from deckgui.odds.words.omaha import own_cards_rule, with_using_rule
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
class Poker(RanksAndSuits):
    """The kind of the best five cards, as an index into `POKER_HANDS`."""

    # The rank that also plays as 1, if any does.
    ace: int | None

    def read(self, hands: Array) -> Array:
        ranks = self.lookup(hands).astype(np.int32)
        suits = self.suit_lookup(hands)
        ranked = sorted_down_columns(ranks)
        largest = 1 + sum(_any_alike(ranked, size).astype(np.int8) for size in (2, 3, 4, 5))
        pairs = ranked[1:] == ranked[:-1]
        pairs[1:] &= ~pairs[:-1]
        flush = _any_alike(sorted_down_columns(suits), HAND)
        straight_flush = np.zeros(len(flush), bool)
        # Spacing the suits apart makes a straight flush an ordinary run.
        apart = suits[:, flush].astype(np.int32) * (max(self.values) + 2)
        straight_flush[flush] = self._has_straight(ranks[:, flush], apart)
        return best_poker_hand(
            largest=np.asarray(largest),
            two_groups=pairs.sum(axis=0) >= 2,
            straight=self._has_straight(ranks, 0),
            flush=flush,
            straight_flush=straight_flush,
        )

    def _has_straight(self, ranks: Array, offsets: Array | int) -> Array:
        found = longest_run(ranks + offsets) >= HAND
        if self.ace:
            found |= longest_run(np.where(ranks == self.ace, ACE_LOW, ranks) + offsets) >= HAND
        return found

    def class_order(self) -> tuple[Priority, Sequence[int]]:
        return Priority.NEEDED, [ACE_LOW if rank == self.ace else rank for rank in self.values]

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        aces_low = self.class_order()[1]
        ranks = [aces_low[step.card] for step in steps]
        if ranks != sorted(ranks):
            raise Untrackable
        return _PokerTracker(ranks, [self.suits[step.card] for step in steps], self.ace)


def _any_alike(ranked: Array, size: int) -> Array:
    """Return whether each sorted column has `size` equal entries."""
    if len(ranked) < size:
        return np.zeros(ranked.shape[1], bool)
    return np.asarray((ranked[size - 1 :] == ranked[: 1 - size]).any(axis=0))


def best_poker_hand(
    *, largest: Array, two_groups: Array, straight: Array, flush: Array, straight_flush: Array
) -> Array:
    """Return each hand's index into `POKER_HANDS`.

    `largest` is its most cards of one rank, and `two_groups` whether two ranks come twice or more.
    """
    holds = (
        largest >= 2,
        two_groups,
        largest >= 3,
        straight,
        flush,
        (largest >= 3) & two_groups,
        largest >= 4,
        straight_flush,
        largest >= 5,
    )
    best = np.zeros(len(largest), np.int8)
    for index, held in enumerate(holds, 1):
        np.maximum(best, held * np.int8(index), out=best)
    return best


class _StraightTracker(Tracker):
    """Looks for five ranks in a row among the `members` steps. Ranks rise, aces first."""

    def __init__(self, ranks: Sequence[int], members: Sequence[int], ace: int | None) -> None:
        self._ranks = ranks
        self._ace = ace
        self._members = set(members)
        self._last_step = {ranks[step]: step for step in members}

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        if self not in state:
            state[self] = state[self, "ace"] = state[self, "seen"] = np.zeros(len(taken), np.int8)
        run = state[self]
        ace = state[self, "ace"]
        seen = state[self, "seen"]
        rank = self._ranks[step]
        if step in self._members:
            seen = seen | (taken > 0)
            if step == self._last_step[rank]:
                if self._ace and rank == ACE_LOW:
                    ace = seen
                longer = (run + 1) * seen
                if rank + 1 == self._ace:
                    longer = longer + ace
                carries_on = (longer >= HAND) | (rank + 1 in self._last_step)
                longer = np.minimum(longer, HAND) * carries_on
                run = np.where(run >= HAND, HAND, longer).astype(np.int8)
                seen = np.zeros_like(seen)
        hopeful = run + seen + ace + to_come >= HAND
        unfinished = hopeful & (run < HAND)
        state[self] = run * hopeful
        state[self, "ace"] = ace * unfinished
        state[self, "seen"] = seen * unfinished

    def read(self, state: State) -> Array:
        return state[self] >= HAND


class _FlushTracker(Tracker):
    """Counts the cards of the `members` steps, which are one suit's, while five can come."""

    def __init__(self, members: Sequence[int]) -> None:
        self._members = set(members)

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        count = np.minimum(state.get(self, 0) + taken * (step in self._members), HAND)
        state[self] = count * (count + to_come >= HAND)

    def read(self, state: State) -> Array:
        return state[self] >= HAND


class _PokerTracker(Tracker):
    def __init__(self, ranks: Sequence[int], suits: Sequence[int], ace: int | None) -> None:
        by_suit: dict[int, list[int]] = {}
        for step, suit in enumerate(suits):
            by_suit.setdefault(suit, []).append(step)
        self._sizes = SizesTracker(ranks, cap=HAND, keep=2)
        self._straight = _StraightTracker(ranks, range(len(ranks)), ace)
        self._flushes = [_FlushTracker(steps) for steps in by_suit.values()]
        self._runs = [_StraightTracker(ranks, steps, ace) for steps in by_suit.values()]
        self._parts = (self._sizes, self._straight, *self._flushes, *self._runs)

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        for part in self._parts:
            part.take(state, step, taken, to_come)

    def columns(self, state: State) -> list[Hashable]:
        return [key for part in self._parts for key in part.columns(state)]

    def read(self, state: State) -> Array:
        sizes = np.array(self._sizes.sizes(state))
        return best_poker_hand(
            largest=sizes[0],
            two_groups=(sizes >= 2).sum(axis=0) >= 2,
            straight=self._straight.read(state),
            flush=np.logical_or.reduce([flush.read(state) for flush in self._flushes]),
            straight_flush=np.logical_or.reduce([run.read(state) for run in self._runs]),
        )


def poker_ranks(cards: CardsInPlay, word: str) -> tuple[tuple[int, ...], int | None]:
    """Return each card's rank with aces high, and the aces' rank if they also play low."""
    cards.require(word, "rank", "suit")
    cards.require_plain_cards(word)
    if "" in cards.cells("suit"):
        raise InputError(f"{quoted(word)} needs every card to have a suit.")
    ranks = cards.ranks
    if not 0 <= ranks.min() <= ranks.max() <= MAX_CARDS:
        raise InputError(f"{quoted(word)} needs every card to have a rank from 0 to 10,000.")
    in_deck = {card.rank for card in cards.deck.counts if card.rank}
    ace = None
    if cards.face_rank("A") == ACE_LOW:
        ace = cards.face_ranks["K"] + 1
        ranks = np.where(ranks == ACE_LOW, ace, ranks)
    elif ACE_LOW not in in_deck and max(in_deck, default=0) == ACE_HIGH:
        ace = ACE_HIGH
    return tuple(ranks.tolist()), ace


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
    ranks, ace = poker_ranks(call.cards, call.word)
    measure = with_using_rule(Poker(hand, ranks, suits=call.cards.suits, ace=ace), call.piles)
    phrase = Phrase(f"the poker rank of {hand.subject.name}")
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
        return _royal_flush(call)
    hand = _poker(call)
    test = compared(hand.expression, ">=" if or_better else "==", constant(POKER_HANDS.index(name)))
    degree = "or better" if or_better else "and no better"
    return Value(Kind.YES_NO, test, Phrase(f"{hand.phrase.text} is {quoted(name)} {degree}"))


def _royal_flush(call: WordCall) -> Value:
    cards = call.cards
    hand = poker_hand(call)
    poker_ranks(cards, call.word)  # It refuses the same decks.
    suits = np.array(cards.suits)
    ranks = (_TEN, *map(cards.face_rank, "JQKA"))
    # For each way to make it, the cards among which each rank must be.
    sources = [dict.fromkeys(ranks, hand)]
    if rule := own_cards_rule(hand, call.piles):
        sources = [
            dict.fromkeys(ranks, rule.others) | dict.fromkeys(own, rule.own)
            for own in combinations(ranks, rule.count)
        ]

    def holds(pile: Selection, rank: int, suit: int) -> Expression:
        copies = summed(replace(call, pile=pile), per_card((cards.ranks == rank) & (suits == suit)))
        return compared(copies, ">=", ONE)

    royals = (
        all_of(*(holds(pile, rank, suit) for rank, pile in source.items()))
        for suit in set(cards.suits)
        for source in sources
    )
    subject = hand.subject
    return Value(Kind.YES_NO, any_of(*royals), statement(subject, f"{subject.has} a royal flush"))


WORDS = (
    Word("poker", Takes.NOTHING, _poker, can_be_shadowed=False),
    # The same, for saying that two hands are to be compared with no regard to ranks.
    Word("poker_class", Takes.NOTHING, _poker),
)
