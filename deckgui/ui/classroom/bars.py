"""What a teacher presses: the deals by hand, Reveal, and a lesson's next question."""

from PySide6.QtCore import QEasingCurve, QEvent, QObject, QPoint, QPropertyAnimation, Qt
from PySide6.QtWidgets import QLabel, QWidget

from deckgui.core.figures import Chart
from deckgui.odds.answers.by_hand import Sample
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.classroom.answers import banner_words, last_outcome, tally_words
from deckgui.ui.classroom.hand_dealer import DROP_MS
from deckgui.ui.document.open_document import Part
from deckgui.ui.plots.labels import Paragraph
from deckgui.ui.plots.plot_view import PlotView
from deckgui.ui.theme import colours_for
from deckgui.ui.widgets.controls import action_button, button, label, scale_type
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.workspace import Workspace

_DEALS = {1: Action.DEAL_1, 10: Action.DEAL_10, 1000: Action.DEAL_1000}
_PROJECTED = 1.3
_LONGEST_TOKEN = 24


class _Banner(QLabel):
    """A banner across the foot of the table."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWordWrap(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._table = parent

    def lie_on(self, table: QWidget) -> None:
        if table is self._table:
            return
        self._table = table
        self.setParent(table)
        table.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def say(self, text: str, *, is_out: bool) -> None:
        self.setText(text)
        self.setVisible(bool(text))
        paper = "#b3261e" if is_out else "#14181a"
        scale_type(self, 1.8, f"font-weight: bold; color: white; background: {paper}; padding: 8px")
        self._fit()

    def _fit(self) -> None:
        width = self._table.width()
        height = self.heightForWidth(width)
        self.setGeometry(0, self._table.height() - height, width, height)
        self.raise_()


class ClassBar(QWidget):
    """The buttons for dealing by hand and for Reveal, shown while either has a use."""

    def __init__(self, workspace: Workspace, actions: Actions, plot: PlotView) -> None:
        super().__init__()
        self._workspace = workspace
        self._plot = plot
        self._hide_answer = actions[Action.HIDE_ANSWER]
        self._dropped: Sample | None = None
        self._scale = 1.0
        self.tally = Paragraph("strong")
        self.deals = {count: action_button(actions[name]) for count, name in _DEALS.items()}
        self.start_over = action_button(actions[Action.START_OVER])
        self.done = button("Done", actions[Action.BY_HAND].trigger, "Stop dealing by hand")
        self.done.setAccessibleName("Done dealing by hand")
        self.by_hand = action_button(actions[Action.BY_HAND])
        self.reveal = button("Reveal", self._reveal, self._hide_answer.toolTip(), "primary")
        self.reveal.setAccessibleName("Reveal the answer")
        self.banner = _Banner(self)
        self.token = QLabel(plot, textFormat=Qt.TextFormat.PlainText)
        self.token.hide()
        self._fall = QPropertyAnimation(self.token, b"pos", self)
        self._fall.setDuration(DROP_MS * 7 // 8)
        self._fall.setEasingCurve(QEasingCurve.Type.InQuad)
        self._in_the_mode = (*self.deals.values(), self.start_over, self.done)
        self.setLayout(column(self.tally, row(*self._in_the_mode, self.by_hand, None, self.reveal)))
        for changed in (
            workspace.odds.answered,
            workspace.odds.cleared,
            workspace.odds.by_hand.changed,
            workspace.pins.showing_changed,
            workspace.pins.changed,
            workspace.preferences.look_changed,
        ):
            changed.connect(self.display)
        workspace.document.watch(self.display, "answer_hidden", "lesson_at")

    def display(self) -> None:
        workspace = self._workspace
        settings = workspace.document.settings
        dealer = workspace.odds.by_hand
        is_dealing = dealer.is_on and not workspace.pins.showing
        sample = dealer.sample if is_dealing else None
        self.tally.say(tally_words(sample) if sample else "", keep_room=is_dealing)
        focused = self.window().focusWidget()
        for each in self._in_the_mode:
            each.setVisible(is_dealing)
        self.by_hand.setVisible(not (is_dealing or workspace.pins.showing))
        is_hidden = settings.answer_hidden or workspace.pins.is_withholding
        self.reveal.setVisible(is_hidden)
        if focused and focused.parent() is self and focused.isHidden():
            # Qt would pass the focus on to Reveal, and Space would give the answer away.
            (self.deals[1] if is_dealing else self.by_hand).setFocus()
        scale_type(self.tally, 1.4 * self._scale)
        for each in (*self._in_the_mode, self.by_hand):
            scale_type(each, self._scale)
        scale_type(self.reveal, 1.4 * self._scale, "padding: 4px 18px")
        self.setVisible(is_dealing or is_hidden or bool(workspace.pins.lesson_at))
        if sample and dealer.is_on_the_table:
            self.banner.say(banner_words(sample), is_out=sample.key is None)
        else:
            self.banner.hide()
        shown = workspace.odds.answer
        if shown and shown.plot is None and (is_dealing or settings.answer_hidden):
            self._plot.clear(
                "Each deal will drop in here."
                if is_dealing
                else "Think of a guess, then press Reveal."
            )
        has_bar = isinstance(self._plot.plot, Chart) and self._plot.markers
        if not (sample and dealer.is_falling and has_bar):
            self.token.hide()
        elif sample is not self._dropped:
            self._drop(sample)

    def project(self, is_projected: bool) -> None:
        self._scale = _PROJECTED if is_projected else 1
        self.display()

    def _reveal(self) -> None:
        self._workspace.pins.reveal()
        if self._workspace.odds.is_hidden:
            self._hide_answer.trigger()

    def _drop(self, sample: Sample) -> None:
        """Animate the last outcome from the table's side onto the top of its bar."""
        self._dropped = sample
        colours = colours_for(self._workspace.preferences.values)
        token = self.token
        token.setText(last_outcome(sample)[:_LONGEST_TOKEN])
        look = f"color: {colours.paper}; background: {colours.exact}; border-radius: 8px"
        scale_type(token, 1.5 * self._scale, f"{look}; font-weight: bold; padding: 2px 10px")
        token.adjustSize()
        top = self._plot.canvas.top_of(self._plot.markers[0][0]).toPoint()
        end = top - QPoint(token.width() // 2, token.height())
        self._fall.stop()
        self._fall.setStartValue(QPoint(0, 0))
        self._fall.setKeyValueAt(0.2, QPoint(end.x(), 0))
        self._fall.setEndValue(end)
        self._fall.start()
        token.show()
        token.raise_()


class LessonBar(QWidget):
    """The title and the note of the pin that is up."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._scale = 1.0
        self.title = label(role="reading", wrap=True)
        self.note = Paragraph()
        self.previous = action_button(actions[Action.PREVIOUS_QUESTION])
        self.previous.setAccessibleName("Previous question")
        self.next = action_button(actions[Action.NEXT_QUESTION])
        self.next.setAccessibleName("Next question")
        self.end = button("✕", actions[Action.LESSON].trigger, "Leave the lesson; its pins stay")
        self.end.setAccessibleName("Leave the lesson")
        heading = row(self.title, self.previous, self.next, self.end, grow=self.title)
        self.setLayout(column(heading, self.note))
        workspace.document.watch(self.display, Part.PINS, "lesson_at")
        workspace.odds.started.connect(self.display)
        workspace.odds.cleared.connect(self.display)
        workspace.preferences.look_changed.connect(self.display)

    def project(self, is_projected: bool) -> None:
        self._scale = _PROJECTED if is_projected else 1
        self.display()

    def display(self) -> None:
        board = self._workspace.pins
        self.setVisible(bool(board.lesson_at))
        if not board.lesson_at:
            return
        pin = board.pins[board.lesson_at - 1]
        is_up = board.is_asked(pin)
        title = pin.title if is_up else "changed"
        place = f"Question {board.lesson_at} of {len(board.pins)}"
        self.title.setText(f"{place}: {title}" if title else place)
        self.note.say(pin.note if is_up else "", keep_room=False)
        scale_type(self.title, 1.15 * self._scale)
        scale_type(self.note, self._scale)
