"""What the question says of the cards on the table."""

from PySide6.QtCore import QObject, Signal

from deckgui.ui.state.document import OpenDocument


class Insight(QObject):
    changed = Signal()

    def __init__(self, document: OpenDocument, parent: QObject) -> None:
        super().__init__(parent)
        # One for each hand on the table, or none yet: words such as "16 points".
        self.captions: tuple[str, ...] = ()
        # Cards that are lit up.
        self.outs: frozenset[int] = frozenset()

    def start(self) -> None:
        """Called after the first paint."""
