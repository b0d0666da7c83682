"""A poker hand that plays a set number of its own pile's cards, as in Omaha."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import combinations, permutations, product
from math import comb
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.piles import Pile, positions
from deckgui.odds.expressions.selection import Part, Selection

_HAND = 5
# Six hole cards and a board of five give 150.
_MOST_CHOICES = 500
# For so many deals with one known hand, from so few cards, a table of its boards is quicker.
_FEWEST_DEALS_TABLED = 2_000
_MOST_CARDS_TABLED = 64
_FLOP = 3


@dataclass(frozen=True)
class OwnCards:
    """A hand plays `count` cards of its `own` pile, and the rest of its five from the `others`."""

    count: int
    own: Selection
    others: Selection
    # Where its own cards lie among the hand's.
    own_places: range
    # Whether its own cards are the same in every deal.
    is_known: bool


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
    start = positions(hand, piles).index((own.pile, 0))
    return OwnCards(
        pile.using,
        replace(hand, parts=(Part(own.pile),), least=pile.least, most=pile.most),
        replace(hand, parts=others, least=hand.least - pile.least, most=hand.most - pile.most),
        own_places=range(start, start + pile.most),
        is_known=not pile.draws,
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

    @property
    def is_best_listed(self) -> bool:
        return True

    @property
    def _can_be_tabled(self) -> bool:
        is_omaha = _HAND - self.rule.count == _FLOP <= self.rule.others.least
        return self.rule.is_known and is_omaha and len(self.plain.values) <= _MOST_CARDS_TABLED

    @property
    def extra_reads(self) -> int:
        boards = comb(self.rule.others.most, _HAND - self.rule.count)
        return (
            0 if self._can_be_tabled else _HAND * boards * comb(self.rule.own.most, self.rule.count)
        )

    def place_group(self, place: int) -> int:
        return int(place in self.rule.own_places)

    def read_deals(self, deals: DealBatch, active: Any) -> Array:
        own = deals.select(self.rule.own).cards
        others = deals.select(self.rule.others).cards
        is_wide = deals.width >= _FEWEST_DEALS_TABLED
        if not (self._can_be_tabled and is_wide and (own == own[:, :1]).all()):
            return _best(self.plain, self.rule.count, own, others)
        readings, table = _by_three_cards(self.plain, tuple(own[:, 0].tolist()))
        cards = len(self.plain.values)
        others = others.astype(np.intp)
        best = np.zeros(deals.width, table.dtype)
        for first, second in combinations(range(len(others) - 1), 2):
            row = (others[first] * cards + others[second]) * cards
            for third in others[second + 1 :]:
                np.maximum(best, table.take(row + third), out=best)
        return readings.take(best)

    def best_hands(self, deals: DealBatch, deal: int) -> list[list[int]]:
        """Return the choices of cards that give one deal its reading."""
        own, others = (
            deals.select(side).cards[:, [deal]] for side in (self.rule.own, self.rule.others)
        )
        hands = np.concatenate(list(_choices(self.rule.count, own, others)), axis=1)
        readings = self.plain.read(hands)
        best: list[list[int]] = hands[:, readings == readings.max()].T.tolist()
        return best

    def card_features(self) -> Sequence[Sequence[int]]:
        return self.plain.card_features()

    def merge_key(self, deals: DealBatch) -> list[Array]:
        sides = (deals.select(side) for side in (self.rule.own, self.rule.others))
        return [row for side in sides for row in self.kinds_of_card(side, in_order=False)]


def _choices(count: int, own: Array, others: Array) -> Iterator[Array]:
    """Yield each choice of `count` own cards with the rest from the others, for every deal."""
    for mine, theirs in product(_picks(len(own), count), _picks(len(others), _HAND - count)):
        yield np.concatenate([own[mine], others[theirs]])


def _best(plain: Measure, count: int, own: Array, others: Array) -> Array:
    """Return each deal's highest reading among its choices."""
    readings = (plain.read(hand) for hand in _choices(count, own, others) if len(hand))
    return reduce(np.maximum, readings, np.zeros(own.shape[1], np.int64))


@lru_cache(maxsize=12)
def _by_three_cards(plain: Measure, own: tuple[int, ...]) -> tuple[Array, Array]:
    """Return a hand's readings in order, and the index of its best with each three other cards."""
    shape = (len(plain.values),) * _FLOP
    threes = np.indices(shape, np.uint8).reshape(_FLOP, -1)
    threes = threes[:, (threes[:-1] <= threes[1:]).all(axis=0)]
    hand = np.repeat(np.array(own, np.uint8)[:, None], threes.shape[1], axis=1)
    readings, indexes = np.unique(_best(plain, _HAND - _FLOP, hand, threes), return_inverse=True)
    table = np.zeros(shape, np.uint16)
    for order in permutations(threes):
        table[order] = indexes
    return readings, table.reshape(-1)
