"""The window's memory as runs grow, and over many rounds."""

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
window.close()
conclude()
