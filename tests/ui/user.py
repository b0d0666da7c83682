"""Works the window as a person does, with the mouse and keys."""

import json
import time
from contextlib import suppress

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QSpinBox,
)

from deckgui.files.saved.document import from_json
from deckgui.shuffles.methods import METHODS
from deckgui.ui.deal_sets.dialogs import DealDialog
from deckgui.ui.table.card_widget import CardWidget
from deckgui.ui.worker import Runner

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def recovery_copies(folder):
    """The document, the path and whether it is unsaved, of each."""
    copies = []
    for file in (folder / "recovery").glob("*.deckgui"):
        with suppress(OSError):
            content = json.loads(file.read_bytes())
            copies.append((from_json(content), content["path"], content["modified"]))
    return copies


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.workspace, self.bar = window.workspace, window.toolbar
        self.document = window.document
        # Whether each action waits for the work that it starts.
        self.waits = True
        self.gone = False
        # The text of each prompt that was answered.
        self.prompts = []

    @property
    def odds(self):
        return self.window.odds

    @property
    def lab(self):
        return self.window.lab

    @property
    def editor(self):
        return self.window.editor

    @property
    def table(self):
        return self.document.table

    @property
    def result(self):
        return self.workspace.odds.result

    def wait(self):
        """Let the window finish what it has begun, its jobs in the worker included."""
        if not self.waits:
            QApplication.processEvents()
            return
        deadline = time.monotonic() + 60
        idle_turns = 0
        while idle_turns < 2:  # The first draws the last result, which may start another job.
            busy = [runner for runner in self.window.findChildren(Runner) if runner.busy]
            # Blocking on a job saves drawing its progress, which costs more than most jobs.
            for runner in busy:
                runner.settle()
            if not busy:
                QApplication.processEvents()
            idle_turns = 0 if busy or not self.window.has_odds else idle_turns + 1
            assert time.monotonic() < deadline, "The window is still busy."

    def click(self, widget, at=None, modifier=PLAIN, wait=True):
        assert widget.isVisible() and widget.isEnabled()
        if isinstance(widget, QCheckBox):
            at = QPointF(8, widget.height() / 2).toPoint()
        self.qtbot.mouseClick(widget, LEFT, modifier, at or widget.rect().center())
        if wait:
            self.wait()

    def click_row(self, view, row, column=0, modifier=PLAIN):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center(), modifier)

    def type(self, widget, text, enter=False, wait=True):
        assert widget.isVisible()
        field = widget if isinstance(widget, QLineEdit) else widget.findChild(QLineEdit)
        widget.setFocus()
        field.selectAll()
        self.qtbot.keyClick(widget, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(widget, str(text))
        if enter:
            self.qtbot.keyClick(widget, Qt.Key.Key_Return)
        if wait:
            self.wait()

    def choose(self, box: QComboBox, text):
        row = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert row >= 0 and box.isVisible(), text
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(row, 0))
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.wait()

    def play(self, game):
        self.choose(self.bar.game, game)

    def play_quick_holdem(self):
        """For tests of the table: a showdown with an unknown hand takes a second at each move."""
        self.play("Hold'em")
        self.ask_ready("I am dealt a pair")

    def set_hands(self, hands, cards):
        self.choose(self.bar.game, "Other numbers")
        numbers = self.bar.game.numbers
        self.type(numbers.hands, hands, wait=False)
        self.type(numbers.cards, cards, wait=False)
        self.click(numbers.done)

    def use_classroom_seed(self, seed=2019):
        self.choose(self.bar.method, "Classroom C")
        self.type(self.bar.seed, seed)

    def shuffle_by(self, method, passes=1):
        self.choose(self.bar.method, METHODS[method].title)
        self.menu("passes")
        self.type(self.dialog(QInputDialog).findChild(QSpinBox), passes, enter=True)

    @property
    def conditions(self):
        """Opened if need be."""
        editor = self.asking
        if not editor.more.isChecked():
            self.click(editor.more, wait=False)
        return editor.conditions

    @property
    def asking(self):
        """The question's drop-downs, opened if need be."""
        if not self.odds.drop_downs.isChecked():
            self.click(self.odds.drop_downs, wait=False)
        return self.odds.editor

    def ask(self, question):
        self.type(self.odds.question, question, enter=True)

    def ask_ready(self, title):
        """Choose the ready question whose title starts so."""
        self.click(self.odds.question.arrow, wait=False)
        menu = self.odds.question.menu
        action = next(each for each in menu.actions() if each.text().startswith(title))
        self.qtbot.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.wait()

    def deal_some(self, count=16, *, adding=False):
        self.click(self.odds.deal_set, wait=False)
        dialog = self.dialog(DealDialog)
        self.type(dialog.count, count, wait=False)
        self.click(dialog.add if adding else dialog.deal)

    def keys(self, keys):
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
        self.qtbot.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))
        self.wait()

    def menu(self, name):
        action = self.window.commands[name]
        assert action.isEnabled()
        action.trigger()
        self.wait()

    def dialog(self, kind):
        return next(found for found in self.window.findChildren(kind) if found.isVisible())

    def when_asked(self, *answers):
        """Answer the next blocking dialogs: a path for a file dialog, else a button."""

        def answer():
            dialog = QApplication.activeModalWidget()
            if not isinstance(dialog, QFileDialog | QMessageBox):
                QTimer.singleShot(5, self.window, answer)
                return
            if answers[1:]:
                self.when_asked(*answers[1:])
            if isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answers[0]))
                dialog.accept()
            else:
                self.prompts.append(dialog.text())
                self.qtbot.mouseClick(dialog.button(answers[0]), LEFT)

        QTimer.singleShot(0, self.window, answer)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.bar.buttons["shuffle"].setFocus()
        self.keys("Ctrl+V")

    def drop(self, path, onto):
        data, point = QMimeData(), onto.mapTo(self.window, onto.rect().center())
        data.setUrls([QUrl.fromLocalFile(path)])
        copy = Qt.DropAction.CopyAction
        QApplication.sendEvent(
            self.window, QDragEnterEvent(QPointF(point), copy, data, LEFT, PLAIN)
        )
        QApplication.sendEvent(self.window, QDropEvent(point, copy, data, LEFT, PLAIN))
        self.wait()

    def bar_at(self, outcome):
        """Return where the histogram has this outcome's bar."""
        row = [self.result.outcome(row) for row in range(len(self.result))].index(outcome)
        return self.odds.results.plot.canvas.position_of(row).toPoint()

    def cards_in_sight(self):
        """Return the codes on the face-up card widgets, in reading order, once they have landed."""
        view = self.window.table.view
        view.land()
        widgets = [each for each in view.findChildren(CardWidget) if each.isVisible()]
        widgets.sort(key=lambda each: (each.y(), each.x()))
        return [each.look.card.code for each in widgets if each.look.card]

    def codes(self, pile):
        return [card.code for card in self.table.cards(pile)]

    def quit(self, *answers):
        if answers:
            self.when_asked(*answers)
        assert self.window.close()
        self.leave()

    def wait_until_kept(self, folder):
        """Until some recovery copy on disk holds what the window shows."""
        document = self.document
        shown = document.value, document.path and str(document.path), document.modified

        def is_kept():
            delay = self.workspace.autosave._timer
            if delay.isActive():  # Only a write that is already due is brought forward.
                delay.start(0)
            return shown in recovery_copies(folder)

        self.qtbot.waitUntil(is_kept, timeout=20_000)

    def leave(self):
        """As a kill does: nothing more is written, and the locks are dropped."""
        if self.gone:
            return
        self.gone = True
        self.workspace.autosave.release()
        self.window.stop_work()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
