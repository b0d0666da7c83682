"""The owner of the set of deals."""

from PySide6.QtCore import QObject

from deckgui.ui.state.document import OpenDocument
from deckgui.ui.state.messages import Messages
from deckgui.ui.state.odds import OddsController


class DealSets(QObject):
    def __init__(
        self, document: OpenDocument, odds: OddsController, messages: Messages, parent: QObject
    ) -> None:
        super().__init__(parent)
