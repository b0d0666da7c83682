"""The Cards menu."""

from deckgui.ui.commands.command import CARDS, Command, now_or_soon

# fmt: off
COMMANDS = (
    Command("draw", CARDS, "&Draw", lambda w: None),
    Command("mulligan", CARDS, "&Mulligan", lambda w: None),
    Command("hold", CARDS, "&Hold selected cards", lambda w: w.dealer.hold(w.table.selected()),
            keys="Ctrl+K", tip="Count the selected cards as part of the hand in Odds",
            short="Hold", enabled=lambda w: w.table.has_selection, starts_group=True),
    Command("take_out", CARDS, "Take selected cards &out",
            lambda w: w.dealer.take_out(w.table.selected()),
            keys="Ctrl+Shift+K", tip="Count the selected cards as out of the deck in Odds",
            short="Take out", enabled=lambda w: w.table.has_selection),
    Command("unmark", CARDS, "&Unmark", lambda w: w.dealer.unmark(w.table.selected()),
            keys="Ctrl+U", tip="Clear the selected marks, or all",
            enabled=now_or_soon(lambda w: bool(w.document.table.held or w.document.table.out))),
)
# fmt: on
