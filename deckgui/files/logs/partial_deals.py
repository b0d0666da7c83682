"""Marking off deals that show only part of the deck."""

from dataclasses import replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.files.logs.framed import (
    FEWEST_TO_DOUBT,
    LONGEST_LONE_ORDER,
    OPENING_CARDS,
    Framing,
    Hints,
    failed,
    lengths_from,
    lost_or_doubled,
    printed_groups,
    windows,
)
from deckgui.files.logs.rows import Rows

# Separate deals would have shared this many cards, so none shared is a 1 in 1,000 chance.
_CLASHES_TO_JOIN_HANDS = 7


def partial_deals(rows: Rows, hints: Hints) -> Framing:
    if width := _deal_width(rows, hints):
        return checked_deals(rows, windows(rows, width), width, hints)
    for starts in printed_groups(rows):
        lengths = lengths_from(starts, rows)
        width = int(np.bincount(lengths).argmax())
        if width > 1 and (len(starts) > 1 or width <= LONGEST_LONE_ORDER):
            return checked_deals(rows, starts, width, hints)
    message = "The cards do not repeat as orders of one deck. Say how many cards each deal has."
    return failed(rows, InputError(message, "cards"))


def _clashes(cards: Array, copies: Array | None) -> Array:
    """For each card, the place of the earlier copy that leaves none for it; -1 if there is none."""
    order = np.argsort(cards, kind="stable")
    ranked = cards[order]
    back = np.arange(len(cards)) - (1 if copies is None else copies[ranked])
    is_same = (back >= 0) & (ranked[np.maximum(back, 0)] == ranked)
    clashes = np.empty(len(cards), np.int32)
    clashes[order] = np.where(is_same, order[np.maximum(back, 0)], -1)
    return clashes


def _keeps_blocks(starts: Array, width: int) -> bool:
    """No block of lines starts within one deal and ends within another."""
    opening = starts[starts < OPENING_CARDS]
    firsts, ends = opening[:-1], opening[1:]
    is_within = firsts // width == (ends - 1) // width
    return bool((is_within | ((firsts % width == 0) & (ends % width == 0))).all())


def _deal_width(rows: Rows, hints: Hints) -> int | None:
    """The most cards that keep coming with none twice: several hands may share one shuffle."""
    cards = rows.cards[:OPENING_CARDS]
    places = np.arange(len(cards))
    clashes = _clashes(cards, hints.copies)
    begins = np.zeros(len(cards) + 1, bool)
    begins[rows.starts[rows.starts < len(cards)]] = True
    longest = int(places[clashes >= 0].min(initial=len(cards)))
    widths = [
        width
        for width in range(2, min(longest, len(cards) // 2, MAX_CARDS) + 1)
        if begins[: len(cards) : width].all()
        and _keeps_blocks(rows.block_starts, width)
        and (clashes // width != places // width).all()
    ]
    if not widths:
        return None
    blocks = set(lengths_from(rows.block_starts, rows)[:-1].tolist())
    plain = blocks.pop() if len(blocks) == 1 and blocks < set(widths) else None
    plain = plain or (widths[0] if rows.lengths.max() > 1 else 1)
    if hints.copies is not None and hints.copies.max() > 1:
        return plain if plain > 1 else None
    kinds = len(np.unique(cards))
    for width in reversed(widths):
        if len(cards) * (width - plain) / (2 * kinds) >= _CLASHES_TO_JOIN_HANDS:
            return width
    return plain if plain > 1 else None


def checked_deals(rows: Rows, starts: Array, width: int, hints: Hints) -> Framing:
    lengths = lengths_from(starts, rows)
    is_overdrawn = _clashes(rows.cards, hints.copies) >= np.repeat(starts, lengths)
    is_faulty = np.logical_or.reduceat(is_overdrawn, starts) | (lengths != width)
    if hints.is_cut_short and len(starts) > 1:
        is_faulty = is_faulty[:-1]
    found = Framing(rows=rows, starts=starts[: len(is_faulty)], width=width, is_whole=False)
    if not is_faulty.any():
        return replace(found, fault=_cards_in_parts(found))
    first = int(is_faulty.argmax())
    start, length = int(starts[first]), int(lengths[first])
    deck = np.unique(rows.cards)
    if hints.copies is None and len(deck) == width:
        fault = lost_or_doubled(rows, start, length, deck)
        if is_faulty.mean() > 1 / 2:
            advice = "If these are hands from a deck with copies, say which deck."
            fault = InputError(f"{fault} {advice}", "deck")
    elif length != width:
        fault = InputError(
            f"Line {rows.line_at(start)}: this deal has {counted(length, 'card')}, and most have "
            f"{width}. Mend the line, or have it passed over.",
            "skip",
        )
    else:
        fault = _overdrawn(rows, int(is_overdrawn.argmax()), hints, deals=len(starts))
    return replace(found, fit=1 - float(is_faulty.mean()), fault=fault)


def _cards_in_parts(found: Framing) -> InputError | None:
    """Ranks and suits that take turns are halves of cards, which only whole orders can pair up."""
    if len(found.starts) < FEWEST_TO_DOUBT or found.width % 2:
        return None
    cards = found.orders.ravel()[:OPENING_CARDS]
    firsts, seconds = np.unique(cards[::2]), np.unique(cards[1::2])
    if not found.varies or min(len(firsts), len(seconds)) < 2 or np.isin(firsts, seconds).any():
        return None
    both = " and ".join(quoted(found.rows.names[card]) for card in cards[:2])
    return InputError(
        f"{both} may be two halves of one card. Print each card in one piece.", "split"
    )


def _overdrawn(rows: Rows, place: int, hints: Hints, *, deals: int) -> InputError:
    card = f"Line {rows.line_at(place)}: {quoted(rows.names[rows.cards[place]])}"
    if hints.copies is not None:
        return InputError(f"{card} comes more often than the deck holds it.", "deck")
    shows = ", and these deals do not show all of it" if deals > 1 else ""
    advice = f"If the deck has copies{shows}, say which deck."
    return InputError(f"{card} is doubled. {advice} If not, a card was dealt twice.", "deck")
