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
    """The picture at one step, with the sentence that it `says`.

    The last row is the deck, and `pointers` and `span` are places in it.
    """

    rows: tuple[Row, ...]
    says: str
    # The lines of the listing that have just run.
    lines: Sequence[int] = ()
    # The variables, as a debugger lists them.
    values: Mapping[str, str] = field(default_factory=dict)
    pointers: Mapping[int, str] = field(default_factory=dict)
    # The places among which this step chooses.
    span: range | None = None
    # The rising sequence of each card, counted from 0.
    sequences: Array | None = None
    # The number of rising sequences after each pass so far, in words.
    tally: str = ""


class Pass(Protocol):
    """One pass of a shuffle, as steps that can be shown or written out."""

    steps: int

    def frame(self, step: int, name: Namer) -> Frame:
        """Return the frame just after this step, counted from 0."""

    def written(self, name: Namer) -> Iterator[str]:
        """Yield a line for each swap, comparison, cut or drop."""
