"""Numbers and names as people write them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from deckgui.core.errors import InputError

_QUOTED_CHARACTERS = 40  # A message should fit on a line or two.
_MOST_NAMED = 8  # Nobody reads a longer list in a message.
_COMPARED_CHARACTERS = 80  # difflib takes quadratic time.
# Above the first, a percentage gets more digits; above the second, even those would say 100%.
_NEARLY_CERTAIN = 0.999
_ALL_BUT_CERTAIN = 0.999999
_LEAST_BRIEF_CHANCE = Fraction(1, 1000)
# Beyond these there are too many digits to count by eye, and an exponent is used.
_SMALLEST_PLAIN_CHANCE = 1e-7
_LONGEST_PLAIN_ODDS = 10**15
_LARGEST_PLAIN_COUNT = 10**21
_LARGEST_PLAIN_POWER = 8
_WHOLE_ODDS = 1000  # From here up, the whole number has four digits.

# Their lengths are bounded so that no text makes a number too long to work with.
_DIGITS = re.compile(r"[0-9]{1,30}|[0-9]{1,3}([,_ \u00a0\u202f][0-9]{3}){1,9}")
_POWER = re.compile(r"(?:10\^|(?P<factor>[0-9]{1,9}(?:\.[0-9]{1,9})?)e\+?)(?P<exponent>[0-9]{1,2})")
_WORD = re.compile(r"[^\W_]+")


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache  # A list repeats its few categories on every line.
def word_key(text: str) -> str:
    """Return the text without case, accents or punctuation: `extra deck` for `Extra-Deck`."""
    bare = text.casefold()
    if not bare.isascii():
        bare = without_accents(bare.replace("ł", "l"))
    return " ".join(_WORD.findall(bare))


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as `1 card` or `1,000 cards`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str], joiner: str = "and") -> str:
    """Join words as `a, b and c`."""
    if len(words) < 3:
        return f" {joiner} ".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def quoted(text: str, limit: int = _QUOTED_CHARACTERS) -> str:
    """A user's text, short and on one line, for a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:limit])
    return f'"{shown}{"…" if len(text) > limit else ""}"'


def tag_plural(tag: str) -> str:
    """Return a tag's plural, or the tag itself if it may be no noun or a plural already."""
    if re.search(r"[^aeiou]y$", tag):
        return f"{tag[:-1]}ies"
    return tag if re.search(r"(s|x|z|ch|sh|ing|\d)$", tag) else f"{tag}s"


def pile_words(name: str) -> str:
    """Return a pile's name as it is shown: `player 2` for `players2`."""
    return re.sub(r"(?<=[^\W\d]{3})(?:s|(?<!s))([0-9]+)$", r" \1", name).replace("_", " ")


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def some_of(items: Sequence[str], most: int = _MOST_NAMED) -> str:
    """Join the first few items, and count the rest: `a, b and 3 more`."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def capitalised(text: str) -> str:
    """Return the text with a capital first letter. `str.capitalize` would lower the others."""
    return text[:1].upper() + text[1:]


def nearest_words(word: str, known: Iterable[str], most: int = 3) -> list[str]:
    """The known words that are spelt most like this one, in any letter case, the nearest first."""
    import difflib  # Slow to import.

    spellings = {each.casefold(): each for each in sorted(known)}
    close = difflib.get_close_matches(word.casefold()[:_COMPARED_CHARACTERS], spellings, n=most)
    return [spellings[each] for each in close]


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return ` Did you mean "…"?` with the nearest known word, or nothing if none is near."""
    close = nearest_words(word, known, most=1)
    return f" Did you mean {quoted(close[0])}?" if close else ""


def number_text(number: int | float | Fraction) -> str:
    if isinstance(number, int):
        return str(number)
    return format(Decimal(repr(float(number))).normalize(), "f")


def cell_text(cell: int | float | str) -> str:
    return cell if isinstance(cell, str) else number_text(cell)


def _decimal(number: Fraction | float) -> Decimal:
    # Exact chances can be far smaller than the smallest float.
    ratio = Fraction(number)
    return Decimal(ratio.numerator) / Decimal(ratio.denominator)


def _scientific(number: Decimal, decimals: int) -> str:
    digits, exponent = f"{number:.{decimals}e}".split("e")
    return f"{digits} × 10{superscript(int(exponent))}"


def percent(chance: Fraction | float) -> str:
    """Return a percentage to four significant digits, never rounded to 0% or 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    if chance > _ALL_BUT_CERTAIN:
        return ">99.9999%"
    value = _decimal(chance) * 100
    if chance < _SMALLEST_PLAIN_CHANCE:
        return f"{_scientific(value, 3)}%"
    decimals = 4 if chance > _NEARLY_CERTAIN else 3 - value.adjusted()
    return f"{value:.{decimals}f}%"


def brief_percent(chance: Fraction) -> str:
    """Return a percentage to one decimal, or to more where that would say never or always."""
    is_clear = min(chance, 1 - chance) >= _LEAST_BRIEF_CHANCE
    return f"{float(chance):.1%}" if is_clear else percent(chance)


def one_in(chance: Fraction | float) -> str:
    if chance == 0:
        return "never"
    times = 1 / _decimal(chance)
    if times >= _LONGEST_PLAIN_ODDS:
        return f"1 in {_scientific(times, 3)}"
    return f"1 in {times:,.0f}" if times >= _WHOLE_ODDS else f"1 in {float(times):.4g}"


def big_number(number: int) -> str:
    return f"{number:,}" if number < _LARGEST_PLAIN_COUNT else _scientific(Decimal(number), 4)


def superscript(exponent: int | str) -> str:
    return str(exponent).translate(str.maketrans("0123456789-k", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵏ"))


def power_of_ten(log10: float) -> str:
    """Return the number that has this logarithm, in full or as `8.1 × 10⁶⁷`."""
    exponent = math.floor(log10)
    if exponent <= _LARGEST_PLAIN_POWER:
        return f"{10**log10:,.0f}"
    return f"{10 ** (log10 - exponent):.1f} × 10{superscript(exponent)}"


def read_count(text: str, what: str, field: str = "") -> int:
    """Parse a whole number written as 100000, 100,000, 100 000, 1e5 or 10^5."""
    plain = text.strip().lower()
    if _DIGITS.fullmatch(plain):
        return int(re.sub(r"\D", "", plain))
    if power := _POWER.fullmatch(plain):
        number = Fraction(power["factor"] or 1) * 10 ** int(power["exponent"])
        if number.denominator == 1:
            return int(number)
    raise InputError(f"{what} must be a whole number, 0 or more, not {quoted(text)}.", field)
