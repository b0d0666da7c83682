"""A line for a question: it completes words, and underlines an error."""

import re

from PySide6.QtCore import QEvent, QStringListModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

_ACCEPTING = (Qt.Key.Key_Enter, Qt.Key.Key_Return, Qt.Key.Key_Tab)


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

    def set_words(self, words: list[str]) -> None:
        self._words.setStringList(words)

    def mark(self, span: tuple[int, int] | None) -> None:
        self.error_span = span
        self.update()

    def _before_cursor(self) -> str:
        # Qt counts UTF-16 units, where Python counts characters.
        units = self.text().encode("utf-16-le", "replace")[: 2 * self.cursorPosition()]
        return units.decode("utf-16-le", "replace")

    def _typed_word(self) -> str:
        before = self._before_cursor()
        word = re.search(r"[^\W\d]\w*$", before[-80:])
        return word[0] if word and before.count('"') % 2 == 0 else ""

    def _offer(self) -> None:
        word = self._typed_word()
        completer = self.word_completer
        completer.setCompletionPrefix(word)
        popup = completer.popup()
        assert popup is not None
        if (
            len(word) < 2
            or not completer.completionCount()
            or word.lower() in self._words.stringList()
        ):
            popup.hide()
            return
        place = self.cursorRect()
        place.setWidth(popup.sizeHintForColumn(0) + 40)
        completer.complete(place)
        popup.setCurrentIndex(completer.completionModel().index(0, 0))

    def _complete(self, word: str) -> None:
        self.cursorBackward(True, len(self._typed_word()))
        self.insert(word)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            popup = self.word_completer.popup()
            if popup and popup.isVisible() and event.key() in _ACCEPTING:
                popup.hide()  # Here, before Tab can move the focus.
                self._complete(
                    popup.currentIndex().data() or self.word_completer.currentCompletion()
                )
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
