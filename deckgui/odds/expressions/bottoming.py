"""Which cards of a kept hand go under the deck: the bound form of a rule's `then bottom`."""

from __future__ import annotations  # so that numpy.random is not imported before it is used

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.measure import Measure


@dataclass(frozen=True, kw_only=True)
class Bottoming:
    """Cards go under so that as near to `keeping` of one kind as possible stay.

    The code calls that kind *lands*, as it usually is. Ties are broken at random.
    """

    # How many cards go after each number of redraws. The last holds for any more redraws.
    counts: tuple[int, ...]
    keeping: int
    # How many cards at the front of the pile never go.
    staying: int
    # The lands in the pile as it is dealt, and as it is kept.
    lands_dealt: Measure
    lands_kept: Measure

    @cached_property
    def is_land(self) -> Array:
        """Whether each card in play is of the kind that is kept."""
        return np.array(self.lands_dealt.values, bool)

    def count(self, redraws: Array | int) -> Array:
        return np.asarray(np.take(self.counts, redraws, mode="clip"))

    def lands_going(self, lands: Array, free_lands: Array, free: int, going: Array | int) -> Array:
        """Return how many lands go, from a hand whose `free` cards have `free_lands` among them."""
        fewest = np.maximum(going - (free - free_lands), 0)
        return np.asarray(np.clip(lands - self.keeping, fewest, np.minimum(going, free_lands)))

    def choose(self, hands: Array, going: Array, rng: np.random.Generator) -> Array:
        """Return whether each card of `hands[place, deal]` goes, with so many `going` from each."""
        is_land = self.is_land.take(hands)
        free = len(hands) - self.staying
        lands = is_land[self.staying :].sum(axis=0)
        lands_owed = self.lands_going(is_land.sum(axis=0), lands, free, going)
        others, others_owed = free - lands, going - lands_owed
        goes = np.zeros(hands.shape, bool)
        # Each card goes with the chance owed / left for its kind, which makes all choices equal.
        for place, land in enumerate(is_land[self.staying :], self.staying):
            picks = rng.integers(np.where(land, lands, others))
            goes[place] = picks < np.where(land, lands_owed, others_owed)
            lands, lands_owed = lands - land, lands_owed - (goes[place] & land)
            others, others_owed = others - ~land, others_owed - (goes[place] & ~land)
        return goes
