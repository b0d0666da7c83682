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
    """The record of one merge of rows: an edge for each row that went in.

    Edges are sorted by the row that they merged into.
    """

    # The first edge of each merged row, and then the end of the last.
    starts: Array
    # The row that each edge came from, a step earlier.
    parents: Array
    weights: Array

    def edge_into(self, row: int, rng: random.Random) -> int:
        """Return one of the edges into a merged row, drawn by weight."""
        start, stop = self.starts[row : row + 2]
        return int(start) + weighted_picks(self.weights[start:stop], 1, rng)[0]


@dataclass(frozen=True, kw_only=True)
class ClassMerge(_Merge):
    """A merge of the count by classes. On each edge, a segment has `taken` cards of a class."""

    card_class: CardClass
    segment: int
    taken: Array


@dataclass(frozen=True, kw_only=True)
class CardMerge(_Merge):
    """A merge of the walk. On each edge, a pile drew one card of a class, or `NO_CARD`."""

    pile: int
    # The walk numbers its rows across all merges, as nodes. This merge's start here.
    first_node: int
    classes: Array


def cards_by_segment(
    merges: Sequence[ClassMerge], row: int, segments: Sequence[Segment], rng: random.Random
) -> list[list[int]]:
    """Return each segment's cards, for a random deal that ends on this row."""
    shares = []
    for merge in reversed(merges):
        edge = merge.edge_into(row, rng)
        row = int(merge.parents[edge])
        if taken := int(merge.taken[edge]):
            shares.append((merge, taken))
    cards: list[list[int]] = [[] for _ in segments]
    gone: set[int] = set()
    for merge, taken in reversed(shares):
        left = [card for card in merge.card_class.free if card not in gone]
        if segments[merge.segment].replaces:
            cards[merge.segment] += rng.choices(left, k=taken)
        else:
            cards[merge.segment] += (drawn := rng.sample(left, taken))
            gone.update(drawn)
    return cards


def classes_in_turn(
    merges: Sequence[CardMerge], node: int, rng: random.Random
) -> list[tuple[int, int]]:
    """Return the pile and the class of each card, for a random deal that ends on this node."""
    drawn = []
    for merge in reversed(merges):
        if node >= merge.first_node:
            edge = merge.edge_into(node - merge.first_node, rng)
            node = int(merge.parents[edge])
            drawn.append((merge.pile, int(merge.classes[edge])))
    return [each for each in reversed(drawn) if each[1] != NO_CARD]
