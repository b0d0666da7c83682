"""Taking a card's name apart from what sites write round it: its set, number, level and tags.

Nothing that may tell two cards apart is lost. It becomes a cell where it is plainly a set, a number
or a level, and otherwise stays in the name. Only a Magic printing, which is a picture, is dropped.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from deckgui.core.card_names import CARD_ID
from deckgui.core.tags import split_tags
from deckgui.files.decks.cells import count_or_zero
from deckgui.files.decks.zones import CATEGORY_FLAG, Zone, category_zone

# In Flesh and Blood, "Jab (red)" and "Jab (blue)" are different cards.
_NO_COLOUR = r"(?!(?i:red|yellow|blue|green|black|white)[)\]])"
# `[ABC] Guard`
_PRINTING_BEFORE = re.compile(r"\[(?![0-9]+\])(?:[A-Z0-9_]{0,7}|\w{2,7}[:#][^\] ]{1,12})\] ?(?=\S)")
_PICTURE = re.compile(r" \([0-9]\)$")  # Magic Workstation numbers the pictures of a land.
_PRINTING = re.compile(
    rf" \({_NO_COLOUR}(?:[A-Z0-9_]{{2,6}}|[a-z0-9]{{3,5}})\) [\w★-]*\d[\w★]*(?!\S)"  # (ABC) 12
    r"| \([A-Z0-9]{2,6}:\w+\)"  # (ABC:12)
    r"| \([a-z0-9]{3,4}\)(?= [\[*])"  # (abc) before Archidekt's marks
    r"| <[^<>]*> \[[A-Z0-9]{2,6}\](?: \(F\))?|(?<=\]) \(F\)"  # <retro> [ABC] (F)
    r"|(?<! )\+?\|[A-Z0-9_]{2,7}(?:\|.*|$)"  # Forge's |ABC|1
)
_ZONE_MARKS = {"CMDR": Zone.COMMANDER, "CMPN": Zone.COMPANION, "SB": Zone.SIDEBOARD}
# *F*, *CMDR*, Archidekt's ^label^ and a price.
_MARK = re.compile(r" \*([\w:-]+)\*| \^[^^]*\^?| \$ [0-9,]+\.[0-9]{2}$")
_ZONE_AFTER = re.compile(r" \(((?i:sideboard|maybeboard|commander))\)")
_HASHES = re.compile(r" #\D")
_HASH_TAG = re.compile(r"(?<= )#(?: ?!|(?=[^\s\d]))([^#\[]+)")
# The halves of "Ebb // Flow" are both names, and so begin alike.
_REMARK = re.compile(r"(?<=\S) // ?[a-z].*")
_CATEGORIES = re.compile(r" \[([^\[\]]*)\]")
_CELLS = {
    "level": re.compile(r" \[([0-9]{1,2})\]| [(\[](?i:level|lvl?\.?) ?([0-9]{1,3})[)\]]"),
    "number": re.compile(
        rf" [(\[]({CARD_ID}|[0-9]+[-/][0-9]+|#[0-9]+|Set[0-9]+ #[0-9]+)[)\]]"
        rf"| \[([0-9]{{3,}})\]|(?<=\w) ({CARD_ID})$"
    ),
}
_COST = re.compile(r"\(([0-9]{1,3})\) (?=\S)")  # Hearthstone's
_DOTS = re.compile(r" ([•●★☆○][•●★☆○ ]{0,20})(?= \(|$)")  # influence, or experience
_SET_CODE = re.compile(rf" [(\[]{_NO_COLOUR}([A-Z0-9_]*[A-Z][A-Z0-9_]*)(?<=\w{{3}})[)\]]")
_SMALL_SET_CODE = re.compile(rf" \({_NO_COLOUR}([a-z0-9]{{3,5}})\)$")
_PACK = re.compile(r" \(([^()]+)\)$")
# `Scout ABC 123`
_POKEMON_SET = re.compile(
    r" ((?:[A-Z][A-Z0-9]{1,6}[a-z]?|[0-9]{2}[A-Z]|[A-Z]{1,4}-[A-Z]{1,4}"
    r"|(?:(?<=Energy )|(?<=nergie )|(?<= base ))[A-Z]{0,4}Energy)"
    r" [A-Z]{0,4}[0-9]{1,3}[a-z]?)(?: PH)?$|(?<= Energy) ([0-9]{1,3})$"
)
_PLAINLY_A_SET = re.compile(r" (?!ATK|DEF|DMG|LVL|STR)([A-Z]{3}|[AB][0-9][a-z]?|P-A) [0-9]{1,3}$")
_FEWEST_IN_SETS = 3
_HAS_MARKS = re.compile(r"[\[(|*#^$/•●★☆○_-]")


@dataclass(slots=True)
class ListedCard:
    """A card as one line lists it. `count` is as written, so that an error can quote a bad one."""

    line: int
    name: str
    count: str = "1"
    zone: Zone | None = None
    cells: dict[str, str] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    is_printing: bool = False  # The line named one of the card's printings.

    @property
    def copies(self) -> int:
        return count_or_zero(self.count)


def extract_name_parts(cards: Sequence[ListedCard], *, is_pokemon: bool, has_packs: bool) -> None:
    """Cut each card's name down to the bare name, moving the rest to its cells, tags and zone."""
    if all(_COST.match(card.name) for card in cards):
        for card in cards:
            _move_to_cell(card, "cost", _COST)
    marked = [card for card in cards if _HAS_MARKS.search(card.name)]
    printings = [_extract_printing(card) for card in marked]
    # Where few lines name a printing, "Potion (HP) 10" may be none.
    has_printings = 2 * sum(map(bool, printings)) >= len(cards)
    any_printing = any(printings)
    for card, printing in zip(marked, printings, strict=True):
        card.is_printing = has_printings and bool(printing)
        if printing and not has_printings:
            card.cells["set"] = printing
        _extract_marks(card)
    # "(ABC)" is a set where the list has a habit of naming sets, and otherwise part of a name.
    coded = [card.name[: m.start()] for card in marked if (m := _SET_CODE.search(card.name))]
    names_sets = 2 * len(coded) >= len(cards) and len(set(coded)) >= min(
        len(coded), _FEWEST_IN_SETS
    )
    for card in marked:
        if names_sets or any_printing or card.name.endswith("]"):
            _move_to_cell(card, "set", _SET_CODE)
        if has_printings:
            _move_to_cell(card, "set", _SMALL_SET_CODE)
        _extract_categories(card)
        if has_packs:
            _move_to_cell(card, "set", _PACK)
    sets = {match[1] for card in cards if (match := _PLAINLY_A_SET.search(card.name))}
    printed = [c for c in cards if _POKEMON_SET.search(c.name)] if is_pokemon or sets else []
    if is_pokemon or (len(sets) > 1 and 2 * len(printed) > len(cards)):
        for card in printed:
            _move_to_cell(card, "set", _POKEMON_SET)


def has_site_marks(text: str) -> bool:
    """Return whether a line with no count still has a printing or a tag after its name."""
    return bool(_PRINTING.search(text) or re.search(r" #!?[^\W\d]", text))


def _move_to_cell(card: ListedCard, heading: str, form: re.Pattern[str]) -> None:
    """Move what `form` matches from the card's name to a cell, unless that cell is filled."""
    if heading not in card.cells and (match := form.search(card.name)):
        card.cells[heading] = next(filter(None, match.groups()))
        card.name = card.name[: match.start()] + card.name[match.end() :]


def _extract_printing(card: ListedCard) -> str:
    """Remove a Magic printing from the card's name, and return it."""
    found = []
    if before := _PRINTING_BEFORE.match(card.name):
        found.append(before[0])
        card.name = _PICTURE.sub("", card.name[before.end() :])
    if after := _PRINTING.findall(card.name):
        card.name = _PRINTING.sub("", card.name)
    return "".join(found + after).strip()


def _extract_marks(card: ListedCard) -> None:
    """Take marks such as `*CMDR*`, remarks, levels, numbers and #tags out of the card's name."""
    name = card.name
    for mark in _MARK.findall(name):
        card.zone = card.zone or _ZONE_MARKS.get(mark.upper())
    name = _MARK.sub("", name)
    card.name = _REMARK.sub("", name) if name[:1].isupper() else name
    for heading, form in _CELLS.items():
        _move_to_cell(card, heading, form)
    _move_to_cell(card, "dots", _DOTS)
    if hashes := _HASHES.search(card.name):
        added = card.name[hashes.start() :]
        card.name = card.name[: hashes.start()] + "".join(m[0] for m in _CATEGORIES.finditer(added))
        for tags in _HASH_TAG.findall(added):
            _add_categories(card, tags.replace("_", " ").replace(" !", ","))


def _extract_categories(card: ListedCard) -> None:
    """Take `[Ramp]` or `(sideboard)` out of the card's name, as its tags or its zone."""
    for form in (_CATEGORIES, _ZONE_AFTER):
        for categories in form.findall(card.name):
            _add_categories(card, categories)
        card.name = form.sub("", card.name)


def _add_categories(card: ListedCard, categories: str) -> None:
    """Add each category to the card: as its zone if it is like `Maybeboard`, or else as a tag."""
    for category in split_tags(categories):
        zone = category_zone(category)
        if zone is None:
            card.tags += (CATEGORY_FLAG.sub("", category),)
        elif zone is not Zone.DECK:
            card.zone = card.zone or zone
