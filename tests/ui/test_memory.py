"""Nothing that a user has finished with is kept."""

import gc
import weakref

from deckgui import ask, load_deck
from deckgui.core import card_text
from deckgui.core.card_names import CardNames
from deckgui.ui.cards import images
from deckgui.ui.cards.images import Print, cached_image
from deckgui.ui.document.steps import Edit
from deckgui.ui.main_window import MainWindow
from tests.ui.user import User


def test_the_tables_between_merged_undo_steps_are_freed(workspace):
    document, key, tables = workspace.document, object(), []

    def deal_one(now):
        dealt = now.table.dealt(1, 1)
        tables.append(weakref.ref(dealt))
        return Edit("Deal", dealt, merge_key=key)

    for _ in range(5):
        document.submit(deal_one)
    gc.collect()
    assert [table() is not None for table in tables] == [False] * 4 + [True]
    document.undo()
    assert not document.table.is_dealt and not document.history.canUndo()


def test_card_images_are_kept_up_to_a_size_and_the_latest_used_go_last(qapp, monkeypatch):
    prints = [Print(card, 100, 1, False) for card in load_deck("1x4")]
    monkeypatch.setattr(images, "_MOST_BYTES", 3 * prints[0].draw().sizeInBytes())
    drawn = [cached_image(each) for each in prints[:3]]
    assert cached_image(prints[0]) is drawn[0]
    cached_image(prints[3])
    assert cached_image(prints[0]) is drawn[0]
    assert cached_image(prints[1]) is not drawn[1]


def test_a_deck_s_names_are_indexed_once_however_often_it_is_asked_about(monkeypatch):
    made = []
    monkeypatch.setattr(card_text, "CardNames", lambda cards: made.append(1) or CardNames(cards))
    deck = load_deck("3x17")
    for _ in range(3):
        ask(deck, "total(hand) + count(S1R1)", piles="hand: 2", deals=0)
    assert len(made) == 1


def test_a_window_is_freed_though_it_was_resized_as_it_went(start, qtbot):
    """`start` keeps its users, and is here only to hold off the garbage collector."""
    user = User(MainWindow(), qtbot)
    user.window.show()
    user.wait()
    user.menu("shuffle")
    window = weakref.ref(user.window)
    user.odds.results.resize(300, 300)
    user.leave()
    del user
    gc.collect()
    assert window() is None
