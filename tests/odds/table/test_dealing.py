from functools import partial

import pytest

from deckgui import InputError, ask, load_deck
from deckgui.core.deck import short_deck
from deckgui.core.deck_list import DeckList
from deckgui.core.jobs import finish
from deckgui.core.table import Shuffle, Table
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.game import games
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.table.dealing import GameDeal
from deckgui.odds.table.layout import layout_of
from deckgui.odds.table.seats import next_later_deal, seated_for, with_later_deal
from deckgui.shuffles.shuffling import shuffled_again, shuffled_table

STANDARD = load_deck()
HOLDEM = games()["holdem"]
TAGGED = DeckList.of(STANDARD).with_cells(range(20), "tags", "land, basic").deck("Tagged")


def dealing(piles, seed=1, table=None, deck=STANDARD, blocks=False, game=None):
    plan = Shuffle("fair", str(seed))
    table = table or finish(shuffled_table(Table.new(deck), plan))
    again = partial(shuffled_again, shuffle=plan, any_seed=True)
    return GameDeal(table, read_deal(piles, game), blocks=blocks, reshuffle=again)


def dealt(*arguments, **options):
    table = finish(dealing(*arguments, **options).deal())
    assert sorted(sum(table.hands, table.rest)) == list(range(len(table.deck)))
    return table


def codes(table, index):
    return [card.code for card in table.cards(table.hands[index])]


@pytest.mark.parametrize("name", games())
def test_every_game_is_dealt_and_its_questions_are_answered_without_a_note(name):
    game = games()[name]
    piles = game.piles
    seats = read_deal(piles, game)
    assert game.questions
    for question in game.questions.values():
        found = ask(TAGGED, question, game=name, deals=100, seed=1)
        assert sum(found.counts.values()) == 100 and found.notes == ()
        assert found.p_value is None or found.p_value > 1e-4
    deck = short_deck(TAGGED) if game.ranking is Ranking.SHORT_DECK else TAGGED
    table = dealt(piles, deck=deck, game=game)
    assert dealing(piles, table=table, game=game).is_complete
    while step := next_later_deal(table, seats):
        table = with_later_deal(table, step)
    sizes = seats.sizes
    assert table.names == tuple(sizes) and bool(game.layout) == bool(layout_of(seats))
    for name, hand in zip(table.names, table.hands, strict=True):
        assert len(hand) == sizes[name] or not sizes[name]
        assert table.face_down.issuperset(hand) is (name in game.face_down)


@pytest.mark.parametrize("blocks", [False, True])
def test_bridge_is_dealt_as_four_hands_of_thirteen_are(blocks):
    table = dealt(games()["bridge"].piles, blocks=blocks)
    assert table.hands == table.gathered().dealt(4, 13, blocks).hands


def test_the_dealer_stops_at_the_first_seventeen():
    def total(cards):
        low = sum(1 if code % 100 == 14 else min(code % 100, 10) for code in cards)
        return low + 10 * (low <= 11 and any(code % 100 == 14 for code in cards))

    for seed in range(40):
        cards = codes(dealt("dealer: with 6S until blackjack >= 17", seed), 0)
        assert cards[0] == 406 and total(cards) >= 17 > total(cards[:-1])


def test_redraws_on_the_table_come_as_often_as_the_odds_say():
    piles = "hand: 2 redraw 2 times unless count(suit == 1) == 2"
    deck = load_deck("2x3")
    tables = [dealt(piles, seed, deck=deck) for seed in range(400)]
    kept = sum(set(table.hands[0]) <= {0, 1, 2} for table in tables)
    assert abs(kept / 400 - (1 - 0.8**3)) < 0.08
    assert {table.shuffle.passes for table in tables} == {1, 2, 3}


def test_cards_laid_by_hand_stay_and_a_new_deck_is_shuffled_first():
    seats = read_deal(HOLDEM.piles, HOLDEM)
    table = seated_for(Table.new(STANDARD), seats)
    laid = Table(STANDARD, table.order, ((51, 50), (36,), ()), names=table.names)
    table = dealt(seats.text, table=laid, game=HOLDEM)
    assert (codes(table, 0), codes(table, 1)[0], table.hands[2]) == ([414, 413], 312, ())
    assert len(table.hands[1]) == 2 and table.later[0].cards == 49
    flop = with_later_deal(table, next_later_deal(table, seats))
    assert flop.hands[2] == table.rest[:3] and next_later_deal(flop, seats).cards == 4


def test_a_card_that_is_drawn_twice_lies_once():
    deal = dealing("hand: 30 with replacement", deck=load_deck("1x3"))
    assert sorted(finish(deal.deal()).hands[0]) == [0, 1, 2] and "lies once" in deal.news[0]


@pytest.mark.parametrize(
    ("piles", "cause"),
    [
        ("a: 30; b: 30", "need 60 cards"),
        ("hand: 1 redraw unless rank > 14", "had not passed"),
        ("hand: 2 with ZZ", "ZZ"),
    ],
)
def test_piles_that_cannot_be_dealt_are_refused(piles, cause):
    with pytest.raises(InputError, match=cause):
        dealt(piles)


@pytest.mark.parametrize(
    ("hands", "question", "is_of_all"),
    [
        (4, "aces == 1", False),
        (4, "all(aces == 1)", True),
        (4, "hcp(Players2) > 3", True),
        (4, 'count(name == "players")', False),
        (1, "any(ace)", False),
    ],
)
def test_the_other_hands_are_dealt_when_a_question_reads_them(hands, question, is_of_all):
    deal = read_request(STANDARD, question, hands=hands, cards=13).deal
    assert deal.text == (f"players: {hands} x 13" if is_of_all else "")


def test_a_step_never_overfills_its_pile():
    piles = "me: 2; rival: 2; board: 2"
    table = dealt(piles, game=HOLDEM)
    assert (
        len(with_later_deal(table, next_later_deal(table, read_deal(piles, HOLDEM))).hands[2]) == 2
    )


@pytest.mark.parametrize("players", range(3, 11))
def test_hold_em_seats_run_clockwise_round_the_board(players):
    far, middle, near = layout_of(read_deal(HOLDEM.by_players[players], HOLDEM))
    me = near.index("me")
    board = middle.index("board")
    clockwise = [*near[:me], *middle[:board], *far, *middle[board + 1 :], *near[:me:-1]]
    assert clockwise == [f"rival{number}" for number in range(1, players)]
