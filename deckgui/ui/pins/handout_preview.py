"""The pages of a handout on screen, with the chosen question marked."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from deckgui.ui.pins.handout_pdf import Pictures
from deckgui.ui.theme import LIGHT

_GAP = 8
# Across the page's margin: where the chosen question's bar starts, and how wide it is.
_BAR = (0.055, 0.007)


class HandoutPreview(QAbstractScrollArea):
    """Shows pictures of pages, one under another. `picked` is a click on a question."""

    picked = Signal(int)
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pictures = Pictures()
        self._chosen = 0
        self.setAccessibleName("Preview")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(3 * self.fontMetrics().height())

    @property
    def page_width(self) -> int:
        return max(1, self.viewport().width() - 2 * _GAP)

    @property
    def _pitch(self) -> float:
        """The distance from the top of one page to the top of the next."""
        pages = self.pictures.pages
        return self.page_width * (pages[0].height() / pages[0].width() if pages else 1) + _GAP

    def span(self, question: int) -> tuple[float, float]:
        """Return the heights in the viewport at which a question starts and ends."""
        start, end = map(self._height_of, self.pictures.spans[question])
        return start, end

    def display(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self._fit()
        self.choose(self._chosen)

    def choose(self, question: int) -> None:
        """Mark a question, and scroll to it unless its start is well in sight."""
        self._chosen = question
        if question < len(self.pictures.spans):
            start, end = self.span(question)
            room = self.viewport().height()
            if start < 0 or (end > room and start > room / 3):
                bar = self.verticalScrollBar()
                bar.setValue(round(bar.value() + start - room / 8))
        self.viewport().update()

    def _height_of(self, pages: float) -> float:
        down = pages * self._pitch - pages % 1 * _GAP
        return _GAP + down - self.verticalScrollBar().value()

    def _fit(self) -> None:
        bar, room = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, round(len(self.pictures.pages) * self._pitch) + _GAP - room))
        bar.setPageStep(room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        if event.size().width() != event.oldSize().width():
            self.resized.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = event.position().y()
        started = [at for at in range(len(self.pictures.spans)) if self.span(at)[0] <= y]
        if started:
            self.picked.emit(started[-1])

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.page_width
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.palette().color(QPalette.ColorRole.Mid))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for at, page in enumerate(self.pictures.pages):
                sheet = QRectF(_GAP, round(self._height_of(at)), width, self._pitch - _GAP)
                painter.drawImage(sheet.toRect(), page)
            if self._chosen < len(self.pictures.spans):
                start, end = self.span(self._chosen)
                bar = QRectF(_GAP + _BAR[0] * width, start, _BAR[1] * width, end - start)
                painter.fillRect(bar, LIGHT.accent)
