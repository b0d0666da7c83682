"""A question as a tree of terms, before it is checked against any deck.

The parser and the drop-downs both build these. Terms are equal if they say the same, wherever
they were written.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from deckgui.core.errors import InputError

Span: TypeAlias = tuple[int, int]

KEYWORDS = ("and", "or", "not", "in")
# Their first argument is asked of each of several piles.
OVER_PILES_WORDS = ("any", "all", "hands", "highest", "lowest", "showdown")


@dataclass(frozen=True)
class Source:
    """Where something was typed: a field's name, its whole text, and a span of that."""

    field: str = ""
    text: str = ""
    span: Span = (0, 0)

    @property
    def written(self) -> str:
        return self.text[slice(*self.span)]

    def at(self, span: Span) -> Source:
        return Source(self.field, self.text, span)


@dataclass(frozen=True)
class _Node:
    # Empty for a term that was not typed.
    source: Source = field(default=Source(), kw_only=True, compare=False, repr=False)

    @property
    def span(self) -> Span:
        return self.source.span

    @property
    def written(self) -> str:
        return self.source.written

    @property
    def children(self) -> tuple[Term, ...]:
        return ()


@dataclass(frozen=True)
class Number(_Node):
    """A decimal with no sign. It keeps its digits, since `4333` may be a shape."""

    digits: str


@dataclass(frozen=True)
class Text(_Node):
    """What stands between quotes."""

    text: str


@dataclass(frozen=True)
class Name(_Node):
    """A word with no brackets. Only `AS`, the card, differs from its lower case."""

    spelling: str

    @property
    def word(self) -> str:
        return self.spelling.casefold()


@dataclass(frozen=True)
class Call(_Node):
    """A word with one or more arguments, such as `count(red, north)`."""

    spelling: str
    arguments: tuple[Term, ...]

    @property
    def word(self) -> str:
        return self.spelling.casefold()

    @property
    def children(self) -> tuple[Term, ...]:
        return self.arguments


@dataclass(frozen=True)
class _Unary(_Node):
    operand: Term

    @property
    def children(self) -> tuple[Term, ...]:
        return (self.operand,)


class Negative(_Unary):
    """`-x`."""


class Not(_Unary):
    """`not test`."""


class OrBetter(_Unary):
    """A poker hand or any higher one, such as `flush or better`."""


@dataclass(frozen=True)
class _Several(_Node):
    operands: tuple[Term, ...]

    @property
    def children(self) -> tuple[Term, ...]:
        return self.operands


class Items(_Several):
    """Terms between commas: the list after `in`, or the two sides of a two-way table."""


@dataclass(frozen=True)
class Logic(_Several):
    """Tests that are all joined by one operator."""

    operator: Literal["and", "or"]


@dataclass(frozen=True)
class Comparison(_Several):
    """A chain such as `15 <= hcp <= 17`, with a sign between each two operands."""

    signs: tuple[str, ...]


@dataclass(frozen=True)
class Arithmetic(_Several):
    """A run such as `a + b - c`, worked from the left. It also adds piles: `me + board`."""

    signs: tuple[str, ...]
    # Written with no spaces, `4-4-3-2` is a shape and `one-drop` may be a tag.
    is_glued: bool = False


@dataclass(frozen=True)
class Given(_Node):
    """A whole question with its condition: `aces given kings == 0`."""

    asked: Term
    condition: Term

    @property
    def children(self) -> tuple[Term, ...]:
        return self.asked, self.condition


@dataclass(frozen=True)
class Unreadable(_Node):
    """Text that does not parse. It is kept so that nothing typed is lost, and refused if bound."""

    text: str
    # Why it was refused as English, if it seems to be that.
    refusal: InputError | None = field(default=None, compare=False, repr=False)


Term: TypeAlias = (
    Number
    | Text
    | Name
    | Call
    | Negative
    | Not
    | OrBetter
    | Items
    | Logic
    | Comparison
    | Arithmetic
    | Given
    | Unreadable
)


def walk(term: Term) -> Iterator[Term]:
    """Yield a term and all that are below it, parents first."""
    yield term
    for child in term.children:
        yield from walk(child)


def with_children(term: Term, children: Sequence[Term], source: Source | None = None) -> Term:
    """Return the term with other children, as if it had been built and not typed."""
    source = source or Source()
    match term:
        case Call():
            return replace(term, arguments=tuple(children), source=source)
        case Negative() | Not() | OrBetter():
            return replace(term, operand=children[0], source=source)
        case Items() | Logic() | Comparison() | Arithmetic():
            return replace(term, operands=tuple(children), source=source)
        case Given():
            return Given(children[0], children[1], source=source)
    return replace(term, source=source)


def text_of(term: Term) -> str:
    """Return a term's word, digits or quoted text. An operator has none."""
    match term:
        case Name() | Call():
            return term.word
        case Number(digits):
            return digits
        case Text(text):
            return text
    return ""


def signs_of(term: Term) -> tuple[str, ...]:
    """Return the signs of a comparison or of arithmetic. Any other term has none."""
    return term.signs if isinstance(term, Comparison | Arithmetic) else ()


def is_call(term: Term, *words: str) -> bool:
    return isinstance(term, Call) and term.word in words


def added_terms(term: Term) -> tuple[Term, ...]:
    """Return the operands of `a + b + c`, or none for any other term."""
    return term.children if set(signs_of(term)) == {"+"} else ()


def dashed_numbers(term: Term) -> list[str]:
    """Return the numbers of `15-17` or `4-4-3-2`, or none for any other term."""
    digits = [child.digits for child in term.children if isinstance(child, Number)]
    return digits if set(signs_of(term)) == {"-"} and len(digits) == len(term.children) else []


def chooses(*terms: Term) -> bool:
    """Return whether any of these names of piles has a `choose` in it."""
    return any(is_call(each, "choose") for term in terms for each in walk(term))


def words_in(*terms: Term) -> list[str]:
    """Return the words of these terms, in the order in which they were typed."""
    named = (
        sorted((each for each in walk(term) if isinstance(each, Name | Call)), key=_start)
        for term in terms
    )
    return [each.word for words in named for each in words]


def _start(term: Term) -> int:
    return term.span[0]
