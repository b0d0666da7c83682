"""The mistakes that students make in building the deck, and in going through it to print it.

A card is a byte here, 16 × suit + face, which has room for faces and suits that are off by one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

from deckgui.core.cards import SUIT_NAMES, CodedCard, PlayingCard
from deckgui.core.notation import write_card
from deckgui.marking.programs import STRAY
from deckgui.marking.shuffling import Mistake

_FACES_A_SUIT = 16
_HIGHEST_SUIT = 5
_FACES = tuple(range(2, 15))
_SUITS = tuple(SUIT_NAMES)
# Fewer cards could agree by chance with one of the many programs tried.
_FEWEST_TO_KNOW = 8


def card_byte(*, suit: int, face: int) -> int:
    """Code 0 is what wiped memory holds, so it counts as no card."""
    is_card = 0 <= face < _FACES_A_SUIT and 0 <= suit <= _HIGHEST_SUIT and (suit or face)
    return _FACES_A_SUIT * suit + face if is_card else STRAY


@cache
def _laid_out(suits: tuple[int, ...], faces: tuple[int, ...], *, by_rank: bool = False) -> bytes:
    if by_rank:
        return bytes(card_byte(suit=suit, face=face) for face in faces for suit in suits)
    return bytes(card_byte(suit=suit, face=face) for suit in suits for face in faces)


NEW_DECK = _laid_out(_SUITS, _FACES)


def suit_and_face(byte: int) -> tuple[int, int]:
    return divmod(byte, _FACES_A_SUIT)


def card_of(byte: int) -> PlayingCard | None:
    """None for what a standard deck does not hold."""
    suit, face = suit_and_face(byte)
    return PlayingCard(face + CodedCard.BASE * suit) if byte in NEW_DECK else None


@cache
def card_text(byte: int, notation: str | None = None) -> str:
    """With the notation's padding; nothing for what a standard deck does not hold."""
    card = card_of(byte)
    return write_card(card, notation) if card else ""


@dataclass(frozen=True)
class Build:
    cards: bytes
    mistakes: tuple[Mistake, ...] = ()


def _wrong_faces() -> dict[tuple[int, ...], Mistake]:
    wanted = "They should run from 2 to 14, with the ace high."
    words = {
        tuple(range(1, 14)): f"The faces run from 1 to 13. {wanted}",
        tuple(range(13)): f"The faces run from 0 to 12. {wanted}",
        (14, *_FACES[:-1]): "The ace is low: each suit runs A, 2 … K, and should run 2 … K, A.",
        (*_FACES[:-1], 1): "The ace has face 1, and should have face 14.",
        _FACES[::-1]: "Each suit runs from the ace down to 2, and should run from 2 up to the ace.",
        (*_FACES[-2::-1], 14): "Each suit runs K, Q … 2, A, and should run 2 … K, A.",
        tuple(range(3, 16)): f"The faces run from 3 to 15. {wanted}",
    }
    return {faces: Mistake(text) for faces, text in words.items()}


def _wrong_suits() -> dict[tuple[int, ...], Mistake]:
    def listed(suits: Sequence[int]) -> str:
        return ", ".join(SUIT_NAMES[suit] for suit in suits)

    words: dict[tuple[int, ...], str] = {
        (0, 1, 2, 3): "The suits are numbered from 0 to 3, and should be from 1 to 4.",
        (2, 3, 4, 5): "The suits are numbered from 2 to 5, and should be from 1 to 4.",
    }
    for suits in permutations(_SUITS):
        if suits != _SUITS:
            words[suits] = f"The suits are in the order {listed(suits)}, not {listed(_SUITS)}."
    return {suits: Mistake(text) for suits, text in words.items()}


def wrong_builds() -> Iterator[Build]:
    """Every mix of wrong faces, wrong suits and wrong nesting; then decks of the wrong size."""
    faces = _wrong_faces()
    suits = _wrong_suits()
    nesting = Mistake(
        "The new deck is built rank by rank, and should be suit by suit: the loop over the suits "
        "goes outside."
    )
    for by_rank, its_suits, its_faces in product((False, True), (_SUITS, *suits), (_FACES, *faces)):
        made = (faces.get(its_faces), suits.get(its_suits), nesting if by_rank else None)
        if mistakes := tuple(filter(None, made)):
            yield Build(_laid_out(its_suits, its_faces, by_rank=by_rank), mistakes)
    for words, cards in (
        ("The faces stop at 13, so the deck has no aces.", _laid_out(_SUITS, _FACES[:-1])),
        ("The suits stop at 3, so the deck has no spades.", _laid_out(_SUITS[:-1], _FACES)),
        ("The faces run from 1 to 14, and should start at 2.", _laid_out(_SUITS, (1, *_FACES))),
        ("The deck is built without its last card.", NEW_DECK[:-1]),
    ):
        mistake = Mistake(words, rare=True)
        yield Build(cards, (mistake,))
        if len(cards) < len(NEW_DECK):  # The array may still have all its places.
            yield Build(cards.ljust(len(NEW_DECK), bytes([STRAY])), (mistake,))


@dataclass(frozen=True)
class Printing:
    """`shown(order, new_deck)` is what comes out."""

    shown: Callable[[bytes, bytes], bytes]
    mistakes: tuple[Mistake, ...] = ()


def _printing(words: str, shown: Callable[[bytes, bytes], bytes], rare: bool = False) -> Printing:
    return Printing(shown, (Mistake(words, rare=rare),))


def _top_only(count: int) -> Printing:
    words = f"Only the first {count} cards are printed."
    return _printing(words, lambda order, _: order[:count], rare=True)


def wrong_printings(size: int) -> list[Printing]:
    stray = bytes([STRAY])
    return [
        _printing(
            "The deck is printed in reverse, from the last card to the first.",
            lambda order, _: order[::-1],
        ),
        _printing(
            "The last card is not printed: the printing stops one card short.",
            lambda order, _: order[:-1],
        ),
        _printing(
            "The first card is not printed: the printing starts at 1, not 0.",
            lambda order, _: order[1:],
        ),
        _printing(
            "The printing runs one place past the end of the deck.", lambda order, _: order + stray
        ),
        _printing(
            f"The printing runs over places 1 to {size}, not 0 to {size - 1}.",
            lambda order, _: order[1:] + stray,
        ),
        _printing(
            "The deck is printed before the shuffle as well as after it. Print it only after.",
            lambda order, new_deck: new_deck + order,
        ),
        _printing("The deck is printed twice.", lambda order, _: order + order),
        *map(_top_only, range(_FEWEST_TO_KNOW, size - 1)),
    ]
