"""CSV, TSV and the rows of a workbook: finding the header, and the rows of cards below it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from deckgui.core.card_names import rank_named, suit_named
from deckgui.core.deck import MAX_CARDS
from deckgui.core.deck_list import MAX_COLUMNS
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.cells import (
    COUNT_HEADINGS,
    NAME_HEADINGS,
    heading_key,
    normalise_text,
    stated_total,
)
from deckgui.files.decks.columns import assign_roles, count_known_headings
from deckgui.files.decks.lists.headings import Heading, read_heading
from deckgui.files.decks.sheet import Row, Sheet, at_line, no_cards, too_many_cards
from deckgui.files.decks.site_columns import row_zones
from deckgui.files.decks.zones import Zone, unambiguous_zone

RawRow = tuple[int, Sequence[str]]

_DELIMITERS = "\t,;|"
# Room above the header for a title and a few notes, in rows and in characters.
_HEADER_WITHIN = 30
_OPENING_CHARACTERS = 200_000
# Room for a row of no copies, or a repeated header, beside every card.
_MOST_ROWS = 2 * MAX_CARDS
_COUNT_FIRST = re.compile(r"[0-9]+x? ")  # a line of a list, whatever follows its commas
_MARKDOWN_RULE = re.compile(r":?-{2,}:?|")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
# Any other lone word, such as "Cards", is more likely a deck list's heading.
_LONE_HEADINGS = ("name", "card", "card name")
_SPACED_TABLE = re.compile(
    r"\s*+[^0-9\r\n]++(?:[\r\n]\s*+[^\W\d]\S*+(?: ++-?[0-9][0-9.]*+){2,}+ *+){2,}+\s*+"
)
_NUMBER = re.compile(r"[-+x]?\d+(?:[.,]\d+)?(?:x|[eE]\+?\d+)?")
_COUNT_OR_BULLET = re.compile(r"[0-9]+[x.)]?|\W")
_CARD_CODE = re.compile(r"[1-4](?:0[1-9]|1[0-4])")
_CARD_OR_COUNT = re.compile(r"\w?\w?[\w♠♥♦♣]\W?|\w+ (?:of|de) \w+|S\d+R\d+|.+ \(?x?[0-9]+x?\)?")
_ATTRIBUTE = re.compile(
    r"type|kind|colou?r|text|effect|ability|description|category|rarity|suit|faction|element|tags"
    r"|shape|symbol|question|answer|front|back|.*name"
)


def _clean_rows(raw: Iterable[RawRow]) -> Iterator[Row]:
    """Yield the rows that are not blank, normalised and without empty cells at the end."""
    for line, cells in raw:
        if any(cells):
            with at_line(line):
                cleaned = [normalise_text(cell) if cell else "" for cell in cells]
            while cleaned and not cleaned[-1]:
                cleaned.pop()
            if cleaned:
                yield Row(line, tuple(cleaned))


def _csv_rows(text: str, delimiter: str) -> Iterator[RawRow]:
    """Yield the line number and the cells of each row of delimited text."""
    # The strict reader is the one that notices an open quote, but it refuses a space after one.
    text = re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text) if '" ' in text else text
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [_BOLD.sub(r"\1", cell) for cell in cells] if delimiter == "|" else cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"Line {line}: a quote is not closed where its cell ends.") from None


def _header_score(row: Row) -> tuple[int, int]:
    """Return how like a header a row is: its known headings, then its filled cells."""
    known = 0 if _COUNT_FIRST.match(row.cells[0]) else count_known_headings(row.cells)
    return known, sum(map(bool, row.cells))


def has_known_header(raw: Iterable[RawRow]) -> bool:
    """Return whether one of the first rows heads a column of names or counts."""
    return any(_header_score(row)[0] for row in islice(_clean_rows(raw), _HEADER_WITHIN))


def _first_rows(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(InputError):  # If this is the right delimiter, the full reading reports it.
        rows.extend(islice(_clean_rows(_csv_rows(text, delimiter)), _HEADER_WITHIN))
    return rows


def read_delimited(text: str, name: str, choices: Choices) -> Sheet | None:
    """Return the sheet of a text in columns, or None if the text is not in columns."""
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)
    start = text[:_OPENING_CHARACTERS]
    delimiters = [delimiter for delimiter in _DELIMITERS if delimiter in start] or [","]
    openings = {d: rows for d in delimiters if (rows := _first_rows(start, d))}
    tables = {
        d: rows for d, rows in openings.items() if _has_header(rows) or _is_grid(rows, d, start)
    }
    if not tables:
        return _read_spaced(text, name, choices)
    delimiter = max(tables, key=lambda d: max(map(_header_score, tables[d])))
    sheet = sheet_of_rows(_csv_rows(text, delimiter), name, choices)
    return replace(sheet, point_is_decimal=delimiter != ";")


def _has_header(opening: Sequence[Row]) -> bool:
    """Return whether one of the first rows is a header in known words."""
    known, width = max(map(_header_score, opening))
    if width > 1:
        return bool(known)
    is_list = len(opening) > 1 and all(_COUNT_FIRST.match(row.cells[0]) for row in opening[1:3])
    return not is_list and heading_key(opening[0].cells[0]) in _LONE_HEADINGS


def _is_grid(opening: Sequence[Row], delimiter: str, text: str) -> bool:
    """Return whether rows with no known header are a table, and not a punctuated list."""
    rows = [row.cells for row in opening if len(row.cells) > 1]
    lone = [row for row in opening[1:] if len(row.cells) == 1 and not _lone_heading(row)]
    lone = [row for row in lone if row.cells[0].lower() != "joker"]
    if not rows or 4 * len(lone) > len(rows) or any(_COUNT_FIRST.match(r[0]) for r in rows):
        return False
    is_pair = all(len(row) == 2 for row in rows)
    if is_pair and delimiter in "\t|" and all(_COUNT_OR_BULLET.fullmatch(row[0]) for row in rows):
        return False  # A list, as MTGO or a word processor writes it.
    has_commas_of_prose = delimiter == "," and text.count(",") == text.count(", ")
    if has_commas_of_prose and all(": " in row[0] for row in rows):
        return False  # Red: 1, 1, 2, 3
    cells = [cell for row in rows for cell in row if cell]
    if len(rows) == 1:
        return is_pair and len(opening) == sum(map(str.isdecimal, cells)) == 1
    if any(_NUMBER.fullmatch(cell) and not _CARD_CODE.fullmatch(cell) for cell in cells):
        return True
    if any(map(suit_named, cells)):
        return True
    # "AS, KH", "Guard x5, Priest x2" and "Ember, the Bold" are lines of a list.
    are_cards = 2 * sum(bool(_CARD_OR_COUNT.fullmatch(cell)) for cell in cells) > len(cells)
    return not are_cards and not has_commas_of_prose


def _read_spaced(text: str, name: str, choices: Choices) -> Sheet | None:
    """Return the sheet of a table of names and numbers with only spaces between, or None."""
    if not _SPACED_TABLE.fullmatch(text):
        return None
    rows = [
        (line, words.split()) for line, words in enumerate(text.splitlines(), 1) if words.strip()
    ]
    line, header = rows[0]
    if any(len(row) != len(header) for _, row in rows):
        return None
    return sheet_of_rows([(line, ["name", *header[1:]]), *rows[1:]], name, choices)


def sheet_of_rows(raw: Iterable[RawRow], name: str, choices: Choices) -> Sheet:
    """Find the header, the cards and each column's role in rows of cells, and return the sheet."""
    rows = _clean_rows(raw)
    if not (opening := list(islice(rows, _HEADER_WITHIN))):
        raise no_cards()
    above, header, below = _split_at_header(opening, choices)
    if len(header.cells) > MAX_COLUMNS + 2:
        raise InputError(f"Line {header.line}: a deck has at most {MAX_COLUMNS} columns.")
    below = list(islice(chain(below, rows), _MOST_ROWS + 1))
    if len(below) > _MOST_ROWS:
        raise too_many_cards()
    notes = [f"Skipped {counted(len(above), 'line')} above the table."] if above else []
    if not header.line:
        header = Row(0, ("",) * max(len(row.cells) for row in below))
    if (edge := _edge_of_table(header, below)) is not None:
        header = Row(header.line, header.cells[:edge])
        below = list(_clean_rows((row.line, row.cells[:edge]) for row in below))
        notes.append(f"Column {edge + 1} is empty, and the cells beyond it were left out.")
    body = _body(header, below)
    sheet = Sheet(
        name=name,
        headings=header.cells,
        rows=tuple(_with_zones(header, body)),
        notes=tuple(notes),
        stated_sizes=tuple((row.line, size) for row in above if (size := _announced_size(row))),
    )
    return assign_roles(sheet, choices)


def _announced_size(row: Row) -> int | None:
    """Return the size in a row such as `Total,40` or `My deck (40 cards)`."""
    text = " ".join(filter(None, row.cells))
    in_title = re.search(r"[(:,–-] ?([0-9]{1,5}) cards\)?$", text)
    return int(in_title[1]) if in_title else stated_total(text)


def _split_at_header(rows: list[Row], choices: Choices) -> tuple[list[Row], Row, list[Row]]:
    """Return the rows above the header, the header (on line 0 if there is none), and the rest."""
    header = max(rows, key=_header_score)
    if not _header_score(header)[0]:
        # A title has one cell.
        header = next((row for row in rows if sum(map(bool, row.cells)) > 1), rows[0])
    at = rows.index(header)
    if _header_score(header)[0] or _is_header(header, rows[at + 1 :], choices):
        return rows[:at], header, rows[at + 1 :]
    return rows[:at], Row(0, ()), rows[at:]


def _is_header(first: Row, rows: Sequence[Row], choices: Choices) -> bool:
    """Return whether a first row of unknown words is a header, by how unlike the others it is."""
    columns = [
        (cell, [row.cells[at] for row in rows if any(row.cells[at : at + 1])])
        for at, cell in enumerate(first.cells)
        if cell
    ]

    def is_value(cell: str) -> bool:
        return bool(_NUMBER.fullmatch(cell) or suit_named(cell) or rank_named(cell))

    if not rows or any(_NUMBER.fullmatch(cell) or cell in below for cell, below in columns):
        return False
    if any(below and all(map(is_value, below)) and not is_value(cell) for cell, below in columns):
        return True
    if all(is_value(cell) for cell, _ in columns):
        return False
    # A card's cells would come again in columns that repeat a few words.
    repeating = sum(3 * len(set(below)) <= len(below) for _, below in columns)
    if repeating > 1 or any(_ATTRIBUTE.fullmatch(heading_key(cell)) for cell, _ in columns):
        return True
    question = f"Line {first.line}, {quoted(', '.join(first.cells))}, could be a header or a card."
    answers = {"header": "it is a header", "no-header": "it is a card"}
    return choices.pick(question, answers) == "header"


def _edge_of_table(header: Row, rows: Sequence[Row]) -> int | None:
    """Return the empty column that parts the cards from notes or sums beside them, if any."""
    known = (*NAME_HEADINGS, *COUNT_HEADINGS)
    needed = [at for at, cell in enumerate(header.cells) if heading_key(cell) in known]
    if not needed:
        return None
    width = len(header.cells)
    filled = {at for row in (header, *rows) for at, cell in enumerate(row.cells) if cell}
    gaps = [at for at in range(max(needed), min(width + 1, max(filled))) if at not in filled]
    if not gaps:
        return None
    edge = gaps[-1]  # An earlier one may only space out the cards' own columns.
    fits_cards = max(filled) < width and all(any(row.cells[:edge]) for row in rows)
    return None if fits_cards else edge


def _body(header: Row, rows: Iterable[Row]) -> list[Row]:
    """Return the rows of cards, each as wide as the header."""
    body = []
    width = len(header.cells)
    for row in rows:
        if len(row.cells) > width:
            raise InputError(
                f"Line {row.line}: {quoted(row.cells[-1])} is under no heading; "
                "put quotes round any cell that holds the separator."
            )
        repeats_header = row.cells == header.cells and width > 1
        if not (repeats_header or all(map(_MARKDOWN_RULE.fullmatch, row.cells))):
            body.append(Row(row.line, row.cells + ("",) * (width - len(row.cells))))
    return body


def _with_zones(header: Row, body: Sequence[Row]) -> list[Row]:
    """Return the rows of cards, each in the zone that its cells or a row like `Sideboard` names."""
    has_counts = any(heading_key(cell) in COUNT_HEADINGS for cell in header.cells)
    headings = {
        row.line: heading
        for row in body
        if (heading := _lone_heading(row)) and (has_counts or unambiguous_zone(heading.title))
    }
    if all(heading.may_be_card_type for heading in headings.values()):
        headings = {}
    placed = []
    section = Zone.DECK
    for row, own in zip(body, row_zones(header.cells, [row.cells for row in body]), strict=True):
        if row.line in headings:
            section = headings[row.line].zone or section
        else:
            placed.append(Row(row.line, row.cells, section if own is Zone.DECK else own))
    return placed


def _lone_heading(row: Row) -> Heading | None:
    """Return the heading of a zone or of a known kind of card, if the row holds nothing else."""
    filled = [cell for cell in row.cells if cell]
    heading = read_heading(filled[0]) if len(filled) == 1 else None
    is_a_kind = heading and heading.is_known and heading.key.endswith("s")
    return heading if heading and (heading.zone or is_a_kind) else None
