"""A question with two sensible readings gets no figure, and each reading offered can be asked."""

import json
import shlex
from fractions import Fraction
from math import comb

import pytest

from deckgui import InputError, ask, load_deck
from tests.odds.language.test_meanings import custom

STANDARD = load_deck()
BRIDGE = {"game": "bridge"}
HOLDEM = {"game": "holdem"}
FIVE = {"cards": 5}
ONE = {"cards": 1}
OMAHA = "me: 4 with AS KS QS 2D; rival: 4 with 9H 9D 4C 5C; board: 5 with JS 9C 3H"
MARSH = custom("24 Salt Flat\n20 Old Heron\n16 Fog Bell")


def refusal(question, deck=STANDARD, **options):
    with pytest.raises(InputError) as raised:
        ask(deck, question, deals=0, **options)
    return raised.value


def chance(question, deck=STANDARD, **options):
    return ask(deck, question, deals=0, **options).exact.get(True, 0)


@pytest.mark.parametrize(
    ("question", "dealt", "readings"),
    [
        ("king | face", ONE, ["king given face", "king or face"]),
        ("aces >= 2|aces >= 1", FIVE, ["aces >= 2 given aces >= 1", "aces >= 2 or aces >= 1"]),
        ("5+spades", FIVE, ["spades >= 5", "5 + spades"]),
        ("2-2-1", FIVE, ["pattern(suit) == 2-2-1", "pattern(rank) == 2-2-1"]),
        ("15-17", {"cards": 13}, ["hcp between 15 and 17"]),
        ("4333", {"cards": 13}, ["pattern(suit) == 4-3-3-3"]),
        ("2- spades", FIVE, ["spades <= 2", "2 - spades"]),
        ("hcp between 17 and 15", FIVE, ["hcp between 15 and 17"]),
        ("rank between A and 10", ONE, ["rank between 10 and A", "rank between 1 and 10"]),
        ("not pair", FIVE, ["not pair or better", "poker != pair"]),
        ("flush", {"cards": 3}, ["distinct(suit) == 1"]),
        (
            "all(aces >= 1)",
            {"piles": "a: 5; b: 5; extra: 2"},
            ["all(aces >= 1, a, b)", "all(aces >= 1, a, b, extra)"],
        ),
        (
            "blackjack > 21",
            {"piles": "me: with KH 6D; hit: 1"},
            ["blackjack(me) > 21", "blackjack(hit) > 21", "blackjack(me + hit) > 21"],
        ),
        ("as and ks", ONE, ["AS and ks", "aces and ks"]),
        ("pair >= 1", FIVE, ["alike(rank) >= 2", "pair"]),
        (
            "red > 2 and trips == 0",
            FIVE,
            ["red > 2 and (not alike(rank) >= 3)", "red > 2 and (not trips)"],
        ),
        ("flush > 0", FIVE, ["flush or better", "flush"]),
        (
            "not king or queen or jack",
            ONE,
            ["not (king or queen or jack)", "(not king) or queen or jack"],
        ),
        (
            "suit is not hearts or spades",
            ONE,
            ["suit not in (hearts, spades)", "(suit is not hearts) or spades"],
        ),
        (
            "aces != kings != queens",
            FIVE,
            [
                "aces != kings and aces != queens and kings != queens",
                "aces != kings and kings != queens",
            ],
        ),
        ("max(hearts) >= 10", FIVE, ["max(if(hearts, rank)) >= 10", "count(hearts) >= 10"]),
        ("max(suit) >= 6", FIVE, ["alike(suit) >= 6", "max(suit + 0) >= 6"]),
        ("min(suit)", FIVE, ["min(clubs, diamonds, hearts, spades)", "min(suit + 0)"]),
        ("run(suit) >= 3", FIVE, ["alike(suit) >= 3", "run(suit + 0) >= 3"]),
        ("count(hearts and spades)", FIVE, ["count((hearts or spades))"]),
        ("count(rank != K or rank != Q)", FIVE, ["count((rank != K and rank != Q))"]),
        ("suit != hearts or suit != clubs", ONE, ["(suit != hearts and suit != clubs)"]),
        ("any(king and queen)", FIVE, ["any((king >= 1 and queen >= 1))", "any((king or queen))"]),
        ("red > 0.5", FIVE, ["mean(red) > 0.5", "red > (0.5 + 0)"]),
        (
            "sum(if(spade, hcp, 0))",
            {"cards": 2},
            ["sum(if(spade, max(rank - 10, 0), 0))", "sum(if(spade, hcp(hand), 0))"],
        ),
        (
            "distinct(faces)",
            FIVE,
            ["distinct(if(faces, rank))", "distinct(if(faces, name))", "distinct(if(faces, 1, 0))"],
        ),
        ("first(ace) > 3", FIVE, ["3 < first(ace) <= 5 or first(ace) == 0", "3 < first(ace) <= 5"]),
        (
            "total == 21",
            {"cards": 2},
            ["blackjack == 21", "sum(pips) == 21", "sum(rank) == 21", "sum(rank_times_suit) == 21"],
        ),
        (
            "alike(value) >= 2",
            FIVE,
            [
                f"alike({word}) >= 2"
                for word in ("blackjack_value", "pips", "rank", "rank_times_suit")
            ],
        ),
        (
            "sum(value, a) > 9 and total(b) < 20",
            {"piles": "a: 1; b: 2"},
            [
                "blackjack(a) > 9 and blackjack(b) < 20",
                *(
                    f"sum({w}, a) > 9 and sum({w}, b) < 20"
                    for w in ("pips", "rank", "rank_times_suit")
                ),
            ],
        ),
        (
            "all(aces >= 1, north + south)",
            BRIDGE,
            ["all(aces >= 1, north, south)", "all(aces >= 1, alone(north + south))"],
        ),
        (
            "aces(south) == 1 and kings == 1 and count(red) > 6",
            BRIDGE,
            [
                f"aces(south) == 1 and kings({s}) == 1 and count(red, {s}) > 6"
                for s in ("south", "north", "east", "west")
            ],
        ),
        (
            "king(card(2))",
            {"piles": "a: 2; b: 2"},
            ["king(card(2, a))", "king(card(2, b))", "any(king(card(2)))", "all(king(card(2)))"],
        ),
        (
            '"KS" + 0',
            {"piles": "hand: 7; draws: 3"},
            [f'count("KS", {p}) + 0' for p in ("hand", "draws", "hand + draws")],
        ),
        (
            "hearts",
            {"piles": "me: 2; board: 5"},
            ["hearts(me)", "hearts(me + board)", "hearts(board)"],
        ),
        ("pair(me)", HOLDEM, ["pair(alone(me))", "pair(me + board)"]),
        (
            "flush(me)",
            {"piles": "me: 2; table: 5"},
            ["flush(me + table)", "distinct(suit, me) == 1"],
        ),
        (
            "showdown(a, b)",
            {"piles": "a: with AS AH; b: with KD KC; table: 3"},
            ["showdown(a + table, b + table)", "showdown(alone(a), alone(b))"],
        ),
        (
            "poker(a) >= poker(b)",
            {"piles": "a: with AS AH; b: with KD KC; board: 3"},
            ["showdown(a, b) != lose", "poker_class(a) >= poker_class(b)"],
        ),
    ],
)
def test_each_reading_is_offered_and_can_be_asked(question, dealt, readings):
    doubt = refusal(question, **dealt)
    assert (doubt.field, list(doubt.readings)) == ("question", readings)
    assert len({reading.meaning for reading in doubt.readings}) == len(readings)
    for reading in doubt.readings:
        assert ask(STANDARD, reading, deals=0, **dealt).exact


@pytest.mark.parametrize(
    ("question", "dealt", "chances"),
    [
        ("king | face", ONE, [Fraction(1, 3), Fraction(3, 13)]),
        ("total == 21", {"cards": 2}, [Fraction(32, 663), 0]),
        ("value == 10", ONE, [Fraction(4, 13), Fraction(4, 13), Fraction(1, 13), Fraction(2, 52)]),
        ("pair >= 1", FIVE, [Fraction(2053, 4165), Fraction(352, 833)]),
        ("max(hearts) >= 10", FIVE, [1 - Fraction(comb(47, 5), comb(52, 5))]),
        ("first(ace) > 3", FIVE, [Fraction(comb(48, 3), comb(52, 3))]),
        ("first(ace) < first(king)", FIVE, [(1 - Fraction(comb(44, 5), comb(52, 5))) / 2]),
        ("pair(me)", HOLDEM, [Fraction(1, 17), Fraction(58_627_800, comb(52, 7))]),
    ],
)
def test_the_readings_mean_what_they_say(question, dealt, chances):
    readings = refusal(question, **dealt).readings
    assert [chance(reading, **dealt) for reading in readings[: len(chances)]] == chances


def test_a_condition_is_asked_about_whatever_piles_the_question_names():
    with pytest.raises(InputError) as refusal:
        ask(load_deck(), "aces(north)", game="bridge", given="kings == 4", deals=0)
    assert "any(kings == 4)" in refusal.value.readings


def test_a_condition_and_a_rule_are_asked_back_in_their_own_text():
    doubt = refusal("aces(north)", given="kings == 4", **BRIDGE)
    assert (doubt.field, doubt.readings[0]) == ("given", "kings(north) == 4")
    doubt = refusal("size", piles="until total >= 17")
    assert (doubt.field, doubt.readings[0]) == ("piles", "until blackjack >= 17")


def test_a_rule_asks_whether_it_reads_the_cards_that_the_question_adds():
    question = "blackjack(up + hits) > 21"
    both, alone = refusal(question, piles="up: with 6S; hits: until blackjack >= 17").readings
    dealer = chance("blackjack > 21", piles="with 6S until blackjack >= 17")
    assert chance(question, piles=both) == dealer < chance(question, piles=alone)


def test_four_hole_cards_ask_whether_it_is_omaha():
    doubt = refusal("showdown(me, rival)", piles=OMAHA)
    omaha, best_five = (
        ask(STANDARD, "showdown(me, rival)", piles=r, deals=0).exact for r in doubt.readings
    )
    assert omaha == {"win": Fraction(137, 820), "lose": Fraction(683, 820)}
    assert best_five["win"] == Fraction(180, 820)
    on_the_flop = refusal("showdown(me, rival)", piles=OMAHA.replace("5 with", "with"))
    assert on_the_flop.message == doubt.message


@pytest.mark.parametrize(
    ("question", "nearest"),
    [
        ('count(name == "Old Herron") >= 1', ('count(name == "Old Heron") >= 1',)),
        ('count(name in ("Fog Bell", "salt flt"))', ('count(name in ("Fog Bell", "Salt Flat"))',)),
        ('"Fog Bel" >= 1', ('"Fog Bell" >= 1',)),
        ('"Fog Bel" + salt_flat', ('"Fog Bell" + salt_flat',)),
        ('count("Fog Bel")', ('count("Fog Bell")',)),
        ('"Fog Bel"', ('"Fog Bell"',)),
        ('count(name != "Dragon")', ()),
    ],
)
def test_a_name_that_no_card_has_is_refused_with_the_nearest(question, nearest):
    doubt = refusal(question, MARSH, cards=7)
    assert doubt.message.startswith("No card") and doubt.readings == nearest


def test_a_card_that_is_only_taken_out_can_still_be_named():
    deck = custom("1 Crown\n3 Coin")
    assert chance('count(name == "Crown") >= 1', deck, cards=2, without="Crown") == 0


def test_a_fault_after_an_ambiguity_is_told_in_its_place():
    doubt = refusal("aces >= 1 and kingz >= 1", **BRIDGE)
    assert "kingz" in doubt.message and not doubt.readings


def test_the_command_prints_readings_that_can_be_pasted_back(cli):
    code, out, err = cli("boards", "hcp(south) >= 15 and balanced", "--count", 1)
    assert (code, out) == (2, "") and "\n    hcp(south) >= 15 and balanced(south)\n" in err
    code, out, err = cli("odds", "king | face", "--cards", 1)
    pasted = [line.strip() for line in err.splitlines() if line.startswith("    ")]
    assert (code, out, len(pasted)) == (2, "", 2)
    printed = json.loads(cli(*shlex.split(f'odds "{pasted[0]}" --cards 1 --json'))[1])
    assert printed["rows"][-1]["probability"] == pytest.approx(1 / 3)
