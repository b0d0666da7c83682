"""Blank cells, jokers, trumps and places of no card, against every hand listed one by one."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from deckgui import Deck, ask
from deckgui.core.cards import JOKER, PlayingCard, TarotCard
from tests.odds.language.test_meanings import custom
from tests.odds.whole_deals import longest_run

POWERS = custom("name,count,power,kind\nFlat,3,,\nWall,1,0,rock\nHeron,2,1,bird\nEel,1,3,fish")
JOKERS = Deck((*map(PlayingCard, (102, 202, 303, 413, 114)), JOKER, JOKER, JOKER))
TAROT = Deck(tuple(map(TarotCard, (101, 113, 114, 214, 513, 514, 501, 500))))


def cells(hand, heading="power"):
    return [card.attributes[heading] for card in hand if card.attributes[heading] != ""]


def ranks(hand):
    return [card.rank for card in hand if card.rank]


def suited(hand):
    return [card.rank for card in hand if card.suit < 5]


def apart(hand):
    return [card.rank + 50 * (card.suit == 5) for card in hand if card.rank]


def low(hand):
    return [1 if rank == 14 else rank for rank in ranks(hand)]


def place(hand, rank):
    return next((at for at, card in enumerate(hand, 1) if card.rank == rank), None)


def sizes(values):
    return sorted(Counter(values).values(), reverse=True)


@pytest.mark.parametrize(
    ("deck", "question", "truth"),
    [
        (POWERS, "count(power <= 1)", lambda h: sum(p <= 1 for p in cells(h))),
        (POWERS, "count(power == 0)", lambda h: cells(h).count(0)),
        (POWERS, "count(power != 1)", lambda h: sum(p != 1 for p in cells(h))),
        (POWERS, "count(not power == 1)", lambda h: 3 - cells(h).count(1)),
        (POWERS, "count(power % 2 == 0)", lambda h: cells(h).count(0)),
        (POWERS, "count(power + 1 < 3)", lambda h: sum(p < 2 for p in cells(h))),
        (POWERS, "sum(power)", lambda h: sum(cells(h))),
        (POWERS, "sum(power + 1)", lambda h: sum(cells(h)) + 3),
        (POWERS, "sum(power) <= 1", lambda h: sum(cells(h)) <= 1),
        (POWERS, "min(power)", lambda h: min(cells(h), default=0)),
        (POWERS, "min(power) <= 1", lambda h: min(cells(h), default=9) <= 1),
        (POWERS, "max(power) < 3", lambda h: max(cells(h), default=9) < 3),
        (
            POWERS,
            "mean(power + 1)",
            lambda h: Fraction(sum(p + 1 for p in cells(h)), len(cells(h)) or 1),
        ),
        (POWERS, "mean(power) < 1", lambda h: sum(cells(h)) < len(cells(h))),
        (POWERS, "distinct(power)", lambda h: len(set(cells(h)))),
        (POWERS, "alike(kind)", lambda h: max(sizes(cells(h, "kind")), default=0)),
        (POWERS, "pattern(kind)", lambda h: "-".join(map(str, sizes(cells(h, "kind")))) or "0"),
        (POWERS, "run(power)", lambda h: longest_run(cells(h))),
        (POWERS, 'count(kind != "bird")', lambda h: 3 - cells(h, "kind").count("bird")),
        (POWERS, "power(card(2)) < 3", lambda h: cells(h[1:2]) in ([0], [1])),
        (
            POWERS,
            "distinct(if(bird or fish, name))",
            lambda h: len({c.name for c in h} & {"Heron", "Eel"}),
        ),
        (
            POWERS,
            "count(power > previous(power))",
            lambda h: sum(len(p := cells(h[at : at + 2])) == 2 and p[0] < p[1] for at in (0, 1)),
        ),
        (JOKERS, "count(rank <= 9)", lambda h: sum(r <= 9 for r in ranks(h))),
        (JOKERS, "count(rank == 0)", lambda h: 3 - len(ranks(h))),
        (JOKERS, "count(rank != 2)", lambda h: 3 - ranks(h).count(2)),
        (JOKERS, "count(rank % 2 == 0)", lambda h: sum(r % 2 == 0 for r in ranks(h))),
        (JOKERS, "count(pips < 3)", lambda h: sum(r < 3 for r in low(h))),
        (JOKERS, "min(rank) <= 3", lambda h: min(ranks(h), default=9) <= 3),
        (JOKERS, "max(rank) < K", lambda h: max(ranks(h), default=14) < 13),
        (JOKERS, "alike(rank) >= 2", lambda h: ranks(h).count(2) == 2),
        (JOKERS, "distinct(suit)", lambda h: len({c.suit for c in h if c.suit})),
        (JOKERS, "distinct(colour)", lambda h: len({c.suit in (2, 3) for c in h if c.suit})),
        (JOKERS, "count(rank == 1)", lambda h: low(h).count(1)),
        (JOKERS, "count(rank between 1 and 2)", lambda h: sum(r <= 2 for r in low(h))),
        (JOKERS, "count(rank between A and 3)", lambda h: sum(r <= 3 for r in low(h))),
        (JOKERS, "count(rank in (1, K))", lambda h: sum(r in (1, 13) for r in low(h))),
        (JOKERS, "min(rank) == 1", lambda h: 1 in low(h)),
        (JOKERS, "count(rank <= 3)", lambda h: sum(r <= 3 for r in ranks(h))),
        (JOKERS, "first(ace) <= 2", lambda h: place(h, 14) in (1, 2)),
        (JOKERS, "not first(ace) < 3", lambda h: place(h, 14) not in (1, 2)),
        (JOKERS, "first(ace) + 1 <= 3", lambda h: place(h, 14) in (1, 2)),
        (JOKERS, "first(ace) + first(king) <= 3", lambda h: set(ranks(h[:2])) == {13, 14}),
        (JOKERS, "first(ace) == 0", lambda h: not place(h, 14)),
        (JOKERS, "first(ace) < 1", lambda h: not place(h, 14)),
        (JOKERS, "first(ace) != 2", lambda h: place(h, 14) != 2),
        (JOKERS, "first(ace)", lambda h: place(h, 14) or 0),
        (JOKERS, "min(first(ace), first(king)) <= 2", lambda h: bool({13, 14} & set(ranks(h[:2])))),
        (JOKERS, "max(first(ace), first(king)) <= 2", lambda h: set(ranks(h[:2])) == {13, 14}),
        (TAROT, "alike(rank)", lambda h: sizes(apart(h))[0]),
        (TAROT, "run(rank)", lambda h: longest_run(apart(h))),
        (TAROT, "rank(card(1)) == rank(card(2))", lambda h: suited(h[:2]) == [14, 14]),
        (TAROT, "max(rank) >= K", lambda h: 14 in suited(h)),
        (TAROT, "max(rank) < K", lambda h: max(suited(h), default=14) < 14),
        (TAROT, "count(rank < 2)", lambda h: ranks(h).count(1)),
        (TAROT, "count(trump and rank in (0, 1))", lambda h: sum(c.code in (500, 501) for c in h)),
    ],
)
def test_a_missing_value_is_no_zero(deck, question, truth):
    counts = Counter(map(truth, permutations(deck.cards, 3)))
    expected = {outcome: Fraction(ways, counts.total()) for outcome, ways in counts.items()}
    found = ask(deck, question, 3, deals=2000, seed=1)
    assert found.exact == expected and len(expected) > 1
    assert found.counts.keys() <= expected.keys() and found.p_value > 1e-4
    assert not [note for note in found.notes if not note.startswith("The Excuse")]


@pytest.mark.parametrize(
    ("question", "cards", "costs", "mean"),
    [
        ("first(cost == 4)", 3, "2,4", "mean 2.000, sd 0.816, where there is one."),
        ("mean(cost)", 2, "2,4", "mean 3.000, sd 0.894, where there is one."),
        ("min(cost)", 1, "2,4", "mean 3.000, sd 1.000, where there is one."),
        ("sum(cost)", 1, "2,4", "mean 1.500, sd 1.658."),
        ("max(cost)", 1, "0,4", "mean 1.000, sd 1.732."),
    ],
)
def test_the_mean_of_a_histogram_leaves_out_the_bar_for_none(
    cli, tmp_path, question, cards, costs, mean
):
    path = tmp_path / "deck.csv"
    path.write_text("name,count,cost\nMoor,2,\nHare,1,{}\nOx,1,{}".format(*costs.split(",")))
    out = cli("odds", question, "--cards", cards, "--deck", path, "--deals", 0)[1]
    assert f"Exact: {mean}\n" in out
