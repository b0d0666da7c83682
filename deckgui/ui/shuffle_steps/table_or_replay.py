"""The table's place, which a shuffle takes while it is watched."""

from __future__ import annotations

from functools import cached_property

from PySide6.QtWidgets import QWidget

from deckgui.ui import late
from deckgui.ui.widgets.layouts import column
from deckgui.ui.workspace import Workspace


class TableOrReplay(QWidget):
    """Shows the `table`, or a replay in its place. `cards` takes the keyboard back."""

    def __init__(self, workspace: Workspace, table: QWidget, cards: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._table = table
        self._cards = cards
        self._column = column(table)
        self.setLayout(self._column)
        workspace.watcher.changed.connect(self._follow)

    @cached_property
    def panel(self) -> late.WatchPanel:
        panel = late.WatchPanel(self._workspace)
        self._column.addWidget(panel)
        return panel

    def _follow(self) -> None:
        if replay := self._workspace.watcher.replay:
            self._table.hide()
            self.panel.load(replay)
            self.panel.show()
            self.panel.setFocus()
        else:
            had_focus = self.panel.isAncestorOf(self.window().focusWidget() or self)
            self.panel.hide()
            self._table.show()
            if had_focus:
                self._cards.setFocus()
