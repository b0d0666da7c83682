"""P-values from a statistic's exact mean, variance and third moment under a fair shuffle."""

import math
from dataclasses import dataclass

from deckgui.core.statistics import poisson_tail, skewed_tail

# Where each order is expected less often than this, equal pairs follow the Poisson law.
_RARE = 0.01


@dataclass(frozen=True)
class Finding:
    """One test's result, with what it saw in words."""

    name: str
    p_value: float
    evidence: str


@dataclass(frozen=True)
class Moments:
    """A score's mean, variance and third central moment.

    `step` is the largest gap between its values, for the continuity correction.
    """

    mean: float
    variance: float
    third: float
    step: float = 1


def from_raw_moments(mean: float, square: float, cube: float) -> Moments:
    """Return the moments of x, given the means of x, x² and x³."""
    return Moments(mean, square - mean**2, cube - 3 * mean * square + 2 * mean**3)


def from_factorial_moments(first: float, second: float, third: float) -> Moments:
    """Return the moments of x, given the means of x, x(x − 1) and x(x − 1)(x − 2)."""
    return from_raw_moments(first, second + first, third + 3 * second + first)


def upper_tail(total: float, moments: Moments, count: float = 1) -> float:
    """The chance that `count` independent scores add up to `total` or more."""
    variance = count * moments.variance
    if variance <= 0:
        return 1.0
    z = (total - moments.step / 2 - count * moments.mean) / math.sqrt(variance)
    return skewed_tail(z, count * moments.third / variance**1.5)


def two_sided_tail(total: float, moments: Moments, count: int) -> float:
    opposite = Moments(-moments.mean, moments.variance, -moments.third, moments.step)
    return min(1, 2 * upper_tail(total, moments, count), 2 * upper_tail(-total, opposite, count))


def average_finding(name: str, total: float, fair: Moments, count: int, unit: str) -> Finding:
    """Return the two-sided test of a score's `total` over `count` orders or deals."""
    seen = f"{total / count:.3f} per {unit}, where fair is {fair.mean:.3f}"
    return Finding(name, two_sided_tail(total, fair, count), seen)


def repeats_tail(equal_pairs: int, count: int, chance: float) -> float:
    """Return the chance of so many equal pairs or more in `count` draws.

    Each outcome has the same `chance`.
    """
    pairs = math.comb(count, 2)
    if count * chance < _RARE:
        return poisson_tail(equal_pairs, pairs * chance)
    variance = pairs * chance * (1 - chance)
    third = variance * (1 - 2 * chance) + 6 * math.comb(count, 3) * chance**2 * (1 - chance)
    return upper_tail(equal_pairs, Moments(pairs * chance, variance, third))
