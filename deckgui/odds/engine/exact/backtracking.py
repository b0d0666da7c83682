"""What a count remembers of its merges, so that a deal can be drawn by walking back along them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from deckgui.core.arrays import Array
from deckgui.odds.engine.exact.classes import CardClass
from deckgui.odds.engine.exact.distribution import weighted_picks
from deckgui.odds.engine.exact.segments import Segment

NO_CARD = -1


@dataclass(frozen=True, kw_only=True)
class _Merge:
    """An edge for each row that went in, sorted by the row that it merged into.

    `starts` finds a merged row's edges, and has one more entry for the end of the last.
    """

    starts: Array
    parents: Array
    weights: Array

    def edge_into(self, row: int, chance: random.Random) -> int:
        start, stop = self.starts[row : row + 2]
        return int(start) + weighted_picks(self.weights[start:stop], 1, chance)[0]


@dataclass(frozen=True, kw_only=True)
class ClassShared(_Merge):
    """On each edge, one segment has `taken` some cards of one class."""

    card_class: CardClass
    segment: int
    taken: Array


@dataclass(frozen=True, kw_only=True)
class CardDrawn(_Merge):
    """On each edge, one pile drew a card of some class. Its rows are nodes from `first_node` on."""

    pile: int
    first_node: int
    classes: Array


def cards_by_segment(
    trail: Sequence[ClassShared], row: int, segments: Sequence[Segment], chance: random.Random
) -> list[list[int]]:
    """Of one deal that ends on this row."""
    shares = []
    for merge in reversed(trail):
        edge = merge.edge_into(row, chance)
        row = int(merge.parents[edge])
        if taken := int(merge.taken[edge]):
            shares.append((merge, taken))
    cards: list[list[int]] = [[] for _ in segments]
    gone: set[int] = set()
    for merge, taken in reversed(shares):
        left = [card for card in merge.card_class.free if card not in gone]
        if segments[merge.segment].replaces:
            cards[merge.segment] += chance.choices(left, k=taken)
        else:
            cards[merge.segment] += (drawn := chance.sample(left, taken))
            gone.update(drawn)
    return cards


def classes_in_turn(
    trail: Sequence[CardDrawn], node: int, chance: random.Random
) -> list[tuple[int, int]]:
    """The pile and the class of each card, in one deal that ends on this node."""
    drawn = []
    for merge in reversed(trail):
        if node >= merge.first_node:
            edge = merge.edge_into(node - merge.first_node, chance)
            node = int(merge.parents[edge])
            drawn.append((merge.pile, int(merge.classes[edge])))
    return [each for each in reversed(drawn) if each[1] != NO_CARD]
