"""Painting the felt and the cards, for the view and for a picture of the table."""

import heapq
import math
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QPainter,
    QPen,
    QPixmap,
    QRadialGradient,
)

from deckgui.core.card_design import tag_shades
from deckgui.core.cards import Card, CustomCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.notation import write_card
from deckgui.core.words import counted, pile_words
from deckgui.files.saved.preferences import Preferences
from deckgui.ui.cards.art import CORNER, FULL_ART_WIDTH
from deckgui.ui.cards.images import Print, cached_image
from deckgui.ui.table.layout import TableLayout
from deckgui.ui.table.model import Mark, TableRows
from deckgui.ui.table.pile_areas import MARGIN, Metrics
from deckgui.ui.theme import CHALK, colours_for

GOLD = QColor("#ffd45e")
_MOST_PIXELS_HIGH = 16_000
# The least widths at which a card's index, that of one in a fan, or a card's name can be read.
_SMALLEST = 36
_SMALLEST_FAN = 52
_SMALLEST_CUSTOM = 68
_NOTATIONS_IN_WORDS = ("english", "french")
# Headings have room for this, whatever they come to say, so that no caption moves a card.
_USUAL_CAPTION = "16 points · 4-4-3-2 · total 000"
_AFTER_NAME = 10
_SMALLEST_TYPE = 0.75
_MOST_LAYERS = 4
# A small table is pictured at twice the screen's sharpness. A large one needs the room instead.
_MOST_IN_SMALL_PICTURE = 500
_SMALL_PICTURE = QSize(1000, 700)
_LARGE_PICTURE = QSize(4400, 700)


class Glow(Enum):
    """The glow of a card that would help or harm. Each value is its colour."""

    GOOD = "#2bf05a"
    BAD = "#ff3b30"


class Look(NamedTuple):
    """All that decides how a card is painted. With no `card`, it is the back."""

    card: Card | None
    width: int
    uncovered: QSize
    is_fanned: bool = False
    caption: str = ""
    mark: Mark | None = None
    glow: Glow | None = None
    is_selected: bool = False
    is_focused: bool = False
    is_lifted: bool = False


def _caption(card: Card, notation: str) -> str:
    """Return a card's caption. A name in words takes two lines, as even as they can be."""
    words = write_card(card, notation).split()
    halves = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)))
    return "\n".join(min(halves, key=lambda lines: max(map(len, lines)), default=words))


class TablePainter:
    """Paints the table. `captions` follow each hand's name, and the `lit` cards glow."""

    def __init__(self, preferences: Preferences, font: QFont) -> None:
        self.captions: tuple[str, ...] = ()
        self.lit: Mapping[int, Glow] = {}
        self._preferences = preferences
        self._font = font
        self._bold = QFont(font)
        self._bold.setBold(True)
        self._colours = colours_for(preferences)
        self._cloth: QPixmap | None = None
        self._written: tuple[Deck | None, str] = (None, "")
        self._tag_shades: tuple[tuple[str, str], ...] = ()
        self._caption_size = QSize(0, 0)

    def lay_out(self, table_rows: TableRows, room: QSize) -> TableLayout:
        """Lay the table out at the zoom, or at actual size if that shows all of a game's seats."""
        zoom = self._preferences.zoom
        layout = self._lay_out(table_rows, room, zoom)
        if table_rows.seats and zoom > 100 and layout.height > room.height():
            return self._lay_out(table_rows, room, 100)
        return layout

    def _lay_out(self, table_rows: TableRows, room: QSize, zoom: int) -> TableLayout:
        text = QFontMetrics(self._font)
        bold = QFontMetrics(self._bold)
        self._measure_captions(table_rows)
        is_custom = CustomCard in table_rows.table.deck.families
        smallest = (_SMALLEST_CUSTOM if is_custom else _SMALLEST) * zoom // 100
        may_fan = not (is_custom or self._caption_size.height())
        names = [*map(pile_words, table_rows.table.names), f"Hand {table_rows.deck}"]
        name = bold.horizontalAdvance(max(names, key=len).capitalize()) + _AFTER_NAME
        deck = bold.horizontalAdvance(table_rows.pile_name(table_rows.deck)) + _AFTER_NAME
        count = counted(len(table_rows.table.deck), "card")
        metrics = Metrics(
            smallest=max(smallest, self._caption_size.width()),
            smallest_fan=_SMALLEST_FAN * zoom // 100 if may_fan else None,
            heading=QSize(name + text.horizontalAdvance(_USUAL_CAPTION), text.height() + 8),
            deck_heading_width=deck + text.horizontalAdvance(count) + 2,
            caption_height=self._caption_size.height(),
        )
        return TableLayout(table_rows, room, metrics)

    def _measure_captions(self, table_rows: TableRows) -> None:
        deck = table_rows.table.deck
        notation = "" if CustomCard in deck.families else table_rows.notation
        if self._written[0] is deck and self._written[1] == notation:
            return
        self._tag_shades = tuple(tag_shades(deck).items())
        self._written = (deck, notation)
        self._caption_size = QSize(0, 0)
        if notation:
            text = QFontMetrics(self._font)
            longest = heapq.nlargest(100, deck, key=lambda card: len(write_card(card, notation)))
            lines = {line for card in longest for line in _caption(card, notation).split("\n")}
            height = text.height() * (2 if notation in _NOTATIONS_IN_WORDS else 1) + 2
            self._caption_size = QSize(max(map(text.horizontalAdvance, lines)) + 2, height)

    def cloth(self, size: QSize) -> QPixmap:
        """Return the bare felt from a cache, since its gradient is too slow for each frame."""
        if self._cloth is None or self._cloth.size() != size:
            self._cloth = QPixmap(size)
            with QPainter(self._cloth) as painter:
                self._felt(painter, self._cloth.rect())
        return self._cloth

    def _felt(self, painter: QPainter, area: QRect) -> None:
        light = QRadialGradient(area.center(), 0.75 * math.hypot(area.width(), area.height()))
        light.setColorAt(0, QColor(self._colours.felt))
        light.setColorAt(1, QColor(self._colours.felt_edge))
        painter.fillRect(area, light)

    def piles(self, painter: QPainter, layout: TableLayout, top: int, bottom: int) -> None:
        """Paint what lies under the cards: headings, empty slots and a stack's thickness."""
        table_rows = layout.table_rows
        for pile in layout.piles_between(top, bottom):
            if pile == table_rows.deck and not table_rows.shows_deck:
                continue
            if table_rows.deck or table_rows.is_stacked:
                self._heading(painter, layout, pile)
            if pile == table_rows.seat_in_play:
                painter.setPen(QPen(GOLD, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(layout.bounds(pile).adjusted(-4, -4, 4, 4), 8, 8)
            self._slots(painter, layout, pile, layout.slots_between(pile, top, bottom))
            if pile < table_rows.deck and table_rows.is_tray(pile):
                self._stack(painter, layout, pile, range(len(table_rows.table.hands[pile])))
        if table_rows.is_stacked and not table_rows.deck:
            painter.setPen(CHALK)
            painter.setFont(self._font)
            felt = QRect(0, 0, layout.heading(0).right() + MARGIN, layout.height)
            painter.drawText(felt, Qt.AlignmentFlag.AlignCenter, "Click the deck to draw a card.")
        if table_rows.is_stacked:
            self._stack(painter, layout, table_rows.deck, range(1, table_rows.piles[-1]))

    def _stack(self, painter: QPainter, layout: TableLayout, pile: int, layers: range) -> None:
        """Paint the backs of a stack's uppermost cards, of which 0 is the top."""
        rect = layout.slot(pile, 0)
        back = Look(None, rect.width(), rect.size())
        for layer in reversed(range(layers.start, min(layers.stop, _MOST_LAYERS + 1))):
            self.card(painter, back, rect.translated(layer * 3 // 2, layer * 3 // 2))

    def heading_text(self, table_rows: TableRows, pile: int) -> tuple[str, str]:
        if pile == table_rows.deck:
            return table_rows.pile_name(pile), counted(table_rows.piles[pile], "card")
        if caption := table_rows.own_caption(pile):
            is_in_play = pile == table_rows.seat_in_play
            return table_rows.pile_name(pile), caption + " · to play" * is_in_play
        is_current = len(self.captions) == table_rows.deck
        return table_rows.pile_name(pile), self.captions[pile] if is_current else ""

    def _heading(self, painter: QPainter, layout: TableLayout, pile: int) -> None:
        """Paint a pile's heading. One that is too long is set smaller, and only then cut short."""
        name, caption = self.heading_text(layout.table_rows, pile)
        box = layout.heading(pile).adjusted(0, 0, 0, -2)
        bold = QFontMetrics(self._bold)
        name = bold.elidedText(name, Qt.TextElideMode.ElideRight, box.width())
        indent = bold.horizontalAdvance(name) + (_AFTER_NAME if caption else 0)
        room = box.width() - indent
        font = QFont(self._font)
        if (wanted := QFontMetrics(font).horizontalAdvance(caption)) > max(room, 0):
            font.setPointSizeF(font.pointSizeF() * max(_SMALLEST_TYPE, 0.95 * room / wanted))
        text = QFontMetrics(font)
        caption = text.elidedText(caption, Qt.TextElideMode.ElideRight, room)
        spare = max(0, room - text.horizontalAdvance(caption))
        # A hand's name starts at its first card, and so stays still as its caption changes.
        is_centred = pile == layout.table_rows.deck and layout.areas[pile].grid.slots == 1
        inset = min(spare, layout.areas[pile].left - box.left())
        box.setLeft(box.left() + (spare // 2 if is_centred and inset else inset))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
        painter.setPen(CHALK)
        painter.setFont(self._bold)
        painter.drawText(box, flags, name)
        painter.setFont(font)
        painter.drawText(box.adjusted(indent, 0, 0, 0), flags, caption)

    def _slots(self, painter: QPainter, layout: TableLayout, pile: int, slots: range) -> None:
        """Paint empty slots opaque, so that in a fan each covers the one before, as cards do."""
        painter.setPen(QPen(QColor(self._colours.felt).lighter(150), 1.2))
        painter.setBrush(QColor(self._colours.felt_edge))
        for at in range(max(slots.start, layout.table_rows.piles[pile]), slots.stop):
            rect = QRectF(layout.slot(pile, at)).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(rect, rect.width() * CORNER, rect.width() * CORNER)

    def look(self, layout: TableLayout, row: int) -> Look:
        table_rows = layout.table_rows
        card = table_rows.face(row)
        grid = layout.areas[table_rows.pile_of(row)].grid
        notation = self._written[1]
        return Look(
            card,
            grid.card_width,
            layout.uncovered(row).size(),
            is_fanned=grid.step < grid.card_width or grid.line < grid.card_height,
            caption=_caption(card, notation) if card and notation else "",
            mark=table_rows.mark(row),
            glow=self.lit.get(table_rows.identities[row]) if card else None,
        )

    def image(self, card: Card | None, width: int, ratio: float, is_fanned: bool = False) -> QImage:
        # A small card has its index in the middle, which a fan would cover.
        drawn = max(width, FULL_ART_WIDTH) if is_fanned else width
        ratio *= width / drawn
        colours = self._preferences.four_colours
        french = self._written[1] == "french"
        return cached_image(Print(card, drawn, ratio, colours, french, self._tag_shades))

    def card(self, painter: QPainter, look: Look, rect: QRect) -> None:
        """Paint a card in `rect`, which is of another size than the look's while it flies."""
        radius = rect.width() * CORNER
        shadow = rect.adjusted(0, 3, 5, 6) if look.is_lifted else rect.adjusted(-1, 1, 1, 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(0, 0, 0, 60))
        painter.drawRoundedRect(shadow, radius + 1, radius + 1)
        ratio = painter.device().devicePixelRatioF()
        painter.drawImage(rect, self.image(look.card, look.width, ratio, look.is_fanned))
        if look.mark is Mark.OUT:
            painter.setBrush(QColor(20, 40, 30, 150))
            painter.drawRoundedRect(rect, radius, radius)
        for colour in (look.glow and QColor(look.glow.value), look.is_selected and GOLD):
            if colour:
                painter.setPen(QPen(colour, 3))
                painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 60))
                painter.drawRoundedRect(QRectF(rect), radius, radius)
        if look.is_focused:
            painter.setPen(QPen(QColor("#0b57d0"), 2, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(rect).adjusted(2.5, 2.5, -2.5, -2.5), radius, radius)
        painter.setFont(self._font)
        if look.mark:
            self._label(painter, QRect(rect.topLeft(), look.uncovered), look.mark)
        if look.caption:
            below = QRect(rect.left() - 2, rect.bottom() + 3, rect.width() + 4, rect.height())
            painter.setPen(CHALK)
            painter.drawText(below, Qt.AlignmentFlag.AlignHCenter, look.caption)

    def _label(self, painter: QPainter, uncovered: QRect, mark: Mark) -> None:
        text = QFontMetrics(self._font)
        room = uncovered.width() - 2
        word = mark.value if text.horizontalAdvance(mark.value) + 4 <= room else mark.value[0]
        height = text.height() + 2
        width = min(room, text.horizontalAdvance(word) + 10)
        label = QRect(uncovered.left() + 2, uncovered.bottom() - height - 1, width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(GOLD if mark is Mark.HELD else CHALK)
        painter.drawRoundedRect(label, 3, 3)
        painter.setPen(QColor("black"))
        painter.drawText(label, Qt.AlignmentFlag.AlignCenter, word)

    def picture(self, table_rows: TableRows, caption: str) -> Job[QImage]:
        """Return a picture of the whole table. It paints only images, so any thread will do."""
        line = QFontMetrics(self._font).height()
        is_small = table_rows.rows <= _MOST_IN_SMALL_PICTURE
        room = _SMALL_PICTURE if is_small else _LARGE_PICTURE
        ratio = 2 if is_small else 1
        layout = self.lay_out(table_rows, room)
        area = QRect(0, 0, room.width(), layout.height + line + MARGIN)
        if area.height() * ratio > _MOST_PIXELS_HIGH:
            raise InputError("This table is too long for one picture; deal fewer hands.")
        image = QImage(area.size() * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._felt(painter, area)
            self.piles(painter, layout, 0, layout.height)
            painter.setPen(CHALK)
            painter.setFont(self._font)
            footer = area.adjusted(MARGIN, 0, -MARGIN, -MARGIN)
            painter.drawText(footer, Qt.AlignmentFlag.AlignBottom, caption)
            for row in range(table_rows.rows):
                yield Progress(row / table_rows.rows)
                self.card(painter, self.look(layout, row), layout.rect(row))
        return image
