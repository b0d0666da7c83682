"""Watching a shuffle, in the Deck menu."""

from typing import TYPE_CHECKING

from deckgui.ui.command import DECK, Command
from deckgui.ui.panels import Projection

if TYPE_CHECKING:
    from deckgui.ui.main_window import MainWindow


def _watch(w: "MainWindow") -> None:
    if w.projection is Projection.PLOT_ONLY:
        w.project(Projection.WITH_TABLE)
    w.bring_up(w.table_page)
    w.workspace.watcher.watch()


# fmt: off
COMMANDS = (
    Command("watch", DECK, "&Watch this shuffle", _watch, keys="Ctrl+Shift+W",
            tip="Play the shuffle step by step, with its code"),
)
# fmt: on
