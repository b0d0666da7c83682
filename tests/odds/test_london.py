"""The London mulligan, against a brute force that lists every hand, choice and draw."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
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

# Two kinds of land, a spell of which there is one, and others.
CARDS = "FFIBooo"
NAMES = {"F": "Forest", "I": "Island", "B": "Bolt", "o": "Ox"}
HAND = 3
LONDON = "hand: 7 redraw 2 times unless 2 <= land <= 5 then bottom redraws keeping 3 land; draws: 3"


def deck_of(folder, rows):
    (folder / "deck.csv").write_text("name,count,type\n" + "\n".join(rows))
    return deckgui.load_deck(folder / "deck.csv")


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    rows = (f"{n},{CARDS.count(c)},{'land' if c in 'FI' else 'spell'}" for c, n in NAMES.items())
    return deck_of(tmp_path_factory.mktemp("london"), rows)


def lands(cards):
    return sum(card in "FI" for card in cards)


@cache
def brute_force(limit, keeps, bottoms, keeping, held=""):
    """Return the chance of each kept hand, order of the deck and number of redraws."""
    pool = CARDS.replace(held, "", 1)
    orders = Counter(held + "".join(order) for order in permutations(pool))
    chances = Counter()
    reach = Fraction(1)
    for redraws in range(limit + 1):
        failed = 0
        for order, ways in orders.items():
            hand, chance = order[:HAND], reach * ways / orders.total()
            if redraws < limit and not keeps(hand, redraws):
                failed += chance
                continue
            choices = [
                ("".join(c for at, c in enumerate(hand) if at not in under), under)
                for under in permutations(range(len(held), HAND), bottoms(redraws))
            ]
            if keeping is not None:
                nearest = min(abs(lands(kept) - keeping) for kept, _ in choices)
                choices = [each for each in choices if abs(lands(each[0]) - keeping) == nearest]
            for kept, under in choices:
                rest = order[HAND:] + "".join(hand[at] for at in under)
                chances[kept, rest, redraws] += chance / len(choices)
        reach = failed
    return chances


RULES = {
    "2 times unless land == 2 then bottom redraws keeping 1 land": (
        (2, lambda hand, _: lands(hand) == 2, lambda r: r, 1)
    ),
    "3 times unless land >= 3 - redraws then bottom max(redraws - 1, 0) keeping 2 lands": (
        (3, lambda hand, r: lands(hand) >= 3 - r, lambda r: max(r - 1, 0), 2)
    ),
    'unless has("Bolt") or redraws >= 3 then bottom redraws': (
        (3, lambda hand, _: "B" in hand, lambda r: r, None)
    ),
    "once unless land(card(1)) then bottom 1 keeping 0 land": (
        (1, lambda hand, _: lands(hand[0]), lambda _: 1, 0)
    ),
    "twice unless land + redraws == 2": (
        (2, lambda hand, r: lands(hand) + r == 2, lambda _: 0, None)
    ),
}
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


def truth(rule, outcome, held=""):
    chances = Counter()
    for deal, chance in brute_force(*RULES[rule], held).items():
        chances[outcome(*deal)] += chance
    return {key: chance for key, chance in chances.items() if chance}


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
    assert deckgui.ask(deck, game="opening", piles=LONDON, deals=0).exact[True] == expected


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
