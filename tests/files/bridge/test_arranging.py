"""Replacing, rotating, deleting, moving and adding boards, as endplay reads the exports."""

import random
import zlib
from dataclasses import replace

import pytest

from deckgui.core import arranging_boards as arrange
from deckgui.core.deck import STANDARD
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.files import formats
from deckgui.files.bridge.writing import describe_losses, export_boards, export_deals_as_text
from deckgui.odds.answers.deal_sets import draw_boards
from deckgui.odds.table.edited_boards import Fit, fit_of, fresh_deal
from tests.files.bridge.other_reader import check_set, lengths, points, read_back
from tests.files.bridge.test_editing import BRIDGE, SEEDED, SWAP, after
from tests.files.bridge.test_reading import HANDS, read
from tests.files.bridge.test_round_trips import MATCH, MD, MD2, PLAYED, reopened, written


def dealt(test, count):
    return replace(finish(draw_boards(test, count, "4711")), piles=BRIDGE, question=test)


def at(deal_set, number):
    return replace(deal_set, at=number - 1)


def rotated(deal_set, turns=1):
    for _ in range(turns):
        deal_set = arrange.with_page_rotated(deal_set)
    return deal_set


def replaced(deal_set):
    return arrange.with_fresh_deal(deal_set, finish(fresh_deal(deal_set, STANDARD, "9")))


def boards_of(deal_set, kind="pbn"):
    return read_back(written(deal_set, kind).encode(), kind)


def endplay(deal_set, kind):
    return pytest.importorskip(f"endplay.parsers.{kind}").loads(written(deal_set, kind))


@pytest.fixture(scope="module")
def strong():
    return dealt("hcp(north) >= 20", 9)


def test_two_sets_make_a_lesson_in_the_usual_cycle(strong):
    lesson = arrange.joined(strong, dealt("spades(south) >= 7", 8))
    old = [board[3] for board in boards_of(lesson)]
    lesson = arrange.with_page_moved(at(arrange.without_page(at(lesson, 2)), 16), 1)
    lesson = replaced(rotated(at(replaced(lesson), 3)))
    assert reopened(lesson) == lesson
    for kind in ("pbn", "lin"):
        check_set(boards := boards_of(reopened(lesson), kind), 16)
        hands = [board[3] for board in boards]
        assert [hands[1], *hands[3:]] == [old[0], *old[3:16]]
        assert hands[0] not in old and lengths(hands[0][2])[0] >= 7
        assert points(hands[2][1]) >= 20 and sorted(hands[2]) != sorted(old[2])
    assert lesson.heading == (
        "Board 3 rotated. Boards 1 and 10 to 16: South has at least 7 spades. "
        f"Boards 2 to 9: {strong.title}"
    )
    check_set(boards := boards_of(arrange.mixed(lesson, random.Random(1))), 16)
    assert sorted(b[3] for b in boards) == sorted(hands) and [b[3] for b in boards] != hands


@pytest.mark.parametrize("change", [rotated, replaced, arrange.without_page])
def test_no_export_of_a_changed_set_names_the_seed(strong, change):
    def exports(deal_set):
        page = finish(export_boards(deal_set, STANDARD, formats.PDF)).split(b"stream\n", 1)[1]
        text = finish(export_deals_as_text(deal_set, STANDARD, "symbol")).decode()
        is_printed = b"4711".hex().encode() in zlib.decompressobj().decompress(page)
        return [is_printed, *("4711" in each for each in (written(deal_set), text))]

    assert all(exports(strong)) and not any(exports(change(strong)))
    assert "4711" in strong.origin and "seed" not in change(strong).origin
    opened = read(written(strong))
    assert all(exports(opened)) and not any(exports(rotated(opened)))
    check_set(boards_of(arrange.without_page(opened)), 8)


@pytest.mark.parametrize(("turns", "seats"), [(1, "ESW"), (2, "SWN"), (3, "WNE")])
def test_a_played_board_turns_whole_and_keeps_its_conditions_when_moved(turns, seats):
    moved = arrange.with_page_moved(rotated(read(MATCH), turns), 2)
    before = endplay(read(MATCH), "pbn")[0]
    _, first, second = endplay(reopened(moved), "pbn")
    assert (first.board_num, first.dealer.abbr, first.vul.name) == (2, seats[0], "none")
    assert (first.contract.declarer.abbr, second.contract.declarer.abbr) == tuple(seats[:2])
    assert first.deal[first.dealer].to_pbn() == HANDS[0]
    assert first.info[first.dealer.name.title()] == "Ann" and first.contract.result == 0
    assert [*map(str, first.auction), *first.play] == [*map(str, before.auction), *before.play]
    assert "North is strong" not in written(moved) and "Optimum" not in written(moved)
    assert describe_losses(moved, formats.PBN).startswith("Not kept: comments and the tag Optimum")
    assert written(rotated(read(MATCH), 4)) == written(read(MATCH))


def test_a_played_board_of_lin_gets_its_new_number_seats_and_sides():
    text = f"qx|o7|pn|Su,Wes,Nor,Ea|st||{MD}rh||ah|Board 7|sv|n|nt|North opens|{PLAYED}\n"
    opened = read(f"{text}qx|o8|pn|a,b,c,d|st||{MD2}rh||ah|Board 8|sv|b|pg||\n")
    moved = arrange.with_page_moved(rotated(opened), 2)
    other, board = endplay(moved, "lin")
    assert (other.board_num, other.dealer.abbr, other.vul.name) == (1, "E", "both")
    assert (board.board_num, board.dealer.abbr, board.vul.name) == (2, "E", "ew")
    assert (board.contract.declarer.abbr, board.info["East"], len(board.play)) == ("E", "Nor", 4)
    assert "qx|o2|" in written(moved, "lin") and "North opens" not in written(moved, "lin")


def test_an_edit_to_a_rotated_board_is_judged_from_the_seats_of_its_test():
    def fit(question):
        edited = rotated(after(replace(SEEDED, piles=BRIDGE, question=question), *SWAP))
        return fit_of(edited.board, edited, STANDARD)

    assert (fit("spades(north) == 5"), fit("hcp(north) >= 10")) == (Fit.FITS, Fit.FAILS)


def test_what_cannot_be_done_is_refused(strong):
    with pytest.raises(InputError, match="no test"):
        replaced(read(MATCH))
    with pytest.raises(InputError, match="without its known cards"):
        replaced(replace(strong, title=f"{strong.title} Dealt: A♠ to North."))
    with pytest.raises(InputError, match="other piles"):
        arrange.joined(strong, replace(strong, names=("a", "b", "c", "d")))
    with pytest.raises(InputError, match="only one left"):
        arrange.without_page(replace(strong, boards=strong.boards[:1]))
