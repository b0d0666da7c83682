"""Shares of the pot, against every way in which the cards could come."""

from fractions import Fraction
from itertools import combinations

import pytest

from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.odds.language.requests import read_request
from deckgui.odds.model.game import games
from deckgui.odds.table import equity
from tests.odds.table.laying import SHOWDOWN, laid
from tests.odds.whole_deals import strength

THREE = games()["holdem"].by_players[3]
PLAYERS = {"me": "AS KS", "rival1": "AH KD", "rival2": "QH QD"}


def equities(table, **asked):
    request = read_request(**{"deck": STANDARD, "question": SHOWDOWN, "piles": THREE} | asked)
    return finish(equity.equities_for(request, table))


def true_shares(deals):
    """Each deal is the players' hands, and then the board."""
    pots = []
    for *hands, board in deals:
        strengths = [strength((*hand, *board)) for hand in hands]
        best = max(strengths)
        pots.append([Fraction(each == best, strengths.count(best)) for each in strengths])
    return [float(sum(shares) / len(pots)) for shares in zip(*pots, strict=True)]


@pytest.mark.parametrize("board", ["2S 7S JD 3C", "10C JD 3C 4H", "QS JD 10C 2H"])
@pytest.mark.parametrize("given", ["", "count(red, board) == 2"])
def test_those_who_tie_split_the_pot(board, given):
    table = laid("KC 9S", **PLAYERS, board=board)
    *hands, shared, _ = map(table.cards, table.hands)
    boards = [(*shared, river) for river in table.cards(table.rest)]
    kept = [each for each in boards if not given or sum(c.suit in (2, 3) for c in each) == 2]
    found = equities(table, given=given)
    figures = [float(found[seat].removesuffix("% equity")) for seat in range(3)]
    truths = [100 * share for share in true_shares((*hands, each) for each in kept)]
    assert figures == pytest.approx(truths, abs=0.051) and len(found) == 3


def test_an_unknown_hand_has_no_figure_and_an_estimate_is_marked(monkeypatch):
    table = laid(**PLAYERS, board="2S 7S JD KC 4H", down="QH QD")
    me, rival, hidden, board = map(table.cards, table.hands)
    unseen = (*hidden, *table.cards(table.rest))
    share, *_ = true_shares((me, rival, third, board) for third in combinations(unseen, 2))
    assert equities(table) == dict.fromkeys((0, 1), f"{share:.1%} equity")
    monkeypatch.setattr(equity, "_BUDGET", 0)
    assert equities(table) == dict.fromkeys((0, 1), f"≈{share:.0%} equity")
    assert equities(table, given="queens(rival2) == 2") == {}, "Too few deals are kept."


@pytest.mark.parametrize(
    "asked",
    [
        {"question": "poker(me + board)"},
        {"question": f"if(aces == 1, {SHOWDOWN}, showdown(rival1 + board, me + board))"},
        {"question": "showdown(me + board, rival1 + board, rival1 + rival2 + board)"},
        {"question": "showdown(me + board, rival + board, board + rival1)"},
        {"given": "aces(board) == 4"},
        {"method": "riffle"},
    ],
)
def test_there_is_no_figure_without_one_fair_pot(asked):
    table = laid(**PLAYERS, board="2S 7S JD")
    assert len(equities(table)) == 3 and equities(table, **asked) == {}
