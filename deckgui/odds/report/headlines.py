"""A result's one large figure, and the words that keep it from being mistaken."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.statistics import Z95, wilson_interval
from deckgui.core.words import brief_percent, counted, one_in, percent, shortened
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.report.chosen import chosen_rows, chosen_words
from deckgui.odds.report.text import outcome_text, simulated_name
from deckgui.odds.report.view import Chosen
from deckgui.odds.words.omaha import of_five_cards
from deckgui.odds.words.showdown import Strength

# With fewer, a margin either side would mislead.
_FEWEST_CASES = 10
_FEWEST_FOR_A_MEAN = 30
_LONGEST_OUTCOME = 24
_ROUNDING_NOISE = 1e-12
_LONGEST_ROUND_ODDS = 10**15
# A fraction up to this size is given as it is.
_SMALL_NUMERATOR = 99
_SMALL_DENOMINATOR = 999


@dataclass(frozen=True, kw_only=True)
class Headline:
    """Such as `4.867%`, `1 in 21 when rounded` and `exact`.

    `value` is the chance or the mean behind the figure. It `is_exact` if it was counted.
    """

    figure: str
    meaning: str
    basis: str
    value: float
    is_exact: bool
    # The meaning only says the figure again, as odds.
    is_chance: bool

    def note(self, where: str = "") -> str:
        """To stand beside the figure. Its basis must not seem to be that of the rounded odds."""
        lines = (self.meaning, self.basis + where)
        return "\n".join(filter(None, reversed(lines) if self.is_chance else lines))


@dataclass(frozen=True)
class _Worded:
    figure: str
    meaning: str
    value: float
    margin: str = ""


def headline(result: Result, chosen: Chosen | None = None) -> Headline | None:
    """Return the large figure, or None while there is neither a count nor a deal.

    With `chosen` outcomes, it is their chance.
    """
    is_exact = result.ways is not None
    if not (is_exact or result.kept):
        return None
    worded = _worded(result, chosen, is_exact=is_exact)
    basis = "exact" if is_exact else f"{simulated_name(result)}, {worded.margin}"
    if result.if_fair is not None:
        basis += f" (if fair: {_worded(result.if_fair, chosen, is_exact=True).figure})"
    return Headline(
        figure=worded.figure,
        meaning=worded.meaning,
        basis=basis,
        value=worded.value,
        is_exact=is_exact,
        is_chance=result.question.kind is Kind.YES_NO,
    )


def is_settled(result: Result) -> bool:
    """Whether it was counted and has one possible outcome. A yes or no stays a chance."""
    return result.ways is not None and len(result) == 1 and result.question.kind is not Kind.YES_NO


def _worded(result: Result, chosen: Chosen | None, *, is_exact: bool) -> _Worded:
    if chosen:
        chance = _chance(result, chosen_rows(result, chosen), is_exact)
        return replace(chance, meaning=f"the chance of {chosen_words(chosen)}")
    if is_exact and is_settled(result) and result.question.kind is not Kind.NUMBER:
        likeliest = _likeliest(result, is_exact)
        is_showdown = result.question.kind is Kind.SHOWDOWN
        value = _showdown(result, is_exact).value if is_showdown else likeliest.value
        return _Worded(likeliest.figure, "for certain", value)
    word = {Kind.YES_NO: _yes, Kind.NUMBER: _mean, Kind.SHOWDOWN: _showdown}
    return word.get(result.question.kind, _likeliest)(result, is_exact)


def _to_the_margin(value: float, margin: float) -> tuple[str, str]:
    """Both to the margin's first digit, or to its second if the first is a 1 or a 2."""
    decimals = max(0, -math.floor(math.log10(margin / 3)))
    return f"{value:z,.{decimals}f}", f"{margin:,.{decimals}f}"


def _share(result: Result, rows: Array, is_exact: bool) -> Fraction:
    exact = result.exact_chance(rows) if is_exact else None
    return Fraction(int(result.counts[rows].sum()), result.kept) if exact is None else exact


def _chance(result: Result, rows: Array, is_exact: bool) -> _Worded:
    share = _share(result, rows, is_exact)
    if is_exact:
        return _Worded(percent(share), _round_odds(share), float(share))
    hits = int(result.counts[rows].sum())
    low, high = wilson_interval(hits, result.kept)
    seen = f"{hits:,} of {counted(result.kept, 'deal')}"
    if hits == 0:
        return _Worded("Not seen", f"likely under {_two_digit_percent(high)}", 0, seen)
    if hits == result.kept:
        return _Worded("Every time", f"likely over {percent(low)}", 1, seen)
    value = float(share)
    figure, margin = _to_the_margin(100 * value, 100 * max(high - value, value - low))
    if min(hits, result.kept - hits) < _FEWEST_CASES:
        rough = _two_digit_percent(value) if value < 0.99 else percent(value)
        return _Worded(f"≈ {rough}", "a rough figure", value, seen)
    return _Worded(f"≈ {figure}%", _round_odds(share, digits=2), value, f"± {margin}%")


def _two_digit_percent(chance: float) -> str:
    return np.format_float_positional(100 * chance, 2, fractional=False, trim="-") + "%"


def _round_odds(chance: Fraction, digits: int | None = None) -> str:
    """`digits` limits those of an estimate. An exact 4/17 is never passed off as 2 in 9."""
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


def _yes(result: Result, is_exact: bool) -> _Worded:
    return _chance(result, result.yes_rows, is_exact)


def _mean(result: Result, is_exact: bool) -> _Worded:
    weights = result.chances if is_exact and result.chances is not None else result.counts
    mean, spread = result.moments(weights)
    if abs(mean) < _ROUNDING_NOISE * spread:
        mean = 0
    decimals = max(2, 3 - math.floor(math.log10(abs(mean)))) if mean else 0
    figure = f"{mean:z,.{decimals}f}"
    if "." in figure and math.isclose(round(mean, decimals), mean, rel_tol=_ROUNDING_NOISE):
        figure = figure.rstrip("0").rstrip(".")
    average = "on average" + ", where there is one" * result.has_blank_row
    if is_exact:
        return _Worded(figure, average if len(result) > 1 else "always", mean)
    counts = result.counts_averaged
    deals = int(counts.sum())
    margin = f"from {counted(deals, 'deal')}"
    if deals >= _FEWEST_FOR_A_MEAN and np.count_nonzero(counts) > 1:
        figure, margin = _to_the_margin(mean, Z95 * spread / math.sqrt(deals - 1))
        margin = f"± {margin}"
    return _Worded(f"≈ {figure}", average, mean, margin)


def _showdown(result: Result, is_exact: bool) -> _Worded:
    win, tie, lose = (result.rows_of(name) for name in ("win", "tie", "lose"))
    wins, ties, losses = (_share(result, rows, is_exact) for rows in (win, tie, lose))

    meaning = f"to win · tie {brief_percent(ties)} · lose {brief_percent(losses)}"
    hands = sum(isinstance(of_five_cards(m), Strength) for m in result.question.columns[0].measures)
    if hands >= 2:
        equity = _equity(wins, ties, hands, is_exact=is_exact)
        meaning += f" · equity {equity}{', by how many share a tie' * (' to ' in equity)}"
    chance = _chance(result, win, is_exact)
    # "Not seen" would not read on into "to win".
    figure = chance.figure if is_exact or 0 < wins < 1 else f"≈ {percent(wins)}"
    return _Worded(figure, meaning, chance.value, chance.margin)


def _equity(wins: Fraction, ties: Fraction, hands: int, *, is_exact: bool) -> str:
    """A tie does not say how many share the pot: it may be two hands, or all."""
    bounds = (wins + ties / hands, wins + ties / 2)
    if is_exact or hands == 2:
        return " to ".join(dict.fromkeys(map(brief_percent, bounds)))
    # Estimated bounds are too rough for a decimal.
    return "≈" + " to ".join(dict.fromkeys(f"{float(bound):.0%}" for bound in bounds))


def _likeliest(result: Result, is_exact: bool) -> _Worded:
    amounts = result.ways if is_exact and result.ways is not None else result.counts
    rows = np.flatnonzero(amounts == amounts.max())
    chance = _chance(result, rows[:1], is_exact)
    meaning = "the likeliest" if is_exact else "the most often dealt"
    if len(rows) > 1:
        meaning += f", level with {counted(len(rows) - 1, 'other')}"
    name = shortened(outcome_text(result.outcome(int(rows[0]))), _LONGEST_OUTCOME)
    return _Worded(name, f"{meaning}: {chance.figure.lower()}", chance.value, chance.margin)
