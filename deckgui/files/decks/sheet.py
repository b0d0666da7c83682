"""The `Sheet` of rows that every deck reader returns, and building a deck from it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache, partial
from typing import NamedTuple

from deckgui.core.cards import Cell, cell_number
from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.deck_list import DeckList, Entry
from deckgui.core.errors import InputError
from deckgui.core.words import cell_text, counted, quoted, some_of
from deckgui.files.decks.cells import (
    MAYBE_TOTAL,
    TOTAL_ROW,
    count_or_zero,
    decimal_mark,
    read_cell,
    read_count_cell,
    unescape_cell,
)
from deckgui.files.decks.zones import Zone

# Cards with no names are called by their cells, as "Red 7" is, if they have no more than this.
_MOST_CELLS_IN_A_NAME = 3


class Role(StrEnum):
    """What a column means. The value is its label in the import preview."""

    NAME = "Name"
    COUNT = "Count"
    ATTRIBUTE = "Attribute"
    IGNORED = "Leave out"


class Row(NamedTuple):
    """The cells of one row, with its line number in the file and the zone that it belongs to."""

    line: int
    cells: tuple[str, ...]
    zone: Zone = Zone.DECK


class at_line(AbstractContextManager[None]):
    """A context manager that puts a line number before the message of any InputError.

    It is a class because `contextmanager` would cost more than reading the line.
    """

    def __init__(self, line: int) -> None:
        self._line = line

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, InputError):
            message = str(error)
            raise InputError(f"Line {self._line}: {message[0].lower()}{message[1:]}") from None


def not_a_deck() -> InputError:
    return InputError("This is not a deck list; export the deck as text, CSV or xlsx.")


def no_cards() -> InputError:
    return InputError("There are no cards in this list.")


def too_many_cards() -> InputError:
    return InputError(f"A deck holds at most {MAX_CARDS:,} cards, and this list has more.")


def wrong_total(line: int, stated: int, held: int) -> InputError:
    return InputError(
        f"Line {line} says {stated:,}, but the list holds {counted(held, 'card')} there; "
        "correct the cards or that number."
    )


@dataclass(frozen=True, kw_only=True)
class Tabs:
    """The titles of a workbook's sheets, the one that was read, and a function to read another."""

    titles: tuple[str, ...]
    chosen: str
    open: Callable[[str], "Sheet"]

    @property
    def others(self) -> str:
        """The titles of the sheets that were not read, for a message."""
        return some_of([quoted(title) for title in self.titles if title != self.chosen])


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A deck file as rows of text, with a role for each column.

    A sheet with a `fault` makes no deck, but the user can go on from it: `tabs` opens a workbook's
    other sheets, and `open_as` one of the fault's readings.
    """

    name: str
    headings: tuple[str, ...] = ()
    roles: tuple[Role, ...] = ()
    rows: tuple[Row, ...] = ()
    notes: tuple[str, ...] = ()
    stated_sizes: tuple[tuple[int, int], ...] = ()  # the line, and the cards that it announces
    point_is_decimal: bool = True  # False where 1.234 may well mean 1234
    takes_outside_cards: bool = False  # puts the sideboard and its like below the deck
    tabs: Tabs | None = None
    fault: InputError | None = None
    read_as: str | None = None  # the reading that the user chose
    open_as: Callable[[str], "Sheet"] | None = field(default=None, compare=False)

    @classmethod
    def of(cls, deck: Deck) -> "Sheet":
        """Return the sheet that lists a deck's cards."""
        listed = DeckList.of(deck)
        rows = ((e.name, str(e.count), *map(cell_text, e.cells)) for e in listed.entries)
        return cls(
            name=deck.name,
            headings=("name", "count", *listed.headings),
            roles=(Role.NAME, Role.COUNT, *[Role.ATTRIBUTE] * len(listed.headings)),
            rows=tuple(Row(line, cells) for line, cells in enumerate(rows, 1)),
        )

    @property
    def has_outside_cards(self) -> bool:
        return any(row.zone is not Zone.DECK for row in self.rows)

    def with_notes(self, *notes: str) -> "Sheet":
        return replace(self, notes=(*notes, *self.notes))

    def column(self, role: Role) -> int | None:
        """Return the one column with this role, if there is one."""
        found = [at for at, own in enumerate(self.roles) if own is role]
        if len(found) > 1:
            first, second = (f"{quoted(self.headings[at])} (column {at + 1})" for at in found[:2])
            raise InputError(f"Both {first} and {second} could be the {role.lower()}; keep one.")
        return found[0] if found else None

    def read(self) -> tuple[Deck, list[str]]:
        """Build the deck. Return it with notes that say what was left out."""
        try:
            if self.fault:
                raise self.fault
            builder = _DeckBuilder(self)
            listed = builder.deck_list()
            return listed.deck(self.name), [*builder.notes, *_text_among_numbers(listed)]
        except InputError as error:
            if self.tabs is None:
                raise
            others = f"; the workbook also has {self.tabs.others}" if self.tabs.others else ""
            place = f"That is in the sheet {quoted(self.tabs.chosen)}{others}."
            raise InputError(f"{error.message} {place}", readings=error.readings) from None


class _DeckBuilder:
    """Turns a sheet's rows into the entries of a deck list, and checks its totals."""

    def __init__(self, sheet: Sheet) -> None:
        self.notes = list(sheet.notes)
        self._sheet = sheet
        self._name_at = sheet.column(Role.NAME)
        self._count_at = sheet.column(Role.COUNT)
        self._kept = [at for at, role in enumerate(sheet.roles) if role is Role.ATTRIBUTE]
        self._headings = _distinct([sheet.headings[at].removeprefix("'") for at in self._kept])
        self._rows = [row for row in sheet.rows if row.zone is Zone.DECK]
        numeric = [at for at in (*self._kept, self._count_at) if at is not None]
        self._mark = decimal_mark({row.cells[at] for row in self._rows for at in numeric})
        # A column repeats its few values.
        self._read_cell = cache(
            partial(read_cell, mark=self._mark, point_is_decimal=sheet.point_is_decimal)
        )
        self._made_names: dict[tuple[Cell, ...], str] = {}
        self._size = 0
        self._size_at_last_total = 0
        self._outside = [
            row for row in sheet.rows if row.zone is not Zone.DECK and not self._says_total(row)
        ]
        self._outside_size = sum(map(self._copies, self._outside))

    def deck_list(self) -> DeckList:
        entries = self._entries(self._rows)
        for line, size in self._sheet.stated_sizes:
            if size not in (self._size, self._size + self._outside_size):
                raise wrong_total(line, size, self._size)
        if self._sheet.takes_outside_cards:
            entries += self._entries(self._outside)
        elif self._outside:
            outside = self._describe_outside()
            if not entries:
                raise InputError(f"There are no cards in the deck, only outside it: {outside}.")
            self.notes.append(f"Cards outside the deck were left out: {outside}.")
        if not entries:
            raise no_cards()
        return DeckList(self._headings, tuple(entries))

    def _entries(self, rows: Sequence[Row]) -> list[Entry]:
        entries = []
        for row in rows:
            if self._is_total(row):
                self._size_at_last_total = self._size
                continue
            with at_line(row.line):
                entry = self._entry(row)
            if entry.count:
                entries.append(entry)
            else:
                self.notes.append(f"Line {row.line} has no copies of {quoted(entry.name)}.")
            self._size += entry.count
            if self._size > MAX_CARDS:
                raise too_many_cards()
        return entries

    def _entry(self, row: Row) -> Entry:
        cells = tuple(self._read_cell(row.cells[at]) for at in self._kept)
        name = self._name_from(cells) if self._name_at is None else row.cells[self._name_at]
        if not name:
            raise InputError("This row has no card name.")
        if self._count_at is None:
            return Entry(unescape_cell(name), 1, cells)
        count = read_count_cell(row.cells[self._count_at], name, self._mark)
        return Entry(unescape_cell(name), count, cells)

    def _name_from(self, cells: tuple[Cell, ...]) -> str:
        """Return a name for a card that has none: `7 of hearts`, `Red 7` or `Card 12`."""
        if "rank" in self._headings and "suit" in self._headings:
            written = (cells[self._headings.index(word)] for word in ("rank", "suit"))
            rank, suit = (cell_number(cell) or cell for cell in written)
            return f"{rank} of {suit}" if rank != "" != suit else f"{rank}{suit}"
        if len(cells) <= _MOST_CELLS_IN_A_NAME or not any(cell != "" for cell in cells):
            return " ".join(cell_text(cell) for cell in cells if cell != "")
        return self._made_names.setdefault(cells, f"Card {len(self._made_names) + 1}")

    def _copies(self, row: Row) -> int:
        return (
            1 if self._count_at is None else count_or_zero(row.cells[self._count_at].strip("x× "))
        )

    def _describe_outside(self) -> str:
        zones = defaultdict(list)
        for row in self._outside:
            zones[row.zone].append(row)
        return ", ".join(f"{zone} ({self._describe(rows)})" for zone, rows in zones.items())

    def _describe(self, rows: Sequence[Row]) -> str:
        size = counted(sum(map(self._copies, rows)), "card")
        first = "" if self._name_at is None else f"{quoted(rows[0].cells[self._name_at])} on "
        return f"{size}, from {first}line {rows[0].line}"

    def _says_total(self, row: Row) -> bool:
        name = "" if self._name_at is None else row.cells[self._name_at]
        return bool(TOTAL_ROW.fullmatch(name or next(filter(None, row.cells), "")))

    def _is_total(self, row: Row) -> bool:
        """Return whether a row is the total of those above. Refuse a stated total that is wrong."""
        says_total = self._says_total(row)
        is_last = bool(self._rows) and row is self._rows[-1]
        if not self._size:
            return False
        if self._count_at is None:
            return says_total and is_last
        count = row.cells[self._count_at]
        labels = self._kept if self._name_at is None else [self._name_at]
        label = "".join(row.cells[at] for at in labels)
        if not (says_total or not label or (label[0] != "'" and MAYBE_TOTAL.search(label))):
            return False
        stated = count_or_zero(count.replace(",", "").replace(".", "").replace(" ", ""))
        sums = (self._size, self._size + self._outside_size, self._size - self._size_at_last_total)
        if count and (stated in sums or read_cell(count, self._mark) in sums):
            return True
        if count and says_total:
            raise wrong_total(row.line, stated, self._size)
        return says_total


def _text_among_numbers(listed: DeckList) -> Iterator[str]:
    """Yield a note for each column in which a few cells of text stand among numbers."""
    for at, heading in enumerate(listed.headings):
        filled = [entry for entry in listed.entries if entry.cells[at] != ""]
        texts = [entry for entry in filled if cell_number(entry.cells[at]) is None]
        if 0 < len(texts) <= len(filled) / 2 and heading != "rank":
            odd = f"{quoted(texts[0].name)} has {quoted(str(texts[0].cells[at]))}"
            yield f"The column {quoted(heading)} is text, not numbers, because {odd}."


def _distinct(headings: Sequence[str]) -> tuple[str, ...]:
    """Return the headings in lower case, with a number after any that is taken."""
    taken = ["name", "count"]
    for heading in map(str.lower, headings):
        options = (heading, *(f"{heading} {n}" for n in range(2, len(taken) + 3)))
        taken.append(next(option for option in options if option not in taken))
    return tuple(taken[2:])
