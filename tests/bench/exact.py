"""Exact counting against icepool, whose answers must also be ours."""

from collections import Counter
from fractions import Fraction

import icepool

from deckgui import ask, load_deck
from tests.bench.measure import conclude, report, seconds, times_as_fast

DECK = load_deck()


def ours(question, cards, deck=DECK):
    return ask(deck, question, cards, deals=0, seed=1).exact


def chances(die, name=lambda outcome: outcome):
    return {name(outcome): Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def icepool_sum(values, cards):
    """A new evaluator each time: the shared one would answer from its cache."""
    deal = icepool.Deck(Counter(values)).deal(cards)
    return chances(icepool.evaluator.SumEvaluator().evaluate(deal))


def icepool_pattern(values, cards):
    deal = icepool.Deck(Counter(values)).deal(cards)
    return chances(
        icepool.evaluator.AllCountsEvaluator().evaluate(deal), lambda s: "-".join(map(str, s))
    )


values, points = [c.value for c in DECK], [max(0, c.rank - 10) for c in DECK]
for question, cards, rival, target in (
    ("total", 5, lambda: icepool_sum(values, 5), 5),
    ("total", 13, lambda: icepool_sum(values, 13), 5),
    ("hcp", 13, lambda: icepool_sum(points, 13), 1),
    ("pattern(suit)", 13, lambda: icepool_pattern([c.suit for c in DECK], 13), 1),
    ("pattern(rank)", 13, lambda: icepool_pattern([c.rank for c in DECK], 13), 1),
):
    assert ours(question, cards) == rival()
    times = seconds(lambda q=question, n=cards: ours(q, n), rival, repeat=21)
    times_as_fast(f"{question} of {cards} against icepool", *times, target)

for question, cards, limit in (("balanced and 15 <= hcp <= 17", 13, 0.2), ("poker", 7, 2)):
    (took,) = seconds(lambda q=question, n=cards: ours(q, n), repeat=3)
    report(f"{question}, exactly", took, " s", at_most=limit)

big, slowest = load_deck("100x100"), 0
for question, cards, deck in (
    ("poker", 13, DECK),
    ("total", 5, big),
    ("poker", 5, big),
    ("max(rank)", 50, big),
):
    assert ours(question, cards, deck) is None
    slowest = max(slowest, *seconds(lambda q=question, n=cards, d=deck: ours(q, n, d), repeat=1))
report("saying that a question is over budget, at worst", slowest, " s", at_most=2)
conclude()
