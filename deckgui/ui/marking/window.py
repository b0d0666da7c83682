"""Marking a class: the files, the seed, a row for each output, and the chosen row as cards."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QDragEnterEvent, QDropEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from deckgui.core.errors import InputError
from deckgui.core.figures import Figures
from deckgui.core.jobs import Job
from deckgui.core.notation import NOTATIONS
from deckgui.core.words import counted
from deckgui.files import formats
from deckgui.files.exports import figures_csv, figures_xlsx
from deckgui.files.text import write_atomically
from deckgui.marking.decks import NEW_DECK, card_text
from deckgui.marking.marks import Mark, Marks, Verdict, mark_class
from deckgui.shuffles.seeded import plan_shuffle
from deckgui.ui.marking.comparison import Comparison
from deckgui.ui.runner import Runner
from deckgui.ui.state.preferences import PreferenceStore
from deckgui.ui.state.workspace import Workspace
from deckgui.ui.theme import colours_for
from deckgui.ui.widgets.controls import ChoiceBox, button, label, method_box
from deckgui.ui.widgets.figures_model import NO_FIGURES, FiguresModel
from deckgui.ui.widgets.grids import Index, plain_table
from deckgui.ui.widgets.layouts import Flow, boxed, captioned, column, row
from deckgui.ui.widgets.notices import Notice, RunBar, Toast

_FIRST_SIZE = QSize(1280, 760)
_FRAME = QSize(8, 48)
_TYPING_MS = 300
_MARK_COLUMN = 1
_SEVEN_OF_CLUBS = NEW_DECK[5]
_INVITATION = (
    "Drop a folder of what the programs printed here, or choose one.\n"
    "It may hold a file for each student, or a folder for each. Programs are never run."
)


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _sources(paths: Sequence[Path]) -> list[tuple[str, Path]]:
    """Names are short, but tell the files apart."""
    if len(paths) == 1:
        return [("" if paths[0].is_dir() else paths[0].name, paths[0])]
    are_distinct = len({path.name for path in paths}) == len(paths)
    return [(path.name if are_distinct else str(path), path) for path in paths]


def _exported(path: Path, figures: Figures, asked: dict[str, str]) -> Job[str]:
    write = figures_xlsx if formats.XLSX.matches(path) else figures_csv
    write_atomically(path, (yield from write(figures, asked)))
    return f"Exported {path.name}."


def _layout_box() -> ChoiceBox[str | None]:
    box = ChoiceBox[str | None]("Notation", [(None, "Any")], characters=9)
    box.setToolTip("With a notation chosen, the layout must match too: a card on each line.")
    for notation in NOTATIONS:
        box.add(
            notation, f"{notation.capitalize()}: {card_text(_SEVEN_OF_CLUBS, notation).strip()}"
        )
    return box


class _MarksModel(FiguresModel):
    def __init__(self, preferences: PreferenceStore, parent: QWidget) -> None:
        super().__init__(parent)
        self.marks: Marks | None = None
        self._preferences = preferences

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.ForegroundRole and self.marks and index.isValid():
            colours = colours_for(self._preferences.values)
            verdict = self.marks.rows[index.row()].verdict
            if verdict is Verdict.UNREAD:
                return QColor(colours.muted)
            if index.column() == _MARK_COLUMN:
                return QColor(colours.accent if verdict is Verdict.RIGHT else colours.error)
        return super().data(index, role)


class MarkingWindow(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._workspace = workspace
        self._paths: Sequence[Path] = ()
        self._offered: tuple[str, str] | None = None
        self._model = _MarksModel(workspace.preferences, self)
        self.runner = Runner(self)
        self.runner.failed.connect(self._refuse)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._mark)
        self.setWindowTitle("Mark a class — deckgui")
        self.setAcceptDrops(True)
        self.notice = Notice()
        self._saving = Runner(self)
        self._saving.failed.connect(lambda error: self.notice.say(str(error)))
        self.invitation = label(role="muted", wrap=True)
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.run_bar = RunBar(self.runner, self._cancel)
        top = self._controls()
        self._results = self._results_area()
        page = column(top, self.notice, self.run_bar, self.invitation, self._results, margin=10)
        for growing in (self.invitation, self._results):
            page.setStretchFactor(growing, 1)
        self.setLayout(page)
        self.toast = Toast(self)
        room = self.screen().availableGeometry()
        self.resize((room.size() - _FRAME).boundedTo(_FIRST_SIZE))
        # Centred on its parent, as a dialog is, its title bar could lie above the screen.
        spare = room.size() - _FRAME - self.size()
        self.move(room.left() + spare.width() // 2, room.top() + spare.height() // 2)
        workspace.preferences.look_changed.connect(self._fit)
        self._clear(_INVITATION)

    def _controls(self) -> QWidget:
        self.choose_folder = button("Choose a &folder…", self._choose_folder)
        self.choose_files = button("Choose f&iles…", self._choose_files)
        self.seed = QLineEdit()
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip("The seed that the programs were given")
        self.seed.textEdited.connect(self._await_seed)
        self.seed.returnPressed.connect(self._mark)
        self.method = method_box("Method")
        self.notation = _layout_box()
        for box in (self.method, self.notation):
            box.activated.connect(self._mark)
        return Flow(
            boxed(row(self.choose_folder, self.choose_files)),
            captioned("&Seed", self.seed),
            captioned("&Method", self.method),
            captioned("&Notation", self.notation),
        )

    def _results_area(self) -> QWidget:
        self.score = label(role="large")
        self.about = label(role="muted", wrap=True)
        self.again = button("Mark &again", self._mark, "Read the files anew")
        self.export = button("&Export as CSV…", self._export, "Or as an Excel workbook")
        self.table = plain_table("Marks")
        self.table.setModel(self._model)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setResizeContentsPrecision(200)
        self.table.selectionModel().currentRowChanged.connect(self._show_chosen)
        self.words = label(wrap=True)
        self.copy = button("&Copy", self._copy, "Copy these words, for the student (Ctrl+C)")
        copying = QAction(self.table, shortcut=QKeySequence(QKeySequence.StandardKey.Copy))
        copying.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copying.triggered.connect(self._copy)
        self.table.addAction(copying)
        self.cards = Comparison(self._workspace.preferences)
        self._felt = QScrollArea(widgetResizable=True)
        self._felt.setAccessibleName("The cards of the chosen row")
        self._felt.setFrameShape(QScrollArea.Shape.NoFrame)
        self._felt.setWidget(self.cards)
        heading = row(self.score, self.about, self.again, self.export, grow=self.about)
        heading.setSpacing(10)
        said = row(self.words, self.copy, grow=self.words)
        return boxed(column(heading, self.table, said, self._felt, grow=self.table))

    def take(self, paths: Sequence[Path] = ()) -> None:
        """Come up and mark these files or folders; with none, show what was marked last."""
        document = self._workspace.document
        shuffle = document.table.shuffle
        offer = (
            document.settings.seed or (shuffle.seed if shuffle else ""),
            document.settings.method,
        )
        is_new = offer != self._offered
        if is_new:  # Otherwise what was typed here stands.
            self._offered = offer
            self.seed.setText(offer[0])
            self.method.set_value(offer[1])
        self.show()
        self.raise_()
        self.activateWindow()
        if paths or is_new:
            self._paths = paths or self._paths
            self._mark()

    def _use(self, paths: Sequence[Path]) -> None:
        if paths:
            self._paths = paths
            self._mark()

    def _await_seed(self) -> None:
        """Marks for another seed must not stand beside this one."""
        self.runner.cancel()
        self._clear("" if self._paths else _INVITATION)
        self._typing.start()

    def _mark(self) -> None:
        self._typing.stop()
        self.runner.cancel()
        if not self._paths:
            self._clear(_INVITATION)
        elif not self.seed.text().strip():
            self._clear("Now type the seed that the programs were given.")
            self.seed.setFocus()
        else:
            self._clear("Marking…")
            try:
                shuffle = plan_shuffle(self.method.value(), self.seed.text())
            except InputError as error:
                self._refuse(error)
                return
            job = mark_class(_sources(self._paths), shuffle, self.notation.value())
            self.runner.start(job, self._show_marks)

    def _cancel(self) -> None:
        self.runner.cancel()
        self._clear("Stopped. Press Enter in the seed's box to mark again.")

    def reject(self) -> None:
        """Esc stops a run before it closes the window."""
        if self.runner.busy and self.run_bar.isVisible():
            self._cancel()
        else:
            super().reject()

    def _refuse(self, error: InputError) -> None:
        self._clear("")
        self.notice.say(str(error))

    def _clear(self, text: str) -> None:
        self.notice.say("")
        self._model.marks = None
        self._model.show(NO_FIGURES)
        self._results.hide()
        self.invitation.setText(text)
        self.invitation.show()

    def _show_marks(self, marks: Marks) -> None:
        self._model.marks = marks
        self._model.show(marks.figures())
        self.score.setText(marks.score)
        self.notice.say(marks.caution, "note")
        where = self._paths[0].name if len(self._paths) == 1 else counted(len(self._paths), "item")
        self.about.setText("  ·  ".join(filter(None, (where, marks.unread))))
        self.invitation.hide()
        self._results.show()
        wrong = (at for at, mark in enumerate(marks.rows) if mark.verdict is Verdict.WRONG)
        self.table.selectRow(next(wrong, 0))
        if not any(field.hasFocus() for field in (self.seed, self.method, self.notation)):
            self.table.setFocus()
        self._fit()

    def _fit(self) -> None:
        self.seed.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 13))
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        for at in range(self._model.columnCount() - 1):
            self.table.resizeColumnToContents(at)
            self.table.setColumnWidth(at, min(self.table.columnWidth(at) + 12, self.width() // 3))
        QTimer.singleShot(0, self, self._fit_felt)  # Its width is known after the layout.

    def _fit_felt(self) -> None:
        """A whole deck is in view if that leaves the table its room."""
        self.cards.fit_within(
            self._felt.width() - self._felt.verticalScrollBar().sizeHint().width()
        )
        self._felt.setFixedHeight(min(self.cards.height_of(len(NEW_DECK)), self.height() * 9 // 20))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _chosen(self) -> tuple[Marks, Mark] | None:
        marks = self._model.marks
        at = self.table.currentIndex().row()
        return (marks, marks.rows[at]) if marks and at >= 0 else None

    def _show_chosen(self) -> None:
        if chosen := self._chosen():
            marks, mark = chosen
            self.words.setText(f"{mark.file}: {marks.feedback(mark)}")
            self.cards.compare(marks.expected, mark.printed)
            # Longer words take their room from the table.
            QTimer.singleShot(0, self, lambda: self.table.scrollTo(self.table.currentIndex()))

    def _copy(self) -> None:
        if chosen := self._chosen():
            QApplication.clipboard().setText(chosen[0].feedback(chosen[1]))
            self.toast.pop_up("Copied the words for the student.")

    def _ask(self, dialog: QFileDialog) -> list[Path]:
        chosen = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
        dialog.deleteLater()
        return chosen

    def _folder(self) -> Path:
        return self._paths[0].parent if self._paths else Path.home()

    def _choose_folder(self) -> None:
        dialog = QFileDialog(self, "Choose a folder of outputs", str(self._folder()))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        self._use(self._ask(dialog))

    def _choose_files(self) -> None:
        dialog = QFileDialog(self, "Choose outputs", str(self._folder()))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        self._use(self._ask(dialog))

    def _export(self) -> None:
        figures = self._model.figures
        asked = {
            "Seed": self.seed.text().strip(),
            "Method": self.method.value(),
            "Notation": self.notation.value() or "any",
        }
        suggestion = str(self._folder() / "marks.csv")
        suffixes = {each.name_filter: each.suffixes[0] for each in formats.SHEETS}
        dialog = QFileDialog(self, "Export the marks", suggestion, ";;".join(suffixes))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(formats.CSV.suffixes[0])
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
        for path in self._ask(dialog):
            self.notice.say(self._model.marks.caution if self._model.marks else "", "note")
            self._saving.start(_exported(path, figures, asked), self.toast.pop_up)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._use(dropped_paths(event.mimeData()))
