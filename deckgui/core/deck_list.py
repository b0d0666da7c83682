"""A deck as the rows of a list: what the editor edits, and what files hold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from deckgui.core.cards import Card, Cell, CodedCard, CustomCard
from deckgui.core.deck import Deck, check_size
from deckgui.core.errors import InputError
from deckgui.core.faces import with_faces
from deckgui.core.tags import TAGS, column_tags, find_tags, keywords, split_tags, tags_cell
from deckgui.core.words import cell_text, quoted

MAX_COLUMNS = 100
MAX_TEXT = 2000
_OF_A_FACE = ("rank", "suit", "value")


@dataclass(frozen=True)
class Entry:
    """Copies of one card that lie together, with a cell for each of the list's headings."""

    name: str
    count: int
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class DeckList:
    """A deck as a table: a row for each run of equal cards, and a column for each heading."""

    headings: tuple[str, ...]
    entries: tuple[Entry, ...]

    @classmethod
    def of(cls, deck: Deck) -> "DeckList":
        entries = []
        empty = ("",) * len(deck.headings)
        for card, copies in groupby(deck):
            cells = tuple(map(card.attributes.get, deck.headings, empty))
            entries.append(Entry(card.name, len(list(copies)), cells))
        return cls(deck.headings, tuple(entries))

    @property
    def size(self) -> int:
        return sum(entry.count for entry in self.entries)

    def deck(self, name: str, edited_from: Deck | None = None) -> Deck:
        """Return the list as a deck. A row that describes a built-in card becomes that card.

        It shares its unchanged cards with `edited_from`, so that keeping both costs little.
        """
        check_size(self.size)
        if len(self.headings) > MAX_COLUMNS:
            raise InputError(f"A deck has at most {MAX_COLUMNS} columns.")
        if edited_from is None:
            return self._deck_of(self._cards(), name)
        if self._differs_only_in_counts(edited_from.cached(DeckList.of)):  # No row is read again.
            deck = self._deck_of([card for card, _ in groupby(edited_from)], name)
            if all(entry.count for entry in self.entries):
                deck.set_cached(DeckList.of, self)
            return deck
        own = {card: card for card in edited_from}
        return self._deck_of([own.get(card, card) for card in self._cards()], name)

    def _deck_of(self, card_of_row: Sequence[Card], name: str) -> Deck:
        rows = zip(card_of_row, self.entries, strict=True)
        return Deck(tuple(card for card, entry in rows for _ in range(entry.count)), name)

    def _cards(self) -> list[Card]:
        """Return a card for each row."""
        # Cards share their equal cells, which would otherwise take most of a deck's memory.
        shared: dict[tuple[str, Cell], tuple[str, Cell]] = {}
        custom = []
        for entry in self.entries:
            cells = list(zip(self.headings, entry.cells, strict=True))
            custom.append(CustomCard(entry.name, cells=tuple(map(shared.setdefault, cells, cells))))
        return with_faces(custom)

    def _differs_only_in_counts(self, other: "DeckList") -> bool:
        mine, theirs = ([(e.name, e.cells) for e in each.entries] for each in (self, other))
        return self.headings == other.headings and mine == theirs

    def column(self, heading: str) -> list[Cell]:
        """A cell for each row; all are empty if there is no such column."""
        if heading not in self.headings:
            return [""] * len(self.entries)
        at = self.headings.index(heading)
        return [entry.cells[at] for entry in self.entries]

    def with_column(self, heading: str) -> "DeckList":
        heading = clean_text(heading).lower()
        if not heading:
            raise InputError("A column needs a name.")
        if heading in ("name", "count", *self.headings):
            raise InputError(f"There is already a column {quoted(heading)}.")
        entries = tuple(replace(entry, cells=(*entry.cells, "")) for entry in self.entries)
        return DeckList((*self.headings, heading), entries)

    def without_column(self, heading: str) -> "DeckList":
        if heading in _OF_A_FACE:
            self._keep_faces(range(len(self.entries)), heading)
        at = self.headings.index(heading)
        entries = tuple(replace(e, cells=e.cells[:at] + e.cells[at + 1 :]) for e in self.entries)
        return DeckList(self.headings[:at] + self.headings[at + 1 :], entries)

    def _keep_faces(self, rows: Iterable[int], heading: str) -> None:
        """Refuse to remove a column's value from rows whose built-in face fixes it."""
        cards = self._cards()
        for card in (cards[row] for row in rows):
            if isinstance(card, CodedCard):
                raise InputError(
                    f"The {heading} of {quoted(card.name)} comes with its face, so it cannot be "
                    "removed. To make it a card of your own, give it another name."
                )

    def with_cells(self, rows: Sequence[int], heading: str, cell: Cell) -> "DeckList":
        """Set a column in these rows, adding the column if it is new."""
        if cell == "" and heading in ("rank", "suit"):
            self._keep_faces(rows, heading)
        return self._with_cells(heading, dict.fromkeys(rows, cell))

    def _with_cells(self, heading: str, by_row: Mapping[int, Cell]) -> "DeckList":
        listed = self if heading in self.headings else self.with_column(heading)
        at = listed.headings.index(heading) if listed is self else len(self.headings)
        entries = list(listed.entries)
        for row, cell in by_row.items():
            cells = entries[row].cells
            entries[row] = replace(entries[row], cells=(*cells[:at], cell, *cells[at + 1 :]))
        return replace(listed, entries=tuple(entries))

    def with_counts(self, by_row: Mapping[int, int]) -> "DeckList":
        entries = list(self.entries)
        for row, count in by_row.items():
            entries[row] = replace(entries[row], count=count)
        return replace(self, entries=tuple(entries))

    def with_entry(self, row: int, entry: Entry) -> "DeckList":
        if not entry.name:
            raise InputError("A card needs a name.")
        return replace(self, entries=(*self.entries[:row], entry, *self.entries[row + 1 :]))

    def tagged_rows(self) -> dict[str, frozenset[int]]:
        """Each tag, from whichever column, and the rows that have it."""
        return find_tags({heading: self.column(heading) for heading in self.headings})

    def with_tag(self, rows: Sequence[int], tag: str) -> "DeckList":
        """Add a tag, or several with commas between, to what these rows have."""
        if not keywords(tag, TAGS):
            raise InputError("A tag needs a letter in it.")
        cells = self.column(TAGS)
        written = (piece for cell in dict.fromkeys(cells) for piece in split_tags(cell_text(cell)))
        spellings = {piece.casefold(): piece for piece in written}
        tags = [spellings.get(piece.casefold(), piece) for piece in split_tags(tag)]
        added = {row: tags_cell([*split_tags(cell_text(cells[row])), *tags]) for row in rows}
        return self._with_cells(TAGS, {row: clean_text(cell) for row, cell in added.items()})

    def without_tag(self, rows: Sequence[int], tag: str) -> "DeckList":
        """Remove a tag from these rows, in every column that lists it."""
        changed = self
        for heading in self.headings:
            cells = self.column(heading)
            tags_of = column_tags(heading, cells)
            having = [row for row in rows if tag in tags_of.get(str(cells[row]), ())]
            left = {row: _cell_without(str(cells[row]), tag, heading) for row in having}
            changed = changed._with_cells(heading, left)
        has_no_tags = TAGS in changed.headings and set(changed.column(TAGS)) == {""}
        return changed.without_column(TAGS) if has_no_tags else changed

    def with_cells_of(self, old: "DeckList") -> "DeckList":
        """Return this list with the tags and columns that its cards had in an `old` version."""
        old_rows = self._rows_in(old)
        merged = self
        for heading in old.headings if old_rows else ():
            before = old.column(heading)
            now = self.column(heading)
            kept = {row: before[was] for row, was in old_rows.items() if before[was] != ""}
            if heading == TAGS:
                kept = {
                    row: tags_cell(split_tags(f"{cell}, {now[row]}")) for row, cell in kept.items()
                }
            else:
                kept = {row: cell for row, cell in kept.items() if now[row] == ""}
            merged = merged._with_cells(heading, kept) if kept else merged
        return merged

    def names_not_in(self, other: "DeckList") -> list[str]:
        shared = self._rows_in(other)
        return list({e.name: None for row, e in enumerate(self.entries) if row not in shared})

    def is_version_of(self, old: "DeckList") -> bool:
        """Whether most of its rows are in the other list too."""
        names = {entry.name.casefold() for entry in old.entries}
        return 2 * sum(entry.name.casefold() in names for entry in self.entries) > len(self.entries)

    def _rows_in(self, old: "DeckList") -> dict[int, int]:
        """Each row's place in another version of the list. Namesakes pair off in order."""
        by_name = defaultdict(list)
        for row, entry in enumerate(old.entries):
            by_name[entry.name.casefold()].append(row)
        seen: Counter[str] = Counter()
        found = {}
        for row, name in enumerate(entry.name.casefold() for entry in self.entries):
            if namesakes := by_name.get(name):
                found[row] = namesakes[min(seen[name], len(namesakes) - 1)]
                seen[name] += 1
        return found

    def with_new_card(self) -> "DeckList":
        taken = {entry.name for entry in self.entries}
        name = next(n for i in range(1, len(taken) + 2) if (n := f"New card {i}") not in taken)
        return self.with_entry(len(self.entries), Entry(name, 1, ("",) * len(self.headings)))

    def without_rows(self, rows: Sequence[int]) -> "DeckList":
        gone = set(rows)
        return replace(self, entries=tuple(e for i, e in enumerate(self.entries) if i not in gone))


def _cell_without(cell: str, tag: str, heading: str) -> str:
    left = tags_cell(piece for piece in split_tags(cell) if piece.casefold() != tag)
    if tag in keywords(left, heading):
        raise InputError(
            f"{quoted(tag)} is part of {quoted(cell)}, in the column {quoted(heading)}; "
            "change it there."
        )
    return left


def clean_text(text: str) -> str:
    """Return the text without stray spaces, line breaks or invisible characters."""
    if len(text) > MAX_TEXT:
        raise InputError(f"{quoted(text)} is longer than {MAX_TEXT:,} characters.")
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())
