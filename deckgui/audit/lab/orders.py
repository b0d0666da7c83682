"""How often each order of a tiny deck comes."""

import math

import numpy as np

from deckgui.audit import theory
from deckgui.audit.lab.experiment import Exhibit, Experiment, run_live
from deckgui.audit.lab.paths import order_name, shuffle_paths
from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.figures import Chart, Column, Figures, Series
from deckgui.core.jobs import Job
from deckgui.core.statistics import wilson_interval
from deckgui.core.words import big_number, percent

_MOST_CARDS_TO_LIST_WAYS = 3


def order_bars(experiment: Experiment) -> Job[Exhibit]:
    """Chart how often each order comes, with the exact counts where they are known."""
    size = experiment.size
    if size > theory.MOST_CARDS_FOR_ORDERS:
        most = theory.MOST_CARDS_FOR_ORDERS
        raise InputError(f"A bar for each order needs {most} cards or fewer.", "size")
    ways: list[int] = []
    if theory.has_exact_orders(size, experiment.passes):
        ways = (yield from theory.order_ways(experiment.method, experiment.passes, size))[-1]
    paths = shuffle_paths(experiment)
    # An order is counted under the number that its cards spell.
    digits = size ** np.arange(size)
    numbers = np.array(theory.all_orders(size)) @ digits

    def tally(batch: Array) -> Array:
        counts: Array = np.bincount(digits @ batch, minlength=size**size)[numbers]
        return counts

    def exhibit(done: int, totals: Array) -> Exhibit:
        chart = _chart(experiment, done, totals[0], ways)
        return Exhibit(chart, _describe_ways(size, ways), chart.figures, paths=paths)

    return (yield from run_live(experiment, (experiment.method,), tally, exhibit))


def _describe_ways(size: int, ways: list[int]) -> str:
    orders = math.factorial(size)
    text = f"A fair shuffle gives each of the {orders} orders {percent(1 / orders)}."
    if len(set(ways)) == 1:
        text += " So does this one, exactly."
    elif ways and size <= _MOST_CARDS_TO_LIST_WAYS:
        listed = ", ".join(map(big_number, ways))
        text += f" With this one they come {listed} times in {big_number(sum(ways))}."
    return text


def _chart(experiment: Experiment, done: int, counts: Array, ways: list[int]) -> Chart:
    """Return the bar chart of `done` shuffles. `ways` is empty if the exact counts are unknown."""
    orders = theory.all_orders(experiment.size)
    names = list(map(order_name, orders))
    low, high = 100 * np.array([wilson_interval(count, done) for count in counts.tolist()]).T
    series = [Series("simulated", "bars", counts * 100 / done, (low, high))]
    columns = [Column("Order"), Column("Count", "{:,}".format), Column("Simulated", percent)]
    table = [
        [name, count, count / done] for name, count in zip(names, counts.tolist(), strict=True)
    ]
    if total := sum(ways):
        series.append(Series("exact", "line", np.array([100 * each / total for each in ways])))
        columns += [Column("Exact", percent), Column("Ways", big_number)]
        table = [[*row, each / total, each] for row, each in zip(table, ways, strict=True)]
    series.append(Series("fair", "level", np.full(len(orders), 100 / len(orders))))
    return Chart(
        title=f"{experiment.name}: how often each order comes",
        caption=experiment.caption(done),
        x_label="order",
        y_label="% of shuffles",
        is_percent=True,
        x=np.arange(len(orders)),
        series=tuple(series),
        figures=Figures(tuple(columns), len(table), table.__getitem__),
        categories=names,
    )
