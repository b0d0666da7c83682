"""Binding a comparison, which may be a chain such as `15 <= hcp <= 17`, or end in a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from deckgui.core.errors import InputError
from deckgui.core.words import listed
from deckgui.odds.expressions import phrases, statements
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tree import Constant, Expression, all_of, any_of, inverted
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.language.binding import mistakes
from deckgui.odds.language.binding.ambiguous_comparisons import (
    REVERSED,
    Side,
    check_all_different,
    check_comparison,
    check_range_order,
)
from deckgui.odds.language.binding.asking_back import Ambiguous
from deckgui.odds.language.binding.constants import Comparer, ask_which_card
from deckgui.odds.language.binding.context import Context, blaming
from deckgui.odds.language.binding.rank_scales import Scale, scale_for, with_low_ace
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.model.term import Comparison, Items, Name, Number, Term, Text, dashed_numbers

_DENYING = ("!=", "not in")


@dataclass(frozen=True)
class _Link:
    """One comparison, turned so that any constant is on the right."""

    left: Value
    sign: str
    rights: Sequence[Value]
    test: Expression
    is_turned: bool = False


def bind_comparison(binder: Context, term: Comparison, scope: Scope) -> Value:
    if len(term.signs) > 1:
        mistakes.check_chain(term)
        check_all_different(term)
    links = []
    is_as_written = term.children[0].span < term.children[1].span  # `between` turns them round.
    for left, sign, right in zip(term.children, term.signs, term.children[1:], strict=False):
        links.append(_link(binder, term, left, sign, right, scope))
        if len(term.signs) > 1 and is_as_written:
            said = _said_link(links[-1], scope)
            binder.watch(term.source.at((left.span[0], right.span[1])), links[-1].test, scope, said)
    if len(links) == 2:
        check_range_order(term, *(link.rights[0].number for link in links))
    return Value(Kind.YES_NO, all_of(*(link.test for link in links)), _said(links, scope))


def _is_constant(binder: Context, term: Term) -> bool:
    """Return whether a term may be a constant, whose meaning depends on the other side."""
    is_literal = isinstance(term, Number | Text)
    is_a_name = isinstance(term, Name) and not binder.words.is_a_quantity(term.word)
    return is_literal or is_a_name or bool(dashed_numbers(term))


def _link(
    binder: Context, whole: Comparison, left: Term, sign: str, right: Term, scope: Scope
) -> _Link:
    """Bind one sign of a chain. Its right side may be a list."""
    items = right.children if isinstance(right, Items) else (right,)
    plain_sign = "==" if sign in (*_DENYING, "in") else sign
    pairs = [_pair(binder, whole, left, plain_sign, item, scope) for item in items]
    sides = [side for pair in pairs for side in (pair.left, *pair.rights)]
    # An empty cell fails even `!=`, but a joker's rank does differ from a seven's.
    filled = (
        side.present for side in sides if side.kind is not Kind.TEXT and not side.zero_is_none
    )
    needed = dict.fromkeys((*(side.defined for side in sides), *filled))
    holds = any_of(*(all_of(*_tests_of_presence(pair, whole), pair.test) for pair in pairs))
    test = all_of(*needed, inverted(holds) if sign in _DENYING else holds)
    said_sign = "!=" if sign in _DENYING else pairs[0].sign
    if len(pairs) > 1 and pairs[0].is_turned:  # As in 5 in (spades, hearts).
        return _Link(pairs[0].rights[0], said_sign, [pair.left for pair in pairs], test)
    return _Link(pairs[0].left, said_sign, [pair.rights[0] for pair in pairs], test)


def _tests_of_presence(pair: _Link, whole: Comparison) -> list[Expression]:
    """Return tests that each side has a value, so that `first(ace) <= 3` needs an ace.

    There are none if the comparison asks for the 0 that stands for "no such card".
    """
    limit = pair.rights[0].number
    includes_zero = any(
        sign in ("<=", ">=") and "0" in (side.digits for side in sides if isinstance(side, Number))
        for sign, sides in zip(whole.signs, pairwise(whole.children), strict=True)
    )
    is_equality = pair.sign == "==" and limit is not None
    if includes_zero or is_equality or (pair.sign == "<" and limit == 1):
        return []
    return [side.present for side in (pair.left, *pair.rights) if side.zero_is_none]


def _pair(
    binder: Context, whole: Comparison, left: Term, sign: str, right: Term, scope: Scope
) -> _Link:
    """Bind two single sides. The one that is no constant gives the other its meaning."""
    named = None
    if {type(left), type(right)} == {Text, Number}:
        named = _cards_counted(binder, left if isinstance(left, Text) else right, scope)
    is_turned = _is_constant(binder, left) and (
        not isinstance(left, Name) or not _is_constant(binder, right)
    )
    is_turned = isinstance(right, Text) if named else is_turned
    own, other = (right, left) if is_turned else (left, right)
    sign = REVERSED.get(sign, sign) if is_turned else sign
    comparer = Comparer(binder.cards)
    mistakes.check_dashes(own, other)

    def sides(binder: Context) -> tuple[Value, list[Value]]:
        subject = named or comparer.as_written(_subject(binder, own, other, scope), other)
        return subject, _meanings(binder, other, subject) or _usual(binder, other, own, scope)

    subject, meanings = sides(binder)
    check_comparison(binder, whole, Side(own, subject), sign, Side(other, meanings[0]))
    if (scale := scale_for(binder.cards, whole, subject, meanings[0])) is not Scale.USUAL:
        subject, meanings = sides(binder.on_scale(scale))
    meanings = [with_low_ace(binder.cards, subject, each) for each in meanings]
    test = any_of(*(comparer.test(subject, sign, each) for each in meanings))
    return _Link(subject, sign, meanings, test, is_turned)


def _cards_counted(binder: Context, text: Term, scope: Scope) -> Value:
    if named := binder.in_quotes(text, scope):
        return named
    raise ask_which_card(binder.cards, text)


def _subject(binder: Context, term: Term, beside: Term, scope: Scope) -> Value:
    """Bind the side that is no constant.

    For `rank == hearts`, the mixture is a better complaint than that `rank` needs a card.
    """
    try:
        return binder.value(term, scope)
    except Ambiguous:
        raise
    except InputError:
        if isinstance(term, Name) and not scope.of_a_card:
            _meanings(binder, beside, binder.value(term, Scope(scope.pile, of_a_card=True)))
        raise


def _meanings(binder: Context, term: Term, beside: Value) -> list[Value] | None:
    if not _is_constant(binder, term):
        return None
    with blaming(term.source):
        return Comparer(binder.cards).constant_beside(beside, term)


def _usual(binder: Context, term: Term, beside: Term, scope: Scope) -> list[Value]:
    mistakes.check_dashes(term, beside)
    return [binder.value(term, scope)]


def _said(links: Sequence[_Link], scope: Scope) -> Phrase:
    """Return a whole chain in words."""
    if len(links) == 2 and links[0].left.expression is links[1].left.expression:
        ends = {link.sign: link.rights[0] for link in links}
        if set(ends) == {">=", "<="}:
            span = f"from {ends['>='].phrase.as_operand} to {ends['<='].phrase.as_operand}"
            return _among(links[0].left, span, list(ends.values()), scope)
    return statements.joined([_said_link(link, scope) for link in links], "and")


def _among(value: Value, choices: str, rights: Sequence[Value], scope: Scope) -> Phrase:
    are_numbers = all(right.number is not None for right in rights)
    of_a_card = scope.of_a_card and not value.phrase.things
    return statements.among(
        value.number_phrase, choices, are_numbers=are_numbers, of_a_card=of_a_card
    )


def _said_link(link: _Link, scope: Scope) -> Phrase:
    left = link.left
    right, *others = link.rights
    is_own_rank_or_suit = scope.of_a_card and left.phrase.text in ("rank", "suit")
    names = [each.phrase.noun.one for each in link.rights if each.phrase.noun]
    is_own_name = scope.of_a_card and left.kind is Kind.TEXT and left.phrase.text == "name"
    if is_own_name and len(names) == len(link.rights):
        said = phrases.named_card(listed(names, "or"))
    elif others:
        choices = listed([each.phrase.as_operand for each in link.rights], "or")
        if link.sign == "!=" and scope.of_a_card and not left.phrase.things:
            # A blank cell fails this, though it "does not have" any of them.
            return _among(left, f"other than {choices}", link.rights, scope)
        if link.sign == "!=" and not left.phrase.things:
            return _among(left, f"not {choices}", link.rights, scope)
        said = _among(left, choices, link.rights, scope)
    elif is_own_rank_or_suit and right.phrase.noun and link.sign in ("==", "!="):
        said = phrases.card_kind(right.phrase.noun)
    elif link.sign in ("==", "!=") and (only := statements.only(left.phrase, right.phrase)):
        said = only
    elif left.kind is Kind.POKER and left.phrase.owner and isinstance(right.expression, Constant):
        return statements.poker_claim(left.phrase, link.sign, right.phrase.text)
    elif left.phrase.at_zero and link.sign == "==" and right.number == 0:
        said = Phrase(left.phrase.at_zero)
    else:
        return statements.comparison(
            left.number_phrase,
            link.sign,
            right.number_phrase,
            number=right.number,
            of_a_card=scope.of_a_card and not left.phrase.things,
        )
    return statements.denial(said) if link.sign == "!=" else said
