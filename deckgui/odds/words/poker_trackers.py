"""The trackers that look for a straight or a flush, of which `poker` makes its own."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.cards_in_play import ACE_LOW
from deckgui.odds.expressions.tracker import State, Tracker

_HAND = 5


class StraightTracker(Tracker):
    """Looks for five ranks in a row among the `members` steps. Ranks rise, aces first."""

    def __init__(self, ranks: Sequence[int], members: Sequence[int], ace: int | None) -> None:
        self._ranks = ranks
        self._ace = ace
        self._members = set(members)
        self._last_step = {ranks[step]: step for step in members}

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        if self not in state:
            state[self] = state[self, "ace"] = state[self, "seen"] = np.zeros(len(taken), np.int8)
        run = state[self]
        ace = state[self, "ace"]
        seen = state[self, "seen"]
        rank = self._ranks[step]
        if step in self._members:
            seen = seen | (taken > 0)
            if step == self._last_step[rank]:
                if self._ace and rank == ACE_LOW:
                    ace = seen
                longer = (run + 1) * seen
                if rank + 1 == self._ace:
                    longer = longer + ace
                carries_on = (longer >= _HAND) | (rank + 1 in self._last_step)
                longer = np.minimum(longer, _HAND) * carries_on
                run = np.where(run >= _HAND, _HAND, longer).astype(np.int8)
                seen = np.zeros_like(seen)
        hopeful = run + seen + ace + to_come >= _HAND
        unfinished = hopeful & (run < _HAND)
        state[self] = run * hopeful
        state[self, "ace"] = ace * unfinished
        state[self, "seen"] = seen * unfinished

    def read(self, state: State) -> Array:
        return state[self] >= _HAND


class FlushTracker(Tracker):
    """Counts the cards of the `members` steps, which are one suit's, while five can come."""

    def __init__(self, members: Sequence[int]) -> None:
        self._members = set(members)

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        count = np.minimum(state.get(self, 0) + taken * (step in self._members), _HAND)
        state[self] = count * (count + to_come >= _HAND)

    def read(self, state: State) -> Array:
        return state[self] >= _HAND


class WildStraightTracker(Tracker):
    """Looks for a straight among some steps' cards, with wild cards to fill its gaps.

    `bits` has the bit of each such step's rank, and `straights` are masks of five bits. The wild
    cards come first, and are counted in the column `wilds`.
    """

    def __init__(self, bits: Mapping[int, int], straights: Sequence[int], wilds: Hashable) -> None:
        self._bits = bits
        self._straights = straights
        self._wilds = wilds

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        if self not in state:
            state[self] = np.zeros(len(taken), bool)
            state[self, "ranks"] = np.zeros(len(taken), np.uint16)
        ranks = state[self, "ranks"]
        bit = self._bits.get(step, 0)
        if not bit and not ranks.any():
            return
        ranks = ranks | (taken > 0) * np.uint16(bit)
        later = sum({own for at, own in self._bits.items() if at > step})
        begun = int(np.bitwise_or.reduce(ranks))
        made = state[self]
        useful = np.zeros_like(ranks)
        for straight in self._straights:
            if straight & begun and straight & (bit | later):
                held = np.bitwise_count(ranks & straight) + state[self._wilds]
                made = made | (held >= _HAND)
                if unseen := (straight & later).bit_count():
                    useful |= (held + np.minimum(to_come, unseen) >= _HAND) * np.uint16(straight)
        state[self] = made
        state[self, "ranks"] = (ranks & useful) * ~made

    def read(self, state: State) -> Array:
        return state[self]
