"""`run`: the most consecutive values in a pile."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.cards_in_play import ACE_HIGH
from deckgui.odds.expressions.lookup import sorted_down_columns
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tracker import Priority, State, Step, Tracker, Untrackable
from deckgui.odds.expressions.tree import Constant
from deckgui.odds.expressions.values import Kind, Value, with_constant_denominator
from deckgui.odds.words.word import Takes, Word, WordCall


def longest_run(values: Array) -> Array:
    """Of whole numbers, down each column. Repeats neither add to a run nor break it."""
    steps = np.zeros(values.shape[1], np.min_scalar_type(len(values)))
    most = steps.copy()
    gaps = np.diff(sorted_down_columns(values), axis=0)
    for gap in gaps.view(f"u{gaps.itemsize}"):  # Unsigned, in case a wide gap has wrapped round.
        steps += gap == 1
        steps *= gap <= 1
        np.maximum(most, steps, out=most)
    return most + 1


@dataclass(frozen=True, eq=False, kw_only=True)
class Run(Measure):
    """Consecutive values are `unit` apart."""

    unit: int

    def _lined_up(self, values: Array) -> Array:
        """Whole numbers that are one apart just where the values are consecutive."""
        if self.unit == 1:
            return values
        whole, fraction = np.divmod(values.astype(np.int64), self.unit)
        spacing = int(np.ptp(whole)) + 2
        return np.asarray(whole + spacing * fraction)

    def reduce(self, values: Array) -> Array:
        return longest_run(self._lined_up(values))

    def class_order(self) -> tuple[Priority, Sequence[int]]:
        return Priority.NEEDED, self._lined_up(np.array(self.values)).tolist()

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        lined_up = self.class_order()[1]
        values = [lined_up[step.card] for step in steps]
        if values != sorted(values):
            raise Untrackable
        return _RunTracker(values)


class _RunTracker(Tracker):
    """Values come in rising order."""

    def __init__(self, values: Sequence[int]) -> None:
        self._values = values
        self._last_step = {value: step for step, value in enumerate(values)}

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        value = self._values[step]
        seen = state.pop((self, "seen"), False) | (taken > 0)
        if step != self._last_step[value]:
            state[self, "seen"] = seen
            return
        run = (state.get((self, "run"), 0) + 1) * seen
        state[self] = np.maximum(state.get(self, 0), run)
        may_matter = (value + 1 in self._last_step) & (run + to_come > state[self])
        state[self, "run"] = run * may_matter

    def read(self, state: State) -> Array:
        return state[self]


def _run(call: WordCall) -> Value:
    value = with_constant_denominator(call.of_card)
    assert isinstance(value.denominator, Constant)
    reading = call.measured(partial(Run, unit=value.denominator.value), value, call.pile.most)
    has_high_aces = ACE_HIGH == call.cards.face_ranks["A"] in call.cards.ranks
    aces_are_high = value.column == "rank" and has_high_aces and not call.cards.aces_are_low
    by = value.number_phrase.as_operand + " (aces high only)" * aces_are_high
    phrase = Phrase(f"the longest run by {by} {call.where}")
    return Value(Kind.NUMBER, reading, phrase)


WORDS = (Word("run", Takes.NUMBER, _run),)
