"""A poker hand that plays a set number of its own pile's cards, as in Omaha."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations, product
from math import comb
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.selection import Part, Selection

_HAND = 5
# Six hole cards and a board of five give 150.
_MOST_CHOICES = 500


@dataclass(frozen=True)
class OwnCards:
    """A hand plays `count` cards of its `own` pile, and the rest of its five from the `others`."""

    count: int
    own: Selection
    others: Selection


def own_cards_rule(hand: Selection, piles: Sequence[Pile]) -> OwnCards | None:
    """Return the `using` rule of the hand's pile, if it has one and there are other cards."""
    whole = (part for part in hand.parts if part.place is None)
    own = next((part for part in whole if isinstance(piles[part.pile].using, int)), None)
    if own is None or len(hand.parts) == 1:
        return None
    pile = piles[own.pile]
    assert isinstance(pile.using, int)
    others = tuple(part for part in hand.parts if part != own)
    if any(piles[part.pile].is_open_ended for part in hand.parts):
        raise InputError(f'{quoted(pile.name)} has "using", which needs piles of fixed sizes.')
    if (
        comb(pile.most, pile.using) * comb(hand.most - pile.most, _HAND - pile.using)
        > _MOST_CHOICES
    ):
        raise InputError(f"{quoted(pile.name)} can choose its cards in over {_MOST_CHOICES} ways.")
    return OwnCards(
        pile.using,
        replace(hand, parts=(Part(own.pile),), least=pile.least, most=pile.most),
        replace(hand, parts=others, least=hand.least - pile.least, most=hand.most - pile.most),
    )


def with_using_rule(measure: Measure, piles: Sequence[Pile]) -> Measure:
    """Return the measure of a poker hand, restricted by any `using` of its pile."""
    rule = own_cards_rule(measure.selection, piles)
    return BestChoice(measure.selection, plain=measure, rule=rule) if rule else measure


def of_five_cards(measure: Measure) -> Measure:
    """Undo `with_using_rule`."""
    return measure.plain if isinstance(measure, BestChoice) else measure


def _picks(size: int, count: int) -> Iterator[list[int]]:
    """Return each choice of `count` places. A pile that is still short plays what it has."""
    return map(list, combinations(range(size), min(size, count)))


@dataclass(frozen=True, eq=False, kw_only=True)
class BestChoice(Measure):
    """The highest reading of `plain` among the five-card hands that the rule allows."""

    plain: Measure
    rule: OwnCards

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        own = deals.select(self.rule.own).cards
        others = deals.select(self.rule.others).cards
        choices = product(
            _picks(len(own), self.rule.count), _picks(len(others), _HAND - self.rule.count)
        )
        hands = (np.concatenate([own[mine], others[theirs]]) for mine, theirs in choices)
        readings = (self.plain.read(hand) for hand in hands if len(hand))
        return reduce(np.maximum, readings, np.zeros(deals.width, np.int64))

    def card_features(self) -> Sequence[Sequence[int]]:
        return self.plain.card_features()

    def merge_key(self, deals: DealBatch) -> list[Array]:
        sides = (deals.select(side) for side in (self.rule.own, self.rule.others))
        return [row for side in sides for row in self.kinds_of_card(side, in_order=False)]
