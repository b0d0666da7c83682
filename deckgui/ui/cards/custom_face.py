"""The face of a custom card, and the tags on a playing card, in units of 100 × 140.

A plate at the foot is as tall as its words need, and the picture takes the rest. The badge, the
colour and the start of the name are at the left, where they show in an overlapping hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF

from deckgui.core.card_design import Shades, design_of, shown_tags
from deckgui.core.cards import Card
from deckgui.core.colours import steady_colour
from deckgui.ui.cards.emblems import emblem
from deckgui.ui.cards.suit_shapes import suit_shape
from deckgui.ui.cards.text import LEADING, NARROWEST, advance, first_lines, fitted, wrapped, write
from deckgui.ui.theme import CARD_PAPER

_PANEL = QRectF(3, 3, 94, 134)
_PLATE_LEFT = 5.5
_PLATE_FOOT = 134.5
_TALLEST_PLATE = 88
_PADDING = 3
_TEXT_LEFT = _PLATE_LEFT + _PADDING
_TEXT_WIDTH = 100 - 2 * _TEXT_LEFT
_GAP = 1.8
_RULES_TEXT_WIDTH = 140  # In pixels. On a narrower card a sentence cannot be read.
_RIBBON_WIDTH = 78  # Clear of the index in the lower corner.
_MOST_RIBBONS = 2
_INK = QColor("#17181d")
_SLATE = QColor("#3a3c46")  # Beside several colours, it favours none.


@dataclass(frozen=True, slots=True)
class _Pill:
    text: str
    width: float
    is_tag: bool


def draw_custom_face(
    painter: QPainter, card: Card, width: int, *, is_compact: bool, taken: Shades
) -> None:
    _CustomFace(painter, card, width, is_compact=is_compact, taken=taken).draw()


def draw_ribbons(painter: QPainter, card: Card, width: int) -> None:
    tags = shown_tags(card)
    if not tags:
        return
    size = _small_size(width)
    height = 1.4 * size
    rows = _rows(tags, (), size=size, room=_RIBBON_WIDTH - 7, count=_MOST_RIBBONS)
    colour = QColor(steady_colour(tags[0]))
    for place, row in enumerate(rows):
        top = 134 - (len(rows) - place) * (height + 1)
        text = " · ".join(pill.text for pill in row)
        end = min(_RIBBON_WIDTH, advance(text) * size + 12)
        outline = ((0, 0), (end, 0), (end - 4, height / 2), (end, height), (0, height))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon(QPolygonF([QPointF(x, top + y) for x, y in outline]))
        write(painter, text, QRectF(4, top, end - 10, height), size=size, ink=CARD_PAPER)


def _small_size(width: int) -> int:
    """Return the size of small type, which is larger in proportion on a small card."""
    return min(13, round(4.6 + 500 / width))


def _mixed(colour: QColor, other: QColor, share: float) -> QColor:
    def mix(own: int, others: int) -> int:
        return round(own + share * (others - own))

    return QColor(
        mix(colour.red(), other.red()),
        mix(colour.green(), other.green()),
        mix(colour.blue(), other.blue()),
    )


def _is_light(colour: QColor) -> bool:
    """Whether dark letters stand out better on it than white ones."""
    red, green, blue = (part**2.2 for part in (colour.redF(), colour.greenF(), colour.blueF()))
    return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.21)


def _faded(colour: QColor, alpha: int) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)


def _rows(
    tags: Sequence[str], stats: Sequence[str], *, size: int, room: float, count: int
) -> list[list[_Pill]]:
    """Return up to `count` rows of whole tags, then stats. Tags with no room are counted: `+2`."""

    def pill(text: str, *, is_tag: bool) -> _Pill:
        width = size * (0.9 * advance(text, is_tag) + 0.6)
        return _Pill(text, min(room, width), is_tag)

    def fits(row: list[_Pill], more: _Pill, stretch: float = 1) -> bool:
        return sum(each.width + _GAP for each in row) + more.width <= room * stretch

    rows: list[list[_Pill]] = [[]]
    for place, text in enumerate((*tags, *stats)):
        new = pill(text, is_tag=place < len(tags))
        if fits(rows[-1], new, 1.08):
            rows[-1].append(new)
        elif len(rows) < count:
            rows.append([new])
        else:
            if new.is_tag:
                left = len(tags) - place
                while rows[-1][1:] and not fits(rows[-1], pill(f"+{left}", is_tag=False), 1.15):
                    rows[-1].pop()
                    left += 1
                rows[-1].append(pill(f"+{left}", is_tag=False))
            break
    return rows if rows[0] and count else []


@cache
def _rays() -> QPainterPath:
    path = QPainterPath()
    for angle in range(0, 360, 24):
        path.moveTo(0, 0)
        path.arcTo(QRectF(-130, -130, 260, 260), angle + 12, 12)
    return path


class _CustomFace:
    def __init__(
        self, painter: QPainter, card: Card, width: int, *, is_compact: bool, taken: Shades
    ) -> None:
        self._painter = painter
        self._design = design_of(card, taken)
        self._colours = [QColor(colour) for colour in self._design.colours]
        self._main = self._colours[0] if len(self._colours) == 1 else _SLATE
        self._deep = _mixed(self._main, _INK, 0.72 if _is_light(self._main) else 0.3)
        self._small = small = _small_size(width)
        self._badge_size = small + 5

        title = QRectF(0, 0, _TEXT_WIDTH, 58 if is_compact else 3.4 * small + 6)
        self._title_size, self._title = fitted(
            card.name, title, largest=22 if is_compact else small + 5, smallest=round(0.75 * small)
        )
        self._height = 2 * _PADDING + len(self._title) * self._title_size * LEADING
        self._row_height = 1.3 * small + _GAP
        count = 0 if is_compact else int((_TALLEST_PLATE - self._height) / self._row_height)
        self._rows = _rows(
            self._design.tags, self._design.stats, size=small, room=_TEXT_WIDTH, count=count
        )
        self._height += len(self._rows) * self._row_height
        self._text: list[str] = []
        self._text_size = small - 1
        if width >= _RULES_TEXT_WIDTH:
            lines = wrapped(self._design.text, _TEXT_WIDTH / self._text_size, bold=False)
            count = int((_TALLEST_PLATE - self._height - _GAP) / self._text_size / LEADING)
            self._text = first_lines(lines, max(0, count))
            self._height += len(self._text) * self._text_size * LEADING + _GAP * bool(self._text)

    def draw(self) -> None:
        plate = QRectF(_PLATE_LEFT, _PLATE_FOOT - self._height, 100 - 2 * _PLATE_LEFT, self._height)
        self._draw_picture(foot=plate.top())
        self._fill(
            plate, _mixed(self._main, CARD_PAPER, 0.9), radius=3, edge=_faded(self._deep, 110)
        )
        self._draw_words(top=plate.top() + _PADDING)
        if self._design.badge:
            self._draw_badge()

    def _fill(
        self, box: QRectF, brush: QColor | QBrush, *, radius: float, edge: QColor | None = None
    ) -> None:
        self._painter.setPen(QPen(edge, 0.7) if edge else QPen(Qt.PenStyle.NoPen))
        self._painter.setBrush(brush)
        self._painter.drawRoundedRect(box, radius, radius)

    def _ground(self) -> QBrush:
        """Return the background: several colours side by side, or one that deepens downwards."""
        count = len(self._colours)
        if count == 1:
            wash = QLinearGradient(0, 0, 0, 140)
            wash.setStops([(0, self._main), (1, _mixed(self._main, _INK, 0.16))])
            return QBrush(wash)
        wash = QLinearGradient(0, 30, 100, 62)
        for place, colour in enumerate(self._colours):
            wash.setColorAt((place + 0.12) / count, colour)
            wash.setColorAt((place + 0.88) / count, colour)
        return QBrush(wash)

    def _medallion(self, *, foot: float) -> tuple[QPointF, float]:
        """Return the medallion's centre and radius. It moves and shrinks to clear the badge."""
        middle = (_PANEL.top() + foot) / 2
        radius = min(34, foot - middle - 4)
        if not self._design.badge:
            return QPointF(50, middle), radius
        badge = self._badge_box()
        end = badge.height() / 2
        middle = foot - 4 - radius if radius < 34 else middle + min(4, foot - middle - 38)
        drop = middle - badge.center().y()
        while True:
            x = max(50, badge.right() - end + sqrt(max(0, (radius + end + 1) ** 2 - drop**2)))
            if x + radius <= 93:
                return QPointF(x, middle), radius
            radius -= 1

    def _draw_picture(self, *, foot: float) -> None:
        painter = self._painter
        design = self._design
        self._fill(_PANEL, self._ground(), radius=4.5, edge=_faded(self._deep, 130))
        centre, radius = self._medallion(foot=foot)
        is_light = _is_light(self._main)
        painter.save()
        painter.setClipRect(QRectF(5.5, 5.5, 89, foot - 4))
        painter.translate(centre)
        painter.fillPath(_rays(), _faded(self._deep, 14) if is_light else _faded(CARD_PAPER, 20))
        disc = QRectF(-radius, -radius, 2 * radius, 2 * radius)
        ink = self._deep if is_light else _mixed(self._main, CARD_PAPER, 0.93)
        has_figure = bool(design.figure or design.suit)
        ground = CARD_PAPER if has_figure else _faded(CARD_PAPER, 90) if is_light else self._deep
        self._fill(disc, ground, radius=radius, edge=ink)
        shade = self._deep if is_light else self._main
        if design.suit:
            painter.scale(1.2 * radius, 1.2 * radius)
            for part in suit_shape(design.suit):
                painter.fillPath(part, shade)
        elif design.figure:
            room = disc.adjusted(0.24 * radius, 0, -0.24 * radius, 0)
            size = round(room.width() / max(1.12, NARROWEST * advance(design.figure)))
            write(painter, design.figure, room, size=max(1, size), ink=shade, centred=True)
        else:
            painter.scale(0.86 * radius, 0.86 * radius)
            faint, strong = emblem(design.motif)
            painter.fillPath(faint, _faded(ink, 120))
            painter.fillPath(strong, ink)
        painter.restore()

    def _badge_box(self) -> QRectF:
        height = 1.4 * self._badge_size
        width = self._badge_size * (0.85 * advance(self._design.badge) + 0.45)
        return QRectF(4.5, 4.5, min(48, max(height, width)), height)

    def _draw_badge(self) -> None:
        size = self._badge_size
        box = self._badge_box()
        self._fill(box, CARD_PAPER, radius=box.height() / 2, edge=self._deep)
        room = box.adjusted(0.2 * size, 0, -0.2 * size, 0)
        write(self._painter, self._design.badge, room, size=size, ink=_INK, centred=True)

    def _draw_words(self, *, top: float) -> None:
        top = self._draw_lines(self._title, top=top, size=self._title_size, bold=True)
        for row in self._rows:
            self._draw_row(row, top=top + _GAP)
            top += self._row_height
        self._draw_lines(self._text, top=top + _GAP, size=self._text_size, bold=False)

    def _draw_lines(self, lines: list[str], *, top: float, size: int, bold: bool) -> float:
        for line in lines:
            box = QRectF(_TEXT_LEFT, top, _TEXT_WIDTH, size * LEADING)
            write(self._painter, line, box, size=size, ink=_INK, bold=bold)
            top = box.bottom()
        return top

    def _draw_row(self, row: list[_Pill], *, top: float) -> None:
        size = self._small
        squeeze = min(1, (_TEXT_WIDTH - _GAP * (len(row) - 1)) / sum(pill.width for pill in row))
        left = _TEXT_LEFT
        for pill in row:
            box = QRectF(left, top, pill.width * squeeze, self._row_height - _GAP)
            left = box.right() + _GAP
            ground = self._deep if pill.is_tag else _faded(self._deep, 36)
            self._fill(box, ground, radius=0.35 * size)
            room = box.adjusted(0.25 * size, 0, -0.25 * size, 0)
            ink = CARD_PAPER if pill.is_tag else _INK
            write(
                self._painter, pill.text, room, size=size, ink=ink, bold=pill.is_tag, centred=True
            )
