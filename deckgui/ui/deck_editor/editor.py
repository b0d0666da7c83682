"""The deck as an editable list. Each edit is one undoable step of the table."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QInputDialog, QLineEdit, QMenu, QWidget

from deckgui.core.deck_list import DeckList
from deckgui.core.errors import InputError
from deckgui.core.tags import TAGS
from deckgui.core.words import counted, quoted
from deckgui.files.decks.cells import normalise_text
from deckgui.files.decks.edits import with_typed_text
from deckgui.files.saved.document import Document
from deckgui.ui.deck_editor.fill_dialog import FillColumn
from deckgui.ui.deck_editor.model import FIRST_ATTRIBUTE, NAME, DeckModel, RowEdit, fit_columns
from deckgui.ui.deck_editor.rows import same_rows
from deckgui.ui.deck_editor.tag_list import TagList
from deckgui.ui.document.open_document import Part
from deckgui.ui.widgets.controls import button, label, menu_button
from deckgui.ui.widgets.grids import plain_table, selected_rows
from deckgui.ui.widgets.layouts import Flow, column, row
from deckgui.ui.workspace import Workspace

_ADVICE = "Double-click to edit. Paste a new version, and its tags stay."


class DeckEditor(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # Whether the deck has changed since the list was shown.
        self._stale = True
        self.model = DeckModel(self, self._take_typed)
        self.table = plain_table("The deck's cards")
        self.table.setShowGrid(True)
        self.table.setSelectionBehavior(self.table.SelectionBehavior.SelectRows)
        self.table.setModel(self.model)
        self.tags = TagList()
        self.status = label(role="muted", wrap=True)
        body = row(self.table, self.tags, grow=self.table)
        self.setLayout(column(self._tools(), body, self.status, grow=body, margin=8))
        self.setTabOrder(self.columns, self.table)
        self.setTabOrder(self.table, self.tags.ticks)
        self.setTabOrder(self.tags.ticks, self.tags.new_tag)
        self.tags.ticked.connect(self._tag)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.table.selectionModel().currentChanged.connect(self._follow_selection)
        self.table.itemDelegate().closeEditor.connect(self._refresh)
        workspace.document.typing_ended.connect(self._commit_cell)
        workspace.document.watch(self._follow_deck, Part.DECK)

    def _tools(self) -> Flow:
        self.add_card = button("Add card", self._add_card)
        self.remove_cards = button(
            "Remove",
            lambda: self._edit_selected(DeckList.without_rows),
            "Remove the selected cards",
        )
        self.fewer = button(
            "−1", lambda: self._recount(-1), "One copy fewer of each selected card, down to one"
        )
        self.fewer.setAccessibleName("One copy fewer")
        self.more = button("+1", lambda: self._recount(1), "One more copy of each selected card")
        self.more.setAccessibleName("One more copy")
        menu = QMenu(self)
        self.fill_column = menu.addAction("&Fill for the selected cards…", self._ask_what_to_fill)
        self.add_column = menu.addAction("&Add a column…", self._ask_for_column)
        self.remove_column = menu.addAction("&Remove the current column", self._remove_column)
        self.columns = menu_button("Columns", menu)
        return Flow(self.add_card, self.remove_cards, self.fewer, self.more, self.columns)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _follow_deck(self) -> None:
        self._stale = True
        self._refresh()

    def _refresh(self) -> None:
        """Show the deck's new list, unless that would wipe the text of a cell being typed in."""
        typing = any(cell.isModified() for cell in self._open_cells())
        if self._stale and self.isVisible() and not typing:
            self._stale = False
            deck = self._workspace.document.table.deck
            self._show(deck.cached(DeckList.of))
            self.status.setText(f"{counted(len(deck), 'card')}. {_ADVICE}")

    def _show(self, listed: DeckList) -> None:
        """Show a list, and keep the selection even if a new column resets the model."""
        old = self.model.listed
        spans = [(part.top(), part.bottom()) for part in self.table.selectionModel().selection()]  # type: ignore[attr-defined]
        current = self.table.currentIndex().row()
        scrolled = self.table.verticalScrollBar().value()
        has_same_cards = [e.name for e in old.entries] == [e.name for e in listed.entries]
        self.tags.show_list(listed)
        self.model.show(listed)
        if listed.headings != old.headings or not has_same_cards:
            fit_columns(self.table, listed)
        if listed.headings != old.headings and has_same_cards:
            self._select(spans, current)
            # A new column may be out of sight. A tag has its tick to show, and needs the names.
            if set(listed.headings) - {*old.headings, TAGS}:
                self.table.doItemsLayout()
                self.table.scrollTo(self.model.index(0, self.model.columnCount() - 1))
            self.table.verticalScrollBar().setValue(scrolled)
        self._follow_selection()

    def _select(self, spans: Sequence[tuple[int, int]], current: int) -> None:
        selection = QItemSelection()
        last = self.model.columnCount() - 1
        for top, bottom in spans:
            selection.select(self.model.index(top, NAME), self.model.index(bottom, last))
        flag = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().setCurrentIndex(self.model.index(current, NAME), flag.NoUpdate)
        self.table.selectionModel().select(selection, flag.ClearAndSelect)

    def _open_cells(self) -> list[QLineEdit]:
        return [cell for cell in self.table.findChildren(QLineEdit) if not cell.isHidden()]

    def _commit_cell(self) -> None:
        delegate = self.table.itemDelegate()
        for cell in self._open_cells():
            delegate.commitData.emit(cell)
            if cell in self._open_cells():  # A new shape of list has closed it already.
                delegate.closeEditor.emit(cell, QAbstractItemDelegate.EndEditHint.NoHint)

    def _follow_selection(self) -> None:
        rows = selected_rows(self.table)
        for each in (self.remove_cards, self.more, self.fewer, self.fill_column):
            each.setEnabled(bool(rows))
        self.remove_column.setEnabled(self.table.currentIndex().column() >= FIRST_ATTRIBUTE)
        self.tags.show_selection(rows)

    def _edit_rows(self, rows: Sequence[int], change: RowEdit) -> None:
        seen = self.model.listed
        self._workspace.dealer.edit_deck(lambda now: change(now, same_rows(seen, rows, now)))

    def _edit_selected(self, change: RowEdit) -> None:
        self._edit_rows(selected_rows(self.table), change)

    def _take_typed(self, rows: Sequence[int], change: RowEdit) -> None:
        for cell in self._open_cells():
            cell.setModified(False)
        self._edit_rows(rows, change)

    def _add_card(self) -> None:
        rows = self.model.rowCount()

        def name_it(_: Document) -> None:
            if self.model.rowCount() > rows and not self._open_cells():
                self.table.setCurrentIndex(self.model.index(self.model.rowCount() - 1, NAME))
                self.table.scrollToBottom()
                self.table.edit(self.table.currentIndex())

        self._workspace.dealer.edit_deck(DeckList.with_new_card)
        self._workspace.document.submit(name_it, cancellable=False)  # So a refusal stays in view.

    def _recount(self, step: int) -> None:
        def change(listed: DeckList, rows: Sequence[int]) -> DeckList:
            return listed.with_counts({at: max(1, listed.entries[at].count + step) for at in rows})

        self._edit_selected(change)

    def _tag(self, tag: str, is_ticked: bool) -> None:
        change = DeckList.with_tag if is_ticked else DeckList.without_tag
        self._edit_selected(lambda listed, rows: change(listed, rows, normalise_text(tag)))

    def _ask_what_to_fill(self) -> None:
        current = self.table.currentIndex().column()
        dialog = FillColumn(
            headings=("count", *self.model.listed.headings),
            current=self.model.heading(current) if current > NAME else "",
            rows=len(selected_rows(self.table)),
            parent=self,
        )
        dialog.accepted.connect(
            lambda: self._fill(dialog.heading.currentText(), dialog.text.text())
        )
        dialog.open()

    def _fill(self, heading: str, text: str) -> None:
        self._edit_selected(
            lambda listed, rows: with_typed_text(
                listed, rows, normalise_text(heading).lower(), text
            )
        )

    def _ask_for_column(self) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Add a column")
        dialog.setLabelText("The column's name, such as cost or colour:")
        dialog.textValueSelected.connect(self._add_column)
        dialog.open()

    def _add_column(self, name: str) -> None:
        self._workspace.dealer.edit_deck(lambda listed: listed.with_column(normalise_text(name)))

    def _remove_column(self) -> None:
        heading = self.model.heading(self.table.currentIndex().column())

        def change(listed: DeckList) -> DeckList:
            if heading not in listed.headings:
                raise InputError(f"The column {quoted(heading)} is no longer in the deck.")
            return listed.without_column(heading)

        self._workspace.dealer.edit_deck(change)
