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
    """The number `top` / `bottom`, or a code for a value of another kind. `bottom` is positive.

    Where `defined` fails there is no value at all, as for the fifth card of a pile of four. Where
    `present` fails the value is blank, as an empty cell is: it adds and shows as 0, but is no 0 in
    a comparison. A test of either fails. If `zero_is_none`, a test may still ask for the blank by
    that number, as `first(ace) == 0` does.
    """

    kind: Kind
    expression: Expression
    phrase: Phrase
    denominator: Expression = ONE
    defined: Expression = TRUE
    present: Expression = TRUE
    zero_is_none: bool = False
    origin: Origin = Origin.NONE
    # The heading of the column whose cell this is.
    column: str = ""

    @property
    def is_amount(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.YES_NO)

    @property
    def number(self) -> Fraction | None:
        """Set where it is a plain number."""
        top, bottom = self.expression, self.denominator
        if self.kind is Kind.NUMBER and isinstance(top, Constant) and isinstance(bottom, Constant):
            return Fraction(top.value, bottom.value)
        return None

    @property
    def is_bare_face(self) -> bool:
        """Made from a letter such as K, and from no card's rank."""
        return Origin.FACE_LETTER in self.origin and not self.origin & _RANK_LIKE

    @property
    def can_be_a_rank(self) -> bool:
        return bool(self.origin & _RANK_LIKE)

    @property
    def number_phrase(self) -> Phrase:
        said = self.phrase
        if self.kind is not Kind.YES_NO:
            return said
        if said.things and said.owner:
            return phrases.count_of(said.things, said.owner)
        return phrases.as_number(said)


_RANK_LIKE = Origin.RANK | Origin.OWN_COLUMN


def number(value: Fraction | int) -> Value:
    said = Phrase(number_text(value))
    return Value(Kind.NUMBER, constant(value.numerator), said, constant(value.denominator))


def over_common_denominator(values: Sequence[Value]) -> tuple[list[Expression], Expression]:
    """The tops of the values, once they share a bottom, and that bottom."""
    bottoms = [value.denominator for value in values]
    fixed = [bottom.value for bottom in bottoms if isinstance(bottom, Constant)]
    if len(fixed) == len(values):
        common = math.lcm(*fixed)
        pairs = zip(values, fixed, strict=True)
        return [times(value.expression, constant(common // own)) for value, own in pairs], constant(
            common
        )
    if len(values) == 2:
        left, right = values
        tops = [
            times(left.expression, right.denominator),
            times(right.expression, left.denominator),
        ]
        return tops, times(left.denominator, right.denominator)
    return over_common_denominator([with_constant_denominator(value) for value in values])


def with_constant_denominator(value: Value) -> Value:
    """Over a constant that every possible bottom divides."""
    if isinstance(value.denominator, Constant):
        return value
    if value.denominator.bound > _LARGEST_VARYING_DIVISOR:
        raise InputError("These fractions could pass 18 digits, which is the limit.")
    common = constant(math.lcm(*range(1, value.denominator.bound + 1)))
    return replace(
        value,
        expression=times(value.expression, combined(common, "//", value.denominator)),
        denominator=common,
    )


def calculated(
    left: Value, sign: str, right: Value, nonzero: Callable[[Expression], Expression]
) -> Value:
    """`nonzero` guards a divisor."""
    if sign == "*":
        top = combined(left.expression, "*", right.expression)
        bottom = times(left.denominator, right.denominator)
    elif sign == "/":
        divisor = nonzero(right.expression)
        direction = if_else(compared(divisor, "<", constant(0)), constant(-1), ONE)
        top = times(times(left.expression, right.denominator), direction)
        bottom = times(left.denominator, combined(divisor, "*", direction))
    else:
        (first, second), bottom = over_common_denominator([left, right])
        top = combined(first, sign, nonzero(second) if sign in ("//", "%") else second)
        bottom = ONE if sign == "//" else bottom
    skips_blanks = sign == "+" and Origin.PLACE not in left.origin | right.origin
    return Value(
        Kind.NUMBER,
        top,
        phrases.arithmetic(left.number_phrase, sign, right.number_phrase),
        bottom,
        defined=all_of(left.defined, right.defined),
        present=_any_present([left, right])
        if skips_blanks
        else all_of(left.present, right.present),
        origin=left.origin | right.origin,
    )


def _any_present(values: Sequence[Value]) -> Expression:
    """A sum passes over blanks, and is blank only if all but its plain numbers are."""
    varying = [value.present for value in values if value.number is None]
    return TRUE if not varying or TRUE in varying else any_of(*varying)


def extreme(values: Sequence[Value], sign: str, said: Phrase) -> Value:
    """The `max` or `min` of several, passing over blanks."""
    tops, bottom = over_common_denominator(values)
    origin = reduce(or_, (value.origin for value in values))
    present = _any_present(values)
    if sign == "max" and Origin.PLACE in origin:  # The last of several comes only if all do.
        present = all_of(*(value.present for value in values))
    beyond = constant(max(top.bound for top in tops) * (-1 if sign == "max" else 1))
    tops = [if_else(value.present, top, beyond) for value, top in zip(values, tops, strict=True)]
    top = folded(sign, [tops[0], *tops])  # Starting with a repeat makes even a lone test a number.
    has_a_constant = any(value.number is not None for value in values)
    return Value(
        Kind.POKER if values[0].kind is Kind.POKER else Kind.NUMBER,
        top if has_a_constant else if_else(present, top, constant(0)),
        said,
        bottom,
        defined=all_of(*(value.defined for value in values)),
        present=present,
        zero_is_none=all(value.zero_is_none for value in values),
        origin=origin,
    )


def negated(value: Value) -> Value:
    top = combined(constant(0), "-", value.expression)
    said = Phrase(f"minus {value.number_phrase.as_operand}")
    return replace(value, kind=Kind.NUMBER, expression=top, phrase=said, column="")


def holds(left: Value, sign: str, right: Value) -> Expression:
    (first, second), _ = over_common_denominator([left, right])
    return compared(first, sign, second)
