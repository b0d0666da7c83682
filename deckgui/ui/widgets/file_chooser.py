"""Asking the user for a file."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from deckgui.files.formats import Format
from deckgui.files.text import is_reachable
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.widgets.asking import Button, ask


def _wants_to_replace(window: QWidget, name: str) -> bool:
    text = f"{name} already exists. Replace it?"
    buttons = {Button.Cancel: "", Button.Yes: "&Replace the file"}
    return ask(window, "The file exists", text, buttons, escape=Button.Cancel) == Button.Yes


class FileChooser:
    """Shows file dialogs, each starting in the folder where the last one ended."""

    def __init__(self, preferences: PreferenceStore, window: QWidget) -> None:
        self._preferences = preferences
        self._window = window
        self._folder: Path | None = None

    def folder(self) -> Path:
        recent = self._preferences.values.recent
        return self._folder or (Path(recent[0]).parent if recent else Path.home())

    def to_open(self, title: str, formats: Sequence[Format]) -> Path | None:
        dialog = self._dialog(title, self.folder(), formats)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        return self._ask(dialog)

    def to_save(self, title: str, suggestion: Path, formats: Sequence[Format]) -> Path | None:
        """Ask for a path with one of the formats' suffixes, where any file may be replaced."""
        dialog = self._dialog(title, suggestion, formats)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(formats[0].suffixes[0])
        # Qt names the chosen format only by the filter that it was given.
        suffixes = {each.name_filter: each.suffixes[0] for each in formats}
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
        path = self._ask(dialog)
        if path is None or any(each.matches(path) for each in formats):
            return path
        # The dialog adds no suffix to a name with a dot in it, such as "Week 3.1".
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        is_free = not is_reachable(path)
        return path if is_free or _wants_to_replace(self._window, path.name) else None

    def _dialog(self, title: str, start: Path, formats: Sequence[Format]) -> QFileDialog:
        filters = ";;".join(each.name_filter for each in formats)
        return QFileDialog(self._window, title, str(start), filters)

    def _ask(self, dialog: QFileDialog) -> Path | None:
        chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        if chosen:
            self._folder = chosen.parent
        return chosen
