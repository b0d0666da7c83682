"""xlsx workbooks: choosing the sheet, and owning up to what a sheet does not show."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import IO, TYPE_CHECKING, Any

from deckgui.core.errors import InputError
from deckgui.core.words import number_text, quoted, some_of, suggestion
from deckgui.files.decks.sheet import Role, Sheet, Tabs
from deckgui.files.decks.spreadsheet import RawRow, names_its_cards, sheet_of_rows
from deckgui.files.text import check_bytes

if TYPE_CHECKING:
    from openpyxl import Workbook

# Empty cells take no bytes, so a small file can hold more than is worth walking through.
_MOST_CELLS = 3_000_000


@dataclass(frozen=True)
class _Merge:
    """`columns` count from 0, and `lines` from 1."""

    label: str
    lines: range
    columns: range


@dataclass
class _Quirks:
    """What a sheet's values leave untold. Cells are by their labels, such as B2."""

    hidden_lines: set[int] = field(default_factory=set)
    merges: list[_Merge] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    unsaved: list[str] = field(default_factory=list)
    results: set[str] = field(default_factory=set)


def read_workbook(data: bytes, name: str, limit: int, title: str | None = None) -> Sheet:
    """The sheet with this title, or else the one that the workbook opens on."""
    with _opened(data, limit) as book:
        titles = tuple(page.title for page in _visible_first(book))
        chosen = _default_title(book) if title is None else _find_title(title, titles)
        try:
            sheet = _read_page(book[chosen], name)
        except InputError as error:
            sheet = Sheet(name=name, fault=str(error))
    tabs = Tabs(titles=titles, chosen=chosen, open=lambda to: read_workbook(data, name, limit, to))
    if tabs.others:
        note = f"Of {len(titles)} sheets, only {quoted(chosen)} was read, and not {tabs.others}."
        sheet = sheet.noting(note)
    return replace(sheet, tabs=tabs)


@contextmanager
def _opened(data: bytes, limit: int) -> Iterator["Workbook"]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        check_bytes(unpacked, limit, "A workbook, unpacked,")
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles that it skips.
            yield load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except InputError:
        raise
    except Exception:  # A damaged workbook can fail anywhere in zipfile, XML or openpyxl.
        raise InputError("This is not a readable xlsx workbook; save it as xlsx or CSV.") from None


def _visible_first(book: "Workbook") -> list[Any]:
    return sorted(book.worksheets, key=lambda page: page.sheet_state != "visible")


def _find_title(title: str, titles: Sequence[str]) -> str:
    by_key = {known.strip().casefold(): known for known in titles}
    if found := title if title in titles else by_key.get(title.strip().casefold()):
        return found
    advice = suggestion(title, titles) or f" It has {some_of([quoted(t) for t in titles])}."
    raise InputError(f"This workbook has no sheet {quoted(title)}.{advice}")


def _default_title(book: "Workbook") -> str:
    """The active sheet, unless it has no column of names and another visible one has."""
    pages = [page for page in book.worksheets if page.sheet_state == "visible"] or book.worksheets
    pages = sorted(pages, key=lambda page: page is not book.active)
    for page in pages:
        with suppress(InputError):  # It is reported if this sheet is the one that is read.
            if names_its_cards(_raw_rows(page)):
                return page.title
    filled = (page for page in pages if any(any(cells) for _, cells in _raw_rows(page)))
    return next(filled, pages[0]).title


def _raw_rows(page: Any) -> Iterator[RawRow]:
    page.reset_dimensions()  # Some programs write wrong ones.
    cells = 0
    for line, row in enumerate(page.rows, 1):
        cells += len(row) + 1
        if cells > _MOST_CELLS:
            raise InputError("This workbook has too many cells to be a deck.")
        yield line, [_cell_text(cell) for cell in row]


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, float):
        text = number_text(value)
        # A fourth decimal makes plain that the point is no thousands mark.
        return text + "0" if re.search(r"\.[0-9]{3}$", text) else text
    if type(value) is int and value >= 0 and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))  # Shown as 007.
    return str(value)


def _read_page(page: Any, name: str) -> Sheet:
    with page._get_source() as source:  # openpyxl's fast reader tells nothing of these.
        quirks = _find_quirks(source)
    if quirks.unsaved:
        line, _ = _place(quirks.unsaved[0])
        raise InputError(
            f"Line {line}: a formula has no saved result, in {quirks.unsaved[0]}; "
            "open the workbook in a spreadsheet and save it again."
        )
    sheet = sheet_of_rows(_filled_down(_raw_rows(page), quirks.merges), name)
    notes = [*_merge_notes(sheet, quirks.merges), *_error_notes(sheet, quirks.errors)]
    if hidden := [str(row.line) for row in sheet.rows if row.line in quirks.hidden_lines]:
        notes.append(f"Hidden rows were read like the others: {some_of(hidden)}.")
    if quirks.results == {"0"}:
        notes.append(
            "Every formula's saved result is 0; if a program wrote the workbook, "
            "open it in a spreadsheet and save it again."
        )
    return sheet.noting(*notes)


def _find_quirks(source: IO[bytes]) -> _Quirks:
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils import get_column_letter

    quirks = _Quirks()
    line = 0
    for _, element in iterparse(source):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            quirks.merges.append(_merge(element.get("ref", "")))
        elif tag == "row":
            line = int(element.get("r", line + 1))
            if element.get("hidden") in ("1", "true"):
                quirks.hidden_lines.add(line)
            for column, cell in enumerate(element, 1):
                if len(cell):
                    _check_cell(cell, cell.get("r") or f"{get_column_letter(column)}{line}", quirks)
            element.clear()
    return quirks


def _check_cell(cell: Any, label: str, quirks: _Quirks) -> None:
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    if cell.get("t") == "e":
        quirks.errors.append(label)
    elif "f" in parts:
        is_empty_text = cell.get("t") in ("str", "inlineStr") and len(parts) > 1
        if parts.get("v") or is_empty_text:
            quirks.results.add(parts.get("v") or "")
        else:
            quirks.unsaved.append(label)


def _place(label: str) -> tuple[int, int]:
    """A cell's line, from 1, and its column, from 0."""
    from openpyxl.utils import coordinate_to_tuple

    line, column = coordinate_to_tuple(label)
    return line, column - 1


def _merge(label: str) -> _Merge:
    top, left = _place(label.partition(":")[0])
    bottom, right = _place(label.rpartition(":")[2])
    return _Merge(label, range(top, bottom + 1), range(left, right + 1))


def _filled_down(rows: Iterator[RawRow], merges: Sequence[_Merge]) -> Iterator[RawRow]:
    """A cell merged over several rows is stored in the first, and meant for each."""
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
            if any(cells[at : at + 1]) and not names_its_cards([(line, cells)]):
                running[at] = (merge, cells[at])
        yield line, filled


def _merge_notes(sheet: Sheet, merges: Sequence[_Merge]) -> Iterator[str]:
    lines = [row.line for row in sheet.rows]
    count_at = sheet.column(Role.COUNT)
    among_cards = []
    for merge in merges:
        covered = bisect_left(lines, merge.lines.stop) - bisect_left(lines, merge.lines.start)
        if covered > 1 and count_at in merge.columns:
            raise InputError(
                f"Line {merge.lines.start}: the merged cell {merge.label} could count each of "
                "its rows or all of them; unmerge it."
            )
        if covered:
            among_cards.append(merge.label)
    if among_cards:
        yield (
            "A merged cell was read into each of its rows, in its first column: "
            f"{some_of(among_cards)}."
        )


def _error_notes(sheet: Sheet, errors: Sequence[str]) -> Iterator[str]:
    rows = {row.line: row for row in sheet.rows}
    kept = []
    for label in errors:
        line, column = _place(label)
        if line not in rows or column >= len(sheet.roles):
            continue
        shown = rows[line].cells[column]
        if sheet.roles[column] in (Role.NAME, Role.COUNT):
            raise InputError(f"Line {line}: {label} holds the error {quoted(shown)}; mend it.")
        kept.append(f"{label} ({quoted(shown)})")
    if kept:
        yield f"Cells that hold an error were read as text: {some_of(kept)}."
