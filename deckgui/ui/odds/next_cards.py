"""The cards that may come next, each with its chance."""

import math

from PySide6.QtCore import QAbstractTableModel, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QPainter, QPalette, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from deckgui.odds.table.next_card_labels import CardLabel, LabelGrid
from deckgui.odds.table.outs import Effect
from deckgui.ui.action_names import Actions
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.theme import Colours, colours_for
from deckgui.ui.widgets.controls import label, tooltip
from deckgui.ui.widgets.grids import ROOT, Index
from deckgui.ui.widgets.layouts import column
from deckgui.ui.workspace import Workspace

# Four suits, and the sums of the ranks.
_ROWS_IN_SIGHT = 5
_TYPE_SCALE = 0.88
_LETTERS_IN_A_NAMED_CHIP = 33
_PADDING = 5
# News mostly comes sooner than this, and to go blank meanwhile would flicker.
_PATIENCE_MS = 120
_HOW_TO_PLACE = "These are only chances. To place a card, click an empty slot on the table."


class _GridModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.labels = LabelGrid()
        self.columns = 1

    def lay_out(self, labels: LabelGrid, columns: int) -> None:
        """Show these cells. If the grid's shape is the same, the keyboard keeps its place."""
        if (len(labels.labels), columns) != (len(self.labels.labels), self.columns):
            self.beginResetModel()
            self.labels = labels
            self.columns = columns
            self.endResetModel()
        elif labels is not self.labels and labels.labels:
            self.labels = labels
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, columns - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else math.ceil(len(self.labels.labels) / self.columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.columns

    def card_label(self, index: Index) -> CardLabel | None:
        at = index.row() * self.columns + index.column()
        return self.labels.labels[at] if 0 <= at < len(self.labels.labels) else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if (card_label := self.card_label(index)) is None:
            return None
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return card_label.words
        return tooltip(card_label.words) if role == Qt.ItemDataRole.ToolTipRole else None


def _inks(card_label: CardLabel, colours: Colours) -> tuple[str, str, str]:
    """Return a cell's fill, edge and text colours. The effects differ in more than hue."""
    if card_label.effect is Effect.OUT:
        return colours.accent, colours.accent, colours.on_accent
    if card_label.effect is Effect.THREAT:
        return colours.error_paper, colours.error, colours.error
    if card_label.is_gone:
        return colours.window, colours.window, colours.line
    if card_label.is_sum:
        paper = colours.note_paper if card_label.name else colours.window
        return paper, paper, colours.text if card_label.name else colours.muted
    edge = colours.simulated if card_label.effect is Effect.TIE else colours.line
    paper = colours.note_paper if card_label.effect is Effect.TIE else colours.paper
    return paper, edge, colours.error if card_label.is_red else colours.text


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, model: _GridModel, preferences: PreferenceStore, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self._preferences = preferences

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = colours_for(self._preferences.values)
        box = QRectF(option.rect).adjusted(1.5, 1, -1.5, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if card_label := self._model.card_label(index):
            paper, edge, ink = map(QColor, _inks(card_label, colours))
            painter.setBrush(paper)
            is_tie = card_label.effect is Effect.TIE
            style = Qt.PenStyle.DashLine if is_tie else Qt.PenStyle.SolidLine
            painter.setPen(QPen(edge, 1.5 if card_label.effect else 1, style))
            painter.drawRoundedRect(box, 3, 3)
            font = QFont(option.font)
            font.setPointSizeF(font.pointSizeF() * _TYPE_SCALE)
            font.setBold(card_label.effect is not None)
            painter.setFont(font)
            painter.setPen(ink)
            self._write(painter, box, card_label)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colours.text), 2))
            painter.drawRoundedRect(box, 3, 3)
        painter.restore()

    def _write(self, painter: QPainter, box: QRectF, card_label: CardLabel) -> None:
        metrics = painter.fontMetrics()
        if self._model.labels.columns:
            # Judged by the widest name, so that the cells are written alike.
            room = int(box.width()) - (metrics.horizontalAdvance("10♠") if card_label.name else 0)
            fitting = (
                each for each in card_label.figures if metrics.horizontalAdvance(each) <= room
            )
            text = card_label.name + next(fitting, card_label.figures[-1])
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            return
        box = box.adjusted(_PADDING, 0, -_PADDING, 0)
        figure = card_label.figures[0]
        room = int(box.width()) - metrics.horizontalAdvance(figure) - _PADDING
        name = metrics.elidedText(
            " ".join(card_label.name.split()), Qt.TextElideMode.ElideRight, room
        )
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft, name)
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, figure)


class _GridView(QTableView):
    def __init__(self, preferences: PreferenceStore) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self._model = _GridModel(self)
        # The keyboard's row and column, which outlast a blank strip.
        self._place: tuple[int, int] | None = None
        self.setModel(self._model)
        self.setItemDelegate(_CellDelegate(self._model, preferences, self))
        self.setAccessibleName("The chance of each card coming next")
        self.setStyleSheet("QTableView { border: 0; }")
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.hide()
        preferences.look_changed.connect(self._fit, Qt.ConnectionType.QueuedConnection)

    def show_labels(self, labels: LabelGrid) -> None:
        metrics = self.fontMetrics()
        line = metrics.height() + 3
        self.verticalHeader().setDefaultSectionSize(line)
        self.setFixedHeight(line * _ROWS_IN_SIGHT)
        widest = _LETTERS_IN_A_NAMED_CHIP * _TYPE_SCALE * metrics.averageCharWidth()
        if self.currentIndex().isValid():
            self._place = (self.currentIndex().row(), self.currentIndex().column())
        self._model.lay_out(labels, labels.columns or max(1, round(self.width() / widest)))
        if self._place and not self.currentIndex().isValid():
            self.setCurrentIndex(self._model.index(*self._place))

    def _fit(self) -> None:
        self.show_labels(self._model.labels)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


class NextCards(QWidget):
    """The grid of each card's chance of coming next, shown while the odds are from here."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self.summary = label(role="strong", wrap=True)
        self.grid: _GridView | None = None
        self._layout = column(self.summary)
        self._layout.setContentsMargins(10, 0, 8, 0)
        self._layout.setSpacing(2)
        self.setLayout(self._layout)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(
            lambda: self._show("Counting the unseen cards…", LabelGrid())
        )
        workspace.table_odds.changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        table_odds = self._workspace.table_odds
        settings = self._workspace.document.settings
        if not settings.from_here or settings.answer_hidden:
            self._patience.stop()
            if self.grid:
                self._show("", LabelGrid())
        elif table_odds.next_card is not None:
            self._patience.stop()
            self._show(table_odds.next_card.summary, table_odds.labels)
        elif not self._patience.isActive():
            self._patience.start()

    def _show(self, summary: str, labels: LabelGrid) -> None:
        if self.grid is None:
            self.grid = _GridView(self._workspace.preferences)
            self._layout.addWidget(self.grid)
            self.grid.clicked.connect(lambda: self._workspace.messages.tell(_HOW_TO_PLACE))
        self.summary.setText(summary)
        self.grid.setAccessibleDescription(summary)
        self.grid.show_labels(labels)
        self.grid.setVisible(bool(labels.labels) or self.grid.hasFocus())
        self.setVisible(bool(summary))
