"""Choosing what to vary, and giving a pin its title and note."""

from dataclasses import replace

from PySide6.QtCore import QLocale, QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from deckgui.core.cards import Card
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.odds.expressions.values import Kind
from deckgui.odds.pins.lettering import with_letters
from deckgui.odds.pins.numbers import Amount, amount
from deckgui.odds.pins.pin import MAX_NOTE, MAX_TITLE, Pin
from deckgui.odds.pins.solving import check_sweeps
from deckgui.odds.pins.sweep_choices import SweepChoices, narrowed
from deckgui.odds.pins.sweeps import (
    LARGEST,
    CountSweep,
    NumberSweep,
    Sweep,
    meaning_of,
    with_needed_fillers,
)
from deckgui.ui.pins.controller import PinsController
from deckgui.ui.widgets.controls import ChoiceBox, button, label
from deckgui.ui.widgets.dialog import Dialog
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.widgets.notices import Notice

_FIELD_CHARACTERS = 36
_AMOUNT_CHARACTERS = 12
_MOST_DECIMALS = 6
# The rows and the columns that a table is offered with.
_TABLE_SIZE = (10, 7)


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


class _AmountBox(QDoubleSpinBox):
    """A number's field, which shows no more decimals than it has."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setLocale(QLocale.c())
        self.setFixedWidth(_AMOUNT_CHARACTERS * self.fontMetrics().averageCharWidth())

    def textFromValue(self, value: float) -> str:
        return f"{amount(value):f}" if value % 1 else str(int(value))

    def start_at(self, number: Amount, sweep: Sweep) -> None:
        with QSignalBlocker(self):
            self.setDecimals(0 if sweep.is_whole else _MOST_DECIMALS)
            self.setRange(*((0, MAX_CARDS) if sweep.is_whole else (-LARGEST, LARGEST)))
            self.setSingleStep(min(1, float(sweep.every)))
            self.setValue(float(number))


class SweepFields(QObject):
    """The rows of a form that choose one number and its range."""

    changed = Signal()

    def __init__(self, choices: SweepChoices, form: QFormLayout, *, is_second: bool) -> None:
        super().__init__(form)
        self._choices = choices
        self._form = form
        name = "Second number to vary" if is_second else "What to vary"
        self.what = ChoiceBox[Sweep | None](name, characters=_FIELD_CHARACTERS)
        self.cell = ChoiceBox[NumberSweep]("Card to change", characters=_FIELD_CHARACTERS)
        self.low, self.high, self.every = map(_AmountBox, ("From", "To", "In steps of"))
        self.card = ChoiceBox[Card]("Card to add or take out", characters=_FIELD_CHARACTERS)
        self.filler = ChoiceBox[tuple[Card, ...]]("Filler card", characters=_FIELD_CHARACTERS)
        self._range = row(self.low, label("to"), self.high, label("in steps of"), self.every, None)
        form.addRow("And, for a &table" if is_second else "&Vary", self.what)
        form.addRow("Card", self.cell)
        form.addRow("From", self._range)
        form.addRow("Adding or taking out", self.card)
        form.addRow("In exchange for", self.filler)
        if is_second:
            self.what.add(None, "Nothing else")
        for group in filter(None, choices.groups):
            if self.what.count():
                self.what.add_separator()
            for sweep in group:
                self.what.add(sweep, self._offered(sweep))
        self.what.activated.connect(self._start_from_defaults)
        self.cell.activated.connect(lambda: self.set_range(self.cell.value()))
        for box in (self.card, self.filler):
            box.activated.connect(self.changed)
        for end in (self.low, self.high, self.every):
            end.valueChanged.connect(self._note_typing)
        # Whether the range is the user's own, and not the one that was offered.
        self.is_typed = False
        self._start_from_defaults()

    @property
    def sweep(self) -> Sweep | None:
        if (sweep := self.what.value()) is None:
            return None
        low, high, every = (amount(box.value()) for box in (self.low, self.high, self.every))
        sweep = self.cell.value() if _is_cell(sweep) else sweep
        sweep = replace(sweep, low=low, high=high, every=every)
        if not isinstance(sweep, CountSweep):
            return sweep
        return replace(sweep, card=self.card.value(), fillers=self.filler.value())

    def set_range(self, sweep: Sweep) -> None:
        self.low.start_at(sweep.low, sweep)
        self.high.start_at(sweep.high, sweep)
        self.every.start_at(sweep.stride, sweep)
        self.is_typed = False
        self.changed.emit()

    def _note_typing(self) -> None:
        self.is_typed = True
        self.changed.emit()

    def _offered(self, sweep: Sweep) -> str:
        if isinstance(sweep, NumberSweep) and sweep.is_cell:
            return f"The {sweep.path[-1]} of one card"
        return f"{sweep.subject} ({sweep.present(self._choices.request):,} now)"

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
        choices = self._choices
        self._form.setRowVisible(self._range, sweep is not None)
        self._form.setRowVisible(self.cell, _is_cell(sweep))
        self._form.setRowVisible(self.card, isinstance(sweep, CountSweep) and bool(sweep.tag))
        self._form.setRowVisible(self.filler, isinstance(sweep, CountSweep))
        if isinstance(sweep, CountSweep):
            self.card.offer((card, self._card_text(card)) for card in choices.members(sweep))
            self.filler.offer((each, self._filler_text(each)) for each in choices.fillers(sweep))
            sweep = choices.fitted(sweep)
        elif isinstance(sweep, NumberSweep) and sweep.is_cell:
            self.cell.offer(
                (each, f"{each.path[1]} ({each.present(choices.request):,} now)")
                for each in choices.cells(sweep)
            )
        if sweep:
            self.set_range(sweep)
        else:
            self.changed.emit()


def _is_cell(sweep: Sweep | None) -> bool:
    return isinstance(sweep, NumberSweep) and sweep.is_cell


class VaryDialog(_Form):
    def __init__(
        self, choices: SweepChoices, pin: Pin, board: PinsController, parent: QWidget
    ) -> None:
        super().__init__("Vary", "Plot", parent)
        self._request = choices.request
        self._kind = Kind.YES_NO if pin.chosen else choices.kind
        self.first = SweepFields(choices, self.form, is_second=False)
        self.second = SweepFields(choices, self.form, is_second=True)
        self.form.setRowVisible(self.second.what, self._kind in (Kind.YES_NO, Kind.NUMBER))
        for each in (self.first, self.second):
            each.changed.connect(self._explain)
            each.what.activated.connect(self._fit_table)
            each.cell.activated.connect(self._fit_table)
        self.accepted.connect(lambda: board.vary(pin.varying(*self.sweeps)))
        self._explain()
        self.first.what.setFocus()

    @property
    def sweeps(self) -> list[Sweep]:
        sweeps = [each.sweep for each in (self.first, self.second) if each.sweep]
        return with_letters(self._request, with_needed_fillers(sweeps, self._request))

    def _fit_table(self) -> None:
        """Narrow the ranges that were only offered, so that a table fits the window."""
        for fields, most in zip((self.first, self.second), _TABLE_SIZE, strict=True):
            if self.second.sweep and (sweep := fields.sweep) and not fields.is_typed:
                fields.set_range(narrowed(sweep, self._request, most))

    def _explain(self) -> None:
        sweeps = self.sweeps
        problem = ""
        try:
            check_sweeps(sweeps, self._request, self._kind)
            self.meaning.setText(meaning_of(sweeps, self._request))
        except InputError as error:
            problem = str(error)
        self.ok.setText("Make the table" if sweeps[1:] else "Plot")
        self.meaning.setVisible(not problem)
        self.refuse(problem)
