"""The window: it lays the panels out, and sends what is opened, pasted or dropped to its reader.

What the first screen does not show is imported and made at first need.
"""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QTabWidget,
    QWidget,
)

from deckgui.core.about import resource
from deckgui.core.errors import InputError
from deckgui.files import formats
from deckgui.files.saved.document import Document
from deckgui.ui.commands.menus import Menus
from deckgui.ui.commands.view import Projection
from deckgui.ui.odds.panel import OddsPanel
from deckgui.ui.results.view import ResultView
from deckgui.ui.runner import Runner
from deckgui.ui.shell.dialogs import FileChooser
from deckgui.ui.shell.examples import Example, Lesson
from deckgui.ui.shell.file_actions import FileActions
from deckgui.ui.shell.recovery_bar import RecoveryBar
from deckgui.ui.state.controller import Controller
from deckgui.ui.state.dealer import Dealer
from deckgui.ui.state.document import OpenDocument
from deckgui.ui.state.preferences import PreferenceStore
from deckgui.ui.state.queue import WorkQueue
from deckgui.ui.state.workspace import Workspace
from deckgui.ui.table.page import TablePage
from deckgui.ui.table.panel import TablePanel
from deckgui.ui.table.summary import TableSummary
from deckgui.ui.table.toolbar import Toolbar
from deckgui.ui.theme import apply_theme, set_colours_and_font
from deckgui.ui.widgets.layouts import LatePage, Scrolling, boxed, column, row
from deckgui.ui.widgets.notices import Notice, RunBar, Toast

if TYPE_CHECKING:
    from deckgui.ui.deck.editor import DeckEditor
    from deckgui.ui.deck.importing import DeckImporter
    from deckgui.ui.lab.panel import LabPanel
    from deckgui.ui.marking.window import MarkingWindow
    from deckgui.ui.shell.deal_files import DealFiles
    from deckgui.ui.shell.exporting import Exporter

_FIRST_SIZE = QSize(1280, 800)
# Room for the title bar and borders, whose size is not known until the window shows.
_FRAME = QSize(8, 40)
# Only their ratio counts, as long as both are larger than any panel's least width.
_HALVES = (5400, 4600)


class MainWindow(QMainWindow):
    # What the commands work on.
    workspace: Workspace
    document: OpenDocument
    dealer: Dealer
    preferences: PreferenceStore
    files: FileActions
    commands: dict[str, QAction]
    toolbar: Toolbar
    table_page: TablePage
    table: TablePanel
    odds: OddsPanel
    recovery_bar: RecoveryBar
    projection: Projection

    def __init__(self, settings_folder: Path | None = None, *, resume: bool = True) -> None:
        super().__init__()
        self._painted = False
        self.projection = Projection.OFF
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
        from deckgui.ui.deck.importing import DeckImporter

        return DeckImporter(self.workspace, self)

    @cached_property
    def exporter(self) -> Exporter:
        from deckgui.ui.shell.exporting import Exporter

        return Exporter(self.workspace, self._chooser)

    @cached_property
    def deal_files(self) -> DealFiles:
        from deckgui.ui.shell.deal_files import DealFiles

        return DealFiles(self.workspace, self.exporter, self)

    @cached_property
    def marking(self) -> MarkingWindow:
        from deckgui.ui.marking.window import MarkingWindow

        window = MarkingWindow(self.workspace, self)
        window.addActions([self.commands[name] for name in ("zoom_in", "zoom_out", "zoom_reset")])
        return window

    @property
    def editor(self) -> DeckEditor:
        return self._editor_page.content

    @property
    def lab(self) -> LabPanel:
        return self._lab_page.content

    def _make_editor(self) -> DeckEditor:
        from deckgui.ui.deck.editor import DeckEditor

        return DeckEditor(self.workspace)

    def _make_lab(self) -> LabPanel:
        from deckgui.ui.lab.panel import LabPanel

        return LabPanel(self.workspace, self.commands)

    def _lay_out(self) -> None:
        self.toolbar = Toolbar(self.workspace, self.commands, self._menus.methods)
        self.recovery_bar = RecoveryBar(self.workspace, self.files)
        self.notice = Notice()
        self._cards = self._left_half()
        self.splitter = QSplitter(childrenCollapsible=False)
        self.splitter.addWidget(self._cards)
        self.splitter.addWidget(self._right_half())
        self.splitter.setSizes(_HALVES)
        top = column(self.toolbar, self.recovery_bar, self.notice)
        top.setContentsMargins(10, 4, 10, 2)
        self.setCentralWidget(boxed(column(top, self.splitter, grow=self.splitter)))

    def _left_half(self) -> QWidget:
        self.summary = TableSummary(self.workspace, self.commands)
        self.table_page = TablePage(self.workspace, self.commands)
        self.table = self.table_page.felt
        self._editor_page = LatePage(self._make_editor)
        # The summary stands between the tabs and their pages, so it is in view on both.
        self.left = QTabBar(expanding=False)
        self.left.setAccessibleName("Table or deck editor")
        self._pages = QStackedWidget()
        for title, page in (("Table", self.table_page), ("Edit deck", self._editor_page)):
            self.left.addTab(title)
            self._pages.addWidget(page)
        self.left.currentChanged.connect(self._pages.setCurrentIndex)
        self.toast = Toast(self._pages)
        cards = column(self._tabs_and_progress(), self.summary, self._pages, grow=self._pages)
        cards.setSpacing(0)
        return boxed(cards)

    def _tabs_and_progress(self) -> QWidget:
        """Progress has its room kept, or it would push a button from under a run of clicks."""
        queue = self.document.queue
        self.run_bar = RunBar(queue.runner, queue.cancel)
        policy = self.run_bar.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.run_bar.setSizePolicy(policy)
        tabs = row(self.left, self.run_bar, grow=self.run_bar)
        tabs.setContentsMargins(0, 0, 8, 0)
        return boxed(tabs)

    def _right_half(self) -> QWidget:
        self.odds = OddsPanel(self.workspace, self.commands)
        self._lab_page = LatePage(self._make_lab, scrolls=True)
        self.right = QTabWidget()
        self.right.addTab(Scrolling(self.odds), "Odds")
        self.right.addTab(self._lab_page, "Shuffle lab")
        self.right.tabBar().setAccessibleName("Odds or shuffle lab")
        return self.right

    def _connect(self) -> None:
        self.workspace.messages.problem.connect(self._show_problem)
        self.workspace.messages.news.connect(self.toast.pop_up)
        self._menus.recent.aboutToShow.connect(self._list_recent)
        self.document.changed.connect(self._show_title)
        # A refusal of the old question would seem to be of the new one.
        self.document.watch(self.workspace.messages.withdraw, "question", "given")
        self.document.file_changed.connect(self._show_title)
        self.workspace.watcher.changed.connect(self._make_room_to_watch)
        self.left.currentChanged.connect(self.workspace.watcher.stop)
        for changed in (
            self.document.queue.busy_changed,
            self.document.changed,
            self.preferences.changed,
            self.workspace.odds.answered,
            self.workspace.odds.cleared,
            self.workspace.pins.showing_changed,
            self.table.view.selectionModel().selectionChanged,
        ):
            changed.connect(self._refresh_commands)

    def _refresh_commands(self) -> None:
        self._menus.refresh()

    def _make_room_to_watch(self) -> None:
        self.right.setVisible(self.workspace.watcher.replay is None)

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

    @property
    def _is_lab_in_view(self) -> bool:
        return self.right.currentWidget() is self._lab_page

    @property
    def side(self) -> OddsPanel | LabPanel:
        return self.lab if self._is_lab_in_view else self.odds

    def bring_up(self, panel: QWidget) -> None:
        if panel is not self.table_page:
            self.workspace.watcher.stop()
        for pages, tabs in ((self._pages, self.left), (self.right, self.right)):
            for at in range(pages.count()):
                page = pages.widget(at)
                if page is panel or (page is not None and page.isAncestorOf(panel)):
                    tabs.setCurrentIndex(at)

    def go_to(self, panel: QWidget, focus: QWidget) -> None:
        self.project(Projection.OFF)
        self.bring_up(panel)
        focus.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def project(self, projection: Projection) -> None:
        self.projection = projection
        is_off = projection is Projection.OFF
        if projection is Projection.WITH_TABLE:
            self.bring_up(self.table_page)
        if projection is Projection.PLOT_ONLY:
            self.workspace.watcher.stop()
        self._cards.setVisible(projection is not Projection.PLOT_ONLY)
        for widget in (self.toolbar, self.left, self.summary, self.right.tabBar()):
            widget.setVisible(is_off)
        self.table_page.bar.setVisible(is_off)
        self.odds.project(not is_off)
        for view in self.right.findChildren(ResultView):
            view.show_figures(is_off)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def cancel(self) -> None:
        """Stop whatever runs or, with nothing running, go back to the ordinary view."""
        workers: list[WorkQueue | Controller] = [
            self.document.queue,
            *self.findChildren(Controller),
        ]
        if not any(worker.runner.busy for worker in workers):
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
            self.project(Projection.OFF)
        for worker in workers:
            worker.cancel()

    def show_example(self, example: Example | Lesson) -> None:
        def step(_: Document) -> None:
            if self.files.take_example(example.edit()):
                self.bring_up(self.table_page)
                self.bring_up(self.odds)

        self.document.ask(step)

    def ask(self, dealt: str, question: str) -> None:
        """`dealt` is a hand's size, or piles."""
        self.bring_up(self.odds)
        if dealt.isdigit():
            self.workspace.games.ask(question, cards=int(dealt))
        else:
            self.workspace.games.ask(question, piles=dealt)

    def check_order(self) -> None:
        from deckgui.ui.state.lab import LogTask

        self.bring_up(self.lab)
        self.workspace.lab.change(show=LogTask.IDENTIFY)

    def choose_log(self) -> None:
        if path := self._chooser.to_open("Open a log of shuffles", [formats.ANY]):
            self._take_log(path)

    def choose_and_open(self) -> None:
        kinds = [formats.ALL_OPENED, *formats.OPENED, formats.ANY]
        if path := self._chooser.to_open("Open a table or a deck", kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        self._menus.attempt(lambda _: self._read(path))

    def _read(self, path: Path) -> None:
        kind = formats.opened_as(path)
        if kind is formats.TABLE:
            self.files.open(path)
        elif kind is formats.DEALS:
            self.deal_files.open(path)
        else:
            self.decks.open(path)

    def paste(self) -> None:
        is_at_side = self.right.underMouse() or self.right.isAncestorOf(self.focusWidget() or self)
        self._take(QApplication.clipboard().text(), over_side=is_at_side)

    def _take_log(self, source: Path | str) -> None:
        self.bring_up(self.lab)
        self.workspace.lab.take_log(source)

    def _take(self, source: Path | str, *, over_side: bool = False) -> None:
        """What is pasted or dropped is a log if the lab waits for one, else a deck or table."""
        is_table = isinstance(source, Path) and formats.opened_as(source) is formats.TABLE
        for_lab = self._is_lab_in_view and (over_side or self.workspace.lab.options.takes_logs)
        if for_lab and not is_table:
            self._take_log(source)
        elif isinstance(source, Path):
            self.open(source)
        elif not self.deal_files.paste(source):
            self.decks.paste(source)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(data.urls()[0].isLocalFile() if data.urls() else data.hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        source = Path(data.urls()[0].toLocalFile()) if data.urls() else data.text()
        over_side = self.right.rect().contains(self.right.mapFrom(self, event.position().toPoint()))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if len(paths) > 1 or any(map(os.path.isdir, paths)):  # A class's outputs.
            self.marking.take(paths)
        else:
            self._menus.attempt(lambda _: self._take(source, over_side=over_side))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._after_first_paint)

    def _after_first_paint(self) -> None:
        self.workspace.start()
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        if problems := self.workspace.start_up_problems:
            self.workspace.messages.refuse(InputError("\n".join(problems)))
        self.workspace.keeper.find_offers()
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
        queue = self.document.queue
        if queue.busy:  # Closing takes its turn too, so what is kept holds every change.
            queue.add(lambda: QTimer.singleShot(0, self, self.close), cancellable=False)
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
