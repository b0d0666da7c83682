"""What lies under the cards: indices, headings, pointers, tiles and the rising sequences."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from deckgui.shuffles.steps.frames import Frame
from deckgui.ui.shuffle_steps.colours import TINT_ALPHA, sequence_colour, tile_colours, tiles
from deckgui.ui.shuffle_steps.controller import Replay
from deckgui.ui.shuffle_steps.layout import Places
from deckgui.ui.table.painter import GOLD, TablePainter
from deckgui.ui.theme import CHALK

_SPACE = 6
_FAINT = QColor(242, 247, 243, 120)
_SPAN = QColor(0, 0, 0, 95)
_CENTRED = Qt.AlignmentFlag.AlignCenter
# The shares of a card's height that hold its rank, and its whole index.
_RANK_HIGH = 0.18
_CORNER_HIGH = 0.36


class Backdrop:
    def __init__(self, replay: Replay, places: Places, art: TablePainter, font: QFont) -> None:
        self._replay = replay
        self._places = places
        self._art = art
        self._font = font

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if self._places.are_tiles:
            self._paint_tiles(painter, frame)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        if not (self._places.are_tiles or self._places.is_fanned):
            self._paint_indices(painter, frame)
        bold = QFont(self._font)
        bold.setBold(True)
        painter.setFont(bold)
        self._paint_headings(painter, frame)
        self._paint_pointers(painter, frame)
        is_at_rest = not any(len(row.cards) for row in frame.rows[:-1])
        if is_at_rest and frame.sequences is not None and not self._places.are_tiles:
            self._paint_sequences(painter, frame)

    def _paint_tiles(self, painter: QPainter, frame: Frame) -> None:
        places = self._places
        colours = tile_colours(len(self._replay.cards), frame.sequences)
        for at, row in enumerate(frame.rows):
            indent = places.indent(at, len(row.cards))
            image = tiles(row.cards, colours, columns=places.columns, indent=indent)
            painter.drawImage(
                QRect(places.rect(at, 0).topLeft(), image.size() * places.line), image
            )

    def _label_rect(self, place: int) -> QRect:
        card = self._places.pointed_at(place)
        return QRect(card.left(), card.bottom() + 3, card.width(), self._places.label_height - 2)

    def _paint_indices(self, painter: QPainter, frame: Frame) -> None:
        """Number the places, on a dark strip where this step may choose them."""
        first = self._replay.trace.listing.first_index
        for place in range(len(frame.rows[-1].cards)):
            label = self._label_rect(place)
            may_be_chosen = frame.span is not None and place in frame.span
            if may_be_chosen:
                painter.fillRect(label, _SPAN)
            painter.setPen(CHALK if may_be_chosen or frame.span is None else _FAINT)
            painter.drawText(label, _CENTRED, str(place + first))

    def _paint_headings(self, painter: QPainter, frame: Frame) -> None:
        places = self._places
        painter.setPen(CHALK)
        for at, row in enumerate(frame.rows):
            is_bottom_packet = 0 < at < len(frame.rows) - 1
            side = Qt.AlignmentFlag.AlignRight if is_bottom_packet else Qt.AlignmentFlag.AlignLeft
            painter.drawText(places.heading(at), side | Qt.AlignmentFlag.AlignVCenter, row.title)
        tally = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.setPen(GOLD)
        painter.drawText(places.heading(len(frame.rows) - 1), tally, frame.tally)

    def _paint_pointers(self, painter: QPainter, frame: Frame) -> None:
        first = self._replay.trace.listing.first_index
        for place, name in frame.pointers.items():
            if not name:
                continue
            text = f"{name} = {place + first}"
            label = self._label_rect(place)
            spare = max(0, painter.fontMetrics().horizontalAdvance(text) + _SPACE - label.width())
            label.adjust(-spare // 2, 0, spare // 2, 0)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(GOLD)
            painter.drawRoundedRect(label, 4, 4)
            painter.setPen(QColor("black"))
            painter.drawText(label, _CENTRED, text)

    def _paint_sequences(self, painter: QPainter, frame: Frame) -> None:
        """Paint each rising sequence on a line, where its cards read in their first order."""
        assert frame.sequences is not None
        places = self._places
        room = places.above_deck()
        cards = frame.rows[-1].cards.tolist()
        line = min(room.height() / (frame.sequences.max() + 1), places.card.height() * _CORNER_HIGH)
        step = places.step if places.columns == len(cards) else room.width() / len(cards)
        top = room.center().y() - line * (frame.sequences.max() + 1) / 2
        ratio = painter.device().devicePixelRatioF()
        shows_index = step >= places.step and line >= places.card.height() * _RANK_HIGH
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        last: dict[int, QRectF] = {}
        for place, card in enumerate(cards):
            sequence = int(frame.sequences[card])
            colour = sequence_colour(sequence)
            box = QRectF(room.left() + place * step, top + sequence * line, step, line * 0.92)
            if sequence in last:
                middle = box.center().y()
                painter.setPen(QPen(colour, 2))
                painter.drawLine(QLineF(last[sequence].right(), middle, box.left(), middle))
            last[sequence] = box
            if shows_index:
                face = self._art.image(self._replay.cards[card], places.card.width(), ratio, True)
                box.setWidth(min(step, places.card.width()))
                painter.drawImage(box, face, QRectF(QPointF(), box.size() * ratio))
                colour.setAlpha(TINT_ALPHA)
            painter.fillRect(box, colour)
