"""The row of controls for how the odds are run and plotted."""

from PySide6.QtWidgets import QCheckBox

from deckgui.odds.expressions.values import Kind
from deckgui.odds.report.view import View
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.bindings import link, link_option
from deckgui.ui.odds.answers import can_group
from deckgui.ui.plots.result_view import export_button
from deckgui.ui.widgets.controls import ChoiceBox, action_button, count_box
from deckgui.ui.widgets.layouts import Flow, captioned
from deckgui.ui.workspace import Workspace

_VIEWS = {View.EXACTLY: "Exactly", View.AT_LEAST: "At least", View.AT_MOST: "At most"}


class OptionsRow(Flow):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        self.deals = count_box("Deals", (10**power for power in range(2, 11)))
        self.view = ChoiceBox("View", _VIEWS.items())
        self.log = QCheckBox("Log scale")
        self.grouped = QCheckBox("Grouped")
        self.grouped.setToolTip("Add up neighbouring outcomes. Untick it to list every one")
        self.slowly = QCheckBox("Slowly")
        self.slowly.setToolTip(
            "Start from one deal and take some seconds, to watch the plot settle"
        )
        self.run_button = action_button(actions[Action.RUN])
        self._running = (captioned("Deals", self.deals), self.slowly, self.run_button)
        plotting = (self.view, self.log, self.grouped)
        super().__init__(*self._running, *plotting, export_button(actions))
        self._odds = odds = workspace.odds
        link(workspace.document, "deals", self.deals)
        link_option(odds, "view", self.view)
        link_option(odds, "log", self.log)
        link_option(odds, "grouped", self.grouped)
        link_option(odds, "slowly", self.slowly)
        odds.answered.connect(self._fit_to_answer)
        self._fit_to_answer()

    def _fit_to_answer(self) -> None:
        result = self._odds.result
        kind = None if result is None else result.question.kind
        is_run = not self._odds.by_hand.is_on  # Deals by hand have their own buttons.
        for control in self._running:
            control.setVisible(is_run)
        self.view.setVisible(is_run and kind is Kind.NUMBER)
        self.log.setVisible(is_run and kind not in (Kind.YES_NO, Kind.JOINT))
        is_long = result is not None and can_group(result, self._odds.options.view)
        self.grouped.setVisible(is_run and is_long)
