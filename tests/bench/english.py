"""How long a question in English takes to read."""

import time
from contextlib import suppress
from statistics import median

from deckgui import InputError, load_deck
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from tests.bench.measure import conclude, report, seconds

DECK = load_deck()
USUAL = (
    "at least one ace",
    "What is the probability of getting exactly two hearts?",
    "the first two cards are both red",
    "two pair or better",
    "3 hearts",
    "The hand has at least 1 ace and no kings.",
    "more red cards than black cards",
    "If the first card is a club, how likely is it that the second is a heart?",
)
LONGEST = (
    "an ace and " * 12 + "a king",
    "an ace or a king and " * 6 + "a queen",
    "a " + "red or " * 18 + "black card",
    "at least 2 aces, " * 7 + "no kings",
    "the first card is a heart and " * 5 + "the",
    "the " * 39 + "ace",
    "the hand has " + " or ".join(["K♠ and A♥"] * 16),
    "the first card " + " and ".join(["has rank 2 or 3"] * 19),
)


def read(question):
    with suppress(InputError):
        bind(read_request(DECK, question, cards=5))


read("aces >= 1")
start = time.perf_counter()
read(USUAL[0])
report(
    "the first question in English, which loads the grammar",
    time.perf_counter() - start,
    " s",
    at_most=1,
)
times = seconds(*(lambda q=question: read(q) for question in USUAL))
report("a usual question, at the median", median(times) * 1e3, " ms", at_most=20)
report("a usual question, at worst", max(times) * 1e3, " ms", at_most=20)
times = seconds(*(lambda q=question: read(q) for question in LONGEST), repeat=1)
report(
    "the longest questions, at worst",
    max(times),
    " s",
    at_most=1,
    detail=" ".join(f"{t:.2f}" for t in times),
)
conclude()
