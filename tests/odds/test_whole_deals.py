import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, perm
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from deckgui import Deck, InputError, ask, load_deck
from deckgui.core.cards import PlayingCard
from deckgui.core.jobs import finish
from deckgui.odds.answers import examples
from deckgui.odds.answers.examples import draw_examples
from deckgui.odds.engine.exact import pruning
from deckgui.odds.language.requests import read_request
from tests.odds import whole_deals as oracle
from tests.odds.whole_deals import Rule, Term, distribution, every_deal
from tests.support import DATA

CASES = json.loads((DATA / "whole-deals.json").read_text(encoding="utf-8"))
STANDARD = load_deck()


def deck_of(codes):
    return Deck(tuple(map(PlayingCard, codes)))


def agreed(deck, question, piles, deals=2000, **options):
    """The exact answer, once the simulation is seen to agree with it."""
    found = ask(deck, question, piles=piles, deals=deals, seed=1, **options)
    assert found.counts or options.get("given"), "nothing was dealt"
    assert found.counts.keys() <= found.exact.keys(), "an impossible outcome was dealt"
    assert found.p_value is None or found.p_value > 1e-7
    return found.exact


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: f"{case['piles']}: {case['question']}"[:70]
)
def test_known_answers(case):
    deck = load_deck(case.get("deck", "standard"))
    options = {"piles": case["piles"], "given": case.get("given", ""), "deals": 8000, "seed": 1}
    found = ask(deck, case["question"], **options)
    assert found.notes == ()
    if found.exact is None:
        assert not case["must_be_exact"]
        sample = list(Counter(found.counts).elements())
        assert stats.ttest_1samp(sample, float(Fraction(case["mean"]))).pvalue > 0.001
        return
    assert found.p_value is None or found.p_value > 0.001
    if "mean" in case:
        assert sum(outcome * p for outcome, p in found.exact.items()) == Fraction(case["mean"])
    chances = {str(outcome).lower(): str(p) for outcome, p in found.exact.items()}
    assert case.get("chance", {}).items() <= chances.items()


codes = st.sampled_from([rank + 100 * suit for rank in (2, 3, 4, 11, 14) for suit in (1, 2, 3)])


@given(st.lists(codes, min_size=4, max_size=6).map(deck_of), st.booleans(), st.data())
def test_random_piles_rules_and_questions(deck, prunes, data):
    rules = data.draw(oracle.rules_for(deck.cards))
    question = data.draw(oracle.questions(rules))
    condition = data.draw(st.none() | oracle.tests([rule.name for rule in rules]))

    def answer():
        # Decks this small have too few rows for tests to be decided early, unless told to.
        with patch.object(pruning, "FEWEST_ROWS", 0 if prunes else 10**9):
            return agreed(
                deck, question.text, "; ".join(map(repr, rules)), given=str(condition or "")
            )

    try:
        expected = distribution(every_deal(rules, deck), question, condition)
    except oracle.NeverEnds:
        with pytest.raises(InputError, match=r"for ever|impossible|no card to give"):
            answer()
        return
    if not expected or None in expected:
        with pytest.raises(InputError, match="no card to give" if expected else "impossible"):
            answer()
    else:
        assert answer() == expected


poker_codes = [
    rank + 100 * suit for rank in (2, 3, 4, 5, 6, 10, 11, 12, 13, 14) for suit in (1, 2, 3)
]


@given(
    st.lists(
        st.sampled_from(poker_codes) | st.sampled_from(poker_codes[::3]), min_size=11, max_size=11
    ),
    st.booleans(),
)
@settings(max_examples=settings().max_examples // 4)
def test_showdowns_with_copies_wheels_and_kickers(card_codes, knows_rival):
    deck = deck_of(card_codes)
    mine, rest = deck.cards[:2], deck.cards[2:]
    rivals = [(0, 1)] if knows_rival else [(0, other) for other in range(1, 9)]
    results = Counter(
        oracle.showdown((*mine, *board), (rest[one], rest[other], *board))
        for one, other in rivals
        for board in combinations([c for at, c in enumerate(rest) if at not in (one, other)], 5)
    )
    rules = [Rule("me", 2, mine), Rule("rival", 2, rest[: 1 + knows_rival]), Rule("board", 5)]
    found = agreed(deck, "showdown(me + board, rival + board)", "; ".join(map(repr, rules)), 500)
    assert found == {result: Fraction(n, results.total()) for result, n in results.items()}


@pytest.mark.parametrize(
    ("me", "rival", "board", "result"),
    [
        ("AS KD", "AH QD", "AC 9S 7H 4D 2C", "win"),
        ("AS 3D", "AH 2D", "AC KS QH 9D 7C", "tie"),
        ("AS 2D", "6H 2C", "3C 4S 5H KD KC", "lose"),
        ("2S 2D", "3H 3C", "AC AS KH KD QC", "tie"),
        ("9S 9D", "8H 8C", "9C 8S 8D 2D 2C", "lose"),
        ("AS 2D", "KS QS", "9S 7S 4S 3S JD", "win"),
        ("5S 6S", "AS KS", "7S 8S 9S 2D 2C", "win"),
        ("KS KD", "AH 4C", "4S 4D KH AD AC", "lose"),
    ],
)
def test_kickers(me, rival, board, result):
    piles = f"me: with {me}; rival: with {rival}; board: with {board}"
    assert agreed(STANDARD, "showdown(me + board, rival + board)", piles, 10) == {result: 1}


def test_cribbage_scores():
    deck = deck_of([105, 205, 305, 405, 111, 411, 104, 106, 114, 204])
    hands = (
        (*(c for c in five if c != cut), cut) for five in combinations(deck, 5) for cut in five
    )
    scores = Counter(map(oracle.cribbage, hands))
    expected = {score: Fraction(count, scores.total()) for score, count in scores.items()}
    assert (
        agreed(deck, "cribbage", "5") == agreed(deck, "cribbage(a + b)", "b: 1; a: 4") == expected
    )
    assert max(expected) == 29


def test_rules_with_no_longest_deal_are_exact_where_the_question_stops_short():
    assert agreed(STANDARD, "size == 3", "with replacement until ace")[True] == Fraction(144, 2197)
    assert agreed(STANDARD, "redraws >= 2", "1 redraw unless heart")[True] == Fraction(9, 16)
    found = ask(STANDARD, "redraws", piles="1 redraw unless heart", seed=1)
    assert found.exact is None
    assert found.counts[1] / 100_000 == pytest.approx(3 / 16, abs=0.005)


def test_waiting_for_a_repeat():
    birthdays = agreed(STANDARD, "size", "with replacement until alike(name) == 2")
    assert sum(p for size, p in birthdays.items() if size > 9) == Fraction(perm(52, 9), 52**9)
    every_rank = agreed(STANDARD, "size", "until distinct(rank) == 13")
    assert every_rank[13] == Fraction(4**13, comb(52, 13)) and max(every_rank) == 49


@given(st.lists(codes, min_size=5, max_size=6).map(deck_of), st.data())
@settings(max_examples=settings().max_examples // 3)
def test_piles_read_only_by_which_ranks_are_alike(deck, data):
    def groups(*names):
        word = data.draw(st.sampled_from(["alike", "distinct"]))
        read = oracle.OF_NUMBERS[word]
        text = f"{word}(rank, {' + '.join(names)})"
        return Term(text, lambda deal: read([card.rank for name in names for card in deal[name]]))

    def has_two(term):
        return Term(f"{term} >= 2", lambda deal: term.run(deal) >= 2)

    known = deck.cards[: data.draw(st.integers(0, 1))]
    first = Rule("a", None, known, until=has_two(groups("a")))
    second = Rule("b", 2, replaces=data.draw(st.booleans()), unless=has_two(groups("b")), times=1)
    question = groups(*data.draw(st.sampled_from(["b", "ab"])))
    expected = distribution(every_deal([first, second], deck), question)
    assert agreed(deck, question.text, f"{first}; {second}", deals=300) == expected


def names(deal):
    return {name: tuple(map(str, pile)) for name, pile in deal.items() if isinstance(name, str)}


def has_an_ace(name):
    return Term(f"aces({name}) >= 1", lambda deal: any(card.rank == 14 for card in deal[name]))


def two_suits(name):
    return Term(f"distinct(suit, {name}) == 2", lambda deal: len({c.suit for c in deal[name]}) == 2)


SMALL = deck_of([114, 214, 102, 203, 104])


@pytest.mark.parametrize(
    ("rules", "test"),
    [
        ([Rule("a", 1), Rule("b", 2), Rule("c", 1)], has_an_ace("b")),
        ([Rule("a", 1), Rule("b", 2, replaces=True), Rule("c", 1)], has_an_ace("c")),
        ([Rule("a", 1), Rule("b", 2, replaces=True)], has_an_ace("b")),
        ([Rule("a", 2, unless=has_an_ace("a"), times=1), Rule("b", 1)], has_an_ace("b")),
        ([Rule("a", 1), Rule("b", 2, unless=has_an_ace("b"))], has_an_ace("a")),
        (
            [Rule("a", None, SMALL.cards[2:3], until=has_an_ace("a")), Rule("b", 1)],
            Term("size(a) >= 3", lambda deal: len(deal["a"]) >= 3),
        ),
        (
            [Rule("a", 1), Rule("b", None, until=two_suits("b"))],
            Term("size(b) >= 3", lambda deal: len(deal["b"]) >= 3),
        ),
        (
            [Rule("a", 1, SMALL.cards[:1]), Rule("b", 1, SMALL.cards[2:3]), Rule("c", 2)],
            Term(
                "showdown(a + c, b + c) == win",
                lambda deal: oracle.showdown(deal["a"] + deal["c"], deal["b"] + deal["c"]) == "win",
            ),
        ),
    ],
    ids=str,
)
@pytest.mark.parametrize("from_the_count", [False, True])
def test_examples_come_by_their_chances(rules, test, from_the_count, monkeypatch):
    def finds_none(*_, **__):
        return []
        yield

    if from_the_count:
        monkeypatch.setattr(examples, "_search", finds_none)
    whole = Term("", lambda deal: repr(names(deal)))
    expected = distribution(every_deal(rules, SMALL), whole, test)
    request = read_request(deck=SMALL, question=test.text, piles="; ".join(map(repr, rules)))
    drawn = Counter(
        repr(names({name: [SMALL.cards[at] for at in pile] for name, pile in deal.items()}))
        for deal in finish(draw_examples(request, [True], 1500))
    )
    assert drawn.keys() <= expected.keys() and len(expected) > 3
    wanted = [1500 * float(chance) for chance in expected.values()]
    assert stats.chisquare([drawn[deal] for deal in expected], wanted).pvalue > 0.001


def drawn_cards(piles, question, count):
    request = read_request(deck=STANDARD, question=question, piles=piles)
    deals = finish(draw_examples(request, [True], count))
    assert len(deals) == count
    return [
        {name: [STANDARD.cards[at] for at in pile] for name, pile in deal.items()} for deal in deals
    ]


def test_a_one_in_a_million_bridge_deal_comes_whole():
    case = next(case for case in CASES if "22 <= hcp" in case["question"])
    for deal in drawn_cards("north: 13; east: 13; south: 13; west: 13", case["question"], 16):
        assert sorted(card.code for hand in deal.values() for card in hand) == [
            c.code for c in STANDARD
        ]
        assert 22 <= oracle.OF_PILES["hcp"](deal["north"]) <= 24
        assert sum(card.suit == 4 for card in deal["south"]) >= 6


def test_a_rare_endless_pile_is_dealt_to_its_end():
    for deal in drawn_cards("wait: with replacement until red; next: 2", "size > 40", 20):
        is_red = [card.suit in (2, 3) for card in deal["wait"]]
        assert is_red.index(True) == len(is_red) - 1 >= 40 and len(deal["next"]) == 2


def test_a_bad_shuffle_deals_the_piles_in_order():
    piles = "first: 2; second: with AS until rank == 6; third: 1"
    found = ask(STANDARD, "size(second), rank(third)", piles=piles, method="none", deals=10)
    assert found.counts == {(4, 7): 10}
    with pytest.raises(InputError, match="puts cards back"):
        ask(STANDARD, "size", piles="7 redraw unless aces >= 1", method="riffle")


def test_a_keep_too_rare_to_simulate_is_still_counted():
    found = ask(STANDARD, "hcp", piles="13 redraw unless hcp >= 36")
    assert found.exact == {36: Fraction(15, 16), 37: Fraction(1, 16)} and not found.counts
    assert "cannot be simulated" in found.notes[0]
