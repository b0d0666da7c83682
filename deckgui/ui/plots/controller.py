"""The base of the odds', pins' and lab's controllers, and the answer that each shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from deckgui.core.errors import InputError
from deckgui.core.figures import Figures, Plot
from deckgui.core.jobs import Job
from deckgui.odds.report.working.formula import Working
from deckgui.ui.worker import Runner

T = TypeVar("T")
# A row of the plot's figures, and what to write over its bar.
Markers = Sequence[tuple[int, str]]
# The first row, and the one after the last.
Rows = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Explainer:
    """Derives the working of some rows, or of the usual ones. Equal `subject`s give the same."""

    subject: object
    working: Callable[[Rows | None], Working] = field(compare=False)
    # Whether its button shows before the details are opened.
    is_offered: bool = True
    # Finds its button's text. Like `working`, it is for a worker to call.
    name: Callable[[], str] = field(default=lambda: "Working", compare=False)


@dataclass(frozen=True)
class Grouping:
    """How a chart's rows are added up while they are listed: as `Chart.binned(most)` does it."""

    most: int
    # The first row of each group, and then the number of rows.
    edges: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class Answer:
    """All that a ResultView shows. `table` stands in for the plot's own figures.

    With a `status`, the summary, the table and the plot's intervals are folded under Details.
    """

    plot: Plot | None = None
    table: Figures | None = None
    # The same rows as the window lists them, if that is not as they are exported.
    listed: Figures | None = None
    grouping: Grouping | None = None
    # The question read back in plain words, and what is dealt.
    reading: str = ""
    dealt: str = ""
    # Over the headline: which cards on the table the figure ignores. It is a warning, unless they
    # make a whole deal, which is then marked on the plot.
    ignored: str = ""
    warns_of_ignored: bool = False
    headline: str = ""
    # Beside the headline: what its figure means, and whether it is exact.
    note: str = ""
    # The note then puts the question to the class.
    is_hidden: bool = False
    lead: str = ""
    status: str = ""
    summary: str = ""
    hint: str = ""
    markers: Markers = ()
    # Whether the headline is the chance of chosen outcomes, and the rows of their bars.
    is_of_chosen: bool = False
    chosen: Rows | None = None
    explainer: Explainer | None = None
    # The rows of the table that a click on these of the plot means, if any.
    clicked: Callable[[Rows], Rows | None] = lambda rows: rows

    @property
    def figures(self) -> Figures | None:
        return self.table or (self.plot.figures if self.plot else None)

    def rows_listed(self, first: int, last: int) -> Rows:
        """Return the rows of `figures` that a run of listed rows stands for."""
        if self.grouping:
            return self.grouping.edges[first], self.grouping.edges[last + 1]
        return first, last + 1

    @property
    def finding(self) -> str:
        """The headline and its note, on one line."""
        return " · ".join(filter(None, (self.headline, *self.note.splitlines())))

    @property
    def words(self) -> str:
        lines = (self.reading, self.dealt, self.finding, self.lead, self.summary)
        return "\n".join(filter(None, lines))


class Controller(QObject):
    """Runs one job at a time. `answer` is None unless it is current, so none can be stale."""

    started = Signal()
    answered = Signal(object)
    # There is no answer; this text stands in its place.
    cleared = Signal(str)
    # Carries `error`: why what is asked cannot be answered, or None.
    error_changed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.answer: Answer | None = None
        self.error: InputError | None = None
        # The working that its view has open, whose diagrams are exported in place of the plot.
        self.working: Working | None = None
        # Whether the last run went to its end.
        self.complete = False
        self.runner = Runner(self)
        self.runner.failed.connect(self._refuse)

    def run_again(self) -> None:
        """Run again from a new seed."""
        raise NotImplementedError

    def text(self) -> Job[str]:
        """Return the answer as text to copy."""
        raise NotImplementedError

    def command(self) -> Job[str]:
        """Return the command line that reproduces the answer."""
        raise NotImplementedError

    def choose_rows(self, rows: Rows | None) -> None:
        """Hear which bars the user has chosen, or that none is. Only the odds act on it."""

    def current_answer(self) -> Answer:
        if self.answer is None:
            raise InputError("There are no results to take out yet.")
        return self.answer

    def cancel(self) -> None:
        if not self.runner.busy:
            return
        self.runner.cancel()
        if self.answer is None:
            self._clear("Cancelled.")
        else:
            summary = f"Cancelled; these are the results so far.\n{self.answer.summary}"
            status = self.answer.status and f"Cancelled: {self.answer.status}"
            self._show(replace(self.answer, summary=summary, status=status))

    def _start(self, job: Job[T], take: Callable[[T], None]) -> None:
        """Start a job in the worker. `take` gets each partial result, and the last."""

        def done(result: T) -> None:
            self.complete = True
            take(result)

        self.answer = None
        self.complete = False
        self.started.emit()
        self.runner.start(job, done, take)

    def _show(self, answer: Answer) -> None:
        self.answer = answer
        self._set_error(None)
        self.answered.emit(answer)

    def _clear(self, text: str) -> None:
        self.runner.cancel()
        self.answer = None
        self.cleared.emit(text)

    def _set_error(self, error: InputError | None) -> None:
        if error is not self.error:
            self.error = error
            self.error_changed.emit(error)

    def _refuse(self, error: InputError) -> None:
        self._clear("")
        self._set_error(error)
