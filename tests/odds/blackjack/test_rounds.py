"""Rounds of blackjack on the table."""

from dataclasses import replace
from fractions import Fraction

import pytest

import deckgui
from deckgui.core.card_text import find_more_cards
from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.core.play import moved
from deckgui.core.table import Table
from deckgui.files.saved.document import Document, from_json, to_json
from deckgui.files.saved.records import decode, encode
from deckgui.odds.answers.run import answer
from deckgui.odds.blackjack import rounds
from deckgui.odds.blackjack.round_words import round_words
from deckgui.odds.blackjack.rounds import Round
from deckgui.odds.blackjack.rules import Choice
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.game import games
from deckgui.odds.table.from_here import from_here
from deckgui.odds.table.kept_piles import with_piles_kept
from tests.odds.table.laying import laid

GAME = games()["twentyone"]
STANDS = read_deal(GAME.piles, GAME)
HITS = read_deal(GAME.piles_hitting_soft_17, GAME)


def after(cards, plays="", deal=STANDS):
    """Deal from a shoe with these cards on top, and make these plays."""
    top = find_more_cards(STANDARD, cards, ())
    order = [*top, *(card for card in range(52) if card not in top)]
    table = rounds.dealt(Table.new(STANDARD).reordered(order).seated(list(deal.sizes)), deal)
    for play in plays.split():
        table = rounds.played(table, deal, Choice(play))
    return table


@pytest.mark.parametrize(
    ("cards", "plays", "deal", "words"),
    [
        ("TH TC 6S 7C", "", STANDS, "You have 16 against 10."),
        ("TH TC 6S 7C", "stand", STANDS, "You lose 1: 16 against 17."),
        ("TH TC 6S 2C KD", "hit", STANDS, "You lose 1: a bust 26."),
        ("TH TC 6S 6C 5D KD", "hit", STANDS, "You win 1: 21 against a bust 26."),
        ("6H 6C 5S TC 9D 3D", "double", STANDS, "You win 2: 20 doubled against 19."),
        ("AH 6C KS 5C", "", STANDS, "You win 1.5: a natural against 11."),
        ("TH AC TS KC", "", STANDS, "You lose 1: 20 against a natural."),
        ("AH KC KS AC", "", STANDS, "Push: a natural against a natural."),
        ("TH 6C 8S AC 2D", "stand", STANDS, "You win 1: 18 against 17."),
        ("TH 6C 8S AC 2D", "stand", HITS, "You lose 1: 18 against 19."),
        ("AH 9C AS 9D KD 2D", "split", STANDS, "You break even: 21 and 13 against 18."),
        ("8H 9C 8S 9D KD AD", "split stand", STANDS, "Split hand: soft 19 against 9."),
        (
            "8H 9C 8S 9D 3D AD KD",
            "split double stand",
            STANDS,
            "You win 3: 21 doubled and 19 against 18.",
        ),
    ],
)
def test_a_round_is_played_by_the_rules_and_saved_whole(cards, plays, deal, words):
    table = after(cards, plays, deal)
    now = Round.on(table, deal)
    assert round_words(now) == words
    assert len(table.face_down) == bool(now.choices)
    assert from_json(decode(encode(to_json(Document(table))))).table == table


def test_the_player_sees_the_same_whatever_the_hole_card():
    one, other = (Round.on(after(f"TH TC 6S {hole}"), STANDS) for hole in ("2C", "KC"))
    assert (one.hands, one.showing, one.unseen) == (other.hands, other.showing, other.unseen)


def test_the_discards_stay_out_of_the_next_round():
    table = rounds.cleared(after("8H 9C 8S 9D 3D AD KD", "split double stand"))
    assert table.names == ("me", "dealer", "discards") and not table.kept | table.doubled
    assert len(Round.on(rounds.dealt(table, STANDS), STANDS).unseen) == 52 - 7 - 3


@pytest.mark.parametrize("hole", ["", "KS"])
def test_an_ace_laid_by_hand_never_turns_out_to_be_a_natural(hole):
    table = laid(me="TH 9S", dealer=f"AC {hole}", down=hole)
    for turn in range(0, 52, 5):
        cut = replace(table, order=table.order[turn:] + table.order[:turn])
        over = rounds.played(cut, STANDS, Choice.STAND)
        assert Round.on(over, STANDS).showing[1] != 10
        assert sorted([*sum(over.hands, ()), *over.rest]) == list(range(52))


def test_a_hand_that_is_changed_after_the_round_is_played_again():
    over = after("2H 6C 3S TC 4D 3D", "double")
    table = with_piles_kept(over, moved(over, over.hands[0][2:], 1), STANDS)
    assert not table.doubled and Choice.HIT in Round.on(table, STANDS).choices


@pytest.mark.parametrize("deal", [STANDS, HITS])
@pytest.mark.parametrize("upcard", ["AC", "TC", "6C"])
def test_the_odds_from_here_know_of_the_peek(deal, upcard):
    """Standing on 16 wins just when the dealer busts, so two separate engines must agree."""
    request = read_request(STANDARD, GAME.first_question, piles=deal.text, game=GAME, deals=0)
    result = finish(answer(from_here(request, after(f"TH {upcard} 6S 2D", deal=deal))))
    ways = {result.outcome(row): int(result.ways[row]) for row in range(len(result))}
    busts = Fraction(ways[True], result.total)
    stand = deckgui.advise(STANDARD, "TH 6S", upcard, hit_soft_17=deal is HITS).choices["stand"]
    assert stand == pytest.approx(float(2 * busts - 1), abs=1e-11)
