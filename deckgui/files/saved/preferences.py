"""The user's preferences, which all windows share."""

from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from deckgui.core.errors import InputError
from deckgui.files.saved.records import decode, read_bytes

MOST_RECENT = 8
ZOOMS = (80, 90, 100, 115, 130, 150, 175, 200)
THEMES = ("system", "light", "dark")


@dataclass(frozen=True, kw_only=True)
class Preferences:
    theme: str = "system"
    zoom: int = 100
    four_colours: bool = False
    reduced_motion: bool = False
    geometry: str = ""
    recent: tuple[str, ...] = ()

    def with_recent(self, path: Path) -> "Preferences":
        recent = dict.fromkeys((str(path.absolute()), *self.recent))
        return replace(self, recent=tuple(recent)[:MOST_RECENT])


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
    if isinstance(recent := written.get("recent"), list | tuple):
        sound["recent"] = tuple(path for path in recent if isinstance(path, str))[:MOST_RECENT]
    return Preferences(**sound)


def old_file(folder: Path) -> Path:
    """Return the file in which the preferences were kept before QSettings."""
    return folder / "preferences.json"


def read_old_file(folder: Path) -> dict[str, Any]:
    """Return what that file holds, or nothing if it is missing or damaged."""
    with suppress(InputError):
        content = decode(read_bytes(old_file(folder)))
        if isinstance(content, dict):
            return content
    return {}
