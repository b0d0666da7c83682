"""Finding the count on each line of a list: `4 Name`, `4x Name`, `Name x4` or `(4) Name`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from deckgui.core.card_names import suit_named
from deckgui.core.words import quoted
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.cells import looks_like_numbering
from deckgui.files.decks.lists.lines import Line
from deckgui.files.decks.zones import Zone

_COPIES = r"cop(?:y|ies)|copias|exemplaires?|[Ss]tück|[Ss]tk\.?|pcs\.?|шт\.?"
# `4 Guard`, `4x Guard`, `4 copies of Guard`
_FIRST = re.compile(
    rf"(?P<count>-?\d+(?:[.,]\d+)?)(?P<times> ?[xX×*]| (?:{_COPIES})(?: of| de)?)?:?"
    r" (?:[-–—|] )?(?P<name>.+)"
)
# `Guard x4`, `Guard (4x)`, `Guard 4 copies`
_TIMES_LAST = (
    re.compile(r"(?P<name>.+?)(?: [-–—]|[,:])? [(\[]?(?P<times>[xX×*]) ?(?P<count>\d+)[)\]]?"),
    re.compile(
        rf"(?P<name>.+?)(?: [-–—]|[,:])? [(\[]?(?P<count>\d+) ?(?P<times>[x×]|{_COPIES})[)\]]?"
    ),
    re.compile(r"(?P<name>.+?) ?(?P<count>\d+)(?P<times>[枚张張장])"),
    re.compile(r"(?P<name>.+) (?P<count>\d+)(?P<times>X)"),
    re.compile(r"(?P<name>.+\S)(?P<times>×)(?P<count>\d+)"),
)
# `4xGuard`, `x4 Guard`, `(4) Guard`
_OTHER_FORMS = (
    re.compile(r"(?P<count>\d+)(?P<times>[x×]|X(?=[A-Z]))(?P<name>[^\W\d].+)"),
    re.compile(r"(?P<times>[x×])(?P<count>\d+) (?P<name>.+)"),
    re.compile(r"[(\[](?P<count>\d+)(?P<times>x)?[)\]] (?P<name>.+)"),
)
_FORMS = (_FIRST, *_TIMES_LAST, *_OTHER_FORMS)
_DIGIT = re.compile(r"\d")
# `Guard: 4`, `Guard - 4`, `Guard (4)`
_NUMBER_SET_OFF = re.compile(
    r"(?P<name>.+?)(?P<times> ?[:=] ?| [-–—] | \()(?P<count>[0-9]{1,3})\)?"
)
_BOARD_PREFIXES = {"SB:": Zone.SIDEBOARD, "MB:": Zone.MAYBEBOARD, "CM:": Zone.COMMANDER}
# The number in "3 of Cups" or "7 de copas" is the card's rank.
_OF_A_SUIT = re.compile(r"(?:of|de|di|van) (?P<suit>.+)|O[fF] (?P<word>\w+)")
_OTHER_SUITS = re.compile(
    r"cups|wands|swords|pentacles|coins|batons|staves|acorns|leaves|bells|roses|shields|trumps"
    r"|oros|copas|espadas|bastos|denari|coppe|spade|bastoni",
    re.IGNORECASE,
)


class Count(NamedTuple):
    """A card's name and count, from one line.

    `copies` is the text as written, so that an error can quote a bad one.
    """

    name: str
    copies: str = "1"
    times: str = ""  # the x of "4x"
    zone: Zone | None = None


def find_counts(lines: Sequence[Line], choices: Choices) -> list[Count | None]:
    """Return each line's name and count, or None unless a count comes first or has an x.

    Where a line has a number at each end, the other lines show which side the counts are on.
    """
    counts = [None if line.is_comment else split_count(line.text) for line in lines]
    found = [(line, count) for line, count in zip(lines, counts, strict=True) if count]
    # Beside "Heron x3", "7 Silver Eels x2" is two cards. So is "1 Eel x2" above "2 Cod x4".
    if all(_match(_TIMES_LAST, line.text) for line, _ in found) and (
        not all(_FIRST.fullmatch(line.text) for line, _ in found)
        or looks_like_numbering([count.copies for _, count in found])
    ):
        pairs = zip(lines, counts, strict=True)
        return [count and _match(_TIMES_LAST, line.text) for line, count in pairs]
    if _has_numbers_at_both_ends(found) and _ask_if_count_is_last(found[0][0], choices):
        return [None if line.is_comment else _match([_NUMBER_SET_OFF], line.text) for line in lines]
    # The X of "4 X Marks" is part of the name, unless most lines have one.
    if 2 * sum(count.times == " X" for _, count in found) <= len(found):
        for at, count in enumerate(counts):
            if count and count.times == " X":
                counts[at] = count._replace(name=f"X {count.name}", times="")
    return _resolve_ranks(lines, counts, choices)


def _has_numbers_at_both_ends(found: Sequence[tuple[Line, Count]]) -> bool:
    """Return whether all the counted lines are like `25 miles: 10` or `1 Guard (5)`."""
    return len(found) > 1 and all(
        not count.times and _NUMBER_SET_OFF.fullmatch(count.name) for _, count in found
    )


def _ask_if_count_is_last(line: Line, choices: Choices) -> bool:
    question = f"On line {line.number}, {quoted(line.text)}, either number could be the count."
    answers = {"last": "the last number is the count", "first": "the first number is the count"}
    return choices.pick(question, answers) == "last"


def split_count(text: str) -> Count | None:
    """Return the name and count on one line, without regard to other lines, or None."""
    if (zone := _BOARD_PREFIXES.get(text[:3].upper())) and (rest := text[3:].lstrip()):
        return (_match(_FORMS, rest) or Count(rest))._replace(zone=zone)
    return _match(_FORMS, text) if _DIGIT.search(text) else None


def _match(forms: Sequence[re.Pattern[str]], text: str) -> Count | None:
    for form in forms:
        if match := form.fullmatch(text):
            return Count(match["name"], match["count"], match["times"] or "")
    return None


def _resolve_ranks(
    lines: Sequence[Line], counts: list[Count | None], choices: Choices
) -> list[Count | None]:
    """Return the counts, corrected for lines such as `3 of Cups`, where the number is a rank.

    `4 of Lightning Bolt` may be four cards, so the user is asked unless the words are plainly
    suits.
    """
    suits = {
        at: match["suit"] or match["word"]
        for at, count in enumerate(counts)
        if count and not count.times and (match := _OF_A_SUIT.fullmatch(count.name))
    }
    if not suits:
        return counts
    line = lines[min(suits)]
    are_ranks = len(set(suits.values())) < len(suits) or any(
        suit_named(suit.split()[0]) or _OTHER_SUITS.match(suit) for suit in suits.values()
    )
    question = f"On line {line.number}, {quoted(line.text)}, the number could be a rank or a count."
    answers = {"ranks": "such a line is one card", "counts": "such a number is a count"}
    if are_ranks or choices.pick(question, answers) == "ranks":
        has_counts = sum(map(bool, counts)) > len(suits)
        for at in suits:
            name = lines[at].text
            counts[at] = _match(_TIMES_LAST, name) or (Count(name) if has_counts else None)
    else:
        for at, name in suits.items():
            counts[at] = Count(name, lines[at].text.split()[0])
    return counts
