"""What is seen at one step. A card is its place in the deck as the shuffle found it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from deckgui.core.arrays import Array

GAP = -1
Namer = Callable[[int], str]


@dataclass(frozen=True, eq=False)
class Row:
    """The deck, or a packet. A place with no card holds GAP. `breaks` begin smaller packets."""

    cards: Array
    title: str = ""
    breaks: Sequence[int] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Frame:
    """The last row is the deck, and `pointers` and `span` are places in it."""

    rows: tuple[Row, ...]
    says: str
    # The lines of the listing that have just run.
    lines: Sequence[int] = ()
    # As a debugger lists them.
    values: Mapping[str, str] = field(default_factory=dict)
    pointers: Mapping[int, str] = field(default_factory=dict)
    # The places among which this step chooses.
    span: range | None = None
    # The rising sequence of each card, counted from 0.
    sequences: Array | None = None
    # How many there have been, pass by pass.
    tally: str = ""


class Pass(Protocol):
    steps: int

    def frame(self, step: int, name: Namer) -> Frame:
        """Just after this step, counted from 0."""

    def written(self, name: Namer) -> Iterator[str]:
        """A line for each swap, comparison, cut or drop."""
