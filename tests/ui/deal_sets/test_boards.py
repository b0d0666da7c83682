from contextlib import contextmanager

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox

from deckgui.core.deal_set import Seat
from deckgui.core.deck import STANDARD, Deck
from deckgui.files.saved.document import load
from deckgui.ui.deal_sets.board_list import BoardListDialog
from deckgui.ui.deal_sets.dialogs import DealDialog, TitleDialog
from deckgui.ui.deck_editor.preview import PreviewDeck
from deckgui.ui.widgets.card_picker import CardPicker
from tests.files.bridge.other_reader import check_set, is_balanced, lengths, points, read_back
from tests.files.bridge.test_reading import CLASS, DEAL, HANDS, WRITTEN, dotted
from tests.ui.table.playing import drag


def caption(bar):
    return f"{bar.page.text()} {bar.conditions.text()}".strip()


def on_table(user):
    return list(map(dotted, user.table.hands))


@contextmanager
def hurrying(user):
    """For steps that are done at once, and set off odds that no check needs."""
    user.waits = False
    yield
    user.waits = True


def export_by_clicks(user, bar, text, path):
    """Returns what the menu offered."""
    offered = []

    def pick():
        menu = bar.exports
        offered.extend(menu.actions())
        action = next(action for action in offered if text in action.text())
        user.when_asked(path)
        user.click(menu, menu.actionGeometry(action).center(), wait=False)

    QTimer.singleShot(0, bar, pick)
    user.click(bar.export)
    user.qtbot.waitUntil(path.exists)
    return len(offered)


def edit(user, text):
    """Choose from the pager's Edit menu."""
    bar = user.window.table_page.pager.bar

    def pick():
        action = next(each for each in bar.edits.actions() if text in each.text().replace("&", ""))
        user.click(bar.edits, bar.edits.actionGeometry(action).center(), wait=False)

    QTimer.singleShot(0, bar, pick)
    user.click(bar.edit)


def test_a_lesson_is_made_of_two_sets_and_is_not_lost(user, tmp_path):
    def deal_set():
        return user.document.value.deal_set

    user.play("Bridge")
    user.type(user.bar.seed, 1)
    user.ask("spades(north) == 6")
    assert not user.window.commands["rotate_board"].isVisible()
    user.deal_some(9)
    user.ask("hearts(south) == 7")
    bar = user.window.table_page.pager.bar
    user.click(user.odds.deal_set)
    dialog = user.dialog(DealDialog)
    assert dialog.count.value() == 9
    user.type(dialog.count, 8, enter=True)  # Enter adds, so that no set is lost by it.
    assert caption(bar) == "Board 10 of 17 · dealer E · all vulnerable"
    for keys in ("Ctrl+PgUp", "Ctrl+Shift+X", "Ctrl+PgUp", "Ctrl+Shift+T", "Ctrl+Shift+F"):
        before = deal_set()
        user.keys(keys)
    assert bar.about.text() == "Dealt for: East has exactly 6 spades." and "rotated" in caption(bar)
    assert lengths(on_table(user)[1])[0] == 6 and deal_set().board.hands != before.board.hands
    user.keys("Ctrl+Z")
    assert deal_set() == before and before.is_on(user.table)
    edit(user, "half turn")
    assert lengths(on_table(user)[3])[0] == 6 and "West has exactly 6" in bar.about.text()
    user.keys("Ctrl+Z")
    edit(user, "List")
    boards = user.dialog(BoardListDialog).list
    held = "N {}  E {}  S {}  W {}".format(*map(points, on_table(user)))
    assert boards.currentItem().text() == f"8.  {held}  ·  East has exactly 6 spades."
    user.click_row(boards, 0)
    assert caption(bar).startswith("Board 1 of 16")
    user.click_row(boards, 7)
    for _ in range(7):
        user.click(boards.up)
    assert boards.item(0).text().startswith(f"1.  {held}") and not boards.up.isEnabled()
    boards.window().accept()
    export_by_clicks(user, bar, "PBN", tmp_path / "lesson.pbn")
    check_set(boards := read_back((tmp_path / "lesson.pbn").read_bytes()), 16)
    hands = [[*map(lengths, board[3])] for board in boards]
    assert hands[0][1][0] == 6 and [each[0][0] for each in hands[1:8]] == [6] * 7
    assert [each[2][1] for each in hands[8:]] == [7] * 8

    lesson = deal_set()
    user.when_asked(QMessageBox.StandardButton.Cancel)
    user.deal_some()
    assert "changes to the set are not saved" in user.prompts.pop() and deal_set() == lesson
    user.when_asked(tmp_path / "lesson.deckgui")
    user.menu("save")
    drag(user, user.table.hands[3][0], "south")
    user.when_asked(QMessageBox.StandardButton.Cancel)
    user.keys("Ctrl+Shift+X")
    assert "edits to board 1 are not saved" in user.prompts.pop() and len(deal_set().boards) == 16
    user.when_asked(QMessageBox.StandardButton.Discard)
    user.keys("Ctrl+Shift+X")
    user.menu("save")  # It is the file's own set, so nothing is asked.
    assert len(load(tmp_path / "lesson.deckgui").deal_set.boards) == 15


def test_sixteen_notrump_boards_are_dealt_paged_and_exported(user, tmp_path):
    pager = user.window.table_page.pager
    user.play("Bridge")
    assert not pager.isVisible() and not user.odds.deal_set.isVisible()
    user.ask_ready("North opens 1NT")
    flickers = []
    user.window.commands["deal_set"].enabledChanged.connect(flickers.append)
    user.menu("run")
    user.deal_some()
    assert not flickers
    bar = pager.bar
    user.click(bar.next)
    user.click(bar.next)
    assert caption(bar) == "Board 3 of 16 · dealer S · EW vulnerable"
    assert export_by_clicks(user, bar, "PBN", tmp_path / "notrump.pbn") == 4

    boards = read_back((tmp_path / "notrump.pbn").read_bytes())
    check_set(boards, 16)
    for *_, (north, _, south, _) in boards:
        assert is_balanced(north) and 15 <= points(north) <= 17 and max(lengths(south)[:2]) >= 5
    assert on_table(user) == boards[2][3]

    west, south = user.table.hands[3][0], user.table.hands[2][0]
    drag(user, west, "south")
    assert "edited, hands uneven" in caption(bar)
    user.menu("export_pbn")
    assert "Board 3: the hands are uneven" in user.window.notice.text()
    drag(user, south, "west")
    user.click(bar.next)
    user.click(bar.previous)
    assert west in user.table.hands[2] and "· edited · dealer S" in caption(bar)
    edit(user, "Title")
    dialog = user.dialog(TitleDialog)
    user.choose(dialog.dealer, "Always North")
    user.type(dialog.title, "Transfers", enter=True)
    export_by_clicks(user, bar, "PBN", tmp_path / "edited.pbn")
    edited = read_back(data := (tmp_path / "edited.pbn").read_bytes())
    assert edited[2][3] == on_table(user) != boards[2][3] and edited[3][3] == boards[3][3]
    assert data.count(b'[Dealer "N"]') == data.count(b'[Event "Transfers"]') == 16
    for _ in range(5):
        user.keys("Ctrl+Z")
    assert caption(bar) == "Board 3 of 16 · dealer S · EW vulnerable"

    with hurrying(user):
        user.click(user.bar.buttons["shuffle"])
        assert caption(bar) == "Board 3 of 16 · not on the table"
        user.play("Hold'em")
        user.document.queue.runner.settle()
        assert user.bar.game.currentText() == "Hold'em, 2 players"
        user.click(bar.lay_again)
        assert on_table(user) == boards[2][3] and user.bar.game.currentText() == "Bridge"
        for _ in range(3):
            user.keys("Ctrl+PgUp")
        assert on_table(user) == boards[15][3]
        user.click(bar.close_set)
        assert not pager.isVisible()
    user.when_asked(tmp_path / "one.lin")
    user.menu("export_lin")
    assert read_back((tmp_path / "one.lin").read_bytes(), "lin")[0][3] == boards[15][3]
    user.keys("Ctrl+Z")
    assert caption(bar).startswith("Board 16 of 16 · dealer W")


def test_deals_are_pasted_and_opened_and_any_game_has_sets(start, tmp_path):
    user = start(tmp_path)
    pager = user.window.table_page.pager
    user.window.dealer.use_deck(lambda: Deck(STANDARD.cards[:20], "Mine"))
    user.wait()
    user.when_asked(QMessageBox.StandardButton.Cancel, QMessageBox.StandardButton.Discard)
    user.paste(DEAL)
    assert len(user.table.deck) == 20 and not pager.isVisible()
    user.paste(WRITTEN)
    assert on_table(user) == HANDS and user.bar.game.currentText() == "Bridge"
    user.paste(DEAL.replace("QJ9", "QJ8"))
    assert "Board 1: 8♣ is there twice" in user.window.notice.text() and on_table(user) == HANDS
    (path := tmp_path / "club.pbn").write_text(f'[Board "17"]\n[Dealer "W"]\n[Deal "N:{DEAL}"]')
    user.drop(path, user.window.table)
    assert caption(pager.bar) == "Board 17 (1 of 1) · dealer W"
    user.paste(CLASS)
    assert user.window.toast.text() == "Opened 2 boards."
    export_by_clicks(user, pager.bar, "PBN", tmp_path / "again.pbn")
    user.wait()
    assert b'[Auction "N"]\r\n2S X 4S AP' in (tmp_path / "again.pbn").read_bytes()
    export_by_clicks(user, pager.bar, "LIN", tmp_path / "again.lin")
    user.wait()
    assert "the auction" in user.window.toast.text().partition("again.lin. Not kept: ")[2]

    user.play_quick_holdem()
    user.click(user.odds.deal_set)
    dialog = user.dialog(DealDialog)
    assert not dialog.add.isVisible()
    user.type(dialog.count, 5, enter=True)
    edit(user, "Title")
    dialog = user.dialog(TitleDialog)
    assert not dialog.dealer.isVisible()
    dialog.reject()
    assert export_by_clicks(user, pager.bar, "text", tmp_path / "pairs.txt") == 1
    lines = (tmp_path / "pairs.txt").read_text(encoding="utf-8").splitlines()
    mine = [line.split()[1:] for line in lines if line.startswith("Me:")]
    assert len(mine) == 5 and all(one[:-1] == other[:-1] for one, other in mine)

    user.quit()
    user = start(tmp_path)
    pager = user.window.table_page.pager
    assert pager.isVisible() and caption(pager.bar) == "Deal 1 of 5"
    user.choose(user.bar.deck, "Piquet")
    assert not pager.isVisible()
    user.paste("4 Signal Flare\n3 S.H.I.E.L.D.")
    assert user.dialog(PreviewDeck)


def test_a_save_asks_before_the_files_set_gives_way_to_another_or_to_none(user, tmp_path):
    user.paste(CLASS)
    user.when_asked(path := tmp_path / "lesson.deckgui")
    user.menu("save")
    user.menu("next_deal")
    drag(user, user.table.hands[3][0], "south")
    user.menu("save")
    assert not user.document.modified
    lesson = path.read_bytes()

    user.paste(DEAL)
    user.when_asked(QMessageBox.StandardButton.Cancel)
    user.menu("save")
    assert "set of 2 boards, and this table now has a different set, of 1." in user.prompts[-1]
    user.choose(user.bar.deck, "Piquet")
    user.when_asked(QMessageBox.StandardButton.Cancel)
    user.menu("save")
    assert "now has no set" in user.prompts[-1] and path.read_bytes() == lesson
    user.when_asked(QMessageBox.StandardButton.Yes)
    user.menu("save")
    assert path.read_bytes() != lesson


def test_hidden_hands_stay_hidden_and_sets_are_dealt_round_the_known_cards(user):
    def layouts(*seats):
        boards = user.document.value.deal_set.boards
        return {tuple(frozenset(board.hands[seat]) for seat in seats) for board in boards}

    def is_marked():
        answer = user.workspace.odds.current_answer()
        assert bool(answer.markers) == ("The deal on the table" in answer.summary)
        return bool(answer.markers)

    user.paste(DEAL)
    ours = layouts(0, 2)
    user.ask_ready("How many spades West holds")
    assert is_marked()
    user.workspace.card_moves.flip([*user.table.hands[1], *user.table.hands[3]])
    user.menu("from_here")  # Flipping cards switched it on.
    assert not is_marked()
    user.ask_ready("North and South's points")
    assert is_marked()

    user.document.change(from_here=True, question="spades(west) >= 1")
    user.workspace.deal_sets.describe(title="", dealer=Seat.SOUTH)
    user.wait()
    user.deal_some()
    assert layouts(0, 2) == ours and len(layouts(1, 3)) > 1
    assert "afresh" not in user.window.toast.text()
    others = layouts(1, 3)
    user.menu("replace_board")
    assert layouts(0, 2) == ours and layouts(1, 3) != others
    user.menu("undo")
    user.deal_some()
    assert len(layouts(0, 2)) == 16 and "dealt afresh" in user.window.toast.text()
    assert user.document.value.deal_set.dealer is Seat.SOUTH

    user.workspace.card_moves.flip([*user.table.hands[1], *user.table.hands[3]])
    user.menu("next_deal")
    assert user.document.value.deal_set.at == 1
    assert user.table.face_down == {*user.table.hands[1], *user.table.hands[3]}

    user.paste("North: {}\nEast: -\nSouth: {}\nWest: -".format(*HANDS[::2]))
    user.deal_some()
    assert layouts(0, 2) == ours and len(layouts(1, 3)) > 1


def test_a_board_that_no_longer_fits_says_so_on_the_table_and_at_export(user, tmp_path):
    user.play("Bridge")
    user.document.change(question="spades(north) == 5")
    user.wait()
    user.deal_some()
    bar = user.window.table_page.pager.bar
    spade, club = user.table.hands[0][0], user.table.hands[1][-1]
    with hurrying(user):
        drag(user, spade, "east")
        drag(user, club, "north")
    assert caption(bar).startswith("Board 1 of 16 · edited, no longer fits")
    user.click(bar.next)
    assert "edited" not in caption(bar)
    export_by_clicks(user, bar, "PBN", tmp_path / "five.pbn")
    user.wait()
    assert user.window.toast.text() == "Exported five.pbn. Board 1 no longer fits the question."


def test_a_set_shows_and_restores_its_question_and_lends_its_title_to_no_other(user):
    def more():
        edit(user, "Title")
        return user.dialog(TitleDialog)

    user.play("Bridge")
    user.ask("spades(north) == 5")
    user.deal_some()
    bar = user.window.table_page.pager.bar
    user.type(more().title, "Spades", enter=True)
    user.ask("aces(north) == 0")
    assert bar.about.text().startswith("Dealt for another question")
    user.deal_some()
    assert user.document.value.deal_set.heading.startswith("North has no aces")

    user.menu("undo")
    dialog = more()
    assert dialog.dealt_for.text() == "North has exactly 5 spades."
    user.click(dialog.ask_again)
    assert user.document.settings.question == "spades(north) == 5"
    assert bar.about.text().startswith("Spades. Seed")
    dialog = more()
    assert not dialog.ask_again.isVisible()
    dialog.reject()
    user.deal_some()
    assert user.document.value.deal_set.own_title == "Spades"


def test_a_partial_board_says_what_it_lacks_and_keeps_what_is_dealt_to_it(user, tmp_path):
    user.paste(f'{{A note}} [Deal "N:{HANDS[0]} - {HANDS[2]} -"]')
    bar = user.window.table_page.pager.bar
    assert caption(bar) == "Board 1 of 1 · lacks East and West"
    user.workspace.deal_sets.describe(title="Club", dealer=None)
    user.menu("export_pbn")
    assert user.window.notice.text().startswith("Board 1 lacks East and West.")
    assert bar.about.text() == "Club"

    user.click(user.bar.buttons["deal"])
    dealt = on_table(user)
    assert "without any auction, play, result or comment" in bar.about.accessibleName()
    assert caption(bar) == "Board 1 of 1 · edited" and dealt[::2] == HANDS[::2]
    user.menu("undo")
    assert caption(bar) == "Board 1 of 1 · lacks East and West" and not user.table.hands[1]
    with hurrying(user):
        for command in ("undo", "redo", "redo", "gather"):
            user.menu(command)
    user.click(bar.lay_again)
    export_by_clicks(user, bar, "PBN", tmp_path / "whole.pbn")
    assert read_back((tmp_path / "whole.pbn").read_bytes())[0][3] == dealt == on_table(user)


def test_the_picker_reads_a_hand_with_dots(user):
    user.play("Bridge")
    view = user.window.table.view
    user.click(view.viewport(), view.places.slot(0, 0).center())
    picker = user.dialog(CardPicker)
    user.type(picker.typed, "AKx.2..", enter=True)
    assert "is not a rank" in picker.notice.text()
    user.type(picker.typed, HANDS[0].lower(), enter=True)
    assert on_table(user)[0] == HANDS[0]
