"""Runs jobs on background threads, and delivers their results on the GUI thread.

Each `Runner` has one job at a time. The jobs of different runners run side by side, on a shared
pool of threads. Those threads never touch Qt: each writes its job's progress and result to a
mailbox, which the runner's timer reads up to 30 times a second. A cancelled job's mailbox is
dropped, so a stale result cannot arrive.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, finish

T = TypeVar("T")
# Most jobs have ended by the first look. Later looks come up to 30 times a second.
_FIRST_LOOK_MS = 8
_LOOK_MS = 34
# How long a worker rests after its first partial result, for the window to lay that out.
_LAYOUT_SECONDS = 0.07


@dataclass
class _Mailbox:
    fraction: float = 0
    partial: object = None
    result: object = None
    error: Exception | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)


def _work(job: Job[Any], mailbox: _Mailbox) -> None:
    def post(progress: Progress) -> None:
        mailbox.fraction = progress.fraction
        if progress.partial is not None:
            first = mailbox.partial is None
            mailbox.partial = progress.partial
            if first:  # It lays the panel out anew, which is slow while every core is busy.
                mailbox.cancelled.wait(_LAYOUT_SECONDS)
        if mailbox.cancelled.is_set():
            raise InterruptedError

    try:
        mailbox.result = finish(job, post)
    except Exception as error:  # Raised again on the GUI thread.
        mailbox.error = error


class _WorkerPool:
    """Threads that are kept for the next job. If all are busy, one is added, so no job waits.

    They are daemons. Python joins a `ThreadPoolExecutor`'s threads as it exits, so there a job
    that is stuck on a dead network drive would keep the app from closing.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Job[Any], _Mailbox]] = SimpleQueue()
        self._idle = threading.Semaphore(0)

    def submit(self, job: Job[Any], mailbox: _Mailbox) -> None:
        if not self._idle.acquire(blocking=False):
            threading.Thread(target=self._serve, daemon=True).start()
        self._jobs.put((job, mailbox))

    def _serve(self) -> None:
        if sys.platform == "linux":  # Let the window go first. Only Linux does this by thread.
            with suppress(OSError):
                os.nice(5)  # Any lower, and other programs would starve the run.
        while True:
            self._run(*self._jobs.get())  # In a call, so that an idle thread holds no result.

    def _run(self, job: Job[Any], mailbox: _Mailbox) -> None:
        thread = threading.current_thread()
        thread.name = "deckgui-job"
        _work(job, mailbox)
        thread.name = "idle"
        self._idle.release()
        mailbox.ended.set()


_POOL = _WorkerPool()


class Runner(QObject):
    """Runs one job at a time in the background. Starting another cancels the one that is running.

    `progressed` is emitted with the fraction done, and with None when the job ends or is cancelled.
    `failed` is emitted with an `InputError` if the job raises.
    """

    progressed = Signal(object)
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._mailbox: _Mailbox | None = None
        # One for each job that may still be running, since a cancelled one takes a moment to stop.
        self._endings: list[threading.Event] = []
        self._done: Callable[[Any], None] | None = None
        self._partly: Callable[[Any], None] | None = None
        self._shown: object = None
        # Not a precise one: on Windows, that starves the other timers if showing news is slow.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return self._mailbox is not None

    def start(
        self, job: Job[T], done: Callable[[T], None], partly: Callable[[T], None] | None = None
    ) -> None:
        """Start a job, cancelling any that is running. The callbacks run on the GUI thread."""
        self.cancel()
        self._mailbox = _Mailbox()
        self._done = done
        self._partly = partly
        self._endings = [*(e for e in self._endings if not e.is_set()), self._mailbox.ended]
        _POOL.submit(job, self._mailbox)
        self._timer.start(_FIRST_LOOK_MS)
        self.progressed.emit(0.0)

    def cancel(self) -> None:
        if self._mailbox:
            self._mailbox.cancelled.set()
            self._mailbox = self._done = self._partly = self._shown = None
            self._timer.stop()
            self.progressed.emit(None)

    def wait(self, seconds: float = 5) -> None:
        deadline = time.monotonic() + seconds
        for ended in self._endings:
            ended.wait(max(0, deadline - time.monotonic()))

    def wait_for(self, job: Job[T]) -> T:
        """The job's result or its InputError. Meanwhile the window paints, and input is kept."""
        loop = QEventLoop()
        results: list[T] = []
        errors: list[InputError] = []
        self.failed.connect(errors.append)
        self.start(job, results.append)
        self.progressed.connect(loop.quit)
        while self.busy:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self.progressed.disconnect(loop.quit)
        self.failed.disconnect(errors.append)
        if not results:
            raise errors[0] if errors else InputError("This was stopped.")
        return results[0]

    def settle(self) -> None:
        """Block until the running job has ended, and deliver its result."""
        while self._mailbox:
            self._mailbox.ended.wait()
            self._look()

    def _look(self) -> None:
        mailbox = self._mailbox
        done = self._done
        if mailbox is None or done is None:
            return
        if not mailbox.ended.is_set():
            self._timer.start(_LOOK_MS)
            self.progressed.emit(mailbox.fraction)
            if self._partly and (partial := mailbox.partial) is not self._shown:
                self._shown = partial
                self._partly(partial)
                if self._mailbox is mailbox:  # However long that took, the window gets its breath.
                    self._timer.start(_LOOK_MS)
            return
        self.cancel()
        if mailbox.error is None:
            done(mailbox.result)
        else:
            self.failed.emit(
                mailbox.error if isinstance(mailbox.error, InputError) else _UNEXPECTED
            )
            if not isinstance(mailbox.error, InputError):
                raise mailbox.error


_UNEXPECTED = InputError("This stopped on an unexpected error.")
