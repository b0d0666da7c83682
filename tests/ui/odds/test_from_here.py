from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import Qt

from deckgui.ui.document.steps import Edit
from deckgui.ui.odds.next_cards import NextCards
from deckgui.ui.table.page import PlayBar
from tests.odds.table.laying import laid
from tests.odds.table.test_captions import LANDS


def lay(user, table, **settings):
    user.document.submit(lambda _: Edit("Lay out", table, settings))


def spoken(view):
    model = view.model()
    cells = (model.index(r, c) for r in range(model.rowCount()) for c in range(model.columnCount()))
    return [cell.data(Qt.ItemDataRole.AccessibleTextRole) for cell in cells]


def test_the_answer_the_outs_and_the_captions_follow_each_move(user):
    table_odds = user.workspace.table_odds
    strip, bar = user.window.findChild(NextCards), user.window.findChild(PlayBar)
    user.play("Hold'em")
    user.click(bar.from_here)
    table = laid(me="AS KS", rival="QH QD", board="")
    coming = laid("2S 7S JD AD QC").hands[0]
    order = (*coming, *(card for card in table.order if card not in coming))
    lay(user, replace(table, order=order), deck_face_down=False)
    user.wait()
    assert table_odds.captions == ("ace high", "pair of queens", "") and not strip.isVisible()

    user.click(bar.from_here)
    assert strip.summary.text() == "The next card: 48 unseen cards, each 2.1%"
    user.click(bar.step)
    assert user.result.exact_chance([len(user.result) - 1]) == Fraction(539, 990)
    assert strip.summary.text() == "15 outs of the 45 unseen cards: 33.3% on the next card"
    assert strip.isVisible() and strip.height() <= 115
    lit = {card.name for card in user.table.cards(table_odds.outs)}
    assert len(lit) == 15 and {"Queen of spades", "King of clubs"} < lit
    assert {words.split(":")[0] for words in spoken(strip.grid) if "an out" in (words or "")} == lit

    strip.grid.setFocus()
    user.keys("Down")
    assert strip.grid.currentIndex().data() == "Ace of hearts: 1 of 45 unseen, 2.2%, an out"

    strip._patience.timeout.emit()  # As when the count is slow.
    shown = []
    table_odds.changed.connect(lambda: shown.append((table_odds.captions, table_odds.outs)))
    user.click(bar.step)
    # Both hands are read with the board, so nothing old outlives its change.
    assert shown == [
        (("", "", ""), set()),
        (("pair of aces", "pair of queens", ""), set()),
        (("97.7% equity · pair of aces", "2.3% equity · pair of queens", ""), set()),
    ]
    assert [card.name for card in user.table.cards(table_odds.threats)] == ["Queen of clubs"]
    assert strip.summary.text().startswith("Ahead now. 1 of the 44 unseen cards would lose")
    assert strip.grid.currentIndex().data() == "Ace of hearts: 1 of 44 unseen, 2.3%"

    own = laid(deck=LANDS, hand="Island, Dark Ritual", draws="")
    asked = {"piles": "hand: 2; draws: 2", "question": "land(hand + draws) >= 2"}
    lay(user, own, **asked, deck_face_down=True)
    user.wait()
    assert "Tagged land: 5 of 10 unseen, 50.0%" in spoken(strip.grid)
    assert "Island: 5 of 10 unseen, 50.0%, an out" in spoken(strip.grid)
    assert not table_odds.outs, "A face-down deck gives nothing away."

    user.click(bar.from_here)
    assert not strip.isVisible() and table_odds.captions == ("1 land", "")


def test_equities_and_outs_are_withheld_where_the_answer_is(user):
    table_odds = user.workspace.table_odds
    user.play("Hold'em")
    lay(user, laid(me="AS KS", rival="QH QD", board="2S 7S JD"))
    user.wait()
    assert table_odds.captions == ("54.4% equity · ace high", "45.6% equity · pair of queens", "")
    for settings in ({"answer_hidden": True}, {"answer_hidden": False, "odds_method": "riffle"}):
        user.document.change(**settings)
        user.wait()
        assert table_odds.captions == ("ace high", "pair of queens", "") and not table_odds.outs
    assert "Use a fair shuffle" in user.window.findChild(NextCards).summary.text()
