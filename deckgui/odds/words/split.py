"""`split`: how some cards are shared between piles, whichever has more, such as 3-2."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckgui.core.words import listed
from deckgui.odds.expressions.codes import Patterns
from deckgui.odds.expressions.measure import Environment
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.words.sums import count
from deckgui.odds.words.word import WordCall


@dataclass(frozen=True, eq=False, kw_only=True)
class _PatternOf(Expression):
    """The code of the pattern that its parts make."""

    patterns: Patterns

    def evaluate(self, env: Environment, active: Any = True) -> Any:
        counts = np.broadcast_arrays(*(part.evaluate(env, active) for part in self.parts))
        if not counts[0].size:
            return counts[0]
        return self.patterns.codes([each.ravel() for each in counts]).reshape(counts[0].shape)


def split(calls: Sequence[WordCall]) -> Value:
    """Return the pattern of the counts of one kind of card. There is a call for each pile."""
    counts = tuple(count(call).expression for call in calls)
    # Codes are handed out as patterns turn up, so the piles' sizes are no bound on them.
    pattern = _PatternOf(parts=counts, patterns=calls[0].cards.patterns, bound=2**31)
    piles = listed([call.pile.subject.name for call in calls])
    return Value(
        Kind.PATTERN,
        pattern,
        Phrase(f"the split of {calls[0].of_card.phrase.cards.many} between {piles}"),
    )
