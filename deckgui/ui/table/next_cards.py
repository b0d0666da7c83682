"""The cards that may come next, each with its chance."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from deckgui.ui.state.workspace import Workspace


class NextCards(QWidget):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.hide()
