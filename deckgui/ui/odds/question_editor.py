"""Editing the question, as a sentence of drop-downs or as text. Each follows the other."""

from dataclasses import replace

from PySide6.QtCore import Qt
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
from deckgui.odds.model.term import Unreadable
from deckgui.odds.words.vocabulary import completions
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.bindings import link
from deckgui.ui.document.open_document import Part
from deckgui.ui.odds.conditions import Conditions
from deckgui.ui.odds.control_widgets import NumberBox, line_height
from deckgui.ui.odds.disclosure import Disclosure
from deckgui.ui.odds.question_field import QuestionField
from deckgui.ui.odds.sentence_view import SentenceView, chain_focus
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.layouts import Scrolling, column, row
from deckgui.ui.workspace import Workspace

# A longer sentence scrolls, so that the answer stays in sight.
_MOST_ROWS = 7.5
_CONDITION_FIELDS = ("given", "holding", "without", "seed")


def _pile_options(settings: Settings) -> PileOptions:
    if settings.piles.strip():
        return PileOptions.of_deal(settings.deal)
    terms = [read_question(settings.question), read_question(settings.given, "given")]
    several = reads_several_hands(terms, settings.hands)
    return PileOptions.of_hands(settings.hands, settings.cards, reads_several=several)


class QuestionEditor(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._document = document = workspace.document
        self._deck: DeckOptions | None = None
        # As it was clicked together. Its text might read back in other words.
        self._clicked: Sentence | None = None
        self.sentence = SentenceView()
        self._scrolling = Scrolling(self.sentence)
        self.question = QuestionField("Question", "such as aces >= 2")
        self.help = button(
            "?", actions[Action.HELP].trigger, "How to write questions, with examples"
        )
        self.help.setAccessibleName("Help on questions")
        self.conditions = Conditions(workspace)
        tip = "The condition as text, known cards, and the seed of the odds"
        self.more = Disclosure("More", tip, self.conditions)
        as_text = (label("As text", "muted"), self.question, self.help, self.more)
        self.setLayout(column(self._scrolling, row(*as_text, grow=self.question), self.conditions))
        link(document, "question", self.question)
        self.question.returnPressed.connect(workspace.odds.run_again)
        self.sentence.height_changed.connect(self._fit_height)
        workspace.odds.error_changed.connect(self._mark_error)
        for field in (self.question, self.conditions.given):
            field.editingFinished.connect(self._show_sentence)
        document.watch(
            self._follow, Part.DECK, "question", "given", "piles", "game", "hands", "cards"
        )
        document.watch(self._disclose, Part.MARKS, "odds_seed")
        self._disclose()
        self._mark_error(workspace.odds.error)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_sentence()

    def _options(self) -> Options:
        deck = self._document.table.deck
        if self._deck is None or self._deck.deck is not deck:
            self._deck = DeckOptions(deck)
            words = completions(deck)
            for field in (self.question, self.conditions.given):
                field.set_words(words)
        return Options(self._deck, _pile_options(self._document.settings))

    def _follow(self) -> None:
        """Update the sentence, unless text is half typed: the line would jump under the keys."""
        fields = (self.question, self.conditions.given)
        typing = (
            read_question(field.text()) for field in fields if field.hasFocus() and field.text()
        )
        is_half_typed = any(isinstance(term, Unreadable) for term in typing)
        if self.isVisible() and not is_half_typed:
            self._show_sentence()

    def _show_sentence(self) -> None:
        settings = self._document.settings
        options = self._options()
        sentence = self._clicked or read_sentence(
            read_question(settings.question), read_condition(settings.given), options
        )
        self.sentence.show_lines(
            sentence_lines(options, sentence, lambda s: self._put(sentence, s))
        )
        typing = (self.question, self.help, self.more, *self.conditions.controls)
        chain_focus([*self._opener(), *self.sentence.controls, *typing])

    def _opener(self) -> list[QWidget]:
        """Return the control just above, which Tab should lead on from."""
        parent = self.parent()
        beside = [w for w in parent.children() if isinstance(w, QWidget)] if parent else [self]
        above = beside[: beside.index(self)]
        return [widget for widget in above if widget.focusPolicy() & Qt.FocusPolicy.TabFocus][-1:]

    def _put(self, old: Sentence, new: Sentence) -> None:
        """Write an edited sentence to the document. Untouched text stays as it was typed."""
        before = self._document.settings
        options = self._options()
        question, given = map(write_term, write_sentence(new, options))
        changes = {"question": question} if new.asked != old.asked else {}
        changes |= {"given": given} if new.given != old.given else {}
        piles = _pile_options(replace(before, question=question, given=given))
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
        """Scroll to a control, and to the line under it, which its + has just added."""
        if widget:
            self._scrolling.ensureVisible(0, widget.y(), 0, round(3.5 * line_height(self)))

    def _fit_height(self) -> None:
        most = round(_MOST_ROWS * line_height(self))
        self._scrolling.setFixedHeight(min(self.sentence.height(), most))

    def _disclose(self) -> None:
        table = self._document.table
        if table.held or table.out or self._document.settings.odds_seed:
            self.more.setChecked(True)

    def _mark_error(self, error: InputError | None) -> None:
        for name, field in (("question", self.question), ("given", self.conditions.given)):
            field.mark(error.span if error and error.field == name else None)
        if error and error.field in _CONDITION_FIELDS:
            self.more.setChecked(True)
