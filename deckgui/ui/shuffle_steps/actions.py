"""The Watch action of the Deck menu."""

from deckgui.ui.action_names import Action
from deckgui.ui.command import DECK, Command
from deckgui.ui.panels import PanelWindow, Projection


def _watch(w: PanelWindow) -> None:
    if w.projection is Projection.PLOT_ONLY:
        w.project(Projection.WITH_TABLE)
    w.bring_up(w.table_page)
    w.workspace.watcher.watch()


# fmt: off
COMMANDS = (
    Command(Action.WATCH, DECK, "&Watch this shuffle", _watch, keys="Ctrl+Shift+W",
            tip="Play the shuffle step by step, with its code"),
)
# fmt: on
