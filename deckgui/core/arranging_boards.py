"""Making a lesson of a set: replacing, rotating, deleting, reordering and adding boards.

After any of these no seed replays the set, so it has none, and each board holds its own test.

Numbers run from 1 in the set's order. Dealer and vulnerability go with the number, as they are
printed on a duplicate board. A board that `keeps_conditions` is the exception: they are part of
its story, so they stay with it, and turn with its hands.
"""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.deal_set import (
    SEATS,
    Board,
    DealSet,
    Tags,
    check_boards,
    check_cards,
    usual_dealer,
    usual_vulnerability,
)
from deckgui.core.errors import InputError, check_range

# The tags of PBN and the keys of LIN which show that a board was bid.
_OF_A_PLAYED_BOARD = {"auction", "play", "contract", "declarer", "result", "mb", "pc", "mc"}
# A file's event may name a seed or board numbers, as those of deckgui's own exports do.
_CLAIM = re.compile(r"\b(?:Seed \S|from seed \S|[Bb]oards? [0-9])")


def with_fresh_deal(deal_set: DealSet, fresh: Board) -> DealSet:
    """Return the set with other cards on this page, in the seats to which the old were rotated."""
    deal_set = _arranged(deal_set)
    old = deal_set.boards[deal_set.at]
    return _with_page(
        deal_set, replace(old, hands=deal_set.rotated(fresh.hands, old.turns), unedited=())
    )


def with_page_rotated(deal_set: DealSet, turns: int = 1) -> DealSet:
    """Return the set with each hand of this page moved so many seats clockwise."""
    if not deal_set.can_rotate:
        raise InputError("Only a bridge board can be rotated.")
    deal_set = _arranged(deal_set)
    old = deal_set.boards[deal_set.at]
    new = replace(
        old,
        hands=deal_set.rotated(old.hands, turns),
        unedited=old.unedited and deal_set.rotated(old.unedited, turns),
        turns=(old.turns + turns) % len(SEATS),
    )
    if old.keeps_conditions and old.dealer and old.vulnerable:
        new = replace(new, dealer=old.dealer.turned(turns), vulnerable=old.vulnerable.turned(turns))
    return _with_page(deal_set, new)


def without_page(deal_set: DealSet) -> DealSet:
    """Return the set without this page, and open at the one that takes its place."""
    if len(deal_set.boards) == 1:
        raise InputError("This is the only one left; close the set instead.")
    deal_set = _arranged(deal_set)
    boards = list(deal_set.boards)
    del boards[deal_set.at]
    return _numbered(deal_set, boards, min(deal_set.at, len(boards) - 1))


def with_page_moved(deal_set: DealSet, number: int) -> DealSet:
    """Return the set with this page at another place, counted from 1."""
    check_range("The place", number, 1, len(deal_set.boards))
    if number == deal_set.at + 1:
        return deal_set
    deal_set = _arranged(deal_set)
    boards = list(deal_set.boards)
    boards.insert(number - 1, boards.pop(deal_set.at))
    return _numbered(deal_set, boards, number - 1)


def mixed(deal_set: DealSet, rng: random.Random) -> DealSet:
    """Return the set in a random order, so that a class cannot tell a board's kind by its place."""
    deal_set = _arranged(deal_set)
    return _numbered(deal_set, rng.sample(deal_set.boards, len(deal_set.boards)), 0)


def joined(deal_set: DealSet, more: DealSet) -> DealSet:
    """Return the set with newly dealt boards at its end, and open at the first of those."""
    first, new = deal_set.boards[0].original, more.boards[0]
    is_bridge = first.is_four_hands or bool(first.missing_seats)
    is_alike = (more.names, len(new.hands)) == (deal_set.names, len(first.hands))
    if not is_alike or new.is_four_hands != is_bridge:
        raise InputError("These deals have other piles than the set's, so they cannot join it.")
    deal_set = replace(_arranged(deal_set), minds_order=deal_set.minds_order or more.minds_order)
    boards = [*deal_set.boards, *_arranged(more).boards]
    check_boards(len(boards))
    check_cards(sum(len(hand) for board in boards for hand in board.hands))
    return _numbered(deal_set, boards, len(deal_set.boards))


def _with_page(deal_set: DealSet, board: Board) -> DealSet:
    boards = deal_set.boards
    return replace(deal_set, boards=(*boards[: deal_set.at], board, *boards[deal_set.at + 1 :]))


def _numbered(deal_set: DealSet, boards: Sequence[Board], at: int) -> DealSet:
    def numbered(number: int, board: Board) -> Board:
        if board.keeps_conditions:
            return replace(board, number=number)
        dealer = board.dealer and usual_dealer(number)
        vulnerable = board.vulnerable and usual_vulnerability(number)
        return replace(board, number=number, dealer=dealer, vulnerable=vulnerable)

    return replace(deal_set, boards=tuple(numbered(*each) for each in enumerate(boards, 1)), at=at)


def _arranged(deal_set: DealSet) -> DealSet:
    """Return the set as it is from its first change on: each board holds all that is true of it."""
    if deal_set.is_arranged:
        return deal_set
    # Where any board leaves the usual cycle, those that agree with it do so by chance.
    has_own_cycle = not all(map(_has_usual_conditions, deal_set.boards))

    def standing_alone(board: Board) -> Board:
        tables = tuple(map(_without_claims, board.tables))
        board = replace(board, test=deal_set.test_of(board), tables=tables)
        names = (tag.name.lower() for tags in tables for tag in tags if tag.value or tag.text)
        if not has_own_cycle and _OF_A_PLAYED_BOARD.isdisjoint(names):
            return board
        return replace(
            board,
            dealer=board.dealer or usual_dealer(board.number),
            vulnerable=board.vulnerable or usual_vulnerability(board.number),
            keeps_conditions=True,
        )

    return replace(
        deal_set,
        boards=tuple(map(standing_alone, deal_set.boards)),
        title="" if deal_set.seed or _CLAIM.search(deal_set.title) else deal_set.title,
        seed="",
        is_arranged=True,
    )


def _has_usual_conditions(board: Board) -> bool:
    is_usual_dealer = board.dealer in (None, usual_dealer(board.number))
    return is_usual_dealer and board.vulnerable in (None, usual_vulnerability(board.number))


def _without_claims(tags: Tags) -> Tags:
    return tuple(
        tag._replace(value="?") if tag.name.lower() == "event" and _CLAIM.search(tag.value) else tag
        for tag in tags
    )
