"""Reading a log of shuffles: learn its shape from the opening, then account for every line."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from deckgui.audit.deals import Deals
from deckgui.audit.starts import is_common_start
from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.errors import InputError, check_range
from deckgui.core.jobs import Job, Progress
from deckgui.core.statistics import poisson_tail
from deckgui.core.words import quoted
from deckgui.files.logs.faces import JOKER
from deckgui.files.logs.framed import Orders
from deckgui.files.logs.given_deck import given_deck
from deckgui.files.logs.inference import choose_scheme
from deckgui.files.logs.inferred_deck import inferred_deck
from deckgui.files.logs.log import Corrections, ShuffleLog
from deckgui.files.logs.marks import find_marks
from deckgui.files.logs.new_deck import NewDeck
from deckgui.files.logs.orders import find_orders
from deckgui.files.logs.sample import opening_of, sample_of
from deckgui.files.logs.scanning import Scanner
from deckgui.files.logs.source import Chunk, opened

MAX_LOGGED_CARDS = 30_000_000
# A card takes two bytes, and so does its line.
_MOST_ENCODED_BYTES = 5 * MAX_LOGGED_CARDS
# A fair shuffle leaves a deck this large in a new deck's order less than once in 10,000 times.
_FEWEST_CARDS_TO_TELL_NEW = 8
_NAMES_IN_A_NOTE = 3
# Asked well before the audit would call it a bias.
_TOO_OFTEN = 0.001
_TOO_MANY_CARDS = f"A log may hold at most {MAX_LOGGED_CARDS:,} cards in all."


def read_log(
    source: Path | str, corrections: Corrections, most_cards: int = MAX_CARDS
) -> Job[ShuffleLog]:
    """A Path is a file, and a str is the text itself."""
    if corrections.cards is not None:
        check_range("The number of cards in an order", corrections.cards, 1, most_cards, "cards")
    with opened(source) as chunks:
        opening = opening_of(chunks)
        sample = sample_of(opening)
        corrections = replace(corrections, skip=corrections.skip + sample.headers)
        scheme = yield from choose_scheme(sample, corrections)
        marks = find_marks(scheme, sample.without(corrections.skip))
        scanner = Scanner(replace(scheme, marks=marks.cards))
        rows, passed_over = scanner.rows((yield from _scanned(scanner, chain(opening, chunks))))
    if len(rows.cards) > MAX_LOGGED_CARDS:
        raise InputError(_TOO_MANY_CARDS)
    yield Progress(1)
    orders = find_orders(rows, scanner, sample, corrections)
    yield Progress(1)
    lines = sorted(orders.passed_over + passed_over, key=lambda passed: passed.line)
    still = (f"{quoted(mark)} was taken for decoration, not a card." for mark in marks.still)
    notes = (*orders.notes, *scheme.margins.notes, *still)
    return _log(replace(orders, passed_over=tuple(lines), notes=notes), corrections, most_cards)


def _scanned(scanner: Scanner, chunks: Iterator[Chunk]) -> Job[bytearray]:
    encoded = bytearray()
    for chunk in chunks:
        yield Progress(chunk.fraction)
        encoded += b"".join(map(scanner.__getitem__, chunk.lines))
        if len(encoded) > _MOST_ENCODED_BYTES:
            raise InputError(_TOO_MANY_CARDS)
    return encoded


def _check_one_joker(orders: Orders) -> None:
    """Two jokers seldom meet in a small hand, and would pass for one that comes too often."""
    if orders.is_whole or orders.printed_deck is not None or JOKER not in orders.keys:
        return
    joker = orders.keys.index(JOKER)
    dealt = np.bincount(orders.cards.ravel(), minlength=len(orders.keys))
    if poisson_tail(int(dealt[joker]), float(dealt.mean())) < _TOO_OFTEN:
        name = quoted(orders.names[joker])
        message = f"{name} comes more often than the other cards. Say how many the deck holds."
        raise InputError(message, "deck")


def _new_deck(orders: Orders, deck: Deck | None) -> NewDeck:
    if deck is None:
        _check_one_joker(orders)
        return inferred_deck(
            orders.keys,
            orders.names,
            orders=orders.cards,
            is_whole=orders.is_whole,
            printed=orders.printed_deck,
        )
    found = given_deck(orders.keys, orders.names, deck)
    dealt = np.bincount(orders.cards[0], minlength=len(found.names))
    too_many = np.flatnonzero(dealt > np.bincount(found.kinds, minlength=len(found.names)))
    if len(too_many):
        name = quoted(found.names[too_many[0]])
        raise InputError(f"{name} comes more often than the deck holds it.", "deck")
    return found


def _deals(orders: Orders, deck: NewDeck, *, is_start_known: bool) -> Deals:
    first_places = np.zeros(len(deck.names), np.uint16)
    first_places[deck.kinds[::-1]] = np.arange(len(deck.kinds))[::-1]
    return Deals(
        orders=first_places[orders.cards],
        kinds=first_places[deck.kinds],
        names=tuple(deck.names[kind] for kind in deck.kinds),
        grid=tuple(deck.grid[kind] for kind in deck.kinds),
        is_start_known=is_start_known,
        hands=orders.hands,
    )


def _log(orders: Orders, corrections: Corrections, most_cards: int) -> ShuffleLog:
    deck = _new_deck(orders, corrections.deck)
    check_range("The number of cards in this log's deck", len(deck.kinds), 2, most_cards)
    is_start_known = corrections.deck is not None or orders.printed_deck is not None
    deals = _deals(orders, deck, is_start_known=is_start_known)
    if not (orders.unshuffled or corrections.keep_unshuffled) and _opens_with_new_deck(deals):
        later = replace(orders, cards=orders.cards[1:], printed_deck=orders.cards[0], unshuffled=1)
        log = _log(later, corrections, most_cards)
        return replace(log, notes=(*log.notes, "The first order is the new deck itself."))
    return ShuffleLog(
        deals=deals,
        faces=tuple(deck.cards[kind] for kind in deck.kinds),
        passed_over=orders.passed_over,
        unshuffled=orders.unshuffled,
        has_rounds=orders.has_rounds,
        is_deck_named=corrections.deck is not None,
        notes=(*orders.notes, *_notes(deals, corrections)),
    )


def _opens_with_new_deck(deals: Deals) -> bool:
    if deals.is_partial or deals.size < _FEWEST_CARDS_TO_TELL_NEW or deals.count < 2:
        return False
    first = deals.orders[0]
    return is_common_start(first, deals) and not (deals.orders[1:] == first).all(axis=1).any()


def _notes(deals: Deals, corrections: Corrections) -> Iterator[str]:
    runs = ", ".join(deals.names[: _NAMES_IN_A_NOTE + 1])
    if deals.size > _NAMES_IN_A_NOTE + 1:
        runs = f"{', '.join(deals.names[:_NAMES_IN_A_NOTE])} … {deals.names[-1]}"
    if corrections.deck:
        yield f"The new deck is {corrections.deck.name}, which runs {runs}."
    elif deals.is_start_known:
        yield f"The new deck is as the log prints it: {runs}."
    else:
        yield f"The new deck was taken to run {runs}."
    if deals.is_partial and not deals.is_start_known:
        yield "It was made out from the cards that were dealt."
