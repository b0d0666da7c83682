"""Moves cards on the table with real mouse events."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
DECK, FELT = "deck", "felt"


def row_of(user, card):
    """`card` is a name such as "Ace of spades", or a place in the new deck."""
    table_rows = user.window.table.model.table_rows
    if isinstance(card, int):
        return table_rows.row_of[card]
    return next(
        r for r in range(table_rows.rows) if table_rows.face(r) and table_rows.face(r).name == card
    )


def point_on(user, card):
    view = user.window.table.view
    index = view.model().index(row_of(user, card))
    view.scrollTo(index)
    return view.visualRect(index).center()


def click(user, card, modifier=PLAIN):
    user.click(user.window.table.view.viewport(), point_on(user, card), modifier)


def point_in(user, onto, at=None):
    """Scrolls to the gap at that place in a pile, by default its last."""
    view = user.window.table.view
    table_rows = view.places.table_rows
    if onto == FELT:
        return QPoint(0, view.viewport().height() // 2)
    pile = table_rows.deck if onto == DECK else onto
    pile = table_rows.table.names.index(pile) if isinstance(pile, str) else pile
    at = view.places.last_gap(pile) if at is None else at
    slot = view.places.slot(pile, at)
    view.bring_into_view(slot)
    x = slot.left() + 1 if at < view.places.areas[pile].grid.slots else slot.right() + 1
    return QPoint(x, slot.top() + slot.height() // 3 - view.verticalOffset())


def carry(user, card, onto, at=None):
    """A drag that has not been let go. Returns where the pointer is."""
    felt = user.window.table.view.viewport()
    start = point_on(user, card)
    QTest.mousePress(felt, LEFT, PLAIN, start)
    QTest.mouseMove(felt, start + QPoint(15, 15))
    end = point_in(user, onto, at)
    QTest.mouseMove(felt, end)
    return end


def let_go(user, point):
    QTest.mouseRelease(user.window.table.view.viewport(), LEFT, PLAIN, point)
    user.wait()


def drag(user, card, onto, at=None):
    """`onto` is a pile's name or index, DECK, or FELT for a new pile."""
    let_go(user, carry(user, card, onto, at))


def deal_seven(user):
    """Deal opening hands until one is kept with no mulligan."""
    user.menu("deal")
    while user.table.mulligans:
        user.menu("deal")
