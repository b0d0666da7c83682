"""The question as a sentence of drop-downs, with its conditions. It follows the typed text."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from deckgui.core.errors import InputError
from deckgui.files.saved.document import Settings
from deckgui.odds.builder.deck_options import DeckOptions
from deckgui.odds.builder.lines import sentence_lines
from deckgui.odds.builder.options import Options
from deckgui.odds.builder.pile_options import PileOptions
from deckgui.odds.builder.reading import read_sentence
from deckgui.odds.builder.sentence import Sentence
from deckgui.odds.builder.writing import write_sentence
from deckgui.odds.language.requests import reads_several_hands
from deckgui.odds.language.text.parse_question import read_condition, read_question
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.term import Term, Unreadable
from deckgui.ui.document.open_document import Part
from deckgui.ui.odds.conditions import Conditions
from deckgui.ui.odds.control_widgets import NumberBox, line_height
from deckgui.ui.odds.disclosure import Disclosure
from deckgui.ui.odds.question_box import QuestionBox
from deckgui.ui.odds.sentence_view import SentenceView, chain_focus
from deckgui.ui.widgets.layouts import Fitted, boxed, column, row
from deckgui.ui.workspace import Workspace

_LAID_OUT_MS = 30
_CONDITION_FIELDS = ("given", "holding", "without", "seed")


def _pile_options(settings: Settings, question: Term, given: Term | None) -> PileOptions:
    if settings.piles.strip():
        return PileOptions.of_deal(settings.deal)
    several = reads_several_hands([question, given] if given else [question], settings.hands)
    return PileOptions.of_hands(settings.hands, settings.cards, reads_several=several)


class QuestionEditor(QWidget):
    """`opener` is the control that shows it, which Tab leads on from."""

    def __init__(self, workspace: Workspace, box: QuestionBox, opener: QWidget) -> None:
        super().__init__()
        self._document = document = workspace.document
        self._odds = workspace.odds
        self._box = box
        self._opener = opener
        self._deck: DeckOptions | None = None
        # As it was clicked together. Its text might read back in other words.
        self._clicked: Sentence | None = None
        # The question and the condition that the sentence shows.
        self._terms = self._read_terms()
        self.sentence = SentenceView()
        self.conditions = Conditions(workspace)
        tip = "The condition as text, known cards, and the seed of the odds"
        self.more = Disclosure("More", tip, self.conditions)
        top = row(self.sentence, self.more, grow=self.sentence)
        top.setAlignment(self.more, Qt.AlignmentFlag.AlignBottom)
        self._scrolling = Fitted(boxed(column(top, self.conditions)))
        self.setLayout(column(self._scrolling))
        self.more.toggled.connect(lambda: self._reveal(self.conditions.given))
        workspace.odds.error_changed.connect(self._mark_error)
        workspace.odds.answered.connect(self._follow_english)
        box.typing_changed.connect(self._follow)
        box.words_changed.connect(self._share_words)
        self.conditions.given.editingFinished.connect(self._show_sentence)
        document.watch(
            self._follow, Part.DECK, "question", "given", "piles", "game", "hands", "cards"
        )
        document.watch(self._disclose, Part.MARKS, "odds_seed")
        self._disclose()
        self._share_words()
        self._mark_error(workspace.odds.error)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_sentence()

    def _share_words(self) -> None:
        self.conditions.given.set_words(self._box.words)

    def _read_terms(self) -> tuple[Term, Term | None]:
        """Return the question and its condition. English is unreadable until a worker reads it."""
        settings = self._document.settings
        return self._odds.terms or (
            read_question(settings.question),
            read_condition(settings.given),
        )

    def _options(self) -> Options:
        deck = self._document.table.deck
        if self._deck is None or self._deck.deck is not deck:
            self._deck = DeckOptions(deck)
        return Options(self._deck, _pile_options(self._document.settings, *self._terms))

    def _follow(self) -> None:
        """Update the sentence, unless text is half typed: the line would jump under the keys."""
        is_unread = any(isinstance(term, Unreadable) for term in self._read_terms())
        is_typing = self._box.is_typing or self.conditions.given.hasFocus()
        if self.isVisible() and not (is_unread and is_typing and self._clicked is None):
            self._show_sentence()

    def _follow_english(self) -> None:
        if self._read_terms() != self._terms:
            self._follow()

    def _show_sentence(self) -> None:
        self._terms = self._read_terms()
        options = self._options()
        sentence = self._clicked or read_sentence(*self._terms, options)
        self.sentence.show_lines(
            sentence_lines(options, sentence, lambda s: self._put(sentence, s))
        )
        chain_focus([self._opener, *self.sentence.controls, self.more, *self.conditions.controls])

    def _put(self, old: Sentence, new: Sentence) -> None:
        """Write an edited sentence to the document. Untouched text stays as it was typed."""
        before = self._document.settings
        options = self._options()
        question, given = map(write_term, write_sentence(new, options))
        changes = {"question": question} if new.asked != old.asked else {}
        changes |= {"given": given} if new.given != old.given else {}
        piles = _pile_options(before, read_question(question), read_condition(given))
        # With others dealt, "the hand" needs its name.
        if options.piles.default_title and not piles.default_title:
            question, given = map(write_term, write_sentence(new, replace(options, piles=piles)))
            changes = {"question": question, "given": given}
        rows = len(self.sentence.rows)
        self._clicked = new
        focused = self.sentence.focusWidget()
        spun = focused if isinstance(focused, NumberBox) else None
        self._document.change("Change the question", spun, **changes)
        if self._document.settings == before:
            self._show_sentence()
        self._clicked = None
        if len(self.sentence.rows) > rows:
            is_last = new.given and not old.given
            self._reveal(self.sentence.rows[-1][-1] if is_last else self.sentence.focusWidget())

    def _reveal(self, widget: QWidget | None) -> None:
        """Scroll to a control that has just come, once it has been laid out."""

        def scroll() -> None:
            if widget and widget.isVisible():
                self._scrolling.ensureWidgetVisible(widget, 0, round(1.5 * line_height(self)))

        if widget:
            QTimer.singleShot(_LAID_OUT_MS, widget, scroll)

    def _disclose(self) -> None:
        table = self._document.table
        if table.held or table.out or self._document.settings.odds_seed:
            self.more.setChecked(True)

    def _mark_error(self, error: InputError | None) -> None:
        self.conditions.given.mark(error.span if error and error.field == "given" else None)
        if error and error.field in _CONDITION_FIELDS:
            self.more.setChecked(True)
