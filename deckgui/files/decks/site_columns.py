"""The columns in which deck sites say which board a row is on, and which printing it is."""

import re
from collections.abc import Sequence

from deckgui.files.decks.cells import NAME_HEADINGS, escape_cell, heading_key
from deckgui.files.decks.zones import SMALL_ZONES, Zone, category_zone, zone_named

_BOARD = re.compile(
    r"board( type)?|section|zon[ea]|deck( part| section)?|location|part|pile|main ?/? ?side"
    r"|bereich|secci[oó]n|sezione|sec?ção"
)
_CATEGORY = re.compile(r"(secondary )?categor(y|ies)|tags?|cat[eé]gor(ie|[ií]a)s?|kategorien?")
_FLAG = re.compile(r"(is |in )?(?P<zone>side ?board(ed)?|maybe ?board|commander|companion)")
_YES = ("yes", "true", "y", "x", "1", "oui", "ja", "sí", "si", "sim", "wahr", "vrai")
_NO = ("no", "false", "n", "", "0", "non", "nein", "não", "falsch", "faux")
_BOARD_CELLS = {"sideboard": Zone.SIDEBOARD, "maybeboard": Zone.MAYBEBOARD}
_PRINTING = re.compile(
    r"set (code|id)|edition( code| name| id)?|printing|(is )?foil|finish|premium"
    r"|collector( number| #|'s number)|(scryfall|multiverse|mtgo|manabox) id"
)
# These differ between printings too, but without one of the above they may be a game's own.
_COPY_DETAIL = re.compile(
    r"(set|expansion)( code| name| id)?|card (number|id)|id( #)?"
    r"|rarity|condition|lang(uage)?|artist|alter(ed)?( art)?|signed|proxy"
    r"|misprint|promo|textless|artist proof|annotation|label|modifier|collection status"
    r"|(.* )?price( .*)?|tradelist count|last modified|(date )?added|date bought|binder (name|type)"
)

Cells = Sequence[str]


def row_zones(headings: Cells, rows: Sequence[Cells]) -> list[Zone]:
    """Return each row's zone. A column whose heading is escaped with an apostrophe is ignored."""
    keys = [heading_key(heading) for heading in headings]
    is_export = any(map(_PRINTING.fullmatch, keys))
    zones = [Zone.DECK] * len(rows)
    for at, key in enumerate(keys):
        cells = set() if key.startswith("'") else {row[at] for row in rows}
        if outside := _outside_cells(key, cells, is_export):
            zones = [outside.get(row[at], zone) for row, zone in zip(rows, zones, strict=True)]
    return zones


def _outside_cells(key: str, cells: set[str], is_export: bool) -> dict[str, Zone]:
    """Return the zone for each value in a column that puts its row outside the deck."""
    if flag := _FLAG.fullmatch(key):
        # Under plain "Sideboard", a 1 may be a second count.
        is_count = key == "sideboard" and "1" in cells and not is_export
        if is_count or not all(cell.lower() in _YES + _NO for cell in cells):
            return {}
        flagged = zone_named(flag["zone"]) or Zone.SIDEBOARD
        return {cell: flagged for cell in cells if cell.lower() in _YES}
    if _BOARD.fullmatch(key):
        return _outside_boards(key, cells)
    if _CATEGORY.fullmatch(key):
        found = {cell: zone for cell in cells if (zone := _category(cell))}
        # A game of one's own may have commanders among the cards that it shuffles.
        if is_export or any(zone not in SMALL_ZONES for zone in found.values()):
            return found
    # Whatever the column is called, these words mean nothing else.
    boards = {} if key in NAME_HEADINGS else {c: _BOARD_CELLS.get(c.lower()) for c in cells}
    return {cell: zone for cell, zone in boards.items() if zone}


def _outside_boards(key: str, cells: set[str]) -> dict[str, Zone]:
    """Return the zone for each value outside the deck, in a column such as `Board` or `Section`."""
    named = {cell: zone_named(cell) for cell in cells if cell}
    has_deck = Zone.DECK in named.values() or "nonlands" in cells  # Scryfall's word
    if has_deck and key == "board":
        return {cell: zone or Zone.OTHER for cell, zone in named.items() if zone is not Zone.DECK}
    if has_deck or (key == "board" and all(named.values())):
        return {cell: zone for cell, zone in named.items() if zone and zone is not Zone.DECK}
    return {cell: zone for cell in named if (zone := _category(cell)) and zone not in SMALL_ZONES}


def _category(cell: str) -> Zone | None:
    """Return the first zone outside the deck that a cell's list of categories names."""
    zones = map(category_zone, re.split(r"[,;]", cell))
    return next((zone for zone in zones if zone and zone is not Zone.DECK), None)


def printing_columns(headings: Cells, rows: Sequence[Cells], counts: Sequence[int]) -> list[int]:
    """Return the columns that only tell printings apart. `counts` are the count columns."""
    keys = [heading_key(heading) for heading in headings]
    if not any(map(_PRINTING.fullmatch, keys)):
        return []
    copy_columns = [at for at, key in enumerate(keys) if _describes_a_copy(key)]
    card_columns = [at for at in range(len(keys)) if at not in copy_columns and at not in counts]
    first_rows: dict[tuple[str, ...], Cells] = {}
    differing: set[int] = set()
    for row in rows:
        first = first_rows.setdefault(tuple(row[at] for at in card_columns), row)
        differing.update(at for at in copy_columns if row[at] != first[at])
    return sorted(differing)


def _describes_a_copy(key: str) -> bool:
    return bool(_PRINTING.fullmatch(key) or _COPY_DETAIL.fullmatch(key))


def escape_headings(headings: Cells, rows: Sequence[Cells]) -> list[str]:
    """Return the headings to export, escaped if importing them would drop a row or a column."""
    would_change = printing_columns(headings, rows, ()) or set(row_zones(headings, rows)) - {
        Zone.DECK
    }
    return [
        f"'{heading}" if would_change or heading.startswith("'") else escape_cell(heading)
        for heading in headings
    ]
