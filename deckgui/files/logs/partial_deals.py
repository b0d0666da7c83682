"""Splitting rows into deals that each show only a part of the deck."""

from dataclasses import replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.files.logs.orders import (
    LONGEST_SINGLE_ORDER,
    SAMPLE_CARDS,
    Constraints,
    Orders,
    layout_starts,
    lengths_from,
    starts_every,
    wrong_cards_error,
)
from deckgui.files.logs.rows import Rows

# Separate deals would have shared this many cards, so none shared is a 1 in 1,000 chance.
_CLASHES_TO_JOIN_HANDS = 7


def partial_deals(rows: Rows, constraints: Constraints) -> Orders:
    """Split the rows into deals, at the width that their cards or else their layout suggests."""
    if width := _deal_width(rows, constraints):
        return check_deals(rows, starts_every(width, rows), width, constraints)
    for starts in layout_starts(rows):
        width = int(np.bincount(lengths_from(starts, rows)).argmax())
        if width > 1 and (len(starts) > 1 or width <= LONGEST_SINGLE_ORDER):
            return check_deals(rows, starts, width, constraints)
    message = "The cards do not repeat as orders of one deck. Say how many cards each deal has."
    return Orders(rows=rows, width=1, count=0, is_whole=False, error=InputError(message, "cards"))


def _clashes(cards: Array, copies: Array | None) -> Array:
    """Return, for each card, the place of the earlier copy that leaves none for it, or -1."""
    order = np.argsort(cards, kind="stable")
    ranked = cards[order]
    back = np.arange(len(cards)) - (1 if copies is None else copies[ranked])
    is_same = (back >= 0) & (ranked[np.maximum(back, 0)] == ranked)
    clashes = np.empty(len(cards), np.int32)
    clashes[order] = np.where(is_same, order[np.maximum(back, 0)], -1)
    return clashes


def _deal_width(rows: Rows, constraints: Constraints) -> int | None:
    """Return the width of a deal, found from how many cards keep coming with none twice, or None.

    It may be more than a printed hand, since several hands may share one shuffle.
    """
    cards = rows.cards[:SAMPLE_CARDS]
    places = np.arange(len(cards))
    clashes = _clashes(cards, constraints.copies)
    begins = np.zeros(len(cards), bool)
    begins[rows.starts[rows.starts < len(cards)]] = True
    blocks = rows.starts[rows.follows_gap(2)][:SAMPLE_CARDS]
    firsts, ends = blocks[:-1], blocks[1:]
    longest = int(places[clashes >= 0].min(initial=len(cards)))
    widths = [
        width
        for width in range(2, min(longest, len(cards) // 2, MAX_CARDS) + 1)
        if begins[::width].all()
        # No block of lines starts within one deal and ends within another.
        and ((firsts // width == (ends - 1) // width) | (firsts % width + ends % width == 0)).all()
        and (clashes // width != places // width).all()
    ]
    if not widths:
        return None
    sizes = set(np.diff(blocks).tolist())
    printed = sizes.pop() if len(sizes) == 1 and sizes < set(widths) else None
    printed = printed or (widths[0] if rows.lengths.max() > 1 else 1)
    has_copies = constraints.copies is not None and constraints.copies.max() > 1
    expected_clashes = len(cards) * (widths[-1] - printed) / (2 * len(np.unique(cards)))
    if not has_copies and expected_clashes >= _CLASHES_TO_JOIN_HANDS:
        return widths[-1]
    return printed if printed > 1 else None


def check_deals(rows: Rows, starts: Array, width: int, constraints: Constraints) -> Orders:
    """Return the deals that start here, with an error for the first that the deck cannot give."""
    lengths = lengths_from(starts, rows)
    is_overdrawn = _clashes(rows.cards, constraints.copies) >= np.repeat(starts, lengths)
    is_faulty = np.logical_or.reduceat(is_overdrawn, starts) | (lengths != width)
    if constraints.is_truncated and len(starts) > 1:
        is_faulty = is_faulty[:-1]
    found = Orders(rows=rows, width=width, count=len(is_faulty), is_whole=False)
    if not is_faulty.any():
        return found
    start, length = int(starts[is_faulty.argmax()]), int(lengths[is_faulty.argmax()])
    place = int(is_overdrawn.argmax())
    card = f"Line {rows.line_at(place)}: {quoted(rows.names[rows.cards[place]])}"
    if constraints.copies is None and rows.kind_count == width:
        error = wrong_cards_error(rows, start, length, np.unique(rows.cards))
        if is_faulty.mean() > 1 / 2:
            advice = "If these are hands from a deck with copies, say which deck."
            error = InputError(f"{error} {advice}", "deck")
    elif length != width:
        has = f"this deal has {counted(length, 'card')}, and most have {width}"
        advice = "Mend the line, or have it passed over."
        error = InputError(f"Line {rows.line_at(start)}: {has}. {advice}", "skip")
    elif constraints.copies is not None:
        error = InputError(f"{card} comes more often than the deck holds it.", "deck")
    else:
        advice = "If the deck has copies, say which deck. If not, a card was dealt twice."
        error = InputError(f"{card} is doubled. {advice}", "deck")
    return replace(found, error=error)
