"""LIN, the format of Bridge Base Online, as its sample files have it."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from urllib.parse import unquote_plus

from deckgui.core.deal_set import Seat, Vulnerable
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.bridge.hands import SUITS, Diagram, Holdings
from deckgui.files.bridge.records import Record

# Hands come in this order, and the dealer is a place in it, from 1.
_SEATS = Seat.SOUTH.round_the_table()
_DEALERS = {str(number): seat.value for number, seat in enumerate(_SEATS, 1)}
_LETTERS = {Vulnerable.NONE: "o", Vulnerable.NS: "n", Vulnerable.EW: "e", Vulnerable.ALL: "b"}
_VULNERABLE = {letter: each.value for each, letter in _LETTERS.items()} | {"0": "None"}
_DEAL = re.compile(r"md(?:\||%7C)[0-4]?(?:,|%2C)*[SHDC]{1,4}[1-9TJQKA]", re.IGNORECASE)
_HAND = re.compile("".join(f"(?:{suit}([^{SUITS}]*))?" for suit in SUITS))
_LEFT_OUT = {"mb": "the auction", "pc": "the play", "mc": "claims", "nt": "comments"}
_LEFT_OUT |= {"an": "notes", "at": "comments", "vg": "the event", "rs": "results", "pn": "players"}
_NO_PLAYERS = "S,W,N,E"


def write_lin(boards: Iterable[Diagram]) -> bytes:
    return "".join(map(_line, boards)).encode("ascii")


def _line(board: Diagram) -> str:
    """The last hand is left for the reader to imply."""
    hands = "".join(
        "".join(suit + ranks for suit, ranks in zip(SUITS, board.hands[seat], strict=True)) + ","
        for seat in _SEATS[:-1]
    )
    return (
        f"qx|o{board.number}|pn|{_NO_PLAYERS}|st||"
        f"md|{_SEATS.index(board.dealer) + 1}{hands}|"
        f"rh||ah|Board {board.number}|sv|{_LETTERS[board.vulnerable]}|pg||\n"
    )


def holds_lin(text: str) -> bool:
    return bool(_DEAL.search(text))


def lin_records(text: str) -> Iterator[Record]:
    """A board starts at `qx` or, with none, has a line to itself. A link holds it quoted."""
    for part in re.split(r"(?i)\b(?=qx\|)", unquote_plus(text)):
        for board in part.splitlines() if len(_values("md", part)) > 1 else [part]:
            for deal in _values("md", board):
                numbers = re.findall(r"(?i)\b(?:ah\|board *|qx\|[oc]?)([0-9]+)", board)
                vulnerable = "".join(_values("sv", board)[:1]).lower()
                yield Record(
                    hands=partial(_hands, deal),
                    number=numbers[-1] if numbers else "",
                    dealer=_DEALERS.get(deal[:1], ""),
                    vulnerable=_VULNERABLE.get(vulnerable, vulnerable),
                )


def lin_left_out(text: str) -> list[str]:
    """What the text has that no board keeps, in words."""
    plain = unquote_plus(text)
    said = (
        what
        for key, what in _LEFT_OUT.items()
        if any(value.strip(",") not in ("", _NO_PLAYERS) for value in _values(key, plain))
    )
    return [*dict.fromkeys(said)]


def _values(key: str, text: str) -> list[str]:
    return [value.strip() for value in re.findall(rf"(?i)\b{key}\|([^|]*)", text)]


def _hands(deal: str) -> dict[Seat, Holdings]:
    written = re.sub(r"^[0-4]|\s", "", deal.upper()).rstrip(",").split(",")
    if len(written) > len(_SEATS):
        raise InputError("The deal has more than four hands.")
    hands: dict[Seat, Holdings] = {}
    for seat, hand in zip(_SEATS, written, strict=False):
        if (suits := _HAND.fullmatch(hand)) is None:
            raise InputError(f"{quoted(hand)} is not a hand: S, H, D and C, each with its ranks.")
        hands[seat] = suits.groups("")
    return hands
