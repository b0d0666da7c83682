"""Dealing by hand, hiding the answer, lessons and handouts, as a teacher works them."""

import gc
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb, perm
from pathlib import Path

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QTextFrame
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QWidget

from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.files.saved.document import load
from deckgui.odds.language.requests import read_request
from deckgui.odds.pins.handout import Contents, Passage, exercises
from deckgui.odds.pins.pin import MAX_PINS, Pin
from deckgui.ui.document.steps import Edit
from tests.support import retyped
from tests.ui.odds.building import Builder

ACE = 14


def dealt(user, button):
    user.workspace.odds.by_hand._fall.setInterval(1)
    user.click(button)
    user.qtbot.waitUntil(lambda: not user.workspace.odds.by_hand.is_busy, timeout=30_000)
    user.wait()


def aces(table):
    return sum(card.rank == ACE for card in table.cards(table.hands[0]))


def bars(user):
    chart = user.odds.answer.plot.plot
    if chart.log_x_to:  # A yes/no question has its running share.
        deals, yeses, _ = (
            chart.figures.row(chart.figures.count - 1) if chart.figures.count else (0, 0, 0)
        )
        return +Counter(yes=yeses, no=deals - yeses)
    names = chart.categories or chart.x.tolist()
    return +Counter(dict(zip(names, chart.series[0].values.tolist(), strict=True)))


def all_words(window):
    """Whatever can be seen, pointed at or read aloud."""
    getters = ("text", "toPlainText", "toolTip", "accessibleName", "accessibleDescription")
    shown = [each for each in window.findChildren(QWidget) if each.isVisible()]
    return "\n".join(str(getattr(w, get)()) for w in shown for get in getters if hasattr(w, get))


def test_the_tally_is_the_hands_that_were_laid_and_one_undo_brings_the_table_back(user):
    user.menu("example_hands")
    user.document.change(cards=13, question="aces >= 2", given="aces >= 1", odds_seed="7")
    own = user.document.value
    steps = user.document.history.count()
    user.keys("F6")
    user.menu("by_hand")
    bar = user.odds.class_bar
    assert user.window.table.isVisible() and not user.bar.isVisible()
    assert bar.tally.text() == "No deals yet" and not bars(user)

    laid = []
    fell = []

    def look():
        hand = user.workspace.odds.by_hand
        if hand.is_falling:
            laid.append(aces(user.table))
            fell.append((bar.banner.isVisible(), bar.token.isVisible()))

    user.workspace.odds.by_hand.changed.connect(look)
    dealt(user, bar.deals[1])
    dealt(user, bar.deals[10])
    assert len(laid) == 11 and fell == [(count == 0, count > 0) for count in laid]
    yes, no, out = sum(count > 1 for count in laid), laid.count(1), laid.count(0)
    assert yes and no and out and bars(user) == {"yes": yes, "no": no}
    assert bar.tally.text().startswith(f"{yes} yes, {no} no: {100 * yes / (yes + no):.3g}% yes")
    assert bar.tally.text().endswith(f"{out} thrown out")
    caption = "Dealt at random by the question's shuffle: Classroom C, seed 7."
    assert user.window.summary.order.text() == caption
    eleventh = user.table.hands

    user.menu("reduced_motion")
    user.click(bar.start_over)
    assert not bars(user) and not bar.banner.isVisible()
    user.keys("F8")
    user.keys("F7")
    assert len(laid) == 11 and user.table.hands == eleventh and bars(user) == {"yes": yes, "no": no}
    user.keys("F9")
    assert user.odds.answer.readout.text().startswith("Deal 1,011 ")
    assert bar.banner.isVisible() == (aces(user.table) == 0)
    assert user.document.history.count() == steps + 1
    user.keys("Ctrl+Z")
    assert user.document.value == own
    user.document.change(question="kings")
    user.wait()
    assert bar.tally.text() == "No deals yet"
    user.keys("F7")
    user.click(bar.done)
    assert not user.document.settings.deck_face_down and not bar.isVisible()


def test_deals_from_here_keep_the_cards_that_lay_there(user):
    user.menu("example_holdem")
    user.menu("reduced_motion")
    user.menu("next_step")
    own = user.document.value
    figure = user.odds.answer.headline.text()
    boards = set()
    for command in ("deal_1", "deal_10", "start_over", "deal_1000"):
        user.menu(command)
        assert user.table.hands[2][:3] == own.table.hands[2] and len(user.table.hands[2]) == 5
        assert user.odds.answer.headline.text() == figure
        boards.add(user.table.hands[2])
    assert len(boards) > 1 and bars(user).total() == 1000
    user.menu("pin")  # The last deal is then not the last step of Undo.
    user.click(user.odds.class_bar.done)
    assert len(user.document.value.pins) == 1
    assert user.table == own.table and user.document.settings.from_here
    assert user.odds.answer.headline.text() == figure


def test_from_here_the_reading_says_that_the_known_cards_lead(user):
    user.menu("example_holdem")
    user.menu("next_step")
    assert "including" in user.odds.answer.dealt.text()
    user.ask("ace(card(4, board))")
    assert "to the board, starting with" in user.odds.answer.dealt.text()


def test_a_page_of_a_set_is_captioned_as_dealt_at_random(user):
    user.document.change(question="aces >= 2", cards=5, seed="31")
    user.wait()
    user.workspace.deal_sets.deal(3)
    user.wait()
    caption = "Dealt fairly at random, among deals that fit the set's question, seed 31."
    assert user.window.summary.order.text() == caption


def test_nothing_tells_a_hidden_answer(user):
    user.set_hands(1, 5)
    user.ask("aces >= 1 or aces > 4")
    user.menu("from_here")
    user.menu("pin")
    user.click(user.odds.answer.details)
    telling = ("34.1", "18,472", "never holds", "agree")
    assert all(each in all_words(user.window) for each in telling)
    user.keys("F4")
    for command in ("copy_results", "copy_plot", "compare") * 2:
        QApplication.clipboard().setText("untouched")
        user.menu(command)
        assert QApplication.clipboard().text() == "untouched"
        assert not [each for each in telling if each in all_words(user.window)]
        assert user.odds.results.plot.plot is None and not user.odds.results.model.rowCount()
    assert not user.window.table_page.next_cards.isVisible()

    user.menu("reduced_motion")
    user.keys("F8")
    user.menu("copy_results")
    assert len(user.odds.answer.plot.plot.series) == 1 and bars(user).total() == 10
    words = all_words(user.window) + QApplication.clipboard().text()
    assert not [each for each in telling if each in words]
    user.click(user.odds.class_bar.reveal)
    assert user.odds.answer.headline.text() == "34.12%" and bars(user).total() == 10
    assert user.odds.answer.plot.plot.series[1].values[0] == pytest.approx(34.12, abs=1e-2)
    user.menu("compare")
    assert "never holds" in user.odds.comparison.lead.text()
    assert user.odds.comparison.headline.text() == "34.12%"


def drawn(such, count, cards):
    return Fraction(comb(such, count) * comb(52 - such, cards - count), comb(52, cards))


TRUTHS = {
    "counting": [
        drawn(13, 2, 2),
        1 - drawn(4, 0, 5),
        drawn(4, 2, 5),
        Fraction(13 * comb(4, 3) * 12 * comb(4, 2), comb(52, 5)),
        [drawn(13, k, 5) for k in range(6)],
    ],
    "conditions": [
        drawn(4, 2, 2),
        drawn(4, 2, 2) / (1 - drawn(4, 0, 2)),
        Fraction(3, 51),
        Fraction(1, 13),
        [Fraction(ways, 52) for ways in (36, 3, 12, 1)],
        Fraction(12, 51),
        [Fraction(ways, 52 * 51) for ways in (39 * 38, 39 * 13, 13 * 39, 13 * 12)],
    ],
    "replacement": [
        Fraction(1, 8),
        drawn(26, 3, 3),
        1 - Fraction(perm(52, 10), 52**10),
        [Fraction(comb(13, k) * 3 ** (13 - k), 4**13) for k in range(14)],
        [drawn(13, k, 13) for k in range(14)],
    ],
}


def test_each_lesson_opens_hidden_and_has_the_answers_of_the_formulas(user):
    user.menu("pin")
    user.when_asked(QMessageBox.StandardButton.Cancel)
    user.menu("lesson_counting")
    assert len(user.document.value.pins) == 1
    user.menu("remove_pins")
    for name, truths in TRUTHS.items():
        user.menu(f"lesson_{name}")
        bar = user.odds.lesson_bar
        assert user.document.path is None
        for number, (pin, truth) in enumerate(zip(user.document.value.pins, truths, strict=True)):
            if number:
                user.click(bar.next)
            assert bar.title.text() == f"Question {number + 1} of {len(truths)}: {pin.title}"
            assert bar.note.text() == pin.note and user.odds.answer.headline.text() == "?"
            user.click(user.odds.class_bar.reveal)
            chances = [Fraction(ways, user.result.total) for ways in user.result.ways]
            assert chances == (truth if isinstance(truth, list) else [1 - truth, truth])
            assert not user.odds.pin_bar.isVisible()
        assert not bar.next.isEnabled()
    user.keys("Alt+Left")
    user.document.change(question="spades")
    assert bar.title.text() == "Question 4 of 5: changed" and not bar.note.text()
    user.click(bar.end)
    assert user.odds.pin_bar.isVisible()


def test_only_the_questions_that_were_revealed_show_in_the_pins(user):
    user.menu("lesson_conditions")
    user.click(user.odds.lesson_bar.next)
    user.click(user.odds.class_bar.reveal)
    user.click(user.odds.lesson_bar.end)
    chips = user.odds.pin_bar.pin_buttons[:7]

    def figures():
        return [chip.text().rpartition(": ")[2] for chip in chips]

    assert figures() == ["?", "3.030%", *"?????"]
    user.menu("compare")
    assert user.odds.comparison.headline.text() == "3.030%"
    user.click(chips[0])
    assert user.odds.comparison.headline.text() == "?" and user.odds.comparison.plot.plot is None
    user.workspace.pins.choose(chips[6].entry.pin)
    user.menu("bring_back_pin")
    assert figures() == ["?", "3.030%", *"????", "not independent"]

    user.window.resize(1024, 640)
    user.menu("reduced_motion")
    user.menu("by_hand")
    assert user.odds.answer.plot.plot.chances[-1] == pytest.approx(1 / 17)
    user.keys("F8")
    assert user.odds.answer.plot.plot.deals == 10
    user.click(user.odds.answer.details)
    user.click(user.odds.drop_downs)
    user.keys("F4")
    bar = user.odds.class_bar
    for each in (bar.reveal, bar.deals[1], user.odds.pin_bar.pin):
        assert each.visibleRegion().boundingRect() == each.rect()
    assert all(c.visibleRegion().boundingRect().height() in (0, c.height()) for c in chips)


def test_the_key_of_a_lesson_answers_what_its_notes_ask():
    def key(name):
        pins = load(Path(__file__).parents[3] / f"resources/lessons/{name}.deckgui").pins
        sheet = finish(exercises(pins, Contents.ANSWERS))
        return [" ".join(w.text for w in each.words if isinstance(w, Passage)) for each in sheet]

    asking = [each for each in key("Conditions and independence") if "independent?" in each]
    assert "Answer: Independent" in asking[0] and "Answer: Not independent" in asking[1]
    put_back, kept = key("With and without replacement")[-2:]
    # The roots of 13 × 1/4 × 3/4, and of that × 39/51.
    assert "deviation: 1.56" in put_back and "deviation: 1.36" in kept


def test_a_two_way_table_is_built_from_the_first_drop_down(user):
    user.ask("count(hearts)")
    Builder(user).on(0).pick("What is asked", "A two-way table")
    user.wait()
    assert user.document.settings.question.startswith("count(hearts), ")
    assert user.odds.answer.headline.text() == "Not independent"
    Builder(user).on(2).pick("What is asked", "The highest")
    user.wait()
    assert user.document.settings.question.startswith("count(hearts), max(")
    Builder(user).on(0).pick("What is asked", "How many")
    user.wait()
    assert user.document.settings.question == "count(hearts)"


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler reads the PDF")
def test_a_handout_has_each_question_whole_on_a_page(user, tmp_path):
    ask = read_request(deck=STANDARD, question="aces >= 1", cards=5)
    odd = [
        retyped(ask, question="hearts"),
        retyped(ask, question="aces == 2 or aces > 4"),
        replace(ask, method="overhand", deals=2000),
        retyped(ask, question="red, heart", cards=1),
    ]
    requests = [*odd, *(retyped(ask, cards=n) for n in range(len(odd), MAX_PINS))]
    pins = [Pin(request=r, title=f"<b>T{n}</b>", note="A &amp; B") for n, r in enumerate(requests)]
    user.document.submit(lambda now: Edit("Pins", now.table, {}, {"pins": pins}))
    user.menu("compare")
    colours = [series.colour % 8 for series in user.odds.comparison.plot.plot.series]
    assert len(colours) == len(set(colours)) == 8

    def exported(contents, locale):
        path = tmp_path / f"{contents.name}.pdf"
        user.menu("export_handout")
        dialog = user.dialog(QDialog)
        dialog.choices[contents].click()
        user.when_asked(path)
        QLocale.setDefault(QLocale(locale))
        try:
            user.click(dialog.ok)
        finally:
            QLocale.setDefault(QLocale.system())
        dialog.reject()
        text, info = (
            subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
            for command in (["pdftotext", "-layout", path, "-"], ["pdfinfo", path])
        )
        pages = [" ".join(page.split()) for page in text.split("\f")]
        assert all(page.count("<b>T") == page.count("From a standard deck") for page in pages)
        return " ".join(pages), info

    user.menu("theme_dark")  # Whose pale text must not reach the paper.
    blank, info = exported(Contents.QUESTIONS, "en_US")
    # The worker must free its own document, whose timers belong to that thread.
    assert not any(type(each) is QTextFrame for each in gc.get_objects())
    heading = ["pdftoppm", "-gray", "-l", "1", "-H", "170", tmp_path / "QUESTIONS.pdf"]
    assert 0 in subprocess.run(heading, capture_output=True, check=True).stdout
    assert "letter" in info and "Question 20: <b>T19</b>" in blank and "A &amp; B" in blank
    assert "%" not in blank and "never holds" not in blank
    assert "no yes Total no yes Total" in blank
    answers, info = exported(Contents.ANSWERS, "fr_FR")
    assert "no 50.00% 0% 50.00% yes 25.00% 25.00% 50.00% Total 75.00% 25.00% 100%" in answers
    assert "A4" in info and "Answer: 18,472/54,145 = 34.12% (exact)" in answers
    assert "never holds" in answers and "simulated with Overhand" in answers and "C(" not in answers
    assert "1 - C(48,5) / C(52,5)" in exported(Contents.WORKING, "en_GB")[0].replace("−", "-")


def test_another_table_ends_dealing_by_hand(user):
    user.menu("reduced_motion")
    hand = user.workspace.odds.by_hand
    for command in ("example_holdem", "new", "lesson_counting"):
        user.keys("F7")
        assert hand.is_on and hand.sample.tally.dealt == 1
        if command == "new":
            user.when_asked(QMessageBox.StandardButton.Discard)
        user.menu(command)
        assert not hand.is_on and not user.odds.class_bar.done.isVisible()
    assert user.odds.answer.note.text() == "What is the chance of this?"
    user.menu("by_hand")
    assert "No deals yet" not in user.workspace.odds.answer.summary


def test_the_lesson_on_replacement_says_why_the_deck_looks_smaller(user):
    user.menu("lesson_replacement")
    user.menu("deal")
    assert len(user.table.rest) < 52
    for pin in user.document.value.pins:
        assert ("the deck looks smaller" in pin.note) == ("replacement" in pin.request.deal.text)


@pytest.mark.parametrize("way_out", ["lesson", "remove_pins"])
def test_leaving_a_lesson_shows_the_answer(user, way_out):
    user.menu("lesson_replacement")
    user.menu(way_out)
    assert user.odds.answer.headline.text() == "12.50%"
    assert not user.odds.class_bar.reveal.isVisible()


def test_leaving_a_lesson_ends_dealing_by_hand(user):
    user.menu("lesson_replacement")
    user.menu("by_hand")
    assert user.workspace.odds.by_hand.is_on
    user.click(user.odds.lesson_bar.end)
    assert not user.odds.class_bar.tally.isVisible() and not user.workspace.odds.by_hand.is_on


def test_reveal_answers_a_pin_of_a_lesson_that_was_left(user):
    user.menu("lesson_replacement")
    user.click(user.odds.lesson_bar.end)
    reveal = user.odds.class_bar.reveal
    for chip in user.odds.pin_bar.pin_buttons[1:3]:
        user.click(chip)
        assert user.odds.comparison.headline.text() == "?" and reveal.isVisible()
        user.click(reveal)
        assert user.odds.comparison.plot.plot and not reveal.isVisible()
        assert not chip.text().endswith("?")
    assert user.odds.pin_bar.pin_buttons[3].text().endswith("?")


def test_a_figure_revealed_in_a_lesson_is_whole_on_its_pin_and_the_rest_are_left_out(user):
    user.menu("lesson_replacement")
    user.click(user.odds.lesson_bar.end)
    user.menu("next_question")
    user.menu("next_question")
    user.click(user.odds.class_bar.reveal)
    user.click(user.odds.lesson_bar.end)
    chip = user.odds.pin_bar.pin_buttons[1]
    assert chip.text().endswith("%") and chip.width() >= chip.sizeHint().width()
    user.click(chip)
    assert "Left out until revealed: 4 questions" in all_words(user.window)


def test_a_fresh_pin_is_not_answered_from_the_position_that_deals_by_hand_cover(user):
    user.play("Blackjack dealer")
    user.menu("reduced_motion")
    fresh = user.result.request
    user.menu("pin")
    user.menu("draw")
    user.keys("F7")
    assert user.result.request.deal.held
    user.menu("bring_back_pin")
    assert user.result.request == fresh


def test_space_deals_after_a_click_on_deal_by_hand_and_never_reveals(user):
    user.ask("aces >= 2")
    user.keys("F4")
    user.keys("F6")
    bar = user.odds.class_bar
    user.click(bar.by_hand)
    for _ in range(2):
        assert user.window.focusWidget() is bar.deals[1]
        user.keys("Space")
        user.qtbot.waitUntil(lambda: not user.workspace.odds.by_hand.is_busy)
    assert bars(user).total() == 2
    user.click(bar.done)
    assert user.window.focusWidget() is bar.by_hand
    user.keys("Space")
    assert user.document.settings.answer_hidden
    user.click(bar.reveal)
    assert user.window.focusWidget() is bar.deals[1]


def test_a_projector_goes_between_the_odds_and_the_lab_in_large_type(user):
    user.keys("F4")
    user.keys("F6")
    for keys, panel in (("Ctrl+4", user.lab), ("Ctrl+3", user.odds), ("Ctrl+4", user.lab)):
        user.keys(keys)
        user.keys("Space")
        assert panel.isVisible() and not user.bar.isVisible()
    assert user.document.settings.answer_hidden
    words = (user.lab.about, user.lab.results.summary)
    projected = [each.font().pointSizeF() for each in words]
    user.keys("F6")
    for each, size in zip(words, projected, strict=True):
        assert size > 1.25 * each.font().pointSizeF()
