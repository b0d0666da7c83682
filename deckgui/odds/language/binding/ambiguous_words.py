"""Words and signs with two sensible meanings. Each check raises `Ambiguous`, or passes."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, takewhile

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.cards import SUIT_NAMES, PlayingCard
from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions.cards_in_play import as_word
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.values import Kind, Origin, Value
from deckgui.odds.language.binding.asking_back import Ambiguous, Choice
from deckgui.odds.language.binding.context import Context
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.model.term import (
    Call,
    Comparison,
    Logic,
    Name,
    Not,
    Term,
    Text,
    added_terms,
    dashed_numbers,
    is_call,
    signs_of,
    text_of,
    walk,
)
from deckgui.odds.words.card_tests import ACE_OF_SPADES, built_in_word, is_french
from deckgui.odds.words.poker import poker_hand_named

GROUPING_WORDS = ("distinct", "alike", "pattern", "run")
_VALUE_WORDS = ("value", "valeur")
# For each kind of value: its word, and its word for a whole pile if it has one.
_VALUES = {
    "Blackjack points: a court card is 10, and an ace 11 or 1": ("blackjack_value", "blackjack"),
    "Pips: a court card is 10, and an ace 1": ("pips", ""),
    "Rank: jack 11, queen 12, king 13 and ace 14": ("rank", ""),
    "Rank × suit, where the suits count from ♣ 1 to ♠ 4": ("rank_times_suit", ""),
}
# What these words of a pile come to for one card.
_OF_ONE_CARD = {"hcp": "max(rank - 10, 0)", "blackjack": "blackjack_value"}
_LONE_BAR = re.compile(r"(?<!\|)\|(?!\|)")


def check_whole_question(term: Term) -> None:
    """Ask about `a

    b` and `5+spades`, which are ambiguous only as a whole question.
    """
    text = term.source.text
    if isinstance(term, Logic) and term.operator == "or":
        gaps = ((one.span[1], other.span[0]) for one, other in pairwise(term.children))
        bars = [bar.span() for gap in gaps for bar in _LONE_BAR.finditer(text, *gap)]
        if len(bars) == 1:
            start = len(text[: bars[0][0]].rstrip())
            stop = len(text) - len(text[bars[0][1] :].lstrip())
            choices = [
                Choice.of("The first, given that the second holds", (start, stop), " given "),
                Choice.of("The one or the other", (start, stop), " or "),
            ]
            raise Ambiguous('"|" may mean "given" or "or".', choices, bars[0])
    written = term.written
    span = term.span
    if glued := re.fullmatch(r"([0-9]+)(\+|- ?)([^\W\d]\w*(?:\(.*\))?)", written):
        number, sign, counted = glued.groups()
        bound, compared = ("more", ">=") if sign == "+" else ("fewer", "<=")
        sum_text = f"{number} {sign.strip()} {counted}"
        choices = [
            Choice.of(f"{number} or {bound}", span, f"{counted} {compared} {number}"),
            Choice.of(f"The number {sum_text}", span, sum_text),
        ]
        raise Ambiguous(f'{quoted(written)} may mean "or {bound}", or arithmetic.', choices, span)


def is_a_shape(number: str) -> bool:
    """Return whether these are the digits of a bridge hand's shape, as 4333 is."""
    return (
        len(number) == len(SUIT_NAMES) and number.isdigit() and sum(map(int, number)) == BRIDGE_HAND
    )


def ask_which_split(term: Term, pile: Selection) -> Ambiguous:
    """Return the question to ask about numbers that stand alone: `2-2-1`, `4333` or `15-17`."""
    span = term.span
    numbers = dashed_numbers(term) or list(text_of(term))
    shape = "-".join(numbers)
    meanings = {}
    if sum(map(float, numbers)) == pile.most:
        columns = ("suit",) if pile.most == BRIDGE_HAND else ("suit", "rank")
        meanings = {f"The {c}s split {shape}": f"pattern({c}) == {shape}" for c in columns}
    elif len(numbers) == 2 and float(numbers[0]) < float(numbers[1]):
        between = " and ".join(numbers)
        meanings = {f"Between {between} high-card points": f"hcp between {between}"}
    advice = "" if meanings else " Give each its own test, as in spades == 5 and hearts == 4."
    choices = [Choice.of(meaning, span, written) for meaning, written in meanings.items()]
    return Ambiguous(f"{shape} of what?{advice}", choices, span)


def ask_which_value(term: Term) -> Ambiguous:
    """Return the question to ask about a playing card's `value`, or a hand's `total`."""
    choices = [
        Choice(meaning, _value_edits(term, of_card, of_pile))
        for meaning, (of_card, of_pile) in _VALUES.items()
    ]
    return Ambiguous("Playing cards have no one value. Which is meant?", choices, term.span)


def _value_edits(term: Term, of_card: str, of_pile: str) -> list[tuple[tuple[int, int], str]]:
    """Return the edits that put these words in place of each `value` and `total` in a term."""
    start, stop = term.span
    name = (start, start + len(text_of(term)))
    if isinstance(term, Name | Call) and term.word in _VALUE_WORDS:
        return [(name, of_card)]
    if isinstance(term, Name) and term.word == "total":
        return [(name, of_pile or f"sum({of_card})")]
    if isinstance(term, Call) and term.word == "total":
        pile = (start, term.children[0].span[0])
        return [(name, of_pile) if of_pile else (pile, f"sum({of_card}, ")]
    if of_pile and is_call(term, "sum") and text_of(term.children[0]) in _VALUE_WORDS:
        if term.children[1:]:
            return [((start, term.children[1].span[0]), f"{of_pile}(")]
        return [((start, stop), of_pile)]
    return [edit for child in term.children for edit in _value_edits(child, of_card, of_pile)]


def check_as(binder: Context, term: Name | Call) -> None:
    """Ask about `as`, which is French for an ace, and the ace of spades in small letters."""
    if term.word != "as" or term.spelling == ACE_OF_SPADES:
        return
    text = term.source.text
    is_plural = re.match(r"(\(.*?\))?\s*[<>=]=?\s*[2-9]", text[term.span[0] + 2 :])
    words = re.findall(r"\w+", text.casefold())
    is_an_ace = binder.words.tests.built_in_meant("as") and "as" not in binder.cards.headings
    if is_an_ace and not is_plural and not any(map(is_french, words)):
        span = (term.span[0], term.span[0] + 2)
        choices = [Choice.of("The ace of spades", span, "AS"), Choice.of("Any ace", span, "aces")]
        raise Ambiguous('"as" may be the ace of spades, or French for any ace.', choices, span)


def check_logic(binder: Context, term: Logic, scope: Scope) -> None:
    """Check tests that are joined by `and` or `or`."""
    _check_denial(binder, term, scope)
    check = _check_either_differs if term.operator == "or" else _check_both_kinds
    check(binder, term, scope)


def _check_denial(binder: Context, term: Logic, scope: Scope) -> None:
    """Ask about `not hearts or spades`, which allows spades in logic and denies them in English."""
    for at, denial in enumerate(term.children):
        is_implied = partial(_is_implied, binder, scope, denial)
        denied = list(takewhile(is_implied, term.children[at + 1 :]))
        if term.operator == "and" and isinstance(denial, Not):  # As in `not king and queen`.
            continue
        if not denied or ")" in term.source.text[denial.children[-1].span[1] : denied[0].span[0]]:
            continue
        sides = [side.written for side in denial.children]
        others = [each.written for each in denied]
        neither = f"not ({' or '.join([*sides, *others])})"
        if isinstance(denial, Comparison):
            neither = f"{sides[0]} not in ({', '.join([sides[1], *others])})"
        choices = [
            Choice.of(
                f"Neither {' nor '.join([sides[-1], *others])}",
                (denial.span[0], denied[-1].span[1]),
                neither,
            ),
            Choice.of(f"Only {sides[-1]} is denied", denial.span, f"({denial.written})"),
        ]
        raise Ambiguous(f'Does the "not" apply to {others[0]} too?', choices)


def _check_both_kinds(binder: Context, term: Term, scope: Scope) -> None:
    """Ask about `count(hearts and spades)`, which looks for one card that is both."""
    are_kinds = all(isinstance(child, Name | Text) for child in term.children)
    if are_kinds and scope.of_a_card and _are_exclusive(_passing(binder, term.children, scope)):
        choices = [
            _rejoined(term, "At least one of each", "{} >= 1", "and"),
            _rejoined(term, "Any of these", "{}", "or"),
        ]
        raise Ambiguous("No one card is all of these. What is meant?", choices)


def _check_either_differs(binder: Context, term: Term, scope: Scope) -> None:
    """Ask about `rank != K or rank != Q`, which every card passes."""
    are_denials = all(
        signs_of(child) == ("!=",) and not any(side.children for side in child.children)
        for child in term.children
    )
    if are_denials and _are_exclusive([~each for each in _passing(binder, term.children, scope)]):
        choice = _rejoined(term, "None of these", "{}", "and")
        raise Ambiguous("Every card passes this. Is this meant?", [choice])


def _passing(binder: Context, tests: Sequence[Term], scope: Scope) -> list[Array]:
    """Return which cards pass each test, or nothing unless all are tests of one card."""
    bound = [binder.try_test(test, Scope(scope.pile, of_a_card=True)) for test in tests]
    tops = [test.expression for test in bound if test and test.expression.is_of_the_card_alone]
    return [binder.cards.each_card(top) > 0 for top in tops] if len(tops) == len(tests) else []


def _are_exclusive(kinds: Sequence[Array]) -> bool:
    """Return whether some card is of each kind, and none is of two."""
    return bool(kinds and np.any(kinds, axis=1).all() and np.sum(kinds, axis=0).max() == 1)


def _rejoined(term: Term, meaning: str, form: str, joiner: str) -> Choice:
    """Return the choice that puts each test into `form`, and joins them in another way."""
    parts = (form.format(child.written) for child in term.children)
    return Choice.of(meaning, term.span, f"({f' {joiner} '.join(parts)})")


def _is_implied(binder: Context, scope: Scope, denial: Term, other: Term) -> bool:
    """Return whether `other` adds nothing to the denial, and so is likely meant to be denied."""
    is_denial = isinstance(denial, Not) or signs_of(denial) == ("!=",)
    if (
        not is_denial
        or not isinstance(other, Name | Text)
        or any(part.children for part in denial.children)
    ):
        return False
    if denial.written.startswith("("):
        return False
    if poker_hand_named(text_of(other)) and poker_hand_named(text_of(denial.children[-1])):
        return True
    if not (passing := _passing(binder, (denial, other), scope)):
        return False
    allowed, added = passing
    return bool(added.any() and (added <= allowed).all())


def check_dashed_names(binder: Context, term: Term) -> None:
    """Ask about `2 * artifact-creature`, which may hold a tag or a subtraction."""
    for dashed in re.compile(r"\w+(?:-\w+)+").finditer(term.source.text, *term.span):
        if binder.words.is_deck_word(word := as_word(dashed[0])):
            choices = [
                Choice.of(f"The deck's {dashed[0]}", dashed.span(), word),
                Choice.of("A subtraction", dashed.span(), dashed[0].replace("-", " - ")),
            ]
            message = f"{quoted(dashed[0])} may be one name, or a subtraction."
            raise Ambiguous(message, choices, dashed.span())


def check_argument(binder: Context, call: Call, of_card: Value) -> None:
    """Check what stands in the brackets of a function of each card."""
    argument, *piles = call.children
    if call.word in GROUPING_WORDS and Origin.UNCLEAR_VALUE in of_card.origin:
        raise ask_which_value(argument)
    pile = "".join(f", {each.written}" for each in piles)
    if call.word == "run" and of_card.kind is Kind.YES_NO:
        raise InputError(
            "run(…) finds consecutive numbers, as in run(rank), and not like cards in a row. "
            "For two in a row, write count(red and previous(red)) >= 1."
        )
    if call.word == "run" and of_card.column == "suit" and has_named_suits(binder):
        choices = [
            Choice.of("The longest suit", call.span, f"alike(suit{pile})"),
            Choice.of(
                "Suits that follow each other, from ♣ to ♠", call.span, f"run(suit + 0{pile})"
            ),
        ]
        raise Ambiguous("run(…) finds consecutive numbers. What is meant?", choices)
    if isinstance(argument, Name | Text) and of_card.kind is Kind.YES_NO:
        _check_kind_of_card(binder, call, pile)


def has_named_suits(binder: Context) -> bool:
    return binder.cards.deck.families == {PlayingCard}


def _check_kind_of_card(binder: Context, call: Call, pile: str) -> None:
    """Ask about `max(hearts)` and `distinct(lands)`, which see only a yes or no for each card."""
    kind = call.children[0].written
    word = built_in_word(text_of(call.children[0]))
    function = call.word

    def choice(meaning: str, text: str) -> Choice:
        return Choice.of(meaning, call.span, text)

    if function in ("max", "min"):
        extreme = "highest" if function == "max" else "lowest"
        choices = [
            choice(f"The {extreme} rank among the {kind}", f"{function}(if({kind}, rank){pile})"),
            choice(f"How many {kind} there are", f"count({kind}{pile})"),
        ]
        if not pile and len(binder.names.piles) > 1:
            choices.append(choice(f"The {extreme} count in any hand", f"{extreme}(count({kind}))"))
    elif function in ("distinct", "alike") and not (word and word.name in ("red", "black")):
        choices = [
            choice(f"The {kind}, by {column}", f"{function}(if({kind}, {column}){pile})")
            for column in ("rank", "name")
        ]
        choices.append(choice(f"The {kind} and the rest", f"{function}(if({kind}, 1, 0){pile})"))
    else:
        return
    raise Ambiguous(f"{function}({kind}) can be read in several ways.", choices)


def check_pile_words(binder: Context, argument: Term, cards: Selection) -> None:
    """Ask about `sum(if(spade, hcp, 0))`, where the points may be the card's or its pile's."""
    for term in walk(argument):
        if (
            isinstance(term, Name)
            and term.word in _OF_ONE_CARD.keys() - binder.cards.headings.keys()
        ):
            choices = [
                Choice.of(f"The {term.word} of that card", term.span, _OF_ONE_CARD[term.word])
            ]
            if pile := binder.names.written(cards):
                meaning = f"The {term.word} of the whole pile"
                choices.append(Choice.of(meaning, term.span, f"{term.word}({pile})"))
            message = f"Inside brackets, {term.word} may be of one card or of its pile."
            raise Ambiguous(message, choices, term.span)


def check_piles_added(binder: Context, call: Term) -> None:
    """Ask about `all(hcp >= 10, north + south)`, which tests one pile of 26 cards."""
    named = call.children[1:]
    if len(named) != 1 or not added_terms(named[0]):
        return
    if all(binder.names.is_one_hand(text_of(child)) for child in named[0].children):
        span = named[0].span
        piles = [text_of(child) for child in named[0].children]
        choices = [
            Choice.of("Each pile by itself", span, ", ".join(piles)),
            Choice.of("Their cards together", span, f"alone({' + '.join(piles)})"),
        ]
        raise Ambiguous("Piles joined by + are one pile. What is meant?", choices, span)
