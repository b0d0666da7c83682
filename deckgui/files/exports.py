"""Exporting decks and tables of figures as CSV, xlsx or tab-separated text."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from types import MappingProxyType

from deckgui.core.deck import Deck
from deckgui.core.deck_list import DeckList
from deckgui.core.figures import Figures
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import cell_text, number_text
from deckgui.files.decks.cells import escape_cell, escape_workbook_cell
from deckgui.files.decks.site_columns import escape_headings

# Written out in full, a tiny chance would run to hundreds of zeros.
_LONGEST_NUMBER = 30
# Few enough that a cancel is noticed at once.
_ROWS_A_STEP = 200
# A sheet keeps 15 digits of a number, so a longer count goes in as text.
_LARGEST_IN_WORKBOOK = 10**15
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COLUMN_WIDTHS = (12, 50)

Rows = Iterable[Sequence[object]]


def _cell(cell: object) -> str:
    """Return a value as the text of a CSV cell."""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int | float | Fraction):
        text = number_text(cell)
        return text if isinstance(cell, int) or len(text) < _LONGEST_NUMBER else repr(float(cell))
    return "" if cell is None else escape_cell(str(cell))


def _csv(header: Sequence[str], rows: Rows) -> Job[bytes]:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for done, row in enumerate(rows):
        writer.writerow(map(_cell, row))
        if done % _ROWS_A_STEP == 0:
            yield Progress(0)
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _workbook_cell(cell: object, escape: Callable[[str], str]) -> int | float | str | None:
    """Return a value as an xlsx cell stores it: a number, text, or None if it is empty."""
    if cell is None or cell == "":
        return None
    if isinstance(cell, bool):
        return _cell(cell)
    if isinstance(cell, int):
        return cell if abs(cell) < _LARGEST_IN_WORKBOOK else str(cell)
    if isinstance(cell, float | Fraction) and math.isfinite(cell):
        return float(cell)
    return _NOT_IN_XML.sub("?", escape(str(cell)))


def _xlsx(header: Sequence[str], rows: Rows, escape: Callable[[str], str] = str) -> Job[bytes]:
    from openpyxl import Workbook  # Slow to import, and seldom needed.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    worksheet = book.worksheets[0]
    narrowest, widest = _COLUMN_WIDTHS
    widths = [narrowest] * len(header)
    for line, row in enumerate(chain([header], rows), 1):
        for at, given in enumerate(row):
            value = _workbook_cell(given, escape if line > 1 else str)
            cell = worksheet.cell(line, at + 1, value)
            if isinstance(value, str):
                cell.data_type = "s"  # openpyxl takes =1+1 for a formula, and #N/A for an error.
                cell.number_format = "@"  # It stays text when it is edited.
                widths[at] = max(widths[at], min(widest, len(value) + 2))
        if line % _ROWS_A_STEP == 0:
            yield Progress(0)
    for at, width in enumerate(widths, 1):
        worksheet.cell(1, at).font = Font(name="Calibri", size=11, bold=True)
        worksheet.column_dimensions[get_column_letter(at)].width = width
    worksheet.freeze_panes = "A2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _deck_sheet(deck: Deck) -> tuple[list[str], Rows]:
    """Return the header and rows of a deck's export."""
    listed = DeckList.of(deck)
    rows = ([entry.name, entry.count, *entry.cells] for entry in listed.entries)
    cards = [[e.name, *map(cell_text, e.cells)] for e in listed.entries]
    headings = escape_headings(["name", *listed.headings], cards)[1:]
    return ["name", "count", *headings], rows


def deck_csv(deck: Deck) -> Job[bytes]:
    return _csv(*_deck_sheet(deck))


def deck_xlsx(deck: Deck) -> Job[bytes]:
    return _xlsx(*_deck_sheet(deck), escape=escape_workbook_cell)


def _figures_sheet(figures: Figures, about: Mapping[str, str]) -> tuple[list[str], Rows]:
    """Return the header and rows of an export of figures.

    Chances are plain numbers from 0 to 1, so that a sheet can compute with them. `about` gives
    further columns, filled in the first row: lines above would spoil the table.
    """
    blanks = [None] * len(about)
    rows = ([*figures.row(at), *(blanks if at else about.values())] for at in range(figures.count))
    return [*(column.heading for column in figures.columns), *about], rows


def figures_csv(figures: Figures, about: Mapping[str, str] = MappingProxyType({})) -> Job[bytes]:
    headings, rows = _figures_sheet(figures, about)
    return _csv([each if each[:1].isalpha() else escape_cell(each) for each in headings], rows)


def figures_xlsx(figures: Figures, about: Mapping[str, str] = MappingProxyType({})) -> Job[bytes]:
    return _xlsx(*_figures_sheet(figures, about))


def figures_text(figures: Figures, above: str = "") -> Job[str]:
    """Return the table as it is shown, with tabs between its columns, under the text `above`."""
    lines = [above, ""] if above else []
    lines.append("\t".join(column.heading for column in figures.columns))
    for row in range(figures.count):
        lines.append("\t".join(figures.text(row, at) for at in range(len(figures.columns))))
        if row % _ROWS_A_STEP == 0:
            yield Progress(row / figures.count)
    return "\n".join(lines)
