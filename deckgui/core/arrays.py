"""Array helpers for counting, which give the same result on every processor.

NumPy's default `argsort` leaves equal keys in an order that depends on the processor's vector
instructions, and a seeded draw from those rows would too. Its stable sort of wide keys is several
times slower, so these helpers make the keys distinct, by putting each one's index in its low bits.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

_MOST_KEYS = 2**62  # A key must fit a signed 64-bit integer.
_MOST_BINS = 65_536  # Over a wider range, sorting is quicker than a bin for each value.
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio


def _renumbered(values: Array) -> Array:
    """Return each value's rank among the distinct values, from 0."""
    return np.unique(values, return_inverse=True)[1]


def _append_digit(keys: Array, column: Array, low: int, span: int) -> None:
    """Append a column to the keys, in place, as one more digit in base `span`."""
    keys *= span
    keys += column
    keys -= low


def row_keys(columns: Iterable[Array], rows: int) -> Array:
    """One integer for each row, equal exactly where the rows are."""
    keys = np.zeros(rows, np.int64)
    room = 1  # Every key is below this.
    for column in columns:
        low = int(column.min())
        span = int(column.max()) - low + 1
        if span == 1:
            continue
        if room * span >= _MOST_KEYS:
            keys = _renumbered(keys)
            room = rows
        if room * span >= _MOST_KEYS:
            column = _renumbered(column)
            low = 0
            span = rows
        _append_digit(keys, column, low, span)
        room *= span
    return keys


def _index_bits(words: Array) -> int:
    return int(words.shape[-1]).bit_length()


def order_by_high_bits(words: Array) -> Array:
    """The indexes that sort unsigned 64-bit words along their last axis, with ties left in order.

    Words count as tied if they differ only in as many low bits as an index takes.
    """
    low_bits = np.uint64((1 << _index_bits(words)) - 1)
    packed = words & ~low_bits
    packed |= np.arange(words.shape[-1], dtype=np.uint64)
    packed.sort()
    packed &= low_bits
    order: Array = packed.view(np.int64)
    return order


def _stable_order(keys: Array) -> Array:
    bits = _index_bits(keys)
    low = int(keys.min(initial=0))
    key_bits = (int(keys.max(initial=0)) - low).bit_length()
    if key_bits <= 8:  # NumPy's stable sort of bytes is a quick radix sort.
        return np.argsort(keys.astype(np.uint8) - np.uint8(low % 256), kind="stable")
    if key_bits + bits > 64:
        return _stable_order(_renumbered(keys))
    words = np.subtract(keys, low, dtype=np.int64).view(np.uint64)
    words <<= np.uint64(bits)
    return order_by_high_bits(words)


def group_equal(keys: Array) -> tuple[Array, Array]:
    """The stable order of some integer keys, and where in it each group of equal keys starts."""
    order = _stable_order(keys)
    ranked = keys[order]
    starts = np.ones(len(keys), bool)
    starts[1:] = ranked[1:] != ranked[:-1]
    return order, np.flatnonzero(starts)


def group_rows(columns: Sequence[Array], rows: int) -> tuple[Array, Array]:
    """Return an order that brings equal rows together, and where in it each group starts."""
    ends = [(column, int(column.min()), int(column.max())) for column in columns]
    spans = [(column, low, high - low + 1) for column, low, high in ends if low < high]
    if math.prod(span for _, _, span in spans) < _MOST_KEYS:
        keys = np.zeros(rows, np.int64)
        for column, low, span in spans:
            _append_digit(keys, column, low, span)
        return group_equal(keys)
    varying = [column for column, _, _ in spans]
    # A hash brings equal rows together. Two that collide would at worst be left unmerged.
    hashes = np.zeros(rows, np.uint64)
    for column in varying:
        hashes += column.astype(np.uint64)
        hashes *= _HASH_MULTIPLIER
        hashes ^= hashes >> np.uint64(32)
    order = order_by_high_bits(hashes)
    starts = np.zeros(rows, bool)
    starts[0] = True
    for column in varying:
        ranked = column.take(order)
        starts[1:] |= ranked[1:] != ranked[:-1]
    return order, np.flatnonzero(starts)


def sum_by_key(keys: Array, weights: Array) -> tuple[Array, Array]:
    """The distinct keys, ascending, and each one's total weight."""
    if not len(keys):
        return keys, weights
    order, starts = group_equal(keys)
    return keys[order[starts]], np.add.reduceat(weights[order], starts)


def dot(left: Array, right: Array) -> float:
    """The sum of the products. `@` adds floats in an order that depends on the processor."""
    return float((left * right).sum())


def count_values(values: Array) -> tuple[Array, Array]:
    """The distinct values, ascending, and how often each occurs."""
    if len(values):
        low = min(0, int(values.min()))
        if int(values.max()) - low < _MOST_BINS:
            counts = np.bincount(values.astype(np.intp) - low if low else values)
            present = np.flatnonzero(counts)
            return present + low, counts[present]
    distinct, counts = np.unique(values, return_counts=True)
    return distinct.astype(np.int64), counts
