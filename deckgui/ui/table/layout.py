"""Where each card lies, and what lies at each point.

A card's place is worked out from its pile's, not stored, so 10,000 cards cost no more than ten.
"""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QMargins, QPoint, QRect, QSize

from deckgui.ui.table.model import TableRows
from deckgui.ui.table.pile_areas import Metrics, arrange

# A card that is let go this near to a pile joins it.
_REACH = 10


class Drop(NamedTuple):
    """The gap in front of the card at a place in a pile."""

    pile: int
    at: int = 0


class TableLayout:
    def __init__(self, table_rows: TableRows, room: QSize, metrics: Metrics) -> None:
        self.table_rows = table_rows
        self.metrics = metrics
        self.areas, self.height = arrange(table_rows, room, metrics)

    def slot(self, pile: int, at: int) -> QRect:
        """Return the rectangle of a place in a pile. All of a stack's cards share one."""
        area = self.areas[pile]
        grid = area.grid
        down, across = divmod(min(at, grid.slots - 1), grid.columns)
        left = area.left + round(across * grid.step)
        return QRect(left, area.top + down * grid.line, grid.card_width, grid.card_height)

    def rect(self, row: int) -> QRect:
        pile = self.table_rows.pile_of(row)
        return self.slot(pile, row - self.table_rows.starts[pile])

    def uncovered(self, row: int) -> QRect:
        """Return the part of a card that its neighbours in a fan leave in view."""
        pile = self.table_rows.pile_of(row)
        grid = self.areas[pile].grid
        at = row - self.table_rows.starts[pile]
        count = min(self.table_rows.piles[pile], grid.slots)
        rect = self.slot(pile, at)
        if at + 1 < count and (at + 1) % grid.columns:
            rect.setWidth(min(rect.width(), int(grid.step)))
        if (at // grid.columns + 1) * grid.columns < count:
            rect.setHeight(min(rect.height(), grid.line))
        return rect

    def heading(self, pile: int) -> QRect:
        area = self.areas[pile]
        height = self.metrics.heading.height()
        return QRect(area.heading_left, area.top - height, area.heading_width, height)

    def bounds(self, pile: int) -> QRect:
        area = self.areas[pile]
        return QRect(area.left, area.top, area.grid.width, area.grid.height)

    def piles_between(self, top: int, bottom: int) -> list[int]:
        bottom += self.metrics.heading.height()
        return [
            pile
            for pile, area in enumerate(self.areas)
            if area.top <= bottom and area.top + area.grid.height >= top
        ]

    def slots_between(self, pile: int, top: int, bottom: int) -> range:
        """Return a pile's slots that reach between these heights, and perhaps a few more."""
        area = self.areas[pile]
        grid = area.grid
        first = max(0, (top - area.top - max(0, grid.card_height - grid.line)) // grid.line)
        last = (bottom - area.top) // grid.line
        return range(first * grid.columns, min((last + 1) * grid.columns, grid.slots))

    def rows_between(self, top: int, bottom: int) -> Iterator[int]:
        for pile in self.piles_between(top, bottom):
            slots = self.slots_between(pile, top, bottom)
            start = self.table_rows.starts[pile]
            yield from range(
                start + slots.start, start + min(slots.stop, self.table_rows.piles[pile])
            )

    def row_at(self, point: QPoint) -> int | None:
        rows = self.rows_between(point.y(), point.y())
        return max((row for row in rows if self.rect(row).contains(point)), default=None)

    def heading_at(self, point: QPoint) -> int | None:
        near = self.piles_between(point.y(), point.y())
        return next((pile for pile in near if self.heading(pile).contains(point)), None)

    def pile_at(self, point: QPoint) -> int:
        """Return the pile whose cards, empty slots or heading are at this point."""
        heading = self.heading_at(point)
        return self.drop_at(point).pile if heading is None else heading

    def pile_with_empty_slot_at(self, point: QPoint) -> int | None:
        """Return the hand with an empty slot at this point, which must be on no card."""
        hands = (at for at in self.piles_between(point.y(), point.y()) if at < self.table_rows.deck)
        for pile in hands:
            slots = self.slots_between(pile, point.y(), point.y())
            empty = range(max(slots.start, self.table_rows.piles[pile]), slots.stop)
            if any(self.slot(pile, at).contains(point) for at in empty):
                return pile
        return None

    def last_gap(self, pile: int) -> int:
        """Return a pile's last gap. A stack has one, on its top, and so has a new pile."""
        table_rows = self.table_rows
        is_open = pile < table_rows.deck or (pile == table_rows.deck and not table_rows.is_stacked)
        return table_rows.piles[pile] if is_open else 0

    def drop_at(self, point: QPoint) -> Drop:
        """Return the gap nearest to a point. On bare felt, it is in the pile after the deck."""
        around = QMargins(_REACH, self.metrics.heading.height(), _REACH, _REACH)
        near = self.piles_between(point.y() - _REACH, point.y())
        for margins in (QMargins(), around):
            for pile in near:
                if (self.bounds(pile) + margins).contains(point):
                    return self._gap_at(pile, point)
        return Drop(self.table_rows.deck + 1)

    def _gap_at(self, pile: int, point: QPoint) -> Drop:
        area = self.areas[pile]
        grid = area.grid
        down = max(0, min((point.y() - area.top) // grid.line, (grid.slots - 1) // grid.columns))
        across = max(0, min(round((point.x() - area.left) / grid.step), grid.columns))
        return Drop(pile, min(down * grid.columns + across, self.last_gap(pile)))

    def gap(self, drop: Drop) -> QRect:
        """Return the card's worth of room that starts at a gap in a pile on the table."""
        rect = self.slot(*drop)
        if drop.at == self.areas[drop.pile].grid.slots:
            rect.translate(rect.width() + 4, 0)
        return rect

    def row_beyond(self, row: int, down: int, *, reach: int) -> int:
        """Return the card nearest to so far below this one, or above. Those in line come first."""
        here = self.rect(row)
        target = here.top() + down

        def distance(other: int) -> tuple[bool, int, int]:
            there = self.rect(other)
            pile = self.bounds(self.table_rows.pile_of(other))
            is_aside = pile.right() < here.left() or pile.left() > here.right()
            return is_aside, abs(there.top() - target), abs(there.left() - here.left())

        near = self.rows_between(target - reach, target + reach)
        beyond = (other for other in near if (self.rect(other).top() - here.top()) * down > 0)
        return min(beyond, key=distance, default=row)
