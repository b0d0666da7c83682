"""The Odds tab: the question, its answer and histogram, and the pins."""

from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from deckgui.core.errors import InputError, Reading
from deckgui.files.saved.document import Settings
from deckgui.odds.language.binding.asking_back import UnknownName
from deckgui.odds.language.binding.key_cards import MissingKeyCards
from deckgui.ui import late
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.classroom.bars import ClassBar, LessonBar
from deckgui.ui.document.open_document import Part
from deckgui.ui.odds.disclosure import Disclosure
from deckgui.ui.odds.key_cards_dialog import KeyCardsDialog
from deckgui.ui.odds.opening_bar import OpeningBar
from deckgui.ui.odds.options import OptionsRow
from deckgui.ui.odds.question_box import QuestionBox
from deckgui.ui.odds.wild_box import WildBox
from deckgui.ui.pins.bar import PinBar
from deckgui.ui.plots.controller import Controller
from deckgui.ui.plots.result_view import ResultView
from deckgui.ui.widgets.controls import action_button, button
from deckgui.ui.widgets.layouts import LatePage, Scrolling, Squeezed, boxed, column, row
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.widgets.reading_buttons import ReadingButtons
from deckgui.ui.workspace import Workspace

_MARGIN = 8
# An error in one of these is mended under the drop-downs.
_EDITED_FIELDS = ("given", "seed")
_FAIR = Reading("fair", "Use the fair shuffle")


def _may_be_half_typed(error: InputError) -> bool:
    """Return whether more typing might mend it. Readings show that the question is whole."""
    return not error.readings or isinstance(error, UnknownName)


class OddsPanel(QWidget):
    # Something was asked, opened or closed, so it may want another width.
    needs_changed = Signal()

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._actions = actions
        self._document = document = workspace.document
        self._odds = odds = workspace.odds
        self.question = QuestionBox(workspace, actions)
        self._editor_page = LatePage(
            lambda: late.QuestionEditor(workspace, self.question, self.drop_downs)
        )
        self.drop_downs: Disclosure = Disclosure(
            "Drop-downs", "Build the question by clicking, or add a condition", self._editor_page
        )
        self.wild = WildBox(workspace)
        self.opening = OpeningBar(workspace)
        top = row(self.question, self.drop_downs, grow=self.question)
        self.asking = boxed(column(top, self.wild, self.opening, self._editor_page))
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
        self.scrolling = Scrolling(Squeezed(self._rows))
        # What a teacher presses stays in sight, however much there is above it.
        self._foot = column(self.pin_bar)
        self._foot.setContentsMargins(_MARGIN, 0, _MARGIN, _MARGIN)
        self.setLayout(column(self.scrolling, self._foot, grow=self.scrolling))
        self._is_projected = False
        self._has_class = False
        self._error: InputError | None = None
        self.deal_set.setVisible(self.deal_set.isEnabled())

        self.question.typing_changed.connect(self._follow_typing)
        self.editor.conditions.given.textEdited.connect(self._follow_typing)
        self.editor.conditions.given.editingFinished.connect(self._finish_condition)
        self.drop_downs.toggled.connect(self._show_class_controls)
        self.readings.chosen.connect(self._take_reading)
        workspace.games.key_cards_missing.connect(self._open_key_cards)
        self.answer.picked.connect(odds.deal_example)
        actions[Action.DEAL_SET].enabledChanged.connect(self.deal_set.setVisible)
        odds.answered.connect(self._show_notes)
        odds.error_changed.connect(self._show_error)
        self.question.textEdited.connect(self._show_error)
        workspace.pins.showing_changed.connect(self._swap_views)
        document.watch(self._show_class_controls, "answer_hidden", "lesson_at", Part.PINS)
        odds.by_hand.changed.connect(self._show_class_controls)
        for opener in (self.drop_downs, *self.answer.disclosures):
            opener.toggled.connect(lambda: self.needs_changed.emit())
        self.question.typing_changed.connect(self.needs_changed)
        for changed in (workspace.pins.showing_changed, odds.by_hand.changed):
            changed.connect(lambda: self.needs_changed.emit())
        document.watch(self.needs_changed.emit, "question", "lesson_at")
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

    @property
    def editor(self) -> "late.QuestionEditor":
        """The question's drop-downs, made at first need since most starts have none."""
        return self._editor_page.content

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

    @property
    def has_page_open(self) -> bool:
        """Whether the working or the details are on show, which lie beside a wide plot."""
        details = self.answer.details.isChecked() and not self._is_projected
        return details or self.answer.show_working.isChecked()

    @property
    def is_in_use(self) -> bool:
        """Whether the user has turned to the odds: to a question, the pins or a lesson."""
        pins = self._workspace.pins
        is_asked = self._document.settings.question != Settings().question
        return is_asked or self.drop_downs.isChecked() or pins.showing or bool(pins.lesson_at)

    def project(self, is_projected: bool) -> None:
        self._is_projected = is_projected
        for view in self.findChildren(ResultView):
            view.show_figures(not is_projected)
        self._show_class_controls()
        self.needs_changed.emit()

    def _show_class_controls(self) -> None:
        """Show or hide the class's bars. A lesson hides the pins, which give its answers away."""
        workspace = self._workspace
        is_lesson = bool(workspace.pins.lesson_at)
        is_asking = self.drop_downs.isChecked() or not is_lesson
        self.asking.setVisible(is_asking and not self._is_projected)
        self.pin_bar.setVisible(not (self._is_projected or is_lesson))
        self._has_class |= is_lesson or self._odds.is_hidden or self._odds.by_hand.is_on
        if self._has_class:
            self.class_bar.project(self._is_projected)
            self.lesson_bar.project(self._is_projected)

    def reveal_question(self) -> None:
        """Show the question's box, which a lesson hides unless the drop-downs are open."""
        if self._workspace.pins.lesson_at:
            self.drop_downs.setChecked(True)

    def _swap_views(self) -> None:
        is_comparing = self._workspace.pins.showing
        self.answer.setVisible(not is_comparing)
        self.comparison.setVisible(is_comparing)
        self._show_error()
        self._show_notes()

    @property
    def _is_typing(self) -> bool:
        given = self.editor.conditions.given
        return self.question.is_typing or (given.hasFocus() and given.isModified())

    def _finish_condition(self) -> None:
        self.editor.conditions.given.setModified(False)
        self._follow_typing()

    def _follow_typing(self) -> None:
        self.answer.keep_last_answer(self._is_typing)
        self._show_error()

    def _show_error(self) -> None:
        """Say why there is no answer. Of a question that is being typed, only ask what is meant."""
        is_outdated = self._odds.runner.busy  # It is the last question's.
        error = None if is_outdated or self._workspace.pins.showing else self._odds.error
        if error and self._is_typing and _may_be_half_typed(error):
            error = None
        if error is self._error:  # New buttons would lose a click that has just taken the focus.
            return
        self._error = error
        missing = error if isinstance(error, MissingKeyCards) else None
        self.key_cards.setVisible(missing is not None)
        readings = error.readings if error and not missing else ()
        self.readings.offer([_FAIR] if error and error.field == "method" else readings)
        is_as_shown = self.question.text() == self._document.settings.question
        is_marked = error and error.field == "question" and is_as_shown
        self.question.mark(error.span if error and is_marked else None)
        if missing:
            self.key_cards.setText(f"Choose the {missing.key_cards.title}…")
            self.notice.say(missing.question, "note")
        elif error and (error.readings or not self.question.text().strip()):
            self.notice.say(error.message, "note")
        else:
            self.notice.say(str(error or ""))
        if error and error.field in _EDITED_FIELDS:
            self.drop_downs.setChecked(True)
        elif error and error.field == "question":
            self.reveal_question()

    def _take_reading(self, reading: Reading) -> None:
        if (error := self._error) is None:
            return
        if error.field == "piles":
            self._workspace.games.use_piles(str(reading))
        elif error.field == "method":
            self._workspace.dealer.use_shuffle(str(reading), passes=1)
        elif error.field == "question":
            self._workspace.games.use_reading(str(reading))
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
