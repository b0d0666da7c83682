"""The values that games give to playing cards, each with a word of its own."""

from dataclasses import replace

import numpy as np

from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions.cards_in_play import ACE_LOW, CardsInPlay, present_where
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tree import per_card
from deckgui.odds.expressions.values import Kind, Origin, Value, calculated

# Each word, and what it is called in a sentence.
CARD_VALUES = {
    "pips": "pip value",
    "blackjack_value": "blackjack value",
    "rank_times_suit": "value (rank × suit)",
}
COURT_POINTS = 10
_ACE_POINTS = {"pips": 1, "blackjack_value": 11}


def card_value(cards: CardsInPlay, word: str) -> Value:
    """Return a card's value by one of `CARD_VALUES`. Jokers have none, and trumps no points."""
    phrase = Phrase(CARD_VALUES[word])
    cards.require(word, "rank")
    if word in _ACE_POINTS:
        aces = np.isin(cards.ranks, (ACE_LOW, cards.face_ranks["A"]))
        points = np.where(aces, _ACE_POINTS[word], np.minimum(cards.ranks, COURT_POINTS))
        return Value(Kind.NUMBER, per_card(points), phrase, present=present_where(cards.ranks != 0))
    cards.require(word, "suit")
    rank, suit = cards.column("rank"), cards.column("suit")
    if not (rank.is_amount and suit.is_amount):
        raise InputError(f"{quoted(word)} needs ranks and suits that are numbers.")
    product = calculated(rank, "*", suit, lambda divisor: divisor)
    return replace(product, phrase=phrase, zero_is_none=rank.zero_is_none, origin=Origin.NONE)
