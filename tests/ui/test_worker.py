import itertools
import platform
import subprocess
import sys
import threading
import time
import weakref

import pytest
from PySide6.QtCore import QObject, QTimer

from deckgui.core.jobs import Progress, at_once
from deckgui.ui.worker import Runner

LOOKS = 50


@pytest.fixture
def runner(qapp):
    owner = QObject()
    yield Runner(owner)  # Yielded, so that its owner lives on.


def test_jobs_that_follow_each_other_start_no_new_threads(runner):
    runner.wait_for(at_once(lambda: None))
    kept = set(threading.enumerate()) - {threading.current_thread()}
    assert {runner.wait_for(at_once(threading.current_thread)) for _ in range(10)} <= kept


def test_a_kept_thread_lets_go_of_its_last_result(runner, qtbot):
    results = []
    runner.start(at_once(set), lambda result: results.append(weakref.ref(result)))
    runner.settle()
    qtbot.waitUntil(lambda: results[0]() is None)


def test_stuck_jobs_hold_up_no_other_and_once_cancelled_never_deliver(runner, qtbot):
    freed, delivered = threading.Event(), []
    for _ in range(threading.active_count() + 1):  # More than there are threads.
        begun = threading.Event()
        runner.start(at_once(lambda b=begun: (b.set(), freed.wait(60))), delivered.append)
        assert begun.wait(30)
    runner.start(at_once(lambda: "the last"), delivered.append)
    runner.settle()
    freed.set()
    runner.wait()
    qtbot.wait(80)
    assert delivered == ["the last"]


def run_program(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done


def test_a_stuck_job_does_not_keep_the_process_from_ending():
    program = """
import threading
from PySide6.QtCore import QCoreApplication
from deckgui.core.jobs import at_once
from deckgui.ui.worker import Runner

app, begun = QCoreApplication(), threading.Event()
Runner(app).start(at_once(lambda: (begun.set(), threading.Event().wait())), print)
begun.wait()
"""
    assert run_program(program).stderr == b""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Arenas are glibc's.")
def test_threads_share_one_heap():
    program = """
import ctypes, threading
from deckgui.ui.app import use_one_heap

use_one_heap()
worker = threading.Thread(target=bytearray, args=(10_000,))
worker.start()
worker.join()
ctypes.CDLL(None).malloc_stats()
"""
    assert run_program(program).stderr.count(b"Arena") == 1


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
