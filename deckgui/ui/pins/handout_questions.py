"""The handout's list of questions, and the fields that reword one. Every change is to the pins."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from deckgui.odds.pins.handout import Exercise
from deckgui.odds.pins.pin import MAX_NOTE, MAX_TITLE, Pin
from deckgui.ui.document.open_document import Part
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.dragged_list import DraggedList
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.workspace import Workspace

_FEWEST_LINES = 3


def _text_box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
    box.setMinimumHeight(_FEWEST_LINES * box.fontMetrics().height())
    return box


class HandoutQuestions(QWidget):
    # Carries the place of the question that is in the fields.
    chosen = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = workspace.document
        self._pins = workspace.pins
        # Undo and Redo here reach only what was done here, since the table is out of sight.
        self._first_undo = self._document.history.index()
        self._has_edited = False
        self._exercises: Sequence[Exercise] = ()
        # Set while the fields are ahead of the pins. It makes one undo of what is typed.
        self._typing: object = None
        self._in_fields = self._pins.chosen
        self.list = DraggedList("Questions", self)
        self.list.setMinimumHeight(_FEWEST_LINES * self.fontMetrics().height())
        self.remove = button("Remove", self._remove, "Remove the question and its pin")
        self.title = QLineEdit(maxLength=MAX_TITLE)
        self.title.setAccessibleName("Title")
        self.note = _text_box("Note")
        self.wording = _text_box("Question")
        self.wording.setToolTip("Empty this box to get the first wording back")
        self.notice = Notice()
        fields = {"&Title": self.title, "Q&uestion": self.wording, "&Note": self.note}
        lines = column(self.list, row(self.list.up, self.list.down, self.remove), grow=self.list)
        for name, field in fields.items():
            caption = label(name, "muted")
            caption.setBuddy(field)
            lines.addWidget(caption)
            lines.addWidget(field, int(field is not self.title))
        lines.addWidget(self.notice)
        self.setLayout(lines)
        self._connect()
        self._show_pins()

    def _connect(self) -> None:
        self.list.currentRowChanged.connect(self._show_fields)
        self.list.currentRowChanged.connect(self.chosen)
        self.list.move_asked.connect(self._move_to)
        for field in (self.title, self.note, self.wording):
            field.textChanged.connect(self._reword)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)
        redo = QShortcut(self)
        redo.setKeys(QKeySequence.listFromString("Ctrl+Shift+Z; Ctrl+Y"))
        redo.activated.connect(self._redo)
        self._document.changed.connect(self._follow)
        self._pins.changed.connect(self._show_pins)

    @property
    def _at(self) -> int:
        return self.list.currentRow()

    def take_wordings(self, exercises: Sequence[Exercise]) -> None:
        """Learn how each question is put by default, which a worker has to find."""
        self._exercises = exercises
        self._show_pins()

    def _usual_wording(self, pin: Pin) -> str:
        return next((e.usual_wording for e in self._exercises if e.response.pin.asks_as(pin)), "")

    def _follow(self, changed: frozenset[Part | str]) -> None:
        if Part.PINS in changed:
            self._has_edited = True
            self._show_pins()

    def _show_pins(self) -> None:
        pins = self._pins.pins
        if not pins:
            return
        texts = []
        for number, pin in enumerate(pins, 1):
            labels = (each.label for each in self._pins.entries if each.pin.asks_as(pin))
            texts.append(f"{number}. {pin.title or next(labels, '')}")
        before = self._at
        self.list.display(texts, before)
        if self._at != before:
            self.chosen.emit(self._at)
        self.remove.setEnabled(len(pins) > 1)
        if self._typing is None or not self._in_fields.asks_as(pins[self._at]):
            self._show_fields()

    def _show_fields(self) -> None:
        self._typing = None
        self.notice.say("")
        self._in_fields = pin = self._pins.pins[self._at]
        usual = self._usual_wording(pin)
        with QSignalBlocker(self.title), QSignalBlocker(self.note), QSignalBlocker(self.wording):
            if self.title.text() != pin.title:
                self.title.setText(pin.title)
            for box, text in ((self.note, pin.note), (self.wording, pin.wording or usual)):
                if box.toPlainText() != text:
                    box.setPlainText(text)
        self.wording.setPlaceholderText(usual)

    def _reword(self) -> None:
        pin = self._in_fields
        note, wording = self.note.toPlainText(), self.wording.toPlainText()
        self._typing = self._typing or object()
        if (longest := max(len(note), len(wording))) > MAX_NOTE:
            self.notice.say(f"This is not kept: it has {longest:,} characters, past {MAX_NOTE:,}.")
            return
        self.notice.say("")
        wording = "" if wording.strip() == self._usual_wording(pin) else wording
        title = self.title.text()
        self._pins.describe(pin, title=title, note=note, wording=wording, typing=self._typing)

    def _move_to(self, place: int) -> None:
        self._typing = None
        self._pins.move(self._at, place)
        self.list.setCurrentRow(place)

    def _remove(self) -> None:
        self._typing = None
        self._pins.remove(self._pins.pins[self._at])

    def _undo(self) -> None:
        if self._document.history.index() > self._first_undo:
            self._typing = None
            self._document.undo()

    def _redo(self) -> None:
        if self._has_edited:
            self._typing = None
            self._document.redo()
