"""Scores of an order, each with its exact mean, variance and third moment under a fair shuffle."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from deckgui.core.arrays import Array
from deckgui.shuffles.moves import inverse

FIXED, NEIGHBOURS, RISING = 0, 1, 2
LOW_DRAWS = slice(3, 6)


@dataclass(frozen=True)
class Moments:
    """`grain` is the largest step between values, for the continuity correction."""

    mean: float
    variance: float
    third: float
    grain: float = 1


def position_counts(orders: Array, block: int = 1) -> Array:
    """`counts[card, position]`, with cards and positions taken `block` at a time."""
    cells = -(-len(orders) // block)
    cards = (orders // block if block > 1 else orders).astype(np.intp)
    cards *= cells
    cards += np.arange(len(orders))[:, None] // block
    return np.bincount(cards.ravel(), minlength=cells * cells).reshape(cells, cells)


def block_edges(size: int, block: int) -> Array:
    return np.append(np.arange(0, size, block), size)


def fair_counts(size: int, block: int) -> Array:
    """What one fair shuffle adds to `position_counts`, on average."""
    widths = np.diff(block_edges(size, block))
    expected: Array = np.outer(widths, widths) / size
    return expected


def mirrored(orders: Array) -> Array:
    """The same shuffle done from the other end of the deck."""
    return (len(orders) - 1 - orders)[::-1]


def pattern_scores(orders: Array, places: Array) -> list[Array]:
    """Fixed points, neighbours kept and rising sequences; `places` is the inverse of `orders`."""
    return [
        (orders == np.arange(len(orders), dtype=orders.dtype)[:, None]).sum(axis=0),
        (np.diff(orders.astype(np.int16), axis=0) == 1).sum(axis=0),
        (places[1:] < places[:-1]).sum(axis=0) + 1,
    ]


def score_totals(orders: Array) -> Array:
    """All six scores, summed over the orders. The last three are for three Fisher–Yates loops."""
    places = inverse(orders)
    bounds, thresholds, weights = _low_draw_rule(len(orders))
    upward = bounds[:, None] - 1 - _recovered_draws(mirrored(orders))
    loops = (_recovered_draws(orders), upward, _recovered_draws(places))
    low = [weights @ (draws < thresholds[:, None]).sum(axis=1) for draws in loops]
    return np.array([*(score.sum() for score in pattern_scores(orders, places)), *low], float)


def _recovered_draws(orders: Array) -> Array:
    """The numbers with which the downward Fisher–Yates loop would have made these orders."""
    size, width = orders.shape
    card_at = np.repeat(np.arange(size, dtype=np.int16), width)
    place_of = card_at.copy()
    decks = np.arange(width)
    draws = np.empty((size - 1, width), np.int16)
    for step, place in enumerate(range(size - 1, 0, -1)):
        draws[step] = drawn = place_of.take(orders[place].astype(np.intp) * width + decks)
        displaced = card_at[place * width : (place + 1) * width].copy()
        card_at[drawn.astype(np.intp) * width + decks] = displaced
        place_of[displaced.astype(np.intp) * width + decks] = drawn
    return draws


@cache
def _low_draw_rule(size: int) -> tuple[Array, Array, Array]:
    """A byte % b favours results below 256 % b; the weight is the log of by how much."""
    bounds = np.arange(size, 1, -1)
    return bounds, 256 % bounds, np.log1p(1 / np.maximum(256 // bounds, 1))


def _from_factorial(first: float, second: float, third: float) -> Moments:
    square, cube = second + first, third + 3 * second + first
    return Moments(first, square - first**2, cube - 3 * first * square + 2 * first**3)


def fair_moments(size: int) -> list[Moments]:
    """For decks of two cards or more."""
    bounds, thresholds, weights = _low_draw_rule(size)
    low = thresholds / bounds
    low_draws = Moments(
        float(weights @ low),
        float(weights**2 @ (low * (1 - low))),
        float(weights**3 @ (low * (1 - low) * (1 - 2 * low))),
        float(weights.max()),
    )
    return [
        _from_factorial(1, 1, 1 if size >= 3 else 0),
        _from_factorial(*(max(size - k, 0) / size for k in (1, 2, 3))),
        Moments((size + 1) / 2, (size + 1) / 12, 0),
        *[low_draws] * 3,
    ]


def order_count(size: int) -> float:
    """size!, or as good as infinite."""
    return float(math.factorial(min(size, 100)))
