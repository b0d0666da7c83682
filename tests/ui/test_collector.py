import gc
import sys
import weakref

import pyqtgraph
import pytest
from PySide6.QtCore import QObject, QTimer

from deckgui.ui.app import GarbageCollector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def tick(qapp):
    """Has a new collector do what it does twice a second."""
    was_enabled, owner = gc.isenabled(), QObject()
    timer = GarbageCollector(owner).findChild(QTimer)
    timer.stop()
    yield timer.timeout.emit
    if was_enabled:
        gc.enable()


def test_sweeps_pass_over_all_of_a_slow_start_up_and_nothing_after_it(tick, monkeypatch):
    monkeypatch.delitem(sys.modules, "pyqtgraph")
    for _ in range(5):
        tick()
    imported_late = Cycle()
    sys.modules["pyqtgraph"] = pyqtgraph
    tick()
    assert not any(each is imported_late for each in gc.get_objects())
    garbage = weakref.ref(Cycle())
    tick()
    assert garbage() is None


def test_garbage_is_collected_even_if_the_plots_never_load(tick, monkeypatch):
    monkeypatch.delitem(sys.modules, "pyqtgraph")
    for _ in range(20):
        tick()
    garbage = weakref.ref(Cycle())
    tick()
    assert garbage() is None
