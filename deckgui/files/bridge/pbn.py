"""Portable Bridge Notation, out and in. Auction and play are skipped."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import shorten

from deckgui.core.deal_set import KEPT_TAGS, Board
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.bridge.dotted import read_hands, words_of
from deckgui.files.bridge.hands import SUITS, SYMBOLS, Diagram
from deckgui.files.bridge.records import Record

# A line has at most 255 characters.
_LONGEST_EVENT = 240
_AS_LETTERS = str.maketrans(
    dict(zip(SYMBOLS, SUITS, strict=True)) | {"–": "-", "−": "-", "×": "x", '"': "'", ";": ","}
)
_READ = ("board", "dealer", "vulnerable", "deal")
_KEPT = {tag.lower(): tag for tag in KEPT_TAGS}
_SECTIONS = {"auction": "the auction", "play": "the play", "note": "notes"}
_OTHER_TAGS_NAMED = 3
_DEAL_TAG = re.compile(r'\[\s*Deal\s*["“]', re.IGNORECASE)
_TOKEN = re.compile(
    r"""\[[ \t]*(?P<tag>\w+)\s*["“](?P<value>(?:[^"\\\n]|\\.)*?)["”]\s*\]
    | (?P<broken>\[[ \t]*(?:board|dealer|vulnerable|deal)\b | \{(?![^}]*\}))
    | (?P<gap>\n[^\S\n]*(?=\n))
    | (?P<comment>\{[^}]*\} | ;.*) | ^%.* | "[^"\n]*"
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_SAME_AS_BEFORE = "#"

Tags = list[tuple[str, str]]


def write_pbn(boards: Sequence[Diagram], heading: str) -> bytes:
    # Programs disagree on the encoding and on escapes, so the heading is made to need neither.
    plain = unicodedata.normalize("NFKD", heading.translate(_AS_LETTERS))
    event = shorten(re.sub(r"[^\s -~]|[\\{}\[\]%#]", "", plain), _LONGEST_EVENT, placeholder="...")
    if not event or any("Event" in board.tags for board in boards):
        event = "?"
    games = "\r\n".join(_game(board, event) for board in boards)
    charset = "" if games.isascii() else "%Content-type: text/x-pbn; charset=UTF-8\r\n"
    return f"% PBN 2.1\r\n% EXPORT\r\n{charset}{games}".encode(errors="replace")


def _escaped(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", re.sub(r"[\x00-\x1f]", " ", value))


def _unescaped(value: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", value)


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
    } | {tag: _escaped(value) for tag, value in board.tags.items()}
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
                tags=tuple((_KEPT[tag], _unescaped(tags[tag])) for tag in _KEPT if tag in tags),
            )


def event_of(boards: Sequence[Board]) -> str:
    """The one event that they name, or nothing."""
    events = {text for board in boards for tag, text in board.tags if tag == "Event"}
    return " ".join(events.pop().split())[:_LONGEST_EVENT] if len(events) == 1 else ""


def pbn_left_out(text: str) -> list[str]:
    """What the text has that no board keeps, in words."""
    parts: dict[str, None] = {}
    others: dict[str, None] = {}
    for token in _TOKEN.finditer(text):
        tag = (token["tag"] or "").lower()
        if token["comment"]:
            parts["comments"] = None
        elif tag in _SECTIONS:
            parts[_SECTIONS[tag]] = None
        elif tag and tag not in _READ and tag not in _KEPT and token["value"] not in ("", "?"):
            others[token["tag"]] = None
    named = [f"the tag {quoted(tag)}" for tag in [*others][:_OTHER_TAGS_NAMED]]
    return [*parts, *named, *["other tags"] * (len(others) > len(named))]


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
        deals_to_come = sum(tag == "deal" for tag, _ in tags)
        for tag, value in tags:
            if tag in game and (tag in _READ or ("deal" in game and deals_to_come)):
                yield game
                game = {}
            deals_to_come -= tag == "deal"
            if tag in _READ or tag in _KEPT:
                game[tag] = value
        yield game
