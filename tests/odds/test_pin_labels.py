"""What pins are called."""

from dataclasses import replace

from deckgui.odds.model.game import games
from deckgui.odds.pins.labels import labels, shorter_forms
from deckgui.odds.pins.pin import Pin
from tests.odds.table.laying import DEALER, GAMES, HOLDEM, SHOWDOWN, laid
from tests.odds.test_comparing import ACES, BY_LAND, LANDS, deck_of, pin
from tests.support import retyped

MULLIGANS = games()["opening"].piles
OPENING = retyped(LANDS, question="land(hand + draws) >= 4", piles=MULLIGANS, game=GAMES[MULLIGANS])
HEADS_UP = retyped(ACES, question=SHOWDOWN, piles=HOLDEM, game=GAMES[HOLDEM])
BUST = retyped(ACES, question="blackjack > 21", piles=DEALER, game=GAMES[DEALER])


def named(*asked):
    return labels([each if isinstance(each, Pin) else Pin(request=each) for each in asked])


def from_here(request, table):
    return Pin(request=request, position=table)


def with_board(board):
    return from_here(HEADS_UP, laid(me="AS KS", rival="QH QD", board=board))


def kept(hand):
    return from_here(OPENING, laid(deck=LANDS.deck, hand=hand, draws=""))


def test_labels_name_all_that_differs():
    fewer = pin(LANDS, deck=deck_of(12, 32), seed="2")
    assert labels([pin(LANDS), fewer]) == ["24 lands", "22 lands"]
    assert labels([pin(LANDS, cards=9), fewer]) == ["24 lands, 9 cards", "22 lands, 7 cards"]
    assert labels([pin(LANDS), pin(LANDS, seed="2"), fewer]) == [
        "24 lands, seed 1",
        "24 lands, seed 2",
        "22 lands",
    ]
    assert labels([pin(LANDS, BY_LAND), replace(fewer, title="Mine")]) == ["22 to 26 lands", "Mine"]
    assert labels([pin(ACES, held=(51,)), pin(ACES)]) == ["holding A♠", "no known cards"]
    assert labels([replace(fewer, title="A"), Pin(request=LANDS, title="A")]) == ["A (1)", "A (2)"]


def test_every_count_that_is_read_and_differs_is_named():
    both = retyped(LANDS, question="creatures >= 1", piles=MULLIGANS, game=OPENING.deal.game)
    assert named(both, replace(both, deck=deck_of(12, 32))) == [
        "30 creatures, 24 lands",
        "32 creatures, 22 lands",
    ]
    by_name = retyped(LANDS, question="lands >= 3 and forest >= 1 and bear >= 1")
    assert named(by_name, replace(by_name, deck=deck_of(12, 32)))[1] == (
        "22 lands, 12 × Forest, 32 × Bear"
    )
    assert named(LANDS, replace(LANDS, deck=deck_of(16, 30)))[1] == "26 lands, deck of 62"
    curves = [pin(both, BY_LAND), pin(both, BY_LAND, deck=deck_of(12, 32))]
    assert labels(curves)[1] == "22 to 26 lands, 32 creatures"


def test_a_label_loses_words_before_it_loses_a_card():
    label = "The showdown, 3 players, holding A♠ K♠, board with Q♥ 7♥ 10♣"
    assert list(shorter_forms(label)) == [
        "The showdown, 3 players, A♠ K♠, board Q♥ 7♥ 10♣",
        "… 3 players, A♠ K♠, board Q♥ 7♥ 10♣",
        "… A♠ K♠, board Q♥ 7♥ 10♣",
        "… A♠ K♠ / Q♥ 7♥ 10♣",
    ]
    assert not list(shorter_forms("22 lands, with replacement"))


def test_a_teachers_pins_name_the_question_and_what_is_unusual():
    two = retyped(ACES, question="aces >= 2")
    assert named(
        two,
        retyped(two, cards=7),
        retyped(two, given="aces >= 1"),
        retyped(two, method="riffle", passes=3),
        retyped(two, question="hearts == 3"),
    ) == [
        "At least two aces, 5 cards",
        "At least two aces, 7 cards",
        "At least two aces, given that the hand has at least 1 ace",
        "At least two aces, Riffle × 3",
        "The hand has exactly 3 hearts",
    ]
    put_back = retyped(two, piles="5 with replacement")
    assert named(two, put_back) == ["without replacement", "with replacement"]
    first = retyped(two, question="aces(players1) >= 2")
    tables = (retyped(first, piles=f"players: {each}") for each in ("4 x 10", "2 x 5"))
    assert named(*tables) == ["4 hands of 10", "2 hands of 5"]


def test_a_deck_builders_pins_name_the_rule_or_the_hand():
    assert named(
        OPENING,
        replace(OPENING, deck=deck_of(12, 32)),
        retyped(OPENING, piles="hand: 7; draws: 3"),
        retyped(OPENING, piles=MULLIGANS.replace("draws: 3", "draws: 4")),
    ) == [
        "24 lands, up to 2 mulligans, 3 cards to the draws",
        "22 lands",
        "24 lands, no mulligan",
        "24 lands, 4 cards to the draws",
    ]
    assert named(OPENING, kept("2 Forest, 5 Bear"), kept("3 Forest, 4 Bear")) == [
        "no known cards",
        "holding 2 lands in 7 cards",
        "holding 3 lands in 7 cards",
    ]
    alike = named(kept("2 Forest, 5 Bear"), kept("2 Island, 5 Bear"))
    assert alike[1] == "holding 2 lands in 7 cards, 2 × Island and 5 × Bear"


def test_a_poker_players_pins_name_the_cards():
    assert named(*map(with_board, ("", "2S 7S JD", "2S 7S JD AD"))) == [
        "board unknown",
        "board with 2♠ 7♠ J♦",
        "board with 2♠ 7♠ J♦ A♦",
    ]
    three = retyped(HEADS_UP, piles="me: 2; rival: 2 x 2; board: 5")
    assert named(
        from_here(HEADS_UP, laid(me="AS KS", rival="", board="")),
        from_here(three, laid(me="AS KS", rival1="", rival2="", board="")),
    ) == ["2 players", "3 players"]
    assert named(with_board(""), from_here(BUST, laid(dealer="6S"))) == [
        "The showdown, holding A♠ K♠, rival with Q♥ Q♦",
        "The dealer busts, dealer with 6♠",
    ]


def test_what_goes_on_the_bottom_is_told():
    def bottoming(rule):
        return retyped(OPENING, piles=MULLIGANS.replace("then bottom redraws keeping 3 land", rule))

    assert named(OPENING, bottoming("then bottom max(redraws - 1, 0) keeping 3 land")) == [
        "a card for each redraw put on the bottom",
        "a card for each redraw after the first put on the bottom",
    ]
    assert named(OPENING, bottoming("then bottom redraws"))[1] == "bottomed at random"
    assert named(OPENING, bottoming(""))[1] == "nothing put on the bottom"


def test_pins_are_told_apart_by_their_ranges():
    def against(hands):
        return retyped(HEADS_UP, piles=f"me: 2; rival: 2 from {hands}; board: 5")

    assert named(against("QQ+"), against("AK"), HEADS_UP) == [
        "the rival from QQ+",
        "the rival from AK",
        "the rival from any hand",
    ]
