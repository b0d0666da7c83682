"""A plot with its words and its table of figures, showing a controller's answer."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QMenu,
    QPushButton,
    QSplitter,
    QWidget,
)

from deckgui.core.figures import Chart
from deckgui.ui.results.plot import PlotView
from deckgui.ui.state.controller import Answer, Controller, Rows
from deckgui.ui.state.preferences import PreferenceStore
from deckgui.ui.theme import colours_for
from deckgui.ui.widgets.controls import label, set_role
from deckgui.ui.widgets.grids import NO_FIGURES, FiguresModel, plain_table, selected_rows
from deckgui.ui.widgets.layouts import boxed, column
from deckgui.ui.widgets.notices import RunBar

# The old answer stays this long after a new run starts, so that a quick run does not flicker.
_STALE_MS = 150
# Columns are fitted to about this many rows: asking Qt to measure them all would be slow.
_ROWS_MEASURED = 7
_LONG_TABLE = 40
_EXPORTS = ("copy_results", "copy_plot", "copy_results_command", "export_plot", "export_figures")


def export_button(actions: Mapping[str, QAction]) -> QPushButton:
    made = QPushButton("Export", autoDefault=False)
    made.setProperty("role", "menu")
    menu = QMenu(made)
    menu.addActions([actions[name] for name in _EXPORTS])
    made.setMenu(menu)
    return made


class ResultView(QWidget):
    """`picked` is a click on a bar, or Enter on its row of the table."""

    picked = Signal(object)

    def __init__(
        self,
        controller: Controller,
        preferences: PreferenceStore,
        actions: Mapping[str, QAction],
        options: QWidget | None = None,
    ) -> None:
        super().__init__()
        self._controller = controller
        self._preferences = preferences
        self._hint = ""
        self._with_figures = True
        self._chosen: Rows | None = None
        self.run_bar = RunBar(controller.runner, controller.cancel)
        self.reading = label(role="strong", wrap=True)
        self.dealt = label(role="muted", wrap=True)
        self.headline = label(role="large", wrap=True)
        self.lead = label(wrap=True)
        self.plot = PlotView(colours_for(preferences.values))
        self.plot.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.plot.addActions([actions[name] for name in _EXPORTS])
        self.readout = label(wrap=True)
        self.summary = label(wrap=True)
        self.model = FiguresModel(self)
        self.table = plain_table("The plot's figures")
        self.table.setModel(self.model)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self._above = (self.reading, self.dealt, self.headline, self.lead)
        parts = (*self._above, self.plot, self.readout, self.summary)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._upper = column(*parts, grow=self.plot)
        self._upper_box = boxed(self._upper)
        splitter.addWidget(self._upper_box)
        splitter.addWidget(self.table)
        splitter.setSizes([4000, 1000])
        splitter.setCollapsible(1, True)  # On a projector the plot wants all the room.
        self.setLayout(column(splitter, *filter(None, [options]), self.run_bar, grow=splitter))

        self._expiry = QTimer(self, singleShot=True, interval=_STALE_MS)
        self._expiry.timeout.connect(lambda: self._clear("Working…"))
        self._restyle()
        self.model.modelReset.connect(self._fit_columns)
        self.plot.pointed.connect(self._point)
        self.plot.dragged.connect(self._choose)
        self.plot.picked.connect(self._pick)
        self.table.activated.connect(lambda index: self._pick((index.row(), index.row() + 1)))
        self.table.selectionModel().selectionChanged.connect(self._choose_selected)
        self.model.dataChanged.connect(self._widen_columns)
        preferences.look_changed.connect(self._restyle)
        controller.started.connect(self._expire_soon)
        controller.answered.connect(self._display)
        controller.cleared.connect(self._clear)
        self._clear("")
        if controller.answer is not None:
            self._display(controller.answer)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()  # The panel scrolls only when it must.

    def hasHeightForWidth(self) -> bool:
        return False

    def _restyle(self) -> None:
        self.plot.restyle(colours_for(self._preferences.values))
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.plot.setMinimumHeight(11 * self.fontMetrics().height())
        # Room for two lines, so that the plot keeps still under the pointer.
        self.readout.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._fit_columns()

    def _needed_widths(self) -> list[int]:
        figures = self.model.figures
        width_of = self.table.fontMetrics().horizontalAdvance
        rows = range(0, figures.count, max(1, figures.count // _ROWS_MEASURED))
        cells = [figures.row(row) for row in rows]
        widths = []
        for at, each in enumerate(figures.columns):
            texts = [each.show(row[at]) for row in cells if row[at] is not None]
            widths.append(max(map(width_of, (each.heading, *texts))) + width_of("0") + 12)
        return widths

    def _fit_columns(self) -> None:
        for at, width in enumerate(self._needed_widths()):
            self.table.setColumnWidth(at, width)

    def _widen_columns(self) -> None:
        """Counts grow as a run goes on."""
        for at, width in enumerate(self._needed_widths()):
            if width > self.table.columnWidth(at):
                self.table.setColumnWidth(at, width)

    def _expire_soon(self) -> None:
        self._choose(None)
        if not self._expiry.isActive():
            self._expiry.start()

    def _clear(self, text: str) -> None:
        self._expiry.stop()
        self._hint = ""
        self._chosen = None
        self.plot.clear(text)
        self.model.show(NO_FIGURES)
        self.table.hide()
        self._say(Answer())

    def _say(self, answer: Answer) -> None:
        for widget, text in (
            (self.reading, answer.reading),
            (self.dealt, answer.dealt),
            (self.headline, answer.headline),
            (self.lead, answer.lead),
            (self.summary, answer.summary),
        ):
            widget.setText(text)
            widget.setVisible(bool(text))
        self._point(None)
        self._keep_room_for_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._keep_room_for_text()

    def _keep_room_for_text(self) -> None:
        """A splitter does not ask how tall wrapped text is, and would let it cover the plot."""
        labels = (*self._above, self.readout, self.summary)
        heights = (
            max(each.heightForWidth(self.width()), each.minimumHeight()) + self._upper.spacing()
            for each in labels
            if not each.isHidden()
        )
        self._upper_box.setMinimumHeight(self.plot.minimumHeight() + sum(heights))

    def _display(self, answer: Answer) -> None:
        self._expiry.stop()
        figures = answer.figures or NO_FIGURES
        reshaped = figures.count != self.model.figures.count
        if reshaped:
            self._chosen = None
        self._hint = answer.hint
        if answer.plot:
            self.plot.display(answer.plot, answer.markers)
        else:
            self.plot.clear("")
        self.model.show(figures)
        self.show_figures(self._with_figures)
        if reshaped and isinstance(answer.plot, Chart) and figures.count > _LONG_TABLE:
            self._scroll_to_peak(answer.plot)
        self._say(answer)

    def _scroll_to_peak(self, chart: Chart) -> None:
        """The first rows of a long histogram are its least likely ones."""
        if chart.cumulative:
            return
        peak = int(chart.series[-1].values.argmax()) if chart.describe_range else 0
        self.table.doItemsLayout()  # Its scroll range is still that of the last result.
        self.table.scrollTo(
            self.model.index(peak, 0), QAbstractItemView.ScrollHint.PositionAtCenter
        )

    def show_figures(self, wanted: bool) -> None:
        self._with_figures = wanted
        self.table.setVisible(wanted and self.model.figures.count > 0)

    def _point(self, rows: Rows | None) -> None:
        rows = rows or self._chosen
        plot = self.plot.plot
        if rows and plot and rows[1] <= plot.figures.count:
            text = (
                plot.describe(*rows) if isinstance(plot, Chart) else plot.figures.read_out(rows[0])
            )
            self.readout.setText(text)
        else:
            rows = None
            self.readout.setText(self._hint)
        set_role(self.readout, "reading" if rows else "muted")
        self.plot.highlight(rows)

    def _choose(self, rows: Rows | None) -> None:
        self._chosen = rows
        self._point(None)

    def _choose_selected(self) -> None:
        rows = selected_rows(self.table)
        plot = self.plot.plot
        if rows and plot and plot.figures is self.model.figures:
            self._choose((rows[0], rows[-1] + 1))

    def _pick(self, rows: Rows) -> None:
        if self._controller.answer is not None:
            self._choose(None)
            self.picked.emit(rows)
