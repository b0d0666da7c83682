"""A measure that passes over the cards with no value, such as jokers in `distinct(suit)`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.lookup import sorted_down_columns
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.tracker import Priority, State, Step, Tracker


@dataclass(frozen=True, eq=False, kw_only=True)
class WithoutBlanks(Measure):
    """The `plain` measure, read from only the cards whose entry in `values` is 1."""

    plain: Measure

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        dealt = deals.select(self.selection)
        counted = dealt.present & (self.lookup(dealt.cards) > 0)
        # Their order is not read, so sorting can move the blanks to the end.
        last = np.iinfo(dealt.cards.dtype).max
        cards = sorted_down_columns(np.where(counted, dealt.cards, last)).astype(dealt.cards.dtype)
        return PileBatch(cards, counted.sum(axis=0)).read(self.plain.read)

    def card_features(self) -> Sequence[Sequence[int]]:
        return [*self.plain.card_features(), self.values]

    def class_order(self) -> tuple[Priority, Sequence[int]] | None:
        return self.plain.class_order()

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _SkippingTracker(self.plain.tracker(steps), self.by_step(steps))


class _SkippingTracker(Tracker):
    def __init__(self, plain: Tracker, counted: Sequence[int]) -> None:
        self._plain = plain
        self._counted = counted

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        self._plain.take(state, step, taken * self._counted[step], to_come)

    def read(self, state: State) -> Array:
        return self._plain.read(state)

    def columns(self, state: State) -> list[Hashable]:
        return self._plain.columns(state)
