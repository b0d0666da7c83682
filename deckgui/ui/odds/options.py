"""How the odds are run and plotted."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox

from deckgui.odds.language.values import Kind
from deckgui.odds.present.charts import View
from deckgui.ui.results.view import export_button
from deckgui.ui.state.workspace import Workspace
from deckgui.ui.widgets.bindings import link, link_option
from deckgui.ui.widgets.controls import ChoiceBox, action_button, count_box
from deckgui.ui.widgets.layouts import Flow, captioned

_VIEWS = {View.EXACTLY: "Exactly", View.AT_LEAST: "At least", View.AT_MOST: "At most"}


class OptionsRow(Flow):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        self.deals = count_box("Deals", (10**power for power in range(2, 11)))
        self.view = ChoiceBox("View", _VIEWS.items())
        self.log = QCheckBox("Log scale")
        self.slowly = QCheckBox("Slowly")
        self.slowly.setToolTip(
            "Start from one deal and take some seconds, to watch the histogram settle"
        )
        self.run_button = action_button(actions["run"])
        running = (captioned("Deals", self.deals), self.slowly, self.run_button)
        super().__init__(*running, self.view, self.log, export_button(actions))
        self._odds = odds = workspace.odds
        link(workspace.document, "deals", self.deals)
        link_option(odds, "view", self.view)
        link_option(odds, "log", self.log)
        link_option(odds, "slowly", self.slowly)
        odds.answered.connect(self._fit_to_answer)

    def _fit_to_answer(self) -> None:
        result = self._odds.result
        self.view.setVisible(result is not None and result.question.kind is Kind.NUMBER)
