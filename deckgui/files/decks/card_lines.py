"""One line of a deck list: its count, its name, and what deck sites put round the name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from deckgui.core.tags import split_tags
from deckgui.files.decks.headings import (
    CATEGORY_FLAG,
    POKEMON_KINDS,
    Zone,
    category_zone,
    read_heading,
)

_DOTS = "•◦▪‣·\uf0b7"  # Word's own bullet is the last.
_BULLET = rf"(?:[-*–—] |[{_DOTS}] ?)?"
_BULLET_ALONE = re.compile(rf"^[-*–—{_DOTS}] (?=\w)")
_COUNT_FIRST = re.compile(
    rf"{_BULLET}(?P<count>-?\d+(?:[.,][0-9]+)?)(?P<times> ?[xX×])? (?:[-–|] )?(?P<name>.+)"
)
_IN_BRACKETS = re.compile(rf"{_BULLET}[(\[](?P<count>[0-9]+)(?P<times>x)?[)\]] (?P<name>.+)")
_TIMES_LAST = re.compile(rf"{_BULLET}(?P<name>.+) (?P<times>[xX×]) ?(?P<count>\d+)")
_COUNT_FORMS = (
    _COUNT_FIRST,
    _TIMES_LAST,
    re.compile(rf"{_BULLET}(?P<name>.+) \((?P<times>[x×]) ?(?P<count>[0-9]+)\)"),
    re.compile(rf"{_BULLET}(?P<count>[0-9]+)(?P<times>[x×]|X(?=[A-Z]))(?P<name>[^\W\d].+)"),
    re.compile(rf"{_BULLET}(?P<times>[x×])(?P<count>[0-9]+) (?P<name>.+)"),
    _IN_BRACKETS,
    re.compile(r"(?P<count>[0-9])(?P<times>):(?P<name>[0-9]{2}[A-Z]{2}[0-9]{3})"),  # Runeterra
)
_BOARD_PREFIXES = {"SB": Zone.SIDEBOARD, "MB": Zone.MAYBEBOARD, "CM": Zone.COMMANDER}
_BOARD_PREFIX = re.compile(rf"({'|'.join(_BOARD_PREFIXES)}): ?", re.IGNORECASE)

# In Flesh and Blood, "Jab (red)" and "Jab (blue)" are different cards.
_NO_COLOUR = r"(?!(?i:red|yellow|blue|green|black|white)\))"
_SET_BEFORE = re.compile(r"\[(?:[A-Z0-9_]{0,7}|\w{2,7}[:#][^\] ]{1,12})\] ?(?=\S)")
_PICTURE = re.compile(r" \([0-9]\)$")  # Magic Workstation numbers the pictures of a land.
_ZONE_AFTER = re.compile(r" \(((?i:sideboard|maybeboard|commander))\)")
_AFTER_NAME = re.compile(
    rf" \({_NO_COLOUR}[A-Z0-9_]{{2,6}}(?::\w+)?\)"  # (ABC) and (ABC:12)
    rf"| \({_NO_COLOUR}[a-z0-9]{{3,5}}\) \S*\d"  # (abc) 12
    r"| \(Set[0-9]+ #[0-9]+\)"  # Eternal's (Set1 #12)
    r"| \[[^\[\]]*\]| <[^<>]*>| \*[\w:-]+\*| #\D| \^"  # [Ramp], <retro>, *F*, #tag, ^label^
    rf"|{_ZONE_AFTER.pattern}"
    r"|(?<! )\+?\|[A-Z0-9_]{2,7}(?:\||$)"  # Forge's |ABC|1
    r"| [•●★☆○][•●★☆○ ]{0,20}$"  # Netrunner's influence
)
# The halves of "Ebb // Flow" are both names, and so begin alike.
_REMARK_AFTER = re.compile(r"(?<=\S) // ?[a-z].*")
_SMALL_SET = re.compile(rf" \({_NO_COLOUR}[a-z0-9]{{3,5}}\)$")
_SURE_SMALL_SET = re.compile(
    r" \((?:[a-z]+[0-9]\w*|[0-9]\w*[a-z]\w*)\)| \([a-z]{3}\) (?:\S*\d|[\[*])"
)
_POKEMON_SET = re.compile(
    r" (?:[A-Z][A-Z0-9]{1,6}[a-z]?|[0-9]{2}[A-Z]|[A-Z]{1,4}-[A-Z]{1,4}"
    r"|(?:(?<=Energy )|(?<=nergie )|(?<= base ))Energy)"
    r" [A-Z]{0,4}[0-9]{1,3}[a-z]?(?: PH)?$|(?<= Energy) [0-9]{1,3}$"
)
_THREE_LETTER_SET = re.compile(r" (?!ATK|DEF|DMG|LVL|STR)([A-Z]{3}) [0-9]{1,3}$")
_PACK = re.compile(r" \([^()]+\)$")
_COST = re.compile(r"\((?P<cost>[0-9]{1,3})\) (?P<name>.+)")
_SET_IN_BRACKETS = re.compile(r"[A-Z0-9_]{2,6}|\S*[0-9]\S*")
_LABEL = re.compile(r"\^[^^]*\^?| \*[\w:-]+\*")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_HASH_TAG = re.compile(r"(?<= )#(?: ?!|(?=[^\s\d]))([^#\[]+)")
_HAS_PRINTING = re.compile(r" \(\w{2,6}\) \S*\d| #!?[^\W\d]")
# A longer number fits no 64 bits.
_MOST_DIGITS = 18
_MARKERS = {"*CMDR*": Zone.COMMANDER, "*CMPN*": Zone.COMPANION, "*SB*": Zone.SIDEBOARD}


class CardLine(NamedTuple):
    """A tuple, since each of 10,000 lines is copied several times over.

    The count is as written, so that a bad one is refused in the same words as in a sheet.
    """

    name: str
    written_count: str = "1"
    times: str = ""  # the x of "4x", with any space before it
    in_brackets: bool = False
    cost: str = ""
    tags: tuple[str, ...] = ()
    zone: Zone | None = None

    @property
    def copies(self) -> int:
        return copies_in(self.written_count)


def copies_in(count: str) -> int:
    """For adding up a list before it is checked: a bad count is 0."""
    return int(count) if count.isdecimal() and len(count) <= _MOST_DIGITS else 0


@dataclass(frozen=True, kw_only=True)
class Habits:
    """What one line cannot show, and the whole list does: `ABC 12` may be part of a name."""

    capital_times: bool = False
    times_last: bool = False
    costs: bool = False
    small_sets: bool = False
    bare_sets: bool = False
    packs: bool = False

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Habits":
        split = [(text, split_count(text)) for text in texts]
        cards = [card for _, card in split if card]
        headings = filter(None, (read_heading(text) for text, card in split if not card))
        sets = [match[1] for card in cards if (match := _THREE_LETTER_SET.search(card.name))]
        printed = sum(bool(_POKEMON_SET.search(card.name)) for card in cards) if sets else 0
        return cls(
            times_last=all(_TIMES_LAST.fullmatch(text) for text, card in split if card)
            and not all(starts_with_count(text) for text, card in split if card),
            capital_times=2 * sum(card.times == " X" for card in cards) > len(cards),
            costs=all(_COST.fullmatch(card.name) for card in cards),
            small_sets=any(_SURE_SMALL_SET.search(card.name) for card in cards),
            bare_sets=any(heading.key in POKEMON_KINDS for heading in headings)
            or (len(set(sets)) > 1 and 2 * printed > len(cards)),
            packs=any("influence spent" in text for text in texts),
        )


def starts_with_count(text: str) -> bool:
    return bool(_COUNT_FIRST.fullmatch(text))


def split_count(text: str, *, times_last: bool = False) -> CardLine | None:
    """The count, and all the rest as the name. None if the line has no count."""
    zone = None
    if prefix := _BOARD_PREFIX.match(text):
        zone = _BOARD_PREFIXES[prefix[1].upper()]
        text = text[prefix.end() :]
    for form in (_TIMES_LAST, *_COUNT_FORMS) if times_last else _COUNT_FORMS:
        if match := form.fullmatch(text):
            return CardLine(
                name=match["name"],
                written_count=match["count"],
                times=match["times"] or "",
                in_brackets=form is _IN_BRACKETS,
                zone=zone,
            )
    return CardLine(name=text, zone=zone) if zone and text else None


def read_card_line(text: str, habits: Habits) -> CardLine | None:
    """None if the line has no count."""
    card = split_count(text, times_last=habits.times_last)
    if card is None:
        return None
    if card.times == " X" and not habits.capital_times:
        card = card._replace(name=f"X {card.name}", times="")
    if habits.costs and (match := _COST.fullmatch(card.name)):
        card = card._replace(name=match["name"], cost=match["cost"])
    return _with_bare_name(card, habits)


def read_name_line(text: str) -> CardLine:
    """A line with no count. Brackets are part of the name unless a site plainly added them."""
    card = CardLine(name=_BULLET_ALONE.sub("", text))
    return _with_bare_name(card, Habits()) if _HAS_PRINTING.search(text) else card


def _with_bare_name(card: CardLine, habits: Habits) -> CardLine:
    name = card.name
    if before := _SET_BEFORE.match(name):
        name = _PICTURE.sub("", name[before.end() :])
    if after := _AFTER_NAME.search(name):
        card = _with_marks(card, name[after.start() :])
        name = name[: after.start()]
    for applies, addition in (
        (name[:1].isupper(), _REMARK_AFTER),
        (habits.small_sets, _SMALL_SET),
        (habits.bare_sets, _POKEMON_SET),
        (habits.packs, _PACK),
    ):
        name = addition.sub("", name) if applies else name
    return card if name == card.name else card._replace(name=name)


def _with_marks(card: CardLine, added: str) -> CardLine:
    """With the tags and the zone that are written after its name."""
    categories = _categories(added) + _ZONE_AFTER.findall(added)
    zones = [zone for marker, zone in _MARKERS.items() if marker in added.upper()]
    tags = []
    for category in categories:
        zone = category_zone(category)
        if zone is None:
            tags.append(CATEGORY_FLAG.sub("", category))
        elif zone is not Zone.DECK:
            zones.append(zone)
    return card._replace(tags=tuple(tags), zone=card.zone or next(iter(zones), None))


def _categories(added: str) -> list[str]:
    """From `[Ramp,Draw]` and `#Ramp #!Card Draw`. A `# remark` and a `^label^` give none."""
    added = _LABEL.sub("", added)
    found = []
    follows_set = added.startswith(" (")
    for inside in _BRACKETED.findall(added):
        if follows_set or not _SET_IN_BRACKETS.fullmatch(inside):
            found += split_tags(inside)
    for tag in _HASH_TAG.findall(added):
        found += split_tags(tag.replace("_", " ").replace(" !", ","))
    return found
