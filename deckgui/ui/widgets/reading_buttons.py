"""A button for each reading of ambiguous input."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from deckgui.core.errors import Reading
from deckgui.ui.widgets.controls import label, tooltip
from deckgui.ui.widgets.layouts import column

_PADDING = 7


class _WrappingButton(QPushButton):
    """A button whose text wraps, which a QPushButton's own text never does."""

    def __init__(self, text: str) -> None:
        super().__init__(autoDefault=False)
        self.setAccessibleName(text)
        words = label(text, wrap=True)
        words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._column = column(words, margin=_PADDING)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)

    def sizeHint(self) -> QSize:
        return self._column.totalSizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._column.totalMinimumSize()


class ReadingButtons(QWidget):
    """The readings of an InputError, one under another. It takes no room when there are none."""

    chosen = Signal(object)  # The Reading that was clicked.

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        self._column = column()
        self.setLayout(self._column)
        self.hide()

    def offer(self, readings: Sequence[Reading]) -> None:
        """Show these readings in place of the last ones."""
        for button in self.buttons:
            self._column.removeWidget(button)
            button.hide()
            button.deleteLater()
        self.buttons = [self._add_button(reading) for reading in readings]
        self.setVisible(bool(readings))

    def _add_button(self, reading: Reading) -> QPushButton:
        button = _WrappingButton(reading.meaning)
        button.setToolTip(tooltip(reading))
        button.clicked.connect(lambda: self.chosen.emit(reading))
        self._column.addWidget(button)
        return button
