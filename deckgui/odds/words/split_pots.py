"""A showdown's result together with how many hands split the pot, from which equity follows.

The key of a loss, a tie between two and a win is its place in `SHOWDOWN_RESULTS`. That of a tie
among three or more is how many they are.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.odds.expressions.measure import Environment
from deckgui.odds.expressions.tree import Conditional, Expression, Measured
from deckgui.odds.words.showdown import SHOWDOWN_RESULTS

LOSE, TIE, WIN = map(SHOWDOWN_RESULTS.index, ("lose", "tie", "win"))


@dataclass(frozen=True, eq=False, kw_only=True)
class _SplitPot(Expression):
    """A showdown's key. Its parts are the result, the first hand's strength and the rivals'."""

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        result, mine, *rivals = (
            np.broadcast_to(part.evaluate(env, active), env.width) for part in self.parts
        )
        ties = np.flatnonzero(result == TIE)
        tied = mine[ties]
        sharing = 1 + np.sum([rival[ties] == tied for rival in rivals], axis=0)
        keys = result.copy()
        keys[ties] = np.where(sharing > WIN, sharing, TIE)
        return keys


def with_split_pots(result: Expression) -> Expression:
    """Return the expression for the key of a showdown, from that for its result."""
    if isinstance(result, Conditional):
        test, *branches = result.parts
        return replace(result, parts=(test, *map(with_split_pots, branches)))
    hands = list({n.measure: n for n in result.walk() if isinstance(n, Measured)}.values())
    return _SplitPot(parts=(result, *hands), bound=len(hands)) if hands[2:] else result


def as_results(keys: Array) -> Array:
    return np.where(keys > WIN, TIE, keys)


def share_of_the_pot(key: int) -> Fraction:
    return Fraction(1, key) if key > WIN else Fraction(key, WIN)
