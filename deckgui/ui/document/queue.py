"""The queue that runs the document's steps one at a time, in the order they were asked for."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.ui.document.steps import Declined, Edit, Steps
from deckgui.ui.messages import Messages
from deckgui.ui.worker import Runner


@dataclass(frozen=True)
class _Turn:
    """A step that is waiting to start, or to go on with its job's result or error."""

    steps: Steps[Any]
    cancellable: bool
    result: object = None
    error: InputError | None = None


class StepQueue(QObject):
    """Runs steps on the GUI thread, their jobs in a worker, and their edits through `apply`."""

    busy_changed = Signal()

    def __init__(
        self, apply: Callable[[Edit], object], messages: Messages, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._apply = apply
        self._messages = messages
        self._waiting: deque[_Turn] = deque()
        # The step whose job is running.
        self._suspended: _Turn | None = None
        self._stepping = False
        self.runner = Runner(self)
        self.runner.failed.connect(self._fail)

    @property
    def busy(self) -> bool:
        return self._stepping or self.runner.busy or bool(self._waiting)

    def add(self, steps: Steps[Any], *, cancellable: bool) -> None:
        """Queue a step. With nothing ahead of it, it runs at once."""
        self._waiting.append(_Turn(steps, cancellable))
        self._advance()

    def cancel(self) -> None:
        """Stop the running job, and drop the steps behind it, which counted on its result."""
        if not self.runner.busy:
            return
        self._stop_job()
        dropped = sum(turn.cancellable for turn in self._waiting)
        self._waiting = deque(turn for turn in self._waiting if not turn.cancellable)
        if dropped:
            self._messages.tell(f"Cancelled, with {counted(dropped, 'later step')}.")
        self._advance()

    def abandon(self) -> None:
        """Drop every step, because the window is closing."""
        self._waiting.clear()
        self._stop_job()

    def _stop_job(self) -> None:
        self.runner.cancel()
        self._suspended = None

    def _resume(self, result: object, error: InputError | None = None) -> None:
        turn, self._suspended = self._suspended, None
        assert turn is not None
        self._waiting.appendleft(_Turn(turn.steps, turn.cancellable, result, error))
        self._advance()

    def _fail(self, error: InputError) -> None:
        self._resume(None, error)

    def _advance(self) -> None:
        if self._stepping:  # A step is showing a prompt, or has asked for another.
            return
        self._stepping = True
        try:
            while self._waiting and not self.runner.busy:
                self._run(self._waiting.popleft())
        finally:
            self._stepping = False
            if self._waiting and not self.runner.busy:  # An unexpected error strands nothing.
                QTimer.singleShot(0, self, self._advance)
            self.busy_changed.emit()

    def _run(self, turn: _Turn) -> None:
        """Run a step until it ends or yields a job."""
        steps = turn.steps
        try:
            asked = steps.throw(turn.error) if turn.error else steps.send(turn.result)
            while isinstance(asked, Edit):
                asked = steps.send(self._apply(asked))
            self._suspended = _Turn(steps, turn.cancellable)
            self.runner.start(asked, self._resume)
        except InputError as error:
            self._messages.refuse(error)
        except (StopIteration, Declined):
            pass
        finally:
            if self._suspended is None:
                steps.close()
