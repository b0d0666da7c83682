"""Where each card lands, beside where it does in a fair shuffle."""

import math

import numpy as np

from deckgui.audit import theory
from deckgui.audit.lab.experiment import FAIR, Exhibit, Experiment, run_live
from deckgui.audit.scores import block_edges, fair_counts, position_counts
from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.figures import Column, Figures, HeatMap
from deckgui.core.jobs import Job

# Two decks are drawn card by card; smaller cells than that could not be seen.
_MOST_CELLS = 104
# The colour scale spans this many times a fair shuffle's noise, so that noise stays pale.
_NOISE_TO_SCALE = 10
_NARROWEST_SCALE = 0.01
_FAIR_TITLE = "A fair shuffle"


def cards_per_cell(size: int) -> int:
    return math.ceil(size / _MOST_CELLS)


def heat_map(
    name: str,
    own: Array,
    control: Array,
    *,
    caption: str,
    edges: Array,
    noise: float = 0,
    shown: int | None = None,
    control_name: str = _FAIR_TITLE,
) -> HeatMap:
    """Return the heat map of a shuffle's `own` grid, beside a fair `control`.

    `shown` is the number of positions, where the grids have only the first few.
    """
    rows, columns = own.shape
    place_edges = np.minimum(edges, shown or edges[-1])
    widest = float(np.abs(own - 1).max())
    reach = min(1.0, max(widest, _NOISE_TO_SCALE * noise, _NARROWEST_SCALE))
    grids = ((name, own), (control_name, control))

    def span(edges: Array, cell: int) -> str:
        low, high = edges[cell] + 1, edges[cell + 1]
        return f"{low}" if low == high else f"{low} to {high}"

    def row(index: int) -> list[object]:
        card, place = divmod(index, columns)
        times = (float(grid[card, place]) for _, grid in grids)
        return [span(edges, card), span(place_edges, place), *times]

    times = (Column(heading, "{:.3f}×".format) for heading, _ in grids)
    figures = Figures((Column("Card"), Column("Position"), *times), rows * columns, row)
    title = "Where each card lands, against a fair shuffle"
    return HeatMap(title, caption, grids, edges, reach, figures)


def _spread(grid: Array) -> str:
    return f"from {grid.min():.3f} to {grid.max():.3f} times fair"


def landing_map(experiment: Experiment) -> Job[Exhibit]:
    """Simulate where each card lands, under the method and under a fair shuffle."""
    block = cards_per_cell(experiment.size)
    edges = block_edges(experiment.size, block)
    fair = fair_counts(experiment.size, block)

    def exhibit(done: int, totals: Array) -> Exhibit:
        own, control = both = totals / (done * fair)
        noise = (done * fair[0, 0]) ** -0.5
        is_fair = experiment.method is FAIR
        plot = heat_map(
            "A fair shuffle, one run" if is_fair else experiment.name,
            own,
            control,
            control_name="Another run" if is_fair else _FAIR_TITLE,
            caption=experiment.caption(done),
            edges=edges,
            noise=noise,
        )
        text = (
            f"{experiment.name} runs {_spread(own)}. "
            f"Noise alone, on the right, runs {_spread(control)}."
        )
        if is_fair:
            text = (
                f"Both runs are fair, so this is noise alone: {_spread(both)}. "
                "Choose another method, such as the naive swap, to see a bias."
            )
        return Exhibit(plot, text, plot.figures)

    methods = (experiment.method, FAIR)
    return (yield from run_live(experiment, methods, lambda o: position_counts(o, block), exhibit))


def exact_landing_map(experiment: Experiment) -> Job[Exhibit]:
    """Map the exact chance of each card landing at each position, where it is known."""
    if not theory.has_exact_matrix(experiment.method, experiment.size):
        raise InputError(
            "The exact map is known for the naive swap, riffles and fair shuffles, "
            f"on up to {theory.MOST_CARDS_FOR_MATRIX} cards."
        )
    times = experiment.size * (
        yield from theory.exact_matrix(experiment.method, experiment.passes, experiment.size)
    )
    edges = block_edges(experiment.size, 1)
    plot = heat_map(
        experiment.name, times, np.ones_like(times), caption=experiment.caption(0), edges=edges
    )
    text = f"The exact chance of a card landing in a position runs {_spread(times)}."
    if experiment.method.is_fair:
        text = "Every card is equally likely to land in every position, so both maps are blank."
    return Exhibit(plot, text, plot.figures)
