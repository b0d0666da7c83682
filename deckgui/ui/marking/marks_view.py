"""A class's marks: students with their runs, and the chosen row in words and as cards."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QColor, QFont, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

from deckgui.marking.card_bytes import NEW_DECK
from deckgui.marking.gradebook import Gradebook, Row, decisive_run
from deckgui.marking.marks import Verdict
from deckgui.ui.marking.comparison import Comparison
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.theme import colours_for
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.figures_model import NO_FIGURES, FiguresModel
from deckgui.ui.widgets.grids import Index, plain_table
from deckgui.ui.widgets.layouts import ScrollArea, column, row

_MARK_COLUMN = 1
_ROWS_MEASURED = 200
_ROW_PADDING = 6
_COLUMN_PADDING = 12
# Shares of the window.
_WIDEST_COLUMN = 1 / 3
_TALLEST_FELT = 0.45


class _MarksModel(FiguresModel):
    def __init__(self, preferences: PreferenceStore, parent: QWidget) -> None:
        super().__init__(parent)
        self.marks: Gradebook | None = None
        self._preferences = preferences

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.ForegroundRole and self.marks and index.isValid():
            colours = colours_for(self._preferences.values)
            verdict = self.marks.rows[index.row()].verdict
            if verdict is Verdict.UNREAD:
                return QColor(colours.muted)
            if index.column() == _MARK_COLUMN:
                return QColor(colours.accent if verdict is Verdict.RIGHT else colours.error)
        if role == Qt.ItemDataRole.FontRole and self._heads_runs(index):
            bold = QFont()
            bold.setBold(True)
            return bold
        return super().data(index, role)

    def _heads_runs(self, index: Index) -> bool:
        """Whether it is a student's name or mark, in a table that also has rows of runs."""
        if not self.marks or not 0 <= index.column() <= _MARK_COLUMN:
            return False
        rows = self.marks.rows
        return len(rows) > len(self.marks.students) and rows[index.row()].run is None


class MarksView(QWidget):
    """The table of marks over the chosen run's cards, hidden while there are no marks."""

    copied = Signal()

    def __init__(
        self,
        preferences: PreferenceStore,
        *,
        mark_again: Callable[[], None],
        export: Callable[[], None],
    ) -> None:
        super().__init__()
        self._model = _MarksModel(preferences, self)
        self.score = label(role="large")
        self.about = label(role="muted", wrap=True)
        self.again = button("Mark &again", mark_again, "Read the files anew")
        self.export = button("&Export as CSV…", export, "Or as an Excel workbook")
        self.table = plain_table("Marks")
        self._set_up_table()
        self.words = label(wrap=True)
        self.copy = button("&Copy", self._copy, "Copy these words, for the student (Ctrl+C)")
        self.cards = Comparison(preferences)
        self._felt = ScrollArea()
        self._felt.setAccessibleName("The cards of the chosen row")
        self._felt.setWidget(self.cards)
        heading = row(self.score, self.about, self.again, self.export, grow=self.about)
        heading.setSpacing(10)
        said = row(self.words, self.copy, grow=self.words)
        self.setLayout(column(heading, self.table, said, self._felt, grow=self.table))

    def _set_up_table(self) -> None:
        self.table.setModel(self._model)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setResizeContentsPrecision(_ROWS_MEASURED)
        self.table.selectionModel().currentRowChanged.connect(self._show_chosen)
        copying = QAction(self.table, shortcut=QKeySequence(QKeySequence.StandardKey.Copy))
        copying.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copying.triggered.connect(self._copy)
        self.table.addAction(copying)

    @property
    def marks(self) -> Gradebook | None:
        return self._model.marks

    def show_marks(self, marks: Gradebook, source: str) -> None:
        self._model.marks = marks
        self._model.show(marks.table())
        self.score.setText(marks.score)
        self.about.setText("  ·  ".join(filter(None, (source, marks.unread, marks.passed_over))))
        self.show()
        wrong = (at for at, each in enumerate(marks.rows) if each.verdict is Verdict.WRONG)
        self.table.selectRow(next(wrong, 0))
        self.fit()

    def clear(self) -> None:
        self._model.marks = None
        self._model.show(NO_FIGURES)
        self.hide()

    def fit(self) -> None:
        """Fit the table and the cards to the window's size and font."""
        table = self.table
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + _ROW_PADDING)
        widest = int(_WIDEST_COLUMN * self.window().width())
        for at in range(self._model.columnCount() - 1):
            table.resizeColumnToContents(at)
            table.setColumnWidth(at, min(table.columnWidth(at) + _COLUMN_PADDING, widest))
        QTimer.singleShot(0, self, self._fit_felt)  # Its width is known after the layout.

    def _fit_felt(self) -> None:
        """Size the felt to show a whole deck, if that leaves the table its room."""
        scroll_bar = self._felt.verticalScrollBar().sizeHint().width()
        self.cards.fit_within(self._felt.width() - scroll_bar)
        tallest = int(_TALLEST_FELT * self.window().height())
        self._felt.setFixedHeight(min(self.cards.height_of(len(NEW_DECK)), tallest))

    def _chosen(self) -> Row | None:
        at = self.table.currentIndex().row()
        return self.marks.rows[at] if self.marks and at >= 0 else None

    def _show_chosen(self) -> None:
        """Show the chosen run or, for a student's own row, the first run that is wrong."""
        if chosen := self._chosen():
            student = chosen.student
            run = chosen.run or decisive_run(student.runs)
            whose = f"{student.name}, {run.name}" if len(student.runs) > 1 else student.name
            missing = "" if chosen.run else student.missing_remark
            self.words.setText(f"{whose}: {run.feedback} {missing}".strip())
            self.cards.compare(run.expected, run.mark.printed)
            # Longer words take their room from the table.
            QTimer.singleShot(0, self, lambda: self.table.scrollTo(self.table.currentIndex()))

    def _copy(self) -> None:
        if chosen := self._chosen():
            QApplication.clipboard().setText((chosen.run or chosen.student).feedback)
            self.copied.emit()
