"""The London mulligan on the table, and the odds from there."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from deckgui.core import play
from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once, finish
from deckgui.core.table import Shuffle, Table
from deckgui.odds.answers.by_hand import laid_out
from deckgui.odds.answers.deal_sets import draw_deal_set
from deckgui.odds.answers.examples import draw_examples
from deckgui.odds.engine.exact.counting import count_exactly
from deckgui.odds.language.requests import chosen_request
from deckgui.odds.model.mulligans import with_first_free
from deckgui.odds.table.bottoming import with_hand_kept
from deckgui.odds.table.dealing import GameDeal, dealt_after_mulligan
from deckgui.odds.table.from_here import question_from_here
from deckgui.odds.table.kept_piles import with_piles_kept, with_short_hand_kept
from deckgui.odds.table.reseating import reseated
from deckgui.odds.table.seats import next_later_deal, seated_for, with_later_deal
from deckgui.shuffles.shuffling import shuffled_again, shuffled_table
from tests.odds.london import CARDS, HAND, RULES, small_deck, truth

RULE = next(iter(RULES))


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return small_deck(tmp_path_factory)


def asking(deck, question, draws=2):
    piles = f"hand: {HAND} redraw {RULE}; draws: {draws} on the draw"
    return chosen_request(deck, question, given="", cards=None, piles=piles, game="opening")


def chance(request, table):
    exact = finish(count_exactly(question_from_here(request, table)))
    return Fraction(int(exact.ways[exact.keys == 1].sum()), exact.total)


def after_a_mulligan(deck, order):
    """Return the table with the first three of these places in the hand."""
    deal = asking(deck, "true").deal
    table = seated_for(Table.new(deck).reordered(order), deal)
    return dealt_after_mulligan(table, deal, blocks=False, count=1)


def test_deal_keeps_hands_as_often_as_the_rule_does(deck):
    deal = asking(deck, "true").deal
    seen = Counter()
    for seed in range(300):
        plan = Shuffle("fair", str(seed))
        table = finish(shuffled_table(Table.new(deck), plan))
        dealer = GameDeal(
            table,
            deal,
            blocks=False,
            reshuffle=lambda t, p=plan: shuffled_again(t, p, any_seed=False),
        )
        table = finish(dealer.deal())
        assert len(table.hands[0]) == HAND - table.mulligans
        assert table.on_bottom == set(table.rest[4:]) and not table.owed
        assert GameDeal(table, deal, blocks=False, reshuffle=at_once).is_complete
        seen["".join(sorted(CARDS[card] for card in table.hands[0]))] += 1
    expected = truth(RULE, lambda hand, *_: "".join(sorted(hand)))
    assert seen.keys() <= expected.keys()
    assert all(abs(seen[hand] - 300 * p) < 4 * (300 * p) ** 0.5 for hand, p in expected.items())


def test_the_odds_allow_for_a_card_that_is_still_owed(deck):
    table = after_a_mulligan(deck, [0, 3, 4, 1, 2, 5, 6])  # Forest, Bolt and Ox.
    request = asking(deck, 'has("Bolt", hand + draws)')
    assert next_later_deal(table, request.deal).title == "Keep, and bottom 1"
    assert chance(request, table) == Fraction(1, 2)
    by_rule = with_hand_kept(table, request.deal)[0]
    assert by_rule.rest[-1] in (3, 4) and chance(request, by_rule) == (by_rule.rest[-1] == 4)
    by_hand = play.put_back(table, [0], on_top=False, deck_is_seen=False)
    by_hand = with_piles_kept(table, by_hand, request.deal)
    assert next_later_deal(by_hand, request.deal).pile == "draws" and chance(request, by_hand) == 1
    with pytest.raises(InputError, match="yet to put 1 card"):
        chance(request, play.flipped(table, [3]))


def test_a_free_mulligan_clears_what_is_owed(deck):
    deal = asking(deck, "true").deal
    free = with_first_free(deal, True)
    table = reseated(after_a_mulligan(deck, range(7)), deal, free)
    assert table.owed == 0 and reseated(table, free, deal).owed == 1


def test_a_player_may_mulligan_past_the_rule_s_limit(deck):
    deal = asking(deck, "true").deal
    table = seated_for(Table.new(deck).reordered(range(6, -1, -1)), deal)
    assert dealt_after_mulligan(table, deal, blocks=False, count=3).owed == 3


def test_a_draw_counts_for_its_turn_wherever_it_goes(deck):
    request = asking(deck, 'has("Bolt", by_turn(3))', draws=1)
    table = replace(after_a_mulligan(deck, [0, 4, 5, 1, 2, 3, 6]), owed=0)
    assert chance(request, table) == Fraction(3, 4)
    drawn = with_later_deal(table, next_later_deal(table, request.deal))
    for to in (1, 0, play.Elsewhere.NEW_PILE):
        moved = with_piles_kept(drawn, play.moved(drawn, [1], to), request.deal)
        assert chance(request, moved) == Fraction(2, 3)


def test_one_plain_hand_on_the_table_has_turns_too(deck):
    request = chosen_request(
        deck, 'has("Bolt", by_turn(2, play))', given="", cards=3, piles="", game=""
    )
    assert chance(request, Table.new(deck).dealt(1, 3)) == Fraction(1, 4)


def test_an_example_lies_with_its_cards_on_the_bottom(deck):
    request = asking(deck, "redraws == 2")
    table = laid_out(Table.new(deck), *finish(draw_examples(request, [True], 1)), is_named=True)
    assert list(map(len, table.hands)) == [1, 2] and table.kept == {"hand"}
    assert table.on_bottom == set(table.rest[-2:])


def test_a_set_of_deals_holds_the_hands_that_were_kept(deck):
    request = asking(deck, "redraws == 2")
    table = finish(draw_deal_set(request, 2)).laid_on(Table.new(deck))
    assert table.names == ("hand", "draws") and list(map(len, table.hands)) == [1, 2]
    assert with_short_hand_kept(table, request.deal).kept == {"hand"}
