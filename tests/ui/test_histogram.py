"""The histogram of hands' totals, which a worker thread deals and counts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.ui.user import LEFT


def test_a_newcomer_sees_cards_and_a_histogram_of_the_same_hand(user):
    assert user.window.summary.deck.text() == "Deck of 52 cards: low = 2 high = 56 top = 2♣"
    assert user.window.summary.order.text() == "New deck order."
    assert user.result.kept == 100_000 and user.odds.results.plot.canvas.isVisible()
    assert user.bar.game.currentText() == "4 hands of 10"
    assert user.result.request.deal.hand_size == 10
    user.set_hands(3, 2)
    user.click(user.bar.buttons["deal"])
    assert user.result.request.deal.hand_size == 2 and list(map(len, user.table.hands)) == [2, 2, 2]
    user.choose(user.bar.game, "3 hands of 2")
    user.qtbot.keyClick(user.bar.game.numbers.slider, Qt.Key.Key_Right)
    user.wait()
    assert user.result.request.deal.hand_size == 3 and user.bar.game.currentText() == "3 hands of 3"


def test_the_classroom_histogram(user, qtmodeltester):
    results = user.odds.results
    qtmodeltester.check(results.model)
    user.menu("example_totals")
    user.click(user.odds.results.details)
    assert user.result.ways.tolist() == [1, 2, 3, 2, 4, 2, 3, 2, 1]
    assert "Exact: mean 9.000, sd 2.191" in results.summary.text()
    assert [(user.result.outcome(row), text) for row, text in results.plot.markers] == [
        (user.table.hand(0).total, "Hand 1")
    ]
    user.keys("Ctrl+Shift+C")
    count = user.result.counts[4]
    stars = "*" * ((count + 500) // 1000)
    assert f"\n9: {count} {stars}\n" in QApplication.clipboard().text()
    assert results.table.isVisible() and not any(map(results.table.isColumnHidden, range(3)))
    assert [results.model.index(4, at).data() for at in range(3)] == ["9", f"{count:,}", stars]


def test_a_long_run_is_drawn_as_it_goes_and_the_window_still_works(user, qtbot):
    odds = user.workspace.odds
    user.click(user.odds.results.details)
    user.waits = False
    user.choose(user.odds.options.deals, "10,000,000,000")
    qtbot.waitUntil(lambda: odds.answer is not None and user.result.dealt > 0, timeout=60_000)
    early = user.result.dealt
    qtbot.waitUntil(lambda: user.result.dealt > early, timeout=60_000)
    user.click(user.bar.buttons["shuffle"])
    assert user.table.shuffle and odds.runner.busy
    user.keys("Esc")
    assert not odds.runner.busy and user.odds.results.plot.canvas.isVisible()
    assert "results so far" in user.odds.results.summary.text()


def test_slowly_starts_from_a_few_deals(user, qtbot):
    user.click(user.odds.results.details)
    user.click(user.odds.options.slowly, wait=False)
    qtbot.waitUntil(lambda: user.workspace.odds.answer is not None)
    assert user.result.dealt < 50_000 and user.workspace.odds.runner.busy


def test_hovering_dragging_and_the_keyboard_read_chances(user, qtbot):
    user.menu("example_totals")
    results, plot = user.odds.results, user.odds.results.plot.canvas.viewport()
    qtbot.mouseMove(plot, user.bar_at(8))
    qtbot.mouseMove(plot, user.bar_at(9))
    qtbot.waitUntil(lambda: results.readout.text().startswith("9:  exact 20.00%, 1 in 5"))
    qtbot.mousePress(plot, LEFT, pos=user.bar_at(5))
    qtbot.mouseRelease(plot, LEFT, pos=user.bar_at(7))
    assert results.readout.text().startswith("5 to 7:  exact 30.00%")
    user.click(user.odds.results.details)
    user.click_row(results.table, 1)
    user.keys("Shift+Down")
    assert results.readout.text().startswith("6 to 7:  exact 25.00%")
    user.choose(user.odds.options.view, "At most")
    assert results.model.figures.text(1, 3) == "15.00%"


def test_clicking_the_rarest_bar_deals_such_a_hand(user):
    user.ask_ready("Bridge: high-card")
    user.click(user.odds.results.plot.canvas.viewport(), user.bar_at(37))
    assert sum(max(0, card.rank - 10) for card in user.table.hand(0).cards) == 37
    user.click(user.odds.results.details)
    user.click_row(user.odds.results.table, 0)
    user.keys("Return")
    assert max(card.rank for card in user.table.hand(0).cards) <= 10
    for _ in range(2):
        user.keys("Ctrl+Z")
    assert user.table.hands == ()
