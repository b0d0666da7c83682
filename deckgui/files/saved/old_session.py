"""Format 1 kept one table and the preferences together, in `session.json`."""

import json
from contextlib import suppress
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.files.atomic_write import write_atomically
from deckgui.files.saved import preferences
from deckgui.files.saved.records import decode, read_bytes
from deckgui.files.saved.recovery import RecoveryFolder
from deckgui.files.text import explaining_os_errors


def take_over_session(folder: Path) -> None:
    """Move a session's preferences to their own file, and make the rest a recovery copy."""
    session = folder / "session.json"
    with explaining_os_errors("read", session):
        if not session.exists():
            return
    content = None
    with suppress(InputError):  # The damage is reported when the copy is read.
        content = decode(read_bytes(session))
    file = preferences.old_file(folder)
    if isinstance(content, dict) and not file.exists():
        write_atomically(file, json.dumps(content.get("preferences")).encode())
    copy = RecoveryFolder(folder).new_copy()
    # It is not found if another window, starting too, has moved it.
    with explaining_os_errors("move", session), suppress(FileNotFoundError):
        copy.file.parent.mkdir(exist_ok=True)
        session.replace(copy.file)
