"""Counting who wins between two players, with 64 boards to a machine word.

Of two hands only the order matters, so each question about a matchup is one bit for each board.
Those bits depend on ranks alone or on one suit alone, so they are found once for many matchups.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.odds.engine.exact.matchups import Boards, Matchups, Pass, distinct_rows
from deckgui.odds.words.showdown import is_plain_strength, weakest
from deckgui.odds.words.strength_table import StrengthTable

_WORD = 64
# An array of this many bytes stays in the cache.
_BYTES_AT_ONCE = 200_000
_PLAIN_CELL_COST = 2
_WORD_COST = 6
_MOST_REMEMBERED = 32

# The answer, the table, the pins and the grid of hands all ask for the same counts.
recent_results: dict[object, list[Array]] = {}


def is_heads_up(matchups: Matchups) -> bool:
    """Return whether `results` can count it."""
    return len(matchups.seats) == 2 and all(
        seat.hand is not None
        and is_plain_strength(seat.hand)
        and seat.hand.is_quick
        and seat.hand.selection.most == matchups.cards.selection.most
        for seat in matchups.seats
    )


def cost(each: Pass) -> int:
    """Return the work of a pass, in the budget's units."""
    if each.is_first:
        return sum(len(b.matchups) * len(b.offsuit) * _PLAIN_CELL_COST for b in each.boards)
    words = (len(b.matchups) * len(b.offsuit) * -(-len(b.suited) // _WORD) for b in each.boards)
    return _WORD_COST * sum(words)


def results(matchups: Matchups, passes: Sequence[Pass]) -> Job[list[Array]]:
    """Return for each seat `deals[result, way to draw]`: the first seat's losses, ties and wins."""
    key = matchups.key
    if (found := recent_results.get(key)) is None:
        wins, losses = yield from _wins_and_losses(matchups, passes)
        each = (losses, matchups.boards_a_deal - wins - losses, wins)
        found = [
            np.array([np.bincount(ways, boards, len(seat.ways)) for boards in each], np.int64)
            for seat, ways in zip(matchups.seats, matchups.deals, strict=True)
        ]
        if len(recent_results) >= _MOST_REMEMBERED:
            recent_results.clear()
        recent_results[key] = found
    return found


def _wins_and_losses(matchups: Matchups, passes: Sequence[Pass]) -> Job[Array]:
    """Return the boards that the first seat wins, and those that it loses, for each deal."""
    yield Progress(0)
    table = matchups.cards.table
    plain = table.levels_by_ranks(matchups.plain_hands[0], matchups.boards.counts)
    totals = np.zeros((2, len(matchups.deals[0])), np.int64)
    for done, each in enumerate(passes):
        counts = np.zeros((2, each.classes.shape[1]), np.int64)
        for boards in each.boards:
            if each.is_first:
                steps = _by_ranks(plain, each, boards)
            else:
                steps = _flush_corrections(table, plain, each, boards)
            for some, amounts in steps:
                yield Progress(done / len(passes))
                counts[:, boards.matchups[some]] += amounts
        for of_deals in each.of_deals:
            totals += counts.take(of_deals, axis=1)
    return totals


def _slices(rows: int, row_bytes: int) -> Iterator[slice]:
    step = max(1, _BYTES_AT_ONCE // row_bytes)
    return (slice(start, start + step) for start in range(0, rows, step))


def _by_ranks(plain: Array, each: Pass, boards: Boards) -> Iterator[tuple[slice, Array]]:
    """Yield some matchups at a time, with their wins and losses if there were no flushes."""
    mine, theirs = (
        seat.plain_rows[own] for seat, own in zip(each.seats, each.classes, strict=True)
    )
    gone, lines = distinct_rows(each.cards_drawn(boards.matchups)[1])
    ways = boards.offsuit.ways(gone)
    for some in _slices(len(lines), ways[0].nbytes):
        one, other, weights = plain[mine[some]], plain[theirs[some]], ways[lines[some]]
        weighted = np.array([weights * (one > other), weights * (one < other)])
        yield some, weighted.sum(axis=2, dtype=np.int32)


def _in_words(by_suited: Array) -> Array:
    """Return `[row, suited part]` as `[row, word, 1, bit]`, padded with zeros."""
    rows, parts = by_suited.shape
    padded = np.zeros((rows, parts + -parts % _WORD), by_suited.dtype)
    padded[:, :parts] = by_suited
    return padded.reshape(rows, -1, 1, _WORD)


def _packed(flags: Array) -> Array:
    """Return flags with their last axis packed into one word."""
    return np.packbits(flags.reshape(-1)).view(np.uint64).reshape(flags.shape[:-1])


class _Comparison:
    """The bits of who is stronger, worked out once for each distinct pair of rows."""

    def __init__(self, mine: Array, my_rows: Array, theirs: Array, their_rows: Array) -> None:
        pairs, self._lines = np.unique(my_rows * len(theirs) + their_rows, return_inverse=True)
        self._bits = np.empty((2, len(pairs), *mine.shape[1:-1]), np.uint64)
        my_rows, their_rows = np.divmod(pairs, len(theirs))
        for some in _slices(len(pairs), mine[0].nbytes):
            one, other = mine[my_rows[some]], theirs[their_rows[some]]
            self._bits[:, some] = _packed(one > other), _packed(one < other)

    def __getitem__(self, some: slice) -> Array:
        """Return where the first seat is ahead and where behind, in these matchups."""
        return self._bits.take(self._lines[some], axis=1)


def _flush_corrections(
    table: StrengthTable, plain: Array, each: Pass, boards: Boards
) -> Iterator[tuple[slice, Array]]:
    """Yield some matchups at a time, with what flushes add to their wins and losses.

    Bits are laid out as `[matchup, word of suited parts, offsuit part]`.
    """
    seats = list(zip(each.seats, each.classes[:, boards.matchups], strict=True))
    columns = _in_words(boards.plain_columns)[:, :, 0].transpose(1, 0, 2)
    ranked = plain.take(columns, axis=1)
    rows = np.array([seat.plain_rows[own] for seat, own in seats])
    by_ranks = _Comparison(ranked, rows[0], ranked, rows[1])
    is_full = _packed(ranked >= table.level_of(weakest("full house")))

    flushes, flush_rows = [], []
    for seat, own in seats:
        hands, of_classes = distinct_rows(seat.in_suit)
        flushes.append(_in_words(table.levels_by_suit(hands, boards.suited.counts)))
        flush_rows.append(of_classes[own])
    by_flush = _Comparison(flushes[0], flush_rows[0], flushes[1], flush_rows[1])
    can_be_beaten = [_packed(own < table.level_of(weakest("straight flush"))) for own in flushes]

    (suited, suited_lines), (offsuit, offsuit_lines) = map(
        distinct_rows, each.cards_drawn(boards.matchups)
    )
    is_left = _packed(_in_words(boards.suited.ways(suited) > 0))
    ways = boards.offsuit.ways(offsuit).astype(np.int32)
    for some in _slices(len(boards.matchups), 2 * is_full[0].nbytes):
        # Someone has a flush, which leaves seven cards too few for a full house as well. So the
        # better flush wins, unless the other hand's full house or quads beat it.
        fills_up = is_full[rows[:, some]]
        fills_up[0] &= can_be_beaten[1][flush_rows[1][some]]
        fills_up[1] &= can_be_beaten[0][flush_rows[0][some]]
        true = fills_up | by_flush[some] & ~fills_up[::-1]
        left = is_left[suited_lines[some]]
        gained = np.bitwise_count(true & left) - np.bitwise_count(by_ranks[some] & left)
        by_offsuit = gained.view(np.int8).sum(axis=2, dtype=np.int32)
        yield some, np.einsum("smo,mo->sm", by_offsuit, ways[offsuit_lines[some]])
