"""A deck builder's job in the window: a mulligan, play or draw, a curve and the table of cards."""

import csv

import pytest

import deckgui
from deckgui.ui.odds.cards_by_turn import CardsByTurnDialog
from deckgui.ui.odds.game_editor import GameEditor


def test_from_a_mulligan_to_the_table_of_turns(user, tmp_path):
    bar = user.odds.opening
    assert not bar.isVisible()
    user.menu("reduced_motion")
    user.menu("example_lands")
    deck = user.table.deck
    user.menu("gather")
    user.menu("draw")
    user.menu("mulligan")
    step = user.window.table_page.bar.step
    assert len(user.table.hands[0]) == 7 and step.text() == "Keep, and bottom 1"
    user.click(step)
    assert len(user.table.hands[0]) == 6 and user.table.on_bottom == {user.table.rest[-1]}
    assert step.text() == "Draw for the turn"
    user.menu("gather")
    user.document.change(from_here=False)

    user.wait()
    assert not bar.start.isVisible()
    user.click(bar.rule)
    user.click(user.dialog(GameEditor).cancel)

    user.ask("4 lands by turn 4")
    assert len(user.workspace.odds.error.readings) == 2
    user.click(bar.curve)
    curves = deckgui.by_turn(deck, "4 lands by turn 4")
    for entry, (start, chances) in zip(user.workspace.pins.entries, curves.items(), strict=True):
        assert entry.label.endswith(start) and "by turn 4" not in entry.label
        results = entry.solution.results.values()
        assert [r.ways[-1] / r.total for r in results] == pytest.approx(chances)

    user.choose(bar.start, "On the draw")
    assert user.result.ways[-1] / user.result.total == pytest.approx(curves["on the draw"][3])
    user.click(bar.free)
    piles = user.document.settings.piles
    assert "3 times" in piles and "bottom max(redraws - 1, 0) keeping" in piles

    user.click(bar.cards)
    dialog = user.dialog(CardsByTurnDialog)
    dialog.runner.settle()
    user.when_asked(tmp_path / "turns.csv")
    user.click(dialog.export)
    with (tmp_path / "turns.csv").open(encoding="utf-8-sig") as sheet:
        written = {row["Chance of"]: row["Turn 2"] for row in csv.DictReader(sheet)}
    for label, chances in deckgui.by_turn(deck, piles=piles).items():
        assert float(written[label]) == pytest.approx(float(chances[1]))
    dialog.reject()
    user.click(bar.free)
    assert "2 times" in user.document.settings.piles
