"""Known cards that are given by rank alone, or as programs write them."""

from fractions import Fraction

import pytest

from deckgui import InputError, ask, load_deck
from tests.odds.language.test_meanings import custom

STANDARD = load_deck()


def exact(question, deck=STANDARD, **options):
    return ask(deck, question, deals=0, **options).exact


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ({"cards": 3, "holding": "A 7"}, Fraction(4, 50)),
        ({"cards": 3, "holding": "A, 7", "without": "AC, 3, 3"}, Fraction(2, 47)),
        ({"cards": 3, "holding": "A, A", "without": "AS AH"}, Fraction(4, 48)),
        ({"piles": "me: 3 with 10 6"}, Fraction(4, 50)),
        ({"cards": 3, "holding": "1D 0C"}, Fraction(15, 50)),
    ],
)
def test_a_blackjack_hand_needs_no_suits(options, chance):
    assert exact("blackjack == 21", **options)[True] == chance


def test_a_card_beside_a_bare_rank_keeps_its_suit():
    reading = ask(STANDARD, "blackjack", 3, holding="A 7", without="AS, K", deals=0).reading
    assert "Out of the deck: A♠ and K" in reading


@pytest.mark.parametrize(
    "options", [{"cards": 5, "holding": "A 7"}, {"cards": 5, "without": "K"}, {"piles": "5 with A"}]
)
@pytest.mark.parametrize("question", ["flush", "hearts", "poker", "aces given red == 2"])
def test_a_bare_rank_is_refused_where_its_suit_would_count(question, options):
    with pytest.raises(InputError, match="Suits matter"):
        exact(question, **options)


def test_a_rank_has_only_so_many_cards():
    with pytest.raises(InputError, match="more often"):
        exact("aces", cards=6, holding="A A A A A")
    assert exact("aces", load_deck(copies=2), cards=5, holding="A A A A A") == {5: 1}


@pytest.mark.parametrize(
    ("question", "holding"), [("size", "Old Herron"), ('has("Old Herron")', "")]
)
def test_a_misspelt_card_is_refused_with_the_nearest(question, holding):
    with pytest.raises(InputError, match='Did you mean "Old Heron"'):
        exact(question, custom("3 Old Heron\n3 Fog Bell"), cards=3, holding=holding)
