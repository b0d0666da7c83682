"""The controllers that need the odds' engines, made together since they follow one another."""

from PySide6.QtCore import QObject

from deckgui.ui.deal_sets.controller import DealSets
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.messages import Messages
from deckgui.ui.odds.blackjack_gains import BlackjackGains
from deckgui.ui.odds.controller import OddsController
from deckgui.ui.odds.games import GameChooser
from deckgui.ui.odds.table_odds import TableOdds
from deckgui.ui.pins.controller import PinsController


class OddsState:
    def __init__(self, document: OpenDocument, messages: Messages, parent: QObject) -> None:
        self.odds = OddsController(document, messages, parent)
        self.games = GameChooser(document, messages)
        self.table_odds = TableOdds(document, parent)
        self.blackjack_gains = BlackjackGains(document, parent)
        self.pins = PinsController(document, self.odds, messages, parent)
        self.deal_sets = DealSets(document, self.odds, messages, parent)

    def start(self) -> None:
        """Start their first runs, once the panels are there to hear the answers."""
        self.odds.start()
        self.table_odds.start()
        self.blackjack_gains.start()
        self.pins.start()
