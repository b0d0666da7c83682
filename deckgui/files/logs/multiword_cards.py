"""Joining words that always keep together into one card: `Red Fox`, or a rank and its suit.

In a shuffled deck no two cards keep together, so where every order holds the same groups of words,
the groups are the cards.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from deckgui.core.arrays import Array
from deckgui.files.logs.inferred_deck import grid_of
from deckgui.files.logs.orders import hash_weights

# With fewer different orders, cards may keep together by chance.
_FEWEST_ORDERS = 5
# In this many fair orders, most cards with copies have been first or have lain beside a copy.
_FEWEST_ORDERS_TO_DOUBT = 50
_SHARE_KEPT_APART = 0.3
_ORDERS_TO_LEARN_FROM = 300


class Joined(NamedTuple):
    """Orders whose words have been joined, and the names that their cards index."""

    cards: Array
    names: list[str]


def join_words(orders: Array, names: Sequence[str], *, are_numbers: bool) -> Joined | None:
    """Return the orders with their words joined into the fewest cards, or None if none join."""
    sample = np.unique(orders[:_ORDERS_TO_LEARN_FROM], axis=0)
    if are_numbers or len(sample) < _FEWEST_ORDERS:
        # Only pairs can be trusted, and only if they make every suit with every rank.
        has_copies = len(np.unique(sample[0])) < sample.shape[1]
        pairs = _join(sample, None, names) if has_copies else None
        return _join(orders, None, names) if pairs and grid_of(pairs.names) else None
    joinings = [
        (found, bonds)
        for bonds in _candidate_bonds(sample, len(names))
        if (found := _join(sample, bonds, names))
    ]
    if not joinings:
        return None
    _, best_bonds = min(joinings, key=lambda each: each[0].cards.shape[1])
    joined = _join(orders, best_bonds, names)
    # "Wild Draw Four" beside "Wild" and "Red Draw Two" takes a second round.
    return joined and (join_words(*joined, are_numbers=False) or joined)


def join_halves(orders: Array, names: Sequence[str]) -> Joined | None:
    """Join a line of ranks to the line of suits below it, if they pair off alike in every order."""
    count, width = orders.shape
    if width % 2 or len(np.unique(orders[:_ORDERS_TO_LEARN_FROM], axis=0)) < _FEWEST_ORDERS:
        return None
    return _join(orders.reshape(count, 2, -1).transpose(0, 2, 1).reshape(count, width), None, names)


def have_leading_words(orders: Array) -> bool:
    """Return whether many words never open an order or meet their like, as in "Red 5 Blue 5"."""
    sample = np.unique(orders[:_ORDERS_TO_LEARN_FROM], axis=0)
    if len(sample) < _FEWEST_ORDERS_TO_DOUBT or not np.ptp(sample[:, 0]):
        return False
    copies = np.bincount(sample[0])
    is_apart = copies > 1
    is_apart[sample[:, 1:][sample[:, 1:] == sample[:, :-1]]] = False
    is_apart[sample[:, 0]] = False
    return bool(copies[is_apart].sum() > _SHARE_KEPT_APART * sample.shape[1])


def _candidate_bonds(sample: Array, kinds: int) -> Iterator[Array | None]:
    """Yield guesses at which words join: `bonds[a, b]` is true if b joins an a just before it.

    None stands for joining the words in pairs.
    """
    yield None
    follows = np.zeros((kinds, kinds), bool)
    follows[sample[:, :-1], sample[:, 1:]] = True
    starters, enders = (np.bincount(sample[:, end], minlength=kinds) > 0 for end in (0, -1))
    yield np.tile(~starters, (kinds, 1))
    yield np.tile(~enders, (kinds, 1)).T
    # One word is never seen without the other.
    has_one_follower = (follows.sum(axis=1) == 1) & ~enders
    has_one_leader = (follows.sum(axis=0) == 1) & ~starters
    yield follows & (has_one_follower[:, None] | has_one_leader)
    # An order's first word starts a card, so the word before it elsewhere ends one, and so on.
    known = 0
    while known < (known := starters.sum() + enders.sum()):
        starters = starters | follows[enders].any(axis=0)
        enders = enders | follows[:, starters].any(axis=1)
    yield ~np.outer(enders, starters)


def _join(orders: Array, bonds: Array | None, names: Sequence[str]) -> Joined | None:
    """Join the words by these bonds. Return None unless every order gets the same, fewer cards."""
    starts = np.ones(orders.shape, bool)
    if bonds is None:
        starts[:, 1::2] = False
    else:
        starts[:, 1:] = ~bonds[orders[:, :-1], orders[:, 1:]]
    counts = starts.sum(axis=1)
    width = int(counts[0])
    if (counts != width).any() or not 1 < width < orders.shape[1]:
        return None
    words = orders.ravel()
    firsts = np.flatnonzero(starts)
    lengths = np.diff(firsts, append=len(words))
    places = np.arange(len(words)) - np.repeat(firsts, lengths)
    weights = hash_weights((lengths.max(), len(names)), bits=62)[places, words]
    hashes = np.add.reduceat(weights, firsts).reshape(-1, width)
    kinds, examples = np.unique(hashes[0], return_index=True)
    if len(kinds) < 2 or (np.sort(hashes) != np.sort(hashes[0])).any():
        return None
    joined = [" ".join(names[w] for w in words[firsts[at] :][: lengths[at]]) for at in examples]
    return Joined(np.searchsorted(kinds, hashes).astype(orders.dtype), joined)
