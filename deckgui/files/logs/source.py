"""Reading a log's text in chunks, cleaned up and with each printed object on one line."""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.files.logs.layouts import in_reading_order
from deckgui.files.text import (
    MEGABYTE,
    check_size,
    explaining_os_errors,
    guess_encoding,
    without_markup,
)

MAX_BYTES = 200 * MEGABYTE
_LONGEST_LINE = 20 * MEGABYTE
# A chunk is read in a few milliseconds, so that the window stays live.
_CHUNK_CHARACTERS = 50_000
_BYTES_TO_GUESS_ENCODING = 65_536
# A card printed over several lines has a line for each of a few fields.
_MOST_LINES_IN_A_CARD = 12
_SPREAD_OBJECT = re.compile(
    r"\{[^{}\[\]\n]{0,60}\n[^{}\[\]]{0,300}\}|\(\n[^()\[\]]{0,80}\)|\[\n[^\[\]{}()]{0,60}\]"
)
_UNCLOSED_OBJECT = re.compile(r"(?:\{[^{}\[\]]*|\(\n[^()\[\]]*|\[\n[^\[\]{}()]{0,60})\Z")
_NUMPY_TYPE = re.compile(r"dtype=.*")
_LONGEST_OBJECT = 300
# JSON writes ♠ as \u2660, and a Unicode playing card as two such escapes.
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
# A Windows shell that saves a program's UTF-8 output may first read it in its own code page.
_GARBLED_SUITS = {
    suit.encode().decode(page): suit for page in ("cp437", "cp850", "cp1252") for suit in "♣♦♥♠"
}
_TABLE_BAR = re.compile("[│┃║]")
_TABLE_RULE = re.compile("[\u2500-\u257f]+")


@dataclass(frozen=True)
class Chunk:
    """Some whole lines of a log."""

    lines: list[str]
    fraction: float  # of the log, read so far


@contextmanager
def open_chunks(source: Path | str) -> Iterator[Iterator[Chunk]]:
    """Open a file or, given a str, the text itself, as an iterator of chunks."""
    if isinstance(source, str):
        check_size(len(source), MAX_BYTES, "A log")
        # StringIO would copy it at four bytes a character, and stall the window meanwhile.
        pasted = io.BytesIO(source.encode(errors="replace"))
        yield _chunks(io.TextIOWrapper(pasted, "utf-8-sig"), len(source))
        return
    with (
        explaining_os_errors("read", source),
        io.BufferedReader(io.FileIO(source), _BYTES_TO_GUESS_ENCODING) as file,
    ):
        size = source.stat().st_size
        check_size(size, MAX_BYTES, "A log")
        encoding = guess_encoding(file.peek())
        with io.TextIOWrapper(file, encoding, errors="replace") as text:
            yield _chunks(text, size)


def _chunks(text: io.TextIOBase, size: int) -> Iterator[Chunk]:
    seen = 0

    def normalised_texts() -> Iterator[str]:
        nonlocal seen
        while chunk := _read_whole_lines(text):
            seen += len(chunk)
            check_size(seen, MAX_BYTES, "A log")  # A pipe has no size to ask for.
            yield _normalise(chunk)

    for lines in filter(None, in_reading_order(normalised_texts())):
        yield Chunk(lines.removesuffix("\n").split("\n"), min(1, seen / size) if size else 0)


def _read_whole_lines(text: io.TextIOBase) -> str:
    """Read the next chunk of text, up to the end of a line and of any object left open."""
    chunk = text.read(_CHUNK_CHARACTERS) + text.readline(_LONGEST_LINE)
    if not chunk.endswith("\n") and text.read(1):
        raise InputError(f"A line of this log is over {_LONGEST_LINE // MEGABYTE} MB long.")
    for _ in range(_MOST_LINES_IN_A_CARD):
        if not _UNCLOSED_OBJECT.search(chunk[-_LONGEST_OBJECT:]):
            break
        chunk += text.readline(_LONGEST_LINE)
    return chunk


def _normalise(text: str) -> str:
    """Return the text without colours and escapes, and with each object on one line."""
    text = without_markup(text)
    if "\\u" in text:
        text = _ESCAPES.sub(_unescaped, text)
    if not text.isascii():
        for garbled, suit in _GARBLED_SUITS.items():
            text = text.replace(garbled, suit)
        text = text.replace("\ufe0e", "").replace("\ufe0f", "")  # These style ♥ as text or emoji.
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    if any(mark in text for mark in "│┃║─━═"):
        text = _TABLE_RULE.sub("-", _TABLE_BAR.sub("|", text))
    if "=" in text:
        text = _NUMPY_TYPE.sub("", text)
    if "{" in text or ("(" in text and "(\n" in text) or ("[" in text and "[\n" in text):
        text = _SPREAD_OBJECT.sub(_on_one_line, text)
    return text


def _unescaped(escapes: re.Match[str]) -> str:
    letters = bytes.fromhex(escapes[0].replace("\\u", "")).decode("utf-16-be", "replace")
    return letters.replace("\n", " ")


def _on_one_line(spread: re.Match[str]) -> str:
    """Return an object with its line breaks after it, so that later lines keep their numbers."""
    return " ".join(spread[0].split()) + "\n" * spread[0].count("\n")
