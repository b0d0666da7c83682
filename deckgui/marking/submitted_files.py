"""The files that a class handed in, and their text."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePath

from deckgui.core.errors import InputError
from deckgui.files.text import explaining_os_errors, guess_encoding
from deckgui.marking.outputs import NOT_OUTPUT

MAX_FILES = 5000
MAX_BYTES = 100_000  # A deck printed at each of its swaps, in words, is half of this.
_MOST_LEVELS = 6
_LEFT_BY_SYSTEMS = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__"}
_SOURCE_SUFFIXES = {".c", ".h", ".cc", ".cpp", ".py", ".java", ".r"}
_PROGRAM_SUFFIXES = {*_SOURCE_SUFFIXES, ".exe", ".o", ".class", ".jar"}
_PROGRAM_NAMES = {"a.out", "makefile"}
_DOCUMENT_SUFFIXES = {".md", ".pdf", ".doc", ".docx", ".png", ".jpg", ".jpeg", ".zip"}
_SUFFIX = re.compile(r"\.[A-Za-z]\w{0,4}$")


@dataclass(frozen=True, kw_only=True)
class SubmittedFile:
    """A file, or a folder with the `error` that kept it from giving any.

    `name` is as the user gave it, and `root` is the folder that holds the whole class.
    """

    name: str
    path: Path
    root: Path
    error: InputError | None = None

    @cached_property
    def relative_path(self) -> PurePath:
        inside = self.path.is_relative_to(self.root) and self.path != self.root
        return self.path.relative_to(self.root) if inside else PurePath(self.path.name or "?")

    @property
    def stem(self) -> str:
        return self.relative_path.name if self.error else _SUFFIX.sub("", self.relative_path.name)

    @property
    def is_program(self) -> bool:
        name = self.path.name.lower()
        return self.path.suffix.lower() in _PROGRAM_SUFFIXES or name in _PROGRAM_NAMES

    @property
    def may_be_output(self) -> bool:
        is_readme = self.path.stem.lower() == "readme"
        return not (self.is_program or is_readme or self.path.suffix.lower() in _DOCUMENT_SUFFIXES)


def _natural_sort_key(name: str) -> list[str | int]:
    """Return a key by which student2 comes before student10."""
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


def _walk(source: SubmittedFile, levels: int = _MOST_LEVELS) -> Iterator[SubmittedFile]:
    """The file itself, or all the files in a folder and below it."""
    try:
        with explaining_os_errors("read", source.path):
            if not source.path.is_dir():
                yield source
                return
            if not levels:
                raise InputError("This folder lies too deep, and was not looked into.")
            names = [
                each.name
                for each in source.path.iterdir()
                if not each.name.startswith(".") and each.name.lower() not in _LEFT_BY_SYSTEMS
            ]
        if not names:
            raise InputError("This folder is empty.")
    except InputError as error:
        yield replace(source, name=source.name or source.path.name, error=error)
        return
    for name in sorted(names, key=_natural_sort_key):
        inner = replace(source, name=str(Path(source.name, name)), path=source.path / name)
        yield from _walk(inner, levels - 1)


def list_files(sources: Sequence[tuple[str, Path]]) -> list[SubmittedFile]:
    """List the files of a class, given files and folders with the names that they go by."""
    # Path.resolve would follow links, which may be all that tells the students apart.
    paths = [Path(os.path.abspath(path)) for _, path in sources]  # noqa: PTH100
    if len(paths) == 1 and os.path.isdir(paths[0]):  # noqa: PTH112 (Path.is_dir could raise.)
        root = paths[0]
    else:
        shared = (up for up in paths[0].parents if all(up in path.parents for path in paths))
        root = next(shared, paths[0].parent)
    given = (
        SubmittedFile(name=name, path=path, root=root)
        for (name, _), path in zip(sources, paths, strict=True)
    )
    found = list(islice((file for source in given for file in _walk(source)), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise InputError(f"At most {MAX_FILES:,} files can be marked at once.")
    return found


def output_text(path: Path) -> str:
    """Return the text of an output file, or raise InputError if it cannot be one."""
    if path.suffix.lower() in _SOURCE_SUFFIXES:
        raise InputError(NOT_OUTPUT)
    with explaining_os_errors("read", path):
        path.stat()
        if not path.is_file():  # A pipe could keep the whole class waiting.
            raise InputError("This is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    encoding = guess_encoding(data[:MAX_BYTES])
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is over {MAX_BYTES // 1000} kB, far more than one deck.")
    return data.decode(encoding, errors="replace")
