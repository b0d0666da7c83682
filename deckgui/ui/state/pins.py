"""The owner of the pinned answers and their comparison."""

from PySide6.QtCore import QObject, Signal

from deckgui.ui.state.controller import Controller
from deckgui.ui.state.document import OpenDocument
from deckgui.ui.state.messages import Messages
from deckgui.ui.state.odds import OddsController


class PinBoard(Controller):
    showing_changed = Signal()

    def __init__(
        self, document: OpenDocument, odds: OddsController, messages: Messages, parent: QObject
    ) -> None:
        super().__init__(parent)
        # Whether the comparison stands in the place of the present answer.
        self.showing = False

    def start(self) -> None:
        """Called after the first paint."""
