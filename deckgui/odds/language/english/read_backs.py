"""Reading a read-back as the question that it came from, by `resources/read_backs.lark`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.odds.language.binding.deal import BoundDeal
from deckgui.odds.language.english.grammar import grammar
from deckgui.odds.language.english.printed_words import printed_words
from deckgui.odds.language.english.templates import EACH, IT, added, tidied
from deckgui.odds.language.question import bind
from deckgui.odds.language.text.parse_question import MAX_LENGTH, read_question
from deckgui.odds.language.text.printing import text_literal, write_term
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import (
    Arithmetic,
    Call,
    Comparison,
    Items,
    Name,
    Number,
    Term,
    Text,
    added_terms,
    is_call,
    text_of,
    walk,
    with_children,
)

MAX_WORDS = 120


def question_read_back_as(text: str, request: Request, deal: BoundDeal) -> str | None:
    """Return the formal text of the question whose read-back this is, if there is one.

    The read-back may be followed by that of the request's deal.
    """
    rules = grammar("read_backs.lark")
    asked = re.split(r"\. Dealt\b", text, maxsplit=1)[0].strip().removesuffix(".")
    words = printed_words(asked, deal, rules.spellings)
    meanings = rules.any_meanings(words) if len(words) <= MAX_WORDS else []
    only_pile = Name(deal.names.piles[0].name)
    # The shorter text is tried first, but leaving a pile unsaid can change which one is meant.
    texts = dict.fromkeys(
        write_term(term)
        for each in meanings
        for term in (tidied(_formal(each)), _formal(_named(each, only_pile)))
    )
    return next((found for each in texts for found in _verified(each, text, request)), None)


def _verified(formal: str, sentence: str, request: Request) -> Iterator[str]:
    """Yield the formal text, or any reading of it, if it reads back as the sentence."""
    try:
        reading = bind(replace(request, question=read_question(formal))).reading
    except InputError as error:
        for each in error.readings if error.field == "question" else ():
            yield from _verified(each, sentence, request)
    else:
        if _plain(sentence) in (_plain(reading.asked), _plain(str(reading))):
            yield formal


def _plain(sentence: str) -> list[str]:
    return sentence.casefold().strip().removesuffix(".").split()


def _named(term: Term, pile: Term) -> Term:
    return pile if term == IT else with_children(term, [_named(c, pile) for c in term.children])


def _formal(term: Term) -> Term:
    """Return a meaning with the grammar's own words worked out, and each implied pile left out."""
    if is_call(term, "over_each"):
        piles = next((each.children for each in walk(term) if is_call(each, "any_one")), ())
        return Items(tuple(_formal(each) for each in (*term.children, *piles)))
    if is_call(term, "any_one"):
        return EACH
    children = [_formal(child) for child in term.children]
    if not isinstance(term, Call):
        return with_children(term, children)
    children = [each for c in children for each in (c.children if isinstance(c, Items) else [c])]
    match term.word, children:
        case "named", [name]:
            return Name(text_of(name))
        case "sum_of", _:
            return added([each for child in children for each in added_terms(child) or [child]])
        case "first_cards", [Number(cards), pile] if (
            cards.isdigit() and 1 < int(cards) < MAX_LENGTH
        ):
            places = (Number(str(place + 1)) for place in range(int(cards)))
            return added([_formal(Call("card", (place, pile))) for place in places])
        case "chain", [Arithmetic((Arithmetic(first, signs), last), (sign,))]:
            return Arithmetic((*first, last), (*signs, sign))
        case "chain", [step]:
            return step
        case "compare", [Comparison((difference, _), signs)]:
            return Comparison(difference.children, signs)
        case "listing", _:
            return Text(", ".join(name for child in children for name in _copies(child)))
        case "hand_of", [pile]:  # The language adds any board to each pile in turn by itself.
            return EACH if EACH in walk(pile) else pile
        case "of_one_card", [column, pile]:
            return _formal(Call(text_of(column), (pile,)))
    children = [child for child in children if child not in (IT, EACH)]
    return Call(term.spelling, tuple(children)) if children else Name(term.spelling)


def _copies(term: Term) -> list[str]:
    """Return a card's name, once for each copy. With replacement, one card may repeat."""
    copies, card = term.children or (Number("1"), term)
    name = text_of(card)
    return [name if re.fullmatch(r"\w+[♣♦♥♠]", name) else text_literal(name)] * min(
        int(float(text_of(copies))), MAX_LENGTH
    )
