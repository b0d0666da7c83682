"""Wild cards, Omaha and short deck in the window."""

from PySide6.QtWidgets import QMessageBox

from deckgui.core.deck import BUILT_IN, STANDARD
from deckgui.files.saved.document import from_json, to_json
from deckgui.files.saved.records import decode, encode
from deckgui.odds.model.ranking import Ranking
from deckgui.ui.deck_editor.preview import PreviewDeck
from deckgui.ui.document.steps import Edit
from tests.odds.table.laying import laid


def lay(user, **piles):
    user.document.submit(lambda now: Edit("Lay", laid(deck=now.table.deck, **piles)))
    user.wait()


def captions(user):
    return list(user.workspace.table_odds.captions[:2])


def test_wild_cards_reach_the_answer_the_table_a_pin_and_the_file(user):
    wild = user.odds.wild
    assert not wild.isVisible()
    user.ask("five of a kind in five cards, deuces wild")
    assert wild.isVisible() and wild.field.currentText() == "twos"
    assert user.result.ways[-1] == 672
    user.menu("pin")
    user.ask("aces")
    assert not wild.isVisible() and not user.result.notes

    user.play("Hold'em")
    assert wild.isVisible() and wild.field.currentText() == "none"
    lay(user, me="9S 8D", rival="KD KC", board="JH 7C 6D 3S")
    assert captions(user) == ["18.2% equity · jack high", "81.8% equity · pair of kings"]
    user.choose(wild.field, "one-eyed jacks")
    # Both hold the wild J♥. My straight falls to the two kings, the other wild jack, and the
    # nine cards that pair the board.
    assert captions(user) == ["72.7% equity · straight", "27.3% equity · three kings"]
    assert "12 of the 44 unseen cards would lose" in user.workspace.table_odds.next_card.summary
    user.type(wild.field, "elevens", enter=True)
    assert wild.field.currentText() == user.document.settings.wild == "JS or JH"

    saved = user.document.value
    opened = from_json(decode(encode(to_json(saved))))
    assert (opened.settings, opened.pins) == (saved.settings, saved.pins)
    user.workspace.pins.bring_back(opened.pins[0])
    user.wait()
    assert wild.field.currentText() == "twos" and user.result.ways[-1] == 672


def test_short_deck_borrows_its_cards_and_keeps_its_ranking(user):
    user.paste("24 Meadow\n36 Scout")
    user.click(user.dialog(PreviewDeck).use)
    own = user.table.deck
    assert own != STANDARD
    user.when_asked(QMessageBox.StandardButton.Cancel)
    user.play("Short-deck")
    assert user.table.deck == own and not user.document.settings.game
    user.when_asked(QMessageBox.StandardButton.Discard)
    user.play("Short-deck")
    assert user.table.deck == BUILT_IN["short"]

    lay(user, me="AS 7S", rival="KD KC", board="KS 9S 9D 6S 10H")
    assert captions(user) == ["100% equity · flush", "0% equity · kings full of nines"]
    user.workspace.games.use_piles("hand: 5")
    user.wait()
    assert user.document.settings.deal.ranking is Ranking.SHORT_DECK
    user.play("1 hand")
    assert user.table.deck == own and user.document.settings.deal.ranking is Ranking.STANDARD


def test_omaha_has_outs_only_from_the_flop(user):
    user.play("Omaha")
    hands = {"me": "AH AS KH QH", "rival": "JS JD 9S 8D"}
    lay(user, **hands, board="JH 7H 2C")
    # 278 of the 820 turns and rivers.
    assert captions(user) == ["33.9% equity · pair of aces", "66.1% equity · three jacks"]
    # The two aces, and the seven hearts that leave the board unpaired.
    assert user.workspace.table_odds.next_card.summary.startswith("9 outs of the 41")
    lay(user, **hands, board="")
    assert not user.workspace.table_odds.next_card.effects
