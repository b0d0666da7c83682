"""A card that is put on a card of a full pile changes places with it."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.ui.table.playing import DECK, LEFT, PLAIN, click, drag, let_go, point_on, row_of
from tests.ui.table.test_playing import open_picker


def drop_on(user, card, other):
    """Returns the hint that was shown. It aims at the last pixels in view of the other card."""
    view = user.window.table.view
    start = point_on(user, card)
    QTest.mousePress(view.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(view.viewport(), start + QPoint(15, 15))
    seen = view.places.uncovered(row_of(user, other))
    view.bring_into_view(seen)
    end = QPoint(seen.right() - 2, seen.center().y() - view.verticalOffset())
    QTest.mouseMove(view.viewport(), end)
    hint = user.window.table.drag_handler.lifted.hint.text()
    let_go(user, end)
    return hint


def swapped(hands, one, other):
    partner = {one: other, other: one}
    return tuple(tuple(partner.get(card, card) for card in hand) for hand in hands)


def test_a_board_is_edited_by_swapping_and_keeps_the_odds_of_a_fresh_deal(user):
    user.play("Bridge")
    user.ask("hcp(south) >= 15")
    user.workspace.deal_sets.deal(2)
    user.wait()
    figure = user.odds.results.headline.text()
    hands = user.table.hands
    one, other = hands[2][0], hands[3][4]
    hint = drop_on(user, one, other)
    assert hint == f"West: swap with {user.table.deck.cards[other].name}"
    assert user.table.hands == swapped(hands, one, other)
    assert one in user.document.value.deal_set.board.hands[3]
    assert user.odds.results.headline.text() == figure
    user.menu("undo")
    assert user.table.hands == hands
    for by_way_of in (DECK, "west"):
        drag(user, one, by_way_of)
        drag(user, one, "south")
        assert user.odds.results.headline.text() == figure


def test_a_card_of_the_deck_swaps_with_one_of_a_full_hand_but_joins_a_short_one(user):
    user.play_quick_holdem()
    user.type(open_picker(user, 0).typed, "AsKs", enter=True)
    user.type(open_picker(user, 1).typed, "Qh", enter=True)
    user.menu("deck_face_down")  # Face up.
    drop_on(user, "2 of clubs", "Ace of spades")
    assert user.codes(user.table.hands[0]) == [102, 413] and user.codes(user.table.rest)[0] == 414
    assert drop_on(user, "3 of clubs", "Queen of hearts") == "Rival"
    assert user.codes(user.table.hands[1]) == [312, 103] and user.document.settings.from_here


def test_the_keyboard_swaps_too(user):
    user.play("Bridge")
    user.click(user.bar.buttons["deal"])
    hands = user.table.hands
    click(user, hands[0][-1])
    for key in ("Space", "Down", "Home", "Right", "Space"):
        user.keys(key)
    assert user.table.hands == swapped(hands, hands[0][-1], hands[1][1])
    assert not user.document.settings.from_here
