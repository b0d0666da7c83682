"""Files as people save them: finding the encoding, and saying why one cannot be read."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.core.words import quoted

MEGABYTE = 1_000_000
# Web pages and chats put these in copied text: hints for breaking a line, and for its direction.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def guess_encoding(start: bytes, whole: bool = True) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    pairs = len(start) // 2
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > pairs / 2 > 2 * start[1 - offset :: 2].count(0):
            return encoding
    if b"\0" in start:
        raise InputError("This is not a text file.")
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start, final=whole)
    except UnicodeDecodeError:
        # Bytes 0x80 to 0x9f are accented letters on old Macs, and rare signs on Windows.
        old_mac = b"\r" in start and b"\n" not in start and any(0x80 <= b < 0xA0 for b in start)
        return "mac-roman" if old_mac else "cp1252"
    return "utf-8"


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, with a note if its encoding had to be guessed."""
    encoding = guess_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line}: the text's encoding is unknown; save it as UTF-8."
        ) from None
    guessed = not encoding.startswith("utf")
    return text, [f"The file is not UTF-8, so it was read as {encoding}."] if guessed else []


def without_invisibles(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def without_markup(text: str) -> str:
    """Without a terminal's colour codes, a chat's code fences, or the end mark of a DOS file."""
    if "\x1b" in text or "```" in text:
        text = re.sub(r"(?m)\x1b\[[0-9;]*[A-Za-z]|^```\w*(?=\r?$)", "", text)
    return without_invisibles(text.rstrip("\x1a"))


def with_line_feeds(text: str) -> str:
    """In place of every other line break, such as the soft one of a word processor."""
    return re.sub(r"\r\r?\n|[\r\v\x85\u2028\u2029]", "\n", text)


@contextmanager
def explained(action: str, path: Path) -> Iterator[None]:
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
    """As `Path.exists`, which raises for a folder that may not be entered."""
    with suppress(OSError):
        return path.exists()
    return False


def check_bytes(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(f"{what} may be at most {limit // MEGABYTE} MB, and this is larger.")


def read_limited(path: Path, limit: int, what: str) -> bytes:
    with explained("read", path):
        check_bytes(path.stat().st_size, limit, what)
        with path.open("rb") as file:
            data = file.read(limit + 1)  # A pipe has no size to ask for.
    check_bytes(len(data), limit, what)
    return data
