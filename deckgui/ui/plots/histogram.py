"""The histogram, and any other chart of bars, lines or points, drawn with pyqtgraph."""

import html
import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QResizeEvent

from deckgui.core.arrays import Array
from deckgui.core.figures import Chart
from deckgui.ui.plots.axes import MOST_LABEL_LINES, CategoryAxis, GridAxis
from deckgui.ui.plots.canvas import Canvas
from deckgui.ui.plots.controller import Markers
from deckgui.ui.plots.series import MOST_DOTS, SeriesItems, colour_of
from deckgui.ui.plots.ticks import bar_ticks, height_ticks, number_label, tenfold_ticks
from deckgui.ui.theme import Colours

_WHOLE = 100
_MOST_DECADES = 15
# The height of the figure over a bar, with its margins.
_CAPTION_LINES = 1.6
_MARGIN_LINES = 0.5
_LEGEND_SIGNS = {"bars": "■", "points": "◆", "line": "●", "level": "┅", "trace": "━", "target": "━"}
# About what the y axis and the margins take of the width.
_BESIDE_THE_BARS = 70


def _side_by_side(chart: Chart) -> tuple[list[Array | int], int]:
    """Return each series' offset from its tick, in bars, and the most that stand abreast.

    A line follows the bars of its colour. A category keeps apart all the colours that it has.
    """
    series = chart.series
    owners = [at for at, each in enumerate(series) if each.style == "bars"]
    for at, each in enumerate(series):
        if chart.categories and each.colour not in (None, *(series[own].colour for own in owners)):
            owners.append(at)
    owners.sort()
    present = np.ones((len(owners), len(chart.x)), bool)
    if chart.categories:
        for place, own in enumerate(owners):
            kin = [s.values for s in series if s.colour == series[own].colour]
            present[place] = ~np.isnan(kin).all(axis=0)
    abreast = present.sum(axis=0)
    shifts = dict(zip(owners, present.cumsum(axis=0) - (abreast + 1) / 2, strict=True))
    by_colour = {series[own].colour: shift for own, shift in shifts.items()}
    each_shift = [shifts.get(at, by_colour.get(each.colour, 0)) for at, each in enumerate(series)]
    return each_shift, int(abreast.max(initial=1))


class ChartCanvas(Canvas):
    """Draws a `Chart`, marks the table's hands on it, and reports clicks and drags on bars."""

    def __init__(self, colours: Colours, titled: bool, type_scale: float = 1) -> None:
        super().__init__(colours, titled, type_scale)
        self._chart: Chart | None = None
        self._markers: Markers = ()
        self._pressed: int | None = None
        self._axis = CategoryAxis("bottom")
        self._plot = self.add_plot(0, bottom=self._axis, left=GridAxis("left"))
        self._plot.showGrid(x=False, y=True, alpha=0.12)
        self._marks: list[SeriesItems] = []
        self._looks: list[object] = []
        shade = QColor(colours.accent)
        shade.setAlpha(50)
        self._chosen = pg.LinearRegionItem(movable=False, brush=shade, pen=pg.mkPen(None))
        self._flags: list[Any] = []
        self._chosen.setZValue(1)
        self._plot.addItem(self._chosen)
        self._chosen.hide()

    def display(self, chart: Chart, markers: Markers = ()) -> None:
        self._chart = chart
        self._markers = markers
        # A bar thinner than a pixel would vanish.
        abreast = max(1, sum(each.style == "bars" for each in chart.series))
        fitting = max(20, self._pixels // abreast)
        shown, self._starts = chart.binned(min(fitting, chart.most_bars or fitting))
        self._series = shown.series
        self._x = np.log10(shown.x) if chart.log_x_to else shown.x
        self._step = 0.01 if chart.log_x_to else shown.step
        self._set_x(shown)
        self.set_heading(chart.title, chart.caption, self._legend(shown, chart.step))
        below = (
            self._axis.maximumHeight()
            if chart.categories
            else 3 * QFontMetrics(self.text_font).height()
        )
        room = self.height() - self._heading.maximumHeight() - below
        self._set_scale(shown, lines=room / QFontMetrics(self.text_font).height() - _MARGIN_LINES)
        self._draw_series(shown)
        self._draw_markers(chart)
        percent = ["%"] if chart.is_percent else []
        self.label_axis(self._plot, "left", chart.y_label, *percent, room=room)

    @property
    def _pixels(self) -> int:
        return max(1, int(self.width()) - _BESIDE_THE_BARS)

    def _legend(self, chart: Chart, own_step: float) -> str:
        signs: dict[tuple[str, str], str] = {}
        elided = QFontMetrics(self.text_font).elidedText
        for each in chart.series:
            if each.name:
                # Its end may be a figure, which must not be cut.
                name = html.escape(elided(each.name, Qt.TextElideMode.ElideMiddle, self._pixels))
                name += " (95%)" if each.interval and each.colour is None else ""
                entry = (name, colour_of(each, self.colours))
                signs[entry] = signs.get(entry, "") + _LEGEND_SIGNS[each.style]
        if self._markers:
            signs["on the table", self.colours.marker] = "┊"
        if chart.step != own_step and not chart.cumulative:
            signs[f"grouped by {number_label(chart.step)}", self.colours.muted] = "↔"
        # It wraps between entries only.
        return " &nbsp; ".join(
            f"<b style='color:{colour}'>{sign}</b>&nbsp;{name.replace(' ', '&nbsp;')}"
            for (name, colour), sign in signs.items()
        )

    def _set_scale(self, chart: Chart, lines: float) -> None:
        everything = np.concatenate([np.zeros(0), *(s.values for s in chart.series)])
        positive = everything[everything > 0]
        top = float(positive.max()) if len(positive) else 1.0
        self._log = chart.log
        self._floor = 0.0
        axis = self._plot.getAxis("left")
        if not chart.log:
            least = float(everything[everything < 0].min(initial=0))
            share = 0.2 if self._markers else 0.1
            if any(each.caption for each in chart.series):
                ends = (s.interval[1] for s in chart.series if s.interval)
                top = float(np.nanmax(np.concatenate([[top], *ends])))
                share = max(0.2, _CAPTION_LINES / max(0.25, lines - _CAPTION_LINES))
            room = (top - least) * share
            low, high = chart.y_range or (least - room * (least < 0), top + room)
            # The room above a full bar is for its label, and is no part of the scale.
            is_share = chart.is_percent and round(top, 6) <= _WHOLE
            axis.setTicks([height_ticks(low, min(high, _WHOLE) if is_share else high, lines)])
            margin = (high - low) * (0.02 if chart.y_range else 0.004)
            self._plot.setYRange(low - margin, high + margin, padding=0)
            return
        high = math.log10(top)
        self._floor = max(
            math.floor(math.log10(positive.min(initial=top)) - 0.2), high - _MOST_DECADES
        )
        most = min(7, max(2, lines))
        powers = range(
            math.floor(high), math.ceil(self._floor) - 1, -math.ceil((high - self._floor) / most)
        )
        axis.setTicks([[(p, f"{10.0**p:g}" if p > -5 else f"1e{p}") for p in powers]])
        self._plot.setYRange(self._floor, high + 0.1 * (high - self._floor), padding=0)

    def _y(self, values: Array) -> Array:
        if not self._log:
            return values
        heights: Array = np.log10(np.maximum(values, max(10.0**self._floor, 1e-300)))
        return heights

    def _draw_series(self, chart: Chart) -> None:
        looks: list[object] = [(each.style, each.colour) for each in chart.series]
        if looks != self._looks:
            self._looks = looks
            for item in (item for marks in self._marks for item in marks.items):
                self._plot.removeItem(item)
            self._marks = [
                SeriesItems(s, self.colours, self.text_font, is_bold=self._titled)
                for s in chart.series
            ]
            for item in (item for marks in self._marks for item in marks.items):
                self._plot.addItem(item)
        shifts, abreast = _side_by_side(chart)
        filled = 0.7 if chart.categories else 0.86 if len(self._x) <= MOST_DOTS else 1
        width = filled * self._step / abreast
        for marks, series, shift in zip(self._marks, chart.series, shifts, strict=True):
            marks.draw(
                series,
                self._x + shift * width,
                self._y,
                floor=self._floor,
                bar_width=width,
                is_joined=not chart.categories,  # They have no order that a line could follow.
            )

    def _set_x(self, chart: Chart) -> None:
        axis = self._axis
        text = QFontMetrics(self._axis.style["tickFont"])

        def room_for(label: str) -> float:
            return text.horizontalAdvance(f"{label}00")

        if chart.log_x_to:
            end = math.log10(chart.log_x_to)
            # The last label is centred on the end of the axis, and needs room beyond it.
            beyond = end * room_for(f"{chart.log_x_to:,.0f}") / 2 / self._pixels
            self._plot.setXRange(-0.01 * end, end + beyond, padding=0)
            axis.setTicks([tenfold_ticks(end, self._pixels * end / (end + beyond), room_for)])
        else:
            ends = (self._x[0] - self._step / 2, self._x[-1] + self._step / 2)
            self._plot.setXRange(*ends, padding=0 if chart.categories else 0.015)
            axis.setTicks([bar_ticks(self._x, self._step, self._pixels, room_for)])
        axis.categories = chart.categories
        if not chart.categories:
            axis.setHeight(None)
            self.label_axis(self._plot, "bottom", chart.x_label, room=self._pixels)
            return
        names = chart.categories[:200]
        room = self._pixels / len(chart.categories)
        axis.upright = max(text.horizontalAdvance(w) for n in names for w in n.split()) > room - 2
        widest = max(map(text.horizontalAdvance, names))
        axis.showLabel(False)
        tallest = min(widest, 110, 0.35 * self.height())
        box = QRect(0, 0, int(room), 0)
        wrapped = max(text.boundingRect(box, Qt.TextFlag.TextWordWrap, n).height() for n in names)
        wrapped = min(wrapped, MOST_LABEL_LINES * text.lineSpacing())
        axis.setHeight(8 + (tallest if axis.upright else wrapped))
        axis.picture = None
        axis.update()

    def _draw_markers(self, chart: Chart) -> None:
        markers: list[tuple[float, str]] = []
        flag_width = (
            (self._x[-1] - self._x[0]) * 1.4 * QFontMetrics(self.text_font).height() / self.width()
        )
        for row, text in sorted(self._markers):  # A flag that would cover another shares its text.
            if markers and chart.x[row] - markers[-1][0] < flag_width:
                text = f"{markers[-1][1]},{text}"
                markers[-1] = (markers[-1][0], "")
            markers.append((float(chart.x[row]), text))
        while len(self._flags) < len(markers):
            pen = pg.mkPen(self.colours.marker, width=1.5, style=Qt.PenStyle.DotLine)
            look = {"color": self.colours.paper, "fill": self.colours.marker}
            on_top = {"position": 1.0, "anchors": [(0.5, 0), (0.5, 0)]}
            self._flags.append(pg.InfiniteLine(pen=pen, label=" ", labelOpts=look | on_top))
            self._flags[-1].label.setFont(self.text_font)
            self._flags[-1].label.textItem.document().setDocumentMargin(2)
            self._plot.addItem(self._flags[-1])
        for at, flag in enumerate(self._flags):
            flag.setVisible(at < len(markers))
            if at < len(markers):
                flag.setValue(markers[at][0])
                flag.label.setVisible(bool(markers[at][1]))
                # pyqtgraph fills it in with str.format.
                flag.label.setFormat(markers[at][1].replace("{", "{{").replace("}", "}}"))

    def highlight(self, rows: tuple[int, int] | None) -> None:
        self._chosen.setVisible(bool(rows and self._chart))
        if rows and self._chart:
            first, last = np.searchsorted(self._starts, (rows[0], rows[1] - 1), "right") - 1
            self._chosen.setRegion(
                (self._x[first] - self._step / 2, self._x[last] + self._step / 2)
            )

    def _bar_at(self, point: QPointF) -> int:
        x = self._plot.vb.mapSceneToView(self.mapToScene(point.toPoint())).x()
        return int(np.abs(self._x - x).argmin())

    def _rows(self, one: int, other: int) -> tuple[int, int]:
        assert self._chart is not None
        ends = [*self._starts.tolist(), len(self._chart.x)]
        one, other = (min(bar, len(ends) - 2) for bar in (one, other))
        start = ends[min(one, other)]
        if self._chart.cumulative and one == other:
            return start, start + 1
        return start, ends[max(one, other) + 1]

    def position_of(self, row: int) -> QPointF:
        """Return where a row's bar stands in the widget."""
        assert self._chart is not None
        x = self._x[np.searchsorted(self._starts, row, "right") - 1]
        middle = self._plot.vb.viewRect().center().y()
        return QPointF(self.mapFromScene(self._plot.vb.mapViewToScene(QPointF(x, middle))))

    def top_of(self, row: int) -> QPointF:
        """Return the top of a row's bar in the first series."""
        height = self._y(self._series[0].values)[np.searchsorted(self._starts, row, "right") - 1]
        top = self.mapFromScene(self._plot.vb.mapViewToScene(QPointF(0, height)))
        return QPointF(self.position_of(row).x(), top.y())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        inside = self._plot.vb.sceneBoundingRect().contains(
            self.mapToScene(event.position().toPoint())
        )
        if event.button() == Qt.MouseButton.LeftButton and self._chart and inside:
            self._pressed = self._bar_at(event.position())
            self._pressed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._chart:
            bar = self._bar_at(event.position())
            dragging = self._pressed is not None and self._chart.describe_range is not None
            self.pointed.emit(self._rows(self._pressed if dragging else bar, bar))  # type: ignore[arg-type]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed = self._pressed
        self._pressed = None
        if pressed is None or self._chart is None:
            return
        bar = self._bar_at(event.position())
        if bar == pressed or abs(event.position().x() - self._pressed_at.x()) < 4:
            self.picked.emit(self._rows(pressed, pressed))
        elif self._chart.describe_range:
            self.dragged.emit(self._rows(pressed, bar))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event and self.__dict__.get("_chart"):  # pyqtgraph resizes while it is being made.
            self.display(self._chart, self._markers)  # type: ignore[arg-type]
