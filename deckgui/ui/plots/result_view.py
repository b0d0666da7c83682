"""A controller's answer: the question, one large figure and a plot, and the pages behind it.

Under the heading is the plot, and one page may be open with it: the working or the details. A page
can be of any height, since it scrolls. While a working has diagrams, they stand in the plot's
place. A new kind of picture is a `Plot`, with its canvas in
`plot_view`.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from deckgui.core.errors import InputError
from deckgui.core.figures import Chart, HeatMap
from deckgui.core.jobs import at_once
from deckgui.odds.report.working.formula import Working
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.plots.controller import Answer, Controller, Explainer, Rows
from deckgui.ui.plots.diagram_view import DiagramView
from deckgui.ui.plots.figures_table import FiguresTable
from deckgui.ui.plots.labels import Heading, Paragraph
from deckgui.ui.plots.pages import Disclosures, PlotAndPages
from deckgui.ui.plots.plot_view import PlotView
from deckgui.ui.plots.working import WorkingView
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.theme import colours_for
from deckgui.ui.widgets.controls import label, menu_button, set_role
from deckgui.ui.widgets.figures_model import NO_FIGURES
from deckgui.ui.widgets.grids import selected_rows
from deckgui.ui.widgets.layouts import Fitted, Scrolling, boxed, column, row
from deckgui.ui.widgets.notices import RunBar
from deckgui.ui.widgets.veil import Veil
from deckgui.ui.worker import Runner

# The old answer stays this long after a new run starts, so that a quick run does not flicker.
_STALE_MS = 150
_LONG_TABLE = 40
_EXPORTS = (
    Action.COPY_RESULTS,
    Action.COPY_PLOT,
    Action.COPY_RESULTS_COMMAND,
    Action.EXPORT_PLOT,
    Action.EXPORT_FIGURES,
)


def export_button(actions: Actions) -> QPushButton:
    menu = QMenu()
    menu.addActions([actions[name] for name in _EXPORTS])
    return menu_button("Export", menu)


def _peak(answer: Answer) -> int:
    """Return the row to scroll to, since a long histogram starts with its least likely rows."""
    chart = answer.plot
    if not isinstance(chart, Chart) or answer.table or chart.figures.count <= _LONG_TABLE:
        return 0
    if chart.cumulative or not chart.describe_range:
        return 0
    if answer.grouping:
        chart, _ = chart.binned(answer.grouping.most)
    return int(np.nan_to_num(chart.series[-1].values).argmax())


class ResultView(QWidget):
    """Shows a controller's answer. `picked` is a click on a bar, or Enter on its row."""

    picked = Signal(object)

    def __init__(
        self,
        controller: Controller,
        preferences: PreferenceStore,
        actions: Actions,
        options: QWidget | None = None,
    ) -> None:
        super().__init__()
        self._controller = controller
        self._preferences = preferences
        self._options = options
        # PySide never frees the callback of a `QTimer.singleShot` whose widget goes first.
        self._resized = QTimer(self, singleShot=True)
        self._resized.timeout.connect(lambda: self._point(None))
        self._shown = Answer()
        self._is_projected = False
        self._folds = options is not None
        self._chosen: Rows | None = None
        self._heading = heading = Heading(
            actions[Action.FROM_HERE], lambda: controller.choose_rows(None)
        )
        self.reading = heading.reading
        self.dealt = heading.dealt
        self.ignored = heading.ignored
        self.headline = heading.headline
        self.note = heading.note
        self.clear_chosen = heading.clear_chosen
        self.lead = heading.lead
        self.plot = PlotView(colours_for(preferences.values))
        self.diagrams = DiagramView()
        for picture in (self.plot, self.diagrams):
            picture.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            picture.addActions([actions[name] for name in _EXPORTS])
        # The status or, in its place, what is pointed at.
        self.readout = label(wrap=True)
        self.readout.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.run_bar = RunBar(controller.runner, controller.cancel)
        self.run_bar.progress.setFixedWidth(70)
        self.disclosures = pages = Disclosures()
        self.show_working = pages.add("Working", "How the answer is worked out")
        self.details = pages.add(
            "Counts and details" if options else "Details",
            "The table of figures, intervals, and options",
        )
        self.working = WorkingView()
        self._explained: Rows | None = None
        self._named: Explainer | None = None
        self._namer = Runner(self)
        self.summary = Paragraph()
        self._figures = FiguresTable()
        self.table = self._figures.view
        self.model = self._figures.model
        self._keeps_last = False
        self._arrange()
        self._veil = Veil(self)
        self._expiry = QTimer(self, singleShot=True, interval=_STALE_MS)
        self._restyle()
        self._connect()
        self._clear("")
        if controller.answer is not None:
            self._display(controller.answer)

    def _arrange(self) -> None:
        details = column(self.summary, self._figures, grow=self._figures)
        details.addStretch()
        if self._options:
            details.addWidget(self._options)
        self._details_page = Scrolling(boxed(details))
        bar = row(self.readout, self.run_bar, *self.disclosures, grow=self.readout)
        picture = boxed(column(self.plot, self.diagrams))
        self._body = PlotAndPages(picture, bar, Fitted(self.working), self._details_page)
        self.setLayout(column(self._heading, self._body, grow=self._body))

    def _connect(self) -> None:
        self._expiry.timeout.connect(lambda: self._clear("Working…", keep_room=True))
        self.details.toggled.connect(self._refold)
        self.show_working.toggled.connect(lambda: self._fold(keep_room=False))
        self.working.changed.connect(self._follow_working)
        self.plot.pointed.connect(self._point)
        self.plot.dragged.connect(self._choose)
        self.diagrams.picked.connect(self._choose_in_diagram)
        self.plot.picked.connect(lambda rows: self._pick(self._shown.clicked(rows)))
        self.table.activated.connect(
            lambda index: self._pick(self._shown.rows_listed(index.row(), index.row()))
        )
        self.table.selectionModel().selectionChanged.connect(self._choose_selected)
        self._preferences.look_changed.connect(self._restyle)
        self._controller.started.connect(self._expire_soon)
        self._controller.answered.connect(self._display)
        self._controller.cleared.connect(self._clear)
        self._controller.error_changed.connect(self._reveal_field)
        self._controller.error_changed.connect(self._fit_plot)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()  # The panel scrolls only when it must.

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start(0)  # Once the readout has its width.

    def show_figures(self, wanted: bool) -> None:
        """Show the figures or, for a projector, just the question and the answer, large."""
        self._is_projected = not wanted
        self._heading.project(self._is_projected)
        self.plot.project(self._is_projected)
        self.working.project(self._is_projected)
        self.diagrams.restyle(
            colours_for(self._preferences.values), is_projected=self._is_projected
        )
        self._refold()

    def keep_last_answer(self, keeps: bool) -> None:
        """While this is on, an outdated answer is dimmed instead of being cleared."""
        self._keeps_last = keeps
        if keeps or not self.is_dimmed:
            return
        if self._controller.runner.busy:
            self._expiry.start()
        else:
            self._clear("")

    @property
    def is_dimmed(self) -> bool:
        return not self._veil.isHidden()

    @property
    def _is_open(self) -> bool:
        if self._folds:
            return self.details.isChecked() and not self._is_projected
        return not (self._shown.explainer and self.show_working.isChecked())

    def _restyle(self) -> None:
        self.plot.restyle(colours_for(self._preferences.values))
        self._heading.restyle()
        self.working.restyle()
        self.diagrams.restyle(
            colours_for(self._preferences.values), is_projected=self._is_projected
        )
        self._fit_plot()
        self._point(None)

    def _fit_plot(self) -> None:
        # With no answer at all, the room goes to whatever says why.
        self._body.fit(
            needs_plot=self._controller.error is None,
            are_optional=self._folds,
            is_diagram=bool(self.diagrams.diagrams),
        )

    def _reveal_field(self, error: InputError | None) -> None:
        if error and error.field == "deals":
            self.details.setChecked(True)

    def _expire_soon(self) -> None:
        self._chosen = self._explained = None
        self._point(None)
        if not self._expiry.isActive():
            self._expiry.start()

    def _clear(self, text: str, *, keep_room: bool = False) -> None:
        self._expiry.stop()
        self._veil.cover(self._keeps_last and bool(self._shown.reading))
        if self.is_dimmed:
            return
        self._shown = Answer()
        self._chosen = None
        self.plot.clear(text)
        self._figures.display(NO_FIGURES)
        self._heading.say(self._shown, keep_room=keep_room)
        self._fold(keep_room=keep_room)

    def _display(self, answer: Answer) -> None:
        self._expiry.stop()
        self._veil.cover(False)
        last = self._shown
        is_update = bool(answer.reading) and answer.reading == last.reading
        is_update = is_update and answer.dealt == last.dealt
        self._shown = answer
        self._folds = bool(self._options or answer.status)
        figures = answer.listed or answer.figures or NO_FIGURES
        if figures.count != self.model.figures.count:
            self._chosen = None
        if answer.is_of_chosen or last.is_of_chosen:
            self._chosen = self._explained = answer.chosen
        if last.is_of_chosen and not answer.is_of_chosen:
            self.table.clearSelection()
        self._heading.say(answer, keep_room=is_update)
        self._figures.display(figures, _peak(answer))
        self._draw()
        self._fit_plot()
        self._fold(keep_room=is_update)

    def _draw(self) -> None:
        plot = self._shown.plot
        if plot is None:
            self.plot.clear("")
        elif isinstance(plot, Chart) and not self._is_open:
            self.plot.display(plot.without_intervals(), self._shown.markers)
        elif isinstance(plot, Chart) and (grouping := self._shown.grouping):
            self.plot.display(replace(plot, most_bars=grouping.most), self._shown.markers)
        else:
            self.plot.display(plot, self._shown.markers)

    def _refold(self) -> None:
        self._chosen = self._shown.chosen
        self.table.clearSelection()
        if self._shown.plot:
            self._draw()
        self._fold(keep_room=False)

    def _fold(self, *, keep_room: bool) -> None:
        is_open = self._is_open
        self.details.setVisible(self._folds and not self._is_projected)
        self.summary.say(self._shown.summary if is_open else "", keep_room=keep_room and is_open)
        has_rows = self.model.figures.count > 0 or (keep_room and not self._figures.isHidden())
        self._figures.setVisible(is_open and has_rows and not self._is_projected)
        if self._options:
            self._options.setVisible(is_open)
        is_empty = self.summary.isHidden() and self._figures.isHidden() and not self._options
        self._details_page.setVisible(is_open and not is_empty)
        if self._shown.reading or self._shown.explainer or not keep_room:
            explainer = self._shown.explainer
            is_wanted = is_open or self.show_working.isChecked()
            self.show_working.setVisible(bool(explainer and (explainer.is_offered or is_wanted)))
            if not self.show_working.isHidden():
                self._name_working(explainer)
        self._explain(self._explained)
        self._point(None)

    def _name_working(self, explainer: Explainer | None) -> None:
        if explainer and explainer != self._named:
            self._named = explainer
            rename = partial(self.disclosures.rename, self.show_working)
            self._namer.start(at_once(explainer.name), rename)

    def _explain(self, rows: Rows | None) -> None:
        self._explained = rows
        self.working.explain(self._shown.explainer if self.show_working.isChecked() else None, rows)

    def _follow_working(self, working: Working | None) -> None:
        self._controller.working = working
        diagrams = working.diagrams if working else ()
        self.plot.setHidden(bool(diagrams))
        self.diagrams.display(diagrams)
        self._fit_plot()

    def _point(self, pointed: Rows | None) -> None:
        rows = pointed or self._chosen
        plot = self.plot.plot
        if not (rows and plot and rows[1] <= plot.figures.count):
            self._read_out(self._shown.status or self._shown.hint, role="muted")
            self.plot.highlight(None)
            return
        text = plot.figures.read_out(rows[0]) if isinstance(plot, HeatMap) else plot.describe(*rows)
        if not self._is_open and not isinstance(plot, HeatMap):
            text = text.partition("\n")[0]
        wordings = [text, text.replace("\n", " · ")]
        if pointed and self._shown.status:
            wordings.insert(0, f"{text}\n{self._shown.hint}".strip())
        self._read_out(*wordings, role="reading")
        self.plot.highlight(rows)

    def _read_out(self, *wordings: str, role: str) -> None:
        """Show the first wording that fits. The room is fixed, so that the plot stays still."""
        set_role(self.readout, role)
        metrics = self.readout.fontMetrics()

        def height(text: str) -> int:
            return metrics.boundingRect(
                self.readout.rect(), Qt.TextFlag.TextWordWrap, text
            ).height()

        room = max(height("\n"), 0 if self._folds else height(self._shown.hint)) + 2
        text = next((each for each in wordings if height(each) <= room), wordings[-1])
        self.readout.setText(text)
        is_cut = height(text) > room
        self.readout.setAlignment(
            Qt.AlignmentFlag.AlignTop if is_cut else Qt.AlignmentFlag.AlignVCenter
        )
        self.readout.setFixedHeight(room)

    def _choose(self, rows: Rows | None) -> None:
        self._chosen = rows
        if rows:
            self._explain(rows)
            self._controller.choose_rows(rows)
        self._point(None)

    def _choose_in_diagram(self, rows: Rows) -> None:
        if self._shown.table is None:  # A yes/no question's yes stays marked.
            self._choose(rows)

    def _choose_selected(self) -> None:
        rows = selected_rows(self.table)
        plot = self.plot.plot
        if rows and plot and self._shown.table is None:
            self._choose(self._shown.rows_listed(rows[0], rows[-1]))
        elif rows and self._folds:
            self._explain((rows[0], rows[0] + 1))
            self._read_out(self.model.figures.read_out(rows[0]), role="reading")

    def _pick(self, rows: Rows | None) -> None:
        if rows and self._controller.answer is not None:
            self._chosen = self._shown.chosen
            if self._shown.table is None:  # A yes/no plot stands for no one row.
                self._explain(rows)
                self._controller.choose_rows(rows)
            self._point(None)
            self.picked.emit(rows)
