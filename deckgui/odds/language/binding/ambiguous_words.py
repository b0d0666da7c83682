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


def check_whole_question(node: Term) -> None:
    """Check what is ambiguous only when it is all that is asked."""
    text = node.source.text
    if isinstance(node, Logic) and node.operator == "or":
        gaps = ((one.span[1], other.span[0]) for one, other in pairwise(node.children))
        bars = [bar.span() for gap in gaps for bar in _LONE_BAR.finditer(text, *gap)]
        if len(bars) == 1:
            start = len(text[: bars[0][0]].rstrip())
            stop = len(text) - len(text[bars[0][1] :].lstrip())
            choices = [
                Choice.of("The first, given that the second holds", (start, stop), " given "),
                Choice.of("The one or the other", (start, stop), " or "),
            ]
            raise Ambiguous('"|" may mean "given" or "or".', choices, bars[0])
    written = node.written
    span = node.span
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
    """Whether these are the digits of a bridge hand's shape, as 4333 is."""
    return (
        len(number) == len(SUIT_NAMES) and number.isdigit() and sum(map(int, number)) == BRIDGE_HAND
    )


def ask_which_split(node: Term, pile: Selection) -> Ambiguous:
    """For numbers that stand alone, as in `2-2-1`, `4333` or `15-17`."""
    span = node.span
    numbers = dashed_numbers(node) or list(text_of(node))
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


def ask_which_value(node: Term) -> Ambiguous:
    """For `total` or `value` within the node, on playing cards, which games value in many ways."""
    choices = [
        Choice(meaning, _value_edits(node, of_card, of_pile))
        for meaning, (of_card, of_pile) in _VALUES.items()
    ]
    return Ambiguous("Playing cards have no one value. Which is meant?", choices, node.span)


def _value_edits(node: Term, of_card: str, of_pile: str) -> list[tuple[tuple[int, int], str]]:
    start, stop = node.span
    name = (start, start + len(text_of(node)))
    if isinstance(node, Name | Call) and node.word in _VALUE_WORDS:
        return [(name, of_card)]
    if isinstance(node, Name) and node.word == "total":
        return [(name, of_pile or f"sum({of_card})")]
    if isinstance(node, Call) and node.word == "total":
        pile = (start, node.children[0].span[0])
        return [(name, of_pile) if of_pile else (pile, f"sum({of_card}, ")]
    if (
        of_pile
        and text_of(node) == "sum"
        and node.children
        and text_of(node.children[0]) in _VALUE_WORDS
    ):
        if node.children[1:]:
            return [((start, node.children[1].span[0]), f"{of_pile}(")]
        return [((start, stop), of_pile)]
    return [edit for child in node.children for edit in _value_edits(child, of_card, of_pile)]


def check_as(binder: Context, node: Name | Call) -> None:
    """`as` is the French for an ace, and the ace of spades in small letters."""
    if node.word != "as" or node.spelling == ACE_OF_SPADES:
        return
    text = node.source.text
    is_plural = re.match(r"(\(.*?\))?\s*[<>=]=?\s*[2-9]", text[node.span[0] + 2 :])
    words = re.findall(r"\w+", text.casefold())
    is_an_ace = binder.words.tests.built_in_meant("as") and "as" not in binder.cards.headings
    if is_an_ace and not is_plural and not any(map(is_french, words)):
        span = (node.span[0], node.span[0] + 2)
        choices = [Choice.of("The ace of spades", span, "AS"), Choice.of("Any ace", span, "aces")]
        raise Ambiguous('"as" may be the ace of spades, or French for any ace.', choices, span)


def check_logic(binder: Context, node: Logic, scope: Scope) -> None:
    """Check tests that are joined by `and` or `or`."""
    _check_denial(binder, node, scope)
    check = _check_either_differs if node.operator == "or" else _check_both_kinds
    check(binder, node, scope)


def _check_denial(binder: Context, node: Logic, scope: Scope) -> None:
    """`not hearts or spades` allows spades by the rules of logic, and denies them in English."""
    for at, denial in enumerate(node.children):
        is_implied = partial(_is_implied, binder, scope, denial)
        denied = list(takewhile(is_implied, node.children[at + 1 :]))
        if node.operator == "and" and isinstance(denial, Not):  # As in `not king and queen`.
            continue
        if not denied or ")" in node.source.text[denial.children[-1].span[1] : denied[0].span[0]]:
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


def _check_both_kinds(binder: Context, node: Term, scope: Scope) -> None:
    """`count(hearts and spades)` and `until ace and king` would look for one card that is both."""
    are_kinds = all(isinstance(child, Name | Text) for child in node.children)
    if are_kinds and scope.of_a_card and _are_exclusive(_passing(binder, node.children, scope)):
        choices = [
            _rejoined(node, "At least one of each", "{} >= 1", "and"),
            _rejoined(node, "Any of these", "{}", "or"),
        ]
        raise Ambiguous("No one card is all of these. What is meant?", choices)


def _check_either_differs(binder: Context, node: Term, scope: Scope) -> None:
    """`rank != K or rank != Q` would pass every card."""
    are_denials = all(
        signs_of(child) == ("!=",) and not any(side.children for side in child.children)
        for child in node.children
    )
    if are_denials and _are_exclusive([~each for each in _passing(binder, node.children, scope)]):
        choice = _rejoined(node, "None of these", "{}", "and")
        raise Ambiguous("Every card passes this. Is this meant?", [choice])


def _passing(binder: Context, tests: Sequence[Term], scope: Scope) -> list[Array]:
    """For each test, which cards pass it. Empty unless all are tests of one card."""
    bound = [binder.try_test(test, Scope(scope.pile, of_a_card=True)) for test in tests]
    tops = [test.expression for test in bound if test and test.expression.is_of_the_card_alone]
    return [binder.cards.each_card(top) > 0 for top in tops] if len(tops) == len(tests) else []


def _are_exclusive(kinds: Sequence[Array]) -> bool:
    """Whether some card is of each kind, and none is of two."""
    return bool(kinds and np.any(kinds, axis=1).all() and np.sum(kinds, axis=0).max() == 1)


def _rejoined(node: Term, meaning: str, form: str, joiner: str) -> Choice:
    parts = (form.format(child.written) for child in node.children)
    return Choice.of(meaning, node.span, f"({f' {joiner} '.join(parts)})")


def _is_implied(binder: Context, scope: Scope, denial: Term, other: Term) -> bool:
    """Whether `other` adds nothing to the denial, and so is likely meant to be denied too."""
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


def check_dashed_names(binder: Context, node: Term) -> None:
    """`2 * artifact-creature` may hold a tag, or a subtraction."""
    for dashed in re.compile(r"\w+(?:-\w+)+").finditer(node.source.text, *node.span):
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
    """`max(hearts)` and `distinct(lands)` would see only a yes or a no for each card."""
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
    """In `sum(if(spade, hcp, 0))`, the points may be the card's or its pile's."""
    for node in walk(argument):
        if (
            isinstance(node, Name)
            and node.word in _OF_ONE_CARD.keys() - binder.cards.headings.keys()
        ):
            choices = [
                Choice.of(f"The {node.word} of that card", node.span, _OF_ONE_CARD[node.word])
            ]
            if pile := binder.names.written(cards):
                meaning = f"The {node.word} of the whole pile"
                choices.append(Choice.of(meaning, node.span, f"{node.word}({pile})"))
            message = f"Inside brackets, {node.word} may be of one card or of its pile."
            raise Ambiguous(message, choices, node.span)


def check_piles_added(binder: Context, call: Term) -> None:
    """`all(hcp >= 10, north + south)` would ask it of one pile of 26 cards."""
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
