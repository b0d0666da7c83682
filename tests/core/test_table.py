import pytest

from deckgui import InputError, deal, load_deck, shuffle
from deckgui.core.deck import STANDARD
from deckgui.core.table import Table, describe_hand


def test_dealing_goes_round_the_table_or_in_blocks():
    table = Table.new(STANDARD)
    assert table.dealt(2, 3).hands == ((0, 2, 4), (1, 3, 5))
    assert table.dealt(2, 3, blocks=True).hands == ((0, 1, 2), (3, 4, 5))
    assert table.dealt(2, 3).rest == tuple(range(6, 52))
    assert table.dealt(2, 3).dealt(1, 2).hands[-1] == (6, 7)
    assert table.dealt(4, 13).sorted().gathered() == table


@pytest.mark.parametrize(
    ("hands", "cards", "cause"),
    [
        (6, 9, "6 hands of 9 cards: that takes 54, and the deck has 52"),
        (0, 5, "0 hands"),
        (1, 0, "0 cards"),
    ],
)
def test_impossible_deals_give_the_numbers(hands, cards, cause):
    with pytest.raises(InputError, match=cause):
        Table.new(STANDARD).dealt(hands, cards)


def test_one_sorted_hand_of_52_is_the_whole_deck():
    (hand,) = deal(shuffle(STANDARD, 7), 1, 52, sort=True).hands
    assert hand.cards == STANDARD.cards[::-1]
    assert describe_hand(hand) == "13 – 13 – 13 – 13   total 1040"


def test_suit_counts_run_from_spades_to_clubs():
    for hand in deal(shuffle(STANDARD, 2019, method="c-glibc"), 4, 10, sort=True).hands:
        codes = [card.code for card in hand.cards]
        assert codes == sorted(codes, reverse=True)
        assert hand.suit_counts == tuple(sum(c // 100 == s for c in codes) for s in (4, 3, 2, 1))
        assert hand.total == sum(c // 100 * (c % 100) for c in codes)


def test_trumps_and_jokers_sort_last():
    table = Table.new(load_deck("tarot", jokers=1)).sorted()
    codes = [card.code for card in table.cards(table.order)]
    assert codes[:2] + codes[55:57] + codes[-2:] == [414, 413, 101, 521, 500, 0]


def test_a_card_has_one_mark_and_keeps_it_through_an_edit():
    table = Table.new(STANDARD).marked(held=[51, 0]).marked(out=[0])
    assert (table.held, table.out) == ((51,), (0,))
    piquet = table.with_deck(load_deck("piquet"))
    assert (piquet.held, piquet.out) == ((31,), ())
