"""Typed values, and exact arithmetic on them: a number is one integer expression over another."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, Flag, auto
from fractions import Fraction
from functools import reduce
from operator import or_

from deckgui.core.errors import InputError
from deckgui.core.words import number_text
from deckgui.odds.expressions import phrases
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tree import (
    ONE,
    TRUE,
    Constant,
    Expression,
    all_of,
    any_of,
    combined,
    compared,
    constant,
    folded,
    if_else,
    times,
)

# The lowest common multiple of 1 to 43 has 19 digits.
_LARGEST_VARYING_DIVISOR = 42


class Kind(Enum):
    """The type of a value. Each member's own value names it in an error."""

    NUMBER = "a number"
    YES_NO = "a yes/no test"
    TEXT = "text"
    POKER = "a poker hand"
    PATTERN = "a pattern"
    SHOWDOWN = "the result of a showdown"
    JOINT = "a pair of answers"


class Origin(Flag):
    """What a number was made from, which settles the words that it can be compared with."""

    NONE = 0
    RANK = auto()
    SUIT = auto()
    OWN_COLUMN = auto()
    FACE_LETTER = auto()
    # The `value` of playing cards, which is rank × suit here and something else in most games.
    UNCLEAR_VALUE = auto()
    PLACE = auto()
    COLOUR = auto()


@dataclass(frozen=True)
class Value:
    """A bound term: its type, its expression and its read-back."""

    kind: Kind
    # A number's numerator, a test's truth, or the code of a value of another kind.
    expression: Expression
    phrase: Phrase
    # Always positive.
    denominator: Expression = ONE
    # Where this fails there is no value, as for the fifth card of four, and a test of it fails.
    defined: Expression = TRUE
    # Where this fails the value is blank, as an empty cell is. It adds and shows as 0, but a test
    # of it fails.
    present: Expression = TRUE
    # Whether a test may still ask for the blank as 0, as `first(ace) == 0` does.
    zero_is_none: bool = False
    origin: Origin = Origin.NONE
    # The heading of the column whose cell this is.
    column: str = ""

    @property
    def is_amount(self) -> bool:
        """Whether arithmetic takes it. A test counts as 1 or 0."""
        return self.kind in (Kind.NUMBER, Kind.YES_NO)

    @property
    def number(self) -> Fraction | None:
        """Its value if it is a constant number, and else None."""
        numerator, denominator = self.expression, self.denominator
        if (
            self.kind is Kind.NUMBER
            and isinstance(numerator, Constant)
            and isinstance(denominator, Constant)
        ):
            return Fraction(numerator.value, denominator.value)
        return None

    @property
    def is_bare_face(self) -> bool:
        """Whether it is made from a letter such as K, and from no card's rank."""
        return Origin.FACE_LETTER in self.origin and not self.origin & _RANK_LIKE

    @property
    def can_be_a_rank(self) -> bool:
        return bool(self.origin & _RANK_LIKE)

    @property
    def number_phrase(self) -> Phrase:
        """Its read-back where it is used as a number."""
        phrase = self.phrase
        if self.kind is not Kind.YES_NO:
            return phrase
        if phrase.things and phrase.owner:
            return replace(phrases.count_of(phrase.things, phrase.owner), counted=phrase.counted)
        return phrases.as_number(phrase)


_RANK_LIKE = Origin.RANK | Origin.OWN_COLUMN


def number(value: Fraction | int) -> Value:
    phrase = Phrase(number_text(value))
    return Value(Kind.NUMBER, constant(value.numerator), phrase, constant(value.denominator))


def over_common_denominator(values: Sequence[Value]) -> tuple[list[Expression], Expression]:
    """Return the values' numerators over a common denominator, and that denominator."""
    denominators = [value.denominator for value in values]
    fixed = [denominator.value for denominator in denominators if isinstance(denominator, Constant)]
    if len(fixed) == len(values):
        common = math.lcm(*fixed)
        pairs = zip(values, fixed, strict=True)
        numerators = [times(value.expression, constant(common // own)) for value, own in pairs]
        return numerators, constant(common)
    if len(values) == 2:
        left, right = values
        first = times(left.expression, right.denominator)
        second = times(right.expression, left.denominator)
        return [first, second], times(left.denominator, right.denominator)
    return over_common_denominator([with_constant_denominator(value) for value in values])


def with_constant_denominator(value: Value) -> Value:
    """Return the value over a constant that every possible denominator divides."""
    if isinstance(value.denominator, Constant):
        return value
    if value.denominator.bound > _LARGEST_VARYING_DIVISOR:
        raise InputError("These fractions could pass 18 digits, which is the limit.")
    common = constant(math.lcm(*range(1, value.denominator.bound + 1)))
    numerator = times(value.expression, combined(common, "//", value.denominator))
    return replace(value, expression=numerator, denominator=common)


def calculated(
    left: Value, sign: str, right: Value, nonzero: Callable[[Expression], Expression]
) -> Value:
    """Return `left sign right`, exactly. `nonzero` wraps a divisor in a check for 0."""
    if sign == "*":
        numerator = combined(left.expression, "*", right.expression)
        denominator = times(left.denominator, right.denominator)
    elif sign == "/":
        divisor = nonzero(right.expression)
        direction = if_else(compared(divisor, "<", constant(0)), constant(-1), ONE)
        numerator = times(times(left.expression, right.denominator), direction)
        denominator = times(left.denominator, combined(divisor, "*", direction))
    else:
        (first, second), denominator = over_common_denominator([left, right])
        numerator = combined(first, sign, nonzero(second) if sign in ("//", "%") else second)
        denominator = ONE if sign == "//" else denominator
    skips_blanks = sign == "+" and Origin.PLACE not in left.origin | right.origin
    return Value(
        Kind.NUMBER,
        numerator,
        phrases.arithmetic(left.number_phrase, sign, right.number_phrase),
        denominator,
        defined=all_of(left.defined, right.defined),
        present=_any_present([left, right])
        if skips_blanks
        else all_of(left.present, right.present),
        origin=left.origin | right.origin,
    )


def _any_present(values: Sequence[Value]) -> Expression:
    """Return where a sum is not blank: some value that is no plain number is present."""
    varying = [value.present for value in values if value.number is None]
    return TRUE if not varying or TRUE in varying else any_of(*varying)


def extreme(values: Sequence[Value], sign: str, phrase: Phrase) -> Value:
    """Return the "max" or "min" of several values, passing over blanks."""
    numerators, denominator = over_common_denominator(values)
    origin = reduce(or_, (value.origin for value in values))
    present = _any_present(values)
    if sign == "max" and Origin.PLACE in origin:  # The last of several comes only if all do.
        present = all_of(*(value.present for value in values))
    beyond = constant(max(each.bound for each in numerators) * (-1 if sign == "max" else 1))
    pairs = zip(values, numerators, strict=True)
    numerators = [if_else(value.present, own, beyond) for value, own in pairs]
    # Starting with a repeat makes even a lone test a number.
    numerator = folded(sign, [numerators[0], *numerators])
    has_a_constant = any(value.number is not None for value in values)
    return Value(
        Kind.POKER if values[0].kind is Kind.POKER else Kind.NUMBER,
        numerator if has_a_constant else if_else(present, numerator, constant(0)),
        phrase,
        denominator,
        defined=all_of(*(value.defined for value in values)),
        present=present,
        zero_is_none=all(value.zero_is_none for value in values),
        origin=origin,
    )


def negated(value: Value) -> Value:
    numerator = combined(constant(0), "-", value.expression)
    phrase = Phrase(f"minus {value.number_phrase.as_operand}")
    return replace(value, kind=Kind.NUMBER, expression=numerator, phrase=phrase, column="")


def holds(left: Value, sign: str, right: Value) -> Expression:
    """Return the test `left sign right`, with no regard to blanks."""
    (first, second), _ = over_common_denominator([left, right])
    return compared(first, sign, second)
