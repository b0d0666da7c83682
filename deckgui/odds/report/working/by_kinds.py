"""Formulas for a test of how many cards of some kinds lie in some places.

The test is a table over the amounts of its sums. Along each sum, one amount may be taken as the
default and the others as corrections to it. No defaults give a plain sum of cases; defaults that
pass give a complement; several give inclusion and exclusion. The shortest is kept.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.piles import positions
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.language.question import Question
from deckgui.odds.report.working.cases import CardSum, Case, Cases, SearchBudget, possible_amounts
from deckgui.odds.report.working.counts import Rewriter, truths
from deckgui.odds.report.working.factors import FactorWriter
from deckgui.odds.report.working.formula import (
    MOST_TERMS,
    NoFormula,
    Product,
    gathered,
    length,
    whole,
)

_MOST_SUMS = 10
_LARGEST_TABLE = 60_000
# Below this, each sum may have a default of its own.
_SMALL_TABLE = 3000
_MOST_MIXED_SUMS = 3
_MOST_CORRECTIONS = 700
# Before those that count the same are gathered.
_MOST_CASES = 40
# To beat a formula, more cases than this for each of its terms would seldom gather enough.
_MOST_GATHERED = 4

Defaults = tuple[int | None, ...]


def by_kinds(question: Question, test: Expression, *, replaces: bool) -> list[Product]:
    """Return the shortest sum for a test's chance, or raise NoFormula."""
    return _Derivation(question, Rewriter(question.piles).as_sums(test), replaces).shortest()


def _is_plain(defaults: Defaults) -> bool:
    return set(defaults) in ({None}, {0})


class _Derivation:
    def __init__(self, question: Question, test: Expression, replaces: bool) -> None:
        if not 0 < len(test.measures) <= _MOST_SUMS:
            raise NoFormula
        self._question = question
        self._replaces = replaces
        self._budget = SearchBudget()
        self._writer = FactorWriter(question, replaces=replaces)
        self._cases: dict[tuple[int, ...], Cases] = {}
        self._sums = []
        known_parts = []
        for measure in test.measures:
            read = positions(measure.selection, question.piles)
            known = {
                (pile, place): question.piles[pile].known[place]
                for pile, place in read
                if place < len(question.piles[pile].known)
            }
            self._sums.append(CardSum(np.array(measure.values), frozenset(read) - set(known)))
            known_parts.append(sum(measure.values[card] for card in known.values()))
        self._amounts = [
            possible_amounts(each, question.pool, replaces=replaces) for each in self._sums
        ]
        shape = [len(amounts) for amounts in self._amounts]
        if math.prod(shape) > _LARGEST_TABLE:
            raise NoFormula
        grids = zip(np.meshgrid(*self._amounts, indexing="ij"), known_parts, strict=True)
        readings = dict(zip(test.measures, (g.ravel() + part for g, part in grids), strict=True))
        self._passes = truths(test, readings, math.prod(shape)).reshape(shape).astype(np.int16)

    def shortest(self) -> list[Product]:
        options = [(defaults, self._corrections(defaults)) for defaults in self._defaults()]
        # The budget may run out, so the plain ones go first.
        options.sort(key=lambda each: (not _is_plain(each[0]), np.count_nonzero(each[1])))
        found: list[list[Product]] = []
        for defaults, weights in options:
            most = min([_MOST_CASES, *(_MOST_GATHERED * len(terms) for terms in found)])
            if np.count_nonzero(weights) <= _MOST_CORRECTIONS:
                with suppress(NoFormula):
                    found.append(self._terms(defaults, weights, most))
        if not found:
            raise NoFormula
        return min(found, key=length)

    def _defaults(self) -> Iterator[Defaults]:
        """Yield the sets of defaults to try, as indices into each sum's amounts."""
        sizes = self._passes.shape
        choices = [(0, None, size - 1, 1) if size > 1 else (0,) * 4 for size in sizes]
        if len(frozenset().union(*(each.positions for each in self._sums))) == 1:
            # One card is taught by the addition rule, though a complement may be shorter.
            yield from ((default,) * len(sizes) for default in (0, None))
            return
        is_small = len(sizes) <= _MOST_MIXED_SUMS and self._passes.size <= _SMALL_TABLE
        yield from dict.fromkeys(product(*choices) if is_small else zip(*choices, strict=True))

    def _corrections(self, defaults: Defaults) -> Array:
        """Return each cell's weight. At a default, it is for the cases with any such sum."""
        weights = self._passes.copy()
        for axis, default in enumerate(defaults):
            if default is not None:
                along = np.moveaxis(weights, axis, 0)
                usual = along[default].copy()
                along -= usual
                along[default] = usual
        return weights

    def _terms(self, defaults: Defaults, weights: Array, most_cases: int) -> list[Product]:
        cases: list[tuple[tuple[int, ...], int, Case]] = []
        for places in np.argwhere(weights).tolist():
            indices = tuple(n for n, place in enumerate(places) if place != defaults[n])
            amounts = [int(self._amounts[n][places[n]]) for n in indices]
            for case in self._cases_of(indices).giving(amounts) if indices else [()]:
                cases.append((indices, int(weights[tuple(places)]), case))
                if len(cases) > most_cases:
                    raise NoFormula
        cases.sort(key=lambda each: (len(each[0]), each[1] < 0, each[0]))
        terms = [self._term(*each) for each in cases]
        # For one card, 26/52 + 26/52 says more than twice 26/52.
        is_few_draws = len(terms) <= 3 and all(len(term.factors) <= 1 for term in terms)
        terms = terms if is_few_draws else gathered(terms)
        if not terms or terms[0].sign < 0 or not all(term.factors for term in terms[1:]):
            raise NoFormula
        if length(terms)[0] > MOST_TERMS + 0.5:
            raise NoFormula
        return terms

    def _term(self, indices: Sequence[int], weight: int, case: Case) -> Product:
        self._budget.spend(5 + self._question.pool // 100)
        factors = self._writer.factors(case, [self._sums[n] for n in indices])
        if abs(weight) > 1:
            factors = (whole(abs(weight), f"{abs(weight)} times over"), *factors)
        return Product(factors, 1 if weight > 0 else -1)

    def _cases_of(self, indices: tuple[int, ...]) -> Cases:
        if indices not in self._cases:
            self._cases[indices] = Cases(
                [self._sums[n] for n in indices],
                self._question.pool,
                replaces=self._replaces,
                budget=self._budget,
            )
        return self._cases[indices]
