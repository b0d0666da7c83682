"""Questions that do not care which class is which, such as drawing until a rank repeats.

Each class then has a *signature*, an integer that says how large it is and how many of it each pile
holds. Deals with the same signatures, in any order, have the same future.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.engine.exact.classes import CardClass
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.piles import Pile

_MOST_SIGNATURES = 2**62


@dataclass(frozen=True)
class Symmetry:
    """The numbering of the classes' signatures."""

    # Each class's, before any card is drawn.
    first_signatures: Array
    # What a card drawn for each pile adds to its class's signature.
    steps: Sequence[int]

    @classmethod
    def find(
        cls, measures: Sequence[Measure], classes: Sequence[CardClass], piles: Sequence[Pile]
    ) -> "Symmetry | None":
        """Return the symmetry, or None if some measure tells the classes apart."""
        examples = [each.example for each in classes]
        if len(classes) < 2 or not all(_is_symmetric(measure, examples) for measure in measures):
            return None
        starts = [
            (len(c.free), *(len(set(c.known) & set(p.known)) for p in piles)) for c in classes
        ]
        kinds = {start: number for number, start in enumerate(dict.fromkeys(starts))}
        bases = [len(kinds), *(pile.draws + 1 for pile in piles)]
        if math.prod(bases) > _MOST_SIGNATURES:
            return None
        steps = [math.prod(bases[: index + 1]) for index in range(len(piles))]
        return cls(np.array([kinds[start] for start in starts], np.int64), steps)

    def real_classes(
        self, drawn: Sequence[tuple[int, int]], rng: random.Random
    ) -> list[tuple[int, int]]:
        """Turn each card's pile and `signature_rank` into its pile and a random such class."""
        signatures = self.first_signatures.copy()
        real = []
        for pile, rank in drawn:
            chosen = rng.choice(np.flatnonzero(signatures == np.sort(signatures)[rank]).tolist())
            signatures[chosen] += self.steps[pile]
            real.append((pile, chosen))
        return real


def signature_rank(signatures: Array, classes: Array) -> Array:
    """Return for each row how many signatures are below that of its entry in `classes`."""
    return np.asarray((signatures < signatures[classes, np.arange(len(classes))]).sum(axis=0))


def _is_symmetric(measure: Measure, examples: Sequence[int]) -> bool:
    """Whether swapping any two classes, given by `examples`, leaves the measure as it is."""
    if not measure.ONLY_GROUPS or any(part.place is not None for part in measure.selection.parts):
        return False
    return not measure.values or len({measure.values[card] for card in examples}) == len(examples)
