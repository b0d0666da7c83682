"""The hand record that a club gives out: sixteen boards to a page."""

from collections.abc import Sequence
from textwrap import shorten, wrap

from deckgui.core.deal_set import Seat
from deckgui.core.jobs import Job, Progress
from deckgui.files.bridge.hands import SYMBOLS, Diagram, Holdings
from deckgui.files.pdf import BLACK, Page, pdf_bytes

# All in points. The page has the width of A4 and the height of Letter, so it fits on both.
_PAGE = (595, 792)
_MARGIN = 26
_ACROSS = 4
_ON_A_PAGE = _ACROSS**2
_GRID_TOP = 78
_CELL_WIDTH = (_PAGE[0] - 2 * _MARGIN) / _ACROSS
_CELL_HEIGHT = (_PAGE[1] - _MARGIN - _GRID_TOP) / _ACROSS
_TYPE = 9.5
_LINE = 11
_SYMBOL_WIDTH = 9
# The top left of each hand in its cell, and the room for its ranks.
_HANDS = {
    Seat.NORTH: (53, 15, 70),
    Seat.WEST: (5, 63, 39),
    Seat.EAST: (85, 63, 39),
    Seat.SOUTH: (53, 111, 70),
}
_STEPS = {Seat.NORTH: (0, -1), Seat.EAST: (1, 0), Seat.SOUTH: (0, 1), Seat.WEST: (-1, 0)}
_COMPASS = (_CELL_WIDTH / 2, 86)
_COMPASS_SIDE = 27
_POINTS_AT = (24, 145)
# Of Helvetica, in ems. A digit has the default.
_WIDTHS = {"A": 0.667, "K": 0.667, "Q": 0.778, "J": 0.5, "T": 0.611}
_DIGIT_WIDTH = 0.556
_POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
_RED = (0.78, 0.1, 0.1)
_GREY = (0.4, 0.4, 0.4)
_PALE = (0.93, 0.93, 0.93)
_SUIT_COLOURS = (BLACK, _RED, _RED, BLACK)
_TITLE_CHARACTERS = 125
_TITLE_LINES = 3
_SEED_CHARACTERS = 70


def write_hand_record(boards: Sequence[Diagram], title: str, seed: str) -> Job[bytes]:
    """Return the hand record as a PDF file."""
    pages = []
    starts = range(0, len(boards), _ON_A_PAGE)
    for number, start in enumerate(starts, 1):
        yield Progress(start / len(boards))
        page = Page(*_PAGE)
        _draw_heading(page, title, seed, f"Page {number} of {len(starts)}")
        for at, board in enumerate(boards[start : start + _ON_A_PAGE]):
            down, across = divmod(at, _ACROSS)
            page.origin = (_MARGIN + across * _CELL_WIDTH, _GRID_TOP + down * _CELL_HEIGHT)
            _draw_board(page, board)
        pages.append(page)
    return pdf_bytes(pages)


def _draw_heading(page: Page, title: str, seed: str, which: str) -> None:
    page.text(_MARGIN, 38, "Hand record", size=14, bold=True)
    seeded = [shorten(f"Seed {seed}", _SEED_CHARACTERS, placeholder=" …")] if seed else []
    about = "  ·  ".join([*seeded, which, "High-card points are at the lower left"])
    page.text(_MARGIN + 96, 38, about, size=7, colour=_GREY)
    lines = wrap(title, _TITLE_CHARACTERS, max_lines=_TITLE_LINES, placeholder=" …")
    for at, line in enumerate(lines):
        page.text(_MARGIN, 52 + 10 * at, line, size=8.5)


def _draw_board(page: Page, board: Diagram) -> None:
    page.box(0, 0, _CELL_WIDTH, _CELL_HEIGHT)
    number = str(board.number)
    page.text(5, 20, number, size=17, bold=True, squeeze=min(1, 4 / len(number)))
    page.text(5, 31, f"Dealer {board.dealer.value}", size=7.5)
    page.text(5, 40, f"Vul {board.vulnerable.value}", size=7.5)
    x, y = _COMPASS
    half = _COMPASS_SIDE / 2
    page.box(x - half, y - half, _COMPASS_SIDE, _COMPASS_SIDE, fill=_PALE)
    for seat, (across, down) in _STEPS.items():
        _draw_hand(page, board.hands[seat], *_HANDS[seat])
        is_vulnerable = board.vulnerable.covers(seat)
        page.text(
            x + 8.5 * across - 2.4,
            y + 8.5 * down + 2.2,
            seat.value,
            size=6.5,
            bold=is_vulnerable,
            colour=_RED if is_vulnerable else _GREY,
        )
        points = str(sum(_POINTS.get(rank, 0) for rank in "".join(board.hands[seat])))
        left = _POINTS_AT[0] + 12 * across - 7.5 * _width(points) / 2
        page.text(left, _POINTS_AT[1] + 10 * down, points, size=7.5, colour=_GREY)


def _draw_hand(page: Page, hand: Holdings, left: float, top: float, room: float) -> None:
    for at, ranks in enumerate(hand):
        y = top + _LINE * at + _TYPE
        page.text(left, y, SYMBOLS[at], size=_TYPE, colour=_SUIT_COLOURS[at])
        shown = ranks or "–"
        squeeze = min(1, room / (_TYPE * _width(shown)))
        page.text(left + _SYMBOL_WIDTH, y, shown, size=_TYPE, squeeze=squeeze)


def _width(ranks: str) -> float:
    """Return the width of these ranks in ems."""
    return sum(_WIDTHS.get(rank, _DIGIT_WIDTH) for rank in ranks)
