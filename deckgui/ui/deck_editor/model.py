"""A deck list as a table's model."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QTableView

from deckgui.core.deck_list import DeckList
from deckgui.core.words import cell_text
from deckgui.files.decks.edits import with_typed_text
from deckgui.ui.widgets.grids import ROOT, Index

NAME = 0
FIRST_ATTRIBUTE = 2
# In digits. A column is as wide as its first rows need, within these.
_NARROWEST = 7
_NARROWEST_NAME = 18
_WIDEST = 32
_MEASURED_ROWS = 100
_PADDING = 3
# A change to some rows of a list. The rows are given as they are when its turn comes.
RowEdit = Callable[[DeckList, Sequence[int]], DeckList]


class DeckModel(QAbstractTableModel):
    """A deck list, read-only without `edit`, which is handed each change that is typed."""

    def __init__(
        self, parent: QObject, edit: Callable[[Sequence[int], RowEdit], None] | None = None
    ) -> None:
        super().__init__(parent)
        self.listed = DeckList((), ())
        self._edit = edit

    def show(self, listed: DeckList) -> None:
        has_same_rows = len(listed.entries) == len(self.listed.entries) > 0
        if has_same_rows and listed.headings == self.listed.headings:
            self.listed = listed  # The cursor stays where it was.
            self.dataChanged.emit(
                self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1)
            )
        else:
            self.beginResetModel()
            self.listed = listed
            self.endResetModel()

    def heading(self, column: int) -> str:
        return ("name", "count", *self.listed.headings)[column]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.listed.entries)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else FIRST_ATTRIBUTE + len(self.listed.headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self.heading(section)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self._edit and index.isValid() else flags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if not index.isValid() or role not in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.EditRole,
        ):
            return None
        entry = self.listed.entries[index.row()]
        return cell_text((entry.name, entry.count, *entry.cells)[index.column()])

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if not (self._edit and index.isValid()) or role != Qt.ItemDataRole.EditRole:
            return False
        heading = self.heading(index.column())
        if value != self.data(index):
            self._edit(
                [index.row()],
                lambda listed, rows: with_typed_text(listed, rows, heading, str(value)),
            )
        return True


def fit_columns(table: QTableView, listed: DeckList) -> None:
    metrics = table.fontMetrics()
    digit = metrics.horizontalAdvance("0")
    rows = [(e.name, e.count, *e.cells) for e in listed.entries[:_MEASURED_ROWS]]
    for at, cells in enumerate(zip(("name", "count", *listed.headings), *rows, strict=True)):
        longest = max(map(cell_text, cells), key=len)
        needed = metrics.horizontalAdvance(longest) + _PADDING * digit
        least = (_NARROWEST_NAME if at == NAME else _NARROWEST) * digit
        table.setColumnWidth(at, max(least, min(needed, _WIDEST * digit)))
