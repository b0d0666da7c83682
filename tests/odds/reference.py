"""Questions answered the slow, obvious way: Python evaluates them on every hand."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

POKER = ["high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house"]
POKER += ["four of a kind", "straight flush", "five of a kind"]


def five_card_hand(cards):
    ranks = sorted(card.rank for card in cards)
    sizes = [*sorted(Counter(ranks).values(), reverse=True), 0]
    flush = len(cards) == 5 and len({card.suit for card in cards}) == 1
    straight = len(set(ranks)) == 5 and (ranks[4] - ranks[0] == 4 or ranks == [2, 3, 4, 5, 14])
    holds = [True, sizes[0] == 2, sizes[:2] == [2, 2], sizes[0] == 3, straight, flush]
    holds += [sizes[:2] == [3, 2], sizes[0] == 4, straight and flush, sizes[0] == 5]
    return max(index for index, held in enumerate(holds) if held)


def poker(hand):
    return POKER[max(map(five_card_hand, combinations(hand, min(5, len(hand)))))]


def blackjack(hand):
    totals = {0}
    for card in hand:
        points = (1, 11) if card.rank in (1, 14) else (min(card.rank, 10),)
        totals = {total + point for total in totals for point in points}
    return max((total for total in totals if total <= 21), default=min(totals))


def evaluator(question):
    """Only for the questions that the tests themselves write."""
    call = r"\b(sum|count|min|max|distinct|pattern|first)\(((?:[^()]|\([^()]*\))*)\)"
    source = re.sub(call, r"\1([\2 for rank, suit, value in cards])", question)
    code = compile(re.sub(r"\b(poker|blackjack)\b", r"\1(hand)", source), "question", "eval")
    functions = {
        "count": sum,
        "distinct": lambda values: len(set(values)),
        "pattern": lambda v: "-".join(map(str, sorted(Counter(v).values(), reverse=True))),
        "first": lambda tests: tests.index(True) + 1 if True in tests else 0,
        "poker": poker,
        "blackjack": blackjack,
    }

    def evaluate(hand):
        cards = [(card.rank, card.suit, card.value) for card in hand]
        total = sum(card.value for card in hand)
        return eval(code, functions | {"cards": cards, "hand": hand, "total": total})

    return evaluate


def every_hand(deck, size, ordered, held=(), out=()):
    pool = [place for place in range(len(deck)) if place not in (*held, *out)]
    for drawn in (permutations if ordered else combinations)(pool, size - len(held)):
        yield (*held, *drawn)


def brute_force(deck, question, size, given="", held=(), out=()):
    ask, keep = evaluator(question), evaluator(given or "True")
    places = every_hand(deck, size, "first" in question + given, held, out)
    hands = ([deck.cards[place] for place in hand] for hand in places)
    counts = Counter(ask(hand) for hand in hands if keep(hand))
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}
