"""One pile's cards in every deal of a batch. A card is its index among those in play."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array, group_equal


@dataclass(frozen=True)
class PileBatch:
    """One pile, as an array with a column for each deal."""

    # As `cards[place, deal]`.
    cards: Array
    # Each deal's size, where they differ. Past it lies filler, or the cards that went under.
    sizes: Array | None = None
    # How often each deal's pile was dealt afresh, under a redraw rule.
    redraws: Array | None = None

    @classmethod
    def of(cls, hands: Sequence[Sequence[int]]) -> PileBatch:
        cards = np.zeros((max(map(len, hands)), len(hands)), np.uint16)
        for deal, hand in enumerate(hands):
            cards[: len(hand), deal] = hand
        return cls(cards, np.array([len(hand) for hand in hands]))

    @classmethod
    def packed(cls, cards: Array, present: Array) -> PileBatch:
        """Return the batch of the cards that are `present`, moved to the front in order."""
        order = np.argsort(~present, axis=0, kind="stable")
        return cls(np.take_along_axis(cards, order, axis=0), present.sum(axis=0))

    @property
    def lengths(self) -> Array:
        return np.full(self.cards.shape[1], len(self.cards)) if self.sizes is None else self.sizes

    @property
    def present(self) -> Array:
        """Whether each entry of `cards` is a card, and not filler."""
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
        """Return the reader's result for each deal, or 0 where the pile is empty.

        A reader takes hands of one size, so it is called once for each size.
        """
        if self.sizes is None and len(self.cards):
            return reader(self.cards)
        lengths = self.lengths
        readings = np.zeros(len(lengths), np.int64)
        order, starts = group_equal(lengths)
        for deals in np.split(order, starts[1:]):
            if len(deals) and (size := lengths[deals[0]]):
                readings[deals] = reader(self.cards[:size].take(deals, axis=1))
        return readings
