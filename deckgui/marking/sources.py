"""The files that a class handed in, and their text."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.files.text import explained, guess_encoding
from deckgui.marking.reading import NOT_OUTPUT

MAX_FILES = 5000
_LEFT_BY_SYSTEMS = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__"}
MAX_BYTES = 100_000  # A deck printed at each of its swaps, in words, is half of this.
_SOURCE_SUFFIXES = {".c", ".h", ".cc", ".cpp", ".py", ".java", ".r"}
_PROGRAM_SUFFIXES = {*_SOURCE_SUFFIXES, ".exe", ".o", ".class"}
_PROGRAM_NAMES = {"a.out", "makefile"}


def _natural(path: Path) -> list[str | int]:
    """student2 comes before student10."""
    parts = re.split("([0-9]+)", path.name.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


def _is_program(path: Path) -> bool:
    return path.suffix.lower() in _PROGRAM_SUFFIXES or path.name.lower() in _PROGRAM_NAMES


def _passed_over(inside: Sequence[Path], *, may_be_a_students: bool) -> set[Path]:
    """Programs whose student has a row anyway. Any other may be all that someone handed in."""
    programs = list(filter(_is_program, inside))
    outputs = [each for each in inside if not _is_program(each) and each.is_file()]
    if may_be_a_students and len(outputs) == 1:
        return set(programs)
    stems = {each.stem for each in outputs}
    return {each for each in programs if each.stem in stems}


def _listed(
    name: str, path: Path, *, may_be_a_students: bool, levels: int = 2
) -> Iterator[tuple[str, Path | InputError] | None]:
    """Each file by its row's name, or why a folder gives none. None is a program passed over."""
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
            passed_over = _passed_over(inside, may_be_a_students=may_be_a_students)
        if not inside:
            raise InputError("This folder is empty.")
        if may_be_a_students and all(map(_is_program, inside)):
            raise InputError(NOT_OUTPUT)
    except InputError as error:
        yield name or path.name, error
        return
    for each in sorted(inside, key=_natural):
        if each in passed_over:
            yield None
        else:
            its_name = str(Path(name, each.name))
            yield from _listed(its_name, each, may_be_a_students=True, levels=levels - 1)


def files_in(
    sources: Sequence[tuple[str, Path]],
) -> tuple[list[tuple[str, Path | InputError]], int]:
    """What gets a row, and how many program files were passed over."""
    # One folder is the class; each of several may be a student's. Path.is_dir could raise.
    are_several = sum(os.path.isdir(path) for _, path in sources) > 1  # noqa: PTH112
    entries = (
        entry
        for name, path in sources
        for entry in _listed(name, path, may_be_a_students=are_several)
    )
    found = list(islice(entries, MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise InputError(f"At most {MAX_FILES:,} files can be marked at once.")
    return list(filter(None, found)), found.count(None)


def output_text(path: Path) -> str:
    if path.suffix.lower() in _SOURCE_SUFFIXES:
        raise InputError(NOT_OUTPUT)
    with explained("read", path):
        path.stat()
        if not path.is_file():  # A pipe could keep the whole class waiting.
            raise InputError("This is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    encoding = guess_encoding(data[:MAX_BYTES])
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is over {MAX_BYTES // 1000} kB, far more than one deck.")
    return data.decode(encoding, errors="replace")
