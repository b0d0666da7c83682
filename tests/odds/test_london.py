"""The London mulligan in both engines, against a brute force."""

from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import deckgui
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.odds.answers.examples import _draw_from_count
from deckgui.odds.answers.run import answer
from deckgui.odds.engine.exact import pruning
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.printing import write_deal
from tests.odds.london import CARDS, HAND, RULES, brute_force, deck_of, lands, small_deck, truth

QUESTIONS = [
    ("2", "land(hand + draws)", lambda hand, rest, _: lands(hand + rest[:2])),
    ("2", 'has("Bolt", hand + draws)', lambda hand, rest, _: "B" in hand + rest[:2]),
    ("1", 'count("Island", hand), redraws', lambda hand, _, r: (hand.count("I"), r)),
    ("1", "size(hand), distinct(name, hand)", lambda hand, *_: (len(hand), len(set(hand)))),
    ("1", "first(land, hand)", lambda hand, *_: hand.replace("I", "F").find("F") + 1),
    ("1", 'has("Bolt", card(2, hand))', lambda hand, *_: hand[1:2] == "B"),
    (
        'until has("Island", draws)',
        "size(draws)",
        lambda _, rest, r: rest.find("I") + 1 or len(rest),
    ),
]


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return small_deck(tmp_path_factory)


@pytest.mark.parametrize("rule", RULES)
def test_both_engines_agree_with_brute_force(deck, rule, monkeypatch):
    monkeypatch.setattr(pruning, "FEWEST_ROWS", 0)
    for draws, question, outcome in QUESTIONS:
        piles = f"hand: {HAND} redraw {rule}; draws: {draws}"
        found = deckgui.ask(deck, question, piles=piles, deals=4000, seed=1)
        assert found.exact == truth(rule, outcome), question
        assert found.counts.keys() <= found.exact.keys() and (found.p_value or 1) > 1e-4, question


def test_a_held_card_never_goes_under(deck):
    rule = next(iter(RULES))
    piles = f"hand: {HAND} redraw {rule}; draws: 2"
    for _, question, outcome in (*QUESTIONS[:2], QUESTIONS[5]):
        found = deckgui.ask(deck, question, piles=piles, holding="Island", deals=4000, seed=1)
        assert found.exact == truth(rule, outcome, held="I") and (found.p_value or 1) > 1e-4


@pytest.mark.parametrize("asked", ["hand", "card(1, hand)", "hand + draws"])
@pytest.mark.parametrize("draws", ["4", 'until has("Island", draws)'])
def test_examples_from_the_count_are_deals_that_the_rule_makes(deck, asked, draws):
    rule = next(iter(RULES))
    piles = f"hand: {HAND} redraw {rule}; draws: {draws}"
    question = bind(read_request(deck, f'has("Bolt", {asked})', piles=piles))
    possible = {(hand, rest) for hand, rest, _ in brute_force(*RULES[rule], "")}
    sizes = set()
    for deal in finish(_draw_from_count(question, {True}, 60)):
        hand, drawn, under = ("".join(CARDS[card] for card in pile) for pile in deal)
        assert len(hand + under) == HAND and len({*deal[0], *deal[1]}) == len(hand + drawn)
        assert set(deal[2]).isdisjoint(deal[0] + deal[1][:4])
        assert any(
            hand == kept and rest.startswith(drawn) and sorted(rest[4:]) == sorted(under)
            for kept, rest in possible
        )
        sizes.add(len(hand))
    assert len(sizes) > 1


def test_the_ready_game_by_summing_over_hands(tmp_path):
    def chances(deck, drawn, such):
        ways = (comb(such, k) * comb(deck - such, drawn - k) for k in range(drawn + 1))
        return [Fraction(each, comb(deck, drawn)) for each in ways]

    sevens = chances(60, 7, 24)
    expected = 0
    for redraws in range(3):
        for held in range(8) if redraws == 2 else range(2, 6):
            choices = combinations("F" * held + "o" * (7 - held), 7 - redraws)
            kept = min(map(lands, choices), key=lambda count: abs(count - 3))
            enough = sum(chances(53, 3, 24 - held)[max(0, 4 - kept) :])
            expected += (1 - sum(sevens[2:6])) ** redraws * sevens[held] * enough
    deck = deck_of(tmp_path, ["Forest,24,land", "Ox,36,spell"])
    assert deckgui.ask(deck, game="opening", deals=0).exact[True] == expected


@pytest.mark.parametrize("rule", RULES)
def test_the_rule_is_printed_as_it_is_parsed(deck, rule):
    deal = read_deal(f"hand: 3 redraw {rule}")
    assert read_deal(write_deal(deal.with_piles(deal.piles), deck)).piles == deal.piles != ()


@pytest.mark.parametrize(
    ("piles", "words"),
    [
        ("3 then bottom 1", "follows a redraw"),
        ("3 redraw unless land > 0 then bottom", "Write then bottom"),
        ("3 redraw unless land > 0 then bottom 1 keeping land", "Write then bottom"),
        ("3 redraw unless land > 0 then bottom land", "redraws alone"),
        ("3 redraw unless land > 0 then bottom redraws / 2", "whole"),
        ("3 redraw unless land > 0 then bottom 1 keeping 3 place > 1", "kind of card"),
        ("2 x 3 redraw unless land > 0 then bottom 1", "stay on the bottom"),
        ("3 with replacement redraw unless land > 0 then bottom 1", "puts each card back"),
        ("3 redraw unless land > 3 and redraws > 1 then bottom 1", "for ever|cannot be simulated"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(deck, piles, words):
    with pytest.raises(InputError, match=words):
        finish(answer(read_request(deck, "land(hand) > 0", piles=piles, deals=0)))
