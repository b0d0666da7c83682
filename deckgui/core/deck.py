"""Decks: cards in new-deck order, and the built-in ones."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import itemgetter
from typing import Any, TypeVar, cast

from deckgui.core.cards import (
    FACE_RANKS,
    JOKER,
    SUIT_NAMES,
    TAROT_FACE_RANKS,
    TRUMPS,
    Card,
    Cell,
    NumberedCard,
    PlayingCard,
    TarotCard,
)
from deckgui.core.errors import InputError, check_range
from deckgui.core.tags import find_tags

T = TypeVar("T")
MAX_CARDS = 10_000  # The shuffles' 16-bit places count on this.


def check_size(size: int) -> None:
    if size < 1:
        raise InputError("A deck needs at least one card.")
    if size > MAX_CARDS:
        raise InputError(f"A deck holds at most {MAX_CARDS:,} cards, and this one has {size:,}.")


@dataclass(frozen=True)
class Source:
    """How the command line would name a deck."""

    spec: str
    copies: int = 1
    jokers: int = 0
    sheet: str | None = None
    read_as: str | None = None


@dataclass(frozen=True)
class Deck:
    """Cards in order, top card first. Decks are equal when their cards are."""

    cards: tuple[Card, ...]
    name: str = field(default="Deck", compare=False)
    source: Source | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_size(len(self.cards))

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def cached(self, derive: Callable[["Deck"], T]) -> T:
        """Return `derive(self)`, which is worked out once and kept like a cached property."""
        results = self._results
        if derive not in results:
            results[derive] = derive(self)
        return cast(T, results[derive])

    def set_cached(self, derive: Callable[["Deck"], T], result: T) -> None:
        """Spare `cached` the work, where what `derive` would return is known already."""
        self._results[derive] = result

    @cached_property
    def _results(self) -> dict[object, Any]:
        return {}

    def clear_caches(self) -> None:
        """Free what was worked out from the cards. It is worked out again when it is wanted."""
        for name in vars(self).copy().keys() - {each.name for each in fields(self)}:
            del vars(self)[name]

    def reordered(self, order: Sequence[int]) -> "Deck":
        """Return the deck in another order. It keeps what a deal reads, which is slow to find."""
        pick = picker(order)
        deck = Deck(pick(self.cards), self.name)
        known = vars(deck)
        known["card_values"] = pick(self.card_values)
        known["card_suits"] = self.card_suits and pick(self.card_suits)
        if not self.suits or not isinstance(self.suits[-1], str):  # Names sort as they appear.
            known["suits"] = self.suits
        return deck

    @property
    def top(self) -> Card:
        return self.cards[0]

    @property
    def low(self) -> int | float | None:
        return min(known_values(self.cards), default=None)

    @property
    def high(self) -> int | float | None:
        return max(known_values(self.cards), default=None)

    @cached_property
    def counts(self) -> dict[Card, int]:
        """Each distinct card and its copies, in order of first appearance."""
        return dict(Counter(self.cards))

    @cached_property
    def families(self) -> frozenset[type[Card]]:
        return frozenset(map(type, self.cards))

    @property
    def face_ranks(self) -> dict[str, int]:
        return TAROT_FACE_RANKS if TarotCard in self.families else FACE_RANKS

    @cached_property
    def headings(self) -> tuple[str, ...]:
        """The attribute names that the cards carry."""
        return tuple({name: None for card in self.cards for name in card.attributes})

    @cached_property
    def columns(self) -> dict[str, tuple[Cell, ...]]:
        """What a question can ask of each card, with A or hearts in a list read as numbers."""
        rows = [card.attributes for card in self.cards]
        columns: dict[str, tuple[Cell, ...]] = {"name": tuple(card.name for card in self.cards)}
        for heading in self.headings:
            columns[heading] = tuple(row.get(heading, "") for row in rows)
        has_faces = not {"rank", "suit", "value"}.isdisjoint(self.headings)
        for heading in ("rank", "suit", "value") if has_faces else ():
            read = [getattr(card, heading) for card in self.cards]
            written = columns.get(heading, ("",) * len(self))
            understood = all(r is not None or w == "" for r, w in zip(read, written, strict=True))
            if understood and any(r is not None for r in read):
                columns[heading] = tuple("" if r is None else r for r in read)
        return columns

    @cached_property
    def card_suits(self) -> tuple[Cell, ...]:
        """Each card's suit, or nothing if the deck has no suits."""
        return self.columns.get("suit", ())

    @cached_property
    def card_values(self) -> tuple[int | float | None, ...]:
        return tuple(card.value for card in self.cards)

    @cached_property
    def tags(self) -> dict[str, frozenset[int]]:
        """Each tag, in lower case, and the places of the cards that have it."""
        return find_tags(self.columns)

    @cached_property
    def suits(self) -> tuple[Cell, ...]:
        """The suits in sorting order: ♠ ♥ ♦ ♣, then trumps, then jokers."""
        present = list(dict.fromkeys(self.card_suits))
        numbers = sorted((suit for suit in present if not isinstance(suit, str)), reverse=True)
        if self.families & {PlayingCard, TarotCard}:
            numbers = [*reversed(SUIT_NAMES), *(s for s in numbers if s not in SUIT_NAMES)]
        return (*numbers, *(suit for suit in present if isinstance(suit, str)))


def picker(places: Sequence[int]) -> Callable[[Sequence[T]], tuple[T, ...]]:
    """Return a function that takes the items at these places, several times as fast as a loop."""
    if len(places) > 1:
        return itemgetter(*places)
    return lambda items: tuple(items[place] for place in places)


def known_values(cards: Sequence[Card]) -> list[int | float]:
    return [value for card in cards if (value := card.value) is not None]


def _suited(family: type[PlayingCard], ranks: range) -> tuple[Card, ...]:
    return tuple(family(rank + family.BASE * suit) for suit in SUIT_NAMES for rank in ranks)


# The Excuse is the trump of rank 0, and lies last.
_TRUMPS_AND_EXCUSE = tuple(TarotCard(rank + TarotCard.BASE * TRUMPS) for rank in (*range(1, 22), 0))
BUILT_IN = {
    spec: Deck(cards, name, Source(spec))
    for spec, name, cards in (
        ("standard", "Standard 52", _suited(PlayingCard, range(2, 15))),
        ("short", "Short 36", _suited(PlayingCard, range(6, 15))),
        ("piquet", "Piquet 32", _suited(PlayingCard, range(7, 15))),
        ("tarot", "French Tarot 78", _suited(TarotCard, range(1, 15)) + _TRUMPS_AND_EXCUSE),
    )
}
STANDARD = BUILT_IN["standard"]


def numbered_deck(suits: int, ranks: int) -> Deck:
    if suits < 1 or ranks < 1:
        raise InputError(f"A deck needs at least one suit and one rank, not {suits} × {ranks}.")
    check_size(suits * ranks)
    cards = (NumberedCard.of(s, r) for s in range(1, suits + 1) for r in range(1, ranks + 1))
    return Deck(tuple(cards), f"{suits} × {ranks}", Source(f"{suits}x{ranks}"))


def built_in_deck(spec: str) -> Deck | None:
    """Return the deck that a key of `BUILT_IN` or `SxR` names; None for any other text."""
    spec = spec.strip().lower()
    if grid := re.fullmatch(r"(-?[0-9]{1,18}) *[x×] *(-?[0-9]{1,18})", spec):
        return numbered_deck(int(grid[1]), int(grid[2]))
    return BUILT_IN.get(spec)


def shoe(deck: Deck, copies: int = 1, jokers: int = 0) -> Deck:
    """Return a deck of `copies` decks one after another, and then the jokers."""
    check_range("Copies", copies, 1, MAX_CARDS)
    check_range("Jokers", jokers, 0, MAX_CARDS)
    check_size(len(deck) * copies + jokers)
    if (copies, jokers) == (1, 0):
        return deck
    name = deck.name + (f", {copies} decks" if copies > 1 else "")
    if jokers:
        name += f" + {jokers} joker{'s' if jokers > 1 else ''}"
    source = deck.source and replace(deck.source, copies=copies, jokers=jokers)
    return Deck(deck.cards * copies + (JOKER,) * jokers, name, source)


def is_below_a_six(card: Card) -> bool:
    """Return whether it is a two to a five. A rank of 1 may be an ace."""
    return card.rank in range(2, 6)


def short_deck(deck: Deck) -> Deck:
    """Return the deck without its twos to fives."""
    if (source := deck.source) and source.spec == "standard":
        return shoe(BUILT_IN["short"], source.copies, source.jokers)
    cards = tuple(card for card in deck if not is_below_a_six(card))
    return deck if len(cards) == len(deck) else Deck(cards, f"{deck.name}, short")
