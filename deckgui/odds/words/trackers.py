"""The trackers that several families of measures share."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.tracker import Interval, State, Step, Tracker
from deckgui.odds.expressions.tree import LARGEST


class SumTracker(Tracker):
    """Adds up the cards' values. `values` has one for each step."""

    def __init__(self, values: Sequence[int], steps: Sequence[Step]) -> None:
        self._values = values
        amounts = [v * (step.known + step.free) for v, step in zip(values, steps, strict=True)]
        # Narrow columns are quicker to copy, and most sums are small.
        self._type = (
            np.int16 if sum(map(abs, amounts)) < 2**15 > max(map(abs, values)) else np.int64
        )
        # Each list is indexed by how many steps remain.
        self._lowest = [0, *accumulate(reversed(values), min)]
        self._highest = [0, *accumulate(reversed(values), max)]
        self._losses = [0, *accumulate(min(amount, 0) for amount in reversed(amounts))]
        self._gains = [0, *accumulate(max(amount, 0) for amount in reversed(amounts))]

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        if self._values[step] or self not in state:
            state[self] = state.get(self, 0) + taken.astype(self._type) * self._values[step]

    def read(self, state: State) -> Array:
        return state[self]

    def limits(self, state: State, step: int, to_come: Array) -> Interval:
        left = len(self._values) - step - 1
        cards = to_come.astype(np.int64)
        least = np.maximum(cards * self._lowest[left], max(self._losses[left], -LARGEST))
        most = np.minimum(cards * self._highest[left], min(self._gains[left], LARGEST))
        return state[self] + least, state[self] + most


class GroupTracker(Tracker):
    """Counts each group, up to `cap`, until its last step has passed; then adds it to a sum."""

    def __init__(self, groups: Sequence[int], cap: int) -> None:
        self._groups = groups
        self._cap = cap
        self._last_step = {group: step for step, group in enumerate(groups)}

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        group = self._groups[step]
        size = np.minimum(state.pop((self, "open", group), 0) + taken, self._cap)
        if step == self._last_step[group]:
            self.close(state, size)
        else:
            state[self, "open", group] = size

    def open_sizes(self, state: State) -> list[Array]:
        return [
            c for key, c in state.items() if isinstance(key, tuple) and key[:2] == (self, "open")
        ]

    def close(self, state: State, size: Array) -> None:
        state[self] = state.get(self, 0) + size

    def read(self, state: State) -> Array:
        return state[self]


class SizesTracker(GroupTracker):
    """Keeps the `keep` largest group sizes, in falling order."""

    def __init__(self, groups: Sequence[int], cap: int, keep: int) -> None:
        super().__init__(groups, cap)
        self._keep = keep

    def close(self, state: State, size: Array) -> None:
        for place in range(self._keep):
            if (self, place) not in state:
                state[self, place] = size
                return
            kept = state[self, place]
            state[self, place] = np.maximum(kept, size)
            size = np.minimum(kept, size)

    def sizes(self, state: State) -> list[Array]:
        return [state[self, place] for place in range(self._keep) if (self, place) in state]

    def read(self, state: State) -> Array:
        return state[self, 0]


# Counts of up to seven for each of at most twenty things fit in one integer.
COUNT_BITS = 3
MOST_OF_A_KIND = 5


def with_counted(packed: Array | int, slot: int, taken: Array) -> Array:
    """Return the packed counts with `taken` added to one slot. A count stops at five."""
    shift = COUNT_BITS * slot
    room = MOST_OF_A_KIND - (packed >> shift & 2**COUNT_BITS - 1)
    counted: Array = packed + (np.minimum(taken, room).astype(np.int64) << shift)
    return counted


def unpacked(packed: Array, slots: int) -> Array:
    """Return packed counts as `counts[slot, row]`."""
    shifts = COUNT_BITS * np.arange(slots)[:, None]
    return np.asarray(packed >> shifts & 2**COUNT_BITS - 1).astype(np.int8)
