"""The rules by which a pile is dealt.

`Rule` is a closed union. Code that acts on a rule matches it and ends in `assert_never`, so after
adding one here, mypy lists each place that must handle it.

A rule's test is a `Term` in a deal, and an `Expression` once the deal is bound.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar, assert_never

from deckgui.odds.model.term import Arithmetic, Call, Name, Number, Term

Test = TypeVar("Test")
Other = TypeVar("Other")

MAX_STATED_REDRAWS = 100
# A redraw with no stated limit is simulated only if one hand in so many passes.
RAREST_KEEP = 200
# At that rate, the chance of needing more is under one in 10¹⁰.
MAX_REDRAWS = 5000
# The usual numbers of cards to put on the bottom. With the second, the first mulligan is free.
EACH_REDRAW: Term = Name("redraws")
EACH_BUT_THE_FIRST: Term = Call(
    "max", (Arithmetic((EACH_REDRAW, Number("1")), ("-",)), Number("0"))
)


@dataclass(frozen=True)
class Once:
    """The pile is dealt its cards, and keeps them."""


@dataclass(frozen=True)
class Until(Generic[Test]):
    """The pile takes a card at a time until it passes the test, as a blackjack dealer does."""

    test: Test


@dataclass(frozen=True)
class Bottom:
    """`count` cards of the kept hand go under the deck, as in the London mulligan.

    They are chosen so that as near to `keeping` cards of the `kind` as possible stay, and otherwise
    at random. `count` may read `redraws`.
    """

    count: Term
    keeping: int = 0
    kind: Term | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.count,) if self.kind is None else (self.count, self.kind)


@dataclass(frozen=True)
class Redraw(Generic[Test]):
    """The pile is shuffled back and dealt afresh unless it passes the test: a mulligan.

    After `limit` redraws it is kept, whatever it holds.
    """

    test: Test
    limit: int | None = None
    bottom: Bottom | None = None

    @property
    def most(self) -> int:
        """The most redraws that are ever made."""
        return MAX_REDRAWS if self.limit is None else self.limit


Rule: TypeAlias = Once | Until[Test] | Redraw[Test]


def tests_of(rule: Rule[Test]) -> tuple[Test, ...]:
    """Return the rule's test, if it has one."""
    match rule:
        case Once():
            return ()
        case Until() | Redraw():
            return (rule.test,)
    assert_never(rule)


def with_tests(rule: Rule[Test], convert: Callable[[Test], Other]) -> Rule[Other]:
    """Return the same rule with its test converted."""
    match rule:
        case Once():
            return rule
        case Until(test):
            return Until(convert(test))
        case Redraw(test, limit, bottom):
            return Redraw(convert(test), limit, bottom)
    assert_never(rule)


def bottom_of(rule: Rule[Test]) -> Bottom | None:
    return rule.bottom if isinstance(rule, Redraw) else None


def is_open_ended(rule: Rule[Test]) -> bool:
    """Return whether the cards themselves decide how many the pile gets."""
    match rule:
        case Until():
            return True
        case Once() | Redraw():
            return False
    assert_never(rule)


def shuffles_back(rule: Rule[Test]) -> bool:
    """Return whether the rule can return dealt cards to the deck."""
    match rule:
        case Redraw():
            return True
        case Once() | Until():
            return False
    assert_never(rule)
