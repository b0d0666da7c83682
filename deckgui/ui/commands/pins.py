"""Pinning and comparing answers."""

from deckgui.ui.commands.command import Command

# fmt: off
COMMANDS: tuple[Command, ...] = (

)
# fmt: on
