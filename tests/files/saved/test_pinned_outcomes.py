"""A pin's view and chosen outcomes in the saved file."""

from fractions import Fraction

import pytest

from deckgui import InputError, load_deck
from deckgui.core.jobs import finish
from deckgui.files.saved.document import Document, from_json, to_json
from deckgui.files.saved.records import decode, encode
from deckgui.odds.language.requests import read_request
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.solving import solve
from deckgui.odds.report.view import Chosen, View

HEARTS = read_request(deck=load_deck(), question="hearts", cards=5)


def saved(pin):
    return decode(encode(to_json(Document(pins=(pin,)))))


@pytest.mark.parametrize(
    "chosen",
    [
        None,
        Chosen(low=Fraction(0)),
        Chosen(high=Fraction(-1, 3)),
        Chosen(Fraction(1), Fraction(5, 2)),
        Chosen(names=("straight", "flush")),
    ],
)
def test_they_come_back(chosen):
    pin = Pin(request=HEARTS, view=View.AT_MOST, chosen=chosen)
    assert from_json(saved(pin)).pins == (pin,)


@pytest.mark.parametrize(
    "damage",
    [
        {"view": "sideways"},
        {"view": []},
        {"chosen": 3},
        {"chosen": {}},
        {"chosen": {"names": []}},
        {"chosen": {"names": [1]}},
        {"chosen": {"from": "3"}},
        {"chosen": {"from": [1, 0]}},
        {"chosen": {"to": [10**400, 1]}},
    ],
)
def test_damage_is_named(damage):
    content = saved(Pin(request=HEARTS))
    content["pins"][0] |= damage
    with pytest.raises(InputError, match="damaged"):
        from_json(content)


def test_an_outcome_of_another_kind_spoils_only_its_pin():
    pin = Pin(request=HEARTS, chosen=Chosen(names=("flush",)))
    assert "no such outcome as flush" in finish(solve(pin)).problem
