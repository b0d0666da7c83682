"""The toolbar's deck and game boxes, and undoing what its buttons do."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from deckgui.core.table import Table
from deckgui.files.saved.work import holds_work
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.text.printing import write_term
from deckgui.ui.deck_editor.choose_dialog import ChooseDeck
from tests.ui.table.playing import FELT, drag


def test_shuffle_deal_sort_gather_undo_and_redo(user):
    user.use_classroom_seed("u 2019")
    history = [user.table]
    for name in ("shuffle", "deal", "sort", "gather"):
        user.click(user.bar.buttons[name])
        history.append(user.table)
    user.menu("new_order")
    history.append(user.table)
    assert user.codes(history[1].order[:4]) == [107, 403, 203, 408]
    assert user.codes(history[3].hands[0])[:3] == [410, 313, 311] and user.table == history[0]
    for keys, tables in (("Ctrl+Z", history[-2::-1]), ("Ctrl+Shift+Z", history[1:])):
        for table in tables:
            user.keys(keys)
            assert user.table == table
    user.menu("next_round")
    assert user.table.hands != history[3].hands and user.table == user.table.sorted()


def test_the_first_example_is_the_classroom_shuffle(user):
    examples = next(a for a in user.window.menuBar().actions() if a.text() == "E&xamples").menu()
    examples.actions()[0].trigger()
    user.wait()
    assert (user.bar.method.currentText(), user.bar.seed.text()) == ("Classroom C", "2019")
    assert user.codes(user.table.order[:4]) == [107, 403, 203, 408]
    for name in ("example_bridge", "lesson_counting"):
        user.menu(name)
        assert user.bar.method.value() == "fair"


def test_the_toolbar_is_one_row_on_a_small_screen(user):
    user.window.resize(1016, 640)
    user.menu("deal")
    parts = (user.bar.deck, user.bar.method, user.bar.seed, user.bar.buttons["gather"])
    assert len({part.mapTo(user.bar, part.rect().center()).y() for part in parts}) == 1


def test_a_game_sets_up_the_table_and_the_odds_and_is_undone_as_one(user):
    before = user.document.value
    user.play("Blackjack dealer")
    assert user.table.names == ("dealer",)
    assert write_term(user.result.request.question) == "blackjack"
    hands = set()
    for _ in range(3):
        user.click(user.bar.buttons["deal"])
        hands.add(user.table.hands)
    assert len(hands) == 3
    user.click(user.bar.buttons["gather"])
    assert user.table.hands == ((),)
    for _ in range(5):
        user.keys("Ctrl+Z")
    assert user.document.value == before and user.bar.game.currentText() == "4 hands of 10"


@pytest.mark.parametrize(
    ("game", "kept"), [("Bridge", "1 hand of 7"), ("Opening hand with m", "Opening")]
)
def test_a_game_gives_way_only_to_a_deck_that_cannot_play_it(user, game, kept):
    user.play(game)
    user.choose(user.bar.deck, "Lantern")
    assert user.bar.game.currentText().startswith(kept)
    assert user.workspace.odds.error is None
    assert ("redraw" in user.document.settings.piles) is (game != "Bridge")


def test_a_second_list_gets_rules_and_a_question_that_suit_it(user):
    user.choose(user.bar.deck, "Lantern")
    user.play("Opening hand with m")
    user.workspace.games.use_piles("hand: 7 redraw unless land >= 3; draws: 1")
    user.ask("land(draws) == 1")
    user.ask_ready("How many mulligans")
    user.menu("undo")
    assert user.document.settings.question == "land(draws) == 1"
    user.click(user.bar.buttons["deal"])
    assert user.table.shuffle.method == "fair"
    bar = user.window.table_page.bar
    bar.step.setFocus()
    user.click(bar.step)
    assert user.window.focusWidget() is bar.draw
    QApplication.clipboard().setText("30 Ember\n30 Spark")
    user.choose(user.bar.deck, "Paste a list")
    user.click(user.dialog(QDialog).use)
    assert user.result is None and user.odds.key_cards.isVisible()
    assert user.document.settings.piles == "hand: 7 redraw unless land >= 3; draws: 1"


def seat(user, players):
    user.choose(user.bar.game, "Other numbers of players")
    menu = next(each for each in user.bar.game.findChildren(QMenu) if each.isVisible())
    action = next(each for each in menu.actions() if each.text() == f"{players} players")
    user.click(menu, menu.actionGeometry(action).center())


def test_the_number_of_players_outlasts_a_deck_and_the_rival_keeps_its_cards(user):
    assert user.bar.game.findText("Other numbers of players…") < 0
    user.play_quick_holdem()
    seat(user, 10)
    user.choose(user.bar.deck, "Piquet")
    assert user.bar.game.currentText() == "Hold'em, 10 players"
    assert not holds_work(replace(user.document.value, table=Table.new(user.table.deck)))
    user.click(user.bar.buttons["deal"])
    user.ask_ready("The showdown")
    dealt = user.table.hands
    assert sum("% equity" in caption for caption in user.workspace.table_odds.captions) == 10
    assert user.window.table.model.table_rows.pile_name(9) == "Rival 9"
    seat(user, 2)
    assert user.table.hands == (*dealt[:2], ()) and user.result.question.kind is Kind.SHOWDOWN
    user.menu("undo")
    assert user.table.hands == dealt


def test_a_third_player_joins_and_the_flop_is_never_the_new_deck_s(user):
    user.play_quick_holdem()
    user.menu("deck_face_down")  # Face up.
    drag(user, "Ace of spades", "me")
    drag(user, "Ace of hearts", "rival")
    drag(user, "Ace of clubs", FELT)
    seat(user, 3)
    assert user.table.hands == ((51,), (38,), (), (), (12,))
    assert user.bar.game.currentText() == "Hold'em, 3 players"
    user.click(user.window.table_page.bar.step)
    assert len(user.table.hands[3]) == 3 and user.table.later[0].cards == 49
    user.play("Bridge")
    user.click(user.bar.buttons["deal"])
    assert not user.document.settings.from_here and user.table == user.table.sorted()


def test_a_deck_of_any_shape_is_chosen_in_the_window(user):
    user.choose(user.bar.deck, "Suits × ranks")
    dialog = user.dialog(ChooseDeck)
    user.type(dialog.suits, 51)
    user.type(dialog.ranks, 200)
    assert "10,200" in dialog.notice.text() and not dialog.use.isEnabled()
    user.type(dialog.suits, 50)
    user.click(dialog.use)
    assert user.window.summary.deck.text().startswith("Deck of 10000 cards: low = 1 high = 10000")
    user.menu("notation_code")
    assert "above 99" in user.window.notice.text() and user.document.settings.notation == ""
    assert user.window.commands["notation_none"].isChecked()


def test_a_ready_question_only_borrows_the_hand_size(user):
    def dealt():
        return user.document.settings.hands, user.document.settings.cards

    user.set_hands(3, 6)
    user.ask_ready("Cards until the first ace")
    assert dealt() == (1, 52)
    user.ask_ready("Blackjack")
    assert dealt() == (3, 2)
    user.ask_ready("At least two aces")
    assert dealt() == (3, 6)
    user.ask_ready("Blackjack")
    user.set_hands(3, 4)
    user.ask_ready("At least two aces")
    assert dealt() == (3, 4)


def test_an_examples_notation_ends_with_it_even_after_a_restart(start, tmp_path):
    user = start(tmp_path)
    user.menu("example_seed")
    user.quit()
    user = start(tmp_path)
    shown = user.window.table.model
    assert shown.table_rows.notation == "code"
    for box, choice in ((user.bar.game, "Bridge"), (user.bar.deck, "Piquet")):
        user.choose(box, choice)
        assert shown.table_rows.notation == ""
        user.menu("undo")
        assert shown.table_rows.notation == "code"


def test_the_users_own_notation_outlasts_examples_and_games(user):
    user.menu("example_seed")
    user.menu("notation_french")
    user.play("Bridge")
    for name in ("example_seed", "example_hands", "lesson_counting"):
        user.menu(name)
        assert user.window.commands["notation_french"].isChecked()


def test_a_deal_that_was_laid_out_is_not_claimed_or_dealt_after_it_has_gone(user):
    user.click(user.odds.results.details)
    user.click_row(user.odds.results.table, 0)
    user.keys("Return")
    caption = user.window.summary.order
    assert caption.text().startswith("One deal, laid out")
    user.click(user.bar.buttons["gather"])
    assert caption.text() == "Still stacked for the last deal."
    user.play("Hold'em")
    assert caption.text() == "New deck order." and user.table.is_unshuffled


def test_a_name_that_is_too_long_for_its_box_ends_in_an_ellipsis(user):
    user.window.resize(1016, 640)
    user.menu("example_lands")
    assert user.bar.game.shown_text().endswith("…")
    assert user.bar.method.shown_text() == "Fair (Fisher–Yates)"


def test_a_deck_of_suits_and_ranks_comes_with_one_hand_that_fits_it(user):
    user.choose(user.bar.deck, "Suits × ranks")
    dialog = user.dialog(ChooseDeck)
    assert not dialog.hand.isVisible()
    user.type(dialog.suits, 2)
    user.type(dialog.ranks, 4)
    assert dialog.hand.value() == 4
    user.type(dialog.hand, 9)
    assert "no hand of 9" in dialog.notice.text() and not dialog.use.isEnabled()
    user.type(dialog.hand, 2, enter=True)
    user.click(user.bar.buttons["deal"])
    assert len(user.table.deck) == 8 and [len(hand) for hand in user.table.hands] == [2]
