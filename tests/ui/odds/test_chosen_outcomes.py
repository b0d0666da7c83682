"""A chosen bar or range leads the answer, and is what a pin keeps."""

from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from deckgui.core.jobs import finish
from deckgui.core.words import percent
from deckgui.odds.pins.handout import Contents, exercises
from tests.odds.test_comparing import at_least, exactly
from tests.ui.pins.test_pins import chips, plotted
from tests.ui.user import LEFT


def ask(user, question, view=""):
    user.document.change(hands=1, cards=5, question=question)
    user.wait()
    if view:
        user.click(user.odds.answer.details)
        user.choose(user.odds.options.view, view)


def click_bar(user, outcome):
    user.click(user.odds.answer.plot.canvas.viewport(), user.bar_at(outcome))


def drag_bars(user, first, last):
    plot = user.odds.answer.plot.canvas.viewport()
    user.qtbot.mousePress(plot, LEFT, pos=user.bar_at(first))
    user.qtbot.mouseRelease(plot, LEFT, pos=user.bar_at(last))
    user.wait()


def test_a_chosen_bar_is_pinned_compared_saved_and_brought_back(start, tmp_path):
    user = start()
    ask(user, "hearts", "At least")
    click_bar(user, 3)
    five, seven = (at_least(3, 52, 13, cards) for cards in (5, 7))
    assert user.odds.answer.headline.text() == percent(five)
    user.menu("pin")
    assert chips(user)[0].endswith(f"(at least 3): {percent(five)}")
    user.document.change(cards=7)
    user.menu("pin")
    user.when_asked(tmp_path / "hearts.deckgui")
    user.menu("save")

    later = start()
    later.when_asked(tmp_path / "hearts.deckgui")
    later.menu("open")
    later.menu("compare")
    assert plotted(later) == [("5 cards", five), ("7 cards", seven)]
    assert later.odds.comparison.reading.text() == "The number of hearts in the hand is at least 3."
    later.menu("bring_back_pin")
    view = later.odds.answer
    assert view.headline.text() == percent(seven) and "at least 3" in view.note.text()
    assert view.readout.text().startswith("at least 3:")
    assert later.odds.options.view.currentText() == "At least"


def test_the_choice_follows_the_view_and_ends_with_clear_or_another_question(user):
    ask(user, "hearts", "Exactly")
    view = user.odds.answer
    user.click_row(view.table, 1)
    assert view.headline.text() == percent(exactly(1, 52, 13, 5))
    user.choose(user.odds.options.view, "At most")
    assert view.headline.text() == percent(1 - at_least(2, 52, 13, 5))
    user.menu("copy_results")
    copied = QApplication.clipboard().text()
    assert "the chance of at most 1" in copied and "For the outcome 0 to 1:" in copied
    assert "\nAt most\tSimulated count" in copied
    user.click(view.clear_chosen)
    assert view.headline.text() == "1.25" and not view.clear_chosen.isVisible()
    click_bar(user, 2)
    user.ask("spades")
    assert view.headline.text() == "1.25"
    user.when_asked(QMessageBox.StandardButton.Discard)
    user.menu("example_totals")
    mean = view.headline.text()
    click_bar(user, 9)
    assert view.headline.text() == "60.00%"  # The view is still At most.
    user.menu("example_totals")
    assert view.headline.text() == mean == "9"


def test_a_range_is_varied_as_a_chance(user):
    ask(user, "hearts")
    drag_bars(user, 2, 3)
    user.menu("vary")
    vary = user.dialog(QDialog)
    user.type(vary.first.low, 1)
    user.type(vary.first.high, 6)
    user.click(vary.ok)
    assert plotted(user) == [
        (cards, sum(exactly(hearts, 52, 13, cards) for hearts in (2, 3) if hearts <= cards))
        for cards in range(1, 7)
    ]


def test_named_outcomes_make_a_lesson_and_a_handout(start, tmp_path):
    user = start()
    ask(user, "poker")
    drag_bars(user, "straight", "flush")
    user.menu("pin")
    (exercise,) = finish(exercises(user.document.value.pins, Contents.WORKING))
    text = " ".join(words.text for words in exercise.words)
    assert "Find the probability that the " in text and " is straight or flush." in text
    # 10,200 straights and 5,108 flushes, out of 2,598,960 hands.
    assert "Answer: 3,827/649,740 = 0.5890% (exact)" in text and "(4⁵ − 4)" in text
    user.menu("lesson")
    user.when_asked(tmp_path / "lesson.deckgui")
    user.menu("save")

    later = start()
    later.when_asked(tmp_path / "lesson.deckgui")
    later.menu("open")
    view = later.odds.answer
    assert view.reading.text().endswith(" is straight or flush.") and view.headline.text() == "?"
    later.keys("F4")
    assert view.headline.text() == "0.5890%"


def test_a_pin_keeps_the_view_with_no_bar_chosen(user):
    ask(user, "hearts", "At least")
    user.menu("pin")
    user.choose(user.odds.options.view, "Exactly")
    user.menu("compare")
    assert plotted(user) == [(hearts, at_least(hearts, 52, 13, 5)) for hearts in range(6)]
