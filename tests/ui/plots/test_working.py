"""The working and the two-way table, as a teacher clicks through them."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QLabel

from deckgui.core.diagrams import Mark, Tree
from deckgui.ui.plots.export import plot_svg


def shown(view):
    return [label.text() for label in view.working.findChildren(QLabel) if label.isVisible()]


def test_the_working_follows_the_question_and_the_chosen_row(user):
    view = user.odds.results
    user.document.change(hands=1, cards=5, question="aces == 2")
    user.wait()
    assert shown(view) == []
    user.click(view.show_working)
    assert shown(view)[:4] == [
        "C(4,2) × C(48,3) / C(52,5)",
        "= 2162/54145 = 3.993%",
        "C(4,2)",
        "2 of the 4 aces",
    ]
    user.menu("copy_results")
    assert "C(48,3)  3 of the 48 others" in QApplication.clipboard().text()

    user.document.change(answer_hidden=True)
    user.wait()
    assert shown(view) == [] and not view.show_working.isVisible()

    user.document.change(question="hearts", answer_hidden=False)
    user.wait()
    user.click(view.details)
    user.click_row(view.table, 3)
    assert shown(view) == []
    user.click(view.show_working)
    assert not view.table.isVisible()
    assert shown(view)[:2] == ["For the outcome 3:", "C(13,3) × C(39,2) / C(52,5)"]
    view.working.copy.trigger()
    assert QApplication.clipboard().text().startswith("For the outcome 3:")
    height = view.working.formula.fontMetrics().height()
    user.menu("projector")
    assert view.working.formula.isVisible()
    assert view.working.formula.fontMetrics().height() > height

    user.document.change(question="hcp >= 15", cards=13)
    user.wait()
    assert [text[:16] for text in shown(view)] == ["No short formula"]
    user.document.change(question="hcp >=")
    user.wait()
    assert shown(view) == []


def test_a_pair_is_a_two_way_table_whose_cells_deal_examples(user):
    user.document.change(hands=1, cards=5, question="aces, kings")
    user.wait()
    view = user.odds.results
    canvas = view.plot.canvas
    assert view.headline.text() == "Not independent" and "margins" in view.note.text()
    assert view.show_working.isVisible()
    user.click(view.show_working)
    assert view.working.isVisible()
    user.click(view.show_working)
    user.click(canvas.viewport(), dict(canvas.sheet.boxes())[3, 2].center().toPoint())
    assert sorted(card.rank for card in user.table.cards(user.table.hands[0])) == [
        13,
        13,
        14,
        14,
        14,
    ]
    user.menu("copy_results")
    assert "\n0\t41.79%\t20.89%\t" in QApplication.clipboard().text()
    drawing = plot_svg(view.plot.plot, user.workspace.odds.answer).decode()
    assert all(words in drawing for words in ("41.79%", "65.88%", "Not independent"))

    user.document.change(question="total, aces")
    user.wait()
    rows = len(view.plot.plot.down.names)
    assert rows > 200 and 0 < canvas.sheet.first[0] < rows - canvas.sheet.shown[0]
    user.click(view.details)
    view.table.selectRow(0)
    assert canvas.sheet.first[0] == 0


def marked(view):
    (diagram,) = view.diagrams.diagrams
    parts = diagram.paths if isinstance(diagram, Tree) else diagram.groups
    return [each.end.outcome for each in parts if each.end.mark is Mark.COUNTS]


def click_outcome(user, view, row):
    y = next(y for y in range(view.diagrams.height()) if view.diagrams.row_at(y) == row)
    user.click(view.diagrams.viewport(), QPoint(50, y + 2))


def test_diagrams_stand_in_the_plots_place_while_the_working_is_open(user, tmp_path):
    view = user.odds.results
    user.window.resize(1024, 740)
    user.document.change(hands=1, cards=3, question="hearts")
    user.wait()
    assert view.note.text() == "on average\nexactly 3/4"
    user.click(view.show_working)
    assert shown(view)[:3] == ["The mean:", "3 × 13/52", "= 3/4 = 0.75"]
    assert view.diagrams.isVisible() and not view.plot.isVisible() and marked(view) == []
    assert view.diagrams.width() == view.width()
    assert view.diagrams.verticalScrollBar().maximum() == 0
    click_outcome(user, view, 2)
    assert marked(view) == ["2"] * 3 and view.headline.text() == "13.76%"
    user.when_asked(tmp_path / "tree.svg")
    user.menu("export_plot")
    drawing = (tmp_path / "tree.svg").read_text("utf-8")
    assert all(words in drawing for words in ("not heart", "12/51", "6084/132600", "C(13,2)"))
    user.document.change(answer_hidden=True)
    user.wait()
    assert not view.diagrams.isVisible() and user.workspace.odds.working is None
    user.document.change(cards=5, answer_hidden=False)
    user.wait()
    assert view.plot.isVisible() and not view.diagrams.isVisible()

    user.menu("show_lab")
    lab = user.lab.results
    assert not lab.show_working.isVisible()
    user.choose(user.lab.show_box, "Every order")
    user.choose(user.lab.method, "Naive swap")
    user.click(lab.show_working)
    click_outcome(user, lab, 1)
    assert marked(lab) == ["ACB"] and not lab.table.isVisible()
    user.menu("copy_results")
    assert "ACB: 5 of 27\n      1 2 2 | 1 3 3" in QApplication.clipboard().text()
    user.choose(user.lab.show_box, "Where each card lands")
    assert lab.plot.isVisible() and lab.table.isVisible() and not lab.diagrams.isVisible()
