"""Classifying each line of a list by its own text: a card, a heading, a title, a total…"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from deckgui.core.words import word_key
from deckgui.files.decks.cells import stated_total
from deckgui.files.decks.lists.counts import Count, split_count
from deckgui.files.decks.lists.headings import Heading, read_heading
from deckgui.files.decks.lists.known_formats import is_deck_code
from deckgui.files.decks.lists.lines import Line
from deckgui.files.decks.zones import Zone, zone_named

MOST_HEADING_WORDS = 4

_KEY_VALUE = re.compile(r"[/# ]*(?P<key>[^\W\d][\w ]{0,24}?) ?[:=] ?(?P<value>.+)")
_NAME_KEYS = ("name", "deck name", "deck", "title", "nom", "nombre", "nome")
_METADATA_KEY = re.compile(
    r"author|creator|created( by)?|player|class|format|hero|weapons?|equipment|faction|identity"
    r"|leader|packs?|date|source|url|comments?|notes?|description|deck code|code"
)
_CREDIT = re.compile(
    r"https?://|www\.|\w\.(?:com|net|org|gg|io|dev)\b|^cards up to |^\*{3}.*\*{3}$"
    r"|\b(?:built|made|created|generated|exported|shared|published|powered|downloaded)"
    r" (?:on|with|by|from|via|using|at)\b",
    re.IGNORECASE,
)
# What deck builders print below the cards.
_STATISTIC = re.compile(
    r"[0-9]+ (?:[a-z]+ (?:spent|used)|(?:agenda )?points|banned cards|experience|xp)\b.*"
    r"|[\w ]+: [0-9]+ ?/ ?[0-9]+"
)
_TITLE_WORD = re.compile(r"\b(?:deck|decklist|list|my|v[0-9.]+|version|20[0-9]{2})\b|^name$", re.I)
_YEAR = re.compile(r"199[0-9]|20(?!00)[0-3][0-9]")
_MOST_CLOSING_LINES = 8


class OtherKind(Enum):
    """The kinds of line that carry no data."""

    UNKNOWN = auto()  # It has no count, and only its place in the list can tell.
    COMMENT = auto()
    REMARK = auto()  # As a comment, but a note says that it was not read.


@dataclass(frozen=True)
class Title:
    """A line that names the deck."""

    name: str


@dataclass(frozen=True)
class Total:
    """A line that states a number of cards, such as `Total: 60`."""

    cards: int


Kind = Count | Heading | Title | Total | OtherKind


class ListLines:
    """A list's lines, and the kind of each, which later steps refine in `kinds`.

    Both are indexed by `at`, which counts from 0 and is not the line number.
    """

    def __init__(self, lines: Sequence[Line], counts: Sequence[Count | None], name: str) -> None:
        self.lines = lines
        self._name = name
        self.kinds = [self._classify(at, count) for at, count in enumerate(counts)]

    @property
    def cards(self) -> dict[int, Count]:
        return {at: kind for at, kind in enumerate(self.kinds) if isinstance(kind, Count)}

    @property
    def headings(self) -> dict[int, Heading]:
        return {at: kind for at, kind in enumerate(self.kinds) if isinstance(kind, Heading)}

    @property
    def unknown(self) -> dict[int, str]:
        """The text of each line that is still in doubt."""
        return {
            at: self.lines[at].text for at, k in enumerate(self.kinds) if k is OtherKind.UNKNOWN
        }

    def is_card(self, at: int) -> bool:
        return 0 <= at < len(self.kinds) and isinstance(self.kinds[at], Count)

    def opens_block(self, at: int) -> bool:
        """Return whether a line is the first or follows a blank one. The list's end counts too."""
        return at in (0, len(self.lines)) or self.lines[at].after_gap

    def reads_as_title(self, at: int) -> bool:
        """Return whether the line says that it names a deck, or repeats the file's name."""
        text = self.lines[at].text
        return bool(_TITLE_WORD.search(text)) or word_key(text) == word_key(self._name)

    def drop_stray_comments(self) -> None:
        """Reclassify the headings that head nothing, as comments or as the deck's total.

        `// Ramp` heads the cards below it. A longer comment, or a lone one on top, does not.
        """
        unknown = {at: h for at, h in self.headings.items() if not h.is_known}
        comments = [at for at, heading in unknown.items() if heading.is_comment]
        for at, heading in unknown.items():
            heads_cards = self.is_card(at + 1) and len(heading.title.split()) <= MOST_HEADING_WORDS
            is_stray = heading.is_comment and (not heads_cards or comments == [0])
            if heading.size and at == 0 and len(self.headings) == 1 and self.opens_block(1):
                self.kinds[at] = Total(heading.size)  # My deck (40 cards)
            elif is_stray and heading.size is None:
                self.kinds[at] = OtherKind.COMMENT

    def _classify(self, at: int, count: Count | None) -> Kind:
        """Return a line's kind, or UNKNOWN if only the rest of the list can tell."""
        line = self.lines[at]
        text = line.text
        total = stated_total(text.strip("/#=-* "))
        if total is not None and not (count and self._is_among_cards(at)):
            return Total(total)
        if count and at == 0 and _YEAR.fullmatch(count.copies) and self.opens_block(1):
            return Title(text) if len(self.lines) > 2 else count
        if count and not text.endswith((":", "=", "-")):
            return OtherKind.REMARK if self._is_closing_statistic(at) else count
        is_words = text.replace(" ", "").isalpha()  # It has no mark of a heading, and no size.
        heading = None if is_words else read_heading(text)
        if heading and heading.is_known and (heading.is_marked or heading.size is not None):
            return heading
        if fact := _read_key_value(line):
            return fact
        is_credit = _CREDIT.search(text)
        if line.is_comment:
            if split_count(text.lstrip("/# ")):  # A card that was commented out.
                return OtherKind.REMARK
            return heading if heading and not is_credit else OtherKind.COMMENT
        if is_credit or _STATISTIC.fullmatch(text) or is_deck_code(text):
            return OtherKind.REMARK
        if heading and heading.is_marked and (heading.size is None or text.endswith(":")):
            return heading
        return count or (OtherKind.UNKNOWN if re.search(r"\w", text) else OtherKind.COMMENT)

    def _is_among_cards(self, at: int) -> bool:
        """Return whether a line lies between two cards, where `4 Cards` is a card and no total."""
        if self.opens_block(at) or self.opens_block(at + 1) or "(" in self.lines[at].text:
            return False
        return all(split_count(self.lines[near].text) for near in (at - 1, at + 1))

    def _is_closing_statistic(self, at: int) -> bool:
        """Return whether a line is a figure set apart below the cards: `12 influence spent`."""
        text = self.lines[at].text
        if not at or len(self.lines) - at > _MOST_CLOSING_LINES or not _STATISTIC.fullmatch(text):
            return False
        is_apart = (
            self.opens_block(at) or "(" in text or _STATISTIC.fullmatch(self.lines[at - 1].text)
        )
        return bool(is_apart) and not all(line.text.islower() for line in self.lines)


def _read_key_value(line: Line) -> Kind | None:
    """Return the kind of a line such as `Name: Marsh`, `Format: Blitz` or `Commander: Orla`."""
    if not (match := _KEY_VALUE.fullmatch(line.text)) or match["value"].isdigit():
        return None
    key, value = word_key(match["key"]), match["value"]
    if key in _NAME_KEYS:
        return Title(value)
    if line.is_comment:
        return None
    if (zone := zone_named(key)) in (Zone.COMMANDER, Zone.COMPANION, Zone.SIDEBOARD):
        return (split_count(value) or Count(value))._replace(zone=zone)
    return OtherKind.REMARK if _METADATA_KEY.fullmatch(key) else None
