import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from deckgui import InputError, ask, load_deck
from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.files.decks.examples import example_decks
from deckgui.files.decks.opening import sheet_from_text
from deckgui.odds.answers.run import answer
from deckgui.odds.engine.simulate.tally import simulate
from deckgui.odds.language.question import bind
from deckgui.odds.language.ready_questions import ready_questions
from deckgui.odds.language.requests import read_request
from deckgui.odds.report import charts
from deckgui.odds.report import text as report
from deckgui.odds.report.view import View
from tests.odds.garbling import is_answered, with_slips
from tests.support import KNOWN


def exact(question, cards, deck=STANDARD, **options):
    return ask(deck, question, cards, deals=0, **options).exact


def custom(text):
    return sheet_from_text(text).read()[0]


@pytest.mark.parametrize(
    ("name", "spec", "question", "cards"),
    [
        ("poker_5", "standard", "poker", 5),
        ("poker_7", "standard", "poker", 7),
        ("bridge_patterns", "standard", "pattern(suit)", 13),
        ("bridge_hcp", "standard", "HCP", 13),
        ("balanced_15_to_17", "standard", "balanced and 15 <= hcp <= 17", 13),
        ("deck_2x3_totals_of_3", "2x3", "total", 3),
    ],
)
def test_printed_tables(name, spec, question, cards):
    result = finish(answer(read_request(deck=load_deck(spec), question=question, cards=cards)))
    ways = {str(result.outcome(row)).lower(): result.ways[row] for row in range(len(result))}
    ways.pop("false", None)
    assert (ways, result.total) == (KNOWN[name]["ways"], KNOWN[name]["total"])
    assert result.kept == 100_000 and result.agreement.p_value > 0.001


def test_the_first_ace_comes_at_53_fifths():
    assert sum(place * p for place, p in exact("first(rank == A)", 52).items()) == Fraction(53, 5)


def test_counts_past_64_bits():
    shoe, hands = load_deck(copies=8), math.comb(416, 60)
    aces = {n: Fraction(math.comb(32, n) * math.comb(384, 60 - n), hands) for n in range(33)}
    assert exact("count(rank == A)", 60, shoe) == aces
    assert exact("count(rank == A) + 0 * distinct(suit)", 60, shoe) == aces


def test_a_flush_by_the_river():
    ways = sum(math.comb(11, n) * math.comb(39, 5 - n) for n in (3, 4, 5))
    chance = exact("count(suit = spades) >= 5", 7, holding="AS Ks")[True]
    assert chance == Fraction(ways, math.comb(50, 5))


def test_faces_are_never_trumps():
    tarot = load_deck("tarot", jokers=2)
    for test, count in (
        ("rank == K", 4),
        ("rank = A", 4),
        ("rank in (J, C)", 8),
        ("rank != K", 76),
    ):
        assert exact(f"count({test})", 80, tarot) == {count: 1}
    assert exact("hcp", 80, tarot) == {40: 1}


def test_text_is_matched_in_any_case_and_decimals_stay_exact():
    deck = custom("Name,Qty,Type,Mana cost\nBog,2,Land,0.1\nElf,1,unit,0.2\n")
    assert exact('count(TYPE == "LAND" and name != "elf")', 3, deck) == {2: 1}
    assert exact("sum(mana_cost) == 0.3", 2, deck) == {True: Fraction(2, 3), False: Fraction(1, 3)}
    assert exact("sum(mana_cost)", 3, deck) == {Fraction(2, 5): 1}


def test_rank_and_suit_columns_mean_what_they_say():
    deck = custom("name,rank,suit\nOne,A,hearts\nTwo,k,Hearts\nThree,5,♣\n")
    assert exact("total", 3, deck) == {14 * 3 + 13 * 3 + 5: 1}
    assert exact('count(suit == hearts) * 10 + count(suit == "clubs")', 3, deck) == {21: 1}
    assert exact("hcp", 3, deck) == {7: 1}


@pytest.mark.parametrize(
    ("question", "cause", "span"),
    [
        ("cuont(rank == A)", 'Did you mean "count"', (0, 5)),
        ("count(rnak == A)", 'Did you mean "rank"', (6, 10)),
        ("sum(cost)", "not a known word", (4, 8)),
        ("total + poker", "number is needed", (8, 13)),
        ("total // count(rank == A)", "divided by 0", (9, 25)),
        ("rank == A", "belongs to one card", (0, 4)),
        ("count(rank)", "yes/no test is needed", (6, 10)),
        ('poker >= "flash"', 'Did you mean "flush"', (9, 16)),
        ("count(rank == A", "closing bracket", (15, 15)),
        ("__import__('os')", "not a function", (0, 10)),
        ("total" + " * total" * 9, "18 digits", (0, 77)),
        ("1" + "+1" * 500, "at most 1,000", None),
        ("(" * 51 + "1" + ")" * 51, "50 levels", (50, 51)),
        ("not " * 51 + "balanced", "50 levels", (200, 203)),
    ],
)
def test_faults_are_named_at_their_place(question, cause, span):
    with pytest.raises(InputError, match=cause) as fault:
        ask(STANDARD, question, 5, deals=10)
    assert fault.value.span == span


def test_questions_at_the_limits_are_answered():
    assert exact("1" + "+1" * 499, 1) == {500: 1}
    assert exact("1<0or 1>0and 0<1+1*(" * 47 + "1" + ")" * 47, 1) == {True: 1}
    assert exact("0<1&(" + "1<0|1>0&0<1*max(1," * 49 + "aces" + ")" * 50, 2) == {True: 1}
    assert exact("any(" * 49 + "aces > 0" + ")" * 49, 2) == exact("aces > 0", 2)
    assert exact("(" * 50 + "size" + ")" * 50, 1) == {1: 1}


def test_a_number_alone_is_no_question():
    with pytest.raises(InputError, match="Say what is counted"):
        exact("21", 2)


def test_poker_refuses_trumps():
    with pytest.raises(InputError, match="not defined for trumps"):
        exact("poker", 5, load_deck("tarot"))


WORDS = (
    "count( sum( min( first( pattern( distinct( ( ) ) ) rank suit name value total poker hcp A "
    'hearts true balanced "pair" "4-1" " == < in not and or + - * // % , 0 1 2.5 99999999999 ♠ é'
)


SOUND_QUESTIONS = (
    "count( rank == A ) + 1",
    "min( rank ) < 2.5 * hcp",
    "first( hearts ) == 1 or not hcp < 2",
    "distinct( suit ) * sum( rank % 2 )",
)


def agreed(question, cards, deck):
    """The exact answer, once the two engines are seen to agree on it."""
    found = ask(deck, question, cards, deals=300, seed=1)
    assert sum(found.counts.values()) == 300 and found.counts.keys() <= found.exact.keys()
    assert found.p_value is None or found.p_value > 1e-5
    return found.exact


def check_question(question):
    agreed(question, 2, load_deck("piquet"))


def test_a_question_with_a_slip_gets_an_answer_or_a_message():
    slipped = with_slips(SOUND_QUESTIONS, WORDS)
    assert 10 <= sum(is_answered(check_question, text) for text in slipped) <= 50


@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join) | st.text(max_size=30))
def test_any_text_gets_an_answer_or_a_message(text):
    for question in (text, f"count({text})", f"max({text}) == 1"):
        is_answered(check_question, question)


def test_past_the_budget_the_simulation_still_answers():
    result = finish(
        answer(read_request(deck=load_deck(copies=8), question="total", cards=200, deals=1000))
    )
    assert result.total is None and result.kept == 1000
    assert "cost too much" in report.details(result)[-1]


def test_an_impossible_condition_is_found_even_past_the_budget():
    with pytest.raises(InputError, match="impossible"):
        ask(STANDARD, "poker", 20, deals=10**10, given="count(rank == A) > 4")


@pytest.mark.parametrize(("question", "method"), [("total", "fair"), ("pattern(rank)", "riffle")])
def test_counts_depend_on_the_seed_alone(question, method):
    def counts(seed="5", **options):
        bound = bind(
            read_request(
                deck=STANDARD, question=question, cards=5, deals=60_001, seed=seed, method=method
            )
        )
        *_, tally = simulate(bound, **options)
        return dict(
            zip(
                map(bound.outcomes.outcome, tally.keys.tolist()), tally.counts.tolist(), strict=True
            )
        )

    assert counts(threads=1) == counts(threads=5) != counts("6")
    if method == "fair":
        assert counts(gradual=True) == counts()


def test_large_hands_are_dealt_evenly():
    found = ask(load_deck(copies=8), "count(rank == A)", 300, deals=5000, seed=1)
    assert found.p_value > 0.001


def test_agreement_is_pearson_s_test():
    result = finish(answer(read_request(deck=load_deck("2x3"), question="total", cards=3)))
    expected = stats.chisquare(result.counts, 100_000 * result.chances)
    assert result.agreement.p_value == pytest.approx(expected.pvalue)
    assert "agree with" in report.details(result)[-1]


def test_a_bad_shuffle_disagrees_with_the_fair_line():
    result = finish(
        answer(
            read_request(
                deck=STANDARD, question="poker", cards=5, deals=20_000, method="riffle", passes=2
            )
        )
    )
    assert "disagree with a fair shuffle's exact answer" in report.details(result)[-1]


def test_the_text_form_has_a_star_for_each_thousand():
    lines = report.histogram_text(
        finish(answer(read_request(deck=load_deck("2x3"), question="total", cards=3)))
    ).split("\n")
    assert [line.split(":")[0] for line in lines] == [str(total) for total in range(5, 14)]
    assert all(line.count("*") == (int(line.split()[1]) + 500) // 1000 for line in lines)


def test_views_and_bins_keep_the_chances():
    result = finish(answer(read_request(deck=load_deck("2x3"), question="total", cards=3, deals=0)))
    at_least = charts.histogram(result, View.AT_LEAST)
    assert at_least.series[0].values[-3:].tolist() == pytest.approx([30, 15, 5])
    assert at_least.describe(6, 7).startswith("at least 11:  exact 30.00%")
    binned, starts = charts.histogram(result).binned(3)
    assert binned.series[0].values.tolist() == pytest.approx([30, 65, 5])  # 3-7, 8-12 and 13-17
    assert (binned.x.tolist(), starts.tolist()) == ([5, 10, 15], [0, 3, 8])


@pytest.mark.parametrize("spec", ["standard", "piquet", "tarot", "2x3", "1x1", *example_decks()])
@pytest.mark.parametrize("jokers", [0, 2])
def test_every_ready_question_fits_its_deck(spec, jokers):
    deck = load_deck(spec, jokers=jokers)
    offered = ready_questions(deck)
    assert len(offered) >= 5
    for ready in offered:
        agreed(ready.question, ready.cards or 1, deck)
