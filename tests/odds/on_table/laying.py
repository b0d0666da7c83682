"""Tables laid out from typed cards."""

from dataclasses import replace

from deckgui.core.deck import STANDARD
from deckgui.core.spelling import find_more_cards
from deckgui.core.table import Table

HOLDEM = "me: 2; rival: 2; board: 5"
SHOWDOWN = "showdown(me + board, rival + board)"
BRIDGE = "north: 13; east: 13; south: 13; west: 13"
DEALER = "dealer: until blackjack >= 17"


def laid(*plain, deck=STANDARD, down="", **named):
    """Named piles, then plain hands. `down` are the cards that lie face down."""
    hands = []
    for text in (*named.values(), *plain):
        taken = [card for hand in hands for card in hand]
        hands.append(tuple(find_more_cards(deck, text, taken)) if text else ())
    hidden = frozenset(find_more_cards(deck, down, ()) if down else ())
    return replace(Table.new(deck), hands=tuple(hands), names=tuple(named), face_down=hidden)
