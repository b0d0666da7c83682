import numpy as np
import pytest

from deckgui.audit import theory
from deckgui.core.jobs import finish
from deckgui.shuffles.methods import METHODS
from tests.support import KNOWN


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


@pytest.mark.parametrize(("size", "share"), [(52, "1 in 1.9 × 10⁵⁸"), (13, "69%"), (14, "5%")])
def test_the_reach_of_32_bit_seeds(size, share):
    words = theory.describe_reach(METHODS["c-glibc"], size)
    assert f"2³² seeds reach at most {share} of the {size}!" in words
