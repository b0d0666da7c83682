"""Sorts other than `moves.COIN_SORT` under a coin-flip comparator. Each has its own bias."""

import random
from collections.abc import Callable
from functools import partial

import numpy as np

from deckgui.core.arrays import Array
from deckgui.shuffles.moves import Move

Coin = Callable[[], int]
# The one number that a move draws is the seed of its coin.
_SEEDS = 2**30


def _insertion_sort(cards: list[int], coin: Coin) -> list[int]:
    done: list[int] = []
    for card in cards:
        slot = len(done)
        while slot and coin():
            slot -= 1
        done.insert(slot, card)
    return done


def _merge_sort(cards: list[int], coin: Coin) -> list[int]:
    if len(cards) < 2:
        return cards
    middle = len(cards) // 2
    halves = [_merge_sort(half, coin)[::-1] for half in (cards[:middle], cards[middle:])]
    merged = []
    while all(halves):
        merged.append(halves[coin()].pop())
    return merged + halves[0][::-1] + halves[1][::-1]


def _opening_run(cards: list[int], coin: Coin) -> list[int]:
    """Return the first run as Python 3.13's sort finds it.

    A falling run may hold ties, and may rise again once it is reversed.
    """
    taken = 1
    while taken < len(cards) and not coin():
        taken += 1
    if taken == len(cards) or (taken > 1 and coin()):
        return cards[:taken]
    ties = [cards[:taken], [cards[taken]]]
    for card in cards[taken + 1 :]:
        if coin():
            ties.append([card])
        elif coin():
            break
        else:
            ties[-1].append(card)
    run = [card for tie in reversed(ties) for card in tie]
    while len(run) < len(cards) and not coin():
        run.append(cards[len(run)])
    return run


def _newer_timsort(cards: list[int], coin: Coin) -> list[int]:
    done = _opening_run(cards, coin)
    for card in cards[len(done) :]:
        low, high = 0, len(done)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if coin() else (middle + 1, high)
        done.insert(low, card)
    return done


def _as_move(sort: Callable[[list[int], Coin], list[int]]) -> Move:
    def apply(orders: Array, seeds: Array) -> Array:
        coin = partial(random.Random(int(seeds[0, 0])).getrandbits, 1)
        return np.array([sort(cards, coin) for cards in orders.T.tolist()], orders.dtype).T

    return Move(lambda n: (_SEEDS,), apply)


OTHER_COIN_SORTS = tuple(map(_as_move, (_newer_timsort, _merge_sort, _insertion_sort)))
