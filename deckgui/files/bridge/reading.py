"""Reading boards from a file or pasted text, in any of the supported formats."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from deckgui.core.deal_set import Board, DealSet, Tags, check_boards
from deckgui.core.deck import STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Pile
from deckgui.core.words import counted
from deckgui.files.bridge.dotted import dotted_records, holds_dotted
from deckgui.files.bridge.free_form import free_form_records, holds_free_form
from deckgui.files.bridge.lin import holds_lin, lin_records
from deckgui.files.bridge.pbn import holds_pbn, pbn_records
from deckgui.files.bridge.records import UNKNOWN, Record
from deckgui.files.text import (
    MEGABYTE,
    check_size,
    decode,
    read_limited,
    with_line_feeds,
    without_markup,
)

MAX_BYTES = 20 * MEGABYTE
_WHAT = "A file of deals"
# Looking further would hold up the window.
_SNIFF_CHARACTERS = 20_000
_STARTS_AS_LIN = re.compile(r"\s*\w\w\|")


def holds_deals(text: str) -> bool:
    """Return whether the text looks like bridge deals, valid or not."""
    start = with_line_feeds(without_markup(text[:_SNIFF_CHARACTERS]))
    return holds_pbn(start) or holds_lin(start) or holds_dotted(start) or holds_free_form(start)


def open_deals(path: Path) -> Job[DealSet]:
    yield Progress(0)
    text, _ = decode(read_limited(path, MAX_BYTES, _WHAT))
    return (yield from read_deals(text, f"From {path.name}."))


def read_deals(text: str, title: str) -> Job[DealSet]:
    """Return the deals in a text, with their cards as places in the standard deck.

    `title` is used unless the boards name exactly one event.
    """
    check_size(len(text), MAX_BYTES, _WHAT)
    text = with_line_feeds(without_markup(text))
    file_format = "pbn"
    # A comment in LIN may quote PBN.
    if holds_pbn(text) and not (_STARTS_AS_LIN.match(text) and holds_lin(text)):
        records = pbn_records(text)
    elif holds_lin(text):
        file_format = "lin"
        records = lin_records(text)
    elif holds_dotted(text):
        records = dotted_records(text)
    else:
        records = free_form_records(text if holds_free_form(text[:_SNIFF_CHARACTERS]) else "")
    boards, dealless = yield from _merge_into_boards(records)
    if not boards:
        raise InputError('There is no deal here. A PBN file has each in a [Deal "N:…"] tag.')
    events = {board.event for board in boards} - {""}
    return DealSet(
        boards=tuple(boards),
        title=events.pop() if len(events) == 1 else title,
        file_format=file_format,
        left_out=f"{counted(dealless, 'record')} with no deal" if dealless else "",
    )


def _merge_into_boards(records: Iterable[Record]) -> Job[tuple[list[Board], int]]:
    """Return the boards, and how many boards' records had no deal.

    A record with an earlier board's number, and its deal or none, is another table of that board.
    """
    boards: list[Board] = []
    tables: list[list[Tags]] = []
    places: dict[tuple[int, tuple[Pile, ...] | None], int] = {}
    dealless = 0
    for record in records:
        yield Progress(0)
        board = record.board(len(boards) + 1)
        hands = board.hands if any(board.hands) else None
        is_numbered = record.number not in UNKNOWN
        at = places.get((board.number, hands)) if is_numbered else None
        if at is not None and _agree(board, boards[at]):
            tables[at] += board.tables
        elif hands:
            if is_numbered:
                places[board.number, hands] = places[board.number, None] = len(boards)
            boards.append(board)
            tables.append([*board.tables])
            check_boards(len(boards))
        else:
            dealless += is_numbered or any(tag.text for tag in record.tags or ())
    pairs = zip(boards, tables, strict=True)
    return [replace(b, tables=tuple(its)) if len(its) > 1 else b for b, its in pairs], dealless


def _agree(later: Board, first: Board) -> bool:
    """Return whether a later record's dealer and vulnerability are the first's, or not given."""
    return later.dealer in (None, first.dealer) and later.vulnerable in (None, first.vulnerable)


def map_to_deck(deal_set: DealSet, deck: Deck) -> DealSet:
    """Return the deals with their cards as places in another deck of the standard 52 faces."""
    faces = [card.face for card in deck]
    places = [faces.index(card) for card in STANDARD]
    boards = (
        replace(board, hands=tuple(tuple(places[card] for card in hand) for hand in board.hands))
        for board in deal_set.boards
    )
    return replace(deal_set, boards=tuple(boards))
