"""The table with its summary above, and below it what can be done with selected cards."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QWidget

from deckgui.core.jobs import Job
from deckgui.core.table import Pile
from deckgui.shuffles.again import describe_order
from deckgui.ui.state.document import Part
from deckgui.ui.state.workspace import Workspace
from deckgui.ui.table.model import TableModel
from deckgui.ui.table.painter import TablePainter
from deckgui.ui.table.view import TableView
from deckgui.ui.widgets.grids import selected_rows
from deckgui.ui.widgets.layouts import column

_CARD_COMMANDS = ("hold", "take_out", "unmark", "copy")
_DRAWING = {"four_colours", "reduced_motion"}


class TablePanel(QWidget):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = document = workspace.document
        self.model = TableModel(document.table, document.settings.notation, self)
        self.view = TableView(self.model, workspace.preferences.values)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.view.addActions([actions[name] for name in _CARD_COMMANDS])
        self.setLayout(column(self.view))

        document.changed.connect(self._follow)
        workspace.preferences.look_changed.connect(self._restyle)
        workspace.preferences.changed.connect(self._follow_preferences)

    @property
    def has_selection(self) -> bool:
        return self.view.selectionModel().hasSelection()

    def selected(self) -> Pile:
        return tuple(self.model.spread.identities[row] for row in selected_rows(self.view))

    def picture(self) -> Job[QImage]:
        table = self._document.table
        painter = TablePainter(self.model.spread, self._workspace.preferences.values, self.font())
        return painter.picture(f"{table.deck.name}  ·  {describe_order(table)}")

    def _follow(self, changed: frozenset[Part | str]) -> None:
        if changed & {Part.DECK, Part.ORDER, Part.HANDS, "notation"}:
            self.model.show(self._document.table, self._document.settings.notation)
        elif Part.MARKS in changed:
            self.model.show_marks(self._document.table)

    def _follow_preferences(self, changed: frozenset[str]) -> None:
        if changed & _DRAWING:
            self._restyle()

    def _restyle(self) -> None:
        self.view.restyle(self._workspace.preferences.values)
