"""Where piles lie, for every game in every room."""

from dataclasses import replace
from itertools import combinations, product

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFontMetrics

from deckgui import load_deck
from deckgui.core import play
from deckgui.core.deck import STANDARD
from deckgui.core.table import Table
from deckgui.files.saved.document import Document, Settings
from deckgui.files.saved.preferences import Preferences
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.game import games
from deckgui.ui.table.layout import Drop
from deckgui.ui.table.model import TableRows
from deckgui.ui.table.painter import TablePainter
from deckgui.ui.table.pile_areas import MARGIN

# The felt in windows of 1024 × 640 and 1366 × 768.
ROOMS = (QSize(551, 485), QSize(735, 573))


@pytest.fixture
def art(qapp):
    return TablePainter(Preferences(), qapp.font())


def seated(name, *, dealt):
    game = games()[name]
    sizes = read_deal(game.piles).sizes
    table = Table.new(STANDARD).seated(list(sizes))
    for at, size in enumerate(sizes.values() if dealt else ()):
        table = play.moved(table, table.rest[: size or 3], at)
    return Document(table, Settings(piles=game.piles, game=game.name, deck_face_down=True))


def check_apart(layout, room):
    piles = range(len(layout.areas))
    felt = QRect(0, 0, room.width(), layout.height)
    assert all(felt.contains(layout.bounds(pile)) for pile in piles)
    if not layout.table_rows.shows_deck:  # Its drop zone may cover a heading, but no card.
        *piles, deck = piles
        assert not any(layout.bounds(deck).intersects(layout.bounds(pile)) for pile in piles)
        assert layout.drop_at(layout.bounds(deck).center()) == Drop(deck)
    for one, other in combinations(piles, 2):
        for part, other_part in product((layout.bounds, layout.heading), repeat=2):
            assert not part(one).intersects(other_part(other))
    for row in range(layout.table_rows.rows):
        assert layout.row_at(layout.uncovered(row).center()) == row
    for pile in piles:
        assert layout.drop_at(layout.slot(pile, 0).topLeft()) == Drop(pile, 0)


@pytest.mark.parametrize("name", games())
def test_every_game_fits_without_scrolling_and_nothing_overlaps(art, name):
    for room, dealt in product(ROOMS, (False, True)):
        document = seated(name, dealt=dealt)
        layout = art.lay_out(TableRows(document), room)
        assert layout.height <= room.height()
        check_apart(layout, room)
        table = play.moved(document.table, [0, 1], play.Elsewhere.NEW_PILE)
        for notation, stacked in product(("", "french"), (False, True)):
            settings = replace(document.settings, notation=notation, deck_face_down=stacked)
            check_apart(art.lay_out(TableRows(Document(table, settings)), room), room)


@pytest.mark.parametrize(
    ("deck", "notation", "across"),
    [
        ("standard", "", 13),
        ("standard", "code", 13),
        ("piquet", "", 8),
        ("tarot", "", 14),
        ("2x3", "", 3),
        ("5x20", "", 20),
    ],
)
def test_a_deck_lies_in_a_row_for_each_suit_and_a_shuffle_keeps_the_grid(
    art, deck, notation, across
):
    new = Table.new(load_deck(deck))
    for room in ROOMS:
        layout, shuffled = (
            art.lay_out(TableRows(Document(table, Settings(notation=notation))), room)
            for table in (new, new.reordered(new.order[::-1]))
        )
        check_apart(layout, room)
        assert layout.areas == shuffled.areas and layout.height <= room.height()
        assert layout.rect(0).top() == layout.rect(across - 1).top() < layout.rect(across).top()


def test_suits_too_long_to_read_in_a_row_are_wrapped(art):
    layout = art.lay_out(TableRows(Document(Table.new(load_deck("2x60")))), ROOMS[0])
    assert layout.areas[0].grid.columns < 60 and layout.uncovered(0) == layout.rect(0)


def test_a_stack_stays_under_the_pointer_however_many_cards_are_drawn(art):
    settings = Settings(deck_face_down=True)
    places = set()
    for drawn in range(53):
        table = play.moved(Table.new(STANDARD), range(drawn), play.Elsewhere.NEW_PILE)
        layout = art.lay_out(TableRows(Document(table, settings)), ROOMS[0])
        check_apart(layout, ROOMS[0])
        places.add(layout.slot(layout.table_rows.deck, 0).getRect())
    assert len(places) == 1


def test_the_deck_is_fanned_only_for_want_of_room(art):
    table_rows = TableRows(Document(Table.new(STANDARD).dealt(1, 5)))
    for room, is_fanned in ((ROOMS[1], False), (QSize(735, 330), True)):
        layout = art.lay_out(table_rows, room)
        assert layout.height <= room.height()
        assert any(layout.uncovered(row) != layout.rect(row) for row in range(52)) == is_fanned


def test_an_empty_deck_takes_no_room_from_the_hands(art):
    for room in ROOMS:
        all_dealt = art.lay_out(TableRows(Document(Table.new(STANDARD).dealt(4, 13))), room)
        check_apart(all_dealt, room)
        assert all_dealt.height == all_dealt.areas[3].bottom + MARGIN <= room.height()


@pytest.mark.parametrize("dead", [0, 2])
def test_holdem_fits_the_felt_that_is_left_in_a_small_zoomed_window(qapp, dead):
    font = qapp.font()
    font.setPointSizeF(1.5 * font.pointSizeF())
    document = seated("holdem", dealt=True)
    table = play.moved(document.table, document.table.rest[:dead], play.Elsewhere.NEW_PILE)
    table_rows = TableRows(Document(table, replace(document.settings, deck_face_down=True)))
    room = QSize(551, 232)
    layout = TablePainter(Preferences(zoom=150), font).lay_out(table_rows, room)
    check_apart(layout, room)
    assert layout.height <= room.height()


def test_bridge_is_at_the_compass_points_in_large_fans(art):
    layout = art.lay_out(TableRows(seated("bridge", dealt=True)), ROOMS[1])
    north, east, south, west = (layout.bounds(pile).center() for pile in range(4))
    assert north.y() < west.y() == east.y() < south.y()
    assert west.x() < north.x() == south.x() < east.x()
    assert layout.rect(0).width() > 80 and layout.rect(12).top() == layout.rect(0).top()


@pytest.mark.parametrize(
    ("deck", "notation"), list(product(("tarot", "12x20"), ("french", "english", "numbered")))
)
def test_no_caption_is_wider_or_deeper_than_its_room(art, qapp, deck, notation):
    table_rows = TableRows(
        Document(Table.new(load_deck(deck)).dealt(2, 9), Settings(notation=notation))
    )
    layout = art.lay_out(table_rows, ROOMS[0])
    for row in range(table_rows.rows):
        size = QFontMetrics(qapp.font()).size(0, art.look(layout, row).caption)
        assert 0 < size.width() <= layout.uncovered(row).width()
        assert size.height() <= layout.metrics.caption_height


@pytest.mark.parametrize(("name", "height"), [("bridge", 325), ("holdem", 205)])
def test_a_zoomed_game_on_a_small_felt_shows_the_first_hand_whole(qapp, name, height):
    font = qapp.font()
    font.setPointSizeF(1.5 * font.pointSizeF())
    room = QSize(425, height)
    table_rows = TableRows(seated(name, dealt=True))
    layout = TablePainter(Preferences(zoom=150), font).lay_out(table_rows, room)
    check_apart(layout, room)
    assert layout.bounds(0).bottom() < height
    assert all(area.grid.columns == area.grid.slots for area in layout.areas[: table_rows.deck])


def test_four_long_hands_take_a_row_each_and_fill_the_felt(art):
    room = QSize(686, 560)
    layout = art.lay_out(TableRows(Document(Table.new(STANDARD).dealt(4, 13), Settings())), room)
    assert len({layout.bounds(hand).left() for hand in range(4)}) == 1
    assert 0.9 * room.height() < layout.height <= room.height()


def test_cards_are_stretched_to_a_new_size_at_once_and_drawn_afresh_soon_after(user, qtbot):
    def stretched():
        return sum(card.is_stretched for card in user.window.table.view.pool.shown.values())

    qtbot.waitUntil(lambda: not stretched())
    user.window.splitter.setSizes([3000, 7000])
    assert stretched() == 52
    qtbot.waitUntil(lambda: not stretched())
