"""Narrow integer types, at the stated limits."""

from collections import Counter
from fractions import Fraction

import pytest

from deckgui import Deck, ask, load_deck
from deckgui.core.cards import PlayingCard
from deckgui.core.jobs import finish
from deckgui.odds.answers import examples
from deckgui.odds.engine.exact.budget import BUDGET, Budget, OverBudget
from deckgui.odds.engine.exact.counting import count_exactly
from deckgui.odds.engine.simulate.tally import simulate
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request

ONE_SUIT = load_deck("1x10000")
ONE_RANK = load_deck("10000x1")


@pytest.mark.parametrize(
    ("deck", "question", "outcome"),
    [
        (ONE_SUIT, "sum(rank * rank)", 10_000 * 10_001 * 20_001 // 6),
        (ONE_SUIT, "distinct(rank) + run(rank) + alike(suit)", 30_000),
        (ONE_SUIT, "count(rank > previous(rank) or rank < previous(rank))", 9_999),
        (ONE_SUIT, "sum(place) + first(place == 10000)", 50_015_000),
        (ONE_SUIT, "pattern(rank > 1)", "9999-1"),
        (ONE_SUIT, "distinct(rank * 4294967296)", 10_000),
        (ONE_RANK, "poker", "five of a kind"),
        (ONE_RANK, "max(suit) - min(-suit)", 20_000),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_hand_of_ten_thousand(deck, question, outcome):
    bound = bind(read_request(deck=deck, question=question, cards=10_000, deals=4))
    *_, tally = simulate(bound)
    assert [bound.outcomes.outcome(key) for key in tally.keys.tolist()] == [outcome]


def test_fifty_thousand_cards_with_replacement():
    piles = "p: 5 x 10000 with replacement"
    question = "count(rank == 1, p1 + p2 + p3 + p4 + p5)"
    request = read_request(deck=load_deck("1x1"), question=question, piles=piles)
    (deal,) = finish(examples._draw_from_count(bind(request), {50_000}, 1))
    assert [len(pile) for pile in deal] == [10_000] * 5


def test_the_easiest_showdown_that_is_given_up_at_once_could_not_have_been_counted(monkeypatch):
    piles = "me: 2 with AS AH; rival: 2 x 2; board: 5; dead: 6 with AD AC KS KH KD KC"
    asked = "showdown(me + board, rival + board)"
    question = bind(read_request(deck=load_deck(), question=asked, piles=piles))

    def spent():
        budget = Budget()
        with pytest.raises(OverBudget):
            finish(count_exactly(question, budget))
        return BUDGET - budget.left

    assert spent() == 0
    monkeypatch.setattr("deckgui.odds.engine.exact.counting._MOST_OF_A_DECK", 45)
    assert spent() > 0


def test_a_showdown_from_hundreds_of_copies():
    codes = Counter({114: 1, 213: 1, 302: 256, 413: 256})
    deck = Deck(tuple(map(PlayingCard, codes.elements())))
    piles = "me: with AC; rival: with KD; board: 1"
    found = ask(deck, "showdown(me + board, rival + board)", piles=piles, deals=0)
    assert found.exact == {"win": Fraction(1, 2), "lose": Fraction(1, 2)}
