"""Bringing a deck in: from a file, from pasted text, or from its measurements."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.files.decks.opening import sheet_from_file, sheet_from_text, with_source
from deckgui.files.decks.sheet import Sheet
from deckgui.files.saved.document import Document
from deckgui.ui.deck_editor.choose_dialog import ChooseDeck
from deckgui.ui.deck_editor.preview import PreviewDeck
from deckgui.ui.document.steps import Steps, in_worker
from deckgui.ui.workspace import Workspace


class DeckImporter:
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        self._workspace = workspace
        self._window = window

    def choose(self) -> None:
        dealer = self._workspace.dealer
        dialog = ChooseDeck(self._workspace.document.value, self._window)
        dialog.accepted.connect(lambda: dealer.use_deck(dialog.recipe(), dialog.hand_size))
        dialog.open()

    def open(self, path: Path) -> None:
        self._preview(lambda: sheet_from_file(path), path)

    def paste(self, text: str) -> None:
        if not text.strip():
            raise InputError("There is no text to paste; copy a deck list first.")
        self._preview(lambda: sheet_from_text(text), None)

    def _preview(self, read: Callable[[], Sheet], path: Path | None) -> None:
        def step(now: Document) -> Steps[None]:
            sheet = yield from in_worker(at_once(read))
            dialog = PreviewDeck(sheet, now.table.deck, self._window)
            dialog.accepted.connect(lambda: self._use(dialog, path))
            dialog.open()

        self._workspace.document.submit(step)

    def _use(self, dialog: PreviewDeck, path: Path | None) -> None:
        dealer = self._workspace.dealer
        read = dialog.read
        if dialog.updates_deck:
            dealer.edit_deck(read.listed.with_cells_of)
        elif path and dialog.as_in_the_file:
            deck = with_source(read.deck, path, dialog.sheet)
            dealer.use_deck(lambda: deck)
        else:
            dealer.use_deck(lambda: read.deck)
        if path:
            self._workspace.preferences.add_recent(path)
