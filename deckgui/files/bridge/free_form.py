"""Deals as people write them: `North: ♠KQJ962 ♥84 ♦J73 ♣52`, or a compass diagram."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from deckgui.core.deal_set import SEATS, Seat
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.bridge.hands import SUITS, SYMBOLS, Holdings
from deckgui.files.bridge.records import SEAT_WORDS, Record

_ADVICE = "Write a hand on each line, such as North: ♠KQJ962 ♥84 ♦J73 ♣52"
_SYMBOLS = "".join(SYMBOLS)
_PLAIN = str.maketrans(
    dict(zip("♤♡♢♧", _SYMBOLS, strict=True))
    | dict.fromkeys("–—−", "-")
    | dict.fromkeys("\ufe0e\ufe0f", "")
    | dict.fromkeys("\xa0:", " ")
    # Wide, so that the cells of a sheet are not taken for a run of ranks.
    | {"\t": "   "}
)
_AS_LETTERS = str.maketrans(_SYMBOLS, SUITS)
_SUIT_WORDS = re.compile(r"\b(?:SPADE|HEART|DIAMOND|CLUB)S?\b")
_SEAT = r"\b(?:NORTH|EAST|SOUTH|WEST|[NESW])\b"
_RANK = r"(?:10|[AKQJTX2-9])"
_RANKS = r"[-AKQJTX0-9 ]"
_FEWEST_RANKS = 10
_SEATED_LINE = re.compile(rf"(?m)^ *{_SEAT}([-AKQJTX0-9 ,;SHDC{_SYMBOLS}]*)")
_RUN = rf" {{0,2}}{_RANK}(?: ?{_RANK}){{2}}"
_LONG_SUIT = re.compile(rf"(?<!\w)[{_SYMBOLS}]{_RUN}")
_LETTERED_HAND = re.compile(r"\b" + "".join(rf"{suit}[-AKQJTX0-9\s]{{0,60}}" for suit in SUITS))
_SIDES = r"NONE|LOVE|ALL|BOTH|N[-/]?S|E[-/]?W"
_HEADINGS = {
    "number": re.compile(r"\bBOARD +([0-9]+)"),
    "dealer": re.compile(rf"\b(?:DEALER|DLR) +({_SEAT})|({_SEAT}) +DEALS\b"),
    "vulnerable": re.compile(
        rf"\bVUL(?:NERABLE|NERABILITY)?\.? +({_SIDES})\b|\b({_SIDES}) +VUL(?:NERABLE)?\b"
    ),
}
# What Copy puts after a hand: its suit lengths and its total.
_SUMMARY = re.compile(r"   \d+ - \d+ - \d+ - \d+(?:   TOTAL \d+)? *$")
_DIAGRAM_SUITS = [[4], [4, 4], [4]]
_DIAGRAM_SEATS = (Seat.NORTH, Seat.WEST, Seat.EAST, Seat.SOUTH)

Suit = tuple[str, str]
Hand = dict[str, str]


def _normalise(text: str) -> str:
    """Return the text in capitals, with one spelling for each suit, dash and void."""
    plain = text.upper().translate(_PLAIN).replace("VOID", "-")
    return _SUIT_WORDS.sub(lambda word: _SYMBOLS[SUITS.index(word[0][0])], plain)


def holds_free_form(text: str) -> bool:
    """Return whether the text has long runs of ranks after seats or suits, as no deck list has."""
    plain = _normalise(text)
    seated = (hand for hand in _SEATED_LINE.findall(plain) if not re.fullmatch(r"[-\d ,;]*", hand))
    lettered = (h for h in _LETTERED_HAND.findall(plain) if re.search(f"[{SUITS}]{_RUN}", h))
    hands = (*seated, *lettered)
    is_long = any(len(re.findall(_RANK, hand)) >= _FEWEST_RANKS for hand in hands)
    return is_long or len(_LONG_SUIT.findall(plain)) > 1


@dataclass
class _Deal:
    """A deal whose lines are still being read.

    `rows` has the hands that stand side by side, and `seats` names them in reading order.
    """

    heading: dict[str, str] = field(default_factory=dict)
    seats: list[Seat] = field(default_factory=list)
    rows: list[list[Hand]] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(map(len, self.rows))

    def is_continued_by(self, suits: list[Suit]) -> bool:
        """Return whether a line is one more suit for each hand of the last row."""
        if not self.rows or len(self.seats) > self.count or len(dict(suits)) != 1:
            return False
        return len(suits) == len(self.rows[-1]) and suits[0][0] not in self.rows[-1][0]

    def hands(self) -> dict[Seat, Holdings]:
        is_diagram = not self.seats and [[*map(len, row)] for row in self.rows] == _DIAGRAM_SUITS
        seats = _DIAGRAM_SEATS if is_diagram else self.seats
        if len(seats) != self.count:
            raise InputError(f"It is not clear who holds which cards. {_ADVICE}")
        hands: dict[Seat, Holdings] = {}
        for seat, hand in zip(seats, (hand for row in self.rows for hand in row), strict=True):
            if seat in hands:
                raise InputError(f"There are two hands for {seat.name.title()}.")
            hands[seat] = [hand.get(suit, "") for suit in SUITS]
        return hands

    def record(self) -> Record:
        number, dealer, vulnerable = (self.heading.get(key, "") for key in _HEADINGS)
        return Record(hands=self.hands, number=number, dealer=dealer, vulnerable=vulnerable)


def free_form_records(text: str) -> Iterator[Record]:
    """Yield a record for each deal. One ends with its fourth hand, or at the next heading."""
    deal = _Deal()
    for number, line in enumerate(text.split("\n"), 1):
        heading, rest = _read_heading(_normalise(line))
        if (read := _read_line(rest)) is None:
            raise InputError(f"Line {number}: {quoted(line.strip())} is not a hand. {_ADVICE}")
        seats, suits = read
        continues = not seats and deal.is_continued_by(suits)
        is_next = deal.count >= len(SEATS) and (seats or suits) and not continues
        if deal.rows and (is_next or "number" in heading or heading.keys() & deal.heading):
            yield deal.record()
            deal = _Deal()
            continues = False
        elif heading and deal.count >= len(SEATS) and not continues:
            raise InputError(f"Line {number}: put this before its deal, after a board number.")
        deal.heading |= heading
        deal.seats += seats
        if continues:
            for hand, (suit, ranks) in zip(deal.rows[-1], suits, strict=True):
                hand[suit] = ranks
        elif suits:
            deal.rows.append(_split_into_hands(suits, is_one_hand=len(seats) == 1))
    if deal.rows or deal.seats:
        yield deal.record()


def _read_heading(line: str) -> tuple[dict[str, str], str]:
    """Return any board number, dealer and vulnerability on a line, and the rest of the line."""
    heading = {}
    for key, pattern in _HEADINGS.items():
        if found := pattern.search(line):
            heading[key] = "".join(found.groups("")).replace("/", "")
            line = line.replace(found[0], " ", 1)
    return heading, re.sub(r"[,;·|/]|\.(?!\w)", " ", _SUMMARY.sub("", line)).strip()


def _read_line(line: str) -> tuple[list[Seat], list[Suit]] | None:
    """Return the seats that a line names and its suits with their ranks, or None for other text."""
    # Among suit letters, S is South only at the start, with no ranks of its own.
    has_symbols = any(symbol in line for symbol in _SYMBOLS)
    south = r"\bS\b" if has_symbols else r"^S(?= +[SHDC]|$)"
    seat = rf"\b(?:NORTH|EAST|SOUTH|WEST|[NEW])\b|{south}"
    seats = [SEAT_WORDS[word.lower()] for word in re.findall(seat, line)]
    cards = re.sub(seat, " ", line).translate(_AS_LETTERS).strip()
    if re.fullmatch(rf"(?:[{SUITS}]{_RANKS}*)*", cards):
        suits = re.findall(rf"([{SUITS}])({_RANKS}*)", cards)
    elif re.fullmatch(rf"(?:{_RANKS}+[{SUITS}])+", cards):
        suits = [(suit, ranks) for ranks, suit in re.findall(rf"({_RANKS}+)([{SUITS}])", cards)]
    elif seats and re.fullmatch(f"{_RANKS}+", cards) and len(cards.split()) == len(SUITS):
        suits = [*zip(SUITS, cards.split(), strict=True)]
    else:
        return None
    return seats, [(suit, re.sub("[- ]", "", ranks)) for suit, ranks in suits]


def _split_into_hands(suits: list[Suit], *, is_one_hand: bool) -> list[Hand]:
    """Group a line's suits into hands. Unless it is one hand, a repeated suit starts the next."""
    hands: list[Hand] = [{}]
    for suit, ranks in suits:
        if suit in hands[-1] and not is_one_hand:
            hands.append({})
        hands[-1][suit] = hands[-1].get(suit, "") + ranks
    return hands
