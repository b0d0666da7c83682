"""The clicks of docs/start.md and docs/recipes.md give the answers that they print in bold."""

import re
from fractions import Fraction

from PySide6.QtWidgets import QApplication, QDialog

from deckgui import write_card
from tests.files.bridge.test_reading import dotted
from tests.odds.test_comparing import at_least, exactly
from tests.support import ROOT
from tests.ui.deck_editor.test_own_decks import bring_in, select, tick
from tests.ui.odds.building import Builder, GameBuilder
from tests.ui.odds.test_chosen_outcomes import click_bar
from tests.ui.pins.test_pins import plotted
from tests.ui.table.test_playing import open_picker

RECIPES = [
    recipe
    for page in ("start.md", "recipes.md")
    for recipe in re.split(r"\n#+ ", (ROOT / "docs" / page).read_text(encoding="utf-8"))
]
ACE_KING = "AsKs"
QUEENS = "QhQd"
FLOP = "2s7sJd"


def printed(title):
    """The bold parts of the answer, in the recipe whose title has these words."""
    (recipe,) = (each for each in RECIPES if title in each.splitlines()[0])
    return re.findall(r"\*\*(.+?)\*\*", re.search(r"(?m)^Answer: .*", recipe)[0])


def lay(user, **piles):
    for pile, cards in piles.items():
        user.type(open_picker(user, user.table.names.index(pile)).typed, cards, enter=True)


def open_lab(user):
    tabs = user.window.right.tabBar()
    user.click(tabs, tabs.tabRect(1).center())
    return user.lab


def test_the_three_exercises(user):
    def symbols(pile):
        return " ".join(write_card(card, "symbol").strip() for card in user.table.cards(pile))

    user.use_classroom_seed()
    user.click(user.bar.buttons["shuffle"])
    assert [symbols(user.table.order[:4])] == printed("seed 2019")

    user.click(user.bar.buttons["deal"])
    user.click(user.bar.buttons["sort"])
    assert [symbols(user.table.hands[0])] == printed("Deal and sort")

    hands = user.table.hands
    assert user.result.if_fair is not None
    user.choose(user.bar.method, "Fair (Fisher–Yates)")
    assert user.result.if_fair is None and user.table.hands == hands

    user.choose(user.bar.deck, "Suits × ranks")
    user.qtbot.waitUntil(user.dialog(QDialog).isActiveWindow)
    for key in "2\t3\t3\r":
        user.qtbot.keyClick(QApplication.focusWidget(), key)
    user.wait()
    assert user.window.summary.deck.text() == "Deck of 6 cards: low = 1 high = 6 top = Card S1R1"
    user.click(user.bar.buttons["shuffle"])
    user.click(user.bar.buttons["deal"])
    assert [len(hand) for hand in user.table.hands] == [3]
    click_bar(user, 9)
    assert [user.odds.results.headline.text()] == printed("Plot the totals")


def test_the_second_exercise_follows_on_from_the_first_example(user):
    user.menu("example_seed")
    assert user.bar.game.currentText() == "4 hands of 10"
    user.click(user.bar.buttons["deal"])
    user.click(user.bar.buttons["sort"])
    hand = (write_card(card, "symbol").strip() for card in user.table.cards(user.table.hands[0]))
    assert [" ".join(hand)] == printed("Deal and sort")


def test_the_marks_of_a_class(user):
    user.type(user.bar.seed, 2019)
    user.drop(ROOT / "docs/samples/class", user.window.table)
    marking = user.window.marking
    user.click_row(marking.results.table, 1)
    score, mistake = printed("Whose shuffle")
    assert (
        marking.results.score.text() == score and f"has {mistake}" in marking.results.words.text()
    )


def test_the_swap_loop_is_biased(user):
    lab = open_lab(user)
    user.choose(lab.method, "Classroom C")
    user.choose(lab.show_box, "Every order of a tiny deck")
    assert printed("swapping each card")[0] in lab.results.summary.text()


def test_seven_riffles(user):
    lab = open_lab(user)
    user.choose(lab.method, "Riffle")
    user.choose(lab.show_box, "How many shuffles?")
    assert printed("riffles")[0] in lab.results.summary.text()


def test_two_aces_with_the_working(user):
    user.ask("exactly two aces in 5 cards")
    view = user.odds.results
    user.click(view.show_working)
    assert [view.working.formula.text(), view.headline.text()] == printed("two aces")


def test_boards_for_transfers(user):
    user.play("Bridge")
    user.type(user.bar.seed, 1)
    user.ask_ready("North opens 1NT, and South has a five-card major")
    user.deal_some()
    north, _, south, _ = map(dotted, user.table.hands)
    assert [north, south] == printed("sixteen boards")


def test_a_hand_that_affords_eight(user):
    user.choose(user.bar.deck, "Night market")
    user.set_hands(1, 5)
    Builder(user).head("The chance that").verb("has a total").compare("of at least", 8)
    user.wait()
    assert [user.odds.results.headline.text()] == printed("afford")


def test_ace_king_against_queens_through_flop_turn_and_river(user):
    page = user.window.table_page
    figure = user.odds.results.headline

    user.play("Hold'em")
    lay(user, me=ACE_KING, rival=QUEENS)
    assert page.bar.from_here.isChecked()
    assert (user.result.ways[-1], user.result.total) == (787_966, 1_712_304)
    assert figure.text() == "46.21%"

    # Nine spades, three aces and three kings.
    lay(user, board=FLOP)
    assert [figure.text(), page.next_cards.summary.text().split(" of ")[0]] == printed("ace-king")
    lay(user, board="3c")
    assert user.result.exact_chance([-1]) == Fraction(15, 44)
    assert page.next_cards.summary.text().startswith("15 outs of the 44")

    user.menu("deck_face_down")  # Face up, so that the outs are lit.
    outs = user.workspace.table_odds.outs
    assert page.bar.step.text() == "Deal the river"
    user.click(page.bar.step)
    river = user.table.hands[2][4]
    assert [user.result.outcome(0)] * len(user.result) == ["win" if river in outs else "lose"]
    user.keys("Ctrl+Z")
    assert figure.text() == "34.09%"


def test_a_pasted_list_is_tagged_given_a_mulligan_rule_and_compared_from_22_to_26_lands(user):
    def four_lands(lands):
        """One new hand of seven unless it has 2 to 4 lands, less one card, and three draws."""
        fails = 1 - sum(exactly(held, 60, lands, 7) for held in (2, 3, 4))
        return sum(
            exactly(held, 60, lands, 7) * tried * at_least(max(0, 4 - kept), 53, lands - held, 3)
            for held in range(8)
            for tried, kept in ((held in (2, 3, 4), held), (fails, held - (held > 3)))
        )

    bring_in(user, "14 Forest\n10 Island\n" + "".join(f"4 Spell {n}\n" for n in "ABCDEFGHI"))
    user.click(user.window.left, user.window.left.tabRect(1).center())
    select(user, 0, 1)
    tick(user, "land")
    user.play("Opening hand with mulligans")
    game = GameBuilder(user)
    game.pile(0).number("Times", 1).on(1).has("from", 2, "land cards", up_to=4)
    game.ok()
    middle, *ends = printed("four lands")
    assert user.odds.results.headline.text() == middle
    user.click(user.odds.pin_bar.vary)
    user.click(user.dialog(QDialog).ok)
    assert plotted(user) == [(lands, four_lands(lands)) for lands in range(22, 27)]
    assert [f"{float(four_lands(lands)):.2%}" for lands in (22, 26)] == ends


def test_each_player_gets_an_ace(user):
    user.set_hands(4, 13)
    Builder(user).afresh().who("each of the players").has("exactly", 1, "ace")
    user.wait()
    assert user.result.exact_chance(user.result.yes_rows) == Fraction(13**4, 270_725)
    assert [user.odds.results.headline.text()] == printed("get an ace")
    user.deal_some()
    assert [[c.rank for c in user.table.cards(h)].count(14) for h in user.table.hands] == [1] * 4
