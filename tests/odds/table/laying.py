"""Tables laid out from typed cards."""

from dataclasses import replace

from deckgui.core.card_text import find_more_cards
from deckgui.core.deck import STANDARD
from deckgui.core.table import Table
from deckgui.odds.model.game import games

HOLDEM = games()["holdem"].piles
SHOWDOWN = "showdown(me + board, rival + board)"
BRIDGE = games()["bridge"].piles
DEALER = games()["blackjack"].piles
# Of two games with the same piles, the first.
GAMES = {game.piles: game for game in reversed(games().values())}


def laid(*plain, deck=STANDARD, down="", **named):
    """Named piles, then plain hands. `down` are the cards that lie face down."""
    hands = []
    for text in (*named.values(), *plain):
        taken = [card for hand in hands for card in hand]
        hands.append(tuple(find_more_cards(deck, text, taken)) if text else ())
    hidden = frozenset(find_more_cards(deck, down, ()) if down else ())
    return replace(Table.new(deck), hands=tuple(hands), names=tuple(named), face_down=hidden)
