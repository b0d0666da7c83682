"""The shuffle lab's experiments. Each is a job whose partial and final results are Exhibits."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from deckgui.audit import theory
from deckgui.audit.scores import (
    block_edges,
    fair_counts,
    in_blocks,
    pattern_scores,
    position_counts,
)
from deckgui.audit.verdict import MAX_AUDIT_ORDERS, SMALLEST_P_SHOWN, THRESHOLD, Audit, audit_method
from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError, check_range
from deckgui.core.figures import Chart, Column, Figures, HeatMap, Series
from deckgui.core.jobs import Job, Progress, in_parallel
from deckgui.core.statistics import wilson_interval
from deckgui.core.words import big_number, counted, percent
from deckgui.shuffles import moves
from deckgui.shuffles.batches import batch_random, batch_width, shuffle_batch, shuffle_passes
from deckgui.shuffles.methods import METHODS, Method
from deckgui.shuffles.seeded import check_passes

MAX_SHUFFLES = 10**9
# Two decks are drawn card by card; smaller cells than that could not be seen.
_MOST_CELLS = 104
_SECONDS_BETWEEN_FRAMES = 0.03
# The colour scale spans this many times a fair shuffle's noise, so that noise stays pale.
_NOISE_TO_SCALE = 10
_NARROWEST_SCALE = 0.01
_MOST_CARDS_TO_LIST_WAYS = 3
_MOST_OVERHAND_PASSES = 200
_MOST_POINTS = 50
_BOUND_RISK = 0.05  # The lower bound holds with 95% confidence.
_FAIR = METHODS["fair"]
_FAIR_TITLE = "A fair shuffle"


@dataclass(frozen=True)
class Experiment:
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
    plot: Chart | HeatMap
    text: str
    figures: Figures
    verdict: str = ""


def _tallies(
    trial: Experiment, methods: tuple[Method, ...], tally: Callable[[Array], Array]
) -> Iterator[tuple[int, Array | None]]:
    """The shuffles done, and now and then (always at the end) each method's tally so far."""
    width = batch_width(trial.size, trial.method)

    def one_batch(start: int) -> Job[tuple[int, Array]]:
        count = min(width, trial.shuffles - start)
        parts = []
        for index, method in enumerate(methods):
            random = batch_random(f"{trial.seed} {index}", start)
            passes = 1 if index else trial.passes
            orders = yield from shuffle_batch(method, passes, trial.size, count, random)
            parts.append(tally(orders))
            yield Progress(1)
        return count, np.array(parts)

    done = 0
    totals = np.array(0)
    next_frame = time.monotonic() + _SECONDS_BETWEEN_FRAMES
    for part in in_parallel(one_batch, range(0, trial.shuffles, width)):
        if part:
            count, tallied = part
            done += count
            totals = totals + tallied
        due = bool(part) and (done == trial.shuffles or time.monotonic() > next_frame)
        if due:
            next_frame = time.monotonic() + _SECONDS_BETWEEN_FRAMES
        yield done, totals if due else None


def _live(
    trial: Experiment,
    methods: tuple[Method, ...],
    tally: Callable[[Array], Array],
    exhibit: Callable[[int, Array], Exhibit],
) -> Job[Exhibit]:
    latest = None
    for done, totals in _tallies(trial, methods, tally):
        latest = None if totals is None else exhibit(done, totals)
        yield Progress(done / trial.shuffles, latest)
    assert latest is not None
    return latest


def _heat_map(
    caption: str, grids: dict[str, Array], edges: Array, noise: float, shown: int | None = None
) -> HeatMap:
    """`shown` is the number of positions, where the grids have only the first few."""
    layers = list(grids.values())
    rows, columns = layers[0].shape
    place_edges = np.minimum(edges, shown or edges[-1])
    widest = float(np.abs(layers[0] - 1).max())
    reach = min(1.0, max(widest, _NOISE_TO_SCALE * noise, _NARROWEST_SCALE))

    def span(edges: Array, cell: int) -> str:
        low, high = edges[cell] + 1, edges[cell + 1]
        return f"{low}" if low == high else f"{low} to {high}"

    def row(index: int) -> list[object]:
        card, place = divmod(index, columns)
        times = (float(layer[card, place]) for layer in layers)
        return [span(edges, card), span(place_edges, place), *times]

    times = (Column(name, "{:.3f}×".format) for name in grids)
    figures = Figures((Column("Card"), Column("Position"), *times), rows * columns, row)
    title = "Where each card lands, against a fair shuffle"
    return HeatMap(title, caption, tuple(grids.items()), edges, reach, figures)


def _spread(grid: Array) -> str:
    return f"from {grid.min():.3f} to {grid.max():.3f} times fair"


def landing_map(trial: Experiment) -> Job[Exhibit]:
    block = math.ceil(trial.size / _MOST_CELLS)
    fair = fair_counts(trial.size, block)

    def exhibit(done: int, totals: Array) -> Exhibit:
        own, control = totals / (done * fair)
        grids = {trial.name: own, _FAIR_TITLE: control}
        noise = (done * fair[0, 0]) ** -0.5
        plot = _heat_map(trial.caption(done), grids, block_edges(trial.size, block), noise)
        text = (
            f"{trial.name} runs {_spread(own)}. Noise alone, on the right, runs {_spread(control)}."
        )
        return Exhibit(plot, text, plot.figures)

    methods = (trial.method, _FAIR)
    return (yield from _live(trial, methods, lambda o: position_counts(o, block), exhibit))


def exact_landing_map(trial: Experiment) -> Job[Exhibit]:
    if not theory.has_exact_matrix(trial.method, trial.size):
        raise InputError(
            "The exact map is known for the naive swap, riffles and fair shuffles, "
            f"on up to {theory.MOST_CARDS_FOR_MATRIX} cards."
        )
    times = trial.size * (yield from theory.exact_matrix(trial.method, trial.passes, trial.size))
    grids = {trial.name: times, _FAIR_TITLE: np.ones_like(times)}
    plot = _heat_map(trial.caption(0), grids, block_edges(trial.size, 1), noise=0)
    text = f"The exact chance of a card landing in a position runs {_spread(times)}."
    if trial.method.is_fair:
        text = "Every card is equally likely to land in every position, so both maps are blank."
    return Exhibit(plot, text, plot.figures)


def order_bars(trial: Experiment) -> Job[Exhibit]:
    size = trial.size
    if size > theory.MOST_CARDS_FOR_ORDERS:
        most = theory.MOST_CARDS_FOR_ORDERS
        raise InputError(f"A bar for each order needs {most} cards or fewer.", "size")
    orders = theory.all_orders(size)
    digits = size ** np.arange(size)
    names = ["".join("ABCDE"[card] for card in order) for order in orders]
    ways: list[int] = []
    if theory.has_exact_orders(size, trial.passes):
        ways = (yield from theory.order_ways(trial.method, trial.passes, size))[-1]
    text = f"A fair shuffle gives each of the {len(orders)} orders {percent(1 / len(orders))}."
    if len(set(ways)) == 1:
        text += " So does this one, exactly."
    elif ways and size <= _MOST_CARDS_TO_LIST_WAYS:
        listed = ", ".join(map(big_number, ways))
        text += f" With this one they come {listed} times in {big_number(sum(ways))}."

    def tally(batch: Array) -> Array:
        counts: Array = np.bincount(digits @ batch, minlength=size**size)[np.array(orders) @ digits]
        return counts

    def exhibit(done: int, totals: Array) -> Exhibit:
        counts = totals[0].tolist()
        all_ways = sum(ways)
        low, high = 100 * np.array([wilson_interval(count, done) for count in counts]).T
        series = [Series("simulated", "bars", totals[0] * 100 / done, (low, high))]
        columns = [Column("Order"), Column("Count", "{:,}".format), Column("Simulated", percent)]
        table: list[list[object]] = [[n, c, c / done] for n, c in zip(names, counts, strict=True)]
        if ways:
            series.append(Series("exact", "line", np.array([100 * w / all_ways for w in ways])))
            columns += [Column("Exact", percent), Column("Ways", big_number)]
            table = [[*row, w / all_ways, w] for row, w in zip(table, ways, strict=True)]
        series.append(Series("fair", "level", np.full(len(orders), 100 / len(orders))))
        figures = Figures(tuple(columns), len(table), table.__getitem__)
        title = f"{trial.name}: how often each order comes"
        x = np.arange(len(orders))
        labels = (title, trial.caption(done), "order", "% of shuffles")
        return Exhibit(Chart(*labels, x, tuple(series), figures, categories=names), text, figures)

    return (yield from _live(trial, (trial.method,), tally, exhibit))


def _passes_worth_showing(trial: Experiment) -> int:
    slow = {moves.RANDOM_SWAP: 4 * trial.size, moves.OVERHAND: _MOST_OVERHAND_PASSES}
    usual = slow.get(trial.method.move, 2 * trial.size.bit_length() + 3)
    if trial.size <= theory.MOST_CARDS_FOR_ORDERS:
        usual = min(usual, theory.MOST_PASSES_FOR_ORDERS)
    return max(usual, trial.passes)


def _distance_exhibit(trial: Experiment, passes: list[int], values: Array, sample: int) -> Exhibit:
    series = Series("lower bound", "points", values) if sample else Series("exact", "line", values)
    heading = "Distance at least" if sample else "Exact distance"
    columns = (Column("Passes"), Column(heading, "{:.4g}".format))
    figures = Figures(columns, len(passes), lambda row: [passes[row], float(values[row])])
    title = f"{trial.method.title}: how many shuffles?"
    labels = (title, trial.caption(sample), "passes", "distance from fair")
    text = "The distance runs from 0, a fair shuffle, to 1, one that is plainly not fair. "
    if sample:
        text += "This is only a lower bound, with 95% confidence: 0 here does not mean fair."
    elif trial.method.is_fair:
        text += "This method is fair from its first pass."
    elif values[-1] < 0.5:
        row = int(np.argmax(values < 0.5))
        text += f"It first falls below one half at pass {passes[row]}: {values[row]:.3f}."
    return Exhibit(Chart(*labels, np.array(passes), (series,), figures), text, figures)


def distance_curve(trial: Experiment) -> Job[Exhibit]:
    """Total variation distance by passes: exact where known, else bounded from below.

    No event's chance differs from fair by more than the distance. The events tried are
    thresholds on five scores, less a Dvoretzky–Kiefer–Wolfowitz margin for sampling.
    """
    most = _passes_worth_showing(trial)
    exact = yield from theory.exact_distances(trial.method, most, trial.size)
    if exact is not None:
        return _distance_exhibit(trial, list(range(1, most + 1)), exact, 0)

    def shares(orders: Array) -> Array:
        places = moves.inverse(orders)
        scores = [*pattern_scores(orders, places), places[0], places[-1]]
        counts = [np.bincount(score, minlength=trial.size + 1) for score in scores]
        at_most: Array = np.cumsum(counts, axis=1) / orders.shape[1]
        return at_most

    sample = min(trial.shuffles, batch_width(trial.size, trial.method))
    fair = shares(next(shuffle_passes(_FAIR, trial.size, sample, batch_random(trial.seed, 1))))
    margin = 2 * math.sqrt(math.log(2 * 2 * len(fair) / _BOUND_RISK) / (2 * sample))
    states = shuffle_passes(trial.method, trial.size, sample, batch_random(trial.seed))
    shown = {*range(1, most, math.ceil(most / _MOST_POINTS)), most}
    passes: list[int] = []
    bounds: list[float] = []
    for done in range(1, most + 1):
        orders = next(states)
        exhibit = None
        if done in shown:
            passes = [*passes, done]
            bounds.append(max(0.0, float(np.abs(shares(orders) - fair).max()) - margin))
            exhibit = _distance_exhibit(trial, passes, np.array(bounds), sample)
        yield Progress(done / most, exhibit)
    return _distance_exhibit(trial, passes, np.array(bounds), sample)


def method_verdict(trial: Experiment) -> Job[Exhibit]:
    shuffles = min(trial.shuffles, MAX_AUDIT_ORDERS)
    audit = yield from audit_method(trial.method, trial.passes, trial.size, shuffles, trial.seed)
    return (yield from audit_exhibit(audit, trial.name, trial.seed))


def audit_exhibit(audit: Audit, name: str, seed: str) -> Job[Exhibit]:
    """An audit's matrix beside that of as many fair shuffles, with its tests as the table."""
    count = audit.shuffles
    block = math.ceil(audit.size / _MOST_CELLS)
    fair = in_blocks(np.full(audit.matrix.shape, 1 / audit.size), block)
    own = in_blocks(audit.matrix, block) / fair
    trial = Experiment(_FAIR, 1, audit.size, count, seed)

    def tally(orders: Array) -> Array:
        return position_counts(orders[: audit.shown], block, audit.size)

    control = np.ones_like(own)
    if not audit.matrix_is_exact:
        for done, totals in _tallies(trial, (_FAIR,), tally):
            control = control if totals is None else totals[0] / (count * fair)
            yield Progress(done / count)
    plot = _heat_map(
        trial.caption(0 if audit.matrix_is_exact else count),
        {name: own, _FAIR_TITLE: control},
        block_edges(audit.size, block),
        noise=0 if audit.matrix_is_exact else (count * fair[0, 0]) ** -0.5,
        shown=audit.shown,
    )
    text = "\n".join([audit.explanation, *audit.notes])
    return Exhibit(plot, text, findings_table(audit), audit.verdict)


def findings_table(audit: Audit) -> Figures:
    rows = [
        [test.name, "fails" if test.p_value < THRESHOLD else "passes", test.p_value, test.evidence]
        for test in sorted(audit.tests, key=lambda test: test.p_value)
    ]
    bound = f"< {SMALLEST_P_SHOWN}"
    p_value = Column("p-value", lambda p: f"{p:.2g}" if p > SMALLEST_P_SHOWN else bound)
    columns = (Column("Test"), Column("Result"), p_value, Column("Seen"))
    return Figures(columns, len(rows), rows.__getitem__)
