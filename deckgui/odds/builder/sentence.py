"""A question in the shape that its drop-downs have. What they cannot express stays a `Term`."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum
from typing import Literal, TypeAlias, TypeVar

from deckgui.odds.model.term import Call, Name, Negative, Number, Term

T = TypeVar("T")
Operator: TypeAlias = Literal["and", "or"]

OPERATORS: tuple[Operator, ...] = ("and", "or")
# A sign besides the language's own. It has two values, the ends of a range.
BETWEEN = "between"


class Statistic(Enum):
    """What can be measured of some cards, by its word in the language."""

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
    def family(self) -> "Statistic":
        """The statistic whose verb this one uses: COUNT for all that read "has 3 of something"."""
        is_counted = self.name in ("POINTS", "SIZE", "REDRAWS", "DISTINCT", "ALIKE", "RUN")
        return Statistic.COUNT if is_counted else self


OF_NUMBERS = (Statistic.SUM, Statistic.MEAN, Statistic.MAX, Statistic.MIN, Statistic.RUN)
OF_COLUMNS = (*OF_NUMBERS, Statistic.DISTINCT, Statistic.ALIKE, Statistic.PATTERN)
OF_FILTERS = (Statistic.COUNT, Statistic.FIRST, Statistic.IS)
YES_OR_NO = (Statistic.BALANCED, Statistic.IS)


@dataclass(frozen=True)
class Subject:
    """The cards that are measured: piles added together or, with a `card` from 1, one of theirs.

    With a `quantifier` ("all" or "any") each pile of a group is measured in turn. With no `names`
    it is the default pile or, if quantified, every player.
    """

    names: tuple[str, ...] = ()
    card: int = 0
    quantifier: str = ""


@dataclass(frozen=True)
class CardFilter:
    """A kind of card, such as `red`, or with a `sign` a column compared with any of some values."""

    word: str
    sign: str = ""
    values: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Quantity:
    """A statistic of a subject, with its arguments: a column, joined filters, or rivals."""

    subject: Subject
    statistic: Statistic
    column: str = ""
    filters: tuple[CardFilter, ...] = ()
    operator: Operator = "and"
    rivals: Subject | None = None

    def of(self, subject: Subject) -> "Quantity":
        return replace(self, subject=subject)


@dataclass(frozen=True)
class Clause:
    """A quantity compared with constants. A yes-or-no one has none, and is denied by `!=`."""

    quantity: Quantity
    sign: str = "=="
    values: tuple[Term, ...] = ()
    # It says "that same one", and so shares the subject and quantifier of the clause before.
    continues: bool = False


@dataclass(frozen=True)
class Compound:
    """A test: its parts, one to a line, with an operator between each two.

    Where the operators differ, `outer` stands between the bracketed groups that the other makes.
    """

    parts: tuple[Clause | Term, ...]
    operators: tuple[Operator, ...] = ()
    outer: Operator = "and"

    @property
    def is_mixed(self) -> bool:
        return len(set(self.operators)) > 1

    @property
    def inner(self) -> Operator:
        return "or" if self.outer == "and" else "and"

    @property
    def groups(self) -> list[range]:
        """The indexes of the parts in each group. There is one group, unless it is mixed."""
        cuts = [at for at, operator in enumerate(self.operators, 1) if operator == self.outer]
        starts = [0, *cuts] if self.is_mixed else [0]
        return list(map(range, starts, [*starts[1:], len(self.parts)]))

    def subject(self, at: int) -> Subject:
        """Return a part's subject, which for a term is the default one."""
        part = self.parts[at]
        return part.quantity.subject if isinstance(part, Clause) else Subject()

    def may_continue(self, at: int) -> bool:
        """Return whether a part follows a quantified clause, with no bracket between the two."""
        if not (at and self.subject(at - 1).quantifier):
            return False
        before, own = (next(g for g in self.groups if place in g) for place in (at - 1, at))
        return before == own or len(before) == len(own) == 1

    def with_part(self, at: int, part: Clause) -> "Compound":
        return replace(self, parts=spliced(self.parts, at, part))


# The chance of a test, or the distribution of a value.
Asked: TypeAlias = Compound | Quantity | Term


@dataclass(frozen=True)
class Sentence:
    """A question and its condition. A two-way table asks two things: its rows and its columns."""

    asked: tuple[Asked, ...]
    given: Compound | None = None


def spliced(items: tuple[T, ...], at: int, *new: T) -> tuple[T, ...]:
    """Return the items with the one at this index replaced by any number of others."""
    return (*items[:at], *new, *items[at + 1 :])


def previous(column: str) -> Term:
    """Return the term for the value of the card before, in this column."""
    return Call("previous", (Name(column),))


def number_term(number: Decimal | int | str) -> Term:
    magnitude = Number(f"{Decimal(number).copy_abs():f}")
    return Negative(magnitude) if Decimal(number) < 0 else magnitude


def number_in(term: Term) -> Decimal | None:
    """Return the value of a constant such as `3` or `-0.5`, or None for any other term."""
    match term:
        case Number(digits):
            return Decimal(digits)
        case Negative(Number(digits)):
            return Decimal(digits).copy_negate()
    return None
