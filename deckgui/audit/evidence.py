"""The statistical tests. Each p-value comes from its statistic's exact moments when fair."""

import math
from dataclasses import dataclass

import numpy as np

from deckgui.audit.scores import (
    FIXED,
    LOW_DRAWS,
    NEIGHBOURS,
    RISING,
    Moments,
    fair_moments,
    order_count,
    position_counts,
    score_totals,
)
from deckgui.core.arrays import Array
from deckgui.core.statistics import poisson_tail, skewed_tail


@dataclass(frozen=True)
class Finding:
    """One test's result, with what it saw in words."""

    name: str
    p_value: float
    evidence: str


def _upper_tail(total: float, moments: Moments, count: float = 1) -> float:
    """The chance that `count` independent scores add up to `total` or more."""
    variance = count * moments.variance
    if variance <= 0:
        return 1.0
    z = (total - moments.grain / 2 - count * moments.mean) / math.sqrt(variance)
    return skewed_tail(z, count * moments.third / variance**1.5)


def _both_tails(total: float, moments: Moments, count: int) -> float:
    opposite = Moments(-moments.mean, moments.variance, -moments.third)
    return min(1, 2 * _upper_tail(total, moments, count), 2 * _upper_tail(-total, opposite, count))


class Evidence:
    """Running totals over orders, each taken as a shuffle of the new deck."""

    def __init__(self, size: int) -> None:
        self.size, self.count = size, 0
        self.matrix = np.zeros((size, size), np.int64)
        self.scores = np.zeros(6)
        self.first: Array = np.arange(size)
        self._fingerprints: list[Array] = []
        self._salt = np.random.Generator(np.random.SFC64(size)).bit_generator.random_raw(size)

    def add(self, orders: Array) -> None:
        if not orders.size:
            return
        if not self.count:
            self.first = orders[:, 0].copy()
        self.count += orders.shape[1]
        self.matrix += position_counts(orders)
        self.scores += score_totals(orders)
        self._fingerprints.append((orders * self._salt[:, None]).sum(axis=0))

    def repeats(self) -> tuple[int, int, int]:
        """Distinct orders, pairs of equal orders, and orders equal to the one before."""
        prints = np.concatenate(self._fingerprints)
        counts = np.unique(prints, return_counts=True)[1]
        pairs = int((counts * (counts - 1) // 2).sum())
        return len(counts), pairs, int((prints[1:] == prints[:-1]).sum())

    def findings(self, suffix: str = "") -> list[Finding]:
        moments = fair_moments(self.size)
        found = [Finding("positions" + suffix, *self._positions())]
        for name, index in (
            ("fixed points", FIXED),
            ("neighbours kept", NEIGHBOURS),
            ("rising sequences", RISING),
        ):
            total, fair = float(self.scores[index]), moments[index]
            seen = f"{total / self.count:.3f} per order, where fair is {fair.mean:.3f}"
            found.append(Finding(name + suffix, _both_tails(total, fair, self.count), seen))
        found.append(Finding("low draws" + suffix, *self._low_draws(moments[LOW_DRAWS.start])))
        found.append(Finding("repeated orders" + suffix, *self._repeated()))
        return found

    def _positions(self) -> tuple[float, str]:
        """Chi-square on the matrix, in the equivalent form whose moments are exact.

        Rows and columns have fixed sums, so the cells are not independent. The statistic is how
        often two orders agree at a position, summed over all pairs.
        """
        pairs, triples = math.comb(self.count, 2), math.comb(self.count, 3)
        agreements = int((self.matrix * (self.matrix - 1) // 2).sum())
        third = pairs * (self.size >= 3) + 6 * triples / (self.size - 1)
        times = self.matrix * (self.size / self.count)
        seen = f"cards land from {times.min():.2f} to {times.max():.2f} times as often as is fair"
        return _upper_tail(agreements, Moments(pairs, pairs, third, 2)), seen

    def _low_draws(self, fair: Moments) -> tuple[float, str]:
        totals = self.scores[LOW_DRAWS]
        total, spread = float(totals.max()), math.sqrt(self.count * fair.variance)
        z = (total - self.count * fair.mean) / spread if spread else 0
        seen = f"undoing Fisher–Yates finds low numbers at {z:+.1f} standard deviations"
        return min(1, len(totals) * _upper_tail(total, fair, self.count)), seen

    def _repeated(self) -> tuple[float, str]:
        distinct, equal_pairs, _ = self.repeats()
        pairs, same = math.comb(self.count, 2), 1 / order_count(self.size)
        seen = f"{distinct:,} different orders in {self.count:,}"
        if self.count * same < 0.01:
            return poisson_tail(equal_pairs, pairs * same), seen
        variance = pairs * same * (1 - same)
        third = variance * (1 - 2 * same) + 6 * math.comb(self.count, 3) * same**2 * (1 - same)
        return _upper_tail(equal_pairs, Moments(pairs * same, variance, third)), seen
