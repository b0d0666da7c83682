"""How cards move, given the numbers drawn.

A move works on many decks at once: `orders[place, deck]` is a card, and `draws[i, deck]` is
below `bounds(n)[i]`. One seeded shuffle is a batch of one, so the table and the lab share this
code. A move may overwrite the orders it is given.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from deckgui.core.arrays import Array

OVERHAND_PACKET = 5  # cards, on average

# Narrow numbers are faster. This holds the sum of two places in any deck of up to 16,383 cards.
_PLACE = "int16"
# With this many decks, a call for each place beats `accumulate`, which takes one number at a time.
_WIDE_BATCH = 200

# The places that a loop visits, and the partner of each in every deck.
Swaps = tuple[Sequence[int], Array]


@dataclass(frozen=True)
class Move:
    """One pass of a shuffle: the `bounds` of the numbers that it draws, and how to `apply` them.

    `swaps` and `cuts` take the deck's size and the draws, and show a watcher how it is done.
    """

    bounds: Callable[[int], Sequence[int]]
    apply: Callable[[Array, Array], Array]
    swaps: Callable[[int, Array], Swaps] | None = None
    # For a single deck, it gives the place at which each packet but the first begins.
    cuts: Callable[[int, Array], Sequence[int]] | None = None


def new_orders(size: int, width: int) -> Array:
    cards = np.arange(size, dtype=np.min_scalar_type(size - 1))
    return cards[:, None] if width == 1 else np.repeat(cards[:, None], width, axis=1)


def inverse(orders: Array) -> Array:
    """Return the inverse permutations, in which `[card, deck]` is that card's place."""
    return _placed(np.arange(len(orders), dtype=orders.dtype)[:, None], orders)


def _cells(places: Array) -> Array:
    """Return where each deck's places lie in a flattened batch. One index is quicker than two."""
    width = places.shape[-1]
    cells = places.astype(np.intp, order="C")
    cells *= width
    cells += np.arange(width)
    return cells


def taken(orders: Array, sources: Array) -> Array:
    """Return the decks with each place filled from its source."""
    return orders.take(_cells(sources))


def _placed(orders: Array, destinations: Array) -> Array:
    """Return the decks with each card sent to its destination."""
    moved = np.empty(destinations.shape, orders.dtype)
    moved.reshape(-1)[_cells(destinations)] = orders
    return moved


def _running(combine: np.ufunc, rows: Array) -> Array:
    """Accumulate down each deck, in place."""
    if rows.shape[1] < _WIDE_BATCH:
        return combine.accumulate(rows, out=rows)
    for above, row in pairwise(rows):
        combine(above, row, out=row)
    return rows


def swap(orders: Array, places: Sequence[int], partners: Array) -> Array:
    """Swap each place in turn with its partner."""
    if orders.shape[1] == 1:  # Lists are twenty times as fast as arrays of one.
        deck = orders[:, 0].tolist()
        for place, partner in zip(places, partners[:, 0].tolist(), strict=True):
            deck[place], deck[partner] = deck[partner], deck[place]
        return np.array(deck, orders.dtype)[:, None]
    orders = np.ascontiguousarray(orders)
    flat = orders.reshape(-1)
    for place, cells in zip(places, _cells(partners), strict=True):
        cards = flat.take(cells)
        flat[cells] = orders[place]
        orders[place] = cards
    return orders


def _loop(bounds: Callable[[int], Sequence[int]], swaps: Callable[[int, Array], Swaps]) -> Move:
    return Move(bounds, lambda orders, draws: swap(orders, *swaps(len(orders), draws)), swaps)


def _with_any(n: int, draws: Array) -> Swaps:
    return range(n), draws


def _downward(n: int, draws: Array) -> Swaps:
    return range(n - 1, n - 1 - len(draws), -1), draws


def _upward(n: int, draws: Array) -> Swaps:
    return range(len(draws)), draws + np.arange(len(draws), dtype=draws.dtype)[:, None]


def _paired_bounds(n: int) -> list[int]:
    lone = 1 - n % 2  # An even deck starts with one swap of its own.
    return [2] * lone + [(i + 1) * (i + 2) for i in range(1 + lone, n, 2)]


def _in_pairs(n: int, draws: Array) -> Swaps:
    """Return the swaps of libstdc++, which gets two partners from each number."""
    lone = 1 - n % 2
    partners = np.empty((n - 1, draws.shape[1]), np.int64)
    partners[:lone] = draws[:lone]
    divisors = np.arange(1 + lone, n, 2)[:, None] + 2
    partners[lone::2], partners[lone + 1 :: 2] = np.divmod(draws[lone:], divisors)
    return range(1, n), partners


def _draw_out(orders: Array, draws: Array) -> Array:
    """Shuffle as R does: pick a card and fill its gap with the last, drawing even for the last."""
    return swap(orders, *_downward(len(orders), draws[:-1]))[::-1]


def _swap_one_pair(orders: Array, draws: Array) -> Array:
    decks = np.arange(orders.shape[1])
    first, second = draws
    orders[first, decks], orders[second, decks] = orders[second, decks], orders[first, decks]
    return orders


def _riffle(orders: Array, from_bottom: Array) -> Array:
    """Riffle: a coin for each place says which packet fills it, and the heads fix the cut."""
    places = np.arange(len(orders), dtype=_PLACE)[:, None]
    bottom_so_far = _running(np.add, from_bottom.astype(_PLACE))
    cut = len(orders) - bottom_so_far[-1]
    from_top = places - bottom_so_far
    return taken(orders, from_top + (from_bottom != 0) * (cut + bottom_so_far - 1 - from_top))


def _overhand(orders: Array, draws: Array) -> Array:
    """Break the deck wherever a draw is 0, and reverse the order of the packets."""
    n, width = orders.shape
    places = new_orders(n, 1)
    breaks = np.ones((n + 1, width), np.uint8)
    breaks[1:n] = draws == 0
    # For each new place, the cards above its packet: afterwards, and before.
    after = _running(np.maximum, breaks[:0:-1] * places)
    before = _running(np.maximum, breaks[:n] * places)[::-1]
    return taken(orders, places - after + before)


def _cut(orders: Array, draws: Array) -> Array:
    sources = (np.arange(1, len(orders) + 1)[:, None] + draws[0]) % len(orders)
    return taken(orders, sources)


def _faro(top_card_place: int) -> Move:
    def half(n: int) -> int:
        return (n + 1 - top_card_place) // 2

    def weave(orders: Array, _: Array) -> Array:
        woven = np.empty(orders.shape, orders.dtype)
        cut = half(len(orders))
        woven[top_card_place::2] = orders[:cut]
        woven[1 - top_card_place :: 2] = orders[cut:]
        return woven

    return Move(lambda n: (), weave, cuts=lambda n, _: [half(n)])


def _coin_sort_bounds(n: int) -> list[int]:
    """Return the bounds: a coin for each card of the opening run, then each search's as bits."""
    return [2] * (n - 1) + [1 << i.bit_length() for i in range(1, n)]


def coin_sort_slots(
    n: int, draws: Array, probed: Callable[[Array, Array], object] | None = None
) -> tuple[Array, Array]:
    """For each card but the first: whether it is in the opening run, and where it is inserted.

    `probed` hears the ends of every card's search before each comparison.
    """
    opening = draws[: n - 1]
    coins = draws[n - 1 :].astype(_PLACE)
    in_run = np.logical_and.accumulate(opening == opening[0], axis=0)
    sorted_so_far = np.arange(1, n, dtype=_PLACE)[:, None]
    low = np.zeros(coins.shape, _PLACE)
    high = low + sorted_so_far
    for bit in range((n - 1).bit_length()):
        if probed:
            probed(low, high)
        middle = (low + high) // 2
        searching = low < high
        less = (coins >> bit & 1) == 1
        high = np.where(searching & less, middle, high)
        low = np.where(searching & ~less, middle + 1, low)
    return in_run, np.where(in_run, np.where(opening[0], 0, sorted_so_far), low)


def _coin_sort(orders: Array, draws: Array) -> Array:
    """Timsort as it runs on short lists: find the opening run, then insert by binary search."""
    if len(orders) < 2:
        return orders
    _, slots = coin_sort_slots(len(orders), draws)
    destinations = np.zeros(orders.shape, _PLACE)
    for card, slot in enumerate(slots, 1):
        destinations[:card] += destinations[:card] >= slot
        destinations[card] = slot
    return _placed(orders, destinations)


STAY = Move(lambda n: (), lambda orders, _: orders)
NAIVE_SWAP = _loop(lambda n: [n] * n, _with_any)
FISHER_YATES = _loop(lambda n: range(n, 1, -1), _downward)
FISHER_YATES_UPWARD = _loop(lambda n: range(n, 1, -1), _upward)
FISHER_YATES_PAIRED = _loop(_paired_bounds, _in_pairs)
DRAW_OUT = Move(lambda n: range(n, 0, -1), _draw_out, _downward)
SATTOLO = _loop(lambda n: range(n - 1, 0, -1), _downward)
RANDOM_SWAP = Move(
    lambda n: (n, n), _swap_one_pair, lambda _, draws: (draws[0].tolist(), draws[1:])
)
COIN_SORT = Move(_coin_sort_bounds, _coin_sort)
RIFFLE = Move(lambda n: [2] * n, _riffle, cuts=lambda n, coins: [n - int(coins.sum())])
OVERHAND = Move(
    lambda n: [OVERHAND_PACKET] * (n - 1),
    _overhand,
    cuts=lambda _, draws: (np.flatnonzero(draws == 0) + 1).tolist(),
)
CUT = Move(lambda n: (max(1, n - 1),), _cut, cuts=lambda _, draws: [int(draws[0, 0]) + 1])
FARO_OUT = _faro(top_card_place=0)
FARO_IN = _faro(top_card_place=1)
