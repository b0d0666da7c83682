"""A poker range: the two-card hands that a player may hold."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from deckgui.core.cards import SUIT_NAMES
from deckgui.odds.model.term import Source

HOLE_CARDS = 2
RANK_LETTERS = dict(zip(range(2, 15), "23456789TJQKA", strict=True))

# A card's rank, with aces at 14, and its suit.
Face: TypeAlias = tuple[int, int]
Combo: TypeAlias = frozenset[Face]


class StartingHand(NamedTuple):
    """A cell of the 13×13 grid, such as `QQ`, `AKs` or `AKo`."""

    high: int
    low: int
    is_suited: bool = False

    def __str__(self) -> str:
        suits = "" if self.high == self.low else "s" if self.is_suited else "o"
        return RANK_LETTERS[self.high] + RANK_LETTERS[self.low] + suits

    @property
    def combos(self) -> frozenset[Combo]:
        return _combos(self)


@cache
def _combos(hand: StartingHand) -> frozenset[Combo]:
    suits = combinations(SUIT_NAMES, 2) if hand.high == hand.low else product(SUIT_NAMES, repeat=2)
    return frozenset(
        frozenset([(hand.high, one), (hand.low, other)])
        for one, other in suits
        if (one == other) == hand.is_suited
    )


# Aces first, with the suited hands above the diagonal.
GRID = tuple(
    tuple(
        StartingHand(max(row, column), min(row, column), is_suited=row > column)
        for column in reversed(RANK_LETTERS)
    )
    for row in reversed(RANK_LETTERS)
)
STARTING_HANDS = tuple(hand for row in GRID for hand in row)


@cache
def every_combo() -> frozenset[Combo]:
    return frozenset(combo for hand in STARTING_HANDS for combo in hand.combos)


@dataclass(frozen=True)
class HandRange:
    """The hands that a pile may hold. It is a condition on the whole deal, not a way to deal."""

    combos: frozenset[Combo]
    source: Source = field(default=Source(), compare=False, repr=False)
