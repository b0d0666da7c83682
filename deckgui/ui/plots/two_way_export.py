"""A two-way table as a page, under its question and its verdict."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPaintDevice, QPainter
from PySide6.QtWidgets import QApplication

from deckgui.core.figures import TwoWay
from deckgui.core.words import shortened
from deckgui.ui.plots.controller import Answer
from deckgui.ui.plots.two_way_sheet import Sheet
from deckgui.ui.theme import LIGHT

_MOST_ROWS = 100
_MOST_COLUMNS = 30
_ROW_HEIGHT = 22
_COLUMN_WIDTH = 60
_SHORT_HEADING = 6
_ROOM_FOR_WORDS = 300
_LONGEST_LINE = 400
_MARGIN = 18
_POINTS = 11


def page_size(table: TwoWay, least: QSize) -> QSize:
    widest = 2 if max(map(len, (*table.across.names, *table.texts))) > _SHORT_HEADING else 1
    width = (min(len(table.across.names), _MOST_COLUMNS) + 4) * _COLUMN_WIDTH * widest
    height = min(len(table.down.names), _MOST_ROWS) * _ROW_HEIGHT + _ROOM_FOR_WORDS
    return QSize(width, height).expandedTo(least)


def paint_page(table: TwoWay, answer: Answer, device: QPaintDevice, size: QSize) -> None:
    area = QRectF(0, 0, size.width(), size.height())
    font = QFont(QApplication.font())
    with QPainter(device) as painter:
        painter.fillRect(area, QColor(LIGHT.paper))
        area.adjust(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

        def write(text: str, points: int, colour: str) -> None:
            font.setPointSizeF(points)
            font.setBold(points > _POINTS)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            text = shortened(text, _LONGEST_LINE)
            area.setTop(painter.drawText(area, Qt.TextFlag.TextWordWrap, text).bottom() + 4)

        write(table.title, 14, LIGHT.text)
        write(f"{answer.dealt}  {table.caption}".strip(), _POINTS, LIGHT.muted)
        if answer.headline:  # Empty text has no rectangle to go on from.
            write(answer.headline, 20, LIGHT.text)
            write(answer.note, _POINTS, LIGHT.text)
        sheet = Sheet(table, area.adjusted(0, 6, 0, -_ROW_HEIGHT), font)
        sheet.paint(painter, LIGHT, {})
        rows, columns = len(table.down.names), len(table.across.names)
        if sheet.shown != (rows, columns):
            area.setTop(area.bottom() - _ROW_HEIGHT)
            part = f"{sheet.shown[0]:,} of {rows:,} rows and {sheet.shown[1]:,} of {columns:,}"
            totals = " The totals are of all." * (not table.texts)
            write(f"The first {part} columns.{totals}", _POINTS, LIGHT.muted)
