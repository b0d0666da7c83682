"""Drawing a hand from each of several poker ranges, so that all compatible sets are equally likely.

Dealing the ranges in turn would favour some sets. Drawing each alone and starting again after a
clash is fair, but slow where narrow ranges want the same cards. So ranges are joined into blocks,
within which the sets are counted and never clash, and only a clash between blocks starts again.
"""

from __future__ import annotations  # so that numpy.random is not imported before it is used

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array, group_equal
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.odds.model.piles import PILES_FIELD

_MOST_EDGES = 1_000_000
_MOST_WAYS = 2**50
# With fewer clashes in a try, on average, joining ranges costs more than it saves.
_CLASHES_WORTH_JOINING = math.log(2)
_RAREST_FIT = 2000
_TRIES_BEFORE_JUDGING = 200_000
_MOST_TRIES_AT_ONCE = 100_000


class RangesClash(InputError):
    """The ranges leave one another too few cards. `last` is the index of one that is at fault."""

    def __init__(self, last: int, *, is_certain: bool) -> None:
        some = "no deal" if is_certain else f"under one deal in {_RAREST_FIT:,}, or none,"
        message = f"The ranges want the same cards, so that {some} gives each player a hand."
        super().__init__(f"{message} Widen one, or take a player out.", PILES_FIELD)
        self.last = last
        self.is_certain = is_certain


@dataclass(frozen=True)
class _Level:
    """The ways to add one range's hands to a block.

    A node is a set of cards in use. An edge leads from a node of the level before, by one hand.
    """

    # For each node: its cards, and the ways to it, with those to the nodes before it.
    masks: Array
    ways: Array
    ways_before: Array
    # For each edge, in the order of the nodes: its hand, its origin, and the ways before it.
    hands: Array
    parents: Array
    edge_starts: Array


def _level(masks: Array, ways: Array, hands: Array) -> _Level:
    parents, picks = np.nonzero(masks[:, None] & hands == 0)
    order, starts = group_equal(masks[parents] | hands[picks])
    parents, picks = parents[order], picks[order]
    before = np.concatenate([[0], np.cumsum(ways[parents])])
    into = np.diff(before[np.append(starts, len(order))])
    used = masks[parents[starts]] | hands[picks[starts]]
    return _Level(used, into, before[starts], picks, parents, before[:-1])


def card_masks(hands: Sequence[Array]) -> list[Array]:
    """Return a mask for each hand of each `hands[way, place]`, with a bit for each card in any."""
    cards = np.unique(np.concatenate([each.reshape(-1) for each in hands]))
    return [(1 << cards.searchsorted(each)).sum(axis=1, dtype=np.int64) for each in hands]


class RangeDealer:
    """Draws from some ranges, each given as `hands[way, place]` of cards, and none empty.

    Making it raises RangesClash if it finds that no deal can meet them.
    """

    def __init__(self, hands: Sequence[Array]) -> None:
        self._hands = hands
        self._masks = card_masks(hands)
        self._blocks: list[dict[int, _Level]] = []
        cards = 1 + max(int(each.max(initial=0)) for each in hands)
        chances = np.array(
            [np.bincount(each.ravel(), minlength=cards) / len(each) for each in hands]
        )
        clashes = (chances * (chances.sum(axis=0) - chances)).sum() / 2
        for index in sorted(range(len(hands)), key=lambda index: len(hands[index])):
            self._add(index, may_join=clashes >= _CLASHES_WORTH_JOINING)

    def _add(self, index: int, *, may_join: bool) -> None:
        masks = self._masks[index]
        for block in self._blocks if may_join else ():
            last = [*block.values()][-1]
            if len(last.masks) * len(masks) > _MOST_EDGES or last.ways.sum() > _MOST_WAYS:
                continue
            if (last.masks[:, None] & masks).any():
                block[index] = _level(last.masks, last.ways, masks)
                if not len(block[index].masks):
                    raise RangesClash(max(block), is_certain=True)
                return
        self._blocks.append({index: _level(np.zeros(1, np.int64), np.ones(1, np.int64), masks)})

    def draw(self, width: int, rng: np.random.Generator) -> Job[list[Array]]:
        """Return each range's `cards[place, deal]`. Raise RangesClash if they seldom fit."""
        found = []
        tries = fits = 0
        while fits < width:
            yield Progress(fits / width)
            if tries > max(_TRIES_BEFORE_JUDGING, 2 * _RAREST_FIT * fits):
                raise RangesClash(len(self._hands) - 1, is_certain=False)
            more = min((width - fits) * (tries + 1) // (fits + 1) + 10, _MOST_TRIES_AT_ONCE)
            found.append(self._try(more, rng))
            tries += more
            fits += found[-1].shape[1]
        picks = np.concatenate(found, axis=1)[:, :width]
        drawn = [hands.T.take(own, axis=1) for hands, own in zip(self._hands, picks, strict=True)]
        # Either card of a hand may come first.
        return [np.where(rng.integers(2, size=width, dtype=bool), own, own[::-1]) for own in drawn]

    def _try(self, tries: int, rng: np.random.Generator) -> Array:
        """Return `picks[range, deal]` for the tries in which no two blocks clash."""
        picks = np.zeros((len(self._hands), tries), np.int16)
        used = np.zeros(tries, np.int64)
        for block in self._blocks:
            *_, last = block.values()
            # Each of the block's sets has a number, which leads back through its levels.
            numbers = rng.integers(last.ways.sum(), size=len(used))
            own = np.zeros_like(used)
            nodes = None
            for index, level in reversed(block.items()):
                if nodes is not None:
                    numbers += level.ways_before.take(nodes)
                is_one_each = len(level.hands) == level.ways.sum()
                edges = numbers if is_one_each else level.edge_starts.searchsorted(numbers + 1) - 1
                picks[index] = level.hands.take(edges)
                own |= self._masks[index].take(picks[index])
                nodes = level.parents.take(edges)
                numbers = numbers - level.edge_starts.take(edges)
            fit = np.flatnonzero(used & own == 0)
            picks, used = picks.take(fit, axis=1), (used | own).take(fit)
        return picks
