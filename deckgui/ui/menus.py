"""The menu bar, built from every feature's commands."""

from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from deckgui.core.errors import InputError
from deckgui.ui.command import MENU_BAR, NO_MENU, ODDS, RECENT, Command, Work
from deckgui.ui.deal_sets import actions as deal_sets
from deckgui.ui.document import actions as file
from deckgui.ui.odds import actions as odds
from deckgui.ui.panels import PanelWindow
from deckgui.ui.pins import actions as pins
from deckgui.ui.shell import actions as view
from deckgui.ui.table import actions as deck
from deckgui.ui.table import blackjack_actions as blackjack
from deckgui.ui.table import card_actions as cards

COMMANDS = tuple(
    command
    for part in (file, deck, cards, blackjack, odds, pins, deal_sets, view)
    for command in part.COMMANDS
)


class Menus:
    """A QAction for each command, by its name, and the menus that hold them."""

    def __init__(self, window: PanelWindow) -> None:
        self._window = window
        self._menus: dict[str, QMenu] = {}
        for title in MENU_BAR:
            self._menu(title)
        self.actions: dict[Any, QAction] = {
            command.name: self._add(command) for command in COMMANDS
        }
        self.recent = self._menus[RECENT]

    def refresh(self) -> None:
        for command in COMMANDS:
            if command.menu.startswith(ODDS) and not self._window.has_odds:
                continue  # Asking would load them.
            action = self.actions[command.name]
            if command.enabled:
                applies = command.enabled(self._window)
                action.setVisible(applies or command.keeps_its_place)
                action.setEnabled(applies)
            if command.checked:
                action.setChecked(command.checked(self._window))
            if command.detail:
                action.setText(f"{command.text} {command.detail(self._window)}".strip())
        in_use = {command.menu for command in COMMANDS if self.actions[command.name].isVisible()}
        for path, menu in self._menus.items():
            menu.menuAction().setVisible(any(each.startswith(path) for each in in_use))

    def attempt(self, work: Work) -> None:
        """Do what the user asked for, on everything that they have typed so far."""
        messages = self._window.workspace.messages
        messages.withdraw()
        self._window.document.finish_typing()
        try:
            work(self._window)
        except InputError as error:
            messages.refuse(error)
        self.refresh()

    def _trigger(self, command: Command) -> None:
        """Run a command. One that comes before the odds starts them, which may disable it."""
        if not self._window.has_odds:
            self._window.start_odds()
            if not self.actions[command.name].isEnabled():
                return
        self.attempt(command.work)

    def _menu(self, path: str) -> QMenu:
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            holder = self._menu(parent) if parent else self._window.menuBar()
            self._menus[path] = holder.addMenu(title)
        return self._menus[path]

    def _add(self, command: Command) -> QAction:
        action = QAction(command.text, self._window, checkable=command.checked is not None)
        action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        action.setIconText(command.short or command.text.replace("&", ""))
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        if command.table_keys:
            keys = command.table_keys[0]
            action.setText(f"{command.text}\t{keys}")  # A menu shows it where a shortcut would be.
            action.setData(command.table_keys)
        action.setToolTip(command.tip + (f" ({keys})" if keys else ""))
        action.triggered.connect(lambda: self._trigger(command))
        if command.menu == NO_MENU:
            self._window.addAction(action)
            return action
        menu = self._menu(command.menu)
        if command.starts_group:
            menu.addSeparator()
        menu.addAction(action)
        return action
