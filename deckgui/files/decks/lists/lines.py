"""The lines of a deck list, without the layout that editors, forums and chats add."""

import io
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from deckgui.core.deck import MAX_CARDS
from deckgui.files.decks.cells import normalise_text
from deckgui.files.decks.sheet import at_line, too_many_cards
from deckgui.files.text import with_line_feeds

COMMENT_MARKS = ("//", "#")

# Room for a heading or a comment beside every card.
_MOST_LINES = 2 * MAX_CARDS
# In fewer lines than this, the blank ones may all be meant.
_FEWEST_DOUBLE_SPACED = 4
_BULLET = re.compile(  # \uf0b7 is Word's own.
    r"[-*+>–—] (?=[\w(\[])|[•◦▪‣·\uf0b7] ?|[-*+>–—](?=[0-9]+ ?[x×] |[0-9]+[x×])"
)
_TIGHT_BULLET = re.compile(r"[-*–—](?=(?:[0-9]+ )?[^\W\d][^*]*$)")
_NUMBERING = re.compile(r"(?P<place>[0-9]{1,5})(?:[.)] |[.)](?=[^\W\d]))")
_MARKUP = re.compile(r"[\[*_]")
_FORUM_CODE = re.compile(r"\[/?(?:b|i|u|url|color|size|cards?|deck)(?:=[^\[\]]*)?\]")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?:|/)[^ \[]*\)|\[\[([^\[\]]+)\]\]")
_EMPHASIS = re.compile(r"\*\*(?=\w)|(?<=[\w):])\*\*|_(?=\()|(?<=\))_")
# A spreadsheet puts quotes round a line that has a comma.
_QUOTED_LINE = re.compile(r'"((?:[0-9]+x? |[^",]+,)(?:[^"]|"")+)"')


class Line(NamedTuple):
    """A line of a list that is not blank, with its number in the file."""

    number: int
    text: str
    after_gap: bool = False  # there is a blank line above it

    @property
    def is_comment(self) -> bool:
        """Whether the line starts with `//` or `#`. `#1 Fan` is a card, though."""
        return self.text.startswith(COMMENT_MARKS) and not re.match("#[0-9]", self.text)


def numbered_lines(text: str) -> list[Line]:
    """Return the lines that are not blank, less the empty cells that a spreadsheet adds."""
    lines: list[Line] = []
    for number, raw in enumerate(io.StringIO(with_line_feeds(text)), 1):
        if words := raw.strip().rstrip(",; "):
            lines.append(Line(number, words, bool(lines) and lines[-1].number < number - 1))
            if len(lines) > _MOST_LINES:
                raise too_many_cards()
    if len(lines) >= _FEWEST_DOUBLE_SPACED and all(line.after_gap for line in lines[1:]):
        return [line._replace(after_gap=False) for line in lines]
    return lines


def without_layout(lines: Sequence[Line]) -> list[Line]:
    """Return the lines without markup, bullets, or numbering such as `1.` and `2.`."""
    # Beside "2 Name" or "+1 Luck", the dash of "-1 Luck" is a minus.
    may_be_minus = any(line.text[0].isdigit() or line.text[0] == "+" for line in lines)
    kept = []
    items = set()  # the lines that have a bullet or a number
    for line in lines:
        with at_line(line.number):
            text = _without_markup(normalise_text(line.text))
        if bullet := _BULLET.match(text) or (not may_be_minus and _TIGHT_BULLET.match(text)):
            text = text[bullet.end() :]
            items.add(line.number)
        if text:
            kept.append(Line(line.number, text, line.after_gap))
    places = [int(match["place"]) for line in kept if (match := _NUMBERING.match(line.text))]
    # Numbering rises, and may start again under each heading.
    if len(places) > 1 and all(b > a or a > b <= 1 for a, b in pairwise(places)):
        items.update(line.number for line in kept if _NUMBERING.match(line.text))
        kept = [line._replace(text=_without_number(line.text)) for line in kept]
    return _with_headings_marked(kept, items) if items else kept


def _with_headings_marked(lines: list[Line], items: set[int]) -> list[Line]:
    """Put a colon after the plain lines that head bulleted ones, if there are several."""
    headings = {
        line.number
        for line, below in pairwise(lines)
        if line.number not in items
        and below.number in items
        and line.text.replace(" ", "").isalpha()
    }
    if len(headings) <= 1:
        return lines
    return [line._replace(text=line.text + ":" * (line.number in headings)) for line in lines]


def _without_number(text: str) -> str:
    match = _NUMBERING.match(text)
    return text[match.end() :] if match else text


def _without_markup(text: str) -> str:
    if cell := _QUOTED_LINE.fullmatch(text):
        text = cell[1].replace('""', '"')
    if not _MARKUP.search(text):
        return text
    if "[/" in text:
        text = _FORUM_CODE.sub("", text)
    text = _LINK.sub(lambda link: link[1] or link[2], text)
    text = text if text.startswith("***") else _EMPHASIS.sub("", text)
    return " ".join(text.split())
