"""From a log's rows to the orders that are judged."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from deckgui.core.words import counted, quoted
from deckgui.files.logs import faces
from deckgui.files.logs.doubts import as_answered, check_all_are_cards, doubtful_place
from deckgui.files.logs.framed import FEWEST_TO_DOUBT, Framing, Hints, Orders
from deckgui.files.logs.framing import frame
from deckgui.files.logs.given_deck import given_deck, hints_for
from deckgui.files.logs.joining import join_halves, join_words
from deckgui.files.logs.log import Corrections, Judged, PassedOver, Split
from deckgui.files.logs.rounds import one_of_each_round
from deckgui.files.logs.rows import Rows
from deckgui.files.logs.sample import Sample
from deckgui.files.logs.scanning import Scanner, Scheme
from deckgui.files.logs.unshuffled import Role, find_unshuffled, roles_of
from deckgui.files.logs.vocabulary import Family, Key
from deckgui.files.logs.whole_orders import MOST_SLIPS

# These show where a name ends. With no copies in the deck, none is a part of another card.
_WHOLE_NAMES = (Split.LINES, Split.BRACKETS)


def find_orders(rows: Rows, scanner: Scanner, sample: Sample, corrections: Corrections) -> Orders:
    scheme = scanner.scheme
    hints = hints_for(rows, scanner.card_keys, scheme.vocabulary.family, corrections.deck)
    framing, notes = _framed_to_last_whole_order(rows, hints)
    passed_over = _hands_passed_over(framing)
    if hints.copies is None and (place := doubtful_place(framing, scheme, sample)) is not None:
        framing, heading = as_answered(framing, place, corrections.cards)
        passed_over += heading
    joined = None if corrections.cards == framing.width else _joined(framing, scheme)
    width = joined.cards.shape[1] if joined else framing.width
    if corrections.cards and (framing.fault or width != corrections.cards):
        notes = ()
        framing = frame(rows, replace(hints, width=corrections.cards))
        joined = None
    if framing.fault:
        if corrections.deck and not framing.is_whole:
            given_deck(scanner.card_keys, rows.names, corrections.deck)  # It may name the cause.
        raise framing.fault
    orders = joined or _as_framed(framing, scanner)
    if not (corrections.cards or corrections.split):
        check_all_are_cards(orders, scheme)
    orders = replace(orders, passed_over=passed_over, notes=notes)
    if not corrections.keep_unshuffled:
        orders, roles = _without_unshuffled(orders, list(roles_of(framing)))
        orders = _with_each_shuffle_once(orders, roles, corrections.judge)
    return _with_dealt_cards_only(orders)


def _framed_to_last_whole_order(rows: Rows, hints: Hints) -> tuple[Framing, tuple[str, ...]]:
    """A program that is stopped, or a copy that falls short, ends within an order."""
    framing = frame(rows, hints)
    if not framing.fault or len(framing.starts) <= FEWEST_TO_DOUBT:
        return framing, ()
    end = int(framing.starts[-1])
    left = len(rows.cards) - end
    if not 0 < left < framing.width - MOST_SLIPS:
        return framing, ()
    shorter = frame(rows, replace(hints, is_cut_short=True))
    if shorter.fault or len(shorter.starts) * shorter.width != end:
        return framing, ()
    stops = f"stops after {counted(left, 'card')}"
    return shorter, (f"The last order, at line {rows.line_at(end)}, {stops} and was left out.",)


def _as_framed(framing: Framing, scanner: Scanner) -> Orders:
    return Orders(
        cards=framing.orders,
        keys=scanner.card_keys,
        names=framing.rows.names,
        printed_deck=framing.new_deck,
        unshuffled=framing.new_decks,
        is_whole=framing.is_whole,
        hands=_hands(framing),
    )


def _hands(framing: Framing) -> tuple[int, ...]:
    """The lengths of an order's lines, if the first orders all have the same."""
    lengths = framing.rows.lengths
    rows = int(framing.rows.row_at(np.array(framing.width - 1))) + 1
    first, second = lengths[:rows], lengths[rows : 2 * rows]
    is_regular = first.sum() == framing.width and np.array_equal(first, second)
    return tuple(first.tolist()) if is_regular and first.max() > 1 else ()


def _hands_passed_over(framing: Framing) -> tuple[PassedOver, ...]:
    if (hands := framing.hands) is None:
        return ()
    cards = (hands.names[card] for card in hands.cards[: hands.lengths[0]].tolist())
    text = " ".join((hands.texts[hands.labels[0]], *cards)).strip()
    return (PassedOver(text=text, line=int(hands.lines[0]), count=len(np.unique(hands.lines))),)


def _joined(framing: Framing, scheme: Scheme) -> Orders | None:
    family = scheme.vocabulary.family
    if framing.fault or not framing.is_whole:
        return None
    if family is Family.PLAYING_CARDS or scheme.cutter.is_by_character:
        return None
    has_copies = len(np.unique(framing.orders[0])) < framing.width
    if not has_copies and (family is not Family.NAMES or scheme.cutter.split in _WHOLE_NAMES):
        return None
    are_numbers = family is not Family.NAMES
    names = framing.rows.names
    joined = join_halves(framing.orders, names) if len(_hands(framing)) == 2 else None
    joined = joined or join_words(framing.orders, names, are_numbers=are_numbers)
    if joined is None:
        return None
    read = [faces.read_face(name) for name in joined.names]
    are_playing_cards = None not in read and len(set(read)) == len(read)
    keys: list[Key] = [face for face in read if face] if are_playing_cards else [*joined.names]
    return Orders(cards=joined.orders, keys=keys, names=joined.names)


def _with_each_shuffle_once(orders: Orders, roles: list[Role], answer: Judged | None) -> Orders:
    if not (picked := one_of_each_round(orders.cards, roles, answer)):
        return replace(orders, notes=(*orders.notes, *_notes_on_pooling(roles)))
    notes = (*orders.notes, picked.note)
    return replace(orders, cards=orders.cards[picked.kept], has_rounds=True, notes=notes)


def _notes_on_pooling(roles: Sequence[Role]) -> Iterator[str]:
    common = (role for role in roles if role.chosen.sum() >= FEWEST_TO_DOUBT)
    headings = [quoted(words) for role in common if (words := role.words.strip())]
    if len(headings) > 1:
        yield f"The orders under {headings[0]} and {headings[1]} were judged as one program's."


def _without_unshuffled(orders: Orders, roles: list[Role]) -> tuple[Orders, list[Role]]:
    if not (found := find_unshuffled(orders.cards, roles)):
        return orders, roles
    shuffled = replace(
        orders,
        cards=orders.cards[~found.chosen],
        printed_deck=found.new_deck if orders.is_whole else orders.printed_deck,
        unshuffled=orders.unshuffled + int(found.chosen.sum()),
    )
    return shuffled, [replace(role, chosen=role.chosen[~found.chosen]) for role in roles]


def _with_dealt_cards_only(orders: Orders) -> Orders:
    is_dealt = np.zeros(len(orders.names), bool)
    is_dealt[orders.cards] = True
    if orders.printed_deck is not None:
        is_dealt[orders.printed_deck] = True
    if is_dealt.all():
        return orders
    renumbered = (np.cumsum(is_dealt) - 1).astype(np.uint16)
    dealt = np.flatnonzero(is_dealt).tolist()
    return replace(
        orders,
        cards=renumbered[orders.cards],
        keys=[orders.keys[kind] for kind in dealt],
        names=[orders.names[kind] for kind in dealt],
        printed_deck=None if orders.printed_deck is None else renumbered[orders.printed_deck],
    )
