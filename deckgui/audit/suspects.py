"""Naming the likely mistake behind a biased log."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.audit.coin_sorts import OTHER_COIN_SORTS
from deckgui.audit.evidence import Evidence
from deckgui.audit.scores import (
    block_edges,
    fair_counts,
    fair_moments,
    mirrored,
    order_count,
    position_counts,
    score_totals,
)
from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.core.statistics import poisson_tail
from deckgui.shuffles.batches import batch_random, batch_width, shuffle_passes
from deckgui.shuffles.methods import METHODS, Method
from deckgui.shuffles.moves import FISHER_YATES_UPWARD, inverse

_FISHER_YATES = "Use Fisher–Yates: for i from n−1 down to 1, swap card i with one from 0 to i."
# What each mistake looks like, and its cure.
MISTAKES = {
    "naive-swap": ("swapping each card with any card of the deck", _FISHER_YATES),
    "sattolo": (
        "Fisher–Yates off by one, so that no card stays put",
        "Let card i swap with itself too: draw from 0 to i, not from 0 to i−1.",
    ),
    "random-swaps": ("about {passes} swaps of random pairs", _FISHER_YATES),
    "random-sort": ("sorting with a comparator that flips a coin", _FISHER_YATES),
    "modulo-byte": (
        "a random byte taken modulo n, which favours low numbers",
        "Draw again when the byte is 256 − 256 % n or more, or use the library's bounded integer.",
    ),
    "riffle": ("too few riffles, about {passes}", "Riffle more: 52 cards need a dozen to pass."),
    "overhand": ("overhand shuffling, about {passes} passes", "Riffle instead."),
    "cut": ("cutting without shuffling", "Cuts never mix a deck: riffle it."),
    "faro-out": ("perfect out-faros, which are not random", _FISHER_YATES),
    "faro-in": ("perfect in-faros, which are not random", _FISHER_YATES),
    "none": ("no shuffle at all", "Check that the shuffled deck is the one being printed."),
    "stuck-card": (
        "a loop that never reaches one end of the deck, so that a card never moves",
        "Check the loop's bounds: every place must take part in the swaps.",
    ),
    "reseeded": (
        "a generator reseeded from a coarse clock, or from few seeds",
        "Seed once, when the program starts, from the system's random source.",
    ),
}
_USUAL = (
    *(METHODS[name] for name in ("naive-swap", "sattolo", "modulo-byte")),
    replace(METHODS["modulo-byte"], move=FISHER_YATES_UPWARD),
    *(METHODS[name] for name in ("random-sort", "cut", "riffle", "random-swaps", "overhand")),
)
# Slow, so tried last and on fewer decks.
_UNUSUAL = tuple(replace(METHODS["random-sort"], move=move) for move in OTHER_COIN_SORTS)
_BLOCKS = 13


@dataclass(frozen=True)
class Suspect:
    name: str
    passes: int = 1

    def describe(self) -> str:
        looks, cure = MISTAKES[self.name]
        return f"It looks like {looks.format(passes=self.passes)}. {cure}"


def find_suspect(views: Sequence[Evidence]) -> Job[Suspect | None]:
    """`views` holds the orders from the new deck, then from the order before each."""
    size = views[0].size
    repeats = [view.repeats() for view in views]
    for view, (distinct, _, _) in zip(views, repeats, strict=True):
        if distinct == 1:
            return _same_every_time(view.first)
    for view, (_, pairs, in_a_row) in zip(views, repeats, strict=True):
        by_chance = (view.count - 1) * pairs / math.comb(view.count, 2)
        if in_a_row > 2 * by_chance and poisson_tail(in_a_row, by_chance) < 1e-6:
            return Suspect("reseeded")
    # A faint bias in a tiny deck needs a larger sample to be told from the others.
    if suspect := (yield from _best_likeness(views, _USUAL, 4000 if size > 13 else 25_000)):
        return suspect
    if 0 < (views[0].matrix == views[0].count).sum() <= size // 3:
        return Suspect("stuck-card")
    if suspect := (yield from _best_likeness(views, _UNUSUAL, 100_000 // size)):
        return suspect
    few_orders = any(distinct < 0.9 * views[0].count - 1 for distinct, _, _ in repeats)
    return Suspect("reseeded") if few_orders and order_count(size) > 1e12 else None


def _same_every_time(order: Array) -> Suspect:
    if (order == np.arange(len(order))).all():
        return Suspect("none")
    weaves = {
        name: shuffle_passes(METHODS[name], len(order), 1, batch_random(name))
        for name in ("faro-out", "faro-in")
    }
    for passes in range(1, len(order) + 1):
        for name, states in weaves.items():
            if (next(states)[:, 0] == order).all():
                return Suspect(name, passes)
    return Suspect("reseeded")


def _signature(size: int, blocks: Array, scores: Array, count: int) -> Array:
    """How far the average order lies from fair, in one fair order's standard deviations."""
    fair = fair_counts(size, math.ceil(size / _BLOCKS))
    cells = (blocks / count - fair) / np.sqrt(fair) * math.sqrt(1 - 1 / size)
    moments = fair_moments(size)
    spread = np.sqrt([moment.variance or 1 for moment in moments])
    return np.append(cells.ravel(), (scores / count - [m.mean for m in moments]) / spread)


def _passes_to_try(name: str, size: int) -> set[int]:
    most = {"riffle": 2 * size.bit_length() + 2, "random-swaps": 4 * size, "overhand": 80}
    steps = {round(1.15**power) for power in range(65)}
    if name == "overhand":  # Each pass reverses the deck, so odd and even look unalike.
        steps |= {passes + 1 for passes in steps}
    return {passes for passes in steps if passes <= most.get(name, 1)}


def _best_likeness(
    views: Sequence[Evidence], methods: Sequence[Method], most_decks: int
) -> Job[Suspect | None]:
    """Shuffle by each known mistake, and find the one whose signature is nearest the log's."""
    size = views[0].size
    block = math.ceil(size / _BLOCKS)
    starts = block_edges(size, block)[:-1]

    def of_log(view: Evidence) -> Array:
        blocks = np.add.reduceat(np.add.reduceat(view.matrix, starts, axis=0), starts, axis=1)
        return _signature(size, blocks, view.scores, view.count)

    seen = max(map(of_log, views), key=lambda signature: float(signature @ signature))
    count, dimensions = views[0].count, (len(starts) - 1) ** 2 + 6
    strength = float(seen @ seen) - dimensions / count
    best, least, width = None, math.inf, 1
    for done, method in enumerate(methods):
        name = method.name
        sample = min(batch_width(size, method), most_decks)
        states = shuffle_passes(method, size, sample, batch_random(name))
        tried = _passes_to_try(name, size)
        for passes in range(1, max(tried) + 1):
            yield Progress(done / len(methods))
            orders, own_strength = next(states), math.inf
            for variant in _variants(orders, len(tried) == 1) if passes in tried else ():
                yield Progress(done / len(methods))
                own = _signature(
                    size, position_counts(variant, block), score_totals(variant), sample
                )
                own_strength = float(own @ own) - dimensions / sample
                gap = float((seen - own) @ (seen - own)) - dimensions * (1 / count + 1 / sample)
                if gap < least - 0.01 * strength:  # A tie goes to the commoner mistake.
                    best, least, width = Suspect(name, passes), gap, sample
            if own_strength < strength / 2:
                break  # More passes would only be fairer still.
    noise = math.sqrt(2 * dimensions) * (1 / count + 1 / width)
    explained = least < 0.15 * strength + 3 * noise and least < strength / 2
    return best if explained and strength > 2 * noise else None


def _variants(orders: Array, is_a_loop: bool) -> Iterator[Array]:
    yield orders
    if is_a_loop:  # Programs run their loops either way.
        yield from (mirrored(orders), inverse(orders))
