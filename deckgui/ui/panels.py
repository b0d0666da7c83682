"""The main window's panels: where they lie, and which are in view.

It is all that the actions need of the window, so it knows nothing of them.
"""

from __future__ import annotations

from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QTabWidget,
    QWidget,
)

from deckgui.ui import late
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.recovery_bar import RecoveryBar
from deckgui.ui.document.saving import FileActions
from deckgui.ui.table.last_move import LastMove
from deckgui.ui.table.page import TablePage
from deckgui.ui.table.summary import TableSummary
from deckgui.ui.table.toolbar import Toolbar
from deckgui.ui.widgets.file_chooser import FileChooser
from deckgui.ui.widgets.layouts import LatePage, boxed, column, row
from deckgui.ui.widgets.notices import Notice, RunBar, Toast
from deckgui.ui.workspace import Workspace

# Only their ratio counts, as long as both are larger than any panel's least width.
_HALVES = (5400, 4600)
_WIDE_ODDS = (3300, 6700)
_WIDEST_ODDS = (1500, 8500)
# Between making the odds panel and loading its plots, for painting and for waiting input.
_PAUSE_MS = 20


class Projection(Enum):
    """The views for a class: large, and without the controls that edit."""

    OFF = auto()
    WITH_TABLE = auto()
    PLOT_ONLY = auto()


class PanelWindow(QMainWindow):
    """The base of `MainWindow`, which fills in `commands` and then calls `_lay_out`."""

    commands: Actions
    projected = Signal(bool)
    odds_started = Signal()

    def __init__(self, settings_folder: Path | None, *, resume: bool) -> None:
        super().__init__()
        self.workspace = Workspace(settings_folder, self, resume=resume)
        self.document = self.workspace.document
        self.dealer = self.workspace.dealer
        self.preferences = self.workspace.preferences
        self.chooser = FileChooser(self.preferences, self)
        self.files = FileActions(self.workspace, self.chooser, self)
        self.projection = Projection.OFF
        self.has_odds = False
        # How the width is shared, or None once the user has dragged the divider.
        self._shares: tuple[int, int] | None = _HALVES

    @cached_property
    def decks(self) -> late.DeckImporter:
        return late.DeckImporter(self.workspace, self)

    @cached_property
    def exporter(self) -> late.Exporter:
        return late.Exporter(self.workspace, self.chooser)

    @cached_property
    def deal_files(self) -> late.DealFiles:
        return late.DealFiles(self.workspace, self.exporter)

    @cached_property
    def marking(self) -> late.MarkingWindow:
        window = late.MarkingWindow(self.workspace, self)
        zooms = (Action.ZOOM_IN, Action.ZOOM_OUT, Action.ZOOM_RESET)
        window.addActions([self.commands[name] for name in zooms])
        return window

    @cached_property
    def odds(self) -> late.OddsPanel:
        panel = late.OddsPanel(self.workspace, self.commands)
        self._odds_page.addWidget(panel)
        panel.show()
        panel.needs_changed.connect(lambda: self._share_width(may_widen=True))
        self.document.changed.connect(lambda: self._share_width(may_widen=False))
        self.left.currentChanged.connect(lambda: self._share_width(may_widen=False))
        self.splitter.splitterMoved.connect(self._keep_shares)
        return panel

    @property
    def editor(self) -> late.DeckEditor:
        return self._editor_page.content

    @property
    def lab(self) -> late.LabPanel:
        return self._lab_page.content

    def start_odds(self) -> None:
        """Show the odds, when a worker has loaded their engines or an action needs them sooner."""
        if self.has_odds:
            return
        self.has_odds = True
        self.odds.show()
        self.table_page.follow_the_odds()
        self.workspace.odds_state.start()
        self.odds_started.emit()
        # pyqtgraph loads while a worker finds the first answer.
        QTimer.singleShot(_PAUSE_MS, self, lambda: late.ChartCanvas)

    def _make_lab(self) -> late.LabPanel:
        lab = late.LabPanel(self.workspace, self.commands)
        lab.project(self.projection is not Projection.OFF)
        self.projected.connect(lab.project)
        return lab

    def _lay_out(self) -> None:
        self.toolbar = Toolbar(self.workspace, self.commands)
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
        self.workspace.watcher.changed.connect(self._make_room_to_watch)
        self.left.currentChanged.connect(self.workspace.watcher.stop)

    def _left_half(self) -> QWidget:
        self.summary = TableSummary(self.workspace, self.commands)
        self.table_page = TablePage(self.workspace, self.commands)
        self.table = self.table_page.felt
        self._editor_page = LatePage(lambda: late.DeckEditor(self.workspace))
        # The summary stands between the tabs and their pages, so it is in view on both.
        self.left = QTabBar(expanding=False)
        self.left.setAccessibleName("Table or deck editor")
        self._pages = QStackedWidget()
        for title, page in (("Table", self.table_page), ("Edit deck", self._editor_page)):
            self.left.addTab(title)
            self._pages.addWidget(page)
        self.left.currentChanged.connect(self._pages.setCurrentIndex)
        self.toast = Toast(self._pages, over=self.table)
        cards = column(self._tabs_and_progress(), self.summary, self._pages, grow=self._pages)
        cards.setSpacing(0)
        return boxed(cards)

    def _tabs_and_progress(self) -> QWidget:
        """Return the tabs, the last move, and the progress bar, whose coming shifts no button."""
        queue = self.document.queue
        self.run_bar = RunBar(queue.runner, queue.cancel)
        self.last_move = LastMove(self.workspace)
        tabs = row(self.left, self.last_move, self.run_bar, grow=self.run_bar)
        tabs.setStretchFactor(self.last_move, 1)
        tabs.addStretch()
        tabs.addStrut(self.run_bar.sizeHint().height())
        tabs.setContentsMargins(0, 0, 8, 0)
        return boxed(tabs)

    def _right_half(self) -> QWidget:
        self._odds_page = column()
        self._lab_page = LatePage(self._make_lab, scrolls=True)
        self.right = QTabWidget()
        self.right.addTab(boxed(self._odds_page), "Odds")
        self.right.addTab(self._lab_page, "Shuffle lab")
        self.right.tabBar().setAccessibleName("Odds or shuffle lab")
        return self.right

    def _share_width(self, *, may_widen: bool) -> None:
        """Give the odds two thirds of the width for an open page, or if they need no table.

        A move on the table never takes the table's room, so that no card runs from the pointer.
        """
        if self._shares is None:
            return
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:  # The click would miss.
            QTimer.singleShot(_PAUSE_MS, self, lambda: self._share_width(may_widen=may_widen))
            return
        odds = self.odds
        is_in_use = self._shares != _HALVES if odds.question.is_typing else odds.is_in_use
        needs_table = (
            len(self.document.table.hands) > 1
            or bool(self.document.settings.piles.strip())
            or self.document.settings.from_here
            or self.workspace.odds.by_hand.is_on
        )
        is_wanted = odds.has_page_open or (is_in_use and not needs_table)
        is_editing = self._pages.currentWidget() is not self.table_page
        shares = _WIDE_ODDS if is_wanted and not is_editing else _HALVES
        is_deck_idle = not (self.document.table.is_dealt or self.workspace.odds.by_hand.is_on)
        if self.projection is Projection.WITH_TABLE and odds.has_page_open and is_deck_idle:
            shares = _WIDEST_ODDS  # A projector's type is large.
        widens_the_odds = shares[1] > self._shares[1]
        if shares != self._shares and (may_widen or not widens_the_odds):
            self._shares = shares
            self.splitter.setSizes(shares)

    def _keep_shares(self) -> None:
        self._shares = None

    def _make_room_to_watch(self) -> None:
        self.right.setVisible(self.workspace.watcher.replay is None)

    @property
    def is_lab_in_view(self) -> bool:
        return self.right.currentWidget() is self._lab_page

    @property
    def side(self) -> late.OddsPanel | late.LabPanel:
        return self.lab if self.is_lab_in_view else self.odds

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

    def go_to_side(self, panel: QWidget, focus: QWidget) -> None:
        """Go to the odds or the lab, staying in the projector view, which has no tabs."""
        if self.projection is Projection.OFF:
            self.go_to(panel, focus)
        else:
            self.bring_up(panel)
            panel.setFocus()  # Not its first button, which may be Reveal.

    def project(self, projection: Projection) -> None:
        focused = self.focusWidget()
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
        self.projected.emit(not is_off)
        if focused and not is_off and not focused.isVisible():
            self.side.setFocus()  # Qt would pass it on to the next button, which may be Reveal.
