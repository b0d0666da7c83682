"""The decks that come with the program. They are listed without loading any reader."""

from pathlib import Path

from deckgui.core.about import resource


def example_decks() -> list[Path]:
    return sorted(resource("decks").iterdir())
