"""The handout's list of questions, and the fields that reword one. Every change is to the pins."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QSizePolicy, QWidget

from deckgui.odds.pins.handout import Exercise
from deckgui.odds.pins.pin import MAX_NOTE, MAX_TITLE, Pin
from deckgui.ui.document.open_document import Part
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.workspace import Workspace

_FEWEST_LINES = 3


class _DraggedList(QListWidget):
    """A list that asks for a dragged row to be moved, and leaves the moving to its owner."""

    dropped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def dropEvent(self, event: QDropEvent) -> None:
        y = event.position().y()
        others = (at for at in range(self.count()) if at != self.currentRow())
        above = sum(self.visualItemRect(self.item(at)).center().y() < y for at in others)
        event.setDropAction(Qt.DropAction.IgnoreAction)  # Or Qt would remove the row.
        event.accept()
        self.stopAutoScroll()
        self.setState(QListWidget.State.NoState)
        self.dropped.emit(above)


def _text_box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
    box.setMinimumHeight(_FEWEST_LINES * box.fontMetrics().height())
    return box


class HandoutQuestions(QWidget):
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
        self.list = _DraggedList()
        self.list.setAccessibleName("Questions")
        self.list.setMinimumHeight(_FEWEST_LINES * self.fontMetrics().height())
        self.up = button("Move up", lambda: self._move_to(self._at - 1), "Or drag it (Alt+Up)")
        self.down = button(
            "Move down", lambda: self._move_to(self._at + 1), "Or drag it (Alt+Down)"
        )
        self.title = QLineEdit(maxLength=MAX_TITLE)
        self.title.setAccessibleName("Title")
        self.note = _text_box("Note")
        self.wording = _text_box("Question")
        self.wording.setToolTip("Empty this box to get the first wording back")
        self.notice = Notice()
        fields = {"&Title": self.title, "&Note": self.note, "Q&uestion": self.wording}
        lines = column(self.list, row(self.up, self.down), grow=self.list)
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
        self.list.dropped.connect(self._move_to)
        for field in (self.title, self.note, self.wording):
            field.textChanged.connect(self._reword)
        QShortcut(QKeySequence("Alt+Up"), self).activated.connect(self.up.click)
        QShortcut(QKeySequence("Alt+Down"), self).activated.connect(self.down.click)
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
        with QSignalBlocker(self.list):
            while self.list.count() > len(pins):
                self.list.takeItem(len(pins))
            while self.list.count() < len(pins):
                self.list.addItem("")
            self.list.setCurrentRow(max(0, self._at))
        for at, pin in enumerate(pins):
            labels = (each.label for each in self._pins.entries if each.pin.asks_as(pin))
            self.list.item(at).setText(f"{at + 1}. {pin.title or next(labels, '')}")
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
        self.title.setPlaceholderText(f"Question {self._at + 1}")
        self.wording.setPlaceholderText(usual)
        self.up.setEnabled(self._at > 0)
        self.down.setEnabled(self._at < self.list.count() - 1)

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
        if place != self._at:
            self._typing = None
            self._pins.move(self._at, place)
            self.list.setCurrentRow(place)
            if not self.up.hasFocus() and not self.down.hasFocus():
                self.list.setFocus()

    def _undo(self) -> None:
        if self._document.history.index() > self._first_undo:
            self._typing = None
            self._document.undo()

    def _redo(self) -> None:
        if self._has_edited:
            self._typing = None
            self._document.redo()
