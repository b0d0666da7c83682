"""Text that parses, but that nobody could mean as it would be worked out."""

import re
from fractions import Fraction
from itertools import pairwise

from deckgui.core.errors import InputError
from deckgui.odds.language.card_words import built_in_word
from deckgui.odds.language.syntax import Node, dashed_numbers


def check_chain(text: str, node: Node) -> None:
    """Refuse a comparison with several signs that is no range."""
    first, middle, last, *more = node.children
    signs = set(node.operators)
    if signs == {"=="} and all(child.form == "number" for child in node.children[1:]):
        raise InputError(
            "This says that the numbers equal one another. "
            "For set lengths in set suits, write spades == 5 and hearts == 4."
        )
    if more or last.form != "number":
        return
    written = text[slice(*middle.span)]
    if first.form == "number" and {sign[0] for sign in signs} == {"<", ">"}:
        low, high = sorted((first.text, last.text), key=Fraction)
        raise InputError(
            f"These signs point different ways. For a range, write {written} between {low} and "
            f"{high}."
        )
    is_glued = middle.operators == ("+",) and middle.children[0].form == "number"
    if is_glued and written[0] != "(" and first.form != "number" and signs <= {"==", ">="}:
        raise InputError('+ adds numbers. Put "and" between two tests.', span=middle.span)


def check_dashes(text: str, node: Node, beside: Node) -> None:
    """Refuse 15-17 as −2, and a 3-2 split as 1."""
    ends = dashed_numbers(node)
    written = text[slice(*node.span)]
    if len(ends) == 2 and Fraction(ends[0]) < Fraction(ends[1]):
        advice = f"For a range, write {text[slice(*beside.span)]} between {' and '.join(ends)}."
    elif ends and written.replace("–", "-") == "-".join("".join(ends)) and _names_a_suit(beside):
        advice = (
            "Give each length its own test, as in spades(east) == 3 and spades(west) == 2, "
            "or write a whole shape as pattern(suit) == 5-4-3-1."
        )
    else:
        return
    raise InputError(f"{written} would be a subtraction. {advice}", span=node.span)


def _names_a_suit(node: Node) -> bool:
    words = ((each.text, built_in_word(each.text)) for each in node.walk())
    return any(text == "suit" or (word and word.suit) for text, word in words)


def check_or_more(text: str, node: Node) -> None:
    """Refuse `5+ spades` inside a sum or a comparison, where it would be an addition."""
    for number, following in pairwise(node.children):
        is_glued = number.form == "number" and re.match(r"\+\s", text[number.span[1] :])
        if is_glued and following.form != "number":
            raise InputError(
                f'{number.text}+ means "{number.text} or more", and is a test of its own, as in '
                "5+ spades and 4+ hearts. To add, put a space on each side of +.",
                span=(number.span[0], following.span[1]),
            )
