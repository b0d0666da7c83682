"""Showdowns on one thread, against OMPEval, whose counts must also be ours.

PEER_EQUITY is a command that takes `exact` or `simulate`, a board or `-`, and the players' ranges.
It prints JSON with the first player's `win` and `tie`, the `total` of deals and its own `seconds`.
"""

import json
import os
import re
import resource
import shlex
import subprocess
import sys
import time

from deckgui import ask, load_deck
from deckgui.odds.engine.exact import heads_up
from deckgui.odds.engine.simulate.tally import simulate
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from tests.bench.measure import conclude, report, times_as_fast

DECK = load_deck()
PEER = shlex.split(os.environ.get("PEER_EQUITY", ""))
SIMULATED = 4_000_000


def peer(*arguments):
    """Its answer. Its time is cut to what the processor gave it, as ours is."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    found = json.loads(subprocess.check_output([*PEER, *arguments]))
    spent = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    return found | {"seconds": min(found["seconds"], spent)}


def piles(board, hands):
    def cards(text):
        return "with " + " ".join(re.findall("..", text))

    def rule(hand):
        is_known = re.fullmatch("(.[cdhs]){2}", hand)
        return "" if hand == "random" else cards(hand) if is_known else f"from {hand}"

    players = (f"{name}: 2 {rule(hand)}" for name, hand in zip("abcdef", hands, strict=False))
    return f"{'; '.join(players)}; board: 5 {'' if board == '-' else cards(board)}"


def timed(work):
    """The result, and the median time of three runs that remember no count."""
    times = []
    for _ in range(3):
        heads_up.recent_results.clear()
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return result, sorted(times)[1]


def race(board, *hands):
    """Our time from the question's text to its answer, and the peer's."""
    exact, ours = timed(lambda: ask(DECK, "showdown(a)", piles=piles(board, hands), deals=0).exact)
    theirs = peer("exact", board, *hands)
    for result in ("win", "tie"):
        assert exact.get(result, 0) * theirs["total"] == theirs[result], (hands, result)
    return ours, theirs["seconds"]


if not PEER:
    sys.exit("This comparison needs PEER_EQUITY: see the top of tests/bench/ranges.py.")

start = time.process_time()
ask(DECK, "showdown(a)", piles=piles("-", ["9d9c", "random"]), deals=0)
report("the first answer, with its tables", time.process_time() - start, " s", at_most=0.5)

for hand in ("Qd8d", "5h5s", "Kc3h"):
    times_as_fast(f"{hand} against any hand", *race("-", hand, "random"), 10)
for one, other in (
    ("JJ,TT", "AQ+"),
    ("88+,AJs+", "KQ,QJs,JTs,66,55"),
    ("A2s+,K9s+", "99+,AJo+"),
    ("77+,ATs+,KJs+,AJo+", "22+,A8s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"),
):
    times_as_fast(f"{one} against {other}", *race("-", one, other), 5)
for board, hand in (("9h8h2h", "AhTc"), ("KdTs4c", "QsJs")):
    ours, theirs = race(board, hand, "random")
    what = f"{hand} against any hand on {board}"
    report(what, 1e3 * ours, " ms", at_most=16, detail=f"{1e3 * theirs:.2g} ms for the peer")

six = ["random"] * 6
problem = bind(read_request(DECK, "showdown(a)", piles=piles("-", six), deals=SIMULATED))
_, ours = timed(lambda: list(simulate(problem, threads=1)))
theirs = peer("simulate", "-", *six)
times_as_fast(
    "a million deals of six unknown hands",
    1e6 * ours / SIMULATED,
    1e6 * theirs["seconds"] / theirs["total"],
    1,
)
conclude()
