"""Putting a rival on a range in the window."""

from PySide6.QtCore import Qt

from deckgui import ask, load_deck
from deckgui.odds.language.text.ranges import write_range
from deckgui.odds.model.ranges import STARTING_HANDS, StartingHand
from deckgui.odds.report.summary import equity_of
from deckgui.ui.ranges.dialog import RangeDialog
from tests.ui.table.test_toolbar import seat
from tests.ui.test_recipes import ACE_KING, FLOP, QUEENS, lay

LEFT = Qt.MouseButton.LeftButton


def centre(grid, name):
    cell = [str(hand) for hand in STARTING_HANDS].index(name)
    return grid.visualRect(grid.model().index(*divmod(cell, 13))).center()


def equity(user, rival):
    """My equity on this table, asked afresh."""
    me, _, board = (
        " ".join(card.name for card in user.table.cards(hand)) for hand in user.table.hands
    )
    piles = f"me: 2 with {me}; rival: 2 from {rival}; board: 5 with {board}"
    return ask(load_deck(), "showdown(me)", piles=piles, deals=0).equity


def test_a_range_is_typed_painted_asked_in_english_dealt_and_saved(user, qtbot, tmp_path):
    ranges = user.window.table_page.bar.ranges
    assert not ranges.isVisible()
    user.play("Hold'em")
    lay(user, me=ACE_KING, rival=QUEENS, board=FLOP)
    user.click(ranges)
    dialog = user.dialog(RangeDialog)
    grid = dialog.grid
    assert dialog.players.tabText(dialog.players.currentIndex()) == "Rival"
    assert grid.equities[StartingHand(11, 11)] == float(equity(user, "JJ"))
    assert "My equity against each hand: exact" in dialog.legend.text()

    user.type(dialog.text, "KK+, AX")
    assert dialog.text.error_span == (5, 7) and not dialog.ok.isEnabled()
    user.type(dialog.text, "KK+")
    assert write_range(grid.combos) == "KK+"
    assert dialog.equity.text() == f"My equity: {float(equity(user, 'KK+')):.1%}"
    assert dialog.size_words.text().startswith("6 combinations")
    qtbot.mousePress(grid.viewport(), LEFT, pos=centre(grid, "QQ"))
    qtbot.mouseMove(grid.viewport(), centre(grid, "22"))  # In one leap, as a fast drag does.
    qtbot.mouseRelease(grid.viewport(), LEFT, pos=centre(grid, "22"))
    assert dialog.text.text() == "22+"
    user.type(dialog.text, "KK+")
    qtbot.mousePress(grid.viewport(), LEFT, pos=centre(grid, "AKs"))
    qtbot.mouseMove(grid.viewport(), centre(grid, "AQs"))
    qtbot.mouseRelease(grid.viewport(), LEFT, pos=centre(grid, "AQs"))
    user.click(grid.viewport(), centre(grid, "KK"))
    assert dialog.text.text() == "AA, AQs+"
    qtbot.keyClick(grid, Qt.Key.Key_Down)
    qtbot.keyClick(grid, Qt.Key.Key_Space)
    qtbot.keyClick(grid, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert dialog.text.text() == "AA, QQ, AQs+, KQo"
    user.click(dialog.ok)
    assert user.table.hands[1] == () and "AA, QQ, AQs+, KQo" in user.workspace.table_odds.captions
    assert equity_of(user.result) == equity(user, "AA, QQ, AQs+, KQo")

    user.ask("my equity against 99-77")
    assert equity_of(user.result) == equity(user, "99-77")
    user.menu("deal")
    one, other = user.table.cards(user.table.hands[1])
    assert 7 <= one.rank == other.rank <= 9 and not user.table.face_up(1)
    assert equity_of(user.result) == equity(user, "99-77")

    user.menu("pin")
    pins, piles = user.document.value.pins, user.document.settings.piles
    assert "99-77" in pins[0].request.deal.text
    user.when_asked(tmp_path / "range.deckgui")
    user.menu("save")
    user.menu("new")
    assert not ranges.isVisible()
    user.when_asked(tmp_path / "range.deckgui")
    user.menu("open")
    assert user.document.value.pins[0].request.deal.piles == pins[0].request.deal.piles
    assert user.document.settings.piles == piles
    assert equity_of(user.result) == equity(user, "99-77")


def test_a_matchup_clears_the_table_shows_its_cards_and_is_set_only_if_it_can_be_dealt(user):
    user.play("Hold'em")
    lay(user, me=QUEENS, board=FLOP)
    user.ask("AsKs vs JJ")
    assert not any(user.table.hands) and user.document.settings.from_here
    assert user.workspace.table_odds.captions[:2] == ("46.0% equity · A♠ and K♠", "JJ")
    piles = user.document.settings.piles
    user.ask("AhKh vs AhQh")
    assert user.result is None and user.document.settings.piles == piles


def test_ranges_stay_with_their_players_as_others_come_and_fold(user):
    def ranges():
        members = user.document.settings.deal.members
        return [write_range(each.hand_range.combos) for each in members if each.hand_range]

    user.play("Hold'em")
    user.ask("AA vs KK vs QQ")
    user.ask("I have a pocket pair")
    seat(user, 4)
    assert ranges() == ["AA", "KK", "QQ"] and len(user.document.settings.deal.members) == 5
    user.click(user.bar.buttons["deal"])
    user.workspace.games.fold(1)
    user.wait()
    assert ranges() == ["AA", "QQ"] and len(user.document.settings.deal.members) == 4
