"""Card faces, drawn as vectors on a card of 100 × 140 units."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QRadialGradient,
    QTransform,
)
from PySide6.QtSvg import QSvgRenderer

from deckgui.core.about import resource
from deckgui.core.card_design import NO_SHADES, Shades
from deckgui.core.cards import DIAMONDS, FACE_NAMES, JOKERS, Card, CodedCard, PlayingCard
from deckgui.ui.cards.custom_face import draw_custom_face, draw_ribbons
from deckgui.ui.cards.suit_shapes import SHAPED_SUITS, suit_shape
from deckgui.ui.cards.text import card_font
from deckgui.ui.theme import CARD_INK, CARD_PAPER

ASPECT = 1.4
FULL_ART_WIDTH = 58
CORNER = 0.07
_BLACK = CARD_INK.name()
_RED = "#c41e2d"
_BLUE = "#1659b8"
_GREEN = "#14753a"
_NAVY = "#172d5c"
_GOLD = "#e9b63c"
_PLUM = "#6b3396"
_MORE_INKS = (_PLUM, "#b25400", "#0a7079", "#7a4a21", "#b01f75", "#4a5a9c")
_ROBES = {1: ("#2a7550", "#b8322f"), 2: ("#cf5b22", "#27579b"), 3: ("#c02433", "#2a4f8f")}
_OTHER_ROBES = ("#274b8f", "#b02a37")
# French packs mark the ace with a 1.
_FRENCH_INDICES = {"J": "V", "Q": "D", "K": "R", "A": "1"}

_TOP, _BOTTOM, _LEFT, _RIGHT = 27, 113, 32, 68
_CORNERS = [(x, y) for x in (_LEFT, _RIGHT) for y in (_TOP, _BOTTOM)]
_SIX = [*_CORNERS, (_LEFT, 70), (_RIGHT, 70)]
_EIGHT_AT_THE_SIDES = _CORNERS + [(x, y) for x in (_LEFT, _RIGHT) for y in (56, 84)]
_PIPS: dict[int, Sequence[tuple[float, float]]] = {
    2: [(50, _TOP), (50, _BOTTOM)],
    3: [(50, _TOP), (50, 70), (50, _BOTTOM)],
    4: _CORNERS,
    5: [*_CORNERS, (50, 70)],
    6: _SIX,
    7: [*_SIX, (50, 49)],
    8: [*_SIX, (50, 49), (50, 91)],
    9: [*_EIGHT_AT_THE_SIDES, (50, 70)],
    10: [*_EIGHT_AT_THE_SIDES, (50, 41.5), (50, 98.5)],
}


def card_image(
    card: Card,
    width: int,
    pixel_ratio: float,
    four_colours: bool,
    *,
    french: bool = False,
    taken: Shades = NO_SHADES,
) -> QImage:
    """Return a card's face. `taken` are the shades of the deck's tags."""
    image = _blank(width, pixel_ratio)
    with _card_painter(image, width) as painter:
        if isinstance(card, CodedCard):
            face = _CodedFace(painter, card, four_colours=four_colours, french=french)
            face.draw_full() if width >= FULL_ART_WIDTH else face.draw_compact()
            draw_ribbons(painter, card, width)
        else:
            draw_custom_face(painter, card, width, is_compact=width < FULL_ART_WIDTH, taken=taken)
    return image


def back_image(width: int, pixel_ratio: float) -> QImage:
    """Return a card's back: a gold rosette on a navy lattice, the same either way up."""
    image = _blank(width, pixel_ratio)
    with _card_painter(image, width) as painter:
        painter.translate(50, 70)
        field = QRectF(-45, -65, 90, 130)
        glow = QRadialGradient(0, 0, 80)
        glow.setStops([(0, QColor("#2f5ca8")), (1, QColor(_NAVY))])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(glow)
        painter.drawRoundedRect(field, 4, 4)

        hairline = max(0.6, 70 / width)
        frame = field.adjusted(4, 4, -4, -4)
        step = 10 if width >= FULL_ART_WIDTH else 20
        painter.setClipRect(frame)
        painter.setPen(QPen(QColor(255, 255, 255, 56), hairline))
        for x in range(-120, 121, step):
            painter.drawLine(x - 44, -66, x + 44, 66)
            painter.drawLine(x + 44, -66, x - 44, 66)
        painter.setClipping(False)

        painter.setPen(QPen(QColor(_GOLD), 1.4 * hairline))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(frame, 2, 2)
        painter.setBrush(QColor(_NAVY))
        painter.drawEllipse(QPointF(), 25, 25)
        for place in range(8):
            painter.save()
            painter.rotate(45 * place)
            painter.translate(0, -12)
            painter.scale(*((6, 13) if place % 2 else (10, 20)))
            painter.fillPath(suit_shape(DIAMONDS)[0], QColor("#fbf3dc" if place % 2 else _GOLD))
            painter.restore()
    return image


def _blank(width: int, pixel_ratio: float) -> QImage:
    image = QImage(
        round(width * pixel_ratio),
        round(round(width * ASPECT) * pixel_ratio),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


@contextmanager
def _card_painter(image: QImage, width: int) -> Iterator[QPainter]:
    """Yield a painter in card units, on white stock with rounded corners."""
    with QPainter(image) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )
        painter.scale(width / 100, width / 100)
        edge = 50 / width
        painter.setPen(QPen(QColor("#9a9a90"), 2 * edge))
        painter.setBrush(CARD_PAPER)
        outline = QRectF(0, 0, 100, 140).adjusted(edge, edge, -edge, -edge)
        painter.drawRoundedRect(outline, 100 * CORNER, 100 * CORNER)
        yield painter


@cache
def _figure(name: str, robes: tuple[str, str]) -> bytes:
    drawing = resource(f"courts/{name}.svg").read_text()
    return drawing.replace("#aa0000", robes[0]).replace("#0000aa", robes[1]).encode()


@lru_cache(maxsize=512)
def _lettering(text: str) -> tuple[QPainterPath, float]:
    """Return outlines centred on the origin, with capitals one unit high, and their width."""
    font = card_font(100, bold=True)
    path = QPainterPath()
    path.addText(0, 0, font, text)
    capital = QFontMetricsF(font).capHeight() or 70
    box = path.boundingRect()
    path.translate(-box.center().x(), capital / 2)
    return QTransform.fromScale(1 / capital, 1 / capital).map(path), box.width() / capital


class _CodedFace:
    def __init__(
        self, painter: QPainter, card: CodedCard, *, four_colours: bool, french: bool
    ) -> None:
        self._painter = painter
        self._card = card
        inks = {1: _GREEN, 2: _BLUE} if four_colours else {1: _BLACK, 2: _RED}
        inks |= {3: _RED, 4: _BLACK, JOKERS: _PLUM}
        self._ink = QColor(inks.get(card.suit) or _MORE_INKS[(card.suit - 5) % len(_MORE_INKS)])
        self._playing = isinstance(card, PlayingCard)
        self._corner = card.corner if isinstance(card, PlayingCard) else str(card.rank)
        self._index = _FRENCH_INDICES.get(self._corner, self._corner) if french else self._corner
        self._jester = self._playing and card.rank == 0

    def _write(
        self, text: str, x: float, y: float, height: float, room: float, ink: QColor
    ) -> None:
        path, width = _lettering(text)
        across = min(height, room / width) if width else height
        self._painter.save()
        self._painter.translate(x, y)
        self._painter.scale(across, min(height, across * 1.6))
        self._painter.fillPath(path, ink)
        self._painter.restore()

    def _pip(self, x: float, y: float, size: float, turned: bool = False) -> None:
        suit = self._card.suit or 5
        self._painter.save()
        self._painter.translate(x, y)
        self._painter.scale(size, -size if turned else size)
        for part in suit_shape(suit):
            self._painter.fillPath(part, self._ink)
        self._painter.restore()
        if suit > SHAPED_SUITS:
            self._write(str(suit), x, y, size * 0.5, size * 0.86, QColor("white"))

    def draw_compact(self) -> None:
        index = self._card.name[:2].upper().replace("JO", "JK") if self._jester else self._index
        self._write(index, 50, 35, 40, 80, self._ink)
        self._pip(50, 98, 56)

    def draw_full(self) -> None:
        card = self._card
        painter = self._painter
        figure = "joker" if self._jester else FACE_NAMES.get(self._corner, "").lower()
        figure = "" if figure == "ace" else figure
        frame = QRectF(21, 14, 58, 112)
        half = QSvgRenderer()
        if figure:
            half.load(_figure(figure, _ROBES.get(card.suit, _OTHER_ROBES)))
            painter.fillRect(frame, QColor("#fbf3dc"))
        for _ in range(2):
            self._draw_corner()
            if figure:
                half.render(painter, QRectF(21, 14, 58, 56.2))
                if not self._jester:
                    self._pip(29, 25, 12)
            painter.translate(100, 140)
            painter.rotate(180)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(self._ink, 0.8))
        if figure:
            painter.fillRect(QRectF(21, 68, 58, 4), QColor(_GOLD))
            painter.drawRect(frame)
        elif self._corner in ("A", "1") and not (self._playing and card.suit == 5):
            self._pip(50, 70, 54 if card.suit == 4 else 42)
        elif card.rank in _PIPS and card.suit <= (4 if self._playing else SHAPED_SUITS):
            for x, y in _PIPS[card.rank]:
                self._pip(x, y, 21 if card.rank < 9 else 19, turned=y > 70)
        else:
            painter.drawRoundedRect(frame.adjusted(1, 0, -1, 0), 4, 4)
            self._pip(50, 33, 22)
            self._write(self._index, 50, 70, 26, 48, self._ink)
            self._pip(50, 107, 22, turned=True)

    def _draw_corner(self) -> None:
        if self._jester:
            for place, letter in enumerate(self._card.name.upper()):
                self._write(letter, 11, 12 + 11.5 * place, 9, 12, self._ink)
        else:
            self._write(self._index, 11.5, 15, 15, 17, self._ink)
            self._pip(11.5, 34, 14)
