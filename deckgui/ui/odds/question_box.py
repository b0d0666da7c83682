"""The box at the top of the Odds tab, in which a question is typed or a ready one is chosen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton

from deckgui.core.jobs import at_once
from deckgui.odds.language.deck_questions import ReadyQuestion
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.open_document import Part
from deckgui.ui.odds.fitting import offered_questions, words_to_complete
from deckgui.ui.odds.question_field import QuestionField
from deckgui.ui.widgets.layouts import row
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

# A deal that the question states is set once the keys have rested this long.
_PAUSE_MS = 700
_UNDO_TEXT = "Question"
_STILL_TYPING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


def _inner_button(sign: str, name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setText(sign)
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setCursor(Qt.CursorShape.ArrowCursor)
    made.clicked.connect(lambda: clicked())
    return made


class QuestionBox(QuestionField):
    """Shows the document's question: as it was typed or, for a ready one, by its title."""

    # `is_typing` has changed.
    typing_changed = Signal()
    # The words that it completes have changed.
    words_changed = Signal()

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__("Question", "Ask a question, such as: at least one ace")
        self.setProperty("role", "question")
        self._workspace = workspace
        self._document = document = workspace.document
        self._help = actions[Action.HELP]
        self.ready: list[ReadyQuestion] = []
        # From a keystroke until Enter, a command or leaving. Meanwhile it may be half a question.
        self.is_typing = False
        # The question that the user's own text stands for, for as long as that text is shown.
        self._typed: str | None = None
        # One spell of typing is one undo step, with any deal that it sets.
        self._merge_key: object = None
        self._is_first_click = False
        self._lister = Runner(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.menu = QMenu(self)
        self.menu.setAccessibleName("Ready questions")
        self.new = _inner_button("✕", "New question", actions[Action.NEW_QUESTION].trigger)
        self.arrow = _inner_button("▾", "Ready questions", self.open_menu)
        buttons = row(None, self.new, self.arrow)
        buttons.setSpacing(0)
        buttons.setContentsMargins(2, 2, 3, 2)
        self.setLayout(buttons)

        self.textEdited.connect(self._take_text)
        self.returnPressed.connect(self._enter)
        self._pause.timeout.connect(self._after_a_pause)
        document.typing_ended.connect(self.finish)
        document.leaving.connect(self._drop_typing)
        document.watch(self._list, Part.DECK, "piles", "game")
        document.watch(self._show_question, "question", "cards")
        self._list()
        self._show_question()

    def start_afresh(self) -> None:
        """Empty the question and its condition, which would otherwise narrow the next one."""
        self._begin_typing("")
        self.clear()
        self._document.change(_UNDO_TEXT, self._merge_key, question="", given="")

    def open_menu(self) -> None:
        self._lister.settle()
        self.menu.clear()
        for ready in self.ready:
            self.menu.addAction(ready.title.replace("&", "&&"), partial(self._choose, ready))
        self.menu.addSeparator()
        self.menu.addAction("How to write your own…", self._help.trigger)
        self.menu.setMinimumWidth(self.width())
        self.menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        self.menu.setActiveAction(self.menu.actions()[0])

    def finish(self) -> None:
        """Take the text as a whole question: set any deal that it states, and allow a refusal."""
        if self._merge_key is None:
            return
        self._set_stated_deal()
        self._merge_key = None
        # In its turn, so that a refusal which the new deal mends is never shown.
        self._document.submit(lambda _: self._note_typing(), cancellable=False)

    def event(self, event: QEvent) -> bool:
        """Leave Undo and Redo to the document, which also takes back a deal that the text set."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.word_completer.popup()
        if event.key() == Qt.Key.Key_Down and not (popup and popup.isVisible()):
            self.open_menu()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._is_first_click = event.reason() is Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Select a ready question's title at the first click, so that typing replaces it."""
        super().mouseReleaseEvent(event)
        is_title = self.text() != self._document.settings.question
        if self._is_first_click and is_title and not self.hasSelectedText():
            self.selectAll()
        self._is_first_click = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _STILL_TYPING:
            self.finish()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setTextMargins(2, 0, self.new.sizeHint().width() + self.arrow.sizeHint().width(), 0)

    def _take_text(self, text: str) -> None:
        question = next((ready.question for ready in self._fitting() if ready.title == text), text)
        self._begin_typing(question)
        self._document.change(_UNDO_TEXT, self._merge_key, question=question)
        self._pause.start()

    def _begin_typing(self, question: str) -> None:
        self._typed = question
        self._merge_key = self._merge_key or object()
        self._note_typing()

    def _drop_typing(self) -> None:
        self._pause.stop()
        self._typed = self._merge_key = None
        self._note_typing()

    def _note_typing(self) -> None:
        if self.is_typing != (self._merge_key is not None):
            self.is_typing = not self.is_typing
            self.typing_changed.emit()

    def _enter(self) -> None:
        if self.is_typing:
            self.finish()
        else:
            self._set_stated_deal()  # The game may have changed since it was typed.
            self._workspace.odds.run_again()

    def _after_a_pause(self) -> None:
        if not self.text()[-1:].isdigit():  # "draw 1" may be on its way to "draw 13".
            self._set_stated_deal()

    def _set_stated_deal(self) -> None:
        self._pause.stop()
        if self._workspace.odds.terms is None:  # One that is being answered suits the deal.
            self._workspace.games.use_stated_deal(_UNDO_TEXT, self._merge_key)

    def _choose(self, ready: ReadyQuestion) -> None:
        self._typed = self._merge_key = None
        self._pause.stop()
        self._workspace.games.ask(ready.question, cards=ready.cards)
        self._document.submit(lambda _: self._show_question(), cancellable=False)

    def _list(self) -> None:
        document = self._document.value
        self.ready = []
        job = at_once(lambda: (offered_questions(document), words_to_complete(document)))
        self._lister.start(job, lambda found: self._take_lists(*found))

    def _take_lists(self, ready: list[ReadyQuestion], words: list[str]) -> None:
        self.ready = ready
        self.set_words(words)
        self.words_changed.emit()
        self._show_question()

    def _fitting(self) -> list[ReadyQuestion]:
        """Return the ready questions whose titles are true of the hand size that is set."""
        settings = self._document.settings
        cards = None if settings.piles.strip() else settings.cards
        return [ready for ready in self.ready if ready.cards in (None, cards)]

    def _show_question(self) -> None:
        question = self._document.settings.question
        if question == self._typed:
            return
        self._drop_typing()
        titles = (ready.title for ready in self._fitting() if ready.question == question)
        if (text := next(titles, question)) != self.text():
            self.setText(text)
