"""A question of every set of so many cards, as one measure that ignores the cards' order.

`choose(2, hand)` is bound as a group of places: cards 1 and 2, cards 1 and 3, and so on. Each set
minds where its cards lie, but all of them together do not, and far fewer deals then differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tree import Expression

# Each set's readings are kept while the others are read.
_MOST_READINGS = 4_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class OverSubsets(Measure):
    """The value of an expression that no change of order within one of the `groups` can change.

    Its selection is the groups, one after another.
    """

    expression: Expression
    groups: tuple[Selection, ...]

    @property
    def can_fail(self) -> bool:
        return self.expression.can_fail

    @property
    def extra_reads(self) -> int:
        measures = self.expression.measures
        return sum(len(m.selection.parts) + m.extra_reads for m in measures)

    @property
    def is_best_listed(self) -> bool:
        return True

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        readings = np.zeros(deals.width, np.int64)
        step = _MOST_READINGS // len(self.expression.measures)
        for start in range(0, deals.width, step):
            some = slice(start, start + step)
            own = active[some] if np.ndim(active) else active
            readings[some] = self.expression.evaluate(deals.narrowed(some), own)
        return readings

    def card_features(self) -> Sequence[Sequence[int]]:
        measures = self.expression.measures
        return list(dict.fromkeys(tuple(each) for m in measures for each in m.card_features()))

    def place_group(self, place: int) -> int:
        ends = np.cumsum([group.most for group in self.groups])
        return int(ends.searchsorted(place, "right"))

    def merge_key(self, deals: DealBatch) -> list[Array]:
        dealt = map(deals.select, self.groups)
        return [row for group in dealt for row in self.kinds_of_card(group, in_order=False)]
