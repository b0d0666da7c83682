"""The first order of a log, as a row of cards on the felt."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from deckgui.core.cards import Card, CustomCard
from deckgui.ui.cards.art import ASPECT, CORNER
from deckgui.ui.cards.images import Print, cached_image
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.theme import CARD_INK, CARD_PAPER, CHALK, colours_for

_PADDING = 6
_GAP = 4
# Sizes in lines of text, so that the cards grow with the zoom.
_CARD_WIDTH = 2.2
_SHORT_NAME = 3
_WIDEST_NAME = 7
_CARDS_READ_ALOUD = 20
_WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


class OrderStrip(QWidget):
    """A row of as many cards as fit, and a count of the rest."""

    def __init__(self, preferences: PreferenceStore) -> None:
        super().__init__()
        self.cards: Sequence[Card] = ()
        self._preferences = preferences
        self.setAccessibleName("The first order, as it was read")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        preferences.changed.connect(self.update)

    def show_cards(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.setAccessibleDescription(", ".join(card.name for card in cards[:_CARDS_READ_ALOUD]))
        self.update()

    def _card_size(self) -> QSize:
        width = round(_CARD_WIDTH * self.fontMetrics().height())
        return QSize(width, round(width * ASPECT))

    def sizeHint(self) -> QSize:
        return self._card_size() + QSize(2 * _PADDING, 2 * _PADDING)

    def _width_of(self, card: Card) -> int:
        """Return a card's width: enough for a short name on one line, or a longer one on two."""
        size = self._card_size()
        if not isinstance(card, CustomCard):
            return size.width()
        text = self.fontMetrics()
        longest_word = max(map(text.horizontalAdvance, card.name.split()), default=0)
        whole = text.horizontalAdvance(card.name)
        is_short = whole <= _SHORT_NAME * text.height()
        needed = (whole if is_short else max(longest_word, 2 * whole // 3)) + 2 * _PADDING
        return max(size.width(), min(needed, _WIDEST_NAME * text.height()))

    def places(self) -> list[QRect]:
        """Return the rectangles of the cards that fit."""
        room_for_count = self.fontMetrics().horizontalAdvance(f"+ {len(self.cards)}") + _GAP
        places: list[QRect] = []
        left = _PADDING
        for number, card in enumerate(self.cards, 1):
            place = QRect(left, _PADDING, self._width_of(card), self._card_size().height())
            after = room_for_count if number < len(self.cards) else 0
            if place.right() + after > self.width() - _PADDING:
                break
            places.append(place)
            left += place.width() + _GAP
        return places

    def paintEvent(self, event: QPaintEvent) -> None:
        places = self.places()
        look = (self.devicePixelRatioF(), self._preferences.values.four_colours)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours_for(self._preferences.values).felt))
            painter.drawRoundedRect(self.rect(), _PADDING, _PADDING)
            for card, place in zip(self.cards, places, strict=False):
                if isinstance(card, CustomCard):
                    self._draw_name(painter, card.name, place)
                else:
                    painter.drawImage(place, cached_image(Print(card, place.width(), *look)))
            if hidden := len(self.cards) - len(places):
                rest = self.rect().adjusted(places[-1].right() if places else 0, 0, 0, 0)
                painter.setPen(CHALK)
                painter.drawText(rest, Qt.AlignmentFlag.AlignCenter, f"+ {hidden}")

    def _draw_name(self, painter: QPainter, name: str, place: QRect) -> None:
        radius = CORNER * self._card_size().width()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(CARD_PAPER)
        painter.drawRoundedRect(place, radius, radius)
        painter.setPen(CARD_INK)
        box = place.adjusted(2, 0, -2, 0)
        flags = _WRAPPED
        if not box.contains(painter.boundingRect(box, flags, name)):
            name = self.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideMiddle, 2 * box.width()
            )
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWrapAnywhere
        painter.drawText(box, flags, name)
