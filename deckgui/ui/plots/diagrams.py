"""Drawing a tree diagram or a list of outcomes. It needs no widget, so a worker can do it too."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen

from deckgui.core.diagrams import Diagram, Listing, Mark, Tree
from deckgui.ui.theme import Colours

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_WRAPPED = Qt.TextFlag.TextWordWrap.value
# In lines of type.
_ROW = 1.3
_MOST_ROW = 2.4
_GAP = 0.4
_LEAST_FORK = 1.5
_MOST_FORK = 3.5
_TINT = 0.2


class Drawing:
    """A diagram laid out for a width. One that cannot be so narrow is scaled down to fit.

    A small tree spreads out to use a height of `room`.
    """

    def __init__(
        self, diagram: Diagram, font: QFont, width: float, colours: Colours, room: float = 0
    ) -> None:
        self._font = font
        self._metrics = QFontMetricsF(font)
        self._line = self._metrics.height()
        self._colours = colours
        self._strokes: list[Callable[[QPainter], None]] = []
        self._bands: list[tuple[float, float, int | None]] = []
        self._scale = 1.0
        self._width = max(width, self._line)
        box = QRectF(0, 0, self._width, 0)
        box.setHeight(self._metrics.boundingRect(box, _WRAPPED, diagram.caption).height())
        self._caption = partial(_write, diagram.caption, box, colours.text, _WRAPPED)
        self._top = box.height() + _GAP * self._line
        bottom = self._tree(diagram, room) if isinstance(diagram, Tree) else self._listing(diagram)
        self.height = math.ceil(self._top + bottom * self._scale) + 1

    @property
    def is_shrunk(self) -> bool:
        return self._scale < 1

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        self._caption(painter)
        painter.translate(0, self._top)
        painter.scale(self._scale, self._scale)
        for stroke in self._strokes:
            stroke(painter)
        painter.restore()

    def row_at(self, y: float) -> int | None:
        """Return the row in the answer's figures of the path or group at this height."""
        y = (y - self._top) / self._scale
        return next((row for top, bottom, row in self._bands if top <= y < bottom), None)

    def _fit(self, least_width: float) -> float:
        """Settle the scale, and return the width that there then is."""
        self._scale = min(1, self._width / least_width)
        return self._width / self._scale

    def _tree(self, tree: Tree, room: float) -> float:
        line, gap, row = self._line, _GAP * self._line, _ROW * self._line
        forks = list(tree.forks())
        stages = [[f for f in forks if len(f[0]) == n + 1] for n in range(len(tree.stages))]
        product = self._widest("chance", *(path.chance for path in tree.paths)) + 2 * gap
        reduced = self._widest(*(path.reduced for path in tree.paths))
        outcome = self._widest(*(path.end.outcome + path.end.tick for path in tree.paths)) + 2 * gap
        # Each stage has a column of chances, and then one of kinds.
        chances = [self._widest(*(way[-1].chance for way, _ in s)) + gap for s in stages]
        kinds = [self._widest(*(way[-1].kind for way, _ in s)) + 1.5 * gap for s in stages]
        ends = product + reduced + outcome + 2
        if sum(chances) + sum(kinds) + ends + len(stages) * _LEAST_FORK * line > self._width:
            for n, stage in enumerate(stages):  # A chance goes over its kind, where there is room.
                if all(len(rows) > 1 for _, rows in stage):
                    chances[n], kinds[n] = 0, max(kinds[n], chances[n])
        for n, heading in enumerate(tree.stages):
            kinds[n] = max(kinds[n], self._widest(heading) - chances[n])
        fixed = sum(chances) + sum(kinds) + ends
        width = self._fit(fixed + len(stages) * _LEAST_FORK * line)
        fork = min(_MOST_FORK * line, (width - fixed) / len(stages))
        starts = [1 + n * fork + sum(chances[:n]) + sum(kinds[:n]) for n in range(len(stages) + 1)]
        muted = self._colours.muted
        for start, heading in zip(starts, tree.stages, strict=False):
            self._write(heading, QRectF(start + fork, 0, width, line), muted)
        self._write("chance", QRectF(starts[-1], 0, product, line), muted, _RIGHT)
        top = line + (gap / 2 if all(chances) else 1.5 * gap)
        chip = row - 2
        row = min(max(row, (room - self._top - top) / len(tree.paths)), _MOST_ROW * line)

        def middle(rows: range) -> float:
            return top + row * (rows.start + rows.stop) / 2

        nodes: dict[object, QPointF] = {(): QPointF(1, middle(range(len(tree.paths))))}
        for way, rows in forks:
            n, y = len(way) - 1, middle(rows)
            marks = {tree.paths[at].end.mark for at in rows}
            mark = next(m for m in (Mark.COUNTS, Mark.PLAIN, Mark.RULED_OUT) if m in marks)
            level = starts[n] + fork
            kind = QRectF(level + chances[n], y - chip / 2, kinds[n], chip)
            chance = QRectF(level, kind.top(), chances[n], kind.height())
            if not chances[n]:
                chance = QRectF(level, kind.top() - line, kinds[n], line)
            # A branch stops short of its chance, so that no line crosses a figure.
            branch = QLineF(nodes[way[:-1]], QPointF(level, y))
            self._strokes.append(partial(_join, branch, self._pen(mark)))
            self._write(way[-1].chance, chance, self._ink(mark), _CENTRE)
            self._chip(way[-1].kind, kind, mark)
            nodes[way] = QPointF(kind.right(), y)
        for at, path in enumerate(tree.paths):
            ink = self._ink(path.end.mark)
            box = QRectF(starts[-1], top + at * row, product, row)
            self._write(path.chance, box, ink, _RIGHT)
            box = QRectF(box.right(), box.top(), reduced, row)
            self._write(path.reduced, box, ink)
            box = QRectF(box.right() + 2 * gap, box.top(), outcome, row)
            self._write(path.end.outcome + path.end.tick, box, ink)
            self._bands.append((box.top(), box.bottom(), path.end.row))
        return top + row * len(tree.paths)

    def _listing(self, listing: Listing) -> float:
        gap, row = _GAP * self._line, _ROW * self._line
        groups = listing.groups
        outcome = self._widest(*(group.end.outcome for group in groups)) + 2 * gap
        share = self._widest(*(f"{listing.share(group)} ✓" for group in groups)) + gap
        case = self._widest(*(case for group in groups for case in group.cases)) + 1.5 * gap
        pitch = case + gap
        across = max(1, int((self._fit(outcome + share + pitch) - outcome - share) // pitch))
        top = 0.0
        for group in groups:
            ink = self._ink(group.end.mark)
            self._write(group.end.outcome, QRectF(0, top, outcome, row), ink)
            tally = listing.share(group) + group.end.tick
            self._write(tally, QRectF(outcome, top, share, row), ink)
            for at, text in enumerate(group.cases):
                down, along = divmod(at, across)
                box = QRectF(outcome + share + along * pitch, top + down * row + 1, case, row - 2)
                self._chip(text, box, group.end.mark)
            bottom = top + max(1, math.ceil(len(group.cases) / across)) * row + gap / 2
            self._bands.append((top, bottom, group.end.row))
            top = bottom
        return top

    def _widest(self, *texts: str) -> float:
        return max(map(self._metrics.horizontalAdvance, texts))

    def _ink(self, mark: Mark) -> str:
        colours = self._colours
        inks = {Mark.COUNTS: colours.accent, Mark.RULED_OUT: colours.muted}
        return inks.get(mark, colours.text)

    def _pen(self, mark: Mark) -> QPen:
        """Return a line that differs in more than colour, for a photocopy's sake."""
        counts = mark is Mark.COUNTS
        pen = QPen(QColor(self._colours.accent if counts else self._colours.muted))
        pen.setWidthF(self._line * (0.12 if counts else 0.045))
        pen.setStyle(Qt.PenStyle.DotLine if mark is Mark.RULED_OUT else Qt.PenStyle.SolidLine)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        return pen

    def _write(self, text: str, box: QRectF, ink: str, flags: int = _LEFT) -> None:
        self._strokes.append(partial(_write, text, box, ink, flags))

    def _chip(self, text: str, box: QRectF, mark: Mark) -> None:
        pen = self._pen(mark)
        pen.setWidthF(min(pen.widthF(), self._line * 0.08))
        fill = QColor(self._colours.paper)
        if mark is Mark.COUNTS:
            fill = QColor(self._colours.accent)
            fill.setAlphaF(_TINT)
        elif mark is Mark.PLAIN:
            pen.setColor(QColor(self._colours.line))
        self._strokes.append(partial(_frame, box, pen, fill))
        ink = self._colours.muted if mark is Mark.RULED_OUT else self._colours.text
        self._write(text, box, ink, _CENTRE)


def _write(text: str, box: QRectF, ink: str, flags: int, painter: QPainter) -> None:
    painter.setPen(QColor(ink))
    painter.drawText(box, int(flags) | Qt.TextFlag.TextDontClip.value, text)


def _join(line: QLineF, pen: QPen, painter: QPainter) -> None:
    painter.setPen(pen)
    painter.drawLine(line)


def _frame(box: QRectF, pen: QPen, fill: QColor, painter: QPainter) -> None:
    painter.setPen(pen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, box.height() / 5, box.height() / 5)


def diagram_image(diagram: Diagram, font: QFont, width: int, colours: Colours) -> QImage:
    drawing = Drawing(diagram, font, width, colours)
    image = QImage(width, drawing.height, QImage.Format.Format_RGB32)
    image.fill(colours.paper)
    with QPainter(image) as painter:
        drawing.paint(painter)
    return image
