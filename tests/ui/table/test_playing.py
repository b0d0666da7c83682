"""Moving cards, by mouse and by keyboard."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from deckgui import load_deck
from deckgui.core.jobs import at_once
from deckgui.ui.document.steps import Edit, in_worker
from deckgui.ui.odds.key_cards_dialog import KeyCardsDialog
from deckgui.ui.table.card_widget import CardWidget
from deckgui.ui.widgets.card_picker import CardPicker
from tests.ui.table.playing import (
    DECK,
    FELT,
    LEFT,
    carry,
    click,
    deal_seven,
    drag,
    let_go,
    point_on,
)

CONTROL = Qt.KeyboardModifier.ControlModifier
ACE, KING, QUEEN = 51, 50, 49


def press(user, keys):
    for key in keys.split():
        user.keys(key)


def double_click(user, card):
    """As the system sends it: a whole click comes first."""
    click(user, card)
    felt = user.window.table.view.viewport()
    QTest.mouseDClick(felt, LEFT, pos=point_on(user, card))
    user.wait()


def test_cards_are_dragged_among_the_piles_and_the_deck_and_each_drag_is_undone(user):
    user.menu("reduced_motion")
    user.play_quick_holdem()
    user.menu("from_here")  # Off.
    user.menu("deck_face_down")  # Face up.
    panel = user.window.table
    tables = [user.table]

    def dragged(*how):
        drag(user, *how)
        tables.append(user.table)
        return user.table

    assert dragged("Ace of spades", "me").hands == ((ACE,), (), ())
    assert dragged("King of spades", "me", 0).hands[0] == (KING, ACE)
    assert dragged(KING, "me").hands[0] == (ACE, KING)
    click(user, ACE, CONTROL)
    assert dragged(KING, "board").hands == ((), (), (ACE, KING))
    click(user, ACE)
    assert dragged(ACE, FELT).hands == ((), (), (KING,), (ACE,))
    assert dragged(ACE, DECK, 2).rest[:4] == (0, 1, ACE, 2) and len(user.table.hands) == 3
    assert "moved by hand" in user.window.summary.order.text()

    start = panel.view.pool.shown[QUEEN].place
    grip = start.topLeft() - point_on(user, QUEEN)
    end = carry(user, QUEEN, "board", 0)
    assert panel.view.pool.shown[QUEEN].place.topLeft() == end + grip
    marker = panel.drag_handler.lifted.marker
    assert marker.isVisible() and abs(marker.x() - panel.view.pool.shown[KING].place.x()) < 8
    user.keys("Esc")
    let_go(user, end)
    carry(user, QUEEN, "rival")
    let_go(user, QPoint(-30, 100))
    assert panel.view.pool.shown[QUEEN].place == start and not marker.isVisible()

    for table in reversed(tables):
        assert user.table == table
        user.keys("Ctrl+Z")


def test_the_keyboard_and_the_menus_make_every_move(user):
    panel = user.window.table
    user.keys("D")
    assert not user.table.hands  # The table has not the focus.
    press(user, "Ctrl+1 D D D")
    assert user.table.hands == ((0, 1, 2),)
    press(user, "Right Home Space Right Space")
    assert user.table.hands == ((1, 0, 2),)
    press(user, "Space Down")
    assert panel.drag_handler.lifted.hint.text().startswith("Top of the deck")
    press(user, "Down Return D")
    assert user.table.hands == ((1, 2), (0, 3))
    press(user, "Space Up Esc F")
    assert user.table.hands == ((1, 2), (0, 3)) and user.table.face_down == {3}
    press(user, "B Home T")
    assert user.table.hands == ((2,), (0,)) and not user.table.face_down
    assert (user.table.rest[0], user.table.rest[-1]) == (1, 3)
    press(user, "End Home Ctrl+Right Ctrl+Shift+Space")  # macOS keeps Ctrl+Space for itself.
    assert panel.selected() == (2, 0)

    point = point_on(user, 0)
    felt = panel.view.viewport()
    QTest.mouseClick(felt, Qt.MouseButton.RightButton, pos=point)
    asking = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, felt.mapToGlobal(point))
    QApplication.sendEvent(felt, asking)
    offered = {action.iconText() for action in panel.context_menu.actions()}
    assert offered >= {"Flip", "Hold", "Take out", "Unmark", "Copy"}
    QTest.keyClick(panel.context_menu, Qt.Key.Key_V)
    piles = panel.move_menu.actions()
    assert [action.text() for action in piles] == ["Hand 1", "Hand 2", "New pile"]
    user.click(panel.move_menu, panel.move_menu.actionGeometry(piles[0]).center())
    assert user.table.hands == ((2, 0),)


def test_a_test_hand_is_large_and_is_mulliganed_drawn_to_and_enlarged(user):
    user.menu("example_lands")
    deal_seven(user)
    panel = user.window.table
    first = user.table
    assert panel.model.rowCount() == 8 and panel.view.places.rect(0).width() > 100
    user.click(user.window.table_page.bar.mulligan)
    hand = user.table.hands[0]
    assert len(hand) == 7 and hand != first.hands[0]
    drag(user, hand[0], DECK)
    assert user.table.rest[0] == hand[0]
    click(user, hand[0])
    assert user.table.hands == (hand[1:], hand[:1])

    double_click(user, hand[1])
    card = user.table.deck.cards[hand[1]]
    details = panel.enlarged.details.toPlainText()
    assert panel.enlarged.isVisible() and panel.enlarged.name.text().startswith(card.name)
    assert f"cost: {card.attributes['cost']}" in details
    assert f"Tags: {card.attributes['type']}" in details
    user.keys("Esc")
    assert not panel.enlarged.isVisible() and panel.view.hasFocus()
    press(user, "Ctrl+Z Ctrl+Z Ctrl+Z")
    assert user.table == first


def test_a_face_down_card_gives_nothing_away(user):
    panel = user.window.table
    user.menu("notation_english")
    drag(user, "Ace of spades", FELT)
    press(user, "Ctrl+K F")
    user.menu("deck_face_down")
    reader = QAccessible.queryAccessibleInterface(panel.view)
    heard = [reader.child(at).text(QAccessible.Text.Name) for at in range(reader.childCount())]
    assert heard == ["Face-down card, hand 1", "Deck of 51 cards, face down"]
    told = [panel.model.index(row).data(role) for row in (0, 1) for role in Qt.ItemDataRole]
    assert not any(word in str(told) for word in ("spades", "clubs", "rank", "held"))
    user.qtbot.waitUntil(lambda: len(panel.view.pool.shown) == 2)
    looks = [widget.look for widget in panel.view.pool.shown.values()]
    assert not any(look.card or look.caption or look.mark for look in looks)
    click(user, ACE)
    assert not any(user.window.commands[name].isEnabled() for name in ("enlarge", "hold"))
    user.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "Hand 1: (1 face down)\nRest: (51 face down)"
    double_click(user, ACE)
    assert not user.table.face_down


def test_a_move_behind_a_waiting_change_is_made_only_if_it_means_the_same(user):
    user.menu("deal")
    player = user.workspace.card_moves
    for waiting, hands in (("sort", [9, 11, 10, 10]), ("gather", [])):
        user.document.submit(lambda _: in_worker(at_once(lambda: None)))
        user.window.commands[waiting].trigger()
        player.move(user.table.hands[0][:1], 1)
        user.wait()
        assert [len(hand) for hand in user.table.hands] == hands
    assert "changed before that move" in user.window.notice.text()


def test_a_huge_deck_reuses_its_widgets_and_scrolls_under_a_drag(user):
    user.menu("reduced_motion")
    user.workspace.dealer.use_deck(lambda: load_deck("100x100"))
    user.wait()
    view = user.window.table.view
    felt = view.viewport()
    carry(user, 0, DECK, 5)
    edge = QPoint(100, felt.height() - 1)
    QTest.mouseMove(felt, edge)
    user.qtbot.waitUntil(lambda: view.verticalOffset() > 200)
    let_go(user, edge)
    assert user.table.rest.index(0) > 150
    for key in ("PgDown", "PgDown", "End"):
        user.keys(key)
        shown = {w.look.card: w.place for w in view.findChildren(CardWidget) if w.isVisible()}
        current = view.currentIndex()
        assert shown[view.places.table_rows.face(current.row())] == view.visualRect(current)
        assert felt.rect().contains(view.visualRect(current))
    assert current.row() == 9999 and len(view.findChildren(CardWidget)) < 250


def test_a_bottomed_card_leaves_no_slot_and_a_mulligan_takes_everything_back(user):
    user.menu("example_lands")
    user.play("Opening hand with mulligans")
    deal_seven(user)
    bar = user.window.table_page.bar
    user.click(bar.step)
    before = user.table.mulligans
    card = user.table.hands[0][0]
    click(user, card)
    user.menu("put_on_bottom")
    assert user.window.table.model.table_rows.slots == [6, 3] and user.table.on_bottom == {card}
    user.click(bar.mulligan)
    table = user.table
    assert list(map(len, table.hands)) == [7, 0] and not (table.kept or table.placed)
    assert f"mulligan {before + 1}" in user.window.table.view.art.captions[0]


def test_an_empty_slot_opens_a_picker_of_the_deck(user):
    user.play_quick_holdem()
    user.menu("shuffle")
    panel = user.window.table
    user.click(panel.view.viewport(), panel.view.places.slot(0, 1).center())
    cards = user.dialog(CardPicker).cards
    for place in (51, 11):
        user.click(cards.viewport(), cards.visualItemRect(cards.item(place)).center())
    assert user.table.hands == ((51, 11), (), ())
    for key, board in ((Qt.Key.Key_Escape, ()), (Qt.Key.Key_Return, (1,))):
        panel.choose_menu.aboutToShow.emit()
        panel.choose_menu.actions()[2].trigger()
        picker = user.dialog(CardPicker)
        assert not picker.cards.item(51).flags()
        for each in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Space, key):
            QTest.keyClick(picker.focusWidget(), each)
        user.wait()
        assert user.table.hands[2] == board


def open_picker(user, pile):
    view = user.window.table.view
    user.click(view.viewport(), view.places.slot(pile, view.places.table_rows.piles[pile]).center())
    return user.dialog(CardPicker)


def test_the_picker_takes_typed_cards_and_says_why_it_cannot(user):
    user.play("Hold'em")
    user.menu("from_here")
    picker = open_picker(user, 0)
    assert picker.focusWidget() is picker.typed
    user.type(picker.typed, "AsKs")
    assert {item.text() for item in picker.cards.selectedItems()} == {"A♠", "K♠"}
    QTest.keyClick(picker.typed, Qt.Key.Key_Return)
    user.wait()
    picker = open_picker(user, 2)
    for text, why in (("Qs As", '"Ace of spades" is taken'), ("Qs Zz", '"Zz" is not a card')):
        user.type(picker.typed, text, enter=True)
        assert picker.notice.isVisible() and picker.notice.text().startswith(why)
    user.type(picker.typed, "Qs")
    user.click(picker.cards.viewport(), picker.cards.visualItemRect(picker.cards.item(0)).center())
    QTest.keyClicks(picker.typed, "3c")
    user.click(picker.done)
    assert user.table.hands == ((ACE, KING), (), (QUEEN, 0, 1))


def test_the_picker_does_not_tell_which_cards_lie_face_down(user):
    user.play("Hold'em")
    user.menu("from_here")
    user.menu("deck_face_down")
    user.workspace.card_moves.move((ACE, KING), 1)
    user.menu("flip")
    picker = open_picker(user, 0)
    assert all(picker.cards.item(place).flags() for place in range(52))
    view = user.window.table.view
    view.motion.setDuration(10**9)
    user.type(picker.typed, "As 2c", enter=True)
    assert user.table.hands == ((ACE, 0), (1, KING), ()) and user.table.face_down == {1, KING}
    assert user.table.is_unshuffled and view.pool.shown[ACE].place == view.places.slot(0, 0)


def test_a_games_felt_gathers_the_played_cards_and_the_dead_ones(user):
    user.play("Opening hand with mulligans")
    user.click(user.dialog(KeyCardsDialog).no_rule)
    user.menu("deal")
    hand = user.table.hands[0]
    dead = user.table.rest[:2]
    for card, name in zip(
        (hand[0], dead[0], hand[1], dead[1]), ["Played", "Set aside"] * 2, strict=True
    ):
        end = carry(user, card, FELT)
        assert user.window.table.drag_handler.lifted.hint.text() == name
        let_go(user, end)
    assert user.table.hands[2:] == (hand[:2], dead)
    user.window.table.move_menu.aboutToShow.emit()
    offered = [action.text() for action in user.window.table.move_menu.actions()]
    assert offered == ["Hand", "Draws", "Played", "Set aside"]


def test_an_empty_deck_shows_only_while_a_card_is_carried_and_takes_it_back(user):
    user.menu("example_bridge")
    deck_target = user.window.table.drag_handler.lifted.deck_target
    assert not deck_target.isVisible()
    card = user.table.hands[2][0]
    end = carry(user, card, DECK)
    assert deck_target.isVisible() and deck_target.geometry().contains(end)
    let_go(user, end)
    assert user.table.rest == (card,) and not deck_target.isVisible()


def test_a_hand_outlasts_a_tag_and_a_game_is_chosen_without_the_marks(user):
    user.menu("example_lands")
    user.play("Opening hand with mulligans")
    deal_seven(user)
    user.menu("from_here")
    drag(user, user.table.hands[0][0], FELT)
    user.menu("draw")
    before = user.table
    assert list(map(len, before.hands)) == [6, 1, 1]
    assert user.window.table.view.art.captions[2] == "1 still counted as drawn"
    user.workspace.dealer.edit_deck(lambda listed: listed.with_tag([0], "ramp"))
    user.wait()
    assert "ramp" in user.table.deck.tags
    assert replace(user.table, deck=before.deck) == before

    user.document.submit(lambda now: Edit("Hold", now.table.marked(held=now.table.rest[:1])))
    user.play("Opening hand with mulligans")
    assert not (user.table.held or user.table.out)
    user.menu("undo")
    assert len(user.table.held) == 1


def test_a_prize_turns_up_in_the_hand_and_a_heading_selects_its_pile(user):
    user.play("Opening hand with prizes")
    user.click(user.dialog(KeyCardsDialog).no_rule)
    user.menu("deal")
    prize, *others = user.table.hands[1]
    drag(user, prize, "hand")
    assert user.table.face_down == set(others)
    panel = user.window.table
    user.click(panel.view.viewport(), panel.view.places.heading(0).center())
    assert panel.selected() == user.table.hands[0]


def test_a_draw_fills_the_hand_before_it_joins_the_discards(user):
    user.set_hands(1, 5)
    user.menu("deal")
    drag(user, user.table.hands[0][0], FELT)
    for sizes in ([5, 1], [6, 1]):
        user.menu("draw")
        assert list(map(len, user.table.hands)) == sizes
