"""The Odds tab: the question, its answer and histogram, and the pins."""

from functools import cached_property

from PySide6.QtWidgets import QWidget

from deckgui.core.errors import InputError, Reading
from deckgui.core.jobs import at_once
from deckgui.odds.language.binding.key_cards import MissingKeyCards
from deckgui.odds.language.deck_questions import ReadyQuestion
from deckgui.ui import late
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.classroom.bars import ClassBar, LessonBar
from deckgui.ui.document.open_document import Part
from deckgui.ui.odds.games import offered_questions
from deckgui.ui.odds.key_cards_dialog import KeyCardsDialog
from deckgui.ui.odds.options import OptionsRow
from deckgui.ui.pins.bar import PinBar
from deckgui.ui.plots.controller import Controller
from deckgui.ui.plots.result_view import ResultView
from deckgui.ui.widgets.controls import ChoiceBox, action_button, button
from deckgui.ui.widgets.layouts import Scrolling, boxed, column, row
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.widgets.reading_buttons import ReadingButtons
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

_MARGIN = 8
# An error in one of these is mended in the editor.
_EDITED_FIELDS = ("question", "given", "seed")
_FAIR = Reading("fair", "Use the fair shuffle")


class OddsPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._actions = actions
        self._document = document = workspace.document
        self._odds = odds = workspace.odds
        self.ready = ChoiceBox[ReadyQuestion]("Ready questions", characters=14)
        self._lister = Runner(self)
        self.ready.setPlaceholderText("Your own question")
        self.edit = button("Edit", self._show_editor, "Change the question, or make your own")
        self.edit.setCheckable(True)
        self._asking = column(row(self.ready, self.edit, grow=self.ready))
        self.asking = boxed(self._asking)
        self.notice = Notice()
        self.readings = ReadingButtons()
        self.key_cards = button("", self._ask_for_key_cards, role="primary")
        self.key_cards.hide()
        self.options = OptionsRow(workspace, actions)
        self.answer = ResultView(odds, workspace.preferences, actions, self.options)
        self.pin_bar = PinBar(workspace, actions)
        self.deal_set = action_button(actions[Action.DEAL_SET])
        self.pin_bar.buttons.addWidget(self.deal_set)
        self._views = column(self.answer)
        self._rows = column(
            self.asking, self.notice, self.readings, self.key_cards, self._views, grow=self._views
        )
        self._rows.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, 0)
        self.scrolling = Scrolling(boxed(self._rows))
        # What a teacher presses stays in sight, however much there is above it.
        self._foot = column(self.pin_bar)
        self._foot.setContentsMargins(_MARGIN, 0, _MARGIN, _MARGIN)
        self.setLayout(column(self.scrolling, self._foot, grow=self.scrolling))
        self._is_projected = False
        self._has_class = False
        self.deal_set.setVisible(self.deal_set.isEnabled())

        self.ready.activated.connect(self._choose_ready)
        self.readings.chosen.connect(self._take_reading)
        workspace.games.key_cards_missing.connect(self._open_key_cards)
        self.answer.picked.connect(odds.deal_example)
        actions[Action.DEAL_SET].enabledChanged.connect(self.deal_set.setVisible)
        odds.answered.connect(self._show_notes)
        odds.error_changed.connect(self._show_error)
        workspace.pins.showing_changed.connect(self._swap_views)
        document.watch(self._list_questions, Part.DECK, "piles", "game")
        document.watch(self._name_question, "question", "cards")
        document.watch(self._show_class_controls, "answer_hidden", "lesson_at", Part.PINS)
        odds.by_hand.changed.connect(self._show_class_controls)
        self._list_questions()
        self._show_class_controls()

    @cached_property
    def class_bar(self) -> ClassBar:
        bar = ClassBar(self._workspace, self._actions, self.answer.plot)
        self._foot.insertWidget(0, bar)
        return bar

    @cached_property
    def lesson_bar(self) -> LessonBar:
        bar = LessonBar(self._workspace, self._actions)
        self._rows.insertWidget(0, bar)
        return bar

    @cached_property
    def editor(self) -> "late.QuestionEditor":
        """The question's editor, made at first need since most starts have none."""
        editor = late.QuestionEditor(self._workspace, self._actions)
        self._asking.addWidget(editor)
        editor.setVisible(self.edit.isChecked())
        return editor

    @cached_property
    def comparison(self) -> ResultView:
        view = ResultView(self._workspace.pins, self._workspace.preferences, self._actions)
        self._views.addWidget(view)
        view.show_figures(not self._is_projected)
        return view

    @property
    def controller(self) -> Controller:
        """The controller of the answer on show."""
        return self._workspace.pins if self._workspace.pins.showing else self._odds

    @property
    def results(self) -> ResultView:
        return self.comparison if self._workspace.pins.showing else self.answer

    def project(self, is_projected: bool) -> None:
        self._is_projected = is_projected
        for view in self.findChildren(ResultView):
            view.show_figures(not is_projected)
        self._show_class_controls()

    def _show_class_controls(self) -> None:
        """Show or hide the class's bars. A lesson hides the pins, which give its answers away."""
        workspace = self._workspace
        is_lesson = bool(workspace.pins.lesson_at)
        self.asking.setVisible(not self._is_projected and (self.edit.isChecked() or not is_lesson))
        self.pin_bar.setVisible(not (self._is_projected or is_lesson))
        self._has_class |= is_lesson or self._odds.is_hidden or self._odds.by_hand.is_on
        if self._has_class:
            self.class_bar.project(self._is_projected)
            self.lesson_bar.project(self._is_projected)

    def open_editor(self) -> QWidget:
        """Open the question's editor, and return its line for typing."""
        self.edit.setChecked(True)
        self._show_editor()
        return self.editor.question

    def _show_editor(self) -> None:
        self.editor.setVisible(self.edit.isChecked())
        self._show_class_controls()

    def _swap_views(self) -> None:
        is_comparing = self._workspace.pins.showing
        self.answer.setVisible(not is_comparing)
        self.comparison.setVisible(is_comparing)
        self._show_notes()

    def _list_questions(self) -> None:
        document = self._document.value
        self.ready.offer([])
        self._lister.start(at_once(lambda: offered_questions(document)), self._offer)

    def _offer(self, questions: list[ReadyQuestion]) -> None:
        self.ready.offer((ready, ready.title) for ready in questions)
        self._name_question()

    def _name_question(self) -> None:
        """Select the ready question that is being asked, if its hand size matches too."""
        settings = self._document.settings
        cards = None if settings.piles.strip() else settings.cards
        asked = (ready for ready in self.ready.values if ready.question == settings.question)
        self.ready.set_value(next((ready for ready in asked if ready.cards in (None, cards)), None))

    def _choose_ready(self) -> None:
        ready = self.ready.value()
        self._workspace.games.ask(ready.question, cards=ready.cards)

    def _show_error(self, error: InputError | None) -> None:
        missing = error if isinstance(error, MissingKeyCards) else None
        self.key_cards.setVisible(missing is not None)
        readings = error.readings if error and not missing else ()
        self.readings.offer([_FAIR] if error and error.field == "method" else readings)
        if missing:
            self.key_cards.setText(f"Choose the {missing.key_cards.title}…")
            self.notice.say(missing.question, "note")
        elif error and error.readings:
            self.notice.say(error.message, "note")
        else:
            self.notice.say(str(error or ""))
        if error and error.field in _EDITED_FIELDS:
            self.open_editor()

    def _take_reading(self, reading: Reading) -> None:
        if (error := self._odds.error) is None:
            return
        if error.field == "piles":
            self._workspace.games.use_piles(str(reading))
        elif error.field == "method":
            self._workspace.dealer.use_shuffle(str(reading), passes=1)
        else:
            self._document.change("Choose a reading", **{error.field: str(reading)})

    def _ask_for_key_cards(self) -> None:
        if isinstance(self._odds.error, MissingKeyCards):
            self._open_key_cards(self._odds.error)

    def _open_key_cards(self, missing: MissingKeyCards) -> None:
        KeyCardsDialog(self._workspace, missing, self.window()).open()

    def _show_notes(self) -> None:
        result = None if self._workspace.pins.showing else self._odds.result
        if self._odds.error is None:
            self.notice.say("\n".join(result.notes if result else ()), "note")
