"""Tags: the short words in a deck's text columns. A card has any number of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse

from deckgui.core.cards import Cell

# Whatever this column lists is a tag, however it reads. Lists and the editor put tags here.
TAGS = "tags"

# Longer than these, a piece of a cell is rules text.
_MOST_WORDS = 3
_MOST_CHARACTERS = 30
# Where more of a column's cells than this are sentences, its short cells are rules text too.
_MOST_PROSE = 1 / 3

_KEYWORD_COLUMN = re.compile(r"tags?|keywords?|traits?|categor(y|ies)|(sub|card )?types?|type line")
_NO_TAG_COLUMN = re.compile(
    r"name|rank|value|number|(.* )?(text|rules?|description|flavou?r|notes?|comments?|reminder"
    r"|image|file|url|link|id|uuid|artist|date|modified|added|price|currency)"
    r"|edition( .*)?|set code|printing|finish|foil|condition|language|board"
)
_ANSWERS = frozenset({"yes", "no", "true", "false", "none", "n/a"})

# A slash parts "Warrior/Effect", but not "N/A" or "+1/+1".
_SEPARATOR = re.compile(r"[,;|•·]|(?:^| )#(?=[^\W\d])| [/+]+ |(?<=[^\W\d]{2})/(?=[^\W\d]{2})")
_DASH = re.compile(r" ?— ?| [-–]{1,2} ")
_DOTTED_TRAITS = re.compile(r"(?:[A-Z][\w'-]*(?: [A-Z][\w'-]*)?\.(?: |$))+")
_SENTENCE_MARK = re.compile(r"[.!?](?: |$)|[:{}\"“\\]|\.\w{3,4}$")
_SENTENCE_WORD = re.compile(
    r" the \w|\b(?:an?|you|your|this|each|all|target|when|whenever|if|may|until) \w"
    r"|^(?:draw|deal|gain|lose|discard|heal|add|take|pay) (?:[0-9]|x\b|one|two|three)"
    r"|^[+-][0-9]+ "
)
# A type line is made of these, with or without a dash and subtypes after them.
_TYPE_WORDS = frozenset(
    {"basic", "legendary", "snow", "world", "token", "kindred", "tribal", "artifact", "battle"}
    | {"creature", "enchantment", "instant", "land", "planeswalker", "sorcery"}
)


def keywords(cell: Cell, heading: str = "") -> tuple[str, ...]:
    """The tags that a cell lists, in lower case: `Beast, Flying` has two, a sentence none.

    `Legendary Creature — Elf Druid` has four. Under a heading such as `keywords`, one long piece
    does not spoil the others, and under `tags` nothing is a sentence.
    """
    if not isinstance(cell, str):
        return ()
    if _DOTTED_TRAITS.fullmatch(cell):
        cell = cell.replace(".", ",")
    if heading == TAGS:
        pieces = split_tags(cell.casefold())
    elif lists_keywords(heading):
        pieces = list(filterfalse(_is_prose, split_tags(cell.casefold().removesuffix("."))))
    else:
        pieces = split_tags(cell.casefold())
        pieces = [] if any(map(_is_prose, pieces)) else pieces
    tags = (tag for piece in pieces for tag in _type_line(piece))
    return tuple(dict.fromkeys(tag for tag in tags if re.search(r"[^\W\d_]", tag)))


def lists_keywords(heading: str) -> bool:
    """Whether a heading, such as `keywords` or `type`, names a column of tags."""
    return bool(_KEYWORD_COLUMN.fullmatch(heading.replace("_", " ")))


def split_tags(text: str) -> list[str]:
    """The pieces of a list of tags, as they are written."""
    return [piece.strip() for piece in _SEPARATOR.split(text) if piece.strip()]


def tags_cell(tags: Iterable[str]) -> str:
    """A cell that lists each tag once, as it was first written."""
    spellings: dict[str, str] = {}
    for tag in tags:
        spellings.setdefault(tag.casefold(), tag)
    return ", ".join(spellings.values())


def _type_line(piece: str) -> list[str]:
    """Return the tags in one piece of a cell, splitting a type line into its types."""
    sides = _DASH.split(piece)
    has_types = _TYPE_WORDS.issuperset(sides[0].split())
    if len(sides) == 1:
        return [piece, *piece.split()] if has_types else [piece]
    return " ".join(sides).split() if has_types or "—" in piece else sides


def _is_prose(piece: str) -> bool:
    return any(
        _SENTENCE_MARK.search(side) or _SENTENCE_WORD.search(side) or _is_long(side)
        for side in _DASH.split(piece)
    )


def _is_long(side: str) -> bool:
    words = [word for word in side.split() if word not in _TYPE_WORDS]
    return len(words) > _MOST_WORDS or len(" ".join(words)) > _MOST_CHARACTERS


def column_tags(heading: str, cells: Iterable[Cell]) -> dict[str, tuple[str, ...]]:
    """The tags of each text of a column; none for a column of names, numbers or rules text."""
    if _NO_TAG_COLUMN.fullmatch(heading.replace("_", " ")):
        return {}
    texts = (cell for cell in dict.fromkeys(cells) if isinstance(cell, str) and cell)
    found = {text: keywords(text, heading) for text in texts}
    return found if lists_keywords(heading) or not _is_rules_text(found) else {}


def _is_rules_text(tags_of: Mapping[str, tuple[str, ...]]) -> bool:
    """Whether a column is rules text, so that even its short cells give no tags.

    Counting the cards that say only `Flying` would miss those that say that and more.
    """
    sentences = [text for text, tags in tags_of.items() if " " in text and not tags]
    words = set(re.findall(r"\w+", " ".join(sentences).casefold()))
    is_repeated = any(tag in words for tags in tags_of.values() for tag in tags)
    return is_repeated or len(sentences) > _MOST_PROSE * len(tags_of)


def _stands_alone(tag: str) -> bool:
    """Whether a tag means anything without its heading, unlike a cost of X or a "yes"."""
    return (len(tag) > 1 or not tag.isascii()) and tag not in _ANSWERS


def find_tags(columns: Mapping[str, Sequence[Cell]]) -> dict[str, frozenset[int]]:
    """Return each tag in these columns, and the rows that have it."""
    places: dict[str, set[int]] = defaultdict(set)
    for heading, cells in columns.items():
        tags_of = {
            text: tags if heading == TAGS else tuple(filter(_stands_alone, tags))
            for text, tags in column_tags(heading, cells).items()
        }
        for place, cell in enumerate(cells if tags_of else ()):
            for tag in tags_of.get(str(cell), ()):
                places[tag].add(place)
    return {tag: frozenset(tagged) for tag, tagged in places.items()}
