"""Bridge hands as all the formats spell them: a suit at a time, spades first and ranks falling."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from deckgui.core.cards import SUIT_SYMBOLS
from deckgui.core.deal_set import (
    BRIDGE_HAND,
    SEATS,
    DealSet,
    Seat,
    Vulnerable,
    usual_dealer,
    usual_vulnerability,
)
from deckgui.core.deck import STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.table import Pile
from deckgui.core.words import counted, quoted

SUITS = "SHDC"
SYMBOLS = tuple(reversed(SUIT_SYMBOLS.values()))
RANKS = "AKQJT98765432"
_CARDS_NAMED = 4
# The standard deck lies from the two of clubs up to the ace of spades.
_SPELLINGS = [(suit, rank) for suit in range(len(SUITS)) for rank in RANKS][::-1]
_PLACES = {spelling: place for place, spelling in enumerate(_SPELLINGS)}

Holdings = Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Diagram:
    """A whole board, ready to be written."""

    number: int
    dealer: Seat
    vulnerable: Vulnerable
    hands: Mapping[Seat, Holdings]
    tags: Mapping[str, str]


def diagrams(deal_set: DealSet, deck: Deck) -> Iterator[Diagram]:
    """A board with no dealer or vulnerability of its own gets those of its number."""
    if not deal_set.is_bridge(deck):
        raise InputError("A bridge file needs four hands of 13 from the standard deck.")
    deal_set.check_whole()
    standard = [STANDARD.cards.index(card.face) for card in deck]
    seats = _seats(deal_set.names)
    for board in map(deal_set.as_played, deal_set.boards):
        hands = (_holdings(standard[card] for card in hand) for hand in board.hands)
        # A result is of the cards that were played.
        outdated = {"Result": bool(board.unedited), "Event": bool(deal_set.own_title)}
        yield Diagram(
            number=board.number,
            dealer=board.dealer or usual_dealer(board.number),
            vulnerable=board.vulnerable or usual_vulnerability(board.number),
            hands=dict(zip(seats, hands, strict=True)),
            tags={tag: text for tag, text in board.tags if not outdated.get(tag)},
        )


def _seats(names: Sequence[str]) -> list[Seat]:
    """A pile that is named for a seat sits there. The others fill up clockwise from North."""
    named = {names.index(seat.pile): seat for seat in SEATS if seat.pile in names}
    free = (seat for seat in SEATS if seat.pile not in names)
    return [named.get(at) or next(free) for at in range(len(SEATS))]


def _holdings(hand: Iterable[int]) -> Holdings:
    holdings = [""] * len(SUITS)
    for place in sorted(hand, reverse=True):
        suit, rank = _SPELLINGS[place]
        holdings[suit] += rank
    return holdings


def read_hand(holdings: Holdings) -> Pile:
    """Sorted places in the standard deck. A void may be written as a dash."""
    cards = []
    for suit, holding in enumerate(holdings):
        for rank in holding.upper().replace("10", "T").strip("-"):
            if rank not in RANKS:
                raise InputError(f"{quoted(rank)} in {quoted(holding)} is not a rank.")
            cards.append(_PLACES[suit, rank])
    return tuple(sorted(cards, reverse=True))


def whole_hands(given: Mapping[Seat, Pile]) -> tuple[Pile, ...]:
    """From North, clockwise. Three hands imply the fourth; with fewer, the others stay empty."""
    holders: dict[int, Seat] = {}
    for seat, hand in given.items():
        for card in hand:
            if card in holders:
                who = " and ".join(dict.fromkeys(s.name.title() for s in (holders[card], seat)))
                raise InputError(f"{_named([card])} is there twice, with {who}.")
            holders[card] = seat
    missing = tuple(card for card in reversed(range(len(STANDARD))) if card not in holders)
    known = {seat: hand for seat, hand in given.items() if hand}
    for seat, hand in known.items():
        if len(hand) != BRIDGE_HAND:
            is_lost = missing and len(known) == len(SEATS)
            lost = f", and nobody has {_named(missing)}" if is_lost else f", not {BRIDGE_HAND}"
            raise InputError(f"{seat.name.title()} has {counted(len(hand), 'card')}{lost}.")
    implied = missing if len(known) == len(SEATS) - 1 else ()
    return tuple(known.get(seat, implied) for seat in SEATS)


def _named(cards: Sequence[int]) -> str:
    spellings = (_SPELLINGS[card] for card in cards[:_CARDS_NAMED])
    named = ", ".join(rank.replace("T", "10") + SYMBOLS[suit] for suit, rank in spellings)
    more = len(cards) - _CARDS_NAMED
    return f"{named} or {more} more" if more > 0 else named
