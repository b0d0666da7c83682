"""Decks as plain lists: `4x Name (SET) 123 #tag`, or a name on each line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median

from deckgui.core.deck_list import MAX_TEXT
from deckgui.core.errors import InputError
from deckgui.core.tags import TAGS, tags_cell
from deckgui.core.words import counted, quoted, some_of
from deckgui.files.decks.card_lines import CardLine, split_count
from deckgui.files.decks.headings import COMMENT_MARKS, Heading, Zone, read_heading
from deckgui.files.decks.lines import NEXT_CARD, Aside, Line, Title, Total, is_deck_code, tidied
from deckgui.files.decks.meanings import explain_counted, explain_names
from deckgui.files.decks.sections import place_cards
from deckgui.files.decks.sheet import Role, Row, Sheet

_CARD_ID = r"[A-Z][A-Z0-9]{0,4}[-_][0-9]{2,3}[\w-]*"
# A number after the name is a count only if every card has one, in one of these ways.
_COUNT_LAST = (
    re.compile(r"(?P<name>.+?) ?[:=]{1,2} ?(?P<count>[0-9]+)"),
    re.compile(rf"(?P<name>{_CARD_ID} .+) (?P<count>[0-9])"),
)
# In these ways it may be part of the name, so the whole list has to look counted.
_MAYBE_COUNT_LAST = (
    re.compile(r"(?P<name>.+) \((?P<count>[1-9][0-9]?)\)"),
    re.compile(r"(?P<name>.+) [-–—] (?P<count>[1-9][0-9]?)"),
)
# With nothing to set it off, it stays in the name, as in "Draw 2".
_ENDS_IN_NUMBER = re.compile(r".+ \(?[0-9]+\)?")
_FEWEST_TO_SHOW_A_HABIT = 3
_MOST_USUAL_COPIES = 10
_PASSCODE = re.compile(r"(?P<code>[0-9]{1,10})(?: ?(?:--|#).*)?")
# (1), (2) and (3) are likely counts; a longer run is likely the numbering of lines.
_LONGEST_RUN_OF_COUNTS = 3


def read_card_list(lines: Sequence[Line], name: str) -> Sheet | None:
    """None if no line has a count."""
    lines = tidied(lines)
    if any(line.text.lower() == "#main" for line in lines) and (passcodes := _passcodes(lines)):
        note = "This file gives each card's number, not its name."
        return _sheet(explain_counted(passcodes), name, note)
    if any(map(_has_count, lines)):
        return _sheet(explain_counted(lines), name)
    if turned := _counts_turned(lines):
        note = (
            "The number after each name was taken for its count; "
            'if it is part of the name, put "name" alone on the first line.'
        )
        return _sheet(explain_counted(turned), name, note)
    return None


def read_names(lines: Sequence[Line], name: str) -> Sheet:
    lines = tidied(lines)
    plain = [line.text for line in lines if not line.text.startswith(COMMENT_MARKS)]
    if len(plain) == 1:
        _refuse_stand_in(plain[0])
        if re.fullmatch(rf"{_CARD_ID}( {_CARD_ID})+", plain[0]):
            rows = tuple(Row(lines[0].number, (code,)) for code in plain[0].split())
            return Sheet(name=name, headings=("name",), roles=(Role.NAME,), rows=rows)
    if any(text.startswith("[ ] [ ]") for text in plain):
        raise InputError("This is a list of boxes to tick; export the deck as a list with counts.")
    notes = []
    if plain and all(map(_ENDS_IN_NUMBER.fullmatch, plain)):
        notes.append('The numbers were taken for part of the names; a count goes first: "4 Name".')
    return _sheet(explain_names(lines), name, *notes, has_counts=False)


def _refuse_stand_in(text: str) -> None:
    if re.fullmatch(r"(?:https?://|www\.)\S+", text):
        raise InputError("This is a link, not a list; export the deck from that page as text.")
    if is_deck_code(text.rpartition(": ")[2]):
        raise InputError(
            "This is a deck code, which holds no card names; export the deck as a list of cards."
        )


def _has_count(line: Line) -> bool:
    if line.text.startswith(COMMENT_MARKS) or not split_count(line.text):
        return False
    heading = read_heading(line.text)
    return not (heading and heading.marked and heading.is_known)


def _passcodes(lines: Sequence[Line]) -> list[Line] | None:
    """A .ydk file, which has a number for each copy, as a list with counts."""
    written = []
    for line in lines:
        if match := _PASSCODE.fullmatch(line.text):
            written.append(replace(line, text=f"1 {match['code']}", after_gap=False))
        elif line.text.startswith(("#", "!")):
            written.append(line)
        else:
            return None
    return written


def _counts_turned(lines: Sequence[Line]) -> list[Line] | None:
    """`Scout: 4` as `4 Scout`."""
    if not any(line.text.rstrip(")")[-1:].isdigit() for line in lines):
        return None
    cards = list(filter(_may_be_card, explain_names(lines)))
    for form in (*_COUNT_LAST, *_MAYBE_COUNT_LAST):
        found = {line.number: match for line in cards if (match := form.fullmatch(line.text))}
        if not cards or len(found) < len(cards):
            continue
        if form in _COUNT_LAST or _look_like_counts(list(found.values())):
            turned = {number: f"{each['count']} {each['name']}" for number, each in found.items()}
            return [replace(line, text=turned.get(line.number, line.text)) for line in lines]
    return None


def _may_be_card(line: Line) -> bool:
    """Where counts come last, `Champion: 2` is two cards, but `Sideboard: 2` still a heading."""
    meaning = line.meaning
    if isinstance(meaning, Heading) and meaning.size and not meaning.is_comment:
        is_board = meaning.zone in (Zone.DECK, Zone.SIDEBOARD, Zone.MAYBEBOARD, Zone.EXTRA)
        return meaning.is_designers_word or not (is_board or line.text.endswith(":"))
    return isinstance(meaning, CardLine)


def _look_like_counts(cards: Sequence[re.Match[str]]) -> bool:
    """Not if they tell namesakes apart, are mostly large, or run 1, 2, 3, 4."""
    numbers = [int(card["count"]) for card in cards]
    has_namesakes = len({card["name"] for card in cards}) < len(cards)
    is_usual = len(cards) >= _FEWEST_TO_SHOW_A_HABIT and median(numbers) <= _MOST_USUAL_COPIES
    return is_usual and not has_namesakes and not _is_run(numbers)


def _is_run(numbers: list[int]) -> bool:
    return len(numbers) > _LONGEST_RUN_OF_COUNTS and numbers == list(range(1, len(numbers) + 1))


def _sheet(lines: Sequence[Line], name: str, *notes: str, has_counts: bool = True) -> Sheet:
    cards, section_notes = place_cards(lines, has_counts=has_counts)
    _refuse_numbering(list(cards.values()))
    titles = (line.meaning.name for line in lines if isinstance(line.meaning, Title))
    sheet = sheet_of_cards(list(cards.items()), next(titles, name), has_counts)
    return sheet.noting(*notes, *_line_notes(lines, cards), *section_notes, *_tag_notes(cards))


def _refuse_numbering(cards: Sequence[CardLine]) -> None:
    if all(card.in_brackets for card in cards) and _is_run([card.copies for card in cards]):
        raise InputError(
            'The numbers in brackets could be counts or could number the lines; write "2 Name".'
        )


def sheet_of_cards(
    cards: Sequence[tuple[int, CardLine]], name: str, has_counts: bool = True
) -> Sheet:
    """The cards, each with its line. All copies of a card get all its tags, and so stay alike."""
    tags: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for _, card in cards:
        tags[card.name, card.zone is Zone.DECK] += card.tags
    cells = {key: tags_cell(found) if found else "" for key, found in tags.items()}
    for (card_name, _), cell in cells.items():
        if len(cell) > MAX_TEXT:
            raise InputError(f"The tags of {quoted(card_name)} pass {MAX_TEXT:,} characters.")
    columns = {
        "name": [card.name for _, card in cards],
        "count": [card.written_count if has_counts else "" for _, card in cards],
        "cost": [card.cost for _, card in cards],
        TAGS: [
            cells.get((card.name, True), cells[card.name, card.zone is Zone.DECK])
            for _, card in cards
        ],
    }
    columns = {heading: texts for heading, texts in columns.items() if any(texts)}
    roles = {"name": Role.NAME, "count": Role.COUNT}
    rows = [
        Row(line, texts, card.zone or Zone.DECK)
        for (line, card), texts in zip(cards, zip(*columns.values(), strict=True), strict=True)
    ]
    return Sheet(
        name=name,
        headings=tuple(columns),
        roles=tuple(roles.get(heading, Role.ATTRIBUTE) for heading in columns),
        rows=tuple(rows),
    )


def _tag_notes(cards: Mapping[int, CardLine]) -> Iterator[str]:
    tags = defaultdict(set)
    for card in cards.values():
        if card.zone is Zone.DECK:
            tags[card.name].add(frozenset(map(str.casefold, card.tags)))
    if uneven := [quoted(name) for name, written in tags.items() if len(written) > 1]:
        yield f"Every copy of {some_of(uneven)} got the tags of all its lines."


def _line_notes(lines: Sequence[Line], cards: Mapping[int, CardLine]) -> Iterator[str]:
    by_zone: dict[Zone | None, int] = defaultdict(int)
    for card in cards.values():
        by_zone[card.zone] += card.copies
    totals = {
        *by_zone.values(),
        sum(by_zone.values()),
        by_zone[Zone.DECK] + by_zone[Zone.COMMANDER],
    }
    last_card = max(cards, default=0)
    remarks = []
    for line in lines:
        meaning = line.meaning
        if meaning is Aside.REMARK:
            remarks.append(f"{line.number} ({quoted(line.text)})")
        elif isinstance(meaning, Title) and meaning.is_guess:
            yield f"Line {line.number}, {quoted(line.text)}, was taken for the deck's name."
        elif isinstance(meaning, Heading) and not meaning.marked and split_count(line.text):
            yield f"Line {line.number}, {quoted(line.text)}, was taken for a heading."
        elif isinstance(meaning, Total) and meaning.cards not in totals and line.number > last_card:
            held = counted(by_zone[Zone.DECK], "card")
            yield f"Line {line.number} is a total of {meaning.cards:,}, but the deck holds {held}."
        elif isinstance(meaning, Total):
            yield f"Line {line.number} is a total, and was left out."
    if crowded := [str(line) for line, card in cards.items() if NEXT_CARD.search(card.name)]:
        yield f"A line is one card, even where it has several counts: line {some_of(crowded)}."
    if remarks:
        yield f"Not read as cards: {'line' if len(remarks) == 1 else 'lines'} {some_of(remarks)}."
