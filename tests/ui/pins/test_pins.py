"""Pinning, varying and comparing, by clicks."""

from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication, QDialog

from deckgui.core.words import percent
from deckgui.files.saved.document import Document, Settings, save
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.sweeps import NumberSweep
from tests.odds.table.laying import laid
from tests.odds.test_comparing import ACES, at_least, exactly
from tests.support import retyped

LIST = "name,count,tags\nIsland,10,land\nForest,14,land\n" + "".join(
    f"Spell {letter},4,instant\n" for letter in "ABCDEFGHI"
)


def four_lands(lands):
    """Up to two new hands of seven for one with 2 to 5 lands, and then three draws."""
    fails = 1 - sum(exactly(held, 60, lands, 7) for held in range(2, 6))
    return sum(
        exactly(held, 60, lands, 7)
        * fails**mulligans
        # Spare lands go to the bottom, down to three.
        * at_least(max(0, 4 - max(held - mulligans, min(held, 3))), 53, lands - held, 3)
        for mulligans in range(3)
        for held in (range(2, 6) if mulligans < 2 else range(8))
    )


def plotted(user):
    figures = user.odds.controller.answer.figures
    return [tuple(figures.row(row)[:2]) for row in range(figures.count)]


def chips(user):
    return [chip.text() for chip in user.odds.pin_bar.pin_buttons if chip.isVisible()]


def test_22_to_26_lands_are_compared_saved_and_reopened(start, tmp_path):
    user = start()
    bar = user.odds.pin_bar
    assert not bar.compare.isVisible()
    user.paste(LIST)
    user.click(user.dialog(QDialog).use)
    user.play("Opening hand with mulligans and draws")
    user.click(bar.vary)
    vary = user.dialog(QDialog)
    assert vary.meaning.text().startswith("22 lands: +2 × Spell A, −2 × Forest. 26 lands: +2 × F")
    user.choose(vary.first.filler, "A blank card")
    assert "room for 24 lands at most" in vary.notice.text() and not vary.ok.isEnabled()
    user.choose(vary.first.filler, "Spell B")
    user.click(vary.ok)
    expected = [(lands, four_lands(lands)) for lands in range(22, 27)]
    assert plotted(user) == expected and user.odds.comparison.isVisible()
    assert chips(user) == ["22 to 26 lands: 63.49% → 77.70%"]
    user.menu("copy_results")
    assert "22\t63.49%\texact" in QApplication.clipboard().text()
    user.menu("copy_results_command")
    assert "needs its deck in a file" in user.window.notice.text()

    user.ask_ready("How many mulligans")
    assert user.odds.answer.isVisible() and not bar.compare.isChecked()
    user.when_asked(tmp_path / "lands.deckgui")
    user.menu("save")

    later = start()
    later.when_asked(tmp_path / "lands.deckgui")
    later.menu("open")
    later.click(later.odds.pin_bar.compare)
    assert plotted(later) == expected


def test_two_numbers_make_a_table_that_is_copied_and_exported(user, tmp_path):
    user.ask("aces >= 2")
    user.click(user.odds.pin_bar.vary)
    vary = user.dialog(QDialog)
    user.choose(vary.second.what, "N in “aces >= N”")
    user.type(vary.second.low, 1)
    user.type(vary.second.high, 3)
    user.type(vary.first.high, 20)
    user.type(vary.first.low, 10)
    user.type(vary.first.every, 5)
    user.click(vary.ok)
    user.menu("copy_results")
    for cards in (10, 15, 20):
        row = (percent(at_least(aces, 52, 4, cards)) for aces in (1, 2, 3))
        assert "\t".join([str(cards), *row]) in QApplication.clipboard().text()
    user.when_asked(tmp_path / "table.csv")
    user.menu("export_figures")
    last = (tmp_path / "table.csv").read_text(encoding="utf-8").splitlines()[-1].split(",")
    assert last[:2] == ["20", "3"] and float(last[2]) == pytest.approx(at_least(3, 52, 4, 20))


def test_a_pin_is_titled_brought_back_and_removed(user, qtbot):
    bar = user.odds.pin_bar
    user.ask("all(aces >= 1)")
    first = user.result.request
    user.click(bar.pin)
    user.click(bar.pin)
    user.choose(user.bar.deck, "Piquet")
    user.set_hands(2, 5)
    user.click(bar.pin)
    assert [entry.label for entry in user.workspace.pins.entries] == [
        "Standard 52, 4 hands of 10",
        "Piquet 32, 2 hands of 5",
    ]

    user.click(bar.pin_buttons[0])
    each_gets_one = Fraction(10**4, 270_725)
    assert plotted(user)[0][1] == each_gets_one
    user.menu("copy_results_command")
    assert QApplication.clipboard().text().count("deckgui odds") == 2
    qtbot.keyClick(bar.pin_buttons[0], Qt.Key.Key_F2)
    dialog = user.dialog(QDialog)
    user.type(dialog.title, "x" * 81)
    assert not dialog.ok.isEnabled()
    user.type(dialog.title, "R&D <b>", enter=True)
    assert chips(user)[0] == "R&&D <b>: 3.694%"

    qtbot.keyClick(bar.pin_buttons[0], Qt.Key.Key_Return)
    user.wait()
    assert user.result.request == first and user.odds.answer.isVisible()
    assert (user.document.settings.hands, user.document.settings.piles) == (4, "")
    user.menu("undo")
    assert (len(user.table.deck), user.document.settings.cards) == (32, 5)

    qtbot.keyClick(bar.pin_buttons[0], Qt.Key.Key_Delete)
    user.wait()
    assert [len(pin.request.deck) for pin in user.document.value.pins] == [32]
    user.click(bar.compare)
    user.menu("remove_pins")
    assert chips(user) == [] and user.odds.answer.isVisible()
    user.menu("undo")
    assert len(chips(user)) == 1


def test_a_long_sweep_is_cancelled_and_a_bad_pin_says_why(user):
    bar = user.odds.pin_bar
    board = user.workspace.pins
    endless = replace(ACES, method="riffle", deals=10**10)
    user.waits = False
    board.vary(Pin(request=endless, sweep=NumberSweep.of_size(low=1, high=9)))
    user.qtbot.waitUntil(user.odds.comparison.run_bar.cancel.isVisible)
    user.waits = True
    user.click(user.odds.comparison.run_bar.cancel)
    assert chips(user) == ["1 to 9 cards in the hand: …"] and board.answer is None
    user.menu("undo")

    board.vary(Pin(request=retyped(ACES, question="lands >= 1"), title="Lost"))
    user.wait()
    user.click(bar.pin)
    assert chips(user)[0] == "Lost: no answer" and chips(user)[1].endswith("mean 200")
    assert '"Lost" has no answer' in user.odds.comparison.lead.text() and plotted(user)


def test_a_pin_made_mid_hand_comes_back_as_the_game_with_its_cards_on_the_table(start, tmp_path):
    user = start()
    user.menu("example_holdem")
    user.menu("next_step")
    flop = user.document.value
    figure = user.odds.answer.headline.text()
    user.menu("pin")
    user.menu("bring_back_pin")
    assert user.table == flop.table and user.document.settings.from_here
    user.play("Bridge")
    user.when_asked(tmp_path / "flop.deckgui")
    user.menu("save")

    later = start()
    later.when_asked(tmp_path / "flop.deckgui")
    later.menu("open")
    for command in ("bring_back_pin", "lesson"):
        later.menu(command)
        assert later.document.settings.piles == flop.settings.piles
        assert not later.table.held
        assert later.table.hands == flop.table.hands and later.document.settings.from_here
        assert later.odds.answer.headline.text() == ("?" if command == "lesson" else figure)
        assert later.workspace.pins.is_asked(later.workspace.pins.chosen)
        later.menu("next_step")
        assert len(later.table.hands[2]) == 4
    assert later.odds.lesson_bar.title.text() == "Question 1 of 1: changed"


def test_a_saved_pin_keeps_a_card_on_the_bottom_of_the_deck(start, tmp_path):
    table = replace(laid("AS KS"), on_bottom=frozenset({laid("AS KS").rest[-1]}))
    settings = Settings(question="aces", hands=1, cards=5, from_here=True)
    save(Document(table, settings), tmp_path / "bottom.deckgui")
    user = start()
    user.when_asked(tmp_path / "bottom.deckgui")
    user.menu("open")
    reading = user.result.question.reading
    user.menu("pin")
    user.menu("gather")
    user.menu("save")

    later = start()
    later.when_asked(tmp_path / "bottom.deckgui")
    later.menu("open")
    later.menu("bring_back_pin")
    assert later.table.on_bottom == table.on_bottom and not later.table.out
    assert later.result.question.reading == reading and "On the bottom" in reading.dealt


def test_typed_known_cards_come_back_as_marks(user):
    user.type(user.conditions.holding, "AS", enter=True)
    user.menu("pin")
    user.play("Bridge")
    user.menu("bring_back_pin")
    assert user.conditions.holding.text() == "A♠" and not user.table.is_dealt


def test_a_bars_figure_is_whole_in_a_low_plot(user):
    user.window.resize(1024, 640)
    for question in ("aces >= 1", "poker == flush"):
        user.document.change(question=question)
        user.menu("pin")
    user.menu("compare")
    user.click(user.odds.drop_downs)
    user.click(user.odds.comparison.details)
    canvas = user.odds.comparison.plot.canvas
    canvas.resize(canvas.width(), 10 * canvas.fontMetrics().height())
    canvas.grab()
    box = canvas._plot.vb
    highest = max(canvas.annotations.labels, key=lambda label: label.y)
    room = box.mapFromView(QPointF(highest.x, highest.y)).y()
    assert room >= canvas.fontMetrics().height()
