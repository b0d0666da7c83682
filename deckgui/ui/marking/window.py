"""The window that asks for a class's files and their seed, and has them marked."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from deckgui.core.errors import InputError, Reading
from deckgui.core.figures import Figures
from deckgui.core.jobs import Job
from deckgui.core.notation import NOTATIONS
from deckgui.core.words import counted, listed
from deckgui.files import formats
from deckgui.files.atomic_write import write_atomically
from deckgui.files.exports import figures_csv, figures_xlsx
from deckgui.marking.assignment import Assignment
from deckgui.marking.card_bytes import NEW_DECK, card_text
from deckgui.marking.class_marking import mark_class
from deckgui.marking.gradebook import Gradebook
from deckgui.shuffles.methods import CLASSROOM_METHOD, DEFAULT_METHOD, METHODS
from deckgui.ui.marking.marks_view import MarksView
from deckgui.ui.widgets.controls import ChoiceBox, button, label, method_box
from deckgui.ui.widgets.file_chooser import FileChooser
from deckgui.ui.widgets.layouts import Flow, boxed, captioned, column, row
from deckgui.ui.widgets.notices import Notice, RunBar, Toast
from deckgui.ui.widgets.reading_buttons import ReadingButtons
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

_FIRST_SIZE = QSize(1280, 760)
_FRAME = QSize(8, 48)
_TYPING_MS = 300
_SEED_DIGITS = 16
_SEVEN_OF_CLUBS = NEW_DECK[5]
_INVITATION = (
    "Drop a folder of what the programs printed here, or choose one.\n"
    "Each student may have a file, several files or a folder. Programs are never run."
)


def _dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _sources(paths: Sequence[Path]) -> list[tuple[str, Path]]:
    """Return each path with a short name that tells it from the others."""
    if len(paths) == 1:
        return [("" if paths[0].is_dir() else paths[0].name, paths[0])]
    are_distinct = len({path.name for path in paths}) == len(paths)
    return [(path.name if are_distinct else str(path), path) for path in paths]


def _exported(path: Path, figures: Figures) -> Job[str]:
    write = figures_xlsx if formats.XLSX.matches(path) else figures_csv
    write_atomically(path, (yield from write(figures)))
    return f"Exported {path.name}."


def _layout_box() -> ChoiceBox[str | None]:
    box = ChoiceBox[str | None]("Notation", [(None, "Any")], characters=9)
    box.setToolTip("With a notation chosen, the layout must match too: a card on each line.")
    for notation in NOTATIONS:
        box.add(
            notation, f"{notation.capitalize()}: {card_text(_SEVEN_OF_CLUBS, notation).strip()}"
        )
    return box


class MarkingWindow(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._workspace = workspace
        self._paths: Sequence[Path] = ()
        self._offered: tuple[str, str] | None = None
        # The teacher's answer to a question about the method, as `--accept` would take it.
        self._accepted: str | None = None
        self._chooser = FileChooser(workspace.preferences, self)
        self.runner = Runner(self)
        self.runner.failed.connect(self._refuse)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._mark)
        self.setWindowTitle("Mark a class — deckgui")
        self.setAcceptDrops(True)
        self.notice = Notice()
        self.readings = ReadingButtons()
        self.readings.chosen.connect(self._settle)
        self._saving = Runner(self)
        self._saving.failed.connect(lambda error: self.notice.say(str(error)))
        self.invitation = label(role="muted", wrap=True)
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.run_bar = RunBar(self.runner, self._cancel)
        top = self._controls()
        self.results = MarksView(workspace.preferences, mark_again=self._mark, export=self._export)
        page = column(
            top, self.notice, self.readings, self.run_bar, self.invitation, self.results, margin=10
        )
        for growing in (self.invitation, self.results):
            page.setStretchFactor(growing, 1)
        self.setLayout(page)
        self.toast = Toast(self)
        self.results.copied.connect(lambda: self.toast.pop_up("Copied the words for the student."))
        self._place_on_screen()
        workspace.preferences.look_changed.connect(self._fit)
        self._clear(_INVITATION)

    def _place_on_screen(self) -> None:
        room = self.screen().availableGeometry()
        self.resize((room.size() - _FRAME).boundedTo(_FIRST_SIZE))
        # Centred on its parent, as a dialog is, its title bar could lie above the screen.
        spare = room.size() - _FRAME - self.size()
        self.move(room.left() + spare.width() // 2, room.top() + spare.height() // 2)

    def _controls(self) -> QWidget:
        self.choose_folder = button("Choose a &folder…", self._choose_folder)
        self.choose_files = button("Choose f&iles…", self._choose_files)
        self.seed = QLineEdit()
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip("The seed that the programs were given, or several: 2019, 2020")
        self.seed.textEdited.connect(self._await_seed)
        self.seed.returnPressed.connect(self._mark)
        self.method = method_box("Method")
        self.notation = _layout_box()
        self.method.activated.connect(self._mark_afresh)
        self.notation.activated.connect(self._mark)
        return Flow(
            boxed(row(self.choose_folder, self.choose_files)),
            captioned("&Seed", self.seed),
            captioned("&Method", self.method),
            captioned("&Notation", self.notation),
        )

    def take(self, paths: Sequence[Path] = ()) -> None:
        """Come up and mark these files or folders; with none, show what was marked last."""
        document = self._workspace.document
        shuffle = document.table.shuffle
        method = document.settings.method
        offer = (
            document.settings.seed or (shuffle.seed if shuffle else ""),
            # The table's default says nothing about what the class was asked to write.
            CLASSROOM_METHOD if method == DEFAULT_METHOD else method,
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
            self._mark_afresh()

    def _use(self, paths: Sequence[Path]) -> None:
        if paths:
            self._paths = paths
            self._mark_afresh()

    def _mark_afresh(self) -> None:
        """Mark a new class or by a new method, forgetting the last answer about the method."""
        self._accepted = None
        self._mark()

    def _settle(self, reading: Reading) -> None:
        option, methods = reading.split()
        self._accepted = methods if option == "--accept" else None
        self.method.set_value(methods.split(",")[0])
        self._mark()

    def _await_seed(self) -> None:
        """Clear the marks, which are for another seed, and mark again when the typing stops."""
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
                assignment = Assignment.read(
                    [self.seed.text()],
                    method=self.method.value(),
                    accept=self._accepted,
                    notation=self.notation.value(),
                )
            except InputError as error:
                self._refuse(error)
                return
            # The box always shows some method, which is no sign that the teacher chose it.
            job = mark_class(_sources(self._paths), replace(assignment, is_chosen=False))
            self.runner.start(job, self._show_marks)

    def _cancel(self) -> None:
        self.runner.cancel()
        self._clear("Stopped. Press Enter in the seed's box to mark again.")

    def reject(self) -> None:
        """Stop a run at Esc or, with none, close the window."""
        if self.runner.busy and self.run_bar.isVisible():
            self._cancel()
        else:
            super().reject()

    def _refuse(self, error: InputError) -> None:
        self._clear("")
        self.notice.say(error.message, "note" if error.readings else "error")
        self.readings.offer(error.readings)

    def _clear(self, text: str) -> None:
        self.notice.say("")
        self.readings.offer(())
        self.results.clear()
        self.invitation.setText(text)
        self.invitation.show()

    def _show_marks(self, marks: Gradebook) -> None:
        self.notice.say(marks.caution, "note")
        self.readings.offer([marks.offer] if marks.offer else ())
        self.invitation.hide()
        where = self._paths[0].name if len(self._paths) == 1 else counted(len(self._paths), "item")
        if also := [METHODS[name].title for name in marks.assignment.methods[1:]]:
            where += f"  ·  {listed(also)} accepted too"
        self.results.show_marks(marks, where)
        if not any(field.hasFocus() for field in (self.seed, self.method, self.notation)):
            self.results.table.setFocus()

    def _fit(self) -> None:
        self.seed.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * _SEED_DIGITS))
        self.results.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _folder(self) -> Path:
        return self._paths[0].parent if self._paths else Path.home()

    def _choose(self, title: str, mode: QFileDialog.FileMode) -> None:
        dialog = QFileDialog(self, title, str(self._folder()))
        dialog.setFileMode(mode)
        if dialog.exec():
            self._use(list(map(Path, dialog.selectedFiles())))
        dialog.deleteLater()

    def _choose_folder(self) -> None:
        self._choose("Choose a folder of outputs", QFileDialog.FileMode.Directory)

    def _choose_files(self) -> None:
        self._choose("Choose outputs", QFileDialog.FileMode.ExistingFiles)

    def _export(self) -> None:
        marks = self.results.marks
        suggestion = self._folder() / "marks.csv"
        if marks and (
            path := self._chooser.to_save("Export the marks", suggestion, formats.SHEETS)
        ):
            self.notice.say(marks.caution, "note")  # In place of an earlier export's error.
            self._saving.start(_exported(path, marks.sheet()), self.toast.pop_up)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_dropped_paths(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._use(_dropped_paths(event.mimeData()))
