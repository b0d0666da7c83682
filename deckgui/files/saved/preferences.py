"""The user's preferences, which all windows share."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, TypeAlias

from deckgui.core.errors import InputError
from deckgui.files.atomic_write import write_atomically
from deckgui.files.saved.locks import locked
from deckgui.files.saved.records import decode, read_bytes
from deckgui.files.text import explaining_os_errors

MOST_RECENT = 8
ZOOMS = (80, 90, 100, 115, 130, 150, 175, 200)
THEMES = ("system", "light", "dark")


@dataclass(frozen=True, kw_only=True)
class Preferences:
    theme: str = "system"
    zoom: int = 100
    four_colours: bool = False
    reduced_motion: bool = False
    full_strength_seeds: bool = False
    geometry: str = ""
    recent: tuple[str, ...] = ()

    def with_recent(self, path: Path) -> "Preferences":
        recent = dict.fromkeys((str(path.absolute()), *self.recent))
        return replace(self, recent=tuple(recent)[:MOST_RECENT])


Update: TypeAlias = Callable[[Preferences], Preferences]


def from_json(written: object) -> Preferences:
    """Each sound value is kept, and each other takes its default."""
    if not isinstance(written, dict):
        return Preferences()
    sound = {
        each.name: written[each.name]
        for each in fields(Preferences)
        if type(written.get(each.name)) is type(each.default)
    }
    for key, allowed in (("theme", THEMES), ("zoom", ZOOMS)):
        if sound.get(key) not in allowed:
            sound.pop(key, None)
    if isinstance(recent := written.get("recent"), list):
        sound["recent"] = tuple(path for path in recent if isinstance(path, str))[:MOST_RECENT]
    return Preferences(**sound)


def file_in(folder: Path) -> Path:
    return folder / "preferences.json"


def _read(folder: Path) -> dict[str, Any]:
    with suppress(InputError):
        content = decode(read_bytes(file_in(folder)))
        if isinstance(content, dict):
            return content
    return {}


def load(folder: Path) -> Preferences:
    """This never fails."""
    return from_json(_read(folder))


def applied(updates: Sequence[Update], values: Preferences) -> Preferences:
    for each in updates:
        values = each(values)
    return values


def update(folder: Path, updates: Sequence[Update]) -> Preferences:
    """Apply these to what the file holds now. Keys from a later release stay in it."""
    if not updates:
        return load(folder)
    file = file_in(folder)
    with explaining_os_errors("save", file):
        folder.mkdir(parents=True, exist_ok=True)
        with locked(file.with_suffix(".lock")):
            written = _read(folder)
            values = applied(updates, from_json(written))
            write_atomically(file, json.dumps(written | asdict(values), indent=1).encode())
    return values
