"""Plots and their figures, for the odds and the lab alike."""

from deckgui.ui.results.inks import ink_colour

__all__ = ["ink_colour"]
