"""A request once it is bound to its deck: all that the engines work from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.engine.outcomes import Outcomes
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.measure import Environment, Measure
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.tree import TRUE, Expression
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.model.request import Request
from deckgui.shuffles.methods import Method


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """Piles to deal, and expressions to evaluate on each deal."""

    request: Request
    method: Method
    # The engines number a card by its index here: first the `pool`, then the known cards.
    cards: CardsInPlay
    # How many cards can be drawn.
    pool: int
    piles: tuple[Pile, ...]
    outcomes: Outcomes
    # The expressions whose values make up an outcome.
    columns: tuple[Expression, ...]
    given: Expression

    @property
    def kind(self) -> Kind:
        return self.outcomes.kind

    @property
    def measures(self) -> tuple[Measure, ...]:
        """The measures that the question and its condition read."""
        roots = (*self.columns, self.given)
        return tuple(dict.fromkeys(measure for root in roots for measure in root.measures))

    def measures_with_rules(self, piles: Sequence[Pile]) -> list[Measure]:
        """Return `measures`, and those that these piles' rules read."""
        of_rules = (measure for pile in piles for measure in pile.rule_measures)
        return list(dict.fromkeys([*self.measures, *of_rules]))

    @property
    def piles_needed(self) -> int:
        """How many piles must be dealt. Later ones cannot touch the answer."""
        return 1 + max((measure.selection.last_pile for measure in self.measures), default=-1)

    @property
    def relevant_piles(self) -> tuple[Pile, ...]:
        return self.piles[: self.piles_needed]

    @property
    def bottoming_pile(self) -> int | None:
        """The index of the relevant pile that puts cards under the deck. A deal has one at most."""
        return next((at for at, pile in enumerate(self.relevant_piles) if pile.bottoming), None)

    def reaches_the_bottom(self, index: int) -> bool:
        """Return whether a later pile can draw the cards that this one puts under the deck."""
        later = self.piles[index + 1 :]
        may_run_out = any(pile.is_open_ended or pile.may_fall_short for pile in later)
        return may_run_out and bool(self.piles[index].draws)

    def asking(self, test: Expression, given: Expression = TRUE) -> Self:
        """Return another yes/no problem about the same deal."""
        outcomes = Outcomes([Value(Kind.YES_NO, test, Phrase(""))], self.cards)
        return replace(self, outcomes=outcomes, columns=outcomes.columns, given=given)

    def with_trees(self, rewrite: Callable[[Expression], Expression]) -> Self:
        """Return the problem with each of its expressions rewritten."""
        return replace(self, columns=tuple(map(rewrite, self.columns)), given=rewrite(self.given))

    def evaluate(self, env: Environment) -> tuple[Array | slice, Array]:
        """Return the deals that meet the condition, and the outcome key of each of those."""
        kept: Array | slice = slice(None)
        active: Array | bool = True
        if self.given is not TRUE:
            active = np.broadcast_to(self.given.evaluate(env), env.width)
            kept = np.flatnonzero(active)
        columns = (column.evaluate(env, active) for column in self.columns)
        return kept, self.outcomes.keys([np.broadcast_to(c, env.width)[kept] for c in columns])
