"""Naming the likely mistake behind a biased log. No name is better than the wrong one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.audit.coin_sorts import OTHER_COIN_SORTS
from deckgui.audit.evidence import Evidence
from deckgui.audit.likeness import Likeness, best_likeness
from deckgui.audit.partial import PartialEvidence
from deckgui.audit.repeats import Repeats
from deckgui.audit.views import strongest_views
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
    replace(METHODS["modulo-byte"], move=FISHER_YATES_UPWARD),
    METHODS["random-sort"],
)
_USUAL = (*_LOOPS, *(METHODS[name] for name in ("cut", "riffle", "random-swaps", "overhand")))
_DECKS_SIMULATED = 4000
# A faint bias in a tiny deck needs a larger sample to be told from the others.
_TINY_DECK = 13
_TINY_DECKS_SIMULATED = 25_000
# These are slow, so they are tried last and on this many cards.
_UNUSUAL = tuple(replace(METHODS["random-sort"], move=move) for move in OTHER_COIN_SORTS)
_UNUSUAL_CARDS_SIMULATED = 100_000
# Where this many orders are possible, a tenth of a log can be repeats only through its seeds.
_COUNTLESS = 1e9
_SHARE_DISTINCT = 0.9
# More cards than this staying put is too little shuffling, and not a loop's bounds.
_MOST_STUCK_SHARE = 1 / 3
# With fewer orders possible, one seed's order is often a faro's, or another new deck's.
_ENOUGH_FOR_NO_ACCIDENT = 5000


@dataclass(frozen=True, eq=False)
class Suspect:
    """`start` is set where the mistake fits only if the new deck had that other order."""

    name: str
    passes: int = 1
    start: Array | None = None

    def describe(self, names: Sequence[str]) -> str:
        looks, cure = MISTAKES[self.name]
        looks = looks.format(passes=self.passes)
        if self.start is not None:
            first = ", ".join(names[card] for card in self.start[:3])
            looks += f", best fitting a new deck that runs {first} … {names[self.start[-1]]}"
        return f"It looks like {looks}. {cure}"


def find_suspect(
    from_new: Evidence, carried_on: Evidence, starts: Array, *, has_an_order: bool
) -> Job[Suspect | None]:
    """`has_an_order` is false for names that the log never prints as a new deck."""
    repeats = (from_new.repeats(), carried_on.repeats())
    if repeats[0].distinct == 1:
        return _same_every_time(from_new, starts, Suspect("reseeded") if has_an_order else None)
    if repeats[1].distinct == 1:
        return _same_every_time(carried_on, starts[:1], Suspect("reseeded"))
    if any(each.come_in_runs for each in repeats):
        return Suspect("reseeded")
    views = yield from strongest_views(from_new, carried_on, starts, _LOOPS)
    decks = _DECKS_SIMULATED if from_new.size > _TINY_DECK else _TINY_DECKS_SIMULATED
    if likeness := (yield from best_likeness(views, _USUAL, decks)):
        return _named(likeness)
    if _are_from_few_seeds(repeats[0], from_new.possible_orders):
        return None if _keeps_deck_in_order(from_new) else Suspect("reseeded")
    if _are_from_few_seeds(repeats[1], carried_on.possible_orders):
        return None if _keeps_deck_in_order(carried_on) else Suspect("reseeded")
    if _has_stuck_card(from_new):
        return Suspect("stuck-card")
    decks = _UNUSUAL_CARDS_SIMULATED // from_new.size
    likeness = yield from best_likeness(views, _UNUSUAL, decks)
    return _named(likeness) if likeness else None


def find_partial_suspect(evidence: PartialEvidence, first: Array, tops: Array) -> Suspect | None:
    """The first cards cannot tell one faulty loop from another, so only plain faults are named.

    `first` is the first deal, and `tops` are the same cards of each common new deck.
    """
    repeats = evidence.repeats()
    if repeats.distinct == 1 and (tops == first).all(axis=1).any():
        return Suspect("none")
    if repeats.come_in_runs or (repeats.distinct == 1 and evidence.possible_deals > _COUNTLESS):
        return Suspect("reseeded")
    is_stuck = evidence.matrix == evidence.count
    return Suspect("stuck-card") if is_stuck[:, 0].any() and is_stuck.sum() == 1 else None


def _named(likeness: Likeness) -> Suspect:
    return Suspect(likeness.name, likeness.passes, likeness.view.start)


def _are_from_few_seeds(repeats: Repeats, possible: float) -> bool:
    are_few = repeats.distinct < _SHARE_DISTINCT * repeats.count - 1
    return possible > _COUNTLESS and are_few and not repeats.are_of_one_order


def _keeps_deck_in_order(evidence: Evidence) -> bool:
    """A shuffle that moves only a few cards has few outcomes, however it is seeded."""
    return bool(evidence.matrix.max(axis=1).mean() > evidence.count / 2)


def _has_stuck_card(evidence: Evidence) -> bool:
    """A card, or one of its copies, always lies at an end of the deck."""
    by_kind = np.zeros_like(evidence.matrix)
    np.add.at(by_kind, evidence.kinds, evidence.matrix)
    is_stuck = (by_kind == evidence.count).any(axis=0)
    at_an_end = is_stuck[0] or is_stuck[-1]
    return bool(at_an_end and is_stuck.sum() <= _MOST_STUCK_SHARE * evidence.size)


def _same_every_time(
    evidence: Evidence, starts: Array, otherwise: Suspect | None
) -> Suspect | None:
    order = evidence.kinds[evidence.opening[:, 0]]
    found = _without_chance(order, evidence.kinds, starts)
    could_be_chance = evidence.possible_orders < _ENOUGH_FOR_NO_ACCIDENT
    if found and could_be_chance and (order != evidence.kinds).any():
        return None
    return found or otherwise


def _without_chance(order: Array, kinds: Array, starts: Array) -> Suspect | None:
    """The way to this order that draws no random numbers, if there is one."""
    size = len(order)
    if (kinds[starts] == order).all(axis=1).any():
        return Suspect("none")
    weaves = {
        name: shuffle_passes(METHODS[name], size, 1, batch_random(name))
        for name in ("faro-out", "faro-in")
    }
    for passes in range(1, size + 1):
        for name, states in weaves.items():
            if (kinds[starts[:, next(states)[:, 0]]] == order).all(axis=1).any():
                return Suspect(name, passes)
    return None
