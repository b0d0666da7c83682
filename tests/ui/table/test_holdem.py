"""Folding, correcting a hand, and seats that stay where they are."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QFont

from deckgui.files.saved.document import Document, Settings
from deckgui.files.saved.preferences import Preferences
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.game import games
from deckgui.odds.table.folding import folded
from deckgui.ui.document.steps import Edit
from deckgui.ui.table.model import TableRows
from deckgui.ui.table.painter import TablePainter
from deckgui.ui.widgets.card_picker import CardPicker
from tests.odds.table.laying import laid
from tests.ui.table.playing import FELT, click, drag

PILES = games()["holdem"].by_players
FLOP = {"me": "AS KS", "rival1": "JD JC", "rival2": "AD KD", "board": "KC 9S 8S"}
HEADS_UP = laid("JD JC", me="AS KS", rival="AD KD", board="KC 9S 8S")


@pytest.fixture
def news(user):
    """With three players on the flop."""
    user.play("Hold'em")
    user.document.submit(lambda _: Edit("Lay", laid(**FLOP), {"piles": PILES[3]}))
    user.wait()
    told = []
    user.workspace.messages.news.connect(told.append)
    return told


def right_click(user, seat):
    view = user.window.table.view
    view.customContextMenuRequested.emit(view.places.slot(seat, 0).center())
    return user.window.table.context_menu


def test_a_folded_hand_is_dead_and_the_others_keep_their_cards(user, news):
    # Of the 903 boards, 334 win and 510 tie, for an equity of 65.2%.
    assert user.workspace.odds.answer.note.startswith("equity · win 37.0% · tie 56.5%")
    click(user, "Jack of clubs")
    user.menu("fold")
    assert (user.table.names, user.table.hands) == (HEADS_UP.names, HEADS_UP.hands)
    assert user.bar.game.currentText() == "Hold'em, 2 players"
    toast, outs = user.window.toast, user.window.table_page.next_cards
    assert toast.isVisible() and toast.geometry().bottom() < outs.y()
    # Nine of the 43 cards are spades, which win: 1 - C(34, 2) / C(43, 2). Other boards tie.
    assert user.workspace.odds.answer.headline == "68.94%"
    assert user.workspace.table_odds.captions[0].startswith("68.9% equity")
    user.menu("fold")
    assert user.table.hands == HEADS_UP.hands, "The last rival stays."
    user.menu("undo")
    assert user.table == laid(**FLOP) and user.document.settings.piles == PILES[3]


def test_an_emptied_seat_says_that_it_plays_on_and_folds_by_a_right_click(user, news):
    for jack in ("Jack of diamonds", "Jack of clubs"):
        assert not news
        drag(user, jack, FELT)
    assert news == ["Rival 1 plays on, as an unknown hand. To fold it, right-click the seat."]
    fold = user.window.table.fold_seat
    mine = right_click(user, 0)
    assert not fold.isVisible()
    mine.close()
    menu = right_click(user, 1)
    assert fold.text() == "Fold Rival 1"
    user.click(menu, menu.actionGeometry(fold).center())
    assert user.table.hands == HEADS_UP.hands


def test_one_run_of_clicks_goes_from_the_turn_into_the_next_round(user, news):
    bar = user.window.table_page.bar
    spot = bar.step.geometry().center()
    for title in ("Deal the turn", "Deal the river", "Next round"):
        assert bar.childAt(spot).text() == title
        user.click(bar.childAt(spot))
    assert user.table.shuffle and len(user.table.hands[0]) == 2


def test_face_down_cards_stay_unseen_when_folded():
    table = laid(**FLOP, down="JD JC")
    after, seats = folded(table, read_deal(PILES[3], games()["holdem"]), 1)
    assert (after.hands, after.face_down) == (HEADS_UP.hands, table.face_down)
    assert seats.piles == read_deal(PILES[2], games()["holdem"]).piles


def test_fewer_players_drop_an_empty_seat_first_and_tell_of_a_known_one(user, news):
    user.workspace.games.use_piles(PILES[2])
    user.wait()
    assert news[0].startswith("2 known cards went back into the deck")
    user.menu("undo")
    user.workspace.card_moves.move(
        user.table.hands[1], user.window.table.model.table_rows.target(5)
    )
    user.workspace.games.use_piles(PILES[2])
    user.wait()
    assert user.table.hands == HEADS_UP.hands


@pytest.mark.parametrize("typed", ["AcAh", "AhAs"])
def test_cards_chosen_for_a_full_hand_replace_it(user, news, typed):
    menu = user.window.table.choose_menu
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    user.type(user.dialog(CardPicker).typed, typed, enter=True)
    assert user.table.hands == laid(**FLOP | {"me": typed}).hands
    user.menu("undo")
    assert user.table == laid(**FLOP)


@pytest.mark.parametrize("height", [420, 460, 500])
def test_entering_cards_moves_no_seat(qtbot, height):
    def places(**hands):
        table = laid(**dict.fromkeys(read_deal(PILES[6]).sizes, "") | hands)
        table_rows = TableRows(Document(table, Settings(piles=PILES[6], game="holdem")))
        layout = TablePainter(Preferences(), QFont()).lay_out(table_rows, QSize(690, height))
        return [layout.slot(pile, 0) for pile in range(table_rows.deck + 1)]

    assert places() == places(me="JS 10S") == places(me="JS 10S", board="9S 8D 2S")


def test_an_empty_table_and_the_next_card_grid_say_how_to_place_a_card(user):
    user.play("Hold'em")
    page = user.window.table_page
    assert page.bar.hint.isVisible() and "click an empty slot" in page.bar.hint.text()
    user.click_row(page.next_cards.grid, 0)
    assert not user.table.is_dealt and "click an empty slot" in user.window.toast.text()
