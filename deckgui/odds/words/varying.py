"""A function whose brackets look past the card: at its place, the one before, or the whole deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.tracker import Step, Tracker, Untrackable
from deckgui.odds.expressions.tree import (
    TRUE,
    CardEnvironment,
    Expression,
    PerCard,
    Place,
    Previous,
)
from deckgui.odds.words.trackers import SumTracker

# Each place that is a group of its own doubles the rows of the count.
_MOST_TRACKED_PLACES = 14


@dataclass(frozen=True, eq=False, kw_only=True)
class Varying(Measure):
    """The `plain` measure of what `of_card` gives, over the cards on which that is `defined`.

    A card's value here can differ from deal to deal, so it is evaluated and not looked up.
    """

    plain: Measure
    of_card: Expression
    defined: Expression

    @property
    def _expressions(self) -> tuple[Expression, Expression]:
        return self.of_card, self.defined

    @property
    def inner(self) -> tuple[Measure, ...]:
        return (*self.of_card.measures, *self.defined.measures)

    @property
    def can_fail(self) -> bool:
        return self.of_card.can_fail or self.defined.can_fail

    @property
    def minds_order(self) -> bool:
        by_place = any(expression.contains(Place, Previous) for expression in self._expressions)
        return by_place or self.plain.minds_order

    @property
    def _is_a_running_sum(self) -> bool:
        return self.plain.ADDS_UP and not (self.inner or self.can_fail)

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        dealt = deals.select(self.selection)
        env = CardEnvironment(dealt.cards, deals)
        counted = dealt.present & active
        counted = counted & self.defined.evaluate(env, counted)
        values = np.broadcast_to(self.of_card.evaluate(env, counted), dealt.cards.shape)
        if self.plain.ADDS_UP:
            return np.asarray((values * counted).sum(axis=0, dtype=np.int64))
        if self.defined is TRUE:
            return PileBatch(values, dealt.sizes).read(self.plain.reduce)
        return PileBatch.packed(values, counted).read(self.plain.reduce)

    def card_features(self) -> Sequence[Sequence[int]]:
        nodes = (node for expression in self._expressions for node in expression.walk())
        tables = {id(node): node for node in nodes if isinstance(node, PerCard)}
        return [table.values.astype(np.int64).tolist() for table in tables.values()]

    def place_group(self, place: int) -> int:
        return place

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        looks_back = self.of_card.looks_back or self.defined is not TRUE
        if looks_back or not self._is_a_running_sum or self.selection.most > _MOST_TRACKED_PLACES:
            raise Untrackable
        cards = np.tile([step.card for step in steps], (self.selection.most, 1))
        values = np.broadcast_to(self.of_card.evaluate(CardEnvironment(cards)), cards.shape)
        return SumTracker(
            [int(values[step.place_group, at]) for at, step in enumerate(steps)], steps
        )

    def merge_key(self, deals: DealBatch) -> list[Array]:
        if not self.minds_order:
            return super().merge_key(deals)
        if not (self._is_a_running_sum and self.selection.in_dealing_order):
            return self.full_merge_key(deals)
        dealt = deals.select(self.selection)
        kinds = np.array(self.kinds_of_card(dealt, in_order=True))
        depth = min(max(each.looks_back for each in self._expressions), len(kinds))
        last = np.maximum(dealt.lengths - 1 - np.arange(depth)[:, None], 0)
        latest = list(np.take_along_axis(kinds, last, axis=0)) if depth else []
        return [deals.reading(self), dealt.lengths, *latest]
