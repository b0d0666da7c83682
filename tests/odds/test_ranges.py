"""Poker ranges: their text, and their figures against brute force and OMPEval's counts."""

import json
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from deckgui import ask, load_deck
from deckgui.core.deck import short_deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.core.statistics import chi_square_tail
from deckgui.odds.answers.examples import draw_examples
from deckgui.odds.engine.exact import counting
from deckgui.odds.engine.exact.distribution import Algorithm
from deckgui.odds.engine.simulate.tally import deal_batch
from deckgui.odds.expressions.tracker import Untrackable
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.language.text.ranges import parse_range, write_range
from deckgui.odds.model.ranges import STARTING_HANDS, every_combo
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.model.term import Source

DECK = load_deck()


def combos(text):
    return parse_range(Source("piles", text, (0, len(text)))).combos


def faces(cards):
    return frozenset((card.rank, card.suit) for card in cards)


def compatible(*ranges):
    """Every set of hands from these ranges that share no card."""
    every = product(*map(combos, ranges))
    return [hands for hands in every if len(frozenset().union(*hands)) == 2 * len(hands)]


@pytest.mark.parametrize(
    ("typed", "count", "written"),
    [
        ("AK", 16, "AK"),
        ("tt+ aqs+,AKo", 50, "TT+, AQs+, AKo"),
        ("A♠K♠, 10h9h", 2, "AsKs, Th9h"),
        ("22+", 78, "22+"),
        ("A2s+", 48, "A2s+"),
        ("55 - 99", 30, "99-55"),
        ("KTs-K7s", 16, "KTs-K7s"),
        ("T9s-76s", 16, "T9s, 98s, 87s, 76s"),
        ("JK+, KQs", 32, "KJ+"),
        ("any", 1326, "any hand"),
    ],
)
def test_a_range_is_read_and_written(typed, count, written):
    assert (len(combos(typed)), write_range(combos(typed))) == (count, written)


def test_any_range_reads_back_from_its_text_and_from_its_deal():
    rng = random.Random(1)
    singles = sorted(every_combo(), key=sorted)
    for share in (0.05, 0.5, 0.95) * 5:
        whole = (hand.combos for hand in STARTING_HANDS if rng.random() < share)
        held = frozenset(rng.sample(singles, 3)).union(*whole)
        deal = read_deal(f"me: 2 with AS from {write_range(held)} using 2; board: 5")
        assert deal.piles[0].hand_range.combos == held
        assert read_deal(write_deal(deal.with_piles(deal.piles), DECK)).piles[0].hand_range == (
            deal.piles[0].hand_range
        )


def test_from_in_a_cards_name_is_no_range():
    (pile,) = read_deal("hand: 7 with Return from Exile").piles
    assert pile.known.text.strip() == "Return from Exile" and pile.hand_range is None


@pytest.mark.parametrize(
    ("piles", "fault", "words"),
    [
        ("a: 2 from TT+, AXs, 22", "AXs", "not part of a range"),
        ("a: 2 from QQs", "QQs", "pair"),
        ("a: 2 from AsAs", "AsAs", "same card"),
        ("a: 2 from KTs-Q7s", "KTs-Q7s", "alike"),
        ("a: 2 from AKs-ATo", "AKs-ATo", "alike"),
        ("a: 2 from", "", "needs some hands"),
        ("a: 3 from AA", "a: 3 from AA", "2 cards"),
        ("a: 2 from AA with replacement", "a: 2 from AA with replacement", "no other rule"),
        ("b: AS AH AD; a: 2 from AA", "AA", "left in the deck"),
        ("a: 2 with 2S from QQ+", "QQ+", "known cards"),
        ("a: from AA; b: from AK; c: from AQs, AA; d: from AJs", "AJs", "other ranges"),
        ("a: 11 x 2 from TT+", "TT+", "other ranges"),
        ("a: 5 x 2 from A2+", "A2+", "almost none"),
    ],
)
def test_a_bad_range_is_refused_with_the_part_at_fault(piles, fault, words):
    with pytest.raises(InputError, match=words) as refusal:
        ask(DECK, "true", piles=piles)
    assert piles[slice(*refusal.value.span)] == fault


def test_connectors_with_a_plus_are_asked_about():
    with pytest.raises(InputError) as refusal:
        ask(DECK, "true", piles="a: from JTs+, 22")
    ranges = [read_deal(reading).piles[0].hand_range.combos for reading in refusal.value.readings]
    assert ranges == [combos("JTs, 22"), combos("JTs, QJs, KQs, AKs, 22")]


@pytest.mark.parametrize("deck", [load_deck(copies=2), load_deck("4x13")])
def test_a_range_needs_one_deck_of_playing_cards(deck):
    with pytest.raises(InputError, match="playing cards"):
        ask(deck, "true", piles="a: from AA")


def test_any_question_is_counted_with_each_set_of_hands_alike():
    ranges = ("QQ+, AKs, 7h2c", "AK, AQs, KK")
    piles = "a: from {}; b: from {}; c: 1".format(*ranges)
    sets = compatible(*ranges)
    law = Counter()
    for one, other in sets:
        aces = [sum(rank == 14 for rank, _ in hand) for hand in (one, other)]
        law[aces[0] + 1] += Fraction(4 - sum(aces), 48 * len(sets))
        law[aces[0]] += Fraction(44 + sum(aces), 48 * len(sets))
    answer = ask(DECK, "aces(a + c)", piles=piles, seed=1)
    assert answer.exact == +law and answer.p_value > 0.001
    assert sum(answer.counts.values()) == 100_000
    assert "from QQ+, AKs, 7h2c (23 combinations)" in answer.reading


@pytest.mark.parametrize(
    ("question", "piles"),
    [
        ("ace(card(1, b))", "a: 1; b: from AK, KK"),
        ("size(b) > 3", "a: from AA, AK; b: until aces > 0 or size == 6"),
        ("aces(a)", "a: 1 redraw once unless ace; b: from A2+, KK"),
        ("aces(a + b)", "a: 1 with replacement; b: 2 with KS from AK, KK"),
    ],
)
def test_the_engines_agree_on_ranges_beside_other_rules(question, piles):
    assert ask(DECK, question, piles=piles, seed=1, deals=20_000).p_value > 0.001


def test_ranges_that_clash_are_dealt_evenly():
    ranges = ("AA, KK", "AKs, KK, QQ", "AsQs, AhKh, QQ, 2c2d")
    piles = "; ".join(f"{name}: from {text}" for name, text in zip("abc", ranges, strict=True))
    question = bind(read_request(DECK, "aces(d)", piles=f"{piles}; d: 46"))
    batch = finish(deal_batch(question, 4, 0))
    cards = question.cards.cards
    deals = [[batch.pile(at).hand(row) for at in range(4)] for row in range(batch.width)]
    assert all(len(set().union(*deal)) == 52 for deal in deals)
    seen = Counter(tuple(faces(cards[c] for c in hand) for hand in deal[:3]) for deal in deals)
    assert seen.keys() == set(compatible(*ranges))
    expected = batch.width / len(seen)
    statistic = sum((count - expected) ** 2 / expected for count in seen.values())
    assert chi_square_tail(statistic, len(seen) - 1) > 0.001


def test_ten_players_who_need_every_high_card_are_dealt():
    answer = ask(DECK, "aces(p1)", piles="p: 10 x 2 from TT+", seed=1, deals=5000)
    assert answer.counts.keys() == {0, 2} and abs(answer.counts[2] - 1000) < 120


@pytest.mark.parametrize(
    ("hands", "board", "wins", "ties", "total"),
    [
        (["with AS KS", ""], "", 1389004215, 34610976, 2097572400),
        (["from QQ+, AK", "from JJ+, AQs+"], "", 681237768, 94854828, 1386966240),
        (["with AS KS", ""], "with 2S 7S JD", 768165, 7687, 1070190),
        (["AH JH", "from QQ+, AQs, 88", "from JTs, T9s"], "with QH 8H 3C", 40543, 322, 113778),
    ],
)
def test_showdowns_have_ompevals_counts(hands, board, wins, ties, total):
    sized = (hand if hand[:1].isupper() else f"2 {hand}" for hand in hands)
    piles = "; ".join(f"{name}: {hand}" for name, hand in zip("abc", sized, strict=False))
    answer = ask(DECK, "showdown(a)", piles=f"{piles}; board: 5 {board}", deals=0)
    assert (answer.exact["win"], answer.exact["tie"]) == (
        Fraction(wins, total),
        Fraction(ties, total),
    )


@pytest.mark.parametrize(
    ("question", "piles", "more"),
    [
        ("showdown(a)", "a: from AK, 99; b: from QQ, JTs; board: 5 with 9H TH KH", {}),
        ("showdown(b)", "a: 2 with 9S; b: from KQs; board: 5 with 9H TH TS JS; burn: QS", {}),
        ("showdown(a, b)", "a: AS KS; b: from QQ+; c: from AQs; board: 5 with 9S TS 2C", {}),
        ("showdown(a)", "a: AS KS; b: from AK; c: from AKs; board: 5 with 9S TS 7C", {}),
        (
            "showdown(me)",
            "me: from AK, 99; rival: from JTs; board: 5 with 9H 7H 7S",
            {"ranking": Ranking.SHORT_DECK},
        ),
    ],
)
def test_counting_by_boards_agrees_with_the_general_count(question, piles, more, monkeypatch):
    deck = short_deck(DECK) if more else DECK
    problem = bind(read_request(deck, question, piles=piles, **more))
    quick = finish(counting.count_exactly(problem))

    def decline(*_):
        raise Untrackable

    monkeypatch.setattr(counting, "count_boards", decline)
    general = finish(counting.count_exactly(problem))
    assert quick.algorithm is Algorithm.BOARDS is not general.algorithm
    assert quick.keys.tolist() == general.keys.tolist()
    assert (quick.ways * general.total == general.ways * quick.total).all()


def test_examples_come_from_the_ranges_even_for_a_rare_outcome():
    request = read_request(DECK, "showdown(a)", piles="a: from AA; b: from 72o; board: 5")
    examples = finish(draw_examples(replace(request, seed="1"), ["tie"], 400))
    assert len(examples) == 400
    for example in examples:
        a, b, board = ([DECK.cards[place] for place in pile] for pile in example.values())
        assert faces(a) in combos("AA") and faces(b) in combos("72o")
        assert len({*a, *b, *board}) == 9
        assert 14 not in {card.rank for card in board} or len({c.rank for c in board}) == 5


@pytest.mark.parametrize(("deck", "board"), [("standard", 5), ("standard", 3), ("piquet", 4)])
def test_the_table_of_strengths_agrees_with_scoring(deck, board):
    question = bind(
        read_request(load_deck(deck), "showdown(a)", piles=f"a: 2; b: 2; board: {board}")
    )
    deals = finish(deal_batch(question, 3, 0))
    for hand in question.measures:
        assert hand.is_quick
        assert (deals.reading(hand) == hand.read(deals.select(hand.selection).cards)).all()


def test_equity_shares_each_tie_among_those_in_it(cli):
    """OMPEval gives 0.409631, with ties between two and among all three."""
    piles = "a: from AK; b: from AK, AQs; c: from AKs, AJs; board: 5 with 7H 7D 2C"
    answer = ask(DECK, "showdown(a)", piles=piles, deals=0)
    assert float(answer.equity) == pytest.approx(0.409631, abs=1e-6)
    assert answer.exact.keys() == {"win", "tie", "lose"}
    assert cli("odds", "showdown(a)", "--piles", piles)[1].startswith(f"Equity: {0.409631:.2%}")
    assert json.loads(cli("odds", "showdown(a)", "--piles", piles, "--json")[1])["equity"] == float(
        answer.equity
    )
    six = ask(DECK, "showdown(p1)", piles="p: 6 x 2; board: 5 with 7H 7D 7C 7S AH", seed=1)
    assert six.equity == pytest.approx(1 / 6) and six.counts == {"tie": 100_000}
    assert ask(DECK, "aces", 5, deals=0).equity is None


def test_a_biased_shuffle_that_never_meets_the_ranges_has_no_equity(cli):
    code, out, _ = cli("odds", "AA vs KK", "--method", "riffle", "--deals", "1000", "--seed", "1")
    assert code == 0 and "0 of 1,000 deals met the ranges" in out and "Equity" not in out
