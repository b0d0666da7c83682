"""A two-way table laid out in a rectangle and painted, for the window and for exports alike."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from deckgui.core.figures import Side, TwoWay
from deckgui.core.words import percent
from deckgui.ui.theme import Colours

Cell = tuple[int, int]

_TOTAL = "Total"
# Times the usual type, from the roomiest.
_SCALES = (2, 1.7, 1.4, 1.2, 1, 0.9, 0.8)
_SCROLLING_SCALE = 0.95
_LONGEST_HEADING = "three of a kind"
_HEADINGS_MEASURED = 40
_MOST_LABEL_LINES = 4
_DEEPEST_SHADE = 0.7
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _brief(chance: float) -> str:
    """Return a chance as a percentage in four characters."""
    if chance in (0, 1):
        return str(int(100 * chance))
    return "≈0" if chance < 0.0001 else f"{min(100 * chance, 99.9):.{1 + (chance < 0.01)}f}"


def _full(chance: float) -> str:
    if chance >= 0.01:
        return percent(chance)
    return f"{chance:.3%}" if chance >= 1e-5 else "<.001%" if chance else "0"


class Sheet:
    """A table's headings and margins, round as many of its cells as fit from `first`."""

    def __init__(self, table: TwoWay, area: QRectF, font: QFont) -> None:
        self.table = table
        self.first: Cell = (0, 0)
        self._area = area
        # The rows, and the columns, of totals.
        self._margins = 0 if table.texts else 1
        self._font = QFont(font)
        self._label_font = QFont(font)
        rows, columns = len(table.down.names), len(table.across.names)
        for scale in (*_SCALES, _SCROLLING_SCALE):
            self._font.setPointSizeF(font.pointSizeF() * scale)
            self._label_font.setPointSizeF(font.pointSizeF() * min(max(scale, 0.9), 1.2))
            self._measure()
            if self.shown == (rows, columns) and (scale <= 1 or self._is_roomy):
                break

    def _wrapped(self, label: str, length: float) -> list[str]:
        advance = QFontMetricsF(self._label_font).horizontalAdvance
        lines = [""]
        for word in label.split():
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and advance(longer) > length - 2 and len(lines) < _MOST_LABEL_LINES:
                lines.append(word)
            else:
                lines[-1] = longer
        return lines

    def _measure(self) -> None:
        table = self.table
        metrics = QFontMetricsF(self._font)
        advance = metrics.horizontalAdvance
        gap = metrics.height() / 3

        def widest(side: Side) -> float:
            names = (*side.names[:_HEADINGS_MEASURED], *side.names[-_HEADINGS_MEASURED:])
            return min(max(map(advance, names)), advance(_LONGEST_HEADING))

        self._label = QFontMetricsF(self._label_font).height() + 4
        self._side_lines = self._wrapped(table.down.label, self._area.height() - 2)
        side = self._label * len(self._side_lines)
        self._stub = max(widest(table.down), advance(_TOTAL)) + 2 * gap
        width = self._area.width() - side - self._stub - 2
        height = self._area.height() - self._label - 2
        rows, columns = len(table.down.names), len(table.across.names)
        figures = ("00.0", f"{table.deals:,}", *(f"{text} " for text in table.texts))
        narrowest = max(*map(advance, figures), widest(table.across)) + gap / 2
        margins = self._margins
        self._width = min(max(narrowest, width / (columns + margins)), narrowest + advance("0" * 8))
        self._height = min(
            max(metrics.height(), height / (rows + 1 + margins)), 2.2 * metrics.height()
        )
        self._is_roomy = self._width >= max(
            advance("00.00%") + 2 * gap, narrowest + gap * bool(table.texts)
        )
        self.shown = (
            max(1, min(rows, int(height / self._height + 1e-6) - 1 - margins)),
            max(1, min(columns, int(width / self._width + 1e-6) - margins)),
        )
        spare = max(0, width - (self.shown[1] + margins) * self._width)
        left = self._area.left() + spare / 2 + side + self._stub
        self._corner = QPointF(left, self._area.top() + self._label + self._height)

    def _figure(self, chance: float) -> str:
        if self.table.deals:
            return f"{round(chance * self.table.deals):,}"
        return _full(chance) if self._is_roomy else _brief(chance)

    def _box(self, down: int, across: int) -> QRectF:
        """Return a cell's rectangle, by its place among those shown; -1 is the headings."""
        top = self._corner.y() + down * self._height
        if across < 0:
            return QRectF(self._corner.x() - self._stub, top, self._stub, self._height)
        return QRectF(self._corner.x() + across * self._width, top, self._width, self._height)

    def boxes(self) -> Iterator[tuple[Cell, QRectF]]:
        for down in range(self.shown[0]):
            for across in range(self.shown[1]):
                yield (self.first[0] + down, self.first[1] + across), self._box(down, across)

    def paint(self, painter: QPainter, colours: Colours, outlines: dict[int, str]) -> None:
        """Paint the table, outlining some rows of the figures in the colours given."""
        table = self.table
        rows, columns = self.shown
        word = self._figure
        metrics = QFontMetricsF(self._font)
        painter.setFont(self._font)

        def write(box: QRectF, text: str, colour: str = colours.text, overhang: float = 0) -> None:
            painter.setPen(QColor(colour))
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width() + overhang)
            painter.drawText(box, _CENTRE | Qt.TextFlag.TextDontClip, text)

        def margin(box: QRectF, chance: float) -> None:
            painter.fillRect(box.adjusted(0.5, 0.5, -0.5, -0.5), QColor(colours.window))
            write(box, word(chance))

        largest = max(table.chances) or 1
        outlined = []
        for cell, box in self.boxes():
            row = table.cells.get(cell)
            if row is None:
                write(box, "–" if table.texts else "0", colours.muted)
                continue
            shade = QColor(colours.simulated)
            shade.setAlphaF(0.04 + _DEEPEST_SHADE * table.chances[row] / largest)
            painter.fillRect(box.adjusted(0.5, 0.5, -0.5, -0.5), shade)
            write(box, table.texts[row] if table.texts else word(table.chances[row]))
            outlined += [(box, outlines[row])] if row in outlines else []
        for at in range(rows):
            write(self._box(at, -1), table.down.names[self.first[0] + at], colours.muted)
        for at in range(columns):
            write(self._box(-1, at), table.across.names[self.first[1] + at], colours.muted)
        if self._margins:
            for at in range(rows):
                margin(self._box(at, columns), table.down.totals[self.first[0] + at])
            for at in range(columns):
                margin(self._box(rows, at), table.across.totals[self.first[1] + at])
            margin(self._box(rows, columns), 1)
            unit = "deals" if table.deals else "" if self._is_roomy else "%"
            write(self._box(-1, -1), unit, colours.muted)
            for box in (self._box(rows, -1), self._box(-1, columns)):
                write(box, _TOTAL, colours.muted, overhang=metrics.height())
        inside = self._box(0, 0).united(self._box(rows - 1, columns - 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QColor(colours.muted))
        painter.drawRect(inside)
        for box, colour in outlined:
            painter.setPen(QPen(QColor(colour), 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        self._paint_labels(painter, colours, inside)

    def _paint_labels(self, painter: QPainter, colours: Colours, inside: QRectF) -> None:
        area = self._area
        metrics = QFontMetricsF(self._label_font)

        def write(text: str, middle: float, start: float, length: float) -> None:
            """Write an axis's title as near the middle of the cells as the room allows."""
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, length - 2)
            width = metrics.horizontalAdvance(text) + 2
            left = max(start, min(middle - width / 2, start + length - width))
            painter.drawText(QRectF(left, 0, width, self._label), _CENTRE, text)

        painter.setFont(self._label_font)
        painter.setPen(QColor(colours.text))
        painter.save()
        painter.translate(0, area.top())
        write(self.table.across.label, inside.center().x(), area.left(), area.width())
        painter.translate(
            inside.left() - self._stub - self._label * len(self._side_lines), -area.top()
        )
        painter.rotate(-90)
        for line in self._side_lines:
            write(line, -inside.center().y(), -area.bottom(), area.height())
            painter.translate(0, self._label)
        painter.restore()
