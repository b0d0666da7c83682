"""Deciding what each line of a deck list is: a card, a heading, or something to pass over."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.decks.card_lines import (
    CardLine,
    Habits,
    read_name_line,
)
from deckgui.files.decks.headings import (
    COMMENT_MARKS,
    MOST_HEADING_WORDS,
    Heading,
    Zone,
    plain_board,
    read_heading,
)
from deckgui.files.decks.lines import (
    Aside,
    Line,
    Meaning,
    Title,
    Total,
    is_card,
    is_deck_code,
)
from deckgui.files.decks.lone_lines import TOTAL, plain_meaning
from deckgui.files.decks.unmarked_headings import (
    bare_headings,
    more_sizes_first,
    sized_headings,
    sizes_first,
)

# Above the first heading, sites put the deck's name and at most two more lines, such as its hero.
_MOST_TITLE_LINES = 3
# A card's name may have this many words too, but seldom in lower case.
_SENTENCE_WORDS = 4

_SETTINGS = re.compile(r"\[(?:metadata|general|quest|shop|duel)\]|about", re.IGNORECASE)
# Where a list heads its deck, the first word tells the game, which keeps the others apart:
# Flesh and Blood, Riftbound and Vampire.
_APART_BESIDE = {
    "hero": ("weapon", "weapons", "equipment"),
    "legend": ("rune", "runes", "battlefield"),
    "library": ("crypt",),
}
_ETERNAL_MARKET = re.compile(r"-{5,}MARKET-{5,}")
_STATISTIC = re.compile(
    r"influence (?:spent|used)|agenda points|\((?:max|min|between) [0-9]", re.IGNORECASE
)


def explain_counted(lines: Sequence[Line]) -> list[Line]:
    """Give every line of a list with counts its meaning, or refuse the first that has none."""
    habits = Habits.of([line.text for line in lines])
    lines = [line.meant(plain_meaning(line.text, habits)) for line in lines]
    for explain in (
        _settings,
        _other_zones,
        _statistics,
        sizes_first,
        more_sizes_first,
        _totals,
        bare_headings,
        _opening,
        _closing,
    ):
        lines = explain(lines)
    for line in lines:
        if line.meaning is Aside.UNKNOWN:
            advice = 'write it as "1 Name"'
            advice += ", or end it with a colon if it is a heading" if line.after_gap else ""
            raise InputError(f"Line {line.number}: {quoted(line.text)} has no count; {advice}.")
    return _without_stray_comments(lines)


def explain_names(lines: Sequence[Line]) -> list[Line]:
    """In a list with no counts, a line is a card unless it can be nothing else."""
    has_boards = any(plain_board(line.text) for line in lines)

    def meaning(line: Line) -> Meaning:
        text = line.text
        heading = read_heading(text)
        is_comment = text.startswith(COMMENT_MARKS) and not text[1:2].isdigit()
        if heading and heading.zone:
            starts_block = line.after_gap or line is lines[0]
            if heading.marked or plain_board(text) or (has_boards and starts_block):
                return heading
        if heading and (is_comment or text.endswith(":")):
            return heading
        if is_comment:
            return Aside.COMMENT
        is_address = "://" in text or (is_deck_code(text) and text.endswith("="))
        return Aside.REMARK if is_address else read_name_line(text)

    return _without_stray_comments(sized_headings([line.meant(meaning(line)) for line in lines]))


def _settings(lines: Sequence[Line]) -> list[Line]:
    """Forge's [metadata] and Arena's About hold no cards, and run to the next heading."""
    explained = []
    inside = False
    for line in lines:
        if _SETTINGS.fullmatch(line.text):
            inside = True
            line = line.meant(Aside.COMMENT)
        elif isinstance(line.meaning, Heading | CardLine) and "=" not in line.text:
            inside = False
        elif inside and not isinstance(line.meaning, Title):
            is_name = line.text.lower().startswith("name ")
            line = line.meant(Title(line.text[5:]) if is_name else Aside.REMARK)
        explained.append(line)
    return explained


def _other_zones(lines: Sequence[Line]) -> list[Line]:
    """Headings that are outside the deck only in one game's lists, or in one program's."""
    texts = {line.text.lower() for line in lines}
    headings = [line.meaning for line in lines if isinstance(line.meaning, Heading)]
    is_forge = {"[metadata]", "[main]"} <= texts
    apart: set[str] = set()
    if any(heading.zone is Zone.DECK for heading in headings):
        signs = {heading.key for heading in headings} | {text.partition(":")[0] for text in texts}
        apart.update(*(keys for sign, keys in _APART_BESIDE.items() if sign in signs))
    explained = []
    for line in lines:
        if isinstance(heading := line.meaning, Heading) and not heading.zone:
            is_forges = is_forge and line.text.startswith("[")
            if is_forges or heading.key in apart or _ETERNAL_MARKET.fullmatch(line.text):
                line = line.meant(replace(heading, is_outside=True))
        explained.append(line)
    return explained


def _totals(lines: Sequence[Line]) -> list[Line]:
    """`60 cards` is a total if it ends the list, or if the cards above it add up to 60."""
    explained = []
    in_list = 0
    in_section = 0
    last = max((line.number for line in lines if is_card(line)), default=0)
    for at, line in enumerate(lines):
        card = line.meaning
        if isinstance(card, Heading):
            in_section = 0
        elif isinstance(card, CardLine):
            is_sum = card.copies in (in_list, in_section) and not _runs_on(lines, at)
            fits = line.number == last or is_sum or "(" in line.text
            if in_list and fits and TOTAL.fullmatch(line.text):
                line = line.meant(Total(card.copies))
            else:
                in_list += card.copies
                in_section += card.copies
        explained.append(line)
    return explained


def _runs_on(lines: Sequence[Line], at: int) -> bool:
    return any(is_card(line) and not line.after_gap for line in lines[at + 1 : at + 2])


def _statistics(lines: Sequence[Line]) -> list[Line]:
    """`12 influence spent` is no card where it stands apart, and is written unlike the cards."""
    explained: list[Line] = []
    cards = 0
    in_lower_case = 0
    with_times = 0
    has_sizes = any(isinstance(line.meaning, Heading) and line.meaning.size for line in lines)
    for line in lines:
        card = line.meaning
        if isinstance(card, CardLine):
            is_lower = card.name[:1].islower()
            is_unlike = is_lower and not in_lower_case and (with_times == cards or has_sizes)
            may_be = cards > 0 and not card.times
            if may_be and (
                _STATISTIC.search(line.text) or (is_unlike and _is_apart(line, explained))
            ):
                line = line.meant(Aside.REMARK)
            else:
                cards += 1
                in_lower_case += is_lower
                with_times += bool(card.times)
        explained.append(line)
    return explained


def _is_apart(line: Line, above: Sequence[Line]) -> bool:
    """Whether it is neither among cards nor under a heading."""
    previous = above[-1].meaning
    return not isinstance(previous, Heading) and (line.after_gap or not is_card(above[-1]))


def _opening(lines: Sequence[Line]) -> list[Line]:
    """The deck's name, and what a site says about the deck, come before its cards."""
    above = list(takewhile(lambda line: not isinstance(line.meaning, CardLine | Heading), lines))
    unknown = [line for line in above if line.meaning is Aside.UNKNOWN]
    free = [line for line in unknown if not re.match(r"\w+( \w+)? ?: ", line.text)]
    has_name = any(isinstance(line.meaning, Title) for line in above)
    is_headed = any(isinstance(line.meaning, Heading) for line in lines[len(above) :][:1])
    is_a_header = is_headed or len(free) < len(above)
    if not unknown or len(free) > (_MOST_TITLE_LINES if is_a_header else 1):
        return list(lines)
    explained = {line.number: line.meant(Aside.REMARK) for line in unknown}
    if not has_name and (free or unknown[0] is lines[0]):
        first = (free or unknown)[0]
        explained[first.number] = first.meant(Title(first.text, is_guess=True))
    return [explained.get(line.number, line) for line in lines]


def _closing(lines: Sequence[Line]) -> list[Line]:
    """Below the cards and apart from them, a sentence is a remark, and `Meadow (4)` no heading."""
    end = len(lines) - sum(1 for _ in takewhile(lambda line: not is_card(line), reversed(lines)))
    explained = list(lines[:end])
    for line in islice(lines, end, None):
        meaning = line.meaning
        if meaning is Aside.UNKNOWN and explained and _is_apart(line, explained):
            line = line.meant(Aside.REMARK if _is_remark(line.text) else meaning)
        elif isinstance(meaning, Heading) and meaning.size and not meaning.is_known:
            line = line.meant(
                Aside.COMMENT if line.text.startswith(COMMENT_MARKS) else Aside.UNKNOWN
            )
        explained.append(line)
    return explained


def _is_remark(text: str) -> bool:
    if re.fullmatch(r"[\w ]+: [0-9]+ ?/ ?[0-9]+", text):  # Influence: 12/15
        return True
    words = text.split()
    in_lower_case = sum(word.islower() and len(word) > len("the") for word in words)
    return len(words) >= _SENTENCE_WORDS and (in_lower_case > 1 or text.endswith("."))


def _without_stray_comments(lines: list[Line]) -> list[Line]:
    """`// Ramp` heads the cards below it. A longer comment, or a lone one on top, does not."""
    comments = [
        at
        for at, line in enumerate(lines)
        if isinstance(line.meaning, Heading)
        and line.text.startswith(COMMENT_MARKS)
        and not line.meaning.is_known
    ]
    for at in comments:
        heads_cards = at + 1 < len(lines) and is_card(lines[at + 1])
        is_short = len(lines[at].text.lstrip("/# ").split()) <= MOST_HEADING_WORDS
        if not (heads_cards and is_short) or comments == [0]:
            lines[at] = lines[at].meant(Aside.COMMENT)
    return lines
