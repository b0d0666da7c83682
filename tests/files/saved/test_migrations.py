"""The samples of format 1 were written by the release that saved in it."""

import json
from dataclasses import asdict, fields
from fractions import Fraction
from math import comb

import pytest

from deckgui import load_deck
from deckgui.core.cards import CustomCard, NumberedCard, PlayingCard, TarotCard
from deckgui.core.jobs import finish
from deckgui.core.notation import write_cards
from deckgui.files.saved import document as saved
from deckgui.files.saved.migrations import VERSION
from deckgui.odds.answers.run import answer
from deckgui.odds.language.requests import read_request
from deckgui.odds.model.game import games
from deckgui.odds.pins.solving import solve
from deckgui.shuffles.order_names import describe_order
from tests.support import DATA


def content_of(name):
    return json.loads((DATA / name).read_bytes())


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_format_has_a_sample_that_opens_and_saves_again(version):
    content = content_of(f"format-{version}.deckgui")
    document = saved.from_json(content)
    assert content["version"] == version
    assert saved.from_json(json.loads(json.dumps(saved.to_json(document)))) == document


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_file_keeps_its_method_and_one_that_names_none_has_the_default_of_its_day(version):
    content = content_of(f"format-{version}.deckgui")
    assert saved.from_json(content).settings.method == content["settings"].pop("method")
    assert saved.from_json(content).settings.method == "c-glibc"


def test_format_2_opens_whole():
    document = saved.load(DATA / "format-2.deckgui")
    table = document.table
    assert [(type(card), card.name, dict(card.cells)) for card in table.deck.counts] == [
        (PlayingCard, "Ace of spades", {"type": "boss"}),
        (TarotCard, "Cavalier of clubs", {"value": 2.5}),
        (NumberedCard, "S2R100", {"no": "007"}),
        (CustomCard, "Éclair", {"type": "land", "cost": 1.5}),
        (PlayingCard, "Joker", {}),
    ]
    assert (table.hands, table.held, table.out, table.stacked) == (((5, 3),), (3,), (4,), True)
    assert document.settings.drawn_odds_seed == "4711"


def test_format_3_opens_whole():
    document = saved.load(DATA / "format-3.deckgui")
    table = document.table
    assert (table.hands, table.names, table.face_down) == (((5, 3), ()), ("me", "rival"), {5})
    assert describe_order(table) == (
        "Riffle × 7, seed club night; then moved by hand; then Cut × 2 on the 4 left, seed 9"
    )
    assert document.settings.from_here and document.settings.deck_face_down
    titled, by_size, by_count = document.pins
    assert (titled.title, titled.note, titled.request.deck) == (
        "Bosses",
        "Guess first.",
        table.deck,
    )
    assert (by_size.sweep.steps, by_count.sweep.steps) == ([1, 2, 3, 4], [0, 1, 2])
    assert by_size.request.deck == by_count.request.deck == load_deck("2x3")
    board = document.deal_set.board
    assert (board.number, board.hands) == (7, ((1, 2), (0,)))
    assert board.conditions == ["dealer S", "all vulnerable"]


def test_format_3_keeps_a_hand_in_play_a_lesson_and_an_edited_board():
    document = saved.load(DATA / "format-3-in-play.deckgui")
    table = document.table
    assert (table.kept, table.mulligans, table.on_top, table.on_bottom) == ({"me"}, 1, {1}, {4})
    assert (table.played, table.spent) == (((2, "me"),), ("rival",))
    assert document.settings.answer_hidden and document.settings.lesson_at == 1
    deals = document.deal_set
    assert (deals.own_title, deals.dealer.value, deals.left_out) == ("Bosses", "S", "the auction")
    board = deals.boards[0]
    assert (board.hands, board.unedited) == (((5, 0), (3,)), ((5, 3), (0,)))
    assert board.tables == ((("Event", "Tuesday class", ""),),)


def test_format_4_names_the_game_of_the_table_a_pin_and_the_set():
    document = saved.load(DATA / "format-4.deckgui")
    holdem = games()["holdem"]
    assert document.settings.deal.game is holdem and document.deal_set.game == "holdem"
    assert [pin.request.deal.game for pin in document.pins] == [None, None, None, holdem]


def test_the_known_cards_of_a_format_4_pin_become_its_position_and_keep_its_answer():
    pins = saved.load(DATA / "format-4-pins.deckgui").pins
    showdown, bust, marked = pins
    assert showdown.request.deal.text == games()["holdem"].by_players[3]
    assert [
        " ".join(write_cards(showdown.position.cards(hand)).split())
        for hand in showdown.position.hands
    ] == [
        "A♠ K♠",
        "Q♥ Q♦",
        "9♣ 9♦",
        "2♠ 7♠ J♦",
    ]
    assert bust.position.names == ("dealer",) and not bust.request.deal.held
    assert marked.position is None and marked.request.deal.held == (51,)
    # As the release that saved them counted.
    assert [finish(solve(pin)).first.ways.tolist() for pin in pins] == [
        [384, 477],
        [1580564963, 1148419537],
        [178365, 51935],
    ]


def test_a_pin_of_format_5_knows_which_card_went_to_the_bottom():
    pin = saved.load(DATA / "format-5.deckgui").pins[-1]
    dealt = finish(solve(pin)).reading.dealt
    assert "On the bottom of the deck" in dealt and "Out of the deck" not in dealt


@pytest.mark.parametrize(
    ("piles", "game"),
    [
        ("North: 13; East: 13; South: 13; West: 13", "bridge"),
        ("me: 2 with AS KS; rival1: 2; rival2: 2; board: 5", "holdem"),
        ("hand: 7; draws: 3", "opening"),
        ("me: 2; rival: 2", ""),
    ],
)
def test_the_games_of_format_3_are_named(piles, game):
    content = content_of("format-3.deckgui")
    for record in (content["settings"], content["pins"][0], content["deal_set"]):
        record["piles"] = piles
    document = saved.from_json(content)
    assert document.settings.game == document.deal_set.game == game
    assert document.settings.deal.game is document.pins[0].request.deal.game is games().get(game)


def test_tagged_tarot_cards_get_their_faces_back():
    written = content_of("format-1-tagged-tarot.deckgui")
    assert {run["kind"] for run in written["deck"]["cards"]} == {"custom"}
    document = saved.from_json(written)
    table = document.table
    assert [card.face for card in table.deck] == list(load_deck("tarot"))
    assert table.deck.tags == {"bout": {56, 76, 77}}
    assert [card.name for card in table.cards(table.held + table.out)] == ["Excuse", "Ace of clubs"]
    assert [list(hand) for hand in table.hands] == written["hands"]
    assert document.settings.given == 'count(type == "bout") >= 1'
    request = read_request(deck=table.deck, question=document.settings.question, cards=18, deals=0)
    result = finish(answer(request))
    assert result.exact_chance(result.yes_rows) == 1 - Fraction(comb(74, 18), comb(78, 18))


def test_a_notation_that_the_returned_faces_cannot_show_does_not_bar_the_file():
    content = content_of("format-1.deckgui")
    cells = {"rank": 100, "suit": 2, "value": 200, "type": "x"}
    content["deck"]["cards"] = [
        {"kind": "custom", "name": "S2R100", "attributes": cells, "count": 6}
    ]
    content["settings"]["notation"] = "code"
    document = saved.from_json(content)
    assert document.table.deck.families == {NumberedCard} and document.settings.notation == ""


@pytest.mark.parametrize(
    ("written", "piles"),
    [
        ({"hand_size": 2, "cards": 2}, ""),
        ({"hand_size": 3, "cards": 2}, "3"),
        ({"hand_size": 2, "cards": 2, "question": "any(ace)"}, "2"),
        ({"hand_size": 2, "cards": 2, "given": "ALL (red)"}, "2"),
        ({"hand_size": 3, "cards": 2, "piles": "me: 2"}, "me: 2"),
    ],
)
def test_a_question_of_format_2_keeps_its_deal(written, piles):
    content = content_of("format-2.deckgui")
    content["settings"] |= {"hands": 3, "piles": ""} | written
    settings = saved.from_json(content).settings
    assert (settings.piles, settings.hands, settings.cards) == (piles, 3, 2)


@pytest.mark.parametrize("setting", [each.name for each in fields(saved.Settings)])
def test_a_missing_setting_takes_its_default_and_an_unknown_one_is_passed_over(setting):
    content = content_of(f"format-{VERSION}.deckgui")
    whole = asdict(saved.from_json(content).settings)
    content["settings"].pop(setting, None)
    content["settings"]["from_a_later_release"] = [1]
    default = getattr(saved.Settings(method="c-glibc"), setting)
    assert asdict(saved.from_json(content).settings) == whole | {setting: default}
