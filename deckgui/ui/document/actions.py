"""The File and Edit menus."""

import sys

from deckgui.ui.action_names import Action
from deckgui.ui.command import EDIT, EXPORT, FILE, RECENT, Command, now_or_soon
from deckgui.ui.panels import PanelWindow
from deckgui.ui.shell import file_drops

# In macOS's own file dialogs, the keys work only if the menu has items named just Copy and Paste.
_ON_MAC = sys.platform == "darwin"
_COPY = "Copy" if _ON_MAC else "&Copy cards"
_PASTE = "Paste" if _ON_MAC else "&Paste a deck, deal or log"


def _copy(w: PanelWindow) -> None:
    if w.side.results.table.hasFocus():
        w.exporter.copy_results(w.side.controller)
    else:
        w.exporter.copy_cards(w.table.selected())


# fmt: off
COMMANDS = (
    Command(Action.NEW, FILE, "&New table", lambda w: w.files.new(), keys="Ctrl+N"),
    Command(Action.OPEN, FILE, "&Open table, deck or deals…", file_drops.choose_and_open,
            keys="Ctrl+O"),
    Command(Action.CLEAR_RECENT, RECENT, "&Clear this list",
            lambda w: w.preferences.change(recent=()),
            enabled=lambda w: bool(w.preferences.values.recent)),
    Command(Action.UNSAVED_TABLES, FILE, "&Unsaved tables", lambda w: w.recovery_bar.look_again()),
    Command(Action.OPEN_LOG, FILE, "Audit a shuffle &log…", file_drops.choose_log,
            keys="Ctrl+L"),
    Command(Action.MARK_CLASS, FILE, "&Mark a class…", lambda w: w.marking.take()),
    Command(Action.SAVE, FILE, "&Save", lambda w: w.files.save(), keys="Ctrl+S", starts_group=True),
    Command(Action.SAVE_AS, FILE, "Save &as…", lambda w: w.files.save(ask_where=True),
            keys="Ctrl+Shift+S"),
    Command(Action.EXPORT_PLOT, EXPORT, "&Plot as PNG or SVG…",
            lambda w: w.exporter.export_plot(w.side.controller), keys="Ctrl+P"),
    Command(Action.EXPORT_FIGURES, EXPORT, "&Results as CSV or xlsx…",
            lambda w: w.exporter.export_figures(w.side.controller)),
    Command(Action.EXPORT_TABLE, EXPORT, "&Table as a picture…",
            lambda w: w.exporter.export_table(w.table.picture), starts_group=True),
    Command(Action.EXPORT_TEXT, EXPORT, "&Order and hands as text…",
            lambda w: w.exporter.export_text()),
    Command(Action.EXPORT_DECK, EXPORT, "&Deck as CSV or xlsx…",
            lambda w: w.exporter.export_deck()),
    Command(Action.QUIT, FILE, "&Quit", lambda w: w.close(), keys="Ctrl+Q", starts_group=True),

    Command(Action.UNDO, EDIT, "&Undo", lambda w: w.document.undo(), keys="Ctrl+Z",
            enabled=now_or_soon(lambda w: w.document.history.canUndo()), keeps_its_place=True,
            detail=lambda w: w.document.history.undoText()),
    Command(Action.REDO, EDIT, "&Redo", lambda w: w.document.redo(), keys="Ctrl+Shift+Z; Ctrl+Y",
            enabled=now_or_soon(lambda w: w.document.history.canRedo()), keeps_its_place=True,
            detail=lambda w: w.document.history.redoText()),
    Command(Action.COPY, EDIT, _COPY, _copy, keys="Ctrl+C",
            tip="Copy the selected cards, or all, as text", short="Copy", starts_group=True),
    Command(Action.PASTE, EDIT, _PASTE, file_drops.paste, keys="Ctrl+V"),
    Command(Action.COPY_RESULTS, EDIT, "Copy results as &text",
            lambda w: w.exporter.copy_results(w.side.controller), keys="Ctrl+Shift+C",
            starts_group=True),
    Command(Action.COPY_PLOT, EDIT, "Copy p&lot",
            lambda w: w.exporter.copy_plot(w.side.controller), keys="Ctrl+Shift+P"),
    Command(Action.COPY_TABLE_COMMAND, EDIT, "Copy t&able as command",
            lambda w: w.exporter.copy_table_command()),
    Command(Action.COPY_RESULTS_COMMAND, EDIT, "Copy results as co&mmand",
            lambda w: w.exporter.copy_results_command(w.side.controller)),
)
# fmt: on
