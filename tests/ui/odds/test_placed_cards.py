"""Cards that are placed by hand count, and a figure that ignores cards says so."""

from fractions import Fraction
from math import comb

from tests.ui.table.playing import DECK, click, drag
from tests.ui.table.test_playing import open_picker

NORTH = "AS KS QS JS 2H 3H 4H 2D 3D 4D 2C 3C 4C"
SOUTH = "2S 3S 4S 5S 5H 6H 7H 5D 6D 7D 5C 6C 7C"
BREAK = "spades(west) in (2, 3)"
THREE_TWO = Fraction(2 * comb(5, 2) * comb(21, 11), comb(26, 13))


def chance(user):
    return user.result.exact_chance(user.result.yes_rows)


def type_two_hands(user):
    user.menu("reduced_motion")
    user.play("Bridge")
    user.ask(BREAK)
    for pile, cards in ((0, NORTH), (2, SOUTH)):
        user.type(open_picker(user, pile).typed, cards, enter=True)


def test_typed_hands_count_until_they_are_undone(user):
    type_two_hands(user)
    view = user.odds.results
    assert chance(user) == THREE_TWO and view.headline.text() == "67.83%"
    assert not view.ignored.isVisible()
    user.menu("undo")
    assert user.document.settings.from_here
    user.menu("undo")
    assert view.headline.text() == "49.22%" and not user.document.settings.from_here
    user.menu("redo")
    user.menu("redo")
    assert chance(user) == THREE_TWO


def test_pasted_hands_count(user):
    user.paste("N:AKQJ.432.432.432 - 5432.765.765.765 -")
    user.ask(BREAK)
    assert chance(user) == THREE_TWO


def test_ignored_cards_are_named_over_the_figure_and_can_be_counted(user):
    type_two_hands(user)
    ignored = user.odds.results.ignored
    user.menu("from_here")
    assert ignored.words.text() == "For a fresh deal, ignoring the 26 cards on the table:"
    user.menu("deck_face_down")  # Face up.
    drag(user, "Ace of hearts", "west")
    assert "27 cards" in ignored.words.text(), "it was switched off on purpose"
    user.menu("undo")
    user.click(ignored.count)
    assert chance(user) == THREE_TWO and not ignored.isVisible()


def test_a_new_deal_is_a_fresh_one_again(user):
    type_two_hands(user)
    user.menu("deal")
    assert chance(user) in (0, 1), "the typed hands are still there"
    user.menu("next_round")
    assert user.odds.results.headline.text() == "49.22%"
    user.menu("undo")
    assert chance(user) in (0, 1)


def test_dealing_drawing_and_reordering_keep_the_histogram_of_a_fresh_deal(user):
    user.menu("reduced_motion")
    view = user.odds.results
    for command in ("shuffle", "deal", "sort"):
        user.menu(command)
    drag(user, user.table.hands[0][0], 0)
    assert view.headline.text() == "200" and len(user.result) > 100
    assert "fresh deal" in view.ignored.words.text() and not view.ignored.count.isVisible()
    user.menu("draw")
    assert view.headline.text() == "200"
    for _ in range(2):
        user.menu("undo")
    for place in (lambda card: drag(user, card, DECK), lambda card: flip(user, card)):
        place(user.table.hands[0][-1])
        assert len(user.result) <= 13 and "from here" in view.note.text()
        user.menu("undo")
        assert view.headline.text() == "200"


def flip(user, card):
    click(user, card)
    user.menu("flip")


def test_a_switch_that_was_on_already_stays_on(user):
    user.play("Hold'em")
    user.type(open_picker(user, 0).typed, "AsKs", enter=True)
    user.menu("next_round")
    assert user.document.settings.from_here
