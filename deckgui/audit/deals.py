"""What an audit judges: whole orders of a deck, or only their first cards."""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from deckgui.core.arrays import Array, dot, order_by_high_bits
from deckgui.core.words import counted

# Sorting shows in a few hundred hands.
_DEALS_TO_SEE_SORTING = 2000
# The share of a card's place in its hand that is explained by which card it is. Sorting into only
# two groups explains over this much, and a fair shuffle none.
_SORTED_SHARE = 0.4
_SORTED_DEVIATIONS = 6
# Sorting explains only (n − 1) / (n + 1) in a hand of n cards, and this much of that is asked for.
_SHARE_OF_FULL_SORTING = 0.75
# Hands are not all in order by chance once the odds against it are e to this power.
_MIN_LOG_ODDS = 15
# A deck that was hardly shuffled also gives hands in order, but from only a part of the deck.
_MIXED_SHARE = 0.75


@dataclass(frozen=True, eq=False, kw_only=True)
class Deals:
    """The orders of a log, and the deck that they are of.

    A card is its place in the new deck; of copies, the first one's. That is also its entry in
    `kinds`.

    `orders[deal, place]` is a card. `kinds`, `names` and `grid` follow the new deck, and `grid`
    holds a card's suit and rank, counted from 0, if it has them. `hands` are the lengths of the
    lines on which a deal was printed.
    """

    orders: Array
    kinds: Array
    names: tuple[str, ...]
    grid: tuple[tuple[int, int] | None, ...]
    is_start_known: bool = False
    hands: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return len(self.kinds)

    @property
    def count(self) -> int:
        return len(self.orders)

    @property
    def shown(self) -> int:
        return int(self.orders.shape[1])

    @property
    def is_partial(self) -> bool:
        return self.shown < self.size

    def describe(self) -> str:
        return describe_deals(self.count, self.shown, self.size)


def describe_deals(count: int, shown: int, size: int) -> str:
    if shown == size:
        return f"{counted(count, 'order')} of {size:,} cards"
    return f"{counted(count, 'deal')} of {counted(shown, 'card')} from a deck of {size:,}"


def has_copies(kinds: Array) -> bool:
    return bool((kinds != np.arange(len(kinds))).any())


def tell_copies_apart(orders: Array, kinds: Array, random: np.random.Generator) -> Array:
    """Give each copy a place of its own, at random, which leaves a fair shuffle exactly fair."""
    count, shown = orders.shape
    jittered = kinds + random.random((count, len(kinds))) / 2
    by_kind = order_by_high_bits(jittered.view(np.uint64))  # Positive floats sort as their bits do.
    in_order = np.argsort(orders, kind="stable")
    ranked = np.take_along_axis(orders, in_order, axis=1)
    places = np.arange(shown)
    is_first_copy = np.diff(ranked, prepend=-1) != 0
    copy = places - np.maximum.accumulate(places * is_first_copy, axis=1)
    first_of_kind = np.searchsorted(np.sort(kinds), np.arange(len(kinds)))
    apart = np.empty_like(orders)
    chosen = np.take_along_axis(by_kind, first_of_kind[ranked] + copy, axis=1)
    np.put_along_axis(apart, in_order, chosen, axis=1)
    return apart


def sorted_hands(deals: Deals) -> list[slice]:
    """Return the hands that were sorted before they were printed, whose order says nothing."""
    if len(deals.hands) < 2 and not deals.is_partial:
        return []
    edges = accumulate(deals.hands or (deals.shown,), initial=0)
    hands = (slice(start, stop) for start, stop in pairwise(edges))
    # A card keeps its place in a deal that comes again, with no sorting.
    sample = np.unique(deals.orders[:_DEALS_TO_SEE_SORTING], axis=0)
    if len(sample) == 1 < deals.count:
        return []
    kinds = len(np.unique(deals.kinds))
    ranks = np.array([cell[1] if cell else -1 for cell in deals.grid])
    return [
        hand
        for hand in hands
        if _is_sorted(sample[:, hand], kinds) or _is_monotonic(sample[:, hand], kinds, ranks)
    ]


def _is_monotonic(hands: Array, kinds: int, ranks: Array) -> bool:
    """Whether every hand rises, or every hand falls, by card or by rank. A few deals show this."""
    count, width = hands.shape
    is_mixed = len(np.unique(hands)) >= _MIXED_SHARE * min(kinds, hands.size / 2)
    if not is_mixed or count * math.lgamma(width + 1) < _MIN_LOG_ODDS:
        return False
    if count > 1 and (hands == hands[0]).all(axis=0).any():
        return False
    for keys in (hands.astype(int), ranks[hands]):
        steps = np.diff(keys)
        if np.count_nonzero(steps) > steps.size / 2 and ((steps >= 0).all() or (steps <= 0).all()):
            return True
    return False


def _is_sorted(hands: Array, kinds: int) -> bool:
    """Whether a card's kind predicts its place in the hand, by an analysis of variance."""
    width = hands.shape[1]
    counts = np.bincount(hands.ravel())
    seen = np.count_nonzero(counts)
    if width < 2 or hands.size < 2 * seen or seen < max(2, _MIXED_SHARE * kinds):
        return False
    if (hands == hands[0]).all(axis=0).any():  # A card that never moves would pass for sorting.
        return False
    places = np.tile(np.arange(width) - (width - 1) / 2, len(hands))
    sums = np.bincount(hands.ravel(), places)[counts > 0]
    explained = float((sums**2 / counts[counts > 0]).sum() / dot(places, places))
    by_chance = (seen - 1) / (hands.size - len(hands))
    noise = by_chance * (2 / (seen - 1)) ** 0.5
    share = min(_SORTED_SHARE, _SHARE_OF_FULL_SORTING * (width - 1) / (width + 1))
    return bool(explained - by_chance > max(share * (1 - by_chance), _SORTED_DEVIATIONS * noise))
