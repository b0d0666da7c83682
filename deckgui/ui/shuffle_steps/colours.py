"""The colours of rising sequences, on cards and on tiles."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from deckgui.core.arrays import Array
from deckgui.shuffles.steps.frames import GAP
from deckgui.ui.cards.art import CORNER
from deckgui.ui.table.painter import Look, TablePainter

# All are light, for black numbers and for the felt. Past these, the numbers tell them apart.
# fmt: off
_SEQUENCES = (
    "#ffb000", "#4db8ff", "#ff6fae", "#a8e84a", "#b48cff", "#ff6b4a", "#3fe0d0", "#f4f4f4",
    "#fff04d", "#8a9bff", "#ffc2dd", "#52c878", "#e86bff", "#d9a574", "#b5ecff", "#a9b0ad",
)
# fmt: on
TINT_ALPHA = 80
_HUES = 300


def sequence_colour(sequence: int) -> QColor:
    return QColor(_SEQUENCES[sequence % len(_SEQUENCES)])


class SequencePainter(TablePainter):
    """Paints each card in the colour of its rising sequence, which is the look's caption."""

    def card(self, painter: QPainter, look: Look, rect: QRect) -> None:
        super().card(painter, look._replace(caption=""), rect)
        if not look.caption:
            return
        colour = sequence_colour(int(look.caption) - 1)
        text = painter.fontMetrics()
        tab = QRect(rect.left(), rect.bottom() + 3, look.uncovered.width() - 1, text.height())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRoundedRect(tab, 3, 3)
        colour.setAlpha(TINT_ALPHA)
        painter.setBrush(colour)
        painter.drawRoundedRect(rect, rect.width() * CORNER, rect.width() * CORNER)
        if text.horizontalAdvance(look.caption) <= tab.width():
            painter.setPen(QColor("black"))
            painter.drawText(tab, Qt.AlignmentFlag.AlignCenter, look.caption)


@cache
def _rainbow() -> Array:
    return np.array([QColor.fromHsv(hue, 170, 255).rgba() for hue in range(_HUES)], np.uint32)


def tile_colours(size: int, sequences: Array | None) -> Array:
    """Return each card's colour: its sequence's or, with none, a rainbow down the deck."""
    if sequences is None:
        return np.take(_rainbow(), np.arange(size) * _HUES // size)
    colours = np.array([QColor(name).rgba() for name in _SEQUENCES], np.uint32)
    return np.take(colours, sequences, mode="wrap")


def tiles(cards: Array, colours: Array, *, columns: int, indent: int) -> QImage:
    """Return an image with a pixel for each place."""
    lines = -(-(indent + len(cards)) // columns)
    pixels = np.zeros(lines * columns, np.uint32)
    pixels[indent : indent + len(cards)] = np.where(cards == GAP, 0, colours[cards])
    return QImage(pixels.tobytes(), columns, lines, QImage.Format.Format_ARGB32).copy()
