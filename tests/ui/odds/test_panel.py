import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionComboBox

from deckgui import load_deck, shuffle
from deckgui.odds.language.text.printing import write_term


def test_categories_on_a_log_scale(user):
    user.click(user.odds.results.details)
    user.ask_ready("Poker: the hand")
    user.click(user.odds.options.log)
    assert user.odds.results.plot.plot.categories[-1] == "straight flush"
    assert user.odds.results.plot.plot.log


def test_a_ready_question_is_named_only_at_its_hand_size(user):
    name = "Poker: a flush or better in seven cards"
    user.ask_ready(name)
    assert user.odds.question.text() == name
    user.set_hands(4, 5)
    assert user.odds.question.text() == 'poker >= "flush"'
    user.set_hands(4, 7)
    assert user.odds.question.text() == name
    user.ask("blackjack == 21")
    assert user.odds.question.text() == "blackjack == 21"


def test_a_ready_question_does_not_inherit_the_last_condition(user):
    user.document.change(hands=1, cards=5, question="aces >= 2", given="aces >= 1")
    user.wait()
    user.ask_ready("Poker")
    assert user.result.request.given is None and user.result.total == 2_598_960
    user.menu("undo")
    assert list(map(write_term, user.result.request.terms)) == ["aces >= 2", "aces >= 1"]


def test_the_field_completes_and_marks_errors(user, qtbot):
    user.type(user.odds.question, "dist")
    qtbot.keyClick(user.odds.question.word_completer.popup(), Qt.Key.Key_Tab)
    assert user.odds.question.text() == "distinct("
    user.ask("count(rnak == A)")
    assert 'Did you mean "rank"?' in user.odds.notice.text()
    assert user.odds.question.error_span == (6, 10) and user.odds.results.plot.plot is None


def test_the_shuffle_shows_its_whole_name(user):
    user.window.resize(1024, 640)
    box = user.bar.method
    user.wait()
    option = QStyleOptionComboBox()
    box.initStyleOption(option)
    field = box.style().subControlRect(
        QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, box
    )
    assert field.width() >= box.fontMetrics().horizontalAdvance(box.currentText())


def test_known_cards_by_selection_and_by_typing(user):
    conditions = user.conditions
    user.click_row(user.window.table.view, 51)
    user.menu("hold")
    assert conditions.holding.text() == "A♠" and user.result.total == math.comb(51, 9)
    user.type(conditions.without, "10d, king of hearts", enter=True)
    assert user.codes(user.table.out) == [210, 313] and user.result.total == math.comb(49, 9)
    user.type(conditions.without, "As", enter=True)
    assert "more often" in conditions.notice.text()
    user.type(conditions.given, "count(rank == A) == 0", enter=True)
    assert "impossible" in user.odds.notice.text()


def test_known_cards_are_typed_by_rank_where_suits_do_not_count(user):
    user.document.change(question="hearts")
    user.type(user.conditions.holding, "A, A", enter=True)
    assert "Suits matter" in user.conditions.notice.text() and not user.table.held
    user.document.change(question="aces")
    user.type(user.conditions.holding, "A, A", enter=True)
    assert user.conditions.holding.text() == "A♣ A♦" and user.result.outcome(0) == 2


def test_a_question_under_a_bad_shuffle(user):
    user.choose(user.bar.method, "Riffle")
    assert "disagree with a fair shuffle" in user.odds.results.readout.text()


def test_a_click_on_a_bar_shuffles_the_rest_and_names_no_seed(user):
    user.menu("example_seed")
    rests = set()
    for _ in range(3):
        user.click(user.odds.results.plot.canvas.viewport(), user.bar_at(100))
        assert user.table.order == user.table.hands[0] + user.table.rest
        rests.add(user.table.rest[-8:-4])
        assert user.window.summary.order.text().startswith("One deal, laid out")
    old = {card: at for at, card in enumerate(shuffle(load_deck(), 2019, method="c-glibc"))}
    places = [old[card] for card in user.table.cards(user.table.rest)]
    assert len(rests) == 3 and places != sorted(places)
    user.keys("Ctrl+R")
    assert "seed 2019" in user.window.summary.order.text()


def test_doubts_and_hidden_conditions_are_said_beside_the_question(user):
    user.menu("example_lands")
    user.ask('count(type == "lnad") >= 2')
    (nearest,) = user.odds.readings.buttons
    user.click(nearest)
    assert user.odds.question.text() == 'count(type == "land") >= 2'
    user.type(user.conditions.given, "sum(cost) > 3")
    user.click(user.odds.drop_downs)
    reading = user.odds.results.reading
    assert "given that the total cost" in reading.text() and reading.isVisible()


def test_a_long_table_opens_at_its_likeliest_rows_and_copies_as_the_text_form(user):
    user.menu("example_totals")
    user.menu("example_hands")
    user.click(user.odds.results.details)
    user.click(user.odds.options.grouped)
    table = user.odds.results.table
    assert 185 < user.result.outcome(table.rowAt(table.viewport().height() // 2)) < 210
    table.setFocus()
    user.keys("Ctrl+C")
    assert "\n200: " in QApplication.clipboard().text()


@pytest.mark.parametrize("question", ["aces >= 1", "hearts", "poker"])
def test_copied_results_label_what_was_simulated(user, question):
    user.document.change(hands=1, cards=5, question=question)
    user.wait()
    user.menu("copy_results")
    words, table, *rest = QApplication.clipboard().text().split("\n\n")
    assert "exact" in words
    assert table.startswith("Outcome\tSimulated count\tSimulated\tExact\t")
    headings = [part.splitlines()[0] for part in rest if "**" in part]
    assert headings == ["Counts in 100,000 deals, simulated:"] * (question == "hearts")
