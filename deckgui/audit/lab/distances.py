"""How many passes a method needs: its distance from fair after each."""

import math

import numpy as np

from deckgui.audit import theory
from deckgui.audit.lab.experiment import FAIR, Exhibit, Experiment
from deckgui.audit.scores import pattern_scores
from deckgui.core.arrays import Array
from deckgui.core.figures import Chart, Column, Figures, Series
from deckgui.core.jobs import Job, Progress
from deckgui.shuffles import moves
from deckgui.shuffles.batches import batch_random, batch_width, shuffle_passes

_MOST_OVERHAND_PASSES = 200
_MOST_POINTS = 50
_BOUND_RISK = 0.05  # The lower bound holds with 95% confidence.


def _passes_worth_showing(experiment: Experiment) -> int:
    slow = {moves.RANDOM_SWAP: 4 * experiment.size, moves.OVERHAND: _MOST_OVERHAND_PASSES}
    usual = slow.get(experiment.method.move, 2 * experiment.size.bit_length() + 3)
    if experiment.size <= theory.MOST_CARDS_FOR_ORDERS:
        usual = min(usual, theory.MOST_PASSES_FOR_ORDERS)
    return max(usual, experiment.passes)


def _distance_exhibit(
    experiment: Experiment, passes: list[int], values: Array, sample: int = 0
) -> Exhibit:
    """Chart the distances: lower bounds from a `sample` of shuffles or, with none, exact."""
    series = Series("lower bound", "points", values) if sample else Series("exact", "line", values)
    heading = "Distance at least" if sample else "Exact distance"
    columns = (Column("Passes"), Column(heading, "{:.4g}".format))
    figures = Figures(columns, len(passes), lambda row: [passes[row], float(values[row])])
    text = "The distance runs from 0, a fair shuffle, to 1, one that is plainly not fair."
    if sample:
        text += " This is only a lower bound, with 95% confidence: 0 here does not mean fair."
    elif experiment.method.is_fair:
        text += " This method is fair from its first pass."
    elif values[-1] < 0.5:
        row = int(np.argmax(values < 0.5))
        text += f" It first falls below one half at pass {passes[row]}: {values[row]:.3f}."
    chart = Chart(
        title=f"{experiment.method.title}: how many shuffles?",
        caption=experiment.caption(sample),
        x_label="passes",
        y_label="distance from fair",
        x=np.array(passes),
        series=(series,),
        figures=figures,
    )
    return Exhibit(chart, text, figures)


def distance_curve(experiment: Experiment) -> Job[Exhibit]:
    """Total variation distance by passes: exact where known, else bounded from below.

    No event's chance differs from fair by more than the distance. The events tried are
    thresholds on five scores, less a Dvoretzky–Kiefer–Wolfowitz margin for sampling.
    """
    most = _passes_worth_showing(experiment)
    exact = yield from theory.exact_distances(experiment.method, most, experiment.size)
    if exact is not None:
        return _distance_exhibit(experiment, list(range(1, most + 1)), exact)

    def shares(orders: Array) -> Array:
        places = moves.inverse(orders)
        scores = [*pattern_scores(orders, places), places[0], places[-1]]
        counts = [np.bincount(score, minlength=experiment.size + 1) for score in scores]
        at_most: Array = np.cumsum(counts, axis=1) / orders.shape[1]
        return at_most

    sample = min(experiment.shuffles, batch_width(experiment.size, experiment.method))
    fair = shares(
        next(shuffle_passes(FAIR, experiment.size, sample, batch_random(experiment.seed, 1)))
    )
    margin = 2 * math.sqrt(math.log(2 * 2 * len(fair) / _BOUND_RISK) / (2 * sample))
    states = shuffle_passes(
        experiment.method, experiment.size, sample, batch_random(experiment.seed)
    )
    shown = {*range(1, most, math.ceil(most / _MOST_POINTS)), most}
    passes: list[int] = []
    bounds: list[float] = []
    for done in range(1, most + 1):
        orders = next(states)
        exhibit = None
        if done in shown:
            passes = [*passes, done]
            bounds.append(max(0.0, float(np.abs(shares(orders) - fair).max()) - margin))
            exhibit = _distance_exhibit(experiment, passes, np.array(bounds), sample)
        yield Progress(done / most, exhibit)
    return _distance_exhibit(experiment, passes, np.array(bounds), sample)
