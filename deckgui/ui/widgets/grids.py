"""What the item views share: a plain table, and its selection."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Grid(QTableView):
    """A table in which F2 edits and Enter activates. On macOS, Qt's own does neither."""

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
    """Return the selected rows from their ranges: asking for indexes would visit every cell."""
    parts = list(view.selectionModel().selection())  # type: ignore[call-overload]
    return sorted({row for part in parts for row in range(part.top(), part.bottom() + 1)})
