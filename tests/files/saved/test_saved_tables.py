import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgui import InputError, load_deck
from deckgui.core.deck_list import DeckList
from deckgui.core.table import Shuffle, Table
from deckgui.files.decks.examples import example_decks
from deckgui.files.saved import document as saved
from tests.support import DATA

VERSION_1 = DATA / "format-1.deckgui"


def test_format_1_opens_whole():
    document = saved.load(VERSION_1)
    table = document.table
    names = ["Ace of spades", "Ace of spades", "Cavalier of clubs", "S2R100", "Éclair", "Joker"]
    assert [card.name for card in table.deck] == names
    assert table.deck.cards[4].attributes == {"type": "land", "cost": 1.5}
    assert (table.order, table.hands) == ((5, 3, 1, 0, 2, 4), ((5, 1), (3, 0)))
    assert (table.shuffle, table.held, table.out) == (
        Shuffle("riffle", "club night", 7),
        (1,),
        (4,),
    )
    assert document.settings == saved.Settings(
        method="riffle",
        passes=7,
        seed="club night",
        hands=2,
        cards=2,
        blocks=True,
        notation="english",
        question="hcp",
        given="total > 3",
        piles="3",
        deals="1,000",
        odds_seed="9",
        odds_method="cut",
        odds_passes=2,
    )


@given(st.sampled_from(["standard", "tarot", "3x120", *example_decks()]), st.text(), st.data())
def test_round_trip(tmp_path_factory, spec, text, data):
    deck = load_deck(spec, jokers=data.draw(st.integers(0, 2)))
    if data.draw(st.booleans()):
        deck = DeckList.of(deck).with_cells([0, 1], "type", "ramp, draw").deck(deck.name)
    order = data.draw(st.randoms(use_true_random=True)).sample(range(len(deck)), len(deck))
    table = Table.new(deck).reordered(order, Shuffle("fair", text)).marked(order[:2], order[-1:])
    table = table.dealt(data.draw(st.integers(1, 4)), data.draw(st.integers(1, 9)))
    document = saved.Document(table, saved.Settings(seed=text, question=text))
    saved.save(document, path := tmp_path_factory.getbasetemp() / "table.deckgui")
    opened = saved.load(path)
    assert opened == document
    assert (opened.table.deck.name, opened.table.deck.source) == (deck.name, deck.source)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99}, "newer deckgui"),
        ({"format": "other"}, "not a table"),
        ({"order": [0, 0, 1, 2, 3, 4]}, "holds a card twice"),
        ({"order": [0, 1]}, "missing"),
        ({"hands": [[]]}, "missing"),
        ({"hands": [[6]]}, "that the deck has not"),
        ({"shuffle": {"method": "x", "seed": "1", "passes": 1}}, "this version lacks"),
        ({"deck": {"cards": [{"count": 9000}] * 2}}, "at most 10,000"),
    ],
)
def test_damage_is_refused_with_the_reason(change, cause):
    with pytest.raises(InputError, match=cause):
        saved.from_json(json.loads(VERSION_1.read_bytes()) | change)


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


# Most of a file is small numbers, so another of them is the damage that is hardest to notice.
@given(
    st.sampled_from(sorted(DATA.glob("format-*.deckgui"))), st.data(), st.integers(0, 5) | anything
)
def test_any_damage_gives_a_sound_table_or_a_message(may_be_refused, sample, data, junk):
    content = holder = json.loads(sample.read_bytes())
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = junk
    with may_be_refused():
        table = saved.from_json(content).table
        assert sorted(sum(table.hands, table.rest)) == list(range(len(table.deck)))
