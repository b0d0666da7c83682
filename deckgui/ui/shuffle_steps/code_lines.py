"""Lines of code or of values, as large as fits, with some of them lit."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from deckgui.ui.table.painter import GOLD

_PADDING = 6
_LEADING = 1.12
_LARGEST_TYPE = 1.7


class CodeLines(QWidget):
    """Lines of text, with room kept for `columns` characters so that the type stays one size."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.lines: Sequence[str] = ()
        self.lit: Collection[int] = ()
        self.columns = 1

    def show_lines(self, lines: Sequence[str], lit: Collection[int] = ()) -> None:
        self.lines = lines
        self.lit = lit
        self.setAccessibleDescription("\n".join([lines[at] for at in lit] or lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        text = QFontMetricsF(font)
        scale = min(
            _LARGEST_TYPE,
            room.width() / (text.horizontalAdvance("0") * (self.columns + 1)),
            room.height() / (text.height() * _LEADING * max(1, len(self.lines))),
        )
        font.setPointSizeF(max(1, font.pointSizeF() * scale))
        height = text.height() * _LEADING * scale
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().mid().color())
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setFont(font)
            for at, line in enumerate(self.lines):
                box = QRectF(room.left(), room.top() + at * height, room.width(), height)
                if at in self.lit:
                    painter.fillRect(box.adjusted(1 - _PADDING, 0, _PADDING - 1, 0.5), GOLD)
                painter.setPen(QColor("black") if at in self.lit else self.palette().text().color())
                shown = painter.fontMetrics().elidedText(
                    line, Qt.TextElideMode.ElideRight, round(box.width()) + _PADDING
                )
                painter.drawText(
                    box.adjusted(0, 0, _PADDING, 0), Qt.AlignmentFlag.AlignVCenter, shown
                )
