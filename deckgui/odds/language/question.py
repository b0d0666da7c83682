"""Binding a whole request: the problem that the engines take, and its words."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError, Reading, check_range
from deckgui.core.words import quoted
from deckgui.odds.engine.outcomes import Outcomes
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions import phrases, statements
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tree import TRUE, all_of
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.language.binding.ambiguous_poker import check_omaha
from deckgui.odds.language.binding.ambiguous_words import check_whole_question
from deckgui.odds.language.binding.asking_back import (
    Ambiguous,
    UnknownName,
    asked_back,
    with_first_choices,
)
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.context import WatchedTest, blaming
from deckgui.odds.language.binding.deal import BoundDeal, bind_deal
from deckgui.odds.language.binding.describe_deal import Share, describe_deal, describe_known_cards
from deckgui.odds.language.binding.poker_rules import describe_poker
from deckgui.odds.language.binding.unnamed_piles import check_until_pile, question_scope
from deckgui.odds.language.text.parse_question import MAX_DEPTH, read_question, syntax_error
from deckgui.odds.model.request import MAX_DEALS, Request
from deckgui.odds.model.rules import shuffles_back
from deckgui.odds.model.term import Given, Items, Number, Unreadable
from deckgui.odds.model.turns import with_turns_dealt
from deckgui.shuffles.methods import Method, find_method
from deckgui.shuffles.seeded import check_passes

# Each level of a question's nesting can take some thirty calls to bind.
_DEEPEST_CALLS = 40 * MAX_DEPTH


@dataclass(frozen=True)
class ReadBack:
    """A request read back: the question with its condition, and the deal with its known cards."""

    asked: str
    dealt: str

    def __str__(self) -> str:
        return f"{self.asked} {self.dealt}".strip()


@dataclass(frozen=True, kw_only=True, eq=False)
class Question(Problem):
    """A problem, with what is needed to put it and its answer into words."""

    # What is asked: one value, or the two sides of a two-way table.
    values: Sequence[Value]
    conditions: Sequence[Value]
    shares: Sequence[Share]
    whole_piles: Sequence[Selection]
    # The tests within the "question", the "condition" and each "rule".
    watched: Mapping[str, Sequence[WatchedTest]]
    # Whether the order of any pile's cards is read.
    reads_order: bool = False

    @property
    def side_kinds(self) -> tuple[Kind, ...]:
        return tuple(value.kind for value in self.values)

    @property
    def sides(self) -> tuple[str, ...]:
        """Each value in words."""
        return tuple(
            f"{'whether ' * (v.kind is Kind.YES_NO)}{v.phrase.as_operand}" for v in self.values
        )

    @property
    def measured(self) -> str:
        """What is asked, in words and without the condition."""
        return ", paired with ".join(self.sides) if self.values[1:] else self.values[0].phrase.text

    @cached_property
    def reading(self) -> ReadBack:
        return self.read_as(self.measured)

    def read_as(self, words: str) -> ReadBack:
        """Return the reading with these words for what is asked."""
        if self.conditions:
            said = statements.joined([test.phrase for test in self.conditions], "and")
            words += f", given that {said.text}"
        dealt = describe_deal(self.shares, in_order=self.reads_order)
        known = describe_known_cards(self.request.deck, self.request.deal)
        return ReadBack(
            phrases.sentence(words), " ".join([dealt, *known, *describe_poker(self.cards)])
        )

    @property
    def zero_is_none(self) -> bool:
        """Whether the outcome 0 stands for "there is none", so that a mean leaves it out."""
        return self.values[0].zero_is_none and self.values[0].present is not TRUE

    def without_blank(self, keys: Array, weights: Array) -> Array:
        """Return outcomes' counts or chances with that of "none" left out, if others remain."""
        if not self.zero_is_none:
            return weights
        of_numbers: Array = weights * (self.outcomes.numbers(keys) != 0)
        return of_numbers if of_numbers.any() else weights


def bind(request: Request) -> Question:
    """Check a request against its deck. Raise InputError, with any readings, if it does not fit."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_CALLS))
    method = find_method(request.method)
    request = with_turns_dealt(request)
    deal = bind_deal(request.deck, request.deal)
    _check_shuffling(request, method, deal)
    try:
        asked, condition = _bind_both(deal, request)
    except Ambiguous as error:
        raise _asked_back(error, deal, request) from None
    check_omaha(request, deal.names.piles, deal.cards.poker_hands)
    check_until_pile(deal.names, request.deal, request.question)
    if deal.cards.wild and not deal.cards.poker_hands:
        deal.cards.note("Wild cards count only in poker hands, and this asks about none.")
    outcomes = Outcomes(asked.values, deal.cards)
    conditions = [*asked.conditions, *condition.conditions]
    question = Question(
        request=request,
        method=method,
        cards=deal.cards,
        pool=deal.pool,
        piles=tuple(deal.names.piles),
        outcomes=outcomes,
        columns=outcomes.columns,
        given=all_of(deal.possible, *(test.expression for test in conditions)),
        values=asked.values,
        conditions=conditions,
        shares=deal.shares,
        whole_piles=deal.names.everyone().members,
        watched={"question": asked.watched, "condition": condition.watched, "rule": deal.watched},
    )
    measures = question.measures_with_rules(question.piles)
    if deal.has_bare_ranks:
        _check_suits_are_unread(deal.cards.ranks.tolist(), measures)
    return replace(question, reads_order=any(map(_reads_order, measures)))


def fits(request: Request) -> bool:
    """Return whether it can be answered, perhaps once the user has said what is meant."""
    try:
        bind(request)
    except InputError as error:
        return bool(error.readings) and not isinstance(error, UnknownName)
    return True


def with_piles_named(questions: Sequence[str], request: Request) -> list[Reading]:
    """Return each question with the deal's likeliest pile put in wherever it names none."""
    try:
        deal = bind_deal(request.deck, request.deal)
    except InputError:
        return [Reading(question) for question in questions]

    def bind_text(text: str) -> _Bound:
        return _bind_question(deal, replace(request, question=read_question(text), given=None))

    return [with_first_choices(each, bind_text) for each in questions]


def _check_shuffling(request: Request, method: Method, deal: BoundDeal) -> None:
    check_range("Deals", request.deals, 0, MAX_DEALS, "deals")
    check_passes(request.passes, len(deal.cards.places))
    for pile in deal.names.piles:
        if not method.is_fair and (pile.replaces or shuffles_back(pile.rule)):
            raise InputError(
                f"{quoted(pile.name)} puts cards back, and {method.title} does not say "
                "where in the deck they go; use a fair shuffle, or another rule.",
                "method",
            )


def _check_suits_are_unread(ranks: Sequence[int], measures: Sequence[Measure]) -> None:
    traits = (trait for measure in measures for trait in measure.card_features())
    if any(len(set(zip(ranks, trait, strict=True))) > len(set(ranks)) for trait in traits):
        raise InputError("Suits matter to this question, so give each known card's, as in 7H.")


def _reads_order(measure: Measure) -> bool:
    return measure.minds_order or any(part.place is not None for part in measure.selection.parts)


@dataclass(frozen=True)
class _Bound:
    """One field, bound: what it asks, what it takes as given, and the tests within it."""

    values: Sequence[Value] = ()
    conditions: Sequence[Value] = ()
    watched: Sequence[WatchedTest] = ()


def _bind_both(deal: BoundDeal, request: Request) -> tuple[_Bound, _Bound]:
    were_low = deal.cards.aces_are_low
    both = _bind_question(deal, request), _bind_condition(deal, request)
    # An ace that one part has made low is low in the parts before it too.
    return both if deal.cards.aces_are_low == were_low else _bind_both(deal, request)


def _bind_question(deal: BoundDeal, request: Request) -> _Bound:
    whole = request.question
    if isinstance(whole, Unreadable):
        raise syntax_error(whole)
    with blaming(whole.source):
        check_whole_question(whole)
    sides = request.asked.children if isinstance(request.asked, Items) else (request.asked,)
    if len(sides) > 2:
        raise InputError("A comma pairs two questions, and no more.", "question", sides[2].span)
    if len(sides) == 2 and isinstance(sides[1], Number):
        message = "A comma pairs two questions. For a choice of numbers, write aces in (1, 2)."
        raise InputError(message, "question", sides[1].span)
    binder = Binder(deal.cards, deal.names)
    scope = question_scope(deal.names, *request.terms)
    values = [binder.answer(side, scope) for side in sides]
    tests = [binder.test(whole.condition, scope)] if isinstance(whole, Given) else []
    return _Bound(values, tests, list(binder.watched.values()))


def _bind_condition(deal: BoundDeal, request: Request) -> _Bound:
    if request.given is None:
        return _Bound()
    if isinstance(request.given, Unreadable):
        raise syntax_error(request.given)
    binder = Binder(deal.cards, deal.names)
    test = binder.test(request.given, question_scope(deal.names, *request.terms))
    return _Bound(conditions=[test], watched=list(binder.watched.values()))


def _asked_back(error: Ambiguous, deal: BoundDeal, request: Request) -> InputError:
    """Return the refusal, with each reading of the field at fault that can be answered."""

    def bind_question(text: str) -> _Bound:
        return _bind_question(deal, replace(request, question=read_question(text)))

    def bind_condition(text: str) -> _Bound:
        return _bind_condition(deal, replace(request, given=read_question(text, "given")))

    if error.field == "given" and request.given:
        return asked_back(error, request.given.source.text, bind_condition)
    return asked_back(error, request.question.source.text, bind_question)
