"""Looking a poker hand's strength up by a sum over its cards, which is quicker than scoring it.

A card's key has a digit for its rank, in base five, and another for its suit. Since keys add up,
a board's are summed once for all the players.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.words.poker import HAND

MOST_CARDS = 7
MOST_RANKS = 13
MOST_SUITS = 4
_BASE = MOST_SUITS + 1
# All thirteen digits would need too large a table, so there is one for each half.
_LOW_RANKS = 7
_HIGH_SHIFT = (_BASE**_LOW_RANKS).bit_length()
_SUIT_SHIFT = 32
_SUIT_BITS = 4
_EACH_SUIT = sum(1 << _SUIT_SHIFT + _SUIT_BITS * suit for suit in range(MOST_SUITS))
# Adding this to a count of five or more sets its top bit.
_FLUSH_BIT = 2 ** (_SUIT_BITS - 1)
_TO_FLUSH_BITS = (_FLUSH_BIT - HAND) * _EACH_SUIT
_MASK_BITS = 16
# So many stay in the cache.
_CELLS_AT_ONCE = 20_000


def card_key(rank: int, suit: int) -> int:
    digit = _BASE**rank if rank < _LOW_RANKS else _BASE ** (rank - _LOW_RANKS) << _HIGH_SHIFT
    return int(digit) + (1 << _SUIT_SHIFT + _SUIT_BITS * suit)


def card_bit(rank: int, suit: int) -> int:
    return 1 << _MASK_BITS * suit + rank


def _halves(ranks: int, most: int) -> tuple[Array, Array]:
    """Return the keys of up to `most` cards of so many ranks, and their `counts[rank, key]`."""
    counts = np.indices([_BASE] * ranks, np.int8).reshape(ranks, -1)[::-1]
    keys = np.flatnonzero(counts.sum(axis=0, dtype=np.int8) <= most)
    return keys, counts[:, keys]


class StrengthTable:
    """The strength of every hand of one `size`, from a deck with no card twice.

    `by_counts` and `by_suit` score `counts[rank, hand]`, as a `Scorer` does.
    """

    def __init__(
        self,
        size: int,
        ranks: int,
        by_counts: Callable[[Array], Array],
        by_suit: Callable[[Array], Array],
    ) -> None:
        low_keys, low = _halves(_LOW_RANKS, size)
        high_keys, high = _halves(MOST_RANKS - _LOW_RANKS, size)
        # Each low half is followed by the high halves that make up the size.
        fits = low.sum(axis=0, dtype=np.int8)[:, None] + high.sum(axis=0, dtype=np.int8) == size
        lows, highs = np.nonzero(fits)
        starts = lows.searchsorted(np.arange(len(low_keys)))
        self._starts = np.zeros(_BASE**_LOW_RANKS, np.intp)
        self._starts[low_keys] = starts % len(lows)
        self._offsets = np.zeros(_BASE ** (MOST_RANKS - _LOW_RANKS), np.intp)
        self._offsets[high_keys[highs]] = np.arange(len(lows)) - starts[lows]
        self._by_ranks = by_counts(np.concatenate([low[:, lows], high[:, highs]])[:ranks])
        self._by_suit = by_suit(np.indices([2] * ranks, np.int8).reshape(ranks, -1)[::-1])

    def _rows(self, keys: Array) -> Array:
        rows: Array = self._starts.take(keys & 2**_HIGH_SHIFT - 1, mode="clip")
        high = keys >> _HIGH_SHIFT & 2 ** (_SUIT_SHIFT - _HIGH_SHIFT) - 1
        rows += self._offsets.take(high, mode="clip")
        return rows

    def strengths(self, keys: Array, piles: Sequence[Array], bits: Array) -> Array:
        """Return the strengths of hands, from their keys' sums and their `cards[place, deal]`."""
        found: Array = self._by_ranks.take(self._rows(keys))
        flushes = np.flatnonzero(keys + _TO_FLUSH_BITS & _FLUSH_BIT * _EACH_SUIT != 0)
        held = sum(bits.take(cards.take(flushes, axis=1)).sum(axis=0) for cards in piles)
        by_suit = self._by_suit.take(np.asarray(held).view(np.uint16).reshape(-1, MOST_SUITS).T)
        found[flushes] = np.maximum(found[flushes], by_suit.max(axis=0))
        return found

    # A *level* is a strength's place among all strengths, so it takes two bytes and not eight.
    # These give the level of each of some `hands[row, rank]` with each of some `boards`, both as
    # counts. Where no deck has the cards for both, it is junk.

    @cached_property
    def _levels(self) -> tuple[Array, Array, Array]:
        strengths, levels = np.unique(np.append(self._by_ranks, self._by_suit), return_inverse=True)
        by_ranks, by_suit = np.split(levels.astype(np.uint16), [len(self._by_ranks)])
        return strengths, by_ranks, by_suit

    def level_of(self, strength: int) -> int:
        return int(self._levels[0].searchsorted(strength))

    def levels_by_ranks(self, hands: Array, boards: Array) -> Array:
        keys = np.array([card_key(rank, 0) % 2**_SUIT_SHIFT for rank in range(hands.shape[1])])
        of_boards = boards @ keys
        step = max(1, _CELLS_AT_ONCE // len(boards))
        parts = (hands[at : at + step] @ keys for at in range(0, len(hands), step))
        rows = (self._rows(np.add.outer(part, of_boards)) for part in parts)
        return np.concatenate([self._levels[1].take(each, mode="clip") for each in rows])

    def levels_by_suit(self, hands: Array, boards: Array) -> Array:
        bits = 1 << np.arange(hands.shape[1])
        return np.asarray(self._levels[2].take(np.bitwise_or.outer(hands @ bits, boards @ bits)))
