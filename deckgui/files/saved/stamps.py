"""Opening and saving a table so that a change made to its file by someone else is noticed.

A stamp is a digest of the file's bytes. Times would not do: copying keeps them, and syncing moves
them with no change.
"""

import hashlib
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.files.atomic_write import remove_stale_drafts
from deckgui.files.saved.document import Document, from_json, save
from deckgui.files.saved.records import decode, read_bytes
from deckgui.files.text import explaining_os_errors

# A session in format 1 did not record what its file held.
UNKNOWN = ""


class OnDisk(Enum):
    SAME = auto()
    CHANGED = auto()
    MISSING = auto()


def _stamp(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def open_stamped(path: Path) -> tuple[Document, str]:
    data = read_bytes(path)
    document = from_json(decode(data))
    remove_stale_drafts(path.parent)
    return document, _stamp(data)


def save_stamped(document: Document, path: Path) -> str:
    return _stamp(save(document, path))


def compare(path: Path, stamp: str, saved: Document | None) -> OnDisk:
    """Return whether the file still has this stamp, or still holds the `saved` table."""
    with explaining_os_errors("read", path):
        if not path.exists():
            return OnDisk.MISSING
    remove_stale_drafts(path.parent)
    with suppress(InputError):  # What cannot be read is not what was saved.
        data = read_bytes(path)
        if _stamp(data) == stamp or from_json(decode(data)) == saved:
            return OnDisk.SAME
    return OnDisk.CHANGED
