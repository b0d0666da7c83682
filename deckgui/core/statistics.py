"""The few distribution functions needed here; SciPy would add half again to the bundle."""

import math

Z95 = 1.959963984540054  # 95% of a normal curve lies within this many standard deviations.
_NORMAL_SHAPE = 1e7  # Past this the series would be slow, and a gamma's cube root is normal.
_NEGLIGIBLE_SKEW = 1e-3
_FLOAT_PRECISION = 1e-16
# Legendre's continued fraction has settled by this depth, which grows with the shape's root.
_LEAST_DEPTH = 120
_DEPTH_PER_ROOT = 12


def gamma_tail(shape: float, x: float) -> float:
    """The chance that a gamma variable of this shape and scale 1 exceeds x."""
    if x <= 0:
        return 1.0
    if shape > _NORMAL_SHAPE:
        spread = 1 / (9 * shape)
        return normal_tail(((x / shape) ** (1 / 3) - 1 + spread) / math.sqrt(spread))
    if x < shape + 1:
        return max(0.0, 1 - _gamma_head(shape, x))
    tail = 0.0
    for depth in range(_LEAST_DEPTH + int(_DEPTH_PER_ROOT * math.sqrt(shape)), 0, -1):
        tail = depth * (shape - depth) / (x + 2 * depth + 1 - shape + tail)
    return math.exp(shape * math.log(x) - x - math.lgamma(shape)) / (x + 1 - shape + tail)


def _gamma_head(shape: float, x: float) -> float:
    """The chance that a gamma variable is below x, by its power series."""
    term = total = 1.0
    step = shape
    while term > total * _FLOAT_PRECISION:
        step += 1
        term *= x / step
        total += term
    return total * math.exp(shape * math.log(x) - x - math.lgamma(shape + 1))


def chi_square_tail(statistic: float, freedom: float) -> float:
    return gamma_tail(freedom / 2, statistic / 2)


def normal_tail(z: float) -> float:
    return math.erfc(z / math.sqrt(2)) / 2


def poisson_tail(count: int, mean: float) -> float:
    """The chance that a Poisson variable with this mean is `count` or more."""
    if count == 0:
        return 1.0
    if mean <= 0:
        return 0.0
    return _gamma_head(count, mean) if mean < count + 1 else 1 - gamma_tail(count, mean)


def skewed_tail(z: float, skew: float) -> float:
    """The chance of a standard score above z, from the gamma curve with this skewness.

    The short side of a gamma ends abruptly, so there the normal curve is the cautious choice.
    """
    if skew < _NEGLIGIBLE_SKEW:
        return normal_tail(z)
    shape = 4 / skew**2
    return gamma_tail(shape, shape + z * math.sqrt(shape))


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a chance, sound even at 0 hits."""
    centre = hits + Z95**2 / 2
    margin = Z95 * math.sqrt(hits * (trials - hits) / trials + Z95**2 / 4)
    scale = trials + Z95**2
    return (
        0.0 if hits == 0 else (centre - margin) / scale,
        1.0 if hits == trials else (centre + margin) / scale,
    )
