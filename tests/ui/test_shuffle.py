"""The Shuffle button, and the box of methods beside it."""

from deckgui import load_deck, shuffle
from tests.support import NEW_DECK


def test_shuffle_shows_the_same_cards_in_another_order(user):
    assert user.cards_in_sight() == NEW_DECK
    user.click(user.bar.buttons["shuffle"])
    assert user.cards_in_sight() != NEW_DECK
    assert sorted(user.cards_in_sight()) == NEW_DECK


def test_undo_takes_a_shuffle_back(user):
    user.click(user.bar.buttons["shuffle"])
    shuffled = user.cards_in_sight()
    user.keys("Ctrl+Z")
    assert user.cards_in_sight() == NEW_DECK
    user.keys("Ctrl+Shift+Z")
    assert user.cards_in_sight() == shuffled != NEW_DECK


def test_the_method_is_fair_until_another_is_chosen_and_again_on_a_new_table(user):
    method = user.bar.method
    assert (method.currentText(), method.itemText(1)) == ("Fair (Fisher–Yates)", "Classroom C")
    user.type(user.bar.seed, 2019, enter=True)
    assert user.table.cards(user.table.order) == shuffle(load_deck(), 2019, method="fair").cards
    user.menu("undo")
    user.type(user.bar.seed, "")
    user.choose(method, "Classroom C")
    assert user.window.summary.order.text() == "New deck order. Classroom C is slightly biased."
    user.play("Bridge")
    assert method.currentText() == "Classroom C"
    user.menu("new")
    assert method.value() == "fair"


def test_seven_riffles_are_replayed_from_their_caption(user):
    user.choose(user.bar.method, "Riffle")
    user.click(user.bar.buttons["shuffle"])
    for _ in range(6):
        user.click(user.window.summary.again)
    order = user.table.order
    name, seed = user.window.summary.order.text().split(".")[0].split(", seed ")
    assert name == "Riffle × 7"
    user.keys("Ctrl+R")
    assert user.table.order != order
    user.shuffle_by("riffle", 7)
    user.type(user.bar.seed, seed, enter=True)
    assert user.table.order == order
    user.type(user.bar.seed, "n", enter=True)
    assert user.table.order == tuple(range(52))


def test_a_shuffle_that_changes_nothing_says_why(user):
    news = []
    user.workspace.messages.news.connect(news.append)
    user.document.change(seed="7")
    user.menu("shuffle")
    assert not news
    order = user.table.order
    user.menu("shuffle")
    assert user.table.order == order and "same seed" in news.pop()
    user.menu("shuffle_again")
    assert user.table.order != order
    user.menu("shuffle")
    assert not news
