"""The fairness tests for deals that show only the first cards, such as an opening hand."""

import math
from collections.abc import Sequence

import numpy as np

from deckgui.audit.deals import Deals, has_copies
from deckgui.audit.order_tests import describe_landings
from deckgui.audit.p_values import (
    Finding,
    Moments,
    average_finding,
    from_factorial_moments,
    from_raw_moments,
    repeats_tail,
    upper_tail,
)
from deckgui.audit.repeats import Repeats, count_pairs, count_repeats, fingerprints, multinomial
from deckgui.audit.scores import position_counts
from deckgui.core.arrays import Array
from deckgui.core.statistics import gamma_tail, poisson_tail
from deckgui.core.words import counted, quoted

_POWERS = (1, 2, 3)
# Below this, a variance is only rounding, and the score never varies.
_NO_VARIANCE = 1e-9


class PartialTally:
    """Running totals over deals, with copies told apart."""

    def __init__(self, deals: Deals, *, is_sorted: bool) -> None:
        self.size = deals.size
        self.shown = deals.shown
        self.count = 0
        self.matrix = np.zeros((self.size, self.shown), np.int64)
        self._is_sorted = is_sorted
        self._kinds = deals.kinds
        self._names = deals.names
        self._groupings = _groupings(deals)
        self._pairs_alike = dict.fromkeys(self._groupings, 0)
        self._fixed = 0
        self._neighbours = 0
        self._kept = 0
        self._last = np.zeros((0, self.size), bool)
        self._fingerprints: list[Array] = []
        self._fingerprints_by_kind: list[Array] = []

    def add(self, deals: Array) -> None:
        """Count a batch of deals, in which `deals[place, deal]` is a card."""
        count = deals.shape[1]
        places = np.arange(self.shown)[:, None]
        self.count += count
        self.matrix += position_counts(deals, size=self.size)
        self._fixed += int((deals == places).sum())
        self._neighbours += int((np.diff(deals.astype(np.int16), axis=0) == 1).sum())
        for name, groups in self._groupings.items():
            in_deal = groups[deals] + self.size * np.arange(count)
            self._pairs_alike[name] += count_pairs(np.bincount(in_deal.ravel()))
        held = np.zeros((count, self.size), bool)
        held[np.arange(count), deals] = True
        chain = np.concatenate([self._last, held])
        self._kept += int((chain[1:] & chain[:-1]).sum())
        self._last = held[-1:]
        for hashes, cards in (
            (self._fingerprints, deals),
            (self._fingerprints_by_kind, self._kinds[deals]),
        ):
            hashes.append(fingerprints(np.sort(cards, axis=0) if self._is_sorted else cards))

    @property
    def possible_deals(self) -> float:
        hidden = self.size - self.shown
        return (
            multinomial(self.size, hidden, self.shown)
            if self._is_sorted
            else multinomial(self.size, hidden)
        )

    def repeats(self) -> Repeats:
        """Count the repeated deals, taking copies of a card as equal."""
        return count_repeats(np.concatenate(self._fingerprints_by_kind))

    def findings(self) -> list[Finding]:
        """Run each test that applies on the deals so far."""
        found = [self._dealt(), self._furthest_card()]
        if not self._is_sorted and self.shown > 1:
            found += self._by_place()
        for name, groups in self._groupings.items():
            fair = pairs_alike_moments(np.bincount(groups).tolist(), self.shown)
            if fair.variance > _NO_VARIANCE * max(1, fair.mean**2):
                found.append(
                    average_finding(name, self._pairs_alike[name], fair, self.count, "deal")
                )
        if self.count > 1:
            fair = shared_moments(self.size, self.shown)
            name = "cards from the deal before"
            found.append(average_finding(name, self._kept, fair, self.count - 1, "deal"))
        repeats = count_repeats(np.concatenate(self._fingerprints))
        p_value = repeats_tail(repeats.equal_pairs, self.count, 1 / self.possible_deals)
        seen = f"{self.repeats().distinct:,} different deals in {self.count:,}"
        return [*found, Finding("repeated deals", p_value, seen)]

    def _dealt(self) -> Finding:
        """Test how often each card is dealt: chi-square, as the cards that pairs of deals share."""
        dealt = self.matrix.sum(axis=1)
        one_pair = shared_moments(self.size, self.shown)
        eigenvalue = self.shown * (self.size - self.shown) / (self.size * (self.size - 1))
        fair = self._over_all_pairs(one_pair, (self.size - 1) * eigenvalue**3)
        by_kind = np.bincount(self._kinds, dealt)
        copies = np.bincount(self._kinds)
        times = by_kind[copies > 0] / copies[copies > 0] * self.size / dealt.sum()
        seen = f"cards come from {times.min():.2f} to {times.max():.2f} times as often as is fair"
        return Finding("cards dealt", upper_tail(count_pairs(dealt), fair), seen)

    def _furthest_card(self) -> Finding:
        """Test the most extreme card alone, since chi-square loses one card's fault in the noise.

        Poisson tails are on the safe side.
        """
        cards = np.unique(self._kinds).tolist()
        dealt = np.bincount(self._kinds, self.matrix.sum(axis=1)).astype(int).tolist()
        fair = (np.bincount(self._kinds) * self.count * self.shown / self.size).tolist()
        card = max(cards, key=lambda card: abs(dealt[card] ** 0.5 - fair[card] ** 0.5))
        above = poisson_tail(dealt[card], fair[card])
        below = gamma_tail(dealt[card] + 1, fair[card])
        times = counted(dealt[card], "time")
        seen = f"{quoted(self._names[card])} comes {times}, where fair is {fair[card]:,.1f}"
        return Finding(
            "the card furthest from fair", min(1, 2 * len(cards) * min(above, below)), seen
        )

    def _by_place(self) -> list[Finding]:
        fixed = matches_moments(self.size, self.shown)
        neighbours = matches_moments(self.size, self.shown - 1)
        cubes = (self.shown - 1 + (1 - self.shown / self.size) ** 3) / (self.size - 1) ** 2
        p_value = upper_tail(count_pairs(self.matrix), self._over_all_pairs(fixed, cubes))
        return [
            Finding("positions", p_value, describe_landings(self.matrix, self.count)),
            average_finding("fixed points", self._fixed, fixed, self.count, "deal"),
            average_finding("neighbours kept", self._neighbours, neighbours, self.count, "deal"),
        ]

    def _over_all_pairs(self, one_pair: Moments, cubes: float) -> Moments:
        """Return the moments of a score summed over all pairs of deals.

        Pairs are independent two by two. Three that form a triangle add `cubes` to the third
        moment: the sum of the cubed eigenvalues of one deal's covariance.
        """
        pairs = math.comb(self.count, 2)
        third = pairs * one_pair.third + 6 * math.comb(self.count, 3) * cubes
        return Moments(pairs * one_pair.mean, pairs * one_pair.variance, third)


def _groupings(deals: Deals) -> dict[str, Array]:
    """For each way in which cards may be alike, a number that alike cards share."""
    groupings = {}
    if has_copies(deals.kinds):
        groupings["pairs of copies"] = deals.kinds.astype(np.intp)
    for name, part in (("pairs of one suit", 0), ("pairs of one rank", 1)):
        marks = [cell[part] if cell else -1 - place for place, cell in enumerate(deals.grid)]
        groups = np.unique(marks, return_inverse=True)[1]
        if 1 < groups.max() + 1 < len(np.unique(deals.kinds)):
            groupings[name] = groups
    return groupings


def matches_moments(size: int, places: int) -> Moments:
    """Return the moments of how many of these places hold one given card each."""
    return from_factorial_moments(
        *(math.perm(places, r) / max(1, math.perm(size, r)) for r in _POWERS)
    )


def shared_moments(size: int, shown: int) -> Moments:
    """Return the moments of how many cards two deals have in common."""
    return from_factorial_moments(
        *(math.perm(shown, r) ** 2 / max(1, math.perm(size, r)) for r in _POWERS)
    )


def pairs_alike_moments(groups: Sequence[int], shown: int) -> Moments:
    """Return the moments of how many pairs in a deal share a group, given the groups' sizes.

    Each card is dealt by the toss of a coin, which keeps the groups independent and the numbers in
    range. `sums[power][cards]` is the mean of pairs ** power, times that many cards' chance.
    """
    chance = shown / sum(groups)
    sums = [np.ones(1), np.zeros(1), np.zeros(1), np.zeros(1)]
    for group in filter(None, groups):
        taken = np.arange(group + 1)
        weights = np.array([math.comb(group, cards) for cards in range(group + 1)], float)
        weights *= chance**taken * (1 - chance) ** (group - taken)
        own = [weights * (taken * (taken - 1) / 2) ** power for power in range(len(sums))]
        sums = [_power_of_sum(sums, own, power)[: shown + 1] for power in range(len(sums))]
    return from_raw_moments(*(float(sums[power][shown] / sums[0][shown]) for power in _POWERS))


def _power_of_sum(left: Sequence[Array], right: Sequence[Array], power: int) -> Array:
    terms = [math.comb(power, k) * np.convolve(left[k], right[power - k]) for k in range(power + 1)]
    total: Array = np.sum(terms, axis=0)
    return total
