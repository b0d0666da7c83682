"""Counting `first(…)`, the one measure that depends on the order in which cards come.

A card's *kind* has a bit for each `first` test that it passes. Given how many cards of each kind
a hand holds, its orders are counted event by event: an event is the first card to pass any test
that is still open.
"""

import math
import random
from collections.abc import Iterator, Sequence

import numpy as np

from deckgui.core.arrays import Array, group_equal, row_keys
from deckgui.core.jobs import Job, Progress
from deckgui.odds.engine.exact.budget import Budget
from deckgui.odds.expressions.tracker import State

_RUN_COST = 5000
_ROW_COST = 1500
_RUNS_A_STEP = 200

# Each event is a place among the drawn cards, from 1, and a kind.
Events = tuple[tuple[int, int], ...]


class OrderTracker:
    """Follows all of a question's `first` measures together. `held` are the known cards."""

    def __init__(self, tests: Sequence[Sequence[int]], held: Sequence[int], draws: int) -> None:
        self._draws = draws
        self._held = len(held)
        # Held cards come first, so they settle a test at once.
        self._settled = [
            next((place for place, card in enumerate(held, 1) if test[card]), 0) for test in tests
        ]
        self._kind_of = [
            sum(test[card] << bit for bit, test in enumerate(tests) if not self._settled[bit])
            for card in range(len(tests[0]))
        ]

    def take(self, state: State, card: int, drawn: Array) -> None:
        if kind := self._kind_of[card]:
            state[self, kind] = state.get((self, kind), 0) + drawn

    def expand(
        self, state: State, weights: Array, budget: Budget
    ) -> Job[tuple[Array, Array, list[Events]]]:
        """Split each row by its events. Return each new row's source, weight and events."""
        kinds = sorted(set(self._kind_of))
        columns = {kind: state[self, kind] for kind in kinds if (self, kind) in state}
        most = int(np.max(sum(columns.values())))
        bits = math.perm(self._draws, most).bit_length()
        order, starts = group_equal(row_keys(columns.values(), len(weights)))
        rows = []
        new_weights = []
        events = []
        for alike in np.split(order, starts[1:]):
            counts = {kind: int(c[alike[0]]) for kind, c in columns.items() if c[alike[0]]}
            # Bring every row to the same denominator.
            passing = sum(counts.values())
            spare = math.perm(self._draws - passing, most - passing)
            found = []
            ways = []
            for sequence, count in self._sequences(counts, 0):
                budget.spend(_RUN_COST + 20 * bits + len(alike) * (_ROW_COST + 4 * bits))
                found.append(sequence)
                ways.append(count * spare)
                if len(found) % _RUNS_A_STEP == 1:
                    yield Progress(1)
            rows.append(np.repeat(alike, len(found)))
            new_weights.append(np.outer(weights[alike].astype(object), np.array(ways, object)))
            events += found * len(alike)
        return np.concatenate(rows), np.concatenate([w.ravel() for w in new_weights]), events

    def _sequences(
        self, counts: dict[int, int], start: int, closed: int = 0
    ) -> Iterator[tuple[Events, int]]:
        """Yield each run of events after `start`, and the ways to place `counts` cards so.

        `closed` has a bit for each test that an earlier card passed.
        """
        if not counts:
            yield (), 1
            return
        waiting = sum(counts.values())
        for kind, count in counts.items():
            later = {other: n for other, n in counts.items() if other & ~(closed | kind)}
            still = sum(later.values())
            for place in range(start + 1, self._draws - waiting + 2):
                ways = count * math.perm(self._draws - place - still, waiting - 1 - still)
                for sequence, more in self._sequences(later, place, closed | kind):
                    yield ((place, kind), *sequence), ways * more

    def read_places(self, events: Sequence[Events], bit: int) -> Array:
        """Return the reading of one `first` measure for each run of events."""
        if self._settled[bit]:
            return np.full(len(events), self._settled[bit])
        return np.array(
            [next((p + self._held for p, kind in run if kind >> bit & 1), 0) for run in events]
        )

    def arrange(self, cards: list[int], events: Events, rng: random.Random) -> list[int]:
        """Return the cards in an order chosen evenly from those with these events."""
        waiting = rng.sample(cards, len(cards))
        hand: dict[int, int] = {}
        stages = []
        closed = 0
        free = [card for card in waiting if not self._kind_of[card]]
        waiting = [card for card in waiting if self._kind_of[card]]
        for place, kind in events:
            hand[place] = next(card for card in waiting if self._kind_of[card] == kind)
            waiting.remove(hand[place])
            closed |= kind
            stages.append((place, [c for c in waiting if not self._kind_of[c] & ~closed]))
            waiting = [card for card in waiting if self._kind_of[card] & ~closed]
        # The cards that must come latest are placed first.
        for after, group in [*reversed(stages), (0, free)]:
            places = [place for place in range(after + 1, len(cards) + 1) if place not in hand]
            hand.update(zip(rng.sample(places, len(group)), group, strict=True))
        return [hand[place] for place in sorted(hand)]
