"""Naming the likely mistake behind a biased log. No name is better than the wrong one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.audit.coin_sorts import OTHER_COIN_SORTS
from deckgui.audit.mistake_fitting import MistakeFit, best_fit
from deckgui.audit.order_tests import OrderTally
from deckgui.audit.partial_tests import PartialTally
from deckgui.audit.repeats import Repeats
from deckgui.audit.signatures import strongest_views
from deckgui.core.arrays import Array
from deckgui.core.jobs import Job
from deckgui.shuffles.batches import batch_random, shuffle_passes
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.moves import FISHER_YATES_UPWARD

_FISHER_YATES = "Use Fisher–Yates: for i from n−1 down to 1, swap card i with one from 0 to i."
# What each mistake looks like, and its cure.
MISTAKES = {
    "naive-swap": ("swapping each card with any card of the deck", _FISHER_YATES),
    "sattolo": (
        "Fisher–Yates off by one, so that no card stays put",
        "Let card i swap with itself too: draw from 0 to i, not from 0 to i−1.",
    ),
    "random-swaps": ("too few swaps of random pairs, about {passes}", _FISHER_YATES),
    "random-sort": ("sorting with a comparator that flips a coin", _FISHER_YATES),
    "modulo-byte": (
        "a random byte taken modulo n, which favours low numbers",
        "Draw again when the byte is 256 − 256 % n or more, or use the library's bounded integer.",
    ),
    "riffle": ("too few riffles, about {passes}", "Riffle more: 52 cards need a dozen to pass."),
    "overhand": ("too few overhand shuffles, about {passes}", "Riffle instead."),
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
_LOOPS = (
    *(METHODS[name] for name in ("naive-swap", "sattolo", "modulo-byte")),
    replace(METHODS["modulo-byte"], moved_by=FISHER_YATES_UPWARD),
    METHODS["random-sort"],
)
_USUAL = (*_LOOPS, *(METHODS[name] for name in ("cut", "riffle", "random-swaps", "overhand")))
_DECKS_SIMULATED = 4000
# A faint bias in a tiny deck needs a larger sample to be told from the others.
_TINY_DECK = 13
_TINY_DECKS_SIMULATED = 25_000
# These are slow, so they are tried last and on this many cards.
_UNUSUAL = tuple(replace(METHODS["random-sort"], moved_by=move) for move in OTHER_COIN_SORTS)
_UNUSUAL_CARDS_SIMULATED = 100_000
# Where this many orders are possible, a tenth of a log can be repeats only through its seeds.
_VERY_MANY_ORDERS = 1e9
_SHARE_DISTINCT = 0.9
# More cards than this staying put is too little shuffling, and not a loop's bounds.
_MOST_STUCK_SHARE = 1 / 3
# With fewer orders possible, one seed's order is often a faro's, or another new deck's.
_FEWEST_ORDERS_TO_RULE_OUT_CHANCE = 5000


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """The likely mistake, as a key of `MISTAKES`.

    `start` is set where the mistake fits only if the new deck had that other order.
    """

    name: str
    passes: int = 1
    start: Array | None = None

    def describe(self, names: Sequence[str]) -> str:
        symptom, cure = MISTAKES[self.name]
        symptom = symptom.format(passes=self.passes)
        if self.start is not None:
            first = ", ".join(names[card] for card in self.start[:3])
            symptom += f", best fitting a new deck that runs {first} … {names[self.start[-1]]}"
        return f"It looks like {symptom}. {cure}"


def diagnose(
    from_new: OrderTally, from_previous: OrderTally, starts: Array, *, has_an_order: bool
) -> Job[Diagnosis | None]:
    """Return the mistake that explains a biased log of whole orders, if one is plain.

    `has_an_order` is false for names that the log never prints as a new deck.
    """
    repeats = (from_new.repeats(), from_previous.repeats())
    if repeats[0].distinct == 1:
        return _diagnose_constant(from_new, starts, Diagnosis("reseeded") if has_an_order else None)
    if repeats[1].distinct == 1:
        return _diagnose_constant(from_previous, starts[:1], Diagnosis("reseeded"))
    if any(each.come_in_runs for each in repeats):
        return Diagnosis("reseeded")
    views = yield from strongest_views(from_new, from_previous, starts, _LOOPS)
    decks = _DECKS_SIMULATED if from_new.size > _TINY_DECK else _TINY_DECKS_SIMULATED
    if fit := (yield from best_fit(views, _USUAL, decks)):
        return _diagnosis_from(fit)
    if _are_from_few_seeds(repeats[0], from_new.possible_orders):
        return None if _keeps_deck_in_order(from_new) else Diagnosis("reseeded")
    if _are_from_few_seeds(repeats[1], from_previous.possible_orders):
        return None if _keeps_deck_in_order(from_previous) else Diagnosis("reseeded")
    if _has_stuck_card(from_new):
        return Diagnosis("stuck-card")
    decks = _UNUSUAL_CARDS_SIMULATED // from_new.size
    fit = yield from best_fit(views, _UNUSUAL, decks)
    return _diagnosis_from(fit) if fit else None


def diagnose_partial(tally: PartialTally, first: Array, tops: Array) -> Diagnosis | None:
    """Return the mistake that explains a biased log of partial deals, if one is plain.

    The first cards cannot tell one faulty loop from another, so no loop is named.

    `first` is the first deal, and `tops` are the same cards of each common new deck.
    """
    repeats = tally.repeats()
    if repeats.distinct == 1 and (tops == first).all(axis=1).any():
        return Diagnosis("none")
    if repeats.come_in_runs or (repeats.distinct == 1 and tally.possible_deals > _VERY_MANY_ORDERS):
        return Diagnosis("reseeded")
    is_stuck = tally.matrix == tally.count
    return Diagnosis("stuck-card") if is_stuck[:, 0].any() and is_stuck.sum() == 1 else None


def _diagnosis_from(fit: MistakeFit) -> Diagnosis:
    return Diagnosis(fit.name, fit.passes, fit.view.start)


def _are_from_few_seeds(repeats: Repeats, possible: float) -> bool:
    are_few = repeats.distinct < _SHARE_DISTINCT * repeats.count - 1
    return possible > _VERY_MANY_ORDERS and are_few and not repeats.are_of_one_order


def _keeps_deck_in_order(tally: OrderTally) -> bool:
    """Whether cards mostly land in one place each, which gives few orders under any seeding."""
    return bool(tally.matrix.max(axis=1).mean() > tally.count / 2)


def _has_stuck_card(tally: OrderTally) -> bool:
    """Whether a card, or one of its copies, always lies at an end of the deck."""
    by_kind = np.zeros_like(tally.matrix)
    np.add.at(by_kind, tally.kinds, tally.matrix)
    is_stuck = (by_kind == tally.count).any(axis=0)
    at_an_end = is_stuck[0] or is_stuck[-1]
    return bool(at_an_end and is_stuck.sum() <= _MOST_STUCK_SHARE * tally.size)


def _diagnose_constant(
    tally: OrderTally, starts: Array, otherwise: Diagnosis | None
) -> Diagnosis | None:
    """Diagnose a log in which every shuffle does the same."""
    order = tally.kinds[tally.sample[:, 0]]
    found = _deterministic_cause(order, tally.kinds, starts)
    could_be_chance = tally.possible_orders < _FEWEST_ORDERS_TO_RULE_OUT_CHANCE
    if found and could_be_chance and (order != tally.kinds).any():
        return None
    return found or otherwise


def _deterministic_cause(order: Array, kinds: Array, starts: Array) -> Diagnosis | None:
    """The way to this order that draws no random numbers, if there is one."""
    size = len(order)
    if (kinds[starts] == order).all(axis=1).any():
        return Diagnosis("none")
    weaves = {
        name: shuffle_passes(METHODS[name], size, 1, batch_random(name))
        for name in ("faro-out", "faro-in")
    }
    for passes in range(1, size + 1):
        for name, states in weaves.items():
            if (kinds[starts[:, next(states)[:, 0]]] == order).all(axis=1).any():
                return Diagnosis(name, passes)
    return None
