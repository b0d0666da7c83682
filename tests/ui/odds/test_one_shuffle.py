"""The shuffle that is shown beside Seed is the one that the odds' deals use."""

import json

from deckgui.files.saved.document import Document, Settings, to_json
from deckgui.ui.widgets.controls import ChoiceBox
from tests.ui.table.test_playing import open_picker


def shuffle_of(request):
    return request.method, request.passes


def test_the_one_method_box_and_the_passes_reach_the_odds(user):
    assert not user.conditions.findChildren(ChoiceBox)
    user.ask("hearts")
    user.choose(user.bar.method, "No shuffle")
    assert user.result.kept == 100_000 and len(user.result.counts.nonzero()[0]) == 1
    assert "disagree with a fair shuffle" in user.odds.results.readout.text()
    user.shuffle_by("riffle", 3)
    assert shuffle_of(user.result.request) == ("riffle", 3)
    assert user.bar.method.value() == "riffle" and "Riffle × 3" in user.odds.results.note.text()


def test_a_file_with_two_methods_keeps_both_and_says_so_until_one_is_chosen(user, tmp_path):
    path = tmp_path / "old.deckgui"
    path.write_text(json.dumps(to_json(Document(settings=Settings(method="c-glibc")))))
    user.drop(path, user.window.table)
    assert user.bar.method.currentText() == "Classroom C" and not user.window.isWindowModified()
    assert user.odds.results.headline.text() == "200"
    assert user.odds.results.readout.text() == "✓ 100,000 fair deals agree"
    user.choose(user.bar.method, "Classroom C")
    assert shuffle_of(user.result.request) == ("c-glibc", 1)


def test_a_pin_keeps_its_method_and_shows_it_when_brought_back(user):
    user.choose(user.bar.method, "Riffle")
    user.menu("pin")
    user.choose(user.bar.method, "Fair")
    (pin,) = user.document.value.pins
    assert shuffle_of(pin.request) == ("riffle", 1)
    user.workspace.pins.bring_back(pin)
    user.wait()
    assert user.bar.method.value() == user.result.request.method == "riffle"


def test_odds_that_need_a_fair_shuffle_offer_it(user):
    user.menu("example_seed")
    assert user.result.request.method == "c-glibc"
    user.play("Hold'em")
    user.type(open_picker(user, 0).typed, "AsKs", enter=True)
    assert user.result is None and "Classroom C" in user.odds.notice.text()
    user.click(*user.odds.readings.buttons)
    assert user.bar.method.value() == user.result.request.method == "fair"
