import time
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from deckgui import InputError
from deckgui.core import statistics, words
from deckgui.core.arrays import group_equal, group_rows, row_keys
from deckgui.core.jobs import Progress, in_parallel


@pytest.mark.parametrize("freedom", [1, 2, 9, 200, 2601, 10**6, 10**8])
@pytest.mark.parametrize("tail", [0.999, 0.6, 0.45, 0.01, 1e-9])
def test_chi_square_matches_scipy(freedom, tail):
    statistic = stats.chi2.isf(tail, freedom)
    assert statistics.chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-4)


@pytest.mark.parametrize(("count", "mean"), [(1, 1e-40), (3, 0.2), (10, 30), (0, 1)])
def test_poisson_matches_scipy(count, mean):
    expected = stats.poisson.sf(count - 1, mean)
    assert statistics.poisson_tail(count, mean) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize(("hits", "trials"), [(0, 50), (7, 50), (50, 50)])
def test_wilson_matches_scipy(hits, trials):
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    assert statistics.wilson_interval(hits, trials) == pytest.approx(tuple(expected))


def test_chances_are_never_rounded_to_certainty():
    assert words.percent(Fraction(1, 5)) == "20.00%"
    assert words.percent(Fraction(1, 10**400)) == "1.000 × 10⁻³⁹⁸%"
    assert words.percent(1 - Fraction(1, 10**40)) == ">99.9999%"
    assert words.one_in(Fraction(4, 635013559600)) == "1 in 158,753,389,900"


@pytest.mark.parametrize("text", ["100000", "100,000", "100 000", "1e5", "10^5", "0.1e6"])
def test_counts_as_people_write_them(text):
    assert words.read_count(text, "Deals") == 100_000


@pytest.mark.parametrize("text", ["", "1,00", "1.5", "-3", "many", "1e999", "²"])
def test_other_text_is_no_count(text):
    with pytest.raises(InputError, match="Deals must be a whole number"):
        words.read_count(text, "Deals")


def test_row_keys_survive_columns_too_wide_to_pack():
    columns = np.random.default_rng(1).choice([-(10**18), 0, 10**18], (5, 2000))
    keys = row_keys(columns, 2000).tolist()
    rows = list(map(tuple, columns.T.tolist()))
    assert len(set(keys)) == len(set(rows)) == len(set(zip(keys, rows, strict=True)))


def test_closing_a_parallel_run_stops_its_endless_tasks():
    ended = []

    def endless(task):
        try:
            while True:
                time.sleep(0.001)
                yield Progress(0)
        finally:
            ended.append(task)

    run = in_parallel(endless, range(100), threads=1)
    assert next(run) is None
    run.close()
    assert ended[0] == 0 and len(ended) <= 2


@pytest.mark.parametrize("rows", [0, 1, 5000])
@pytest.mark.parametrize(
    "values",
    [
        np.array([0, 3, 255], np.uint8),
        np.array([-128, 0, 127], np.int8),
        np.array([-(2**40), 7, 2**40]),
        np.array([2**51 - 1, 2**51 - 2, 0]),
        np.array([-(2**63), 2**63 - 1, 2**63 - 2]),
    ],
)
def test_equal_keys_are_grouped_in_the_order_that_they_came(values, rows):
    keys = np.random.default_rng(1).choice(values, rows)
    order, starts = group_equal(keys)
    assert order.tolist() == sorted(range(rows), key=keys.tolist().__getitem__)
    assert keys[order[starts]].tolist() == sorted(set(keys.tolist()))


def test_rows_too_wide_for_one_key_are_grouped_in_the_order_that_they_came():
    columns = np.random.default_rng(1).integers(2, size=(3, 5000)) << 40
    order, starts = group_rows(list(columns), 5000)
    groups = {}
    for at, row in enumerate(columns.T.tolist()):
        groups.setdefault(tuple(row), []).append(at)
    assert sorted(part.tolist() for part in np.split(order, starts[1:])) == sorted(groups.values())
