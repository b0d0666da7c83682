from fractions import Fraction
from math import comb

from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication, QInputDialog, QLabel, QLineEdit, QMessageBox

from deckgui import load_deck
from deckgui.core.jobs import finish
from deckgui.files.command_lines import table_command
from deckgui.files.saved.cards import deck_json, read_deck
from deckgui.ui.deck_editor.fill_dialog import FillColumn
from deckgui.ui.deck_editor.preview import PreviewDeck
from tests.files.decks.support import counts, tagged
from tests.support import DATA
from tests.ui.odds.building import Builder

SPELLS = "".join(f"4 Spell {letter} (ABC) 1\n" for letter in "ABCDEFGHIJK")
SIXTY = f"Deck\n10 Island\n6 Swamp\n{SPELLS}\nSideboard\n2 Cold Snap\n"


def exact_mean(user):
    return user.result.moments(user.result.chances)[0]


def bring_in(user, text):
    user.paste(text)
    user.click(user.dialog(PreviewDeck).use)


def tag_item(user, tag):
    (item,) = user.editor.tags.ticks.findItems(tag, Qt.MatchFlag.MatchStartsWith)
    return item


def tick(user, tag):
    ticks = user.editor.tags.ticks
    user.click_row(ticks, ticks.row(tag_item(user, tag)))


def pick(user, action):
    """Click an entry of the Columns menu."""
    menu = user.editor.columns.menu()
    menu.popup(user.editor.columns.mapToGlobal(user.editor.columns.rect().bottomLeft()))
    user.click(menu, menu.actionGeometry(action).center())
    user.window.activateWindow()


def select(user, first, *others):
    user.click_row(user.editor.table, first)
    for row in others:
        user.click_row(user.editor.table, row, modifier=Qt.KeyboardModifier.ControlModifier)


def test_a_sixty_card_list_is_tagged_and_read_by_clicks_alone(user, qtmodeltester):
    editor, odds = user.editor, user.odds
    qtmodeltester.check(editor.model)
    user.paste(SIXTY)
    preview = user.dialog(PreviewDeck)
    assert "60 cards" in preview.total.text() and "sideboard" in preview.notice.text()
    user.click(preview.use)
    user.click(user.window.left, user.window.left.tabRect(1).center())
    user.click_row(editor.table, 0)
    user.click_row(editor.table, 1, modifier=Qt.KeyboardModifier.ControlModifier)
    tick(user, "land")
    user.set_hands(1, 20)
    assert user.result.exact_chance([0]) == Fraction(comb(44, 20), comb(60, 20))

    for row, button in (
        (0, editor.more),
        (2, editor.fewer),
        (3, editor.fewer),
        (4, editor.fewer),
        (5, editor.fewer),
    ):
        user.click_row(editor.table, row)
        for _ in range({0: 10, 5: 1}.get(row, 3)):
            user.click(button)
    user.set_hands(1, 12)
    Builder(user).afresh().has("at least", 8, "land cards")
    user.wait()
    assert len(user.table.deck) == 60
    assert odds.results.headline.text().startswith("6.746%")


def test_editing_cells_rows_and_columns_with_undo(user, qtbot):
    editor = user.editor
    user.choose(user.bar.deck, "Night market")
    user.keys("Ctrl+2")
    original, mean = user.table.deck, exact_mean(user)

    def fill(text):
        field = editor.table.findChildren(QLineEdit)[-1]
        user.type(field, text, enter=True)

    user.click_row(editor.table, 0, 1)
    user.keys("F2")
    fill("a few")
    assert '"a few"' in user.window.notice.text() and user.table.deck is original
    user.click(editor.add_card)
    fill("Gold")
    user.click_row(editor.table, 8, 3)
    user.keys("F2")
    fill("12,5")
    assert user.table.deck.cards[-1].value == 12.5 and exact_mean(user) > mean
    pick(user, editor.add_column)
    ask = user.dialog(QInputDialog)
    user.type(ask.findChild(QLineEdit), "Colour", enter=True)
    user.click_row(editor.table, 0, 2)
    pick(user, editor.remove_column)
    user.click_row(editor.table, 0)
    user.click(editor.remove_cards)
    assert (user.table.deck.headings, len(user.table.deck)) == (("value", "colour"), 27)
    for _ in range(6):
        user.keys("Ctrl+Z")
    assert user.table.deck is original and editor.model.rowCount() == 8


def test_a_list_brought_to_holdem_starts_afresh_and_an_unshuffled_deal_says_so(user):
    user.play("Hold'em")
    bring_in(user, "20 Mountain\n40 Shock")
    assert not user.document.settings.from_here
    told = []
    user.workspace.messages.news.connect(told.append)
    for command in ("deal", "shuffle", "deal"):
        user.menu(command)
    assert len(told) == 1 and "top of the list" in told[0]


def test_the_preview_lets_columns_be_corrected(user):
    user.paste("name,count,qty\nMeadow,1,16\nScout,1,4\n")
    preview = user.dialog(PreviewDeck)
    assert not preview.use.isEnabled() and preview.roles[0].isVisible()
    user.choose(preview.roles[1], "Leave out")
    user.click(preview.use)
    assert user.window.summary.deck.text() == "Deck of 20 cards: top = Meadow"


def test_a_file_with_two_readings_shows_both_and_a_click_chooses(user, tmp_path):
    path = tmp_path / "marsh.txt"
    path.write_text("Mountain 20\nOld Heron 4\n")
    user.drop(path, user.window.table)
    preview = user.dialog(PreviewDeck)
    as_counts, as_names = preview.readings.buttons
    assert "24 cards" in as_counts.accessibleName() and "2 cards" in as_names.accessibleName()
    assert as_names.isVisible() and not preview.use.isEnabled()
    user.click(as_names)
    assert "2 cards" in preview.total.text()
    user.click(as_counts)
    assert as_counts.isChecked() and not as_names.isChecked()
    user.click(preview.use)
    assert counts(user.table.deck) == {"Mountain": 20, "Old Heron": 4}
    assert "--read-as counts" in finish(table_command(user.table))
    assert read_deck(deck_json(user.table.deck)).source == user.table.deck.source


def test_a_dropped_file_opens_and_an_oversized_one_changes_nothing(user, tmp_path):
    user.drop(DATA / "deck-lists/spreadsheet-de.csv", user.window.table)
    user.click(user.dialog(PreviewDeck).use)
    table = user.table
    assert len(table.deck) == 40 and user.result is not None
    (tmp_path / "huge.csv").write_bytes(b"x" * 10_000_001)
    user.drop(tmp_path / "huge.csv", user.window.table)
    assert "10 MB" in user.window.notice.text() and user.table is table


def test_users_text_is_never_rich_text(user):
    name = "<b>Bold</b> & <img src=x>"
    bring_in(user, f"name,<i>type</i>\n{name},<u>x</u>\n")
    tip = QTextDocument()
    tip.setHtml(user.window.table.model.index(0).data(Qt.ItemDataRole.ToolTipRole))
    assert name in tip.toPlainText() and "<i>type</i>: <u>x</u>" in tip.toPlainText()
    ours = [
        label
        for label in QApplication.allWidgets()
        if isinstance(label, QLabel) and "<" in label.text()
    ]
    assert ours and {label.textFormat() for label in ours} == {Qt.TextFormat.PlainText}


def test_only_a_deck_with_basic_lands_is_offered_magics_tags(user):
    bring_in(user, "4 Skiff\n8 Bank")
    user.keys("Ctrl+2")
    assert user.editor.tags.ticks.count() == 0


def test_tags_are_ticked_for_the_selection_and_add_up(user, qtbot):
    bring_in(user, "4 Skiff\n8 Island\n2 Bell")
    user.keys("Ctrl+2")
    tags = user.editor.tags
    assert not tags.ticks.isEnabled()
    select(user, 0, 2)
    tick(user, "ramp")
    user.type(tags.new_tag, "Card Draw", enter=True)
    assert tagged(user.table.deck) == {"ramp": 6, "card draw": 6}
    select(user, 0, 1)
    assert tag_item(user, "ramp").checkState() is Qt.CheckState.PartiallyChecked
    tick(user, "ramp")
    assert tag_item(user, "ramp").text() == "ramp (14)"
    assert tag_item(user, "ramp").checkState() is Qt.CheckState.Checked
    qtbot.keyClick(tags.ticks, Qt.Key.Key_Space)
    user.wait()
    assert tagged(user.table.deck) == {"ramp": 2, "card draw": 6}
    user.keys("Ctrl+Z")
    assert tag_item(user, "ramp").checkState() is Qt.CheckState.Checked


def test_a_column_is_filled_for_many_rows_and_the_cards_keep_their_faces(user):
    user.keys("Ctrl+2")
    select(user, 0, 5, 51)
    pick(user, user.editor.fill_column)
    dialog = user.dialog(FillColumn)
    assert not dialog.fill.isEnabled()
    user.type(dialog.heading, "No")
    user.type(dialog.text, "007")
    user.click(dialog.fill)
    deck = user.table.deck
    assert [at for at, cell in enumerate(deck.columns["no"]) if cell == "007"] == [0, 5, 51]
    assert [card.face for card in deck] == list(load_deck())
    user.click_row(user.editor.table, 0, 2)
    pick(user, user.editor.remove_column)
    assert "comes with its face" in user.window.notice.text() and user.table.deck is deck


def test_a_new_column_comes_into_sight_but_a_tag_leaves_the_names_there(user):
    headings = ",".join(f"column number {n}" for n in range(12))
    bring_in(user, f"name,{headings}\nSkiff\nIsland")
    user.click(user.window.left, user.window.left.tabRect(1).center())
    select(user, 1)
    table = user.editor.table
    tick(user, "land")
    assert table.horizontalScrollBar().value() == 0
    pick(user, user.editor.fill_column)
    dialog = user.dialog(FillColumn)
    user.type(dialog.heading.lineEdit(), "cost")
    user.click(dialog.fill)
    cell = table.visualRect(user.editor.model.index(1, user.editor.model.columnCount() - 1))
    assert table.viewport().rect().contains(cell.center())


def test_a_new_version_keeps_its_tags_unless_told_not_to(user):
    bring_in(user, "4 Skiff #Boat\n8 Bank #Land\n2 Eel #Fish")
    user.paste("3 Skiff\n9 Bank\n1 Bell\n\nSideboard\n2 Eel")
    preview = user.dialog(PreviewDeck)
    user.click(preview.keep_tags)
    assert preview.table.model().listed.headings == ()
    assert "No longer" not in preview.notice.text()
    user.click(preview.keep_tags)
    assert 'New in the deck: "Bell"' in preview.notice.text()
    assert 'No longer in the deck: "Eel"' in preview.notice.text()
    user.click(preview.sideboard)
    user.click(preview.use)
    assert counts(user.table.deck) == {"Skiff": 3, "Bank": 9, "Bell": 1, "Eel": 2}
    assert tagged(user.table.deck) == {"boat": 3, "land": 9, "fish": 2}
    user.paste("9 Bank\n1 Heron\n1 Helm")
    assert not user.dialog(PreviewDeck).keep_tags.isChecked()


def test_the_choice_not_to_update_outlasts_a_slip_in_the_columns(user):
    bring_in(user, "4 Skiff #Boat\n8 Bank #Land")
    user.paste("3 Skiff\n9 Bank")
    preview = user.dialog(PreviewDeck)
    user.click(preview.keep_tags)
    user.click(preview.show_roles)
    user.choose(preview.roles[1], "Name")
    assert not preview.use.isEnabled()
    user.choose(preview.roles[1], "Count")
    user.when_asked(QMessageBox.StandardButton.Discard)
    user.click(preview.use)
    assert counts(user.table.deck) == {"Skiff": 3, "Bank": 9} and not tagged(user.table.deck)


def test_another_sheet_is_chosen_in_the_preview_and_stays_with_the_deck(user, tmp_path):
    book = Workbook()
    book.active.append(["name", "count"])
    book.active.append(["Skiff", "=1+1"])
    icons = book.create_sheet("Icons")
    for row in (["amount", "name", "file"], [5, "Coin", "coin.png"]):
        icons.append(row)
    book.save(tmp_path / "game.xlsx")
    user.drop(tmp_path / "game.xlsx", user.window.table)
    preview = user.dialog(PreviewDeck)
    assert "formula" in preview.notice.text() and not preview.use.isEnabled()
    user.choose(preview.sheets, "Icons")
    assert 'only "Icons"' in preview.notice.text()
    assert preview.notice.visibleRegion().boundingRect().height() == preview.notice.height() > 0
    user.click(preview.use)
    assert counts(user.table.deck) == {"Coin": 5} and user.table.deck.source.sheet == "Icons"
    assert read_deck(deck_json(user.table.deck)).source == user.table.deck.source


def test_enter_takes_the_previewed_deck(user, qtbot):
    user.paste("4 Skiff\n8 Bank")
    qtbot.keyClick(user.dialog(PreviewDeck).focusWidget(), Qt.Key.Key_Return)
    user.wait()
    assert counts(user.table.deck) == {"Skiff": 4, "Bank": 8}
