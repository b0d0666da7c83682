"""`first`: the place, from 1, of the first card to pass a test; 0 if there is none.

It depends on the order of the cards, so its exact count is in `engine/exact/order.py`.
"""

from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tree import TRUE, compared, constant
from deckgui.odds.expressions.values import Kind, Origin, Value
from deckgui.odds.words.word import Takes, Word, WordCall


@dataclass(frozen=True, eq=False)
class First(Measure):
    @property
    def minds_order(self) -> bool:
        return True

    def reduce(self, values: Array) -> Array:
        places = len(values)
        countdown = np.arange(places, 0, -1, dtype=np.min_scalar_type(-places - 1))[:, None]
        from_end = (values * countdown).max(axis=0).astype(np.int32)
        return np.where(from_end, places + 1 - from_end, 0)

    def merge_key(self, deals: DealBatch) -> list[Array]:
        if not self.selection.in_dealing_order:
            return self.full_merge_key(deals)
        return [deals.reading(self), deals.select(self.selection).lengths]


def _first(call: WordCall) -> Value:
    sought = f"{call.of_card.phrase.cards.one} {call.where}"
    phrase = Phrase(f"the place of the first {sought}", at_zero=f"there is no {sought}")
    place = call.measured(First, call.of_card, call.pile.most)
    present = compared(place, ">", constant(0)) if call.may_lack(call.of_card.expression) else TRUE
    return Value(
        Kind.NUMBER, place, phrase, present=present, zero_is_none=True, origin=Origin.PLACE
    )


WORDS = (Word("first", Takes.TEST, _first),)
