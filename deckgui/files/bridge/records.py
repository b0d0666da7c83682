"""The raw record that every bridge parser yields, and the checks that make it a Board."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from deckgui.core.deal_set import MAX_BOARD_NUMBER, SEATS, Board, Seat, Tags, Vulnerable
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.bridge.hands import Holdings, complete_deal, read_hand

T = TypeVar("T")
SEAT_WORDS = {word: seat for seat in SEATS for word in (seat.value.lower(), seat.pile)}
_VULNERABLE_WORDS = {each.value.lower(): each for each in Vulnerable} | {
    "love": Vulnerable.NONE,
    "-": Vulnerable.NONE,
    "both": Vulnerable.ALL,
    "n-s": Vulnerable.NS,
    "e-w": Vulnerable.EW,
}
UNKNOWN = ("", "?")
_NUMBER = re.compile(f"[0-9]{{1,{len(str(MAX_BOARD_NUMBER))}}}")


@dataclass(frozen=True, kw_only=True)
class Record:
    """One board at one table, as unchecked strings from a file.

    `hands` is a function, so that they are parsed once there is a board number for an error to
    name.
    """

    hands: Callable[[], Mapping[Seat, Holdings]]
    number: str = ""
    dealer: str = ""
    vulnerable: str = ""
    tags: Tags | None = None

    def board(self, place: int) -> Board:
        """Check the record and return its board, which is numbered `place` if it has no number."""
        if self.number not in UNKNOWN and not _NUMBER.fullmatch(self.number):
            raise InputError(f"The board number {quoted(self.number)} is not a whole number.")
        number = place if self.number in UNKNOWN else int(self.number)
        try:
            return Board(
                number=number,
                hands=complete_deal({seat: read_hand(hand) for seat, hand in self.hands().items()}),
                dealer=_look_up(self.dealer, SEAT_WORDS, "a dealer"),
                vulnerable=_look_up(self.vulnerable, _VULNERABLE_WORDS, "a vulnerability"),
                tables=() if self.tags is None else (self.tags,),
            )
        except InputError as error:
            raise InputError(f"Board {number}: {error}") from None


def _look_up(word: str, words: Mapping[str, T], what: str) -> T | None:
    """Return a word's meaning, or None if it is blank or `?`. Refuse any other word."""
    if word in UNKNOWN:
        return None
    if word.lower() not in words:
        raise InputError(f"{quoted(word)} is not {what}.")
    return words[word.lower()]
