"""A deal as a value: what the parser makes of its text, and how its groups are named."""

from fractions import Fraction
from typing import get_args, get_origin

import pytest

from deckgui import InputError, ask, load_deck
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.model.rules import Once, Redraw, Rule, Until

ACE = read_question("aces >= 1")
RULES = {"5": Once(), "until aces>=1": Until(ACE), "5 redraw twice unless aces ≥ 1": Redraw(ACE, 2)}


def test_every_kind_of_rule_can_be_typed():
    assert {text: read_deal(text).piles[0].rule for text in RULES} == RULES
    assert set(map(type, RULES.values())) == {get_origin(each) or each for each in get_args(Rule)}


def test_text_that_does_not_parse_is_kept_and_deals_nothing():
    deal = read_deal("north 13")
    assert (deal.text, deal.piles) == ("north 13", ())


def test_numbered_piles_are_a_group():
    piles = "me: 1; rival1: with AS; rival2: 1; last: until hands(ace, rival) >= 1"
    found = ask(load_deck(), "hands(ace, rival)", piles=piles, deals=0).exact
    assert found == {1: Fraction(48, 51), 2: Fraction(3, 51)}


@pytest.mark.parametrize("piles", ["rival2: 1; rival3: 1", "rival1: 1; rival3: 1; rival2x: 1"])
def test_a_group_has_every_number_from_one(piles):
    with pytest.raises(InputError, match='no pile "rival"'):
        ask(load_deck(), "hands(ace, rival)", piles=piles, deals=0)
