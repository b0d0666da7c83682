"""The lines of a deck list, cleaned, and the things that a line can be."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from deckgui.core.deck import MAX_CARDS
from deckgui.core.deck_list import MAX_TEXT
from deckgui.files.decks.card_lines import CardLine, split_count
from deckgui.files.decks.cells import tidy
from deckgui.files.decks.headings import COMMENT_MARKS, Heading
from deckgui.files.decks.sheet import at_line, too_many_cards
from deckgui.files.text import with_line_feeds

# Room for a heading or a comment beside every card.
_MOST_LINES = 2 * MAX_CARDS
_LAYOUT = re.compile(r"LAYOUT (?:MAIN|SIDEBOARD):")  # XMage's record of its window
_HEARTHSTONE_CARD = re.compile(r"#(?P<indent>\s*)(?P<card>[0-9]+ ?[x×] .+)")
_FORUM_CODE = re.compile(r"\[/?(?:b|i|u|url|color|size|cards?|deck)(?:=[^\[\]]*)?\]")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?:|/)[^ \[]*\)|\[\[([^\[\]]+)\]\]")
_EMPHASIS = re.compile(r"\*\*(?=\w)|(?<=[\w):])\*\*|_(?=\()|(?<=\))_")
_MARKUP = re.compile(r"[\[*_]")
# A spreadsheet puts quotes round a line that has a comma.
_QUOTED_CARD = re.compile(r'"([0-9]+x? (?:[^"]|"")+)"')
_NUMBERING = re.compile(r"(?P<place>[0-9]{1,5})[.)] (?P<rest>.+)")
NEXT_CARD = re.compile(r"[,;] (?=[0-9]+ ?[x×]? [^\W\d])|(?<= [x×][0-9])[,;] ")
_CREDIT = re.compile(
    r"https?://|www\.|\w\.(?:com|net|org|gg|io|dev)\b|^cards up to |^\*{3}.*\*{3}$"
    r"|\b(?:built|made|created|generated|exported|shared|published|powered|downloaded)"
    r" (?:on|with|by|from|via|using|at)\b",
    re.IGNORECASE,
)
_DECK_CODE = re.compile(r"ydke://\S+|(?=(?:[a-z+/_-]*[A-Z0-9]){10})[A-Za-z0-9+/_-]{20,}={0,2}")


class Aside(Enum):
    """A line that is neither a card nor a heading."""

    UNKNOWN = auto()
    COMMENT = auto()  # needs no note
    REMARK = auto()  # gets one


@dataclass(frozen=True)
class Title:
    name: str
    is_guess: bool = False


@dataclass(frozen=True)
class Total:
    cards: int


Meaning = CardLine | Heading | Title | Total | Aside


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    after_gap: bool = False
    meaning: Meaning = Aside.UNKNOWN

    def meant(self, meaning: Meaning) -> "Line":
        return Line(self.number, self.text, self.after_gap, meaning)


def numbered_lines(text: str) -> list[Line]:
    """The lines that are not blank, without the empty cells that a spreadsheet adds to a list."""
    lines: list[Line] = []
    for number, raw in enumerate(io.StringIO(with_line_feeds(text)), 1):
        if words := raw.strip().rstrip(",; "):
            after_gap = bool(lines) and lines[-1].number < number - 1
            lines.append(Line(number, words, after_gap))
            if len(lines) > _MOST_LINES:
                raise too_many_cards()
    return lines


def is_credit(text: str) -> bool:
    """Whether it says where the list came from."""
    return bool(_CREDIT.search(text))


def is_deck_code(text: str) -> bool:
    return bool(_DECK_CODE.fullmatch(text))


def tidied(lines: Sequence[Line]) -> list[Line]:
    """A card a line, without markup or numbering, and with Hearthstone's out of their comments."""
    if len(lines) == 1:
        lines = _cards_of_one_line(lines[0])
    plain = (line.text for line in lines if not line.text.startswith(COMMENT_MARKS))
    has_hidden_cards = any(_HEARTHSTONE_CARD.fullmatch(line.text) for line in lines)
    if has_hidden_cards and all(is_deck_code(text) or is_credit(text) for text in plain):
        lines = list(_uncommented(lines))
    kept = []
    for line in lines:
        with at_line(line.number):
            text = "" if _LAYOUT.match(line.text) else _without_markup(tidy(line.text))
        if text:
            kept.append(line if text == line.text else replace(line, text=text))
    return _without_numbering(kept)


def _cards_of_one_line(line: Line) -> list[Line]:
    """`5 Guard, 2 Priest` is two cards, but `5 Guard, 2 mana` one."""
    pieces = numbered_lines(NEXT_CARD.sub("\n", line.text))
    if len(pieces) <= 1 or any(len(piece.text) > MAX_TEXT for piece in pieces):
        return [line]
    cards = [split_count(piece.text) for piece in pieces]
    begin_alike = len({card.name[0].islower() for card in cards if card}) == 1
    return pieces if all(cards) and begin_alike else [line]


def _without_numbering(lines: list[Line]) -> list[Line]:
    """`1.`, `2.`, `3.` number the lines, and may start again under each heading."""
    matches = [_NUMBERING.fullmatch(line.text) for line in lines]
    places = [int(match["place"]) for match in matches if match]
    is_run = all(place in (1, above + 1) for above, place in pairwise([0, *places]))
    if not is_run or len(places) <= 1:
        return lines
    return [
        replace(line, text=match["rest"]) if match else line
        for line, match in zip(lines, matches, strict=True)
    ]


def _uncommented(lines: Sequence[Line]) -> Iterator[Line]:
    """A card that is indented further belongs to the sideboard of the card above it."""
    margin = None
    for line in lines:
        if match := _HEARTHSTONE_CARD.fullmatch(line.text):
            margin = len(match["indent"]) if margin is None else margin
            board = "SB: " if len(match["indent"]) > margin else ""
            yield replace(line, text=board + match["card"])
        elif line.text.startswith("### "):
            yield replace(line, text=f"Name: {line.text[4:]}")
        else:
            yield line


def _without_markup(text: str) -> str:
    if cell := _QUOTED_CARD.fullmatch(text):
        text = cell[1].replace('""', '"')
    if not _MARKUP.search(text):
        return text
    if "[/" in text:
        text = _FORUM_CODE.sub("", text)
    text = _LINK.sub(lambda link: link[1] or link[2], text)
    text = text if text.startswith("***") else _EMPHASIS.sub("", text)
    return " ".join(text.split())


def is_card(line: Line) -> bool:
    return isinstance(line.meaning, CardLine)
