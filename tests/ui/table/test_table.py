from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from deckgui.ui.widgets.grids import selected_rows

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def test_cards_are_heard_selected_by_mouse_and_keys_and_copied(user, qtmodeltester):
    panel = user.window.table
    user.menu("example_bridge")
    qtmodeltester.check(panel.model)
    table = QAccessible.queryAccessibleInterface(panel.view)
    assert table.child(13).text(QAccessible.Text.Name) == "King of spades, east"
    user.click_row(panel.view, 9)
    user.click_row(panel.view, 11, modifier=SHIFT)
    assert selected_rows(panel.view) == [9, 10, 11]
    user.keys("Down")
    user.keys("Shift+Right")
    first, second = selected_rows(panel.view)
    assert 13 <= first == second - 1 < 25  # East lies under the end of North.
    user.menu("notation_code")
    user.click_row(panel.view, 0)
    user.click_row(panel.view, 14, modifier=CONTROL)
    user.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "409\n410"


def test_the_classroom_exercises_copy_as_they_are_set(user):
    panel = user.window.table
    user.menu("example_hands")
    user.menu("copy")
    assert QApplication.clipboard().text().startswith("Hand 1: ST HK HJ H5 H3 DA CK C9 C8 C7   ")
    user.menu("example_totals")
    user.menu("new_order")
    user.click_row(panel.view, 0)
    user.click_row(panel.view, 3, modifier=CONTROL)
    user.menu("copy")
    assert QApplication.clipboard().text() == "Card S1R1 Card S2R1"
