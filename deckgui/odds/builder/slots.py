"""A sentence laid out as words and controls. Each control calls back with what was chosen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Put: TypeAlias = Callable[[T], object]


@dataclass(frozen=True)
class Words:
    text: str
    is_typed: bool = False


@dataclass(frozen=True)
class Pick:
    """A drop-down of values with their titles, in sections. `value` is always among them."""

    name: str
    value: Any
    sections: Sequence[Mapping[Any, str]]
    put: Put[Any]

    @property
    def title(self) -> str:
        return next(section[self.value] for section in self.sections if self.value in section)


def pick(name: str, value: T, title: str, put: Put[T], *sections: Mapping[T, str]) -> Pick:
    """`title` is for a value that typed text brought, and that is not on offer."""
    extra = [] if any(value in section for section in sections) else [{value: title}]
    return Pick(name, value, [*extra, *filter(None, sections)], put)


@dataclass(frozen=True, kw_only=True)
class Number:
    name: str
    value: str
    put: Put[str]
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
    actions: Mapping[str, Callable[[], object]]


Slot: TypeAlias = Words | Pick | Number | Button | Menu


@dataclass(frozen=True)
class Line:
    """Lines of one `group` are bracketed together, all but the `lead` of the first."""

    lead: list[Slot]
    slots: list[Slot] = field(default_factory=list)
    group: range | None = None


def swapped(items: tuple[T, ...], at: int, *new: T) -> tuple[T, ...]:
    """With nothing new, the item is taken out."""
    return (*items[:at], *new, *items[at + 1 :])
