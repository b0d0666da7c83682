"""Recognising playing cards among the rows of a deck list, however they are spelt."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from deckgui.core.card_names import fold, plain_name, rank_and_suit, rank_named, suit_named
from deckgui.core.cards import (
    FACE_NAMES,
    FACE_RANKS,
    JOKER,
    SUIT_NAMES,
    Card,
    Cell,
    CodedCard,
    CustomCard,
    NumberedCard,
)
from deckgui.core.deck import BUILT_IN, MAX_CARDS

_NUMBERED = re.compile(r"S[0-9]+R[0-9]+")
_SHORT = re.compile(r"(10|[2-9TJQKA])([SHDC])|([SHDC])(10|[2-9TJQKA])", re.IGNORECASE)
# A quick test that spares most names the slower ones.
_MAY_BE_A_FACE = re.compile(
    r"club|diamond|heart|spade|pique|coeur|carreau|trefle|trump|joker|excuse"
    r"|[♠♥♦♣]|^\w{2,3}$|^s[0-9]+r| of [shdc]$"
)
_FACE_OF_RANK = {rank: FACE_NAMES[face] for face, rank in FACE_RANKS.items()}


def with_faces(rows: Sequence[CustomCard]) -> list[Card]:
    """Return the rows as cards. One that names a built-in card becomes it, and keeps its cells."""
    if not (names := _usual_names(rows)):
        return list(rows)
    different = list(dict.fromkeys(rows))
    cards = dict(zip(different, _with_faces(different, names), strict=True))
    return [cards[row] for row in rows]


def _with_faces(rows: Sequence[CustomCard], names: dict[str, str]) -> list[Card]:
    """Read the rows as standard or as Tarot cards, whichever recognises more of them."""

    def read_as(spec: str) -> list[Card]:
        return [_with_face(row, names.get(row.name), spec) for row in rows]

    def faceless(cards: Sequence[Card]) -> int:
        return sum(type(card) is CustomCard for card in cards)

    cards = read_as("standard")
    if faceless(cards) and _may_be_tarot(rows, names):
        cards = min(cards, read_as("tarot"), key=faceless)
    if any(isinstance(card, CodedCard) and card.rank for card in cards):
        return [_with_rank_and_suit(card) if card.name in names else card for card in cards]
    # With no playing cards beside it, a game's own "Joker" is just another of its cards.
    return [
        row if card.cells and (row.rank, row.suit) != (JOKER.rank, JOKER.suit) else card
        for row, card in zip(rows, cards, strict=True)
    ]


@cache
def _faces_by_name(spec: str) -> dict[str, Card]:
    return {card.name.casefold(): card for card in (*BUILT_IN[spec], JOKER)}


def _usual_names(rows: Sequence[CustomCard]) -> dict[str, str]:
    """Return, for each name that may be a face, its usual form: `10 of spades` for `ten spades`."""
    written = {row.name for row in rows}
    names = {}
    short = {}
    for name in (name for name in written if _MAY_BE_A_FACE.search(fold(name))):
        word, suit = rank_and_suit(name)
        if match := _SHORT.fullmatch(name):
            short[name] = _usual_name(match[1] or match[4], suit_named(match[2] or match[3]) or 0)
        elif suit and plain_name(name) == name:
            names[name] = _usual_name(word, suit)
        elif suit or name.casefold() in _faces_by_name("tarot") or _NUMBERED.fullmatch(name):
            names[name] = name.casefold()
        elif name.casefold() == "joker of joker":  # from a row whose rank and suit both say so
            names[name] = "joker"
    # Among other names, D6 is a die and AS a word.
    return names | short if 2 * (len(short) + len(names)) > len(written) else names


def _usual_name(word: str, suit: int) -> str:
    rank = None if word.isdecimal() else rank_named(word)
    return f"{_FACE_OF_RANK.get(rank or 0, rank or word)} of {SUIT_NAMES[suit]}".casefold()


def _may_be_tarot(rows: Sequence[CustomCard], names: dict[str, str]) -> bool:
    """Whether to try the rows as Tarot cards. With ranks such as K, only its own cards can tell."""
    tarot_only = _faces_by_name("tarot").keys() - _faces_by_name("standard").keys()
    if not tarot_only.isdisjoint(names.values()):
        return True
    written = (row.attributes.get("rank") for row in rows)
    return not any(
        isinstance(rank, str) and rank.isalpha() and rank_named(rank) for rank in written
    )


def _named_face(row: CustomCard, name: str, spec: str) -> Card | None:
    suit = row.suit or 0
    rank = row.rank or 0
    if row.name == f"S{suit}R{rank}" and 0 < suit <= MAX_CARDS and 0 < rank <= MAX_CARDS:
        return NumberedCard.of(suit, rank)
    return _faces_by_name(spec).get(name)


def _cells_agree(row: CustomCard, face: Card) -> bool:
    """Whether the row's own rank and suit, where it has them, are those of the face."""
    rank, suit = (str(row.attributes.get(heading, "")) for heading in ("rank", "suit"))
    if face == JOKER:
        return {rank.casefold(), suit.casefold()} <= {"", "0", "joker"}
    # A word means the face that it names, whichever number this deck gives that face.
    is_named = rank.isalpha() and _usual_name(rank, 1).split()[0] == face.name.casefold().split()[0]
    rank_agrees = not rank or is_named or row.rank == face.rank
    return rank_agrees and (not suit or face.suit in (row.suit, suit_named(suit)))


def _with_face(row: CustomCard, name: str | None, spec: str) -> Card:
    face = _named_face(row, name, spec) if name else None
    if face is None or not _cells_agree(row, face):
        return row
    own = face.attributes

    def is_added(heading: str, cell: Cell) -> bool:
        return heading not in ("rank", "suit") and cell != own.get(heading)

    return replace(face, cells=tuple(pair for pair in row.cells if is_added(*pair)))


def _with_rank_and_suit(card: Card) -> Card:
    """Fill in the rank and suit of a custom card from a name such as `1 of hearts`."""
    word, suit = rank_and_suit(card.name) if isinstance(card, CustomCard) else ("", None)
    if suit is None:
        return card
    cells = dict(card.cells)
    rank = rank_named(word) or ""
    for heading, named, own in (("rank", rank, card.rank), ("suit", suit, card.suit)):
        if own is None and (named != "" or heading not in cells):
            cells[heading] = named
    filled = replace(card, cells=tuple(cells.items()))
    if "value" not in cells:
        cells["value"] = filled.value or ""
    first = {heading: cells.pop(heading) for heading in ("rank", "suit", "value")}
    return replace(card, cells=(*first.items(), *cells.items()))
