import csv
import shlex
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from deckgui import load_deck
from deckgui.files.saved import document as saved
from deckgui.ui.deck_editor.preview import PreviewDeck
from tests.support import DATA

Button = QMessageBox.StandardButton


def test_save_modify_prompt_and_reopen(user, tmp_path):
    path = tmp_path / "lesson.deckgui"
    user.menu("example_hands")
    assert user.window.isWindowModified()
    user.when_asked(tmp_path / "lesson")
    user.keys("Ctrl+S")
    lesson = user.document.value
    assert saved.load(path) == lesson and not user.window.isWindowModified()
    user.click(user.bar.buttons["gather"])
    user.when_asked(Button.Cancel)
    assert not user.window.close()
    user.when_asked(Button.Discard)
    user.keys("Ctrl+N")
    assert user.table.shuffle is None and user.window.preferences.values.recent == (str(path),)
    user.when_asked(path)
    user.keys("Ctrl+O")
    assert user.document.value == lesson and user.bar.seed.text() == "2019"
    user.click(user.bar.buttons["gather"])
    user.when_asked(Button.Save)
    assert user.window.close() and saved.load(path).table.hands == ()


def test_a_format_1_table_fills_the_window(user):
    user.drop(DATA / "format-1.deckgui", user.window.table)
    assert user.document.value == saved.load(DATA / "format-1.deckgui")
    assert not user.window.isWindowModified() and user.asking.conditions.holding.text() == "A♠"


def test_a_damaged_table_is_refused(user, tmp_path):
    (tmp_path / "cut.deckgui").write_bytes((DATA / "format-1.deckgui").read_bytes()[:200])
    user.drop(tmp_path / "cut.deckgui", user.window.table)
    assert "damaged" in user.window.notice.text() and len(user.table.deck) == 52


def export(user, command, path):
    user.when_asked(path)
    user.menu(command)
    return path


@pytest.mark.parametrize("side", ["show_odds", "show_lab"])
def test_plots_leave_with_title_axes_deck_and_seed(user, tmp_path, side):
    user.menu(side)
    plot = user.window.side.results.plot.plot
    drawing = ElementTree.parse(export(user, "export_plot", tmp_path / "plot.svg"))
    texts = " ".join("".join(node.itertext()) for node in drawing.iterfind(".//{*}text"))
    axis = "% of hands" if side == "show_odds" else "position after the shuffle"
    for words in (plot.title, "52", f"seed {plot.caption.split()[-1]}", axis):
        assert words in " ".join(texts.split())
    picture = QImage(str(export(user, "export_plot", tmp_path / "plot.png")))
    user.menu("copy_plot")
    assert picture.width() == QApplication.clipboard().image().width() == 1920
    assert sum(picture.pixelColor(x, 900).saturation() > 40 for x in range(1920)) > 300


def test_results_table_and_text(user, tmp_path):
    user.menu("example_totals")
    with export(user, "export_figures", tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert (rows[4]["Outcome"], rows[4]["Exact"], rows[4]["Ways"]) == ("9", "0.2", "4")
    header, *rows = load_workbook(export(user, "export_figures", tmp_path / "r.xlsx")).active.values
    assert [rows[4][header.index(name)] for name in ("Exact", "Ways")] == [0.2, 4]
    assert load_deck(export(user, "export_deck", tmp_path / "d.xlsx")).cards[0].name == "S1R1"
    assert QImage(str(export(user, "export_table", tmp_path / "t.png"))).width() == 2000
    text = export(user, "export_text", tmp_path / "t.txt").read_text(encoding="utf-8")
    assert text.startswith("Hand 1: Card S2R3 Card S2R1 Card S1R3   ") and "\nRest: Card S" in text


def test_every_export_carries_the_question_and_the_answer(user, tmp_path):
    user.menu("example_totals")
    user.ask("max(value) == 6")
    view = user.odds.results
    carried = (view.reading.text(), "Dealt: 3 cards.", "50.00%", "exact · 1 in 2")
    drawing = ElementTree.parse(export(user, "export_plot", tmp_path / "plot.svg"))
    drawn = " ".join("".join(node.itertext()) for node in drawing.iterfind(".//{*}text"))
    user.menu("copy_results")
    with export(user, "export_figures", tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert [row[0] for row in rows] == ["no", "yes"] and {len(row) for row in rows} == {11}
    assert header[-4:] == ["Out of", "Question", "Dealt", "Answer"]
    for text in (" ".join(drawn.split()), QApplication.clipboard().text(), " ".join(rows[0])):
        assert [words for words in carried if words not in text] == []

    user.ask("0 - total")
    with export(user, "export_figures", tmp_path / "n.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["Answer"] == "'-9 · on average · exact"


def test_a_pasted_deck_has_a_command_once_it_is_exported(user, tmp_path, cli):
    user.paste("3 =1+1\n2 Scout's honour\n")
    user.click(user.dialog(PreviewDeck).use)
    user.keys("Ctrl+R")
    user.menu("copy_table_command")
    assert "Deck as CSV" in user.window.notice.text()
    path = export(user, "export_deck", tmp_path / "my deck.csv")
    assert load_deck(path) == user.table.deck and "'=1+1,3" in path.read_text(encoding="utf-8")
    user.menu("copy_table_command")
    printed = cli(*shlex.split(QApplication.clipboard().text())[1:])[1]
    assert printed.splitlines() == [card.name for card in user.table.cards(user.table.order)]


def test_an_example_is_never_saved_over_the_user_s_file(user):
    user.drop(DATA / "format-1.deckgui", user.window.table)
    user.menu("example_bridge")
    assert user.document.path is None and user.window.windowTitle().startswith("Untitled")


def test_leaving_an_unsaved_deck_asks_first(user):
    user.paste("3 Scout\n2 Bog\n")
    user.click(user.dialog(PreviewDeck).use)
    for answer, size in ((Button.Cancel, 5), (Button.Discard, 32)):
        user.when_asked(answer)
        user.choose(user.bar.deck, "Piquet")
        assert len(user.table.deck) == size and user.bar.deck.currentText() == user.table.deck.name


def test_svg_lines_do_not_depend_on_the_viewer_keeping_their_width(user, tmp_path):
    user.menu("example_totals")
    drawing = ElementTree.parse(export(user, "export_plot", tmp_path / "plot.svg"))
    lines = drawing.findall(".//{*}polyline[@vector-effect='non-scaling-stroke']")
    assert lines and not [line for line in lines if line.get("transform")]
    assert drawing.findall(".//{*}g[@transform]") == []
