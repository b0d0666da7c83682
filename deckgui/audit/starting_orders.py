"""The orders in which programs commonly build a new deck.

A start lists the cards from the top, each as its place in the deck that the log was taken to have.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product

import numpy as np

from deckgui.audit.deals import Deals
from deckgui.core.arrays import Array

# Every order of four suits is tried; more suits only up and down.
_MOST_SUITS_TO_ARRANGE = 4
# Only a suit no longer than Tarot's has an ace that may be high or low.
_MOST_RANKS_WITH_AN_ACE = 14

_Cell = tuple[int, int]


def common_starts(deals: Deals, *, ranks_may_fall: bool = True) -> Array:
    """Return the likely starts as rows. The first is the one that the log was taken to have."""
    assumed = tuple(range(deals.size))
    if deals.is_start_known:
        return np.array([assumed])
    copies: dict[_Cell, list[int]] = defaultdict(list)
    for place, cell in enumerate(deals.grid):
        if cell:
            copies[cell].append(place)
    decks = {len(places) for places in copies.values()}
    extras = [place for place, cell in enumerate(deals.grid) if not cell]
    starts = [assumed]
    if len(decks) == 1:
        rounds = range(decks.pop())
        for cells in _arrangements(list(copies), ranks_may_fall):
            suited = [copies[cell][copy] for copy in rounds for cell in cells if cell in copies]
            starts.append((*suited, *extras))
    return np.array(list(dict.fromkeys(starts)))


def _arrangements(cells: Sequence[_Cell], ranks_may_fall: bool) -> Iterator[list[_Cell]]:
    suits = sorted({suit for suit, _ in cells})
    ranks = sorted({rank for _, rank in cells})
    rising = [ranks]
    if len(ranks) <= _MOST_RANKS_WITH_AN_ACE:
        rising.append([ranks[-1], *ranks[:-1]])
    many = len(suits) > _MOST_SUITS_TO_ARRANGE
    for suit_order, up in product([suits, suits[::-1]] if many else permutations(suits), rising):
        for rank_order in (up, up[::-1]) if ranks_may_fall else (up,):
            yield [(suit, rank) for suit in suit_order for rank in rank_order]
            yield [(suit, rank) for rank in rank_order for suit in suit_order]
        # A pack from the shop runs up through two suits and down through the other two.
        half = len(suits) // 2
        if ranks_may_fall:
            yield [*product(suit_order[:half], up), *product(suit_order[half:], up[::-1])]


def rising_sequence_totals(places: Array, starts: Array) -> Array:
    """Return, for each start, the orders' total of rising sequences.

    `places[card, order]` is where the card lies.
    """
    size, count = places.shape
    pairs, which = np.unique(starts[:, :-1] * size + starts[:, 1:], return_inverse=True)
    earlier, later = np.divmod(pairs, size)
    falls = (places[later] < places[earlier]).sum(axis=1)
    totals: Array = falls[which].reshape(len(starts), -1).sum(axis=1) + count
    return totals
