"""Simulation against NumPy, plain Python, C and Debian's `dealer`. Needs gcc and dealer."""

import random
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.odds.answers.run import answer
from deckgui.odds.engine.simulate.tally import simulate
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from tests.bench.measure import conclude, find_dealer, report, seconds, times_as_fast

VALUES = [card.value for card in STANDARD]
DEALER_SCRIPT = """generate 2000000
produce 2000000
condition shape(north, any 4333 + any 4432 + any 5332) and hcp(north) >= 15 and hcp(north) <= 17
action average hcp(north)
"""


def ours(cards, deals=100_000, question="total"):
    """The whole request, as the window makes it: parsing and the exact answer too."""
    return lambda: finish(
        answer(read_request(deck=STANDARD, question=question, cards=cards, deals=deals))
    )


def permuted(cards):
    decks = np.random.default_rng(1).permuted(np.tile(np.uint8(VALUES), (100_000, 1)), axis=1)
    return np.bincount(decks[:, :cards].sum(axis=1))


def python_loop():
    deck, counts = list(VALUES), [0] * 300
    for _ in range(100_000):
        random.shuffle(deck)
        counts[sum(deck[:5])] += 1


def simulation(cards, deals=100_000, threads=None):
    def run():
        for _ in simulate(
            bind(read_request(deck=STANDARD, question="total", cards=cards, deals=deals)),
            threads=threads,
        ):
            pass

    return run


five, whole, by_numpy = seconds(simulation(5), ours(5), lambda: permuted(5), repeat=21)
times_as_fast("100,000 five-card deals against permuted", five, by_numpy, 30)
print(f"     with the exact answer too: {whole * 1e3:.3g} ms")
times_as_fast("… against random.shuffle", *seconds(simulation(5), python_loop, repeat=3), 300)
times_as_fast("13 cards against permuted", *seconds(simulation(13), lambda: permuted(13)), 12)

with tempfile.TemporaryDirectory() as folder:
    program, source = f"{folder}/loop", Path(__file__).with_name("deal_loop.c")
    subprocess.run(["gcc", "-O3", "-march=native", "-o", program, source], check=True)
    every, one, c_loop = seconds(
        ours(5, 10**8),
        simulation(5, 10**8, threads=1),
        lambda: subprocess.run([program, str(10**8)], check=True, capture_output=True),
        repeat=5,
    )
detail = f"{every:.3g} s, {c_loop:.3g} s"
report(
    "10⁸ five-card deals, time against one thread of C",
    every / c_loop,
    "×",
    at_most=2,
    detail=detail,
)
report("… every core against one", one / every, "×", at_least=1.2)

dealer = find_dealer()
balanced, by_dealer = seconds(
    ours(13, 2_000_000, "balanced and 15 <= hcp <= 17"),
    lambda: subprocess.run([dealer], input=DEALER_SCRIPT.encode(), check=True, capture_output=True),
    repeat=3,
)
times_as_fast("2,000,000 balanced 15–17 deals against dealer", balanced, by_dealer, 5)
conclude()
