"""The expected order above a student's, as cards, with the differences marked."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from deckgui.marking.card_bytes import card_of
from deckgui.marking.outputs import PrintedCard
from deckgui.ui.cards.art import ASPECT, CORNER
from deckgui.ui.cards.images import Print, cached_image
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.theme import CARD_INK, CARD_PAPER, CHALK, colours_for

_PADDING = 8
_GAP = 3
_NARROWEST = 28
_WIDEST = 46
_ACROSS = (26, 18, 13)
_MOST_SHOWN = 208
_CAPTIONS = ("Expected", "Got")
_FLAG = QColor("#ffc93c")  # Red would be lost among the hearts, and on green.
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Comparison(QWidget):
    """Pairs of cards in bands. It is as tall as they need, so it belongs in a scroll area."""

    def __init__(self, preferences: PreferenceStore) -> None:
        super().__init__()
        self._preferences = preferences
        self._room = 0
        self._expected = b""
        self._got: Sequence[PrintedCard] = ()
        self.setAccessibleName("Expected and printed cards")
        preferences.changed.connect(self._fit)

    def compare(self, expected: bytes, got: Sequence[PrintedCard]) -> None:
        self._expected = expected
        self._got = got[:_MOST_SHOWN]
        places = ", ".join(str(place + 1) for place in self.differences())
        self.setAccessibleDescription(f"They differ at {places}" if places else "They are the same")
        self._fit()

    def differences(self) -> list[int]:
        got = bytes(each.card for each in self._got)
        return [at for at in range(self._count) if got[at : at + 1] != self._expected[at : at + 1]]

    @property
    def _count(self) -> int:
        return max(len(self._expected), len(self._got))

    @property
    def _left(self) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, _CAPTIONS)) + 2 * _PADDING

    def _grid(self) -> tuple[int, QSize, int]:
        """Return the cards in a band, a card's size, and a band's height."""
        room = self._room - self._left - _PADDING
        across = next((n for n in _ACROSS if room // n - _GAP >= _NARROWEST), _ACROSS[-1])
        width = max(_NARROWEST, min(_WIDEST, room // across - _GAP))
        card = QSize(width, round(width * ASPECT))
        return across, card, self.fontMetrics().height() + 2 * (card.height() + _GAP) + _PADDING

    def height_of(self, cards: int) -> int:
        across, _, band = self._grid()
        return math.ceil(cards / across) * band + _PADDING

    def _fit(self) -> None:
        self.setMinimumHeight(self.height_of(self._count))
        self.update()

    def fit_within(self, width: int) -> None:
        """Lay out for this width, since its own changes as the scroll bar comes and goes."""
        self._room = width
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        across, card, band = self._grid()
        line = self.fontMetrics().height()
        differences = set(self.differences())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(colours_for(self._preferences.values).felt))
            for at in range(self._count):
                row, column = divmod(at, across)
                left = self._left + column * (card.width() + _GAP)
                number = QRect(left, _PADDING + row * band, card.width(), line)
                above = QRect(left, number.bottom() + 2, card.width(), card.height())
                below = above.translated(0, card.height() + _GAP)
                if column == 0:
                    self._draw_captions(painter, above, below)
                self._draw_number(painter, at + 1, number, differs=at in differences)
                if at < len(self._expected):
                    self._draw_card(painter, self._expected[at], "", above)
                if at < len(self._got):
                    self._draw_card(painter, self._got[at].card, self._got[at].text, below)
                if at in differences:
                    painter.setPen(QPen(_FLAG, 2.5))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(below, 3, 3)

    def _draw_captions(self, painter: QPainter, *cards: QRect) -> None:
        painter.setPen(CHALK)
        for caption, card in zip(_CAPTIONS, cards, strict=True):
            place = QRect(0, card.top(), self._left - _PADDING, card.height())
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(place, flags, caption)

    def _draw_number(self, painter: QPainter, number: int, place: QRect, *, differs: bool) -> None:
        if differs:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_FLAG)
            painter.drawRoundedRect(place, 3, 3)
        painter.setPen(CARD_INK if differs else CHALK)
        painter.drawText(place, _CENTRED, str(number))

    def _draw_card(self, painter: QPainter, byte: int, text: str, place: QRect) -> None:
        """Draw a card or, if no deck holds it, the text as it was printed."""
        if card := card_of(byte):
            look = (place.width(), self.devicePixelRatioF(), self._preferences.values.four_colours)
            painter.drawImage(place, cached_image(Print(card, *look)))
            return
        painter.save()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(CARD_PAPER)
        painter.drawRoundedRect(place, CORNER * place.width(), CORNER * place.width())
        font = painter.font()
        font.setPixelSize(place.width() * 2 // 5)
        painter.setFont(font)
        painter.setPen(CARD_INK)
        painter.drawText(place, _CENTRED | Qt.TextFlag.TextWrapAnywhere, text)
        painter.restore()
