import csv
import threading
import zipfile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from deckgui import load_deck, shuffle, write_card
from deckgui.core.jobs import Progress
from deckgui.ui.marking import window as marking_window
from tests.ui.user import LEFT, PLAIN


@pytest.fixture
def folder(tmp_path):
    right = [write_card(card, "code") for card in shuffle(load_deck(), 2019, method="c-glibc")]
    outputs = {
        "=1+1.txt": right,
        "bo.txt": [*right[:9], right[20], *right[10:20], right[9], *right[21:]],
        "cy/out.txt": right[:-1],
        "di.txt": [],
    }
    for name, cards in outputs.items():
        (tmp_path / "class" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "class" / name).write_text("\n".join(cards))
    return tmp_path / "class"


def column(marking, at):
    model = marking.results.table.model()
    return [model.index(row, at).data() for row in range(model.rowCount())]


def test_a_teacher_drops_a_folder_reads_the_marks_and_exports_them(user, folder, tmp_path):
    user.type(user.bar.seed, 2019)
    user.drop(folder, user.window.table)
    marking = user.window.marking
    assert (
        marking.results.score.text() == "1 of 4 right"
        and "1 file could not" in marking.results.about.text()
    )
    assert column(marking, 1) == ["right", "wrong", "wrong", "not read"]
    assert column(marking, 2) == ["", "10", "52", ""]
    assert (
        marking.results.cards.differences() == [9, 20] and "unknown" in marking.results.words.text()
    )

    user.click_row(marking.results.table, 2)
    user.click(marking.results.copy)
    assert marking.results.cards.differences() == [51]
    assert "expected A♠, got no more. The last card" in QApplication.clipboard().text()

    user.when_asked(tmp_path / "marks")
    user.click(marking.results.export)
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert rows[0][3] == "Remark"
    assert rows[1][:4] == ["'=1+1", "right", "", ""]
    assert [row[4:7] for row in rows[1:]] == [["2019", "Classroom C [c-glibc]", "any"]] * 4

    (tmp_path / "marks.csv").unlink()  # The dialog would start with it selected.
    user.when_asked(tmp_path / "marks.xlsx")
    user.click(marking.results.export)
    assert zipfile.is_zipfile(tmp_path / "marks.xlsx")

    user.when_asked(tmp_path / "Week 3.1")
    user.click(marking.results.export)
    assert (tmp_path / "Week 3.1.csv").exists()

    (folder / "di.txt").write_text((folder / "=1+1.txt").read_text())
    user.click(marking.results.again)
    assert marking.results.score.text() == "2 of 4 right"
    user.choose(marking.notation, "Symbol")
    assert marking.results.score.text() == "0 of 4 right"
    marking.resize(1024, 640)
    user.wait()
    assert marking.size().toTuple() == (1024, 640)


def test_from_the_menu_with_a_seed_to_type_and_a_run_to_cancel(user, qtbot, folder, monkeypatch):
    user.menu("mark_class")
    marking = user.window.marking
    assert "Drop a folder" in marking.invitation.text() and not marking.results.table.isVisible()
    user.when_asked(folder)
    user.click(marking.choose_folder)
    user.type(marking.seed, "", enter=True)
    assert "type the seed" in marking.invitation.text()
    user.type(marking.seed, "spring", enter=True)
    assert "whole number" in marking.notice.text() and not marking.results.table.isVisible()
    user.type(marking.seed, 2019, enter=True)
    assert (
        marking.results.score.text() == "1 of 4 right"
        and "give the class seed 2020" in marking.notice.text()
    )

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(folder / name) for name in ("bo.txt", "cy")])
    for event in (QDragEnterEvent, QDropEvent):
        sent = event(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(marking, sent)
    user.wait()
    assert marking.results.score.text() == "0 of 2 right"

    def endless(*_):
        while not threading.Event().wait(0.01):
            yield Progress(0.5)

    monkeypatch.setattr(marking_window, "mark_class", endless)
    user.click(marking.results.again, wait=False)
    qtbot.waitUntil(marking.run_bar.isVisible)
    user.click(marking.run_bar.cancel)
    assert "Stopped" in marking.invitation.text() and not marking.results.table.isVisible()


def test_a_method_left_from_a_demonstration_gets_a_question(user, folder):
    (folder / "di.txt").write_text((folder / "=1+1.txt").read_text())
    user.type(user.bar.seed, 2019)
    user.workspace.dealer.use_shuffle("naive-swap")
    user.drop(folder, user.window.table)
    marking = user.window.marking
    assert "Classroom C on Linux (2) than Naive swap (0)" in marking.notice.text()
    assert not marking.results.isVisible()
    user.click(marking.readings.buttons[0])
    assert marking.results.score.text() == "2 of 4 right" and "Naive" not in marking.notice.text()
    assert marking.method.value() == "c-glibc" and not marking.readings.isVisible()


def test_students_with_several_runs_in_two_languages(user, tmp_path):
    for who, method in (("amy", "java-loop"), ("bob", "java-loop"), ("cy", "c-glibc")):
        (tmp_path / who).mkdir()
        for seed in (7, 8):
            cards = shuffle(load_deck(), seed, method=method).cards[(who, seed) == ("bob", 8) :]
            (tmp_path / who / f"{seed}.txt").write_text(" ".join(str(c.code) for c in cards))
    user.drop(tmp_path, user.window.table)
    marking = user.window.marking
    user.type(marking.seed, "7, 8", enter=True)
    user.click(marking.readings.buttons[0])
    assert marking.method.value() == "java-loop" and marking.results.score.text() == "1 of 3 right"
    assert column(marking, 0)[:4] == ["amy", "    7.txt, seed 7", "    8.txt, seed 8", "bob"]
    assert column(marking, 1)[3:6] == ["wrong", "right", "wrong"]
    assert marking.results.words.text().startswith("bob, 8.txt, seed 8: The first difference")
    user.click(marking.results.copy)
    assert QApplication.clipboard().text().startswith("7.txt, seed 7: Right.\n8.txt, seed 8: The")
    user.click_row(marking.results.table, 4)
    assert marking.results.cards.differences() == []

    user.click(marking.readings.buttons[0])  # The offer to accept C too.
    assert marking.results.score.text() == "2 of 3 right"
    assert "Classroom C accepted too" in marking.results.about.text()
    user.choose(marking.method, "Classroom Python")
    assert "Which counts as right?" in marking.notice.text()
    user.click(marking.readings.buttons[-1])
    assert marking.results.score.text() == "0 of 3 right"
