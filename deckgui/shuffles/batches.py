"""Many shuffles at once, for statistics.

A batch keeps a method's moves and any modulo bias, but takes its raw numbers from NumPy's SFC64.
Each batch is seeded from its index, so results do not depend on the number of threads.
"""

from __future__ import annotations  # so that numpy.random is not imported before it is used

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.shuffles.methods import Method
from deckgui.shuffles.moves import COIN_SORT, FISHER_YATES_UPWARD, new_orders

# The room for a batch's decks, where only their top cards are shuffled.
_CARDS_IN_DECKS = 4_000_000
_LARGER_THAN_A_BATCH = 12_000_000  # bytes
# Decoding takes quadratic time, and yet is the quicker up to this many cards, in any deck.
_MOST_CARDS_DECODED = 128


@cache
def _keep_freed_memory() -> None:
    """Make glibc keep the memory that batches free.

    It would return their arrays to the system, and faulting them in again takes as long as dealing.
    Once it has seen a larger block freed, it keeps them.
    """
    np.empty(_LARGER_THAN_A_BATCH, np.uint8)


def batch_random(seed: str, index: int = 0) -> np.random.Generator:
    """Return the generator of the batch with this index, in the run with this seed."""
    _keep_freed_memory()
    entropy = hashlib.shake_256(f"{index}:{seed}".encode()).digest(16)
    return np.random.Generator(np.random.SFC64(np.frombuffer(entropy, "<u4")))


def batch_width(size: int, method: Method | None = None) -> int:
    """Return how many decks make a batch: few enough for the cache, and for a prompt cancel."""
    width = min(25_000, 520_000 // size)
    if method and method.move is COIN_SORT:  # Insertion takes quadratic time.
        return max(1, min(width // 2, 100_000_000 // size**2))
    return width


def _raw_rows(random: np.random.Generator, word: np.dtype[Any], rows: int, width: int) -> Array:
    cells = rows * width
    raw = random.bit_generator.random_raw(-(-cells * word.itemsize // 8))
    return raw.view(word)[:cells].reshape(rows, width)


def _remainder_rows(
    random: np.random.Generator, bounds: Sequence[int], width: int, modulus: int
) -> Array:
    """A row of `width` numbers below each bound, with the bias of `rand() % bound`."""
    if modulus.bit_count() == 1:  # The top bits of a word, as `integers` takes more slowly.
        rows = _raw_rows(random, np.dtype("<u4"), len(bounds), width)
        rows >>= 33 - modulus.bit_length()
    else:
        rows = random.integers(modulus, size=(len(bounds), width), dtype=np.uint32)
    limits = np.array(bounds, np.uint32)[:, None]
    rows -= rows // limits * limits  # NumPy has vector code for `//`, and none for `%`.
    return rows


def uniform_rows(random: np.random.Generator, bounds: Sequence[int], width: int) -> Array:
    """A row of `width` unbiased numbers below each bound.

    Dividing raw words by a constant is several times as fast as `Generator.integers`. The few
    that land past the bound are drawn again.
    """
    limits = np.array(bounds, np.int64)
    word = np.dtype("<u2" if max(bounds, default=0) <= 1024 else "<u4")
    rows = _raw_rows(random, word, len(limits), width)
    rows //= (np.iinfo(word).max // limits).astype(word)[:, None]
    over = np.flatnonzero(rows >= limits.astype(word)[:, None])
    rows.reshape(-1)[over] = random.integers(limits[over // width])
    return rows


def shuffle_passes(
    method: Method, size: int, width: int, random: np.random.Generator
) -> Iterator[Array]:
    """Yield `width` decks after each pass, without end. The next pass may overwrite them."""
    bounds = method.move.bounds(size)
    modulus = method.numbers.modulus
    orders = new_orders(size, width)
    while True:
        if modulus:
            draws = _remainder_rows(random, bounds, width, modulus)
        else:
            draws = uniform_rows(random, bounds, width)
        orders = method.move.apply(orders, draws)
        yield orders


def shuffle_batch(
    method: Method, passes: int, size: int, width: int, random: np.random.Generator
) -> Job[Array]:
    """Return `width` shuffled decks, as `orders[place, deck]`."""
    states = shuffle_passes(method, size, width, random)
    for done in range(1, passes):
        next(states)
        yield Progress(done / passes)
    return next(states)


def hand_batch_width(size: int, cards: int) -> int:
    """Return how many hands to ask `fair_hands` for at once."""
    width = min(50_000, 650_000 // max(cards, 1))
    return width if cards <= _MOST_CARDS_DECODED else min(width, _CARDS_IN_DECKS // size)


def fair_hands(size: int, cards: int, width: int, random: np.random.Generator) -> Array:
    """The top `cards` of `width` fair shuffles, without shuffling the rest of the deck."""
    hands = uniform_rows(random, range(size, size - cards, -1), width)
    if cards > _MOST_CARDS_DECODED:  # The first steps of Fisher–Yates, in linear time.
        return FISHER_YATES_UPWARD.apply(new_orders(size, width), hands)[:cards]
    hands = hands.astype(np.uint8 if size <= 256 else np.uint16, copy=False)
    # Row i counts among the cards not yet dealt: a Lehmer code, decoded from the back.
    for row in range(cards - 2, -1, -1):
        later = hands[row + 1 :]
        later += (later >= hands[row]).view(np.uint8)
    return hands
