"""Several piles, against `dealer` and eval7, whose answers must also be ours."""

import subprocess
from collections import Counter
from fractions import Fraction
from itertools import combinations

import eval7

from deckgui import ask, load_deck
from deckgui.odds.engine.exact import heads_up
from deckgui.odds.engine.simulate.tally import simulate
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.odds.words import showdown as strength
from tests.bench.measure import conclude, find_dealer, megabytes, report, seconds, times_as_fast

DECK = load_deck()
TWO_HANDS = "north: 13; south: 13"
NOTRUMP = (
    "balanced(north) and 15 <= hcp(north) <= 17 and hcp(south) >= 8"
    " and (spades(south) >= 5 or hearts(south) >= 5)"
)
DEALS = 2_000_000
DEALER_SCRIPT = f"""generate {DEALS}
produce {DEALS}
condition shape(north, any 4333 + any 4432 + any 5332) and hcp(north) >= 15 and hcp(north) <= 17
  and hcp(south) >= 8 and (spades(south) >= 5 or hearts(south) >= 5)
action average hcp(north)
"""
SHOWDOWN = "showdown(me + board, rivals + board)"


def simulation(piles, question, deals=100_000):
    def run():
        for _ in simulate(
            bind(read_request(deck=DECK, question=question, piles=piles, deals=deals))
        ):
            pass

    return run


def exact(piles, question):
    return ask(DECK, question, piles=piles, deals=0, seed=1).exact


def by_dealer():
    subprocess.run([find_dealer()], input=DEALER_SCRIPT.encode(), check=True, capture_output=True)


def race():
    strength.scorer_for.cache_clear()  # Building the tables is part of the work.
    heads_up.recent_results.clear()
    return exact("me: with AS KS; rivals: with QH QD; board: 5", SHOWDOWN)


def race_by_eval7():
    mine, theirs = ([eval7.Card(card) for card in pair] for pair in (("As", "Ks"), ("Qh", "Qd")))
    rest = [card for card in eval7.Deck().cards if card not in mine + theirs]
    results = Counter()
    for board in combinations(rest, 5):
        own, other = eval7.evaluate([*mine, *board]), eval7.evaluate([*theirs, *board])
        results["win" if own > other else "tie" if own == other else "lose"] += 1
    return {result: Fraction(count, results.total()) for result, count in results.items()}


ours, theirs = seconds(simulation(TWO_HANDS, NOTRUMP, DEALS), by_dealer, repeat=3)
times_as_fast("2,000,000 two-hand notrump deals against dealer", ours, theirs, 5)
report("… exactly", *seconds(lambda: exact(TWO_HANDS, NOTRUMP), repeat=3), " s", at_most=1)

assert race() == race_by_eval7()
times_as_fast("ace-king against queens, against eval7", *seconds(race, race_by_eval7, repeat=1), 10)
report("… run after run", 1e3 * seconds(race, repeat=21)[0], " ms", at_most=400)

for what, piles, question in (
    ("a nine-player showdown", "me: 2; rivals: 8 x 2; board: 5", SHOWDOWN),
    ("the blackjack dealer", "dealer: until blackjack >= 17", "blackjack"),
    ("a mulligan rule", "hand: 7 redraw unless 2 <= red <= 5; draws: 3", "red(hand + draws) >= 4"),
):
    report(f"100,000 deals of {what}", *seconds(simulation(piles, question)), " s", at_most=0.5)

slowest = 0
for piles, question in (
    ("me: 2; rivals: 8 x 2; board: 5", SHOWDOWN),
    ("me: with AS KS; rivals: 2 x 2; board: 5", SHOWDOWN),
    ("hand: 13", "count(rank == place + 1)"),
    ("hand: until poker >= flush", "size"),
    ("hand: with replacement until ace", "size"),
    ("a: until blackjack >= 17; b: until blackjack >= 17", "blackjack(a) > blackjack(b)"),
    ("players: 4 x 13", "highest(sum(rank * suit)) > 330 and any(hcp > 30)"),
):
    assert exact(piles, question) is None
    slowest = max(slowest, *seconds(lambda p=piles, q=question: exact(p, q), repeat=1))
report("saying that a whole deal is over budget, at worst", slowest, " s", at_most=2)
report("peak memory, without the window", megabytes("VmHWM"), " MB", at_most=300)
conclude()
