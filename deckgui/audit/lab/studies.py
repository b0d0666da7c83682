"""The lab's experiments on a method, by the names that `deckgui audit --show` takes."""

from collections.abc import Callable
from enum import Enum

from deckgui.audit.lab.distances import distance_curve
from deckgui.audit.lab.experiment import Exhibit, Experiment
from deckgui.audit.lab.landings import exact_landing_map, landing_map
from deckgui.audit.lab.orders import order_bars
from deckgui.audit.lab.verdicts import method_verdict
from deckgui.core.jobs import Job


class Study(Enum):
    """The name of one of the lab's experiments."""

    LANDING = "landing"
    EXACT_LANDING = "exact-landing"
    ORDERS = "orders"
    PASSES = "passes"
    VERDICT = "verdict"


EXPERIMENTS: dict[Study, Callable[[Experiment], Job[Exhibit]]] = {
    Study.LANDING: landing_map,
    Study.EXACT_LANDING: exact_landing_map,
    Study.ORDERS: order_bars,
    Study.PASSES: distance_curve,
    Study.VERDICT: method_verdict,
}
