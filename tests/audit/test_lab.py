import numpy as np
import pytest

from deckgui.audit import theory
from deckgui.audit.lab.distances import distance_curve
from deckgui.audit.lab.experiment import Experiment
from deckgui.audit.lab.landings import exact_landing_map, landing_map
from deckgui.audit.lab.orders import order_bars
from deckgui.audit.scores import position_counts
from deckgui.core.jobs import at_once, finish
from deckgui.shuffles.methods import METHODS
from tests.audit.logs import (
    make_log,
    naive_swap,
)


def test_the_heat_map_settles_on_the_exact_one_and_on_a_plain_loop():
    experiment = Experiment(METHODS["naive-swap"], 1, 6, 200_000, "1")
    (_, dealt), (_, control) = finish(landing_map(experiment)).plot.grids
    assert dealt == pytest.approx(finish(exact_landing_map(experiment)).plot.grids[0][1], abs=0.02)
    assert control == pytest.approx(np.ones((6, 6)), abs=0.02)
    looped = position_counts(make_log(naive_swap, 40_000, 1, 6).T) / 40_000
    assert dealt == pytest.approx(6 * looped, abs=0.05)


def test_a_bound_is_labelled_and_lies_below_the_truth(monkeypatch):
    experiment = Experiment(METHODS["riffle"], 1, 52, 10_000, "1")
    (truth,) = finish(distance_curve(experiment)).plot.series
    monkeypatch.setattr(theory, "exact_distances", lambda *_: at_once(lambda: None))
    (bound,) = finish(distance_curve(experiment)).plot.series
    assert (truth.name, bound.name) == ("exact", "lower bound")
    assert (bound.values <= truth.values).all() and bound.values[6] > 0.25


def test_a_fair_method_is_said_to_be_fair_in_words():
    experiment = Experiment(METHODS["fair"], 1, 3, 100, "1")
    assert "equally likely" in finish(exact_landing_map(experiment)).text
    assert "So does this one" in finish(order_bars(experiment)).text
    assert "fair from its first pass" in finish(distance_curve(experiment)).text
