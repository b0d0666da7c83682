"""What the item views share: figures as a model, and a plain table to show one in."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
)

from deckgui.core.figures import Figures
from deckgui.ui.widgets.controls import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
NO_FIGURES = Figures((), 0, lambda row: ())
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FiguresModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.figures = NO_FIGURES

    def show(self, figures: Figures) -> None:
        headings = [[column.heading for column in f.columns] for f in (self.figures, figures)]
        if figures.count and figures.count == self.figures.count and headings[0] == headings[1]:
            self.figures = figures  # The scroll position and selection survive a running update.
            self.dataChanged.emit(
                self.index(0, 0), self.index(figures.count - 1, len(figures.columns) - 1)
            )
        else:
            self.beginResetModel()
            self.figures = figures
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.figures.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.figures.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == _DISPLAY and index.isValid():
            return self.figures.text(index.row(), index.column())
        if role == _TOOLTIP and index.isValid():
            return tooltip(self.figures.read_out(index.row()))
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        if (
            role == _DISPLAY
            and orientation == Qt.Orientation.Horizontal
            and section < self.columnCount()
        ):
            return self.figures.columns[section].heading
        return None


class _Grid(QTableView):
    """F2 edits and Enter activates on every system. On macOS, Qt's own view does neither."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        is_editable = bool(index.flags() & Qt.ItemFlag.ItemIsEditable)
        if event.key() == Qt.Key.Key_F2 and is_editable:
            self.edit(index, self.EditTrigger.EditKeyPressed, event)
        elif event.key() in _ENTER and index.isValid() and not is_editable:
            self.activated.emit(index)
            event.ignore()  # A dialog's default button hears it too.
        else:
            super().keyPressEvent(event)


def plain_table(name: str) -> QTableView:
    table = _Grid(showGrid=False, wordWrap=False)
    table.setAlternatingRowColors(True)
    table.setAccessibleName(name)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 6)
    table.horizontalHeader().setDefaultAlignment(
        Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
    )
    table.horizontalHeader().setHighlightSections(False)
    table.horizontalHeader().setStretchLastSection(True)
    table.horizontalHeader().setResizeContentsPrecision(20)
    table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    return table


def selected_rows(view: QAbstractItemView) -> list[int]:
    """From the selection's ranges: asking for its indexes would visit every cell."""
    parts = list(view.selectionModel().selection())  # type: ignore[call-overload]
    return sorted({row for part in parts for row in range(part.top(), part.bottom() + 1)})
