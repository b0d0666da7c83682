"""The simulation engine: deal in seeded batches on every core, and tally the outcomes."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from deckgui.core.arrays import Array, count_values, sum_by_key
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, in_parallel
from deckgui.odds.engine.problem import Problem
from deckgui.odds.engine.simulate.dealer import deal
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.values import Kind
from deckgui.odds.model.request import MAX_DEALS
from deckgui.shuffles import batches

# The numbers of kept deals at which a yes/no question's count is noted: 50 to each tenfold.
CHECKPOINTS = np.unique(np.geomspace(1, MAX_DEALS, 501).round().astype(np.int64))
_GRADUAL_GROWTH = 1.08
# Up to this many batches, starting threads would take longer than they save.
_SHORT_RUN = 2
# Cards read between the moments at which a run can be cancelled.
_CARDS_A_STEP = 300_000
_CALLS_SPARED = 32
# Cards in a batch that still stays in the cache.
_CARDS_A_BATCH = 650_000
# Threads queue for the interpreter between array operations, so long runs use longer arrays.
_LONG_RUN_WIDENING = 4
_CARDS_A_LONG_BATCH = 1_300_000
_MOST_CARDS_WIDENED = 26
# Where each deal has a deck of its own: the room for a batch's decks and piles, and its width.
_CARDS_IN_MEMORY = 8_000_000
_WIDEST_BY_RULE = 20_000


class _Slice(NamedTuple):
    """Some deals of one batch: a thread's unit of work."""

    batch: int
    start: int
    stop: int


def _empty() -> Array:
    return np.zeros(0, np.int64)


@dataclass(frozen=True)
class Tally:
    """How often each outcome has been dealt."""

    # The outcomes' keys, ascending.
    keys: Array = field(default_factory=_empty)
    counts: Array = field(default_factory=_empty)
    # All deals, with those that failed the condition.
    dealt: int = 0
    # For a yes/no question, the count of yeses at each of the `CHECKPOINTS` passed.
    running_yeses: tuple[int, ...] = ()

    def plus(self, other: "Tally") -> "Tally":
        keys, counts = sum_by_key(
            np.concatenate([self.keys, other.keys]), np.concatenate([self.counts, other.counts])
        )
        return Tally(keys, counts, self.dealt + other.dealt, self.running_yeses)

    def running_yeses_after(self, answers: Array) -> tuple[int, ...]:
        """Return `running_yeses` with these, the next kept deals' answers, counted too."""
        kept = int(self.counts.sum())
        yeses = int(self.counts[self.keys == 1].sum())
        due = CHECKPOINTS[
            len(self.running_yeses) : CHECKPOINTS.searchsorted(kept + len(answers), "right")
        ]
        return self.running_yeses + tuple(
            yeses + int(np.count_nonzero(answers[: n - kept])) for n in due
        )


def batch_width(problem: Problem, piles: int, index: int = 0) -> int:
    """Return how many deals the batch of this `index` has, for the first `piles` piles.

    Each batch has its own seed, so a change here changes the counts that a seed gives.
    """
    dealt = problem.piles[:piles]
    cards = max(1, sum(pile.most for pile in dealt))
    draws = sum(pile.draws for pile in dealt)
    widest = _CARDS_A_BATCH // cards
    if not all(pile.is_plain for pile in dealt):
        # Few deals come near the limit on an endless pile.
        room = sum(pile.most // 5 if pile.is_endless else pile.most for pile in dealt)
        widest = min(_WIDEST_BY_RULE, _CARDS_IN_MEMORY // (problem.pool + room))
        if problem.method.is_fair:
            return widest
    if draws and not problem.method.is_fair:
        return min(batches.batch_width(problem.pool, problem.method), widest)
    width = min(batches.hand_batch_width(max(problem.pool, 1), draws), widest)
    if index >= _SHORT_RUN and cards <= _MOST_CARDS_WIDENED:
        return min(_LONG_RUN_WIDENING * width, _CARDS_A_LONG_BATCH // cards)
    return width


def deal_batch(problem: Problem, piles: int, index: int) -> Job[DealBatch]:
    rng = batches.batch_random(problem.request.seed, index)
    return deal(problem, piles, batch_width(problem, piles, index), rng)


def in_steps(problem: Problem, deals: DealBatch, start: int, stop: int) -> Iterator[DealBatch]:
    """Yield a batch's deals in parts, between which a run can be cancelled.

    Quick measures, such as sums, need only one part.
    """
    slow = [measure for measure in problem.measures if not measure.is_quick]
    cards = sum(len(deals.pile(part.pile).cards) for m in slow for part in m.selection.parts)
    # Such measures make many short calls, which would cost more than the cards in a short step.
    cards += sum(measure.extra_reads for measure in slow) // _CALLS_SPARED
    # An even step lets cards be looked up two at a time.
    step = max(2, _CARDS_A_STEP // cards // 2 * 2) if cards else stop - start
    for at in range(start, stop, step):
        yield deals.narrowed(slice(at, min(at + step, stop)))


def _slices(problem: Problem, gradual: bool) -> Iterator[_Slice]:
    dealt = index = start = 0
    piles = problem.piles_needed
    while dealt < problem.request.deals:
        width = batch_width(problem, piles, index)
        length = min(width - start, problem.request.deals - dealt)
        if gradual:
            length = min(length, math.ceil(dealt * (_GRADUAL_GROWTH - 1)) or 1)
        yield _Slice(index, start, start + length)
        dealt += length
        start = (start + length) % width
        index += start == 0


def _tally_slice(problem: Problem, part: _Slice) -> Job[tuple[Tally, Array | None]]:
    """Return a slice's tally and, for a yes/no question, its answers in the order dealt."""
    deals = yield from deal_batch(problem, problem.piles_needed, part.batch)
    outcomes = []
    for some in in_steps(problem, deals, part.start, part.stop):
        yield Progress(0)
        outcomes.append(problem.evaluate(some)[1])
    keys = np.concatenate(outcomes)
    tally = Tally(*count_values(keys), part.stop - part.start)
    return tally, keys if problem.kind is Kind.YES_NO else None


def simulate(
    problem: Problem, gradual: bool = False, threads: int | None = None
) -> Generator[Tally, None, None]:
    """Yield the running tally. `gradual` starts with single deals, and ends on the same counts."""
    if problem.request.deals <= _SHORT_RUN * batch_width(problem, problem.piles_needed):
        threads = 1
    tally = Tally()
    for part in in_parallel(partial(_tally_slice, problem), _slices(problem, gradual), threads):
        if part:
            more, answers = part
            if answers is not None:
                tally = replace(tally, running_yeses=tally.running_yeses_after(answers))
            tally = tally.plus(more)
        if len(tally.keys) > problem.outcomes.limit:
            raise InputError(
                f"This question has over {problem.outcomes.limit:,} outcomes; "
                "group them, as in total // 100.",
                "question",
            )
        yield tally
