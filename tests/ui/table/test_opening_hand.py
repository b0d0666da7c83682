"""Playing a test hand, while its rules and its question change."""

from math import comb

import pytest

from tests.ui.table.playing import FELT, click, deal_seven, drag


@pytest.fixture
def builder(user):
    user.menu("example_lands")
    user.play("Opening hand with mulligans")
    return user


def use_piles(user, piles):
    user.workspace.games.use_piles(piles)
    user.wait()


def test_more_draws_leave_the_hand_as_it_was_played(builder):
    deal_seven(builder)
    builder.menu("from_here")
    lands = {
        at for at, card in enumerate(builder.table.deck) if "land" in str(card.attributes).lower()
    }
    hand = builder.table.hands[0]
    click(builder, next(card for card in hand if card not in lands))
    builder.menu("put_on_bottom")
    drag(builder, next(card for card in hand if card in lands), FELT)
    before = builder.table
    use_piles(builder, builder.document.settings.piles.replace("draws: 3", "draws: 5"))
    assert builder.table == before and before.played and before.on_bottom
    in_hand = len(lands.intersection(hand))
    builder.ask(f"land(hand + draws) > {in_hand}")
    others_left = 53 - (len(lands) - in_hand)
    chance = 1 - comb(others_left, 5) / comb(53, 5)
    assert builder.result.ways[-1] / builder.result.total == pytest.approx(chance)
    assert "with the draws" not in builder.window.table.view.art.captions[0]
    use_piles(builder, "hand: 5; draws: 5")
    assert not builder.table.is_dealt


@pytest.mark.parametrize("by_dragging", [False, True])
def test_a_new_deck_is_shuffled_before_a_blind_draw(builder, by_dragging):
    builder.menu("new_order")
    drag(builder, 0, "hand") if by_dragging else builder.menu("draw")
    assert builder.table.hands[0] == builder.table.order[:1] != (0,)


def test_turns_begin_once_the_hand_is_drawn_and_mulligan_stays_where_it_is(builder):
    builder.menu("gather")
    bar = builder.window.table_page.bar
    for _ in range(7):
        assert not bar.step.isVisible()
        builder.menu("draw")
    place = bar.mulligan.pos()
    for _ in range(3):
        builder.click(bar.step)
    assert list(map(len, builder.table.hands)) == [7, 3] and bar.mulligan.pos() == place


def test_choosing_the_game_in_use_keeps_ones_own_rule(builder):
    piles = "hand: 7 redraw 1 times unless land between 2 and 4; draws: 3"
    use_piles(builder, piles)
    builder.play("Opening hand with mulligans")
    assert builder.document.settings.piles == piles
