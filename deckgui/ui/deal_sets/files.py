"""Opening, pasting and exporting sets of deals."""

from pathlib import Path

from deckgui.core.deal_set import DealSet, is_bridge_deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, at_once
from deckgui.files import formats
from deckgui.files.bridge.reading import holds_deals, map_to_deck, open_deals, read_deals
from deckgui.files.bridge.writing import describe_losses, export_boards, export_deals_as_text
from deckgui.files.formats import Format
from deckgui.files.saved.document import Document
from deckgui.odds.table.edited_boards import misfit_notes
from deckgui.ui.deal_sets.exportable import deals_to_export
from deckgui.ui.document.steps import Steps, in_worker
from deckgui.ui.shell.exporting import Exporter
from deckgui.ui.workspace import Workspace


class DealFiles:
    def __init__(self, workspace: Workspace, exporter: Exporter) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._exporter = exporter

    def open(self, path: Path) -> None:
        """Open a bridge file as the set of deals."""
        self._take(open_deals(path), path.absolute())

    def paste(self, text: str) -> bool:
        """Open the text if it holds deals, and return whether it does."""
        if is_deals := holds_deals(text):
            self._take(read_deals(text, "Pasted."))
        return is_deals

    def export(self, kind: Format) -> None:
        # Refused before a file is chosen. The writer checks again, in its turn.
        if kind is not formats.TEXT and (shown := self._document.value.deal_set):
            shown.check_whole()

        def content(now: Document) -> Job[bytes]:
            if (deals := deals_to_export(now)) is None:
                raise InputError("There is no set of deals, and no bridge deal on the table.")
            if kind is formats.TEXT:
                return export_deals_as_text(deals, now.table.deck, now.settings.notation)
            return export_boards(deals, now.table.deck, kind)

        def notes(now: Document) -> list[str]:
            """Return what the file lacks."""
            if (deals := now.deal_set) is None:
                return []
            found = [*misfit_notes(deals, now.table.deck), describe_losses(deals, kind)]
            if deals.is_being_edited_on(now.table):
                found.append(f"{deals.named([deals.board])} lacks the moves on the table.")
            return found

        def write(now: Document, path: Path) -> Steps[None]:
            lacking = yield from in_worker(at_once(lambda: notes(now)))
            yield from self._exporter.write(path, content(now), lacking)

        if path := self._exporter.choose("deals" if kind is formats.TEXT else "boards", [kind]):
            self._document.submit(lambda now: write(now, path))

    def _take(self, reading: Job[DealSet], path: Path | None = None) -> None:
        def job(now: Document) -> Job[DealSet]:
            read = yield from reading
            return map_to_deck(read, now.table.deck) if is_bridge_deck(now.table.deck) else read

        def step(now: Document) -> Steps[None]:
            yield from self._workspace.deal_sets.take((yield from in_worker(job(now))), now)
            if path:
                self._workspace.preferences.add_recent(path)

        self._document.submit(step)
