"""The Deal and Gather buttons."""

from tests.support import NEW_DECK


def test_deal_gives_the_top_cards_to_each_hand_in_turn(user):
    user.set_hands(2, 3)
    user.click(user.bar.buttons["deal"])
    assert [user.codes(hand) for hand in user.table.hands] == [[102, 104, 106], [103, 105, 107]]
    assert user.cards_in_sight()[:6] == [102, 104, 106, 103, 105, 107]
    assert user.codes(user.table.rest) == NEW_DECK[6:]


def test_gather_puts_a_shuffled_deck_back_as_it_was_before_the_deal(user):
    user.click(user.bar.buttons["shuffle"])
    shuffled = user.cards_in_sight()
    user.click(user.bar.buttons["deal"])
    assert user.codes(user.table.hands[0]) == shuffled[:40:4]
    user.click(user.bar.buttons["gather"])
    assert user.cards_in_sight() == shuffled and not user.table.hands


def test_bad_input_gets_a_message_and_changes_nothing(user):
    before = user.table
    user.use_classroom_seed("<b>x</b>")
    for hands, cards, command, cause in (
        (6, 10, "deal", "takes 60, and the deck has 52"),
        (4, 0, "deal", "4 hands of 0 cards"),
        (4, 10, "shuffle", '"<b>x</b>"'),
    ):
        user.set_hands(hands, cards)
        user.click(user.bar.buttons[command])
        assert user.table is before and cause in user.window.notice.text()
        assert user.window.notice.isVisible()
