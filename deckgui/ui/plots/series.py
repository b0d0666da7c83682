"""One series of a chart, as pyqtgraph items that are kept from one drawing to the next."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from deckgui.core.arrays import Array
from deckgui.core.figures import Series
from deckgui.ui.plots.colours import palette_colour
from deckgui.ui.theme import Colours

MOST_DOTS = 70
_BAND_ALPHA = 45
_DOT = 8
_SMALL_DOT = 3


def colour_of(series: Series, colours: Colours) -> str:
    if series.colour is not None:
        return palette_colour(series.colour, colours)
    by_style = {"line": colours.exact, "target": colours.exact, "level": colours.muted}
    return by_style.get(series.style, colours.simulated)


class SeriesItems:
    """The pyqtgraph items for any series of one style and colour."""

    def __init__(self, series: Series, colours: Colours, *, is_bold: bool) -> None:
        self._colour = colour = colour_of(series, colours)
        self._extra_width = int(is_bold)
        self._whiskers = pg.ErrorBarItem(x=np.zeros(0), y=np.zeros(0), pen=pg.mkPen(colours.text))
        self._curve = pg.PlotCurveItem(antialias=True)
        self._no_pen = pg.mkPen(None)
        self._main: Any
        match series.style:
            case "bars":
                self._main = pg.BarGraphItem(
                    x=[], height=[], width=1, brush=colour, pen=self._no_pen
                )
                self.items = [self._main, self._whiskers]
            case "points":
                look = {"size": 9, "symbol": "d", "pen": None}
                self._main = pg.ScatterPlotItem(brush=colour, antialias=True, **look)
                self.items = [self._whiskers, self._main]
            case "line":
                self._outline = pg.mkPen(colours.paper, width=0.5)
                self._main = pg.ScatterPlotItem(brush=colour, antialias=True)
                self.items = [self._curve, self._main]
            case "trace":
                shade = QColor(colour)
                shade.setAlpha(_BAND_ALPHA)
                self._main = pg.FillBetweenItem(pg.PlotCurveItem(), pg.PlotCurveItem(), shade)
                self._end = pg.ScatterPlotItem(brush=colour, antialias=True, size=_DOT, pen=None)
                self.items = [self._main, self._curve, self._end]
            case "level" | "target":
                is_guide = series.style == "level"
                dashes = Qt.PenStyle.DashLine if is_guide else Qt.PenStyle.SolidLine
                pen = pg.mkPen(colour, style=dashes, width=1 if is_guide else 2 + is_bold)
                self._main = pg.InfiniteLine(angle=0, pen=pen)
                self.items = [self._main]
        for item in self.items:
            item.setZValue(-1 if series.style == "bars" else 0)

    def draw(
        self,
        series: Series,
        x: Array,
        to_y: Callable[[Array], Array],
        *,
        floor: float,
        bar_width: float,
        joins: Array,
    ) -> None:
        """Draw the series. A line runs on from each point to the next only where `joins`."""
        y = to_y(series.values)
        known = ~np.isnan(y)
        match series.style:
            case "bars":
                heights = y[known] - floor
                self._main.setOpts(x=x[known], y0=floor, height=heights, width=bar_width)
                self._main.setVisible(bool(known.any()))
                self._draw_whiskers(series, x, to_y)
            case "points":
                self._main.setData(x=x[known], y=y[known])
                self._draw_whiskers(series, x, to_y)
            case "line":
                is_short = len(x) <= MOST_DOTS
                joined = np.append(joins & known[:-1] & known[1:], False)
                # Wide pens are slow on long lines.
                self._draw_curve(x, np.nan_to_num(y), joined, width=1 + is_short)
                dotted = known if is_short else known & ~joined & ~np.roll(joined, 1)
                size, pen = (_DOT, self._outline) if is_short else (_SMALL_DOT, self._no_pen)
                self._main.setData(x=x[dotted], y=y[dotted], size=size, pen=pen)
            case "trace":
                self._draw_curve(x, y, np.append(joins, False), width=2)
                self._end.setData(x=x[-1:], y=y[-1:])
                self._main.setVisible(series.interval is not None)
                for edge, values in zip(self._main.curves, series.interval or (), strict=False):
                    edge.setData(x, to_y(values))
            case "level" | "target":
                self._main.setValue(float(y[0]))

    def _draw_curve(self, x: Array, y: Array, joined: Array, *, width: int) -> None:
        self._curve.setVisible(bool(joined.any()))
        if joined.any():
            self._curve.setPen(pg.mkPen(self._colour, width=width + self._extra_width))
            self._curve.setData(x, y, connect=joined)

    def _draw_whiskers(self, series: Series, x: Array, to_y: Callable[[Array], Array]) -> None:
        self._whiskers.setVisible(series.interval is not None)
        if series.interval:
            known = ~np.isnan(series.interval[0])
            low, high = (to_y(end[known]) for end in series.interval)
            self._whiskers.setData(x=x[known], y=low, top=high - low, bottom=0 * low)
