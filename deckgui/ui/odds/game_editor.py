"""Making a game's piles by clicking."""

from PySide6.QtWidgets import QWidget

from deckgui.ui.state.workspace import Workspace


def edit_game(workspace: Workspace, parent: QWidget) -> None:
    """Opens the dialog, whose OK calls `workspace.games.use_piles`."""
