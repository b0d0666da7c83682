"""How many cards a pile holds, and how often it was dealt afresh."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.measure import Accumulator, DealBatch, Measure, running
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tracker import Step, Tracker
from deckgui.odds.expressions.tree import Expression, Measured, constant
from deckgui.odds.words.trackers import SumTracker


@dataclass(frozen=True, eq=False)
class Size(Measure):
    ONLY_GROUPS = True

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        sizes = np.zeros(deals.width, np.int64)
        for pile, place in self.selection.parts:
            lengths = deals.pile(pile).lengths
            sizes += lengths if place is None else lengths > place
        return sizes

    def accumulator(self, width: int) -> Accumulator:
        return running(width, 0, np.add, lambda *_: np.array(1))

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return SumTracker([1] * len(steps), steps)

    def merge_key(self, deals: DealBatch) -> list[Array]:
        return [deals.reading(self)]


@dataclass(frozen=True, eq=False)
class Redraws(Measure):
    ONLY_GROUPS = True

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        redraws = deals.pile(self.selection.last_pile).redraws
        return np.zeros(deals.width, np.int64) if redraws is None else redraws

    def merge_key(self, deals: DealBatch) -> list[Array]:
        return []


def size_of(pile: Selection) -> Expression:
    """Return the number of selected cards, as a constant if it is fixed."""
    return constant(pile.most) if pile.is_fixed else Measured(measure=Size(pile), bound=pile.most)
