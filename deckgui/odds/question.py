"""The bound question that both engines work from."""

import copy
import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError, Reading, check_range
from deckgui.core.words import quoted
from deckgui.odds.language import speech
from deckgui.odds.language.ambiguous_words import check_whole_question
from deckgui.odds.language.asking_back import Ambiguous, UnknownName, asked_back, with_first_choices
from deckgui.odds.language.binding import Binder, Part
from deckgui.odds.language.deal_words import describe_deal
from deckgui.odds.language.expressions import TRUE, Expression, Scene, all_of
from deckgui.odds.language.poker_hands import check_omaha
from deckgui.odds.language.setting_up import SetUp, set_up
from deckgui.odds.language.speech import Speech
from deckgui.odds.language.syntax import MAX_DEPTH, parse, source_of
from deckgui.odds.language.unnamed_piles import check_until_pile, question_scope
from deckgui.odds.language.values import Kind, Value
from deckgui.odds.measures.measure import Measure
from deckgui.odds.outcomes import Outcomes
from deckgui.odds.piles import Pile, Rule
from deckgui.odds.request import MAX_DEALS, Request
from deckgui.shuffles.methods import Method, find_method
from deckgui.shuffles.seeded import check_passes

# Each level of a question's nesting can take some thirty calls to bind.
_DEEPEST_CALLS = 40 * MAX_DEPTH


@dataclass(frozen=True)
class PlainWords:
    """The question with its condition, and then the deal with its known cards."""

    asked: str
    dealt: str

    def __str__(self) -> str:
        return f"{self.asked} {self.dealt}".strip()


class Question:
    """Raises InputError if the request does not fit its deck.

    The engines number the cards in play by their index in `cards`: first the `pool` that can be
    drawn, then the known ones. `columns` give the outcome, and `given` is the condition.
    """

    def __init__(self, request: Request) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_CALLS))
        self.request = request
        self.method = find_method(request.method)
        deal = set_up(request)
        self.cards = deal.cards
        self.pool = deal.pool
        self.piles = tuple(deal.names.piles)
        self.whole_piles = deal.names.everyone().members
        self._check_dealing()
        try:
            asked, condition = _bound(deal, request)
        except Ambiguous as error:
            raise _asked_back(error, deal, request) from None
        written = [share.written for share in deal.shares]
        check_omaha(request.piles, written, self.piles, self.cards.poker_hands)
        check_until_pile(deal.names, written, request.piles, request.question)
        self.request = _with_condition_apart(request)

        values = asked.values
        self.outcomes = Outcomes(values, self.cards)
        self.columns = self.outcomes.columns
        self.side_kinds = tuple(value.kind for value in values)
        # Then the outcome 0 is no number, and a mean leaves it out.
        self.zero_is_none = values[0].zero_is_none and values[0].present is not TRUE
        # In words, without the condition.
        self.sides = tuple(map(_side, values))
        is_pair = len(values) > 1
        self.measured = ", paired with ".join(self.sides) if is_pair else values[0].speech.text
        self._words = self.measured

        conditions = [*asked.conditions, *condition.conditions]
        self.given = all_of(deal.possible, *(test.top for test in conditions))
        if conditions:
            said = speech.joined([test.speech for test in conditions], "and")
            self._words += f", given that {said.text}"

        if deal.has_bare_ranks:
            self._check_suits_are_unread()

        in_order = any(map(_reads_places, self.measures_with_rules(self.piles)))
        self._dealt = describe_deal(deal.shares, in_order=in_order)
        self.parts: dict[str, Sequence[Part]] = {
            "question": asked.parts,
            "condition": condition.parts,
            "rule": deal.parts,
        }

    def without_blank(self, keys: Array, weights: Array) -> Array:
        """Return outcomes' counts or chances with that of "none" left out, if others remain."""
        if not self.zero_is_none:
            return weights
        of_numbers: Array = weights * (self.outcomes.numbers(keys) != 0)
        return of_numbers if of_numbers.any() else weights

    def _check_suits_are_unread(self) -> None:
        ranks = self.cards.ranks.tolist()
        traits = (each for m in self.measures_with_rules(self.piles) for each in m.traits())
        if any(len(set(zip(ranks, trait, strict=True))) > len(set(ranks)) for trait in traits):
            raise InputError("Suits matter to this question, so give each known card's, as in 7H.")

    def _check_dealing(self) -> None:
        check_range("Deals", self.request.deals, 0, MAX_DEALS, "deals")
        check_passes(self.request.passes, len(self.cards.places))
        for pile in self.piles:
            if not self.method.is_fair and (pile.replaces or pile.rule is Rule.REDRAW):
                raise InputError(
                    f"{quoted(pile.name)} puts cards back, and {self.method.title} does not say "
                    "where in the deck they go; use a fair shuffle, or another rule.",
                    "method",
                )

    @property
    def reading(self) -> PlainWords:
        request = self.request
        out = Counter(request.deck.cards[place] for place in request.out)
        out -= Counter((*request.on_top_unused, *request.on_bottom))
        named = {
            "played, and still counted": request.played,
            "next, from the top of the deck": request.on_top,
            "on top of the deck, but not dealt": request.on_top_unused,
            "on the bottom of the deck, out of reach": request.on_bottom,
            "out of the deck": tuple(out.elements()),
        }
        known = (
            speech.sentence(f"{where}: {speech.cards_named(cards)}")
            for where, cards in named.items()
            if cards
        )
        return PlainWords(speech.sentence(self._words), " ".join([self._dealt, *known]))

    @property
    def kind(self) -> Kind:
        return self.outcomes.kind

    @property
    def measures(self) -> tuple[Measure, ...]:
        roots = (*self.columns, self.given)
        return tuple(dict.fromkeys(measure for root in roots for measure in root.measures))

    def measures_with_rules(self, piles: Sequence[Pile]) -> list[Measure]:
        """Its own, and those of these piles' tests."""
        of_rules = (measure for pile in piles if pile.test for measure in pile.test.measures)
        return list(dict.fromkeys([*self.measures, *of_rules]))

    @property
    def piles_needed(self) -> int:
        """Later piles cannot touch the answer."""
        return 1 + max((measure.selection.last_pile for measure in self.measures), default=-1)

    @property
    def relevant_piles(self) -> tuple[Pile, ...]:
        return self.piles[: self.piles_needed]

    def asking(self, test: Expression, given: Expression = TRUE) -> "Question":
        """Another yes/no question about the same deal."""
        other = copy.copy(self)
        other.outcomes = Outcomes([Value(Kind.TRUTH, test, Speech(""))], self.cards)
        other.columns = other.outcomes.columns
        other.given = given
        return other

    def with_trees(self, rewrite: Callable[[Expression], Expression]) -> "Question":
        other = copy.copy(self)
        other.columns = tuple(map(rewrite, self.columns))
        other.given = rewrite(self.given)
        return other

    def shuffled_by(self, method: Method) -> "Question":
        other = copy.copy(self)
        other.method = method
        return other

    def judge(self, scene: Scene) -> tuple[Array | slice, Array]:
        """The deals that meet the condition, and the outcome key of each of those."""
        kept: Array | slice = slice(None)
        active: Array | bool = True
        if self.given is not TRUE:
            active = np.broadcast_to(self.given.evaluate(scene), scene.width)
            kept = np.flatnonzero(active)
        columns = (column.evaluate(scene, active) for column in self.columns)
        return kept, self.outcomes.keys([np.broadcast_to(c, scene.width)[kept] for c in columns])


def fits(request: Request) -> bool:
    """Whether it can be answered, perhaps once the user has said what is meant."""
    try:
        Question(request)
    except InputError as error:
        return bool(error.readings) and not isinstance(error, UnknownName)
    return True


def with_piles_named(questions: Sequence[str], request: Request) -> list[Reading]:
    """Each question about the request's deal, with its first likely pile wherever it names none."""
    try:
        deal = set_up(request)
    except InputError:
        return [Reading(question) for question in questions]
    return [with_first_choices(each, lambda text: _asked(deal, text, "")) for each in questions]


def _reads_places(measure: Measure) -> bool:
    has_place = any(part.place is not None for part in measure.selection.parts)
    return has_place or measure.minds_order


def _side(value: Value) -> str:
    return f"{'whether ' * (value.kind is Kind.TRUTH)}{value.speech.tight}"


@dataclass(frozen=True)
class _Bound:
    """One field's text, bound: what it asks, what it takes as given, and its tests."""

    values: Sequence[Value] = ()
    conditions: Sequence[Value] = ()
    parts: Sequence[Part] = ()


def _bound(deal: SetUp, request: Request) -> tuple[_Bound, _Bound]:
    were_low = deal.cards.aces_are_low
    asked = _asked(deal, request.question, request.given)
    condition = _condition(deal, request.question, request.given)
    # An ace that one part has made low is low in the parts before it too.
    return (asked, condition) if deal.cards.aces_are_low == were_low else _bound(deal, request)


def _asked_back(error: Ambiguous, deal: SetUp, request: Request) -> InputError:
    if error.field == "given":
        return asked_back(error, request.given, partial(_condition, deal, request.question))
    return asked_back(error, request.question, lambda text: _asked(deal, text, request.given))


def _asked(deal: SetUp, question: str, given: str) -> _Bound:
    binder = Binder(deal.cards, deal.names, question, "question")
    scope = question_scope(deal.names, question, given)
    whole = parse(question, "question")
    with binder.blaming(whole.span):
        check_whole_question(question, whole)
    node, *conditions = whole.children if whole.form == "given" else (whole,)
    nodes = node.children if node.form == "list" else (node,)
    if len(nodes) > 2:
        raise InputError("A comma pairs two questions, and no more.", "question", nodes[2].span)
    if len(nodes) == 2 and nodes[1].form == "number":
        message = "A comma pairs two questions. For a choice of numbers, write aces in (1, 2)."
        raise InputError(message, "question", nodes[1].span)
    values = [binder.answer(each, scope) for each in nodes]
    tests = [binder.test(each, scope) for each in conditions]
    return _Bound(values, tests, list(binder.parts.values()))


def _condition(deal: SetUp, question: str, given: str) -> _Bound:
    if not given.strip():
        return _Bound()
    binder = Binder(deal.cards, deal.names, given, "given")
    test = binder.test(parse(given, "given"), question_scope(deal.names, question, given))
    return _Bound(conditions=[test], parts=list(binder.parts.values()))


def _with_condition_apart(request: Request) -> Request:
    """The request with any `given` of its question moved to its condition."""
    if not re.search("given|sachant", request.question, re.IGNORECASE):
        return request
    whole = parse(request.question, "question")
    if whole.form != "given":
        return request
    question, given = (source_of(request.question, part) for part in whole.children)
    both = f"({given}) and ({request.given})" if request.given.strip() else given
    return replace(request, question=question, given=both)
