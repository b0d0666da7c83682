"""The working and the two-way table, as a teacher clicks through them."""

from PySide6.QtWidgets import QApplication, QLabel

from deckgui.ui.plots.export import plot_svg


def shown(view):
    return [label.text() for label in view.working.findChildren(QLabel) if label.isVisible()]


def test_the_working_follows_the_question_and_the_chosen_row(user):
    view = user.odds.results
    assert not view.show_working.isVisible()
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
    assert shown(view) == []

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
