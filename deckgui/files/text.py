"""Reading text files: size limits, encodings, stray markup, and errors in plain words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.core.words import quoted

MEGABYTE = 1_000_000
# Web pages and chats put these in copied text: hints for breaking a line, and for its direction.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Programs print control characters, such as a terminal's colour codes, and it is still text.
_CONTROLS_AS_SPACES = bytes.maketrans(bytes(range(1, 32)), b" " * 31)


def guess_encoding(start: bytes) -> str:
    """Return the encoding of a file that starts with these bytes."""
    import chardet  # Slow to import.

    sample = start.translate(_CONTROLS_AS_SPACES)
    found = chardet.detect(sample, encoding_era=chardet.EncodingEra.MODERN_WEB, compat_names=False)
    if found["encoding"] is None:
        raise InputError("This is not a text file.")
    # The rest of a file that starts in ASCII may still hold suit symbols.
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def decode(data: bytes) -> tuple[str, list[str]]:
    """Return a file's text, and a note of its encoding if that is not Unicode."""
    encoding = guess_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line}: the text's encoding is unknown; save it as UTF-8."
        ) from None
    return text, [] if encoding.startswith("utf") else [f"The file was read as {encoding} text."]


def without_invisibles(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def without_markup(text: str) -> str:
    """Return the text without colour codes, code fences, invisible marks or DOS's end mark."""
    if "\x1b" in text or "```" in text:
        text = re.sub(r"(?m)\x1b\[[0-9;]*[A-Za-z]|^```\w*(?=\r?$)", "", text)
    return without_invisibles(text.rstrip("\x1a"))


def with_line_feeds(text: str) -> str:
    """Return the text with a line feed for each kind of line break, even a word processor's."""
    return re.sub(r"\r\r?\n|[\r\v\x85\u2028\u2029]", "\n", text)


@contextmanager
def explaining_os_errors(action: str, path: Path) -> Iterator[None]:
    """Turn an OSError into an InputError such as "Cannot read 'a.txt': permission denied"."""
    if "\0" in str(path):
        raise InputError(f"Cannot {action} a file whose name has a null character.")
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower().rstrip(".")
        if isinstance(error, FileNotFoundError):  # Windows has several wordings for it.
            cause = "no such file or directory"
        raise InputError(
            f"Cannot {action} {quoted(path.name or str(path), 80)}: {cause}."
        ) from None


def is_reachable(path: Path) -> bool:
    """Return whether the path exists. `Path.exists` raises for a folder that is off limits."""
    with suppress(OSError):
        return path.exists()
    return False


def check_size(size: int, limit: int, what: str) -> None:
    """Raise InputError if `size` bytes are over the limit. `what` opens the message."""
    if size > limit:
        raise InputError(f"{what} may be at most {limit // MEGABYTE} MB, and this is larger.")


def read_limited(path: Path, limit: int, what: str) -> bytes:
    """Return a file's bytes, or raise InputError if there are more than `limit`."""
    with explaining_os_errors("read", path):
        check_size(path.stat().st_size, limit, what)
        with path.open("rb") as file:
            data = file.read(limit + 1)  # A pipe has no size to ask for.
    check_size(len(data), limit, what)
    return data
