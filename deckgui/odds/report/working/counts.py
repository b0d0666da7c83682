"""A test rewritten to read only sums, so that one derivation serves for places, extremes and more.

"The first ace is card 3" is "no ace in 2 cards, and one in 3".
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.engine.exact.distribution import Readings
from deckgui.odds.expressions import tree
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.piles import Pile, positions
from deckgui.odds.expressions.selection import Part, Selection
from deckgui.odds.expressions.tree import Arithmetic, Comparison, Expression, Logic, Measured
from deckgui.odds.model.rules import Until
from deckgui.odds.report.working.formula import NoFormula
from deckgui.odds.report.working.nouns import is_a_count
from deckgui.odds.words.extremes import Extreme
from deckgui.odds.words.first import First
from deckgui.odds.words.groups import Alike, Distinct
from deckgui.odds.words.pile_size import Size
from deckgui.odds.words.sums import Sum

_MOST_GROUPS = 6
_MOST_THRESHOLDS = 4


def truths(test: Expression, readings: dict[Measure, Array], width: int) -> Array:
    """Return whether a test passes, for each of `width` sets of its measures' values."""
    return np.broadcast_to(test.evaluate(Readings(readings, width)), width).astype(bool)


def _count(cards: Selection, values: Array) -> Measured:
    return Measured(measure=Sum(cards, tuple(values.astype(int).tolist())), bound=cards.most)


def _at_least(amount: int, cards: Selection, mask: Array) -> Expression:
    return tree.compared(_count(cards, mask), ">=", tree.constant(amount))


def _together(selections: Sequence[Selection]) -> Selection:
    parts = tuple(part for selection in selections for part in selection.parts)
    size = sum(selection.most for selection in selections)
    return Selection(parts, size, size, selections[0].subject)


def _read(node: Expression, kind: type[Measure]) -> Measure | None:
    return node.measure if isinstance(node, Measured) and isinstance(node.measure, kind) else None


def with_likeness(node: Expression) -> Expression:
    """Return a test with each `these two cards have equal ranks` put as `they have one rank`."""
    if isinstance(node, Comparison) and node.sign == "==":
        one, other = (_read(part, Extreme) for part in node.parts)
        if one and other and one.values == other.values and one.selection != other.selection:
            both = _together([one.selection, other.selection])
            if both.most == 2:
                groups = np.unique(one.values, return_inverse=True)[1]
                distinct = Measured(measure=Distinct(both, tuple(groups.tolist())), bound=2)
                return tree.compared(distinct, "==", tree.ONE)
    return replace(node, parts=tuple(map(with_likeness, node.parts))) if node.parts else node


class Rewriter:
    """Rewrites a test to read only sums, or raises NoFormula."""

    def __init__(self, piles: Sequence[Pile]) -> None:
        self._piles = piles

    def as_sums(self, node: Expression) -> Expression:
        if isinstance(node, Comparison | Logic | tree.Not) and len(node.measures) == 1:
            measure = node.measures[0]
            if isinstance(measure, Extreme):
                return self._of_an_extreme(node, measure)
            if isinstance(measure, First | Size):
                return self._of_a_wait(node, measure)
        if isinstance(node, Measured):
            return self._reading(node)
        if not node.parts:
            return node
        node = replace(node, parts=tuple(map(self.as_sums, node.parts)))
        if isinstance(node, Arithmetic) and set(node.signs) == {"+"}:
            return self._one_count(node.parts) or node
        return self._holding_all(node) if isinstance(node, Logic) and node.needs_all else node

    def _reading(self, node: Measured) -> Expression:
        measure = node.measure
        if not measure.selection.is_fixed:
            raise NoFormula
        if isinstance(measure, Sum):
            return node
        if isinstance(measure, Distinct | Alike) and max(measure.values) < _MOST_GROUPS:
            groups = [np.array(measure.values) == group for group in sorted(set(measure.values))]
            if isinstance(measure, Alike):
                return tree.folded("max", [_count(measure.selection, mask) for mask in groups])
            present = (_at_least(1, measure.selection, mask) for mask in groups)
            return tree.folded("+", [tree.constant(0), *present])
        raise NoFormula

    def _one_count(self, parts: Sequence[Expression]) -> Expression | None:
        """Return `aces + kings`, or `aces(north) + aces(south)`, as one count, if it is one."""
        sums = [measure for part in parts if (measure := _read(part, Sum))]
        if len(sums) < len(parts):
            return None
        if len({each.selection for each in sums}) == 1:
            values = np.sum([each.values for each in sums], axis=0)
            return _count(sums[0].selection, values) if is_a_count(values) else None
        cards = _together([each.selection for each in sums])
        is_apart = len(set(positions(cards, self._piles))) == cards.most
        if is_apart and len({each.values for each in sums}) == 1:
            return Measured(measure=Sum(cards, sums[0].values), bound=sum(p.bound for p in parts))
        return None

    def _holding_all(self, node: Logic) -> Expression:
        """Return `holds each of these five cards` as `holds five of the five`."""
        counts = []
        for part in node.parts:
            if not (isinstance(part, Comparison) and part.sign == ">="):
                return node
            measure = _read(part.parts[0], Sum)
            is_one_card = measure and sum(map(abs, measure.values)) == max(measure.values) == 1
            if not (is_one_card and tree.is_constant(part.parts[1], 1)):
                return node
            counts.append(part.parts[0])
        is_one_pile = len({measure.selection for measure in node.measures}) == 1
        if not is_one_pile or any(pile.replaces for pile in self._piles):
            return node
        count = self._one_count(counts)
        return tree.compared(count, "==", tree.constant(len(counts))) if count else node

    def _of_an_extreme(self, test: Expression, measure: Extreme) -> Expression:
        cards = measure.selection
        if not cards.is_fixed:
            raise NoFormula
        values = np.array(measure.values)
        if cards.most == 1:
            return _at_least(1, cards, truths(test, {measure: values}, len(values)))
        levels = np.unique(values)[:: 1 if measure.highest else -1]

        def reaches(at: int) -> Expression:
            beyond = values >= levels[at] if measure.highest else values <= levels[at]
            return _at_least(1, cards, beyond)

        return _by_thresholds(truths(test, {measure: levels}, len(levels)), reaches)

    def _of_a_wait(self, test: Expression, measure: Measure) -> Expression:
        """Rewrite a test of the place at which a count is reached."""
        cards = measure.selection
        places = np.arange(1, cards.most + 1)
        if isinstance(measure, First):
            if not cards.is_fixed:
                raise NoFormula
            mask = np.array(measure.values)
            wanted = 1
            places = np.append(places, 0)
        else:
            mask, wanted = self.awaited(cards)
        read = positions(cards, self._piles)

        def is_later_than(count: int) -> Expression:
            parts = tuple(Part(*each) for each in read[:count])
            opening = Selection(parts, count, count, cards.subject)
            return tree.inverted(_at_least(wanted, opening, mask))

        return _by_thresholds(truths(test, {measure: places}, len(places)), is_later_than)

    def awaited(self, cards: Selection) -> tuple[Array, int]:
        """Return the kind of card that a pile is dealt until, and how many of them."""
        pile = self._piles[cards.last_pile]
        if cards.parts != (Part(0),) or not isinstance(pile.rule, Until) or pile.known:
            raise NoFormula
        test = pile.rule.test
        awaited, *others = test.measures or [None]
        if others or not isinstance(awaited, Sum) or awaited.selection.parts != cards.parts:
            raise NoFormula
        mask = np.array(awaited.values)
        stops = truths(test, {awaited: np.arange(pile.most + 1)}, pile.most + 1)
        if not is_a_count(mask) or stops[0] or not stops.any():
            raise NoFormula
        return mask, int(stops.argmax())


def _by_thresholds(passes: Array, reaches: Callable[[int], Expression]) -> Expression:
    """Return a test of a level, from whether it `reaches` each at which the answer changes."""
    changes = (np.flatnonzero(passes[1:] != passes[:-1]) + 1).tolist()
    if len(changes) > _MOST_THRESHOLDS:
        raise NoFormula
    test: Expression = tree.constant(bool(passes[0]))
    for at in changes:
        test = tree.if_else(reaches(at), tree.constant(bool(passes[at])), test)
    return test
