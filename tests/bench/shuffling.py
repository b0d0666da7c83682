"""Large hands, the Python API in a loop, and many passes of a slow shuffle."""

import random
from dataclasses import replace

import numpy as np

from deckgui import deal, load_deck, shuffle
from deckgui.audit.verdict import audit_method
from deckgui.core.jobs import finish
from deckgui.odds.engine.simulate.tally import simulate
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.shuffles.methods import METHODS
from tests.bench.measure import conclude, report, seconds, times_as_fast

LARGE, STANDARD = load_deck("20x100"), load_deck()
DEALS = 20_000


def simulation(cards):
    question = bind(read_request(deck=LARGE, question="total", cards=cards, deals=DEALS))
    return lambda: list(simulate(question, threads=1))


def permuted():
    values, generator = np.array([card.value for card in LARGE]), np.random.default_rng(1)
    for _ in range(DEALS // 100):
        decks = np.tile(values, (100, 1))
        np.bincount(generator.permuted(decks, axis=1, out=decks)[:, :500].sum(axis=1))


times_as_fast("500 cards of 2,000 against permuted", *seconds(simulation(500), permuted), 2)
few, many = seconds(simulation(100), simulation(1000))
report("a hand of 1,000 cards against one of 100", many / few, "×", at_most=13)


def shuffle_and_deal():
    for seed in range(2000):
        deal(shuffle(STANDARD, seed), 4, 13)


def python_shuffle():
    for seed in range(2000):
        random.Random(seed).shuffle(list(STANDARD))


ours, theirs = seconds(shuffle_and_deal, python_shuffle)
detail = f"{ours * 500:.3g} µs, {theirs * 500:.3g} µs"
what = "shuffle and deal of 4 hands, time against a seeded random.shuffle"
report(what, ours / theirs, "×", at_most=4, detail=detail)


def plain_overhand(orders, draws):
    """The overhand shuffle in NumPy's own calls, with no care for how the batch lies."""
    places = np.arange(len(orders), dtype=np.int16)[:, None]
    breaks = np.ones((len(orders) + 1, orders.shape[1]), bool)
    breaks[1:-1] = draws == 0
    starts = np.maximum.accumulate(breaks[:-1] * places, axis=0)
    beneath = np.maximum.accumulate(breaks[:0:-1] * places, axis=0)[::-1]
    moved = np.empty_like(orders)
    np.put_along_axis(moved, beneath + places - starts, orders, axis=0)
    return moved


def audit(method):
    return finish(audit_method(method, 100, 52, 100_000, "1"))


overhand = METHODS["overhand"]
plain = replace(overhand, moved_by=replace(overhand.move, apply=plain_overhand))
found = []
times = seconds(lambda: found.append(audit(overhand)), lambda: found.append(audit(plain)), repeat=1)
assert found[0].tests == found[1].tests and (found[0].matrix == found[1].matrix).all()
times_as_fast("auditing 100 overhand passes against plain NumPy", *times, 3)
conclude()
