"""The table of each card's and each tag's chance of having come by each turn."""

from contextlib import suppress

from PySide6.QtWidgets import QApplication, QDialogButtonBox, QProgressBar, QWidget

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.files import formats
from deckgui.files.exports import figures_csv, figures_text, figures_xlsx
from deckgui.odds.model.piles import Start
from deckgui.odds.model.turns import draws_of
from deckgui.odds.pins.turn_tables import TurnTable, seen_by_turn
from deckgui.ui.odds.requests import request_about
from deckgui.ui.plots.figures_table import FiguresTable
from deckgui.ui.shell.exporting import Exporter
from deckgui.ui.widgets.controls import ChoiceBox, label
from deckgui.ui.widgets.dialog import Dialog, Standard
from deckgui.ui.widgets.figures_model import NO_FIGURES
from deckgui.ui.widgets.file_chooser import FileChooser
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

STARTS = [(start, start.words.capitalize()) for start in Start]
# In lines of text.
_SIZE = (62, 36)
_PROGRESS_STEPS = 100


class CardsByTurnDialog(Dialog):
    """It is about a fresh deal of the game, whatever lies on the table."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__("Cards by turn", parent)
        self._document = workspace.document
        self._exporter = Exporter(workspace, FileChooser(workspace.preferences, self))
        self.shown: TurnTable | None = None
        self.runner = Runner(self)
        self.start = ChoiceBox[Start]("Play or draw", STARTS)
        with suppress(InputError):  # The table's job says what is wrong.
            self.start.set_value(draws_of(self._document.settings.deal.piles).start or Start.PLAY)
        self.progress = QProgressBar(maximum=_PROGRESS_STEPS, textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.table = FiguresTable()
        self.table.view.setAccessibleName("Chances by turn")
        self.words = label(role="muted", wrap=True)
        buttons = self.button_box(Standard.Close)
        self.copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.export = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.ActionRole)
        top = row(label("The chance of having had at least one"), self.start, self.progress, None)
        self.setLayout(column(top, self.table, self.words, buttons, grow=self.table, margin=12))
        line = self.fontMetrics().height()
        self.resize(min(_SIZE[0] * line, parent.width()), min(_SIZE[1] * line, parent.height()))
        self.start.activated.connect(self._work)
        self.copy.clicked.connect(self._copy)
        self.export.clicked.connect(self._export)
        self.runner.progressed.connect(self._show_progress)
        self.runner.failed.connect(lambda error: self.words.setText(str(error)))
        self.finished.connect(self.runner.cancel)
        self._work()

    def _work(self) -> None:
        document, start = self._document.value, self.start.value()

        def job() -> Job[TurnTable]:
            return (yield from seen_by_turn(request_about(document, "true"), start))

        self._show(None)
        self.runner.start(job(), self._show)

    def _show(self, table: TurnTable | None) -> None:
        self.shown = table
        self.table.display(table.figures if table else NO_FIGURES)
        self.words.setText(table.words if table else "")
        self.copy.setEnabled(table is not None)
        self.export.setEnabled(table is not None)

    def _show_progress(self, fraction: float | None) -> None:
        self.progress.setVisible(fraction is not None)
        self.progress.setValue(int(_PROGRESS_STEPS * (fraction or 0)))

    def _copy(self) -> None:
        if table := self.shown:
            self.runner.start(
                figures_text(table.figures, table.words), QApplication.clipboard().setText
            )

    def _export(self) -> None:
        if (table := self.shown) and (path := self._exporter.choose("turns", formats.SHEETS)):
            write = figures_xlsx if formats.XLSX.matches(path) else figures_csv
            content = write(table.figures, {"Question": table.words})
            self._document.submit(lambda _: self._exporter.write(path, content))
