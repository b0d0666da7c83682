"""A question's outcomes. Each travels through the engines as one integer, its key."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.codes import RowCodes
from deckgui.odds.expressions.tree import (
    Constant,
    Expression,
    all_of,
    compared,
    constant,
    inverted,
    times,
)
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.words.poker import hands_in_order
from deckgui.odds.words.showdown import SHOWDOWN_RESULTS
from deckgui.odds.words.split_pots import TIE, WIN, as_results, with_split_pots

Single: TypeAlias = bool | int | Fraction | str
Outcome: TypeAlias = Single | tuple[Single, ...]

MAX_OUTCOMES = 500_000
# Outcomes that are numbered one by one are far slower to sort and show.
MAX_NUMBERED_OUTCOMES = 50_000


class Outcomes:
    """The mapping between a question's outcomes and their keys.

    A lone value over a constant denominator, its `scale`, has its numerator for a key. Pairs and
    other fractions are numbered as they turn up. A lone showdown's tie has a key for each number
    of hands that can split the pot, which `shown` makes one.
    """

    def __init__(self, values: Sequence[Value], cards: CardsInPlay) -> None:
        self._values = values
        self._cards = cards
        self._codes = RowCodes()
        self.kind = values[0].kind if len(values) == 1 else Kind.JOINT
        denominator = values[0].denominator
        self.scale = (
            denominator.value if len(values) == 1 and isinstance(denominator, Constant) else None
        )
        self.columns: tuple[Expression, ...] = (values[0].expression,)
        if self.kind is Kind.SHOWDOWN:
            self.columns = (with_split_pots(values[0].expression),)
        elif self.scale is None:
            self.columns = tuple(
                part for value in values for part in (value.expression, value.denominator)
            )

    @property
    def limit(self) -> int:
        """The most outcomes that an answer may have."""
        return MAX_NUMBERED_OUTCOMES if self.scale is None else MAX_OUTCOMES

    def keys(self, columns: Sequence[Array]) -> Array:
        """Return each deal's key, from the values that `self.columns` take in it."""
        if self.scale is not None or not len(columns[0]):
            return columns[0]
        lowest_terms = []
        for numerator, denominator in zip(columns[::2], columns[1::2], strict=True):
            common = np.gcd(numerator.astype(np.int64), denominator)
            lowest_terms += [numerator // common, denominator // common]
        return self._codes.codes(lowest_terms)

    def shown(self, keys: Array) -> Array:
        """Return for each key the first that has the same outcome."""
        return as_results(keys) if self.kind is Kind.SHOWDOWN else keys

    def _numbers(self, key: int) -> list[tuple[Kind, int | Fraction]]:
        """Return the kind and the number of each value that a key stands for."""
        if self.scale == 1:
            is_split = self.kind is Kind.SHOWDOWN and key > WIN
            return [(self.kind, TIE if is_split else key)]
        row = self._codes.entries[key] if self.scale is None else (key, self.scale)
        parts = zip(self._values, row[::2], row[1::2], strict=True)
        return [(value.kind, Fraction(n, d) if n % d else n // d) for value, n, d in parts]

    def test_for(self, first: int, last: int) -> Expression:
        """Return a test that a deal's outcome is from that of one key to that of another."""
        tests = []
        ends = zip(self._values, self._numbers(first), self._numbers(last), strict=True)
        for value, (kind, low), (_, high) in ends:
            if kind is Kind.YES_NO:
                tests.append(value.expression if low else inverted(value.expression))
                continue
            for sign, end in [("==", low)] if low == high else [(">=", low), ("<=", high)]:
                left = times(value.expression, constant(end.denominator))
                right = times(value.denominator, constant(end.numerator))
                tests.append(compared(left, sign, right))
        return all_of(*tests)

    def outcome(self, key: int) -> Outcome:
        singles = [self._single(kind, number) for kind, number in self._numbers(key)]
        return tuple(singles) if self.kind is Kind.JOINT else singles[0]

    def _single(self, kind: Kind, number: int | Fraction) -> Single:
        if kind is Kind.NUMBER:
            return number
        if kind is Kind.YES_NO:
            return bool(number)
        if kind is Kind.PATTERN:
            return "-".join(map(str, self._cards.patterns.entries[int(number)])) or "0"
        if kind is Kind.TEXT:
            return self._cards.as_written[int(number)]
        names = hands_in_order(self._cards.ranking) if kind is Kind.POKER else SHOWDOWN_RESULTS
        return names[int(number)]

    def display_order(self, keys: Array) -> Array:
        """Return the indexes that put ascending keys in the order in which they are shown."""
        if self.scale is not None and self.kind is not Kind.PATTERN:
            return np.arange(len(keys))
        places = [list(map(self._place, self._numbers(key))) for key in keys.tolist()]
        return np.array(sorted(range(len(keys)), key=places.__getitem__), np.intp)

    def _place(self, part: tuple[Kind, int | Fraction]) -> Any:
        kind, number = part
        if kind is Kind.PATTERN:
            return self._cards.patterns.entries[int(number)]
        return float(number), number  # Floats are quick to compare, and the fraction settles ties.

    def sides(self, keys: Array) -> Iterator[tuple[list[Single], Array]]:
        """Yield for each side of a pair its outcomes in display order, and each key's index."""
        for parts in zip(*map(self._numbers, keys.tolist()), strict=True):
            places = {part: at for at, part in enumerate(sorted(set(parts), key=self._place))}
            yield [self._single(*part) for part in places], np.array([places[p] for p in parts])

    def numbers(self, keys: Array) -> Array:
        """Return the keys' outcomes as floats. They must be numbers."""
        if self.scale is not None:
            return np.asarray(keys / self.scale)
        rows = (self._codes.entries[key] for key in keys.tolist())
        return np.array([numerator / denominator for numerator, denominator in rows])
