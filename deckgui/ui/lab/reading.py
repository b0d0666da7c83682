"""What the lab read in a log, and the fields that correct it."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.files.logs.log import Judged, ShuffleLog, Split
from deckgui.ui.document.bindings import link_option
from deckgui.ui.lab.controller import INFERRED_CARDS, LabController
from deckgui.ui.lab.order_strip import OrderStrip
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.widgets.controls import ChoiceBox, button, label, spin_box
from deckgui.ui.widgets.layouts import Flow, boxed, captioned, column, row

_INFERRED = "Work it out"
_SPLITS = {
    None: _INFERRED,
    Split.SPACES: "Spaces",
    Split.COMMAS: "Commas or tabs",
    Split.LINES: "Line breaks",
    Split.BRACKETS: "Brackets or quotes",
}
_JUDGED = {
    None: _INFERRED,
    Judged.FIRST: "The first of each",
    Judged.LAST: "The last of each",
    Judged.ALL: "All",
}
_DECKS = {False: _INFERRED, True: "The one on the table"}
_KINDS_OF_LINE_LISTED = 8
_EXAMPLE_LENGTH = 24


def _left_out(log: ShuffleLog, *, in_full: bool) -> str:
    parts = ["This is the first."] if log.deals.count > 1 else []
    if log.unshuffled:
        parts.append(f"Left out {counted(log.unshuffled, 'unshuffled deck')}.")
    passed = f"Passed over {counted(log.lines_passed_over, 'line')}"
    if not log.passed_over:
        parts.append("No line was passed over.")
    elif in_full:
        parts.append(f"{passed}:\n{_lines_passed_over(log)}")
    else:
        example = quoted(log.passed_over[0].text, _EXAMPLE_LENGTH)
        parts.append(f"{passed}, such as {example}.")
    return " ".join(parts)


def _lines_passed_over(log: ShuffleLog) -> str:
    listed = [
        f"Line {lines.line:,}: {quoted(lines.text, 2 * _EXAMPLE_LENGTH)}"
        + (f", and {lines.count - 1:,} like it" if lines.count > 1 else "")
        for lines in log.passed_over[:_KINDS_OF_LINE_LISTED]
    ]
    if more := len(log.passed_over) - len(listed):
        listed.append(f"… and {counted(more, 'other kind')}")
    return "\n".join(listed)


class ReadingView(QWidget):
    """A log's summary, with corrections that unfold on request or for an error."""

    def __init__(self, controller: LabController, preferences: PreferenceStore) -> None:
        super().__init__()
        self._controller = controller
        self.strip = OrderStrip(preferences)
        self.counts = label(role="strong", wrap=True)
        self.left_out = label(role="muted", wrap=True)
        self.correct = button("Correct…", self._fit, "Say how this log should be read")
        self.correct.setCheckable(True)
        self.corrections = self._make_fields()
        top = row(self.counts, self.correct, grow=self.counts)
        # The fields come first, so that they keep still while what is read changes.
        self.setLayout(column(top, self.corrections, self.strip, self.left_out))
        controller.reading_changed.connect(self._fit)
        controller.options_changed.connect(self._follow_options)
        controller.error_changed.connect(self._offer_correction)
        controller.runner.progressed.connect(self._follow_run)
        self._fit()

    def _make_fields(self) -> QWidget:
        self.cards = spin_box("Cards in an order", INFERRED_CARDS, MAX_CARDS)
        self.cards.setSpecialValueText(_INFERRED)
        self.split = ChoiceBox[Split | None]("Between cards", _SPLITS.items())
        self.deck = ChoiceBox[bool]("The deck that was shuffled", _DECKS.items())
        self.deck.setToolTip("Open your deck on the table first, if the log shows only part of it")
        self.skip = QLineEdit(placeholderText="such as Top card")
        self.skip.setAccessibleName("Pass over lines with")
        self.skip.setToolTip("Put | between several")
        self.keep_unshuffled = QCheckBox("Judge the unshuffled decks too")
        self.allow_copies = QCheckBox("A card that every order has twice is no fault")
        self.judge = ChoiceBox[Judged | None]("Orders to judge", _JUDGED.items())
        self._judge_box = captioned("Of orders that take turns, judge", self.judge)
        self._fields = {
            "cards": self.cards,
            "split": self.split,
            "deck": self.deck,
            "skip": self.skip,
            "judge": self.judge,
        }
        for name, field in self._fields.items():
            link_option(self._controller, f"log_{name}", field)  # type: ignore[arg-type]
        link_option(self._controller, "log_keeps_unshuffled", self.keep_unshuffled)
        link_option(self._controller, "log_allows_copies", self.allow_copies)
        fields = Flow(
            captioned("Cards in an order", self.cards, above=True),
            captioned("Between cards", self.split, above=True),
            captioned("Deck", self.deck, above=True),
            captioned("Pass over lines with", self.skip, above=True),
        )
        return boxed(column(fields, self._judge_box, self.keep_unshuffled, self.allow_copies))

    def _follow_options(self, names: frozenset[str]) -> None:
        if "log" in names:
            self.correct.setChecked(False)
        self._fit()

    def _follow_run(self) -> None:
        if self._controller.reading is None:
            self._fit()

    def _offer_correction(self, error: InputError | None) -> None:
        """Unfold the field that an error asks for, unless buttons offer its answers."""
        asks = error and not error.readings and error.field in self._fields
        if asks and self._controller.options.takes_logs:
            self.correct.setChecked(True)
        self._fit()

    def _fit(self) -> None:
        options = self._controller.options
        log = self._controller.reading
        self.setVisible(options.takes_logs and options.log is not None)
        self.corrections.setVisible(self.correct.isChecked())
        self.keep_unshuffled.setVisible(
            options.log_keeps_unshuffled or bool(log and log.unshuffled)
        )
        error = self._controller.error
        self.allow_copies.setVisible(options.log_allows_copies)
        self._judge_box.setVisible(bool(options.log_judge or (log and log.has_rounds)))
        is_coming = log is not None or self._controller.runner.busy
        self.strip.setVisible(is_coming)
        self.left_out.setVisible(is_coming)
        if log is None:
            unread = "This log could not be read" if error else "This log was not read"
            if error and error.readings:
                unread = "This log needs an answer before it is judged"
            self.counts.setText("Reading…" if is_coming else unread)
            self.strip.show_cards(())
            self.left_out.setText("")
            return
        self.counts.setText(f"Read {log.counts}")
        self.strip.show_cards([log.faces[card] for card in log.deals.orders[0].tolist()])
        self.left_out.setText(_left_out(log, in_full=self.correct.isChecked()))
