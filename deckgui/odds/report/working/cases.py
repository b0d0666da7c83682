"""The cases in which some sums come to given amounts: how many cards of each kind lie where."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.engine.exact.segments import Position
from deckgui.odds.report.working.formula import NoFormula

_MOST_KINDS = 16
# Some tens of milliseconds.
_MOST_STEPS = 8000

# A kind of card is what each sum counts for it. A sum that has nothing more to read is None.
CardKind = tuple[int | None, ...]


@dataclass(frozen=True, eq=False)
class CardSum:
    """A sum of the cards' `values` over some `positions` that are still to be drawn."""

    values: Array
    positions: frozenset[Position]


@dataclass(frozen=True)
class Draw:
    """How many cards of each kind some positions take, and how many there were to take from."""

    positions: tuple[Position, ...]
    taken: dict[CardKind, int]
    among: dict[CardKind, int]


Case = tuple[Draw, ...]
# A sum's index, the least and most that one card adds to it, and the same for all later stages.
_Reach = tuple[int, int, int, int, int]


@dataclass(frozen=True)
class _Stock:
    """The cards that one stage draws from. The lists go by `kinds`."""

    among: Counter[CardKind]
    kinds: list[CardKind]
    cards: list[int]
    # What one card adds to each sum.
    adds: list[list[int]]
    # With the kinds from this one on, and lastly with none.
    reach: list[list[_Reach]]


class SearchBudget:
    """The steps left to a search for a formula, which gives up with NoFormula."""

    def __init__(self) -> None:
        self._left = _MOST_STEPS

    def spend(self, steps: int = 1) -> None:
        self._left -= steps
        if self._left < 0:
            raise NoFormula


class Cases:
    """Finds the cases in which some sums come to given amounts.

    Positions that the same sums read are dealt together, from the kinds that still matter.
    """

    def __init__(
        self, sums: Sequence[CardSum], pool: int, *, replaces: bool, budget: SearchBudget
    ) -> None:
        self._sums = sums
        self._pool = pool
        self._replaces = replaces
        self._budget = budget
        self._stocks: dict[tuple[object, ...], _Stock] = {}
        groups: dict[tuple[bool, ...], list[Position]] = {}
        for position in sorted(frozenset[Position]().union(*(each.positions for each in sums))):
            readers = tuple(position in each.positions for each in sums)
            groups.setdefault(readers, []).append(position)
        self._readers = list(groups)
        self._positions = [tuple(positions) for positions in groups.values()]
        self._ends = [(int(t.values[:pool].min()), int(t.values[:pool].max())) for t in sums]
        budget.spend(10 + pool // 20 + sum(map(len, self._positions)) // 4)

    @cached_property
    def _kinds(self) -> Counter[CardKind]:
        columns = (each.values[: self._pool].tolist() for each in self._sums)
        kinds = Counter[CardKind](zip(*columns, strict=True))
        if len(kinds) > _MOST_KINDS:
            raise NoFormula
        return kinds

    def giving(self, amounts: Sequence[int]) -> Iterator[Case]:
        return self._from(0, self._kinds, list(amounts))

    def _from(self, stage: int, left: Counter[CardKind], wanted: list[int]) -> Iterator[Case]:
        if stage == len(self._positions):
            yield ()
            return
        key = stage, *left.items()
        if key not in self._stocks:
            self._stocks[key] = self._stock(stage, left)
        stock = self._stocks[key]
        positions = self._positions[stage]
        for takes, still in self._share_out(stock, 0, len(positions), wanted):
            taken = dict(zip(stock.kinds, takes, strict=True))
            after = left if self._replaces else stock.among - Counter(taken)
            for others in self._from(stage + 1, after, still):
                yield Draw(positions, taken, dict(stock.among)), *others

    def _stock(self, stage: int, left: Counter[CardKind]) -> _Stock:
        later = [0] * len(self._sums)
        for readers, positions in zip(
            self._readers[stage + 1 :], self._positions[stage + 1 :], strict=True
        ):
            later = [n + len(positions) * reads for n, reads in zip(later, readers, strict=True)]
        readers = self._readers[stage]
        matters = [
            reads or (more > 0 and not self._replaces)
            for reads, more in zip(readers, later, strict=True)
        ]
        among = Counter[CardKind]()
        for kind, cards in left.items():
            among[tuple(v if m else None for v, m in zip(kind, matters, strict=True))] += cards
        kinds = sorted(+among, key=lambda kind: [-(value or 0) for value in kind])
        adds = [[(v or 0) * reads for v, reads in zip(k, readers, strict=True)] for k in kinds]
        reach: list[list[_Reach]] = [[] for _ in range(len(kinds) + 1)]
        for number in compress(range(len(readers)), readers):
            low, high = (end * later[number] for end in self._ends[number])
            values = [each[number] for each in adds]
            for at, reaches in enumerate(reach):
                rest = values[at:] or [0]
                reaches.append((number, min(rest), max(rest), low, high))
        return _Stock(+among, kinds, [among[kind] for kind in kinds], adds, reach)

    def _share_out(
        self, stock: _Stock, at: int, room: int, wanted: list[int]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Yield how many to take of each kind from `at` on, and what is then still wanted."""
        self._budget.spend()
        for number, least, most, low, high in stock.reach[at]:
            if not low + room * least <= wanted[number] <= high + room * most:
                return
        if at == len(stock.kinds):
            yield [], wanted
            return
        own, *others = [room] * (len(stock.kinds) - at) if self._replaces else stock.cards[at:]
        for take in range(max(0, room - sum(others)), min(room, own) + 1):
            rest = [amount - take * add for amount, add in zip(wanted, stock.adds[at], strict=True)]
            for takes, still in self._share_out(stock, at + 1, room - take, rest):
                yield [take, *takes], still


def possible_amounts(each: CardSum, pool: int, *, replaces: bool) -> Array:
    """Return all that a sum can come to, and perhaps some amounts that it cannot."""
    values = np.sort(each.values[:pool])
    size = len(each.positions)
    if not size:
        return np.zeros(1, np.int64)
    if replaces:
        low, high = size * int(values[0]), size * int(values[-1])
    else:
        low, high = int(values[:size].sum()), int(values[-size:].sum())
    step = int(np.gcd.reduce(np.diff(values))) or 1
    if (high - low) // step > _MOST_STEPS:
        raise NoFormula
    return np.arange(low, high + 1, step)
