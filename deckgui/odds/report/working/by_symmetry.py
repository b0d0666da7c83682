"""Formulas for a test that treats all ranks or all suits alike: choose groups, then cards."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.words import counted
from deckgui.odds.expressions.cards_in_play import ACE_LOW
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.piles import positions
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.language.question import Question
from deckgui.odds.report.working.counts import truths, with_likeness
from deckgui.odds.report.working.factors import every_hand, positions_named
from deckgui.odds.report.working.formula import (
    MOST_TERMS,
    Factor,
    NoFormula,
    Product,
    choose,
    length,
    raised,
    whole,
)
from deckgui.odds.report.working.nouns import Nouns
from deckgui.odds.words.groups import Alike, Distinct, Pattern
from deckgui.odds.words.poker import HAND, Poker, best_poker_hand

_MOST_SHAPES = 2000
_MOST_CARDS = 60


@dataclass(frozen=True)
class _Shape:
    """A hand's groups by size, largest first. Five ranks may be a straight, or a flush."""

    sizes: tuple[int, ...]
    is_straight: bool = False
    is_flush: bool = False


def by_symmetry(question: Question, test: Expression, *, replaces: bool) -> list[Product]:
    """Return a term for each shape of hand that passes, or 1 less those that fail."""
    test = with_likeness(test)
    if not test.measures:
        raise NoFormula
    hands = _Hands(question, test.measures, replaces)
    shapes = hands.shapes()
    readings = {measure: _readings(measure, shapes) for measure in test.measures}
    passes = truths(test, readings, len(shapes)).tolist()
    options = []
    for wanted, opening in ((True, []), (False, [Product()])):
        chosen = [shape for shape, passed in zip(shapes, passes, strict=True) if passed == wanted]
        if len(chosen) <= MOST_TERMS and (chosen or opening):
            sign = 1 if wanted else -1
            options.append([*opening, *(Product(hands.factors(shape), sign) for shape in chosen)])
    if not options:
        raise NoFormula
    return min(options, key=length)


def _splits(cards: int, groups: int, largest: int) -> Iterator[tuple[int, ...]]:
    """Yield the partitions of `cards` into at most so many groups, none above `largest`."""
    if not cards:
        yield ()
    elif groups:
        for size in range(min(cards, largest), (cards - 1) // groups, -1):
            yield from ((size, *rest) for rest in _splits(cards - size, groups - 1, size))


def _readings(measure: Measure, shapes: Sequence[_Shape]) -> Array:
    largest = np.array([shape.sizes[0] for shape in shapes])
    if isinstance(measure, Pattern):
        return np.array([measure.patterns.code(shape.sizes) for shape in shapes])
    if isinstance(measure, Distinct):
        return np.array([len(shape.sizes) for shape in shapes])
    if isinstance(measure, Alike):
        return largest
    assert isinstance(measure, Poker)
    straight = np.array([shape.is_straight for shape in shapes])
    flush = np.array([shape.is_flush for shape in shapes])
    return best_poker_hand(
        measure.ranking,
        largest=largest,
        two_groups=np.array([sum(size > 1 for size in shape.sizes) > 1 for shape in shapes]),
        straight=straight,
        flush=flush,
        straight_flush=straight & flush,
    )


class _Hands:
    """The shapes of one hand with no known cards, from groups of one size, and their counts."""

    def __init__(self, question: Question, measures: Sequence[Measure], replaces: bool) -> None:
        first = measures[0]
        if not all(isinstance(each, Pattern | Distinct | Alike | Poker) for each in measures):
            raise NoFormula
        if not first.selection.is_fixed or first.selection.most > _MOST_CARDS:
            raise NoFormula
        read = positions(first.selection, question.piles)
        sizes = Counter(first.values[: question.pool])
        is_one_grouping = all(
            each.selection == first.selection
            and len(set(zip(each.values, first.values, strict=True)))
            == len(set(each.values))
            == len(set(first.values))
            for each in measures
        )
        has_known = any(place < len(question.piles[pile].known) for pile, place in read)
        if has_known or not is_one_grouping or len(set(sizes.values())) != 1:
            raise NoFormula
        self._replaces = replaces
        self._cards = len(read)
        self._groups = len(sizes)
        self._each = question.pool // len(sizes)
        self._where = positions_named(question, read)
        self._noun = Nouns(question.cards).grouping(np.array(first.values))
        self._runs: int | None = None
        poker = next((each for each in measures if isinstance(each, Poker)), None)
        if poker and poker.wild:
            raise NoFormula
        if poker and self._cards >= HAND:
            self._runs = self._count_runs(poker, question.pool)

    def _count_runs(self, poker: Poker, pool: int) -> int:
        faces = set(zip(poker.values[:pool], poker.suits[:pool], strict=True))
        is_a_grid = len(faces) == pool and len({suit for _, suit in faces}) == self._each
        if self._cards > HAND or self._replaces or not is_a_grid:
            raise NoFormula
        ranks = {rank for rank, _ in faces}
        ranks |= {ACE_LOW} if poker.ace in ranks else set()
        return sum(ranks.issuperset(range(low, low + HAND)) for low in ranks)

    def shapes(self) -> list[_Shape]:
        largest = self._cards if self._replaces else self._each
        splits = list(islice(_splits(self._cards, self._groups, largest), _MOST_SHAPES + 1))
        if len(splits) > _MOST_SHAPES:
            raise NoFormula
        shapes = [_Shape(sizes) for sizes in splits]
        if self._runs is not None and len(splits[-1]) == HAND:
            both = (True, False)
            shapes[-1:] = [_Shape(splits[-1], run, flush) for run in both for flush in both]
        return [shape for shape in shapes if not shape.is_straight or self._runs]

    def factors(self, shape: _Shape) -> tuple[Factor, ...]:
        if self._replaces:
            return self._with_replacement(shape.sizes)
        every = every_hand(self._groups * self._each, self._cards, self._where)
        if self._runs is not None and len(shape.sizes) == HAND:
            return *self._five_ranks(shape, self._runs), every
        factors: list[Factor] = []
        for size, groups, which in self._choices(shape.sizes):
            whose = "that" if groups == 1 else "each such"
            if which.value == 1:  # There is no choice.
                whose = "the last" if groups == 1 else "each other" if factors else "each"
            else:
                factors.append(which)
            cards = f"{size} of the {counted(self._each, 'card')} of {whose} {self._noun}"
            factors.append(raised(choose(self._each, size, cards), groups))
        return *factors, every

    def _choices(self, sizes: Sequence[int]) -> Iterator[tuple[int, int, Factor]]:
        """Yield each size, how many groups have it, and the ways to choose those."""
        left = self._groups
        for size, groups in Counter(sizes).items():
            among = counted(left, f"{'other ' * (left < self._groups)}{self._noun}")
            gives = f"{counted(size, 'card')}{' each' * (groups > 1)}"
            yield size, groups, choose(left, groups, f"{groups} of the {among}, to give {gives}")
            left -= groups

    def _with_replacement(self, sizes: Sequence[int]) -> tuple[Factor, ...]:
        factors = [which for _, _, which in self._choices(sizes)]
        orders = math.factorial(self._cards) // math.prod(map(math.factorial, sizes))
        repeats = "".join(f" / {size}!" for size in sizes if size > 1)
        if orders > 1:
            factors.append(whole(orders, f"the orders they can come in: {self._cards}!{repeats}"))
        every = whole(self._groups, f"all ways: any {self._noun} at each of {self._cards} draws")
        return *factors, replace(raised(every, self._cards), divides=True)

    def _five_ranks(self, shape: _Shape, runs: int) -> tuple[Factor, Factor]:
        suits = self._each
        ranks = whole(runs, "the runs of 5 ranks in a row")
        if not shape.is_straight:
            ranks = Factor(
                f"(C({self._groups},5) - {runs})",
                math.comb(self._groups, HAND) - runs,
                f"5 of the {self._groups} ranks, but not one of the {counted(runs, 'run')}",
            )
        if shape.is_flush:
            return ranks, choose(suits, 1, f"1 of the {counted(suits, 'suit')}, for all 5 cards")
        mixed = "a suit for each card, but not the same for all"
        return ranks, Factor(f"({suits}^5 - {suits})", suits**HAND - suits, mixed)
