"""The exact expected gain of each choice, from the cards that are unseen.

Unseen cards are exchangeable, so the hole card may be dealt after the player's draws. The peek
then means counting only the deals whose hole card makes no natural. Every gain below is summed
over those deals alone, and is divided by their chance at the end, which conditions the player's
draws too.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.odds.blackjack.rules import (
    ACE,
    BEST_TOTAL,
    DEALER_STANDS,
    NATURAL_PAYS,
    TEN,
    Choice,
    Points,
    choices,
    dealer_draws,
    is_natural,
    takes_one_card,
    total,
)

_POINTS = range(ACE, TEN + 1)
# Gains that differ by less are equal but for rounding, which varies with the processor.
_PLACES = 12
# It stands for log 0 in a matrix product, where -inf times 0 would be NaN.
_LOG_ZERO = -1e4
# The rows of one matrix product. More would leave the cache, and be slow to cancel.
_HANDS_AT_ONCE = 128

# Cards that have been drawn, as their points in rising order.
_Drawn = tuple[int, ...]


@dataclass(frozen=True)
class Advice:
    """Each choice's expected gain for a bet of 1, by its name, and the name of the best."""

    choices: dict[str, float]
    best: str


class _DealerHands(NamedTuple):
    """Every set of cards that the dealer can end up drawing, a row each."""

    # How many cards of each value it has, and then how many in all.
    counts: Array
    # How many orders of those cards the dealer would draw.
    orders: Array
    # A column for each of the player's totals: 1 if that total wins, and -1 if it loses.
    results: Array


def advice(
    hand: Points, showing: Points, unseen: Points, *, hits_soft_17: bool, is_split: bool = False
) -> Job[Advice]:
    """Return the gains of a hand against the dealer's face-up cards. The hole card is `unseen`."""
    offered = choices(hand, is_split=is_split)
    if not offered:
        raise InputError(f"That hand is bust, at {total(hand)}, so it has no choice left.")
    if is_natural(hand) and not is_split:
        return Advice({Choice.STAND.value: NATURAL_PAYS}, Choice.STAND.value)
    _check_enough_cards(hand, showing, unseen, may_split=Choice.SPLIT in offered)
    shoe = _Shoe(showing, unseen, hits_soft_17=hits_soft_17)
    if not (no_natural := shoe.no_natural(())):
        raise InputError("The dealer must have a natural: no other hole card is left.")
    gains = (yield from shoe.gains(hand))[()]
    if Choice.SPLIT in offered:
        gains[Choice.SPLIT] = yield from shoe.split_gain(hand[0])
    found = {each.value: round(gains[each] / no_natural, _PLACES) + 0.0 for each in offered}
    return Advice(found, max(found, key=found.__getitem__))


def _check_enough_cards(hand: Points, showing: Points, unseen: Points, *, may_split: bool) -> None:
    """Refuse a shoe without the points to bust each hand and then bring the dealer to 17."""
    highest = BEST_TOTAL + max(unseen, default=0)
    needed = highest * (2 if may_split else 1) - sum(hand) + max(0, DEALER_STANDS - sum(showing))
    if sum(unseen) < needed:
        raise InputError("Too few cards are left to be sure that the hand can be played out.")


class _Shoe:
    """The unseen cards, and the dealer who will draw from them."""

    def __init__(self, showing: Points, unseen: Points, *, hits_soft_17: bool) -> None:
        self._left = Counter(unseen)
        self._size = len(unseen)
        self._dealer = _dealer_hands(tuple(showing), hits_soft_17)
        self._barred = [card for card in _POINTS if is_natural([*showing, card])]

    def no_natural(self, drawn: _Drawn) -> float:
        """Return the chance that a hole card dealt after these draws makes no natural."""
        barred = sum(self._left[card] - drawn.count(card) for card in self._barred)
        return 1 - barred / (self._size - len(drawn)) if barred else 1

    def gains(self, hand: Points) -> Job[dict[_Drawn, dict[Choice, float]]]:
        """Return the gain of standing, hitting and doubling after each set of draws to a hand."""
        reached = self._draws_to(hand)
        standing = dict(zip(reached, (yield from self._standing(hand, reached)), strict=True))
        gains: dict[_Drawn, dict[Choice, float]] = {}
        best: dict[_Drawn, float] = {}
        for drawn in reversed(reached):
            hit = double = 0.0
            for chance, after in self._next_cards(drawn):
                if after in best:
                    hit += chance * best[after]
                    double += 2 * chance * standing[after]
                else:
                    lost = chance * self.no_natural(after)
                    hit -= lost
                    double -= 2 * lost
            gains[drawn] = {Choice.STAND: standing[drawn], Choice.HIT: hit, Choice.DOUBLE: double}
            best[drawn] = max(standing[drawn], hit)
        return gains

    def split_gain(self, card: int) -> Job[float]:
        """Return the gain of both hands of a split.

        Neither hand's play depends on the other's draws. So those are as good as unseen, and each
        hand gains what it would alone.
        """
        must_stand = takes_one_card(card)
        gains = yield from self.gains([card])
        return 2 * sum(
            chance * (gains[drawn][Choice.STAND] if must_stand else max(gains[drawn].values()))
            for chance, drawn in self._next_cards(())
        )

    def _next_cards(self, drawn: _Drawn) -> list[tuple[float, _Drawn]]:
        """Return each next card's chance, with the draws that it makes."""
        size = self._size - len(drawn)
        return [
            (copies / size, tuple(sorted((*drawn, card))))
            for card in _POINTS
            if (copies := self._left[card] - drawn.count(card))
        ]

    def _draws_to(self, hand: Points) -> list[_Drawn]:
        """Return every set of draws that leaves a hand unbust, the smallest first."""
        room = BEST_TOTAL - sum(hand)
        reached: list[_Drawn] = [()]
        for drawn in reached:
            cards = range(max(drawn, default=ACE), min(TEN, room - sum(drawn)) + 1)
            reached += [(*drawn, card) for card in cards if drawn.count(card) < self._left[card]]
        return reached

    def _standing(self, hand: Points, reached: Sequence[_Drawn]) -> Job[list[float]]:
        """Return the gain of standing after each set of draws.

        One order of the dealer's cards has the chance of a falling factorial for each value, over
        one for the whole shoe. In logarithms, that is one matrix product for all pairs of hands.
        """
        dealer = self._dealer
        left = np.array([*(self._left[card] for card in _POINTS), self._size]) - _counts(reached)
        factors = [(at, n) for at, most in enumerate(dealer.counts.max(0)) for n in range(most)]
        column, earlier = np.array(factors, int).reshape(-1, 2).T
        copies = left[:, column] - earlier
        signs = np.where(column == TEN, -1, 1)
        logs = np.where(copies > 0, signs * np.log(np.maximum(copies, 1)), _LOG_ZERO)
        has_factor = (dealer.counts[:, column] > earlier).T.astype(float)
        weights = dealer.orders[:, None] * dealer.results
        by_total = []
        for start in range(0, len(reached), _HANDS_AT_ONCE):
            yield Progress(start / len(reached))
            chances = logs[start : start + _HANDS_AT_ONCE] @ has_factor
            # Where it would underflow, exp is many times slower.
            by_total.append(np.exp(np.maximum(chances, -200)) @ weights)
        totals = [total([*hand, *drawn]) for drawn in reached]
        gains: list[float] = np.concatenate(by_total)[np.arange(len(reached)), totals].tolist()
        return gains


def _counts(hands: Sequence[_Drawn]) -> Array:
    return np.array([[*map(hand.count, _POINTS), len(hand)] for hand in hands])


@lru_cache(maxsize=32)
def _dealer_hands(showing: tuple[int, ...], hits_soft_17: bool) -> _DealerHands:
    """Return the ways for the dealer to finish without a natural, whatever the shoe."""
    finished: Counter[_Drawn] = Counter()
    drawing: Counter[_Drawn] = Counter({(): 1})
    while drawing:
        longer: Counter[_Drawn] = Counter()
        for drawn, orders in drawing.items():
            if dealer_draws(showing + drawn, hits_soft_17=hits_soft_17):
                for card in _POINTS:
                    longer[tuple(sorted((*drawn, card)))] += orders
            elif not is_natural(showing + drawn):
                finished[drawn] = orders
        drawing = longer
    totals = np.array([total(showing + drawn) for drawn in finished])[:, None]
    results = np.where(totals > BEST_TOTAL, 1, np.sign(np.arange(BEST_TOTAL + 1) - totals))
    return _DealerHands(_counts(list(finished)), np.array(list(finished.values()), float), results)
