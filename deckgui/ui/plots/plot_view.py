"""A plot in the window. pyqtgraph is imported late, after the first paint."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget

from deckgui.core.figures import Chart, Pictogram, Plot, TwoWay
from deckgui.ui import late
from deckgui.ui.plots.controller import Markers
from deckgui.ui.theme import Colours
from deckgui.ui.widgets.controls import label

_PROJECTED_TYPE = 1.4


def new_canvas(plot: Plot, colours: Colours, titled: bool, scale: float = 1) -> Any:
    if isinstance(plot, TwoWay):
        return late.TwoWayCanvas(colours)
    if isinstance(plot, Pictogram):
        return late.PictogramCanvas(colours, titled, scale)
    return (late.ChartCanvas if isinstance(plot, Chart) else late.HeatCanvas)(
        colours, titled, scale
    )


class PlotView(QStackedWidget):
    pointed = Signal(object)
    picked = Signal(object)
    dragged = Signal(object)

    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.markers: Markers = ()
        self._colours = colours
        self._scale = 1.0
        self._canvases: dict[type, Any] = {}
        self.placeholder = label(role="muted", wrap=True)
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.placeholder.setMargin(16)
        self.addWidget(self.placeholder)

    @property
    def canvas(self) -> Any:
        return self._canvases[type(self.plot)]

    def clear(self, text: str) -> None:
        self.plot = None
        self.placeholder.setText(text)
        self.setCurrentWidget(self.placeholder)

    def display(self, plot: Plot, markers: Markers = ()) -> None:
        self.plot = plot
        self.markers = markers
        if type(plot) not in self._canvases:
            canvas = new_canvas(plot, self._colours, titled=False, scale=self._scale)
            self._canvases[type(plot)] = canvas
            canvas.pointed.connect(self.pointed)
            canvas.picked.connect(self.picked)
            canvas.dragged.connect(self.dragged)
            self.addWidget(canvas)
        self.setCurrentWidget(self.canvas)
        self.canvas.setAccessibleName(f"Plot: {plot.title}")
        self.canvas.setAccessibleDescription(
            f"{plot.caption}. Its figures are in the table of details."
        )
        self.canvas.display(plot, markers)

    def highlight(self, rows: tuple[int, int] | None) -> None:
        if self.plot:
            self.canvas.highlight(rows)

    def project(self, is_projected: bool) -> None:
        if (scale := _PROJECTED_TYPE if is_projected else 1) != self._scale:
            self._scale = scale
            self.restyle(self._colours)

    def restyle(self, colours: Colours) -> None:
        self._colours = colours
        for canvas in self._canvases.values():
            self.removeWidget(canvas)
            canvas.deleteLater()
        self._canvases = {}
        if self.plot:
            self.display(self.plot, self.markers)
