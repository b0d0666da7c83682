from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations, product

import numpy as np
import pytest

from deckgui.audit import partial_tests, verdict
from deckgui.audit.deals import tell_copies_apart
from deckgui.audit.lab.verdicts import audit_exhibit
from deckgui.core.jobs import finish
from tests.audit.logs import FAULTS, deals_of, fair_log, make_log


def judge(orders, size=52, **deck):
    return finish(verdict.audit_deals(deals_of(orders, size, **deck)))


def failed(audit):
    return {test.name for test in audit.tests if test.p_value < verdict.THRESHOLD}


def assert_moments(values, moments):
    values = np.array(list(values), float)
    seen = values.mean(), values.var(), ((values - values.mean()) ** 3).mean()
    assert seen == pytest.approx((moments.mean, moments.variance, moments.third), abs=1e-9)


@pytest.mark.parametrize("shown", [2, 3, 5])
def test_one_deal_s_moments_are_exact(shown):
    deals = np.array(list(permutations(range(6), shown)))
    assert_moments((deals == range(shown)).sum(axis=1), partial_tests.matches_moments(6, shown))
    assert_moments((np.diff(deals) == 1).sum(axis=1), partial_tests.matches_moments(6, shown - 1))
    assert_moments((deals < shown).sum(axis=1), partial_tests.shared_moments(6, shown))
    pairs = (sum(a == b for a, b in combinations(["aaabbc"[c] for c in deal], 2)) for deal in deals)
    assert_moments(pairs, partial_tests.pairs_alike_moments([3, 2, 1], shown))


def test_the_moments_over_all_pairs_of_deals_are_exact(monkeypatch):
    totals = {}

    def record(total, moments):
        totals.setdefault(moments, []).append(total)
        return 1

    monkeypatch.setattr(partial_tests, "upper_tail", record)
    for log in product(permutations(range(3), 2), repeat=3):
        evidence = partial_tests.PartialTally(deals_of(np.array(log), 3), is_sorted=False)
        evidence.add(np.array(log).T)
        evidence.findings()
    assert len(totals) == 2
    for moments, values in totals.items():
        assert_moments(values, moments)


def test_copies_are_told_apart_evenly():
    kinds = np.array([0, 1, 0, 0])
    apart = tell_copies_apart(np.tile([0, 1, 0], (6000, 1)), kinds, np.random.default_rng(1))
    counts = Counter(map(tuple, apart.tolist()))
    assert set(counts) == {(a, 1, b) for a, b in permutations([0, 2, 3], 2)}
    assert all(880 < count < 1120 for count in counts.values())


@pytest.mark.parametrize("deck", [{"suits": 4}, {"copies": 4}])
def test_fair_hands_are_seldom_called_biased(deck):
    """The full study is tests/bench/audit_study.py."""
    numbers = np.random.default_rng(1)
    verdicts = [judge(fair_log(52, 60, numbers)[:, :7], **deck).verdict for _ in range(200)]
    assert verdicts.count("no bias found") >= 198


def test_a_favoured_card_shows_and_gets_no_name():
    hands = fair_log(52, 4000, np.random.default_rng(1))[:, :7]
    audit = judge(np.concatenate([hands[:400], hands[400:][(hands[400:] == 5).any(axis=1)][:80]]))
    assert "cards dealt" in failed(audit) and audit.likely is None
    assert (audit.size, audit.shown, audit.matrix.shape) == (52, 7, (52, 7))


def test_hands_that_are_smoothed_show_in_their_pairs():
    """The better balanced of two hands is dealt, and each card still comes as often as is fair."""
    hands = fair_log(40, 1000, np.random.default_rng(1))[:, :7].reshape(500, 2, 7)
    balance = abs((hands % 2).sum(axis=2) - 3.5)
    audit = judge(hands[range(500), balance.argmin(axis=1)], 40, copies=20)
    assert failed(audit) == {"pairs of copies"}


def test_sorted_hands_are_judged_by_what_they_hold():
    orders = fair_log(52, 300, np.random.default_rng(1))
    opening = judge(np.sort(orders[:, :7]), suits=4)
    assert opening.verdict == "no bias found" and "printed sorted" in opening.notes[0]
    bridge = deals_of(np.sort(orders.reshape(300, 4, 13)).reshape(300, 52))
    assert finish(verdict.audit_deals(replace(bridge, hands=(13,) * 4))).verdict == "no bias found"
    assert judge(np.sort(orders[orders[:, 0] < 13, :3])).verdict == "biased"


def test_plain_faults_are_named_from_the_first_cards():
    shuffle, options, _ = FAULTS["coarse clock"]
    assert judge(make_log(shuffle, 200, 1, **options)[:, :7]).likely == "reseeded"
    assert judge(np.tile(np.arange(7), (60, 1))).likely == "none"
    stuck = np.insert(fair_log(51, 60, np.random.default_rng(1))[:, :6] + 1, 0, 0, axis=1)
    assert judge(stuck).likely == "stuck-card"


@pytest.mark.parametrize(("size", "cells"), [(52, (52, 7)), (250, (84, 3))])
def test_the_map_has_only_the_places_dealt(size, cells):
    audit = judge(fair_log(size, 3000, np.random.default_rng(1))[:, :7], size)
    plot = finish(audit_exhibit(audit, "log")).plot
    assert [grid.shape for _, grid in plot.grids] == [cells, cells]
    assert [grid.mean() for _, grid in plot.grids] == pytest.approx([1, 1], abs=0.02)
    assert plot.figures.row(cells[1] - 1)[1] == "7"
