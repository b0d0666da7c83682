"""`choose(k, pile)`, against every order of a small deck."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise, permutations

import pytest

from deckgui import InputError, ask, load_deck

SMALL = load_deck("2x4")
CARDS = [(card.rank, card.suit) for card in SMALL]


def total(cards):
    return sum(rank for rank, _ in cards)


def sets(size, cards):
    return list(combinations(cards, size))


def until_five(order):
    return next(n for n in range(2, 7) if any(total(s) == 5 for s in sets(2, order[:n])))


def to_a_four(order):
    return order[: next(at for at, (rank, _) in enumerate(order, 1) if rank == 4)]


# Each has piles, a question, how many cards it reads, and its answer for an order of those.
CASES = [
    (
        "4",
        "any(sum(rank) == 5, choose(2, hand))",
        4,
        lambda c: any(total(s) == 5 for s in sets(2, c)),
    ),
    ("4", "all(sum(rank) > 5, choose(3))", 4, lambda c: all(total(s) > 5 for s in sets(3, c))),
    (
        "4",
        "count(distinct(suit) == 1, choose(2))",
        4,
        lambda c: sum(a[1] == b[1] for a, b in sets(2, c)),
    ),
    (
        "4",
        "lowest(mean(rank), choose(3, hand))",
        4,
        lambda c: min(Fraction(total(s), 3) for s in sets(3, c)),
    ),
    (
        "a: 3; b: 2",
        "hands(sum(rank) == 5, choose(2, a + b))",
        5,
        lambda c: sum(total(s) == 5 for s in sets(2, c)),
    ),
    (
        "a: 3; b: 2",
        "highest(sum(rank), choose(2, a) + choose(1, b))",
        5,
        lambda c: max(total((*s, one)) for s in sets(2, c[:3]) for one in c[3:]),
    ),
    (
        "a: 3; b: 1",
        "count(sum(rank) > 2 * sum(rank, b), choose(2, a + b))",
        4,
        lambda c: sum(total(s) > 2 * c[3][0] for s in sets(2, c)),
    ),
    (
        "p: 2 x 2",
        "count(rank > 2, choose(1, p))",
        4,
        lambda c: sum(rank > 2 for rank, _ in c),
    ),
    (
        "4",
        "any(count(rank > previous(rank)) == 2, choose(3))",
        4,
        lambda c: any(all(a[0] < b[0] for a, b in pairwise(s)) for s in sets(3, c)),
    ),
    (
        "3",
        "any(sum(rank) == rank(card(1, hand)) + 2, choose(2))",
        3,
        lambda c: any(total(s) == c[0][0] + 2 for s in sets(2, c)),
    ),
    ("until any(sum(rank) == 5, choose(2, hand))", "size", 5, until_five),
    (
        "until rank == 4",
        "all(sum(rank) >= 4, choose(2))",
        6,
        lambda c: all(total(s) >= 4 for s in sets(2, to_a_four((*c, (4, 1))))),
    ),
]


@pytest.mark.parametrize(("piles", "question", "cards", "answer_for"), CASES)
def test_both_engines_agree_with_brute_force(piles, question, cards, answer_for):
    counts = Counter(map(answer_for, permutations(CARDS, cards)))
    found = ask(SMALL, question, piles=piles, deals=2000, seed=1)
    assert found.exact == {each: Fraction(n, counts.total()) for each, n in counts.items()}
    assert found.p_value > 1e-4


def test_fifteens_of_a_whole_deck_are_exact_and_read_in_no_order():
    question = "any(sum(rank) == 15, choose(2, hand))"
    assert ask(load_deck(), question, 4, deals=0).exact[True] == Fraction(100056, 270725)
    held = ask(load_deck(), question, 8, holding="7H 8H", deals=0)
    assert held.exact == {True: 1} and "including 7♥ and 8♥" in held.reading


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("any(suited, choose(7, hand))", "77,520 sets of cards, and at most 1,500"),
        ("any(suited, choose(2) + choose(2))", "at most 1,500"),
        (f"any({' + '.join(['aces'] * 30)} > 1, choose(3))", "too much to ask of each of 1,140"),
        ("any(any(suited, choose(3, hand)), choose(3))", "too much to ask of each of 1,299,600"),
        ("any(suited, choose(21, hand))", "cannot be chosen from the hand, of 20"),
        ("any(suited, choose(0, hand))", "1 card or more"),
        ("sum(rank, choose(2, hand))", "a group of 190 sets"),
        ("choose(2, hand)", "ask something of it"),
    ],
)
def test_what_cannot_be_listed_or_asked_is_refused(question, message):
    with pytest.raises(InputError, match=message):
        ask(load_deck(), question, 20)


def test_english_chooses_and_asks_what_the_cards_are_worth():
    with pytest.raises(InputError) as refusal:
        ask(load_deck(), "some two cards add up to 15", 4)
    assert "any(sum(rank) == 15, choose(2))" in refusal.value.readings
    said = ask(load_deck(), "the ranks of some two cards add up to 15", 4, deals=0)
    assert said.exact[True] == Fraction(100056, 270725)
