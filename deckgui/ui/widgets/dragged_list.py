"""A list whose rows are put in order by dragging, by buttons or by keys."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from deckgui.ui.widgets.controls import button


class DraggedList(QListWidget):
    """Asks for its current row to be moved, and leaves the moving to its owner.

    The owner lays out the buttons `up` and `down`, whose keys work anywhere in its window.
    """

    move_asked = Signal(int)

    def __init__(self, name: str, owner: QWidget) -> None:
        super().__init__(owner)
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.up = button("Move up", lambda: self._ask_by(-1), "Or drag it (Alt+Up)")
        self.down = button("Move down", lambda: self._ask_by(1), "Or drag it (Alt+Down)")
        QShortcut(QKeySequence("Alt+Up"), owner).activated.connect(self.up.click)
        QShortcut(QKeySequence("Alt+Down"), owner).activated.connect(self.down.click)
        self.currentRowChanged.connect(self._offer_moves)

    def display(self, texts: list[str], current: int) -> None:
        """Show these rows, with no signal and no change to the scrolling."""
        with QSignalBlocker(self):
            while self.count() > len(texts):
                self.takeItem(self.count() - 1)
            self.addItems(texts[self.count() :])
            for at, text in enumerate(texts):
                self.item(at).setText(text)
            self.setCurrentRow(max(0, min(current, len(texts) - 1)))
        self._offer_moves()

    def _offer_moves(self) -> None:
        self.up.setEnabled(self.currentRow() > 0)
        self.down.setEnabled(self.currentRow() < self.count() - 1)

    def _ask_by(self, places: int) -> None:
        self.move_asked.emit(self.currentRow() + places)
        if not self.up.hasFocus() and not self.down.hasFocus():
            self.setFocus()

    def dropEvent(self, event: QDropEvent) -> None:
        y = event.position().y()
        others = (at for at in range(self.count()) if at != self.currentRow())
        above = sum(self.visualItemRect(self.item(at)).center().y() < y for at in others)
        event.setDropAction(Qt.DropAction.IgnoreAction)  # Or Qt would remove the row.
        event.accept()
        self.stopAutoScroll()
        self.setState(QListWidget.State.NoState)
        if above != self.currentRow():
            self.move_asked.emit(above)
