"""Reading a log of shuffles: a tokeniser is chosen on its opening, and must then read all of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from deckgui.audit.deals import Deals
from deckgui.audit.starting_orders import common_starts
from deckgui.audit.verdict import MAX_AUDIT_CARDS, Audit, audit_deals
from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import check_range
from deckgui.core.jobs import Job, Progress
from deckgui.files.logs.candidates import Candidate, build_candidate
from deckgui.files.logs.choosing import choose_candidate, no_cards
from deckgui.files.logs.deck_checks import (
    check_against_deck,
    check_jokers,
    check_no_card_is_always_lost,
)
from deckgui.files.logs.faces import Key
from deckgui.files.logs.given_deck import require_deck
from deckgui.files.logs.inferred_deck import NewDeck, infer_deck
from deckgui.files.logs.log import Corrections, PassedOver, ShuffleLog
from deckgui.files.logs.repeats import find_unshuffled, headings_of, select_from_rounds, titles_of
from deckgui.files.logs.rows import Rows
from deckgui.files.logs.scanner import Scanner
from deckgui.files.logs.source import Chunk, open_chunks

# The opening holds several orders of the largest deck that can be audited.
_OPENING_WORDS = 8000
_OPENING_CHARACTERS = 200_000
_WORD = re.compile(r"\w+|[^\x00-\x7f]")
# A fair shuffle leaves a deck this large in a new deck's order less than once in 10,000 times.
_FEWEST_CARDS_TO_TELL_NEW = 8
_NAMES_IN_A_NOTE = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class _Shuffles:
    """The orders that are judged. `cards` and `new_deck` index `keys` and `names`."""

    cards: Array
    new_deck: Array | None
    keys: Sequence[Key]
    names: Sequence[str]
    is_whole: bool


def read_log(
    source: Path | str, corrections: Corrections, most_cards: int = MAX_CARDS
) -> Job[ShuffleLog]:
    """Read the log in a file or, given a str, in the text itself."""
    if corrections.cards is not None:
        check_range("The number of cards in an order", corrections.cards, 1, most_cards, "cards")
    with open_chunks(source) as chunks:
        opening, read_so_far, is_truncated = _read_opening(chunks)
        candidate: Candidate | None = yield from choose_candidate(
            opening, corrections, is_truncated=is_truncated
        )
        if candidate and is_truncated:
            scan = candidate.scan
            scanner = Scanner(scan.tokeniser, scan.overrides, corrections.skip, scan.header)
            scanner.choose_separator(opening[: 1 + len(opening) // 2])
            for chunk in chain(read_so_far, chunks):
                yield Progress(chunk.fraction)
                scanner.scan(chunk.lines)
            scan = replace(scan, rows=scanner.rows())
            del scanner
            yield Progress(1)
            candidate = build_candidate(scan, corrections, is_truncated=False)
    if candidate is None:
        raise no_cards()
    if candidate.error:
        if corrections.deck and not candidate.orders.is_whole:  # A wrong deck may be the cause.
            require_deck(candidate.keys, candidate.names, corrections.deck)
        raise candidate.error
    yield Progress(1)
    log = _build_log(candidate, corrections, opening)
    check_range("The number of cards in this log's deck", log.deals.size, 2, most_cards)
    return log


def audit_shuffle_log(log: ShuffleLog) -> Job[Audit]:
    """Audit a log, with how it was read among the notes."""
    audit = yield from audit_deals(log.deals)
    return replace(audit, notes=(log.summary, *log.notes, *audit.notes))


def audit_log_source(source: Path | str) -> Job[Audit]:
    """Read a log with no corrections, and audit it."""
    log = yield from read_log(source, Corrections(), MAX_AUDIT_CARDS)
    return (yield from audit_shuffle_log(log))


def _read_opening(chunks: Iterator[Chunk]) -> tuple[list[str], list[Chunk], bool]:
    """Return the opening lines, the chunks that they came from, and whether the log goes on."""
    opening: list[str] = []
    read = []
    words = characters = 0
    for chunk in chunks:
        read.append(chunk)
        for line in chunk.lines:
            if words > _OPENING_WORDS or characters > _OPENING_CHARACTERS:
                return opening, read, True
            if len(line) > _OPENING_CHARACTERS:  # It is cut between two cards.
                end = max(line.rfind(mark, 0, _OPENING_CHARACTERS) for mark in "]})")
                end = end + 1 or line.rfind(" ", 0, _OPENING_CHARACTERS)
                return [*opening, line[: end if end > 0 else _OPENING_CHARACTERS]], read, True
            opening.append(line)
            words += len(_WORD.findall(line))
            characters += len(line) + 1
    return opening, read, False


def _build_log(
    candidate: Candidate, corrections: Corrections, opening: Sequence[str]
) -> ShuffleLog:
    """Make the log from the chosen candidate: drop new decks and repeats, and work out the deck."""
    orders = candidate.orders
    cards, new_deck, unshuffled = candidate.cards, orders.new_deck, orders.new_decks
    notes = [note for note in (orders.note, *candidate.notes) if note]
    picked = None
    if not corrections.keep_unshuffled:
        headings, titles = headings_of(orders), titles_of(orders)
        left_out, printed = find_unshuffled(cards, headings)
        if left_out.any():
            cards, unshuffled = cards[~left_out], unshuffled + int(left_out.sum())
            new_deck = printed if orders.is_whole else new_deck
            headings, titles = (
                [replace(each, mask=each.mask[~left_out]) for each in some]
                for some in (headings, titles)
            )
        if picked := select_from_rounds(cards, headings, corrections.judge, titles):
            is_judged, note = picked
            cards = cards[is_judged]
            notes.append(note)
    shuffles = _with_dealt_cards_only(candidate, cards, new_deck)
    deck, deals = _deck_and_deals(shuffles, corrections)
    last_notes = []
    if not (unshuffled or corrections.keep_unshuffled) and (at := _new_deck_at(deals)) is not None:
        cards = np.delete(shuffles.cards, at, axis=0)
        shuffles = replace(shuffles, cards=cards, new_deck=shuffles.cards[at])
        deck, deals = _deck_and_deals(shuffles, corrections)
        unshuffled = 1
        last_notes.append(f"The {'last' if at else 'first'} order is the new deck itself.")
    is_joined = candidate.width != orders.width
    return ShuffleLog(
        deals=replace(deals, hands=() if is_joined else orders.hands),
        faces=tuple(deck.cards[kind] for kind in deck.kinds),
        passed_over=_passed_over(orders.rows, opening),
        unshuffled=unshuffled,
        has_rounds=picked is not None,
        is_deck_named=corrections.deck is not None,
        notes=(*notes, _note_on_new_deck(deals, corrections), *last_notes),
    )


def _with_dealt_cards_only(candidate: Candidate, cards: Array, new_deck: Array | None) -> _Shuffles:
    """Number the cards afresh, without the counters and other tokens that were left out."""
    is_dealt = np.zeros(len(candidate.names), bool)
    is_dealt[cards[:1] if candidate.orders.is_whole else cards] = True
    if new_deck is not None:
        is_dealt[new_deck] = True
    renumbered = (np.cumsum(is_dealt) - 1).astype(np.uint16)
    dealt = np.flatnonzero(is_dealt).tolist()
    return _Shuffles(
        cards=cards if is_dealt.all() else renumbered[cards],
        new_deck=None if new_deck is None else renumbered[new_deck],
        keys=[candidate.keys[kind] for kind in dealt],
        names=[candidate.names[kind] for kind in dealt],
        is_whole=candidate.orders.is_whole,
    )


def _deck_and_deals(shuffles: _Shuffles, corrections: Corrections) -> tuple[NewDeck, Deals]:
    """Return the deck, and the orders with each card as its place in that deck."""
    cards, keys, names = shuffles.cards, shuffles.keys, shuffles.names
    if corrections.deck is not None:
        deck = require_deck(keys, names, corrections.deck)
        check_against_deck(cards[0], deck)
    else:
        if shuffles.is_whole and not corrections.allow_copies:
            check_no_card_is_always_lost(cards, keys, names)
        elif not shuffles.is_whole and shuffles.new_deck is None:
            check_jokers(cards, keys, names)
        deck = infer_deck(
            keys, names, orders=cards, is_whole=shuffles.is_whole, printed=shuffles.new_deck
        )
    first_places = np.zeros(len(deck.names), np.uint16)
    first_places[deck.kinds[::-1]] = np.arange(len(deck.kinds))[::-1]
    return deck, Deals(
        orders=first_places[cards],
        kinds=first_places[deck.kinds],
        names=tuple(deck.names[kind] for kind in deck.kinds),
        grid=tuple(deck.grid[kind] for kind in deck.kinds),
        is_start_known=corrections.deck is not None or shuffles.new_deck is not None,
    )


def _new_deck_at(deals: Deals) -> int | None:
    """Return 0 or -1 if that order, and no other, is one in which programs build a new deck."""
    if deals.is_partial or deals.size < _FEWEST_CARDS_TO_TELL_NEW or deals.count < 2:
        return None
    starts = deals.kinds[common_starts(deals)]
    for at in (0, -1):
        order = deals.orders[at]
        if (starts == order).all(axis=1).any() and (deals.orders == order).all(axis=1).sum() == 1:
            return at
    return None


def _passed_over(rows: Rows, opening: Sequence[str]) -> tuple[PassedOver, ...]:
    """Return the groups of lines that have no cards, in the order in which they first come."""
    labels, firsts, counts = np.unique(rows.text_labels, return_index=True, return_counts=True)
    kinds = sorted(zip(rows.text_lines[firsts].tolist(), labels, counts.tolist(), strict=True))
    return tuple(
        PassedOver(
            text=opening[line - 1].strip()[:200] if line <= len(opening) else rows.texts[label],
            line=line,
            count=count,
        )
        for line, label, count in kinds
    )


def _note_on_new_deck(deals: Deals, corrections: Corrections) -> str:
    runs = ", ".join(deals.names[: _NAMES_IN_A_NOTE + 1])
    if deals.size > _NAMES_IN_A_NOTE + 1:
        runs = f"{', '.join(deals.names[:_NAMES_IN_A_NOTE])} … {deals.names[-1]}"
    if corrections.deck:
        return f"The new deck is {corrections.deck.name}, which runs {runs}."
    if deals.is_start_known:
        return f"The new deck is as the log prints it: {runs}."
    cards = "The cards that the deals show or imply" if deals.is_partial else "Its cards"
    return f"The log prints no new deck. {cards} are listed in ascending order: {runs}."
