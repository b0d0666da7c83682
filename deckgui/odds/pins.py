"""Pinned answers. A pin keeps what was asked; its figures are worked out again from that."""

from dataclasses import dataclass

from deckgui.odds.comparing.sweeps import Sweep
from deckgui.odds.request import Request
from deckgui.odds.view import Chosen, View

MAX_PINS = 20
# Each has a colour of its own, and more could not be told apart.
MOST_IN_A_PLOT = 8
# By their numbers: two blues, two oranges, and an orange and a yellow.
ALIKE_INKS = ({0, 5}, {1, 4}, {4, 7})
MAX_TITLE = 80
MAX_NOTE = 2000


@dataclass(frozen=True, kw_only=True)
class Pin:
    """With a `sweep`, the request is answered at each of its steps.

    With `chosen` outcomes, the answer is their chance, as if it were a yes/no question.
    """

    request: Request
    sweep: Sweep | None = None
    view: View = View.EXACTLY
    chosen: Chosen | None = None
    title: str = ""
    note: str = ""

    def asks_as(self, other: "Pin") -> bool:
        """Whether the two differ in no more than their titles and notes."""
        is_seen_alike = (self.view, self.chosen) == (other.view, other.chosen)
        return is_seen_alike and (self.request, self.sweep) == (other.request, other.sweep)
