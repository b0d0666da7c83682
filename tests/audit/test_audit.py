import ctypes
import platform
from itertools import permutations

import numpy as np
import pytest

from deckgui.audit import scores, verdict
from deckgui.core.jobs import at_once, finish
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
    monkeypatch.setattr(verdict, "diagnose", lambda *_, **__: at_once(lambda: None))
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
    monkeypatch.setattr(verdict, "diagnose", lambda *_, **__: at_once(lambda: None))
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
