"""Known cards lead their pile, and the reading says so wherever that matters."""

import pytest

from deckgui import load_deck
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request

DECK = load_deck()
ACE_OF_SPADES = 51


@pytest.mark.parametrize(
    ("question", "given", "verb"),
    [
        ("ace(card(2))", "", "starting with"),
        ("ace(card(1))", "", "starting with"),
        ("first(ace)", "", "starting with"),
        ("count(rank > previous(rank))", "", "starting with"),
        ("count(rank > rank(card(2)))", "", "starting with"),
        ("aces", "king(card(2))", "starting with"),
        ("aces", "kings > 0", "including"),
    ],
)
def test_a_held_card(question, given, verb):
    request = read_request(
        deck=DECK, cards=3, held=(ACE_OF_SPADES,), question=question, given=given
    )
    assert bind(request).reading.dealt == f"Dealt: 3 cards, {verb} A♠."


def test_a_later_pile():
    request = read_request(deck=DECK, piles="a: 2; b: 3 with KH 2C", question="ace(card(3, b))")
    assert "starting with K♥ and 2♣ in that order" in bind(request).reading.dealt
