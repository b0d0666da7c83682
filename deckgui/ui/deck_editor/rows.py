"""Finding the rows that the user chose, after changes that were still waiting at the time."""

from collections import Counter
from collections.abc import Sequence

from deckgui.core.deck_list import DeckList
from deckgui.core.errors import InputError
from deckgui.core.words import quoted


def _keys(listed: DeckList) -> list[tuple[str, int]]:
    """Return each row's name, and how many rows above it have that name."""
    seen: Counter[str] = Counter()
    keys = []
    for entry in listed.entries:
        keys.append((entry.name, seen[entry.name]))
        seen[entry.name] += 1
    return keys


def same_rows(seen: DeckList, rows: Sequence[int], now: DeckList) -> list[int]:
    """Return where these rows are now, by name. A new name in a lost one's place is that row."""
    if [entry.name for entry in seen.entries] == [entry.name for entry in now.entries]:
        return list(rows)
    old_keys = _keys(seen)
    new_keys = _keys(now)
    new_rows = {key: row for row, key in enumerate(new_keys)}
    new_names = set(new_keys).difference(old_keys)

    def follow(row: int) -> int:
        if old_keys[row] in new_rows:
            return new_rows[old_keys[row]]
        if len(old_keys) == len(new_keys) and new_names == {new_keys[row]}:
            return row
        raise InputError(f"{quoted(seen.entries[row].name)} is no longer in the deck.")

    return [follow(row) for row in rows]
