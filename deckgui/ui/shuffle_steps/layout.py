"""Where each place of each row lies. All of the deck is always in view."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize

from deckgui.ui.cards.art import ASPECT, FULL_ART_WIDTH
from deckgui.ui.table.pile_areas import MARGIN

_LARGEST = 130
_SMALLEST = 30
_LARGEST_TILE = 24
_EVEN_SHARE = 0.85
# The share of a card's width that a fan leaves in view, so that its index shows.
_TIGHTEST_FAN = 0.29


class Places:
    """The layout of a frame. Rows before the last are packets, fanned above the deck.

    Where cards would be too small to read, they `are_tiles`: bare squares of colour.
    """

    def __init__(self, sizes: Sequence[int], room: QSize, text_height: int) -> None:
        self._sizes = sizes
        self._whole = room
        self._room = max(1, room.width() - 2 * MARGIN)
        self._heading = text_height + 2 if len(sizes) > 1 else 0
        self.is_fanned = len(sizes) > 1
        self.are_tiles = False
        self.label_height = text_height
        high = room.height() - 2 * MARGIN
        fitting = (w for w in range(_LARGEST, _SMALLEST - 1, -1) if self._try_cards(w) <= high)
        if largest := next(fitting, None):
            self._even_out(largest, high)
        else:
            self.are_tiles = True
            next((w for w in range(_LARGEST_TILE, 0, -1) if self._try_tiles(w) <= high), None)
        self._top = max(MARGIN // 2, (room.height() - self._tops[-1]) // 2)
        self._left = (room.width() - self.width) // 2

    @property
    def width(self) -> int:
        return round((self.columns - 1) * self.step) + self.card.width()

    def _try_cards(self, width: int) -> float:
        gap = max(4, width // 14)
        self.card = QSize(width, round(width * ASPECT))
        self.line = self.card.height() + self.label_height + gap
        tightest = width * _TIGHTEST_FAN if self.is_fanned else width + gap
        most = max(1, int((self._room - width) / tightest) + 1)
        size = self._sizes[-1]
        self.columns = math.ceil(size / math.ceil(size / most))
        self.step = min(width + gap, (self._room - width) / max(1, self.columns - 1))
        return self._stack() if width <= self._room else math.inf

    def _even_out(self, largest: int, high: int) -> None:
        """Shrink the cards slightly if that gives full lines, such as a suit to each."""
        for width in range(largest, round(largest * _EVEN_SHARE), -1):
            if self._try_cards(width) <= high and self._sizes[-1] % self.columns == 0:
                return
        self._try_cards(largest)

    def _try_tiles(self, side: int) -> int:
        self.card = QSize(side, side)
        self.line = self.step = side
        self.columns = max(1, min(self._sizes[-1], self._room // side))
        return self._stack()

    def _stack(self) -> int:
        self._tops = [0]
        for size in self._sizes:
            lines = max(1, math.ceil(size / self.columns))
            self._tops.append(self._tops[-1] + self._heading + lines * self.line)
        return self._tops[-1]

    def heading(self, row: int) -> QRect:
        return QRect(MARGIN, self._top + self._tops[row], self._room, self._heading)

    def above_deck(self) -> QRect:
        return QRect(self._left, self._top, self.width, self._tops[-2])

    def indent(self, row: int, length: int) -> int:
        """Return a row's empty places. The bottom packet keeps to the right, where it lay."""
        is_bottom_packet = 0 < row < len(self._sizes) - 1
        return -length % self.columns if is_bottom_packet else 0

    def pointed_at(self, place: int) -> QRect:
        """Return the rectangle of a card that the code points at. Among tiles it is large."""
        rect = self.rect(len(self._sizes) - 1, place)
        if not self.are_tiles:
            return rect
        card = QRect(0, 0, FULL_ART_WIDTH, round(FULL_ART_WIDTH * ASPECT))
        card.moveCenter(rect.center())
        left = min(card.left(), self._whole.width() - card.width() - MARGIN)
        top = min(card.top(), self._whole.height() - card.height() - self.label_height - MARGIN)
        card.moveTo(max(MARGIN, left), max(MARGIN, top))
        return card

    def rect(self, row: int, place: int) -> QRect:
        down, across = divmod(place, self.columns)
        top = self._top + self._tops[row] + self._heading + down * self.line
        return QRect(
            self._left + round(across * self.step), top, self.card.width(), self.card.height()
        )
