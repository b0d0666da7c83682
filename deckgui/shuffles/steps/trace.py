"""A whole shuffle, kept so that any step of it can be shown at once.

Only each pass's opening order and its numbers are kept. A frame is worked out when it is wanted.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Shuffle
from deckgui.core.words import counted
from deckgui.shuffles import moves
from deckgui.shuffles.generators import Raw
from deckgui.shuffles.methods import METHODS, Method
from deckgui.shuffles.seeded import check_passes
from deckgui.shuffles.shuffling import each_pass
from deckgui.shuffles.steps.frames import Frame, Namer, Pass, Row
from deckgui.shuffles.steps.listings import LineRole, Listing, listing_of
from deckgui.shuffles.steps.packets import PacketPass, rising_sequence_labels
from deckgui.shuffles.steps.sorting import SortPass
from deckgui.shuffles.steps.swaps import RawDraws, SwapPass

MAX_TRACED = 600_000  # Cards × passes or, for the sort, its comparisons.
_COUNTS_SHOWN = 8


@dataclass(frozen=True, eq=False)
class Trace:
    """A recorded shuffle, whose steps are numbered through all its passes.

    Step 0 is the deck as it lay. Each pass has its own steps, and then one that closes it.
    """

    shuffle: Shuffle
    passes: list[Pass]
    # Before the first pass, and after each.
    orders: list[Array]

    @property
    def method(self) -> Method:
        return METHODS[self.shuffle.method]

    @property
    def listing(self) -> Listing:
        return listing_of(self.method)

    @cached_property
    def ends(self) -> list[int]:
        """The step at which each of `orders` is seen."""
        return [0, *accumulate(each.steps + 1 for each in self.passes)]

    @cached_property
    def row_sizes(self) -> list[int]:
        """The most places that each row of a frame ever has."""
        held = [each.row_sizes for each in self.passes if isinstance(each, PacketPass)]
        return [*map(max, zip(*held, strict=True)), len(self.orders[0])]

    def passes_done(self, step: int) -> int:
        return bisect_right(self.ends, step) - 1

    def frame(self, step: int, name: Namer) -> Frame:
        done = self.passes_done(step)
        if step > self.ends[done]:
            frame = self.passes[done].frame(step - self.ends[done] - 1, name)
            return replace(frame, tally=self.tally(done + 1))
        order = self.orders[done]
        empty = (Row(np.empty(0, int)),) * (len(self.row_sizes) - 1)
        return Frame(
            rows=(*empty, Row(order)),
            says=self._between_passes(done),
            lines=self.listing.lines_of(LineRole.CLOSE) if done else (),
            values={"n": str(len(order))},
            tally=self.tally(done),
            sequences=rising_sequence_labels(order) if self.method.move.cuts else None,
        )

    def tally(self, done: int) -> str:
        """The rising sequences up to this many passes; empty unless the shuffle is by hand."""
        if not self.method.move.cuts:
            return ""
        first = max(0, done + 1 - _COUNTS_SHOWN)
        counts = [f"{self._rising(at):,}" for at in range(first, done + 1)]
        return "Rising sequences: " + " → ".join(["…"] * (first > 0) + counts)

    def written(self, name: Namer) -> Job[list[str]]:
        """Return every step as a line of text."""
        lines = []
        for done, each in enumerate(self.passes):
            yield Progress(done / len(self.passes))
            if len(self.passes) > 1:
                lines.append(f"pass {done + 1}")
            lines += each.written(name)
            lines += self._closing_lines(done + 1)
        return lines

    def _closing_lines(self, done: int) -> Iterator[str]:
        if self.method.move.cuts:
            yield counted(self._rising(done), "rising sequence")
        if self.method.move is moves.DRAW_OUT:
            yield "reverse the deck"

    def _rising(self, done: int) -> int:
        return int(rising_sequence_labels(self.orders[done])[-1]) + 1

    def _between_passes(self, done: int) -> str:
        move = self.method.move
        size = len(self.orders[0])
        if not done:
            return self.method.about
        if move is moves.DRAW_OUT:
            return "The cards were picked from the last place up, so the deck is reversed."
        if not move.cuts:
            return (
                "The deck is shuffled." if done == len(self.passes) else f"Pass {done:,} is done."
            )
        says = f"{counted(self._rising(done), 'rising sequence')}."
        if move is moves.RIFFLE and 2**done < size:
            says += f" {counted(done, 'riffle')} can make at most {2**done:,}."
        return f"{says} A fair shuffle averages {(size + 1) / 2:,g}."


def check_traceable(size: int, shuffle: Shuffle) -> None:
    check_passes(shuffle.passes, size)
    method = METHODS[shuffle.method]
    if method.move is moves.STAY:
        raise InputError("With no shuffle there are no steps; choose another method or seed.")
    most = MAX_TRACED // (size * size.bit_length() if method.move is moves.COIN_SORT else size)
    if shuffle.passes > most:
        raise InputError(
            f"With {size:,} cards, at most {most:,} passes of {method.title} can be followed "
            f"step by step, not {shuffle.passes:,}.",
            "passes",
        )


class _Recorder:
    """A method's generator, which also records the raw numbers behind its draws."""

    def __init__(self, method: Method, seed: str) -> None:
        self._numbers: list[int] = []
        self._ends = [0]
        self._below = method.numbers.start(seed, self._tap)

    def _tap(self, raw: Raw) -> Raw:
        def recording(*arguments: int) -> int:
            self._numbers.append(raw(*arguments))
            return self._numbers[-1]

        return recording

    def below(self, bound: int) -> int:
        drawn = self._below(bound)
        self._ends.append(len(self._numbers))
        return drawn

    def take(self) -> RawDraws:
        raw_draws = RawDraws(np.array(self._numbers, np.uint32), np.array(self._ends, np.int32))
        self._numbers = []
        self._ends = [0]
        return raw_draws


def trace_shuffle(size: int, shuffle: Shuffle) -> Job[Trace]:
    """Run the real shuffle, and record what is needed to show each step."""
    check_traceable(size, shuffle)
    method = METHODS[shuffle.method]
    recorder = _Recorder(method, shuffle.seed)
    bounds = method.move.bounds(size)
    results = each_pass(method.move, recorder.below, size)
    orders = [moves.new_orders(size, 1)[:, 0]]
    passes: list[Pass] = []
    for done in range(shuffle.passes):
        yield Progress(done / shuffle.passes)
        draws, batch = next(results)
        raw_draws = recorder.take()
        before = orders[-1]
        orders.append(batch[:, 0].copy())
        if method.move.swaps:
            passes.append(SwapPass(method, before, draws, raw_draws, bounds))
        elif method.move.cuts:
            passes.append(PacketPass(method, before, orders[-1], draws))
        else:
            passes.append(SortPass(method, before, draws))
    return Trace(shuffle, passes, orders)
