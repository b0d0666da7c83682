"""What an experiment is given and gives, and the tallying of its shuffles as they are made."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.diagrams import Listing
from deckgui.core.errors import check_range
from deckgui.core.figures import Chart, Figures, HeatMap
from deckgui.core.jobs import Job, Progress, in_parallel
from deckgui.core.words import counted
from deckgui.shuffles.batches import batch_random, batch_width, shuffle_batch
from deckgui.shuffles.methods import METHODS, Method
from deckgui.shuffles.seeded import check_passes

MAX_SHUFFLES = 10**9
FAIR = METHODS["fair"]
_SECONDS_BETWEEN_FRAMES = 0.03


@dataclass(frozen=True)
class Experiment:
    """An experiment's settings: which shuffle, of how many cards, and how many times."""

    method: Method
    passes: int
    size: int
    shuffles: int
    seed: str

    def __post_init__(self) -> None:
        check_range("Cards", self.size, 2, MAX_CARDS, "size")
        check_range("Shuffles", self.shuffles, 1, MAX_SHUFFLES, "shuffles")
        check_passes(self.passes, self.size)

    @property
    def name(self) -> str:
        title = self.method.short_title or self.method.title
        return title + (f" × {self.passes:,}" if self.passes > 1 else "")

    def caption(self, shuffles: int) -> str:
        parts = [f"{self.size:,} cards", counted(shuffles, "shuffle") if shuffles else "exact"]
        return "  ·  ".join(parts + ([f"seed {self.seed}"] if shuffles and self.seed else []))


@dataclass(frozen=True)
class Exhibit:
    """An experiment's result, ready to show: a plot, its explanation and its table."""

    plot: Chart | HeatMap
    text: str
    figures: Figures
    verdict: str = ""
    # The shuffle's paths, in a group for each row of the figures.
    paths: Listing | None = None


def tally_batches(
    experiment: Experiment, methods: tuple[Method, ...], tally: Callable[[Array], Array]
) -> Iterator[tuple[int, Array | None]]:
    """Shuffle by each method in parallel batches, and yield the shuffles done and the tallies.

    The tallies are None between frames, and never at the end.
    """
    width = batch_width(experiment.size, experiment.method)

    def one_batch(start: int) -> Job[tuple[int, Array]]:
        count = min(width, experiment.shuffles - start)
        parts = []
        for index, method in enumerate(methods):
            random = batch_random(f"{experiment.seed} {index}", start)
            passes = 1 if index else experiment.passes
            orders = yield from shuffle_batch(method, passes, experiment.size, count, random)
            parts.append(tally(orders))
            yield Progress(1)
        return count, np.array(parts)

    done = 0
    totals = np.array(0)
    next_frame = time.monotonic() + _SECONDS_BETWEEN_FRAMES
    for part in in_parallel(one_batch, range(0, experiment.shuffles, width)):
        if part:
            count, tallied = part
            done += count
            totals = totals + tallied
        due = bool(part) and (done == experiment.shuffles or time.monotonic() > next_frame)
        if due:
            next_frame = time.monotonic() + _SECONDS_BETWEEN_FRAMES
        yield done, totals if due else None


def run_live(
    experiment: Experiment,
    methods: tuple[Method, ...],
    tally: Callable[[Array], Array],
    exhibit: Callable[[int, Array], Exhibit],
) -> Job[Exhibit]:
    """Run an experiment, reporting an exhibit of the tallies so far as it goes."""
    latest = None
    for done, totals in tally_batches(experiment, methods, tally):
        latest = None if totals is None else exhibit(done, totals)
        yield Progress(done / experiment.shuffles, latest)
    assert latest is not None
    return latest
