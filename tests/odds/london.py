"""A brute force of the London mulligan, over every order of a small deck and every choice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import deckgui

# Two kinds of land, a spell of which there is one, and others.
CARDS = "FFIBooo"
NAMES = {"F": "Forest", "I": "Island", "B": "Bolt", "o": "Ox"}
HAND = 3


def deck_of(folder, rows):
    (folder / "deck.csv").write_text("name,count,type\n" + "\n".join(rows))
    return deckgui.load_deck(folder / "deck.csv")


def small_deck(tmp_path_factory):
    rows = (f"{n},{CARDS.count(c)},{'land' if c in 'FI' else 'spell'}" for c, n in NAMES.items())
    return deck_of(tmp_path_factory.mktemp("london"), rows)


def lands(cards):
    return sum(card in "FI" for card in cards)


@cache
def brute_force(limit, keeps, bottoms, keeping, held=""):
    """Return the chance of each kept hand, order of the deck and number of redraws."""
    pool = CARDS.replace(held, "", 1)
    orders = Counter(held + "".join(order) for order in permutations(pool))
    chances = Counter()
    reach = Fraction(1)
    for redraws in range(limit + 1):
        failed = 0
        for order, ways in orders.items():
            hand, chance = order[:HAND], reach * ways / orders.total()
            if redraws < limit and not keeps(hand, redraws):
                failed += chance
                continue
            choices = [
                ("".join(c for at, c in enumerate(hand) if at not in under), under)
                for under in permutations(range(len(held), HAND), bottoms(redraws))
            ]
            if keeping is not None:
                nearest = min(abs(lands(kept) - keeping) for kept, _ in choices)
                choices = [each for each in choices if abs(lands(each[0]) - keeping) == nearest]
            for kept, under in choices:
                rest = order[HAND:] + "".join(hand[at] for at in under)
                chances[kept, rest, redraws] += chance / len(choices)
        reach = failed
    return chances


RULES = {
    "2 times unless land == 2 then bottom redraws keeping 1 land": (
        (2, lambda hand, _: lands(hand) == 2, lambda r: r, 1)
    ),
    "3 times unless land >= 3 - redraws then bottom max(redraws - 1, 0) keeping 2 lands": (
        (3, lambda hand, r: lands(hand) >= 3 - r, lambda r: max(r - 1, 0), 2)
    ),
    'unless has("Bolt") or redraws >= 3 then bottom redraws': (
        (3, lambda hand, _: "B" in hand, lambda r: r, None)
    ),
    "once unless land(card(1)) then bottom 1 keeping 0 land": (
        (1, lambda hand, _: lands(hand[0]), lambda _: 1, 0)
    ),
    "twice unless land + redraws == 2": (
        (2, lambda hand, r: lands(hand) + r == 2, lambda _: 0, None)
    ),
}


def truth(rule, outcome, held=""):
    chances = Counter()
    for deal, chance in brute_force(*RULES[rule], held).items():
        chances[outcome(*deal)] += chance
    return {key: chance for key, chance in chances.items() if chance}
