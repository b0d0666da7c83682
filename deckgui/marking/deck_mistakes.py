"""The mistakes that students make in building the deck, and in going through it to print it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from deckgui.core.cards import SUIT_NAMES
from deckgui.marking.card_bytes import DECK_SIZE, FACES, NEW_DECK, NOT_A_CARD, SUITS, build_deck
from deckgui.marking.shuffle_mistakes import Mistake

# Fewer cards could agree by chance with one of the many programs tried.
_FEWEST_TO_RECOGNISE = 8


@dataclass(frozen=True)
class Build:
    """A new deck as a program builds it, and the mistakes that make it so."""

    cards: bytes
    mistakes: tuple[Mistake, ...] = ()


def _wrong_faces() -> dict[tuple[int, ...], Mistake]:
    wanted = "They should run from 2 to 14, with the ace high."
    message = {
        tuple(range(1, 14)): f"The faces run from 1 to 13. {wanted}",
        tuple(range(13)): f"The faces run from 0 to 12. {wanted}",
        (14, *FACES[:-1]): "The ace is low: each suit runs A, 2 … K, and should run 2 … K, A.",
        (*FACES[:-1], 1): "The ace has face 1, and should have face 14.",
        FACES[::-1]: "Each suit runs from the ace down to 2, and should run from 2 up to the ace.",
        (*FACES[-2::-1], 14): "Each suit runs K, Q … 2, A, and should run 2 … K, A.",
        tuple(range(3, 16)): f"The faces run from 3 to 15. {wanted}",
    }
    return {faces: Mistake(text) for faces, text in message.items()}


def _wrong_suits() -> dict[tuple[int, ...], Mistake]:
    def listed(suits: Sequence[int]) -> str:
        return ", ".join(SUIT_NAMES[suit] for suit in suits)

    message: dict[tuple[int, ...], str] = {
        (0, 1, 2, 3): "The suits are numbered from 0 to 3, and should be from 1 to 4.",
        (2, 3, 4, 5): "The suits are numbered from 2 to 5, and should be from 1 to 4.",
    }
    for suits in permutations(SUITS):
        if suits != SUITS:
            message[suits] = f"The suits are in the order {listed(suits)}, not {listed(SUITS)}."
    return {suits: Mistake(text) for suits, text in message.items()}


def wrong_builds() -> Iterator[Build]:
    """Yield every mix of wrong faces, suits and nesting, and then decks of the wrong size."""
    faces = _wrong_faces()
    suits = _wrong_suits()
    nesting = Mistake(
        "The new deck is built rank by rank, and should be suit by suit: the loop over the suits "
        "goes outside."
    )
    for by_rank, its_suits, its_faces in product((False, True), (SUITS, *suits), (FACES, *faces)):
        made = (faces.get(its_faces), suits.get(its_suits), nesting if by_rank else None)
        if mistakes := tuple(filter(None, made)):
            yield Build(build_deck(its_suits, its_faces, by_rank=by_rank), mistakes)
    for message, cards in (
        ("The faces stop at 13, so the deck has no aces.", build_deck(SUITS, FACES[:-1])),
        ("The suits stop at 3, so the deck has no spades.", build_deck(SUITS[:-1], FACES)),
        ("The faces run from 1 to 14, and should start at 2.", build_deck(SUITS, (1, *FACES))),
        ("The deck is built without its last card.", NEW_DECK[:-1]),
    ):
        mistake = Mistake(message, rare=True)
        yield Build(cards, (mistake,))
        if len(cards) < DECK_SIZE:  # The array may still have all its places.
            yield Build(cards.ljust(DECK_SIZE, bytes([NOT_A_CARD])), (mistake,))


@dataclass(frozen=True)
class Printing:
    """A way to print the deck: `shown(order, new_deck)` gives the cards that come out."""

    shown: Callable[[bytes, bytes], bytes]
    mistakes: tuple[Mistake, ...] = ()


def _printing(message: str, shown: Callable[[bytes, bytes], bytes], rare: bool = False) -> Printing:
    return Printing(shown, (Mistake(message, rare=rare),))


def _top_only(count: int) -> Printing:
    message = f"Only the first {count} cards are printed."
    return _printing(message, lambda order, _: order[:count], rare=True)


def wrong_printings(size: int) -> list[Printing]:
    """Return each wrong way to print a deck of this size."""
    stray = bytes([NOT_A_CARD])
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
        *map(_top_only, range(_FEWEST_TO_RECOGNISE, size - 1)),
    ]
