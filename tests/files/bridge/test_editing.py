import json
import re
import zlib
from dataclasses import replace

import pytest

from deckgui.core.deal_set import Board, DealSet, Seat
from deckgui.core.deck import STANDARD
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.core.play import Elsewhere, moved
from deckgui.core.table import Table
from deckgui.files import formats
from deckgui.files.bridge.writing import describe_losses, export_boards, export_deals_as_text
from deckgui.files.saved.document import Document, from_json, to_json
from deckgui.odds.table.edited_boards import Fit, fit_of, misfit_notes
from tests.files.bridge.test_reading import CLASS, DEAL, HANDS, E, S, read, told

ACE, FIVE = 51, 42  # Of spades, with North and with West.
SWAP = (ACE, 3), (FIVE, 0)
SWAPPED = ["KQT52.J93..87654", E, S, "A43.542.6543.QJ9"]
BRIDGE = "north: 13; east: 13; south: 13; west: 13"
SEEDED = replace(read(f"{DEAL}\n{DEAL}"), title="North is strong.", seed="77")


def after(deal_set, *moves, table=None):
    table = table or deal_set.laid_on(Table.new(STANDARD))
    for card, to in moves:
        before, table = table, moved(table, [card], to)
        deal_set = deal_set.after_move(before, table)
    return deal_set


def written(deal_set, kind=formats.PBN):
    return finish(export_boards(deal_set, STANDARD, kind)).decode("latin-1")


@pytest.mark.parametrize("rest", [1, Elsewhere.DECK, Elsewhere.NEW_PILE])
def test_a_swap_is_kept_wherever_a_card_rests_on_its_way(rest):
    edited = replace(after(SEEDED, (ACE, rest), *reversed(SWAP)), own_title="A", dealer=Seat.WEST)
    saved = from_json(json.loads(json.dumps(to_json(Document(deal_set=edited))))).deal_set
    assert saved == edited
    for kind in (formats.PBN, formats.LIN):
        boards = [(b[1][0], b[2]) for b in told(read(written(saved, kind)))]
        assert boards == [("dealer W", SWAPPED), ("dealer W", HANDS)]
    assert finish(export_deals_as_text(saved, STANDARD, "symbol")).count(b"dealer W") == 2


def test_what_is_no_edit():
    assert after(SEEDED, (ACE, 0)) == SEEDED
    assert after(SEEDED, *SWAP, (ACE, 0), (FIVE, 3)) == SEEDED
    assert after(SEEDED, (ACE, Elsewhere.NEW_PILE), (FIVE, 4)) == SEEDED
    fresh = replace(Table.new(STANDARD).dealt(4, 13), names=SEEDED.names)
    assert after(SEEDED, *SWAP, table=fresh) == SEEDED


def test_uneven_hands_are_refused_by_their_board():
    uneven = replace(after(replace(SEEDED, at=1), SWAP[0]), at=0)
    assert [board.is_uneven for board in uneven.boards] == [False, True]
    for kind in formats.BOARDS.values():
        with pytest.raises(InputError, match="Board 2: the hands are uneven"):
            written(uneven, kind)


def test_headings_claim_nothing_for_an_edited_board():
    assert SEEDED.heading == "North is strong. Seed 77."
    assert replace(SEEDED, own_title="Week 4").heading == "Week 4. Seed 77."
    one = after(SEEDED, *SWAP)
    assert one.heading == "Board 1 edited by hand. The other boards: North is strong. Seed 77."
    titled = replace(one, own_title="Week (4)").heading
    assert titled == "Week (4). Board 1 edited by hand. The other boards are from seed 77."
    assert after(replace(one, at=1), *SWAP).heading == "Boards 1 and 2 edited by hand."
    played = after(read(CLASS), *SWAP)
    assert '[Result "10"]' not in written(played) and '[Contract "4S"]' in written(played)
    assert re.search("results.* of board 7", describe_losses(played, formats.PBN))


def test_a_partial_board_is_named_until_its_seats_are_filled():
    partial = read(f"{HANDS[0]} - {S} -\n{DEAL}\n- {E} - -")
    with pytest.raises(InputError, match=r"Board 1 lacks East and West\. .* from board 3 too"):
        written(partial)
    partial = replace(partial, boards=partial.boards[:2])
    _, east, _, west = partial.boards[1].hands
    moves = [*((card, 1) for card in east), *((card, 3) for card in west)]
    assert after(partial, *moves[:-1]) == partial
    whole = after(partial, *moves)
    assert [board[2] for board in told(read(written(whole)))] == [HANDS, HANDS]
    assert whole.board.unedited and not whole.board.is_uneven
    another = replace(Table.new(STANDARD).dealt(4, 13), names=partial.names)
    assert partial.completed_on(another) == partial


def test_a_title_comes_back_from_pbn_and_can_be_changed_again():
    reopened = read(written(replace(SEEDED, own_title="Week 4")))
    assert reopened.heading == "Week 4" and describe_losses(reopened, formats.PDF) == ""
    assert read(written(replace(reopened, own_title="Week 5"))).heading == "Week 5"
    assert read(written(reopened).replace("Week 4", "Week 3", 1)).heading == ""


def test_in_any_game_a_card_is_changed_for_one_of_the_deck():
    pairs = DealSet(boards=(Board(number=1, hands=((9, 8), (3, 2))),), names=())
    assert after(pairs, (ACE, 0)) == pairs
    assert after(pairs, (ACE, 0), (8, Elsewhere.DECK)).board.hands == ((ACE, 9), (3, 2))


def test_a_title_of_ones_own_is_printed_alone():
    titled = replace(after(SEEDED, *SWAP), own_title="Week 4")
    assert written(titled).count('[Event "Week 4"]') == 2
    page = written(titled, formats.PDF).split("stream\n", 1)[1]
    record = zlib.decompressobj().decompress(page.encode("latin-1")).decode("latin-1")
    assert f"<{b'Week 4'.hex()}>" in record and b"by hand".hex() not in record


@pytest.mark.parametrize(
    ("question", "given", "fit"),
    [
        # The swap takes North from 10 points to 6, and leaves five spades there.
        ("hcp(north) >= 10", "", Fit.FAILS),
        ("spades(north) == 5", "", Fit.FITS),
        ("spades(north) == 5", "hcp(north) >= 10", Fit.FAILS),
        ("spades(north) == 5", "hcp >= 10", Fit.UNKNOWN),
        ("12 / (hcp(north) - 6) == 3", "", Fit.UNKNOWN),
    ],
)
def test_an_edited_board_is_asked_the_question_again(question, given, fit):
    edited = after(replace(SEEDED, piles=BRIDGE, question=question, given=given), *SWAP)
    assert [fit_of(board, edited, STANDARD) for board in edited.boards] == [fit, Fit.FITS]
    assert misfit_notes(replace(edited, seed=""), STANDARD) == []


@pytest.mark.parametrize(
    ("piles", "question", "fit"),
    [
        ("", "hcp >= 4", Fit.FAILS),
        ("", "size == 2", Fit.FITS),
        ("", "any(hcp == 4)", Fit.FAILS),
        ("", "all(hcp <= 4)", Fit.FITS),
        ("me: 2 with AS; you: until club and rank == 4", "hcp(me) > hcp(you)", Fit.FAILS),
        ("me: 2 redraw unless hcp > 0; you: 2", "hcp >= 4", Fit.FAILS),
        ("me: 2 redraw unless hcp > 0; you: 2", "redraws >= 1 or hcp >= 4", Fit.UNKNOWN),
    ],
)
def test_an_edited_deal_of_any_game_is_asked_it_too(piles, question, fit):
    board = Board(number=1, hands=((8, 7), (3, 2)), unedited=((ACE, 7), (3, 2)))
    pairs = DealSet(boards=(board,), names=(), seed="1", piles=piles, question=question)
    assert fit_of(board, pairs, STANDARD) is fit
