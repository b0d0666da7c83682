"""Questions that do not care which class is which, such as drawing until a rank repeats.

Each class then has a mark that says how large it is and how many of it each pile holds. DealBatch
with the same marks, in any order, have the same future.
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

_MOST_MARKS = 2**62


@dataclass(frozen=True)
class Symmetry:
    """A card drawn for a pile adds that pile's `steps` entry to its class's mark."""

    first_marks: Array
    steps: Sequence[int]

    @classmethod
    def find(
        cls, measures: Sequence[Measure], classes: Sequence[CardClass], piles: Sequence[Pile]
    ) -> "Symmetry | None":
        examples = [each.example for each in classes]
        if len(classes) < 2 or not all(_is_blind(measure, examples) for measure in measures):
            return None
        starts = [
            (len(c.free), *(len(set(c.known) & set(p.known)) for p in piles)) for c in classes
        ]
        kinds = {start: number for number, start in enumerate(dict.fromkeys(starts))}
        bases = [len(kinds), *(pile.draws + 1 for pile in piles)]
        if math.prod(bases) > _MOST_MARKS:
            return None
        steps = [math.prod(bases[: index + 1]) for index in range(len(piles))]
        return cls(np.array([kinds[start] for start in starts], np.int64), steps)

    def real_classes(
        self, drawn: Sequence[tuple[int, int]], chance: random.Random
    ) -> list[tuple[int, int]]:
        """From each card's pile and `standing`, its pile and one of the classes that stand so."""
        marks = self.first_marks.copy()
        real = []
        for pile, standing in drawn:
            chosen = chance.choice(np.flatnonzero(marks == np.sort(marks)[standing]).tolist())
            marks[chosen] += self.steps[pile]
            real.append((pile, chosen))
        return real


def standing(marks: Array, classes: Array) -> Array:
    """For each row, how many marks are below that of its class."""
    return np.asarray((marks < marks[classes, np.arange(len(classes))]).sum(axis=0))


def _is_blind(measure: Measure, examples: Sequence[int]) -> bool:
    if not measure.ONLY_GROUPS or any(part.place is not None for part in measure.selection.parts):
        return False
    return not measure.values or len({measure.values[card] for card in examples}) == len(examples)
