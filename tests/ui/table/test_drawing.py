"""What the table paints, read back from its pixels and from the text that it draws."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QMargins, QPoint, QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtSvg import QSvgGenerator

from deckgui.ui.table.painter import Glow
from deckgui.ui.table.view import TableView
from tests.ui.pixels import Picture

GOLD = "#ffd45e"
FOCUS_BLUE = "#0b57d0"
RING = QMargins(3, 3, 3, 3)
SVG = "{http://www.w3.org/2000/svg}"
FOR_EVER_MS = 10**9


class Felt:
    """The table's view, with a clock that moves only when a test moves it."""

    def __init__(self, user):
        self.view = user.window.findChild(TableView)
        self._motion = self.view.findChild(QVariantAnimation)
        self._motion.setDuration(FOR_EVER_MS)

    def picture(self, flown=1.0):
        self._motion.setCurrentTime(round(flown * FOR_EVER_MS))
        return Picture(self.view.viewport())

    def card(self, row):
        return self.view.visualRect(self.view.model().index(row, 0))

    def texts(self):
        """Each text drawn, and the start of its baseline."""
        self._motion.setCurrentTime(FOR_EVER_MS)
        buffer = QBuffer()
        svg = QSvgGenerator()
        svg.setOutputDevice(buffer)
        svg.setResolution(self.view.logicalDpiY())
        with QPainter(svg) as painter:
            self.view.viewport().render(painter, QPoint())
        found = []
        for group in ElementTree.fromstring(buffer.data().data()).iter(f"{SVG}g"):
            for text in group.findall(f"{SVG}text"):
                matrix = group.get("transform").removeprefix("matrix(").removesuffix(")")
                start = QPointF(float(text.get("x")), float(text.get("y")))
                found.append((text.text, QTransform(*map(float, matrix.split(","))).map(start)))
        return found


@pytest.fixture
def felt(user):
    return Felt(user)


@pytest.fixture
def six_cards(user, felt):
    """Large cards with no gold or blue of their own."""
    user.choose(user.bar.deck, "2 × 3")
    picture = felt.picture()
    assert picture.where(GOLD).isEmpty() and picture.where(FOCUS_BLUE).isEmpty()


def is_red(pixels):
    return (pixels[..., 0] > 150) & (pixels[..., 1:].max(axis=-1) < 90)


def test_each_place_shows_its_own_card_on_green_felt(user, felt):
    user.type(user.bar.seed, 2019, enter=True)
    picture = felt.picture()
    felt_colour = picture.at(QPoint(2, 2))
    assert felt_colour.green() > max(felt_colour.red(), felt_colour.blue())
    for row, card in enumerate(user.table.cards(user.table.order)):
        face = picture.within(felt.card(row))
        assert face.mean() > 140
        if card.rank <= 10:  # The court cards' robes have red in every suit.
            assert is_red(face).any() == card.name.endswith(("hearts", "diamonds")), card


@pytest.mark.usefixtures("six_cards")
def test_a_card_flies_straight_from_its_old_place_to_its_new_one(user, felt):
    mark(user, felt, 0, "Ctrl+K")
    before = felt.picture().where(GOLD).topLeft()
    user.choose(user.bar.method, "Classroom C")
    user.type(user.bar.seed, 2, enter=True)
    assert user.table.order[-1] == 0  # so that it is painted over the others
    start, early, late, end = (felt.picture(t).where(GOLD).topLeft() for t in (0, 0.2, 0.5, 1))
    assert start == before and end - start == felt.card(5).topLeft() - felt.card(0).topLeft()
    gone = [(point - start).manhattanLength() for point in (early, late, end)]
    assert 0 < gone[0] < gone[1] < gone[2]
    on_the_line = start + (end - start) * (gone[0] / gone[2])
    assert (early - on_the_line).manhattanLength() <= 3


def test_with_reduced_motion_cards_are_in_place_at_once(user, felt):
    user.menu("reduced_motion")
    before = felt.picture()
    user.keys("Ctrl+R")
    first_frame = felt.picture(0)
    assert first_frame.changes_from(felt.picture()).isEmpty()
    assert not first_frame.changes_from(before).isEmpty()


@pytest.mark.usefixtures("six_cards")
def test_selected_cards_have_a_gold_ring_and_the_current_one_a_blue_one(user, felt):
    user.click_row(felt.view, 0)
    user.click_row(felt.view, 4, modifier=Qt.KeyboardModifier.ControlModifier)
    user.keys("Ctrl+1")
    picture = felt.picture()
    for row in range(6):
        card = felt.card(row)
        sides = (QPoint(card.left(), card.center().y()), QPoint(card.center().x(), card.top()))
        assert [picture.at(side).name() == GOLD for side in sides] == [row in (0, 4)] * 2
    focus = picture.where(FOCUS_BLUE)
    assert felt.card(4).contains(focus) and focus.width() > 0.8 * felt.card(4).width()
    user.bar.seed.setFocus()
    assert felt.picture().where(FOCUS_BLUE).isEmpty()


def mark(user, felt, row, keys):
    """Marks a card, and leaves none selected."""
    user.click_row(felt.view, row)
    user.keys(keys)
    user.click(felt.view.viewport(), QPoint(2, 2))
    user.bar.seed.setFocus()


@pytest.mark.usefixtures("six_cards")
def test_a_held_card_wears_a_gold_tag_until_it_is_unmarked(user, felt):
    plain = felt.picture()
    mark(user, felt, 2, "Ctrl+K")
    held = felt.picture()
    card = felt.card(2)
    assert card.contains(held.changes_from(plain)) and card.contains(held.where(GOLD))
    [(text, start)] = felt.texts()
    assert text == "held" and held.where(GOLD).contains(start.toPoint())
    user.menu("unmark")
    assert felt.picture().changes_from(plain).isEmpty()


@pytest.mark.usefixtures("six_cards")
def test_a_card_that_is_out_is_dimmed_and_tagged(user, felt):
    plain = felt.picture()
    mark(user, felt, 3, "Ctrl+Shift+K")
    out = felt.picture()
    card = felt.card(3)
    assert (card + RING).contains(out.changes_from(plain)) and out.where(GOLD).isEmpty()
    assert np.median(out.within(card)) < 0.7 * np.median(plain.within(card))
    [(text, start)] = felt.texts()
    assert text == "out" and card.contains(start.toPoint())


def test_headings_and_lights_follow_the_insight_and_move_no_card(user, felt):
    user.menu("deal")
    places = [felt.card(row) for row in range(52)]
    table_odds = user.workspace.table_odds
    table_odds.captions = ("16 points", "", "<b>x</b>", "a long caption · " * 9)
    table_odds.outs = frozenset(user.table.rest[:1])
    table_odds.threats = frozenset(user.table.rest[-1:])
    table_odds.changed.emit()
    assert [felt.card(row) for row in range(52)] == places
    texts = dict(felt.texts())
    for pile, name in enumerate(["Hand 1", "Hand 2", "Hand 3", "Hand 4", "Deck"]):
        first = felt.card(10 * pile)
        assert abs(texts[name].x() - first.left()) <= 2
        assert 0 < first.top() - texts[name].y() < felt.view.fontMetrics().height()
    for name, caption in (("Hand 1", "16 points"), ("Hand 3", "<b>x</b>"), ("Deck", "12 cards")):
        assert texts[caption].y() == texts[name].y() and texts[caption].x() > texts[name].x()
    assert any(text.startswith("a long") and text.endswith("…") for text in texts)
    picture = felt.picture()
    for glow, row in ((Glow.GOOD, 40), (Glow.BAD, 51)):
        lit = picture.where(glow.value)
        assert not lit.isEmpty() and (felt.view.places.rect(row) + RING).contains(lit)


@pytest.mark.usefixtures("six_cards")
def test_a_notation_is_written_under_each_card(user, felt):
    assert felt.texts() == []
    user.menu("notation_code")
    texts = felt.texts()
    assert [text for text, _ in texts] == ["101", "102", "103", "201", "202", "203"]
    line = felt.view.fontMetrics().height()
    for row, (_, start) in enumerate(texts):
        card = felt.card(row)
        assert card.left() < start.x() < card.center().x()
        assert 0 < start.y() - card.bottom() <= line + 2
