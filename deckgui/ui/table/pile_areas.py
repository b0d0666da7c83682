"""Sharing the felt among the piles, with the hands' cards as large as fits."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QSize

from deckgui.ui.cards.art import ASPECT, FULL_ART_WIDTH
from deckgui.ui.table.model import TableRows, suit_length

MARGIN = 12
_BETWEEN_PILES = 18
_ABOVE_EMPTY_DECK = 4
_LARGEST = 150
# The shares of a card's width and height that must stay in view for its index to show.
_TIGHTEST_FAN = 0.24
_TIGHTEST_LINES = 0.56
# A fanned card shows only its corner, so it must be this much wider to be read as easily.
_FAN_TO_WHOLE = 1.5
# Hands up to these sizes keep to one line; are never fanned; are a single fan or none.
_ONE_LINE = 5
_SHORT_HAND = 7
_LONG_HAND = 26
# Beside hands, the deck's cards are smaller.
_DECK_SCALE = 0.64
_COLUMNS_AT_THE_SIDE = (13, 9)
_STACKS_ACROSS = 8
# Where the table must scroll, the hands take this much of the first screen.
_HANDS_SHARE = 0.7
# So many hands scroll at any size.
_MANY_HANDS = 30


@dataclass(frozen=True, kw_only=True)
class Metrics:
    """The limits of a layout. Below `smallest` it scrolls; with no `smallest_fan`, none fans."""

    smallest: int
    smallest_fan: int | None
    heading: QSize
    deck_heading_width: int
    caption_height: int


class Grid(NamedTuple):
    """A pile's cards, `step` apart across and `line` apart down."""

    card_width: int
    card_height: int
    slots: int
    columns: int
    step: float
    line: int
    width: int
    height: int


class Area(NamedTuple):
    """A pile's place, by its first card's `left` and `top`. The heading above may be wider."""

    grid: Grid
    left: int
    top: int
    heading_left: int
    heading_width: int

    @property
    def bottom(self) -> int:
        return self.top + self.grid.height


def _gap(width: int) -> int:
    return max(4, width // 14)


def _bottom(areas: Sequence[Area]) -> int:
    return max((area.bottom for area in areas), default=0) + MARGIN


def _legibility(grid: Grid) -> tuple[bool, float]:
    """Rank a grid: whole cards with their full art come first, and then the largest."""
    if grid.step < grid.card_width:
        return False, grid.card_width / _FAN_TO_WHOLE
    return grid.card_width >= FULL_ART_WIDTH, grid.card_width


def arrange(table_rows: TableRows, room: QSize, metrics: Metrics) -> tuple[list[Area], int]:
    """Return an area for each pile, and the height of them all."""
    *hands, deck = _Arranger(table_rows, room, metrics).best()
    areas = [*hands, deck._replace(grid=_cut_to(deck.grid, max(1, table_rows.piles[-1])))]
    return areas, _bottom(areas)


def _cut_to(grid: Grid, slots: int) -> Grid:
    """Return the first slots of a grid that may have been made for more."""
    if slots >= grid.slots:
        return grid
    columns = min(grid.columns, slots)
    spare_lines = math.ceil(grid.slots / grid.columns) - math.ceil(slots / columns)
    return grid._replace(
        slots=slots,
        columns=columns,
        width=grid.card_width + round((columns - 1) * grid.step),
        height=grid.height - spare_lines * grid.line,
    )


class _Arranger:
    def __init__(self, table_rows: TableRows, room: QSize, metrics: Metrics) -> None:
        self._table_rows = table_rows
        self._metrics = metrics
        self._width = max(room.width() - 2 * MARGIN, 1)
        self._height = room.height()
        self._head = metrics.heading.height()
        self._seats = table_rows.seats
        self._in_deck = table_rows.piles[-1]
        if self._seats and self._in_deck:  # Or the seats would shift as cards leave the deck.
            self._in_deck = len(table_rows.table.deck)
        largest = _LARGEST if table_rows.deck < _MANY_HANDS else 0
        self._sizes = [*range(min(largest, self._width), metrics.smallest, -2), metrics.smallest]

    def best(self) -> list[Area]:
        by_suit = self._by_suit()
        if by_suit and _bottom(by_suit) <= self._height:
            return by_suit
        return self._fitting() or self._folded() or by_suit or self._scrolling()

    def _by_suit(self) -> list[Area] | None:
        """Lay an undealt deck a suit's length across, in any order, so that no shuffle moves it.

        The rows are fanned if that is easier to read. They scroll only if they fill the felt.
        """
        if self._table_rows.deck or self._table_rows.is_stacked:
            return None
        if not (length := self._table_rows.table.deck.cached(suit_length)):
            return None

        def rows(width: int, *, fanned: bool) -> list[Area] | None:
            room = min(self._width, length * (width + _gap(width)))
            row = self._grid(length, width, room, fans=fanned)
            height = row.height + (math.ceil(self._in_deck / length) - 1) * row.line
            grid = row._replace(slots=self._in_deck, height=height)
            return [self._alone(grid)] if row.columns == length else None

        choices = (rows(width, fanned=fanned) for fanned in (False, True) for width in self._sizes)
        readable = list(filter(None, choices))
        if fitting := [areas for areas in readable if _bottom(areas) <= self._height]:
            return max(fitting, key=lambda areas: _legibility(areas[0].grid))
        wide = (areas for areas in readable if 2 * areas[0].grid.width > self._width)
        return min(wide, key=_bottom, default=None)

    def _fitting(self) -> list[Area] | None:
        widths = self._sizes if self._table_rows.deck < _MANY_HANDS else ()
        choices = (areas for width in widths for areas in self._choices(width))
        best = next((areas for areas in choices if self._fits(areas, self._height)), None)
        return best and (self._in_one_column(best) or best)

    def _in_one_column(self, best: Sequence[Area]) -> list[Area] | None:
        """Try a row to each hand in place of fans side by side, with cards as easy to read."""
        *hands, _ = best
        if self._seats or len({area.left for area in hands}) < 2:
            return None
        fan = hands[0].grid
        if fan.step >= fan.card_width:
            return None
        widths = (w for w in self._sizes if fan.card_width >= w >= fan.card_width / _FAN_TO_WHOLE)
        choices = (areas for width in widths for areas in self._choices(width, most_across=1))
        return next((areas for areas in choices if self._fits(areas, self._height)), None)

    def _folded(self) -> list[Area] | None:
        """Try seating side by side those who face each other, which takes less height."""
        match seats := self._seats:
            case [far, [shared], near]:
                beside = range(len(self._table_rows.table.names), self._table_rows.deck)
                self._seats = [near + far, [shared, *beside]]
                areas = self._fitting()
                self._seats = seats
                return areas
        return None

    def _scrolling(self) -> list[Area]:
        smallest = self._sizes[-1]
        longest = max(self._table_rows.slots, default=0)
        fan = self._metrics.smallest_fan
        is_too_wide = longest * (smallest + _gap(smallest)) > self._width
        if fan and (self._seats or (is_too_wide and longest <= _LONG_HAND)):
            smallest = fan
        room = self._width
        if self._table_rows.is_stacked:  # It stays in the first screen, so beside the hands.
            room = self._room_beside(self._corner())
        elif not self._table_rows.deck:
            return [self._deck_alone(smallest)]
        for width in self._sizes[:-1]:
            if self._fits(self._hands(width, room), _HANDS_SHARE * self._height):
                break
        else:
            if self._seats and (fan is None or self._is_cramped(self._hands(smallest, room))):
                self._seats = []  # Plain rows take less room, and start with the player's own.
                return self.best()
            width = smallest
        hands = self._hands(width, room)
        if self._table_rows.is_stacked:
            return [*hands, self._corner()]
        return [*hands, self._deck_below(hands, width) if self._in_deck else self._empty_deck()]

    def _is_cramped(self, hands: Sequence[Area]) -> bool:
        """Whether the first hand is out of sight, or a seat is too narrow for its cards."""
        return hands[0].bottom > self._height or any(
            area.grid.columns < area.grid.slots <= _LONG_HAND for area in hands
        )

    def _fits(self, areas: Sequence[Area], height: float) -> bool:
        return _bottom(areas) <= height and all(
            area.grid.width <= area.heading_width
            and (area.grid.slots > _ONE_LINE or area.grid.columns == area.grid.slots)
            for area in areas
        )

    def _choices(self, width: int, most_across: int = _MANY_HANDS) -> Iterator[list[Area]]:
        hands = self._hands(width, self._width, most_across)
        if not self._table_rows.shows_deck:
            yield [*self._centred(hands), self._empty_deck()]
        elif self._table_rows.is_stacked:
            deck = self._corner()
            for placed in (self._centred(hands), hands):
                if (clear := self._clear_of(deck, placed)) is not None:
                    yield [*clear, deck]
            yield [*self._centred(self._hands(width, self._room_beside(deck), most_across)), deck]
        elif not hands:
            yield [self._deck_alone(width)]
        else:
            yield self._centred([*hands, self._unfanned(self._deck_below(hands, width))])
            small = self._deck_card(width)
            for columns in _COLUMNS_AT_THE_SIDE if self._seats and self._may_fan(small) else ():
                side = math.ceil(small * (1 + _TIGHTEST_FAN * (columns - 1)))
                deck = self._at_the_side(self._deck_grid(small, side), side, MARGIN + self._head)
                yield self._centred([*self._hands(width, self._room_beside(deck)), deck])

    def _centred(self, areas: list[Area]) -> list[Area]:
        spare = max(0, self._height - _bottom(areas)) if self._seats else 0
        return [area._replace(top=area.top + spare // 2) for area in areas]

    def _at_the_side(self, grid: Grid, side: int, top: int) -> Area:
        left = MARGIN + max(0, self._width - side)
        return Area(grid, left + (side - grid.width) // 2, top, left, side)

    def _corner(self) -> Area:
        """Return the stack's area, which never moves or shrinks, so that clicks can follow fast."""
        width = max(self._metrics.smallest, min(self._width // _STACKS_ACROSS, _LARGEST))
        grid = self._grid(1, width, width, fans=0)
        top = max(MARGIN + self._head, self._height - MARGIN - grid.height)
        return self._at_the_side(grid, max(width, self._metrics.deck_heading_width), top)

    def _empty_deck(self) -> Area:
        """Return an empty deck's area, shown while cards are dragged. No card lies this high."""
        width = self._metrics.deck_heading_width
        height = MARGIN + self._head - 2 * _ABOVE_EMPTY_DECK
        grid = Grid(
            card_width=width,
            card_height=height,
            slots=1,
            columns=1,
            step=width,
            line=height,
            width=width,
            height=height,
        )
        return self._at_the_side(grid, width, _ABOVE_EMPTY_DECK)

    def _room_beside(self, deck: Area) -> int:
        return max(1, deck.heading_left - MARGIN - _BETWEEN_PILES)

    def _clear_of(self, corner: Area, hands: Sequence[Area]) -> list[Area] | None:
        """Return the hands with headings short of the corner, or None if cards are in it."""
        edge = corner.heading_left - MARGIN
        clear = list(hands)
        for pile, area in enumerate(hands):
            if area.bottom > corner.top - self._head:
                if area.left + area.grid.width > edge:
                    return None
                width = min(area.heading_width, edge - area.heading_left)
                clear[pile] = area._replace(heading_width=width)
        return clear

    def _may_fan(self, width: int) -> bool:
        return self._metrics.smallest_fan is not None and width >= self._metrics.smallest_fan

    def _grid(self, slots: int, width: int, room: int, *, fans: int, tiled: bool = False) -> Grid:
        """Lay cards side by side, or else in up to so many `fans`, which overlap if `tiled`."""
        height = round(width * ASPECT)
        depth = height + self._metrics.caption_height
        step: float = width + _gap(width)
        line = depth + _gap(width)
        spare = max(0, room - width)
        columns = min(slots, int(spare // step) + 1)
        lines = math.ceil(slots / (int(spare / (_TIGHTEST_FAN * width)) + 1))
        if columns < slots and lines <= fans and self._may_fan(width):
            columns = math.ceil(slots / lines)
            step = min(step, spare / max(1, columns - 1))
            line = round(_TIGHTEST_LINES * height) if tiled else line
        elif columns < slots <= 2 * columns:
            columns = math.ceil(slots / 2)
        lines = math.ceil(slots / columns)
        return Grid(
            card_width=width,
            card_height=height,
            slots=slots,
            columns=columns,
            step=step,
            line=line,
            width=width + round((columns - 1) * step),
            height=depth + (lines - 1) * line,
        )

    def _hand_grid(self, slots: int, width: int, room: int) -> Grid:
        fans = 0 if slots <= _SHORT_HAND else 1 if slots <= _LONG_HAND else slots
        return self._grid(slots, width, room, fans=fans)

    def _deck_grid(self, width: int, room: int) -> Grid:
        is_small = self._in_deck <= 4 * _LONG_HAND
        return self._grid(self._in_deck, width, room, fans=is_small * self._in_deck, tiled=True)

    def _deck_card(self, width: int) -> int:
        least = self._metrics.smallest_fan or self._metrics.smallest
        return min(width, max(least, round(_DECK_SCALE * width)))

    def _deck_alone(self, width: int) -> Area:
        return self._alone(self._grid(self._in_deck, width, self._width, fans=0))

    def _alone(self, grid: Grid) -> Area:
        left = MARGIN + max(0, self._width - grid.width) // 2
        top = max(MARGIN, (self._height - grid.height) // 2)
        return Area(grid, left, top, MARGIN, self._width)

    def _deck_below(self, hands: Sequence[Area], width: int) -> Area:
        grid = self._deck_grid(self._deck_card(width), self._width)
        top = max(area.bottom for area in hands) + _gap(width) + self._head
        return Area(grid, self._left_of_deck(grid), top, MARGIN, self._width)

    def _unfanned(self, deck: Area) -> Area:
        """Return the deck as smaller cards seen whole, if there is room under the hands."""
        fan = deck.grid
        if fan.step >= fan.card_width or _bottom([deck]) > self._height:
            return deck
        for width in range(fan.card_width, self._metrics.smallest - 1, -1):
            grid = self._grid(self._in_deck, width, self._width, fans=0)
            if deck.top + grid.height + MARGIN <= self._height:
                return deck._replace(grid=grid, left=self._left_of_deck(grid))
        return deck

    def _left_of_deck(self, grid: Grid) -> int:
        return MARGIN + (max(0, self._width - grid.width) // 2 if self._seats else 0)

    def _hands(self, width: int, room: int, most_across: int = _MANY_HANDS) -> list[Area]:
        """Return the hands' areas: first those that the game seats, then any others in columns."""
        slots = self._table_rows.slots
        areas: dict[int, Area] = {}
        top = MARGIN + self._head
        weights = [sum(slots[pile] + 1 for pile in line) for line in self._seats]
        for line, weight in zip(self._seats, weights, strict=True):
            free = room - _BETWEEN_PILES * (max(map(len, self._seats)) - 1)
            left = MARGIN
            for pile in line:
                share = slots[pile] + 1
                cell = (room - _BETWEEN_PILES * (len(line) - 1)) * share // weight
                # Beside a pair such as West and East, a pile is spread no wider than they are.
                most = free * share // max(weights) if free < room else room
                grid = self._hand_grid(slots[pile], width, most)
                areas[pile] = Area(grid, left + max(0, cell - grid.width) // 2, top, left, cell)
                left += cell + _BETWEEN_PILES
            top = max(areas[pile].bottom for pile in line) + _gap(width) + self._head

        others = range(len(areas), len(slots))
        longest = max(slots[len(areas) :], default=1)
        fans = longest > _SHORT_HAND and self._may_fan(width)
        step = _TIGHTEST_FAN * width if fans else width + _gap(width)
        least = max(self._metrics.heading.width(), width + math.ceil((longest - 1) * step))
        fitting = (room + _BETWEEN_PILES) // (least + _BETWEEN_PILES)
        across = max(1, min(len(others), most_across, fitting))
        cell = (room + _BETWEEN_PILES) // across - _BETWEEN_PILES
        grids = {size: self._hand_grid(size, width, cell) for size in set(slots)}
        for first in others[::across]:
            line = list(range(first, min(first + across, len(slots))))
            for column, pile in enumerate(line):
                left = MARGIN + column * (cell + _BETWEEN_PILES)
                areas[pile] = Area(grids[slots[pile]], left, top, left, cell)
            top += max(areas[pile].grid.height for pile in line) + _gap(width) + self._head
        return [areas[pile] for pile in range(len(slots))]
