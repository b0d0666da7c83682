"""The cards in play, as a question sees them: their columns, ranks, suits and colours."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import cast

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    JOKERS,
    SPADES,
    TRUMPS,
    Card,
    Cell,
    CustomCard,
    PlayingCard,
    cell_number,
)
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import cell_text, quoted
from deckgui.odds.expressions.codes import Codes, Patterns
from deckgui.odds.expressions.phrases import Noun, Phrase
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tree import (
    LARGEST,
    TRUE,
    CardEnvironment,
    Expression,
    constant,
    per_card,
)
from deckgui.odds.expressions.values import Kind, Origin, Value
from deckgui.odds.model.game import Game
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.model.term import KEYWORDS

ACE_LOW, KING, ACE_HIGH = 1, 13, 14
_COLOURS = {CLUBS: "black", SPADES: "black", DIAMONDS: "red", HEARTS: "red"}
_ORIGINS = {"rank": Origin.RANK, "suit": Origin.SUIT, "value": Origin.NONE}


def column_words(deck: Deck) -> dict[str, str]:
    """Return each column's heading by its word in questions: `Mana cost` by `mana_cost`."""
    words: dict[str, str] = {}
    for heading in deck.columns:
        word = as_word(heading) or "column"
        while word in words or word in KEYWORDS:
            word += "_"
        words[word] = heading
    return words


def as_word(text: str) -> str:
    """Return the text as an identifier that a question can use."""
    word = re.sub(r"\W+", "_", text.casefold()).strip("_")
    return f"_{word}" if word[:1].isdigit() else word


def is_numeric(cells: Sequence[Cell]) -> bool:
    """Whether the cells are numbers, apart from any empty ones."""
    filled = set(cells) - {""}
    return bool(filled) and all(cell_number(cell) is not None for cell in filled)


def is_joker(card: Card) -> bool:
    if isinstance(card, CustomCard):
        written = (card.name, card.attributes.get("rank"), card.attributes.get("suit"))
        return any(re.search(r"\bjokers?\b", str(text), re.IGNORECASE) for text in written)
    return card.suit == JOKERS


def is_trump(card: Card) -> bool:
    return isinstance(card, PlayingCard) and card.suit == TRUMPS


def present_where(filled: Sequence[bool] | Array) -> Expression:
    """Return a test that a card has a value, from a flag for each card in play."""
    return TRUE if np.all(filled) else per_card(np.array(filled))


def _is_worth_rank_times_suit(deck: Deck) -> bool:
    return all(
        card.rank is not None and card.suit is not None and card.value == card.rank * card.suit
        for card in deck.counts
    )


@dataclass(frozen=True)
class WildCards:
    """The cards that a deal makes wild: their places in the new deck, and their name."""

    places: frozenset[int]
    name: str


class CardsInPlay:
    """The cards that a deal can hold, which the engines number by their index here.

    Binding reads their columns through this object, and leaves on it what it learns along the way,
    such as `notes`.
    """

    def __init__(
        self,
        deck: Deck,
        places: Sequence[int],
        game: Game | None = None,
        *,
        ranking: Ranking = Ranking.STANDARD,
        wild: WildCards | None = None,
    ) -> None:
        self.ranking = ranking
        self.wild = wild
        self.key_cards = game.key_cards if game else None
        # Set by the game, or by the first test that counts the ranks from the ace.
        self.aces_are_low = bool(game and game.aces_are_low)
        self.deck = deck
        # Each card's place in the new deck.
        self.places = places
        self.cards = [deck.cards[place] for place in places]
        self.headings = column_words(deck)
        self.notes: list[str] = []
        # Each hand whose poker rank is read.
        self.poker_hands: list[Selection] = []
        self.patterns = Patterns()
        # Text travels as its code here, in lower case. `as_written` has each code's spelling.
        self.texts = Codes[str]()
        self.as_written: dict[int, str] = {}
        # The tests of a card that the question counts by, as it words them.
        self.kinds_asked: list[tuple[Expression, Noun]] = []
        self._columns: dict[str, Value] = {}

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def require(self, word: str, *headings: str) -> None:
        """Raise InputError unless the deck has these columns, which `word` needs."""
        for heading in headings:
            if heading not in self.deck.columns:
                raise InputError(
                    f"{quoted(word)} needs a {heading} column, and this deck has none."
                )

    def require_plain_cards(self, word: str, apart_from: Array | bool = False) -> None:
        """Raise InputError if any card but those flagged is a joker or a trump, or has no rank."""
        self.require(word, "rank")
        needed = np.flatnonzero(~np.broadcast_to(apart_from, len(self.cards)))
        if not self.suited[needed].all():
            others = "jokers or trumps" if apart_from is False else "trumps"
            message = f"{quoted(word)} is not defined for {others}"
            raise InputError(f"{message}; take them out of the deck.")
        for card in map(self.cards.__getitem__, needed):
            if card.rank is None:
                message = f"{quoted(word)} needs every card to have a rank"
                raise InputError(f"{message}, and {quoted(card.name)} has none.")

    def cells(self, heading: str) -> list[Cell]:
        column = self.deck.columns[heading]
        return [column[place] for place in self.places]

    def text_code(self, text: str) -> int:
        """Return the integer that stands for this text, whatever its case."""
        code = self.texts.code(text.casefold())
        self.as_written.setdefault(code, text)
        return code

    def each_card(self, expression: Expression) -> Array:
        """Return each card's value for an expression that depends on the card alone."""
        cards = np.arange(len(self.cards))
        return np.broadcast_to(expression.evaluate(CardEnvironment(cards)), len(cards)).astype(
            np.int64
        )

    @cached_property
    def suited(self) -> Array:
        """Whether each card is of an ordinary suit: no joker, and no trump."""
        return np.array([not (is_joker(card) or is_trump(card)) for card in self.cards])

    @cached_property
    def are_wild(self) -> Array:
        """Whether each card stands for any card in a poker hand. Every joker does."""
        named = self.wild.places if self.wild else ()
        pairs = zip(self.places, self.cards, strict=True)
        return np.array([place in named or is_joker(card) for place, card in pairs])

    @cached_property
    def are_playing_cards(self) -> bool:
        """Whether the deck's suits go by name, and not just by number."""
        return any(
            isinstance(card, PlayingCard) or isinstance(card.attributes.get("suit"), str)
            for card in self.deck.counts
        )

    @cached_property
    def has_unclear_value(self) -> bool:
        """Whether `value` is rank × suit of playing cards, for want of any that the deck gives."""
        is_given = any("value" in dict(card.cells) for card in self.deck.counts)
        return self.are_playing_cards and "value" in self.deck.columns and not is_given

    @cached_property
    def has_trumps(self) -> bool:
        return any(map(is_trump, self.cards))

    @cached_property
    def ranks(self) -> Array:
        """Each card's rank, or 0 if it has no rank in a suit."""
        return np.where(self.suited, [card.rank or 0 for card in self.cards], 0)

    @cached_property
    def suits(self) -> tuple[int, ...]:
        """Each card's suit, numbered from 0."""
        pairs = zip(self.cards, self.cells("suit"), strict=True)
        suits = [cell_text(card.suit or cell).casefold() for card, cell in pairs]
        return tuple(np.unique(suits, return_inverse=True)[1].tolist())

    @cached_property
    def face_ranks(self) -> dict[str, int]:
        """The rank of each face letter. The ace is 1 if the deck is 1 to 13, or calls it so."""
        ranked = [card for card in self.deck.counts if card.rank and not is_joker(card)]
        top = max((card.rank or 0 for card in ranked), default=0)
        ones = [card.name.casefold() for card in ranked if card.rank == ACE_LOW]
        called_aces = any(re.match(r"(ace|as|a)\b", name) for name in ones)
        if ones and (top == KING or (top < KING and called_aces)):
            return self.deck.face_ranks | {"A": ACE_LOW}
        return self.deck.face_ranks

    def face_rank(self, letter: str) -> int:
        """Return a face letter's rank, and leave a note if it is not the usual one."""
        rank = self.face_ranks[letter]
        if rank != self.deck.face_ranks[letter]:
            self.note(f"In this deck the ace has rank {rank}.")
        return rank

    def note_missing_face(self, letter: str) -> None:
        rank = self.face_ranks[letter]
        if all(card.rank != rank for card in self.deck.counts):
            self.note(f"{letter} means rank {rank}, which no card of this deck has.")

    @cached_property
    def colour(self) -> Value:
        colours = [_COLOURS.get(card.suit or 0, "none") for card in self.cards]
        codes = per_card([self.text_code(colour) for colour in colours])
        present = present_where([colour != "none" for colour in colours])
        return Value(Kind.TEXT, codes, Phrase("colour"), present=present, origin=Origin.COLOUR)

    def column(self, heading: str) -> Value:
        """Return a card's cell under this heading, as a number if the column allows."""
        if heading not in self._columns:
            self._columns[heading] = self._read_column(heading)
        return self._columns[heading]

    @property
    def columns_read(self) -> list[str]:
        return list(self._columns)

    def text_column(self, heading: str) -> Value:
        codes = per_card([self.text_code(cell_text(cell)) for cell in self.cells(heading)])
        present = present_where([cell != "" for cell in self.cells(heading)])
        return Value(Kind.TEXT, codes, Phrase(heading), present=present, column=heading)

    def _scaled(self, heading: str) -> tuple[Sequence[int], int] | None:
        """Return a column's numbers scaled to integers, and the scale. None for text."""
        column = self.deck.columns[heading]
        cells = self.cells(heading)
        if set(map(type, column)) == {int}:  # The usual case, which every run would pay for.
            return cast(list[int], cells), 1
        if not is_numeric(column):
            return None
        numbers = {cell: cell_number(cell) or 0 for cell in set(cells)}
        exact = {c: n if isinstance(n, int) else Fraction(str(n)) for c, n in numbers.items()}
        scale = math.lcm(*(number.denominator for number in exact.values()))
        return [int(exact[cell] * scale) for cell in cells], scale

    def _read_column(self, heading: str) -> Value:
        numbers = None if heading == "name" else self._scaled(heading)
        if numbers is None:
            return self.text_column(heading)
        scaled, scale = numbers
        if max(map(abs, scaled)) > LARGEST:
            raise InputError(f"The {heading} column's numbers pass 18 digits, which is the limit.")
        origin = _ORIGINS.get(heading, Origin.OWN_COLUMN)
        phrase = Phrase(heading)
        if heading == "value" and _is_worth_rank_times_suit(self.deck):
            origin = Origin.UNCLEAR_VALUE if self.has_unclear_value else origin
            phrase = Phrase("value (rank × suit)")
        blanks = np.array([cell == "" for cell in self.cells(heading)])
        # A joker's rank, suit and value are 0 only for want of any, and so is the Excuse's rank.
        stand_ins = np.zeros_like(blanks)
        if heading in _ORIGINS and 0 in scaled:
            stand_ins = ~self.suited & ~blanks & (np.array(scaled) == 0)
        return Value(
            Kind.NUMBER,
            per_card(scaled),
            phrase,
            constant(scale),
            present=present_where(~(blanks | stand_ins)),
            zero_is_none=not blanks.any(),
            origin=origin,
            column=heading,
        )

    def why_text(self, value: Value) -> str:
        """Return the end of an error's sentence, naming any cell that makes a column text."""
        if value.kind is Kind.TEXT and value.column not in ("", "name"):
            for card, cell in zip(self.deck, self.deck.columns[value.column], strict=True):
                if cell and cell_number(cell) is None:
                    return f": the {value.column} of {quoted(card.name)} is {quoted(str(cell))}."
        return "."
