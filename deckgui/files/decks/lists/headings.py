"""Reading a line as a heading, such as `Sideboard`, `Ramp:` or `// Lands (24)`."""

import re
from dataclasses import dataclass

from deckgui.core.words import word_key
from deckgui.files.decks.zones import (
    ZONE_OR_CARD_TYPE,
    Zone,
    is_known_title,
    strip_cards_suffix,
    unambiguous_zone,
    zone_named,
)

_LONGEST_HEADING = 60  # A longer line is a sentence.
_OPENING_MARKS = "/#![<=~*_-— "
_CLOSING_MARKS = ">=~*_-— :"
_TITLE = r"(?P<title>[^\W\d][\w &/'’.,+!-]*?(?:\(s\))?)"
# `Lands`, `Lands (24)`, `Lands: 24`
_SIZE_LAST = re.compile(
    rf"{_TITLE}(?:\]?(?P<mark> ?: ?| [-–] | ?(?=[(\[])| )"
    r"(?P<bracket>[(\[])?x?(?P<size>[0-9]{1,3})(?:[ /][^()]*(?=\))| cards?)?[)\]]?)?\]?",
    re.IGNORECASE,
)
_SIZE_FIRST = re.compile(rf"(?P<size>[0-9]{{1,5}}) {_TITLE}")  # `24 Lands`


@dataclass(kw_only=True)
class Heading:
    """A heading, with the number of cards that it announces.

    `is_marked` says that punctuation shows it to be no card, as in `Ramp:` or `Ramp (8)`.
    """

    title: str
    size: int | None = None
    is_marked: bool = False
    is_comment: bool = False

    def __post_init__(self) -> None:
        self.tag = strip_cards_suffix(self.title)
        self.key = word_key(self.tag)
        self.zone: Zone | None = zone_named(self.tag)
        if self.is_marked and not self.zone:
            self.zone = unambiguous_zone(self.title)
        self.is_known = self.zone is not None or is_known_title(self.title)
        self.may_be_card_type = bool(ZONE_OR_CARD_TYPE.fullmatch(self.tag))


def read_heading(text: str) -> Heading | None:
    """Return the line as a heading, if it has the shape of one. Most cards' names do too."""
    bare = text.lstrip(_OPENING_MARKS).rstrip(_CLOSING_MARKS)
    if len(bare) > _LONGEST_HEADING:
        return None
    is_marked = bare != text.removesuffix("-")  # A name that was cut short may end in a dash.
    is_comment = text.startswith(("//", "#"))
    if is_marked and (match := _SIZE_FIRST.fullmatch(bare)):
        heading = Heading(title=match["title"], size=int(match["size"]), is_marked=True)
        return heading if heading.is_known else None
    if match := _SIZE_LAST.fullmatch(bare):
        title, size = match["title"], int(match["size"]) if match["size"] else None
        is_numbered = match["mark"] == " " and not match["bracket"] and "card" not in bare.lower()
        if is_numbered and not is_known_title(title):  # Tier 2
            title, size = bare, None
        is_marked = is_marked or bool(match["bracket"])
        return Heading(title=title, size=size, is_marked=is_marked, is_comment=is_comment)
    title = re.sub(r" ?\(.*\)$", "", bare)  # As in "Sideboard (against control)".
    is_board = zone_named(title) and unambiguous_zone(title)
    return Heading(title=title, is_marked=True) if is_board else None
