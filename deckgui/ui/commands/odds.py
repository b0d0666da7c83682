"""The Odds menu."""

from deckgui.ui.commands.command import ODDS, Command

# fmt: off
COMMANDS = (
    Command("edit_question", ODDS, "&Edit the question",
            lambda w: w.go_to(w.odds, w.odds.open_editor()), keys="Ctrl+Shift+E"),
    Command("from_here", ODDS, "Odds from &here",
            lambda w: w.document.change(from_here=not w.document.settings.from_here),
            keys="Ctrl+Shift+H", checked=lambda w: w.document.settings.from_here,
            tip="Count the face-up cards in the piles as known, and all others as unknown"),
    Command("run", ODDS, "&Run again", lambda w: w.side.controller.run_again(), keys="F5",
            tip="Deal again from a new seed",
            starts_group=True),
    Command("cancel", ODDS, "&Cancel the run", lambda w: w.cancel(), keys="Esc"),
)
# fmt: on
