"""Opening, saving and recovering tables.

Each is one step among the changes to the table, and keeps its turn through its prompts and its
writing. So nothing can come between a table and the file that it is tied to.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.files import formats
from deckgui.files.saved import stamps
from deckgui.files.saved.document import Document, Settings, blank_document
from deckgui.files.saved.recovery import Kept, Offer
from deckgui.files.saved.stamps import OnDisk
from deckgui.files.saved.work import (
    Work,
    displaces_deal_set,
    displaces_own_deck,
    drops_edited_set,
    holds_typed_text,
    holds_work,
    work_replaced,
)
from deckgui.files.text import is_reachable
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.request import Request
from deckgui.ui.document import prompts
from deckgui.ui.document.prompts import Reply
from deckgui.ui.document.steps import Declined, Edit, Steps, in_worker
from deckgui.ui.shell.examples import lesson_title
from deckgui.ui.widgets.file_chooser import FileChooser
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

T = TypeVar("T")


class FileActions:
    def __init__(self, workspace: Workspace, chooser: FileChooser, window: QWidget) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._autosave = workspace.autosave
        self._chooser = chooser
        self._window = window
        self._disk = Runner(window)
        # As it was set up. Until it is changed, it is nobody's work.
        self._example: Document | None = None
        workspace.document.may_lose = self._may_lose

    def new(self) -> None:
        def step(now: Document) -> None:
            if self._may_replace_table(now):
                self._document.load(Kept(document=blank_document()))

        self._document.submit(step)

    def open(self, path: Path) -> None:
        path = path.absolute()

        def step(now: Document) -> Steps[None]:
            opened = yield from in_worker(at_once(lambda: _read(path)))
            stamp = self._document.stamp
            if not self._may_replace_table(now):
                return
            if self._document.stamp != stamp:  # The prompt saved, and perhaps to this very file.
                opened = self._off_thread(lambda: _read(path))
            self._document.load(opened)
            self._workspace.preferences.add_recent(path)

        self._document.submit(step)

    def save(self, *, ask_where: bool = False) -> None:
        def step(now: Document) -> None:
            (self._save_as if ask_where else self._save)(now)

        self._document.submit(step, cancellable=False)

    def check_file(self) -> None:
        """Check whether the file of a table from last time has changed since."""
        self._document.submit(self._check_file, cancellable=False)

    def recover(self, offer: Offer) -> None:
        def step(_: Document) -> None:
            kept = self._autosave.take(offer)
            self._document.load(kept)
            self._check_file(kept.document)

        self._document.finish_typing()
        self._document.submit(step)

    def discard(self, offer: Offer) -> None:
        if prompts.wants_to_discard(self._window, offer.description):
            self._document.submit(lambda _: self._autosave.discard(offer))

    def take_example(self, example: Edit, now: Document) -> Steps[None]:
        """Put an example in the table's place, with no file, so that Save cannot overwrite one."""
        if self._document.path or self._has_own_questions(now):
            may_go = self._may_replace_table(now)
        else:
            may_go = self._may_lose(work_replaced(now, Document()), now)
        if not may_go:
            raise Declined
        self._document.leaving.emit()
        self._document.mark_saved(None, path=None)
        self._example = yield replace(example, is_confirmed=True)

    def may_close(self) -> bool:
        """Return whether to close. An unnamed table needs no prompt if it can be kept."""
        now = self._document.value
        gone = self._notice_if_gone()
        if self._document.path and self._document.modified:
            reply = self._ask_about_changes(now, gone=gone)
            with suppress(InputError):  # The work is in its file, or is not wanted.
                if reply is Reply.DISCARD:
                    self._autosave.forget_changes()
                else:
                    self._autosave.flush()
            return reply is not Reply.CANCEL
        try:
            self._autosave.flush()
        except InputError:
            return self._may_replace_table(now)
        return True

    def _has_own_questions(self, now: Document) -> bool:
        """Whether the user has pinned or typed any that no example brought."""
        if now.pins and not lesson_title(now.pins):
            return True
        brought = [_texts(pin.request) for pin in now.pins]
        if self._example:
            brought.append(_texts(self._example.settings))
        return _texts(now.settings) not in brought and holds_typed_text(now)

    def _off_thread(self, work: Callable[[], T]) -> T:
        return self._disk.wait_for(at_once(work))

    def _notice_if_gone(self) -> bool:
        """Return whether the file has gone, and if so count this only copy as unsaved."""
        document = self._document
        path = document.path
        if path is None or self._off_thread(lambda: is_reachable(path)):
            return False
        document.mark_saved(None, path=path, stamp=document.stamp)
        return True

    def _ask_about_changes(self, now: Document, *, gone: bool, work: Work | None = None) -> Reply:
        """Ask whether to save, and do so. SAVE means that the work is now in its file."""
        reply = prompts.ask_to_save(self._window, self._document.path, work=work, gone=gone)
        if reply is not Reply.SAVE:
            return reply
        try:
            return Reply.SAVE if self._save(now) else Reply.CANCEL
        except InputError as error:
            self._workspace.messages.refuse(error)
            return Reply.CANCEL

    def _may_replace_table(self, now: Document) -> bool:
        gone = self._notice_if_gone()
        if now == self._document.saved:
            return True
        if self._document.path is None and (now == self._example or not holds_work(now)):
            return True
        return self._ask_about_changes(now, gone=gone) is not Reply.CANCEL

    def _may_lose(self, work: Work, now: Document) -> bool:
        """Return whether this work may go, asking unless the table's file holds it."""
        gone = self._notice_if_gone()
        unsaved = work.missing_from(self._document.saved)
        return (
            not unsaved or self._ask_about_changes(now, gone=gone, work=unsaved) is not Reply.CANCEL
        )

    def _compare(self, path: Path) -> OnDisk:
        stamp = self._document.stamp
        saved = self._document.saved
        return self._off_thread(lambda: stamps.compare(path, stamp, saved))

    def _check_file(self, now: Document) -> None:
        document = self._document
        path = document.path
        if path is None:
            return
        modified = now != document.saved
        if modified and document.stamp == stamps.UNKNOWN:
            return  # There is nothing to compare the file with. Save will ask.
        found = self._compare(path)
        if found is OnDisk.SAME:
            return
        document.mark_saved(None, path=path, stamp=document.stamp)
        if found is OnDisk.MISSING:
            raise InputError(f"{path.name} is no longer in {path.parent}. Save to keep this copy.")
        if prompts.wants_the_file(self._window, path.name, modified=modified):
            opened = self._off_thread(lambda: _read(path))
            if modified:
                self._autosave.set_aside()
            document.load(opened)

    def _save(self, now: Document) -> bool:
        """Save the table to its file, and return whether that was done."""
        path = self._document.path
        if path is None:
            return self._save_as(now)
        if not self._off_thread(lambda: is_reachable(path.parent)):  # As with a stick pulled out.
            return self._save_as(now, Path.home() / path.name)
        reply = self._ask_to_overwrite(now, path)
        if reply is Reply.SAVE_AS:
            return self._save_as(now, path.with_stem(f"{path.stem} (copy)"))
        return reply is Reply.REPLACE and self._write(now, path)

    def _ask_to_overwrite(self, now: Document, path: Path) -> Reply:
        """Ask before overwriting, if the file holds work that the table does not."""
        found = self._compare(path)
        if found is OnDisk.MISSING:
            return Reply.REPLACE
        if found is OnDisk.CHANGED:
            certain = self._document.stamp != stamps.UNKNOWN
            return prompts.ask_to_replace(self._window, path.name, certain=certain)
        saved = self._document.saved or self._off_thread(lambda: _read(path)).document
        if displaces_own_deck(saved.table.deck, now.table.deck):
            return prompts.ask_to_replace_deck(self._window, path.name, saved.table.deck)
        # A table that was read just now shares no deals with the window's, edited or not.
        drops_edits = saved is self._document.saved and drops_edited_set(
            saved.deal_set, now.deal_set
        )
        if saved.deal_set and (drops_edits or displaces_deal_set(saved.deal_set, now.deal_set)):
            return prompts.ask_to_replace_set(self._window, path.name, saved.deal_set, now.deal_set)
        return Reply.REPLACE

    def _save_as(self, now: Document, suggestion: Path | None = None) -> bool:
        own = self._document.path
        unnamed = self._chooser.folder() / f"table{formats.TABLE.suffixes[0]}"
        path = self._chooser.to_save(
            "Save the table", suggestion or own or unnamed, [formats.TABLE]
        )
        if path is None:
            return False
        # The dialog has asked about replacing a file, but knows nothing of changes to one's own.
        return self._save(now) if path == own else self._write(now, path)

    def _write(self, document: Document, path: Path) -> bool:
        stamp = self._off_thread(lambda: stamps.save_stamped(document, path))
        self._document.mark_saved(document, path=path, stamp=stamp)
        self._workspace.preferences.add_recent(path)
        self._workspace.messages.tell(f"Saved {path.name}.")
        return True


def _texts(asked: Settings | Request) -> tuple[str, str, str]:
    if isinstance(asked, Request):
        return write_term(asked.question), write_term(asked.given), asked.deal.text
    return asked.question, asked.given, asked.piles


def _read(path: Path) -> Kept:
    document, stamp = stamps.open_stamped(path)
    return Kept(document=document, path=path, stamp=stamp)
