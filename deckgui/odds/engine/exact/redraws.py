"""A redraw, counted as a condition: a kept hand is worth all the tries that could end on it."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate

import numpy as np

from deckgui.core.arrays import Array, sum_by_key
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.engine.exact.budget import Budget, Endless
from deckgui.odds.engine.exact.classes import needed_measures
from deckgui.odds.engine.exact.distribution import integers, product
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tree import Comparison, Constant, Expression, Measured
from deckgui.odds.model.piles import PILES_FIELD
from deckgui.odds.model.rules import MAX_STATED_REDRAWS, Redraw
from deckgui.odds.words.pile_size import Redraws

_FRACTION_COST = 10_000
_ROW_COST = 200


def ceiling(problem: Problem, measure: Measure, after_pile: int) -> int | None:
    """Return a reading past which the question and later rules see no difference, or None."""
    later = problem.relevant_piles[after_pile + 1 :]
    roots = (*problem.columns, problem.given, *(test for pile in later for test in pile.tests))
    return _ceiling_in(roots, measure)


def _ceiling_in(roots: Sequence[Expression], measure: Measure) -> int | None:
    if any(measure in each.inner for root in roots for each in root.measures):
        return None
    nodes = [node for root in roots for node in root.walk()]
    thresholds = [
        other.value
        for node in nodes
        if isinstance(node, Comparison)
        for own, other in (node.parts, node.parts[::-1])
        if isinstance(own, Measured) and own.measure == measure and isinstance(other, Constant)
    ]
    uses = sum(isinstance(node, Measured) and node.measure == measure for node in nodes)
    return max(0, max(thresholds, default=-1) + 1) if len(thresholds) == uses else None


def _most_told_apart(problem: Problem, index: int) -> float:
    """Return the number of redraws of a pile past which nothing tells a difference."""
    pile = problem.piles[index]
    assert isinstance(pile.rule, Redraw)
    ceilings: list[float] = [len(pile.bottoming.counts) - 1 if pile.bottoming else 0]
    read = (m for m in needed_measures(problem) if isinstance(m, Redraws))
    for measure in (m for m in read if m.selection.touches(index)):
        ceilings += [
            math.inf if each is None else each
            for each in (ceiling(problem, measure, index), _ceiling_in(pile.tests, measure))
        ]
    return min(max(ceilings), math.inf if pile.rule.limit is None else pile.rule.limit)


def _tries(problem: Problem, index: int, passes_after: Callable[[int], Array]) -> list[Array]:
    """Return which rows pass at each try. The last holds for any later tries."""
    most = _most_told_apart(problem, index)
    read = problem.piles[index].rule_measures
    changes = any(isinstance(m, Redraws) and m.selection.touches(index) for m in read)
    tries = [passes_after(0)]
    while len(tries) <= most and not (changes and tries[-1].all()):
        if len(tries) > MAX_STATED_REDRAWS:
            raise Endless
        tries.append(passes_after(len(tries)) if changes else tries[0])
    return tries


def _weight_factors(limit: int | None, misses: Sequence[Fraction]) -> list[Fraction]:
    """Return the factors on a hand's weight, from the chance that each try fails.

    There is one for a passing hand at each try, the last try standing for later ones too, and then
    one for a failing hand, which is kept at the limit.
    """
    *early, reach = accumulate(misses[:-1], operator.mul, initial=Fraction(1))
    miss = misses[-1]
    if limit is None:
        return [*early, reach and reach / (1 - miss), Fraction(0)]
    more = limit - len(early)
    return [*early, reach * sum(miss**redraws for redraws in range(more + 1)), reach * miss**more]


def split_by_redraws(
    problem: Problem,
    index: int,
    passes_after: Callable[[int], Array],
    weights: Array,
    origins: Array,
    budget: Budget,
) -> tuple[Array, Array, Array]:
    """Turn rows of first tries into rows of kept hands: each one's source, redraws and weight.

    `passes_after` gives whether each row passes the test after so many redraws. `origins` numbers,
    from 0, what was dealt before the pile.
    """
    pile = problem.piles[index]
    assert isinstance(pile.rule, Redraw)
    limit = pile.rule.limit
    tries = _tries(problem, index, passes_after)
    totals = sum_by_key(origins, weights)[1].tolist()
    tests = {id(passes): passes for passes in tries}
    budget.spend(len(tests) * (_FRACTION_COST * len(totals) + _ROW_COST * len(weights)))
    misses = {
        key: list(map(Fraction, sum_by_key(origins, weights * ~passes)[1].tolist(), totals))
        for key, passes in tests.items()
    }
    chances = list(zip(*(misses[id(passes)] for passes in tries), strict=True))
    for_ever = [each[-1] == 1 and all(each) for each in chances] if limit is None else []
    if any(for_ever):
        when = "" if all(for_ever) else " after some of the earlier deals"
        message = f"{quoted(pile.name)} would be redrawn for ever: no hand passes its test{when}."
        raise InputError(message, PILES_FIELD)
    distinct = {chance: at for at, chance in enumerate(dict.fromkeys(chances))}
    powers = max(len(tries), (limit or 0) + 1) + 1
    bits = powers * sum(max(c.denominator for c in each).bit_length() for each in distinct)
    rows_to_come = len(tries) * len(weights)
    budget.spend_on_one_step(
        powers * len(distinct) * _FRACTION_COST + rows_to_come * (_ROW_COST + bits // 4)
    )
    worths = [worth for chance in distinct for worth in _weight_factors(limit, chance)]
    scale = math.lcm(*(worth.denominator for worth in worths))
    factors = integers([int(worth * scale) for worth in worths]).reshape(len(distinct), -1)

    kept, kept_at = np.nonzero(np.stack(tries, axis=1))
    failed = np.flatnonzero(~tries[-1])
    rows = np.concatenate([kept, failed])
    cases = np.concatenate([kept_at, np.full(len(failed), len(tries))])
    own_factors = factors[np.array([distinct[chance] for chance in chances])[origins[rows]], cases]
    possible = np.flatnonzero(own_factors)
    rows = rows[possible]
    redraws = np.minimum(cases[possible], len(tries) - 1)
    return rows, redraws, product(weights[rows], own_factors[possible])
