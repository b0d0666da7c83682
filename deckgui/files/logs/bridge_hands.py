"""Tokenising bridge hands in a log: PBN, LIN or `♠ AK3 ♥ Q2 ♦ … ♣ …`."""

import re
from collections.abc import Mapping, Sequence

from deckgui.core.deal_set import SEATS, Seat
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.bridge.dotted import read_hands, split_deal_text
from deckgui.files.bridge.hands import SYMBOLS, Holdings
from deckgui.files.bridge.lin import holds_lin, lin_records

_SUITS = "".join(SYMBOLS)
_RANK = re.compile(r"10|[2-9TJQKA]")
_DOTTED = r"(?:(?:10|[2-9TJQKA]){0,13}\.){3}(?:10|[2-9TJQKA]){0,13}"
_HAND_OR_DASH = rf"(?:{_DOTTED}|-)"
# With no seat before them, only whole hands are too long to be anything else.
_START = r"(?:\b[NESW]: ?|(?<![-\w.:])(?=[\w.]{16}))"
_DOTTED_DEAL = re.compile(
    rf"{_START}{_HAND_OR_DASH}(?: {_HAND_OR_DASH}){{3}}(?![\w.])",
    re.IGNORECASE,
)
_HOLDING = r"((?:(?:10|[2-9TJQKA]) ?){1,13}|[-—]{0,2})"
_HAND = re.compile(" {0,20}".join(rf"{suit}:? {{0,3}}{_HOLDING}" for suit in _SUITS) + r"(?![\w♠])")
_SUIT_ON_ITS_LINE = re.compile(r"\s*[♠♥♦♣]:? {0,3}(?:(?:10|[2-9TJQKA]) ?){3,13}(?:\s\s|$)")
# Cards such as `3♠ 4♥ 5♦ 6♣` may now and then fall into the same pattern.
_FEWEST_CARDS = 8


def _cards(holdings: Holdings) -> list[str]:
    suits = zip(_SUITS, holdings, strict=True)
    return [rank + suit for suit, holding in suits for rank in _RANK.findall(holding.upper())]


def _tokens_by_seat(hands: Mapping[Seat, Holdings]) -> list[str]:
    """Return each seat's name and cards, from North, whichever seat the deal is written from."""
    known = (seat for seat in SEATS if any(hands.get(seat, ())))
    return [item for seat in known for item in (seat.name.title(), *_cards(hands[seat]))]


def tokenise_hands(line: str) -> list[str]:
    """Return a label and then the cards, for each bridge hand on a line.

    Other text gives nothing: a contract such as 4S, or a card played, is no part of a deal.
    """
    if deal := _DOTTED_DEAL.search(line):
        return _tokens_by_seat(read_hands(split_deal_text(deal[0])))
    if holds_lin(line):
        return [item for record in lin_records(line) for item in _tokens_by_seat(record.hands())]
    return [item for hand in _HAND.findall(line) for item in ("Hand", *_cards(hand))]


def holds_hands(lines: Sequence[str]) -> bool:
    """Return whether the lines hold bridge hands. Refuse diagrams with a suit on each line."""
    text = "\n".join(lines)
    if _DOTTED_DEAL.search(text) or holds_lin(text):
        return True
    if any(len(_cards(h)) >= _FEWEST_CARDS for h in _HAND.findall(text)):
        return True
    suits = list(filter(_SUIT_ON_ITS_LINE.match, lines))
    if len(suits) > len(_SUITS):  # Fewer may be the new deck, printed once.
        raise InputError(
            f"{quoted(suits[0].strip())} is one suit of a hand, and such diagrams cannot be read. "
            "Print each hand on one line, or the deals as PBN."
        )
    return False
