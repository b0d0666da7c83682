"""xlsx workbooks: choosing the sheet, and reading its values, merged cells and formulas."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from deckgui.core.errors import InputError
from deckgui.core.words import number_text, quoted, some_of, suggestion
from deckgui.files.decks.ambiguity import Choices, resolve_readings
from deckgui.files.decks.cells import TOTAL_ROW
from deckgui.files.decks.lists.reader import read_list
from deckgui.files.decks.sheet import Role, Sheet, Tabs
from deckgui.files.decks.spreadsheet import RawRow, has_known_header, sheet_of_rows
from deckgui.files.text import check_size

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.reader.excel import ExcelReader

# Empty cells take no bytes, so a small file can hold more than is worth walking through.
_MOST_CELLS = 3_000_000
_CONTROL_CHARACTER = re.compile(r"_x00[01][0-9A-Fa-f]_")  # _x000D_ is a line break in a cell.
_HAS_DETAILS = re.compile(rb"mergeCell|hidden=|[<:]f[ />]|t=.e[^a-z]")


@dataclass(frozen=True)
class _Merge:
    """A range of merged cells, such as A2:A5. `columns` count from 0, and `lines` from 1."""

    ref: str
    lines: range
    columns: range


@dataclass
class _SheetDetails:
    """What a worksheet's values do not show. Cells are given by references such as B2."""

    hidden_lines: set[int] = field(default_factory=set)
    merges: list[_Merge] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    formulas: dict[str, str | None] = field(default_factory=dict)  # with their saved results


def read_workbook(
    data: bytes, name: str, limit: int, title: str | None = None, read_as: str | None = None
) -> Sheet:
    """Return the sheet with this title, or else the one that the workbook opens on."""
    with _open_workbook(data, limit) as reader:
        titles = tuple(worksheet.title for worksheet in _visible_first(reader.wb))
        chosen = _default_title(reader.wb) if title is None else _find_title(title, titles)
        try:
            sheet = _read_worksheet(reader, chosen, name, read_as)
        except InputError as error:
            sheet = Sheet(name=name, fault=error)
    tabs = Tabs(titles=titles, chosen=chosen, open=lambda to: read_workbook(data, name, limit, to))
    sheet = replace(sheet, open_as=lambda way: read_workbook(data, name, limit, chosen, way))
    if tabs.others:
        note = f"Of {len(titles)} sheets, only {quoted(chosen)} was read, and not {tabs.others}."
        sheet = sheet.with_notes(note)
    return replace(sheet, tabs=tabs)


@contextmanager
def _open_workbook(data: bytes, limit: int) -> Iterator["ExcelReader"]:
    """Open a workbook for reading, and turn any failure inside the block into an InputError."""
    from openpyxl.reader.excel import ExcelReader  # Slow to import, and seldom needed.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        check_size(unpacked, limit, "A workbook, unpacked,")
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles that it skips.
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read()
            yield reader
    except InputError:
        raise
    except Exception:  # A damaged workbook can fail anywhere in zipfile, XML or openpyxl.
        raise InputError("This is not a readable xlsx workbook; save it as xlsx or CSV.") from None


def _visible_first(book: "Workbook") -> list[Any]:
    return sorted(book.worksheets, key=lambda worksheet: worksheet.sheet_state != "visible")


def _find_title(title: str, titles: Sequence[str]) -> str:
    by_key = {known.strip().casefold(): known for known in titles}
    if found := title if title in titles else by_key.get(title.strip().casefold()):
        return found
    advice = suggestion(title, titles) or f" It has {some_of([quoted(t) for t in titles])}."
    raise InputError(f"This workbook has no sheet {quoted(title)}.{advice}")


def _default_title(book: "Workbook") -> str:
    """Return the title of the sheet to read when the user names none.

    That is the first visible one with a known header, or else with any cells, trying the active
    first.
    """
    worksheets = [
        worksheet for worksheet in book.worksheets if worksheet.sheet_state == "visible"
    ] or book.worksheets
    worksheets = sorted(worksheets, key=lambda worksheet: worksheet is not book.active)
    for worksheet in worksheets:
        with suppress(InputError):  # It is reported if this sheet is the one that is read.
            if has_known_header(_raw_rows(worksheet)):
                return worksheet.title
    filled = (
        worksheet
        for worksheet in worksheets
        if any(any(cells) for _, cells in _raw_rows(worksheet))
    )
    return next(filled, worksheets[0]).title


def _raw_rows(worksheet: Any) -> Iterator[RawRow]:
    worksheet.reset_dimensions()  # Some programs write wrong ones.
    cells = 0
    for line, row in enumerate(worksheet.rows, 1):
        cells += len(row) + 1
        if cells > _MOST_CELLS:
            raise InputError("This workbook has too many cells to be a deck.")
        yield line, [_cell_text(cell) for cell in row]


def _cell_text(cell: Any) -> str:
    """Return a cell's value as text that `read_cell` reads back as the same value."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _CONTROL_CHARACTER.sub(" ", value)
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, float):
        text = number_text(value)
        # A fourth decimal makes plain that the point is no thousands mark.
        return text + "0" if re.search(r"\.[0-9]{3}$", text) else text
    if type(value) is int and value >= 0 and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))  # Shown as 007.
    return str(value)


def _read_worksheet(reader: "ExcelReader", title: str, name: str, read_as: str | None) -> Sheet:
    """Read one worksheet: as a table or, if it has a single column and no header, as a list."""
    # openpyxl's fast reader gives values alone, so the rest is taken from the sheet's XML.
    part = next(
        link.target for worksheet, link in reader.parser.find_sheets() if worksheet.name == title
    )
    xml = reader.archive.read(part)
    details = _read_details(xml) if _HAS_DETAILS.search(xml) else _SheetDetails()
    rows = list(_filled_down(_raw_rows(reader.wb[title]), details.merges))
    asks_to_calculate = b'fullCalcOnLoad="1"' in reader.archive.read(
        reader.parser.workbook_part_name
    )
    _refuse_unsaved_formulas(details.formulas, dict(rows), asks_to_calculate)

    def read(choices: Choices) -> Sheet:
        if all(sum(map(bool, cells)) <= 1 for _, cells in rows) and not has_known_header(rows[:1]):
            return read_list(
                "\n".join(" ".join("".join(c).split()) for _, c in rows), name, choices
            )
        sheet = sheet_of_rows(rows, name, choices)
        notes = [*_merge_notes(sheet, details.merges), *_error_notes(sheet, details.errors)]
        if hidden := [str(row.line) for row in sheet.rows if row.line in details.hidden_lines]:
            notes.append(f"Hidden rows were read like the others: {some_of(hidden)}.")
        return sheet.with_notes(*notes)

    return resolve_readings(read, read_as)


def _refuse_unsaved_formulas(
    formulas: dict[str, str | None], rows: dict[int, Sequence[str]], asks_to_calculate: bool
) -> None:
    """Raise InputError for a formula with no saved result, unless it is in a row of totals.

    A program that writes formulas saves no results, or 0 for each, and leaves them to Excel.
    """
    are_placeholders = asks_to_calculate and set(formulas.values()) <= {None, "0"}
    for ref, result in formulas.items():
        if result is None or are_placeholders:
            line, _ = _cell_position(ref)
            if result is None and any(map(TOTAL_ROW.fullmatch, rows.get(line, ()))):
                continue
            raise InputError(
                f"Line {line}: a formula has no saved result, in {ref}; "
                "open the workbook in a spreadsheet and save it again."
            )


def _read_details(xml: bytes) -> _SheetDetails:
    """Return the merges, hidden rows, errors and formulas in a worksheet's XML."""
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils import get_column_letter

    details = _SheetDetails()
    line = 0
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            details.merges.append(_parse_merge(element.get("ref", "")))
        elif tag == "row":
            line = int(element.get("r", line + 1))
            if element.get("hidden") in ("1", "true"):
                details.hidden_lines.add(line)
            for column, cell in enumerate(element, 1):
                if len(cell):
                    _record_cell(
                        cell, cell.get("r") or f"{get_column_letter(column)}{line}", details
                    )
            element.clear()
    return details


def _record_cell(cell: Any, ref: str, details: _SheetDetails) -> None:
    """Add a cell's XML element to `details`, if it holds an error or a formula."""
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    if cell.get("t") == "e":
        details.errors.append(ref)
    elif "f" in parts:
        is_empty_text = cell.get("t") in ("str", "inlineStr") and len(parts) > 1
        details.formulas[ref] = parts.get("v") or ("" if is_empty_text else None)


def _cell_position(ref: str) -> tuple[int, int]:
    """Return a cell's line, from 1, and its column, from 0."""
    from openpyxl.utils import coordinate_to_tuple

    line, column = coordinate_to_tuple(ref)
    return line, column - 1


def _parse_merge(ref: str) -> _Merge:
    top, left = _cell_position(ref.partition(":")[0])
    bottom, right = _cell_position(ref.rpartition(":")[2])
    return _Merge(ref, range(top, bottom + 1), range(left, right + 1))


def _filled_down(rows: Iterator[RawRow], merges: Sequence[_Merge]) -> Iterator[RawRow]:
    """Yield the rows with each merged cell's value copied from its first row to the others."""
    starts: dict[int, list[_Merge]] = {}
    for merge in merges:
        starts.setdefault(merge.lines.start, []).append(merge)
    running: dict[int, tuple[_Merge, str]] = {}
    for line, cells in rows:
        running = {at: pair for at, pair in running.items() if line in pair[0].lines}
        filled = list(cells)
        if any(cells):
            for at, (_, text) in running.items():
                filled += [""] * (at + 1 - len(filled))
                filled[at] = text
        for merge in starts.get(line, ()):
            at = merge.columns.start
            # In the header, the cell is a heading and no value.
            if any(cells[at : at + 1]) and not has_known_header([(line, cells)]):
                running[at] = (merge, cells[at])
        yield line, filled


def _merge_notes(sheet: Sheet, merges: Sequence[_Merge]) -> Iterator[str]:
    """Yield a note on merged cells among the cards. Refuse a count merged over several rows."""
    lines = [row.line for row in sheet.rows]
    count_at = sheet.column(Role.COUNT)
    among_cards = []
    for merge in merges:
        covered = bisect_left(lines, merge.lines.stop) - bisect_left(lines, merge.lines.start)
        if covered > 1 and count_at in merge.columns:
            raise InputError(
                f"Line {merge.lines.start}: the merged cell {merge.ref} could count each of "
                "its rows or all of them; unmerge it."
            )
        if covered:
            among_cards.append(merge.ref)
    if among_cards:
        yield (
            "A merged cell was read into each of its rows, in its first column: "
            f"{some_of(among_cards)}."
        )


def _error_notes(sheet: Sheet, errors: Sequence[str]) -> Iterator[str]:
    """Yield a note on cells that hold errors such as #N/A. Refuse one that is a name or a count."""
    rows = {row.line: row for row in sheet.rows}
    kept = []
    for ref in errors:
        line, column = _cell_position(ref)
        if line not in rows or column >= len(sheet.roles):
            continue
        shown = rows[line].cells[column]
        if sheet.roles[column] in (Role.NAME, Role.COUNT):
            raise InputError(f"Line {line}: {ref} holds the error {quoted(shown)}; mend it.")
        kept.append(f"{ref} ({quoted(shown)})")
    if kept:
        yield f"Cells that hold an error were read as text: {some_of(kept)}."
