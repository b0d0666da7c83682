"""The lab's heat map, drawn with pyqtgraph."""

import html

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QFontMetrics, QMouseEvent, QResizeEvent

from deckgui.core.figures import HeatMap
from deckgui.ui.plots.canvas import Canvas
from deckgui.ui.theme import Colours

# Blue to orange stays apart under the common kinds of colour blindness.
_SCALE = ("#123f7a", "#5f9fd6", "#f7f6f2", "#ec9a4a", "#8f2c08")


class HeatCanvas(Canvas):
    def __init__(self, colours: Colours, titled: bool, type_scale: float = 1) -> None:
        super().__init__(colours, titled, type_scale)
        self._map: HeatMap | None = None
        scale = pg.ColorMap(None, list(_SCALE))
        self._plots = [self.add_plot(0), self.add_plot(1), self.add_plot(2)]
        self._images = [pg.ImageItem(axisOrder="row-major") for _ in self._plots]
        for plot, image in zip(self._plots, self._images, strict=True):
            image.setLookupTable(scale.getLookupTable(nPts=255))
            plot.addItem(image)
        for plot in self._plots[:2]:
            plot.invertY()
        self._plots[1].getAxis("left").setStyle(showValues=False)
        self._plots[1].getAxis("left").setWidth(12)

        bar = self._plots[2]
        bar.showAxis("right")
        self.style_axis(bar.getAxis("right"))
        self.label_axis(bar, "bottom", " ")
        bar.getAxis("bottom").setTicks([[]])
        bar.getAxis("left").setTicks([[]])
        bar.getAxis("left").setWidth(10)
        bar.setTitle(" ")
        text = QFontMetrics(self.text_font)
        self._axis_width = 2 * text.height() + text.horizontalAdvance("00")
        bar.getAxis("right").setWidth(self._axis_width + text.horizontalAdvance("0.0"))
        bar.setFixedWidth(self._axis_width + text.horizontalAdvance("0.0") + 26)

    def display(self, heat: HeatMap, markers: object = ()) -> None:
        self._map = heat
        size = int(heat.edges[-1])
        low, high = 1 - heat.reach, 1 + heat.reach
        left_axis = self._axis_width + QFontMetrics(self.text_font).horizontalAdvance("0") * (
            len(str(size)) - 2
        )
        self._plots[0].getAxis("left").setWidth(left_axis)
        width = (self.width() - self._plots[2].maximumWidth() - left_axis - 56) / 2
        self._plots[0].setPreferredWidth(width + left_axis)
        self._plots[1].setPreferredWidth(width + 12)
        tall = self.height() - 5 * QFontMetrics(self.text_font).height()
        self.label_axis(self._plots[0], "left", "card of the new deck", "card", room=tall)
        self.label_axis(self._plots[2], "right", "times as likely as fair", "× fair", room=tall)
        for plot in self._plots[:2]:
            self.label_axis(plot, "bottom", "position after the shuffle", "position", room=width)
        for plot, image, (name, grid) in zip(self._plots, self._images, heat.grids, strict=False):
            # An SVG viewer would blur a picture with one pixel a cell.
            rows, columns = grid.shape  # Partial deals have only the first positions.
            block = int(heat.edges[1])
            places = min(size, columns * block)
            enlarged = 1000 // len(grid) if self._titled else 1
            image.setImage(grid.repeat(enlarged, 0).repeat(enlarged, 1), levels=(low, high))
            image.setRect(QRectF(0.5, 0.5, columns * block, rows * block))
            plot.setRange(xRange=(0.5, places + 0.5), yRange=(0.5, size + 0.5), padding=0)
            for side, length in (("left", size), ("bottom", places)):
                plot.getAxis(side).setTickSpacing(*((1, 1) if length <= 10 else ()))
            if self._is_new(plot, name):
                plot.setTitle(html.escape(name[:28]), color=self.colours.text, size=self._size)
        self._images[2].setImage(np.linspace(low, high, 255)[:, None], levels=(low, high))
        self._images[2].setRect(QRectF(0, low, 1, high - low))
        self._plots[2].setRange(xRange=(0, 1), yRange=(low, high), padding=0)
        ticks = 1 + heat.reach * np.array([-0.9, -0.45, 0, 0.45, 0.9])
        digits = 2 if heat.reach > 0.05 else 3
        self._plots[2].getAxis("right").setTicks([[(t, f"{t:.{digits}f}") for t in ticks]])
        self.set_heading(heat.title, heat.caption)

    def highlight(self, rows: object) -> None:
        """Do nothing, since a cell is too small to outline."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.mapToScene(event.position().toPoint())
        rows = None
        for plot in self._plots[:2]:
            if self._map and plot.vb.sceneBoundingRect().contains(point):
                at = plot.vb.mapSceneToView(point)
                inner = self._map.edges[1:-1]
                card, place = np.searchsorted(inner, (at.y() - 0.5, at.x() - 0.5), "right").tolist()
                columns = self._map.grids[0][1].shape[1]
                rows = (row := card * columns + min(place, columns - 1)), row + 1
        self.pointed.emit(rows)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event and (heat := self.__dict__.get("_map")):  # pyqtgraph resizes while it is made.
            self.display(heat)
