"""Marking off orders that each hold the whole deck."""

from dataclasses import replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.files.logs.framed import (
    FEWEST_TO_DOUBT,
    LONGEST_LONE_ORDER,
    OPENING_CARDS,
    Framing,
    Hints,
    lengths_from,
    lost_or_doubled,
    printed_groups,
    salts,
    windows,
)
from deckgui.files.logs.rows import Rows

# Two windows may hold the same cards by chance; three seldom do.
_FEWEST_AGREEING = 3
# Stray cards make a deck seem larger than it is, by at most about this share.
_STRAY_SHARE = 0.1
# In whole orders with a slip or two, at least this share of the cards come equally often.
_EVEN_SHARE = 0.6
MOST_SLIPS = 2


def whole_orders(rows: Rows, hints: Hints) -> Framing | None:
    printed = [f for starts in printed_groups(rows) if (f := agreeing(rows, starts, hints))]
    width = _period(rows.cards)
    if width is None or len(set(rows.cards[:width].tolist())) < 2:
        return max(printed, key=lambda found: found.fit, default=None)
    run_on = _checked(rows, windows(rows, width), rows.cards[:width], hints)
    if run_on.fault:
        return max(printed, key=lambda found: found.fit, default=run_on)
    for found in printed:
        # A slip in every tenth order repeats too, but makes no deck of ten.
        if found.fault and found.width < width and len(found.starts) >= FEWEST_TO_DOUBT:
            return found
    return replace(run_on, fault=_several_to_a_line(run_on))


def _salted(cards: Array) -> Array:
    """Sums of these are equal for runs that hold the same cards, in whatever order."""
    salted: Array = salts(int(cards.max()) + 1, bits=32).astype(np.uint32)[cards]
    return salted


def agreeing(rows: Rows, starts: Array, hints: Hints) -> Framing | None:
    """The orders that start here, if most hold the same cards."""
    sums = np.add.reduceat(_salted(rows.cards), starts, dtype=np.uint32)
    judged = len(starts) - hints.is_cut_short
    if judged < 2:
        return None
    _, firsts, counts = np.unique(sums[:judged], return_index=True, return_counts=True)
    usual = firsts[counts.argmax()]
    deck = rows.cards[starts[usual] :][: lengths_from(starts, rows)[usual]]
    if 2 * counts.max() <= judged or len(set(deck.tolist())) < 2:
        return None
    return _checked(rows, starts, deck, hints)


def _checked(rows: Rows, starts: Array, deck: Array, hints: Hints) -> Framing:
    sums = np.add.reduceat(_salted(rows.cards), starts, dtype=np.uint32)
    is_sound = sums == _salted(deck).sum(dtype=np.uint32)
    if hints.is_cut_short and not is_sound[-1] and len(starts) > 1:
        is_sound = is_sound[:-1]
    found = Framing(rows=rows, starts=starts[: len(is_sound)], width=len(deck), is_whole=True)
    if is_sound.all():
        return found
    first = int(is_sound.argmin())
    fault = lost_or_doubled(rows, int(starts[first]), int(lengths_from(starts, rows)[first]), deck)
    return replace(found, fit=float(is_sound.mean()), fault=fault)


def _period(cards: Array) -> int | None:
    """The shortest length at which the same cards keep coming, or that holds for longest."""
    cards = cards[:OPENING_CARDS]
    totals = np.append(np.uint32(0), np.cumsum(_salted(cards), dtype=np.uint32))
    shortest = max(2, int((1 - _STRAY_SHARE) * len(np.unique(cards))))
    widths = np.arange(shortest, min(len(cards) // 2, MAX_CARDS) + 1)
    best = None
    furthest = 0
    for width in widths[totals[2 * widths] - totals[widths] == totals[widths]].tolist():
        agree = np.diff(totals[::width]) == totals[width]
        if agree.all():  # Its last, unfinished window may hide a fault that a shorter one met.
            return int(width) if len(agree) * width > furthest else best
        run = int(agree.argmin())
        if run >= _FEWEST_AGREEING and run * width > furthest:
            best = width
            furthest = run * width
    return best


def _several_to_a_line(found: Framing) -> InputError | None:
    """A line of two decks may be two orders, or one shoe whose decks never mix."""
    lengths = found.rows.lengths
    decks, left = divmod(int(lengths[0]), found.width)
    if decks < 2 or left or len(lengths) < FEWEST_TO_DOUBT or lengths[:-1].std():
        return None
    opening = found.orders[::decks]
    if (opening == opening[0]).all():  # It is the new deck, and then the shuffled one.
        return None
    return InputError(
        f"Each line may be {decks} orders of {found.width} cards, or one order of "
        f"{lengths[0]} whose decks never mix. Say how many cards an order has.",
        "cards",
    )


def _counts(rows: Rows, hints: Hints) -> Array:
    counts = np.bincount(rows.cards, minlength=len(rows.names))
    present: Array = counts[(counts > 0) & ~hints.jokers]
    return present


def lone_order(rows: Rows, hints: Hints) -> Framing | None:
    if len(rows.cards) > MAX_CARDS or not _is_one_deck(rows, hints):
        return None
    return Framing(rows=rows, starts=np.zeros(1, np.int32), width=len(rows.cards), is_whole=True)


def _is_one_deck(rows: Rows, hints: Hints) -> bool:
    if hints.copies is not None:
        return bool((np.bincount(rows.cards, minlength=len(rows.names)) <= hints.copies).all())
    counts = _counts(rows, hints)
    if counts.max(initial=1) == 1:
        return True
    is_one_block = len(rows.block_starts) == 1
    is_one_list = len(rows.lengths) == 1 or (is_one_block and rows.lengths.max() == 1)
    if np.ptp(counts) == 0:  # A shoe has more cards in a deck than it has decks.
        return bool(is_one_list or (is_one_block and len(counts) > 2 * counts[0]))
    is_short = len(rows.cards) <= LONGEST_LONE_ORDER
    return hints.are_names and is_one_list and is_short and not _is_even(counts)


def _is_even(counts: Array) -> bool:
    """Whether the cards come as they would from several whole orders, with a slip or two."""
    usual = int(np.bincount(counts).argmax()) if len(counts) else 0
    strays = counts[abs(counts - usual) > MOST_SLIPS]
    is_close = (strays <= MOST_SLIPS).all()
    return bool(usual > 1 and is_close and (counts == usual).mean() >= _EVEN_SHARE)


def whole_orders_with_a_slip(rows: Rows, hints: Hints) -> Framing | None:
    if hints.copies is not None or not _is_even(_counts(rows, hints)):
        return None
    counts = np.bincount(rows.cards)
    usual = np.bincount(counts[counts > 0]).argmax()
    copies = np.floor(counts / usual + 0.5).astype(int)
    deck = np.repeat(np.arange(len(counts)), copies).astype(rows.cards.dtype)
    for starts in printed_groups(rows):
        if abs(np.median(lengths_from(starts, rows)) - len(deck)) <= MOST_SLIPS:
            return _checked(rows, starts, deck, hints)
    return _checked(rows, windows(rows, len(deck)), deck, hints)
