"""Numbering outcomes as they are first met, where there are too many to list beforehand."""

import threading
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from deckgui.core.arrays import Array, row_keys

Entry = TypeVar("Entry", bound=Hashable)


class Codes(Generic[Entry]):
    """A thread-safe intern table: each new entry gets the next integer."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._codes: dict[Entry, int] = {}
        self._lock = threading.Lock()

    def code(self, entry: Entry) -> int:
        with self._lock:
            if entry not in self._codes:
                self._codes[entry] = len(self.entries)
                self.entries.append(entry)
            return self._codes[entry]


class RowCodes(Codes[tuple[int, ...]]):
    """An intern table for rows of integers."""

    def codes(self, columns: Sequence[Array] | Array) -> Array:
        """Return the code of each row that the columns make."""
        keys = row_keys(columns, len(columns[0]))
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        rows = np.array([column[firsts] for column in columns], np.int64).T.tolist()
        codes: Array = np.array([self.code(tuple(row)) for row in rows])
        return codes.take(which)


class Patterns(RowCodes):
    """An intern table for group sizes, such as 4-3-3-3. Order and zeros are ignored."""

    def code(self, entry: tuple[int, ...]) -> int:
        return super().code(tuple(sorted(filter(None, entry), reverse=True)))
