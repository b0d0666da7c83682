"""Sets of deals, and their bridge files."""

from deckgui.ui.commands.command import ODDS, Command

# fmt: off
COMMANDS = (
    Command("deal_set", ODDS, "&Deal 16 like this", lambda w: None, enabled=lambda w: False),
)
# fmt: on
