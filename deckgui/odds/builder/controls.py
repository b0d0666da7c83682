"""Descriptions of the controls that show a sentence. The window makes a widget for each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, TypeAlias, TypeVar

from deckgui.odds.model.term import Term

T = TypeVar("T")
# A callback that takes the new value of whatever a control edits.
Setter: TypeAlias = Callable[[T], object]
# A menu's callbacks, by their titles.
Actions: TypeAlias = dict[str, Callable[[], object]]


def field_setter(set_whole: Setter[Any], whole: Any, name: str) -> Setter[Any]:
    """Return a callback that sets a copy of a dataclass, with a new value in one field."""
    return lambda value: set_whole(replace(whole, **{name: value}))


@dataclass(frozen=True)
class Label:
    text: str


@dataclass(frozen=True)
class Formula:
    """A term that drop-downs cannot express. It is shown as text, and edited in the text field."""

    term: Term


@dataclass(frozen=True)
class DropDown:
    """Values with their titles, in sections. The current `value` is always among them."""

    name: str
    value: Any
    sections: Sequence[Mapping[Any, str]]
    set: Setter[Any]

    @property
    def title(self) -> str:
        return next(section[self.value] for section in self.sections if self.value in section)


def drop_down(
    name: str, value: T, set_value: Setter[T], *sections: Mapping[T, str], title: str = ""
) -> DropDown:
    """Return a drop-down of the sections, led by `value` under `title` if they lack it."""
    extra = [] if any(value in section for section in sections) else [{value: title}]
    return DropDown(name, value, [*extra, *filter(None, sections)], set_value)


@dataclass(frozen=True)
class SpinBox:
    """A number. It is set to an int or, if it has `decimals`, to a Decimal."""

    name: str
    value: Decimal | int
    set: Setter[Any]
    least: int
    most: int
    decimals: int = 0


@dataclass(frozen=True)
class Button:
    name: str
    symbol: str
    press: Callable[[], object]


@dataclass(frozen=True)
class Menu:
    name: str
    symbol: str
    actions: Actions


Control: TypeAlias = Label | Formula | DropDown | SpinBox | Button | Menu


@dataclass(frozen=True)
class Line:
    """A row of controls. A bracket spans the lines of one `group`, to the right of their `lead`."""

    lead: list[Control]
    controls: list[Control] = field(default_factory=list)
    group: range | None = None
