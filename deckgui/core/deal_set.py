"""A set of deals, to page through on the table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from deckgui.core.deck import STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.table import Pile, Table, without_repeated_cards
from deckgui.core.words import listed

MAX_BOARDS = 10_000
MAX_BOARD_NUMBER = 999_999_999
MAX_TITLE = 200
BRIDGE_HAND = 13
_BOARDS_NAMED = 6
# A set is saved with its table, again at each change.
_MOST_CARDS = MAX_BOARDS * len(STANDARD)


class Seat(Enum):
    """A seat at bridge, in clockwise order. The values are in saved files."""

    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @property
    def pile(self) -> str:
        return self.name.lower()

    def round_the_table(self) -> tuple["Seat", ...]:
        """Return all four seats clockwise, starting with this one."""
        at = SEATS.index(self)
        return SEATS[at:] + SEATS[:at]

    def turned(self, turns: int) -> "Seat":
        """Return the seat that is so many places clockwise from this one."""
        return self.round_the_table()[turns % len(SEATS)]


class Vulnerable(Enum):
    """Which sides are vulnerable at bridge. The values are in saved files."""

    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    def covers(self, seat: Seat) -> bool:
        return self is Vulnerable.ALL or (self is not Vulnerable.NONE and seat.value in self.value)

    def turned(self, turns: int) -> "Vulnerable":
        """Return who is vulnerable once each player has moved so many seats."""
        swapped = {Vulnerable.NS: Vulnerable.EW, Vulnerable.EW: Vulnerable.NS}
        return swapped.get(self, self) if turns % 2 else self


SEATS = tuple(Seat)
COMPASS = tuple(seat.pile for seat in SEATS)
_SIDES = {Vulnerable.NONE: "none", Vulnerable.ALL: "all"}


def usual_dealer(number: int) -> Seat:
    return SEATS[(number - 1) % 4]


def usual_vulnerability(number: int) -> Vulnerable:
    """Return a board's vulnerability in duplicate's cycle, which shifts after every four boards."""
    return tuple(Vulnerable)[sum(divmod(number - 1, 4)) % 4]


class Tag(NamedTuple):
    """A tag of PBN or a key of LIN, with its value as the file spells it.

    `text` is what follows a tag: comments, or a section such as the auction. Comments that stand
    by themselves have a tag with no name.
    """

    name: str
    value: str
    text: str = ""


Tags = tuple[Tag, ...]


@dataclass(frozen=True, kw_only=True)
class BoardTest:
    """What a board was dealt for: the question in words, and all that is needed to ask it again."""

    title: str
    piles: str
    game: str
    question: str
    given: str
    wild: str = ""
    ranking: str = ""
    # The piles with the cards that lay face up, if it was dealt round those.
    known_piles: str = ""
    held: Pile = ()
    out: Pile = ()


@dataclass(frozen=True, kw_only=True)
class Board:
    """One deal. A card that was put back and drawn again is in `hands` each time.

    Once it is edited, `unedited` has the hands that it came with. If it came from a file, `tables`
    has that file's record of it from each table at which it was played.
    """

    number: int
    hands: tuple[Pile, ...]
    dealer: Seat | None = None
    vulnerable: Vulnerable | None = None
    tables: tuple[Tags, ...] = ()
    unedited: tuple[Pile, ...] = ()
    # Read it through `DealSet.test_of`.
    test: BoardTest | None = None
    # How many seats clockwise its hands lie from where its test and its `tables` have them.
    turns: int = 0
    # Its dealer and vulnerability are its own, and do not follow its number.
    keeps_conditions: bool = False

    @property
    def event(self) -> str:
        """The event that its PBN file named, if any."""
        events = (tag.value for tags in self.tables for tag in tags if tag.name.lower() == "event")
        return re.sub(r'\\(["\\])', r"\1", next((each for each in events if each != "?"), ""))

    @property
    def original(self) -> "Board":
        """The board as it was before any edit."""
        return replace(self, hands=self.unedited, unedited=()) if self.unedited else self

    @property
    def is_uneven(self) -> bool:
        """Whether an edit has left some pile with more cards than it came with, or is due."""
        if self.original.missing_seats and self.is_four_hands:
            return False
        return [*map(len, self.laid)] != [*map(len, self.original.laid)]

    @property
    def missing_seats(self) -> list[str]:
        """The empty seats of a bridge deal whose other hands are whole."""
        if len(self.hands) != len(SEATS) or {*map(len, self.hands)} != {0, BRIDGE_HAND}:
            return []
        return [seat.name.title() for seat, hand in zip(SEATS, self.hands, strict=True) if not hand]

    @cached_property
    def laid(self) -> tuple[Pile, ...]:
        """The hands as they lie on the table, where a card that was drawn twice appears once."""
        return without_repeated_cards(self.hands)

    @property
    def conditions(self) -> list[str]:
        """The dealer and the vulnerability in words, where they are known."""
        dealer = [f"dealer {self.dealer.value}"] if self.dealer else []
        sides = self.vulnerable and _SIDES.get(self.vulnerable, self.vulnerable.value)
        return [*dealer, f"{sides} vulnerable"] if sides else dealer

    @cached_property
    def is_four_hands(self) -> bool:
        """Whether it is a whole bridge deal: four hands of 13 different cards."""
        return [*map(len, self.hands)] == [BRIDGE_HAND] * 4 and self.laid == self.hands


@dataclass(frozen=True, kw_only=True)
class DealSet:
    """Boards to page through, one at a time. `at` is the page last shown.

    `title` says what the deals have in common, and `seed` deals them again. Once the set
    `is_arranged` (see `arranging_boards`) it has no seed, and the title is only of boards with no
    test.

    `piles`, `game`, `question` and `given` are the settings that they belong to. Hands with no
    `names` go by their numbers. The user's `own_title` stands in for the title, and a `dealer` for
    each board's. `file_format` is that of the boards' `tables`, and `left_out` names what the set's
    file had and the set has not.
    """

    boards: tuple[Board, ...]
    names: tuple[str, ...] = COMPASS
    title: str = ""
    seed: str = ""
    at: int = 0
    minds_order: bool = False
    piles: str = ""
    game: str = ""
    question: str = ""
    given: str = ""
    own_title: str = ""
    dealer: Seat | None = None
    file_format: str = "pbn"
    left_out: str = ""
    is_arranged: bool = False
    # Shared by all the versions of one set, and not by equal deals that are opened again.
    identity: object = field(default_factory=object, compare=False, repr=False)
    # The table's hands, while moves by hand have some of this page's cards elsewhere.
    unfinished_edit: tuple[Pile, ...] | None = field(default=None, compare=False)

    @property
    def board(self) -> Board:
        return self.as_played(self.boards[self.at])

    def as_played(self, board: Board) -> Board:
        """Return the board with the set's `dealer`, if it has one."""
        return replace(board, dealer=self.dealer) if self.dealer else board

    def test_of(self, board: Board) -> BoardTest | None:
        """Return what a board was dealt for. One from a file has no test."""
        if board.test or not self.seed:
            return board.test
        asked = {key: getattr(self, key) for key in ("title", "piles", "game", "question", "given")}
        return BoardTest(**asked)

    @property
    def test(self) -> BoardTest | None:
        """What this page was dealt for."""
        return self.test_of(self.boards[self.at])

    @cached_property
    def tests(self) -> list[BoardTest]:
        """The different tests of its boards."""
        boards = self.boards if self.is_arranged else self.boards[:1]
        return list(dict.fromkeys(filter(None, map(self.test_of, boards))))

    @property
    def seats(self) -> list[Seat]:
        """Each pile's seat at bridge: the one that it is named for, or the next free from North."""
        named = {self.names.index(seat.pile): seat for seat in SEATS if seat.pile in self.names}
        free = (seat for seat in SEATS if seat.pile not in self.names)
        return [named.get(at) or next(free) for at in range(len(SEATS))]

    @property
    def can_rotate(self) -> bool:
        board = self.boards[self.at].original
        return self.has_dealers and (board.is_four_hands or bool(board.missing_seats))

    def rotated(self, hands: tuple[Pile, ...], turns: int) -> tuple[Pile, ...]:
        """Return a board's hands, each moved so many seats clockwise."""
        if not turns:
            return hands
        seats = self.seats
        return tuple(hands[seats.index(seat.turned(-turns))] for seat in seats)

    @property
    def has_dealers(self) -> bool:
        return self.names == COMPASS or self.boards[self.at].dealer is not None

    @property
    def noun(self) -> str:
        return "Board" if self.has_dealers else "Deal"

    @property
    def edited(self) -> list[Board]:
        return [board for board in self.boards if board.unedited]

    def named(self, boards: Sequence[Board]) -> str:
        """Return a phrase for these boards, such as `Boards 1 to 4, 6 and 8`."""
        spans: list[tuple[str, int]] = []
        for _, pairs in groupby(enumerate(boards), lambda pair: pair[1].number - pair[0]):
            run = [str(board.number) for _, board in pairs]
            spans += [(f"{run[0]} to {run[-1]}", len(run))] if run[2:] else [(n, 1) for n in run]
        numbers = [text for text, _ in spans[:_BOARDS_NAMED]]
        if more := sum(count for _, count in spans[_BOARDS_NAMED:]):
            numbers.append(f"{more:,} more")
        return f"{self.noun}{'s' * (len(boards) > 1)} {listed(numbers)}"

    @property
    def heading(self) -> str:
        return self.heading_with(self.seed)

    @property
    def origin(self) -> str:
        """A phrase that says how the page on show was dealt."""
        if self.boards[self.at].unedited:
            return "Edited by hand"
        if not self.test:
            return "Dealt as given"
        if not self.seed:
            return "Dealt fairly at random, among deals that fit its question"
        return f"Dealt fairly at random, among deals that fit the set's question, seed {self.seed}"

    def heading_with(self, seed: str) -> str:
        """Return the set's heading, naming this seed if it is not empty.

        Neither the question nor the seed is claimed for a board that was edited.
        """
        edited = self.edited
        edits = f"{self.named(edited)} edited by hand." if edited else ""
        if self.is_arranged:
            turned = [board for board in self.boards if board.turns]
            turns = f"{self.named(turned)} rotated." if turned and not self.own_title else ""
            return sentences(self.own_title, edits, turns, *self._origins() * (not self.own_title))
        origin = sentences("" if self.own_title else self.title, seed and f"Seed {seed}.")
        if edited and self.seed and origin:
            others = f"The other {self.noun.lower()}s"
            origin = f"{others} are from seed {seed}." if self.own_title else f"{others}: {origin}"
            origin *= len(edited) < len(self.boards)
        return sentences(self.own_title, edits, origin)

    def title_of(self, board: Board) -> str:
        """Return the question that a board was dealt for, or what its file is called."""
        return board.test.title if board.test else self.title

    def title_as_seated(self, board: Board) -> str:
        """Return `title_of` a board, with its question's seats named as rotating has left them."""
        if not (board.test and board.turns):
            return self.title_of(board)
        names = {seat.name.title(): seat.turned(board.turns).name.title() for seat in SEATS}
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), board.test.title)

    def _origins(self) -> list[str]:
        """Return each title, after the unedited boards that it is of, unless that is all."""
        groups: dict[str, list[Board]] = {}
        for board in self.boards:
            if not board.unedited and (title := self.title_of(board)):
                groups.setdefault(title, []).append(board)
        return [
            f"{self.named(boards)}: " * (len(boards) < len(self.boards)) + title
            for title, boards in groups.items()
        ]

    def laid_on(self, table: Table) -> Table:
        """Return the table with this page's hands dealt on it."""
        return table.stacked_for([h for h in self.board.laid if h or self.names], self.names)

    def is_on(self, table: Table) -> bool:
        """Whether the table still shows this page."""
        return table.names == self.names and self._alike(table.hands, self.board.laid)

    def is_being_edited_on(self, table: Table) -> bool:
        """Whether the table shows an edit of this page that is not finished."""
        return self.unfinished_edit is not None and self._alike(table.hands, self.unfinished_edit)

    def after_move(self, before: Table, after: Table) -> "DealSet":
        """Return the set after a move by hand, which may edit the page that it began from.

        The edit counts only once the piles have all their cards. So a card may rest in the deck on
        its way, and playing the cards out changes nothing.
        """
        if not (self.is_on(before) or self.is_being_edited_on(before)):
            return self
        board = self.boards[self.at]
        has_piles = len(after.hands) == len(self._piles(board.laid))
        cards = sum(map(len, after.hands))
        is_filled = bool(board.original.missing_seats) and cards == len(STANDARD)
        if not has_piles or not (is_filled or cards == sum(map(len, board.laid))):
            return replace(self, unfinished_edit=after.hands if after.is_dealt else None)
        return self._edited_to(after)

    def completed_on(self, table: Table) -> "DealSet":
        """Return the set with this page's empty seats filled, if the table has dealt to them."""
        board = self.boards[self.at]
        lying = Board(number=board.number, hands=table.hands)
        if not (board.missing_seats and lying.is_four_hands and table.names == self.names):
            return self
        seats = zip(board.hands, table.hands, strict=True)
        return self._edited_to(table) if all({*old} <= {*new} for old, new in seats) else self

    def _edited_to(self, after: Table) -> "DealSet":
        board = self.boards[self.at]
        if self._alike(after.hands, board.original.laid):
            board = board.original
        elif not self.is_on(after):
            moved = iter(after.hands if self.minds_order else _sorted(after))
            hands = tuple(next(moved) if hand or self.names else () for hand in board.laid)
            board = replace(board, hands=hands, unedited=board.original.hands)
        boards = (*self.boards[: self.at], board, *self.boards[self.at + 1 :])
        return replace(self, boards=boards, unfinished_edit=None)

    def is_bridge(self, deck: Deck) -> bool:
        """Whether these are bridge deals, though hands may be uneven or missing."""
        originals = (board.original for board in self.boards)
        return all(
            each.is_four_hands or each.missing_seats for each in originals
        ) and is_bridge_deck(deck)

    def check_whole(self) -> None:
        """Raise InputError if some board has hands that are missing or uneven."""
        if partial := [board for board in self.boards if board.missing_seats]:
            first, *more = partial
            also = f" Hands are missing from {self.named(more).lower()} too." if more else ""
            raise InputError(
                f"{self.named([first])} lacks {listed(first.missing_seats)}.{also} "
                "Turn to it and press Deal to complete it, or export the set as text."
            )
        if uneven := [board for board in self.boards if board.unedited and not board.is_four_hands]:
            raise InputError(
                f"{self.named(uneven)}: the hands are uneven. "
                f"Move cards until each has {BRIDGE_HAND}, then export."
            )

    def _piles(self, hands: Sequence[Pile]) -> list[Pile]:
        """Return the hands that would lie on a table, where an empty pile needs a name."""
        return [hand for hand in hands if hand or self.names]

    def _alike(self, hands: Sequence[Pile], page: Sequence[Pile]) -> bool:
        arranged = list if self.minds_order else sorted
        return [*map(arranged, hands)] == [*map(arranged, self._piles(page))]


def sentences(*parts: str) -> str:
    """Join the parts that are not empty, adding a full stop between them where it is lacking."""
    *first, last = [part for part in parts if part] or [""]
    return " ".join([*(part + "." * (part[-1] not in ".!?…:") for part in first), last])


def _sorted(table: Table) -> tuple[Pile, ...]:
    return replace(table, face_down=frozenset()).sorted().hands


def is_bridge_deck(deck: Deck) -> bool:
    """Whether the deck is the standard 52, in any order and with any tags."""
    return len(deck) == len(STANDARD) and {card.face for card in deck} == set(STANDARD.cards)


def check_cards(cards: int) -> None:
    if cards > _MOST_CARDS:
        raise InputError(f"A set holds at most {_MOST_CARDS:,} cards in all; ask for fewer deals.")


def check_boards(count: int) -> None:
    if count > MAX_BOARDS:
        raise InputError(f"A set holds at most {MAX_BOARDS:,} boards, and this has more.")
