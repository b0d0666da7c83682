"""The large figure of an answer, and the share that settles on it."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest
from scipy import stats

from deckgui import load_deck
from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.odds.answers.result import NoExact, Result
from deckgui.odds.answers.run import answer
from deckgui.odds.engine.simulate.tally import Tally, deal_batch, simulate
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.odds.report import charts
from deckgui.odds.report import text as report
from deckgui.odds.report.headlines import headline
from deckgui.odds.report.summary import Chance, summarise
from deckgui.odds.report.view import View


def request(question, **options):
    return read_request(question=question, **{"deck": STANDARD, "cards": 5, "deals": 0} | options)


def solved(question, **options):
    return finish(answer(request(question, **options)))


def simulated(question, *, threads=None, gradual=False, **options):
    bound = bind(request(question, **options))
    *_, tally = simulate(bound, gradual, threads)
    return Result(bound, tally, NoExact.TOO_COSTLY)


def said(result):
    large = headline(result)
    return large.figure, large.meaning, large.basis


@pytest.mark.parametrize(
    ("question", "cards", "figure", "meaning"),
    [
        ("aces >= 2", 5, "4.168%", "1 in 24 when rounded"),
        ("hearts == 1", 1, "25.00%", "1 in 4"),
        ("hearts >= 1", 4, "69.62%", ""),
        ("hearts == 0", 2, "55.88%", "19 in 34"),
        ("hearts >= 1", 2, "44.12%", "15 in 34"),
        ("aces == 0", 1, "92.31%", "fails 1 in 13"),
        ("aces == 5", 5, "0%", "never"),
        ("aces <= 4", 5, "100%", "always"),
        ("spades == 13", 13, "1.575 × 10⁻¹⁰%", "1 in 635,013,559,600"),
        ("hcp", 13, "10", "on average"),
        ("hearts - spades", 7, "0", "on average"),
        ("poker", 5, "high card", "the likeliest: 50.12%"),
        ("pattern(suit)", 13, "4-4-3-2", "the likeliest: 21.55%"),
        ("hearts == 1, aces == 9", 1, "no, no", "the likeliest: 75.00%"),
        (
            "hearts + spades == 1, aces == 9",
            1,
            "no, no",
            "the likeliest, level with 1 other: 50.00%",
        ),
    ],
)
def test_each_kind_has_its_exact_figure(question, cards, figure, meaning):
    assert said(solved(question, cards=cards)) == (figure, meaning, "exact")


def test_a_mean_has_its_fraction():
    assert said(solved("aces", cards=5)) == ("0.3846", "on average", "exactly 5/13")


def test_a_simulated_figure_says_so_and_is_rounded_to_its_margin():
    result = simulated("aces >= 2", deals=100_000)
    hits = int(result.counts[1])
    _, high = stats.binomtest(hits, 100_000).proportion_ci(method="wilson")
    figure, _, basis = said(result)
    assert (figure, basis) == (
        f"≈ {hits / 1000:.2f}%",
        f"simulated, ± {100 * high - hits / 1000:.2f}%",
    )
    assert report.status(result) == "Simulated only, from 100,000 deals"
    result = simulated("hcp", cards=13, deals=1000)
    points = np.repeat(result.numbers, result.counts)
    margin = 1.96 * stats.sem(points)
    assert said(result) == (f"≈ {points.mean():.2f}", "on average", f"simulated, ± {margin:.2f}")


def test_what_was_never_or_always_dealt_is_not_called_certain():
    never, always = (simulated(f"spades {sign} 13", cards=13, deals=1000) for sign in ("==", "<"))
    assert said(never) == ("Not seen", "likely under 0.38%", "simulated, 0 of 1,000 deals")
    assert said(always)[:2] == ("Every time", "likely over 99.62%")
    assert headline(Result(never.question, Tally(), NoExact.TOO_COSTLY)) is None


def test_under_a_bad_shuffle_the_deals_lead_and_the_fair_figure_is_named():
    result = solved("aces >= 2", deals=20_000, method="riffle")
    large = headline(result)
    assert summarise(result) == Chance(result.counts[1], 20_000, is_exact=False)
    assert large.basis.startswith("simulated with Riffle") and large.basis.endswith("fair: 4.168%)")
    assert report.status(result) == "✗ 20,000 deals disagree with a fair shuffle"
    headings = [column.heading for column in report.figures(result).columns]
    assert headings[1:4] == ["Simulated count", "Simulated", "If fair"]


def test_a_showdown_leads_with_equity():
    deck = load_deck("piquet")
    two = "a: 1; b: 1; board: 4"
    result = simulated("showdown(a + board, b + board)", deck=deck, piles=two, deals=5000)
    win, tie, lose = (result.counts[result.rows_of(n)].sum() / 5000 for n in ("win", "tie", "lose"))
    assert summarise(result).win.value == win
    assert said(result)[:2] == (
        f"≈ {win + tie / 2:.1%}",
        f"equity · win {win:.1%} · tie {tie:.1%} · lose {lose:.1%}",
    )


@pytest.mark.parametrize("given", ["", "hearts >= 2"])
def test_the_trail_is_the_running_count_of_the_deals_themselves(given):
    options = {"deals": 150_001, "given": given}
    question = bind(request("aces >= 1", **options))
    hands = []
    while sum(map(len, hands)) < 150_001:
        hands.append(finish(deal_batch(question, 1, len(hands))).pile(0).cards.T)
    assert len(hands) > 2
    places = np.array(question.cards.places)[np.concatenate(hands)[:150_001]]
    is_ace = np.array([card.rank == 14 for card in STANDARD.cards])
    is_heart = np.array([card.suit == 3 for card in STANDARD.cards])
    kept = places[is_heart[places].sum(axis=1) >= (2 if given else 0)]
    running = np.cumsum(is_ace[kept].any(axis=1))
    for how in ({"threads": 1}, {"threads": 3}, {"gradual": True}):
        deals, yeses = simulated("aces >= 1", **options, **how).running_yeses
        assert deals[:5].tolist() == [1, 2, 3, 4, 5] and deals[-1] == len(kept)
        assert yeses.tolist() == running[deals - 1].tolist()


def test_the_settling_plot_holds_the_exact_line_and_the_last_share():
    for question, options in (
        ("aces == 4", {"deals": 1}),
        ("aces < 4", {"deals": 1000}),
        ("spades == 5", {"deals": 0}),
        ("aces == 5", {"deals": 100}),
        ("distinct(suit) == 1", {"deals": 1000, "method": "overhand"}),
    ):
        chart = charts.settling(solved(question, **options))
        styles = ["trace"] * bool(options["deals"]) + ["target"]
        assert [series.style for series in chart.series] == styles
        low, high = chart.y_range
        assert low < high and all(low <= series.values[-1] <= high for series in chart.series)
        assert chart.figures.count == (len(chart.x) if options["deals"] else 0)
    [line] = charts.settling(solved("spades == 5")).series
    assert line.values[0] == pytest.approx(100 * comb(13, 5) / comb(52, 5))


@pytest.mark.parametrize(
    ("question", "options", "chance", "key"),
    [
        ("heart", {"cards": 1}, 1 / 4, "Yes in 25 of every 100 hands"),
        ("aces < 2", {}, 1 - 108_336 / 2_598_960, "Yes in about 95.8 of every 100 hands"),
        ("royal flush", {}, 1 / 649_740, "Yes in about 1.5 of every 1,000,000 hands"),
        ("aces < 4", {}, 48 / 2_598_960, "No in about 18 of every 1,000,000 hands"),
        ("spades == 13", {"cards": 13}, 1 / comb(52, 13), "Yes in about 1.6 of every 1,000,000,"),
        ("reds == 26", {"cards": 26}, 1 / comb(52, 26), "Yes in about 20 of every 10¹⁶ hands"),
        ("aces == 5", {}, 0, "Yes in none of the possible hands"),
        ("aces < 5", {}, 1, "Yes in all of the possible hands"),
        ("aces == 5", {"deals": 9, "method": "overhand"}, 0, "Yes in none of the 9 simulated"),
    ],
)
def test_a_chance_as_squares(question, options, chance, key):
    picture = charts.pictogram(solved(question, **{"deals": 0} | options))
    assert picture.key.startswith(key) and len(picture.grids) <= 3
    assert picture.squares / 100 ** (picture.enlargements + 1) == pytest.approx(chance, 1e-9, 0)


def test_the_mean_of_fractions():
    values = [1, 2, 3, 2, 4, 6]
    ratios = Counter(Fraction(max(pair), min(pair)) for pair in combinations(values, 2))
    mean = sum(ratio * ways for ratio, ways in ratios.items()) / ratios.total()
    result = solved("max(value) / min(value)", deck=load_deck("2x3"), cards=2)
    assert summarise(result).value == pytest.approx(mean)


def test_a_mean_of_few_deals_is_given_no_margin():
    few, enough = (said(simulated("hcp", cards=13, deals=deals))[2] for deals in (29, 30))
    assert few == "simulated, from 29 deals" and enough.startswith("simulated, ± ")


def test_the_deals_are_reported_apart_from_the_count():
    result = solved("aces", deals=500)
    aces = np.repeat(result.numbers, result.counts)
    exact = stats.hypergeom(52, 4, 5)
    assert report.details(result)[0] == (
        f"Simulated: mean {aces.mean():.3f}, sd {aces.std():.3f}.   "
        f"Exact: mean {exact.mean():.3f}, sd {exact.std():.3f}."
    )
    assert charts.histogram(result, View.AT_LEAST).describe(1, 2).splitlines()[0] == (
        f"at least 1:  exact {exact.sf(0):.2%}, 1 in {1 / exact.sf(0):.3f} · "
        f"simulated {(aces >= 1).mean():.2%}"
    )
