"""A handout, set on pages. It needs no widget, so a worker can do it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from deckgui.core.jobs import Job, Progress
from deckgui.odds.pins.handout import Exercise, Grid, Style, Words

# Lengths are in tenths of a point, since type comes in whole pixels.
_DOTS_AN_INCH = 720
_MARGIN_MM = 18
_FOOT = 260
_INDENT = 160
_ABOVE_A_PLOT = 70
_RULE = 240
_RULES = 4
_CELL_WIDTH = 900
_CELL_PADDING = 55
_MOST_COLUMNS = 5
_IN_A_CELL = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_GREY = "#555555"
# The type's size, whether it is bold, and the room above.
_LOOKS = {
    Style.HEADING: (190, True, 0),
    Style.TITLE: (125, True, 200),
    Style.TEXT: (105, False, 45),
    Style.ASIDE: (95, False, 45),
    Style.ANSWER: (110, True, 70),
    Style.FORMULA: (100, True, 45),
    Style.DETAIL: (95, False, 40),
}
_NAME_LINE = f"Name {'_' * 40}      Date {'_' * 16}"
_COUNTRY = QLocale.Country
_ON_LETTER = (
    _COUNTRY.UnitedStates,
    _COUNTRY.Canada,
    _COUNTRY.Mexico,
    _COUNTRY.Philippines,
    _COUNTRY.Chile,
    _COUNTRY.Colombia,
    _COUNTRY.Venezuela,
    _COUNTRY.PuertoRico,
)


@dataclass(frozen=True)
class _Strip:
    """What a page break cannot cut: a line of text, a plot, a row of cells or else a rule.

    A line lives only as long as its `layout`.
    """

    height: float
    line: QTextLine | None = None
    layout: QTextLayout | None = None
    style: Style = Style.TEXT
    picture: QImage | None = None
    cells: Sequence[str] = ()
    cell_width: float = 0
    # The gap above a grid is blank, and asks for room for the whole grid.
    leads: float = 0


def _font(family: str, style: Style) -> QFont:
    size, is_bold, _ = _LOOKS[style]
    font = QFont(family)
    font.setPixelSize(size)
    font.setBold(is_bold)
    return font


def _lines(words: Words, family: str, writer: QPdfWriter) -> Iterator[_Strip]:
    layout = QTextLayout("\u2028".join(words.text.splitlines()), _font(family, words.style), writer)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    indent = _INDENT * (words.style in (Style.FORMULA, Style.DETAIL))
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(writer.width() - indent)
        line.setPosition(QPointF(indent, 0))
    layout.endLayout()
    for at in range(layout.lineCount()):
        line = layout.lineAt(at)
        above = 0 if at else _LOOKS[words.style][2]
        yield _Strip(1.1 * line.height() + above, line=line, layout=layout, style=words.style)


def _rows(grid: Grid, family: str, writer: QPdfWriter) -> Iterator[_Strip]:
    """A wide grid goes on below, with its first column again."""
    metrics = QFontMetricsF(_font(family, Style.DETAIL), writer)
    columns = len(grid.rows[0]) - 1
    step = math.ceil(columns / math.ceil(columns / _MOST_COLUMNS))
    width = min(_CELL_WIDTH, writer.width() / (step + 1))
    for start in range(1, columns + 1, step):
        strips = []
        for row in grid.rows:
            cells = (row[0], *row[start : start + step])
            boxes = (metrics.boundingRect(QRectF(0, 0, width, 0), _IN_A_CELL, c) for c in cells)
            height = max(box.height() for box in boxes) + 2 * _CELL_PADDING
            strips.append(_Strip(height, style=Style.DETAIL, cells=cells, cell_width=width))
        yield _Strip(_ABOVE_A_PLOT, leads=sum(strip.height for strip in strips))
        yield from strips


def _paged(groups: Sequence[Sequence[_Strip]], room: float) -> list[list[_Strip]]:
    """A group is cut only if it is longer than a page. The heading is never left alone."""
    pages: list[list[_Strip]] = [[]]
    left = room
    for at, group in enumerate(groups):
        if at > 1 and left < sum(strip.height for strip in group) <= room:
            left = 0
        for place, strip in enumerate(group):
            needed = strip.height if place else sum(each.height for each in group[:3])
            if strip.height + strip.leads <= room:
                needed = max(needed, strip.height + strip.leads)
            if needed > left:
                pages.append([])
                left = room
            pages[-1].append(strip)
            left -= strip.height
    return pages


def _paint(painter: QPainter, strip: _Strip, top: float, width: int) -> None:
    bottom = top + strip.height
    if strip.line is not None:
        painter.setPen(QColor(_GREY if strip.style is Style.ASIDE else "black"))
        strip.line.draw(painter, QPointF(0, bottom - strip.line.height()))
    elif strip.picture is not None:
        painter.drawImage(
            QRectF(0, top + _ABOVE_A_PLOT, width, strip.height - _ABOVE_A_PLOT), strip.picture
        )
    elif strip.cells:
        painter.setPen(QPen(QColor("black"), 4))
        for at, text in enumerate(strip.cells):
            box = QRectF(at * strip.cell_width, top, strip.cell_width, strip.height)
            painter.drawRect(box)
            painter.drawText(box, _IN_A_CELL, text)
    elif not strip.leads:
        painter.setPen(QPen(QColor("#bbbbbb"), 4))
        painter.drawLine(QPointF(0, bottom), QPointF(width, bottom))


def handout_pdf(
    heading: str,
    exercises: Sequence[tuple[Exercise, QImage | None]],
    *,
    has_room_to_write: bool,
    family: str,
) -> Job[bytes]:
    yield Progress(0)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    sizes = QPageSize.PageSizeId
    writer.setPageSize(QPageSize(sizes.Letter if QLocale().territory() in _ON_LETTER else sizes.A4))
    writer.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    writer.setResolution(_DOTS_AN_INCH)
    writer.setTitle(heading)
    writer.setCreator("deckgui")
    width = writer.width()
    under = Words(Style.ASIDE, f"\n{_NAME_LINE}" if has_room_to_write else "With answers")
    opening = (Words(Style.HEADING, heading), under)
    groups = [[strip for words in opening for strip in _lines(words, family, writer)]]
    for exercise, picture in exercises:
        group: list[_Strip] = []
        for part in exercise.words:
            group += (
                _rows(part, family, writer)
                if isinstance(part, Grid)
                else _lines(part, family, writer)
            )
        if picture is not None:
            height = _ABOVE_A_PLOT + width * picture.height() / picture.width()
            group.append(_Strip(height, picture=picture))
        groups.append(group + [_Strip(_RULE)] * (_RULES * has_room_to_write))
    pages = _paged(groups, writer.height() - _FOOT)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages, 1):
            yield Progress(number / len(pages))
            if number > 1:
                writer.newPage()
            top = 0.0
            for strip in page:
                painter.setFont(_font(family, strip.style))
                _paint(painter, strip, top, width)
                top += strip.height
            painter.setFont(_font(family, Style.ASIDE))
            painter.setPen(QColor(_GREY))
            foot = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
            painter.drawText(
                QRectF(0, 0, width, writer.height()), foot, f"{number} of {len(pages)}"
            )
    return bytes(buffer.data().data())
