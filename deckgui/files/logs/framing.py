"""Where one order ends and the next begins."""

import math
from dataclasses import replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.files.logs.framed import (
    Framing,
    Hints,
    failed,
    lengths_from,
    no_cards,
    printed_groups,
    windows,
)
from deckgui.files.logs.partial_deals import checked_deals, partial_deals
from deckgui.files.logs.rows import Rows
from deckgui.files.logs.whole_orders import (
    MOST_SLIPS,
    agreeing,
    lone_order,
    whole_orders,
    whole_orders_with_a_slip,
)

# One or two short runs among whole orders are more likely orders that lost cards.
_FEWEST_DEALS = 3
# For each card of an order that does not fit: enough to lose to a reading under which it does.
_BITS_FOR_A_MISFIT = 2
# An order that comes again still costs this share, or an unshuffled log would be cut ever finer.
_SHARE_FOR_A_REPEAT = 0.1


def frame(rows: Rows, hints: Hints) -> Framing:
    if not len(rows.cards):
        return failed(rows, no_cards())
    if found := _of_two_lengths(rows, hints):
        return found
    if hints.width:
        return _of_given_width(rows, hints, hints.width)
    return (
        whole_orders(rows, hints)
        or lone_order(rows, hints)
        or whole_orders_with_a_slip(rows, hints)
        or partial_deals(rows, hints)
    )


def _of_two_lengths(rows: Rows, hints: Hints) -> Framing | None:
    """Whole decks may take turns with shorter deals, and then only one of them is the shuffle."""
    for starts in printed_groups(rows):
        lengths = lengths_from(starts, rows)
        is_full = lengths == lengths.max()
        if (~is_full).sum() < max(_FEWEST_DEALS, is_full.sum() - 1):
            continue
        in_full = np.repeat(is_full, lengths)
        decks = rows.cards[in_full].reshape(-1, lengths.max())
        if not (is_full[0] and np.isin(rows.cards, decks[0]).all()):
            continue
        if (decks == decks[0]).all():
            found = _after_new_decks(rows.only(~in_full[rows.starts]), decks, hints)
        else:
            found = _before_hands(rows, in_full[rows.starts], lengths[~is_full], hints)
        if found:
            return found
    return None


def _after_new_decks(deals: Rows, decks: Array, hints: Hints) -> Framing | None:
    copies = np.bincount(decks[0], minlength=len(deals.names))
    found = frame(deals, replace(hints, copies=copies))
    if found.fault or found.width < 2 or not found.varies:
        return None
    if found.is_whole and found.width < decks.shape[1]:  # It is an order with a stray card.
        return None
    return replace(found, new_deck=decks[0], new_decks=len(decks))


def _before_hands(rows: Rows, is_order: Array, hands: Array, hints: Hints) -> Framing | None:
    """Hands come after every order. Orders that have lost cards come only now and then."""
    found = whole_orders(rows.only(is_order), hints)
    if found is None or found.fault or len(found.starts) < _FEWEST_DEALS:
        return None
    times = np.unique(hands[: len(hands) - hints.is_cut_short], return_counts=True)[1]
    if times.min() < len(found.starts) - 1 or hands.max() > found.width - MOST_SLIPS:
        return None
    return replace(found, hands=rows.only(~is_order))


def _of_given_width(rows: Rows, hints: Hints, width: int) -> Framing:
    starts = windows(rows, width)
    ends = rows.starts + rows.lengths
    straddles = (rows.starts // width != (ends - 1) // width) & (rows.lengths % width != 0)
    found = agreeing(rows, starts, hints)
    if found and not found.fault:
        return found
    if straddles.any() and not (hints.is_cut_short and straddles.argmax() == len(ends) - 1):
        line = rows.lines[straddles.argmax()]
        message = f"Line {line}: an order of {counted(width, 'card')} would end within this line."
        return failed(rows, InputError(message, "cards"))
    return found or checked_deals(rows, starts, width, hints)


def bits_for_orders(found: Framing) -> float:
    """What it takes to tell the orders, given the cards. One that comes again is told cheaply."""
    cards = found.rows.cards
    kinds = max(len(np.unique(cards)), 2)
    if not found.is_whole:
        each = math.log2(kinds) - found.width / (2 * kinds) * (found.fault is None)
    else:
        copies = np.bincount(cards) * found.width / len(cards)
        ways = math.lgamma(found.width + 1) - sum(math.lgamma(1 + n) for n in copies.tolist())
        each = ways / math.log(2) / found.width
    if len(found.starts) == 1 and kinds < found.width:  # Any text at all is one order with copies.
        each += _BITS_FOR_A_MISFIT
    if found.fault:
        return len(cards) * (each + _BITS_FOR_A_MISFIT * (1 - found.fit))
    distinct = len(np.unique(found.orders, axis=0))
    repeats = len(found.starts) - distinct
    in_full = each * found.width
    again = min(math.log2(distinct + 1) + _SHARE_FOR_A_REPEAT * in_full, in_full)
    bits = (len(cards) - repeats * found.width) * each + repeats * again
    still = int((found.orders == found.orders[0]).all(axis=0).sum())
    if 1 < still < found.width and kinds < found.width:  # They may be counters among the cards.
        bits += _BITS_FOR_A_MISFIT * still * len(found.starts)
    return bits
