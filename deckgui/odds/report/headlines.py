"""A summary as one large figure, with the words that keep it from being mistaken."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import assert_never

import numpy as np

from deckgui.core.words import brief_percent, counted, one_in, percent, shortened
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.report.chosen import chosen_rows, chosen_words
from deckgui.odds.report.summary import (
    ROUNDING_NOISE,
    Chance,
    Likeliest,
    Mean,
    Showdown,
    chance_of,
    exact_mean,
    is_certain,
    is_exact,
    summarise,
)
from deckgui.odds.report.text import outcome_text, simulated_name
from deckgui.odds.report.view import Chosen

# With fewer, a margin either side would mislead.
_FEWEST_CASES = 10
_LONGEST_OUTCOME = 24
_LONGEST_ROUND_ODDS = 10**15
# A fraction up to this size is given as it is.
_SMALL_NUMERATOR = 99
_SMALL_DENOMINATOR = 999
# A mean's fraction with more digits is left to the working.
_LONGEST_DENOMINATOR = 10**7


@dataclass(frozen=True)
class Headline:
    """A figure, its meaning and its basis, such as `4.867%`, `1 in 21 when rounded` and `exact`."""

    figure: str
    meaning: str
    basis: str = ""
    # The meaning only says the figure again, as odds.
    is_chance: bool = False

    def note(self, where: str = "") -> str:
        """Return the lines beside the figure. The basis must not seem that of the rounded odds."""
        lines = (self.meaning, self.basis + where)
        return "\n".join(filter(None, reversed(lines) if self.is_chance else lines))


def headline(result: Result, chosen: Chosen | None = None) -> Headline | None:
    """Return the large figure, or None while there is neither a count nor a deal.

    With `chosen` outcomes, it is their chance.
    """
    if not (is_exact(result) or result.kept):
        return None
    worded = _worded(result, chosen)
    basis = "exact" if is_exact(result) else f"{simulated_name(result)}, {worded.basis}"
    if not chosen and (mean := exact_mean(result)) and 1 < mean.denominator < _LONGEST_DENOMINATOR:
        basis = f"exactly {mean}"
    if result.if_fair is not None:
        basis += f" (if fair: {_worded(result.if_fair, chosen).figure})"
    return replace(worded, basis=basis, is_chance=result.question.kind is Kind.YES_NO)


def _worded(result: Result, chosen: Chosen | None) -> Headline:
    """Return the headline with no more of its basis than a simulated figure's margin."""
    if chosen:
        chance = _chance(chance_of(result, chosen_rows(result, chosen)))
        return replace(chance, meaning=f"the chance of {chosen_words(chosen)}")
    match summary := summarise(result):
        case Chance():
            return _chance(summary)
        case Mean():
            average = "on average" + ", where there is one" * result.has_blank_row
            return _mean(summary, "always" if is_certain(result) else average)
        case Showdown() | Likeliest() if is_certain(result):
            name = shortened(outcome_text(result.outcome(0)), _LONGEST_OUTCOME)
            return Headline(name, "for certain")
        case Showdown():
            return _showdown(summary)
        case Likeliest():
            return _likeliest(summary)
        case _:
            assert_never(summary)


def _to_the_margin(value: float, low: float, high: float) -> tuple[str, str]:
    """Return a value and its margin, to the margin's first digit, or second after a 1 or a 2."""
    margin = max(high - value, value - low)
    decimals = max(0, -math.floor(math.log10(margin / 3)))
    return f"{value:z,.{decimals}f}", f"{margin:,.{decimals}f}"


def _chance(chance: Chance) -> Headline:
    if (interval := chance.interval) is None:
        return Headline(percent(chance.value), _round_odds(chance.fraction))
    low, high = interval
    hits, misses = chance.hits, chance.trials - chance.hits
    seen = f"{hits:,} of {counted(chance.trials, 'deal')}"
    if not hits:
        return Headline("Not seen", f"likely under {_two_digit_percent(high)}", seen)
    if not misses:
        return Headline("Every time", f"likely over {percent(low)}", seen)
    value = float(chance.value)
    if min(hits, misses) < _FEWEST_CASES:
        rough = _two_digit_percent(value) if value < 0.99 else percent(value)
        return Headline(f"≈ {rough}", "a rough figure", seen)
    figure, margin = _to_the_margin(100 * value, 100 * low, 100 * high)
    return Headline(f"≈ {figure}%", _round_odds(chance.fraction, digits=2), f"± {margin}%")


def _two_digit_percent(chance: float) -> str:
    return np.format_float_positional(100 * chance, 2, fractional=False, trim="-") + "%"


def _round_odds(chance: Fraction, digits: int | None = None) -> str:
    """Return odds such as `1 in 21 when rounded`, to so many `digits` for an estimate.

    An exact 4/17 is never passed off as 2 in 9.
    """
    if chance in (0, 1):
        return "always" if chance else "never"
    if chance > Fraction(9, 10):
        return f"fails {_round_odds(1 - chance, digits)}"
    is_small = chance.numerator <= _SMALL_NUMERATOR and chance.denominator <= _SMALL_DENOMINATOR
    if digits is None and is_small:
        return f"{chance.numerator} in {chance.denominator}"
    times = 1 / chance
    rough = "{} when rounded" if digits is None else "about {}"
    if times >= _LONGEST_ROUND_ODDS:
        return rough.format(one_in(chance))
    if times >= 10:
        near = Fraction(1, round(float(f"{float(times):.{digits or 17}g}")))
    elif digits is None:
        return ""
    else:
        near = chance.limit_denominator(10)
    odds = f"{near.numerator} in {near.denominator:,}"
    return odds if near == chance and digits is None else rough.format(odds)


def _mean(mean: Mean, meaning: str) -> Headline:
    value = mean.value
    if mean.interval and mean.deviation > ROUNDING_NOISE * abs(value):
        figure, margin = _to_the_margin(value, *mean.interval)
        return Headline(f"≈ {figure}", meaning, f"± {margin}")
    decimals = max(2, 3 - math.floor(math.log10(abs(value)))) if value else 0
    figure = f"{value:z,.{decimals}f}"
    if "." in figure and math.isclose(round(value, decimals), value, rel_tol=ROUNDING_NOISE):
        figure = figure.rstrip("0").rstrip(".")
    if mean.is_exact:
        return Headline(figure, meaning)
    return Headline(f"≈ {figure}", meaning, f"from {counted(mean.deals, 'deal')}")


def _showdown(showdown: Showdown) -> Headline:
    chances = {"win": showdown.win, "tie": showdown.tie, "lose": showdown.lose}
    each = (f"{name} {brief_percent(chance.fraction)}" for name, chance in chances.items())
    meaning = " · ".join(["equity", *each])
    if showdown.interval is None:
        return Headline(percent(showdown.equity), meaning)
    low, high = showdown.interval
    figure, margin = _to_the_margin(100 * float(showdown.equity), 100 * low, 100 * high)
    return Headline(f"≈ {figure}%", meaning, f"± {margin}%")


def _likeliest(likeliest: Likeliest) -> Headline:
    chance = _chance(likeliest.chance)
    meaning = "the likeliest" if likeliest.chance.is_exact else "the most often dealt"
    if likeliest.others:
        meaning += f", level with {counted(likeliest.others, 'other')}"
    name = shortened(outcome_text(likeliest.outcome), _LONGEST_OUTCOME)
    return Headline(name, f"{meaning}: {chance.figure.lower()}", chance.basis)
