"""Moving cards by hand."""

from deckgui.ui.state.dealer import Dealer
from deckgui.ui.state.document import OpenDocument
from deckgui.ui.state.messages import Messages


class Player:
    def __init__(self, document: OpenDocument, dealer: Dealer, messages: Messages) -> None:
        self._document = document
