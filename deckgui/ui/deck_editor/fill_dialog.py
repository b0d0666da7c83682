"""Asking which column to fill, and with what."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from deckgui.core.words import counted
from deckgui.ui.widgets.controls import typing_box
from deckgui.ui.widgets.dialog import Dialog, Standard, add_primary
from deckgui.ui.widgets.layouts import column

_FIELD_CHARACTERS = 26


class FillColumn(Dialog):
    def __init__(
        self, *, headings: Sequence[str], current: str, rows: int, parent: QWidget
    ) -> None:
        super().__init__("Fill a column", parent)
        self.heading = typing_box("Column", headings, _FIELD_CHARACTERS)
        self.heading.setCompleter(None)  # type: ignore[arg-type]  # It would turn "co" into "count".
        self.heading.setEditText(current)
        if field := self.heading.lineEdit():
            field.setPlaceholderText("Choose, or name a new one")
        self.text = QLineEdit(placeholderText="Empty clears the cells")
        buttons = self.button_box(Standard.Cancel)
        self.fill = add_primary(buttons, f"Fill {counted(rows, 'row')}")
        form = QFormLayout()
        form.addRow("&Column", self.heading)
        form.addRow("&With", self.text)
        self.setLayout(column(form, buttons, margin=12))
        self.heading.editTextChanged.connect(self._enable)
        self._enable()
        (self.text if current else self.heading).setFocus()

    def _enable(self) -> None:
        self.fill.setEnabled(bool(self.heading.currentText().strip()))
