"""How an answer is looked at: the view of a number's chances, and the outcomes that were chosen.

Pins hold both, and the table loads pins before its first paint, so this does not import NumPy.
"""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckgui.core.arrays import Array


class View(Enum):
    """Whether a number's chances are shown one by one, or added up from one end."""

    EXACTLY = "exactly"
    AT_LEAST = "at least"
    AT_MOST = "at most"

    @property
    def heading(self) -> str:
        """The heading of a table's column of outcomes."""
        return "Outcome" if self is View.EXACTLY else self.value.capitalize()

    @property
    def axis_words(self) -> str:
        """What follows the name of the number on its axis."""
        return {View.AT_LEAST: ": this or more", View.AT_MOST: ": this or less"}.get(self, "")

    def running(self, amounts: "Array") -> "Array":
        """Return the amounts of ascending outcomes as this view shows them."""
        if self is View.EXACTLY:
            return amounts
        return amounts.cumsum() if self is View.AT_MOST else amounts[::-1].cumsum()[::-1]

    def rows_under(self, start: int, stop: int) -> slice:
        """Return the rows that these bars stand for. A lone bar may be a running total."""
        if self is View.EXACTLY or stop - start > 1:
            return slice(start, stop)
        return slice(start, None) if self is View.AT_LEAST else slice(stop)


@dataclass(frozen=True)
class Chosen:
    """Some outcomes: the numbers from `low` to `high`, where None is no limit, or those `names`.

    They are held by value and not by row, so they mean the same for another deck or hand size.
    `names` are as `outcome_text` writes them, which is also how a file saves them.
    """

    low: Fraction | None = None
    high: Fraction | None = None
    names: tuple[str, ...] = ()

    def in_view(self, view: View) -> "Chosen":
        """Return what the same bar stands for in this view. A range of bars stays as it is."""
        ends = {self.low, self.high} - {None}
        if len(ends) != 1:
            return self
        (bar,) = ends
        return Chosen(None if view is View.AT_MOST else bar, None if view is View.AT_LEAST else bar)
