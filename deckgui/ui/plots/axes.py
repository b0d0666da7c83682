"""Axes that keep the labels which pyqtgraph's own would drop."""

import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

MOST_LABEL_LINES = 3


class GridAxis(pg.AxisItem):  # type: ignore[misc]
    """An axis with a grid, which keeps a label that reaches past the plot, as 0 does."""

    def boundingRect(self) -> QRectF:
        return QRectF(super().boundingRect()).adjusted(0, -15, 0, 15)


class CategoryAxis(pg.AxisItem):  # type: ignore[misc]
    """An axis whose colliding labels wrap and then stand on end, where pyqtgraph drops them."""

    categories: Sequence[str] | None = None
    upright = False

    def drawPicture(self, painter: QPainter, axis: Any, ticks: Any, texts: Any) -> None:
        if self.categories is None:
            super().drawPicture(painter, axis, ticks, texts)
            return
        super().drawPicture(painter, axis, [], [])
        painter.setPen(self.textPen())
        painter.setFont(self.style["tickFont"])
        room = self.width() / len(self.categories)
        line = painter.fontMetrics().height()
        for at in range(
            0, len(self.categories), math.ceil(0.68 * line / room) if self.upright else 1
        ):
            painter.save()
            painter.translate((at + 0.5) * room, 4)
            if self.upright:
                painter.rotate(-90)
                box = QRectF(-self.height(), -line / 2, self.height(), line)
                name = painter.fontMetrics().elidedText(
                    self.categories[at], Qt.TextElideMode.ElideMiddle, int(self.height()) - 6
                )
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, name)
            else:
                flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
                box = QRectF(-room / 2, 0, room, MOST_LABEL_LINES * line)
                painter.drawText(box, flags, self.categories[at])
            painter.restore()
