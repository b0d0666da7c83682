"""The fairness tests for whole orders of a deck."""

import math

import numpy as np

from deckgui.audit import scores
from deckgui.audit.p_values import (
    Finding,
    Moments,
    average_finding,
    repeats_tail,
    two_sided_tail,
    upper_tail,
)
from deckgui.audit.repeats import Repeats, count_pairs, count_repeats, fingerprints, multinomial
from deckgui.audit.starting_orders import rising_sequence_totals
from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.shuffles.moves import inverse

# The first orders, up to this many cards, are kept as a sample to look at from other starts.
_CARDS_KEPT = 520_000
# Enough to show a byte's bias in 52 cards; each start takes a millisecond or two.
_ORDERS_FOR_LOW_DRAWS = 2500


class OrderTally:
    """Running totals over orders, each taken as a shuffle of the new deck.

    `kinds[card]` is the same for copies, which are told apart in the orders but are alike when
    orders are compared.
    """

    def __init__(self, kinds: Array) -> None:
        self.kinds = kinds
        self.size = len(kinds)
        self.count = 0
        self.matrix = np.zeros((self.size, self.size), np.int64)
        self.scores = np.zeros(scores.SCORE_COUNT)
        self.sample: Array = np.zeros((self.size, 0), np.uint16)
        self.start_with_lowest_draws: Array | None = None
        self._fingerprints: list[Array] = []

    def add(self, orders: Array) -> None:
        """Count a batch of orders, in which `orders[place, deck]` is a card."""
        if not orders.size:
            return
        if room := max(0, _CARDS_KEPT // self.size - self.count):
            self.sample = np.concatenate([self.sample, orders[:, :room]], axis=1)
        self.count += orders.shape[1]
        self.matrix += scores.position_counts(orders)
        self.scores += scores.score_totals(orders)
        self._fingerprints.append(fingerprints(self.kinds.take(orders)))

    @property
    def possible_orders(self) -> float:
        return multinomial(self.size, *np.bincount(self.kinds).tolist())

    def repeats(self) -> Repeats:
        return count_repeats(np.concatenate(self._fingerprints))

    def findings(self) -> list[Finding]:
        """Run each test on the orders so far."""
        fair = scores.fair_moments(self.size)
        low = self.scores[scores.LOW_DRAWS]
        averages = {
            "fixed points": scores.FIXED,
            "neighbours kept": scores.NEIGHBOURS,
            "rising sequences": scores.RISING,
        }
        return [
            self._positions(),
            *(
                average_finding(name, float(self.scores[score]), fair[score], self.count, "order")
                for name, score in averages.items()
            ),
            self._low_draws("low draws", float(low.max()), count=self.count, tries=len(low)),
            self._repeated(),
            self._parity(fair[scores.ODD]),
        ]

    def rising_from_other_starts(self, starts: Array) -> Finding:
        """Test the rising sequences from each other start, and report the most extreme.

        Riffles leave no trace in the rising sequences of the wrong new deck.
        """
        count = self.sample.shape[1]
        fair = scores.fair_moments(self.size)[scores.RISING]
        totals = rising_sequence_totals(inverse(self.sample), starts)
        total = float(totals[np.abs(totals - count * fair.mean).argmax()])
        name = "rising sequences, from other new decks"
        found = average_finding(name, total, fair, count, "order")
        return Finding(name, min(1, len(starts) * found.p_value), found.evidence)

    def low_draws_from_other_starts(self, starts: Array) -> Job[Finding]:
        """Test for low draws from each other start, and remember the start with the most.

        A loop's draws cannot be recovered from the wrong new deck.
        """
        orders = self.sample[:, :_ORDERS_FOR_LOW_DRAWS]
        totals = []
        for start in starts:
            yield Progress(1)
            places = np.argsort(start, kind="stable").astype(np.uint16)
            totals.append(scores.most_low_draws(places[orders]))
        self.start_with_lowest_draws = starts[np.argmax(totals)]
        name = "low draws, from other new decks"
        return self._low_draws(name, max(totals), count=orders.shape[1], tries=2 * len(starts))

    def _positions(self) -> Finding:
        """Chi-square on the matrix, in the equivalent form whose moments are exact.

        Rows and columns have fixed sums, so the cells are not independent. The statistic is how
        often two orders agree at a position, summed over all pairs.
        """
        pairs = math.comb(self.count, 2)
        triples = math.comb(self.count, 3)
        third = pairs * (self.size >= 3) + 6 * triples / (self.size - 1)
        p_value = upper_tail(count_pairs(self.matrix), Moments(pairs, pairs, third, step=2))
        return Finding("positions", p_value, describe_landings(self.matrix, self.count))

    def _low_draws(self, name: str, total: float, *, count: int, tries: int) -> Finding:
        """Test for modulo bias, where `total` is the highest low-draw score of so many `tries`."""
        fair = scores.fair_moments(self.size)[scores.LOW_DRAWS.start]
        spread = math.sqrt(count * fair.variance)
        z = (total - count * fair.mean) / spread if spread else 0
        seen = f"undoing Fisher–Yates finds low numbers at {z:+.1f} standard deviations"
        return Finding(name, min(1, tries * upper_tail(total, fair, count)), seen)

    def _repeated(self) -> Finding:
        repeats = self.repeats()
        p_value = repeats_tail(repeats.equal_pairs, self.count, 1 / self.possible_orders)
        seen = f"{repeats.distinct:,} different orders in {self.count:,}"
        return Finding("repeated orders", p_value, seen)

    def _parity(self, fair: Moments) -> Finding:
        odd = float(self.scores[scores.ODD])
        seen = f"{odd / self.count:.1%} of orders take an odd number of swaps, where fair is 50%"
        return Finding("parity", two_sided_tail(odd, fair, self.count), seen)


def describe_landings(matrix: Array, count: int) -> str:
    times = matrix * (len(matrix) / count)
    return f"cards land from {times.min():.2f} to {times.max():.2f} times as often as is fair"
