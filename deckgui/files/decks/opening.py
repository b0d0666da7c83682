"""Opening a deck from a name, a file or pasted text."""

import re
from dataclasses import replace
from pathlib import Path

from deckgui.core.deck import BUILT_IN, Deck, Source, built_in_deck, shoe
from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion
from deckgui.files.decks.card_list import read_card_list, read_names
from deckgui.files.decks.lines import numbered_lines
from deckgui.files.decks.sheet import Sheet, not_a_deck
from deckgui.files.decks.spreadsheet import read_delimited, read_spaced
from deckgui.files.decks.typed_cards import read_typed_cards
from deckgui.files.decks.workbook import read_workbook
from deckgui.files.text import MEGABYTE, check_bytes, decode, read_limited, without_markup

MAX_BYTES = 10 * MEGABYTE
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IS_JSON = "This is JSON, not a deck list; export the deck as text, CSV or xlsx."


def sheet_from_text(text: str, name: str = "Pasted deck") -> Sheet:
    check_bytes(len(text), MAX_BYTES, "A deck list")
    text = without_markup(text)
    if re.search(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]", text):
        raise InputError("This is not a text file.")
    if re.match(r"\s*<[?!a-zA-Z]", text):
        from deckgui.files.decks.xml_decks import read_xml  # Slow to import, and seldom needed.

        return read_xml(text, name)
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        raise InputError(_IS_JSON)
    if re.match(r"\s*(?:\{\s*\\|%PDF)", text):
        raise not_a_deck()
    if sheet := read_delimited(text, name):
        return sheet
    if not (lines := numbered_lines(text)):
        raise InputError("There are no cards in this list.")
    if sheet := read_typed_cards(lines, name):
        return sheet
    if re.match(r'\s*\[\s*"', text):
        raise InputError(_IS_JSON)
    return (
        read_card_list(lines, name)
        or read_delimited(text, name, needs_header=False)
        or read_spaced(lines, name)
        or read_names(lines, name)
    )


def sheet_from_file(path: Path, title: str | None = None) -> Sheet:
    """`title` chooses among a workbook's sheets."""
    data = read_limited(path, MAX_BYTES, "A deck list")
    name = path.stem.encode(errors="replace").decode()
    if data.startswith(_ZIP):
        return read_workbook(data, name, MAX_BYTES, title)
    if data.startswith(_OLD_OFFICE):
        raise InputError("This is an old or locked Excel workbook; save it as xlsx or CSV.")
    if title is not None:
        raise _has_no_sheets(path.name)
    text, notes = decode(data)
    return sheet_from_text(text, name).noting(*notes)


def _has_no_sheets(name: str) -> InputError:
    return InputError(f"Only an xlsx workbook has sheets to choose from, and not {quoted(name)}.")


def from_path(deck: Deck, path: Path, sheet: Sheet | None = None) -> Deck:
    """The deck as a command can name it. Which sheet a workbook opens on may change."""
    tabs = sheet.tabs if sheet else None
    title = tabs.chosen if tabs and len(tabs.titles) > 1 else None
    return replace(deck, source=Source(str(path.absolute()), sheet=title))


def open_deck(
    spec: str | Path,
    copies: int = 1,
    jokers: int = 0,
    sheet: str | None = None,
    *,
    all_cards: bool = False,
) -> tuple[Deck, list[str]]:
    """A built-in deck or a file, and notes on how it was read. A Path is always a file."""
    if isinstance(spec, str) and (built_in := built_in_deck(spec)):
        if sheet is not None:
            raise _has_no_sheets(spec)
        return shoe(built_in, copies, jokers), []
    path = Path(spec)
    if re.fullmatch(r"[\w -]{0,40}", str(spec)) and not (str(spec) and path.exists()):
        advice = suggestion(str(spec), BUILT_IN) or " Try standard, piquet, tarot or 2x3."
        raise InputError(f"There is no deck or file {quoted(str(spec))}.{advice}")
    rows = sheet_from_file(path, sheet)
    deck, notes = replace(rows, takes_outside_cards=all_cards).read()
    if rows.has_outside_cards:
        if all_cards:  # The path alone names another deck, so this one has no source.
            return shoe(deck, copies, jokers), notes
        notes.append("--all-cards puts the left-out cards in the deck too.")
    return shoe(from_path(deck, path, rows), copies, jokers), notes
