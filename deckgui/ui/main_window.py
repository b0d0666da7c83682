"""The window: it joins the state, the commands and the panels, starts them, and closes.

What the first screen does not show is imported and made at first need.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPaintEvent

from deckgui.core.about import resource
from deckgui.core.errors import InputError
from deckgui.files.saved.document import Document
from deckgui.odds.loading import load_engines
from deckgui.ui.document.queue import StepQueue
from deckgui.ui.document.saving import FileActions
from deckgui.ui.document.steps import Steps
from deckgui.ui.menus import Menus
from deckgui.ui.panels import PanelWindow, Projection
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.shell.examples import Example, Lesson
from deckgui.ui.shell.file_drops import Intake
from deckgui.ui.table.shuffle_deal_sort import Dealer
from deckgui.ui.theme import apply_theme, set_colours_and_font
from deckgui.ui.widgets.file_chooser import FileChooser
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

if TYPE_CHECKING:
    from deckgui.ui.deal_sets.files import DealFiles
    from deckgui.ui.deck_editor.importing import DeckImporter
    from deckgui.ui.marking.window import MarkingWindow
    from deckgui.ui.shell.exporting import Exporter

_FIRST_SIZE = QSize(1280, 800)
# Room for the title bar and borders, whose size is not known until the window shows.
_FRAME = QSize(8, 40)
# Between making the odds panel and loading its plots, for painting and for waiting input.
_BREATH_MS = 20


class MainWindow(PanelWindow):
    dealer: Dealer
    preferences: PreferenceStore
    intake: Intake

    def __init__(self, settings_folder: Path | None = None, *, resume: bool = True) -> None:
        super().__init__()
        self._painted = False
        self.has_odds = False
        self.workspace = Workspace(settings_folder, self, resume=resume)
        self.document = self.workspace.document
        self.dealer = self.workspace.dealer
        self.preferences = self.workspace.preferences
        set_colours_and_font(self.preferences.values)
        # First, so that the panels see the new font and colours when their turn comes.
        self.preferences.look_changed.connect(self._apply_theme)
        self._chooser = FileChooser(self.preferences, self)
        self.files = FileActions(self.workspace, self._chooser, self)
        self._menus = Menus(self)
        self.commands = self._menus.actions
        self.intake = Intake(self, self._chooser, self._menus.attempt)
        self._lay_out()
        self._connect()
        self.setAcceptDrops(True)
        self._restore_geometry()
        self._apply_theme()
        self._show_title()
        self._menus.refresh()
        self.toolbar.buttons["shuffle"].setFocus()

    @cached_property
    def decks(self) -> DeckImporter:
        from deckgui.ui.deck_editor.importing import DeckImporter

        return DeckImporter(self.workspace, self)

    @cached_property
    def exporter(self) -> Exporter:
        from deckgui.ui.shell.exporting import Exporter

        return Exporter(self.workspace, self._chooser)

    @cached_property
    def deal_files(self) -> DealFiles:
        from deckgui.ui.deal_sets.files import DealFiles

        return DealFiles(self.workspace, self.exporter, self)

    @cached_property
    def marking(self) -> MarkingWindow:
        from deckgui.ui.marking.window import MarkingWindow

        window = MarkingWindow(self.workspace, self)
        window.addActions([self.commands[name] for name in ("zoom_in", "zoom_out", "zoom_reset")])
        return window

    def _connect(self) -> None:
        self.workspace.messages.problem.connect(self._show_problem)
        self.workspace.messages.news.connect(self.toast.pop_up)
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
        menu.addAction(self.commands["clear_recent"])

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def cancel(self) -> None:
        """Stop whatever runs or, with nothing running, go back to the ordinary view."""
        from deckgui.ui.plots.controller import Controller

        workers: list[StepQueue | Controller] = [
            self.document.queue,
            *self.findChildren(Controller),
        ]
        if not any(worker.runner.busy for worker in workers):
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
            self.project(Projection.OFF)
        for worker in workers:
            worker.cancel()

    def show_example(self, example: Example | Lesson) -> None:
        def step(now: Document) -> Steps[None]:
            self.workspace.odds.choose_rows(None)
            yield from self.files.take_example(example.edit(now.settings), now)
            self.bring_up(self.table_page)
            self.bring_up(self.odds)

        self.document.submit(step)

    def ask(self, dealt: str, question: str) -> None:
        """`dealt` is a hand's size, or piles."""
        self.bring_up(self.odds)
        if dealt.isdigit():
            self.workspace.games.ask(question, cards=int(dealt))
        else:
            self.workspace.games.ask(question, piles=dealt)

    def check_order(self) -> None:
        from deckgui.ui.lab.controller import LogTask

        self.bring_up(self.lab)
        self.workspace.lab.change(show=LogTask.IDENTIFY)

    def open(self, path: Path) -> None:
        self.intake.open(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.intake.consider_drag(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.intake.drop(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._after_first_paint)

    def _after_first_paint(self) -> None:
        Runner(self).start(load_engines(), lambda _: self.start_odds())
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        if problems := self.workspace.start_up_problems:
            self.workspace.messages.refuse(InputError("\n".join(problems)))
        self.workspace.keeper.find_offers()
        self.files.check_file()

    def start_odds(self) -> None:
        """When a worker has loaded their engines, or at a command that comes sooner."""
        if self.has_odds:
            return
        from deckgui.ui.plots.plot_view import load_canvases

        self.has_odds = True
        self.odds.show()
        self.table_page.follow_the_odds()
        odds = self.workspace.odds
        for changed in (
            odds.answered,
            odds.cleared,
            odds.by_hand.changed,
            self.workspace.pins.showing_changed,
        ):
            changed.connect(self._refresh_commands)
        self.workspace.answering.start()
        self._refresh_commands()
        QTimer.singleShot(_BREATH_MS, self, load_canvases)

    def stop_work(self) -> None:
        self.document.queue.abandon()
        runners = self.findChildren(Runner)
        for runner in runners:
            runner.cancel()
        for runner in runners:
            runner.wait()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.document.finish_typing()
        if (
            self.document.queue.busy
        ):  # Closing takes its turn too, so what is kept holds every change.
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
        """Also for when the system ends the app, with no time for a prompt."""
        with suppress(InputError):
            self.workspace.keeper.flush()
        self.workspace.keeper.release()
        self.preferences.flush()
        self.stop_work()
