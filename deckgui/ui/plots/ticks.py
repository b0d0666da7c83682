"""Where an axis has its ticks, and what they say."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count

from deckgui.core.arrays import Array
from deckgui.core.figures import is_regular, round_sizes

Ticks = list[tuple[float, str]]
# In pixels. A tick cannot be seen to miss a thinner bar.
_THIN_BAR = 2
_LONGEST_DECIMALS = 6
_LARGEST_DENOMINATOR = 1000
_FEWEST_HEIGHTS = 2.6
_MOST_HEIGHTS = 6.2


def number_label(value: float) -> str:
    """Return a tick's text, as a fraction if its decimal would not end: a third is 1/3."""
    ratio = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    if 10**_LONGEST_DECIMALS % ratio.denominator and math.isclose(ratio, value, rel_tol=1e-12):
        return str(ratio)
    return f"{value:z,.15g}" if abs(value) >= 1e6 else f"{value:z,.9g}"


def _multiples(spacing: float, low: float, high: float, origin: float = 0) -> list[float]:
    first = math.ceil((low - origin) / spacing - 1e-9)
    last = math.floor((high - origin) / spacing + 1e-9)
    return [origin + n * spacing for n in range(first, last + 1)]


def _strides(step: float, span: float) -> Iterator[int]:
    """Yield round numbers of bars between ticks. Bars a third apart are counted in threes."""
    yield 1
    ratio = Fraction(step).limit_denominator(_LARGEST_DENOMINATOR)
    is_suited = math.isclose(ratio, step) and ratio.numerator <= span / 2
    for size in round_sizes():
        yield size * (ratio.denominator if is_suited else 1)


def bar_ticks(x: Array, step: float, pixels: float, room_for: Callable[[str], float]) -> Ticks:
    """Return ticks that each stand under the middle of a bar, or of the place for one."""
    low, high = float(x[0]), float(x[-1])
    scale = pixels / (high - low + step)
    origin = 0.0 if math.isclose(low / step, round(low / step), abs_tol=1e-6) else low
    if step * scale < _THIN_BAR:
        origin = 0
        step = 10.0 ** math.floor(math.log10(step))
    elif not is_regular(x, step):
        return _uncrowded([(at, number_label(at)) for at in x.tolist()], scale, room_for)
    for stride in _strides(step, high - low):
        room = stride * step * scale
        if room >= room_for("0"):
            ticks = [(at, number_label(at)) for at in _multiples(stride * step, low, high, origin)]
            if all(room_for(text) <= room for _, text in ticks):
                break
    return ticks or [(low, number_label(low))]


def _uncrowded(ticks: Ticks, scale: float, room_for: Callable[[str], float]) -> Ticks:
    kept = ticks[:1]
    for at, text in ticks[1:]:
        if (at - kept[-1][0]) * scale >= (room_for(text) + room_for(kept[-1][1])) / 2:
            kept.append((at, text))
    return kept


def tenfold_ticks(end: float, pixels: float, room_for: Callable[[str], float]) -> Ticks:
    """Return ticks at the powers of ten from 0 to `end`."""
    last = math.floor(end + 1e-9)
    stride = next(n for n in count(1) if n * pixels / end >= room_for(f"{10**last:,}") or n > last)
    return [(power, f"{10**power:,}") for power in range(0, last + 1, stride)]


def height_ticks(low: float, high: float, lines: float) -> Ticks:
    """Return the ticks of an axis as tall as so many lines of text."""
    most = min(_MOST_HEIGHTS, max(_FEWEST_HEIGHTS, lines / 1.5))
    unit = 10.0 ** math.floor(math.log10((high - low) / most))
    spacing = next(n * unit for n in round_sizes() if (high - low) / (n * unit) <= most)
    return [(at, f"{at:z,.10g}") for at in _multiples(spacing, low, high)]
