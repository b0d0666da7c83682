"""Choosing what to vary, and giving a pin its title and note."""

from dataclasses import replace

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from deckgui.core.cards import Card
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.odds.expressions.values import Kind
from deckgui.odds.pins.pin import MAX_NOTE, MAX_TITLE, Pin
from deckgui.odds.pins.solving import check_sweep
from deckgui.odds.pins.sweep_choices import SweepChoices
from deckgui.odds.pins.sweeps import CountSweep, SizeSweep, Sweep
from deckgui.ui.pins.controller import PinsController
from deckgui.ui.widgets.controls import ChoiceBox, button, label, spin_box
from deckgui.ui.widgets.dialog import Dialog
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.widgets.notices import Notice

_FIELD_CHARACTERS = 36


class _Form(Dialog):
    def __init__(self, title: str, deed: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.form = QFormLayout()
        self.meaning = label(wrap=True)
        self.notice = Notice()
        self.ok = button(deed, self.accept, role="primary")
        self.ok.setDefault(True)
        buttons = row(None, self.ok, button("Cancel", self.reject))
        self.setLayout(column(self.form, self.meaning, self.notice, None, buttons, margin=12))

    def refuse(self, problem: str) -> None:
        self.notice.say(problem)
        self.ok.setEnabled(not problem)
        if self.isVisible():  # A window does not grow by itself for text that wraps.
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))


class NoteDialog(_Form):
    def __init__(self, pin: Pin, shown_as: str, board: PinsController, parent: QWidget) -> None:
        super().__init__("Title and note", "OK", parent)
        self.title = QLineEdit(pin.title)
        self.title.setPlaceholderText("" if pin.title else shown_as)
        self.title.setAccessibleName("Title")
        self.title.setMinimumWidth(_FIELD_CHARACTERS * self.fontMetrics().averageCharWidth())
        self.note = QPlainTextEdit(tabChangesFocus=True)
        self.note.setPlainText(pin.note)
        self.note.setAccessibleName("Note")
        self.form.addRow("&Title", self.title)
        self.form.addRow("&Note", self.note)
        self.meaning.setText("With no title, a pin is named by what sets it apart from the others.")
        self.title.textChanged.connect(self._check)
        self.note.textChanged.connect(self._check)
        self.accepted.connect(
            lambda: board.describe(pin, title=self.title.text(), note=self.note.toPlainText())
        )
        self.title.setFocus()

    def _check(self) -> None:
        texts = ("title", self.title.text(), MAX_TITLE), ("note", self.note.toPlainText(), MAX_NOTE)
        self.refuse(
            " ".join(
                f"A {name} has at most {most:,} characters, and this has {len(text):,}."
                for name, text, most in texts
                if len(text) > most
            )
        )


class VaryDialog(_Form):
    def __init__(
        self, choices: SweepChoices, pin: Pin, board: PinsController, parent: QWidget
    ) -> None:
        super().__init__("Vary", "Plot", parent)
        self._choices = choices
        self._kind = Kind.YES_NO if pin.chosen else choices.kind
        self.what = ChoiceBox[Sweep]("What to vary", characters=_FIELD_CHARACTERS)
        self.low = spin_box("From", 0, MAX_CARDS)
        self.high = spin_box("To", 0, MAX_CARDS)
        self.card = ChoiceBox[Card]("Card to add or take out", characters=_FIELD_CHARACTERS)
        self.filler = ChoiceBox[tuple[Card, ...]]("Filler card", characters=_FIELD_CHARACTERS)
        self.form.addRow("&Vary", self.what)
        self.form.addRow("From", row(self.low, label("to"), self.high, None))
        self.form.addRow("&Adding or taking out", self.card)
        self.form.addRow("In &exchange for", self.filler)
        for group in filter(None, choices.groups):
            if self.what.count():
                self.what.add_separator()
            for sweep in group:
                self.what.add(sweep, self._offered(sweep))
        self.what.activated.connect(self._start_from_defaults)
        for box in (self.card, self.filler):
            box.activated.connect(self._explain)
        for end in (self.low, self.high):
            end.valueChanged.connect(self._explain)
        self.accepted.connect(lambda: board.vary(replace(pin, sweep=self.sweep)))
        self._start_from_defaults()
        self.what.setFocus()

    @property
    def sweep(self) -> Sweep:
        sweep = replace(self.what.value(), low=self.low.value(), high=self.high.value())
        if not isinstance(sweep, CountSweep):
            return sweep
        sweep = replace(sweep, card=self.card.value(), fillers=self.filler.value())
        return sweep.with_needed_fillers(self._choices.request)

    def _offered(self, sweep: Sweep) -> str:
        number = "The" if isinstance(sweep, SizeSweep) and not sweep.of_group else "The number of"
        return f"{number} {sweep.axis} ({sweep.present(self._choices.request):,} now)"

    def _card_text(self, card: Card) -> str:
        return f"{card.name} ({self._choices.request.deck.counts[card]:,} in the deck)"

    def _filler_text(self, fillers: tuple[Card, ...]) -> str:
        if not fillers:
            return "Nothing: the deck's size changes"
        if len(fillers) > 1:
            return "Any cards that the question does not read"
        return "A blank card" if fillers[0] == self._choices.blank else self._card_text(fillers[0])

    def _start_from_defaults(self) -> None:
        sweep = self.what.value()
        self.form.setRowVisible(self.card, isinstance(sweep, CountSweep) and bool(sweep.tag))
        self.form.setRowVisible(self.filler, isinstance(sweep, CountSweep))
        if isinstance(sweep, CountSweep):
            choices = self._choices
            self.card.offer((card, self._card_text(card)) for card in choices.members(sweep))
            self.filler.offer((each, self._filler_text(each)) for each in choices.fillers(sweep))
            sweep = choices.fitted(sweep)
        self.low.setValue(sweep.low)
        self.high.setValue(sweep.high)
        self._explain()

    def _explain(self) -> None:
        sweep = self.sweep
        problem = ""
        try:
            check_sweep(sweep, self._choices.request, self._kind)
            self.meaning.setText(sweep.meaning(self._choices.request))
        except InputError as error:
            problem = str(error)
        self.meaning.setVisible(not problem)
        self.refuse(problem)
