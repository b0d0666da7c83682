"""Turns: `by_turn`, its English, a question's curve, and the table of every card."""

import csv
import json
from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

import deckgui
from deckgui.cli.main import run
from deckgui.core.errors import InputError
from deckgui.core.table import Table
from deckgui.files.saved.document import Document, from_json, to_json
from deckgui.odds.engine.exact.budget import OverBudget
from deckgui.odds.language.requests import chosen_request
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.turn_sweep import TurnSweep
from tests.odds.london import HAND, NAMES, RULES, deck_of, lands, small_deck, truth

RULE = next(iter(RULES))
PILES = f"hand: {HAND} redraw {RULE}; draws: 1"
FIRST_DRAW = {"play": 2, "draw": 1}


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return small_deck(tmp_path_factory)


def chance(holds, on, turn):
    """By brute force. The small deck has four cards to draw."""
    drawn = turn + 1 - FIRST_DRAW[on]
    if drawn <= 4:
        return truth(RULE, lambda hand, rest, _: holds(hand + rest[:drawn])).get(True, 0)
    return None


@pytest.mark.parametrize("question", ["land(by_turn(2)) >= 2", "land(hand + draws) >= 2"])
def test_a_curve_goes_both_ways_unless_one_is_said(deck, question):
    expected = {
        f"on the {on}": [chance(lambda cards: lands(cards) >= 2, on, turn) for turn in range(1, 11)]
        for on in FIRST_DRAW
    }
    assert deckgui.by_turn(deck, question, piles=PILES) == expected
    del expected["on the play"]
    assert deckgui.by_turn(deck, question, piles=f"{PILES} on the draw") == expected


@pytest.mark.parametrize("on", FIRST_DRAW)
def test_the_table_has_every_tag_and_card(deck, on):
    groups = {"any land": "FI", "any spell": "Bo"}
    groups |= {f"{'FFIBooo'.count(card)} × {name}": card for card, name in NAMES.items()}
    assert deckgui.by_turn(deck, on=on, piles=PILES) == {
        label: [chance(lambda held, c=cards: bool(set(held) & set(c)), on, t) for t in range(1, 11)]
        for label, cards in groups.items()
    }


def test_the_table_is_simulated_where_it_cannot_be_counted(deck, monkeypatch):
    def too_costly(question):
        raise OverBudget

    exact = deckgui.by_turn(deck, on="draw", piles=PILES)["1 × Bolt"]
    monkeypatch.setattr("deckgui.odds.answers.run.count_exactly", too_costly)
    simulated = deckgui.by_turn(deck, on="draw", piles=PILES)["1 × Bolt"]
    assert isinstance(simulated[0], float)
    assert simulated[:4] == pytest.approx(exact[:4], abs=0.01)


def test_two_turns_in_one_question(deck):
    def holds(hand, rest, _):
        return lands(hand + rest[:1]) >= 1 and "B" in hand + rest[:3]

    found = deckgui.ask(
        deck, "a land by turn 2 and Bolt by turn 4 on the play", piles=PILES, seed=1
    )
    assert found.exact == truth(RULE, holds) and found.p_value > 1e-4


@pytest.mark.parametrize(
    "english",
    [
        "2 lands by turn 3 on the draw",
        "What is the chance of drawing two lands by my fourth turn, going first?",
        "on the draw, I hit 2+ lands in the first 3 turns",
        "by turn 4 on the play, I have 2 lands",
        "The hand by turn 3 on the draw has at least 2 cards tagged land.",
    ],
)
def test_in_english_a_number_by_a_turn_is_at_least_so_many(deck, english):
    found = deckgui.ask(deck, english, piles=PILES, deals=0)
    assert found.exact[True] == chance(lambda cards: lands(cards) >= 2, "draw", 3)


def test_play_or_draw_is_asked_unless_it_is_said_or_chosen(deck):
    with pytest.raises(InputError) as refusal:
        deckgui.ask(deck, "2 lands by turn 3", piles=PILES)
    for on, reading in zip(FIRST_DRAW, refusal.value.readings, strict=True):
        said = deckgui.ask(deck, reading, piles=PILES, deals=0)
        chosen = deckgui.ask(deck, "2 lands by turn 3", piles=f"{PILES} on the {on}", deals=0)
        assert said.exact[True] == chosen.exact[True] == chance(lambda c: lands(c) >= 2, on, 3)
    with pytest.raises(InputError, match="play, or on the draw"):
        deckgui.by_turn(deck, piles=PILES)


def test_a_side_that_the_question_says_overrules_the_deal_in_the_read_back_too(deck):
    said = deckgui.ask(deck, "2 lands by turn 3 on the play", piles=f"{PILES} on the draw", deals=0)
    assert said.exact[True] == chance(lambda cards: lands(cards) >= 2, "play", 3)
    assert "on the draw" not in said.reading


@pytest.mark.parametrize(
    ("question", "piles", "words"),
    [
        ("land(by_turn(0, play))", PILES, "Turns run from 1"),
        ("land(by_turn(2, first))", PILES, "Write a turn"),
        ("land(by_turn(9, play))", PILES, "need 11 cards"),
        ("land(by_turn(4, play)) > land(draws)", PILES, "last turn here needs 3"),
        ("land(by_turn(2, play))", "hand: 2; draws: until land", "plain pile"),
        ("land(by_turn(2, play))", "players: 2 x 2", "one hand"),
        ("land", "hand: 2 on the play", "Only the draws"),
    ],
)
def test_a_turn_that_cannot_be_dealt_is_refused(deck, question, piles, words):
    with pytest.raises(InputError, match=words):
        deckgui.ask(deck, question, piles=piles)


def test_a_pinned_curve_is_saved(deck):
    request = chosen_request(
        deck, "true", given="", cards=None, piles=f"{PILES} on the play", game=""
    )
    pin = Pin(request=request, sweep=TurnSweep())
    saved = json.dumps(to_json(Document(replace(Table.new(deck), owed=2), pins=(pin,))))
    opened = from_json(json.loads(saved))
    assert opened.pins[0].asks_as(pin) and opened.table.owed == 2


def test_the_command_prints_and_exports_the_table(tmp_path, capsys):
    deck_of(tmp_path, ["Forest,24,land", "Ox,36,spell"])
    flags = ["turns", "--deck", str(tmp_path / "deck.csv"), "--cards", "7", "--on", "play"]
    by_turn_4 = 1 - Fraction(comb(36, 10), comb(60, 10))
    assert run([*flags, "--json"], None) == 0
    rows = {row["of"]: row for row in json.loads(capsys.readouterr().out)["rows"]}
    assert Fraction(rows["any land"]["exact"][3]) == by_turn_4
    assert run([*flags, "--output", str(tmp_path / "out.csv")], None) == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as sheet:
        rows = {row["Chance of"]: row for row in csv.DictReader(sheet)}
    assert float(rows["24 × Forest"]["Turn 4"]) == pytest.approx(float(by_turn_4))
