"""Whole jobs, done by clicks alone. Sixteen notrump boards are in shell/test_boards.py."""

from fractions import Fraction

from PySide6.QtWidgets import QDialog

from tests.odds.test_comparing import at_least, exactly
from tests.ui.deck.test_own_decks import bring_in, select, tick
from tests.ui.odds.building import Builder, GameBuilder
from tests.ui.odds.test_pins import plotted
from tests.ui.table.playing import drag


def test_ace_king_against_queens_through_flop_turn_and_river(user):
    page = user.window.table_page
    figure = user.odds.results.headline

    def lay(pile, *cards):
        for card in cards:
            drag(user, card, pile)

    user.play("Hold'em")
    lay("me", "Ace of spades", "King of spades")
    lay("rival", "Queen of hearts", "Queen of diamonds")
    assert page.bar.from_here.isChecked()
    assert (user.result.ways[-1], user.result.total) == (787_966, 1_712_304)
    assert figure.text() == "46.02%"

    # Nine spades, three aces and three kings.
    lay("board", "2 of spades", "7 of spades", "Jack of diamonds")
    assert figure.text() == "54.44%" and len(user.workspace.insight.outs) == 15
    lay("board", "3 of clubs")
    assert user.result.exact_chance([-1]) == Fraction(15, 44)
    assert page.next_cards.summary.text().startswith("15 outs of the 44")

    outs = user.workspace.insight.outs
    assert page.bar.step.text() == "Deal the river"
    user.click(page.bar.step)
    river = user.table.hands[2][4]
    assert [user.result.outcome(0)] * len(user.result) == ["win" if river in outs else "lose"]
    user.keys("Ctrl+Z")
    assert figure.text() == "34.09%"


def test_a_pasted_list_is_tagged_given_a_mulligan_rule_and_compared_from_22_to_26_lands(user):
    def four_lands(lands):
        """One new hand of seven unless it has 2 to 4 lands, and then three draws."""
        fails = 1 - sum(exactly(held, 60, lands, 7) for held in (2, 3, 4))
        return sum(
            exactly(held, 60, lands, 7)
            * (fails + (held in (2, 3, 4)))
            * at_least(max(0, 4 - held), 53, lands - held, 3)
            for held in range(8)
        )

    bring_in(user, "14 Forest\n10 Island\n" + "".join(f"4 Spell {n}\n" for n in "ABCDEFGHI"))
    user.click(user.window.left, user.window.left.tabRect(1).center())
    select(user, 0, 1)
    tick(user, "land")
    user.play("Opening hand with mulligans")
    game = GameBuilder(user)
    game.pile(0).number("Times", 1).on(1).has("from", 2, "land cards", up_to=4)
    game.ok()
    user.click(user.odds.pin_bar.vary)
    user.click(user.dialog(QDialog).ok)
    assert plotted(user) == [(lands, four_lands(lands)) for lands in range(22, 27)]


def test_each_player_gets_an_ace(user):
    user.set_hands(4, 13)
    Builder(user).afresh().who("each of the players").has("exactly", 1, "ace")
    user.wait()
    assert user.result.exact_chance(user.result.yes_rows) == Fraction(13**4, 270_725)
    assert user.odds.results.headline.text() == "10.55%"
    user.click(user.odds.deal_set)
    assert [[c.rank for c in user.table.cards(h)].count(14) for h in user.table.hands] == [1] * 4
