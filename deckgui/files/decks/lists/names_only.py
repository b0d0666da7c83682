"""Lists in which no count comes first: a name on each line, perhaps with a number after it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from deckgui.core.card_names import CARD_ID
from deckgui.core.words import quoted
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.cells import looks_like_numbering
from deckgui.files.decks.lists.counts import Count
from deckgui.files.decks.lists.headings import Heading, read_heading
from deckgui.files.decks.lists.known_formats import is_deck_code
from deckgui.files.decks.lists.line_kinds import (
    MOST_HEADING_WORDS,
    Kind,
    ListLines,
    OtherKind,
    Title,
)
from deckgui.files.decks.lists.lines import Line
from deckgui.files.decks.zones import Zone, unambiguous_zone

_AFTER_A_COLON = re.compile(r"(?P<name>.+?) ?[:=]{1,2} ?(?P<count>[0-9]+)")
_AFTER_A_CODE = re.compile(rf"(?P<name>{CARD_ID} .+) (?P<count>[0-9])")
# `Guard (4)`, `Guard - 4`, `Guard, 4`
_SET_OFF = re.compile(r"(?P<name>.+?)(?: ?\(| [-–—] |, ?)(?P<count>[0-9]+)\)?")
# `Guard (4 cards)`
_OF_CARDS = re.compile(
    r"(?P<name>.+?)(?: ?\(| [-–—] | ?[,:=] ?)(?P<count>[0-9]+) (?i:cards?|cart[ea]s?|karten?)\)?"
)
_ONE_TO_TWENTY = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_NUMBERS = {word: str(number) for number, word in enumerate(_ONE_TO_TWENTY.split(), 1)}
_IN_WORDS = re.compile(rf"(?i:({'|'.join(_NUMBERS)})) (?!of )(.+)")
_BARE = re.compile(r"(?P<name>.+) \[?(?P<count>[0-9]+)\]?")  # `Guard 4`
_FEWEST_FOR_A_PATTERN = 3
_MOST_USUAL_COPIES = 10
_SHORTEST_HEADED_BLOCK = 3


def has_counts_first(listed: ListLines) -> bool:
    """Return whether the list has counts, and not just a name such as `7 Dwarves: 2`."""
    ending_in_numbers = sum(map(_ends_in_number, listed.unknown.values()))
    return 2 * len(listed.cards) >= max(1, ending_in_numbers)


def classify_names(listed: ListLines, choices: Choices) -> bool:
    """Mark each line as a card, heading or title. Return whether the cards have counts."""
    boards = {at for at, text in listed.unknown.items() if unambiguous_zone(text)}
    has_boards = bool(boards) or any(unambiguous_zone(h.title) for h in listed.headings.values())
    names = {}
    for at, (line, kind) in enumerate(zip(listed.lines, listed.kinds, strict=True)):
        may_head = at in boards or (
            has_boards and kind is OtherKind.UNKNOWN and listed.opens_block(at)
        )
        if may_head and (heading := read_heading(line.text)) and heading.zone:
            listed.kinds[at] = heading
        elif _may_be_a_name(line, kind):
            names[at] = line.text
    for at, heading in _sized_headings(listed, names).items():
        listed.kinds[at] = heading
        del names[at]
    for at in _headings_of_blocks(listed, names, choices):
        listed.kinds[at] = Heading(title=names.pop(at))
    if len(names) > 1 and 0 in names and _starts_with_title(listed, list(names.values()), choices):
        listed.kinds[0] = Title(names.pop(0))
    texts = list(names.values())
    counts = _trailing_counts(texts, choices) or _counts_in_words(texts, choices)
    for place, (at, name) in enumerate(names.items()):
        listed.kinds[at] = (counts[place] or OtherKind.UNKNOWN) if counts else Count(name)
    return bool(counts)


def _ends_in_number(text: str) -> bool:
    return text.rstrip(")]")[-1:].isdigit() or bool(_OF_CARDS.fullmatch(text))


def _may_be_a_name(line: Line, kind: Kind) -> bool:
    """Return whether the line may be a card, in a list where no count comes first."""
    if line.is_comment or line.text.endswith(":"):
        return False
    if isinstance(kind, Heading):  # "Champion: 2" is two cards, but "Sideboard: 2" a heading.
        is_board = kind.zone in (Zone.DECK, Zone.SIDEBOARD, Zone.MAYBEBOARD, Zone.EXTRA)
        return kind.size is not None and (kind.may_be_card_type or not is_board)
    if kind is OtherKind.REMARK:
        return "://" not in line.text and not is_deck_code(line.text)
    return kind is OtherKind.UNKNOWN or (isinstance(kind, Count) and not kind.zone)


def _sized_headings(listed: ListLines, names: dict[int, str]) -> dict[int, Heading]:
    """Return the lines such as `Lands (3)` that head bare names."""
    breaks = [at for at in range(len(listed.lines)) if names.get(at, ")").endswith(")")]
    sized = {
        at: (heading, end - at - 1)
        for at, end in pairwise([*breaks, len(listed.lines)])
        if at in names and (heading := read_heading(names[at])) and heading.size
    }
    all_fit = all(heading.size == below for heading, below in sized.values())
    return {
        at: heading
        for at, (heading, below) in sized.items()
        if (heading.is_known and below > 1) or (all_fit and min(sized) <= 1)
    }


def _headings_of_blocks(listed: ListLines, names: dict[int, str], choices: Choices) -> list[int]:
    """Return the first line of each block if those head the names below them, and otherwise []."""
    starts = [at for at in range(len(listed.lines) + 1) if listed.opens_block(at)]
    blocks = [range(*ends) for ends in pairwise(starts) if ends != (0, 1)]  # That may be a title.
    if len(blocks) <= 1 or not all(
        len(block) >= _SHORTEST_HEADED_BLOCK and block[0] in names for block in blocks
    ):
        return []
    tops = [block[0] for block in blocks]
    for at in tops:
        own, below = (listed.lines[each].text.split() for each in (at, at + 1))
        is_like_a_card = len(own) == len(below) and not set(own).isdisjoint(below)
        if is_like_a_card or len(own) > MOST_HEADING_WORDS or _ends_in_number(names[at]):
            return []
    if all(names[at].isupper() and not listed.lines[at + 1].text.isupper() for at in tops):
        return tops
    line = listed.lines[tops[0]]
    question = f"Line {line.number}, {quoted(line.text)}, could be a card or a heading."
    answers = {"headings": "each block starts with a heading", "cards": "every line is a card"}
    return tops if choices.pick(question, answers) == "headings" else []


def _counts_in_words(names: Sequence[str], choices: Choices) -> list[Count | None]:
    """Return each line's count if most lines are like `four Guards`, or else nothing."""
    matches = list(map(_IN_WORDS.fullmatch, names))
    found = [match for match in matches if match]
    if 2 * len(found) <= len(names) or 3 * len({match[2] for match in found}) <= 2 * len(found):
        return []
    if not _ask_if_counts(found[0][0], choices):
        return []
    return [match and Count(match[2], _NUMBERS[match[1].lower()], times="x") for match in matches]


def _starts_with_title(listed: ListLines, names: Sequence[str], choices: Choices) -> bool:
    """Return whether the first line, if set apart from the other names, is the deck's title."""
    first, *others = names
    if not listed.opens_block(1) or first in others:
        return False
    if listed.reads_as_title(0):
        return True
    if all(map(_ends_in_number, others)):
        return not _ends_in_number(first)
    question = f"Line {listed.lines[0].number}, {quoted(first)}, could be a card or a title."
    return choices.pick(question, {"cards": "it is a card", "title": "it is a title"}) == "title"


def _trailing_counts(names: Sequence[str], choices: Choices) -> list[Count | None]:
    """Return each line's count if the numbers that end the lines are counts, or else nothing."""
    if not any(map(_ends_in_number, names)):
        return []
    for form in (_OF_CARDS, _AFTER_A_COLON, _AFTER_A_CODE, _SET_OFF, _BARE):
        matches = list(map(form.fullmatch, names))
        cards = [match for match in matches if match]
        # Single cards may go without a number, but "Draw 2" among other names is just a name.
        is_common = (2 if form is _BARE else 4) * len(cards) > len(names)
        if is_common and (len(cards) > 1 or form is not _BARE):
            break
    else:
        return []
    if form in (_SET_OFF, _BARE) and not _are_counts(cards, len(names), choices):
        return []
    # As an x does, the place marks the number for a count.
    return [match and Count(match["name"], match["count"], times="x") for match in matches]


def _are_counts(cards: Sequence[re.Match[str]], lines: int, choices: Choices) -> bool:
    """Return whether the numbers in lines such as `Guard (5)` are counts. Ask if it is unclear."""
    numbers = [card["count"] for card in cards]
    different = len({card["name"] for card in cards})
    if 3 * different <= 2 * len(cards):  # Red 1, Red 2, Blue 1
        return False
    if (
        cards[0].re is _SET_OFF
        and lines == different >= _FEWEST_FOR_A_PATTERN
        and median(map(float, numbers)) <= _MOST_USUAL_COPIES
        and not looks_like_numbering(numbers)
    ):
        return True
    return _ask_if_counts(cards[0][0], choices)


def _ask_if_counts(example: str, choices: Choices) -> bool:
    question = f"The number in {quoted(example)} could be a count or part of the name."
    answers = {"counts": "the numbers are counts", "names": "the numbers are part of the names"}
    return choices.pick(question, answers) == "counts"
