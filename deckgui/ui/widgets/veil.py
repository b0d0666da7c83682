"""Dimming a widget whose content is out of date."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

_OPACITY = 0.4


class Veil(QWidget):
    """Lies over its parent in the window's colour. Disabling alone would leave a plot bright."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._under = parent
        self.hide()

    def cover(self, covers: bool) -> None:
        """Dim and disable the parent, or bring it back."""
        self._under.setEnabled(not covers)
        self.resize(self.screen().virtualSize())  # The parent clips it, however that is resized.
        self.setVisible(covers)
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(_OPACITY)
            painter.fillRect(self.rect(), self.palette().window())
