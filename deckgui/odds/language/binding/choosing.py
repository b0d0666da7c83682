"""Asking something of each set of cards in a `choose(k, pile)`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from deckgui.core.errors import InputError
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tree import (
    MAX_NODES,
    ONE,
    Expression,
    Measured,
    all_of,
    any_of,
    compared,
    constant,
    inverted,
)
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.language.binding.context import Context
from deckgui.odds.language.binding.over_piles import OVER_PILES, Across
from deckgui.odds.language.binding.pile_names import PileNames
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.model.term import Call, is_call, walk
from deckgui.odds.words.pile_size import Redraws, size_of
from deckgui.odds.words.subsets import OverSubsets


def over_chosen(binder: Context, term: Call, scope: Scope, across: Across) -> Value:
    """Bind `any` or one of its kin, where a `choose` is among its groups."""
    asked, *named = term.children
    sets = scope.repeats * sum(len(group.members) for group in across.named)
    if sets * sum(1 for _ in walk(asked)) > MAX_NODES:
        raise InputError(f"This is too much to ask of each of {sets:,} sets of cards.")
    names = binder.names

    def test_for(cards: Selection) -> Value:
        test, is_dealt = across.test_for(cards), _is_dealt(names, cards)
        if term.word == "all":
            return replace(test, expression=any_of(inverted(is_dealt), test.expression))
        return replace(test, expression=all_of(is_dealt, test.expression))

    def value_for(cards: Selection) -> Value:
        value = across.value_for(cards)
        return replace(value, present=all_of(_is_dealt(names, cards), value.present))

    watched = set(binder.watched)
    value = OVER_PILES[term.word](replace(across, test_for=test_for, value_for=value_for))
    # To prove that a test never holds for any set would cost as much as the answer.
    for span in set(binder.watched) - watched:
        if not binder.watched[span].uses[0][1].of_a_card:
            del binder.watched[span]
    if any(is_call(each, "card") for each in walk(term)):
        return value
    source = None
    if len(named) == 1 and is_call(named[0], "choose"):
        within = named[0].children[1:]
        source = binder.group_named(within[0], scope).members if within else None
    return _in_any_order(value, names, source or ())


def _is_dealt(names: PileNames, cards: Selection) -> Expression:
    """Return the test that piles whose sizes vary have these cards."""
    last = dict(sorted(part for part in cards.parts if part.place is not None))
    return all_of(
        *(
            compared(size_of(names.whole(pile)), ">", constant(place))
            for pile, place in last.items()
            if place is not None and place >= names.piles[pile].least
        )
    )


def _in_any_order(value: Value, names: PileNames, sources: Sequence[Selection]) -> Value:
    """Return the value as measures of whole piles, if the order of their cards cannot change it.

    Piles that are added to make the one source are shuffled together, unless one is read apart.
    """
    fields = {
        name: getattr(value, name) for name in ("expression", "denominator", "defined", "present")
    }
    measures = [measure for expression in fields.values() for measure in expression.measures]
    if not measures or any(m.minds_order or isinstance(m, Redraws) for m in measures):
        return value
    parts = {part for measure in measures for part in measure.selection.parts}
    groups = tuple(map(names.whole, sorted({part.pile for part in parts})))
    whole = reduce(Selection.plus, groups)
    is_one_source = len(sources) == 1 and set(sources[0].parts) == set(whole.parts)
    if is_one_source and all(part.place is not None for part in parts):
        groups = (whole,)

    def as_one(expression: Expression) -> Expression:
        if not expression.measures:
            return expression
        measure = OverSubsets(whole, expression=expression, groups=groups)
        return Measured(measure=measure, bound=expression.bound)

    def as_a_test(expression: Expression) -> Expression:
        return compared(as_one(expression), ">=", ONE) if expression.measures else expression

    return replace(
        value,
        expression=(as_a_test if value.kind is Kind.YES_NO else as_one)(value.expression),
        denominator=as_one(value.denominator),
        defined=as_a_test(value.defined),
        present=as_a_test(value.present),
    )
