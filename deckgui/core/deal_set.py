"""A set of deals, to page through on the table."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from deckgui.core.deck import STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.table import Pile, Table

MAX_BOARDS = 10_000
MAX_BOARD_NUMBER = 999_999_999
BRIDGE_HAND = 13


class Seat(Enum):
    """Clockwise. The values are in saved files, as are those of `Vulnerable`."""

    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @property
    def pile(self) -> str:
        return self.name.lower()

    def round_the_table(self) -> tuple["Seat", ...]:
        """All four, this one first."""
        at = SEATS.index(self)
        return SEATS[at:] + SEATS[:at]


class Vulnerable(Enum):
    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    def covers(self, seat: Seat) -> bool:
        return self is Vulnerable.ALL or (self is not Vulnerable.NONE and seat.value in self.value)


SEATS = tuple(Seat)
COMPASS = tuple(seat.pile for seat in SEATS)
_SIDES = {Vulnerable.NONE: "none", Vulnerable.ALL: "all"}


def usual_dealer(number: int) -> Seat:
    return SEATS[(number - 1) % 4]


def usual_vulnerability(number: int) -> Vulnerable:
    """Each round of four boards starts one further on."""
    return tuple(Vulnerable)[sum(divmod(number - 1, 4)) % 4]


@dataclass(frozen=True, kw_only=True)
class Board:
    """One deal. A card that was put back and drawn again is in `hands` each time."""

    number: int
    hands: tuple[Pile, ...]
    dealer: Seat | None = None
    vulnerable: Vulnerable | None = None

    @cached_property
    def laid(self) -> tuple[Pile, ...]:
        """As it lies on a table, with each card only where it first came."""
        seen: set[int] = set()
        piles = []
        for hand in self.hands:
            piles.append(tuple(card for card in dict.fromkeys(hand) if card not in seen))
            seen.update(hand)
        return tuple(piles)

    @property
    def conditions(self) -> list[str]:
        """Those of its dealer and its vulnerability that are known, in words."""
        dealer = [f"dealer {self.dealer.value}"] if self.dealer else []
        sides = self.vulnerable and _SIDES.get(self.vulnerable, self.vulnerable.value)
        return [*dealer, f"{sides} vulnerable"] if sides else dealer

    @cached_property
    def is_four_hands(self) -> bool:
        return [*map(len, self.hands)] == [BRIDGE_HAND] * 4 and self.laid == self.hands


@dataclass(frozen=True, kw_only=True)
class DealSet:
    """`title` says what the deals have in common, and `at` is the page last shown.

    `piles`, `question` and `given` are the settings of the game that they belong to. Hands with no
    `names` go by their numbers.
    """

    boards: tuple[Board, ...]
    names: tuple[str, ...] = COMPASS
    title: str = ""
    seed: str = ""
    at: int = 0
    minds_order: bool = False
    piles: str = ""
    question: str = ""
    given: str = ""

    @property
    def board(self) -> Board:
        return self.boards[self.at]

    @property
    def noun(self) -> str:
        return "Board" if self.names == COMPASS or self.board.dealer else "Deal"

    @property
    def heading(self) -> str:
        return f"{self.title} Seed {self.seed}." if self.seed else self.title

    def laid_on(self, table: Table) -> Table:
        return table.stacked_for([h for h in self.board.laid if h or self.names], self.names)

    def is_on(self, table: Table) -> bool:
        """Whether the table still shows this page."""
        arranged = list if self.minds_order else sorted
        page = [arranged(hand) for hand in self.board.laid if hand or self.names]
        return table.names == self.names and [*map(arranged, table.hands)] == page

    def is_bridge(self, deck: Deck) -> bool:
        return all(board.is_four_hands for board in self.boards) and is_bridge_deck(deck)


def is_bridge_deck(deck: Deck) -> bool:
    """The standard 52, in any order and with any tags."""
    return len(deck) == len(STANDARD) and {card.face for card in deck} == set(STANDARD.cards)


def check_boards(count: int) -> None:
    if count > MAX_BOARDS:
        raise InputError(f"A set holds at most {MAX_BOARDS:,} boards, and this has more.")
