"""What the two kinds of plot share: a pyqtgraph view in the theme's colours, with a heading."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QWheelEvent
from PySide6.QtWidgets import QApplication

from deckgui.core.words import shortened
from deckgui.ui.theme import Colours

_UNDER_HEADING = 6
# Any more would leave an export no room for its plot.
_LONGEST_LINE = 600


def label_html(text: str, limit: int) -> str:
    """Return text escaped and shortened for pyqtgraph, whose labels are HTML."""
    return html.escape(shortened(text, limit))


class _Heading(pg.LabelItem):  # type: ignore[misc]
    def updateMin(self) -> None:
        """Ask for no width, where pyqtgraph would keep the plot as wide as it last was."""


class Canvas(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """A pyqtgraph view. Its signals carry rows of the plot's figures, as a start and a stop."""

    pointed = Signal(object)
    picked = Signal(object)
    dragged = Signal(object)

    def __init__(self, colours: Colours, titled: bool, type_scale: float = 1) -> None:
        super().__init__()
        self.colours = colours
        self._titled = titled
        # An export's large figure, and the words beside it.
        self.finding = ("", "")
        self.text_font = QFont(QApplication.font())
        self.text_font.setPointSizeF(self.text_font.pointSizeF() * type_scale)
        if titled:  # An export's type does not follow the window's zoom.
            self.text_font.setPointSizeF(11)
        self._size = f"{self.text_font.pointSizeF():g}pt"
        self.setBackground(colours.paper)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.ci.setContentsMargins(*((16, 12, 24, 12) if titled else (4, 0, 12, 2)))
        self.ci.setSpacing(0)
        self._heading = _Heading("", justify="left", color=colours.text, size=self._size)
        self.addItem(self._heading, row=0, col=0, colspan=3)
        self._texts: dict[object, str] = {}

    def _is_new(self, item: object, text: str) -> bool:
        """Whether a label's text has changed. Setting one lays the whole plot out again."""
        fresh = self._texts.get(item) != text
        self._texts[item] = text
        return fresh

    def add_plot(self, column: int, **axes: Any) -> Any:
        plot = self.addPlot(row=1, col=column, axisItems=axes, enableMenu=False)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.disableAutoRange()
        for side in ("left", "bottom"):
            self.style_axis(plot.getAxis(side))
        return plot

    def style_axis(self, axis: Any) -> None:
        axis.setPen(self.colours.muted)
        axis.setTextPen(self.colours.muted)
        axis.setStyle(
            tickFont=self.text_font,
            tickLength=4,
            maxTickLevel=1,
            maxTextLevel=1,
            hideOverlappingLabels=False,
        )
        axis.enableAutoSIPrefix(False)

    def label_axis(self, plot: Any, side: str, *wordings: str, room: float = 1e6) -> None:
        """Label an axis with the first wording that fits, or else the last, cut short."""
        axis = plot.getAxis(side)
        metrics = QFontMetrics(self.text_font)
        text = next((w for w in wordings if metrics.horizontalAdvance(w) <= room), wordings[-1])
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(room) + 1)
        if self._is_new(axis, text) or not axis.label.isVisible():
            axis.setLabel(
                html.escape(text), **{"color": self.colours.text, "font-size": self._size}
            )
            axis.resizeEvent()  # Only this centres the title.

    def set_heading(self, title: str, caption: str, legend_html: str = "") -> None:
        """Show the legend and, in an export, which has no controls, what is plotted."""
        lines = [legend_html]
        if self._titled:
            figure, note = (label_html(part, _LONGEST_LINE) for part in self.finding)
            muted = "<br>".join(label_html(line, _LONGEST_LINE) for line in caption.splitlines())
            lines[:0] = [
                f"<b style='font-size:14pt'>{label_html(title, _LONGEST_LINE)}</b>",
                f"<span style='color:{self.colours.muted}'>{muted}</span>",
                figure and f"<b style='font-size:26pt'>{figure}</b> &nbsp; {note}",
            ]
        text = "<br>".join(filter(None, lines))
        width = self.width() - (40 if self._titled else 16)
        if self._is_new(self._heading, f"{width} {text}"):
            self._heading.item.setTextWidth(width)
            self._heading.setText(text)
            height = self._heading.item.boundingRect().height() + _UNDER_HEADING
            self._heading.setFixedHeight(height if text else 2)
            self.ci.layout.activate()  # Or the plot would cover a longer legend for a moment.

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The panel scrolls; the plot does not zoom.
