"""The window's memory as runs grow, over many rounds, and as a large deck is edited."""

import statistics
import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from deckgui.core.deck_list import DeckList, Entry
from tests.bench.app import is_idle, longest_stall, open_window
from tests.bench.measure import conclude, megabytes, report

window = open_window()
peaks = []
for deals in ("1e5", "1e7", "1e9"):
    window.workspace.document.change(deals=deals)
    longest_stall(600, lambda: is_idle(window))
    peaks.append(megabytes("VmHWM"))
report("peak memory after 10⁹ deals", peaks[-1], " MB", at_most=250)
report("… against 10⁵ deals", peaks[-1] / peaks[0], "×", at_most=1.1)

window.workspace.document.change(deals="1e5")
after = []
for _ in range(2):
    for _ in range(500):
        for name in ("shuffle", "deal", "sort"):
            window.commands[name].trigger()
        longest_stall(0.002)
    after.append(megabytes())
report("growth over 500 more rounds", after[1] - after[0], " MB", at_most=2)

for question, cards in (("poker", 10), ("poker", 13), ("total + hcp + distinct(rank)", 26)):
    window.workspace.document.change(question=question, cards=cards)
    longest_stall(60, lambda: is_idle(window))
for piles, question in (
    ("me: 2; rivals: 8 x 2; board: 5", "showdown(me + board, rivals + board)"),
    ("a: until blackjack >= 17; b: until blackjack >= 17", "blackjack(a) > blackjack(b)"),
    ("players: 4 x 13", "highest(hcp)"),
):
    window.workspace.document.change(question=question, piles=piles)
    longest_stall(60, lambda: is_idle(window))
report("peak memory with the costliest exact counts", megabytes("VmHWM"), " MB", at_most=300)

CARDS, CLICKS = 9000, 200
document, editor = window.workspace.document, window.editor
rows = (Entry(f"Card {n}", 1, (n % 9, ("land", "ramp", "draw")[n % 3])) for n in range(CARDS))
deck = DeckList(("cost", "tags"), tuple(rows)).deck("Large")
document.change(question="total", piles="", cards=5)
window.workspace.dealer.use_deck(lambda: deck)
window.commands["show_editor"].trigger()
longest_stall(11)  # Until the window has given back what the counts freed.
editor.table.selectRow(3)


def click():
    start, before = time.perf_counter(), document.table
    QTest.mouseClick(editor.more, Qt.MouseButton.LeftButton)
    longest_stall(10, lambda: document.table is not before)
    return 1e3 * (time.perf_counter() - start)


first = megabytes()
times = [click() for _ in range(CLICKS)]
assert len(document.table.deck) == CARDS + CLICKS
what = f"growth over {CLICKS} clicks of +1 on {CARDS:,} cards"
report(what, megabytes() - first, " MB", at_most=60)
report("… from a click until it shows", statistics.median(times), " ms", at_most=200)
window.shut_down()
conclude()
