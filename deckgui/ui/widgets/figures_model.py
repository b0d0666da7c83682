"""Figures as the model of an item view."""

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from deckgui.core.figures import Figures
from deckgui.ui.widgets.controls import tooltip
from deckgui.ui.widgets.grids import ROOT, Index

NO_FIGURES = Figures((), 0, lambda row: ())
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)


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
