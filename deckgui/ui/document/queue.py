"""Whatever changes or reads the table takes its turn here, in the order that it was asked for."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, finish
from deckgui.core.words import counted
from deckgui.ui.messages import Messages
from deckgui.ui.worker import Runner

T = TypeVar("T")
Refusal = Callable[[InputError], None]


class Declined(Exception):
    """The user has said no at a prompt, so the step ends there, with no message."""


@dataclass(frozen=True)
class _Step:
    action: Callable[[], object]
    cancellable: bool
    refused: Refusal


class WorkQueue(QObject):
    """A step runs on the GUI thread, and may keep its turn for a job by calling `hold`."""

    busy_changed = Signal()

    def __init__(self, messages: Messages, parent: QObject) -> None:
        super().__init__(parent)
        self._messages = messages
        self._waiting: deque[_Step] = deque()
        self._current: _Step | None = None
        self._stepping = False
        self.runner = Runner(self)
        self.runner.failed.connect(self._fail)

    @property
    def busy(self) -> bool:
        return self._stepping or self.runner.busy or bool(self._waiting)

    def add(
        self,
        action: Callable[[], object],
        *,
        cancellable: bool = True,
        refused: Refusal | None = None,
    ) -> None:
        """With nothing ahead of it, the step runs at once. `refused` hears of its InputError."""
        self._waiting.append(_Step(action, cancellable, refused or self._messages.refuse))
        self._advance()

    def hold(self, job: Job[T], done: Callable[[T], object], *, quick: bool = False) -> None:
        """For the step whose turn it is. A quick job runs on the spot, any other in a worker."""
        if quick:
            done(finish(job))
        else:
            self.runner.start(job, lambda result: self._resume(lambda: done(result)))

    def perform(self, job: Job[T], done: Callable[[T], object]) -> None:
        """A step that is one job."""
        self.add(lambda: self.hold(job, done))

    def cancel(self) -> None:
        """The steps behind a job counted on its result, so they go with it, and that is said."""
        if not self.runner.busy:
            return
        self.runner.cancel()
        dropped = sum(step.cancellable for step in self._waiting)
        self._waiting = deque(step for step in self._waiting if not step.cancellable)
        if dropped:
            self._messages.tell(f"Cancelled, with {counted(dropped, 'later step')}.")
        self._advance()

    def abandon(self) -> None:
        """For a window that is going."""
        self._waiting.clear()
        self.runner.cancel()

    def _resume(self, action: Callable[[], object]) -> None:
        assert self._current is not None
        self._waiting.appendleft(replace(self._current, action=action))
        self._advance()

    def _fail(self, error: InputError) -> None:
        assert self._current is not None
        refused = self._current.refused
        self._resume(lambda: refused(error))

    def _advance(self) -> None:
        if self._stepping:  # A step is showing a prompt, or has asked for another.
            return
        self._stepping = True
        try:
            while self._waiting and not self.runner.busy:
                self._current = step = self._waiting.popleft()
                try:
                    step.action()
                except InputError as error:
                    step.refused(error)
                except Declined:
                    pass
        finally:
            self._stepping = False
            if self._waiting and not self.runner.busy:  # An unexpected error strands nothing.
                QTimer.singleShot(0, self, self._advance)
            self.busy_changed.emit()
