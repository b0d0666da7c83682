"""Boards from a file or a paste, in whichever form they come."""

from dataclasses import replace
from pathlib import Path

from deckgui.core.deal_set import Board, DealSet, check_boards
from deckgui.core.deck import STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import listed
from deckgui.files.bridge.dotted import bare_records, holds_dotted
from deckgui.files.bridge.lin import holds_lin, lin_left_out, lin_records
from deckgui.files.bridge.pbn import event_of, holds_pbn, pbn_left_out, pbn_records
from deckgui.files.bridge.written import holds_written, written_records
from deckgui.files.text import (
    MEGABYTE,
    check_bytes,
    decode,
    read_limited,
    with_line_feeds,
    without_markup,
)

MAX_BYTES = 20 * MEGABYTE
_WHAT = "A file of deals"
# Looking further would hold up the window.
_TOLD_WITHIN = 20_000


def holds_deals(text: str) -> bool:
    """Whether it is meant as deals, sound or not."""
    start = with_line_feeds(without_markup(text[:_TOLD_WITHIN]))
    return holds_pbn(start) or holds_lin(start) or holds_dotted(start) or holds_written(start)


def open_deals(path: Path) -> Job[DealSet]:
    yield Progress(0)
    text, _ = decode(read_limited(path, MAX_BYTES, _WHAT))
    return (yield from read_deals(text, f"From {path.name}."))


def read_deals(text: str, title: str) -> Job[DealSet]:
    """The cards are places in the standard deck. `title` is for deals that name no one event."""
    check_bytes(len(text), MAX_BYTES, _WHAT)
    text = with_line_feeds(without_markup(text))
    left_out: list[str] = []
    if holds_pbn(text):
        records = pbn_records(text)
        left_out = pbn_left_out(text)
    elif holds_lin(text):
        records = lin_records(text)
        left_out = lin_left_out(text)
    elif holds_dotted(text):
        records = bare_records(text)
    else:
        records = written_records(text if holds_written(text[:_TOLD_WITHIN]) else "")
    boards: list[Board] = []
    for record in records:
        yield Progress(0)
        if any((board := record.board(len(boards) + 1)).hands):
            boards.append(board)
            check_boards(len(boards))
    if not boards:
        raise InputError('There is no deal here. A PBN file has each in a [Deal "N:…"] tag.')
    return DealSet(boards=tuple(boards), title=event_of(boards) or title, left_out=listed(left_out))


def in_deck(deal_set: DealSet, deck: Deck) -> DealSet:
    """Deals that were read, as places in another deck of the same 52 faces."""
    faces = [card.face for card in deck]
    places = [faces.index(card) for card in STANDARD]
    boards = (
        replace(board, hands=tuple(tuple(places[card] for card in hand) for hand in board.hands))
        for board in deal_set.boards
    )
    return replace(deal_set, boards=tuple(boards))
