import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgui import InputError, load_deck
from deckgui.core import play
from deckgui.core.jobs import finish
from deckgui.core.play import Elsewhere
from deckgui.core.table import Rearranged, Shuffle, Table
from deckgui.files.card_text import table_text, visible_table_text
from deckgui.files.saved.document import Document, from_json, to_json
from deckgui.shuffles.shuffling import shuffled_again

TWELVE = Table.new(load_deck("3x4"))
CARDS = st.lists(st.integers(0, 11), min_size=1, max_size=5, unique=True)


def move_in_lists(piles, cards, pile, before):
    """The same move, done as with real cards: a finger keeps the place."""
    pile.insert(pile.index(before) if before in pile else len(pile), "finger")
    for each in piles:
        each[:] = [card for card in each if card not in cards]
    at = pile.index("finger")
    pile[at : at + 1] = cards


@given(st.data(), st.sampled_from([(), ("me",), ("me", "you")]))
def test_moves_agree_with_plain_lists_lose_no_card_and_are_saved(data, names):
    table = TWELVE.seated(names)
    hands, rest, down = [[] for _ in names], list(range(12)), set()
    for kind in data.draw(st.lists(st.sampled_from("mmmfg"), max_size=12)):
        cards = data.draw(CARDS)
        if kind == "m":
            to = data.draw(st.sampled_from([*range(len(hands)), *Elsewhere]))
            before = data.draw(st.none() | st.integers(0, 11))
            table = play.moved(table, cards, to, before=before)
            hands.append([])
            pile = {Elsewhere.DECK: rest, Elsewhere.NEW_PILE: hands[-1]}.get(to)
            move_in_lists([*hands, rest], cards, hands[to] if pile is None else pile, before)
            hands = hands[: len(names)] + [hand for hand in hands[len(names) :] if hand]
        elif kind == "f":
            table = play.flipped(table, cards)
            down ^= set(cards)
        elif hands and hands[-1]:
            last = len(hands) - 1
            back = play.start_mulligan(table, last)
            shuffled = finish(shuffled_again(back, Shuffle("fair", "1"), any_seed=False))
            table = play.finish_mulligan(shuffled, last, table)
            assert sorted(shuffled.rest) == sorted(rest + hands[-1])
            old = hands[-1]
            hands[-1], rest = list(shuffled.rest[: len(old)]), list(shuffled.rest[len(old) :])
            turned = {new for new, was in zip(hands[-1], old, strict=True) if was in down}
            down = down - set(old) | turned
        down -= set(rest)
        assert table.hands == tuple(map(tuple, hands)) and table.rest == tuple(rest)
        assert table.face_down == down and table.names == names
        assert sorted(table.order) == sorted(sum(table.hands, table.rest)) == list(range(12))
    assert from_json(json.loads(json.dumps(to_json(Document(table))))).table == table


def test_only_a_change_of_the_decks_order_is_recorded():
    drawn = play.moved(TWELVE, [0], Elsewhere.NEW_PILE)
    assert play.moved(drawn, [0], Elsewhere.DECK, before=1) == TWELVE
    assert play.moved(drawn, [0], Elsewhere.DECK).later == (Rearranged.BY_HAND,)


def test_a_face_down_card_that_is_asked_for_gives_its_place_to_an_unknown_one():
    table = replace(TWELVE.dealt(1, 9), face_down=frozenset({0, 1, 2}), on_top=frozenset({9}))
    freed = play.free_from_face_down(table, [1, 10, 2])
    assert freed.hands[0][:3] == (0, 11, 2) and freed.rest == (1, 9, 10)
    assert freed.face_down == {0, 11}  # No card was left to stand in for 2.


def test_a_draw_goes_to_the_first_short_pile_else_the_first_else_a_new_one():
    sizes = {"me": 1, "you": 1}
    one = play.moved(TWELVE.seated(["me", "you"]), [0], 0)
    assert play.pile_to_draw_to(one, sizes) == 1
    assert play.pile_to_draw_to(play.moved(one, [1], 1), sizes) == 0
    assert play.pile_to_draw_to(TWELVE, sizes) is Elsewhere.NEW_PILE
    with pytest.raises(InputError, match="no cards left"):
        play.top_card(TWELVE.dealt(1, 12))


def test_copied_text_only_counts_face_down_cards():
    table = TWELVE.dealt(1, 3)
    assert visible_table_text(table, "", deck_face_down=False) == table_text(table, "")
    hidden = visible_table_text(
        replace(table, face_down=frozenset({1})), "code", deck_face_down=True
    )
    assert hidden == "Hand 1: 101 103 (1 face down)\nRest: (9 face down)"
