"""What the dialogs that end in a deck share."""

from PySide6.QtWidgets import QWidget

from deckgui.core.errors import InputError
from deckgui.ui.widgets.dialog import Dialog, Standard, add_primary
from deckgui.ui.widgets.notices import Notice


class DeckDialog(Dialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.notice = Notice()
        self.buttons = self.button_box(Standard.Cancel)
        self.use = add_primary(self.buttons, "Use this deck")

    def refuse(self, error: InputError) -> None:
        self.notice.say(str(error))
        self.use.setEnabled(False)
