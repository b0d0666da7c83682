"""Pin, Vary, and the pinned answers."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from deckgui.ui.state.workspace import Workspace


class PinBar(QWidget):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.hide()
