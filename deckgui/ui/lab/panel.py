"""The shuffle lab: see a method's bias, or judge a log of one's own."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from deckgui.audit import theory
from deckgui.audit.lab.studies import Study
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.seeded import MAX_PASSES
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.bindings import link_option
from deckgui.ui.lab.controller import FEWEST_CARDS, LogTask
from deckgui.ui.lab.reading import ReadingView
from deckgui.ui.plots.result_view import ResultView, export_button
from deckgui.ui.widgets.controls import (
    ChoiceBox,
    button,
    count_box,
    label,
    method_box,
    scale_type,
    spin_box,
)
from deckgui.ui.widgets.layouts import Flow, boxed, captioned, column, row
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.widgets.reading_buttons import ReadingButtons
from deckgui.ui.workspace import Workspace

_PROJECTED = 1.4
_STUDIES = {
    Study.LANDING: "Where each card lands",
    Study.ORDERS: "Every order of a tiny deck",
    Study.PASSES: "How many shuffles?",
    Study.VERDICT: "Test this method",
}
_LOG_TASKS = {
    LogTask.AUDIT: "Audit my shuffle",
    LogTask.IDENTIFY: "Which method made this order?",
}


class LabPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self.controller = workspace.lab
        self._scale = 1.0
        self.show_box = ChoiceBox[Study | LogTask]("Experiment", _STUDIES.items(), characters=14)
        self.show_box.add_separator()
        for task, title in _LOG_TASKS.items():
            self.show_box.add(task, title)
        self._method_controls = self._make_method_controls()
        self._log_controls = self._make_log_controls(actions)
        self.reading = ReadingView(self.controller, workspace.preferences)
        self.notice = Notice()
        self.readings = ReadingButtons()
        self.results = ResultView(self.controller, workspace.preferences, actions)
        top = row(label("Show"), self.show_box, export_button(actions), grow=self.show_box)
        parts = (
            top,
            self._method_controls,
            self._log_controls,
            self.reading,
            self.notice,
            self.readings,
            self.results,
        )
        self.setLayout(column(*parts, grow=self.results, margin=8))
        self._connect()
        workspace.preferences.look_changed.connect(self._scale_words)
        self._fit_controls()

    def _make_method_controls(self) -> QWidget:
        self.method = method_box("Method to study")
        self.passes = spin_box("Passes to study", 1, MAX_PASSES)
        self.size_box = spin_box("Cards in the deck", FEWEST_CARDS, MAX_CARDS)
        self.shuffles = count_box("Shuffles", (10**power for power in range(2, 8)))
        self.run_button = button(
            "Run", self.controller.run_again, "Shuffle again from a new seed (F5)", "primary"
        )
        self.about = label(role="muted", wrap=True)
        self._shuffles_box = captioned("Shuffles", self.shuffles)
        controls = Flow(
            captioned("Method", self.method),
            captioned("Passes", self.passes),
            captioned("Cards", self.size_box),
            self._shuffles_box,
            self.run_button,
        )
        return boxed(column(controls, self.about))

    def _make_log_controls(self, actions: Actions) -> QWidget:
        self.open_log = button("Open log…", actions[Action.OPEN_LOG].trigger, role="primary")
        self.paste_log = button(
            "Paste", lambda: self.controller.take_log(QApplication.clipboard().text())
        )
        self.seed = QLineEdit(placeholderText="such as 2019")
        self.seed.setAccessibleName("The order's seed")
        self._seed_box = captioned("Seed", self.seed)
        self._log_name = label(role="muted", wrap=True)
        parts = (self.open_log, self.paste_log, self._seed_box, self._log_name)
        return boxed(row(*parts, grow=self._log_name))

    def _connect(self) -> None:
        controller = self.controller
        # First, so that the size's range is right before its value is shown.
        controller.options_changed.connect(self._fit_controls)
        link_option(controller, "show", self.show_box)
        link_option(controller, "method", self.method)
        link_option(controller, "passes", self.passes)
        link_option(controller, "size", self.size_box)
        link_option(controller, "shuffles", self.shuffles)
        link_option(controller, "log_seed", self.seed)
        controller.error_changed.connect(self._show_error)
        self.readings.chosen.connect(controller.choose)
        controller.seed_wanted.connect(self.seed.setFocus)

    def _show_error(self, error: InputError | None) -> None:
        self.notice.say(error.message if error else "")
        self.readings.offer(error.readings if error else ())

    def _fit_controls(self) -> None:
        options = self.controller.options
        self._method_controls.setVisible(not options.takes_logs)
        for control in (self._shuffles_box, self.run_button):
            control.setVisible(options.task is not Study.EXACT_LANDING)
        self._log_controls.setVisible(options.takes_logs)
        self._seed_box.setVisible(options.show is LogTask.IDENTIFY)
        self._log_name.setText(options.log_name)
        with QSignalBlocker(self.size_box):
            self.size_box.setMaximum(options.most_cards)
        if self.isVisible():  # Counting the orders of a large deck takes a moment.
            method = METHODS[options.method]
            self.about.setText(f"{method.about} {theory.describe_reach(method, options.size)}")

    def project(self, is_projected: bool) -> None:
        self._scale = _PROJECTED if is_projected else 1
        self.results.show_figures(not is_projected)
        self._scale_words()

    def _scale_words(self) -> None:
        for words in (self.about, self.results.lead, self.results.summary):
            scale_type(words, self._scale)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_controls()
        self.controller.set_in_view(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.controller.set_in_view(False)
