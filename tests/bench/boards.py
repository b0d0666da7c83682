"""Sixteen boards of a 1-in-1.5-million test, as a whole command, against `dealer`."""

import subprocess
import sys
import time

from tests.bench.measure import conclude, find_dealer, report, seconds, times_as_fast

TEST = (
    "balanced(north) and 22 <= hcp(north) <= 24 and hcp(south) >= 8"
    " and spades(south) >= 6 and hearts(south) >= 5"
)
DEALER_SCRIPT = """generate 1000000000
produce 16
condition shape(north, any 4333 + any 4432 + any 5332) and hcp(north) >= 22 and hcp(north) <= 24
  and hcp(south) >= 8 and spades(south) >= 6 and hearts(south) >= 5
action printpbn
"""


def run(*command, script=""):
    printed = subprocess.run(command, input=script.encode(), check=True, capture_output=True).stdout
    assert printed.count(b'[Deal "') == 16


(ours,) = seconds(lambda: run(sys.executable, "-m", "deckgui", "boards", TEST), repeat=3)
report("16 boards of 1 in 1.5 million, start-up included", ours, " s", at_most=2)
start = time.perf_counter()
run(find_dealer(), "-s", "1", script=DEALER_SCRIPT)
times_as_fast("… against dealer", ours, time.perf_counter() - start, 10)
conclude()
