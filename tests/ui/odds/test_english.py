"""Questions in English work all through the window, and are never read on the GUI thread."""

import threading
from fractions import Fraction
from math import comb

import pytest

from deckgui import load_deck
from deckgui.odds.language import requests
from deckgui.odds.language.english import grammar
from deckgui.ui.odds.game_editor import GameEditor
from tests.ui.odds.test_readings import chance
from tests.ui.table.playing import drag

AN_ACE_IN_5 = 1 - Fraction(comb(48, 5), comb(52, 5))


@pytest.fixture(autouse=True)
def english_is_read_in_workers(monkeypatch):
    threads = set()

    def spy_on(module, name):
        real = getattr(module, name)

        def spy(*arguments):
            threads.add(threading.current_thread())
            return real(*arguments)

        monkeypatch.setattr(module, name, spy)

    spy_on(requests, "_english")
    spy_on(grammar, "grammar")
    yield
    assert threads and threading.main_thread() not in threads


def test_a_question_and_its_condition_are_pinned_saved_and_brought_back(user, tmp_path):
    user.set_hands(1, 5)
    user.ask("at least two aces")
    user.type(user.conditions.given, "at least one ace", enter=True)
    expected = 1 - Fraction(4 * comb(48, 4), comb(52, 5)) / AN_ACE_IN_5
    assert chance(user) == expected
    user.menu("pin")
    user.menu("pin")
    assert "pinned already" in user.window.toast.text()
    user.when_asked(tmp_path / "aces.deckgui")
    user.menu("save")
    user.menu("new")
    user.drop(tmp_path / "aces.deckgui", user.window.table)
    assert user.document.settings.question == "at least two aces" and chance(user) == expected
    user.ask("no red cards")
    user.menu("bring_back_pin")
    (pin,) = user.workspace.pins.pins
    assert chance(user) == expected and user.workspace.pins.is_asked(pin)
    user.menu("lesson")
    user.menu("hide_answer")
    assert user.odds.lesson_bar.title.text() == "Question 1 of 1" and chance(user) == expected


def test_a_pin_that_could_be_english_is_opened_as_formal(start, tmp_path):
    first = start(tmp_path)
    first.ask("full house")
    first.menu("pin")
    first.quit()
    assert len(start(tmp_path).workspace.pins.pins) == 1


def use_deck(user, spec):
    user.workspace.dealer.use_deck(lambda: load_deck(spec))
    user.wait()


def test_the_question_stays_through_other_decks_and_games(user):
    user.ask("at least one ace")
    use_deck(user, "tarot")
    user.menu("undo")
    user.play("Bridge")
    user.ask("north has at least one ace")
    use_deck(user, "tarot")
    user.menu("undo")
    user.workspace.games.use_piles("ann: 13; east: 13; south: 13; west: 13")
    user.wait()
    assert user.document.settings.question == "Ann has at least 1 ace"
    assert chance(user) == 1 - Fraction(comb(48, 13), comb(52, 13))


def test_a_question_that_states_its_deal_outlasts_a_change_of_deck(user):
    user.ask("exactly one king in 7 cards")
    use_deck(user, "piquet")
    assert user.odds.question.text() == "exactly one king in 7 cards"
    expected = Fraction(4 * comb(28, 6), comb(32, 7))
    assert chance(user) == expected
    user.set_hands(1, 6)
    assert user.result is None
    user.odds.question.setFocus()
    user.keys("Return")
    assert chance(user) == expected


def test_captions_and_the_odds_from_here(user):
    user.play_quick_holdem()
    user.ask("I have at least one ace")
    user.menu("shuffle")
    user.menu("deal")
    aces = sum(card.rank == 14 for card in user.table.cards(user.table.hands[0]))
    assert user.document.settings.from_here and chance(user) == bool(aces)
    assert user.workspace.table_odds.captions[0]


def test_dealing_by_hand(user):
    user.menu("reduced_motion")
    user.ask("at least one ace")
    user.keys("F8")
    assert user.workspace.odds.by_hand.sample.kept == 10


def test_boards_are_dealt_and_checked_after_an_edit(user, tmp_path):
    user.play("Bridge")
    user.ask("north has four aces")
    user.deal_some()
    table = user.table
    north, east = table.hands[:2]
    (ace, *_) = aces = [card for card in north if table.deck.cards[card].rank == 14]
    assert len(aces) == 4
    drag(user, ace, "east")
    drag(user, east[0], "north")
    assert "no longer fits" in user.window.table_page.pager.bar.conditions.text()
    user.when_asked(tmp_path / "boards.pbn")
    user.menu("export_pbn")
    assert "no longer fits the question" in user.window.toast.text()


def test_an_english_rule_becomes_formal_and_is_dealt(user):
    user.choose(user.bar.game, "Your own piles")
    editor = user.dialog(GameEditor)
    user.click(editor.as_text)
    user.type(editor.text, "hand: until two aces")
    user.click(editor.ok)
    assert "two" not in user.document.settings.piles
    user.menu("shuffle")
    user.menu("deal")
    ranks = [card.rank for card in user.table.cards(user.table.hands[0])]
    assert ranks.count(14) == 2
