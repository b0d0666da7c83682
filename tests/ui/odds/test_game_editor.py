from fractions import Fraction
from math import comb

from PySide6.QtCore import Qt

from deckgui.core.table import Table
from deckgui.ui.widgets.card_picker import CardPicker
from tests.files.decks.support import read
from tests.ui.odds.building import Builder, GameBuilder


def test_the_mulligan_rule_is_changed_by_clicks(user):
    deck = read("name,count,tags\nFen,24,land\nEel,36,")
    user.document.edit("Deck", lambda _: Table.new(deck))
    user.play("Opening hand with mulligans")
    game = GameBuilder(user)
    rule = game.pile(0)
    assert rule.words == (
        "1 pile of 7 cards not put back redrawn up to 2 times"
        " / unless it has from 2 to 5 land cards"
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
