"""The real window, set up as the app sets it up."""

import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from deckgui.ui.app import keep_responsive, use_one_heap
from deckgui.ui.main_window import MainWindow
from deckgui.ui.worker import Runner


def ready_app():
    if not QApplication.instance():
        use_one_heap()
        keep_responsive(QApplication([]))


def open_window(settings_folder=None, settling_seconds=1.5):
    ready_app()
    window = MainWindow(settings_folder)
    window.resize(1280, 800)
    window.show()
    longest_stall(settling_seconds)
    return window


def is_idle(window):
    return not any(runner.busy for runner in window.findChildren(Runner))


def longest_stall(duration, until=lambda: False):
    """Run the event loop, and return the longest gap between 1 ms ticks, in ms."""
    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if ticks[-1] - ticks[0] > duration or until():
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return 1e3 * max(later - earlier for earlier, later in pairwise(ticks))
