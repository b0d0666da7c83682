"""The files that a class handed in, and their text."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.files.text import explained, guess_encoding
from deckgui.marking.reading import NOT_OUTPUT

MAX_FILES = 5000
_LEFT_BY_SYSTEMS = {"__macosx", "thumbs.db", "desktop.ini"}
MAX_BYTES = 100_000  # A deck printed at each of its swaps, in words, is half of this.
_SOURCE_SUFFIXES = {".c", ".h", ".cc", ".cpp", ".py", ".java", ".r"}


def _natural(path: Path) -> list[str | int]:
    """student2 comes before student10."""
    parts = re.split("([0-9]+)", path.name.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


def _listed(name: str, path: Path, levels: int = 2) -> Iterator[tuple[str, Path | InputError]]:
    """Each file by the name that its row gets, or else why a folder gives none."""
    try:
        with explained("read", path):
            if not path.is_dir():
                yield name, path
                return
            if not levels:
                raise InputError("This folder lies too deep, and was not looked into.")
            inside = [
                each
                for each in path.iterdir()
                if not each.name.startswith(".") and each.name.lower() not in _LEFT_BY_SYSTEMS
            ]
        if not inside:
            raise InputError("This folder is empty.")
    except InputError as error:
        yield name or path.name, error
        return
    for each in sorted(inside, key=_natural):
        yield from _listed(str(Path(name, each.name)), each, levels - 1)


def files_in(sources: Sequence[tuple[str, Path]]) -> list[tuple[str, Path | InputError]]:
    entries = (entry for name, path in sources for entry in _listed(name, path))
    files = list(islice(entries, MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise InputError(f"At most {MAX_FILES:,} files can be marked at once.")
    return files


def output_text(path: Path) -> str:
    if path.suffix.lower() in _SOURCE_SUFFIXES:
        raise InputError(NOT_OUTPUT)
    with explained("read", path):
        path.stat()
        if not path.is_file():  # A pipe could keep the whole class waiting.
            raise InputError("This is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    encoding = guess_encoding(data[:MAX_BYTES], whole=False)
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is over {MAX_BYTES // 1000} kB, far more than one deck.")
    return data.decode(encoding, errors="replace")
