"""Ways of losing work. Each window here stands for a process of its own."""

import json
import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QMessageBox

from deckgui.files.saved import document as saved
from deckgui.ui import preferences
from deckgui.ui.deck_editor.preview import PreviewDeck
from tests.files.bridge.test_reading import CLASS, DEAL
from tests.support import DATA
from tests.ui.table.playing import drag
from tests.ui.user import recovery_copies

Button = QMessageBox.StandardButton
SAVE_AS, REPLACE, KEEP = Button.Save, Button.Yes, Button.No


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "settings"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lesson.deckgui"


@pytest.fixture
def author(start, folder, path):
    """Has just saved four hands."""
    user = start(folder)
    user.menu("deal")
    user.when_asked(path)
    user.keys("Ctrl+S")
    return user


def change_elsewhere(path):
    old = saved.load(path)
    new = replace(old, settings=replace(old.settings, question="hcp"))
    saved.save(new, path)
    return new


def paste_deck(user, text):
    user.paste(text)
    user.click(user.dialog(PreviewDeck).use)


def offered(user):
    bar = user.window.recovery_bar
    return [offer.cards for offer in bar.tables.values] if bar.isVisible() else []


def test_a_file_changed_since_last_time_is_offered_at_start(start, author, folder, path):
    author.quit()
    newer = change_elsewhere(path)
    user = start(folder, answers=[Button.Open])
    assert user.document.value == newer and not user.window.isWindowModified()
    assert offered(user) == []


def test_a_copy_kept_over_a_changed_file_is_unsaved_and_save_asks(start, author, folder, path):
    author.quit()
    newer = change_elsewhere(path)
    user = start(folder, answers=[KEEP])
    assert user.document.settings.question == "total" and user.window.isWindowModified()
    user.when_asked(Button.Cancel)
    user.menu("save")
    assert saved.load(path) == newer and "changed elsewhere" in user.prompts[-1]


def test_opening_the_changed_file_keeps_the_unsaved_copy_too(start, author, folder, path):
    author.menu("sort")
    author.wait_until_kept(folder)
    author.leave()
    newer = change_elsewhere(path)
    user = start(folder, answers=[Button.Open])
    assert user.document.value == newer and offered(user) == [52]
    user.when_asked(KEEP)
    user.click(user.window.recovery_bar.open)
    assert user.table == author.table


def test_a_file_that_has_gone_leaves_the_copy_unsaved(start, author, folder, path):
    author.quit()
    path.unlink()
    user = start(folder)
    assert user.window.isWindowModified() and "no longer in" in user.window.notice.text()
    user.menu("save")
    assert saved.load(path) == author.document.value


@pytest.mark.parametrize("command", ["new", "example_bridge", "quit"])
def test_leaving_a_table_whose_file_has_gone_asks(author, path, command):
    lesson = author.document.value
    path.unlink()
    author.when_asked(Button.Save)
    author.menu(command)
    assert "no longer in" in author.prompts[-1] and saved.load(path) == lesson


def test_saving_to_a_folder_that_has_gone_asks_for_another(user, tmp_path, path):
    stick = tmp_path / "stick"
    stick.mkdir()
    user.when_asked(stick / "lesson")
    user.menu("save")
    shutil.rmtree(stick)
    user.when_asked(path)
    user.menu("save")
    assert saved.load(path) == user.document.value


def test_a_deck_saved_on_leaving_it_is_not_saved_over(start, folder, path):
    user = start(folder)
    paste_deck(user, "3 Scout\n2 Bog\n")
    user.when_asked(Button.Save, path)
    user.choose(user.bar.deck, "Piquet")
    assert '"Pasted deck" is not saved' in user.prompts[-1] and len(user.table.deck) == 32
    user.when_asked(Button.Save, Button.Cancel)
    assert not user.window.close() and "would lose that deck" in user.prompts[-1]
    user.wait_until_kept(folder)
    user.leave()
    user = start(folder)
    user.when_asked(Button.Cancel)
    user.menu("save")
    assert len(saved.load(path).table.deck) == 5
    user.when_asked(REPLACE)
    user.menu("save")
    assert len(saved.load(path).table.deck) == 32


def test_new_asks_about_a_typed_question_but_not_an_untouched_example(user):
    user.menu("example_hands")
    user.menu("new")
    assert user.table.hands == ()
    user.ask("count(rank > 10) - 1")
    user.when_asked(Button.Cancel)
    user.menu("new")
    assert user.prompts and user.odds.question.text() == "count(rank > 10) - 1"


def edit_a_board(user):
    user.paste(CLASS)
    drag(user, user.table.hands[3][0], "south")
    assert user.document.value.deal_set.edited


def open_the_same_boards(user, tmp_path):
    (pbn := tmp_path / "class.pbn").write_text(CLASS, encoding="utf-8")
    user.drop(pbn, user.window.table)


def deal_others(user, _):
    user.document.change(question="spades(north) >= 1", from_here=False)
    user.wait()
    user.deal_some()


def edit_the_deck(user, _):
    user.window.dealer.edit_deck(lambda listed: replace(listed, entries=listed.entries[1:]))
    user.wait()


REPLACING_A_SET = {
    "the same file": open_the_same_boards,
    "pasted deal": lambda user, _: user.paste(DEAL),
    "deal 16": deal_others,
    "close": lambda user, _: user.menu("close_set"),
    "listed deck": lambda user, _: user.choose(user.bar.deck, "Piquet"),
    "pasted deck": lambda user, _: paste_deck(user, "3 Scout\n2 Bog\n"),
    "edited deck": edit_the_deck,
    "example": lambda user, _: user.menu("example_bridge"),
    "lesson": lambda user, _: user.menu("lesson_counting"),
    "new": lambda user, _: user.menu("new"),
}


@pytest.mark.parametrize("way", REPLACING_A_SET)
def test_an_edited_set_goes_only_after_one_question(user, tmp_path, path, way):
    edit_a_board(user)
    table, edited = user.table, user.document.value.deal_set
    user.when_asked(Button.Cancel)
    REPLACING_A_SET[way](user, tmp_path)
    assert len(user.prompts) == 1 and not user.window.notice.isVisible()
    assert (user.table, user.document.value.deal_set) == (table, edited)
    user.when_asked(Button.Save, path)
    REPLACING_A_SET[way](user, tmp_path)
    assert len(user.prompts) == 2
    assert saved.load(path).deal_set == edited != user.document.value.deal_set


def test_a_recovered_set_is_asked_about_and_undo_outlasts_discarding_it(start, folder, tmp_path):
    user = start(folder)
    edit_a_board(user)
    user.quit()
    user = start(folder)
    edited = user.document.value.deal_set
    user.menu("next_deal")
    user.when_asked(Button.Discard)
    open_the_same_boards(user, tmp_path)
    assert user.prompts[-1].startswith(f"Your edits to board {edited.board.number} are not saved")
    assert not user.document.value.deal_set.edited
    user.menu("undo")
    assert user.document.value.deal_set.boards == edited.boards


def test_saved_edits_go_unasked_from_the_table_but_not_from_their_file(user, tmp_path, path):
    edit_a_board(user)
    user.when_asked(path)
    user.menu("save")
    user.menu("next_deal")
    open_the_same_boards(user, tmp_path)
    assert not user.document.value.deal_set.edited
    user.when_asked(Button.Cancel)
    user.menu("save")
    assert "would lose the set" in user.prompts[-1] and saved.load(path).deal_set.edited


def test_an_example_asks_about_a_typed_question_but_not_about_another_example_s(user):
    for name in ("example_holdem", "deal", "lesson_conditions", "next_question", "example_seed"):
        user.menu(name)
    user.ask("count(rank > 10) - 1")
    user.when_asked(Button.Cancel)
    user.menu("example_bridge")
    assert len(user.prompts) == 1 and user.document.settings.question == "count(rank > 10) - 1"


def test_a_name_with_a_dot_gets_its_suffix_and_replaces_nothing_unasked(user, tmp_path):
    path = tmp_path / "Week 3.1.deckgui"
    path.write_text("last year's")
    user.when_asked(tmp_path / "Week 3.1", Button.Cancel)
    user.menu("save")
    assert path.read_text() == "last year's" and user.document.path is None
    user.when_asked(tmp_path / "Week 3.1", REPLACE)
    user.menu("save")
    assert saved.load(path) == user.document.value


def test_a_table_saved_without_its_suffix_opens(user, tmp_path):
    path = shutil.copy(DATA / "format-1.deckgui", tmp_path / "Week 3.1")
    user.drop(path, user.window.table)
    assert user.document.value == saved.load(path)


def test_each_save_asks_about_a_change_on_disk(author, path, tmp_path):
    path.write_bytes(path.read_bytes().replace(b", ", b",  "))  # The same table: nothing to ask.
    author.menu("sort")
    author.menu("save")
    newer = change_elsewhere(path)
    author.menu("gather")
    author.when_asked(Button.Save, Button.Cancel)
    assert not author.window.close() and saved.load(path) == newer
    author.when_asked(REPLACE)
    author.menu("save")
    assert saved.load(path) == author.document.value
    newer = change_elsewhere(path)
    author.when_asked(SAVE_AS, tmp_path / "mine.deckgui")
    author.menu("save")
    assert saved.load(path) == newer and saved.load(author.document.path) == author.document.value


def test_opening_the_file_that_the_prompt_saves_shows_what_was_saved(author, path):
    author.menu("gather")
    author.when_asked(path, Button.Save)
    author.menu("open")
    assert author.table.hands == () and author.document.value == saved.load(path)


def test_new_straight_after_save_is_not_tied_to_the_file(author, path):
    author.menu("sort")
    hands = author.table.hands
    # New arrives while the file is being written.
    QTimer.singleShot(0, author.window.commands["new"].trigger)
    author.menu("save")
    assert author.document.path is None and author.table.hands == ()
    assert saved.load(path).table.hands == hands


def test_discarded_changes_do_not_come_back(start, author, folder, path):
    author.menu("gather")
    author.wait_until_kept(folder)
    author.quit(Button.Discard)
    user = start(folder)
    assert user.document.value == saved.load(path) and not user.window.isWindowModified()


def test_text_still_being_typed_is_saved_and_kept(author, folder, path):
    author.type(author.conditions.holding, "KH")
    author.keys("Ctrl+S")
    assert saved.load(path).table.held == (37,)
    author.keys("Ctrl+2")
    author.click_row(author.editor.table, 0, 1)
    author.keys("F2")
    author.type(author.editor.table.findChildren(QLineEdit)[-1], 3)
    author.keys("Ctrl+S")
    author.wait_until_kept(folder)
    assert len(saved.load(path).table.deck) == 54 and not author.window.isWindowModified()


def test_text_still_being_typed_survives_quitting(start, folder):
    user = start(folder)
    user.keys("Ctrl+2")
    user.click_row(user.editor.table, 0)
    user.keys("F2")
    user.type(user.editor.table.findChildren(QLineEdit)[-1], "Lucky")
    user.window.close()  # It waits for the edit.
    user.qtbot.waitUntil(user.window.isHidden)
    user.leave()
    assert [copy.table.deck.top.name for copy, _, _ in recovery_copies(folder)] == ["Lucky"]


def test_the_drawn_odds_seed_is_saved(start, author, path):
    author.keys("F5")
    author.keys("Ctrl+S")
    other = start()
    other.drop(path, other.window.table)
    assert other.result.counts.tolist() == author.result.counts.tolist()
    assert other.conditions.seed.placeholderText() == author.result.request.seed


def test_an_untouched_window_does_not_wipe_another_s_deck(start, folder):
    first = start(folder)
    paste_deck(first, "3 Scout\n2 Bog\n")
    first.wait_until_kept(folder)
    second = start(folder)
    assert len(second.table.deck) == 52 and offered(second) == []  # A live window keeps its own.
    first.quit()
    second.quit()
    user = start(folder)
    assert len(user.table.deck) == 5 and user.window.isWindowModified() and offered(user) == []


def test_every_unsaved_table_is_offered_until_it_is_discarded(start, folder):
    for copies in (1, 2, 3):
        user = start(folder, resume=False)
        paste_deck(user, f"{copies} Scout\n2 Bog\n")
        user.wait_until_kept(folder)
        user.leave()
    user = start(folder)
    bar = user.window.recovery_bar
    assert (len(user.table.deck), offered(user)) == (5, [4, 3])
    user.choose(bar.tables, 'Pasted deck, 3 cards such as "Scout" and "Bog"')
    user.click(bar.open)
    assert (len(user.table.deck), offered(user)) == (3, [5, 4])
    for answer, left in ((Button.Cancel, [5, 4]), (Button.Discard, [4])):
        user.when_asked(answer)
        user.click(bar.discard)
        assert offered(user) == left
    user.click(bar.later)
    assert offered(user) == []
    user.menu("unsaved_tables")
    assert offered(user) == [4]
    assert len(start(folder).table.deck) == 4
    user.click(bar.open)
    assert "Another window" in user.window.notice.text() and len(user.table.deck) == 3


def test_windows_share_preferences_and_undo_none(start, folder, qtbot):
    first = start(folder)
    second = start(folder)
    first.menu("four_colours")
    second.menu("reduced_motion")
    qtbot.waitUntil(second.window.commands["four_colours"].isChecked)
    first.quit()
    second.quit()
    kept = preferences.sync(folder, {})
    assert kept.four_colours and kept.reduced_motion and kept.geometry


def test_a_format_1_session_fills_the_window(start, folder):
    folder.mkdir()
    shutil.copy(DATA / "format-1-session.json", folder / "session.json")
    user = start(folder)
    assert user.conditions.holding.text() == "A♠" and user.result.kept == 100_000
    assert user.window.isWindowModified() and user.window.commands["theme_dark"].isChecked()


def test_a_classroom_table_from_an_earlier_release_keeps_its_method_and_is_not_unsaved(
    start, folder, path
):
    content = json.loads((DATA / "format-2.deckgui").read_bytes())
    del content["settings"]["method"]
    path.write_text(json.dumps(content))
    user = start(folder)
    user.drop(path, user.window.table)
    assert user.bar.method.currentText() == "Classroom C" and not user.window.isWindowModified()
    user.quit()
    user = start(folder)
    assert user.bar.method.currentText() == "Classroom C" and not user.window.isWindowModified()


def test_closing_asks_when_the_table_cannot_be_kept(start, folder):
    folder.write_text("a file stands where the folder should")
    user = start(folder)
    paste_deck(user, "3 Scout\n2 Bog\n")
    user.when_asked(Button.Cancel)
    assert not user.window.close() and user.prompts == ["Save the changes to this table?"]
