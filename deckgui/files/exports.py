"""Decks and figures as CSV that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType

from deckgui.core.deck import Deck
from deckgui.core.deck_list import DeckList
from deckgui.core.figures import Figures
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import cell_text, number_text
from deckgui.files.decks.cells import guard
from deckgui.files.decks.columns import guard_headings

# Written out in full, a tiny chance would run to hundreds of zeros.
_LONGEST_NUMBER = 30
# Few enough that a cancel is noticed at once.
_ROWS_A_STEP = 200


def _cell(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int | float | Fraction):
        text = number_text(cell)
        return text if isinstance(cell, int) or len(text) < _LONGEST_NUMBER else repr(float(cell))
    return "" if cell is None else guard(str(cell))


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Job[bytes]:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for done, row in enumerate(rows):
        writer.writerow(map(_cell, row))
        if done % _ROWS_A_STEP == 0:
            yield Progress(0)
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def deck_csv(deck: Deck) -> Job[bytes]:
    listed = DeckList.of(deck)
    rows = ([entry.name, entry.count, *entry.cells] for entry in listed.entries)
    cards = [[e.name, *map(cell_text, e.cells)] for e in listed.entries]
    headings = guard_headings(["name", *listed.headings], cards)[1:]
    return _csv(["name", "count", *headings], rows)


def figures_csv(figures: Figures, about: Mapping[str, str] = MappingProxyType({})) -> Job[bytes]:
    """Chances are plain numbers from 0 to 1, so that a sheet can compute with them.

    `about` gives further columns, filled in the first row: lines above would spoil the table.
    """
    headings = (*(column.heading for column in figures.columns), *about)
    header = [heading if heading[:1].isalpha() else guard(heading) for heading in headings]
    blanks = [None] * len(about)
    rows = ([*figures.row(at), *(blanks if at else about.values())] for at in range(figures.count))
    return _csv(header, rows)


def figures_text(figures: Figures, above: str = "") -> Job[str]:
    """The table as it is shown, with tabs between its columns."""
    lines = [above, ""] if above else []
    lines.append("\t".join(column.heading for column in figures.columns))
    for row in range(figures.count):
        lines.append("\t".join(figures.text(row, at) for at in range(len(figures.columns))))
        if row % _ROWS_A_STEP == 0:
            yield Progress(row / figures.count)
    return "\n".join(lines)
