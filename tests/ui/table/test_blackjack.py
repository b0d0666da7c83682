"""Blackjack in the window, from a hand laid out by hand to a new shoe."""

import deckgui
from deckgui.odds.blackjack.rules import Choice
from deckgui.ui.widgets.card_picker import CardPicker


def offered(bar):
    return [each.text() for each in bar.buttons.values() if each.isVisible()]


def place(user, seat, cards):
    view = user.window.table.view
    user.click(view.viewport(), view.places.slot(seat, 0).center())
    user.type(user.dialog(CardPicker).typed, cards, enter=True)


def test_a_shoe_is_played_by_mouse_and_keyboard(user):
    user.document.change(deals="0", seed="1")
    page = user.window.table_page
    assert page.blackjack is None and not user.window.commands["hit"].isEnabled()
    user.play("Blackjack")
    bar = page.blackjack
    place(user, 0, "10 6")
    place(user, 1, "10")
    assert offered(bar) == ["★ Hit -0.507", "Stand -0.543", "Double -1.014"]

    laid_out = user.document.value
    user.keys("D")
    assert "doubled" in bar.status.text() and not offered(bar) and not user.table.face_down
    user.menu("undo")
    assert user.document.value == laid_out
    user.click(bar.buttons[Choice.STAND])
    user.keys("N")
    while not offered(bar):  # A natural.
        user.click(bar.next_round)
    user.click(bar.soft_17)
    me, (upcard, hole), discards = user.table.hands
    assert user.table.face_down == {hole}
    typed = [
        " ".join(map(deckgui.write_card, user.table.cards(p))) for p in (me, [upcard], discards)
    ]
    advice = deckgui.advise(user.table.deck, *typed[:2], without=typed[2], hit_soft_17=True)
    assert f"Stand {advice.choices['stand']:+.3f}" in bar.buttons[Choice.STAND].text()

    left = [len(user.table.rest)]
    while len(left) < 2 or left[-1] < left[-2]:
        user.click(user.bar.buttons["deal"])
        left.append(len(user.table.rest))
    assert left[-1] == 48 and left[-2] < 20

    user.choose(bar.decks, "6 decks")
    assert len(user.table.rest) == 312 and bar.soft_17.isChecked()
    user.play("Hold'em")
    assert not bar.isVisible() and page.bar.isVisible()


def test_a_pair_is_split_by_keys_and_the_hand_in_play_is_marked(user):
    user.document.change(deals="0", seed="1")
    user.play("Blackjack")
    bar, view = user.window.table_page.blackjack, user.window.table.view
    user.choose(bar.decks, "6 decks")
    user.click(view.viewport(), view.places.slot(0, 0).center())
    picker = user.dialog(CardPicker)
    user.type(picker.typed, "16", enter=True)
    assert picker.cards.count() == 52 and "is a total" in picker.notice.text()
    assert picker.geometry().bottom() <= picker.screen().availableGeometry().bottom()
    user.type(picker.typed, "8-8", enter=True)
    place(user, 1, "6")
    assert bar.keys.text() == "H hit · S stand · D double · P split"

    def captions():
        rows = view.places.table_rows
        return [view.art.heading_text(rows, seat)[1] for seat in range(rows.deck)]

    bar.decks.setFocus()
    user.keys("P")
    assert ["to play" in each for each in captions()] == [True, False, False]
    user.keys("S")
    assert ["to play" in each for each in captions()] == [False, False, True]
    assert captions()[1] == "shows 6"
    user.keys("S")
    assert not any("play" in each or "draws" in each for each in captions())
    user.ask("8-8 against a 6")
    assert user.workspace.odds.error.message.startswith("The table answers")


def test_a_hand_that_is_placed_again_after_gather_draws_from_a_new_shuffle(user):
    user.document.change(deals="0")
    user.play("Blackjack")
    shoes = set()
    for _ in range(2):
        place(user, 0, "10 6")
        place(user, 1, "10")
        user.keys("H")
        shoes.add(user.table.rest)
        user.menu("gather")
    assert len(shoes) == 2
