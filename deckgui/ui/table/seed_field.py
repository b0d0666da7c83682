"""The Seed field of the toolbar."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit

from deckgui.ui.document.bindings import link
from deckgui.ui.document.open_document import OpenDocument


class SeedField(QLineEdit):
    """Edits the document's `seed`, which the next shuffle reads. Enter shuffles."""

    def __init__(self, document: OpenDocument, shuffle: QAction) -> None:
        super().__init__(placeholderText="a new one")
        self.setAccessibleName("Seed")
        self.setToolTip(
            "The same seed gives the same order. Leave it empty to draw one; n means no shuffle."
        )
        link(document, "seed", self)
        self.returnPressed.connect(shuffle.trigger)
