"""A plot as a picture or a drawing."""

import re
from dataclasses import replace
from typing import Any, TypeAlias
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QImage, QPainter, QTransform
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from deckgui.core.figures import Chart, HeatMap, Pictogram, Plot, TwoWay
from deckgui.odds.report.working.formula import Working
from deckgui.ui.plots.controller import Answer, Markers
from deckgui.ui.plots.plot_view import new_canvas
from deckgui.ui.plots.two_way_export import page_size, paint_page
from deckgui.ui.plots.working_export import WorkingPage
from deckgui.ui.theme import LIGHT

_EXPORT_SIZE = QSize(960, 600)
# In lines of type, so that the window's zoom changes only how sharp it is.
_STRIP_LINES = QSize(46, 10)
_NO_WORDS = Answer()

# What stands in the plot's place. A working does so while it has diagrams.
Picture: TypeAlias = Plot | Working


def _size(plot: Picture, answer: Answer) -> QSize:
    if isinstance(plot, Working):
        return WorkingPage(plot, answer).size
    return page_size(plot, _EXPORT_SIZE) if isinstance(plot, TwoWay) else _EXPORT_SIZE


def _paint(plot: Picture, answer: Answer, device: QImage | QSvgGenerator) -> None:
    """Paint a plot with its question and answer, always light and of one size."""
    if isinstance(plot, Working):
        WorkingPage(plot, answer).paint(device)
        return
    if isinstance(plot, TwoWay):
        paint_page(plot, answer, device, _size(plot, answer))
        return
    caption = "\n".join(filter(None, (answer.dealt, plot.caption)))
    plot = replace(plot, title=answer.reading or plot.title, caption=caption)
    canvas = new_canvas(plot, LIGHT, titled=True)
    canvas.finding = (answer.headline, " · ".join(answer.note.splitlines()))
    _render(canvas, plot, answer.markers, _EXPORT_SIZE, device)


def _render(
    canvas: Any,
    plot: Chart | Pictogram | HeatMap,
    markers: Markers,
    size: QSize,
    device: QImage | QSvgGenerator,
) -> None:
    canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    canvas.resize(size)
    canvas.show()
    canvas.display(plot, markers)
    for _ in range(2):  # Axes learn their width by being painted.
        QApplication.sendPostedEvents()
        canvas.grab()
    area = QRectF(0, 0, size.width(), size.height())
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.TextAntialiasing)
        painter.fillRect(area, LIGHT.paper)
        canvas.scene().render(painter, area, area)
    canvas.hide()
    canvas.deleteLater()


def plot_image(plot: Picture, answer: Answer = _NO_WORDS) -> QImage:
    image = QImage(_size(plot, answer) * 2, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    _paint(plot, answer, image)
    image.setDevicePixelRatio(1)
    return image


def plot_strip(chart: Chart) -> QImage:
    """Return a wide, low picture with no title, to be printed under its question."""
    size = _STRIP_LINES * QFontMetrics(QApplication.font()).height()
    image = QImage(size * 2, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    _render(new_canvas(chart, LIGHT, titled=False), chart, (), size, image)
    image.setDevicePixelRatio(1)
    return image


def plot_svg(plot: Picture, answer: Answer = _NO_WORDS) -> bytes:
    buffer = QBuffer()
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    size = _size(plot, answer)
    generator.setSize(size)
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    generator.setResolution(round(QApplication.primaryScreen().logicalDotsPerInch()))
    generator.setTitle(answer.reading if isinstance(plot, Working) else plot.title)
    generator.setDescription(plot.text if isinstance(plot, Working) else plot.caption)
    _paint(plot, answer, generator)
    return _strokes_in_page_units(bytes(buffer.data().data()))


def _strokes_in_page_units(drawing: bytes) -> bytes:
    """Return the SVG with its lines in the page's units."""
    # Qt scales lines to the data and asks that their width be kept, which many viewers ignore.
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    root = ElementTree.fromstring(re.sub(rb"[\x00-\x08\x0b-\x1f]", b" ", drawing))
    for group in root.iterfind(".//{*}g[@transform]"):
        transform = group.attrib.pop("transform")
        matrix = QTransform(*map(float, transform.removeprefix("matrix(")[:-1].split(",")))
        for shape in group:
            points = next((name for name in ("points", "d") if name in shape.attrib), None)
            if points and shape.get("vector-effect") == "non-scaling-stroke":
                shape.set(points, _mapped(shape.attrib[points], matrix))
            else:
                shape.set("transform", transform)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def _mapped(points: str, matrix: QTransform) -> str:
    def move(pair: re.Match[str]) -> str:
        point = matrix.map(QPointF(float(pair[1]), float(pair[2])))
        return f"{point.x():.2f},{point.y():.2f}"

    return re.sub(r"([-+.\de]+),([-+.\de]+)", move, points)


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
