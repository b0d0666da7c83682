"""Applying text typed in the deck editor, parsed as it would be in a file."""

from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.deck_list import DeckList
from deckgui.files.decks.cells import normalise_text, read_cell, read_count_cell


def with_typed_text(listed: DeckList, rows: Sequence[int], heading: str, text: str) -> DeckList:
    """Return the list with this text in one column of these rows. A new column is added."""
    text = normalise_text(text)
    if heading == "name":
        for row in rows:
            listed = listed.with_entry(row, replace(listed.entries[row], name=text))
        return listed
    if heading == "count":
        counts = {row: read_count_cell(text, listed.entries[row].name) for row in rows}
        return listed.with_counts(counts)
    return listed.with_cells(rows, heading, read_cell(text))
