"""Writing a file atomically: to a temporary draft beside it, which then replaces it."""

import os
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from deckgui.files.text import explaining_os_errors

_DRAFT = re.compile(r"\.deckgui-[0-9a-f]{16}\.tmp")
# The first release wrote its draft inside a temporary folder.
_DRAFT_FOLDER = re.compile(r"\.deckgui-[a-z0-9_]{8}")
# A draft in use is seconds old at most.
_STALE_SECONDS = 60
# Windows refuses to replace a file for the moment that another program is reading it.
_REPLACE_RETRIES = 10 if os.name == "nt" else 0
_RETRY_SECONDS = 0.02


def is_stale(path: Path) -> bool:
    """Return whether a temporary file is too old for a running program to be using it."""
    return time.time() - path.lstat().st_mtime > _STALE_SECONDS


def remove_stale_drafts(folder: Path) -> None:
    """Delete the drafts that killed saves left in a folder. This never fails."""
    with suppress(OSError):
        for path in folder.glob(".deckgui-*"):
            with suppress(OSError):
                if path.is_symlink() or not is_stale(path):
                    continue
                if _DRAFT.fullmatch(path.name):
                    path.unlink()
                elif _DRAFT_FOLDER.fullmatch(path.name):
                    (path / "draft").unlink(missing_ok=True)
                    path.rmdir()


def _replace(draft: Path, target: Path) -> None:
    for _ in range(_REPLACE_RETRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_RETRY_SECONDS)
    draft.replace(target)


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that, whatever happens, it holds all of the old data or all of the new.

    The draft is not from `tempfile`. On Windows that retries all but forever where writing is
    denied, and what it makes stays private to its owner once it is moved.
    """
    with explaining_os_errors("save", path):
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("the file is read-only")
        remove_stale_drafts(target.parent)
        draft = target.parent / f".deckgui-{secrets.token_hex(8)}.tmp"
        file = draft.open("xb")
        try:
            with file:
                with suppress(OSError):  # There is no old file, or this disk has no permissions.
                    draft.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
