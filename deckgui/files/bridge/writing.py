"""Exporting a set of deals, and saying what an export leaves out."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from textwrap import shorten

from deckgui.core.deal_set import Board, DealSet, Tag, Tags, usual_dealer
from deckgui.core.deck import Deck
from deckgui.core.jobs import Job, Progress
from deckgui.core.notation import write_cards
from deckgui.core.table import Table
from deckgui.core.words import listed, some_of
from deckgui.files import formats
from deckgui.files.bridge.hand_record import write_hand_record
from deckgui.files.bridge.hands import SUITS, SYMBOLS, Diagram, diagrams
from deckgui.files.bridge.lin import NO_PLAYERS, write_lin
from deckgui.files.bridge.pbn import is_section, write_pbn
from deckgui.files.bridge.rotating import rotatable, rotated
from deckgui.files.formats import Format

_LONGEST_EVENT = 240  # A line of PBN has at most 255 characters.
_AS_ASCII = str.maketrans("".join(SYMBOLS) + '–−×";', SUITS + "--x',", "\\{}[]%#")
# Lower-case names of PBN's tags and LIN's keys. The first are the deal itself, or its layout.
_IMPLIED = {"board", "dealer", "vulnerable", "deal", "qx", "st", "md", "rh", "ah", "sv", "pg"}
_STILL_TRUE_AFTER_AN_EDIT = _IMPLIED | {
    *("event", "site", "date", "west", "north", "east", "south", "vg", "pn"),
    *("scoring", "declarer", "contract"),
}
# LIN's lists of a whole match's boards, in their first order.
_OF_THE_WHOLE_FILE = {"vg", "rs", "bn", "mp", "pw"}
_TAG_DESCRIPTIONS = {
    name: words
    for words, names in {
        "the auction": "auction mb",
        "the play": "play pc",
        "notes": "note an",
        "comments": "nt at",
        "results": "result rs mc",
        "players": "west north east south pn",
        "the event": "event vg",
    }.items()
    for name in names.split()
}


def export_boards(deal_set: DealSet, deck: Deck, kind: Format) -> Job[bytes]:
    """Return the boards as a file of this kind, which is one of `formats.BOARDS`."""
    boards: list[Diagram] = []

    def tables(board: Board) -> list[Tags]:
        return [rotated(tags, board.turns) for tags in _tags_to_write(board, deal_set, kind)]

    for board in diagrams(deal_set, deck, tables):
        yield Progress(len(boards) / len(deal_set.boards))
        boards.append(board)
    if kind is formats.PDF:
        seed = deal_set.seed
        if edited := deal_set.edited:
            seed = f"{seed} (unedited boards)" if seed and len(edited) < len(boards) else ""
        title = deal_set.own_title or deal_set.heading_with(seed="")
        return (yield from write_hand_record(boards, title, seed))
    return write_lin(boards) if kind is formats.LIN else write_pbn(boards, _event(deal_set))


def _event(deal_set: DealSet) -> str:
    """Return the value of PBN's Event tag, or "" if the boards keep their own.

    The question in it may be cut short, but never the seed.
    """
    if deal_set.own_title or any(board.event for board in deal_set.boards):
        return deal_set.own_title
    if deal_set.is_arranged:
        return shorten(_plain(deal_set.heading), _LONGEST_EVENT, placeholder="...")
    plain = _plain(deal_set.title)
    room = _LONGEST_EVENT - len(replace(deal_set, title="?").heading)
    return replace(deal_set, title=shorten(plain, max(room, 3), placeholder="...")).heading


def _plain(text: str) -> str:
    """Return text that needs no encoding and no escapes, since programs disagree on both."""
    return re.sub(r"[^\s -~]", "", unicodedata.normalize("NFKD", text.translate(_AS_ASCII)))


def _is_changed(board: Board, deal_set: DealSet) -> bool:
    """Return whether a board's cards or dealer differ from those that were bid and played."""
    own_dealer = board.dealer or usual_dealer(board.number)
    return bool(board.unedited) or deal_set.dealer not in (None, own_dealer)


def _tags_to_write(board: Board, deal_set: DealSet, kind: Format) -> tuple[Tags, ...]:
    """Return the tags of each of a board's tables that an export of this kind keeps."""
    if formats.BOARDS.get(deal_set.file_format) is not kind or not board.tables:
        return ((),)
    tables = tuple(map(rotatable, board.tables)) if board.turns else board.tables
    if deal_set.is_arranged:
        tables = tuple(
            tuple(t for t in tags if t.name not in _OF_THE_WHOLE_FILE) for tags in tables
        )
    if not _is_changed(board, deal_set):
        return tables
    kept = (tag for tag in tables[0] if tag.name.lower() in _STILL_TRUE_AFTER_AN_EDIT)
    return (tuple(Tag(tag.name, tag.value) for tag in kept),)


def describe_losses(deal_set: DealSet, kind: Format) -> str:
    """Return a sentence on what the set's own file had and this export will lack, or ""."""
    lost: list[Tag] = []
    affected = []
    for board in deal_set.boards:
        written = {tag for tags in _tags_to_write(board, deal_set, kind) for tag in tags}
        if kind is not formats.LIN and board.event == deal_set.title:  # It is in the heading.
            written |= {tag for tags in board.tables for tag in tags if tag.name == "Event"}
        missing = (tag for tags in board.tables for tag in tags if tag not in written)
        # Of a tag that is written without its comment, only the comment is lost.
        heads = {tag[:2] for tag in written}
        its_lost = [Tag("", "", t.text) if t[:2] in heads else t for t in missing]
        if its_lost:
            lost += its_lost
            affected.append(board)
    words = _describe_tags(lost)
    if words and formats.BOARDS.get(deal_set.file_format) is kind:
        words += f" of {deal_set.named(affected).lower()}, which you changed"
    elif words:
        words += f", which only an export as {deal_set.file_format.upper()} keeps"
    parts = [part for part in (deal_set.left_out, words) if part]
    return f"Not kept: {'; '.join(parts)}." if parts else ""


def _describe_tags(tags: Iterable[Tag]) -> str:
    """Return what these tags hold, in words such as "the auction and comments"."""
    parts: dict[str, None] = {}
    others: dict[str, None] = {}
    for name, value, text in tags:
        if text and (not is_section(name) or re.search("[{;]", text)):
            parts["comments"] = None
        if name.lower() not in _IMPLIED and value.strip(", ") not in ("", "?", NO_PLAYERS):
            words = _TAG_DESCRIPTIONS.get(name.lower())
            (parts if words else others)[words or name] = None
    named = f"the tag{'s' * (len(others) > 1)} {some_of([*others], 3)}"
    return listed([*parts, named] if others else [*parts])


def export_deals_as_text(deal_set: DealSet, deck: Deck, notation: str) -> Job[bytes]:
    """Return the deals as a plain text file, which suits any game."""
    table = Table.new(deck).seated(deal_set.names)
    lines = [deal_set.heading]
    for done, board in enumerate(map(deal_set.as_played, deal_set.boards)):
        yield Progress(done / len(deal_set.boards))
        lines += ["", " · ".join([f"{deal_set.noun} {board.number}", *board.conditions])]
        for at, hand in enumerate(board.hands):
            cards = write_cards(table.cards(hand), notation)
            lines.append(f"{table.hand_name(at).capitalize()}: {cards}".strip())
    return "\n".join([*lines, ""]).encode(errors="replace")
