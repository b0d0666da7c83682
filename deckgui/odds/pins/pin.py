"""Pinned answers. A pin keeps what was asked; its figures are worked out again from that."""

from dataclasses import dataclass, replace

from deckgui.core.table import Table
from deckgui.odds.model.request import Request
from deckgui.odds.pins.sweeps import Sweep
from deckgui.odds.report.view import Chosen, View

MAX_PINS = 20
MAX_TITLE = 80
MAX_NOTE = 2000


@dataclass(frozen=True, kw_only=True)
class Pin:
    """A question that was kept, with how its answer was being looked at."""

    # For a fresh deal, as the user asked it.
    request: Request
    # The table as it lay, if the odds were from there.
    position: Table | None = None
    # The request is answered at each of its steps.
    sweep: Sweep | None = None
    # A second sweep makes a table, with the first one's steps down its side.
    across: Sweep | None = None
    view: View = View.EXACTLY
    # The answer is the chance of these outcomes, as if it were a yes/no question.
    chosen: Chosen | None = None
    title: str = ""
    note: str = ""
    # The question as a handout puts it, in place of the reading.
    wording: str = ""

    @property
    def sweeps(self) -> tuple[Sweep, ...]:
        return tuple(each for each in (self.sweep, self.across) if each)

    def varying(self, sweep: Sweep, across: Sweep | None = None) -> "Pin":
        return replace(self, sweep=sweep, across=across)

    def asks_as(self, other: "Pin") -> bool:
        """Return whether the two differ in no more than their titles, notes and wordings."""
        is_seen_alike = (self.view, self.chosen) == (other.view, other.chosen)
        return is_seen_alike and self.sweeps == other.sweeps and self.has_request_of(other)

    def has_request_of(self, other: "Pin") -> bool:
        """Return whether both ask the same from the same cards in sight."""
        is_placed_alike = _in_sight(self.position) == _in_sight(other.position)
        return is_placed_alike and self.request == other.request


def _in_sight(table: Table | None) -> object:
    """Return all of a table that the odds from there depend on."""
    if table is None:
        return None
    hands = [[None if card in table.face_down else card for card in hand] for hand in table.hands]
    ends = [(card, at, card in table.on_top) for card, at in table.placed.items()]
    return hands, ends, table.names, table.kept, table.spent, table.played, table.owed
