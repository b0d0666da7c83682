"""Poker matchups in English."""

import pytest

from deckgui import load_deck
from deckgui.core.errors import InputError
from deckgui.odds.language.english.matchups import read_matchup
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import chosen_request
from deckgui.odds.language.text.printing import write_term


def request_of(question, piles="", game=""):
    return chosen_request(load_deck(), question, given="", cards=None, piles=piles, game=game)


@pytest.mark.parametrize(
    ("sentence", "hands", "result"),
    [
        ("AKs against QQ+", "me: 2 from AKs; rival: 2 from QQ+", ""),
        ("my equity against TT+, AQs+", "me: 2; rival: 2 from TT+, AQs+", ""),
        ("Pocket aces vs any hand?", "me: 2 from AA; rival: 2 from any hand", ""),
        ("A♠ K♠ vs. a pair of sevens preflop", "me: 2 with AS KS; rival: 2 from 77", ""),
        ("AA v KK v any pair", "me: 2 from AA; rival1: 2 from KK; rival2: 2 from 22+", ""),
        (
            "tens or better against two random hands",
            "me: 2 from TT+; rival1: 2 from any hand; rival2: 2 from any hand",
            "",
        ),
        (
            "how often does ace king suited beat pocket queens or jacks",
            "me: 2 from AKs; rival: 2 from QQ-JJ",
            "win",
        ),
        ("the chance that I lose to AKo", "me: 2; rival: 2 from AKo", "lose"),
        ("will KK beat one opponent", "me: 2 from KK; rival: 2 from any hand", "win"),
    ],
)
def test_a_matchup_states_its_deal(sentence, hands, result):
    request = request_of(sentence)
    assert request.deal.text == f"{hands}; board: 5"
    assert write_term(request.question) == "showdown(me)" + f" == {result}" * bool(result)


def test_a_matchup_may_give_the_board_or_fill_in_a_deal():
    assert request_of("AK vs QQ on a 2s7sJd flop").deal.text.endswith("board: 5 with 2S 7S JD")
    assert request_of("AK vs QQ, board Qh 7h 2c").deal.text.endswith("board: 5 with QH 7H 2C")
    request = request_of("my equity against QQ+", piles="a: AS KS; b: 2; board: 5 with 2S 7S JD")
    assert "A♠ and K♠ to A; 2 cards to B, from QQ+" in bind(request).reading.dealt
    assert "2♠, 7♠ and J♦" in bind(request).reading.dealt


@pytest.mark.parametrize(
    ("sentence", "piles", "words"),
    [
        ("AKs against QQ+, AXs", "", '"AXs" is not part of a range'),
        ("AK against QQ", "me: AS 2S; rival: 2; board: 5", 'gives "me" other cards'),
        ("AK against QQ", "me: 2; rival: 2 x 2; board: 5", "for 2 players"),
        ("KK vs top 10%", "", '"top" is not part of a matchup'),
        ("AK vs QQ on Qh 7h", "", "three to five cards"),
        ("AK against JTs+", "", "\n    AK against AKs-JTs"),
    ],
)
def test_a_matchup_that_is_unclear_or_at_odds_with_the_deal_is_refused(sentence, piles, words):
    with pytest.raises(InputError) as refusal:
        bind(request_of(sentence, piles))
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "sentence", ["I beat the rival", "aces against spades", "I win", "AK vs QQ on 2s"]
)
def test_other_sentences_are_left_to_the_grammar(sentence):
    assert read_matchup(sentence) is None
