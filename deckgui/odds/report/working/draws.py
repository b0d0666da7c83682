"""Given runs of draws, dealt to a question's piles and judged. Trees and lists share this."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.diagrams import Ending, Mark
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.language.question import Question
from deckgui.odds.model.rules import Until
from deckgui.odds.report.text import outcome_text

# In place of a result's row: a deal that fails the condition, and one that no fair deal matches.
RULED_OUT = -1
IMPOSSIBLE = -2


@dataclass(frozen=True)
class Judged:
    """For each run of draws: the result's row that it gives, and how many of its cards it takes.

    A run that would need more cards than it has takes one more than that.
    """

    rows: Array
    lengths: Array


def judged(result: Result, draws: Array) -> Judged:
    """Deal `draws[draw, run]` to the piles in turn. Only the last pile may be open-ended."""
    question = result.question
    count, width = draws.shape
    piles: list[PileBatch] = []
    lengths = np.full(width, count)
    start = 0
    for pile in question.relevant_piles:
        known = np.tile(np.array(pile.known, draws.dtype)[:, None], width)
        cards = np.concatenate([known, draws[start : start + pile.draws]])
        sizes = None
        if isinstance(pile.rule, Until):
            sizes = np.full(width, min(pile.most, len(cards) + 1))
            for size in range(len(cards), pile.least - 1, -1):
                so_far = DealBatch([*piles, PileBatch(cards[:size])], width)
                sizes = np.where(pile.rule.test.evaluate(so_far), size, sizes)
            lengths = start + sizes - len(known)
            sizes = np.minimum(sizes, len(cards))
        piles.append(PileBatch(cards, sizes))
        start += pile.draws
    kept, keys = question.evaluate(DealBatch(piles, width))
    row_of = {key: row for row, key in enumerate(result.keys.tolist())}
    rows = np.full(width, RULED_OUT)
    rows[kept] = [row_of.get(key, IMPOSSIBLE) for key in keys.astype(np.int64).tolist()]
    return Judged(rows, lengths)


def is_dealt_in_turn(question: Question) -> bool:
    """Return whether `judged` can deal it: nothing is redrawn, and only its end is open."""
    piles = question.relevant_piles
    return bool(piles) and all(
        not pile.tests or (at == len(piles) and isinstance(pile.rule, Until))
        for at, pile in enumerate(piles, 1)
    )


def gives_the_answer(result: Result, chances: dict[int, Fraction]) -> bool:
    """Return whether these chances, by row, are the exact answer once the condition is met."""
    kept = sum(chance for row, chance in chances.items() if row != RULED_OUT)
    return (
        bool(kept)
        and sum(chances.values()) == 1
        and IMPOSSIBLE not in chances
        and all(
            chance / kept == result.exact_chance(slice(row, row + 1))
            for row, chance in chances.items()
            if row != RULED_OUT
        )
    )


def ending_of(result: Result, row: int, counting: Collection[int]) -> Ending:
    if row == RULED_OUT:
        return Ending("ruled out", None, Mark.RULED_OUT)
    mark = Mark.COUNTS if row in counting else Mark.PLAIN
    return Ending(outcome_text(result.outcome(row)), row, mark)
