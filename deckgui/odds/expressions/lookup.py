"""Array steps that several measures share. `hands[place, deal]` holds a card."""

from collections.abc import Sequence

import numpy as np

from deckgui.core.arrays import Array

_BYTE_VALUES = 256
# `take` widens its indexes to 64 bits, and this many of them stay in the cache.
_CARDS_AT_ONCE = 60_000


class Lookup:
    """A quick `values[hands]`. It takes two cards at a time where it can, in half the time."""

    def __init__(self, values: Sequence[int]) -> None:
        low, high = min(values), max(values)
        narrow = np.result_type(np.min_scalar_type(low), np.min_scalar_type(high))
        self._values = np.array(values, narrow if narrow.itemsize <= 4 else np.int64)
        self._largest = max(-low, high)
        self._pairs: Array | None = None
        if len(values) <= _BYTE_VALUES and self._values.itemsize <= 4:
            pairs = np.zeros((len(values), _BYTE_VALUES, 2), self._values.dtype)
            pairs[:, : len(values), 0] = self._values
            pairs[:, :, 1] = self._values[:, None]
            self._pairs = pairs.view(f"u{2 * self._values.itemsize}").reshape(-1)

    def __call__(self, hands: Array) -> Array:
        if self._pairs is None or hands.dtype != np.uint8 or hands.shape[-1] % 2:
            return self._values.take(hands)
        two_cards = np.ascontiguousarray(hands).view("<u2")
        return self._pairs.take(two_cards, mode="wrap").view(self._values.dtype)

    def sum(self, hands: Array) -> Array:
        """Return each hand's total, in the narrowest type that is sure to hold it."""
        reach = self._largest * len(hands)
        dtype = np.int16 if reach < 2**15 else np.int32 if reach < 2**31 else np.int64
        totals: Array = np.zeros(hands.shape[1], dtype)
        rows = max(1, _CARDS_AT_ONCE // hands.shape[1])
        for start in range(0, len(hands), rows):
            values = self(hands[start : start + rows])
            totals += values[0] if rows == 1 else np.add.reduce(values, axis=0, dtype=dtype)
        return totals


def sorted_down_columns(values: Array) -> Array:
    # 32-bit rows are what NumPy sorts with vector instructions.
    dtype = np.int32 if np.can_cast(values.dtype, np.int32) else np.int64
    return np.ascontiguousarray(np.sort(np.ascontiguousarray(values.T, dtype), axis=1).T)
