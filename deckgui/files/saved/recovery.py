"""Each window's own copy of its table, kept for the next start.

A copy is a saved table with three more keys. Its window holds the lock beside it for as long as it
lives, and nobody reads, takes or removes a copy without that lock.
"""

import secrets
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from deckgui.core.cards import CustomCard
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.files.atomic_write import is_stale, remove_stale_drafts, write_atomically
from deckgui.files.formats import TABLE
from deckgui.files.saved.document import Document, from_json, to_json
from deckgui.files.saved.locks import try_lock
from deckgui.files.saved.records import decode, encode, read_bytes
from deckgui.files.saved.stamps import UNKNOWN
from deckgui.files.text import explaining_os_errors

_SUFFIX = TABLE.suffixes[0]
_LOCK = ".lock"
_CARDS_NAMED = 2


@dataclass(frozen=True, kw_only=True)
class Kept:
    """A window's table, with the `path` and `stamp` of the file that it last opened or saved."""

    document: Document
    path: Path | None = None
    stamp: str = UNKNOWN
    modified: bool = False


@dataclass(frozen=True, kw_only=True)
class Offer:
    """An unsaved table that no window has open."""

    file: Path
    name: str
    cards: int
    # A few of its own cards' names, since every pasted deck is called the same.
    sample: tuple[str, ...]
    changed: datetime

    @property
    def description(self) -> str:
        when = f"{self.changed.day} {self.changed:%b %Y at %H:%M}"
        such_as = f" such as {' and '.join(self.sample)}" if self.sample else ""
        return f"{self.name}, {counted(self.cards, 'card')}{such_as}, last changed {when}"


def _offer(file: Path, kept: Kept, changed: datetime) -> Offer:
    deck = kept.document.table.deck
    own = (quoted(card.name) for card in deck.counts if isinstance(card, CustomCard))
    return Offer(
        file=file,
        name=kept.path.name if kept.path else deck.name,
        cards=len(deck),
        sample=tuple(islice(own, _CARDS_NAMED)),
        changed=changed,
    )


class Copy:
    """One recovery file. A new one takes its lock when it is first written."""

    def __init__(self, file: Path, lock: BinaryIO | None = None) -> None:
        self.file = file
        self._lock = lock

    @classmethod
    def claim(cls, file: Path) -> "Copy | None":
        """Return the copy with its lock taken, or None if a window has it or it is gone."""
        with explaining_os_errors("open", file):
            lock = try_lock(file.with_suffix(_LOCK))
            if lock is None:
                return None
            copy = cls(file, lock)
            if file.exists():
                return copy
        copy.close()
        return None

    def read(self) -> Kept:
        content = decode(read_bytes(self.file))
        document = from_json(content)
        assert isinstance(content, dict)
        path = content.get("path")
        stamp = content.get("stamp")
        return Kept(
            document=document,
            path=Path(path) if isinstance(path, str) and path else None,
            stamp=stamp if isinstance(stamp, str) else UNKNOWN,
            # In doubt it is unsaved, and so is never thrown away.
            modified=content.get("modified") is not False,
        )

    def write(self, kept: Kept) -> None:
        with explaining_os_errors("make", self.file.parent):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self._lock = self._lock or try_lock(self.file.with_suffix(_LOCK))
        extras = {
            "path": kept.path and str(kept.path),
            "stamp": kept.stamp,
            "modified": kept.modified,
        }
        write_atomically(self.file, encode(to_json(kept.document) | extras))

    def erase(self) -> None:
        with explaining_os_errors("remove", self.file):
            self.file.unlink(missing_ok=True)

    def close(self) -> None:
        """Let other windows have it. Its lock file stays with it, so that all lock the same one."""
        if self._lock is None:
            return
        self._lock.close()
        self._lock = None
        with suppress(OSError):
            if not self.file.exists():
                self.file.with_suffix(_LOCK).unlink()


class RecoveryFolder:
    """The folder of recovery copies. A `problems` list gets a sentence for each unreadable one."""

    def __init__(self, settings_folder: Path) -> None:
        self.path = settings_folder / "recovery"

    def new_copy(self) -> Copy:
        return Copy(self.path / f"{secrets.token_hex(8)}{_SUFFIX}")

    def take(self, file: Path, problems: list[str]) -> tuple[Copy, Kept] | None:
        """Return a copy, now locked, and what it holds, or None if it is not to be had."""
        copy = None
        try:
            copy = Copy.claim(file)
            return None if copy is None else (copy, copy.read())
        except InputError as error:
            problem = f"A table from last time could not be reopened. {error}"
            if copy:
                with closing(copy):
                    problem += self._set_aside(file)
            problems.append(problem)
            return None

    def take_latest(self, problems: list[str]) -> tuple[Copy, Kept] | None:
        return next(filter(None, (self.take(file, problems) for file in self._files())), None)

    def offers(self, problems: list[str]) -> list[Offer]:
        """Return the unsaved copies, latest first, and remove those with nothing unsaved."""
        self._sweep()
        offers = []
        for file, changed in self._files().items():
            if (taken := self.take(file, problems)) is None:
                continue
            copy, kept = taken
            with closing(copy), suppress(InputError):
                if not kept.modified:
                    copy.erase()
                    continue
                offers.append(_offer(file, kept, changed))
        return offers

    def discard(self, offer: Offer) -> bool:
        """Remove an offered copy, unless a window has worked on it since. Return whether it did."""
        if (copy := Copy.claim(offer.file)) is None:
            return False
        with closing(copy):
            if self._files().get(offer.file) != offer.changed:
                return False
            copy.erase()
        return True

    def _files(self) -> dict[Path, datetime]:
        """Return each copy with when it last changed, latest first."""
        changed = {}
        with suppress(OSError):
            for file in self.path.glob(f"*{_SUFFIX}"):
                with suppress(OSError):  # Its window has just removed it.
                    changed[file] = datetime.fromtimestamp(file.stat().st_mtime).astimezone()
        return dict(sorted(changed.items(), key=lambda pair: pair[1], reverse=True))

    def _set_aside(self, file: Path) -> str:
        """Move an unreadable copy to where a newer version can open it, and say where."""
        aside = self.path.with_name(f"unreadable-{file.name}")
        try:
            file.replace(aside)
        except OSError:
            return ""
        return f" It was kept as {aside}."

    def _sweep(self) -> None:
        remove_stale_drafts(self.path)
        remove_stale_drafts(self.path.parent)
        with suppress(OSError, InputError):
            for lock in filter(is_stale, self.path.glob(f"*{_LOCK}")):
                if copy := Copy.claim(lock.with_suffix(_SUFFIX)):  # A lone lock goes by this.
                    copy.close()
