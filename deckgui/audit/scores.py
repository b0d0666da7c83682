"""Scores of an order, each with its exact mean, variance and third moment under a fair shuffle."""

import math
from functools import cache

import numpy as np

from deckgui.audit.p_values import Moments, from_factorial_moments
from deckgui.core.arrays import Array, dot
from deckgui.shuffles.moves import inverse

# Places in `score_totals` and `fair_moments`.
FIXED = 0
NEIGHBOURS = 1
RISING = 2
LOW_DRAWS = slice(3, 6)
ODD = 6
SCORE_COUNT = 7
BYTE_VALUES = 256


def position_counts(orders: Array, block: int = 1, size: int | None = None) -> Array:
    """Return `counts[card, position]`, with cards and positions taken `block` at a time.

    `size` is the deck's, where the orders show only its first cards.
    """
    columns = -(-len(orders) // block)
    rows = -(-(size or len(orders)) // block)
    cards = (orders // block if block > 1 else orders).astype(np.intp)
    cards *= columns
    cards += np.arange(len(orders))[:, None] // block
    return np.bincount(cards.ravel(), minlength=rows * columns).reshape(rows, columns)


def block_edges(size: int, block: int) -> Array:
    return np.append(np.arange(0, size, block), size)


def in_blocks(matrix: Array, block: int) -> Array:
    """Return a matrix summed over squares of `block` cards and positions."""
    rows, columns = (np.arange(0, length, block) for length in matrix.shape)
    sums: Array = np.add.reduceat(np.add.reduceat(matrix, rows, axis=0), columns, axis=1)
    return sums


def fair_counts(size: int, block: int) -> Array:
    """What one fair shuffle adds to `position_counts`, on average."""
    widths = np.diff(block_edges(size, block))
    expected: Array = np.outer(widths, widths) / size
    return expected


def mirrored(orders: Array) -> Array:
    """The same shuffle done from the other end of the deck."""
    return (len(orders) - 1 - orders)[::-1]


def pattern_scores(orders: Array, places: Array) -> list[Array]:
    """Return each order's fixed points, neighbours kept and rising sequences.

    `places` is the inverse of `orders`.
    """
    return [
        (orders == np.arange(len(orders), dtype=orders.dtype)[:, None]).sum(axis=0),
        (np.diff(orders.astype(np.int16), axis=0) == 1).sum(axis=0),
        (places[1:] < places[:-1]).sum(axis=0) + 1,
    ]


def score_totals(orders: Array) -> Array:
    """Each score, summed over the orders. Low draws are counted for three Fisher–Yates loops."""
    places = inverse(orders)
    downward = _recovered_draws(orders)
    low = map(_low_draws, (downward, _upward_draws(orders), _recovered_draws(places)))
    swaps = (downward != _highest_draws(len(orders))).sum(axis=0)
    patterns = (score.sum() for score in pattern_scores(orders, places))
    return np.array([*patterns, *low, (swaps % 2).sum()], float)


def most_low_draws(orders: Array) -> float:
    """The score of the Fisher–Yates loop, downward or upward, that drew lower numbers."""
    return max(_low_draws(_recovered_draws(orders)), _low_draws(_upward_draws(orders)))


def _low_draws(draws: Array) -> float:
    """Return the weighted count of the draws that a byte's modulo bias would favour."""
    _, thresholds, weights = _low_draw_rule(len(draws) + 1)
    return dot(weights, (draws < thresholds[:, None]).sum(axis=1))


def _highest_draws(size: int) -> Array:
    """At each step of the downward loop, the draw that swaps a card with itself."""
    return np.arange(size - 1, 0, -1, dtype=np.int16)[:, None]


def _upward_draws(orders: Array) -> Array:
    draws: Array = _highest_draws(len(orders)) - _recovered_draws(mirrored(orders))
    return draws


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
    """Return each draw's bound, the threshold below which it counts as low, and its weight.

    A byte % b favours results below 256 % b; the weight is the log of by how much.
    """
    bounds = np.arange(size, 1, -1)
    shares = 1 / np.maximum(BYTE_VALUES // bounds, 1)
    weights = np.array([math.log1p(share) for share in shares])  # NumPy's varies by processor.
    return bounds, BYTE_VALUES % bounds, weights


def fair_moments(size: int) -> list[Moments]:
    """Return the moments of each of `score_totals` for one fair shuffle of two cards or more."""
    bounds, thresholds, weights = _low_draw_rule(size)
    low = thresholds / bounds
    low_draws = Moments(
        dot(weights, low),
        dot(weights**2, low * (1 - low)),
        dot(weights**2 * weights, low * (1 - low) * (1 - 2 * low)),
        float(weights.max()),
    )
    return [
        from_factorial_moments(1, 1, 1 if size >= 3 else 0),
        from_factorial_moments(*(max(size - k, 0) / size for k in (1, 2, 3))),
        Moments((size + 1) / 2, (size + 1) / 12, 0),
        *[low_draws] * 3,
        Moments(1 / 2, 1 / 4, 0),
    ]
