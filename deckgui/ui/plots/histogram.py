"""The histogram, and any other chart of bars, lines or points, drawn with pyqtgraph."""

import html
import math
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QResizeEvent

from deckgui.core.arrays import Array
from deckgui.core.figures import Chart, Series
from deckgui.ui.plots.annotations import Annotations, Label, bar_texts
from deckgui.ui.plots.axes import MOST_LABEL_LINES, CategoryAxis, GridAxis
from deckgui.ui.plots.canvas import Canvas
from deckgui.ui.plots.controller import Markers
from deckgui.ui.plots.series import MOST_DOTS, SeriesItems, colour_of
from deckgui.ui.plots.ticks import bar_ticks, height_ticks, number_label, tenfold_ticks
from deckgui.ui.theme import Colours

_WHOLE = 100
_MOST_DECADES = 15
_FEW_BARS = 15
# Of the plot's height, for the legend and for what is written over the bars.
_MOST_LEGEND = 0.25
_MOST_HEADROOM = 0.45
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


def _joins(chart: Chart) -> Array:
    """Return whether a line may run from each x to the next.

    Categories have no order to follow, and bars need only their dots. In a distribution, a
    line never crosses an outcome that cannot happen.
    """
    gaps = np.diff(chart.x)
    has_bars = any(each.style == "bars" for each in chart.series)
    if chart.categories or has_bars:
        return np.zeros(len(gaps), bool)
    joins: Array = gaps < 1.5 * chart.step if chart.describe_range else np.ones(len(gaps), bool)
    return joins


def _without_the_impossible(chart: Chart, series: Series) -> Series:
    if series.style != "line" or not chart.describe_range or chart.cumulative:
        return series
    return replace(series, values=np.where(series.values > 0, series.values, np.nan))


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
        self.annotations = Annotations(self._plot.vb, colours, self.text_font)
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
        shifts, abreast = _side_by_side(shown)
        filled = 0.7 if shown.categories else 0.86 if len(self._x) <= MOST_DOTS else 1
        width = filled * self._step / abreast
        places = [self._x + shift * width for shift in shifts]
        label_width = self._step if abreast == 1 else width
        labels = self._bar_labels(shown, places, self._pixel_of(label_width) - self._pixel_of(0))
        self.annotations.labels = labels
        xs = np.log10(chart.x) if chart.log_x_to else chart.x
        self.annotations.flags = [(float(xs[row]), text) for row, text in sorted(markers)]
        headroom = self.annotations.headroom(self._pixel_of, self._pixels) / max(1, room)
        lines = room / QFontMetrics(self.text_font).height() - _MARGIN_LINES
        self._set_scale(shown, lines, min(headroom, _MOST_HEADROOM))
        self.annotations.labels = [
            each._replace(
                y=float(self._y(np.array(each.y))), dot=float(self._y(np.array(each.dot)))
            )
            for each in labels
        ]
        self.annotations.update()
        self._draw_series(shown, places, width)
        percent = ["%"] if chart.is_percent else []
        self.label_axis(self._plot, "left", chart.y_label, *percent, room=room)

    @property
    def _pixels(self) -> int:
        return max(1, int(self.width()) - _BESIDE_THE_BARS)

    def _pixel_of(self, x: float) -> float:
        """Return about where x will be, before the plot has been laid out."""
        low, high = self._plot.vb.viewRange()[0]
        return float((x - low) / (high - low) * self._pixels)

    def _bar_labels(self, chart: Chart, places: list[Array], room: float) -> list[Label]:
        """Return the figure over each bar, if all have `room`. A caption is always written."""
        metrics = QFontMetrics(self.text_font)
        if not (chart.is_percent or chart.describe_range) or len(chart.x) > MOST_DOTS:
            room = 0
        dots = [each for each in chart.series if each.style == "line"]
        source = next((each for each in dots if each.labels_bars), None)
        labels = []
        # Those that have no caption, and the value that each is to show.
        blanks: list[tuple[Label, float]] = []
        for bars, x in zip(chart.series, places, strict=True):
            if bars.style != "bars" and (bars is not source or len(chart.series) > 1):
                continue
            written = source or bars
            colour = self.colours.exact if source else self.colours.text
            tops = np.fmax.reduce([bars.values, written.values, *(bars.interval or ())])
            over = np.fmax.reduce([tops, *(s.values for s in dots if s.colour == bars.colour)])
            if bars.caption:
                at = np.flatnonzero(~np.isnan(tops))[0]
                labels.append(Label(x[at], tops[at], over[at], bars.caption, colour))
            elif room:
                for at in np.flatnonzero(written.values > 0):
                    label = Label(x[at], tops[at], over[at], "", colour)
                    blanks.append((label, written.values[at]))
        texts = bar_texts(
            [value for _, value in blanks],
            lambda text: metrics.horizontalAdvance(text) < room - 1,
            is_percent=chart.is_percent,
        )
        return labels + [b._replace(text=t) for (b, _), t in zip(blanks, texts, strict=False)]

    def _legend(self, chart: Chart, own_step: float) -> str:
        """Return the legend. In the window it keeps to a few lines, or gives way to the pins'."""
        metrics = QFontMetrics(self.text_font)
        lines = _MOST_LEGEND * self.height() // metrics.height()
        for abreast in (1, 2, 3):
            entries = self._legend_entries(chart, own_step, self._pixels // abreast)
            widths = [metrics.horizontalAdvance(f"{s}  {name}") for name, _, s in entries]
            rows = min(len(entries) / abreast, 1.5 * sum(widths) / self._pixels)
            if self._titled or rows <= max(2, lines):
                # It wraps between entries only.
                return " &nbsp; ".join(
                    f"<b style='color:{colour}'>{sign}</b>&nbsp;"
                    + html.escape(name).replace(" ", "&nbsp;")
                    for name, colour, sign in entries
                )
        return ""

    def _legend_entries(self, chart: Chart, own_step: float, room: int) -> list[tuple[str, ...]]:
        """Return each entry's name, colour and signs."""
        signs: dict[tuple[str, str], str] = {}
        elided = QFontMetrics(self.text_font).elidedText
        for each in chart.series:
            if each.name:
                # Its end may be a figure, which must not be cut.
                name = elided(each.name, Qt.TextElideMode.ElideMiddle, room)
                name += " (95%)" if each.interval and each.colour is None else ""
                entry = (name, colour_of(each, self.colours))
                signs[entry] = signs.get(entry, "") + _LEGEND_SIGNS[each.style]
        if self._markers:
            signs["on the table", self.colours.marker] = "┊"
        if chart.step != own_step and not chart.cumulative:
            signs[f"grouped by {number_label(chart.step)}", self.colours.muted] = "↔"
        return [(name, colour, sign) for (name, colour), sign in signs.items()]

    def _set_scale(self, chart: Chart, lines: float, headroom: float) -> None:
        """Set the y axis, leaving this share of its height free over the highest value."""
        share = headroom / (1 - headroom)
        everything = np.concatenate([np.zeros(0), *(s.values for s in chart.series)])
        positive = everything[everything > 0]
        top = float(positive.max()) if len(positive) else 1.0
        self._log = chart.log
        self._floor = 0.0
        axis = self._plot.getAxis("left")
        if not chart.log:
            least = float(everything[everything < 0].min(initial=0))
            top = max([top, *(label.y for label in self.annotations.labels)])
            room = (top - least) * max(0.1, share)
            low, high = least - room * (least < 0), top + room
            if chart.y_range:
                low, top = chart.y_range
                high = top + (top - low) * share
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
        self._plot.setYRange(self._floor, high + max(0.1, share) * (high - self._floor), padding=0)

    def _y(self, values: Array) -> Array:
        if not self._log:
            return values
        heights: Array = np.log10(np.maximum(values, max(10.0**self._floor, 1e-300)))
        return heights

    def _draw_series(self, chart: Chart, places: list[Array], width: float) -> None:
        looks: list[object] = [(each.style, each.colour) for each in chart.series]
        if looks != self._looks:
            self._looks = looks
            for item in (item for marks in self._marks for item in marks.items):
                self._plot.removeItem(item)
            self._marks = [SeriesItems(s, self.colours, is_bold=self._titled) for s in chart.series]
            for item in (item for marks in self._marks for item in marks.items):
                self._plot.addItem(item)
        joins = _joins(chart)
        for marks, each, x in zip(self._marks, chart.series, places, strict=True):
            series = _without_the_impossible(chart, each)
            marks.draw(series, x, self._y, floor=self._floor, bar_width=width, joins=joins)

    def _set_x(self, chart: Chart) -> None:
        axis = self._axis
        text = QFontMetrics(self._axis.style["tickFont"])

        # A few bars should each have their tick.
        spacing = "0" if len(chart.x) <= _FEW_BARS and not chart.log_x_to else "00"

        def room_for(label: str) -> float:
            return text.horizontalAdvance(label + spacing)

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
            briefer = chart.x_label.replace("the ", "")
            self.label_axis(self._plot, "bottom", chart.x_label, briefer, room=self._pixels)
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
