import json
import shlex

from PySide6.QtWidgets import QApplication

from deckgui.core import time_left
from deckgui.files.saved import document as saved
from tests.odds import whole_deals as oracle
from tests.ui.odds.building import Builder, GameBuilder


def deal_outcome(user, outcome):
    """As a click on its bar does."""
    row = [user.result.outcome(row) for row in range(len(user.result))].index(outcome)
    user.odds.results.picked.emit((row, row + 1))
    user.wait()


def test_each_player_gets_an_ace_by_clicks_alone(user):
    user.play("Bridge")
    user.ask_ready("Each player gets an ace")
    assert user.result.ways[1] * 20_825 == user.result.total * 2_197
    deal_outcome(user, True)
    hands = [user.table.hand(at).cards for at in range(4)]
    assert [sum(card.rank == 14 for card in hand) for hand in hands] == [1, 1, 1, 1]
    user.choose(user.bar.deck, "Piquet")
    assert user.document.settings.piles == "" and user.result is not None


def test_ace_king_against_queens_is_saved_and_copied(user, cli, tmp_path):
    user.play("Hold'em")
    GameBuilder(user).know(0, "A♠", "K♠").know(1, "Q♥", "Q♦").ok()
    assert user.bar.game.currentText() == "Custom Hold'em"
    assert user.result.ways.tolist() == [917_606, 6_732, 787_966]
    deal_outcome(user, "tie")
    me, rival, board = (user.table.hand(at).cards for at in range(3))
    assert oracle.showdown(me + board, rival + board) == "tie"

    user.menu("copy_results_command")
    printed = json.loads(cli(*shlex.split(QApplication.clipboard().text())[1:], "--json")[1])
    assert [row["count"] for row in printed["rows"]] == user.result.counts.tolist()
    user.when_asked(tmp_path / "race.deckgui")
    user.keys("Ctrl+S")
    opened = saved.load(tmp_path / "race.deckgui")
    assert opened == user.document.value and opened.table.names == ("me", "rival", "board")


def test_a_card_drawn_twice_lies_once_and_is_written_out(user):
    game = GameBuilder(user).afresh(hand=3)
    game.pile(0).pick("Replacement", "each put back")
    game.ok()
    Builder(user).afresh("How many").what("different cards")
    user.wait()
    deal_outcome(user, 1)
    assert [len(hand) for hand in user.table.hands] == [1]
    assert "Each card lies once" in user.window.toast.text()


def test_a_long_run_shows_the_time_left(user, qtbot, monkeypatch):
    monkeypatch.setattr(time_left, "_SETTLING_SECONDS", 0.05)
    user.document.change(deals="1e10")
    shown = user.odds.results.run_bar.time_left
    qtbot.waitUntil(lambda: shown.isVisible() and shown.text().endswith(" left"), timeout=60_000)
