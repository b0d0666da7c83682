"""Cards as bytes, so that an order is quick to compare and to relabel.

A card is 16 × suit + face, which has room for faces and suits that are off by one.
"""

from functools import cache

from deckgui.core.cards import SUIT_NAMES, CodedCard, PlayingCard
from deckgui.core.notation import write_card

NOT_A_CARD = 255  # Such as what a program reads from beyond the end of its deck.
FACES = tuple(range(2, 15))
SUITS = tuple(SUIT_NAMES)
_FACES_PER_SUIT = 16
_HIGHEST_SUIT = 5


def card_byte(*, suit: int, face: int) -> int:
    """Return a card's byte, or `NOT_A_CARD`. Code 0 is what wiped memory holds, so it is none."""
    is_card = 0 <= face < _FACES_PER_SUIT and 0 <= suit <= _HIGHEST_SUIT and (suit or face)
    return _FACES_PER_SUIT * suit + face if is_card else NOT_A_CARD


@cache
def build_deck(suits: tuple[int, ...], faces: tuple[int, ...], *, by_rank: bool = False) -> bytes:
    if by_rank:
        return bytes(card_byte(suit=suit, face=face) for face in faces for suit in suits)
    return bytes(card_byte(suit=suit, face=face) for suit in suits for face in faces)


NEW_DECK = build_deck(SUITS, FACES)
DECK_SIZE = len(NEW_DECK)


def suit_and_face(byte: int) -> tuple[int, int]:
    return divmod(byte, _FACES_PER_SUIT)


def card_of(byte: int) -> PlayingCard | None:
    """Return the playing card for a byte, or None if a standard deck does not hold it."""
    suit, face = suit_and_face(byte)
    return PlayingCard(face + CodedCard.BASE * suit) if byte in NEW_DECK else None


@cache
def card_text(byte: int, notation: str | None = None) -> str:
    """Return a card in a notation, with its padding; nothing if a standard deck lacks it."""
    card = card_of(byte)
    return write_card(card, notation) if card else ""
