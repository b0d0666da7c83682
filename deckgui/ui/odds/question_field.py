"""A line for a question: it completes words, and underlines an error."""

import re

from PySide6.QtCore import QEvent, QModelIndex, QStringListModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

_ENTER = (Qt.Key.Key_Enter, Qt.Key.Key_Return)
# Shorter starts would bring the list up at most of the words in a sentence.
_FEWEST_LETTERS = 3
_LONGEST_NAME = 80


class QuestionField(QLineEdit):
    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self.error_span: tuple[int, int] | None = None
        self._words = QStringListModel(self)
        self.word_completer = QCompleter(self._words, self)
        self.word_completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.word_completer.setWidget(self)
        self.word_completer.activated[str].connect(self._complete)  # type: ignore[index]
        self.textEdited.connect(self._offer)
        self.textChanged.connect(self._show_start)

    def _show_start(self) -> None:
        """Scroll to the start of a long text that was chosen, not typed."""
        if not self.isModified():
            self.setCursorPosition(0)

    @property
    def words(self) -> list[str]:
        return self._words.stringList()

    def set_words(self, words: list[str]) -> None:
        self._words.setStringList(words)

    def mark(self, span: tuple[int, int] | None) -> None:
        self.error_span = span
        self.update()

    def _before_cursor(self) -> str:
        # Qt counts UTF-16 units, where Python counts characters.
        units = self.text().encode("utf-16-le", "replace")[: 2 * self.cursorPosition()]
        return units.decode("utf-16-le", "replace")

    def _typed_start(self) -> str:
        """Return the longest run of words before the cursor that starts one of the completions."""
        before = self._before_cursor()
        tail = before[-_LONGEST_NAME:] if before.count('"') % 2 == 0 else ""
        for word in re.finditer(r"\w+", tail):
            start = tail[word.start() :]
            self.word_completer.setCompletionPrefix(start)
            if len(start) >= _FEWEST_LETTERS and self.word_completer.completionCount():
                return start
        return ""

    def _offer(self) -> None:
        start = self._typed_start().casefold()
        popup = self.word_completer.popup()
        assert popup is not None
        if not start or start.endswith(" ") or start in map(str.casefold, self.words):
            popup.hide()
            return
        place = self.cursorRect()
        place.setWidth(popup.sizeHintForColumn(0) + 40)
        self.word_completer.complete(place)
        popup.setCurrentIndex(QModelIndex())

    def _complete(self, word: str) -> None:
        self.cursorBackward(True, len(self._typed_start()))
        self.insert(word)

    def event(self, event: QEvent) -> bool:
        """Complete at Tab. Enter takes only a chosen word, since the typed one may be whole."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            popup = self.word_completer.popup()
            is_tab = event.key() == Qt.Key.Key_Tab
            if popup and popup.isVisible() and (is_tab or event.key() in _ENTER):
                chosen = popup.currentIndex().data()
                popup.hide()  # Here, before Tab can move the focus.
                if chosen or is_tab:
                    self._complete(chosen or self.word_completer.currentCompletion())
                    event.accept()
                    return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.error_span:
            advance = self.fontMetrics().horizontalAdvance
            text = self.text()
            origin = self.cursorRect().center().x() + 1 - advance(self._before_cursor())
            left, right = (origin + advance(text[:end]) for end in self.error_span)
            with QPainter(self) as painter:
                width = max(right - left, 8)
                painter.fillRect(left, 3, width, self.height() - 6, QColor(230, 50, 40, 45))
                painter.fillRect(left, self.height() - 5, width, 2, QColor(230, 50, 40))
