import json
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from deckgui import load_deck
from deckgui.core.table import Table
from deckgui.ui.document.steps import Edit
from deckgui.ui.odds.control_widgets import NumberBox, PickBox
from tests.support import DATA
from tests.ui.odds.building import Builder, GameBuilder

CASES = json.loads((DATA / "whole-deals.json").read_text(encoding="utf-8"))


def deal(user, **sizes):
    return GameBuilder(user).afresh(**sizes)


def until(game):
    return game.pile(0).pick("How it ends", "cards drawn until…").on(1)


def notrump(say, low, high):
    say.afresh().who("North").verb("is balanced")
    say.add("and…").has("from", low, "points", up_to=high)
    return say.add("and…").who("South").has("at least", 8, "points").add("and…")


def build_each_case(user, say):
    """Pauses at each, in the order of the file."""
    deal(user, hand=13).ok()
    yield say.afresh().has("at least", 5, "spades")
    deal(user, hand=1).ok()
    yield say.afresh().what("a red card").add("or…").what("a face card")
    deal(user, hand=2).ok()
    say.afresh().who("card number").number("Which card", 2).what("a king")
    yield say.add("given that…").number("Which card", 1).what("a king")
    game = deal(user, hand=3)
    game.pile(0).pick("Replacement", "each put back")
    game.ok()
    yield say.afresh().has("at least", 2, "hearts")
    deal(user, hand=8).ok()
    say.afresh().has("exactly", 0, "cards whose")
    yield say.whose("rank", "is", "its place in the pile")
    deal(user, hand=52).ok()
    say.afresh("How many").what("cards whose")
    yield say.whose("colour", "is not", "the previous card's")
    user.set_hands(4, 13)
    yield say.afresh().who("each of the players").has("exactly", 1, "ace")
    deal(user, north=13, south=13).ok()
    yield say.afresh().who("North plus South").has("at least", 25, "points")
    notrump(say, 15, 17).has("at least", 5, "spades")
    yield say.add("or…").has("at least", 5, "hearts")
    notrump(say, 22, 24).has("at least", 6, "spades")
    yield say.add("and…").has("at least", 5, "hearts")
    user.set_hands(4, 13)
    say.afresh().who("each of the players").has("at least", 2, "spades")
    for suit in ("hearts", "diamonds", "clubs"):
        say.add("and…").has("at least", 2, suit)
    yield
    deal(user, me=2, rival=2, board=5).know(0, "A♠", "K♠").know(1, "Q♥", "Q♦").ok()
    yield say.afresh("The showdown")
    game = deal(user, me=2, rivals=2).know(0, "K♠", "K♥")
    game.pile(1).number("How many piles", 9)
    game.ok()
    yield say.afresh().who("at least one of the rivals").has("exactly", 2, "aces")
    game = deal(user, dealer=2).know(0, "6♠")
    until(game).verb("has a blackjack total").compare("of at least", 17)
    game.ok()
    yield say.afresh().verb("has a blackjack total").compare("above", 21)
    for number, things in ((2, "aces"), (4, "different suits"), (52, "different cards")):
        game = deal(user, hand=1)
        until(game).has("exactly", number, things)
        game.pile(0).pick("Replacement", "each put back" if number == 52 else "not put back")
        game.ok()
        yield say.afresh("How many").what("cards")
    game = deal(user, hand=7, prizes=6)
    game.pile(0).pick("Mulligan", "redrawn again and again").on(1).whose("suit", "is", "1")
    game.ok()
    yield say.afresh().who("the prizes").has("exactly", 0, "cards whose").whose("suit", "is", "1")
    game = deal(user, hand=7)
    rule = game.pile(0).pick("Mulligan", "redrawn up to").number("Times", 2)
    rule.on(1).whose("suit", "is", "1")
    game.ok()
    yield say.afresh("How many").what("mulligans")
    deal(user, hand=5).ok()
    yield say.afresh().verb("has a cribbage score").compare("of exactly", 0)


@pytest.mark.long
def test_every_known_case_is_built_by_clicks(user):
    user.document.change(deals="2000", odds_seed="1")
    say = Builder(user)
    building = build_each_case(user, say)
    for case in CASES:
        deck = load_deck(case.get("deck", "standard"))
        if deck != user.table.deck:
            user.document.submit(lambda _, deck=deck: Edit("Deck", Table.new(deck)))
        next(building)
        user.wait()
        result = user.result
        assert result is not None, (say.words, user.workspace.odds.error)
        counts = result.counts if result.ways is None else result.ways
        shares = {
            result.outcome(at): Fraction(int(ways), sum(map(int, counts)))
            for at, ways in enumerate(counts)
        }
        if "chance" in case:
            chances = {str(outcome).lower(): str(share) for outcome, share in shares.items()}
            assert case["chance"].items() <= chances.items(), say.words
        else:
            mean = sum(outcome * share for outcome, share in shares.items())
            error = 0 if case["must_be_exact"] else 0.03
            assert abs(mean / Fraction(case["mean"]) - 1) <= error, say.words


def test_the_sentence_and_the_text_follow_each_other(user):
    user.play("Bridge")
    before = user.document.value
    say = Builder(user)
    editor = user.odds.editor
    assert say.words == "How many points in North plus South" and user.document.value == before
    assert not editor.conditions.isVisible()

    user.ask("aces(east) + 1 > kings(north) and 1<=spades(north)<=3")
    assert say.words.endswith("aces(east) + 1 > kings(north) / and North has from 1 to 3 spades")
    say.number("Up to", 12).add("given that…").who("West")
    assert user.odds.question.text().endswith("> kings(north) and spades(north) between 1 and 12")
    assert editor.conditions.given.text() == "aces(west) >= 1"

    # The keys go from one control to the next, and a change leaves the focus where it was.
    user.odds.drop_downs.setFocus()
    user.keys("Tab")
    assert user.window.focusWidget() is say.on(0).control("What is asked")
    say.on(1).control("Compared how").setFocus()
    user.keys("Up")
    user.keys("Tab")
    user.keys("Up")
    assert user.odds.question.text().endswith("and spades(north) <= 2")
    assert user.window.focusWidget() is say.control("Number")

    user.ask_ready("Each player gets an ace")
    assert say.words == "The chance that each hand has exactly 1 ace"
    user.document.change(given="nonsense")
    user.wait()
    assert editor.conditions.given.isVisible() and editor.conditions.given.error_span == (0, 8)
    say.on(-1).remove()
    user.wait()
    assert user.result.request.given is None


def test_each_choice_is_undone_by_itself_and_a_run_of_spins_as_one(user):
    user.ask("aces >= 1")
    sentence = user.asking.sentence
    asked = [user.document.settings.question]

    def note():
        user.wait()
        assert user.document.settings.question not in asked
        asked.append(user.document.settings.question)

    box = next(each for each in sentence.controls if isinstance(each, NumberBox))
    user.window.activateWindow()
    box.setFocus()
    user.qtbot.waitUntil(box.hasFocus)
    for _ in range(2):
        user.qtbot.keyClick(box, Qt.Key.Key_Up)
    note()
    assert box.hasFocus() and box.value() == 3
    pick = next(c for c in sentence.controls if isinstance(c, PickBox) and c.findText("kings") >= 0)
    for rank in ("kings", "queens"):
        pick.setFocus()
        user.choose(pick, rank)
        note()
        assert pick in sentence.controls
    for question in reversed(asked[:-1]):
        user.menu("undo")
        assert user.document.settings.question == question
    assert box.value() == 1 and pick.currentText() == "ace"


def test_the_keys_undo_and_redo_the_question_from_a_number_box(user):
    user.ask("aces >= 1")
    builder = Builder(user).what("king")
    box = builder.control("Number")
    box.setFocus()
    user.keys("Up")
    asked = [user.document.settings.question]
    for keys in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"):
        user.keys(keys)
        asked.append(user.document.settings.question)
    assert asked == ["kings >= 2", "kings >= 1", "aces >= 1", "kings >= 1"]
    assert box.hasFocus() and box.value() == 1
