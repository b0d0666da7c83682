"""Poker by brute force, with nothing from the engines. A card is (rank, suit), or None if wild."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

USUAL = [
    *("high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house"),
    *("four of a kind", "straight flush", "five of a kind"),
]
SHORT = [*USUAL[:5], "full house", "flush", *USUAL[7:]]
_BY_SHAPE = {
    (5,): "five of a kind",
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "pair",
    (1, 1, 1, 1, 1): "high card",
}


def _score(ranks, is_suited, is_short):
    order = SHORT if is_short else USUAL
    groups = sorted(((n, rank) for rank, n in Counter(ranks).items()), reverse=True)
    made = [(_BY_SHAPE[tuple(n for n, _ in groups)], [rank for _, rank in groups])]
    falling = sorted(ranks, reverse=True)
    if is_suited:
        made.append(("flush", falling))
    is_wheel = falling == ([14, 9, 8, 7, 6] if is_short else [14, 5, 4, 3, 2])
    if is_wheel or falling == list(range(falling[0], falling[0] - 5, -1)):
        made.append(("straight flush" if is_suited else "straight", [falling[is_wheel]]))
    return max((order.index(name), ties) for name, ties in made)


@cache
def _best_filling(natural, is_suited, deck_ranks, is_short):
    fillings = combinations_with_replacement(deck_ranks, 5 - len(natural))
    return max(_score(natural + filling, is_suited, is_short) for filling in fillings)


def score(cards, deck_ranks, is_short=False):
    """Return the best five's kind and tie-breaks, with each wild card tried as every rank."""

    def of_five(five):
        natural = [card for card in five if card]
        ranks = tuple(sorted(rank for rank, _ in natural))
        return _best_filling(ranks, len({suit for _, suit in natural}) <= 1, deck_ranks, is_short)

    return max(map(of_five, combinations(cards, 5)))


def omaha_score(own, board, deck_ranks, is_short=False):
    fives = (two + three for two in combinations(own, 2) for three in combinations(board, 3))
    return max(score(five, deck_ranks, is_short) for five in fives)
