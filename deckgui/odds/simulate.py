"""The simulation engine: deal in seeded batches on every core, and tally the outcomes."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field

import numpy as np

from deckgui.core.arrays import Array, count_values, sum_by_key
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, in_parallel
from deckgui.odds.question import Question
from deckgui.shuffles import batches

MAX_OUTCOMES = 500_000
_GRADUAL_GROWTH = 1.08

Slice = tuple[int, int, int]  # a batch's index, and a start and stop within it


def _empty() -> Array:
    return np.zeros(0, np.int64)


@dataclass(frozen=True)
class Tally:
    """Ascending outcome keys and their counts, from `dealt` hands before any condition."""

    keys: Array = field(default_factory=_empty)
    counts: Array = field(default_factory=_empty)
    dealt: int = 0

    def plus(self, other: "Tally") -> "Tally":
        keys, counts = sum_by_key(
            np.concatenate([self.keys, other.keys]), np.concatenate([self.counts, other.counts])
        )
        if len(keys) > MAX_OUTCOMES:
            raise InputError(
                f"This question has over {MAX_OUTCOMES:,} outcomes; "
                "group them, as in total // 100.",
                "question",
            )
        return Tally(keys, counts, self.dealt + other.dealt)


def batch_width(question: Question) -> int:
    if not question.draws or question.method.is_fair:
        width = batches.hand_batch_width(max(question.pool, 1), question.draws)
    else:
        width = batches.batch_width(question.pool, question.method)
    return min(width, 650_000 // question.request.cards)


def deal_batch(question: Question, index: int) -> Job[Array]:
    """A batch of hands, as `hands[i, deal]`, held cards first."""
    request, width = question.request, batch_width(question)
    random = batches.batch_random(request.seed, index)
    if not question.draws or question.method.is_fair:
        hands = batches.fair_hands(question.pool, question.draws, width, random)
    else:
        method, passes = question.method, request.passes
        hands = yield from batches.shuffle_batch(method, passes, question.pool, width, random)
        hands = hands[: question.draws]
    if question.held:
        held = np.array(question.held, np.min_scalar_type(question.held[-1]))
        hands = np.concatenate([np.repeat(held[:, None], width, axis=1), hands])
    return hands


def judge_hands(question: Question, hands: Array) -> tuple[Array, Array | None]:
    return question.judge([measure.read(hands) for measure in question.measures], hands.shape[1])


def _slices(deals: int, width: int, gradual: bool) -> Iterator[Slice]:
    dealt = 0
    while dealt < deals:
        index, start = divmod(dealt, width)
        length = min(width - start, deals - dealt)
        if gradual:
            length = min(length, math.ceil(dealt * (_GRADUAL_GROWTH - 1)) or 1)
        yield index, start, start + length
        dealt += length


def simulate(
    question: Question, gradual: bool = False, threads: int | None = None
) -> Generator[Tally, None, None]:
    """Yield the running tally. `gradual` starts with single deals, and ends on the same counts."""

    def tally_slice(part: Slice) -> Job[Tally]:
        index, start, stop = part
        hands = yield from deal_batch(question, index)
        keys, kept = judge_hands(question, hands[:, start:stop])
        return Tally(*count_values(keys if kept is None else keys[kept]), stop - start)

    tally = Tally()
    slices = _slices(question.request.deals, batch_width(question), gradual)
    for part in in_parallel(tally_slice, slices, threads):
        tally = tally.plus(part) if part else tally
        yield tally
