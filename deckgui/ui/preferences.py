"""The owner of the preferences. Every window, in any process, follows the one file."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal
from PySide6.QtGui import QGuiApplication

from deckgui.core.jobs import at_once
from deckgui.files.saved import preferences
from deckgui.files.saved.preferences import ZOOMS, Preferences, Update
from deckgui.ui.changed_fields import changed_fields
from deckgui.ui.worker import Runner

_LOOK = {"theme", "zoom"}


class PreferenceStore(QObject):
    """Only changes are written, onto what the file holds then, so no window undoes another's.

    With no `folder`, nothing is kept.
    """

    # The names of the preferences that changed.
    changed = Signal(object)
    # The colours or the size of type, by a preference or by the system's own theme.
    look_changed = Signal()
    failed = Signal(object)

    def __init__(self, folder: Path | None, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = folder
        self._unwritten: list[Update] = []
        self._sync_again = False
        self._runner = Runner(self)
        self._runner.failed.connect(self.failed)
        self.values = preferences.load(folder) if folder else Preferences()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        if folder:
            with suppress(OSError):  # The first write will say why.
                folder.mkdir(parents=True, exist_ok=True)
                # The folder, since each write puts a new file in the old one's place.
                QFileSystemWatcher([str(folder)], self).directoryChanged.connect(self._follow_file)

    def change(self, **changes: Any) -> None:
        self._update(lambda values: replace(values, **changes))

    def zoom_by(self, steps: int) -> None:
        at = ZOOMS.index(self.values.zoom) + steps
        self.change(zoom=ZOOMS[max(0, min(at, len(ZOOMS) - 1))])

    def add_recent(self, path: Path) -> None:
        self._update(lambda values: values.with_recent(path))

    def flush(self) -> None:
        """Block until the changes are written, or cannot be."""
        self._runner.settle()

    def _update(self, update: Update) -> None:
        if self._folder:
            self._unwritten.append(update)
            self._sync()
        self._show(update(self.values))

    def _follow_file(self) -> None:
        # A write that fails stirs the folder too, and must not set off another.
        if self._runner.busy or not self._unwritten:
            self._sync()

    def _sync(self) -> None:
        folder = self._folder
        assert folder is not None
        self._sync_again = self._runner.busy
        if self._sync_again:
            return
        updates = list(self._unwritten)

        def take(written: Preferences) -> None:
            del self._unwritten[: len(updates)]
            self._show(preferences.applied(self._unwritten, written))
            if self._sync_again:
                self._sync()

        self._runner.start(at_once(lambda: preferences.update(folder, updates)), take)

    def _show(self, values: Preferences) -> None:
        names = changed_fields(self.values, values)
        self.values = values
        if names & _LOOK:
            self.look_changed.emit()
        if names:
            self.changed.emit(names)

    def _follow_system(self) -> None:
        if self.values.theme == "system":
            self.look_changed.emit()
