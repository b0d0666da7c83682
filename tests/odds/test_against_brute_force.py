import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from deckgui import Deck, InputError, load_deck
from deckgui.core.cards import PlayingCard
from deckgui.core.jobs import finish
from deckgui.odds.answers.examples import draw_examples
from deckgui.odds.answers.run import answer
from deckgui.odds.engine.exact.budget import Budget
from deckgui.odds.engine.exact.counting import count_rows
from deckgui.odds.engine.exact.distribution import weighted_picks
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from tests.odds.reference import brute_force, evaluator, every_hand

pick = st.sampled_from
signs = pick(["==", "!=", "<", "<=", ">", ">="])
of_card = pick(["rank", "suit + 0", "rank * suit", "rank % 3", "rank - 2 * suit", "-rank // 4"])
# Beside a rank, 1 is the ace, which test_missing_values.py covers.
limits = st.integers(0, 9).filter(lambda limit: limit != 1)
card_tests = st.one_of(
    st.builds("{} {} {}".format, of_card, signs, limits),
    pick(["rank in (2, 14)", "suit == 1 or rank > 4", "not rank == 3", "2 < rank <= 5"]),
)
amounts = st.one_of(
    st.builds("{}({})".format, pick(["sum", "min", "max", "distinct"]), of_card),
    st.builds("count({})".format, card_tests),
    pick(["sum(rank * suit)", "blackjack", "3"]),
)
places = st.builds("first({})".format, card_tests)


def calculated(terms):
    return terms | st.builds("{} {} {}".format, terms, pick(["+", "-", "*", "//", "%"]), terms)


numbers = calculated(amounts | places | st.just("total"))
comparisons = st.one_of(
    st.builds("{} {} {}".format, calculated(amounts), signs, limits | amounts),
    st.builds("{} {} {}".format, places, pick(["==", "!="]), st.integers(0, 3)),
    st.builds("0 < {} <= {}".format, places, st.integers(1, 3)),
    pick(['pattern(suit) == "2-1"', 'pattern(rank) not in ("1-1", "2-2")', 'poker == "pair"']),
)
tests = comparisons | st.builds(
    "{} {} {}".format, comparisons, pick(["and", "or", "and not"]), comparisons
)
questions = st.one_of(
    numbers.filter(lambda text: not text.isdigit()),
    tests,
    st.builds("pattern({})".format, of_card),
    st.just("poker"),
)
codes = st.builds(
    lambda rank, suit: rank + 100 * suit, pick([2, 3, 4, 5, 6, 13, 14]), st.integers(1, 3)
)


def deck_of(card_codes):
    return Deck(tuple(map(PlayingCard, card_codes)))


def exact_and_dealt(request):
    result = finish(answer(request))
    rows = range(len(result))
    assert all(result.ways[row] for row in rows), "an impossible outcome was dealt"
    assert result.agreement is None or result.agreement.p_value > 1e-7
    return {result.outcome(row): Fraction(result.ways[row], result.total) for row in rows}


@given(st.lists(codes, min_size=4, max_size=8), questions, st.just("") | tests, st.data())
def test_random_questions_on_random_decks(card_codes, question, condition, data):
    deck = deck_of(card_codes)
    known = data.draw(st.lists(st.integers(0, len(deck) - 1), max_size=3, unique=True))
    held, out = tuple(known[:2]), tuple(known[2:])
    size = data.draw(st.integers(max(1, len(held)), min(4, len(deck) - len(out))))
    request = read_request(
        deck=deck,
        question=question,
        cards=size,
        deals=4000,
        seed="1",
        given=condition,
        held=held,
        out=out,
    )
    try:
        expected = brute_force(deck, question, size, condition, held, out)
    except ZeroDivisionError:
        expected = None
    if expected:
        assert exact_and_dealt(request) == expected
    else:
        with pytest.raises(InputError, match="divided by 0" if expected is None else "impossible"):
            finish(answer(request))


poker_codes = pick([r + 100 * s for r in (2, 3, 4, 5, 6, 10, 11, 12, 13, 14) for s in (1, 2)])
straight_flushes = pick([(), (114, 102, 103, 104, 105), (210, 211, 212, 213, 214), (114,) * 5])


@given(
    straight_flushes,
    st.lists(poker_codes, min_size=7, max_size=7),
    st.integers(5, 7),
    st.booleans(),
)
def test_poker_with_copies_and_wheels(core, others, size, holds):
    deck, held = deck_of([*core, *others][:10]), (1,) * holds
    expected = brute_force(deck, "poker", size, held=held)
    assert (
        exact_and_dealt(
            read_request(deck=deck, question="poker", cards=size, deals=4000, held=held)
        )
        == expected
    )


@pytest.mark.parametrize(
    ("question", "size", "outcome", "held"),
    [
        ("total", 3, 9, ()),
        ("total", 5, 14, (1,)),
        ("pattern(suit)", 3, "2-1", ()),
        ("first(rank == 1) * 10 + first(suit == 2)", 4, 32, ()),
        ("first(rank < 3) + first(value > 1) + max(rank)", 4, 6, (2,)),
    ],
)
def test_the_exact_engine_draws_every_ordered_hand_evenly(question, size, outcome, held):
    deck, ask = load_deck("2x3"), evaluator(question)
    hands = every_hand(deck, size, True, held)
    fitting = {hand for hand in hands if ask([deck.cards[place] for place in hand]) == outcome}
    bound = bind(read_request(deck=deck, question=question, cards=size, held=held))
    census = finish(count_rows(bound, Budget(), for_drawing=True))
    keys = census.keys.tolist()
    rows = [row for row, key in enumerate(keys) if bound.outcomes.outcome(key) == outcome]
    chance = random.Random(1)
    picks = [rows[at] for at in weighted_picks(census.weights[rows], 3000, chance)]
    drawn = finish(census.draw(picks, chance))
    counts = Counter(tuple(bound.cards.places[card] for card in hand) for (hand,) in drawn)
    assert set(counts) == fitting and len(fitting) > 5
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_the_rarest_bridge_hands_come_on_demand():
    deck = load_deck()
    deals = finish(draw_examples(read_request(deck=deck, question="hcp", cards=13), [37], 40))
    hands = [deal["hand"] for deal in deals]
    assert {sum(max(0, deck.cards[place].rank - 10) for place in hand) for hand in hands} == {37}
    assert len({frozenset(hand) for hand in hands}) == 4
    assert finish(draw_examples(read_request(deck=deck, question="hcp", cards=13), [38], 1)) == []
