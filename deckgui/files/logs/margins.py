"""What a program prints around its cards on a line: times, labels, counters, seeds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from deckgui.files.logs.patterns import DIGITS, USUAL_SIZES, is_counter

# These are never cards: a logger's date and time, and the place that R prints before each row.
_STAMP = re.compile(
    r"\s*(?:\[?(?:[0-9]{2,4}[-/.][0-9]{2}[-/.][0-9]{2,4}[ T,]+)?[0-9]{1,2}:[0-9]{2}:[0-9]{2}"
    r"(?:[.,][0-9]{3,9}(?![0-9]))?(?:Z|[-+][0-9:]{4,5}| [AP]M)?\]?(?![0-9:])"
    r"|\[[0-9]+,?\](?=\s+[^\s\[]))"
)
# An arrow or a dash ends a label only if it is the line's only one: more stand between cards.
_ARROW = r"(?:->|\s-\s)"
_MARK = rf"(?::|=>?|{_ARROW}(?!.*{_ARROW}))"
_NOT_IN_LABEL = rf"\w\(|{_ARROW}|[{{\"]"
_LABELS = (
    re.compile(rf"^(?:(?!{_NOT_IN_LABEL}).){{0,100}}?{_MARK}"),
    re.compile(rf"^(?:(?!{_NOT_IN_LABEL}|,).){{0,100}}{_MARK}"),
    re.compile(r"^[^\[]{0,100}[^\[\w](?=\[)"),
)
_WORDED_COUNTER = re.compile(r"^\s*(?:[^\W\d]+ ){0,3}[^\W\d]+[ #_]*([0-9]{1,18})\b[.):,]?(?=.*\w)")
_FIRST_COLUMN = re.compile(
    r"""^\s*(?:[#("\[]|\|\s*)?([0-9]{1,20}(?:\.[0-9]+)?)(?:[.):\]"]+[\s,;]*|[\s,;|]+)(?=.*[^\s\])])"""
)
_LAST_COLUMN = re.compile(r"(?<=[^\s,;|])[\s,;|]{1,20}([0-9]{1,20}(?:\.[0-9]+)?)\s*$")
_INDEX_OF_EACH = re.compile(r"(?<![0-9])\[?([0-9]{1,5})\]?(?: ?[:=)]|\. )")
# A run, a place and a label may all come before the card.
_MOST_MARGINS = 3
_MOST_WAYS = 10
# The other lines are headings, or have lost a card.
_SHARE_OF_ONE_DECK = 0.9
_LINES_TO_LEARN_FROM = 400


@dataclass(frozen=True)
class Margins:
    patterns: tuple[re.Pattern[str], ...] = ()

    def part(self, line: str) -> tuple[str, str]:
        """The line's label, and the rest of it."""
        if stamp := _STAMP.match(line):
            line = line[stamp.end() :]
        # A full stop would hide a last number, unless all have one, as NumPy's do.
        if line.endswith(".") and line[-2:-1].isdigit() and line.count(".") == 1:
            line = line[:-1]
        label = ""
        for pattern in self.patterns:
            if pattern is _INDEX_OF_EACH:
                line = pattern.sub(", ", line)
            elif found := pattern.search(line):
                label += found[0]
                line = line[: found.start()] + line[found.end() :]
        return label.strip(), line

    @property
    def notes(self) -> Iterator[str]:
        for column, verb in ((_FIRST_COLUMN, "opens"), (_LAST_COLUMN, "ends")):
            if column in self.patterns:
                yield f"The number that {verb} a line was not taken for a card."


def margins_for(sample: Sequence[str]) -> list[Margins]:
    """The ways to trim these lines that are worth trying, the simplest first."""
    lines = [line for line in sample if line.strip()][:_LINES_TO_LEARN_FROM]
    ways = [Margins()]
    seen = {_rests(ways[0], lines)}
    for way in ways:  # The list grows as it is walked.
        if len(way.patterns) == _MOST_MARGINS:
            break
        for pattern in _possible_margins(_rests(way, lines), way):
            wider = Margins((*way.patterns, pattern))
            rests = _rests(wider, lines)
            if rests not in seen and len(ways) < _MOST_WAYS:
                seen.add(rests)
                ways.append(wider)
    return ways


def _rests(margins: Margins, lines: Sequence[str]) -> tuple[str, ...]:
    return tuple(margins.part(line)[1].strip() for line in lines)


def _possible_margins(lines: Sequence[str], so_far: Margins) -> Iterator[re.Pattern[str]]:
    for column in (_FIRST_COLUMN, _LAST_COLUMN):
        if _is_label_column(column, lines):
            yield column
    if not set(_LABELS) & set(so_far.patterns):
        yield from _LABELS
    if is_counter([int(found[1]) for found in map(_WORDED_COUNTER.match, lines) if found]):
        yield _WORDED_COUNTER
    indexed = [found for found in map(_INDEX_OF_EACH.findall, lines) if len(found) > 1]
    if is_counter([int(index) for found in indexed for index in found]):
        yield _INDEX_OF_EACH


def _is_label_column(column: re.Pattern[str], lines: Sequence[str]) -> bool:
    """A column that holds a card which never moves must not pass for a label."""
    matches = [found for found in map(column.search, lines) if found]
    if not matches:
        return False
    values = [float(found[1]) for found in matches]
    if is_counter(values) or is_counter(values[1:]):  # The first line may be a header.
        return True
    rests = [_numbers(column.sub(" ", found.string, count=1)) for found in matches]
    others = sorted({number for rest in rests for number in rest})
    if not others:
        return True
    reach = max((later - earlier for earlier, later in pairwise(others)), default=1)
    strangers = sum(not _is_near(value, others, reach) for value in values)
    if 2 * strangers > len(values) or _varies_beside_one_deck(values, rests):
        return True
    # A seed such as 42 is also a card, which it would double.
    doubles = sum(
        Counter([*rest, value]).most_common(1)[0] == (value, 2) and len(set(rest)) == len(rest)
        for value, rest in zip(values, rests, strict=True)
    )
    is_constant = len(set(values)) == 1 and len(values) > 1
    # In a table of run, place and card, the first lines all have one run.
    places = [rest[0] for rest in rests if len(rest) <= 2 and rest]
    heads_a_table = column is _FIRST_COLUMN and is_counter(places)
    return is_constant and (2 * doubles > len(values) or heads_a_table)


def _varies_beside_one_deck(values: Sequence[float], rests: Sequence[Sequence[float]]) -> bool:
    """A seed may be drawn from the cards' own range, but the rest of each line is a whole deck."""
    deck, times = Counter(tuple(sorted(rest)) for rest in rests).most_common(1)[0]
    # With one card short of a usual deck, the column is more likely a card that was overwritten.
    is_whole = len(deck) > 2 and len(deck) + 1 not in USUAL_SIZES
    varies = 2 * max(Counter(values).values()) < len(values)
    return is_whole and varies and times >= _SHARE_OF_ONE_DECK * len(rests)


def _numbers(text: str) -> list[float]:
    return [float(digits) for digits in DIGITS.findall(text)]


def _is_near(value: float, others: Sequence[float], reach: float) -> bool:
    """A joker's code is 0, however high the other codes are."""
    return value == 0 or (value.is_integer() and others[0] - reach <= value <= others[-1] + reach)
