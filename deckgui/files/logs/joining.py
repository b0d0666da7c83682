"""Words that always keep together are one card: `Red Fox`, or a rank and then its suit.

In a shuffled deck no two cards keep together, so where every order holds the same groups of
words, the groups are the cards.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array
from deckgui.files.logs.framed import salts
from deckgui.files.logs.grids import grid_of

# With fewer different orders, cards may keep together by chance.
_FEWEST_ORDERS = 5
# In this many fair orders, most cards with copies have been first or have lain beside a copy.
_FEWEST_ORDERS_TO_DOUBT = 50
_SHARE_KEPT_APART = 0.3
_ORDERS_TO_LEARN_FROM = 300
# An object printed with a field on each line.
_MOST_FIELDS = 4


@dataclass(frozen=True, eq=False)
class Joined:
    orders: Array
    names: list[str]


def _sample(orders: Array, fewest: int) -> Array | None:
    """The different ones among the opening orders, if there are enough to learn from."""
    sample = np.unique(orders[:_ORDERS_TO_LEARN_FROM], axis=0)
    return sample if len(sample) >= fewest else None


def join_words(orders: Array, names: Sequence[str], *, are_numbers: bool) -> Joined | None:
    sample = _sample(orders, _FEWEST_ORDERS)
    if sample is None:
        return None
    widths = {}
    for grouping in _ways_to_group(sample, len(names), are_numbers):
        joined = _joined(sample, grouping(sample), names)
        if joined and (not are_numbers or grid_of(joined.names)):
            widths[grouping] = joined.orders.shape[1]
    if not widths:
        return None
    coarsest = min(widths, key=widths.__getitem__)
    joined = _joined(orders, coarsest(orders), names)
    # "Wild Draw Four" beside "Wild" and "Red Draw Two" takes a second round.
    return joined and (join_words(joined.orders, joined.names, are_numbers=are_numbers) or joined)


def join_halves(orders: Array, names: Sequence[str]) -> Joined | None:
    """For a line of ranks above a line of suits, which pair off alike in every order."""
    count, width = orders.shape
    if width % 2 or _sample(orders, _FEWEST_ORDERS) is None:
        return None
    paired = orders.reshape(count, 2, -1).transpose(0, 2, 1).reshape(count, width)
    return _joined(paired, _Grouping(step=2)(paired), names)


def have_leading_words(orders: Array) -> bool:
    """Whether many words never open an order and never meet their like, as in "Red 5 Blue 5"."""
    sample = _sample(orders, _FEWEST_ORDERS_TO_DOUBT)
    if sample is None or len(starters := np.unique(sample[:, 0])) < 2:
        return False
    copies = np.bincount(sample[0])
    doubled = sample[:, 1:][sample[:, 1:] == sample[:, :-1]]
    is_apart = copies > 1
    is_apart[doubled] = False
    is_apart[starters] = False
    return bool(copies[is_apart].sum() > _SHARE_KEPT_APART * sample.shape[1])


@dataclass(frozen=True, eq=False)
class _Grouping:
    """A card starts at every `step`th word, unless that word is bound to the one before."""

    step: int = 1
    bound: Array | None = None  # [word, next word]

    def __call__(self, orders: Array) -> Array:
        starts = np.tile(np.arange(orders.shape[1]) % self.step == 0, (len(orders), 1))
        if self.bound is not None:
            starts[:, 1:] = ~self.bound[orders[:, :-1], orders[:, 1:]]
        return starts


def _ways_to_group(sample: Array, kinds: int, are_numbers: bool) -> Iterator[_Grouping]:
    for step in range(2, _MOST_FIELDS + 1):
        yield _Grouping(step=step)
    if not are_numbers:
        follows = np.zeros((kinds, kinds), bool)
        follows[sample[:, :-1], sample[:, 1:]] = True
        starters = np.bincount(sample[:, 0], minlength=kinds) > 0
        enders = np.bincount(sample[:, -1], minlength=kinds) > 0
        yield _Grouping(bound=np.tile(~starters, (kinds, 1)))
        yield _Grouping(bound=np.tile(~enders, (kinds, 1)).T)
        yield _Grouping(bound=~_between_cards(starters, enders, follows))
        yield _Grouping(bound=_bonds(sample, follows))


def _between_cards(starters: Array, enders: Array, follows: Array) -> Array:
    """An order's first word starts a card, so the word before it elsewhere ends one, and so on."""
    while True:
        known = starters.sum() + enders.sum()
        starters = starters | follows[enders].any(axis=0)
        enders = enders | follows[:, starters].any(axis=1)
        if starters.sum() + enders.sum() == known:
            return np.outer(enders, starters)


def _bonds(sample: Array, follows: Array) -> Array:
    """Pairs in which one word is never seen without the other."""
    has_one_follower = follows.sum(axis=1) == 1
    has_one_follower[sample[:, -1]] = False
    has_one_leader = follows.sum(axis=0) == 1
    has_one_leader[sample[:, 0]] = False
    bonds: Array = follows & (has_one_follower[:, None] | has_one_leader)
    return bonds


def _joined(orders: Array, starts: Array, names: Sequence[str]) -> Joined | None:
    """None unless this makes fewer cards, and the same ones in every order."""
    counts = starts.sum(axis=1)
    width = int(counts[0])
    if (counts != width).any() or not 1 < width < orders.shape[1]:
        return None
    words = orders.ravel()
    firsts = np.flatnonzero(starts)
    lengths = np.diff(firsts, append=len(words))
    places = np.arange(len(words)) - np.repeat(firsts, lengths)
    salted = salts((lengths.max(), len(names)), bits=62)[places, words]
    prints = np.add.reduceat(salted, firsts).reshape(-1, width)
    kinds, examples = np.unique(prints[0], return_index=True)
    if len(kinds) < 2 or (np.sort(prints) != np.sort(prints[0])).any():
        return None
    joined = [
        " ".join(names[word] for word in words[firsts[card] :][: lengths[card]])
        for card in examples
    ]
    return Joined(np.searchsorted(kinds, prints).astype(orders.dtype), joined)
