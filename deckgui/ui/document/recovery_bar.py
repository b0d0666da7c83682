"""The bar that offers the unsaved tables that closed windows left behind."""

from PySide6.QtWidgets import QFrame

from deckgui.core.words import counted
from deckgui.files.saved.recovery import Offer
from deckgui.ui.document.saving import FileActions
from deckgui.ui.widgets.controls import ChoiceBox, button, label
from deckgui.ui.widgets.layouts import row
from deckgui.ui.workspace import Workspace


class RecoveryBar(QFrame):
    def __init__(self, workspace: Workspace, files: FileActions) -> None:
        super().__init__()
        self._autosave = workspace.autosave
        self._messages = workspace.messages
        self._asked_for = False
        self.setProperty("role", "note")
        self.caption = label()
        self.tables = ChoiceBox[Offer]("Unsaved tables", characters=16)
        self.open = button(
            "Open",
            lambda: files.recover(self.tables.value()),
            "Show it here. If the present table is unsaved, it takes its place in this list",
        )
        self.discard = button("Discard…", lambda: files.discard(self.tables.value()))
        self.later = button("Later", self.hide, "File ▸ Unsaved tables brings this back")
        parts = (self.caption, self.tables, self.open, self.discard, self.later)
        layout = row(*parts, grow=self.tables)
        layout.setContentsMargins(8, 4, 4, 4)
        self.setLayout(layout)
        self.hide()
        self._autosave.offers_changed.connect(self._show_offers)

    def look_again(self) -> None:
        self._asked_for = True
        self._autosave.find_offers()

    def _show_offers(self) -> None:
        offers = self._autosave.offers
        self.caption.setText(f"{counted(len(offers), 'unsaved table')} from earlier:")
        self.tables.offer((offer, offer.description) for offer in offers)
        self.setVisible(bool(offers))
        if self._asked_for and offers:
            self.tables.setFocus()
        elif self._asked_for:
            self._messages.tell("No closed window has left an unsaved table.")
        self._asked_for = False
