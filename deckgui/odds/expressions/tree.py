"""The bound question: a tree of integer arithmetic and tests, evaluated over arrays.

Inside a function's brackets an expression has an entry for each card; outside, for each deal.
`active` marks the entries that matter. `and`, `or`, `if` and conditions narrow it, which is how
`n > 0 and total / n > 5` avoids dividing by zero.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, TypeAlias

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.odds.expressions.measure import Environment, Measure
from deckgui.odds.expressions.tracker import Interval

# Two such numbers can be added within 64 bits.
LARGEST = 10**18
# Repeating a test over piles, or adding quotients, makes a tree far larger than its text.
MAX_NODES = 20_000
# Picking out the undecided deals pays once they are this few.
_NARROW_BELOW = 0.2

Limits: TypeAlias = Mapping[Measure, Interval | None]

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "max": np.maximum,
    "min": np.minimum,
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def check_nodes(count: int) -> None:
    """Raise InputError if a tree of this many nodes is too large to evaluate."""
    if count > MAX_NODES:
        raise InputError("This is too involved to work out; ask it in smaller parts.")


class CardEnvironment(Environment):
    """The environment inside a function's brackets. `deals` reads any measures nested there."""

    def __init__(self, cards: Array, deals: Environment | None = None) -> None:
        self.cards = cards
        self._deals = deals

    def reading(self, measure: Measure, active: Any = True) -> Array:
        assert self._deals is not None
        return self._deals.reading(measure, _active_deals(active, self.cards))


def _active_deals(active: Any, cards: Array) -> Any:
    return True if active is True else np.broadcast_to(active, cards.shape).any(axis=0)


def _within(active: Any, chosen: Any) -> Any:
    return chosen if active is True else chosen & active


@dataclass(frozen=True, eq=False, kw_only=True)
class Expression:
    """A node of the tree. Nodes are immutable, and compare by identity."""

    parts: tuple[Expression, ...] = ()
    # No value that it takes is larger in magnitude.
    bound: int = 1
    nodes: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "nodes", 1 + sum(part.nodes for part in self.parts))
        if self.bound > LARGEST:
            raise InputError("The numbers here could pass 18 digits, which is the limit.")
        check_nodes(self.nodes)

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        """Return its values, as an array or as a scalar that stands for all entries."""
        raise NotImplementedError

    def interval(self, limits: Limits) -> Interval:
        """Return the least and the most that it can come to, given those of its measures."""
        return -self.bound, self.bound

    def walk(self) -> Iterator[Expression]:
        waiting: list[Expression] = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(reversed(node.parts))

    def contains(self, *kinds: type[Expression]) -> bool:
        return any(isinstance(node, kinds) for node in self.walk())

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        """The measures that it reads, nested ones too."""
        outer = [node.measure for node in self.walk() if isinstance(node, Measured)]
        return tuple(dict.fromkeys(m for measure in outer for m in (measure, *measure.inner)))

    @cached_property
    def can_fail(self) -> bool:
        """Whether evaluating it can raise InputError, by dividing by zero."""
        return self.contains(Checked) or any(measure.can_fail for measure in self.measures)

    @cached_property
    def looks_back(self) -> int:
        """How many earlier cards it needs, by nesting `previous`."""
        deepest = max((part.looks_back for part in self.parts), default=0)
        return deepest + isinstance(self, Previous)

    @property
    def varies_by_card(self) -> bool:
        return self.contains(PerCard, Place, Previous)

    @property
    def is_of_the_card_alone(self) -> bool:
        return not self.contains(Place, Previous, Measured)


@dataclass(frozen=True, eq=False, kw_only=True)
class Constant(Expression):
    value: int

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        return np.bool_(self.value) if isinstance(self.value, bool) else self.value

    def interval(self, limits: Limits) -> Interval:
        return int(self.value), int(self.value)


@dataclass(frozen=True, eq=False, kw_only=True)
class PerCard(Expression):
    """The card's entry in `values`, which has one for each card in play."""

    values: Array

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        return self.values.take(env.cards)


@dataclass(frozen=True, eq=False, kw_only=True)
class Place(Expression):
    """The card's place in the selection, from 1."""

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        return np.arange(1, len(env.cards) + 1)[:, None]


@dataclass(frozen=True, eq=False, kw_only=True)
class Previous(Expression):
    """Its part's value for the card before. On the first card that is junk, so guard it."""

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        shape = env.cards.shape
        earlier = np.roll(np.broadcast_to(active, shape), -1, axis=0)
        values = self.parts[0].evaluate(env, earlier)
        return np.roll(np.broadcast_to(values, shape), 1, axis=0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Measured(Expression):
    """A measure's reading."""

    measure: Measure

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        return env.reading(self.measure, active)

    def interval(self, limits: Limits) -> Interval:
        return limits.get(self.measure) or super().interval(limits)


@dataclass(frozen=True, eq=False, kw_only=True)
class Arithmetic(Expression):
    """Its parts combined from the left, with a sign between each two."""

    signs: tuple[str, ...]

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        values = (np.asarray(part.evaluate(env, active), np.int64) for part in self.parts)
        result = next(values)
        for sign, operand in zip(self.signs, values, strict=True):
            result = _ARITHMETIC[sign](result, operand)
        return result

    def interval(self, limits: Limits) -> Interval:
        if {"//", "%"} & set(self.signs):
            return super().interval(limits)
        low, high = self.parts[0].interval(limits)
        for sign, part in zip(self.signs, self.parts[1:], strict=True):
            # Each of these signs is at its extremes where its operands are.
            ends = [np.asarray(end, np.int64) for end in part.interval(limits)]
            corners = [_ARITHMETIC[sign](own, end) for own in (low, high) for end in ends]
            low, high = reduce(np.minimum, corners), reduce(np.maximum, corners)
        return low, high


@dataclass(frozen=True, eq=False, kw_only=True)
class Checked(Expression):
    """Its part's value, which raises InputError if it is 0 in any active entry."""

    message: str
    field: str
    span: tuple[int, int]

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        values = self.parts[0].evaluate(env, active)
        if np.any((values == 0) & active):
            raise InputError(self.message, self.field, self.span)
        return np.where(values == 0, 1, values)


@dataclass(frozen=True, eq=False, kw_only=True)
class Conditional(Expression):
    """If-then-else. Its parts are the test and the two values."""

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        test = self.parts[0].evaluate(env, active)
        values = (
            part.evaluate(env, _within(active, chosen))
            for part, chosen in zip(self.parts[1:], (test, np.logical_not(test)), strict=True)
        )
        # NumPy would force a plain integer into the other side's narrow type.
        return np.where(test, *(np.asarray(value) for value in values))


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison(Expression):
    sign: str

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        left, right = (part.evaluate(env, active) for part in self.parts)
        return np.asarray(COMPARISONS[self.sign](left, right))


@dataclass(frozen=True, eq=False, kw_only=True)
class Not(Expression):
    def evaluate(self, env: Environment, active: Any = True) -> Any:
        return np.logical_not(self.parts[0].evaluate(env, active))


@dataclass(frozen=True, eq=False, kw_only=True)
class Logic(Expression):
    """A short-circuit `and` of its parts if it `needs_all`, and else an `or`."""

    needs_all: bool

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        return self._from(0, env, active)

    def _from(self, start: int, env: Environment, active: Any) -> Any:
        result = self.parts[start].evaluate(env, active)
        for at in range(start + 1, len(self.parts)):
            undecided = _within(active, result if self.needs_all else np.logical_not(result))
            if np.ndim(undecided) and np.count_nonzero(undecided) < _NARROW_BELOW * env.width:
                deals = np.flatnonzero(undecided)
                if not len(deals):
                    return result
                if few := env.narrowed(deals):
                    result = np.array(np.broadcast_to(result, env.width))
                    result[deals] = self._from(at, few, True)
                    return result
            value = self.parts[at].evaluate(env, undecided)
            result = result & value if self.needs_all else result | value
        return result


# There is only one of each, so that they can be told by identity.
TRUE = Constant(value=True)
FALSE = Constant(value=False)


def constant(value: int) -> Constant:
    if isinstance(value, bool):
        return TRUE if value else FALSE
    return Constant(value=value, bound=abs(value))


ONE = constant(1)


def per_card(values: Sequence[int] | Array) -> PerCard:
    array = np.array(values)
    return PerCard(values=array, bound=max(abs(int(array.min())), abs(int(array.max()))))


def is_constant(expression: Expression, value: int) -> bool:
    return isinstance(expression, Constant) and expression.value == value


def combined(left: Expression, sign: str, right: Expression) -> Expression:
    """Return `left sign right`, folding constants. A divisor must be known not to be 0."""
    if isinstance(left, Constant) and isinstance(right, Constant):
        return constant(int(_ARITHMETIC[sign](int(left.value), int(right.value))))
    bounds = {"*": left.bound * right.bound, "//": left.bound, "%": right.bound}
    widest = left.bound + right.bound if sign in ("+", "-") else max(left.bound, right.bound)
    bound = bounds.get(sign, widest)
    if isinstance(left, Arithmetic):  # A long sum stays one level deep.
        return Arithmetic(parts=(*left.parts, right), signs=(*left.signs, sign), bound=bound)
    return Arithmetic(parts=(left, right), signs=(sign,), bound=bound)


def times(left: Expression, right: Expression) -> Expression:
    if is_constant(left, 1) or is_constant(right, 1):
        return left if is_constant(right, 1) else right
    return combined(left, "*", right)


def folded(sign: str, parts: Iterable[Expression]) -> Expression:
    """Return the parts combined from the left by one sign."""
    return reduce(lambda left, right: combined(left, sign, right), parts)


def compared(left: Expression, sign: str, right: Expression) -> Expression:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return constant(COMPARISONS[sign](left.value, right.value))
    return Comparison(parts=(left, right), sign=sign)


def if_else(test: Expression, then: Expression, otherwise: Expression) -> Expression:
    if isinstance(test, Constant):
        return then if test.value else otherwise
    if isinstance(then, Constant) and is_constant(otherwise, then.value):
        return then
    return Conditional(parts=(test, then, otherwise), bound=max(then.bound, otherwise.bound))


def inverted(test: Expression) -> Expression:
    return constant(not test.value) if isinstance(test, Constant) else Not(parts=(test,))


def _logic(tests: Iterable[Expression], needs_all: bool) -> Expression:
    parts: list[Expression] = []
    for test in tests:
        if isinstance(test, Logic) and test.needs_all == needs_all:
            parts += test.parts
        elif not is_constant(test, needs_all):
            parts.append(test)
    if len(parts) < 2:
        return parts[0] if parts else constant(needs_all)
    return Logic(parts=tuple(parts), needs_all=needs_all)


def all_of(*tests: Expression) -> Expression:
    return _logic(tests, needs_all=True)


def any_of(*tests: Expression) -> Expression:
    return _logic(tests, needs_all=False)


def past_the_first(cards: int) -> Expression:
    """Return a test that a card has at least this many cards before it."""
    return compared(Place(), ">", constant(cards)) if cards else TRUE
