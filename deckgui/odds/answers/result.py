"""The two engines' answers side by side, and whether they agree."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

import numpy as np

from deckgui.core.arrays import Array, count_values
from deckgui.core.errors import InputError
from deckgui.core.statistics import chi_square_tail
from deckgui.odds.engine.exact.counting import Exact
from deckgui.odds.engine.outcomes import Outcome
from deckgui.odds.engine.simulate.tally import CHECKPOINTS, Tally
from deckgui.odds.expressions.tree import Expression, any_of
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question
from deckgui.shuffles.methods import METHODS

_FEWEST_EXPECTED = 5
_MOST_OUTCOMES_TESTED = 12


class NoExact(Enum):
    """Why a result has no exact answer."""

    YET = auto()
    TOO_COSTLY = auto()
    ENDLESS = auto()
    BIASED = auto()


@dataclass(frozen=True)
class Agreement:
    """A chi-square test of the simulated counts against the exact chances."""

    statistic: float
    freedom: int
    p_value: float


class Result:
    """An answer, with a row for each outcome that is possible or was dealt, in display order.

    `counts` are simulated. `ways` and `total` are None with no exact answer, and `no_exact` then
    says why.

    Counting assumes a fair shuffle, so a biased one never has an exact answer. What was `counted`
    for it is kept apart in `if_fair`, with the same rows, to be shown only as a comparison.
    """

    def __init__(
        self,
        question: Question,
        tally: Tally,
        counted: Exact | NoExact,
        *,
        notes: Sequence[str] = (),
        is_dealing: bool = False,
    ) -> None:
        exact = counted if isinstance(counted, Exact) else None
        self.no_exact = None if isinstance(counted, Exact) else counted
        self.is_counting = counted is NoExact.YET
        self.question = question
        self.request = question.request
        self.notes = tuple(notes)
        self.is_dealing = is_dealing
        self.dealt = tally.dealt
        self.kept = int(tally.counts.sum())
        self._running_yeses = tally.running_yeses
        shown = question.outcomes.shown
        both = shown(tally.keys), shown(exact.keys if exact else tally.keys)
        keys, _ = count_values(np.concatenate(both))  # `union1d` hashes, which is far slower.
        order = question.outcomes.display_order(keys)
        self.if_fair: Result | None = None
        if not question.method.is_fair:
            if exact:
                self.if_fair = Result(replace(question, method=METHODS["fair"]), tally, exact)
            exact = None
            self.no_exact = NoExact.BIASED

        def spread(own_keys: Array, amounts: Array) -> Array:
            full = np.zeros(len(keys), amounts.dtype)
            np.add.at(full, np.searchsorted(keys, shown(own_keys)), amounts)
            return np.take(full, order)

        # The engines' own figures, in which a showdown's ties are told apart.
        self.tally = tally
        self.exact = exact
        self.keys: Array = keys[order]
        self.counts = spread(tally.keys, tally.counts)
        self.ways = spread(exact.keys, exact.ways) if exact else None
        self.total = exact.total if exact else None
        self.algorithm = exact.algorithm if exact else None

    def __len__(self) -> int:
        return len(self.keys)

    def outcome(self, row: int) -> Outcome:
        return self.question.outcomes.outcome(int(self.keys[row]))

    @cached_property
    def chances(self) -> Array | None:
        if self.ways is None:
            return None
        return np.array([ways / self.total for ways in self.ways.tolist()])

    def exact_chance(self, rows: slice | Array) -> Fraction | None:
        if self.ways is None or self.total is None:
            return None
        return Fraction(int(self.ways[rows].sum()), self.total)

    @property
    def reference(self) -> "Result":
        """The result whose exact chances the deals are compared with: its own, or `if_fair`."""
        return self if self.if_fair is None else self.if_fair

    @property
    def yes_rows(self) -> Array:
        return np.flatnonzero(self.keys == 1)

    def rows_of(self, outcome: Outcome) -> Array:
        """Return the rows with this outcome. It looks at each, so it suits few outcomes."""
        return np.flatnonzero([self.outcome(row) == outcome for row in range(len(self))])

    def test_for(self, rows: Array) -> Expression | None:
        """Return a test for these rows' outcomes, or None if it would be too large to use.

        A number's rows must be neighbours.
        """
        keys = self.keys[rows].tolist()
        is_number = self.question.kind is Kind.NUMBER
        ranges = [(keys[0], keys[-1])] if is_number and keys else [(key, key) for key in keys]
        if len(ranges) <= _MOST_OUTCOMES_TESTED:
            with suppress(InputError):
                return any_of(*(self.question.outcomes.test_for(*each) for each in ranges))
        return None

    @property
    def running_yeses(self) -> tuple[Array, Array]:
        """Growing numbers of kept deals, from the first to all, and the yeses among each."""
        deals = CHECKPOINTS[: CHECKPOINTS.searchsorted(self.kept)]
        yeses = [*self._running_yeses[: len(deals)], self.counts[self.yes_rows].sum()]
        return np.append(deals, self.kept), np.array(yeses)

    @cached_property
    def numbers(self) -> Array:
        """Each row's outcome as a float. The outcomes must be numbers."""
        return self.question.outcomes.numbers(self.keys)

    @cached_property
    def has_blank_row(self) -> bool:
        """Whether the outcome 0 stands for "none", beside others that are numbers."""
        return self.question.zero_is_none and len(self) > 1 and 0 in self.numbers

    @property
    def counts_averaged(self) -> Array:
        """The counts of the deals that a mean takes in."""
        return self.question.without_blank(self.keys, self.counts)

    def moments(self, weights: Array) -> tuple[float, float]:
        """Return a number's mean and standard deviation, weighted by counts or by chances."""
        values, weights = self.numbers, self.question.without_blank(self.keys, weights)
        mean = float(np.average(values, weights=weights))
        return mean, math.sqrt(np.average((values - mean) ** 2, weights=weights))

    @cached_property
    def agreement(self) -> Agreement | None:
        """Pearson's test, pooling neighbours until each bin expects five; None under two bins."""
        if self.reference.chances is None:
            return None
        expected = self.reference.chances * self.kept
        counts = self.counts
        if self.question.kind is not Kind.NUMBER:  # Categories have no neighbours: pool the rare.
            order = np.argsort(expected, kind="stable")
            expected = expected[order]
            counts = counts[order]
        starts = [0]
        pooled = 0.0
        for row, amount in enumerate(expected.tolist(), 1):
            pooled += amount
            if pooled >= _FEWEST_EXPECTED:
                starts.append(row)
                pooled = 0.0
        starts.pop()  # What is left over joins the last full bin.
        if len(starts) < 2:
            return None
        expected = np.add.reduceat(expected, starts)
        counts = np.add.reduceat(counts, starts)
        statistic = float(((counts - expected) ** 2 / expected).sum())
        return Agreement(statistic, len(starts) - 1, chi_square_tail(statistic, len(starts) - 1))
