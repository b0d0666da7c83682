"""The Sort button: by suit from spades down, and by rank from the ace down."""

from tests.support import NEW_DECK


def test_sort_orders_each_hand_and_keeps_its_cards(user):
    user.click(user.bar.buttons["shuffle"])
    user.click(user.bar.buttons["deal"])
    dealt = [user.codes(hand) for hand in user.table.hands]
    rest = user.table.rest
    user.click(user.bar.buttons["sort"])
    hands = [user.codes(hand) for hand in user.table.hands]
    assert hands == [sorted(hand, reverse=True) for hand in dealt] != dealt
    assert user.table.rest == rest


def test_with_no_hands_sort_orders_the_deck(user):
    user.click(user.bar.buttons["shuffle"])
    user.click(user.bar.buttons["sort"])
    assert user.cards_in_sight() == NEW_DECK[::-1]
