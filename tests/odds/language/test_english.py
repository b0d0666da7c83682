"""Questions in English, against brute force and against the formal language."""

import random
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from deckgui import Deck, InputError, ask, load_deck
from deckgui.files.decks.opening import sheet_from_text
from deckgui.odds.language.english.grammar import grammar
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import chosen_request, read_request
from tests.support import ROOT

STANDARD = load_deck()
ACE, KING, QUEEN, JACK = 14, 13, 12, 11
CLUBS, DIAMONDS, HEARTS, SPADES = 1, 2, 3, 4
FARM = sheet_from_text(
    "name,count,type,cost\n"
    "Hay Field,5,Land,0\nBarn Owl,3,Creature,1\nOld Ox,2,Creature,4\nHard Frost,2,Spell,2"
).read()[0]


def request(question, dealt="5", deck=STANDARD, given=""):
    game = dealt if dealt.isalpha() else ""
    return chosen_request(
        deck, question, given=given, cards=None, piles="" if game else dealt, game=game
    )


def formal(*arguments, **options):
    return bind(request(*arguments, **options)).request.question.written


def chance(question, dealt, deck=STANDARD, **options):
    return ask(deck, question, piles=str(dealt), deals=0, **options).exact.get(True, 0)


def share(passes, hands):
    answers = [bool(passes(*hand)) for hand in hands]
    assert 0 < sum(answers) < len(answers)
    return Fraction(sum(answers), len(answers))


def red(card):
    return card.suit in (DIAMONDS, HEARTS)


@pytest.mark.parametrize(
    ("question", "passes"),
    [
        ("at least one ace", lambda a, b: ACE in (a.rank, b.rank)),
        (
            "What's the chance of exactly one heart?",
            lambda a, b: (a.suit == HEARTS) != (b.suit == HEARTS),
        ),
        ("no ace or king", lambda a, b: max(a.rank, b.rank) < KING),
        ("they are not both red", lambda a, b: not (red(a) and red(b))),
        ("neither card is red", lambda a, b: not (red(a) or red(b))),
        (
            "every card is a club or a queen",
            lambda *two: all(c.suit == CLUBS or c.rank == QUEEN for c in two),
        ),
        ("a jack followed by a red 7", lambda a, b: a.rank == JACK and b.rank == 7 and red(b)),
        ("the last card isn't a spade", lambda _, b: b.suit != SPADES),
        ("the first card is red and the next is also red", lambda a, b: red(a) and red(b)),
        ("the second card is the only red one", lambda a, b: red(b) and not red(a)),
        ("the two cards are from different suits", lambda a, b: a.suit != b.suit),
        ("both are broadway cards", lambda a, b: min(a.rank, b.rank) >= 10),
        ("only the first card is red", lambda a, b: red(a) and not red(b)),
        ("the second card is higher than the first", lambda a, b: b.rank > a.rank),
        ("both cards are the same colour", lambda a, b: red(a) == red(b)),
        ("an ace or a king but not both", lambda a, b: len({a.rank, b.rank} & {ACE, KING}) == 1),
        ("AKs", lambda a, b: {a.rank, b.rank} == {ACE, KING} and a.suit == b.suit),
        (
            "A9o+",
            lambda a, b: max(a.rank, b.rank) == ACE > min(a.rank, b.rank) >= 9 and a.suit != b.suit,
        ),
        ("88+", lambda a, b: a.rank == b.rank >= 8),
        (
            "TT-QQ, AKo",
            lambda a, b: (
                10 <= a.rank == b.rank <= QUEEN
                or ({a.rank, b.rank} == {ACE, KING} and a.suit != b.suit)
            ),
        ),
        ("a pair of jacks or better", lambda a, b: a.rank == b.rank >= JACK),
        ("a pocket pair", lambda a, b: a.rank == b.rank),
        ("a natural", lambda a, b: max(a.rank, b.rank) == ACE > min(a.rank, b.rank) >= 10),
        ("a soft 17", lambda a, b: {a.rank, b.rank} == {ACE, 6}),
        ("hard 7", lambda a, b: a.rank + b.rank == 7),
    ],
)
def test_two_cards_against_brute_force(question, passes):
    assert chance(question, 2) == share(passes, permutations(STANDARD, 2))


def kinds(hand):
    return Counter(card.attributes["type"] for card in hand)


@pytest.mark.parametrize(
    ("question", "passes"),
    [
        ("2-3 lands", lambda *hand: kinds(hand)["Land"] in (2, 3)),
        ("fewer than 1 or more than 2 lands", lambda *hand: kinds(hand)["Land"] not in (1, 2)),
        ("2+ Barn Owls", lambda *hand: sum(card.name == "Barn Owl" for card in hand) >= 2),
        ('no "Old Ox"', lambda *hand: all(card.name != "Old Ox" for card in hand)),
        ("Hard Frost", lambda *hand: any(card.name == "Hard Frost" for card in hand)),
        (
            "a creature costing 2 or less",
            lambda *hand: any(card.name == "Barn Owl" for card in hand),
        ),
        ("total cost under 5", lambda *hand: sum(card.attributes["cost"] for card in hand) < 5),
        ("more lands than creatures", lambda *hand: kinds(hand)["Land"] > kinds(hand)["Creature"]),
        ("at least 3 non-land cards", lambda *hand: kinds(hand)["Land"] <= 1),
        ("at least one card of each type", lambda *hand: len(kinds(hand)) == 3),
        ("all creatures cost 2 or less", lambda *hand: all(card.name != "Old Ox" for card in hand)),
        (
            "any two cards have a total cost of 5",
            lambda *hand: any(
                a.attributes["cost"] + b.attributes["cost"] == 5 for a, b in combinations(hand, 2)
            ),
        ),
        ("no duplicates", lambda *hand: len({card.name for card in hand}) == len(hand)),
    ],
)
def test_a_decks_own_words_against_brute_force(question, passes):
    assert chance(question, 4, FARM) == share(passes, combinations(FARM, 4))


@pytest.mark.parametrize(
    ("question", "dealt", "meant"),
    [
        ("P(king | face card)", "1", "kings given face >= 1"),
        (
            "If there is an ace, how likely is it that both are aces?",
            "2",
            "aces == size given aces >= 1",
        ),
        ("How many hearts will I get on average?", "5", "hearts(hand)"),
        ("three hearts and two spades", "5", "hearts == 3 and spades == 2"),
        ("not a king or a queen", "3", "not (kings >= 1 or queens >= 1)"),
        (
            "the first card is a heart but not a king",
            "2",
            "hearts(card(1)) >= 1 and not kings(card(1)) >= 1",
        ),
        (
            "the flop is paired or suited",
            "me: 2; flop: 3",
            "alike(rank, flop) >= 2 or suited(flop)",
        ),
        ("dealer shows a 6", "blackjack", "sixes(card(1, dealer))"),
        (
            "no ace on the turn or river",
            "holdem",
            "aces(card(4, board)) == 0 and aces(card(5, board)) == 0",
        ),
        (
            "dealer stands on 18 or more",
            "blackjack",
            "blackjack(dealer) >= 18 and not bust(dealer)",
        ),
        ("Bridge: balanced with 12 to 14 points", "13", "balanced and hcp between 12 and 14"),
        ("all the aces", "13", "aces == 4"),
        ("exactly two aces if I have at least one", "5", "aces == 2 given aces(hand) >= 1"),
        ("atleast 1 queen", "5", "queens >= 1"),
        ("the third card is the first ace", "5", "first(aces) == 3"),
        (
            "three hearts and the rest black",
            "5",
            "hearts == 3 and count(black and not hearts) == size - 3",
        ),
        ("exactly 4 cards of the same suit", "5", "alike(suit) == 4"),
        ("yarborough", "13", "max(rank) <= 9"),
        ("My hand has two pair or better.", "holdem", "two_pair(me) or better"),
        ("spades split 3-2 between East and West", "bridge", "split(spades, east, west) == 3-2"),
        ("two pair or better", "5", "two pair or better"),
        ("15-17 balanced", "13", "hcp between 15 and 17 and balanced"),
        ("12+ points and a 5+ card major", "13", "hcp >= 12 and major >= 5"),
        ("N/S have an 8+ card spade fit", "bridge", "spades(north + south) >= 8"),
        ("North and South have 26+ hcp", "bridge", "hcp(north + south) >= 26"),
        ("nobody has a void", "bridge", "not any(void)"),
        ("the dealer doesn't bust", "blackjack", "not bust(dealer)"),
        ("I beat the rival", "holdem", "showdown(me, rival) == win"),
        ("my hole cards are one pair", "holdem", "pair(alone(me))"),
        ("an ace on the river", "holdem", "aces(card(5, board)) >= 1"),
        ("I have JJ, AQs+", "holdem", "JJ(me) or AKs(me) or AQs(me)"),
        ("what fraction of hands contain a queen", "5", "queens >= 1"),
        ("not a king and not a heart", "3", "not kings >= 1 and not hearts >= 1"),
        ("all 4 of the jacks", "10", "jacks == 4"),
        ("the ranks are all distinct", "4", "distinct(rank) == size"),
        ("the turn brings a heart", "holdem", "hearts(card(4, board)) >= 1"),
        ("E-W hold a heart fit of 9+ cards", "bridge", "hearts(east + west) >= 9"),
        ("the dealer avoids busting", "blackjack", "not bust(dealer)"),
        ("the rival wins", "holdem", "showdown(rival, me) == win"),
        ("I win with AA", "holdem", "showdown(me, rival) == win given AA(me)"),
        ("West has a six-card or longer suit", "bridge", "alike(suit, west) >= 6"),
        ("at least 5-5 in the minors", "13", "diamonds >= 5 and clubs >= 5"),
        ("double suited", "omaha", "pattern(suit, me) == 2-2"),
        ("dealer busts showing a 6", "blackjack", "bust(dealer) given sixes(card(1, dealer))"),
    ],
)
def test_the_formal_meaning(question, dealt, meant):
    assert formal(question, dealt) == meant


@pytest.mark.parametrize(
    ("question", "dealt", "readings"),
    [
        ("3 hearts", "5", {"hearts == 3", "hearts >= 3"}),
        ("I have at least 4 spades", "holdem", {"spades(me + board) >= 4", "spades(me) >= 4"}),
        (
            "a jack and a ten or a nine",
            "3",
            {
                "jacks >= 1 and (tens >= 1 or nines >= 1)",
                "(jacks >= 1 and tens >= 1) or nines >= 1",
            },
        ),
        (
            "North and South have an ace",
            "bridge",
            {"aces(north + south) >= 1", "aces(north) >= 1 and aces(south) >= 1"},
        ),
    ],
)
def test_two_readings_are_both_offered(question, dealt, readings):
    with pytest.raises(InputError) as refusal:
        formal(question, dealt)
    assert set(refusal.value.readings) == readings
    assert all(reading.meaning for reading in refusal.value.readings)


@pytest.mark.parametrize(
    ("question", "dealt", "cause"),
    [
        ("at least one kign", "5", '"kign" is not a known word. Did you mean .*"kings"'),
        ("red king", "5", "Say how many"),
        ("at least two", "5", "stops short"),
        ("at least two aces the", "5", "stops short|not understood"),
        ("both are spades", "5", "speaks of 2 cards, and 5 are dealt"),
        ("both red", "10", "speaks of 2 cards, and 10 are dealt"),
        ("at least 2 lands", "7", 'No card of this deck is tagged "land"'),
        ("a flush with two jokers", "5", "has no jokers"),
        ("the sixth card is a king", "5", "no card 6"),
        ("each player has an ace", "5", "only one hand"),
        ("I bust", "blackjack", "No hand of yours"),
        ("a flush on the flop", "holdem", "whose hand"),
        ("at least one ace in 7 cards", "5", "speaks of 7 cards"),
        ("at least one red spade", "5", "No card of this deck is"),
        ("an ace and " * 30 + "a king", "5", "at most 40 words"),
    ],
)
def test_a_refusal_names_its_cause(question, dealt, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        formal(question, dealt)
    assert refusal.value.field == "question" and not refusal.value.readings


@pytest.mark.parametrize(
    ("question", "dealt"),
    [
        ("a heart or diamond face card", "1"),
        ("neither is red and a king", "2"),
        ("north has 5+ spades and south has 3+", "bridge"),
        ("dealer starts with an ace", "blackjack"),
        ("dealer shows a ten", "blackjack"),
        ("I have a pair on the flop", "holdem"),
        ("I have at least 3 hearts on the flop", "holdem"),
        ("I have a pair of aces", "holdem"),
        ("I have a pair of jacks or better", "holdem"),
        ("AK or AQ suited", "2"),
        ("a flush with suited hole cards", "holdem"),
        ("the rival makes a flush with AKs", "holdem"),
        ("4-5 in the majors", "13"),
        ("without an ace and a king", "5"),
        ("the two aces", "5"),
        ("how many spades do I end up with", "holdem"),
        ("the river brings a flush", "holdem"),
        ("an ace before a king", "5"),
        ("the suits alternate", "3"),
        ("the first card is red and the next is black and the next is an ace", "3"),
        ("they are all aces", "5"),
        ("a king or two", "5"),
        ("a second ace", "5"),
        ("a king and a heart", "2"),
        ("dealer busts given a 6", "blackjack"),
        ("I draw no aces", "hand: 7; draws: 3"),
        ("more hearts than spades or clubs", "5"),
        ("three of a kind and a pair", "5"),
        ("a straight flush given a flush", "5"),
        ("a king and a face card", "2"),
        ("only hearts and an ace of clubs", "5"),
        ("both are red or black", "2"),
        ("21", "2"),
        ("The hand has more hearts than spades or clubs.", "5"),
        ("exactly 2 cards of the same suit", "5"),
        ("suited connectors", "2"),
        ("all three", "3"),
        ("I end up with an ace", "holdem"),
        ("no king and queen of hearts", "5"),
        ("dealer gets 18 or better", "blackjack"),
        ("everyone has the same suit", "bridge"),
        ("the hand has ace-king", "13"),
    ],
)
def test_no_figure_is_given_for_a_doubtful_sentence(question, dealt):
    with pytest.raises(InputError):
        formal(question, dealt)


@pytest.mark.parametrize(
    ("question", "passes"),
    [
        ("I draw a land on turn 3 on the play", lambda *cards: kinds(cards[3:])["Land"]),
        ("I have a land on turn 2 on the play", lambda *cards: kinds(cards[:3])["Land"]),
        ("2 lands by T2 on the draw", lambda *cards: kinds(cards)["Land"] >= 2),
    ],
)
def test_a_turn_is_its_one_card_or_all_so_far_as_the_verb_has_it(question, passes):
    assert chance(question, "hand: 2; draws: 2", FARM) == share(passes, permutations(FARM, 4))


@pytest.mark.parametrize(
    ("question", "pattern"),
    [
        ("two lands in a row", ".*LL.*"),
        ("a land before any creature", "S*L.*"),
        ("the first spell comes on or before the second card", ".?S.*"),
        ("the first spell comes before the second card", "S.*"),
        ("a majority of the cards are lands", "(.*L){3}.*"),
        ("lands and spells together make up at most 2 of the cards", "(.*C){2}.*"),
    ],
)
def test_order_against_brute_force(question, pattern):
    def passes(*hand):
        return re.fullmatch(pattern, "".join(card.attributes["type"][0] for card in hand))

    assert chance(question, 4, FARM) == share(passes, permutations(FARM, 4))


def test_a_verb_that_suits_either_sense_of_a_turn_asks():
    with pytest.raises(InputError) as refusal:
        formal("I get a land on turn 2 on the draw", "hand: 2; draws: 2", FARM)
    assert {*refusal.value.readings} == {f"land({by}_turn(2, draw)) >= 1" for by in ("by", "on")}


@pytest.mark.parametrize("word", ["given", "provided", "supposing"])
def test_a_turn_in_a_condition_does_not_take_the_questions_verb(word):
    with pytest.raises(InputError) as refusal:
        formal(f"I draw a spell {word} a land on turn 2 on the draw", "hand: 2; draws: 2", FARM)
    assert len(refusal.value.readings) == 2


def test_turning_out_is_no_turn_and_chooses_no_game():
    with pytest.raises(InputError, match="Say what is dealt"):
        ask(FARM, "the first card turns out to be a land", deals=0)


def test_mulligans_in_words():
    london = "hand: 3 redraw 2 times unless land >= 1 then bottom redraws"
    fails = share(lambda *hand: not kinds(hand)["Land"], combinations(FARM, 3))
    assert chance("how often do I mulligan", london, FARM) == fails
    assert chance("I keep my first hand", london, FARM) == 1 - fails
    assert chance("I mulligan twice", london, FARM) == fails**2
    assert chance("I mulligan to 1", london, FARM) == fails**2


def test_blackjack_results_against_brute_force():
    def total(hand):
        pips = sum(1 if card.rank == ACE else min(card.rank, 10) for card in hand)
        return pips + 10 * (pips <= 11 and any(card.rank == ACE for card in hand))

    deck = Deck(tuple(card for card in STANDARD if card.suit == SPADES))
    piles = "player: 2; dealer: 2"
    for verb, sign in (("beat", 1), ("tie with", 0), ("lose to", -1)):
        with pytest.raises(InputError, match="Does it stand") as refusal:
            chance(f"I {verb} the dealer", piles, deck)
        (standing,) = refusal.value.readings
        signs = [
            (total(cards[:2]) > total(cards[2:])) - (total(cards[:2]) < total(cards[2:]))
            for cards in permutations(deck, 4)
        ]
        assert chance(standing, piles, deck) == Fraction(signs.count(sign), len(signs))


def test_a_question_may_state_its_deal():
    assert ask(STANDARD, "at least two aces in 5 cards", deals=0).exact[True] == chance(
        "aces >= 2", 5
    )
    assert ask(STANDARD, "draw 3 with replacement, all red", deals=0).exact[True] == Fraction(1, 8)


def test_english_works_in_a_condition_and_in_a_rule():
    assert chance("both are aces", 2, given="at least one ace") == Fraction(1, 33)
    assert chance("size == 2", "until two aces") == Fraction(1, 221)
    assert chance("size == 1", "until not an ace") == Fraction(12, 13)
    assert chance("ace", "1 redraw once unless an ace") == 1 - Fraction(12, 13) ** 2


def test_a_question_about_each_player_deals_all_the_hands():
    asked = read_request(STANDARD, "each player has an ace", cards=13, hands=4)
    assert len(bind(asked).piles) == 4


def test_bridge_words_agree_with_dealt_hands():
    chooser = random.Random(1)
    seen = set()
    for _ in range(25):
        hand = chooser.sample(STANDARD.cards, 13)
        suits = [[card.rank for card in hand if card.suit == suit] for suit in range(1, 5)]
        lengths = list(map(len, suits))
        tops = [(ACE, KING, QUEEN)[: len(ranks)] for ranks in suits]
        truth = {
            "void": 0 in lengths,
            "singletons": lengths.count(1),
            "doubleton": 2 in lengths,
            "major": max(lengths[2:]),
            "minor": max(lengths[:2]),
            "losers": sum(
                top not in ranks for ranks, some in zip(suits, tops, strict=True) for top in some
            ),
        }
        known = ", ".join(card.name for card in hand)
        for word, value in truth.items():
            assert ask(STANDARD, word, piles=f"with {known}", deals=0).exact == {value: 1}
        seen.add(truth["losers"])
    assert len(seen) > 3


def test_poker_players_words_agree_with_printed_counts():
    hands = {
        "a pair of jacks or better": 536_100,
        "jacks or better": 536_100,
        "aces full of kings": 24,
        "four to a flush": 111_540,
    }
    for question, ways in hands.items():
        assert chance(question, 5) == Fraction(ways, 2_598_960)


def test_splits_agree_with_the_printed_table():
    split = ask(
        STANDARD,
        "split(spades, east, west)",
        game="bridge",
        deals=0,
        given="spades(north + south) == 8",
    )
    assert {shape: round(float(share), 4) for shape, share in split.exact.items()} == {
        "3-2": 0.6783,
        "4-1": 0.2826,
        "5": 0.0391,
    }


def test_starting_hands_are_formal_words_too():
    for word, combinations_of_it in {"AKs": 4, "KQo": 12, "T9": 16, "JJ": 6, "72o": 12}.items():
        assert chance(f"{word} and size == 2", 2) == Fraction(combinations_of_it, 1326)


def test_a_decks_own_tag_wins_over_a_players_word():
    deck = sheet_from_text("name,count,tags\nRift,1,void\nRock,3,hard").read()[0]
    assert chance("void >= 1", 2, deck) == chance("exactly 2 hard cards", 2, deck) == Fraction(1, 2)


@pytest.mark.parametrize("tag", ["score", "own", "it", "balanced", "size", "hand", "draw", "cost"])
def test_a_tag_may_be_any_word(tag):
    deck = sheet_from_text(f"name,count,points,tags\nRift,1,2,{tag}\nRock,3,1,").read()[0]
    assert chance(f"at least one {tag} card", 2, deck) == Fraction(1, 2)
    assert chance("total points of 3 or more", 2, deck) == Fraction(1, 2)


def test_words_in_any_order_are_read_or_refused_plainly():
    chooser = random.Random(2)
    deck_words = ["aces", "red", "hearts", "2", "3", "north", "suit", "AKs", "first", "-", "K"]
    sentence = [
        "what",
        "is",
        "the",
        "chance",
        "that",
        "north",
        "has",
        "at",
        "least",
        "2",
        "red",
        "aces",
        "and",
        "no",
        "void",
    ]
    answered = 0
    for _ in range(150):
        words = list(sentence[chooser.choice([0, 2, 5]) :])
        at = chooser.randrange(len(words))
        others = chooser.choice([deck_words, grammar().spellings])
        words[at : at + chooser.randint(0, 2)] = chooser.sample(others, chooser.randint(0, 1))
        try:
            formal(" ".join(words), "bridge")
        except InputError as refusal:
            assert refusal.message and refusal.field == "question"
        else:
            answered += 1
    assert 10 < answered < 100


def test_a_formal_question_loads_no_grammar():
    program = (
        "import sys, deckgui\n"
        "for question in ('aces >= 2', 'hcp', 'flush or better', 'hcp between 15 and 17'):\n"
        "    deckgui.ask(deckgui.load_deck(), question, 5, deals=0)\n"
        "assert 'lark' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)
