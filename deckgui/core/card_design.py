"""What goes where on the face of a custom card."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from deckgui.core.cards import SUIT_BY_WORD, Card, Cell, CustomCard
from deckgui.core.colours import (
    is_colour_heading,
    named_colours,
    shade_apart,
    shades_of,
    split_name,
    steady_colour,
)
from deckgui.core.deck import Deck
from deckgui.core.tags import TAGS, find_tags
from deckgui.core.words import cell_text, word_key

# A colour, as `#rrggbb`, for each kind of card in a deck.
Shades = Mapping[str, str]
NO_SHADES: Shades = MappingProxyType({})

_COSTS = ("cost", "mana cost", "mana value", "cmc", "mv", "mana", "cout", "kosten", "coste")
_RANKS = ("rank", "number", "value", "rang", "valeur", "wert", "valor")
_KINDS = ("suit", "type", "card type", "type line", "kind", "category", "class", "faction", "typ")
_SUPERTYPES = frozenset({"basic", "legendary", "snow", "world", "token"})
_FIGURE = re.compile(r"[+-]?\d{1,3}|\w")
_RULES_HEADING = re.compile(r"(.* )?(text|rules?|description|effect|ability|flavou?r|notes?)")
_LONGEST_BADGE = 6
_LONGEST_STAT = 12


@dataclass(frozen=True, slots=True)
class Design:
    """The parts of a custom card's face, ready to be drawn."""

    colours: tuple[str, ...]
    badge: str  # The cost or the rank, if there is one.
    figure: str  # A number that the card is known by, shown in place of an emblem.
    suit: int | None
    motif: str  # Seeds the emblem. `Red Skip` and `Blue Skip` share one.
    tags: tuple[str, ...]
    stats: tuple[str, ...]
    text: str


def tag_shades(deck: Deck) -> Shades:
    """Return a shade for each of a custom deck's tags. In a clash, the commoner tag keeps it."""
    if CustomCard not in deck.families:
        return NO_SHADES
    tags = sorted(deck.tags, key=lambda tag: (-len(deck.tags[tag]), tag))
    return shades_of(list(map(_main_word, tags)))


def design_of(card: Card, taken: Shades = NO_SHADES) -> Design:
    """Return the design of a card's face, worked out from its name and cells.

    A card with only its name to go by keeps clear of the shades `taken` by its deck's tags.
    """
    cells = {heading: cell for heading, cell in card.cells if cell != ""}
    motif = split_name(card.name)[1] or card.name
    cost = _badge_column(cells, _COSTS)
    column = cost or _badge_column(cells, _RANKS)
    in_name = motif if _FIGURE.fullmatch(motif) else ""
    badge = _badge_text(cells.pop(column)) if column else in_name
    colours = named_colours(card)
    shades = {h: cell_text(cells.pop(h)) for h in list(cells) if is_colour_heading(h)}
    kinds = [cell_text(cells[heading]) for heading in _KINDS if heading in cells]
    # The colour is also written, last, for those who cannot tell colours apart.
    said = word_key(card.name).split()
    cells |= {
        h: text for h, text in shades.items() if text[0] != "#" and word_key(text) not in said
    }

    tags_of = _tags_by_column(cells)
    tags = _without_repeats(tags_of)
    rest = {heading: cell_text(cell) for heading, cell in cells.items() if not tags_of[heading]}
    kind = _main_word((*shades.values(), *kinds, *tags, card.name)[0])
    if shades or kinds or tags:
        shade = taken.get(kind) or steady_colour(kind)
    else:
        shade = shade_apart(kind, set(taken.values()))
    return Design(
        colours=colours or (shade,),
        badge=badge,
        figure=in_name or ("" if cost else badge),
        suit=SUIT_BY_WORD.get(str(cells.get("suit")).casefold()),
        motif=motif.casefold(),
        tags=tags,
        stats=tuple(_stat(key, text) for key, text in rest.items() if len(text) <= _LONGEST_STAT),
        text=" ".join(text for text in rest.values() if len(text) > _LONGEST_STAT and " " in text),
    )


def shown_tags(card: Card) -> tuple[str, ...]:
    """A card's tags as they were written, with those of the `tags` column first."""
    return _without_repeats(_tags_by_column(dict(card.cells)))


def _stat(heading: str, text: str) -> str:
    """Return a short cell as it is shown: after its column's name, unless it is rules text."""
    is_rules = _RULES_HEADING.fullmatch(word_key(heading)) and re.search(r"[^\W\d]", text)
    return text if is_rules else f"{heading} {text}"


def _badge_text(cell: Cell) -> str:
    return re.sub("[{}]", "", cell_text(cell))


def _badge_column(cells: dict[str, Cell], headings: tuple[str, ...]) -> str | None:
    """Return the first of these columns whose cell is short enough for a badge."""
    short = {
        word_key(h): h for h, cell in cells.items() if len(_badge_text(cell)) <= _LONGEST_BADGE
    }
    return next((short[heading] for heading in headings if heading in short), None)


def _tags_by_column(cells: dict[str, Cell]) -> dict[str, list[str]]:
    found = {}
    for heading in sorted(cells, key=lambda heading: heading != TAGS):
        tags = find_tags({heading: [cells[heading]]})
        # A type line gives `basic land` as well as `basic` and `land`.
        whole = (tag for tag in tags if " " not in tag or not tags.keys() >= set(tag.split()))
        found[heading] = [_as_written(tag, str(cells[heading])) for tag in whole]
    return found


def _as_written(tag: str, cell: str) -> str:
    folded = cell.casefold()
    start = folded.find(tag)
    return cell[start : start + len(tag)] if start >= 0 and len(folded) == len(cell) else tag


def _without_repeats(tags_of: dict[str, list[str]]) -> tuple[str, ...]:
    return tuple({tag.casefold(): tag for tags in tags_of.values() for tag in tags}.values())


def _main_word(kind: str) -> str:
    """Return a type line's main type: `creature` for `Legendary Creature — Elf`."""
    words = re.split("[—,]| - ", kind)[0].casefold().split()
    return " ".join(word for word in words if word not in _SUPERTYPES) or kind
