"""The few words, above the table, that say what Shuffle, Deal, Sort or Gather just did."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from deckgui.ui.document.open_document import Part
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.workspace import Workspace


class LastMove(Notice):
    """Tells what motion cannot: with the deck face down, or motion reduced, no card flies."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setWordWrap(False)
        self.setMargin(0)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        workspace.messages.moved.connect(lambda words: self.say(words, "reading"))
        workspace.document.watch(self.clear, Part.DECK, Part.ORDER, Part.HANDS)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the words whole or not at all."""
        if self.fontMetrics().horizontalAdvance(self.text()) <= self.contentsRect().width():
            super().paintEvent(event)
