from dataclasses import replace

import pytest

from deckgui import InputError, load_deck, shuffle
from deckgui.core.jobs import finish
from deckgui.core.table import Rearranged, Shuffle, Table
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.order_names import describe_order
from deckgui.shuffles.shuffling import shuffled_again

NEW = Table.new(load_deck())


def again(table, method, seed, any_seed=False):
    return finish(shuffled_again(table, Shuffle(method, seed), any_seed=any_seed))


@pytest.mark.parametrize("method", [name for name in METHODS if name != "none"])
def test_seven_presses_are_seven_passes_of_the_first_seed(method):
    table = NEW
    for press in range(7):
        table = again(table, method, str(2019 + press), any_seed=True)
    assert table.cards(table.order) == shuffle(NEW.deck, 2019, method=method, passes=7).cards
    assert describe_order(table) == f"{METHODS[method].title} × 7, seed 2019"


def test_another_method_or_seed_works_on_the_present_order():
    table = again(again(again(NEW, "riffle", "1"), "riffle", "2"), "cut", "2")
    deck = NEW.deck
    for method, seed in (("riffle", 1), ("riffle", 2), ("cut", 2)):
        deck = shuffle(deck, seed, method=method)
    assert table.cards(table.order) == deck.cards
    assert describe_order(table) == "Riffle, seed 1; then Riffle, seed 2; then Cut, seed 2"


def test_dealt_cards_stay_and_the_caption_says_so():
    dealt = again(NEW, "fair", "5").dealt(2, 5)
    table = again(again(dealt, "fair", "5"), "fair", "5")
    left = replace(NEW.deck, cards=dealt.cards(dealt.rest))
    assert table.hands == dealt.hands
    assert table.cards(table.rest) == shuffle(left, 5, method="fair", passes=2).cards
    assert describe_order(table) == (
        "Fair (Fisher–Yates), seed 5; then Fair (Fisher–Yates) × 2 on the 42 left, seed 5"
    )
    with pytest.raises(InputError, match="no cards left"):
        again(NEW.dealt(4, 13), "fair", "5")


def test_an_order_that_no_seed_names_is_never_called_a_seed_s():
    assert describe_order(again(NEW.sorted(), "riffle", "1")) == "Sorted; then Riffle, seed 1"
    moved = again(NEW, "riffle", "1")
    for _ in range(2):
        moved = moved.with_rest((*moved.rest[1:], moved.rest[0]), Rearranged.BY_HAND)
    words = describe_order(again(moved, "riffle", "1"))
    assert words == "Riffle, seed 1; then moved by hand; then Riffle, seed 1"


def test_a_press_draws_only_its_own_pass_and_can_be_made_twice():
    twice = again(again(NEW, "riffle", "5"), "riffle", "5")
    steps = []
    third = finish(shuffled_again(twice, Shuffle("riffle", "5"), any_seed=False), steps.append)
    assert len(steps) == 1
    assert again(twice, "riffle", "5") == third  # As after Undo.
    assert third.cards(third.order) == shuffle(NEW.deck, 5, method="riffle", passes=3).cards
