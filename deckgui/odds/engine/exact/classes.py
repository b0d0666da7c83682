"""Classes: the cards that a question cannot tell apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Urgency


@dataclass(frozen=True)
class CardClass:
    """`free` cards can be drawn; `known` ones are in a pile already."""

    free: tuple[int, ...]
    known: tuple[int, ...]

    @property
    def example(self) -> int:
        return (self.free or self.known)[0]


def needed_measures(problem: Problem) -> list[Measure]:
    """The question's own, and those of the rules that shape the piles it reads."""
    return problem.measures_with_rules(problem.relevant_piles)


def _counted_groups_first(groups: Sequence[int], traits: Sequence[Sequence[int]]) -> list[int]:
    """A count of one suit is then settled while the rows are still few."""
    counted: Counter[int] = Counter()
    for trait in traits:
        within = {group for group, value in zip(groups, trait, strict=True) if value}
        counted.update(within if len(within) == 1 else ())
    return [-counted[group] for group in groups]


def card_classes(problem: Problem, measures: Sequence[Measure]) -> list[CardClass]:
    """In an order that keeps few groups open at once, and ranks rising where that is needed."""
    orders = [order for measure in measures if (order := measure.class_order())]
    # Among groupings, the finest goes first.
    orders.sort(key=lambda order: (order[0], -max(order[1]) * (order[0] is Urgency.HELPFUL)))
    traits = [trait for measure in measures for trait in measure.card_features()]
    columns = [*(keys for _, keys in orders), *traits]
    if orders and orders[0][0] is Urgency.HELPFUL and len(traits) > 1:
        columns.insert(0, _counted_groups_first(orders[0][1], traits))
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
