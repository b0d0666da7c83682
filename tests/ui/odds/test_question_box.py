"""The one box in which a question is typed or chosen."""

from fractions import Fraction
from math import comb

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.ui.odds.building import Builder
from tests.ui.odds.test_readings import chance, offered

TWO_ACES_IN_5 = Fraction(2257, 54145)


def type_on(user, text):
    user.qtbot.keyClicks(user.odds.question, text)
    user.wait()


def pause(user):
    """Let the keys rest."""
    user.qtbot.waitUntil(lambda: not user.odds.question._pause.isActive())
    user.wait()


def test_it_opens_with_a_ready_question_by_its_title_and_no_drop_downs(user):
    assert user.odds.question.text() == "Total value of the hand"
    assert not user.odds.drop_downs.isChecked()
    user.odds.question.setFocus()
    type_on(user, "x")
    user.qtbot.keyClick(user.odds.question, Qt.Key.Key_Backspace)
    assert user.document.settings.question == "total"


def test_a_click_and_typing_replace_a_title(user):
    user.click(user.odds.question)
    type_on(user, "no aces")
    assert chance(user) == Fraction(comb(48, 10), comb(52, 10))


def test_a_ready_question_is_chosen_by_keys(user, qtbot):
    box = user.odds.question
    user.keys("Ctrl+Shift+E")
    user.keys("Down")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(box.menu, key)
    user.wait()
    assert (box.text(), user.document.settings.question) == ("At least two aces", "aces >= 2")


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Tab])
def test_half_a_question_dims_the_last_answer_and_is_refused_only_at_the_end(user, key):
    view = user.odds.answer
    user.type(user.odds.question, "at least one ace")
    figure = view.headline.text()
    assert chance(user) == 1 - Fraction(comb(48, 10), comb(52, 10)) and not view.is_dimmed
    type_on(user, " and ")
    assert view.is_dimmed and view.headline.text() == figure
    assert not user.odds.notice.isVisible() and user.odds.question.error_span is None
    user.qtbot.keyClick(user.odds.question, key)
    user.wait()
    assert user.odds.notice.isVisible() and not view.is_dimmed and not view.headline.text()


def test_half_a_condition_is_refused_only_at_the_end(user):
    user.ask("at least two aces")
    user.type(user.conditions.given, "at least one")
    assert user.odds.answer.is_dimmed and not user.odds.notice.isVisible()
    user.keys("Return")
    assert user.odds.notice.isVisible() and not user.odds.answer.is_dimmed


@pytest.mark.parametrize("command", ["pin", "copy_results", "copy_plot", "copy_results_command"])
def test_a_dimmed_answer_cannot_be_taken_out(user, command):
    QApplication.clipboard().setText("as it was")
    user.type(user.odds.question, "at least one")
    type_on(user, " and ")
    assert user.odds.answer.is_dimmed
    user.menu(command)
    assert not user.workspace.pins.pins and QApplication.clipboard().text() == "as it was"
    assert user.window.notice.isVisible()


def test_readings_are_offered_while_typing_and_survive_the_loss_of_focus(user):
    user.play("Bridge")
    user.type(user.odds.question, "aces == 4")
    assert offered(user.odds.readings)[:2] == ["North", "East"]
    east = user.odds.readings.buttons[1]
    east.setFocus()
    assert east in user.odds.readings.buttons
    user.click(east)
    assert user.odds.question.text() == "aces(east) == 4" and not user.odds.answer.is_dimmed


def test_a_stated_deal_is_set_and_undone_with_its_question_in_one_step(user):
    user.play("Bridge")
    user.menu("deal")
    before = user.document.value
    user.type(user.odds.question, "at least two aces in 5 cards")
    pause(user)
    assert chance(user) == TWO_ACES_IN_5 and user.odds.question.is_typing
    assert user.bar.game.currentText() == "4 hands of 5"
    user.keys("Ctrl+Z")
    assert user.document.value == before


def test_half_a_number_sets_no_deal(user):
    user.type(user.odds.question, "at least two aces in a hand of 1")
    pause(user)
    type_on(user, "3")
    pause(user)
    assert user.document.settings.cards == 10
    user.keys("Return")
    assert user.document.settings.cards == 13 and not user.odds.notice.isVisible()


def test_a_pin_takes_the_deal_that_has_just_been_typed(user):
    user.type(user.odds.question, "draw 3 with replacement, all red", wait=False)
    user.menu("pin")
    (pin,) = user.workspace.pins.pins
    assert chance(user) == Fraction(1, 8) and pin.request == user.result.request


def test_a_new_question_has_no_condition(user):
    user.ask("at least two aces in 5 cards")
    user.type(user.conditions.given, "at least one ace", enter=True)
    before = user.document.value
    user.click(user.odds.question.new)
    assert user.odds.question.hasFocus() and not user.odds.question.text()
    assert not user.odds.notice.isVisible()
    type_on(user, "at least two aces")
    assert chance(user) == TWO_ACES_IN_5
    user.menu("undo")
    assert user.document.value == before
    assert user.odds.question.text() == "at least two aces in 5 cards"


def test_it_completes_piles_cards_and_tags(user, qtbot):
    box = user.odds.question

    def completed(text):
        user.type(box, text)
        qtbot.keyClick(box.word_completer.popup(), Qt.Key.Key_Tab)
        return box.text()

    user.play("Bridge")
    assert completed("nor") == "north"
    assert completed("north has the queen of sp") == "north has the Queen of spades"
    user.wait()
    assert chance(user) == Fraction(1, 4)
    user.choose(user.bar.deck, "Lantern")
    assert completed("two lan") == "two land"


def test_enter_leaves_a_whole_word_alone(user):
    user.type(user.odds.question, "at least one red card")
    assert user.odds.question.word_completer.popup().isVisible()
    user.qtbot.keyClick(user.odds.question.word_completer.popup(), Qt.Key.Key_Return)
    user.wait()
    assert user.odds.question.text() == "at least one red card" and not user.odds.question.is_typing


def test_the_drop_downs_show_an_english_question_and_change_it(user):
    user.ask("at least one ace")
    say = Builder(user)
    assert say.words == "The chance that the hand has at least 1 ace"
    user.ask("exactly two kings")
    assert say.words == "The chance that the hand has exactly 2 kings"
    say.what("queens")
    assert user.odds.question.text() == "queens == 2"
