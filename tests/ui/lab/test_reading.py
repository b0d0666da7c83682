import json
import random
import shlex
import threading

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from deckgui.core.jobs import Progress
from tests.files.logs.printers import DECK, written

ORDERS = [random.Random(seed).sample(range(52), 52) for seed in range(60)]


@pytest.fixture
def lab(user):
    user.keys("Ctrl+4")
    user.choose(user.lab.show_box, "Audit my shuffle")
    return user.lab


def test_the_lab_shows_what_it_read(user, lab):
    reading = lab.reading
    assert not reading.isVisible()
    new = written(range(52), "english", ", ")
    user.paste(
        "".join(f"<b>New</b>\n{new}\nMixed\n{written(o, 'english', ', ')}\n" for o in ORDERS)
    )
    assert reading.counts.text() == "Read 60 orders of 52 cards"
    assert reading.strip.cards == [DECK[card] for card in ORDERS[0]]
    assert '60 unshuffled decks. Passed over 120 lines, such as "<b>New' in reading.left_out.text()
    assert lab.results.headline.text() == "No bias found" and not reading.corrections.isVisible()

    places = reading.strip.places()
    assert len(places) > 5 and all(reading.strip.rect().contains(place) for place in places)
    picture = reading.strip.grab().toImage()
    for card, place in zip(ORDERS[0], places, strict=False):
        pip = QColor(picture.pixel(place.center().x(), place.top() + 3 * place.height() // 4))
        assert (pip.red() > 150 > pip.green()) == (13 <= card < 39)

    user.click(reading.correct)
    assert 'Line 3: "Mixed", and 59 like it' in reading.left_out.text()
    user.click(reading.keep_unshuffled)
    assert "120 orders" in reading.counts.text() and lab.results.headline.text() == "Biased"


def test_a_doubt_opens_the_corrections_and_the_command_carries_them(user, lab, cli, tmp_path):
    ranks = [*"23456789TJQKA"] * 4
    hands = [" ".join(ranks[card] for card in order[:5]) for order in ORDERS]
    (tmp_path / "log.txt").write_text("\n".join([*hands, "Best 7 7 7"]))
    user.drop(tmp_path / "log.txt", lab)
    reading = lab.reading
    assert "say which deck" in lab.notice.text() and reading.corrections.isVisible()
    assert not lab.results.headline.isVisible() and not reading.strip.isVisible()
    user.choose(reading.deck, "The one on the table")
    assert "Line 61" in lab.notice.text()
    user.type(reading.skip, "Worst | Best")
    user.choose(reading.split, "Spaces")
    user.type(reading.cards, 5)
    assert reading.counts.text() == "Read 60 deals of 5 cards from a deck of 52, 13 different"

    user.menu("copy_results_command")
    words = shlex.split(QApplication.clipboard().text())[1:]
    found = json.loads(cli(*words, "--json")[1])
    assert {"--deck", "--skip", "--split", "--cards"} <= set(words)
    assert sorted(test["p_value"] for test in found["tests"]) == [
        lab.results.model.figures.row(row)[2] for row in range(len(found["tests"]))
    ]

    user.choose(user.bar.deck, "Piquet")
    assert 'not in the deck "Piquet 32"' in lab.notice.text()


def test_another_log_starts_uncorrected(user, lab):
    user.paste("Red Fox\nOwl\n")
    user.click(lab.reading.correct)
    user.choose(lab.reading.split, "Spaces")
    assert [card.name for card in lab.reading.strip.cards] == ["Red", "Fox", "Owl"]
    user.paste("Grey Wolf\nOwl\n")
    assert [card.name for card in lab.reading.strip.cards] == ["Grey Wolf", "Owl"]
    assert lab.reading.split.value() is None and not lab.reading.corrections.isVisible()


def test_orders_that_come_twice_are_asked_about(user, lab):
    user.paste("".join(f"{order}\n{order}\n" for order in ORDERS))
    assert "Every order comes twice" in lab.notice.text() and not lab.reading.judge.isVisible()
    user.click(lab.readings.buttons[0])
    assert lab.results.headline.text() == "No bias found" and not lab.readings.isVisible()
    user.click(lab.reading.correct)
    user.choose(lab.reading.judge, "All")
    assert "reseeded" in lab.results.lead.text()
    user.paste("\n".join(map(str, ORDERS)))
    user.click(lab.reading.correct)
    assert not lab.reading.judge.isVisible()


@pytest.mark.parametrize(
    ("text", "question", "answers"),
    [
        ("Red Fox\nGrey Wolf\n", "a whole line, or a word", ["2 cards", "4 cards"]),
        ("".join(f"{written(o, 'letters')} **\n" for o in ORDERS), "last", ["53", "52"]),
    ],
    ids=["split", "cards"],
)
def test_each_reading_is_a_button(user, lab, text, question, answers):
    for button, answer in enumerate(answers):
        user.paste(text + "\n" * button)
        assert question in lab.notice.text() and not lab.results.headline.isVisible()
        user.click(lab.readings.buttons[button])
        assert f"of {answer}" in lab.reading.counts.text()


def test_a_broken_shuffle_is_named_and_may_be_called_a_deck_with_copies(user, lab, cli, tmp_path):
    orders = ([card % 51 for card in order] for order in ORDERS)
    (tmp_path / "log.txt").write_text("\n".join(written(order, "letters") for order in orders))
    user.drop(tmp_path / "log.txt", lab)
    assert '"C2" is doubled, and "Ace of spades" is missing' in lab.notice.text()
    user.click(lab.readings.buttons[0])
    assert lab.reading.counts.text() == "Read 60 orders of 52 cards, 51 different"
    user.menu("copy_results_command")
    assert cli(*shlex.split(QApplication.clipboard().text())[1:])[0] == 0
    user.click(lab.reading.correct)
    user.click(lab.reading.allow_copies)
    assert "is missing" in lab.notice.text()


def test_a_log_is_pasted_on_the_lab_while_it_shows_an_experiment(user):
    user.keys("Ctrl+4")
    user.lab.run_button.setFocus()
    QApplication.clipboard().setText("\n".join(map(str, ORDERS)))
    user.keys("Ctrl+V")
    assert user.lab.reading.counts.text() == "Read 60 orders of 52 cards"


def test_a_cancelled_reading_says_so_and_can_be_run_again(user, lab, qtbot, monkeypatch):
    def endless(*_):
        while not threading.Event().wait(0.01):
            yield Progress(0.5)

    QApplication.clipboard().setText("\n".join(map(str, ORDERS)))
    with monkeypatch.context() as patch:
        patch.setattr("deckgui.ui.lab.controller.read_log", endless)
        user.click(lab.paste_log, wait=False)
    qtbot.waitUntil(lab.results.run_bar.isVisible)
    assert lab.reading.counts.text() == "Reading…"
    user.click(lab.results.run_bar.cancel)
    assert lab.reading.counts.text() == "This log was not read"
    user.keys("F5")
    assert lab.reading.counts.text() == "Read 60 orders of 52 cards"
