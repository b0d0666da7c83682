"""The words round a plot. They keep their room while figures change, so that the plot is still."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QSizePolicy, QWidget

from deckgui.ui.plots.controller import Answer
from deckgui.ui.widgets.controls import button, label, scale_type, set_role
from deckgui.ui.widgets.layouts import column, row

# Times the window's type: the question, the words with the figure, the figure, and a verdict.
_SCALES = (1.15, 1, 2.6, 1.9)
_PROJECTED_SCALES = (2.2, 1.6, 5, 3.4)
_ASKING = 1.5
_MOST_LARGE_LINES = 2
# A longer figure is a name, and is set smaller.
_LONGEST_NUMBER = 10


class Paragraph(QLabel):
    """Plain, wrapped text. It has a height of its own, as a splitter would not ask for one."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", role)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def say(self, text: str, *, keep_room: bool) -> None:
        self.setText(text)
        keep_room = keep_room and not self.isHidden()
        self.setVisible(bool(text) or keep_room)
        self._fit(self.height() if keep_room else 0)

    def _fit(self, least: int = 0) -> None:
        self.setMinimumHeight(0)  # Qt's answer is never under the minimum.
        self.setFixedHeight(max(least, self.heightForWidth(self.width())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()


class IgnoredCards(QFrame):
    """Says that the figure under it ignores cards on the table, and offers to count them."""

    def __init__(self, from_here: QAction) -> None:
        super().__init__()
        self.words = Paragraph("strong")
        self.count = button("Count them", from_here.trigger, from_here.toolTip())
        self._row = row(self.words, self.count, grow=self.words)
        self.setLayout(self._row)
        self.hide()

    def say(self, text: str, *, warns: bool) -> None:
        set_role(self, "note" if warns else "")
        self._row.setContentsMargins(*((6, 4, 4, 4) if warns else (0, 0, 0, 0)))
        self.words.say(text, keep_room=False)
        self.count.setVisible(warns)
        self.setVisible(bool(text))


class Heading(QWidget):
    """The question, what is dealt, and the large figure."""

    def __init__(self, from_here: QAction, clear_chosen: Callable[[], None]) -> None:
        super().__init__()
        self.reading = Paragraph("strong")
        self.dealt = Paragraph("muted")
        self.ignored = IgnoredCards(from_here)
        self.headline = label(role="large")
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.note = Paragraph()
        self.lead = Paragraph()
        self.clear_chosen = button("Clear", clear_chosen, "Go back to the whole distribution")
        self.clear_chosen.setAccessibleName("Clear the chosen outcome")
        self._figure = row(self.headline, self.note, self.clear_chosen, grow=self.note)
        lines = column(self.reading, self.dealt, self.ignored, self._figure, self.lead)
        lines.setSpacing(2)
        self.setLayout(lines)
        self._is_projected = False
        self._is_asking = False

    def say(self, answer: Answer, *, keep_room: bool) -> None:
        for paragraph, text in (
            (self.reading, answer.reading),
            (self.dealt, answer.dealt),
            (self.note, answer.note),
            (self.lead, answer.lead),
        ):
            paragraph.say(text, keep_room=keep_room)
        self.ignored.say(answer.ignored, warns=answer.warns_of_ignored)
        self.clear_chosen.setVisible(answer.is_of_chosen)
        self._is_asking = answer.is_hidden
        headline = self.headline
        keep_room = keep_room and not headline.isHidden()
        height = headline.height() if keep_room else 0
        headline.setText(answer.headline)
        headline.setVisible(bool(answer.headline) or keep_room)
        headline.setWordWrap(not answer.note)
        # A sentence would be squeezed beside a verdict.
        is_long = len(answer.headline) > _LONGEST_NUMBER and "\n" not in answer.note
        directions = QBoxLayout.Direction
        self._figure.setDirection(directions.TopToBottom if is_long else directions.LeftToRight)
        self._figure.setSpacing(2 if is_long else 12)
        self.restyle()
        headline.setMinimumSize(1, height)
        self.setVisible(keep_room or bool(answer.reading or answer.headline or answer.lead))

    def project(self, is_projected: bool) -> None:
        self._is_projected = is_projected
        self.headline.setMinimumHeight(0)
        self.restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_projected and event.size().width() != event.oldSize().width():
            self.restyle()

    def _scale_to_fit(self, text: str, largest: float) -> float:
        """Return the scale at which a long text takes no more room than a few large lines."""
        lines = max(1, self.fontMetrics().horizontalAdvance(text)) / max(1, self.width())
        fitting = round(math.sqrt(_MOST_LARGE_LINES * largest / lines), 1)
        return max(_SCALES[0], min(largest, fitting))

    def restyle(self) -> None:
        question, words, figure, verdict = _PROJECTED_SCALES if self._is_projected else _SCALES
        if self._is_projected:
            question = self._scale_to_fit(self.reading.text(), question)
            words = min(words, question)
        is_number = self.note.text() and len(self.headline.text()) <= _LONGEST_NUMBER
        for widget, scale in (
            (self.reading, question),
            (self.dealt, words),
            (self.ignored.words, words),
            (self.note, words * _ASKING if self._is_asking else words),
            (self.headline, figure if is_number else verdict),
        ):
            scale_type(widget, scale)
