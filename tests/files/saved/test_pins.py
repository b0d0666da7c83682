"""Pins in a saved table."""

import json

import pytest

from deckgui.core.errors import InputError
from deckgui.files.saved.document import Document, from_json, load, save, to_json
from deckgui.odds.pins.pin import MAX_PINS, Pin
from deckgui.odds.pins.sweeps import NumberSweep
from tests.odds.test_comparing import ACES, BY_LAND, LANDS, deck_of
from tests.support import retyped

PINNED = Document(
    pins=(
        Pin(request=retyped(ACES, held=(3, 1), out=(9,), seed="kite"), title="É <b>", note="a\nb"),
        Pin(request=LANDS, sweep=BY_LAND, wording="Ann draws seven.\nIs one a <land>?"),
        Pin(
            request=retyped(LANDS, deck=deck_of(), method="riffle", passes=3, given="bolt == 0"),
            sweep=NumberSweep.of_size(low=1, high=60),
        ),
    )
)


def test_pins_come_back_whole_with_each_deck_written_once(tmp_path):
    written = json.loads(save(PINNED, tmp_path / "a.deckgui"))
    assert [type(pin["deck"]) for pin in written["pins"]] == [type(None), dict, int]
    opened = load(tmp_path / "a.deckgui")
    assert opened == PINNED
    assert [pin.request.deck.name for pin in opened.pins] == ["Standard 52", "Green", "Green"]


def refusal(change):
    content = json.loads(json.dumps(to_json(PINNED)))
    change(content["pins"])
    with pytest.raises(InputError) as caught:
        from_json(content)
    return str(caught.value)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"deck": 1}, "no earlier pin"),
        ({"deck": False}, "no earlier pin"),
        ({"held": [60]}, "a card that the deck has not"),
        ({"held": [1], "out": [1]}, "a card twice"),
        ({"method": "lost"}, "this version lacks"),
        ({"seed": ""}, "seed"),
        ({"deals": -1}, "deals"),
        ({"title": "x" * 81}, "longer than 80"),
        ({"vary": {"pile": "hand", "of_group": False, "from": 5, "to": 5}}, '"to"'),
        ({"vary": {"card": {}, "from": 1, "to": 2}}, "kind"),
    ],
)
def test_a_damaged_pin_is_named(changes, cause):
    assert cause in refusal(lambda pins: pins[1].update(changes))


def test_any_value_of_the_wrong_kind_is_refused():
    for key in to_json(PINNED)["pins"][1]:
        assert "damaged" in refusal(lambda pins, key=key: pins[1].update({key: 0.5}))
    assert "damaged" in refusal(lambda pins: pins.append("pin"))
    assert f"at most {MAX_PINS} pins" in refusal(lambda pins: pins.extend(pins[:1] * MAX_PINS))
