"""Cards that go under the deck, counted as a condition on which cards of the hand they are."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.jobs import Job
from deckgui.odds.engine.exact.budget import Budget
from deckgui.odds.engine.exact.distribution import DrawnDeal, WeightedRows, integers, product
from deckgui.odds.expressions.piles import Pile

_CHOICE_COST = 2000


def choice_factors(pile: Pile, going: int, lands: Array, lands_going: Array) -> tuple[Array, int]:
    """Return the chance that the rule makes a given choice of cards, over a common denominator.

    The hand has so many `lands`, and the choice so many `lands_going`.
    """
    bottoming = pile.bottoming
    assert bottoming is not None
    staying = int(bottoming.is_land[list(pile.known[: bottoming.staying])].sum())
    free = pile.most - bottoming.staying
    free_lands = np.arange(free + 1)
    wanted = bottoming.lands_going(free_lands + staying, free_lands, free, going)
    ties = [
        math.comb(held, gone) * math.comb(free - held, going - gone)
        for held, gone in enumerate(wanted.tolist())
    ]
    common = math.lcm(*ties)
    factors = integers([common // tie for tie in ties])[lands - staying]
    return factors * (lands_going == wanted[lands - staying]), common


def every_choice(pile: Pile, going: int, budget: Budget) -> list[tuple[int, ...]]:
    """Return each set of places from which so many cards could go."""
    assert pile.bottoming is not None
    places = range(pile.bottoming.staying, pile.most)
    budget.spend_on_one_step(math.comb(len(places), going) * (_CHOICE_COST + 100 * pile.most))
    return list(combinations(places, going))


def joined(index: int, counts: Sequence[tuple[int, WeightedRows, int]]) -> WeightedRows:
    """Return one count from several, in each of which a pile's last so many cards go under.

    Each comes with that number of cards, and with the weight that stands for certainty in it.
    """
    common = math.lcm(*(total for *_, total in counts))
    weights = [product(r.weights, integers([common // total])) for _, r, total in counts]
    starts = np.cumsum([0, *map(len, weights)])

    def draw(wanted: list[int], rng: random.Random) -> Job[list[DrawnDeal]]:
        deals: dict[int, DrawnDeal] = {}
        for (going, rows, _), start, stop in zip(counts, starts, starts[1:], strict=False):
            own = {at: int(row - start) for at, row in enumerate(wanted) if start <= row < stop}
            for at, deal in zip(own, (yield from rows.draw([*own.values()], rng)), strict=True):
                kept = len(deal[index]) - going
                deal.append(deal[index][kept:])
                del deal[index][kept:]
                deals[at] = deal
        return [deals[at] for at in range(len(wanted))]

    return replace(
        counts[0][1],
        keys=np.concatenate([rows.keys for _, rows, _ in counts]),
        weights=product(np.concatenate(weights), integers([1])),  # Their sum must fit too.
        draw=draw,
    )
