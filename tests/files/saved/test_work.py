from dataclasses import replace

import pytest

from deckgui.core.cards import CustomCard
from deckgui.core.deck import BUILT_IN, STANDARD, Deck
from deckgui.core.table import Table
from deckgui.files.saved.document import Document, Settings
from deckgui.files.saved.work import displaces_own_deck, holds_work, work_replaced
from deckgui.odds.language.requests import read_request
from deckgui.odds.model.game import games
from deckgui.odds.pins.pin import Pin

BRIDGE = games()["bridge"]
TAGGED = Deck((replace(STANDARD.top, cells=(("type", "land"),)), *STANDARD.cards[1:]), "Tagged")


def pasted(names):
    return Deck(tuple(map(CustomCard, names)), "Pasted deck")


@pytest.mark.parametrize(
    ("fields", "is_work"),
    [
        ({}, False),
        ({"question": "hcp", "cards": 13, "method": "fair"}, False),
        (
            {
                "piles": BRIDGE.piles,
                "game": "bridge",
                "question": next(iter(BRIDGE.questions.values())),
            },
            False,
        ),
        ({"question": "hcp - 3"}, True),
        ({"given": "hcp > 3"}, True),
        ({"piles": "me: 2; you: 9"}, True),
    ],
)
def test_what_is_typed_is_work_and_what_is_chosen_is_not(fields, is_work):
    assert holds_work(Document(settings=Settings(**fields))) is is_work


@pytest.mark.parametrize(
    ("old", "new", "displaces"),
    [
        (pasted("abcd"), pasted("abxyz"), False),
        (pasted("abcd"), pasted("axyz"), True),
        (pasted("abcd"), STANDARD, True),
        (TAGGED, STANDARD, True),
        (TAGGED, Deck(STANDARD.cards, "Tagged"), False),
        (STANDARD, BUILT_IN["piquet"], False),
    ],
)
def test_another_deck_is_told_from_a_later_version(old, new, displaces):
    assert displaces_own_deck(old, new) is displaces


@pytest.mark.parametrize(
    ("pinned", "edits_deck", "is_lost"),
    [
        ((), False, True),
        ((), True, False),
        ((TAGGED,), False, True),
        ((TAGGED, STANDARD), False, False),
    ],
)
def test_an_own_deck_is_lost_unless_it_was_edited_or_both_decks_are_pinned(
    pinned, edits_deck, is_lost
):
    pins = tuple(
        Pin(request=read_request(deck=deck, question="total", seed="1")) for deck in pinned
    )
    old, new = (Document(Table.new(deck), pins=pins) for deck in (TAGGED, STANDARD))
    assert work_replaced(old, new, edits_deck=edits_deck).deck == (TAGGED if is_lost else None)
