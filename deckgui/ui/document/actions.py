"""The File and Edit menus."""

import sys
from typing import TYPE_CHECKING

from deckgui.ui.command import (
    EDIT,
    EXPORT,
    FILE,
    RECENT,
    Command,
    now_or_soon,
)

if TYPE_CHECKING:
    from deckgui.ui.main_window import MainWindow

# In macOS's own file dialogs, the keys work only if the menu has items named just Copy and Paste.
_ON_MAC = sys.platform == "darwin"
_COPY = "Copy" if _ON_MAC else "&Copy cards"
_PASTE = "Paste" if _ON_MAC else "&Paste a deck, deal or log"


def _copy(w: "MainWindow") -> None:
    if w.side.results.table.hasFocus():
        w.exporter.copy_results(w.side.controller)
    else:
        w.exporter.copy_cards(w.table.selected())


# fmt: off
COMMANDS = (
    Command("new", FILE, "&New table", lambda w: w.files.new(), keys="Ctrl+N"),
    Command("open", FILE, "&Open table, deck or deals…", lambda w: w.intake.choose_and_open(),
            keys="Ctrl+O"),
    Command("clear_recent", RECENT, "&Clear this list", lambda w: w.preferences.change(recent=()),
            enabled=lambda w: bool(w.preferences.values.recent)),
    Command("unsaved_tables", FILE, "&Unsaved tables", lambda w: w.recovery_bar.look_again()),
    Command("open_log", FILE, "Audit a shuffle &log…", lambda w: w.intake.choose_log(),
            keys="Ctrl+L"),
    Command("check_order", FILE, "&Check a shuffled order", lambda w: w.check_order()),
    Command("mark_class", FILE, "&Mark a class…", lambda w: w.marking.take()),
    Command("save", FILE, "&Save", lambda w: w.files.save(), keys="Ctrl+S", starts_group=True),
    Command("save_as", FILE, "Save &as…", lambda w: w.files.save(ask_where=True),
            keys="Ctrl+Shift+S"),
    Command("export_plot", EXPORT, "&Plot as PNG or SVG…",
            lambda w: w.exporter.export_plot(w.side.controller), keys="Ctrl+P"),
    Command("export_figures", EXPORT, "&Results as CSV or xlsx…",
            lambda w: w.exporter.export_figures(w.side.controller)),
    Command("export_table", EXPORT, "&Table as a picture…",
            lambda w: w.exporter.export_table(w.table.picture), starts_group=True),
    Command("export_text", EXPORT, "&Order and hands as text…",
            lambda w: w.exporter.export_text()),
    Command("export_deck", EXPORT, "&Deck as CSV or xlsx…",
            lambda w: w.exporter.export_deck()),
    Command("quit", FILE, "&Quit", lambda w: w.close(), keys="Ctrl+Q", starts_group=True),

    Command("undo", EDIT, "&Undo", lambda w: w.document.undo(), keys="Ctrl+Z",
            enabled=now_or_soon(lambda w: w.document.history.canUndo()),
            detail=lambda w: w.document.history.undoText()),
    Command("redo", EDIT, "&Redo", lambda w: w.document.redo(), keys="Ctrl+Shift+Z; Ctrl+Y",
            enabled=now_or_soon(lambda w: w.document.history.canRedo()),
            detail=lambda w: w.document.history.redoText()),
    Command("copy", EDIT, _COPY, _copy, keys="Ctrl+C",
            tip="Copy the selected cards, or all, as text", short="Copy", starts_group=True),
    Command("paste", EDIT, _PASTE, lambda w: w.intake.paste(), keys="Ctrl+V"),
    Command("copy_results", EDIT, "Copy results as &text",
            lambda w: w.exporter.copy_results(w.side.controller), keys="Ctrl+Shift+C",
            starts_group=True),
    Command("copy_plot", EDIT, "Copy p&lot",
            lambda w: w.exporter.copy_plot(w.side.controller), keys="Ctrl+Shift+P"),
    Command("copy_table_command", EDIT, "Copy t&able as command",
            lambda w: w.exporter.copy_table_command()),
    Command("copy_results_command", EDIT, "Copy results as co&mmand",
            lambda w: w.exporter.copy_results_command(w.side.controller)),
)
# fmt: on
