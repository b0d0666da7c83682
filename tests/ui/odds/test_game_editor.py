from fractions import Fraction
from math import comb

from PySide6.QtCore import Qt

from deckgui.core.table import Table
from deckgui.ui.document.steps import Edit
from deckgui.ui.widgets.card_picker import CardPicker
from tests.files.decks.support import read
from tests.ui.odds.building import Builder, GameBuilder
from tests.ui.table.test_playing import open_picker


def test_the_mulligan_rule_is_changed_by_clicks(user):
    deck = read("name,count,tags\nFen,24,land\nEel,36,")
    user.document.submit(lambda _: Edit("Deck", Table.new(deck)))
    user.play("Opening hand with mulligans")
    game = GameBuilder(user)
    rule = game.pile(0)
    assert rule.words == (
        "1 pile of 7 cards not put back redrawn up to 2 times"
        " / unless it has from 2 to 5 land cards"
        " / then a card for each mulligan goes on the bottom"
        " / keeping as near as can be to 3 land cards"
    )
    assert game.dialog.width() <= 1024 and game.dialog.height() <= 600
    rule.on(1).number("Up to", 4)
    user.wait()
    assert "up to 2 times unless the hand has from 2 to 4" in game.dialog.reading.text()
    game.ok()
    assert user.bar.game.currentText().startswith("Opening hand with mulligans")
    Builder(user).afresh("How many").what("mulligans")
    user.wait()
    keep = Fraction(sum(comb(24, n) * comb(36, 7 - n) for n in (2, 3, 4)), comb(60, 7))
    shares = [Fraction(int(ways), user.result.total) for ways in user.result.ways]
    assert shares == [keep, (1 - keep) * keep, (1 - keep) ** 2]


def test_piles_are_added_moved_typed_and_refused_in_words(user):
    game = GameBuilder(user)
    dialog = game.dialog
    assert dialog.text.text() == "players: 4 x 10" and not dialog.text.isVisible()
    assert not dialog.rows[0].known.isEnabled()
    user.click(dialog.add)
    user.type(dialog.rows[1].name, "The kitty")
    user.click(dialog.rows[1].up)
    game.know(0, "A♠").pile(0).number("Cards", 13)
    user.wait()
    assert dialog.text.text() == "the_kitty: 13 with A♠; players: 4 x 10"
    assert "need 53 cards" in dialog.notice.text() and not dialog.ok.isEnabled()

    user.click(dialog.as_text)
    user.type(dialog.text, "a: 2 with KH; b: 3 with ZZ")
    assert "ZZ" in dialog.notice.text() and dialog.text.error_span == (24, 26)
    user.click(dialog.rows[1].known)
    picker = user.dialog(CardPicker)
    (taken,) = picker.cards.findItems("K♥", Qt.MatchFlag.MatchExactly)
    user.click(picker.cards.viewport(), picker.cards.visualItemRect(taken).center())
    user.click(picker.done)
    assert dialog.text.text() == "a: 2 with KH; b: 3" and dialog.ok.isEnabled()
    user.click(dialog.cancel)
    assert user.document.settings.piles == ""


def aces_against_kings(user):
    user.menu("reduced_motion")
    user.play("Hold'em")
    for pile, cards in ((0, "AsAh"), (1, "KsKh")):
        user.type(open_picker(user, pile).typed, cards, enter=True)


def lying(user):
    return {
        name: user.codes(hand)
        for name, hand in zip(user.table.names, user.table.hands, strict=True)
    }


def test_a_renamed_pile_keeps_its_cards_its_sharing_and_the_answer(user):
    aces_against_kings(user)
    ways = list(user.result.ways)
    game = GameBuilder(user)
    user.type(game.dialog.rows[2].name, "middle")
    user.type(game.dialog.rows[1].name, "boarder")  # It passes through "board" on its way.
    game.ok()
    assert user.document.settings.piles == "me: 2; boarder: 2; middle: 5 shared"
    assert user.document.settings.question == "showdown(me + middle, boarder + middle)"
    assert lying(user) == {"me": [414, 314], "boarder": [413, 313], "middle": []}
    assert list(user.result.ways) == ways


def test_cards_follow_piles_that_are_moved_and_those_that_cannot_stay_are_named(user):
    aces_against_kings(user)
    user.ask_ready("I am dealt a pair")  # Quick to count with unknown hands.
    game = GameBuilder(user)
    user.click(game.dialog.rows[1].up)
    user.click(game.dialog.add)
    game.ok()
    assert lying(user) == {"rival": [413, 313], "me": [414, 314], "board": [], "pile4": []}
    assert not user.window.toast.isVisible()
    GameBuilder(user).know(2, "K♠").ok()
    assert lying(user) == {"rival": [], "me": [414, 314], "board": [], "pile4": []}
    assert user.window.toast.text().startswith("2 known cards went back into the deck")
    game = GameBuilder(user)
    game.pile(1).number("Cards", 1)
    game.ok()
    assert not user.table.is_dealt and "2 known cards" in user.window.toast.text()


def test_plain_hands_keep_their_cards_when_they_become_piles(user):
    user.click(user.bar.buttons["deal"])
    hands = user.table.hands
    game = GameBuilder(user)
    user.type(game.dialog.rows[0].name, "seat")
    user.click(game.dialog.add)
    game.ok()
    assert user.table.hands == (*hands, ()) and user.table.names[0] == "seat1"
