"""The tests of a read-back: comparisons, denials, and tests joined by "and" or "or".

`resources/read_backs.lark` reads them, so a change of wording needs the same change there.
"""

import re
from collections.abc import Sequence
from dataclasses import astuple, replace
from fractions import Fraction
from itertools import pairwise

from deckgui.core.words import listed, number_text
from deckgui.odds.expressions.phrases import (
    CARDS,
    Described,
    Noun,
    Phrase,
    card_has,
    card_kind,
    copies_of,
    count_of,
    statement,
)

_RANK_NAMES = (
    *("ace", "king", "queen", "jack", "ten", "nine", "eight"),
    *("seven", "six", "five", "four", "three", "two"),
)
_SUIT_NAMES = ("spade", "heart", "diamond", "club")
_RELATIONS = {
    "==": "equal to",
    "!=": "different from",
    "<": "below",
    "<=": "at most",
    ">": "above",
    ">=": "at least",
}
_AMOUNTS = {**_RELATIONS, "==": "exactly", "<": "fewer than", ">": "more than"}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_BESIDE_ANOTHER = {
    "==": "exactly as many {} as",
    "<": "fewer {} than",
    "<=": "no more {} than",
    ">": "more {} than",
    ">=": "at least as many {} as",
}
_POKER_CLAIMS = {
    "==": "exactly {}",
    "<": "worse than {}",
    "<=": "{} or worse",
    ">": "better than {}",
    ">=": "{} or better",
}
_PARITIES = {"0": "even", "1": "odd"}
_DENIED = {"is": "is not", "are": "are not", "has": "does not have", "have": "do not have"}
_VERBS = {**{sign: f"is {words}" for sign, words in _RELATIONS.items()}, "==": "is", "!=": "is not"}


def poker_claim(rank: Phrase, sign: str, named: str) -> Phrase:
    """Return a statement of a pile's poker rank, such as "the hand has a flush or better"."""
    owner = rank.owner
    assert owner
    if sign == "!=":
        return denial(poker_claim(rank, "==", named))
    return statement(owner, f"{owner.has} {_POKER_CLAIMS[sign].format(named)}")


def amount(count: Phrase, how_many: str, singular: bool = False) -> Phrase:
    """Return a count as a statement, such as "the hand has at least 2 aces"."""
    assert count.owner and count.things
    things = count.things.one if singular else count.things.many
    said = statement(count.owner, f"{count.owner.has} {how_many} {things}")
    return replace(said, ends_in_a_clause=isinstance(count.things, Described))


def _so_many(count: Phrase, sign: str, number: Fraction) -> Phrase:
    """Return a count compared with a number, in the plainest words that are as true."""
    assert count.owner
    if sign == "!=":
        return denial(_so_many(count, "==", number))
    is_none = f"{sign} {number}" in ("== 0", "<= 0", "< 1")
    is_some = f"{sign} {number}" in ("> 0", ">= 1")
    owner, kind = count.owner, count.counted
    # A card that is missing is neither "a heart" nor "not a heart".
    is_a_noun = kind and kind.noun and not (kind.needs_brackets or kind.opposite)
    is_of_a_card = owner.is_a_card and (is_a_noun or not owner.may_be_missing)
    if kind and is_of_a_card and (is_none or is_some or (sign == "==" and number == 1)):
        test = denial(kind) if is_none else kind
        return statement(owner, test.text, test.needs_brackets)
    none, some = amount(count, "no"), amount(count, "at least 1", singular=True)
    if is_none or is_some:
        said, opposite = (none, some) if is_none else (some, none)
        return replace(said, opposite=opposite)

    def worded(sign: str) -> Phrase:
        return amount(count, f"{_AMOUNTS[sign]} {number_text(number)}", singular=number == 1)

    return replace(worded(sign), opposite=worded(_OPPOSITES[sign]) if sign != "==" else None)


def _beside_another(left: Phrase, sign: str, right: Phrase) -> Phrase | None:
    """Return "has more hearts than clubs" or "has more aces than South", if either fits."""
    if not (left.owner and left.things and right.owner and right.things) or sign == "!=":
        return None
    # "More hearts than spades or clubs" would be taken to compare with each.
    kinds = {left.things} ^ {right.things}
    if any(isinstance(each, Described) or each == CARDS or " or " in each.many for each in kinds):
        return None
    if left.owner == right.owner:
        other = right.things.many
    elif left.things == right.things and not isinstance(left.things, Described):
        other = right.owner.name
    else:
        return None
    words = _BESIDE_ANOTHER[sign].format(left.things.many)
    return statement(left.owner, f"{left.owner.has} {words} {other}")


def only(left: Phrase, right: Phrase) -> Phrase | None:
    """Return "the hand has only hearts", if these are a count in a pile and that pile's size."""
    for count, size in ((left, right), (right, left)):
        if count.owner and count.things and size == count_of(CARDS, count.owner):
            is_of_groups = count.things.many.startswith("different")
            return amount(count, "all" if is_of_groups else "only")
    return None


def comparison(
    left: Phrase, sign: str, right: Phrase, *, number: Fraction | None, of_a_card: bool
) -> Phrase:
    """Return the phrase for a comparison. `number` is set if the right is a plain number."""
    if (whole := left.parity_of) and sign == "==" and right.text in _PARITIES:
        parity = _PARITIES[right.text]
        if whole.things:
            return amount(whole, f"an {parity} number of")
        if of_a_card:
            return card_has(f"an {parity} {whole.as_operand}")
        return Phrase(f"{whole.as_operand} is {parity}")
    if of_a_card:
        is_named = sign == "==" and (number is not None or right.text.startswith('"'))
        if is_named and left.text == "name":
            return card_kind(copies_of(right.text))
        relation = "" if is_named and not left.needs_brackets else f" {_RELATIONS[sign]}"
        return card_has(f"{left.as_operand}{relation} {right.as_operand}")
    if left.things and number is not None and right.text == number_text(number):
        return _so_many(left, sign, number)
    if left.at_least and number and number > 1 and sign in (">", ">=") and right.text.isdigit():
        return amount(replace(left, things=left.at_least), f"{_AMOUNTS[sign]} {right.text}")
    plain = Phrase(f"{left.as_operand} {_VERBS[sign]} {right.as_operand}")
    return _beside_another(left, sign, right) or plain


def among(value: Phrase, choices: str, *, are_numbers: bool, of_a_card: bool) -> Phrase:
    """Return the phrase for a value among `choices`, such as "4 or 5" or "from 15 to 17"."""
    if of_a_card:
        return card_has(f"{value.as_operand} {choices}")
    if value.things and are_numbers:
        return amount(value, choices)
    return Phrase(f"{value.as_operand} is {choices}")


def denial(test: Phrase) -> Phrase:
    """Return the phrase for a test's negation."""
    return replace(test.opposite or _with_not(test), opposite=test)


def _with_not(test: Phrase) -> Phrase:
    def denied(predicate: str) -> str:
        verb, _, rest = predicate.partition(" ")
        is_plain = verb in _DENIED and not test.needs_brackets
        return f"{_DENIED[verb]} {rest}" if is_plain else ""

    if test.plural:
        if denied(test.text):
            is_one_word = test.noun and re.fullmatch(r"\w+( card)?", test.noun.one)
            noun = Noun(*(f"non-{each}" for each in astuple(test.cards))) if is_one_word else None
            return Phrase(denied(test.text), plural=denied(test.plural), noun=noun)
        if test.joiner == "or" and all(re.match("is (?!not )", each.text) for each in test.members):
            one = " nor ".join(each.text.removeprefix("is ") for each in test.members)
            many = " nor ".join(each.plural.removeprefix("are ") for each in test.members)
            return Phrase(f"is neither {one}", plural=f"are neither {many}")
        rest = f"the test that it {test.as_operand}"
        return Phrase(f"fails {rest}", plural=f"fail {rest}", needs_brackets=True)
    if test.owner and (predicate := denied(test.predicate)):
        said = statement(test.owner, predicate)
        return replace(said, ends_in_a_clause=test.ends_in_a_clause)
    return Phrase(f"it is not true that {test.as_operand}", needs_brackets=True)


def joined(tests: Sequence[Phrase], joiner: str) -> Phrase:
    """Return the tests joined by "and" or "or". Neighbours about one pile name it once."""
    if len(tests) == 1:
        return tests[0]
    flat = tuple(each for t in tests for each in (t.members if t.joiner == joiner else [t]))
    join = _of_one_card if any(test.plural for test in flat) else _of_the_deal
    return replace(join(flat, joiner), joiner=joiner, members=flat)


def _of_the_deal(tests: Sequence[Phrase], joiner: str) -> Phrase:
    # Each run of tests shares a subject, which no clause about a card has come between.
    runs = [[tests[0]]]
    for before, test in pairwise(tests):
        is_same = test.predicate and before.predicate and test.owner == before.owner
        if is_same and not before.ends_in_a_clause:
            runs[-1].append(test)
        else:
            runs.append([test])
    owner = tests[0].owner
    if owner and not runs[1:]:
        return statement(owner, _predicates(tests, "predicate", joiner), needs_brackets=True)
    text = ""
    for at, run in enumerate(runs):
        text += f"{',' * runs[at - 1][-1].ends_in_a_clause} {joiner} " * bool(at)
        subject = run[0].owner if run[1:] else None
        said = f"{subject.name} {_predicates(run, 'predicate', joiner)}" if subject else ""
        text += said or run[0].as_operand
    return Phrase(text, needs_brackets=True)


def _predicates(tests: Sequence[Phrase], form: str, joiner: str) -> str:
    """Return the tests' predicates joined, with a verb that they share said once."""
    said, last_verb = [], ""
    for test in tests:
        text = getattr(test, form) or test.text
        verb, _, rest = text.partition(" ")
        can_be_shared = verb in _DENIED and not (
            test.needs_brackets or rest.startswith(("not ", "neither "))
        )
        said.append(
            f"({text})"
            if test.needs_brackets
            else rest
            if can_be_shared and verb == last_verb
            else text
        )
        last_verb = verb * can_be_shared
    return f" {joiner} ".join(said)


def _of_one_card(tests: Sequence[Phrase], joiner: str) -> Phrase:
    nouns = [test.noun for test in tests if test.noun]
    cells = [test.cell for test in tests if test.cell]
    if len(nouns) == len(tests) and (noun := _one_noun(nouns, joiner)):
        return card_kind(noun)
    text, plural = (_predicates(tests, form, joiner) for form in ("text", "plural"))
    phrase = Phrase(text, needs_brackets=True, plural=plural)
    is_one_noun = len(nouns) == 1 and not isinstance(nouns[0], Described)
    if joiner == "and" and is_one_noun and len(cells) == 1 == len(tests) - 1:
        return replace(phrase, noun=Described.of(nouns[0], f"with {cells[0]}"))
    return phrase


def _one_noun(nouns: Sequence[Noun], joiner: str) -> Noun | None:
    """Return a name such as "red ace", "king of hearts" or "king or queen", if there is one."""
    ranks = [noun for noun in nouns if noun.one in _RANK_NAMES]
    suits = [noun for noun in nouns if noun.one in _SUIT_NAMES]
    if joiner == "or":
        if len(nouns) not in (len(ranks), len(suits)):
            return None
        one, many = zip(*((noun.one, noun.many) for noun in nouns), strict=True)
        return Noun(listed(one, "or"), listed(many, "or"))
    colours = [noun.one.split()[0] for noun in nouns if noun.one in ("red card", "black card")]
    if len(nouns) != 2 or len(ranks) != 1 or not (suits or colours):
        return None
    form = f"{{}} of {suits[0].many}" if suits else f"{colours[0]} {{}}"
    return Noun(form.format(ranks[0].one), form.format(ranks[0].many))
