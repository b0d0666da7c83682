"""Converting between cards and holdings: a hand's ranks in each suit, from spades to clubs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from deckgui.core.cards import SUIT_SYMBOLS
from deckgui.core.deal_set import (
    BRIDGE_HAND,
    SEATS,
    Board,
    DealSet,
    Seat,
    Tags,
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
_PLACES = [{rank: _SPELLINGS.index((suit, rank)) for rank in RANKS} for suit in range(len(SUITS))]
_EVERY_CARD = frozenset(range(len(STANDARD)))

# A hand as the ranks in each of `SUITS`, such as ("AKQ", "JT9", "876", "5432").
Holdings = Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Diagram:
    """A board as the writers need it. `tables` has the tags of each table that played it."""

    number: int
    dealer: Seat
    vulnerable: Vulnerable
    hands: Mapping[Seat, Holdings]
    tables: Sequence[Tags]


def diagrams(
    deal_set: DealSet, deck: Deck, tables: Callable[[Board], Sequence[Tags]]
) -> Iterator[Diagram]:
    """Yield each board of a set as a diagram, with the tags that `tables` picks for it.

    A board with no dealer or vulnerability of its own gets those of its number.
    """
    if not deal_set.is_bridge(deck):
        raise InputError("A bridge file needs four hands of 13 from the standard deck.")
    deal_set.check_whole()
    standard = [STANDARD.cards.index(card.face) for card in deck]
    seats = deal_set.seats
    for board in deal_set.boards:
        hands = (_holdings(standard[card] for card in hand) for hand in board.hands)
        yield Diagram(
            number=board.number,
            dealer=deal_set.dealer or board.dealer or usual_dealer(board.number),
            vulnerable=board.vulnerable or usual_vulnerability(board.number),
            hands=dict(zip(seats, hands, strict=True)),
            tables=tables(board),
        )


def _holdings(hand: Iterable[int]) -> Holdings:
    holdings = [""] * len(SUITS)
    for place in sorted(hand, reverse=True):
        suit, rank = _SPELLINGS[place]
        holdings[suit] += rank
    return holdings


def read_hand(holdings: Holdings) -> Pile:
    """Return a hand's places in the standard deck, highest first. A void may be a dash."""
    cards: list[int] = []
    for places, holding in zip(_PLACES, holdings, strict=False):
        ranks = holding.upper().replace("10", "T").strip("-")
        if invalid := ranks.lstrip(RANKS):
            raise InputError(f"{quoted(invalid[0])} in {quoted(holding)} is not a rank.")
        cards += map(places.__getitem__, ranks)
    return tuple(sorted(cards, reverse=True))


def complete_deal(given: Mapping[Seat, Pile]) -> tuple[Pile, ...]:
    """Check the given hands, and return all four, clockwise from North.

    Three hands imply the fourth. With fewer, the others stay empty.
    """
    cards = sum(given.values(), ())
    missing = tuple(sorted(_EVERY_CARD.difference(cards), reverse=True))
    if len(cards) + len(missing) > len(STANDARD):
        [(card, _)] = Counter(cards).most_common(1)
        who = " and ".join(seat.name.title() for seat, hand in given.items() if card in hand)
        raise InputError(f"{_name_cards([card])} is there twice, with {who}.")
    known = {seat: hand for seat, hand in given.items() if hand}
    for seat, hand in known.items():
        if len(hand) != BRIDGE_HAND:
            is_lost = missing and len(known) == len(SEATS)
            lost = f", and nobody has {_name_cards(missing)}" if is_lost else f", not {BRIDGE_HAND}"
            raise InputError(f"{seat.name.title()} has {counted(len(hand), 'card')}{lost}.")
    implied = missing if len(known) == len(SEATS) - 1 else ()
    return tuple(known.get(seat, implied) for seat in SEATS)


def _name_cards(cards: Sequence[int]) -> str:
    spellings = (_SPELLINGS[card] for card in cards[:_CARDS_NAMED])
    named = ", ".join(rank.replace("T", "10") + SYMBOLS[suit] for suit, rank in spellings)
    more = len(cards) - _CARDS_NAMED
    return f"{named} or {more} more" if more > 0 else named
