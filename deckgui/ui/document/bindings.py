"""Two-way links between a control and the state that it shows."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox

from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.widgets.controls import ChoiceBox

Field: TypeAlias = QLineEdit | QSpinBox | QComboBox | QCheckBox


class _HasOptions(Protocol):
    @property
    def options(self) -> object: ...
    @property
    def options_changed(self) -> Any: ...
    def change(self, **changes: Any) -> None: ...


def _access(field: Field) -> tuple[Callable[[], Any], Callable[[Any], None], SignalInstance]:
    """Return a field's getter, its setter, and the signal that it has changed."""
    if isinstance(field, QLineEdit):
        return field.text, field.setText, field.textChanged
    if isinstance(field, QSpinBox):
        return field.value, field.setValue, field.valueChanged
    if isinstance(field, QCheckBox):
        return field.isChecked, field.setChecked, field.toggled
    if isinstance(field, ChoiceBox):
        return field.value, field.set_value, field.currentIndexChanged
    assert field.isEditable(), "A list to choose from is a ChoiceBox."
    return field.currentText, field.setEditText, field.editTextChanged


def _bind(
    field: Field,
    name: str,
    values: Callable[[], object],
    change: Callable[..., None],
    changed: SignalInstance,
) -> None:
    read, write, edited = _access(field)
    showing = False

    def show(names: frozenset[object]) -> None:
        nonlocal showing
        if name in names and read() != (value := getattr(values(), name)):
            showing = True  # A field may cut a value short, which is no change by the user.
            write(value)
            showing = False

    def take() -> None:
        if not showing:
            change(**{name: read()})

    show(frozenset({name}))
    changed.connect(show)
    edited.connect(take)


def link(document: OpenDocument, setting: str, field: Field) -> None:
    _bind(field, setting, lambda: document.settings, document.change, document.changed)


def link_option(controller: _HasOptions, option: str, field: Field) -> None:
    _bind(field, option, lambda: controller.options, controller.change, controller.options_changed)
