"""Classes: the cards that a question cannot tell apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Priority


@dataclass(frozen=True)
class CardClass:
    """Cards that are alike to every measure."""

    # Those that can be drawn.
    free: tuple[int, ...]
    # Those that are in a pile already.
    known: tuple[int, ...]

    @property
    def example(self) -> int:
        return (self.free or self.known)[0]


def needed_measures(problem: Problem) -> list[Measure]:
    """Return the question's measures, and those of the rules that shape the piles it reads."""
    return problem.measures_with_rules(problem.relevant_piles)


def _counted_groups_first(groups: Sequence[int], features: Sequence[Sequence[int]]) -> list[int]:
    """Return a sort key for each card, which puts first the groups that are counted alone.

    A count of one suit is then settled while the rows are still few.
    """
    counted: Counter[int] = Counter()
    for feature in features:
        within = {group for group, value in zip(groups, feature, strict=True) if value}
        counted.update(within if len(within) == 1 else ())
    return [-counted[group] for group in groups]


def card_classes(problem: Problem, measures: Sequence[Measure]) -> list[CardClass]:
    """Return the classes, ordered to keep few groups open, with ranks rising where needed."""
    orders = [order for measure in measures if (order := measure.class_order())]
    # Among groupings, the finest goes first.
    orders.sort(key=lambda order: (order[0], -max(order[1]) * (order[0] is Priority.HELPFUL)))
    features = [feature for measure in measures for feature in measure.card_features()]
    columns = [*(keys for _, keys in orders), *features]
    if orders and orders[0][0] is Priority.HELPFUL and len(features) > 1:
        columns.insert(0, _counted_groups_first(orders[0][1], features))
    everyone = [0] * len(problem.cards.places)
    members: dict[tuple[int, ...], list[int]] = {}
    for card, key in enumerate(zip(everyone, *dict.fromkeys(map(tuple, columns)), strict=True)):
        members.setdefault(key, []).append(card)
    return [
        CardClass(
            free=tuple(card for card in members[key] if card < problem.pool),
            known=tuple(card for card in members[key] if card >= problem.pool),
        )
        for key in sorted(members)
    ]
