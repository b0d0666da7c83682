"""The preferences, kept by QSettings in one file that every window, in any process, follows."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QSettings, Signal
from PySide6.QtGui import QGuiApplication

from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.files.saved.preferences import ZOOMS, Preferences, from_json, old_file, read_old_file
from deckgui.ui.changed_fields import changed_fields
from deckgui.ui.worker import Runner

_LOOK = {"theme", "zoom"}


def sync(folder: Path, changes: Mapping[str, object]) -> Preferences:
    """Write any changes, and return the preferences that the folder then holds.

    QSettings merges each key into the file under a lock, so no window undoes another's change.
    The first write takes over an earlier release's file.
    """
    settings = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)
    stored = {}
    for key in settings.childKeys():
        with suppress(ValueError, RecursionError):  # A damaged value takes its default.
            stored[key] = json.loads(str(settings.value(key)))
    values = read_old_file(folder) | stored | dict(changes)
    if changes:
        for key in (values.keys() - stored.keys()) | changes.keys():
            # As JSON, since an INI file has no types, and a file's name need not be valid Unicode.
            settings.setValue(key, json.dumps(values[key]))
        settings.sync()
        if settings.status() is QSettings.Status.AccessError:
            raise InputError(f"Cannot save {settings.fileName()}.")
        with suppress(OSError):
            old_file(folder).unlink()
    return from_json(values)


class PreferenceStore(QObject):
    """Holds the preferences as `values`, and has a worker sync them with any `folder`."""

    # The names of the preferences that changed.
    changed = Signal(object)
    # The colours or the size of type, by a preference or by the system's own theme.
    look_changed = Signal()
    failed = Signal(object)

    def __init__(self, folder: Path | None, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = folder
        self._unwritten: dict[str, Any] = {}
        self._sync_again = False
        self._runner = Runner(self)
        self._runner.failed.connect(self.failed)
        self.values = sync(folder, {}) if folder else Preferences()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        if folder:
            with suppress(OSError):  # The first write will say that it failed.
                folder.mkdir(parents=True, exist_ok=True)
                # The folder, since each write puts a new file in the old one's place.
                QFileSystemWatcher([str(folder)], self).directoryChanged.connect(self._follow_file)

    def change(self, **changes: Any) -> None:
        if self._folder:
            self._unwritten |= changes
            self._sync()
        self._show(replace(self.values, **changes))

    def zoom_by(self, steps: int) -> None:
        at = ZOOMS.index(self.values.zoom) + steps
        self.change(zoom=ZOOMS[max(0, min(at, len(ZOOMS) - 1))])

    def add_recent(self, path: Path) -> None:
        self.change(recent=self.values.with_recent(path).recent)

    def flush(self) -> None:
        """Block until the changes are written, or cannot be."""
        self._runner.settle()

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
        changes = dict(self._unwritten)

        def take(written: Preferences) -> None:
            self._unwritten = dict(self._unwritten.items() - changes.items())
            self._show(replace(written, **self._unwritten))
            if self._sync_again:
                self._sync()

        self._runner.start(at_once(lambda: sync(folder, changes)), take)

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
