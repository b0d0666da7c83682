"""Bridge deals in and out."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from deckgui.ui.shell.exporting import Exporter
from deckgui.ui.state.workspace import Workspace


class DealFiles:
    def __init__(self, workspace: Workspace, exporter: Exporter, window: QWidget) -> None:
        self._workspace = workspace

    def open(self, path: Path) -> None:
        """A file for which `formats.opened_as` gives `formats.DEALS`."""

    def paste(self, text: str) -> bool:
        """Returns whether the text is taken for deals, and so is no deck list."""
        return False
