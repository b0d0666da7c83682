"""The table of an answer's figures, which gives up its spare columns to fit its width."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFont, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from deckgui.core.figures import Figures
from deckgui.ui.widgets.figures_model import FiguresModel
from deckgui.ui.widgets.grids import Index, plain_table
from deckgui.ui.widgets.layouts import column

# Columns are fitted to about this many rows: asking Qt to measure them all would be slow.
_ROWS_MEASURED = 12
_PADDING = 12
_FEWEST_ROWS = 3


class _Cells(QStyledItemDelegate):
    """Sets a column's asterisks closer to fit it, since a bar that was cut short would mislead."""

    def __init__(self, model: FiguresModel) -> None:
        super().__init__(model)
        self._model = model

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if stars := self._model.figures.columns[index.column()].stars:
            pitch = (option.rect.width() - _PADDING) / stars
            font = QFont(option.font)
            closer = min(0, pitch - option.fontMetrics.horizontalAdvance("*" * stars) / stars)
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, closer)
            option.font = font
            option.textElideMode = Qt.TextElideMode.ElideNone


class FiguresTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.model = FiguresModel(self)
        self.view = plain_table("The plot's figures")
        self.view.setModel(self.model)
        self.view.setItemDelegate(_Cells(self.model))
        self.view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.view.horizontalHeader().setMinimumSectionSize(_PADDING)
        self.setLayout(column(self.view))
        # They only grow during a run, as its counts do.
        self._widths: list[int] = []
        self._row_to_centre: int | None = None
        self.model.modelReset.connect(self._widths.clear)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, (_FEWEST_ROWS + 1) * (self.fontMetrics().height() + 6) + 4)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()  # Or its page would scroll as well as it.

    def display(self, figures: Figures, centre: int = 0) -> None:
        """Show these figures, and scroll to `centre` if the table's length changes."""
        if figures.count != self.model.figures.count:
            self._row_to_centre = centre
        self.model.show(figures)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._widths.clear()
            self._fit()

    def _measure(self) -> None:
        figures = self.model.figures
        width_of = self.fontMetrics().horizontalAdvance
        rows = range(figures.count - 1, -1, -max(1, figures.count // _ROWS_MEASURED))
        cells = [figures.row(row) for row in (0, *rows)]
        self._widths += [0] * (len(figures.columns) - len(self._widths))
        for at, each in enumerate(figures.columns):
            texts = [each.show(row[at]) for row in cells if row[at] is not None]
            if each.stars:
                texts = ["*" * each.stars]
            widest = max(map(width_of, (each.heading, *texts))) + _PADDING
            self._widths[at] = max(self._widths[at], widest)

    def _fit(self) -> None:
        figures = self.model.figures
        if not (self.isVisible() and figures.count):
            return
        self._measure()
        room = self.width() - self.view.verticalScrollBar().sizeHint().width() - 4
        widths = dict(enumerate(self._widths))
        spares = sorted({each.spare for each in figures.columns} - {0}, reverse=True)
        for spare in spares:
            if sum(widths.values()) > room:
                widths = {at: w for at, w in widths.items() if figures.columns[at].spare != spare}
        if spares:  # Asterisks close up, or a long outcome is cut short; its row reads it out.
            at = next((at for at, each in enumerate(figures.columns) if each.stars), 0)
            widths[at] = max(widths[at] - max(0, sum(widths.values()) - room), min(widths[at], 60))
        # Asterisks make a shape only if their lines are as close as a program prints them.
        height = self.fontMetrics().height() + (1 if any(c.stars for c in figures.columns) else 6)
        self.view.verticalHeader().setMinimumSectionSize(height)
        self.view.verticalHeader().setDefaultSectionSize(height)
        # The stretched column would keep a width from before.
        self.view.horizontalHeader().setStretchLastSection(False)
        for at in range(len(figures.columns)):
            self.view.setColumnHidden(at, at not in widths)
            if at in widths:
                self.view.setColumnWidth(at, widths[at])
        self.view.horizontalHeader().setStretchLastSection(True)
        if self._row_to_centre is not None:
            self.view.doItemsLayout()  # Its scroll range is still that of the last result.
            index = self.model.index(self._row_to_centre, 0)
            self.view.scrollTo(index, QAbstractItemView.ScrollHint.PositionAtCenter)
            self._row_to_centre = None
