from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from deckgui.core.cards import CustomCard, PlayingCard, TarotCard
from deckgui.ui.cards import art, custom_face
from deckgui.ui.cards.art import back_image, card_image
from deckgui.ui.cards.text import fitted

pytestmark = pytest.mark.usefixtures("qapp")
WIDTHS = (39, 68, 110, 400)


def card(name="Scout", **cells):
    return CustomCard(name, cells=tuple(cells.items()))


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    flat = np.frombuffer(image.constBits(), np.uint8)
    return flat.reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def face(shown, width=100, **options):
    return pixels(card_image(shown, width, 1, False, **options))


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(
    ("colour", "looks_so"),
    [
        ("Blue", lambda r, g, b: (b > r + 80) & (b > g + 40)),
        ("rouge", lambda r, g, b: (r > g + 80) & (r > b + 80)),
        ("G", lambda r, g, b: (g > r + 50) & (g > b + 30)),
        ("Gelb", lambda r, g, b: (r > b + 100) & (g > b + 100)),
        ("black", lambda r, g, b: r + g + b < 200),
        ("white", lambda r, g, b: r + g + b > 600),
    ],
)
def test_a_card_is_the_colour_that_it_names(colour, looks_so, width):
    assert looks_so(*face(card(colour=colour), width).T).mean() > 0.4


def test_a_card_of_two_colours_shows_both():
    red, _, blue = face(card(colors="UR")).T
    assert (blue > red + 80).mean() > 0.1
    assert (red > blue + 80).mean() > 0.1


@pytest.mark.parametrize("colour", ["white", "yellow", "black", "blue", "#808080"])
def test_the_name_is_dark_on_a_pale_plate(colour):
    one, other = (face(card(name, colour=colour), 400)[420:530].mean(2) for name in ("HH", "H"))
    second_letter = abs(one - other) > 20
    assert np.median(one[second_letter]) < 50
    assert np.median(other[second_letter]) > 210


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("shown", [card("Ox"), card(type="unit"), card(cost=1), card(color="W")])
def test_no_part_of_a_face_is_blank(shown, width):
    margin = width // 8
    inside = face(shown, width)[margin:-margin, margin:-margin].mean(2)
    for band in np.array_split(inside, 3):
        assert (abs(np.diff(band)) > 25).any(axis=1).mean() > 0.2


@pytest.mark.parametrize("width", [68, 110, 400])
def test_tags_are_drawn_whole_and_those_without_room_are_counted(width, monkeypatch):
    def tagged(tags):
        return face(card(colour="#336699", tags=tags), width)

    # Cut short, these would look the same.
    assert (tagged("Indestructible") != tagged("Indestructibly")).any()
    written = []
    monkeypatch.setattr(custom_face, "write", lambda _, text, *__, **___: written.append(text))
    tags = [f"Keyword{number}" for number in range(30)]
    tagged(", ".join(tags))
    name, *shown, more = written
    assert (name, shown[:2]) == ("Scout", tags[:2])
    assert more == f"+{30 - len(shown)}"


def test_a_name_shrinks_before_it_breaks():
    box = QRectF(0, 0, 83, 40)
    size, lines = fitted("Grand Thaumaturgist", box, largest=17, smallest=7)
    assert lines == ["Grand", "Thaumaturgist"]
    assert size < fitted("Grand Ox", box, largest=17, smallest=7)[0]


def test_odd_text_is_drawn_as_it_is_and_alike_on_any_thread():
    texts = ["b", "<b>b</b>", "&b", "青眼の白龍" * 9, "🔥", "מלך הלבבות", "x" * 999, "\u200b", "-"]
    cards = [card(text, rank=text, tags=text, text=text) for text in texts]
    for width in WIDTHS:
        faces = [face(each, width).tobytes() for each in cards]
        assert len(set(faces)) == len(texts)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda each: face(each, width).tobytes(), cards)) == faces


def test_a_tagged_king_is_a_king_with_a_ribbon():
    changed = (face(PlayingCard(413)) != face(PlayingCard(413, cells=(("tags", "Trump"),)))).any(2)
    assert changed[115:, :78].mean() > 0.2
    assert not changed[:115].any()
    assert not changed[:, 80:].any()


@pytest.mark.parametrize("code", [411, 312, 213, 114])
def test_french_changes_the_indices_and_not_the_figure(code):
    changed = (face(PlayingCard(code)) != face(PlayingCard(code), french=True)).any(2)
    assert changed[:28, :21].any()
    assert changed[-28:, -21:].any()
    assert not changed[:, 22:78].any()
    assert (face(PlayingCard(code), 39) != face(PlayingCard(code), 39, french=True)).any()


@pytest.mark.parametrize(
    "shown", [PlayingCard(407), PlayingCard(0), TarotCard(412), TarotCard(500)]
)
def test_french_leaves_numbers_the_cavalier_the_joker_and_the_excuse(shown):
    assert (face(shown) == face(shown, french=True)).all()


def test_the_back_is_the_size_of_a_face_and_the_same_either_way_up():
    assert back_image(39, 2).size() == card_image(PlayingCard(413), 39, 2, False).size()
    back = pixels(back_image(200, 1))
    assert back.std() > 40
    assert abs(back - back[::-1, ::-1]).mean() < 2


def test_the_french_indices_are_v_c_d_r_and_1(monkeypatch):
    lettered = []
    lettering = art._lettering
    monkeypatch.setattr(art, "_lettering", lambda text: lettered.append(text) or lettering(text))
    for code in (311, 312, 313, 314, 301):
        face(TarotCard(code), 39, french=True)
    assert lettered == ["V", "C", "D", "R", "1"]
