"""The exact distribution of one sum, the commonest question, by polynomial arithmetic.

`ways[j]` counts the sets of j cards by their sum. It is one long integer with a fixed-width
slot for each sum, so adding a card is a shift and an add.
"""

import math
import random
from collections.abc import Callable, Sequence

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.odds.engine.exact.budget import STEP_BUDGET, Budget, OverBudget

_MOST_SUMS = 200_000

DrawHands = Callable[[list[int], random.Random], Job[list[list[int]]]]


def count_sums(values: Sequence[int], draws: int) -> Job[tuple[Array, Array, DrawHands]]:
    """Return the sums of `draws` of the values, the ways to each, and a way to draw hands."""
    # A large hand is counted by the cards that it leaves out.
    flipped = 2 * draws > len(values)
    size = len(values) - draws if flipped else draws
    low = min(values, default=0)
    unit = math.gcd(*(value - low for value in values)) or 1
    cards = sorted(range(len(values)), key=values.__getitem__)
    steps = [(values[card] - low) // unit for card in cards]
    slot_bytes = math.comb(len(values), size).bit_length() // 8 + 1
    slot = 8 * slot_bytes
    sums = sum(steps[len(steps) - size :]) + 1
    if sums > _MOST_SUMS or sums * size * slot_bytes > STEP_BUDGET // 2:
        raise OverBudget
    Budget().spend(size * (100 * len(values) + sum(steps) * (size + 1) * slot_bytes / 3))

    ways = [1] + [0] * size
    for done, step in enumerate(steps):
        yield Progress(done / len(steps))
        for j in range(min(done + 1, size), 0, -1):
            ways[j] += ways[j - 1] << step * slot
    packed = ways[size].to_bytes(sums * slot_bytes, "little")
    counts = [
        int.from_bytes(packed[at : at + slot_bytes], "little")
        for at in range(0, len(packed), slot_bytes)
    ]
    possible = [total for total, count in enumerate(counts) if count]

    def draw(rows: list[int], rng: random.Random) -> Job[list[list[int]]]:
        """Take the cards back out one by one; each hand keeps a card as often as its ways do."""
        remaining = list(ways)
        mask = (1 << slot) - 1
        wanted = [possible[row] for row in rows]
        hands: list[list[int]] = [[] for _ in rows]
        for done, (card, step) in enumerate(zip(reversed(cards), reversed(steps), strict=True)):
            yield Progress(done / len(steps))
            before = list(remaining)
            for j in range(1, size + 1):
                remaining[j] -= remaining[j - 1] << step * slot
            for index, hand in enumerate(hands):
                j = size - len(hand)
                shift = wanted[index] * slot
                if rng.randrange(before[j] >> shift & mask) >= remaining[j] >> shift & mask:
                    hand.append(card)
                    wanted[index] -= step
        if flipped:
            hands = [sorted(set(cards) - set(hand)) for hand in hands]
        return [rng.sample(hand, len(hand)) for hand in hands]

    totals = np.array(possible) * unit + low * size
    counted = np.array([counts[total] for total in possible], object)
    return sum(values) - totals if flipped else totals, counted, draw
