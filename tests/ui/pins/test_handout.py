"""Previewing a handout, and moving and rewording its questions."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtWidgets import QDialog

from deckgui.core.diagrams import Tree
from deckgui.files.saved.document import load
from deckgui.odds.pins.handout import Contents, Passage
from deckgui.odds.pins.pin import MAX_NOTE
from tests.ui.user import LEFT, PLAIN


def test_questions_are_moved_and_reworded_beside_the_preview(user, tmp_path):
    user.menu("lesson_replacement")
    pins = user.document.value.pins
    user.menu("export_handout")
    dialog = user.dialog(QDialog)
    questions, preview = dialog.questions, dialog.preview
    dialog.activateWindow()
    user.qtbot.waitUntil(dialog.isActiveWindow)

    def printed():
        user.qtbot.waitUntil(lambda: not dialog.is_drawing, timeout=30_000)
        words = (each.words for each in dialog._drafts.exercises)
        return [[part.text for part in own if isinstance(part, Passage)] for own in words]

    def order():
        return [next(at for at, old in enumerate(pins) if old.asks_as(pin)) for pin in now()]

    def now():
        return user.document.value.pins

    def press(keys):
        user.qtbot.keySequence(dialog.focusWidget(), QKeySequence(keys))
        user.wait()

    printed()
    blank = preview.pictures.pages[0]
    assert len(preview.pictures.spans) == len(pins) and not questions.list.up.isEnabled()
    user.click(preview.viewport(), QPoint(200, round(preview.span(1)[0]) + 5))
    assert questions.title.text() == pins[1].title
    user.click(questions.list.up)
    assert order() == [1, 0, 2, 3, 4] and user.document.settings.lesson_at == 2
    assert printed()[0][0] == f"Question 1: {pins[1].title}" and preview.pictures.pages[0] != blank
    press("Alt+Down")
    press("Alt+Down")
    assert order() == [0, 2, 1, 3, 4]
    rows = questions.list
    last = QPointF(rows.visualItemRect(rows.item(4)).bottomLeft())
    data = rows.mimeData([rows.currentItem()])
    rows.dropEvent(QDropEvent(last, Qt.DropAction.MoveAction, data, LEFT, PLAIN))
    assert order() == [0, 2, 3, 4, 1] and rows.currentRow() == 4

    usual = questions.wording.toPlainText()
    questions.wording.setFocus()
    press("Ctrl+A")
    user.qtbot.keyClicks(questions.wording, "Are all <3> red?")
    assert printed()[4][1:] == ["Are all <3> red?", pins[1].note]
    questions.note.setPlainText("x" * (MAX_NOTE + 1))
    assert questions.notice.isVisible() and now()[4].note == pins[1].note
    questions.note.setPlainText("")
    user.click(dialog.choices[Contents.ANSWERS], QPoint(8, 8))
    assert printed()[4][2:4] == [
        f"Answered as: {' '.join(usual.splitlines())}",
        "Answer: 2/17 = 11.76% (exact)",
    ]
    assert isinstance(dialog._drafts.exercises[4].response.figures[0], Tree)

    rows.setFocus()
    press("Ctrl+Z")
    assert questions.wording.toPlainText() == usual and now()[4] == pins[1]
    for _ in range(6):  # Two more than were done here.
        press("Ctrl+Z")
    assert now() == pins and user.document.settings.lesson_at == 1
    for _ in range(5):
        press("Ctrl+Shift+Z")
    dialog.reject()
    user.when_asked(tmp_path / "lesson.deckgui")
    user.menu("save")
    saved = load(tmp_path / "lesson.deckgui").pins
    assert saved == now() and (saved[4].wording, order()) == ("Are all <3> red?", [0, 2, 3, 4, 1])


def test_a_handout_starts_from_the_question_and_stays_open_for_its_key(user, tmp_path):
    user.menu("export_handout")
    user.dialog(QDialog).reject()
    user.ask("aces >= 1")
    user.menu("pin")
    user.click(user.odds.pin_bar.handout)
    dialog = user.dialog(QDialog)
    user.type(dialog.heading, "Week 3")
    user.click(dialog.questions.remove)
    assert dialog.questions.list.count() == 1 and not dialog.questions.remove.isEnabled()
    for contents in (Contents.QUESTIONS, Contents.ANSWERS):
        user.click(dialog.choices[contents], QPoint(8, 8))
        user.when_asked(path := tmp_path / f"{contents.name}.pdf")
        user.click(dialog.ok)
        assert path.exists() and dialog.notice.text() == f"Exported {path.name}."
    dialog.reject()
    user.when_asked(path := tmp_path / "lesson.deckgui")
    user.menu("save")
    assert load(path).settings.handout_heading == "Week 3" and len(load(path).pins) == 1
    user.menu("new")
    user.menu("export_handout")
    assert not user.dialog(QDialog).heading.text()
