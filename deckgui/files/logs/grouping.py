"""Splitting rows into orders, leaving out any hands or remarks that are printed beside them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.files.logs.deck_checks import describe_replaced_cards
from deckgui.files.logs.orders import (
    FEWEST_AGREEING,
    MOST_LOST,
    SAMPLE_CARDS,
    Constraints,
    Orders,
    agreeing_orders,
    faulty_orders,
    lengths_from,
    single_order,
    starts_every,
    whole_orders,
)
from deckgui.files.logs.partial_deals import check_deals, partial_deals
from deckgui.files.logs.rows import NO_LABEL, Rows

_MOST_LABELS_TRIED = 6


def find_orders(rows: Rows, constraints: Constraints) -> Orders:
    """Split the rows into orders, leaving out hands and remarks if they spoil the split."""
    found = _split_into_orders(rows, constraints)
    if found.is_whole and not found.error:
        return found
    for extra in _possible_extras(rows):
        kept = _split_into_orders(rows.without(extra), constraints)
        if kept.error or not _are_extras(
            rows, extra, kept, fixes_error=bool(found.error and not found.is_whole)
        ):
            continue
        cards = int(rows.lengths[extra].sum())
        if kept.is_whole and not kept.varies and (kept.count > 1 or cards > kept.width):
            # The deck never changes, so it is the new deck, and the short rows are the deals.
            copies = np.bincount(kept.cards[0], minlength=len(rows.names))
            deals = _split_into_orders(rows.without(~extra), replace(constraints, copies=copies))
            if not deals.error and deals.width > 1 and deals.varies:
                return replace(deals, new_deck=kept.cards[0], new_decks=kept.count)
        return kept
    # Separate deals would share many cards, and would not come to just one deck.
    has_few_twice = (
        not (found.is_whole or constraints.width) and 2 * len(rows.cards) < 3 * rows.kind_count
    )
    has_copies = constraints.copies is not None and constraints.copies.max() > 1
    if (
        has_few_twice
        and not has_copies
        and describe_replaced_cards(rows.cards, rows.keys, rows.names)
    ):
        return Orders.single(rows)
    return found


def _possible_extras(rows: Rows) -> Iterator[Array]:
    """Yield sets of rows that may be no part of an order: all short sections, then each label's."""
    is_short = _section_sizes(rows) < rows.kind_count - MOST_LOST
    if is_short.any() and not is_short.all():
        yield is_short
    counts = np.bincount(rows.labels[:SAMPLE_CARDS])
    labels = [label for label in np.argsort(-counts, kind="stable") if counts[label]]
    for label in labels[:_MOST_LABELS_TRIED] if len(labels) > 1 else ():
        if label != NO_LABEL:
            yield rows.labels == label


def _section_sizes(rows: Rows) -> Array:
    """Return, for each row, the number of cards in its section."""
    firsts = np.flatnonzero(rows.opens_section)
    sizes = lengths_from(rows.starts[firsts], rows)
    return np.repeat(sizes, np.diff(firsts, append=len(rows.lengths)))


def _are_extras(rows: Rows, extra: Array, kept: Orders, *, fixes_error: bool) -> bool:
    """Return whether the `extra` rows may be left out. An order that has lost a card may not."""
    if not kept.is_whole:
        return fixes_error and rows.lengths[extra].max() == 1 and kept.count >= FEWEST_AGREEING
    is_labelled = (rows.labels != NO_LABEL) | (rows.headings != NO_LABEL)
    firsts = extra & rows.opens_section
    sizes = _section_sizes(rows)[firsts]
    is_regular = len(sizes) and np.unique(sizes, return_counts=True)[1].min() >= kept.count - 1
    words = rows.headings.astype(np.int32) << 16 | rows.labels
    has_own_words = is_labelled[firsts].all() and not np.isin(words[firsts], words[~extra]).any()
    is_one_deck = kept.count > 1 or kept.rows.kind_count == rows.kind_count
    if has_own_words and rows.lengths[extra].max() < kept.width - MOST_LOST:
        return is_one_deck
    is_short = sizes.max(initial=0) < kept.width - MOST_LOST or rows.lengths[extra].max() == 1
    return bool(is_regular and is_short and is_one_deck and kept.count != 2)


def _split_into_orders(rows: Rows, constraints: Constraints) -> Orders:
    """Split all the rows into orders, by the first method that fits."""
    found = whole_orders(rows, constraints)
    if constraints.width and not (found and found.width == constraints.width):
        return _split_at_width(rows, constraints, constraints.width)
    return (
        found
        or single_order(rows, constraints)
        or faulty_orders(rows, constraints)
        or partial_deals(rows, constraints)
    )


def _split_at_width(rows: Rows, constraints: Constraints, width: int) -> Orders:
    """Split the rows into orders of the width that the user gave."""
    starts = starts_every(width, rows)
    found = agreeing_orders(rows, starts, constraints)
    ends = rows.starts + rows.lengths
    straddles = (rows.starts // width != (ends - 1) // width) & (rows.lengths % width != 0)
    if (found and not found.error) or not straddles[: len(ends) - constraints.is_truncated].any():
        if len(rows.cards) == width and (lone := single_order(rows, constraints)):
            return lone
        return found or check_deals(rows, starts, width, constraints)
    line = rows.lines[straddles.argmax()]
    message = f"Line {line}: an order of {counted(width, 'card')} would end within this line."
    return Orders(
        rows=rows, width=width, count=0, is_whole=False, error=InputError(message, "cards")
    )
