"""Plots, and the tables of figures behind them, as plain data. Nothing here draws."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal, TypeAlias

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.words import percent

# A larger two-way table is not written out as a grid.
_MOST_GRID_CELLS = 20_000


def round_sizes() -> Iterator[int]:
    """Yield 1, 2, 5, 10, 20, 50 and so on."""
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def is_regular(x: Array, step: float) -> bool:
    """Whether all of `x` lie whole steps apart."""
    places = (x - x[0]) / step
    return bool(np.allclose(places, places.round(), rtol=0, atol=1e-6))


@dataclass(frozen=True)
class Column:
    """A table's column: its heading, and the function that formats a cell.

    A narrow table does without its `spare` columns, those with the highest number first.
    """

    heading: str
    show: Callable[[Any], str] = str
    spare: int = 0
    # Where set, the cells are bars of asterisks, and the longest has so many.
    stars: int = 0


@dataclass(frozen=True)
class Figures:
    """A table whose rows are made on demand. A cell that is None is empty."""

    columns: tuple[Column, ...]
    count: int
    row: Callable[[int], Sequence[object]]

    def text(self, row: int, column: int) -> str:
        cell = self.row(row)[column]
        return "" if cell is None else self.columns[column].show(cell)

    def read_out(self, row: int) -> str:
        """Return a row as one line of headings and values."""
        cells = ((c.heading, self.text(row, i)) for i, c in enumerate(self.columns))
        return "  ·  ".join(f"{heading} {text}" for heading, text in cells if text)


@dataclass(frozen=True)
class Series:
    """One set of values in a chart, in which NaN is a gap.

    Simulated figures are bars, points or a trace, and exact ones a line or a level target. A level
    is a guide. Series that are compared each have a `colour`, a place in the palette; those of one
    name and colour share an entry in the legend, and a nameless one has none.
    """

    name: str
    style: Literal["bars", "points", "trace", "line", "target", "level"]
    values: Array
    interval: tuple[Array, Array] | None = None
    colour: int | None = None
    # Written over its first bar.
    caption: str = ""
    # Its values are written over the bars, in place of their own.
    labels_bars: bool = False


@dataclass(frozen=True)
class Chart:
    """Series over ascending `x`, which has one entry for each row of `figures`."""

    title: str
    caption: str
    x_label: str
    y_label: str
    x: Array
    series: tuple[Series, ...]
    figures: Figures
    step: float = 1
    categories: Sequence[str] | None = None
    log: bool = False
    # Its values are percentages of a whole, so the scale stops at 100.
    is_percent: bool = False
    # Set where the rows' values add up: it describes the rows from a start up to a stop.
    # A second line is for the interval.
    describe_range: Callable[[int, int], str] | None = None
    cumulative: bool = False
    # Where set, x is on a log scale from 1 to this.
    log_x_to: float | None = None
    # Where set, values beyond it run off the plot.
    y_range: tuple[float, float] | None = None
    # Where set, bars are grouped down to about so many, however much room there is.
    most_bars: int | None = None

    def describe(self, start: int, stop: int) -> str:
        if self.describe_range:
            return self.describe_range(start, stop)
        return self.figures.read_out(start)

    def without_intervals(self) -> "Chart":
        return replace(self, series=tuple(replace(each, interval=None) for each in self.series))

    def binned(self, most: int) -> tuple["Chart", Array]:
        """Return the chart merged into at most about `most` bars, and each one's first row.

        A bin is centred on a round number, so that it can stand over its tick.
        """
        places = (self.x[-1] - self.x[0]) / self.step + 1
        if places <= most or self.describe_range is None:
            return self, np.arange(len(self.x))
        unit = self.step
        if not is_regular(self.x, self.step):
            unit = 10.0 ** math.floor(math.log10(self.step))
        # Two values have no middle one.
        widths = (size * unit for size in round_sizes() if size != 2)
        wider = next(width for width in widths if width * most >= places * self.step)
        kept, starts = np.unique(np.floor(self.x / wider + 0.5 + 1e-9), return_index=True)

        def merge(values: Array) -> Array:
            if self.cumulative:
                return values[starts]
            sums = np.add.reduceat(np.nan_to_num(values), starts)
            return np.where(np.logical_and.reduceat(np.isnan(values), starts), np.nan, sums)

        series = tuple(replace(s, values=merge(s.values), interval=None) for s in self.series)
        return replace(self, x=kept * wider, series=series, step=wider), starts


@dataclass(frozen=True)
class Pictogram:
    """One chance, as `squares` out of a hundred after so many `enlargements`.

    Each enlargement cuts one square into a hundred. The squares stand for the `counted` outcome,
    which is yes unless that is all but certain.
    """

    title: str
    caption: str
    counted: bool
    squares: float
    enlargements: int
    # The sentence that says how to read it.
    key: str
    # The words under each grid that is drawn. Some of many enlargements are left out.
    grids: Sequence[str]
    # How many deals the chance is estimated from, or 0 if it is exact.
    deals: int
    figures: Figures
    # The row of `figures` of each outcome that has one.
    rows: Mapping[bool, int]
    # Describes the rows from a start up to a stop.
    describe: Callable[[int, int], str]


@dataclass(frozen=True)
class HeatMap:
    """Card × position grids of "times as likely as fair", on one scale of 1 ± `reach`.

    `edges` are the first card, or position, of each cell, and then the deck's size.
    """

    title: str
    caption: str
    grids: tuple[tuple[str, Array], ...]
    edges: Array
    reach: float
    figures: Figures


@dataclass(frozen=True)
class Side:
    """What runs down or across a two-way table, and each heading's total chance."""

    label: str
    names: Sequence[str]
    totals: Sequence[float]


@dataclass(frozen=True)
class TwoWay:
    """A two-way table of the joint chances of two values.

    `cells` maps a place down and across to a row of `figures` and `chances`; other places are 0.
    With `texts`, it is a table of separate answers instead, which has no totals.
    """

    title: str
    caption: str
    basis: str
    down: Side
    across: Side
    cells: Mapping[tuple[int, int], int]
    chances: Sequence[float]
    figures: Figures
    # Describes the rows from a start up to a stop.
    describe: Callable[[int, int], str]
    # Unless this is 0, the cells are shown as counts of so many deals.
    deals: int = 0
    # Each row's answer as it is written. `chances` then only shade the cells, from 0 to 1.
    texts: Sequence[str] = ()

    @property
    def key(self) -> str:
        """The sentence that says how to read the table."""
        what = "Figures" if self.texts else "Counts" if self.deals else "Chances"
        return f"Down: {self.down.label}. Across: {self.across.label}. {what} are {self.basis}."

    @property
    def grid(self) -> Figures | None:
        """The table with its margins, to print; None if it is too large."""
        down, across = self.down, self.across
        if len(down.names) * len(across.names) > _MOST_GRID_CELLS:
            return None

        def row(at: int) -> list[object]:
            if at == len(down.names):
                return ["Total", *across.totals, 1]
            cells = (self.cells.get((at, column)) for column in range(len(across.names)))
            if self.texts:
                return [down.names[at], *(None if c is None else self.texts[c] for c in cells)]
            chances = (0 if cell is None else self.chances[cell] for cell in cells)
            return [down.names[at], *chances, down.totals[at]]

        if self.texts:
            return Figures(tuple(map(Column, ("", *across.names))), len(down.names), row)
        columns = (Column(name, percent) for name in (*across.names, "Total"))
        return Figures((Column(""), *columns), len(down.names) + 1, row)


Plot: TypeAlias = Chart | Pictogram | HeatMap | TwoWay
