"""Plain text fitted to a card. Sizes are in card units, and a line is placed by its middle."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

LEADING = 1.16
# Letters may be narrowed this much before they are made smaller.
NARROWEST = 0.82
_MEASURED_AT = 100
_MOST_CHARACTERS = 400
# Chinese and Japanese may break after any character; other text after a space or a hyphen.
_IDEOGRAPHS = "\u3000-\u30ff\u3400-\u9fff"
_PIECE = re.compile(rf"(?:[{_IDEOGRAPHS}]|-*[^\s{_IDEOGRAPHS}-]+-*|-+) ?")


def card_font(pixels: int, *, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(maxsize=4096)
def advance(text: str, bold: bool = True) -> float:
    """Return the width of a text of size 1."""
    return QFontMetricsF(card_font(_MEASURED_AT, bold=bold)).horizontalAdvance(text) / _MEASURED_AT


def wrapped(text: str, room: float, *, bold: bool = True) -> list[str]:
    """Return lines of whole words at size 1. Only a lone word can be wider than the room."""
    lines: list[str] = []
    used = 0.0
    for piece in _PIECE.findall(" ".join(text[:_MOST_CHARACTERS].split())):
        if not lines or used + advance(piece.rstrip(), bold) > room:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += advance(piece, bold)
    return [line.rstrip() for line in lines]


def first_lines(lines: list[str], count: int) -> list[str]:
    return lines if len(lines) <= count else [*lines[: count - 1], f"{lines[count - 1]}…"][:count]


def fitted(text: str, box: QRectF, *, largest: int, smallest: int) -> tuple[int, list[str]]:
    """Return the largest size at which whole words fit the box, and the lines at that size."""
    for size in range(largest, smallest - 1, -1):
        room = box.width() / size / NARROWEST
        lines = wrapped(text, room)
        count = int(box.height() / size / LEADING)
        if len(lines) <= count and all(advance(line) <= room for line in lines):
            break
    return size, first_lines(lines, count)


def write(
    painter: QPainter,
    text: str,
    box: QRectF,
    *,
    size: int,
    ink: QColor,
    bold: bool = True,
    centred: bool = False,
) -> None:
    """Draw one line, narrowed to fit the box, and cut short only if that would be unreadable."""
    widest = box.width() / size / 0.55
    if advance(text, bold) > widest:
        metrics = QFontMetricsF(card_font(_MEASURED_AT, bold=bold))
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, widest * _MEASURED_AT)
    width = advance(text, bold) * size
    shown = min(width, box.width())
    painter.save()
    painter.translate(box.center().x() - shown / 2 if centred else box.left(), box.center().y())
    painter.scale(shown / width if width else 1, 1)
    painter.setFont(card_font(size, bold=bold))
    painter.setPen(ink)
    painter.drawText(QPointF(0, 0.35 * size), text)
    painter.restore()
