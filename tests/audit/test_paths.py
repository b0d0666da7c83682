"""The paths of a shuffle, followed one by one as their caption says."""

from itertools import product

import pytest

from deckgui.audit import theory
from deckgui.audit.lab.experiment import Experiment
from deckgui.audit.lab.paths import shuffle_paths
from deckgui.core.jobs import finish
from deckgui.shuffles.methods import METHODS


def paths(method, size=3, passes=1):
    return shuffle_paths(Experiment(METHODS[method], passes, size, 1, "1"))


def orders_by_path(listing):
    return {case: group.end.outcome for group in listing.groups for case in group.cases}


def swapped(places, partners):
    cards = list("ABC")
    for one, other in zip(places, partners, strict=True):
        cards[one - 1], cards[other - 1] = cards[other - 1], cards[one - 1]
    return "".join(cards)


def test_the_27_paths_of_the_naive_swap_and_the_6_of_fisher_yates():
    naive, fair = paths("naive-swap"), paths("fair")
    every = product((1, 2, 3), repeat=3)
    assert orders_by_path(naive) == {"{} {} {}".format(*p): swapped((1, 2, 3), p) for p in every}
    assert [len(group.cases) for group in naive.groups] == [4, 5, 5, 5, 4, 4]
    assert "27 cannot be shared equally among 6" in naive.caption
    assert "2 3 1 swaps place 1 with 2, then 2 with 3, then 3 with 1." in naive.caption
    every = product((1, 2, 3), (1, 2))
    assert orders_by_path(fair) == {"{} {}".format(*p): swapped((3, 2), p) for p in every}
    assert "so it is fair" in fair.caption


def test_two_riffles():
    def riffled(cards, path):
        cut = path.count("t")
        packets = {"t": list(cards[:cut]), "b": list(cards[cut:])}
        return "".join(packets[side].pop(0) for side in path)

    once = ["".join(path) for path in product("tb", repeat=3)]
    expected = {f"{a}, {b}": riffled(riffled("ABC", a), b) for a in once for b in once}
    assert orders_by_path(paths("riffle", passes=2)) == expected


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_each_methods_paths_are_distinct_and_match_its_bars(size):
    for name, method in METHODS.items():
        if listing := paths(name, size):
            (ways,) = finish(theory.order_ways(method, 1, size))
            assert [len(group.cases) for group in listing.groups] == ways
            assert len(orders_by_path(listing)) == sum(ways), name


def test_paths_that_are_many_or_not_equally_likely_are_not_listed():
    assert paths("naive-swap", 5) is paths("modulo-byte") is paths("none") is None
    assert paths("riffle", passes=1000) is None
