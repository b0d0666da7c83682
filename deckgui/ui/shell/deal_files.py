"""Sets of deals in and out, and asking how many to deal.

Readers and writers are imported at first need, since most starts need none.
"""

from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from deckgui.core.deal_set import MAX_BOARDS, DealSet, is_bridge_deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.words import counted
from deckgui.files import formats
from deckgui.files.formats import Format
from deckgui.files.saved.document import Document
from deckgui.ui.shell.exporting import Exporter
from deckgui.ui.state.deal_sets import USUAL_COUNT, deals_to_export
from deckgui.ui.state.workspace import Workspace


class DealFiles:
    def __init__(self, workspace: Workspace, exporter: Exporter, window: QWidget) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._exporter = exporter
        self._window = window

    def open(self, path: Path) -> None:
        """A file for which `formats.opened_as` gives `formats.DEALS`."""
        from deckgui.files.bridge.reading import open_deals

        self._take(open_deals(path), path.absolute())

    def paste(self, text: str) -> bool:
        """Returns whether the text is taken for deals, and so is no deck list."""
        from deckgui.files.bridge.reading import holds_deals, read_deals

        if is_deals := holds_deals(text):
            self._take(read_deals(text, "Pasted."))
        return is_deals

    def export(self, kind: Format) -> None:
        from deckgui.files.bridge.writing import bridge_file, text_file

        def content(_: Path) -> Job[bytes]:
            now = self._document.in_turn
            if (deals := deals_to_export(now)) is None:
                raise InputError("There is no set of deals, and no bridge deal on the table.")
            if kind is formats.TEXT:
                return text_file(deals, now.table.deck, now.settings.notation)
            return bridge_file(deals, now.table.deck, kind)

        self._exporter.export("deals" if kind is formats.TEXT else "boards", [kind], content)

    def deal_some(self) -> None:
        deal_set = self._document.value.deal_set
        count = len(deal_set.boards) if deal_set else USUAL_COUNT
        count, is_chosen = QInputDialog.getInt(
            self._window, "Deal a set", "How many deals like this?", count, 1, MAX_BOARDS
        )
        if is_chosen:
            self._workspace.deal_sets.deal(count)

    def _take(self, reading: Job[DealSet], path: Path | None = None) -> None:
        from deckgui.files.bridge.reading import in_deck

        def job(now: Document) -> Job[DealSet]:
            read = yield from reading
            return in_deck(read, now.table.deck) if is_bridge_deck(now.table.deck) else read

        def show(read: DealSet) -> None:
            keeps_deck = is_bridge_deck(self._document.in_turn.table.deck)
            if keeps_deck or self._workspace.dealer.may_leave_deck():
                self._workspace.deal_sets.take(read)
                self._workspace.messages.tell(f"Opened {counted(len(read.boards), 'board')}.")
                if path:
                    self._workspace.preferences.add_recent(path)

        self._document.ask(lambda now: self._document.queue.hold(job(now), show))
