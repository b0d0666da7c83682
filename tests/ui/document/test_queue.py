"""Changes that are asked for while another is running come out as if each had been waited for."""

import threading

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from deckgui import load_deck, shuffle
from deckgui.core.jobs import at_once
from deckgui.files.saved import document as saved
from deckgui.ui.deck_editor.preview import PreviewDeck
from deckgui.ui.document.steps import in_worker
from tests.support import DATA


@pytest.fixture
def gate(user):
    """Keeps the queue busy, as a long shuffle does, until it is called."""
    opened = threading.Event()
    user.waits = False
    user.document.submit(lambda _: in_worker(at_once(lambda: opened.wait(30))))

    def let_through():
        opened.set()
        user.waits = True
        user.wait()

    yield let_through
    opened.set()


def test_deal_waits_for_a_long_shuffle(user):
    user.document.change(deals="0")  # Or each of the odds' deals would be shuffled as often.
    user.shuffle_by("overhand", 10_000)
    user.type(user.bar.seed, 7)
    user.click(user.bar.buttons["shuffle"], wait=False)
    assert user.document.queue.busy
    user.click(user.bar.buttons["deal"])
    order = shuffle(load_deck(), 7, method="overhand", passes=10_000).cards
    assert user.table.cards(user.table.hands[0]) == order[:40:4]


def test_ten_clicks_add_ten_cards_to_a_large_deck(user):
    user.paste("".join(f"1800 {name}\n" for name in ("Bog", "Fen", "Moor", "Scout", "Tor")))
    user.click(user.dialog(PreviewDeck).use)
    user.keys("Ctrl+2")
    user.click_row(user.editor.table, 3)
    for _ in range(10):
        user.click(user.editor.more, wait=False)
    user.wait()
    assert len(user.table.deck) == 9010 and user.editor.model.listed.entries[3].count == 1810


def test_progress_moves_nothing_from_under_the_pointer(user, gate, qtbot):
    user.keys("Ctrl+2")
    window = user.window
    watched = (user.editor.more, user.odds.question)
    qtbot.waitUntil(window.run_bar.isVisible)
    user.wait()
    during = [each.mapTo(window, each.rect().center()) for each in watched]
    gate()
    assert not window.run_bar.isVisible()
    assert [each.mapTo(window, each.rect().center()) for each in watched] == during


def test_a_deal_after_a_refused_shuffle_says_so(user):
    user.set_hands(4, 2)
    user.use_classroom_seed("-x")
    user.menu("shuffle")
    cause = user.window.notice.text()
    user.menu("deal")
    assert cause and user.window.notice.text() == f"The cards were dealt without a shuffle. {cause}"
    user.menu("deal")
    assert user.window.notice.isHidden()


def test_the_marks_of_a_large_deck_are_named_by_a_worker(user):
    user.paste("".join(f"1 Scout {letter}{n}\n" for letter in "ab" for n in range(100)))
    user.click(user.dialog(PreviewDeck).use)
    holding = user.conditions.holding
    for place in (3, 150):
        user.workspace.dealer.hold((place,))
    assert holding.isReadOnly() and holding.text() == ""
    user.wait()
    assert not holding.isReadOnly() and holding.text() == "Scout a3, Scout b50"


def test_each_deal_uses_the_numbers_typed_before_it(user, gate):
    for hands, cards in ((1, 3), (2, 5)):
        user.set_hands(hands, cards)
        user.click(user.bar.buttons["deal"])
    user.set_hands(2, 9)
    gate()
    assert [len(hand) for hand in user.table.hands] == [3, 5, 5]
    assert user.bar.game.currentText() == "2 hands of 9"


def test_undo_redo_and_gather_take_their_turns(user, gate):
    for name in ("deal", "sort", "undo", "undo", "redo", "gather", "undo"):
        user.menu(name)
    assert user.table.hands == ()
    gate()
    assert user.table.hands[0] == tuple(range(0, 40, 4))
    assert user.window.commands["redo"].text() == "&Redo Gather"


def test_what_is_typed_after_a_waiting_example_outlasts_it(user, gate):
    user.menu("example_bridge")
    user.ask("max(rank)")
    user.menu("copy")
    gate()
    assert (user.odds.question.text(), user.bar.game.currentText()) == ("max(rank)", "Bridge")
    assert QApplication.clipboard().text().startswith("North:")


def test_a_mark_finds_its_card_in_the_deck_that_was_waiting(user, gate):
    user.choose(user.bar.deck, "Piquet")
    user.click_row(user.window.table.view, 51)
    user.menu("hold")
    gate()
    assert len(user.table.deck) == 32 and user.codes(user.table.held) == [414]


def test_an_edit_finds_its_row_after_others_are_removed(user, gate):
    user.keys("Ctrl+2")
    for row, button in ((0, user.editor.remove_cards), (5, user.editor.more)):
        user.click_row(user.editor.table, row)
        user.click(button)
    gate()
    assert [card.name for card, n in user.table.deck.counts.items() if n == 2] == ["7 of clubs"]


def test_save_and_open_take_their_turns(user, gate, tmp_path):
    user.menu("deal")
    user.menu("save")
    user.menu("sort")
    user.drop(DATA / "format-1.deckgui", user.window.table)
    user.menu("gather")
    user.when_asked(tmp_path / "dealt.deckgui", QMessageBox.StandardButton.Discard)
    gate()
    assert saved.load(tmp_path / "dealt.deckgui").table.hands[0] == tuple(range(0, 40, 4))
    assert len(user.table.deck) == 6 and not user.table.is_dealt


def test_a_refusal_stays_in_view_and_later_changes_go_on(user, gate):
    user.set_hands(9, 10)
    user.menu("deal")
    user.menu("sort")
    gate()
    assert "Cannot deal 9 hands" in user.window.notice.text() and user.table.order[0] == 51


def test_cancel_takes_the_later_changes_with_it_and_keeps_what_was_typed(user, gate):
    user.menu("deal")
    user.set_hands(2, 10)
    user.keys("Esc")
    gate()
    assert user.table.hands == () and user.window.toast.text() == "Cancelled, with 2 later steps."
    user.menu("deal")
    assert len(user.table.hands) == 2


def test_closing_waits_for_the_changes(user, gate, qtbot):
    user.menu("deal")
    assert not user.window.close()
    gate()
    qtbot.waitUntil(user.window.isHidden)
    assert len(user.table.hands) == 4
