"""20,000 steps of the random walk, then five minutes of live runs."""

import statistics
import sys
import tempfile
import threading
import traceback
from pathlib import Path
from types import SimpleNamespace

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtTest import QTest

from tests.bench.app import longest_stall, open_window, ready_app
from tests.bench.measure import conclude, megabytes, report
from tests.ui.random_walk import walk
from tests.ui.user import User

STEPS, SOAK_MINUTES = 20_000, 5
faults, memory = [], []


def note(fault):
    if "This plugin does not support" not in fault:
        print(fault, file=sys.stderr)
        faults.append(fault)


qInstallMessageHandler(lambda kind, context, text: note(text))
ready_app()
sys.excepthook = lambda *error: note("".join(traceback.format_exception(*error)))


def start(settings_folder, waits):
    user = User(open_window(settings_folder, 0), SimpleNamespace(mouseClick=QTest.mouseClick))
    user.waits = waits
    return user


with tempfile.TemporaryDirectory() as folder:
    desk, _ = walk(start, Path(folder), STEPS, 2, lambda step: memory.append(megabytes()))
    for user in desk.users:
        user.leave()
window = open_window()
quarters = [statistics.median(memory[at : at + STEPS // 4]) for at in range(0, STEPS, STEPS // 4)]
detail = f"medians by quarter: {', '.join(f'{q:.0f}' for q in quarters)} MB"
report(
    "the walk's memory, last quarter against second",
    quarters[3] / quarters[1],
    "×",
    at_most=1.1,
    detail=detail,
)

window.commands["example_hands"].trigger()
window.workspace.document.change(deals="1e10")
minutes = []
for _ in range(SOAK_MINUTES):
    for _ in range(6):
        window.commands["shuffle"].trigger()
        window.workspace.odds.run_again()
        longest_stall(10)
    minutes.append(megabytes())
detail = f"by minute: {', '.join(f'{m:.0f}' for m in minutes)} MB"
report(
    "the soak's memory, last minute against first",
    minutes[-1] / minutes[0],
    "×",
    at_most=1.05,
    detail=detail,
)
window.close()
working = [thread for thread in threading.enumerate() if thread.name.startswith("deckgui")]
report("threads still at work", len(working), "", at_most=0)
report("threads kept for the next job", threading.active_count() - 1, "", at_most=20)
report("errors and Qt warnings", len(faults), "", at_most=0)
conclude()
