"""The scanner, which applies one tokeniser to a log's lines and collects their rows."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter

import numpy as np

from deckgui.core.errors import InputError
from deckgui.files.logs.faces import Key
from deckgui.files.logs.rows import NO_LABEL, NO_WORDS, Rows
from deckgui.files.logs.tokenisers import END_OF_LIST, Tokeniser, strip_token

MAX_LOGGED_CARDS = 30_000_000

# The scanner writes a line as a short string, so that regular expressions can do the work on it.
# Each card becomes one character from a private-use plane, and so does each row's label.
_FIRST_CARD = 0xF0000
_MOST_CARDS = 40_000
_MOST_LABELS = 10_000
_RUN_OF_CARDS = re.compile("([\U000f0000-\U000fffff]+)")
_DIGITS = re.compile("[0-9]+|[\U000f0000-\U000fffff]")
# Counters and seeds never repeat, so past this many different cards, numbers are not told apart.
_MOST_NUMBERS = 20_000
_MOST_CACHED = 50_000
_LONGEST_CACHED = 120
_LONGEST_LABEL = 200
# The arrays of `Rows`. With a card a line, each may take a hundred megabytes.
_ARRAYS = {
    "cards": "u2", "lengths": "i4", "lines": "i4", "labels": "u2",
    "text_lines": "i4", "text_labels": "u2",
}  # fmt: skip
# A logger's date and time, before the line that the program printed.
_TIME_STAMP = re.compile(
    r"\s*\[?(?:[0-9]{2,4}[-/.][0-9]{2}[-/.][0-9]{2,4}[ T,]+)?[0-9]{1,2}:[0-9]{2}:[0-9]{2}"
    r"(?:[.,][0-9]{3,9}(?![0-9]))?(?:Z|[-+][0-9:]{4,5}| [AP]M)?\]?(?![0-9:])"
)
_UNITS = ("ms", "µs", "μs", "us", "ns", "sec", "secs", "seconds")
_DURATION = re.compile(rf"[(\[]?\b[0-9.]+ ?(?:{'|'.join(_UNITS)})[)\]]?$")
_DURATION_ENDS = (*_UNITS, "s)", "s]", "c)", "c]")


def template(text: str) -> str:
    """Return the text with `#` for each number, so that `Run 1` and `Run 2` are alike."""
    return _DIGITS.sub("#", text)


def without_times(line: str) -> str:
    """Return the line without a time stamp before it, or a duration after it."""
    line = line.rstrip()
    if line.endswith(_DURATION_ENDS) and (
        duration := _DURATION.search(line, max(len(line) - 30, 0))
    ):
        line = line[: duration.start()]
    return line[stamp.end() :] if ":" in line and (stamp := _TIME_STAMP.match(line)) else line


class _Cache(dict[str, str]):
    """A dict that computes what it lacks. Mapping its `__getitem__` is far faster than a call."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, text: str) -> str:
        result = self._function(text)
        if len(self) > _MOST_CACHED:
            self.clear()
        if len(text) <= _LONGEST_CACHED:
            self[text] = result
        return result


class Scanner:
    """Applies a tokeniser to lines, and gathers their rows.

    The templates in `overrides` are read the other way: as words if the tokeniser takes them for
    cards, and as cards if it takes them for words. Lines that hold a text of `skip` have no cards,
    and nor has a table's `header`.
    """

    def __init__(
        self,
        tokeniser: Tokeniser,
        overrides: frozenset[str],
        skip: Sequence[str],
        header: str | None,
    ) -> None:
        self._tokeniser = tokeniser
        self._overrides = overrides
        self._skip = skip
        self._header = header
        self._separator = ""
        self._names: list[str] = []
        self._kinds: dict[Key, int] = {}
        self._texts = {"": NO_LABEL, "#": NO_WORDS}
        self._tokens = _Cache(self._encode_token)
        self._pieces = _Cache(lambda piece: self._encode_text(piece + self._separator))
        self._labels = _Cache(self._encode_label)
        self._lines = _Cache(self._encode_line)
        self._lines_read = 0
        self._arrays = {name: bytearray() for name in _ARRAYS}

    def choose_separator(self, lines: Sequence[str]) -> None:
        """Speed up scanning, by finding a separator at which lines can be split into cached pieces.

        One is used only if it reads these sample lines just as the tokeniser does.
        """
        wanted = {line: self._encode_line(line) for line in dict.fromkeys(lines)}
        text = "".join(wanted)
        for separator in sorted(filter(text.count, " ,\t;|)}]"), key=text.count, reverse=True):
            self._separator = separator
            if all(self._encode_line(line) == coded for line, coded in wanted.items()):
                return
            self._pieces.clear()
        self._separator = ""

    def scan(self, lines: Sequence[str]) -> None:
        """Add the rows of the next lines."""
        coded = "".join(map(self._lines.__getitem__, lines)).encode("utf-32-le")
        # The cast keeps each character's place within its plane.
        codes = np.frombuffer(coded, "<u4").astype(np.uint16)
        is_label = codes >= _MOST_CARDS
        places = np.flatnonzero(is_label)
        lengths = np.diff(places, append=len(codes)) - 1
        marks = codes[places] - _MOST_CARDS
        labels = marks >> 1
        numbers = np.cumsum(1 - (marks & 1), dtype=np.int32) + self._lines_read
        self._lines_read += len(lines)
        has_cards = lengths > 0
        is_text = ~has_cards & (labels != NO_LABEL)
        of_rows = (each[has_cards] for each in (lengths, numbers, labels))
        found = (codes[~is_label], *of_rows, numbers[is_text], labels[is_text])
        for (name, kind), array in zip(_ARRAYS.items(), found, strict=True):
            self._arrays[name] += array.astype(kind, copy=False).tobytes()
        if len(self._arrays["cards"]) > codes.itemsize * MAX_LOGGED_CARDS:
            raise InputError(f"A log may hold at most {MAX_LOGGED_CARDS:,} cards in all.")

    def rows(self) -> Rows:
        """Return the rows of all the lines scanned so far."""
        arrays = {name: np.frombuffer(self._arrays[name], kind) for name, kind in _ARRAYS.items()}
        return Rows(names=self._names, keys=list(self._kinds), texts=list(self._texts), **arrays)

    def _encode_line(self, line: str) -> str:
        """Return a label's character and the cards' characters for each row of the line."""
        if line == self._header or (self._skip and any(map(line.__contains__, self._skip))):
            return self._labels[template(line)]
        line = without_times(line)
        if self._separator:
            coded = "".join(itemgetter(*line.split(self._separator))(self._pieces))
        else:
            coded = self._encode_text(line)
        parts = _RUN_OF_CARDS.split(coded)
        if len(parts) > 1:  # Words after the last row belong to its label too.
            last = parts.pop()
            parts[-2] += last
        if len(parts) > 2 and not parts[0] and len(parts[1]) == 1:
            parts[0] = f"# {parts[2]}" if parts[2].strip() else ""  # as in "52 cards in 4 suits"
        parts[0] = self._labels[parts[0]]
        for at in range(2, len(parts), 2):
            parts[at] = chr(ord(self._labels[parts[at]]) + 1)  # An odd label starts no new line.
        return "".join(parts)

    def _encode_text(self, text: str) -> str:
        return "".join(map(self._tokens.__getitem__, self._tokeniser.tokenise(text)))

    def _encode_token(self, token: str) -> str:
        """Return a card's character, another word's template, or "" for punctuation."""
        if token == END_OF_LIST:
            return " "
        name = token if token.isalnum() else strip_token(token)
        key = self._tokeniser.key(token)
        if self._overrides and template(name) in self._overrides:
            key = name if key is None else None
        if key is None:
            return template(name) + " " if name.strip("-=_.#~+<>/\\!()[]{}:") else ""
        if key not in self._kinds and len(self._names) >= _MOST_NUMBERS:
            key = name = template(name)
        if key not in self._kinds:
            if len(self._names) == _MOST_CARDS:
                raise InputError(f"This log names over {_MOST_CARDS:,} different cards.")
            self._kinds[key] = len(self._names)
            self._names.append(name)
        return chr(_FIRST_CARD + self._kinds[key])

    def _encode_label(self, words: str) -> str:
        """Return the character that stands for a label at the start of a line."""
        text = " ".join(words[:_LONGEST_LABEL].split())
        if len(self._texts) < _MOST_LABELS:
            self._texts.setdefault(text, len(self._texts))
        return chr(_FIRST_CARD + _MOST_CARDS + 2 * self._texts.get(text, NO_WORDS))
