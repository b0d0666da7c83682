"""Cards written as text."""

from collections.abc import Callable, Sequence

from deckgui.core.cards import (
    JOKERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
    CodedCard,
    NumberedCard,
    PlayingCard,
)
from deckgui.core.deck import Deck, known_values
from deckgui.core.errors import InputError
from deckgui.core.words import counted, number_text, quoted

FRENCH_FACES = {"J": "Valet", "C": "Cavalier", "Q": "Dame", "K": "Roi", "A": "As"}
FRENCH_SUITS = {1: "Trèfle", 2: "Carreau", 3: "Cœur", 4: "Pique"}
HIGHEST_CODED_RANK = CodedCard.BASE - 1


def _code(card: CodedCard) -> str:
    if card.rank > HIGHEST_CODED_RANK:
        raise InputError(
            "The code notation is rank + 100 × suit, so it cannot show ranks above 99; "
            "use the numbered notation."
        )
    return str(card.rank + CodedCard.BASE * card.suit)


def _numbered(card: CodedCard) -> str:
    return f"S{card.suit}R{card.rank}"


def _corner(card: CodedCard) -> str:
    return card.corner if isinstance(card, PlayingCard) else str(card.rank)


def _suitless(card: CodedCard, trump: str) -> str:
    if isinstance(card, NumberedCard):
        return _numbered(card)
    if card.suit == JOKERS:
        return "JK"
    return trump.format(card.rank) if card.rank else "EX"


def _symbol(card: CodedCard) -> str:
    if card.suit in SUIT_SYMBOLS:
        return f"{_corner(card):>2}{SUIT_SYMBOLS[card.suit]}"
    return f"{_suitless(card, '{}★'):>3}"


def _letters(card: CodedCard) -> str:
    if card.suit in SUIT_NAMES:
        return SUIT_NAMES[card.suit][0].upper() + ("T" if card.rank == 10 else _corner(card))
    return _suitless(card, "T{}")


def _english(card: CodedCard) -> str:
    return card.name if isinstance(card, PlayingCard) else f"Rank {card.rank} of suit {card.suit}"


def _french(card: CodedCard) -> str:
    if not isinstance(card, PlayingCard):
        return f"Rang {card.rank} de couleur {card.suit}"
    if card.suited:
        return f"{FRENCH_FACES.get(card.corner, card.corner)} de {FRENCH_SUITS[card.suit]}"
    return f"{card.rank} d'Atout" if card.rank else card.name


NOTATIONS: dict[str, Callable[[CodedCard], str]] = {
    "symbol": _symbol,
    "code": _code,
    "letters": _letters,
    "numbered": _numbered,
    "english": _english,
    "french": _french,
}


def write_card(card: Card, notation: str | None = None) -> str:
    """Return a card in a notation, by default the one that suits it. A custom card is its name."""
    if notation and notation not in NOTATIONS:
        known = ", ".join(NOTATIONS)
        raise InputError(f"There is no notation {quoted(notation)}; choose from {known}.")
    if not isinstance(card, CodedCard):
        return card.name
    return NOTATIONS[notation or ("numbered" if isinstance(card, NumberedCard) else "symbol")](card)


def write_cards(cards: Sequence[Card], notation: str | None = None) -> str:
    """Return the cards on one line, with commas only if some name has spaces of its own."""
    texts = [write_card(card, notation) for card in cards]
    return (", " if any(" " in text.strip() for text in texts) else " ").join(texts)


def check_notation(deck: Deck, notation: str | None) -> None:
    """Refuse a notation that cannot show every card of the deck."""
    write_card(max(deck, key=lambda card: card.rank or 0), notation)


def describe_pile(cards: Sequence[Card], notation: str | None = None) -> str:
    """Return a line such as `Deck of 6 cards: low = 1 high = 6 top = Card S1R1`."""
    size = f"Deck of {counted(len(cards), 'card').replace(',', '')}"
    if not cards:
        return f"{size}: all are dealt"
    top = write_card(cards[0], notation).strip()
    if isinstance(cards[0], CodedCard) and top == _numbered(cards[0]):
        top = f"Card {top}"
    if values := known_values(cards):
        low = number_text(min(values))
        high = number_text(max(values))
        return f"{size}: low = {low} high = {high} top = {top}"
    return f"{size}: top = {top}"
