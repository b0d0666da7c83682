"""What an answer shows at first, and what is under Details."""

import re

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel

from deckgui.ui.plots.result_view import ResultView


def visible(view, *kinds):
    return [w for kind in kinds for w in view.findChildren(kind) if w.isVisible()]


def test_an_answer_opens_with_one_figure_and_keeps_the_rest_under_details(user):
    user.window.resize(1024, 640)
    user.wait()
    view = user.odds.results
    assert (view.headline.text(), view.note.text()) == ("200", "on average\nexact")
    assert re.match("(✓ )?100,000 deals (agree|stray)", view.readout.text())
    assert visible(view, QAbstractButton, QComboBox, QAbstractItemView) == [view.details]
    assert not re.search("χ²|sd|95%", " ".join(label.text() for label in visible(view, QLabel)))

    user.play("Bridge")
    user.ask("hcp(north) + 2 * hcp(east) + 3 * aces(south)")
    view.details.setFocus()
    user.keys("Space")
    assert user.odds.options.deals.isVisible() and "sd" in view.summary.text()
    assert view.table.isVisible() and view.table.horizontalScrollBar().maximum() == 0

    late = ResultView(user.workspace.odds, user.window.preferences, user.window.commands)
    assert late.headline.text() == view.headline.text() != "" and late.plot.plot is not None
    late.deleteLater()


def test_the_table_gives_up_spare_columns_and_never_scrolls_sideways(user):
    user.window.resize(1024, 640)
    user.document.change(hands=1, cards=26, question="hcp")
    user.wait()
    view = user.odds.results
    user.click(view.details)

    def shown():
        assert view.table.horizontalScrollBar().maximum() == 0
        columns = enumerate(view.model.figures.columns)
        return [column.heading for at, column in columns if not view.table.isColumnHidden(at)]

    narrow = shown()
    assert narrow[:3] == ["Outcome", "Count", "Each * is 0.5%"] and "95% to" not in narrow
    user.window.resize(4000, 640)
    user.wait()
    assert shown()[3:] == [
        "Simulated",
        "Exact",
        "95% from",
        "95% to",
        "Ways, of 495,918,532,948,104",
    ]
    user.window.resize(1024, 640)
    user.wait()
    assert shown() == narrow


def test_a_long_table_is_grouped_as_its_plot_is_so_that_the_asterisks_make_a_bell(user):
    user.window.resize(1280, 720)
    view = user.odds.results
    user.click(view.details)
    figures = view.model.figures
    rows = [figures.row(at) for at in range(figures.count)]
    assert figures.columns[2].heading == "Each * is 1%" and len(rows) == len(view.plot.canvas._x)
    assert sum(row[1] for row in rows) == 100_000 and sum(row[4] for row in rows) == 1
    starred = [at for at, row in enumerate(rows) if row[2]]
    assert view.table.rowAt(0) < starred[0] and view.table.rowViewportPosition(starred[-1]) < (
        view.table.viewport().height()
    )
    name, _, stars, _, exact, *_ = rows[7]
    assert (name, len(stars)) == ("190 to 209", 20)
    user.click_row(view.table, 7)
    assert view.headline.text() == f"{float(exact):.2%}"
    result = user.result
    user.click(user.odds.options.grouped)
    assert view.model.rowCount() == len(result) and user.result is result
    assert view.model.figures.columns[2].stars <= 22


def test_the_plot_keeps_still_through_a_run_and_under_the_pointer(user, qtbot):
    user.window.resize(1024, 640)
    user.ask_ready("At least two aces")
    view = user.odds.results
    user.click(view.details)
    user.type(user.odds.options.deals, "1e10", wait=False)
    user.click(view.details, wait=False)
    qtbot.waitUntil(lambda: view.readout.text().endswith("deals so far"))
    qtbot.wait(20)
    place = view.plot.geometry()
    qtbot.waitUntil(view.run_bar.isVisible)
    seen = user.result.dealt
    qtbot.waitUntil(lambda: user.result.dealt > seen)
    assert view.plot.geometry() == place
    user.click(view.run_bar.cancel)
    assert view.readout.text().startswith("Cancelled") and user.result.dealt < 10**10
    for point in (QPoint(9, 9), QPoint(5, 5)):
        qtbot.mouseMove(view.plot.canvas.viewport(), point)
    qtbot.waitUntil(lambda: view.readout.text().startswith("yes:  exact "))
    assert view.plot.geometry() == place


def test_a_yes_no_deals_examples_by_mouse_and_by_keyboard(user):
    user.ask_ready("At least two aces")
    view = user.odds.results

    def passes():
        return sum(card.rank == 14 for card in user.table.hand(0).cards) >= 2

    user.click(view.plot.canvas.viewport(), QPoint(5, 5))
    assert passes()
    user.click(view.details)
    assert "Exact: " in view.summary.text() and "(95%: " in view.summary.text()
    user.click_row(view.table, 0)
    user.keys("Return")
    assert not passes()
    user.keys("Down")
    assert view.readout.text().startswith("Outcome yes")
    user.keys("Return")
    assert passes()


def test_the_projector_shows_the_question_and_the_figure_large(user):
    view = user.odds.results
    user.click(view.details)
    sizes = [part.fontMetrics().height() for part in (view.reading, view.headline)]
    user.keys("Shift+F6")
    assert view.plot.width() > 1200 and not user.window.table.isVisible()
    for part, size in zip((view.reading, view.headline), sizes, strict=True):
        assert part.isVisible() and part.height() >= part.fontMetrics().height() > 1.5 * size
    assert visible(view, QAbstractButton, QAbstractItemView) == []
    assert view.summary.isHidden()
    user.keys("Esc")
    assert user.window.table.isVisible() and view.table.isVisible()
