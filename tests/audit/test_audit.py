import ctypes
import platform
import random
from itertools import permutations

import numpy as np
import pytest

from deckgui.audit import scores, theory, verdict
from deckgui.audit.lab.distances import distance_curve
from deckgui.audit.lab.experiment import Experiment
from deckgui.audit.lab.landings import exact_landing_map, landing_map
from deckgui.audit.lab.orders import order_bars
from deckgui.core.jobs import at_once, finish
from deckgui.marking.identify import identify_order
from deckgui.shuffles.methods import METHODS
from tests.audit.logs import (
    FAULTS,
    STARTS,
    UNKNOWN_FAULTS,
    all_but_last,
    always_even,
    deals_of,
    fair,
    fair_log,
    make_log,
    naive_swap,
    seeded_in_the_loop,
)
from tests.support import KNOWN, VECTORS


def judge(orders, **deck):
    return finish(verdict.audit_deals(deals_of(orders, **deck)))


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_caught_and_named(fault):
    shuffle, options, name = FAULTS[fault]
    audit = judge(make_log(shuffle, 2000, 1, **options))
    assert (audit.verdict, audit.likely) == ("biased", name)


@pytest.mark.parametrize(("size", "count"), [(3, 50), (3, 2000), (10, 50), (52, 50)])
def test_fair_logs_are_seldom_called_biased(size, count, monkeypatch):
    """The full study is tests/bench/audit_study.py."""
    monkeypatch.setattr(verdict, "find_suspect", lambda *_, **__: at_once(lambda: None))
    numbers = np.random.default_rng(size + count)
    verdicts = [judge(fair_log(size, count, numbers)).verdict for _ in range(400)]
    assert verdicts.count("no bias found") >= 396


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="glibc's qsort is a merge sort")
def test_a_random_comparator_in_the_real_qsort():
    def qsort(cards, chance):
        comparator = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
        array, coin = (ctypes.c_int * 52)(*cards), comparator(lambda a, b: chance.choice((-1, 1)))
        ctypes.CDLL("libc.so.6").qsort(array, ctypes.c_size_t(52), ctypes.c_size_t(4), coin)
        cards[:] = array

    assert judge(make_log(qsort, 2000, 1)).likely == "random-sort"


def test_too_little_data_is_called_so_unless_it_speaks_for_itself():
    orders = fair_log(52, 10, np.random.default_rng(1))
    assert [judge(orders[:count]).verdict for count in (1, 2, 10)] == ["too few"] * 3
    assert judge(orders[[0] * 10]).likely == "reseeded"


def test_no_bias_found_claims_no_proof():
    audit = judge(fair_log(52, 3000, np.random.default_rng(2)))
    assert (audit.verdict, audit.likely) == ("no bias found", None)
    assert "no proof" in audit.explanation


@pytest.mark.parametrize("shuffle", UNKNOWN_FAULTS)
def test_an_unknown_fault_gets_no_name(shuffle):
    audit = judge(make_log(shuffle, 400, 1, size=16))
    assert (audit.verdict, audit.likely) == ("biased", None)


def test_parity_alone_shows_a_loop_that_always_swaps(monkeypatch):
    monkeypatch.setattr(verdict, "find_suspect", lambda *_, **__: at_once(lambda: None))
    audit = judge(make_log(always_even, 60, 1, size=20))
    failed = {test.name.split(",")[0] for test in audit.tests if test.p_value < verdict.THRESHOLD}
    assert failed == {"parity"} and "0.0% of orders" in audit.explanation


def test_seeding_inside_the_loop_is_not_called_overhand():
    assert judge(make_log(seeded_in_the_loop, 500, 1, size=36)).likely == "reseeded"


@pytest.mark.parametrize(
    ("fault", "start", "first_cards"),
    [
        ("naive swap", "hearts first, aces low", "38, 26, 27 … 50"),
        ("seven riffles", "rank by rank", "0, 13, 26 … 51"),
        ("byte modulo n", "aces low", "12, 0, 1 … 50"),
    ],
)
def test_a_fault_is_named_from_another_new_deck(fault, start, first_cards):
    shuffle, _, name = FAULTS[fault]
    audit = judge(np.array(STARTS[start])[make_log(shuffle, 2000, 1)], suits=4)
    assert audit.likely == name and f"a new deck that runs {first_cards}" in audit.explanation


def test_the_naive_swap_of_three_cards_is_named():
    assert judge(make_log(naive_swap, 6000, 1, size=3), suits=1).likely == "naive-swap"


def test_no_shuffle_is_told_from_one_seed_in_any_new_deck():
    assert judge(np.array([STARTS["rank by rank, aces low"]] * 9), suits=4).likely == "none"


def test_one_seed_s_order_of_a_tiny_deck_is_not_taken_for_a_faro():
    names = [judge(np.array([order] * 60), suits=1).likely for order in permutations(range(4))]
    assert names[0] == "none" and set(names[1:]) == {"reseeded", None}
    woven = np.arange(52).reshape(2, 26).T.ravel()
    assert judge(np.array([woven] * 60)).likely == "faro-out"


def test_one_order_is_not_said_to_repeat():
    assert "this 1 order of 52 cards.\nOne shuffle" in judge(np.arange(52)[None]).explanation


def test_a_shoe_is_judged_by_its_cards_and_not_by_their_copies():
    assert judge(make_log(fair, 200, 1, size=16, clock_ticks=3), copies=2).likely == "reseeded"
    assert judge(make_log(all_but_last, 200, 1, size=16), copies=2).likely == "stuck-card"


@pytest.mark.parametrize("size", [2, 3, 4, 6])
def test_the_moments_are_exact(size):
    orders = np.array(list(permutations(range(size)))).T
    each = np.array([scores.score_totals(orders[:, [at]]) for at in range(orders.shape[1])])
    for values, moments in zip(each.T, scores.fair_moments(size), strict=True):
        seen = values.mean(), values.var(), ((values - values.mean()) ** 3).mean()
        assert seen == pytest.approx((moments.mean, moments.variance, moments.third), abs=1e-9)


def test_bayer_and_diaconis():
    distances = finish(theory.riffle_distances(52, 14))
    assert distances.tolist() == pytest.approx(
        list(KNOWN["riffle_distance_52"].values()), abs=1e-10
    )


@pytest.mark.parametrize("size", [3, 4])
def test_the_naive_swap_s_orders(size):
    (ways,) = finish(theory.order_ways(METHODS["naive-swap"], 1, size))
    assert ways == list(KNOWN[f"naive_swap_orders_{size}"].values())


def test_the_naive_swap_s_matrix():
    matrix = finish(theory.exact_matrix(METHODS["c-glibc"], 1, 52))
    for extreme, value in (("min", matrix.min()), ("max", matrix.max())):
        known = KNOWN["naive_swap_matrix_52"][extreme]
        cells = [matrix[cell["card"], cell["position"]] for cell in known["cells"]]
        assert [value, *cells] == pytest.approx([known["probability"]] * (len(cells) + 1))


@pytest.mark.parametrize("name", ["riffle", "naive-swap", "r", "cpp-gcc", "cpp-clang"])
def test_formulas_agree_with_trying_every_draw(name):
    ways = finish(theory.order_ways(METHODS[name], 3, 5))[-1]
    matrix = np.zeros((5, 5))
    for order, count in zip(theory.all_orders(5), ways, strict=True):
        matrix[order, range(5)] += count / sum(ways)
    assert finish(theory.exact_matrix(METHODS[name], 3, 5)) == pytest.approx(matrix)
    distance = finish(theory.exact_distances(METHODS[name], 3, 5))[-1]
    assert distance == pytest.approx(theory.distance_from_fair(ways))


def test_the_heat_map_settles_on_the_exact_one_and_on_a_plain_loop():
    trial = Experiment(METHODS["naive-swap"], 1, 6, 200_000, "1")
    (_, dealt), (_, control) = finish(landing_map(trial)).plot.grids
    assert dealt == pytest.approx(finish(exact_landing_map(trial)).plot.grids[0][1], abs=0.02)
    assert control == pytest.approx(np.ones((6, 6)), abs=0.02)
    assert dealt == pytest.approx(6 * judge(make_log(naive_swap, 40_000, 1, 6)).matrix, abs=0.05)


def test_a_bound_is_labelled_and_lies_below_the_truth(monkeypatch):
    trial = Experiment(METHODS["riffle"], 1, 52, 10_000, "1")
    (truth,) = finish(distance_curve(trial)).plot.series
    monkeypatch.setattr(theory, "exact_distances", lambda *_: at_once(lambda: None))
    (bound,) = finish(distance_curve(trial)).plot.series
    assert (truth.name, bound.name) == ("exact", "lower bound")
    assert (bound.values <= truth.values).all() and bound.values[6] > 0.25


@pytest.mark.parametrize(("size", "share"), [(52, "1 in 1.9 × 10⁵⁸"), (13, "69%"), (14, "5%")])
def test_the_reach_of_32_bit_seeds(size, share):
    words = theory.describe_reach(METHODS["c-glibc"], size)
    assert f"2³² seeds reach at most {share} of the {size}!" in words


def test_identify_names_each_runtime_or_the_nearest():
    new = [str(card) for card in range(52)]
    for vector in (v for v in VECTORS if (v["seed"], v["size"]) == (2019, 52)):
        order = [str(card) for card in vector["order"]]
        assert finish(identify_order(order, new, 2019)).matches == (vector["method"],)
        order[9], order[30] = order[30], order[9]
        near = finish(identify_order(order, new, 2019))
        assert (near.matches, near.nearest, near.first_difference) == ((), vector["method"], 10)


@pytest.mark.parametrize(
    ("size", "shown", "is_doubted"), [(52, 1, True), (52, 3, False), (4, 4, True), (8, 8, False)]
)
def test_a_match_that_chance_could_give_says_so(size, shown, is_doubted):
    new = [str(card) for card in range(size)]
    order = list(new)
    random.Random(7).shuffle(order)
    found = finish(identify_order(order[:shown], new, 7))
    assert "python" in found.matches and ("by chance" in found.explanation) == is_doubted


def test_identify_notices_a_new_deck_in_another_order():
    cards = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
    ascending = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
    random.Random(5).shuffle(cards)
    found = finish(identify_order(cards, ascending, 5))
    assert found.matches == ()
    assert "python does give it if the new deck runs AS, 2S, 3S … KC" in found.explanation
    assert "no closer than chance" in finish(identify_order(cards, ascending, 6)).explanation


def test_a_fair_method_is_said_to_be_fair_in_words():
    trial = Experiment(METHODS["fair"], 1, 3, 100, "1")
    assert "equally likely" in finish(exact_landing_map(trial)).text
    assert "So does this one" in finish(order_bars(trial)).text
    assert "fair from its first pass" in finish(distance_curve(trial)).text
