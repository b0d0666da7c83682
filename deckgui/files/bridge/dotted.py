"""Hands with dots between the suits, as in `N:AKQ.JT9.876.5432 …`: in a PBN tag, or pasted bare."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from deckgui.core.deal_set import SEATS, Seat
from deckgui.core.deck import STANDARD
from deckgui.core.errors import InputError
from deckgui.core.notation import write_card
from deckgui.core.words import quoted
from deckgui.files.bridge.hands import SUITS, Holdings, read_hand
from deckgui.files.bridge.records import SEAT_WORDS, Record

_UNSEEN = "-"
_NEXT_SEAT = {seat: seat.round_the_table()[1] for seat in SEATS}
# Long enough that no card's name, version number or ellipsis is taken for a hand.
_HAND = r"(?=[-.\w]{14})(?:[-AKQJTX0-9]{0,15}\.){3}[-AKQJTX0-9]{0,15}(?![.\w])"
_ANY_HAND = re.compile(rf"(?<![-.\w]){_HAND}", re.IGNORECASE)
_SEATED_HAND = re.compile(rf"\b[NESW]: ?(?:- ){{0,3}}{_HAND}", re.IGNORECASE)
_LONE_HAND = re.compile(r"(?:[-AKQJTX0-9]*\.){3}[-AKQJTX0-9]*", re.IGNORECASE)
_NUMBERED = re.compile(r"\s*board\s+([0-9]+)[.:]?", re.IGNORECASE)


def holds_dotted(text: str) -> bool:
    """Return whether the text has a dotted hand after a seat's letter, or several without."""
    return bool(_SEATED_HAND.search(text)) or len(_ANY_HAND.findall(text)) > 1


def split_deal_text(text: str) -> list[str]:
    """Split a deal into its seats and hands: `N:AK.Q.J.T` gives `N` and `AK.Q.J.T`."""
    # Word processors join the three dots of a one-suited hand.
    return re.findall(r'[^\s:,"]+', text.replace("…", "..."))


def expand_dotted_hand(text: str) -> str:
    """Return a lone dotted hand, of any length, as its cards' names, and other text unchanged."""
    words = split_deal_text(text)
    if len(words) != 1 or not _LONE_HAND.fullmatch(words[0]):
        return text
    return " ".join(write_card(STANDARD.cards[place]) for place in read_hand(words[0].split(".")))


def read_hands(words: Sequence[str]) -> dict[Seat, Holdings]:
    """Return each seat's holdings, from the words of a deal.

    A hand sits where the word before it says, or else next clockwise, from North.
    """
    hands: dict[Seat, Holdings] = {}
    seat = Seat.NORTH
    for word, following in pairwise([*words, ""]):
        if word.lower() in SEAT_WORDS:
            if not following or following.lower() in SEAT_WORDS:
                raise InputError(f"No hand follows {quoted(word)}.")
            seat = SEAT_WORDS[word.lower()]
            continue
        if word != _UNSEEN and word.count(".") != len(SUITS) - 1:
            raise InputError(f"{quoted(word)} is not a hand: four suits, with dots between.")
        if seat in hands:
            raise InputError(f"There are two hands for {seat.name.title()}.")
        hands[seat] = () if word == _UNSEEN else word.split(".")
        seat = _NEXT_SEAT[seat]
    is_all_named = len(words) == 2 * len(hands)
    if len(hands) < len(SEATS) - 1 and not is_all_named:
        raise InputError("The deal is cut short; write - for each hand that is not known.")
    return hands


def _count_hands(words: Sequence[str]) -> int:
    return sum(word.lower() not in SEAT_WORDS for word in words)


def dotted_records(text: str) -> Iterator[Record]:
    """Yield a record for each deal in pasted text.

    A deal takes one line, or a line for each hand. `Board 7` may come before it.
    """
    number = ""
    words: list[str] = []
    hands = 0
    for line in text.splitlines():
        numbered = _NUMBERED.match(line)
        more = split_deal_text(line[numbered.end() :] if numbered else line)
        is_next = hands >= len(SEATS) or _count_hands(more) >= len(SEATS) - 1
        if hands and (numbered or (more and is_next)):
            yield Record(hands=partial(read_hands, words), number=number)
            number = ""
            words = []
            hands = 0
        number = numbered[1] if numbered else number
        words += more
        hands += _count_hands(more)
    if words:
        yield Record(hands=partial(read_hands, words), number=number)
