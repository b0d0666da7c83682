"""The colours that tell compared series apart."""

from PySide6.QtGui import QColor

from deckgui.ui.theme import Colours

# Okabe and Ito's hues, which stay apart under colour blindness, shaded to suit each paper.
# `ALIKE_INKS` goes by this order.
_ON_LIGHT = ("#0072b2", "#d55e00", "#009e73", "#c2639b", "#dd9700", "#45a9e0", "#33383a", "#8c8400")
_ON_DARK = ("#3f8fdc", "#f2742b", "#1dbf91", "#e08fbe", "#f2b23a", "#9ad8ff", "#d5d9d7", "#f0e442")


def palette_colour(index: int, colours: Colours) -> str:
    """Return the colour of a numbered series. Past the last, they repeat."""
    palette = _ON_DARK if QColor(colours.paper).lightnessF() < 0.5 else _ON_LIGHT
    return palette[index % len(palette)]
