"""Decks that a program prints between its shuffles: the new deck, or the last order again.

They come in a fixed rhythm or under a heading of their own. A shuffle that fails now and then has
neither, and one that always fails leaves nothing else, so both are still judged.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array
from deckgui.files.logs.faces import folded
from deckgui.files.logs.framed import Framing, salts

_SAYS_UNSHUFFLED = re.compile(
    r"\b(?:before|origin|initial|unshuffled|unmixed|sorted|ordered|new|fresh|start|input|reset"
    r"|pre\b|avant|vorher|vor\b|antes|prima|in order)"
)
_SAYS_SHUFFLED = re.compile(r"\b(?:shuffl|after|mix|result|output|random)")
# Decks sorted again may come at any beat of a short rhythm; the new deck opens one of any length.
_LONGEST_RHYTHM = 4
_FEWEST_STEPS = 5
_ORDERS_TO_COMPARE = 200
_MOST_ROLES = 12
# It may be printed before a shuffle, and sorted again after it.
_MOST_FOR_EACH_SHUFFLE = 2
# The chance, as a power of ten, below which equal orders are no accident.
_NO_ACCIDENT = -6


@dataclass(frozen=True, eq=False)
class Unshuffled:
    chosen: Array  # whether each order is one
    new_deck: Array | None


@dataclass(frozen=True, eq=False)
class Role:
    """The orders printed under one heading, or at one beat."""

    chosen: Array
    words: str

    @property
    def says_unshuffled(self) -> bool:
        return bool(_SAYS_UNSHUFFLED.search(self.words)) and "after" not in self.words

    @property
    def says_shuffled(self) -> bool:
        return bool(_SAYS_SHUFFLED.search(self.words)) and not self.says_unshuffled


def find_unshuffled(orders: Array, roles: list[Role]) -> Unshuffled | None:
    prints = np.einsum("ij,j->i", orders, salts(orders.shape[1], bits=40))
    copies = np.bincount(orders[0]).tolist()
    ways = math.lgamma(orders.shape[1] + 1) - sum(math.lgamma(count + 1) for count in copies)
    # How many equal orders it takes to be no accident.
    enough = 1 + math.ceil(-_NO_ACCIDENT * math.log(10) / max(ways, math.log(2)))
    if len(roles) > 1 and (found := _among_headings(roles, orders, prints, enough)):
        return found
    if any(role.says_shuffled for role in roles):
        return None
    return _by_rhythm(orders, prints, enough) or _carried_on(prints, enough)


def roles_of(framing: Framing) -> Iterator[Role]:
    rows = framing.rows
    firsts = rows.row_at(framing.starts)
    headings = np.maximum(rows.headings[firsts], 0).astype(np.int64)
    roles = headings * len(rows.texts) + rows.labels[firsts]
    for role in np.unique(roles)[:_MOST_ROLES].tolist():
        heading, label = divmod(role, len(rows.texts))
        own = rows.texts[label]
        is_telling = _SAYS_SHUFFLED.search(folded(own)) or _SAYS_UNSHUFFLED.search(folded(own))
        yield Role(roles == role, folded(own if is_telling else f"{rows.texts[heading]} {own}"))


def _among_headings(
    roles: list[Role], orders: Array, prints: Array, enough: int
) -> Unshuffled | None:
    roles = sorted(roles, key=lambda role: int(role.chosen.argmax()))
    fixed = [
        role
        for role in roles
        if np.ptp(prints[role.chosen]) == 0
        and (role.says_unshuffled or role.chosen.sum() >= enough)
    ]
    if len(fixed) == len(roles):  # It never shuffles, or always in the same way.
        claimed = [role for role in roles if role.says_shuffled]
        fixed.remove(claimed[0] if claimed else roles[1])
    elif any(not role.says_shuffled for role in roles if role not in fixed):
        fixed = [role for role in fixed if not role.says_shuffled]
    echoes = [role for role in roles if role not in fixed and _echoes(role, orders, enough)]
    chosen = np.zeros(len(orders), bool)
    for role in (*fixed, *echoes[:1]):
        chosen |= role.chosen
    # A title sets the first order apart from the others, but does not make them new decks.
    if not chosen.any() or chosen.sum() > _MOST_FOR_EACH_SHUFFLE * (~chosen).sum():
        return None
    opens = bool(fixed) and fixed[0].chosen.argmax() < chosen.argmin()
    return Unshuffled(chosen, orders[fixed[0].chosen.argmax()] if opens else None)


def _echoes(role: Role, orders: Array, enough: int) -> bool:
    """The last order again: as the next one's start, or dealt into hands."""
    later = np.flatnonzero(role.chosen[1:])[:_ORDERS_TO_COMPARE]
    if role.says_shuffled or len(later) < enough or role.chosen[later].any():
        return False
    # Each place then holds, order after order, what one place held before.
    before, again = (sorted(orders[rows].T.tolist()) for rows in (later, later + 1))
    return before == again


def _by_rhythm(orders: Array, prints: Array, enough: int) -> Unshuffled | None:
    like_first = np.flatnonzero(prints == prints[0])
    first_again = like_first[1:2].tolist() if len(like_first) > 2 else []
    for rhythm in (*range(2, _LONGEST_RHYTHM + 1), *first_again):
        if not 1 < rhythm <= len(orders) // enough:
            continue
        beats = [beat for beat in range(rhythm) if np.ptp(prints[beat::rhythm]) == 0]
        # Two orders in turn are the new deck and a shuffle that is always the same, or a fault.
        if 0 < len(beats) < rhythm:
            chosen = np.isin(np.arange(len(orders)) % rhythm, beats)
            return Unshuffled(chosen, orders[0] if beats[0] == 0 else None)
    return None


def _carried_on(prints: Array, enough: int) -> Unshuffled | None:
    """Print, shuffle in place, print: a, b, b, c, c, d. No clock ticks so evenly."""
    before, after = prints[::2], prints[1::2]
    if len(before) != len(after) or len(after) <= max(enough, _FEWEST_STEPS):
        return None
    if (before[1:] != after[:-1]).any() or (before == after).all():
        return None
    return Unshuffled(np.arange(len(prints)) % 2 == 0, None)
