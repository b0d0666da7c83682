"""Two-way links between a control and the state that it shows."""

from collections.abc import Callable
from dataclasses import dataclass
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


@dataclass(frozen=True)
class _Access:
    read: Callable[[], Any]
    write: Callable[[Any], None]
    changed: SignalInstance


def _access(field: Field) -> _Access:
    if isinstance(field, QLineEdit):
        return _Access(field.text, field.setText, field.textChanged)
    if isinstance(field, QSpinBox):
        return _Access(field.value, field.setValue, field.valueChanged)
    if isinstance(field, QCheckBox):
        return _Access(field.isChecked, field.setChecked, field.toggled)
    if isinstance(field, ChoiceBox):
        return _Access(field.value, field.set_value, field.currentIndexChanged)
    assert field.isEditable(), "A list to choose from is a ChoiceBox."
    return _Access(field.currentText, field.setEditText, field.editTextChanged)


def _bind(
    field: Field,
    name: str,
    values: Callable[[], object],
    change: Callable[..., None],
    changed: SignalInstance,
) -> None:
    access = _access(field)
    showing = False

    def show(names: frozenset[object]) -> None:
        nonlocal showing
        if name in names and access.read() != (value := getattr(values(), name)):
            showing = True  # A field may cut a value short, which is no change by the user.
            access.write(value)
            showing = False

    def take() -> None:
        if not showing:
            change(**{name: access.read()})

    show(frozenset({name}))
    changed.connect(show)
    access.changed.connect(take)


def link(document: OpenDocument, setting: str, field: Field) -> None:
    _bind(field, setting, lambda: document.settings, document.change, document.changed)


def link_option(controller: _HasOptions, option: str, field: Field) -> None:
    _bind(field, option, lambda: controller.options, controller.change, controller.options_changed)
