"""Asking which cards a game's mulligan rule counts, such as the lands of a pasted list."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QListWidget, QListWidgetItem, QWidget

from deckgui.core.basic_lands import is_basic_land
from deckgui.core.deck_list import DeckList
from deckgui.core.words import capitalised, counted
from deckgui.odds.language.binding.key_cards import MissingKeyCards
from deckgui.ui.widgets.controls import label
from deckgui.ui.widgets.dialog import Dialog, Standard
from deckgui.ui.widgets.layouts import column
from deckgui.ui.workspace import Workspace


class KeyCardsDialog(Dialog):
    """The deck's cards with a box to tick for each. OK tags those that are ticked."""

    def __init__(self, workspace: Workspace, missing: MissingKeyCards, parent: QWidget) -> None:
        super().__init__(f"Which cards are {missing.key_cards.title}?", parent)
        self._workspace = workspace
        self._without_the_rule = missing.readings[-1]
        self._tag = missing.key_cards.tag
        self.cards = QListWidget()
        self.cards.setAccessibleName(f"Cards that are {missing.key_cards.title}")
        self.cards.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self._listed = DeckList.of(workspace.document.table.deck)
        for entry in self._listed.entries:
            item = QListWidgetItem(f"{entry.count:,} × {entry.name}", self.cards)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            item.setSelected(self._tag == "land" and is_basic_land(entry.name))
        self.total = label(role="muted")
        self._title = missing.key_cards.title
        buttons = self.button_box(Standard.Ok | Standard.Cancel)
        self.ok = buttons.button(Standard.Ok)
        self.ok.setDefault(True)
        self.no_rule = buttons.addButton("No mulligan", QDialogButtonBox.ButtonRole.ActionRole)
        question = label(missing.question, wrap=True)
        self.setLayout(column(question, self.cards, self.total, buttons, margin=12))
        self._show_ticks()
        self.cards.itemSelectionChanged.connect(self._show_ticks)
        self.no_rule.clicked.connect(self._drop_the_rule)

    def _show_ticks(self) -> None:
        """Tick the selected rows, so that a click anywhere on a row sets its tick."""
        for item in map(self.cards.item, range(self.cards.count())):
            item.setCheckState(
                Qt.CheckState.Checked if item.isSelected() else Qt.CheckState.Unchecked
            )
        entries = self._listed.entries
        ticked = sum(entries[index.row()].count for index in self.cards.selectedIndexes())
        cards = counted(sum(entry.count for entry in entries), "card")
        self.total.setText(f"{capitalised(self._title)}: {ticked:,} of {cards}")
        self.ok.setEnabled(ticked > 0)

    def accept(self) -> None:
        chosen = {self._listed.entries[index.row()] for index in self.cards.selectedIndexes()}

        def tagged(listed: DeckList) -> DeckList:
            rows = [row for row, entry in enumerate(listed.entries) if entry in chosen]
            return listed.with_tag(rows, self._tag)

        self._workspace.dealer.edit_deck(tagged)
        super().accept()

    def _drop_the_rule(self) -> None:
        self._workspace.games.use_piles(str(self._without_the_rule))
        self.reject()
