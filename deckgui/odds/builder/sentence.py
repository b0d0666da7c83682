"""What a sentence is made of. Signs, words and constants are spelt as in the question language."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeAlias

BETWEEN = "between"


class Joiner(Enum):
    AND = "and"
    OR = "or"

    @property
    def other(self) -> "Joiner":
        return Joiner.OR if self is Joiner.AND else Joiner.AND


class Over(Enum):
    ONE = "one"
    EACH = "all"
    SOME = "any"
    # The one that the clause before is about, among several.
    SAME = "same"


class Asks(Enum):
    COUNT = "count"
    POINTS = "hcp"
    SIZE = "size"
    REDRAWS = "redraws"
    DISTINCT = "distinct"
    ALIKE = "alike"
    RUN = "run"
    SUM = "sum"
    MEAN = "mean"
    MAX = "max"
    MIN = "min"
    FIRST = "first"
    PATTERN = "pattern"
    POKER = "poker"
    SHOWDOWN = "showdown"
    BLACKJACK = "blackjack"
    CRIBBAGE = "cribbage"
    BALANCED = "balanced"
    IS = "is a"  # No word of the language: it asks whether one card is of a kind.

    @property
    def family(self) -> "Asks":
        """All that read "has 3 of something" go with COUNT."""
        return Asks.COUNT if self in _COUNTED else self


_COUNTED = (Asks.POINTS, Asks.SIZE, Asks.REDRAWS, Asks.DISTINCT, Asks.ALIKE, Asks.RUN)
OF_NUMBERS = (Asks.SUM, Asks.MEAN, Asks.MAX, Asks.MIN, Asks.RUN)
OF_COLUMNS = (*OF_NUMBERS, Asks.DISTINCT, Asks.ALIKE, Asks.PATTERN)
YES_OR_NO = (Asks.BALANCED, Asks.IS)


@dataclass(frozen=True)
class Whose:
    """Piles added together or, with a `card` from 1, one card of them.

    With no `names` it is the pile that goes without saying or, `over` several, every pile.
    """

    names: tuple[str, ...] = ()
    card: int = 0
    over: Over = Over.ONE


@dataclass(frozen=True)
class Trait:
    """A word that tests a card or, with a `sign`, a column compared with any of some values."""

    word: str
    sign: str = ""
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Measure:
    """`traits`, joined by `joiner`, choose the cards. `rivals` are a showdown's."""

    asks: Asks
    column: str = ""
    traits: tuple[Trait, ...] = ()
    joiner: Joiner = Joiner.AND
    rivals: Whose | None = None


@dataclass(frozen=True)
class Shown:
    whose: Whose
    measure: Measure


@dataclass(frozen=True)
class Clause:
    """A yes-or-no measure has no `values`, and is denied by the sign `!=`."""

    whose: Whose
    measure: Measure
    sign: str = "=="
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Typed:
    """Text that drop-downs cannot say, as it was written."""

    text: str


Part: TypeAlias = Clause | Typed


@dataclass(frozen=True)
class Joined:
    """A test. Where its joiners differ, `outer` parts the groups that the other one makes."""

    parts: tuple[Part, ...]
    joiners: tuple[Joiner, ...] = ()
    outer: Joiner = Joiner.AND

    @property
    def is_mixed(self) -> bool:
        return len(set(self.joiners)) > 1

    @property
    def groups(self) -> list[range]:
        """The places of the parts that stand together: all of them, unless it is mixed."""
        cuts = [at for at, joiner in enumerate(self.joiners, 1) if joiner is self.outer]
        starts = [0, *cuts] if self.is_mixed else [0]
        return list(map(range, starts, [*starts[1:], len(self.parts)]))

    def over(self, at: int) -> Over:
        part = self.parts[at]
        return part.whose.over if isinstance(part, Clause) else Over.ONE

    def may_say_same(self, at: int) -> bool:
        """It follows a clause over several piles, and no bracket comes between the two."""
        if not at or self.over(at - 1) is Over.ONE:
            return False
        before, own = (next(g for g in self.groups if place in g) for place in (at - 1, at))
        return before == own or len(before) == len(own) == 1

    def meant(self, at: int) -> Whose:
        """The piles of a clause, with "the same" looked up."""
        part = self.parts[at]
        if not isinstance(part, Clause):
            return Whose()
        return self.meant(at - 1) if part.whose.over is Over.SAME else part.whose

    def with_part(self, at: int, part: Part) -> "Joined":
        return replace(self, parts=(*self.parts[:at], part, *self.parts[at + 1 :]))


Single: TypeAlias = Joined | Shown | Typed


@dataclass(frozen=True)
class Paired:
    """A two-way table."""

    down: Single
    across: Single


@dataclass(frozen=True)
class Sentence:
    """The chance of a test, or else the spread of some value."""

    asked: Single | Paired
    given: Joined | None = None
