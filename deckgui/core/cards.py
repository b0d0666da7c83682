"""Cards: a face plus attributes. They are immutable, and equal cards are interchangeable.

A card's class and its positional field are its face. Its `cells` are what a deck list adds.
"""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, TypeAlias

Cell: TypeAlias = int | float | str
Cells: TypeAlias = tuple[tuple[str, Cell], ...]

# A suit's number is part of a card's code and value, so these never change.
JOKERS = 0
CLUBS = 1
DIAMONDS = 2
HEARTS = 3
SPADES = 4
TRUMPS = 5
SUIT_NAMES = {CLUBS: "clubs", DIAMONDS: "diamonds", HEARTS: "hearts", SPADES: "spades"}
SUIT_SYMBOLS = {CLUBS: "♣", DIAMONDS: "♦", HEARTS: "♥", SPADES: "♠"}
FACE_NAMES = {"J": "Jack", "C": "Cavalier", "Q": "Queen", "K": "King", "A": "Ace"}
FACE_RANKS = {"J": 11, "Q": 12, "K": 13, "A": 14}
TAROT_FACE_RANKS = {"A": 1, "J": 11, "C": 12, "Q": 13, "K": 14}

SUIT_BY_WORD = {
    word: suit
    for suit, name in SUIT_NAMES.items()
    for word in (name, name[:-1], name[0], SUIT_SYMBOLS[suit])
}
RANK_BY_WORD = {"t": 10} | {
    word.lower(): rank for face, rank in FACE_RANKS.items() for word in (face, FACE_NAMES[face])
}


_ZERO_PADDED = re.compile(r"0[0-9]{1,17}")  # Longer would not fit a 64-bit integer.


def cell_number(cell: Cell) -> int | float | None:
    """The number in a cell, if any. `007` is kept as it was written, and is also 7."""
    if not isinstance(cell, str):
        return cell
    return int(cell) if _ZERO_PADDED.fullmatch(cell) else None


@dataclass(frozen=True, slots=True)
class Card(ABC):
    """One card. A custom card may have no rank, suit or value; they are then None."""

    cells: Cells = field(default=(), kw_only=True)

    @property
    def face(self) -> Self:
        """The same card with nothing added to it."""
        return replace(self, cells=()) if self.cells else self

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def rank(self) -> int | None: ...

    @property
    @abstractmethod
    def suit(self) -> int | None: ...

    @property
    @abstractmethod
    def value(self) -> int | float | None: ...

    @property
    @abstractmethod
    def attributes(self) -> dict[str, Cell]: ...

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class CodedCard(Card):
    """A card that is one integer, from which rank and suit are derived."""

    code: int
    BASE: ClassVar[int] = 100

    @property
    def rank(self) -> int:
        return self.code % self.BASE

    @property
    def suit(self) -> int:
        return self.code // self.BASE

    @property
    def value(self) -> int | float | None:
        return cell_number(self.attributes["value"]) if self.cells else self.rank * self.suit

    @property
    def attributes(self) -> dict[str, Cell]:
        rank = self.rank
        suit = self.suit
        return {"rank": rank, "suit": suit, "value": rank * suit, **dict(self.cells)}


@dataclass(frozen=True, slots=True)
class PlayingCard(CodedCard):
    """A card whose code is rank + 100 × suit: 413 is the king of spades. A joker is 0."""

    FACES: ClassVar[dict[int, str]] = {rank: face for face, rank in FACE_RANKS.items()}

    @property
    def suited(self) -> bool:
        return self.suit in SUIT_NAMES

    @property
    def corner(self) -> str:
        """The corner index: 2 to 10, or a letter."""
        return self.FACES.get(self.rank, str(self.rank)) if self.suited else str(self.rank)

    @property
    def name(self) -> str:
        if self.suit == JOKERS:
            return "Joker"
        if self.suit == TRUMPS:
            return f"{self.rank} of trumps" if self.rank else "Excuse"
        return f"{FACE_NAMES.get(self.corner, self.corner)} of {SUIT_NAMES[self.suit]}"


@dataclass(frozen=True, slots=True)
class TarotCard(PlayingCard):
    """A French Tarot card: the ace is 1, the Cavalier 12, trumps 501 to 521, the Excuse 500."""

    FACES: ClassVar[dict[int, str]] = {rank: face for face, rank in TAROT_FACE_RANKS.items()}


@dataclass(frozen=True, slots=True)
class NumberedCard(CodedCard):
    """A card of a suits × ranks deck, whose ranks may pass 99."""

    BASE: ClassVar[int] = 100_000

    @classmethod
    def of(cls, suit: int, rank: int) -> "NumberedCard":
        return cls(rank + cls.BASE * suit)

    @property
    def name(self) -> str:
        return f"S{self.suit}R{self.rank}"


@dataclass(frozen=True, slots=True)
class CustomCard(Card):
    """A row of a user's deck list. An empty cell is the empty text."""

    title: str

    @property
    def name(self) -> str:
        return self.title

    @property
    def rank(self) -> int | None:
        return self._whole_number("rank", RANK_BY_WORD)

    @property
    def suit(self) -> int | None:
        return self._whole_number("suit", SUIT_BY_WORD)

    @property
    def value(self) -> int | float | None:
        written = self.attributes.get("value")
        if written is not None:
            return cell_number(written)
        if (rank := self.rank) is None or (suit := self.suit) is None:
            return None
        return rank * suit

    @property
    def attributes(self) -> dict[str, Cell]:
        return dict(self.cells)

    def _whole_number(self, column: str, words: dict[str, int]) -> int | None:
        if (cell := self.attributes.get(column)) is None:
            return None
        number = cell_number(cell)
        if number is None:
            return words.get(str(cell).casefold())
        return number if isinstance(number, int) else None


JOKER = PlayingCard(0)
