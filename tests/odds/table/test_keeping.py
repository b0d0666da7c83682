"""Kept hands, and cards put on the top or the bottom, against counting."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from math import comb

import pytest

from deckgui.core import play
from deckgui.core.cards import CustomCard
from deckgui.core.deck import STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.core.play import Elsewhere
from deckgui.core.table import Shuffle, Table
from deckgui.files.saved.document import Document, from_json, to_json
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.game import games
from deckgui.odds.table.captions import captions_for
from deckgui.odds.table.dealing import dealt_after_mulligan
from deckgui.odds.table.from_here import from_here, question_from_here
from deckgui.odds.table.kept_piles import with_piles_kept
from deckgui.odds.table.outs import next_card_odds
from deckgui.odds.table.seats import next_later_deal
from deckgui.shuffles.shuffling import shuffled_again
from tests.odds.table.laying import DEALER, HOLDEM, laid
from tests.odds.table.test_dealing import TAGGED, dealing
from tests.odds.table.test_from_here import SMALL, aces, chances, exact, first_ace, total
from tests.support import retyped

LAND = CustomCard("Mountain", cells=(("tags", "land"),))
BOLT, SPIKE = (CustomCard(name, cells=(("tags", ""),)) for name in ("Bolt", "Spike"))
BURN = Deck((LAND,) * 20 + (BOLT,) * 4 + (SPIKE,) * 36)
GAME = games()["opening"]
OPENING = GAME.piles
SEATS = read_deal(OPENING, GAME)
FOUR_LANDS = read_request(deck=BURN, question="land(hand + draws) >= 4", piles=OPENING, game=GAME)
ONE_LAND = replace(
    Table.new(BURN), hands=((0, 20, 24, 25, 26, 27, 28), ()), names=("hand", "draws")
)


def put(table, *cards, top=False, piles=OPENING, seen=False):
    after = play.put_back(table, cards, on_top=top, deck_is_seen=seen)
    return with_piles_kept(table, after, read_deal(piles, GAME))


def three_lands(unseen, draws=3):
    return Fraction(comb(19, draws), comb(unseen, draws))


@pytest.mark.parametrize("piles", [OPENING, "hand: 7; draws: 3", "hand: 7 redraw unless land > 1"])
def test_a_hand_that_loses_a_card_is_kept_and_not_refilled(piles):
    table = put(ONE_LAND, 20, piles=piles)
    assert exact(retyped(FOUR_LANDS, piles=piles, question="size"), table) == {6: 1}
    assert dealing(piles, table=table, game=GAME).is_complete
    assert from_json(json.loads(json.dumps(to_json(Document(table))))).table == table


def test_four_lands_after_a_spell_is_bottomed_played_or_dragged_back():
    assert exact(FOUR_LANDS, ONE_LAND)[True] == three_lands(53)
    bottomed = put(ONE_LAND, 20)
    assert exact(FOUR_LANDS, bottomed)[True] == three_lands(53)
    assert play.pile_to_draw_to(bottomed, read_deal(OPENING).sizes) == 1
    assert next_later_deal(bottomed, SEATS).pile == "draws"
    outlook = finish(next_card_odds(FOUR_LANDS, bottomed))
    assert outlook.unseen == {LAND: 19, BOLT: 3, SPIKE: 31}
    assert outlook.summary == (
        "The next card alone cannot make the answer yes; 3 are still to come. On the bottom: Bolt"
    )
    reading = question_from_here(FOUR_LANDS, bottomed).reading.dealt
    assert reading.endswith("3 cards to the draws. On the bottom of the deck, out of reach: Bolt.")
    for to, unseen in ((Elsewhere.NEW_PILE, 53), (Elsewhere.DECK, 54)):
        table = with_piles_kept(ONE_LAND, play.moved(ONE_LAND, [20], to), SEATS)
        assert exact(FOUR_LANDS, table)[True] == three_lands(unseen)
    shuffled = finish(shuffled_again(bottomed, Shuffle("fair", "1"), any_seed=True))
    moved_again = play.moved(bottomed, [20], Elsewhere.DECK)
    unseen = put(play.flipped(ONE_LAND, [20]), 20)
    for table in (shuffled, moved_again, unseen):
        assert exact(FOUR_LANDS, table)[True] == three_lands(54)


def test_a_card_on_top_comes_next_unless_it_was_never_seen():
    table = put(ONE_LAND, 0, top=True)
    three = retyped(FOUR_LANDS, question="land(hand + draws) == 3")
    assert exact(three, table)[True] == three_lands(53, draws=2)
    outlook = finish(next_card_odds(three, table))
    assert outlook.unseen == {LAND: 1} and "is Mountain" in outlook.summary
    assert "top of the deck: Mountain" in question_from_here(three, table).reading.dealt
    assert put(table, 0).on_bottom == {0} and not put(table, 0).on_top
    assert not put(ONE_LAND, 1).placed and put(ONE_LAND, 1, seen=True).placed == {1: 52}


def test_a_short_pile_of_another_game_is_completed():
    table = laid(me="AS KS", rival="QH QD", board="")
    table = put(table, table.hands[0][0], piles=HOLDEM)
    assert exact(
        read_request(deck=STANDARD, question="size(me), aces(me)", piles=HOLDEM), table
    ) == {
        (2, 0): Fraction(45, 48),
        (2, 1): Fraction(3, 48),
    }


@pytest.mark.parametrize("tops", [(), (0,), (3, 0), (3, 6, 0)])
@pytest.mark.parametrize(
    ("piles", "rules", "question", "truth"),
    [
        (
            "a: 2; b: 2",
            [2, 2],
            "sum(rank, a), first(ace, b)",
            lambda a, b: (total(a), first_ace(b)),
        ),
        ("a: 2; b: 1", [2, 1], "aces(a), sum(rank, b)", lambda a, b: (aces(a), total(b))),
        ("a: until sum(rank) >= 16", [lambda hand: total(hand) >= 16], "sum(rank)", total),
    ],
)
def test_known_places_agree_with_every_order_of_the_rest(piles, rules, question, truth, tops):
    table = replace(Table.new(SMALL), hands=((7,), ()), names=("a", "b"))
    table = put(put(table, *tops, top=True, piles=piles, seen=True), 1, piles=piles, seen=True)

    def ending(middle):
        coming = list(table.cards((*tops, *middle, 1)))
        hands = [list(table.cards(hand)) for hand in table.hands[: len(rules)]]
        for hand, rule in zip(hands, rules, strict=True):
            while not (rule(hand) if callable(rule) else len(hand) >= rule):
                hand.append(coming.pop(0))
        return truth(*hands)

    every = permutations(set(table.rest) - {*tops, 1})
    found = exact(read_request(deck=SMALL, question=question, piles=piles), table)
    assert found == chances(map(ending, every))


def test_what_known_places_cannot_settle_is_refused():
    def refusal(table, piles, question="true"):
        with pytest.raises(InputError) as raised:
            from_here(read_request(deck=table.deck, question=question, piles=piles), table)
        return str(raised.value)

    small = put(replace(Table.new(SMALL), hands=((7, 6), ()), names=("a", "b")), 6)
    assert "would reach" in refusal(small, "a: 4; b: 4")
    assert "might reach" in refusal(small, "a: until sum(rank) >= 58")
    assert "may put cards back" in refusal(small, "a: 1; b: 2 redraw unless aces >= 1")
    covered = play.moved(put(ONE_LAND, 0, top=True), [20], Elsewhere.DECK, before=0)
    assert "lies above" in refusal(covered, OPENING)
    assert "no cards left" in refusal(put(ONE_LAND, *ONE_LAND.hands[0]), OPENING)
    hole = put(laid(dealer="9S 6D", down="6D"), 0, top=True, piles=DEALER, seen=True)
    assert "no fixed size" in refusal(hole, DEALER)
    behind = put(laid(a="9S", down="9S"), 0, top=True, piles="a: 2", seen=True)
    assert "order" in refusal(behind, "a: 2", "first(ace)")


def test_a_mulligan_deals_the_prizes_again_and_is_never_redrawn_by_the_rule():
    prizes = games()["prizes"]
    back = Table.new(TAGGED).reordered(range(51, -1, -1)).seated(("hand", "prizes"))
    table = dealt_after_mulligan(back, read_deal(prizes.piles, prizes), blocks=False, count=2)
    assert table.hands == (back.order[:7], back.order[7:13]) and table.mulligans == 2
    assert table.face_down == set(table.hands[1])


def move(table, card, to):
    return with_piles_kept(table, play.moved(table, [card], to), SEATS)


@pytest.mark.parametrize("to", [Elsewhere.NEW_PILE, Elsewhere.DECK, 0])
def test_a_draw_stays_made_wherever_its_card_goes(to):
    hand = replace(ONE_LAND, hands=((0, 1, 24, 25, 26, 27, 28), ()))
    table = move(move(hand, 30, 1), 30, to)
    unseen = 53 if to is Elsewhere.DECK else 52
    assert exact(FOUR_LANDS, table)[True] == Fraction(comb(18, 2), comb(unseen, 2))
    assert "2 are still to come" in finish(next_card_odds(FOUR_LANDS, table)).summary
    assert from_json(json.loads(json.dumps(to_json(Document(table))))).table == table
    assert play.waiting_sizes(table, read_deal(OPENING).sizes)["draws"] == 2
    assert next_later_deal(move(table, 31, 1), SEATS)
    assert not next_later_deal(move(move(table, 31, 1), 32, 1), SEATS)
    if to is not Elsewhere.DECK:
        assert move(table, 30, 1).gone_from("draws") == 0


def test_a_played_card_counts_for_its_pile_until_it_goes_back_in_the_deck():
    table = move(ONE_LAND, 0, Elsewhere.NEW_PILE)
    assert table.hand_name(2) == "played"
    assert "still counted: Mountain" in question_from_here(FOUR_LANDS, table).reading.dealt
    assert exact(FOUR_LANDS, table)[True] == three_lands(53)
    with pytest.raises(InputError, match="a played card has no place"):
        from_here(retyped(FOUR_LANDS, question="first(land, hand)"), table)
    assert exact(retyped(FOUR_LANDS, question="count(land, hand)"), put(table, 0)) == {0: 1}
    damaged = json.loads(json.dumps(to_json(Document(table))))
    for played in ([3], [{"card": 0, "from": "x"}], [{"card": 5, "from": "hand"}]):
        with pytest.raises(InputError):
            from_json(damaged | {"played": played})


def test_face_down_prizes_have_no_outs():
    request = read_request(
        deck=BURN, question="count(land, prizes) == 0", piles="hand: 7; prizes: 6"
    )
    hands = (ONE_LAND.hands[0], tuple(range(30, 36)))
    table = replace(ONE_LAND, hands=hands, names=("hand", "prizes"))
    outlook = finish(next_card_odds(request, play.flipped(table, hands[1])))
    assert outlook.summary == "The next card: 53 unseen cards" and not outlook.effects


def test_a_pile_with_replacement_is_not_counted_as_it_lies():
    request = read_request(deck=STANDARD, question="clubs", piles="a: 2 with replacement")
    assert finish(captions_for(request, laid(a="10C")))[0].text == "drawn with replacement"
