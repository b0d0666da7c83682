"""Sends what is opened, pasted or dropped to its reader."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from deckgui.files import formats
from deckgui.ui.command import Work
from deckgui.ui.widgets.file_chooser import FileChooser

if TYPE_CHECKING:
    from deckgui.ui.main_window import MainWindow


class Intake:
    def __init__(
        self, window: "MainWindow", chooser: FileChooser, attempt: Callable[[Work], None]
    ) -> None:
        self._window = window
        self._chooser = chooser
        self._attempt = attempt

    def choose_log(self) -> None:
        if path := self._chooser.to_open("Open a log of shuffles", [formats.ANY]):
            self._take_log(path)

    def choose_and_open(self) -> None:
        kinds = [formats.ALL_OPENED, *formats.OPENED, formats.ANY]
        if path := self._chooser.to_open("Open a table or a deck", kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        self._attempt(lambda _: self._read(path))

    def _read(self, path: Path) -> None:
        kind = formats.detect_format(path)
        if kind is formats.TABLE:
            self._window.files.open(path)
        elif kind is formats.DEALS:
            self._window.deal_files.open(path)
        else:
            self._window.decks.open(path)

    def paste(self) -> None:
        right = self._window.right
        is_at_side = right.underMouse() or right.isAncestorOf(
            self._window.focusWidget() or self._window
        )
        self._take(QApplication.clipboard().text(), over_side=is_at_side)

    def _take_log(self, source: Path | str) -> None:
        self._window.bring_up(self._window.lab)
        self._window.workspace.lab.take_log(source)

    def _take(self, source: Path | str, *, over_side: bool = False) -> None:
        """What is pasted or dropped is a log if the lab waits for one, else a deck or table."""
        is_table = isinstance(source, Path) and formats.detect_format(source) is formats.TABLE
        for_lab = self._window.is_lab_in_view and (
            over_side or self._window.workspace.lab.options.takes_logs
        )
        if for_lab and not is_table:
            self._take_log(source)
        elif isinstance(source, Path):
            self.open(source)
        elif not self._window.deal_files.paste(source):
            self._window.decks.paste(source)

    def consider_drag(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(data.urls()[0].isLocalFile() if data.urls() else data.hasText())

    def drop(self, event: QDropEvent) -> None:
        data = event.mimeData()
        source = Path(data.urls()[0].toLocalFile()) if data.urls() else data.text()
        right = self._window.right
        over_side = right.rect().contains(right.mapFrom(self._window, event.position().toPoint()))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if len(paths) > 1 or any(map(os.path.isdir, paths)):  # A class's outputs.
            self._window.marking.take(paths)
        else:
            self._attempt(lambda _: self._take(source, over_side=over_side))
