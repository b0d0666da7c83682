"""The dialog of File ▸ Export ▸ Handout as PDF: its choices and its questions, beside a preview."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from deckgui.core.figures import Chart
from deckgui.core.jobs import at_once
from deckgui.files.formats import Format
from deckgui.files.saved.document import Document
from deckgui.odds.pins.handout import Contents, Exercise, exercises
from deckgui.odds.pins.pin import MAX_TITLE, Pin
from deckgui.ui.document.open_document import Part
from deckgui.ui.document.queue import StepQueue
from deckgui.ui.document.steps import Steps, in_worker
from deckgui.ui.pins.controller import PinsController
from deckgui.ui.pins.handout_pdf import Handout, handout_pdf, handout_pictures
from deckgui.ui.pins.handout_preview import HandoutPreview
from deckgui.ui.pins.handout_questions import HandoutQuestions
from deckgui.ui.plots.export import plot_strip
from deckgui.ui.shell.examples import lesson_title
from deckgui.ui.shell.exporting import Exporter
from deckgui.ui.widgets.controls import button
from deckgui.ui.widgets.dialog import Dialog
from deckgui.ui.widgets.layouts import boxed, captioned, column, row
from deckgui.ui.widgets.notices import Notice, RunBar
from deckgui.ui.workspace import Workspace

_PDF = Format("PDF handout", (".pdf",))
_CHOICES = {
    Contents.QUESTIONS: "&Questions, with room to write",
    Contents.ANSWERS: "Questions and &answers",
    Contents.WORKING: "Questions, answers and &working",
}
_SIDE_CHARACTERS = 42
_SIZE = QSize(1080, 800)
_MOST_OF_THE_SCREEN = 0.92
# The preview waits so long for typing or resizing to stop.
_PAUSE_MS = 150


class _Drafts:
    """Makes handouts, each from as much of the last as still holds."""

    def __init__(self, pins: PinsController, family: str) -> None:
        self._pins = pins
        self._family = family
        self.exercises: Sequence[Exercise] = ()
        self._plots: dict[int, tuple[Chart, QImage]] = {}

    def make(self, heading: str, pins: Sequence[Pin], contents: Contents) -> Steps[Handout]:
        job = exercises(pins, contents, self._pins.solved, self.exercises)
        self.exercises = made = yield from in_worker(job)
        figures = (figure for each in made for figure in each.response.figures)
        charts = {id(each): each for each in figures if isinstance(each, Chart)}
        # The preview and an export may be drafted at once, so each works on its own copy.
        drawn = {key: kept for key, kept in self._plots.items() if key in charts}
        for key, chart in charts.items():
            if key not in drawn:
                drawn[key] = chart, plot_strip(chart)
                self._plots = dict(drawn)
                # Widgets paint on this thread, so the window needs a turn.
                yield from in_worker(at_once(lambda: None))
        plots = {key: picture for key, (_, picture) in drawn.items()}
        return Handout(heading, contents, made, plots, self._family)


class HandoutDialog(Dialog):
    def __init__(self, workspace: Workspace, exporter: Exporter, parent: QWidget) -> None:
        super().__init__("Handout", parent)
        self._document = document = workspace.document
        self._exporter = exporter
        self._drafts = _Drafts(workspace.pins, self.font().family())
        # A queue apart from the document's, so that no edit waits for the preview.
        self._queue = StepQueue(lambda _: None, workspace.messages, self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        pins = document.value.pins
        name = document.path.stem if document.path else lesson_title(pins) or "Card probabilities"
        self.heading = QLineEdit(document.settings.handout_heading, maxLength=MAX_TITLE)
        self.heading.setPlaceholderText(name)
        self.heading.setAccessibleName("Heading")
        self.choices = {contents: QRadioButton(text) for contents, text in _CHOICES.items()}
        self.choices[Contents.QUESTIONS].setChecked(True)
        self.questions = HandoutQuestions(workspace)
        self.preview = HandoutPreview()
        self.ok = button("Export…", self._export, role="primary")
        # The window's own messages lie behind the dialog.
        self.notice = Notice()
        workspace.messages.problem.connect(self._show_problem)
        workspace.messages.news.connect(self._show_news)
        self._arrange(parent)
        self._connect()

    def _arrange(self, parent: QWidget) -> None:
        heading = captioned("&Heading", self.heading, above=True)
        side = boxed(column(heading, *self.choices.values(), self.questions, grow=self.questions))
        side.setFixedWidth(_SIDE_CHARACTERS * self.fontMetrics().averageCharWidth())
        progress = RunBar(self._queue.runner, self._queue.cancel)
        buttons = row(progress, self.notice, None, self.ok, button("Close", self.reject))
        buttons.setStretchFactor(self.notice, 100)
        panes = row(side, self.preview, grow=self.preview)
        panes.setSpacing(12)
        self.setLayout(column(panes, buttons, grow=panes, margin=12))
        self.resize(_SIZE.boundedTo(parent.screen().availableSize() * _MOST_OF_THE_SCREEN))

    def _connect(self) -> None:
        self._pause.timeout.connect(self._redraw)
        self.heading.textEdited.connect(self._keep_heading)
        self.preview.resized.connect(self._redraw_soon)
        for choice in self.choices.values():
            choice.clicked.connect(self._redraw)
        self.preview.picked.connect(self.questions.list.setCurrentRow)
        self.questions.chosen.connect(self.preview.choose)
        self._document.changed.connect(self._follow)
        self.finished.connect(self._stop)

    @property
    def is_drawing(self) -> bool:
        return self._pause.isActive() or self._queue.busy

    @property
    def _contents(self) -> Contents:
        return next(each for each, choice in self.choices.items() if choice.isChecked())

    @property
    def _heading(self) -> str:
        return self.heading.text().strip() or self.heading.placeholderText()

    def _keep_heading(self, text: str) -> None:
        self._document.change(handout_heading=text.strip())
        self._redraw_soon()

    def _show_problem(self, text: str) -> None:
        self.notice.say(text)

    def _show_news(self, text: str) -> None:
        self.notice.say(text, "note")

    def _follow(self, changed: frozenset[Part | str]) -> None:
        if not self._document.value.pins:
            self.reject()
        elif Part.PINS in changed:
            self._redraw_soon()

    def _redraw_soon(self) -> None:
        self._pause.start()

    def _stop(self) -> None:
        self._pause.stop()
        self._queue.abandon()

    def _redraw(self) -> None:
        def steps() -> Steps[None]:
            pins = self._document.value.pins
            handout = yield from self._drafts.make(self._heading, pins, self._contents)
            self.questions.take_wordings(handout.exercises)
            width = round(self.preview.page_width * self.devicePixelRatioF())
            self.preview.display((yield from in_worker(handout_pictures(handout, width))))

        self._stop()
        self._queue.add(steps(), cancellable=True)

    def _export(self) -> None:
        heading, contents = self._heading, self._contents
        drafts, exporter = self._drafts, self._exporter
        path = exporter.choose("handout" if contents is Contents.QUESTIONS else "answers", [_PDF])
        if path is None:
            return

        def step(now: Document) -> Steps[None]:
            handout = yield from drafts.make(heading, now.pins, contents)
            yield from exporter.write(path, handout_pdf(handout))

        self._document.submit(step)
