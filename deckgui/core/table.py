"""The table: a deck in some order, the hands dealt from it, and the cards marked as known.

A card on the table is its place in the new deck, so copies of a card stay distinct.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import cached_property

from deckgui.core.cards import JOKERS, SUIT_SYMBOLS, TRUMPS, Card, Cell
from deckgui.core.deck import MAX_CARDS, Deck, picker
from deckgui.core.errors import InputError
from deckgui.core.notation import write_cards
from deckgui.core.words import counted, number_text

Pile = tuple[int, ...]  # Cards, each as its place in the new deck.

# The names of the piles beside a game's own.
PLAYED = "played"
SET_ASIDE = "set aside"
# Suits 6 to 10 are a numbered deck's, and these are the shapes on its cards.
_SUIT_LABELS = {**SUIT_SYMBOLS, TRUMPS: "★", JOKERS: "jokers", **dict(enumerate("▲○■✚⬢", 6))}
# Orders share these ints. With ints of its own, an undo step would be five times as large.
PLACES = tuple(range(MAX_CARDS))


@dataclass(frozen=True)
class Shuffle:
    """A method, a seed and a number of passes: with a deck, they name one order."""

    method: str
    seed: str
    passes: int = 1


@dataclass(frozen=True)
class Reshuffle:
    """A shuffle of the `cards` that were then in the deck, as they lay."""

    shuffle: Shuffle
    cards: int


class Rearranged(Enum):
    """A change of order that no seed names. The values are in saved files."""

    SORTED = "sorted"
    BY_HAND = "moved by hand"


@dataclass(frozen=True)
class Hand:
    """Dealt cards. `total` is None where they have no values."""

    cards: tuple[Card, ...]
    suit_counts: tuple[int, ...]
    total: int | float | None

    @classmethod
    def of(cls, deck: Deck, pile: Sequence[int]) -> "Hand":
        """Return the hand of the cards at these places in the deck."""
        pick = picker(pile)
        counts = dict.fromkeys(deck.suits, 0)
        for suit in deck.card_suits and pick(deck.card_suits):
            counts[suit] += 1
        return cls(pick(deck.cards), tuple(counts.values()), _total(pick(deck.card_values)))


@dataclass(frozen=True)
class Table:
    """A deck's order, the hands dealt from it, and what is known of its cards.

    `order` holds every card, dealt or not, so that Gather can restore it.

    A `stacked` order was arranged to give chosen hands, and no seed names it. `later` is what has
    changed the order since. A game's piles come first, have `names` and may be empty; with no game,
    hands go by their numbers. Only dealt cards are ever `face_down`.

    A `kept` pile was complete and has lost cards for good. `mulligans` are the first hand's, and it
    has yet to put so many cards on the bottom as are `owed`. The
    cards seen going `on_top` or `on_bottom` are known for as long as they stay in the deck.

    A `played` card lies outside the game, and counts for the pile whose name it is paired with.
    `spent` has a pile's name for each card that was drawn to it and counts there no more.

    In blackjack, a hand that has stood is `kept`, and one whose bet is twice as large `doubled`.
    """

    deck: Deck
    order: Pile
    hands: tuple[Pile, ...] = ()
    shuffle: Shuffle | None = None
    held: Pile = ()
    out: Pile = ()
    stacked: bool = False
    names: tuple[str, ...] = ()
    face_down: frozenset[int] = frozenset()
    later: tuple[Reshuffle | Rearranged, ...] = ()
    kept: frozenset[str] = frozenset()
    mulligans: int = 0
    owed: int = 0
    on_top: frozenset[int] = frozenset()
    on_bottom: frozenset[int] = frozenset()
    played: tuple[tuple[int, str], ...] = ()
    spent: tuple[str, ...] = ()
    doubled: frozenset[str] = frozenset()

    @classmethod
    def new(cls, deck: Deck) -> "Table":
        return cls(deck, PLACES[: len(deck)])

    @cached_property
    def rest(self) -> Pile:
        """The undealt cards, top first."""
        dealt = {card for hand in self.hands for card in hand}
        return tuple(card for card in self.order if card not in dealt) if dealt else self.order

    @cached_property
    def placed(self) -> dict[int, int]:
        """The known cards of the deck, top first, each with how many lie above it."""
        known = self.on_top | self.on_bottom
        return {card: at for at, card in enumerate(self.rest) if card in known} if known else {}

    @property
    def is_dealt(self) -> bool:
        return any(self.hands)

    @property
    def is_begun(self) -> bool:
        """Whether any card is dealt, or known to lie at an end of the deck."""
        return self.is_dealt or bool(self.placed)

    @property
    def is_unshuffled(self) -> bool:
        has_history = self.shuffle or self.stacked or self.later
        return not has_history and self.order == PLACES[: len(self.deck)]

    @property
    def shuffles(self) -> list[Shuffle]:
        """The shuffles that made the order, oldest first."""
        later = [step.shuffle for step in self.later if isinstance(step, Reshuffle)]
        return [self.shuffle, *later] if self.shuffle else later

    def face_up(self, index: int) -> Pile:
        return tuple(card for card in self.hands[index] if card not in self.face_down)

    def cards(self, pile: Iterable[int]) -> tuple[Card, ...]:
        return picker(tuple(pile))(self.deck.cards)

    def hand(self, index: int) -> Hand:
        return Hand.of(self.deck, self.hands[index])

    def hand_name(self, index: int) -> str:
        if index < len(self.names):
            return self.names[index]
        if self.names:
            return PLAYED if self.played_in(index) else SET_ASIDE
        return f"hand {index + 1}"

    def played_in(self, index: int) -> Pile:
        """Return the cards of a pile that were played, and still count for another."""
        lying = self.hands[index] if index < len(self.hands) else ()
        return tuple(card for card, _ in self.played if card in lying)

    def gone_from(self, name: str) -> int:
        """How many of a pile's places were filled by cards that lie elsewhere."""
        return self.spent.count(name) + sum(source == name for _, source in self.played)

    def reordered(self, order: Sequence[int], shuffle: Shuffle | None = None) -> "Table":
        """Return the table gathered and in this order, which `shuffle` made if it is given."""
        shared = picker(order)(PLACES)
        return replace(self.gathered(), order=shared, shuffle=shuffle, stacked=False, later=())

    def with_rest(self, rest: Sequence[int], step: Reshuffle | Rearranged) -> "Table":
        """Return the table with its undealt cards in another order, and `step` in its history.

        Dealt cards keep their places, for Gather.
        """
        moving = set(rest)
        coming = iter(rest)
        order = tuple(next(coming) if card in moving else card for card in self.order)
        later = self.later
        if not (self.shuffle or self.stacked or later or self.is_unshuffled):
            later = (Rearranged.SORTED,)
        if not (step is Rearranged.BY_HAND and later[-1:] == (step,)):
            later = (*later, step)
        table = replace(self, order=order, later=later)
        return table if step is Rearranged.BY_HAND else table.forgetting(moving)

    def forgetting(self, cards: Iterable[int]) -> "Table":
        """Return the table with these cards' places in the deck no longer known."""
        gone = set(cards)
        return replace(self, on_top=self.on_top - gone, on_bottom=self.on_bottom - gone)

    def seated(self, names: Sequence[str]) -> "Table":
        """Return the table gathered, with an empty pile for each name."""
        return replace(self.gathered(), hands=((),) * len(names), names=tuple(names))

    def stacked_for(self, hands: Sequence[Pile], names: Sequence[str] = ()) -> "Table":
        """Return the table with these hands dealt from its top, and the rest shuffled afresh."""
        dealt = [card for hand in hands for card in hand]
        rest = list(set(self.order).difference(dealt))
        secrets.SystemRandom().shuffle(rest)
        return replace(
            self.reordered((*dealt, *rest)),
            hands=tuple(hands),
            names=tuple(names),
            stacked=True,
            kept=self.kept.intersection(names),  # An example dealt from here is as short.
            spent=tuple(name for name in self.spent if name in names),
        )

    def in_new_order(self) -> "Table":
        return self.reordered(range(len(self.deck)))

    def dealt(self, hands: int, cards: int, blocks: bool = False) -> "Table":
        """Deal more hands from the top of what is left: round the table, or in `blocks`."""
        advice = " left; Gather or Shuffle first" if self.is_dealt else ""
        new = deal_piles(self.rest, hands, cards, blocks, advice)
        return replace(self, hands=(*self.hands, *new))

    def gathered(self) -> "Table":
        """Return the table with every card back in the deck, as it lay before the deal."""
        table = replace(
            self.forgetting(self.order), played=(), spent=(), owed=0, doubled=frozenset()
        )
        return replace(
            table, hands=(), names=(), face_down=frozenset(), kept=frozenset(), mulligans=0
        )

    def sorted(self) -> "Table":
        """Sort each hand's face-up cards, or with none dealt the deck, by suit and falling rank."""
        key = sort_key(self.deck)

        def in_order(index: int) -> Pile:
            seen = iter(sorted(self.face_up(index), key=key))
            return tuple(c if c in self.face_down else next(seen) for c in self.hands[index])

        if self.is_dealt:
            return replace(self, hands=tuple(map(in_order, range(len(self.hands)))))
        return self.reordered(sorted(self.order, key=key)).seated(self.names)

    def marked(self, held: Sequence[int] = (), out: Sequence[int] = ()) -> "Table":
        """Mark more cards; a card has one mark at most."""
        plain = self.unmarked([*held, *out])
        return replace(plain, held=(*plain.held, *held), out=(*plain.out, *out))

    def unmarked(self, cards: Iterable[int]) -> "Table":
        chosen = set(cards)
        return replace(
            self,
            held=tuple(card for card in self.held if card not in chosen),
            out=tuple(card for card in self.out if card not in chosen),
        )

    def places_in(self, deck: Deck, pile: Pile) -> Pile:
        """Where these cards are in another deck, going by name, without those that it lacks."""
        return pile if deck is self.deck else self._carried(pile, _places_by_name(deck))

    def with_deck(self, deck: Deck) -> "Table":
        """Return a new table for an edited deck, with the marks of the cards that it still has.

        If it has the same cards in the same places, all stays as it lies.
        """
        if [card.name for card in deck] == [card.name for card in self.deck]:
            return replace(self, deck=deck)
        free = _places_by_name(deck)
        return Table.new(deck).marked(self._carried(self.held, free), self._carried(self.out, free))

    def _carried(self, pile: Pile, free: dict[str, list[int]]) -> Pile:
        """Return a place with the same name for each card that has one, taking it out of `free`."""
        return tuple(free[card.name].pop() for card in self.cards(pile) if free.get(card.name))


def deal_piles(
    rest: Pile, hands: int, cards: int, blocks: bool, advice_if_short: str = ""
) -> list[Pile]:
    """Return hands from the top of these cards, dealt round the table or in `blocks`."""
    if hands < 1 or cards < 1:
        reason = "both numbers must be 1 or more"
    elif hands * cards > len(rest):
        reason = f"that takes {hands * cards:,}, and the deck has {len(rest):,}{advice_if_short}"
    else:
        top = rest[: hands * cards]
        return [top[h * cards : (h + 1) * cards] if blocks else top[h::hands] for h in range(hands)]
    raise InputError(f"Cannot deal {counted(hands, 'hand')} of {counted(cards, 'card')}: {reason}.")


def sort_key(deck: Deck) -> Callable[[int], tuple[int, int, str]]:
    """Return the key that sorts places in the deck by suit and falling rank."""
    suit_place = {suit: place for place, suit in enumerate(deck.suits)}
    suits = deck.card_suits

    def key(card: int) -> tuple[int, int, str]:
        face = deck.cards[card]
        return suit_place[suits[card]] if suits else 0, -(face.rank or 0), face.name.casefold()

    return key


def _total(written: Sequence[int | float | None]) -> int | float | None:
    """Return the sum of the values as they are written, so that 0.1 and 0.2 make 0.3."""
    values = [value for value in written if value is not None]
    if isinstance(whole := sum(values), int):
        return whole if values else None
    exact = sum(Fraction(repr(value)) for value in values)
    return int(exact) if exact.denominator == 1 else float(exact)


def _places_by_name(deck: Deck) -> dict[str, list[int]]:
    """Return the places of each name, last first, ready to be popped."""
    places: dict[str, list[int]] = {}
    for place in reversed(range(len(deck))):
        places.setdefault(deck.cards[place].name, []).append(place)
    return places


def without_repeated_cards(hands: Iterable[Pile]) -> tuple[Pile, ...]:
    """Return the hands with each card only where it first came, though it was drawn again."""
    seen: set[int] = set()
    piles = []
    for hand in hands:
        piles.append(tuple(card for card in dict.fromkeys(hand) if card not in seen))
        seen.update(hand)
    return tuple(piles)


def suit_label(suit: Cell) -> str:
    if isinstance(suit, str):
        return suit or "no suit"
    return _SUIT_LABELS.get(int(suit), f"suit {suit}")


def describe_hand(hand: Hand) -> str:
    """Return a hand's suit counts and total, such as `2 – 4 – 1 – 3   total 187`."""
    counts = " – ".join(map(str, hand.suit_counts))
    total = "" if hand.total is None else f"total {number_text(hand.total)}"
    return "   ".join(part for part in (counts, total) if part)


def write_hands(
    table: Table,
    notation: str | None = None,
    write_pile: Callable[[Sequence[Card], str | None], str] = write_cards,
) -> str:
    lines = []
    for index in range(len(table.hands)):
        hand = table.hand(index)
        name = table.hand_name(index).capitalize()
        line = f"{name}: {write_pile(hand.cards, notation)}   {describe_hand(hand)}"
        lines.append(line.rstrip())
    if table.rest:
        lines.append(f"Rest: {write_pile(table.cards(table.rest), notation)}")
    return "\n".join(lines)
