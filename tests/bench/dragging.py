"""Frames a second while cards are dragged, and how soon 10,000 cards show."""

import math
from itertools import count

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from deckgui import load_deck
from deckgui.odds.model.game import games
from tests.bench.app import is_idle, longest_stall, open_window
from tests.bench.measure import conclude, report, seconds

LEFT = Qt.MouseButton.LeftButton
FRAMES = 60

window = open_window()
view = window.table.view
felt = view.viewport()


def settle():
    longest_stall(20, lambda: is_idle(window))
    longest_stall(0.5)


def drag(what, rows):
    """A frame is a move of the mouse, and all the painting that follows from it."""
    settle()
    view.select_rows(rows)
    QTest.mousePress(felt, LEFT, pos=view.visualRect(view.model().index(rows[0])).center())

    def circle():
        for frame in range(FRAMES):
            angle = math.tau * frame / FRAMES
            away = QPoint(round(200 * math.cos(angle)), round(200 * math.sin(angle)))
            QTest.mouseMove(felt, felt.rect().center() + away)
            QApplication.processEvents()

    [taken] = seconds(circle, repeat=3)
    assert window.table.drag_handler.lifted.hint.isVisible()
    report(f"dragging {what}", FRAMES / taken, " frames a second", at_least=60)
    QTest.mouseRelease(felt, LEFT, pos=QPoint(-50, -50))


def show(what, change):
    def change_and_paint():
        change()
        longest_stall(5, lambda: not window.document.queue.busy)
        view.motion.setCurrentTime(view.motion.duration())
        felt.repaint()

    [taken] = seconds(change_and_paint, repeat=5)
    report(what, 1e3 * taken, " ms", at_most=200)


drag("one of 52 cards", [20])
window.workspace.games.choose(games()["bridge"])
window.commands["deal"].trigger()
drag("a bridge hand among 52 cards", range(13))

window.workspace.games.use_hands()
window.dealer.use_deck(lambda: load_deck("100x100"))
drag("one of 10,000 cards", [20])
show("shuffling and showing 10,000 cards", window.commands["shuffle"].trigger)
pages = count(1)
bar = view.verticalScrollBar()
show("scrolling them by a page", lambda: bar.setValue(next(pages) * bar.pageStep()))
window.stop_work()
conclude()
