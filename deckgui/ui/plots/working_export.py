"""A working's diagrams as a page, under its question and its formula."""

import math

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintDevice, QPainter
from PySide6.QtWidgets import QApplication

from deckgui.odds.report.working.formula import Working, typeset
from deckgui.ui.plots.controller import Answer
from deckgui.ui.plots.diagrams import Drawing
from deckgui.ui.theme import LIGHT

_WIDTH = 924
_ROOM = 450
_MARGIN = 18
_PIXELS = 17
_WRAPPED = Qt.TextFlag.TextWordWrap.value


def _font(*, is_bold: bool) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(_PIXELS)
    font.setBold(is_bold)
    return font


class WorkingPage:
    def __init__(self, working: Working, answer: Answer) -> None:
        formula = f"{typeset(working.formula)} {working.equals}" if working.formula else ""
        title = answer.reading or (answer.plot.title if answer.plot else "")
        words = ((title, True), (answer.dealt, False), (f"{working.about} {formula}".strip(), True))
        self._words: list[tuple[str, QFont, QRectF]] = []
        top = float(_MARGIN)
        for text, is_bold in words:
            font, box = _font(is_bold=is_bold), QRectF(_MARGIN, top, _WIDTH, 0)
            if text:
                box.setHeight(QFontMetricsF(font).boundingRect(box, _WRAPPED, text).height() + 4)
                self._words.append((text, font, box))
                top = box.bottom()
        self._top = top + _MARGIN / 2
        font = _font(is_bold=False)
        self._drawings = [Drawing(each, font, _WIDTH, LIGHT, _ROOM) for each in working.diagrams]
        height = self._top + sum(drawing.height + _MARGIN for drawing in self._drawings)
        self.size = QSize(_WIDTH + 2 * _MARGIN, math.ceil(height))

    def paint(self, device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.fillRect(0, 0, self.size.width(), self.size.height(), QColor(LIGHT.paper))
            painter.setPen(QColor(LIGHT.text))
            for text, font, box in self._words:
                painter.setFont(font)
                painter.drawText(box, _WRAPPED, text)
            painter.translate(_MARGIN, self._top)
            for drawing in self._drawings:
                drawing.paint(painter)
                painter.translate(0, drawing.height + _MARGIN)
