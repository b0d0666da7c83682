"""One series of a chart, as pyqtgraph items that are kept from one drawing to the next."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont

from deckgui.core.arrays import Array
from deckgui.core.figures import Series
from deckgui.ui.plots.colours import palette_colour
from deckgui.ui.theme import Colours

MOST_DOTS = 70
_BAND_ALPHA = 45


def colour_of(series: Series, colours: Colours) -> str:
    if series.colour is not None:
        return palette_colour(series.colour, colours)
    by_style = {"line": colours.exact, "target": colours.exact, "level": colours.muted}
    return by_style.get(series.style, colours.simulated)


class SeriesItems:
    """The pyqtgraph items for any series of one style and colour."""

    def __init__(self, series: Series, colours: Colours, font: QFont, *, is_bold: bool) -> None:
        self._colour = colour = colour_of(series, colours)
        self._extra_width = int(is_bold)
        self._whiskers = pg.ErrorBarItem(x=np.zeros(0), y=np.zeros(0), pen=pg.mkPen(colours.text))
        self._curve = pg.PlotCurveItem(antialias=True, connect="finite")
        self._main: Any
        match series.style:
            case "bars":
                no_pen = pg.mkPen(None)
                self._main = pg.BarGraphItem(x=[], height=[], width=1, brush=colour, pen=no_pen)
                self._caption = pg.TextItem(color=colours.text, anchor=(0.5, 1))
                self._caption.setFont(font)
                self.items = [self._main, self._whiskers, self._caption]
            case "points":
                look = {"size": 9, "symbol": "d", "pen": None}
                self._main = pg.ScatterPlotItem(brush=colour, antialias=True, **look)
                self.items = [self._whiskers, self._main]
            case "line":
                look = {"size": 7, "pen": colours.paper}
                self._main = pg.ScatterPlotItem(brush=colour, antialias=True, **look)
                self.items = [self._curve, self._main]
            case "trace":
                shade = QColor(colour)
                shade.setAlpha(_BAND_ALPHA)
                self._main = pg.FillBetweenItem(pg.PlotCurveItem(), pg.PlotCurveItem(), shade)
                self.items = [self._main, self._curve]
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
        is_joined: bool,
    ) -> None:
        y = to_y(series.values)
        known = ~np.isnan(y)
        match series.style:
            case "bars":
                heights = y[known] - floor
                self._main.setOpts(x=x[known], y0=floor, height=heights, width=bar_width)
                self._main.setVisible(bool(known.any()))
                self._caption.setVisible(bool(series.caption))
                if series.caption:
                    tops = np.fmax(y, to_y(series.interval[1])) if series.interval else y
                    self._caption.setText(series.caption)
                    self._caption.setPos(x[known][0], tops[known][0])
                self._draw_whiskers(series, x, to_y)
            case "points":
                self._main.setData(x=x[known], y=y[known])
                self._draw_whiskers(series, x, to_y)
            case "line":
                is_short = len(x) <= MOST_DOTS
                # Wide pens are slow on long lines.
                self._draw_curve(x, y, width=1 + is_short, is_shown=is_joined and known.any())
                beside = np.pad(known, 1)
                alone = known & ~beside[:-2] & ~beside[2:]
                dotted = known if is_short or not is_joined else alone
                self._main.setData(x=x[dotted], y=y[dotted])
            case "trace":
                self._draw_curve(x, y, width=2, is_shown=known.any())
                self._main.setVisible(series.interval is not None)
                for edge, values in zip(self._main.curves, series.interval or (), strict=False):
                    edge.setData(x, to_y(values))
            case "level" | "target":
                self._main.setValue(float(y[0]))

    def _draw_curve(self, x: Array, y: Array, *, width: int, is_shown: object) -> None:
        self._curve.setVisible(bool(is_shown))
        if is_shown:
            self._curve.setPen(pg.mkPen(self._colour, width=width + self._extra_width))
            self._curve.setData(x, y)

    def _draw_whiskers(self, series: Series, x: Array, to_y: Callable[[Array], Array]) -> None:
        self._whiskers.setVisible(series.interval is not None)
        if series.interval:
            known = ~np.isnan(series.interval[0])
            low, high = (to_y(end[known]) for end in series.interval)
            self._whiskers.setData(x=x[known], y=low, top=high - low, bottom=0 * low)
