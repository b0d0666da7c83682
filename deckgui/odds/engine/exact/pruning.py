"""Deciding tests before a deal is complete, so that rows can forget what led to the decision.

Once North's points pass 17, nothing more of either hand matters to a notrump question, and all
such rows merge. Each comparison gets a column that is open, failed or passed.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import State, Tracker
from deckgui.odds.expressions.tree import (
    COMPARISONS,
    Comparison,
    Conditional,
    Constant,
    Expression,
    Limits,
    Logic,
    Measured,
    Not,
    compared,
    constant,
)

# In this order, `and` is a minimum, `or` a maximum and `not` a negation.
FAILED, OPEN, PASSED = -1, 0, 1
# Below this, deciding costs more than the rows that it saves.
FEWEST_ROWS = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class _Decision(Measure):
    """Stands for a comparison's column in the rewritten question."""

    number: int


def _is_leaf(node: Expression) -> bool:
    """Whether it is a comparison that reads the deal, and holds no other comparison."""
    is_comparison = isinstance(node, Comparison) and bool(node.measures)
    return is_comparison and not any(part.contains(Comparison) for part in node.parts)


def _is_decidable(node: Expression) -> bool:
    if isinstance(node, Logic | Not):
        return all(map(_is_decidable, node.parts))
    return _is_leaf(node)


class Pruner:
    """Decides the tests within `roots` early, and drops the rows on which `condition` fails."""

    def __init__(
        self,
        roots: Sequence[Expression],
        condition: Expression | None,
        trackers: Mapping[Measure, Tracker],
    ) -> None:
        self._condition = condition
        self._trackers = trackers
        self._tests: list[Expression] = []
        # The measures that are read outside any decidable test, and so are never forgotten.
        self._read_in_full: set[Measure] = set()
        # Forgetting could hide a division by zero, or make one up.
        if not any(root.can_fail for root in roots):
            for root in roots:
                self._find_tests(root)
        self._uses = Counter(node for test in self._tests for node in test.walk())
        self._tests = list(dict.fromkeys(self._tests))
        self._leaves = [node for node in self._uses if _is_leaf(node)]
        self._started = False

    def _find_tests(self, node: Expression) -> None:
        if _is_decidable(node):
            self._tests.append(node)
        elif isinstance(node, Measured):
            self._read_in_full.add(node.measure)
        else:
            for part in node.parts:
                self._find_tests(part)

    def wants(self, rows: int) -> bool:
        """Whether to prune at this step. Once begun it goes on, to keep decided rows clear."""
        return bool(self._leaves) and (self._started or rows >= FEWEST_ROWS)

    def cost(self) -> int:
        """Return the work of one pruning, in columns."""
        return 3 * len(self._leaves)

    def prune(self, state: State, rows: int, limits: Limits) -> Array | None:
        """Decide what the changed measures' `limits` allow. Return the rows to keep, or None."""
        self._started = True
        for leaf in self._leaves:
            status = state.setdefault(leaf, np.zeros(rows, np.int8))
            if any(measure in limits for measure in leaf.measures):
                state[leaf] = np.where(status == OPEN, self._decide(leaf, state, limits), status)
        statuses = {test: self._status(test, state) for test in self._tests}
        for test, status in statuses.items():
            self._settle(test, state, status)
        self._forget(state)
        if self._condition in statuses:
            return np.flatnonzero(statuses[self._condition] != FAILED)
        return None

    def _decide(self, leaf: Expression, state: State, limits: Limits) -> Array:
        """Return a comparison's status in each row, by interval arithmetic."""
        assert isinstance(leaf, Comparison)
        left, right = leaf.parts
        low, high = left.interval(limits)
        least, most = right.interval(limits)
        if leaf.sign == "==":
            passed = (low == high) & (least == most) & (low == least)
            failed = (high < least) | (low > most)
            if (
                isinstance(left, Measured)
                and isinstance(right, Constant)
                and left.measure in limits
            ):
                possible = self._trackers[left.measure].may_equal(state, right.value)
                failed = failed | np.logical_not(possible)
        else:
            compare = COMPARISONS[leaf.sign]
            corners = compare(low, most), compare(high, least)
            passed = np.logical_and(*corners)
            failed = ~np.logical_or(*corners)
        return np.asarray(passed, np.int8) - np.asarray(failed, np.int8)

    def _status(self, test: Expression, state: State) -> Array:
        if isinstance(test, Not):
            return -self._status(test.parts[0], state)
        if isinstance(test, Logic):
            join = np.minimum if test.needs_all else np.maximum
            return np.asarray(join.reduce([self._status(part, state) for part in test.parts]))
        return state[test]

    def _settle(self, test: Expression, state: State, status: Array) -> None:
        """Hand a decided test's status down, so that rows agree however they came to it."""
        if self._uses[test] > 1:  # Elsewhere its true value may still matter.
            return
        if isinstance(test, Not):
            self._settle(test.parts[0], state, -status)
        elif isinstance(test, Logic):
            for part in test.parts:
                own = np.where(status == OPEN, self._status(part, state), status)
                self._settle(part, state, own)
        else:
            state[test] = status

    def _forget(self, state: State) -> None:
        """Zero a tracker's columns in the rows where no open comparison reads its measure."""
        for measure, tracker in self._trackers.items():
            if measure not in self._read_in_full:
                leaves = (leaf for leaf in self._leaves if measure in leaf.measures)
                matters = np.logical_or.reduce([state[leaf] == OPEN for leaf in leaves])
                for key in tracker.columns(state):
                    state[key] = state[key] * matters

    def _decisions(self) -> Iterator[tuple[Expression, Measure]]:
        for number, leaf in enumerate(self._leaves if self._started else ()):
            yield leaf, _Decision(leaf.measures[0].selection, number=number)

    def readings(self, state: State) -> dict[Measure, Array]:
        """Return the readings that a `rewritten` expression needs, beside the trackers' own."""
        return {decision: state[leaf] for leaf, decision in self._decisions()}

    def rewritten(self, root: Expression) -> Expression:
        """Return the expression with each comparison replaced by any early decision of it."""
        decisions = dict(self._decisions())

        def rewrite(node: Expression) -> Expression:
            if node in decisions:
                status = Measured(measure=decisions[node])
                is_open = compared(status, "==", constant(OPEN))
                return Conditional(parts=(is_open, node, compared(status, "==", constant(PASSED))))
            return replace(node, parts=tuple(map(rewrite, node.parts))) if node.parts else node

        return rewrite(root) if decisions else root
