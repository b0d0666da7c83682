"""Opening a deck from a name, a file or pasted text.

Each reader is imported here when it is first needed, so that a built-in deck loads none of them.
"""

import re
from dataclasses import replace
from pathlib import Path

from deckgui.core.deck import BUILT_IN, Deck, Source, built_in_deck, shoe
from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion
from deckgui.files.decks.ambiguity import Choices, no_such_reading, resolve_readings
from deckgui.files.decks.sheet import Sheet, not_a_deck
from deckgui.files.text import MEGABYTE, check_size, decode, read_limited, without_markup

MAX_BYTES = 10 * MEGABYTE
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"|\[\s*"(?![^"]{2,3}"))')  # ["AS", "KH"] is cards.


def sheet_from_text(text: str, name: str = "Pasted deck", read_as: str | None = None) -> Sheet:
    """Return the rows of a deck in any text format. `read_as` chooses among its readings."""
    check_size(len(text), MAX_BYTES, "A deck list")
    text = without_markup(text)
    if re.search(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]", text):
        raise InputError("This is not a text file.")
    if _JSON.match(text):
        raise InputError("This is JSON, not a deck list; export the deck as text, CSV or xlsx.")
    if re.match(r"\s*(?:\{\s*\\|%PDF)", text):
        raise not_a_deck()
    if re.match(r"version https://(?:git-lfs|hawser)\.|/annex/objects/|[./]*\.git/annex/", text):
        raise InputError(
            "This is a Git LFS or git-annex pointer, not the deck; download the file itself."
        )

    def read(choices: Choices) -> Sheet:
        if re.match(r"\s*<[?!a-zA-Z]", text):
            from deckgui.files.decks.xml_decks import read_xml

            return read_xml(text, name)
        from deckgui.files.decks.spreadsheet import read_delimited

        if sheet := read_delimited(text, name, choices):
            return sheet
        from deckgui.files.decks.lists.reader import read_list

        return read_list(text, name, choices)

    return resolve_readings(read, read_as)


def sheet_from_file(path: Path, title: str | None = None, read_as: str | None = None) -> Sheet:
    """Return the rows of a deck file. `title` chooses among a workbook's sheets."""
    data = read_limited(path, MAX_BYTES, "A deck list")
    name = path.stem.encode(errors="replace").decode()
    if data.startswith(_ZIP):
        from deckgui.files.decks.workbook import read_workbook

        return read_workbook(data, name, MAX_BYTES, title, read_as)
    if data.startswith(_OLD_OFFICE):
        raise InputError("This is an old or locked Excel workbook; save it as xlsx or CSV.")
    if title is not None:
        raise _has_no_sheets(path.name)
    text, notes = decode(data)
    return sheet_from_text(text, name, read_as).with_notes(*notes)


def _has_no_sheets(name: str) -> InputError:
    return InputError(f"Only an xlsx workbook has sheets to choose from, and not {quoted(name)}.")


def with_source(deck: Deck, path: Path, sheet: Sheet | None = None) -> Deck:
    """Return the deck with its `source` set to this file, so that a command can name it."""
    tabs = sheet.tabs if sheet else None
    # The sheet that a workbook opens on may change, so it is named even if it was not chosen.
    title = tabs.chosen if tabs and len(tabs.titles) > 1 else None
    read_as = sheet.read_as if sheet else None
    return replace(deck, source=Source(str(path.absolute()), sheet=title, read_as=read_as))


def open_deck(
    spec: str | Path,
    copies: int = 1,
    jokers: int = 0,
    sheet: str | None = None,
    *,
    all_cards: bool = False,
    read_as: str | None = None,
) -> tuple[Deck, list[str]]:
    """Return a built-in deck or a file's, and notes on what was left out.

    A str may name either; a Path is always a file.
    """
    if isinstance(spec, str) and (built_in := built_in_deck(spec)):
        if sheet is not None:
            raise _has_no_sheets(spec)
        if read_as:
            raise no_such_reading(read_as)
        return shoe(built_in, copies, jokers), []
    path = Path(spec)
    if re.fullmatch(r"[\w -]{0,40}", str(spec)) and not (str(spec) and path.exists()):
        advice = suggestion(str(spec), BUILT_IN) or " Try standard, short, piquet, tarot or 2x3."
        raise InputError(f"There is no deck or file {quoted(str(spec))}.{advice}")
    rows = sheet_from_file(path, sheet, read_as)
    deck, notes = replace(rows, takes_outside_cards=all_cards).read()
    if rows.has_outside_cards:
        if all_cards:  # The path alone names another deck, so this one has no source.
            return shoe(deck, copies, jokers), notes
        notes.append("--all-cards puts the left-out cards in the deck too.")
    return shoe(with_source(deck, path, rows), copies, jokers), notes
