"""One pile in every deal of a batch.

A card is its index among the cards in play, and `cards[place, deal]` holds one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array, group_equal


@dataclass(frozen=True)
class PileBatch:
    """One pile in every deal. With `sizes`, whatever lies past a deal's size is filler."""

    cards: Array
    sizes: Array | None = None
    redraws: Array | None = None

    @classmethod
    def of(cls, hands: Sequence[Sequence[int]]) -> PileBatch:
        cards = np.zeros((max(map(len, hands)), len(hands)), np.uint16)
        for deal, hand in enumerate(hands):
            cards[: len(hand), deal] = hand
        return cls(cards, np.array([len(hand) for hand in hands]))

    @classmethod
    def packed(cls, cards: Array, present: Array) -> PileBatch:
        """With the cards that are present moved to the front, in their order."""
        order = np.argsort(~present, axis=0, kind="stable")
        return cls(np.take_along_axis(cards, order, axis=0), present.sum(axis=0))

    @property
    def lengths(self) -> Array:
        return np.full(self.cards.shape[1], len(self.cards)) if self.sizes is None else self.sizes

    @property
    def present(self) -> Array:
        return np.arange(len(self.cards))[:, None] < self.lengths

    def take(self, deals: Array | slice) -> PileBatch:
        return PileBatch(
            self.cards[:, deals] if isinstance(deals, slice) else self.cards.take(deals, axis=1),
            None if self.sizes is None else self.sizes[deals],
            None if self.redraws is None else self.redraws[deals],
        )

    def hand(self, deal: int) -> list[int]:
        size = len(self.cards) if self.sizes is None else self.sizes[deal]
        hand: list[int] = self.cards[:size, deal].tolist()
        return hand

    def read(self, reader: Callable[[Array], Array]) -> Array:
        """Readers take hands of one size, so each size goes apart. An empty pile reads 0."""
        if self.sizes is None and len(self.cards):
            return reader(self.cards)
        lengths = self.lengths
        readings = np.zeros(len(lengths), np.int64)
        order, starts = group_equal(lengths)
        for deals in np.split(order, starts[1:]):
            if len(deals) and (size := lengths[deals[0]]):
                readings[deals] = reader(self.cards[:size].take(deals, axis=1))
        return readings
