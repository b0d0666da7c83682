"""Trees, lists of outcomes and means, against every run of draws from small decks."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

import deckgui
from deckgui import load_deck
from deckgui.core.diagrams import Listing, Mark, Tree
from deckgui.odds.report.headlines import headline
from deckgui.odds.report.text import outcome_text
from deckgui.odds.report.working import explain
from deckgui.odds.report.working.explain import working_of
from tests.odds.reference import evaluator
from tests.odds.test_working import STANDARD, evaluate, result_of

SMALL = load_deck("2x3")


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    path = tmp_path_factory.mktemp("decks") / "bag.csv"
    path.write_text("name,count,cost\nRed,3,0.5\nBlue,2,2\n")
    return load_deck(path)


def diagram(kind, *asked, rows=None, **known):
    diagrams = working_of(result_of(*asked, **known), rows).diagrams
    return next((each for each in diagrams if isinstance(each, kind)), None)


def drawn(tree):
    ways = (" ".join(f"{b.chance} {b.kind}" for b in path.branches) for path in tree.paths)
    signs = {Mark.PLAIN: "", Mark.COUNTS: " ✓", Mark.RULED_OUT: " ✗"}
    return [way + signs[path.end.mark] for way, path in zip(ways, tree.paths, strict=True)]


def test_a_tree_with_and_without_replacement():
    assert drawn(diagram(Tree, "aces == 1", 2)) == [
        "4/52 ace 3/51 ace",
        "4/52 ace 48/51 not ace ✓",
        "48/52 not ace 4/51 ace ✓",
        "48/52 not ace 47/51 not ace",
    ]
    assert drawn(diagram(Tree, "aces", "hand: 2 with replacement", rows=(2, 3))) == [
        "4/52 ace 4/52 ace ✓",
        "4/52 ace 48/52 not ace",
        "48/52 not ace 4/52 ace",
        "48/52 not ace 48/52 not ace",
    ]


def test_a_draw_branches_only_on_what_matters_to_it():
    assert drawn(diagram(Tree, "king(card(1)) and heart(card(2))", 5))[::2] == [
        "1/52 K♥ 12/51 heart ✓",
        "3/52 king, not heart 13/51 heart ✓",
        "12/52 heart, not king 12/51 heart",
        "36/52 other 13/51 heart",
    ]
    by_rank = diagram(Tree, "max(rank) == A", 2)
    assert drawn(by_rank) == drawn(diagram(Tree, "aces >= 1", 2))


def test_a_tree_with_a_condition_known_cards_or_a_stopping_rule(bag):
    given = diagram(Tree, "aces == 2", 2, "aces >= 1")
    assert drawn(given)[-1].endswith("✗") and "(12/2652) / (396/2652) = 1/33" in given.caption
    held = diagram(Tree, "hearts == 4", 4, holding="AH KH", without="2C")
    assert held.stages == ("card 3", "card 4") and drawn(held)[0] == "11/49 heart 10/48 heart ✓"
    assert drawn(diagram(Tree, "size >= 2", "hand: until red", "", bag)) == [
        "3/5 Red",
        "2/5 Blue 3/4 Red ✓",
        "2/5 Blue 1/4 Blue 3/3 Red ✓",
    ]


@pytest.mark.parametrize(
    "asked",
    [
        ("aces == 2", 5),
        ("distinct(rank) == 1", 2),
        ("size == 2", "hand: until ace"),
        ("aces == 1", "hand: 2 redraw 1 times unless aces >= 1"),
    ],
)
def test_there_is_no_diagram_where_it_would_be_large_or_untrue(asked):
    assert working_of(result_of(*asked)).diagrams == ()


def test_copies_are_told_apart_in_a_list(bag):
    listing = diagram(Listing, "count(blue) == 2", 2, "count(blue) >= 1", bag)
    assert [(g.end.outcome, listing.share(g)) for g in listing.groups] == [
        ("yes", "1 of 7"),
        ("no", "6 of 7"),
        ("ruled out", "3"),
    ]
    assert listing.groups[0].cases == ("Blue₁ Blue₂",) and listing.caption.endswith(": 1/7.")


def is_of_kind(card, kind):
    """Read a branch's name, for a deck of suits × ranks."""
    if ", " in kind and " or " not in kind:
        return all(is_of_kind(card, part) for part in kind.split(", "))
    if kind.startswith("not "):
        return not is_of_kind(card, kind[4:])
    if kind.startswith("S"):
        return deckgui.write_card(card).strip() in kind
    words = {"black card": "suit 1", "red card": "suit 2"}.get(kind, kind).split()
    numbers = [int(word) for word in words if word.isdigit()]
    return kind == "any card" or getattr(card, words[0]) in numbers


QUESTIONS = [
    "count(suit == 1)",
    "count(rank == 2) >= 1",
    "count(rank == 1) == count(suit == 2)",
    "distinct(rank)",
    "distinct(suit) == 1",
    "max(rank)",
    "min(rank) == 2",
    "sum(rank)",
    "sum(rank) + 2 * count(suit == 1) - 3",
    "total",
    "total >= 7",
    "first(rank == 3) == 2",
]


def test_seeded_questions_against_every_run_of_draws():
    pick = random.Random(24).choice
    seen = Counter()
    for _ in range(70):
        question, size, replaces = pick(QUESTIONS), pick([2, 2, 3]), pick([False, True])
        given = pick(["", "", "count(suit == 2) >= 1"])
        result = result_of(question, f"hand: {size}{' with replacement' * replaces}", given, SMALL)
        ask, keep = evaluator(question), evaluator(given or "True")
        cards = SMALL.cards
        runs = product(cards, repeat=size) if replaces else permutations(cards, size)
        ends = {run: outcome_text(ask(run)) if keep(run) else "ruled out" for run in runs}
        row = pick(range(len(result)))
        wanted = outcome_text(result.outcome(row))
        for each in working_of(result, (row, row + 1)).diagrams:
            seen[type(each)] += 1
            (check_tree if isinstance(each, Tree) else check_listing)(each, ends, wanted)
        if not isinstance(result.outcome(0), bool):
            values = [ask(run) for run in ends if keep(run)]
            working = working_of(result)
            if working.formula:
                seen["linearity" in working.idea] += 1
                assert evaluate(working.formula) == Fraction(sum(values), len(values)), question
    assert min(seen[Tree], seen[Listing]) > 25 and min(seen[True], seen[False]) > 8, seen


def check_tree(tree, ends, wanted):
    for way, rows in tree.forks():
        runs = list(ends)
        for depth in range(len(way)):
            before, kind = runs, way[depth].kind
            rivals = {w[-1].kind for w, _ in tree.forks() if len(w) == depth + 1} - {"other"}
            if kind == "other":
                runs = [r for r in runs if not any(is_of_kind(r[depth], k) for k in rivals)]
            else:
                runs = [run for run in runs if is_of_kind(run[depth], kind)]
        assert Fraction(way[-1].chance) == Fraction(len(runs), len(before)), tree.text
        if (path := tree.paths[rows[0]]).branches == way:
            assert {ends[run] for run in runs} == {path.end.outcome}, tree.text
            assert Fraction(path.chance) == Fraction(len(runs), len(ends))
            assert (path.end.mark is Mark.COUNTS) == (path.end.outcome == wanted)
    assert sum(Fraction(path.chance) for path in tree.paths) == 1


def check_listing(listing, ends, wanted):
    form = tuple if "ordered" in listing.caption else frozenset
    expected = {form(deckgui.write_card(c).strip() for c in run): end for run, end in ends.items()}
    listed = [(form(case.split()), g.end.outcome) for g in listing.groups for case in g.cases]
    assert dict(listed) == expected and len(listed) == len(expected)
    assert [g.end.outcome for g in listing.groups if g.end.mark is Mark.COUNTS] == [wanted]


@pytest.mark.parametrize(
    ("asked", "formula", "mean"),
    [
        (("aces", 5), "5 × 4/52", "5/13"),
        (("hcp", 13), "13 × 40/52", "10"),
        (("hearts", "hand: 5 with AH KH"), "2 + 3 × 11/50", "133/50"),
        (("distinct(suit)", 2), "4 × (1 - C(39,2) / C(52,2))", "30/17"),
        (("count(colour != previous(colour))", 10), "9 × 1352/2652", "78/17"),
        (("size", "hand: until ace"), "1 + 48 × 1/5", "53/5"),
        (("hands(aces >= 1, players)", "players: 4 x 1"), "4 × 4/52", "4/13"),
        (("aces", 2, "aces >= 1"), "1 × 32/33 + 2 × 1/33", "34/33"),
    ],
)
def test_textbook_means(asked, formula, mean):
    result = result_of(*asked)
    working = working_of(result)
    assert (working.formula, evaluate(formula)) == (formula, Fraction(mean))
    assert working.equals.startswith(f"= {mean}")
    assert headline(result).basis == (f"exactly {mean}" if "/" in mean else "exact")


def test_a_column_of_decimals_is_added_up_as_it_is_written(bag):
    assert "the 5 cards add up to 5.5" in working_of(result_of("sum(cost)", 2, "", bag)).text
    assert "the 5 cards add up to 11" in working_of(result_of("sum(2 * cost)", 2, "", bag)).text


def test_linearity_is_withheld_unless_it_gives_the_exact_mean(monkeypatch):
    other = result_of("hearts", 5).question
    derive = explain.by_linearity
    monkeypatch.setattr(explain, "by_linearity", lambda _, tests: derive(other, tests))
    working = working_of(result_of("aces", 5))
    assert "linearity" not in working.idea and evaluate(working.formula) == Fraction(5, 13)


def test_python_has_the_mean_and_the_working():
    answer = deckgui.ask(STANDARD, "aces", 2, deals=0, working=True)
    assert answer.mean == Fraction(2, 13)
    assert "2 × 4/52 = 2/13 ≈ 0.154" in answer.working and "3/51 ace" in answer.working
    assert deckgui.ask(STANDARD, "aces == 1", 2, deals=0).mean is None
    assert deckgui.ask(STANDARD, "aces", 2, deals=100, method="riffle").mean is None
