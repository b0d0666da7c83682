"""The random walk's windows and files: saving, opening, changing, deleting, quitting and kills.

Prompts get random answers. No file may be written over unseen, and no unsaved table may vanish.
"""

import faulthandler
import json
import random
import sys
import time
from collections import defaultdict, deque
from dataclasses import replace
from hashlib import sha256

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from deckgui.files.saved import document as saved
from deckgui.ui.plots.controller import Controller
from deckgui.ui.worker import Runner
from tests.ui.user import recovery_copies

REPLACE = QMessageBox.StandardButton.Yes
MOST_WINDOWS = 2


def _spin_until(ready):
    """A long wait prints what each thread is doing, since a walk cannot be replayed exactly."""
    began = time.monotonic()
    has_told = False
    while not ready():
        waited = time.monotonic() - began
        assert waited < 300
        if waited > 20 and not has_told:
            has_told = True
            faulthandler.dump_traceback(sys.__stderr__)
        time.sleep(0.002)
        QApplication.processEvents()


class Desk:
    """`start(folder, waits=False)` opens a window, and returns its user."""

    def __init__(self, start, folder, seed):
        self._start = start
        self._chance = random.Random(seed)
        self._moves = []
        self._settings = folder / "settings"
        self._paths = [folder / "a.deckgui", folder / "b.deckgui"]
        # What each file last held, the versions each window has had, and those of dead windows.
        self._on_disk = {}
        self._seen = {}
        self._inherited = set()
        # What the user has agreed to in each window, until that window's file next changes.
        self._may_replace = defaultdict(set)
        self._faults = []
        self._prompts = 0
        self._story = deque(maxlen=40)
        self.users = []
        for path in self._paths:
            self._write_elsewhere(path, saved.Document())
        self._answering = QTimer(interval=2)
        self._answering.timeout.connect(self._answer)
        self._answering.start()
        self._open_window()

    def stop(self):
        for user in self.users:
            self._settle(user)
        self._answering.stop()
        self.check()

    def move(self, user):
        """Each kind of move comes once in a round, so that a short walk makes them all."""
        if not self._moves:
            self._moves = [self.save, self.save_as, self.new, self.open, self.change_on_disk]
            self._moves += [self.another_window, self.kill, self.quit, self.take_an_offer]
            self._moves.append(self.delete_on_disk)
            self._chance.shuffle(self._moves)
        for other in self.users:  # Or one window's writing could be put down to the other.
            if other is not user:
                self._settle(other)
        self._story.append(f"{self._moves[-1].__name__} in window {self.users.index(user)}")
        self._moves.pop()(user)

    def check(self):
        assert self._faults == [], [*self._faults, *self._story]

    def save(self, user):
        user.window.commands["save"].trigger()

    def save_as(self, user):
        user.window.commands["save_as"].trigger()

    def new(self, user):
        user.window.commands["save"].trigger()
        user.window.commands["new"].trigger()
        self._settle(user)
        assert user.document.path is None or self._is_tied(user)

    def open(self, user):
        user.window.open(self._chance.choice(self._paths))

    def change_on_disk(self, user):
        path = user.document.path or self._chance.choice(self._paths)
        old = saved.load(path)
        settings = replace(old.settings, seed=str(self._chance.randrange(10**9)))
        self._write_elsewhere(path, replace(old, settings=settings))
        self.save(user)

    def delete_on_disk(self, user):
        self._settle(user)
        path = user.document.path
        if path is None:
            return
        held = saved.load(path)
        prompts = self._prompts
        path.unlink()
        self._on_disk[path] = None
        user.window.commands[self._chance.choice(["save", "new"])].trigger()
        self._settle(user)
        if not path.exists():
            assert self._prompts > prompts  # The window had the only copy.
            self._write_elsewhere(path, held)

    def another_window(self, user):
        if len(self.users) < MOST_WINDOWS:
            self._wait_until_kept(user)
            own = user.document.value
            copies = [document for document, _, _ in recovery_copies(self._settings)]
            other = self._open_window()
            if user.document.modified:
                assert self._within_reach(other).count(own) < copies.count(own)

    def kill(self, user):
        self._wait_until_kept(user)
        self._replace_window(user, unsaved=user.document.modified)

    def quit(self, user):
        self._settle(user)
        if not user.window.close():  # It may be waiting its turn behind what was being typed.
            self._settle(user)
            QApplication.processEvents()
        if not user.window.isVisible():
            # A table with a file was asked about.
            self._replace_window(user, unsaved=user.document.modified and not user.document.path)

    def take_an_offer(self, user):
        document = user.document
        left = []

        def note_what_is_left():
            """Only now, since deals by hand go on falling until then."""
            left.extend([document.value] * document.modified)

        self._settle(user)
        user.window.commands["unsaved_tables"].trigger()
        self._settle(user)
        if user.workspace.autosave.offers:
            document.leaving.connect(note_what_is_left)
            user.window.recovery_bar.open.click()
            self._settle(user)
            document.leaving.disconnect(note_what_is_left)
            within_reach = self._within_reach(user) if left else []
            assert all(each in within_reach for each in left), list(self._story)

    def _is_tied(self, user):
        """Whether the window's file ever held what the window takes it to hold."""
        versions = self._seen[user] | self._inherited
        known = [saved.from_json(json.loads(data)) for data in versions]
        return user.document.saved is None or user.document.saved in known

    def _write_elsewhere(self, path, document):
        saved.save(document, path)
        self._on_disk[path] = path.read_bytes()

    def _open_window(self):
        user = self._start(self._settings, waits=False)
        self.users.append(user)
        self._seen[user] = set()
        user.document.file_changed.connect(lambda: self._note_file(user))
        _spin_until(lambda: user.workspace.odds.terms or user.workspace.odds.error)
        self._settle(user)
        self._note_file(user)
        return user

    def _replace_window(self, user, *, unsaved):
        lost = user.document.value
        self._inherited |= self._seen.pop(user)
        self._may_replace.pop(user.window, None)
        self.users.remove(user)
        user.leave()
        heir = self._open_window()
        assert not unsaved or lost in self._within_reach(heir)

    def _within_reach(self, user):
        offered = [saved.load(offer.file) for offer in user.workspace.autosave.offers]
        return [user.document.value, *offered]

    def _settle(self, user):
        answers = [each.runner for each in user.window.findChildren(Controller)]

        def busy():
            runners = user.window.findChildren(Runner)
            return user.document.queue.busy or any(r.busy for r in runners if r not in answers)

        _spin_until(lambda: not busy())

    def _wait_until_kept(self, user):
        self._settle(user)
        document = user.document

        def is_kept():
            """Read afresh each time, since deals by hand may still be changing the document."""
            shown = document.value, document.path and str(document.path), document.modified
            return shown in recovery_copies(self._settings)

        if document.modified or document.path:
            _spin_until(is_kept)

    def _note_file(self, user):
        path = user.document.path
        if path is None or not path.exists():
            return
        old, new = self._on_disk[path], path.read_bytes()
        self._story.append(f"window {self.users.index(user)} has {path.name}, new: {new != old}")
        agreed = self._may_replace.pop(user.window, set())
        known = old in self._seen[user] | self._inherited or {path, REPLACE} & agreed
        if old not in (new, None) and not known:
            self._faults.append(f"{path.name} was written over unseen")
        self._on_disk[path] = new
        if user.document.saved == saved.load(path):
            self._seen[user].add(new)
        elif user.document.saved is None:
            # An unsaved table that a living window set aside brings the version that it grew from.
            stamp = user.document.stamp
            seen = set().union(*self._seen.values())
            self._seen[user] |= {data for data in seen if sha256(data).hexdigest() == stamp}

    def _answer(self):
        # Another window's dialog may stand above the prompt, since both share this process.
        shown = (each for each in QApplication.topLevelWidgets() if each.isVisible())
        prompts = (each for each in shown if isinstance(each, QFileDialog | QMessageBox))
        dialog = QApplication.activeModalWidget()
        if dialog and not isinstance(dialog, QFileDialog | QMessageBox):
            dialog = next(prompts, None)
        if isinstance(dialog, QFileDialog):
            path = self._chance.choice(self._paths)
            self._story.append(f"{dialog.windowTitle()}: {path.name}")
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            if path != dialog.parent().document.path:
                self._may_replace[dialog.parent()].add(path)
            dialog.accept()
        elif isinstance(dialog, QMessageBox):
            self._prompts += 1
            button = self._chance.choice(dialog.buttons())
            self._may_replace[dialog.parent()].add(dialog.standardButton(button))
            self._story.append(f"{dialog.text()} {button.text()}")
            button.click()
