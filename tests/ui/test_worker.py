import itertools
import time

from PySide6.QtCore import QObject, QTimer

from deckgui.core.jobs import Progress
from deckgui.ui.worker import Runner

LOOKS = 50


def test_news_that_is_slow_to_show_leaves_other_timers_their_turn(qtbot):
    """Cancel appears by such a timer."""

    def endless():
        for partial in itertools.count():
            time.sleep(0.005)
            yield Progress(0, partial)

    def show_slowly(partial):
        shown.append(partial)
        time.sleep(0.06)
        if len(shown) == LOOKS:
            runner.cancel()

    shown = []
    owner = QObject()
    runner = Runner(owner)
    other = QTimer(owner, singleShot=True, interval=300)
    other.timeout.connect(runner.cancel)
    runner.start(endless(), lambda _: None, show_slowly)
    other.start()
    qtbot.waitUntil(lambda: not runner.busy, timeout=60_000)
    runner.wait()
    assert len(shown) < LOOKS
