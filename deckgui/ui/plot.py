"""A plot in the window or in a file. pyqtgraph is imported late, after the first paint."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QStackedWidget

from deckgui.core.figures import Chart, HeatMap
from deckgui.ui.theme import LIGHT, Colours
from deckgui.ui.widgets import label

Markers = Sequence[tuple[int, str]]
_EXPORT_SIZE = QSize(960, 600)


def _new_canvas(plot: Chart | HeatMap, colours: Colours, titled: bool) -> Any:
    from deckgui.ui.chart_canvas import ChartCanvas
    from deckgui.ui.heat_canvas import HeatCanvas

    return (ChartCanvas if isinstance(plot, Chart) else HeatCanvas)(colours, titled)


class PlotView(QStackedWidget):
    pointed = Signal(object)
    picked = Signal(object)
    dragged = Signal(object)

    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self.plot: Chart | HeatMap | None = None
        self.markers: Markers = ()
        self._colours = colours
        self._canvases: dict[type, Any] = {}
        self.placeholder = label(role="muted", wrap=True)
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.placeholder.setMargin(16)
        self.addWidget(self.placeholder)
        self.setMinimumHeight(170)

    @property
    def canvas(self) -> Any:
        return self._canvases[type(self.plot)]

    def clear(self, text: str) -> None:
        self.plot = None
        self.placeholder.setText(text)
        self.setCurrentWidget(self.placeholder)

    def display(self, plot: Chart | HeatMap, markers: Markers = ()) -> None:
        self.plot, self.markers = plot, markers
        if type(plot) not in self._canvases:
            self._canvases[type(plot)] = canvas = _new_canvas(plot, self._colours, titled=False)
            canvas.pointed.connect(self.pointed)
            canvas.picked.connect(self.picked)
            canvas.dragged.connect(self.dragged)
            self.addWidget(canvas)
        self.setCurrentWidget(self.canvas)
        self.canvas.setAccessibleName(f"Plot: {plot.title}")
        self.canvas.setAccessibleDescription(f"{plot.caption}. Its figures are in the table below.")
        self.canvas.display(plot, markers)

    def highlight(self, rows: tuple[int, int] | None) -> None:
        if self.plot:
            self.canvas.highlight(rows)

    def restyle(self, colours: Colours) -> None:
        self._colours = colours
        for canvas in self._canvases.values():
            self.removeWidget(canvas)
            canvas.deleteLater()
        self._canvases = {}
        if self.plot:
            self.display(self.plot, self.markers)


def _paint(plot: Chart | HeatMap, markers: Markers, device: QImage | QSvgGenerator) -> None:
    """Always light and of one size, whatever the window is, with the title and caption on it."""
    canvas = _new_canvas(plot, LIGHT, titled=True)
    canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    canvas.resize(_EXPORT_SIZE)
    canvas.show()
    canvas.display(plot, markers)
    for _ in range(2):  # Axes learn their width by being painted.
        QApplication.sendPostedEvents()
        canvas.grab()
    area = QRectF(0, 0, _EXPORT_SIZE.width(), _EXPORT_SIZE.height())
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.TextAntialiasing)
        painter.fillRect(area, LIGHT.paper)
        canvas.scene().render(painter, area, area)
    canvas.hide()
    canvas.deleteLater()


def plot_image(plot: Chart | HeatMap, markers: Markers = ()) -> QImage:
    image = QImage(_EXPORT_SIZE * 2, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    _paint(plot, markers, image)
    image.setDevicePixelRatio(1)
    return image


def plot_svg(plot: Chart | HeatMap, markers: Markers = ()) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(_EXPORT_SIZE)
    generator.setViewBox(QRectF(0, 0, _EXPORT_SIZE.width(), _EXPORT_SIZE.height()))
    generator.setResolution(round(QApplication.primaryScreen().logicalDotsPerInch()))
    generator.setTitle(plot.title)
    generator.setDescription(plot.caption)
    _paint(plot, markers, generator)
    return bytes(buffer.data().data())


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
