import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from deckgui import InputError, load_deck
from deckgui.odds.answers.result import NoExact, Result
from deckgui.odds.engine.simulate.tally import Tally
from deckgui.odds.report.two_way import two_way
from deckgui.odds.report.working.explain import working_of
from tests.odds.test_working import evaluate, result_of


def test_cells_and_margins_match_brute_force():
    deck = load_deck("3x4")
    hands = list(combinations(deck, 3))
    pairs = Counter((max(c.rank for c in h), sum(c.suit == 1 for c in h)) for h in hands)
    grid = two_way(result_of("max(rank), count(suit == 1)", 3, deck=deck)).table.grid
    ranks, counts = (sorted({pair[side] for pair in pairs}) for side in (0, 1))
    cells = np.array([[pairs[rank, count] for count in counts] for rank in ranks]) / len(hands)
    cells = np.vstack([cells, cells.sum(axis=0)])
    rows = [grid.row(at) for at in range(grid.count)]
    assert [row[0] for row in rows] == [*map(str, ranks), "Total"]
    assert [column.heading for column in grid.columns[1:]] == [*map(str, counts), "Total"]
    assert np.allclose([row[1:] for row in rows], np.c_[cells, cells.sum(axis=1)])


@pytest.mark.parametrize(
    ("asked", "independent", "words"),
    [
        (("rank, suit", 1), True, "every cell"),
        (("aces(a), aces(b)", "a: 2 with replacement; b: 2 with replacement"), True, "every cell"),
        (("aces, size", 5), True, "never varies"),
        (("red, heart", 1), False, "(yes, yes), P(both) = 1/4, but the product"),
        # Their covariance is 0.
        (("aces, hearts", 5), False, "P(both)"),
    ],
)
def test_independence_is_decided_exactly(asked, independent, words):
    verdict = two_way(result_of(*asked)).verdict
    assert verdict.independent is independent
    assert words in verdict.evidence


def test_a_dependence_too_slight_for_four_digits_is_still_found():
    deck = load_deck(copies=190)
    verdict = two_way(result_of("red(card(1)), ace(card(2)) or KS(card(2))", 2, deck=deck)).verdict
    assert verdict.independent is False and "differs in a later digit" in verdict.evidence


def simulated(question, cards, deals):
    result = result_of(question, cards, deals=deals)
    order = np.argsort(result.keys)
    tally = Tally(dealt=deals, keys=result.keys[order], counts=result.counts[order])
    return result, two_way(Result(result.question, tally, NoExact.TOO_COSTLY)).verdict


def test_deals_alone_get_a_test_and_say_so():
    result, verdict = simulated("rank, suit", 1, 20_000)
    test = stats.chi2_contingency(result.counts.reshape(13, 4))
    assert f"χ² = {test.statistic:.1f} on {test.dof} df" in verdict.evidence
    assert (verdict.finding, verdict.independent) == ("No sign of dependence", None)
    assert verdict.evidence.startswith("Simulated only")
    assert simulated("hcp, aces", 13, 2000)[1].finding == "Not independent"
    assert simulated("hcp, aces", 13, 10)[1].finding == "Too few deals to tell"


def test_the_command_prints_the_table_and_the_working(cli):
    def run(*words):
        code, out, err = cli("odds", *words, "--deals", "0")
        assert code == 0, err
        return out

    text = run("red, face", "--cards", "1")
    assert "Total  76.92%  23.08%    100%\nIndependent." in text
    assert json.loads(run("red, face", "--cards", "1", "--json"))["independent"] is True
    assert "C(" not in run("aces == 2", "--cards", "5")
    assert "C(4,2)   2 of the 4 aces" in run("aces == 2", "--cards", "5", "--working")
    printed = json.loads(run("aces >= 2", "--cards", "5", "--json"))
    assert evaluate(printed["working"]) * printed["total"] == printed["rows"][1]["ways"]
    assert json.loads(run("hcp > 9", "--cards", "13", "--json"))["working"] is None


def test_the_working_is_of_the_cell_that_the_verdict_names():
    result = result_of("heart(card(1)), heart(card(2))", 2)
    working = working_of(result)
    assert "for (yes, yes), P(both) = 1/17" in two_way(result).verdict.evidence
    assert working.about == "For the outcome yes, yes:" and "= 1/17" in working.equals


def test_asking_for_independence_says_what_to_write():
    with pytest.raises(InputError, match=r"with a comma: aces > 0, hearts$"):
        result_of("independent(aces > 0, hearts)", 2)
