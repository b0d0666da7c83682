"""Guessing which column of a spreadsheet holds the names, and which the counts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.words import quoted, some_of
from deckgui.files.decks.cells import COUNT_HEADINGS, NAME_HEADINGS, heading_key
from deckgui.files.decks.columns import printing_columns
from deckgui.files.decks.headings import Zone, category_zone, zone_named
from deckgui.files.decks.sheet import Role, Row, Sheet

# With no plainer heading beside it, this is the count: "# of copies", "Number in deck".
_COUNT_PHRASE = re.compile(
    r"(#|no\.?|num\.?|number|nb|total) (of )?(copies|cards)( in (the )?deck)?"
    r"|(card|deck|print) (count|qty|quantity|copies)"
    r"|(#|no\.?|number|count|qty|quantity|copies|amount) (in|per) (the )?deck|how many\??"
)
# Longer cells are rules text, and are not worth looking up.
_LONGEST_BOARD_NAME = 20
_NUMBER_WORDS = {
    word: str(number)
    for number, word in enumerate(
        ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=2
    )
}


def heads_faces(keys: set[str]) -> bool:
    """Whether `face` stands for the rank, as in the deck that courses in R use."""
    return {"face", "suit"} <= keys and keys.isdisjoint((*NAME_HEADINGS, "rank"))


def roles_by_heading(header: Row, body: Sequence[Row]) -> tuple[Role, ...]:
    keys = [heading_key(cell) for cell in header.cells]
    name_at = next((keys.index(key) for key in NAME_HEADINGS if key in keys), None)

    def role(column: int) -> Role:
        if not keys[column] and not any(row.cells[column] for row in body):
            return Role.IGNORED
        if column == name_at:
            return Role.NAME
        return Role.COUNT if keys[column] in COUNT_HEADINGS else Role.ATTRIBUTE

    return tuple(map(role, range(len(keys))))


def with_guesses(sheet: Sheet) -> Sheet:
    """The roles that no heading gives by itself."""
    for guess in (_ranked_by_face, _counted_by_board, _counted_by_phrase, _named_by_first_column):
        sheet = guess(sheet)
    return _noting_kept_boards(_without_printings(sheet))


def _noting_kept_boards(sheet: Sheet) -> Sheet:
    """A column under an unknown heading may still mark the sideboard."""
    kept = [row.cells for row in sheet.rows if row.zone is Zone.DECK]
    for at, heading in enumerate(sheet.headings):
        cells = {row[at] for row in kept} if sheet.roles[at] is Role.ATTRIBUTE else ()
        if boards := sorted(cell for cell in cells if _names_a_board(cell)):
            return sheet.noting(
                f"Rows with {quoted(boards[0])} under {quoted(heading)} are in the deck; "
                'to leave them out, head that column "board".'
            )
    return sheet


def _names_a_board(cell: str) -> bool:
    is_short = len(cell) <= _LONGEST_BOARD_NAME and not cell.isdecimal()
    return is_short and category_zone(cell) in (Zone.SIDEBOARD, Zone.MAYBEBOARD)


def _with_role(sheet: Sheet, at: int, role: Role) -> Sheet:
    roles = (*sheet.roles[:at], role, *sheet.roles[at + 1 :])
    note = f"The column {quoted(sheet.headings[at])} was taken for the {role.lower()}."
    return replace(sheet, roles=roles).noting(note)


def _ranked_by_face(sheet: Sheet) -> Sheet:
    """`ten,spades` as `10,spades`, and `joker,joker` with no suit."""
    keys = [heading_key(heading) for heading in sheet.headings]
    if not heads_faces(set(keys)):
        return sheet
    face = keys.index("face")
    suit = keys.index("suit")
    rows = []
    for row in sheet.rows:
        cells = list(row.cells)
        cells[face] = _NUMBER_WORDS.get(cells[face].lower(), cells[face])
        if cells[face].lower() == cells[suit].lower() == "joker":
            cells[face] = "Joker"
            cells[suit] = ""
        rows.append(replace(row, cells=tuple(cells)))
    headings = (*sheet.headings[:face], "rank", *sheet.headings[face + 1 :])
    return replace(sheet, headings=headings, rows=tuple(rows))


def _counted_by_phrase(sheet: Sheet) -> Sheet:
    keys = map(heading_key, sheet.headings)
    found = [at for at, key in enumerate(keys) if _COUNT_PHRASE.fullmatch(key)]
    if Role.COUNT in sheet.roles or len(found) != 1:
        return sheet
    is_whole = all(row.cells[found[0]].isdecimal() for row in sheet.rows)
    return _with_role(sheet, found[0], Role.COUNT) if is_whole else sheet


def _named_by_first_column(sheet: Sheet) -> Sheet:
    """Beside a count, a first column such as `Unit` holds names if no two rows share one."""
    has_suits = "suit" in map(heading_key, sheet.headings)
    if Role.NAME in sheet.roles or Role.COUNT not in sheet.roles or has_suits:
        return sheet
    for at, role in enumerate(sheet.roles):
        cells = [row.cells[at] for row in sheet.rows]
        if role is Role.ATTRIBUTE and not all(map(str.isdecimal, cells)):
            return _with_role(sheet, at, Role.NAME) if len(set(cells)) == len(cells) else sheet
    return sheet


def _counted_by_board(sheet: Sheet) -> Sheet:
    """Under `Main` and `Side`, a row has a count for each."""
    zones = [zone_named(heading) for heading in sheet.headings]
    if Role.COUNT in sheet.roles or not {Zone.DECK, Zone.SIDEBOARD} <= set(zones):
        return sheet
    main = zones.index(Zone.DECK)
    side = zones.index(Zone.SIDEBOARD)
    if not all(re.fullmatch("[0-9]*", row.cells[at]) for row in sheet.rows for at in (main, side)):
        return sheet
    rows = tuple(
        Row(row.line, (*row.cells[:main], row.cells[at], *row.cells[main + 1 :]), zone)
        for row in sheet.rows
        for at, zone in ((main, row.zone), (side, Zone.SIDEBOARD))
        if row.cells[at].strip("0")
    )
    changed = {main: Role.COUNT, side: Role.IGNORED}
    roles = tuple(changed.get(at, role) for at, role in enumerate(sheet.roles))
    return replace(sheet, roles=roles, rows=rows)


def _without_printings(sheet: Sheet) -> Sheet:
    counts = [at for at, role in enumerate(sheet.roles) if role is Role.COUNT]
    in_deck = [row.cells for row in sheet.rows if row.zone is Zone.DECK]
    columns = printing_columns(sheet.headings, in_deck, counts)
    if not columns:
        return sheet
    roles = tuple(Role.IGNORED if at in columns else role for at, role in enumerate(sheet.roles))
    named = some_of([quoted(sheet.headings[at]) for at in columns])
    note = f"Printings of one card count as one card, which leaves out {named}."
    return replace(sheet, roles=roles).noting(note)
