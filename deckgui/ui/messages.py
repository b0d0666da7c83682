"""What the window has to tell the user."""

from PySide6.QtCore import QObject, Signal

from deckgui.core.errors import InputError


class Messages(QObject):
    # A problem stays in view until an empty one withdraws it. News shows for a moment.
    problem = Signal(str)
    news = Signal(str)
    # What Shuffle, Deal, Sort or Gather has just done. It is true until the table changes.
    moved = Signal(str)

    def refuse(self, error: InputError) -> None:
        self.problem.emit(str(error))

    def withdraw(self) -> None:
        self.problem.emit("")

    def tell(self, text: str) -> None:
        self.news.emit(text)
