"""The dialog of File ▸ Export ▸ Handout as PDF."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFormLayout, QLineEdit, QRadioButton, QWidget

from deckgui.core.jobs import at_once
from deckgui.core.words import counted
from deckgui.files.formats import Format
from deckgui.files.saved.document import Document
from deckgui.odds.pins.handout import Contents, exercises
from deckgui.odds.pins.pin import MAX_TITLE
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.document.steps import Steps, in_worker
from deckgui.ui.pins.handout_pdf import handout_pdf
from deckgui.ui.plots.export import plot_strip
from deckgui.ui.shell.examples import lesson_title
from deckgui.ui.shell.exporting import Exporter
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.dialog import Dialog
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.workspace import Workspace

_PDF = Format("PDF handout", (".pdf",))
_CHOICES = {
    Contents.QUESTIONS: "&Questions, with room to write",
    Contents.ANSWERS: "Questions and &answers",
    Contents.WORKING: "Questions, answers and &working",
}
_HEADING_CHARACTERS = 40


class _TypedHeading(QObject):
    """The heading that was typed, which outlives the dialog but not the table."""

    def __init__(self, document: OpenDocument) -> None:
        super().__init__(document)
        self.text: str | None = None
        document.leaving.connect(lambda: self.keep(None))

    def keep(self, text: str | None) -> None:
        self.text = text


class HandoutDialog(Dialog):
    def __init__(self, workspace: Workspace, exporter: Exporter, parent: QWidget) -> None:
        super().__init__("Handout", parent)
        self._workspace = workspace
        self._exporter = exporter
        document = workspace.document
        pins = document.value.pins
        name = document.path.stem if document.path else lesson_title(pins) or "Card probabilities"
        typed = document.findChild(_TypedHeading) or _TypedHeading(document)
        self.heading = QLineEdit(name if typed.text is None else typed.text)
        self.heading.textEdited.connect(typed.keep)
        self.heading.setMaxLength(MAX_TITLE)
        self.heading.setAccessibleName("Heading")
        self.heading.setMinimumWidth(_HEADING_CHARACTERS * self.fontMetrics().averageCharWidth())
        self.choices = {contents: QRadioButton(text) for contents, text in _CHOICES.items()}
        self.choices[Contents.QUESTIONS].setChecked(True)
        self.ok = button("Export…", self._export, role="primary")
        self.ok.setDefault(True)
        form = QFormLayout()
        form.addRow("&Heading", self.heading)
        form.addRow("With", column(*self.choices.values()))
        about = label(f"{counted(len(pins), 'question')}, one for each pin.", "muted")
        buttons = row(None, self.ok, button("Cancel", self.reject))
        self.setLayout(column(form, about, buttons, margin=12))

    def _export(self) -> None:
        workspace = self._workspace
        heading = self.heading.text().strip()
        contents = next(each for each, choice in self.choices.items() if choice.isChecked())
        is_blank = contents is Contents.QUESTIONS
        family = self.font().family()
        exporter = self._exporter
        self.accept()
        path = exporter.choose("handout" if is_blank else "answers", [_PDF])
        if path is None:
            return
        solved = workspace.pins.solved

        def step(now: Document) -> Steps[None]:
            drawn = []
            for exercise in (yield from in_worker(exercises(now.pins, contents, solved))):
                drawn.append((exercise, plot_strip(exercise.chart) if exercise.chart else None))
                if exercise.chart:  # Widgets paint on this thread, so the window needs a turn.
                    yield from in_worker(at_once(lambda: None))
            pdf = handout_pdf(heading, drawn, has_room_to_write=is_blank, family=family)
            yield from exporter.write(path, pdf)

        workspace.document.submit(step)
