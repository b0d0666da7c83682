"""Poker ranges on the table: dealt, seen from here, and on the grid of starting hands."""

from collections import Counter

import pytest

from deckgui import InputError, ask
from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.ranges import parse_range
from deckgui.odds.model.ranges import StartingHand
from deckgui.odds.model.term import Source
from deckgui.odds.table import hand_equities
from deckgui.odds.table.from_here import question_from_here
from deckgui.odds.table.outs import next_card_odds
from tests.odds.table.laying import SHOWDOWN, laid
from tests.odds.table.test_dealing import dealt

FLOP = "2S 7S JD"


def test_each_set_of_hands_is_as_likely_to_be_dealt():
    """Aces leave two suited ace-kings and queens four, so A has aces one time in three."""
    tables = [dealt("a: from AA, QQ; b: from AKs; board: 5", seed) for seed in range(240)]
    ranks = Counter(table.cards(table.hands[0])[0].rank for table in tables)
    assert ranks.keys() == {14, 12} and abs(ranks[14] - 80) < 22
    assert {sum(card.rank for card in table.cards(table.hands[1])) for table in tables} == {27}
    assert all(table.face_down == set(table.hands[1]) for table in tables)


def test_a_range_is_dealt_round_the_cards_that_lie_there():
    table = dealt("me: 2; rival: from AA", table=laid(me="AS AH", rival="AD"))
    assert [card.name for card in table.cards(table.hands[1])] == [
        "Ace of diamonds",
        "Ace of clubs",
    ]
    with pytest.raises(InputError, match="no hand left"):
        dealt("me: 2; rival: from AA", table=laid(me="AS AH", rival="KD"))


def test_from_here_a_range_holds_until_the_hand_is_seen():
    request = read_request(STANDARD, SHOWDOWN, piles="me: 2; rival: from QQ+; board: 5")

    def said(**down):
        table = laid(me="AS KS", rival="QH 2C", board=FLOP, **down)
        return question_from_here(request, table).reading.dealt

    assert "2 cards to the rival, from QQ+ (12 combinations left)" in said(down="QH 2C")
    assert "including Q♥, from QQ+" in said(down="2C")
    assert "QQ+" not in said()


def test_the_next_card_has_no_chances_while_a_range_makes_them_uneven():
    request = read_request(STANDARD, SHOWDOWN, piles="me: 2; rival: from QQ+; board: 5")

    def shown(rival):
        odds = finish(next_card_odds(request, laid(me="AS KS", rival=rival, board=FLOP)))
        return bool(odds.unseen or odds.summary)

    assert shown("QH QC") and not shown("")


@pytest.mark.parametrize(
    ("pile", "others", "asked", "margin"),
    [
        ("rival", "rival: 2", "me: AS KS; rival: from {}", 1e-12),
        ("me", "rival: from QQ+", "me: from {}; rival: from QQ+", 1e-12),
        ("rival", "rival: 2; c: from TT", "me: AS KS; rival: from {}; c: from TT", 0.06),
    ],
)
def test_the_grid_has_the_equity_with_each_hand(pile, others, asked, margin, monkeypatch):
    monkeypatch.setattr(hand_equities, "_DEALS", 150_000)
    request = read_request(STANDARD, "poker(me)", piles=f"me: 2; {others}; board: 5")
    table = laid(me="AS KS", rival="", board=FLOP)
    found = finish(hand_equities.equities_by_hand(request, table, pile))
    assert found.player == "me" and found.is_exact == (margin < 0.01)
    mixed = "TT+, AQs+, 9h8h, Qs3s, 5c4d"
    piles = f"{asked.format(mixed)}; board: 5 with {FLOP}"
    whole = ask(STANDARD, "showdown(me)", piles=piles, deals=0).equity
    combos = parse_range(Source("range", mixed, (0, len(mixed)))).combos
    assert found.equity(combos) == pytest.approx(float(whole), abs=margin)
    for hand in (StartingHand(9, 9), StartingHand(14, 11), StartingHand(8, 6, is_suited=True)):
        piles = f"{asked.format(hand)}; board: 5 with {FLOP}"
        equity = ask(STANDARD, "showdown(me)", piles=piles, deals=0).equity
        assert found.by_hand[hand] == pytest.approx(float(equity), abs=margin)
