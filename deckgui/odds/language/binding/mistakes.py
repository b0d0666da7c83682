"""Text that parses, but that nobody could mean as it would be worked out."""

import re
from fractions import Fraction
from itertools import pairwise

from deckgui.core.errors import InputError
from deckgui.odds.model.term import (
    Comparison,
    Number,
    Term,
    dashed_numbers,
    signs_of,
    text_of,
    walk,
)
from deckgui.odds.words.card_tests import built_in_word


def check_chain(term: Comparison) -> None:
    """Refuse a comparison with several signs that is no range."""
    first, middle, last, *more = term.children
    signs = set(term.signs)
    if signs == {"=="} and all(isinstance(child, Number) for child in term.children[1:]):
        raise InputError(
            "This says that the numbers equal one another. "
            "For set lengths in set suits, write spades == 5 and hearts == 4."
        )
    if more or not isinstance(last, Number):
        return
    written = middle.written
    if isinstance(first, Number) and {sign[0] for sign in signs} == {"<", ">"}:
        low, high = sorted((first.digits, last.digits), key=Fraction)
        raise InputError(
            f"These signs point different ways. For a range, write {written} between {low} and "
            f"{high}."
        )
    is_glued = signs_of(middle) == ("+",) and isinstance(middle.children[0], Number)
    if is_glued and written[0] != "(" and not isinstance(first, Number) and signs <= {"==", ">="}:
        raise InputError('+ adds numbers. Put "and" between two tests.', span=middle.span)


def check_dashes(term: Term, beside: Term) -> None:
    """Refuse 15-17 as −2, and a 3-2 split as 1."""
    ends = dashed_numbers(term)
    written = term.written
    if len(ends) == 2 and Fraction(ends[0]) < Fraction(ends[1]):
        advice = f"For a range, write {beside.written} between {' and '.join(ends)}."
    elif ends and written.replace("–", "-") == "-".join("".join(ends)) and _names_a_suit(beside):
        advice = (
            "Give each length its own test, as in spades(east) == 3 and spades(west) == 2, "
            "or write a whole shape as pattern(suit) == 5-4-3-1."
        )
    else:
        return
    raise InputError(f"{written} would be a subtraction. {advice}", span=term.span)


def _names_a_suit(term: Term) -> bool:
    words = ((text_of(each), built_in_word(text_of(each))) for each in walk(term))
    return any(text == "suit" or (word and word.suit) for text, word in words)


def check_or_more(term: Term) -> None:
    """Refuse `5+ spades` inside a sum or a comparison, where it would be an addition."""
    for number, following in pairwise(term.children):
        is_glued = isinstance(number, Number) and re.match(
            r"\+\s", term.source.text[number.span[1] :]
        )
        if is_glued and not isinstance(following, Number):
            raise InputError(
                f'{number.written}+ means "{number.written} or more", and is a test of its own, '
                "as in 5+ spades and 4+ hearts. To add, put a space on each side of +.",
                span=(number.span[0], following.span[1]),
            )
