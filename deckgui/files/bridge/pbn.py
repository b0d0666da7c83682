"""Portable Bridge Notation, out and in. Auction and play are skipped."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from textwrap import shorten

from deckgui.core.errors import InputError
from deckgui.files.bridge.dotted import read_hands, words_of
from deckgui.files.bridge.hands import SUITS, SYMBOLS, Diagram
from deckgui.files.bridge.records import Record

# A line has at most 255 characters.
_LONGEST_EVENT = 240
_AS_LETTERS = str.maketrans(
    dict(zip(SYMBOLS, SUITS, strict=True)) | {"–": "-", "−": "-", "×": "x", '"': "'", ";": ","}
)
_READ = ("board", "dealer", "vulnerable", "deal")
_DEAL_TAG = re.compile(r'\[\s*Deal\s*["“]', re.IGNORECASE)
_TOKEN = re.compile(
    r"""\[[ \t]*(?P<tag>\w+)\s*["“](?P<value>(?:[^"”\\\n]|\\.)*)["”]\s*\]
    | (?P<broken>\[[ \t]*(?:board|dealer|vulnerable|deal)\b | \{(?![^}]*\}))
    | (?P<gap>\n[^\S\n]*(?=\n))
    | \{[^}]*\} | ;.* | ^%.* | "[^"\n]*"
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_SAME_AS_BEFORE = "#"

Tags = list[tuple[str, str]]


def write_pbn(boards: Iterable[Diagram], heading: str) -> bytes:
    # Programs disagree on the encoding and on escapes, so the heading is made to need neither.
    plain = unicodedata.normalize("NFKD", heading.translate(_AS_LETTERS))
    event = shorten(re.sub(r"[^\s -~]|[\\{}\[\]%#]", "", plain), _LONGEST_EVENT, placeholder="...")
    games = "\r\n".join(_game(board, event or "?") for board in boards)
    return f"% PBN 2.1\r\n% EXPORT\r\n{games}".encode("ascii")


def _game(board: Diagram, event: str) -> str:
    hands = (".".join(board.hands[seat]) for seat in board.dealer.round_the_table())
    tags = {
        "Event": event,
        "Site": "?",
        "Date": "?",
        "Board": board.number,
        **dict.fromkeys(("West", "North", "East", "South"), "?"),
        "Dealer": board.dealer.value,
        "Vulnerable": board.vulnerable.value,
        "Deal": f"{board.dealer.value}:{' '.join(hands)}",
        **dict.fromkeys(("Scoring", "Declarer", "Contract", "Result"), "?"),
    }
    return "".join(f'[{tag} "{value}"]\r\n' for tag, value in tags.items())


def holds_pbn(text: str) -> bool:
    return bool(_DEAL_TAG.search(text))


def pbn_records(text: str) -> Iterator[Record]:
    """`text` has line feeds alone."""
    earlier: dict[str, str] = {}
    for game in _games(text):
        tags = {t: earlier.get(t, "") if v == _SAME_AS_BEFORE else v for t, v in game.items()}
        earlier |= tags
        if tags.get("deal", "") not in ("", "?"):
            yield Record(
                hands=partial(read_hands, words_of(tags["deal"])),
                number=tags.get("board", ""),
                dealer=tags.get("dealer", ""),
                vulnerable=tags.get("vulnerable", ""),
            )


def _paragraphs(text: str) -> list[Tags]:
    paragraphs: list[Tags] = [[]]
    for token in _TOKEN.finditer(text):
        if token["broken"]:
            line = text.count("\n", 0, token.start()) + 1
            what = "comment" if token["broken"] == "{" else "tag"
            raise InputError(f"Line {line}: the {what} that starts here is not whole.")
        if token["tag"]:
            paragraphs[-1].append((token["tag"].lower(), token["value"].strip()))
        elif token["gap"] and paragraphs[-1]:
            paragraphs.append([])
    is_double_spaced = all(len(tags) <= 1 for tags in paragraphs)
    return [[tag for tags in paragraphs for tag in tags]] if is_double_spaced else paragraphs


def _games(text: str) -> Iterator[dict[str, str]]:
    """A blank line ends a game or, where those were lost, a tag that comes again."""
    for tags in _paragraphs(text):
        game: dict[str, str] = {}
        for tag, value in tags:
            if tag in game:
                yield game
                game = {}
            if tag in _READ:
                game[tag] = value
        yield game
