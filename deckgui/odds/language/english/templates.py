"""The grammar's meanings, as terms with gaps: filling them, weighing them and tidying them."""

from collections.abc import Sequence
from functools import cache

from deckgui.odds.language.text.parse_question import parse
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.term import (
    Arithmetic,
    Call,
    Comparison,
    Given,
    Items,
    Logic,
    Name,
    Number,
    Term,
    is_call,
    text_of,
    walk,
    with_children,
)
from deckgui.odds.words.poker import is_poker_word

IT = Name("it")
_GAP = Name("x")
# The pile of a test that is asked of several in turn. Like `it`, it goes unwritten.
EACH = Name("each")
TRUE = Name("true")
# The words without brackets that the deal gives a meaning to.
OWN_WORDS = ("own", "everyone", "only_rival", "cost_column", "the_kind", "kept", "wild_kind")
# No name from a deck or a deal can stand in a meaning as one of these.
RESERVED = (*OWN_WORDS, *(each.word for each in (IT, _GAP, EACH, TRUE)))


def with_gap(term: Term, filling: Term) -> Term:
    """Return the term with this in the place of each `x`."""
    if term == _GAP:
        return filling
    return with_children(term, [with_gap(child, filling) for child in term.children])


def flattened(term: Term, children: Sequence[Term]) -> list[Term]:
    """Return a term's children, with any list in a list, or `and` in an `and`, opened out."""

    def is_like(child: Term) -> bool:
        is_same_logic = (
            isinstance(term, Logic) and isinstance(child, Logic) and term.operator == child.operator
        )
        return is_same_logic or (isinstance(term, Items) and isinstance(child, Items))

    return [each for child in children for each in (child.children if is_like(child) else [child])]


def unlikeliness(meaning: Term) -> int:
    """Return how strained a meaning is: by its `rarely`, and by piles left unsaid or unused."""
    calls = [term for term in walk(meaning) if isinstance(term, Call)]
    unused = sum(call.word == "of" and not _has_no_pile(call.arguments[0]) for call in calls)
    return sum(call.word == "rarely" for call in calls) + unused + _has_no_pile(meaning)


def _has_no_pile(term: Term) -> bool:
    children = term.children[1:] if is_call(term, "of", "both_of") else term.children
    return term == IT or any(map(_has_no_pile, children))


@cache
def template(text: str) -> Term:
    return parse(text, "question")


def formal(text: str, *parts: Term) -> Term:
    """Return a formal text as a term, with these parts for its `_1`, `_2` and so on."""

    def filled(term: Term) -> Term:
        if isinstance(term, Name) and term.word.startswith("_"):
            return parts[int(term.word[1]) - 1]
        return with_children(term, [filled(child) for child in term.children])

    return filled(template(text))


def joined(operator: str, tests: Sequence[Term]) -> Term:
    if len(tests) == 1:
        return tests[0]
    return with_children(template(f"a {operator} b"), tests)


def added(piles: Sequence[Term]) -> Term:
    return Arithmetic(tuple(piles), ("+",) * (len(piles) - 1)) if piles[1:] else piles[0]


def whole_number(number: Term) -> int:
    return int(text_of(number))


def as_typed(term: Term) -> Term:
    return parse(write_term(tidied(term)), "question")


def tidied(term: Term) -> Term:
    """Return a term as a person would write it, with no `it` and no needless `count`."""
    children = [tidied(child) for child in term.children]
    match term:
        case Call(word):
            children = [child for child in children if child not in (IT, EACH)]
            if not is_poker_word(word):  # Only a poker hand takes in the shared cards.
                children = [c.children[0] if is_call(c, "alone") else c for c in children]
            if word == "count" and children[0] == TRUE:
                word, children = "size", children[1:]
            elif word == "count" and isinstance(children[0], Name):
                word, children = children[0].spelling, children[1:]
            elif word == "alone" and not children:
                return IT
            return Call(word, tuple(children)) if children else Name(word)
        case Logic(operator=operator):
            children = flattened(term, children)
            if operator == "and":
                children = [child for child in children if child != TRUE] or [TRUE]
            return joined(operator, children)
        case Comparison((Arithmetic(signs=("-",)), Number("0"))):
            children = list(children[0].children)
        case Given() if isinstance(children[0], Given):
            asked, first = children[0].children
            children = [asked, joined("and", [first, children[1]])]
    return with_children(term, children)
