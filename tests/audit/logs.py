"""Faulty shufflers as students write them, sharing no code with the product."""

import functools
import random

import numpy as np


def naive_swap(cards, chance):
    for i in range(len(cards)):
        j = chance.randrange(len(cards))
        cards[i], cards[j] = cards[j], cards[i]


def fisher_yates(draw):
    def shuffle(cards, chance):
        for i in range(len(cards) - 1, 0, -1):
            j = draw(chance, i)
            cards[i], cards[j] = cards[j], cards[i]

    return shuffle


def upward_byte(cards, chance):
    for i in range(len(cards) - 1):
        j = i + chance.getrandbits(8) % (len(cards) - i)
        cards[i], cards[j] = cards[j], cards[i]


def all_but_last(cards, chance):
    cards[:-1] = chance.sample(cards[:-1], len(cards) - 1)


def seven_riffles(cards, chance):
    for _ in range(7):
        cut = chance.getrandbits(len(cards)).bit_count()
        left, right = cards[:cut], cards[cut:]
        for place in range(len(cards) - 1, -1, -1):
            cards[place] = (left if chance.random() * (place + 1) < len(left) else right).pop()


def random_swaps(cards, chance):
    for _ in cards:
        i, j = chance.randrange(len(cards)), chance.randrange(len(cards))
        cards[i], cards[j] = cards[j], cards[i]


def random_comparator(cards, chance):
    cards.sort(key=functools.cmp_to_key(lambda a, b: chance.random() - 0.5))


def make_log(shuffle, count, seed, size=52, carried_on=False, clock_ticks=0):
    chance, cards, log = random.Random(seed), list(range(size)), []
    for run in range(count):
        cards = list(cards) if carried_on else list(range(size))
        shuffle(cards, random.Random(seed * 10**6 + run // clock_ticks) if clock_ticks else chance)
        log.append(cards)
    return np.array(log, np.uint16)


fair = fisher_yates(lambda chance, i: chance.randrange(i + 1))
# Each fault: its shuffler, how the log is made, and the name that the audit should give it.
FAULTS = {
    "naive swap": (naive_swap, {}, "naive-swap"),
    "naive swap, carried on": (naive_swap, {"carried_on": True}, "naive-swap"),
    "Sattolo": (fisher_yates(lambda chance, i: chance.randrange(i)), {}, "sattolo"),
    "last card never moves": (all_but_last, {}, "stuck-card"),
    "seven riffles": (seven_riffles, {}, "riffle"),
    "52 random swaps": (random_swaps, {}, "random-swaps"),
    "random comparator": (random_comparator, {}, "random-sort"),
    "byte modulo n": (fisher_yates(lambda c, i: c.getrandbits(8) % (i + 1)), {}, "modulo-byte"),
    "byte modulo n, upward": (upward_byte, {}, "modulo-byte"),
    "coarse clock": (fair, {"clock_ticks": 3}, "reseeded"),
}


def fair_log(size, count, random_numbers):
    return random_numbers.permuted(np.tile(np.arange(size, dtype=np.uint16), (count, 1)), axis=1)
