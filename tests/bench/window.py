"""How long the window stalls during runs, and how soon they stop."""

import time

from deckgui import load_deck
from tests.audit.logs import make_log, naive_swap
from tests.bench.app import is_idle, longest_stall, open_window
from tests.bench.measure import conclude, report

window = open_window()
workspace, lab = window.workspace, window.lab


def milliseconds(action):
    start = time.perf_counter()
    action()
    return 1e3 * (time.perf_counter() - start)


def watch(what, start, duration):
    start()
    report(f"longest stall, {what}", longest_stall(duration), " ms", at_most=50)
    stops = []
    for after in (0.05, 0.21, 0.43):
        window.side.controller.run_again()
        longest_stall(after)
        stops.append(milliseconds(window.stop_work))
    report("  … until every thread has stopped", max(stops), " ms", at_most=100)


for question, cards, duration in (
    ("total", 5, 4),
    ("balanced and 15 <= hcp <= 17", 13, 2),
    ("poker", 7, 2),
    ("poker", 13, 3),
):
    watch(
        f"{question} of {cards}",
        lambda q=question, n=cards: workspace.document.change(question=q, cards=n, deals="1e10"),
        duration,
    )
watch(
    "a nine-player showdown",
    lambda: workspace.document.change(
        piles="me: 2; rivals: 8 x 2; board: 5", question="showdown(me + board, rivals + board)"
    ),
    3,
)
workspace.document.change(question="total", piles="", cards=5, deals="100,000")

window.commands["show_lab"].trigger()
longest_stall(1)
watch("heat map", lambda: lab.shuffles.setEditText("1e9"), 3)
log = "\n".join(map(str, make_log(naive_swap, 2000, 1).tolist() * 50))
watch("auditing a log", lambda: lab.controller.take_log(log), 4)
window.commands["show_odds"].trigger()

workspace.dealer.use_deck(lambda: load_deck("100x100"))
longest_stall(5, lambda: is_idle(window))


def shuffle_and_show():
    before = workspace.document.table
    window.commands["shuffle"].trigger()
    longest_stall(5, lambda: workspace.document.table is not before)
    window.table.view.viewport().repaint()


report(
    "shuffling and showing 10,000 cards",
    max(milliseconds(shuffle_and_show) for _ in range(5)),
    " ms",
    at_most=200,
)
longest_stall(0.5)
watch("total of 5 from 10,000 cards", lambda: workspace.document.change(deals="1e10"), 3)
window.workspace.odds.run_again()
longest_stall(0.5)
report("closing during a run", milliseconds(window.close), " ms", at_most=100)
conclude()
