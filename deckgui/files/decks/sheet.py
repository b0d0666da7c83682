"""Rows read from a file, and the deck that they make once each column has its role."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, partial

from deckgui.core.cards import Cell, cell_number
from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.deck_list import DeckList, Entry
from deckgui.core.errors import InputError
from deckgui.core.words import cell_text, counted, quoted, some_of
from deckgui.files.decks.card_lines import copies_in
from deckgui.files.decks.cells import TOTAL_ROW, decimal_mark, read_cell, unguard
from deckgui.files.decks.columns import unguard_heading
from deckgui.files.decks.headings import Zone

# Cards with no names are called by their cells, as "Red 7" is, if they have no more than this.
_MOST_CELLS_IN_A_NAME = 3
_MAY_BE_COUNT = re.compile(
    r"#|n|x|total|num(ber)?|freq(uency)?|.*(count|qty|quantity|copies|amount).*"
)


class Role(StrEnum):
    NAME = "Name"
    COUNT = "Count"
    ATTRIBUTE = "Attribute"
    IGNORED = "Leave out"


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    zone: Zone = Zone.DECK


class at_line(AbstractContextManager[None]):
    """Names the line in an error. As a generator it would cost more than reading the line."""

    def __init__(self, line: int) -> None:
        self._line = line

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, InputError):
            message = str(error)
            raise InputError(f"Line {self._line}: {message[0].lower()}{message[1:]}") from None


def not_a_deck() -> InputError:
    return InputError("This is not a deck list; export the deck as text, CSV or xlsx.")


def too_many_cards() -> InputError:
    return InputError(f"A deck holds at most {MAX_CARDS:,} cards, and this list has more.")


@dataclass(frozen=True, kw_only=True)
class Tabs:
    """A workbook's sheets, the one that was read, and the way to read another."""

    titles: tuple[str, ...]
    chosen: str
    open: Callable[[str], "Sheet"]

    @property
    def others(self) -> str:
        return some_of([quoted(title) for title in self.titles if title != self.chosen])


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """`roles` are a guess that the user may correct.

    A sheet with a `fault` makes no deck, but its workbook's other sheets can still be chosen.
    """

    name: str
    headings: tuple[str, ...] = ()
    roles: tuple[Role, ...] = ()
    rows: tuple[Row, ...] = ()
    notes: tuple[str, ...] = ()
    point_is_safe: bool = True  # False where 1.234 may well mean 1234
    takes_outside_cards: bool = False  # puts the sideboard and its like below the deck
    tabs: Tabs | None = None
    fault: str = ""

    @classmethod
    def of(cls, deck: Deck) -> "Sheet":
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

    def noting(self, *notes: str) -> "Sheet":
        return replace(self, notes=(*notes, *self.notes))

    def column(self, role: Role) -> int | None:
        found = [at for at, own in enumerate(self.roles) if own is role]
        if len(found) > 1:
            first, second = (f"{quoted(self.headings[at])} (column {at + 1})" for at in found[:2])
            raise InputError(f"Both {first} and {second} could be the {role.lower()}; keep one.")
        return found[0] if found else None

    def read(self) -> tuple[Deck, list[str]]:
        """The deck, and a note on everything that was left out or assumed."""
        try:
            return self._read()
        except InputError as error:
            if self.tabs is None:
                raise
            others = f"; the workbook also has {self.tabs.others}" if self.tabs.others else ""
            place = f"That is in the sheet {quoted(self.tabs.chosen)}{others}."
            raise InputError(f"{error} {place}") from None

    def _read(self) -> tuple[Deck, list[str]]:
        if self.fault:
            raise InputError(self.fault)
        if not self.rows:
            raise InputError("There are no cards in this list.")
        reading = _Reading(self)
        listed = reading.deck_list()
        return listed.deck(self.name), [*reading.notes, *_text_among_numbers(listed)]


class _Reading:
    """One pass down a sheet's rows."""

    def __init__(self, sheet: Sheet) -> None:
        self.notes = list(sheet.notes)
        self._sheet = sheet
        self._name_at = sheet.column(Role.NAME)
        self._count_at = sheet.column(Role.COUNT)
        self._kept = [at for at, role in enumerate(sheet.roles) if role is Role.ATTRIBUTE]
        self._headings = _distinct([unguard_heading(sheet.headings[at]) for at in self._kept])
        self._rows = [row for row in sheet.rows if row.zone is Zone.DECK]
        numeric = [at for at in (*self._kept, self._count_at) if at is not None]
        self._mark = decimal_mark({row.cells[at] for row in self._rows for at in numeric})
        # A column repeats its few values.
        self._read_cell = cache(
            partial(read_cell, mark=self._mark, point_is_safe=sheet.point_is_safe)
        )
        self._has_faces = {"rank", "suit"} <= set(self._headings)
        self._size = 0
        self._outside = [
            row for row in sheet.rows if row.zone is not Zone.DECK and not self._says_total(row)
        ]
        self._outside_size = sum(map(self._copies, self._outside))

    def deck_list(self) -> DeckList:
        if self._name_at is None and not self._has_faces:
            if self._count_at is None or not 1 < len(self._kept) <= _MOST_CELLS_IN_A_NAME:
                raise InputError('No column holds the cards\' names; head one of them "name".')
            self.notes.append("No column holds names, so each card is called by its cells.")
        taken = self._outside if self._sheet.takes_outside_cards else []
        outside = "" if taken else self._describe_outside()
        if outside:
            self.notes.append(f"Cards outside the deck were left out: {outside}.")
        if self._count_at is None:
            self.notes += self._no_count_notes()
        entries = []
        for row in (*self._rows, *taken):
            with at_line(row.line):
                entry = self._entry(row)
            if entry:
                entries.append(entry)
                self._size += entry.count
            if self._size > MAX_CARDS:
                raise too_many_cards()
        if not entries and outside:
            raise InputError(f"There are no cards in the deck, only outside it: {outside}.")
        if not entries:
            raise InputError("There are no cards in this list.")
        return DeckList(self._headings, tuple(entries))

    def _no_count_notes(self) -> Iterator[str]:
        yield "There is no count column, so each row is one card."
        for at, heading in zip(self._kept, self._headings, strict=True):
            cells = {row.cells[at] for row in self._rows} - {""}
            if _MAY_BE_COUNT.fullmatch(heading) and cells and all(map(str.isdecimal, cells)):
                yield f'If {quoted(heading)} holds the copies of each card, head it "count".'

    def _says_total(self, row: Row) -> bool:
        return self._name_at is not None and bool(TOTAL_ROW.fullmatch(row.cells[self._name_at]))

    def _copies(self, row: Row) -> int:
        return 1 if self._count_at is None else copies_in(row.cells[self._count_at].strip("x× "))

    def _describe_outside(self) -> str:
        zones = defaultdict(list)
        for row in self._outside:
            zones[row.zone].append(row)
        return ", ".join(f"{zone} ({self._describe(rows)})" for zone, rows in zones.items())

    def _describe(self, rows: Sequence[Row]) -> str:
        size = counted(sum(map(self._copies, rows)), "card")
        first = "" if self._name_at is None else f"{quoted(rows[0].cells[self._name_at])} on "
        return f"{size}, from {first}line {rows[0].line}"

    def _entry(self, row: Row) -> Entry | None:
        """None, with a note, for a total or a card with no copies."""
        cells = tuple(self._read_cell(row.cells[at]) for at in self._kept)
        name = self._name_from(cells) if self._name_at is None else row.cells[self._name_at]
        written = None if self._count_at is None else row.cells[self._count_at]
        if self._is_total(row, name, written):
            self.notes.append(f"Line {row.line} is a total, and was left out.")
            return None
        if not name:
            raise InputError("This row has no card name.")
        count = 1 if written is None else read_count_cell(written, name, self._mark)
        if not count:
            self.notes.append(f"Line {row.line} has no copies of {quoted(name)}.")
            return None
        return Entry(unguard(name), count, cells)

    def _name_from(self, cells: Sequence[Cell]) -> str:
        if not self._has_faces:
            return " ".join(cell_text(cell) for cell in cells if cell != "")
        written = (cells[self._headings.index(word)] for word in ("rank", "suit"))
        rank, suit = (cell_number(cell) or cell for cell in written)
        return f"{rank} of {suit}" if suit != "" else str(rank)

    def _is_total(self, row: Row, name: str, count: str | None) -> bool:
        label = name or next((cell for cell in row.cells if cell), "")
        called_total = bool(TOTAL_ROW.fullmatch(label))
        is_last = bool(self._rows) and row is self._rows[-1]
        if not self._size or not (called_total or (is_last and not name)):
            return False
        if not count:
            return called_total and (is_last or count is not None)
        if self._adds_up(count):
            return True
        if called_total and is_last:
            held = counted(self._size, "card")
            raise InputError(f"The total says {count}, but the rows hold {held}.")
        if called_total:
            raise InputError(f"{quoted(label)} may be a subtotal; if it is a card, write '{label}.")
        return False

    def _adds_up(self, count: str) -> bool:
        sizes = (self._size, self._size + self._outside_size)
        digits = count.replace(",", "").replace(".", "")
        return copies_in(digits) in sizes or read_cell(count, self._mark) in sizes


def read_count_cell(text: str, name: str, mark: str | None = None) -> int:
    if copies := copies_in(text):
        return copies
    count = cell_number(read_cell(text.lower().strip("x× "), mark, point_is_safe=False))
    if not isinstance(count, int) or count < 0:
        written = quoted(text) if text else "empty"
        raise InputError(f"The count of {quoted(name)} is {written}, not a whole number of cards.")
    return count


def _text_among_numbers(listed: DeckList) -> Iterator[str]:
    for at, heading in enumerate(listed.headings):
        filled = [entry for entry in listed.entries if entry.cells[at] != ""]
        texts = [entry for entry in filled if cell_number(entry.cells[at]) is None]
        if 0 < len(texts) <= len(filled) / 2 and heading != "rank":
            odd = f"{quoted(texts[0].name)} has {quoted(str(texts[0].cells[at]))}"
            yield f"The column {quoted(heading)} is text, not numbers, because {odd}."


def _distinct(headings: Sequence[str]) -> tuple[str, ...]:
    """In lower case, with a number after any that is taken."""
    taken = ["name", "count"]
    for heading in map(str.lower, headings):
        options = (heading, *(f"{heading} {n}" for n in range(2, len(taken) + 3)))
        taken.append(next(option for option in options if option not in taken))
    return tuple(taken[2:])
