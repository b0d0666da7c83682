"""A redraw, counted as a condition: a kept hand is worth all the tries that could end on it."""

import math
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array, sum_by_key
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.engine.exact.budget import Budget, Endless
from deckgui.odds.engine.exact.classes import needed_measures
from deckgui.odds.engine.exact.distribution import integers, product
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tree import Comparison, Constant, Measured
from deckgui.odds.model.piles import PILES_FIELD
from deckgui.odds.model.rules import MAX_STATED_REDRAWS, Redraw
from deckgui.odds.words.pile_size import Redraws

_FRACTION_COST = 10_000
_ROW_COST = 200


def ceiling(problem: Problem, measure: Measure, after_pile: int) -> int | None:
    """Return a reading past which the question and later rules see no difference, or None."""
    later = problem.relevant_piles[after_pile + 1 :]
    roots = (*problem.columns, problem.given, *(test for pile in later for test in pile.tests))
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


def _most_told_apart(problem: Problem, index: int, limit: int | None) -> int:
    """Return the number of redraws of a pile past which no measure tells a difference."""
    read = (m for m in needed_measures(problem) if isinstance(m, Redraws))
    ceilings = [ceiling(problem, m, index) for m in read if m.selection.touches(index)]
    most = max((math.inf if each is None else each for each in ceilings), default=0)
    if limit is None and most > MAX_STATED_REDRAWS:
        raise Endless
    return int(most if limit is None else min(most, limit))


def _weight_factors(limit: int | None, miss: Fraction, most: int) -> list[Fraction]:
    """Return the factors on a hand's weight, where `miss` is the chance that a try fails.

    There is one for a passing hand after each number of redraws from 0 to "`most` or more", and a
    last one for a failing hand, which is kept at the limit.
    """
    early = [miss**redraws for redraws in range(most)]
    if limit is not None:
        late = sum((miss**redraws for redraws in range(most, limit + 1)), Fraction(0))
        return [*early, late, miss**limit]
    return [*early, miss**most / (1 - miss), Fraction(0)]


def split_by_redraws(
    problem: Problem, index: int, passes: Array, weights: Array, origins: Array, budget: Budget
) -> tuple[Array, Array, Array]:
    """Turn rows of first tries into rows of kept hands: each one's source, redraws and weight.

    `origins` numbers, from 0, what was dealt before the pile.
    """
    pile = problem.piles[index]
    assert isinstance(pile.rule, Redraw)
    limit = pile.rule.limit
    most = _most_told_apart(problem, index, limit)
    totals = sum_by_key(origins, weights)[1].tolist()
    misses = sum_by_key(origins, weights * ~passes)[1].tolist()
    budget.spend(_FRACTION_COST * len(totals))
    chances = [Fraction(miss, total) for miss, total in zip(misses, totals, strict=True)]
    if limit is None and 1 in chances:
        when = "" if min(chances) == 1 else " after some of the earlier deals"
        message = f"{quoted(pile.name)} would be redrawn for ever: no hand passes its test{when}."
        raise InputError(message, PILES_FIELD)
    distinct = {chance: at for at, chance in enumerate(dict.fromkeys(chances))}
    tries = max(most, limit or 0) + 2
    bits = tries * sum(chance.denominator.bit_length() for chance in distinct)
    rows_to_come = (most + 1) * len(weights)
    budget.spend_on_one_step(
        tries * len(distinct) * _FRACTION_COST + rows_to_come * (_ROW_COST + bits // 4)
    )
    worths = [worth for chance in distinct for worth in _weight_factors(limit, chance, most)]
    scale = math.lcm(*(worth.denominator for worth in worths))
    factors = integers([int(worth * scale) for worth in worths]).reshape(len(distinct), most + 2)

    kept, failed = np.flatnonzero(passes), np.flatnonzero(~passes)
    rows = np.concatenate([np.repeat(kept, most + 1), failed])
    cases = np.concatenate(
        [np.tile(np.arange(most + 1), len(kept)), np.full(len(failed), most + 1)]
    )
    own_factors = factors[np.array([distinct[chance] for chance in chances])[origins[rows]], cases]
    possible = np.flatnonzero(own_factors)
    rows = rows[possible]
    return rows, np.minimum(cases[possible], most), product(weights[rows], own_factors[possible])
