"""This window's recovery copy, and the list of those that closed windows left."""

from PySide6.QtCore import QObject, QTimer, Signal

from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.files.saved.recovery import Copy, Kept, Offer, RecoveryFolder
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.messages import Messages
from deckgui.ui.worker import Runner

# Typing is written in one go, and yet a kill loses under a second of it.
_KEEP_AFTER_MS = 700


class Autosave(QObject):
    """Writes a recovery copy after each change. With no `folder`, or no change, there is none."""

    offers_changed = Signal()

    def __init__(
        self,
        document: OpenDocument,
        messages: Messages,
        folder: RecoveryFolder | None,
        copy: Copy | None,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._messages = messages
        self._folder = folder
        self._copy = copy or (folder.new_copy() if folder else None)
        self._is_dirty = False
        self._warned = False
        self.offers: list[Offer] = []
        self._writer = Runner(self)
        self._writer.failed.connect(self._warn_once)
        self._reader = Runner(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep)
        document.changed.connect(lambda: self._keep_soon())
        # At once: an old copy of a table that was just saved would be offered over the new.
        document.file_changed.connect(lambda: self._keep_soon(after_ms=0))

    def find_offers(self) -> None:
        if (folder := self._folder) is None:
            return
        problems: list[str] = []

        def show(offers: list[Offer]) -> None:
            self.offers = offers
            self.offers_changed.emit()
            if problems:
                self._messages.refuse(InputError("\n".join(problems)))

        self._reader.settle()  # It holds the lock of whichever copy it is reading.
        self._reader.start(at_once(lambda: folder.offers(problems)), show)

    def take(self, offer: Offer) -> Kept:
        """Make that copy this window's own, leaving its present one to be offered.

        For the step whose turn it is, which must then show what is returned.
        """
        folder = self._folder
        assert folder is not None
        self._reader.settle()
        self.flush()
        problems: list[str] = []
        taken = self._reader.wait_for(at_once(lambda: folder.take(offer.file, problems)))
        if taken is None:
            self.find_offers()
            raise InputError("\n".join(problems) or _taken_by_another(offer))
        self._change_copy(taken[0])
        return taken[1]

    def set_aside(self) -> None:
        """Leave the present copy to be offered, and go on with a new one."""
        if self._folder:
            self.flush()
            self._change_copy(self._folder.new_copy())

    def discard(self, offer: Offer) -> None:
        folder = self._folder
        assert folder is not None
        self._reader.settle()
        discarded = self._reader.wait_for(at_once(lambda: folder.discard(offer)))
        self.find_offers()
        if not discarded:
            raise InputError(_taken_by_another(offer))

    def flush(self) -> None:
        """Block until the copy is up to date. Raises InputError if it cannot be."""
        self._timer.stop()
        self._writer.settle()
        if self._copy and self._is_dirty:
            self._copy.write(self._kept())
        self._is_dirty = False

    def forget_changes(self) -> None:
        """Take the unsaved changes out of the copy, since the user has discarded them."""
        self._timer.stop()
        self._writer.settle()
        self._is_dirty = False
        document = self._document
        if self._copy and document.saved:
            self._copy.write(
                Kept(document=document.saved, path=document.path, stamp=document.stamp)
            )
        elif self._copy:
            self._copy.erase()

    def release(self) -> None:
        """Unlock the copy, so that another window may have it."""
        self._timer.stop()
        self._writer.settle()
        if self._copy:
            self._copy.close()
        self._copy = None

    def _change_copy(self, copy: Copy) -> None:
        self.release()
        self._copy = copy
        self.find_offers()

    def _kept(self) -> Kept:
        document = self._document
        return Kept(
            document=document.value,
            path=document.path,
            stamp=document.stamp,
            modified=document.modified,
        )

    def _keep_soon(self, *, after_ms: int = _KEEP_AFTER_MS) -> None:
        if self._copy is None:
            return
        self._is_dirty = True
        if not self._timer.isActive() or after_ms < self._timer.remainingTime():
            self._timer.start(after_ms)

    def _keep(self) -> None:
        copy = self._copy
        if self._writer.busy:
            self._timer.start(_KEEP_AFTER_MS)
        elif copy:
            kept = self._kept()
            self._is_dirty = False
            self._writer.start(at_once(lambda: copy.write(kept)), lambda _: None)

    def _warn_once(self, error: InputError) -> None:
        self._is_dirty = True
        if not self._warned:
            self._warned = True
            self._messages.refuse(InputError(f"This table will not be reopened next time. {error}"))


def _taken_by_another(offer: Offer) -> str:
    return f"Another window has taken up {offer.name}."
