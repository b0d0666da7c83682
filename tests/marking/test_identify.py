import random

import pytest

from deckgui.core.jobs import finish
from deckgui.marking.identify import identify_order
from tests.support import VECTORS


def test_identify_names_each_runtime_or_the_nearest():
    new = [str(card) for card in range(52)]
    for vector in (v for v in VECTORS if (v["seed"], v["size"]) == (2019, 52)):
        order = [str(card) for card in vector["order"]]
        assert finish(identify_order(order, new, 2019)).matches == (vector["method"],)
        order[9], order[30] = order[30], order[9]
        near = finish(identify_order(order, new, 2019))
        assert (near.matches, near.nearest, near.first_difference) == ((), vector["method"], 10)


@pytest.mark.parametrize(
    ("size", "shown", "is_doubted"), [(52, 1, True), (52, 3, False), (4, 4, True), (8, 8, False)]
)
def test_a_match_that_chance_could_give_says_so(size, shown, is_doubted):
    new = [str(card) for card in range(size)]
    order = list(new)
    random.Random(7).shuffle(order)
    found = finish(identify_order(order[:shown], new, 7))
    assert "python" in found.matches and ("by chance" in found.explanation) == is_doubted


def test_identify_notices_a_new_deck_in_another_order():
    cards = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
    ascending = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
    random.Random(5).shuffle(cards)
    found = finish(identify_order(cards, ascending, 5))
    assert found.matches == ()
    assert "python does give it if the new deck runs AS, 2S, 3S … KC" in found.explanation
    assert "no closer than chance" in finish(identify_order(cards, ascending, 6)).explanation
