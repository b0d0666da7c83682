"""The main window: it joins the panels to the menus, starts up, takes drops, and closes."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPaintEvent

from deckgui.core.about import resource
from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.menus import Menus
from deckgui.ui.panels import PanelWindow
from deckgui.ui.shell import file_drops
from deckgui.ui.theme import apply_theme, set_colours_and_font
from deckgui.ui.worker import Runner

_FIRST_SIZE = QSize(1280, 800)
# Room for the title bar and borders, whose size is not known until the window shows.
_FRAME = QSize(8, 40)


class MainWindow(PanelWindow):
    """The application's window. It keeps things in `settings_folder`; with None, nothing."""

    def __init__(self, settings_folder: Path | None = None, *, resume: bool = True) -> None:
        super().__init__(settings_folder, resume=resume)
        self._painted = False
        set_colours_and_font(self.preferences.values)
        # First, so that the panels see the new font and colours when their turn comes.
        self.preferences.look_changed.connect(self._apply_theme)
        self._menus = Menus(self)
        self.commands = self._menus.actions
        self._lay_out()
        self._connect()
        self.setAcceptDrops(True)
        self._restore_geometry()
        self._apply_theme()
        self._show_title()
        self._menus.refresh()
        self.toolbar.buttons["shuffle"].setFocus()

    def _connect(self) -> None:
        self.workspace.messages.problem.connect(self._show_problem)
        self.workspace.messages.news.connect(self.toast.pop_up)
        self.odds_started.connect(self._connect_odds)
        self._menus.recent.aboutToShow.connect(self._list_recent)
        self.document.changed.connect(self._show_title)
        # A refusal of the old question would seem to be of the new one.
        self.document.watch(self.workspace.messages.withdraw, "question", "given")
        self.document.file_changed.connect(self._show_title)
        for changed in (
            self.document.queue.busy_changed,
            self.document.changed,
            self.preferences.changed,
            self.table.view.selectionModel().selectionChanged,
        ):
            changed.connect(self._refresh_commands)

    def _connect_odds(self) -> None:
        odds = self.workspace.odds
        pins = self.workspace.pins
        for changed in (odds.answered, odds.cleared, odds.by_hand.changed, pins.showing_changed):
            changed.connect(self._refresh_commands)
        self._refresh_commands()

    def _refresh_commands(self) -> None:
        self._menus.refresh()

    def _restore_geometry(self) -> None:
        room = self.screen().availableSize() - _FRAME
        self.resize(room.boundedTo(_FIRST_SIZE))
        written = self.preferences.values.geometry.encode(errors="replace")
        self.restoreGeometry(QByteArray.fromBase64(written))

    def _apply_theme(self) -> None:
        apply_theme(self.preferences.values, self)

    def _show_title(self) -> None:
        name = self.document.path.name if self.document.path else "Untitled"
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — deckgui")
        self.setWindowModified(self.document.modified)

    def _show_problem(self, text: str) -> None:
        self.notice.say(text)
        if text:
            self.toast.hide()

    def _list_recent(self) -> None:
        menu = self._menus.recent
        menu.clear()
        for path in map(Path, self.preferences.values.recent):
            action = menu.addAction(f"{path.name}  —  {path.parent}".replace("&", "&&"))
            action.triggered.connect(lambda _=False, path=path: self.open(path))
        menu.addSeparator()
        menu.addAction(self.commands[Action.CLEAR_RECENT])

    def open(self, path: Path) -> None:
        self._menus.attempt(lambda _: file_drops.open_file(self, path))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(file_drops.can_drop(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        at = event.position().toPoint()
        self._menus.attempt(lambda _: file_drops.drop(self, event.mimeData(), at))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._after_first_paint)

    def _after_first_paint(self) -> None:
        Runner(self).start(at_once(late.load_engines), lambda _: self.start_odds())
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        if problems := self.workspace.start_up_problems:
            self.workspace.messages.refuse(InputError("\n".join(problems)))
        self.workspace.autosave.find_offers()
        self.files.check_file()

    def stop_work(self) -> None:
        self.document.queue.abandon()
        runners = self.findChildren(Runner)
        for runner in runners:
            runner.cancel()
        for runner in runners:
            runner.wait()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.document.finish_typing()
        if self.document.queue.busy:  # Closing takes its turn, so that every change is kept.
            self.document.submit(
                lambda _: QTimer.singleShot(0, self, self.close), cancellable=False
            )
            event.ignore()
            return
        if not self.files.may_close():
            event.ignore()
            return
        self.preferences.change(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
        self.shut_down()

    def shut_down(self) -> None:
        """Write what is pending and stop all work, with no prompt: the system may allow none."""
        with suppress(InputError):
            self.workspace.autosave.flush()
        self.workspace.autosave.release()
        self.preferences.flush()
        self.stop_work()
