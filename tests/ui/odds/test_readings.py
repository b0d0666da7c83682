"""The window asks back with buttons, and shows no figure until one is clicked."""

from fractions import Fraction
from math import comb

from PySide6.QtWidgets import QApplication, QDialog

from deckgui.ui.odds.game_editor import GameEditor
from deckgui.ui.odds.key_cards_dialog import KeyCardsDialog


def offered(readings):
    return [button.accessibleName() for button in readings.buttons if button.isVisible()]


def chance(user):
    return user.result.exact_chance(user.result.yes_rows)


def test_a_click_chooses_a_reading_and_undo_asks_again(user):
    user.set_hands(1, 2)
    user.ask("total == 21")
    assert user.result is None and len(offered(user.odds.readings)) == 4
    assert offered(user.odds.readings)[0].startswith("Blackjack")
    user.click(user.odds.readings.buttons[0])
    assert (user.document.settings.question, chance(user)) == ("blackjack == 21", Fraction(32, 663))
    assert not user.odds.readings.isVisible()
    user.menu("undo")
    assert user.result is None and user.odds.readings.isVisible()


def test_a_reading_of_english_stays_in_english(user):
    user.set_hands(1, 5)
    user.ask("3 hearts")
    user.click(user.odds.readings.buttons[0])
    assert user.odds.question.text() == "The hand has exactly 3 hearts"
    assert chance(user) == Fraction(comb(13, 3) * comb(39, 2), comb(52, 5))


def test_a_question_that_states_its_deal_outlasts_a_new_rule(user):
    user.ask("at least two aces in 5 cards")
    user.choose(user.bar.game, "Your own piles")
    editor = user.dialog(GameEditor)
    user.click(editor.as_text)
    user.type(editor.text, "hand: until kings == 1")
    user.click(editor.ok)
    assert user.odds.question.text() == "At least two aces"
    assert chance(user) == Fraction(4 * 3, 8 * 7)


def test_a_condition_is_asked_back_by_keyboard(user):
    user.play("Bridge")
    user.ask("aces(north) == 4")
    user.type(user.conditions.given, "aces == 0")
    assert offered(user.odds.readings)[:3] == ["North", "East", "South"]
    user.odds.readings.buttons[2].setFocus()
    user.keys("Space")
    assert user.document.settings.given == "aces(south) == 0"
    assert chance(user) == Fraction(comb(13, 4), comb(39, 4))


def test_the_piles_dialog_asks_back_about_a_rule(user):
    user.choose(user.bar.game, "Your own piles")
    editor = user.dialog(GameEditor)
    user.click(editor.as_text)
    user.type(editor.text, "dealer: until total >= 17")
    assert not editor.ok.isEnabled()
    user.click(editor.readings.buttons[0])
    user.click(editor.ok)
    assert user.document.settings.piles == "dealer: until blackjack >= 17"


def test_ready_questions_name_a_pile_of_the_users_own_game(user):
    user.workspace.games.use_piles("ann: 5; bob: 5")
    user.wait()
    assert user.document.settings.question == "total(ann)" and user.result is not None
    user.ask_ready("At least two aces (Ann)")
    assert chance(user) == Fraction(2257, 54145)


def test_a_game_is_not_told_from_the_names_of_its_piles(user):
    user.workspace.games.use_piles("me: 2; rival: 2; board: 5")
    user.wait()
    assert user.document.settings.deal.game is None
    user.play("Hold'em")
    user.workspace.games.use_piles("me: 2 with AS KS; rival: 2; board: 5")
    user.wait()
    assert user.bar.game.currentText() == "Custom Hold'em"
    assert user.result.request.deal.game.name == user.document.settings.game == "holdem"


def test_a_game_asks_which_cards_are_lands(user):
    QApplication.clipboard().setText("24 Salt Flat\n20 Old Heron\n16 Fog Bell")
    user.choose(user.bar.deck, "Paste a list")
    user.click(user.dialog(QDialog).use)
    user.play("Opening hand with m")
    user.dialog(KeyCardsDialog).reject()
    user.wait()
    assert user.result is None
    user.click(user.odds.key_cards)
    dialog = user.dialog(KeyCardsDialog)
    assert not dialog.ok.isEnabled()
    user.click_row(dialog.cards, 0)
    user.click(dialog.ok)
    assert user.table.deck.tags == {"land": set(range(24))} and not user.odds.key_cards.isVisible()
    user.ask("redraws >= 1")
    kept = sum(comb(24, lands) * comb(36, 7 - lands) for lands in range(2, 6))
    assert chance(user) == 1 - Fraction(kept, comb(60, 7))


def test_readings_take_the_empty_plots_room_before_the_panel_scrolls(user):
    user.window.resize(1024, 700)
    user.play("Hold'em")
    user.ask("hearts >= 4")
    user.wait()
    assert len(user.odds.readings.buttons) > 4
    assert not user.odds.scrolling.verticalScrollBar().isVisible()
    assert not user.odds.results.details.visibleRegion().isEmpty()
