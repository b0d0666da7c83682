"""Varying any number, and tables of two, against sums and brute force."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product

import pytest

from deckgui.core.cards import CustomCard
from deckgui.core.deck import STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.files.saved.document import Document, load, save
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.model.term import Term
from deckgui.odds.pins.handout import Contents, Grid, exercises
from deckgui.odds.pins.lettering import with_letters
from deckgui.odds.pins.numbers import numbers_under, with_numbers
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.sweep_choices import SweepChoices
from deckgui.odds.pins.sweeps import CountSweep, NumberSweep, check_table
from tests.odds.test_comparing import (
    BEAR,
    BOLT,
    BY_LAND,
    LANDS,
    at_least,
    column,
    compared,
    exactly,
)
from tests.support import retyped

COSTS = {"Imp": (3, 1), "Ogre": (2, 3), "Wyrm": (2, 6)}
MONSTERS = Deck(
    tuple(
        CustomCard(name, cells=(("cost", cost), ("power", 2)))
        for name, (copies, cost) in COSTS.items()
        for _ in range(copies)
    )
)
CHEAP = read_request(deck=MONSTERS, question="sum(cost) <= 7", cards=3)
MULLIGAN = retyped(LANDS, piles="hand: 7 redraw 2 times unless land between 2 and 5")


def varied(request, *sweeps):
    return Pin(request=request).varying(*with_letters(request, sweeps))


def number(*path, low, high, every=1):
    return NumberSweep(path=path, low=low, high=high, every=every)


def offered(request):
    return [sweep for group in SweepChoices(request).groups[2:4] for sweep in group]


def cheap(limit=7, ogre=3, ogres=2):
    hands = list(combinations([1] * 3 + [ogre] * ogres + [6] * 2, 3))
    return Fraction(sum(sum(hand) <= limit for hand in hands), len(hands))


def test_every_number_is_offered_by_the_words_round_it():
    request = retyped(MULLIGAN, given="bolt < 3")
    assert [(each.axis, each.present(request)) for each in offered(request)] == [
        ("N in “count(land) >= N”", 3),
        ("N in “bolt < N” of the condition", 3),
        ("N in “land between N and 5” of hand's rule", 2),
        ("N in “land between 2 and N” of hand's rule", 5),
        ("N in “redraw N times” of hand's rule", 2),
    ]


def test_a_number_is_offered_only_where_it_can_matter():
    def clauses(rule):
        piles = f"hand: 7 redraw 2 times unless land > bolt then bottom redraws {rule}"
        return [each.clause for each in offered(retyped(LANDS, question="land", piles=piles))]

    assert clauses("keeping 3 land") == ["redraw N times", "keeping N land"]
    assert clauses("") == ["redraw N times"]
    assert not offered(read_request(STANDARD, "pattern(suit) == 4-4-3-2", cards=13))


def test_only_the_columns_that_are_read_are_offered():
    assert [each.axis for each in offered(CHEAP)[1:]] == ["cost of Imp"]
    deck = Deck(tuple(CustomCard(f"Gem {n}", cells=(("value", n), ("age", n))) for n in range(4)))
    assert [each.path[-1] for each in offered(read_request(deck, "total", cards=2))] == ["value"]


def test_a_number_in_the_question_has_a_letter_in_its_reading():
    shown = compared(varied(LANDS, number("question", 0, low=1, high=5)))
    assert column(shown, 1) == [at_least(n, 60, 24, 7) for n in range(1, 6)]
    assert shown.asked == compared(Pin(request=LANDS)).asked.replace("3", "N")


def test_two_numbers_of_a_rule_make_a_table():
    def chance(least, redraws):
        fails = 1 - sum(exactly(n, 60, 24, 7) for n in range(least, 6))
        kept = sum(fails**tries for tries in range(redraws))
        return sum(
            exactly(n, 60, 24, 7) * (fails**redraws + kept * (least <= n <= 5)) for n in range(3, 8)
        )

    down = number("piles", "hand", "rule", "test", 0, low=1, high=4)
    shown = compared(
        varied(MULLIGAN, down, number("piles", "hand", "rule", "limit", low=0, high=2))
    )
    assert column(shown, 2) == [chance(*point) for point in product(range(1, 5), range(3))]
    assert "up to M times" in shown.dealt and "from N to 5 land cards" in shown.dealt
    assert shown.chart.grid.row(2) == ["3", *(f"{float(chance(3, n)):.2%}" for n in range(3))]


def test_a_rule_that_is_new_to_it_gives_up_its_numbers():
    @dataclass(frozen=True)
    class Discard:
        cards: int
        keeps: Term
        is_shown: bool = True

    pile = replace(MULLIGAN.deal.piles[0], rule=Discard(2, read_question("land > -1.5")))
    request = replace(MULLIGAN, deal=MULLIGAN.deal.with_piles([pile]))
    found = dict(numbers_under(request, "piles", "hand", "rule"))
    assert list(found.values()) == [2, Decimal("-1.5")]
    changed = with_numbers(request, dict.fromkeys(found, 4))
    assert changed.deal.piles[0].rule == Discard(4, read_question("land > 4"))


def test_a_cell_goes_through_decimals_and_below_zero():
    half = Decimal("0.5")
    sweep = number("deck", "Ogre", "cost", low=-half, high=3 + half, every=half)
    shown = compared(varied(CHEAP, sweep))
    assert column(shown, 0) == [n / 2 for n in range(-1, 8)]
    assert column(shown, 1) == [cheap(ogre=n / 2) for n in range(-1, 8)]


def test_a_cards_cell_and_its_count_vary_together():
    count = CountSweep(card=MONSTERS.cards[3], low=0, high=3)
    shown = compared(varied(CHEAP, number("deck", "Ogre", "cost", low=1, high=4), count))
    assert column(shown, 2) == [cheap(7, *point) for point in product(range(1, 5), range(4))]


def test_a_known_card_takes_its_new_cell():
    pile = replace(CHEAP.deal.piles[0], known=MONSTERS.cards[3:4])
    request = replace(retyped(CHEAP, question="sum(cost)"), deal=CHEAP.deal.with_piles([pile]))
    shown = compared(varied(request, number("deck", "Ogre", "cost", low=0, high=2)))
    assert column(shown, 1) == pytest.approx([n + 2 * (15 + n) / 6 for n in range(3)])


def test_two_counts_share_a_filler_until_it_runs_out():
    request = retyped(LANDS, question="land + bear >= 7")
    lands = replace(BY_LAND, low=27, high=28)
    shown = compared(
        varied(request, lands, CountSweep(card=BEAR, fillers=(BOLT,), low=32, high=33))
    )
    assert column(shown, 2) == [exactly(7, 60, good, 7) for good in (59, 60, 60)]
    assert shown.remarks == [
        "No answer for 28 lands, 33 × Bear: The deck has too few Bolt to take out."
    ]


@pytest.mark.parametrize(
    ("down", "across", "cause"),
    [
        (BY_LAND, CountSweep(card=BOLT, low=1, high=2), "would change the copies of Bolt too"),
        (NumberSweep.of_size(1, 3), NumberSweep.of_size(4, 5), "two different numbers"),
        (NumberSweep.of_size(1, 60), number("question", 0, low=0, high=6), "this has 60 × 7"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused(down, across, cause):
    with pytest.raises(InputError, match=cause):
        check_table(down, across, LANDS)


def test_a_table_is_saved_and_is_a_grid_in_the_handout(tmp_path):
    ogre = number("deck", "Ogre", "cost", low=Decimal("2.5"), high=3, every=Decimal("0.5"))
    pins = (varied(CHEAP, number("question", 0, low=6, high=8), ogre),)
    save(Document(pins=pins), tmp_path / "a.deckgui")
    assert load(tmp_path / "a.deckgui").pins == pins

    def grid(contents):
        (exercise,) = finish(exercises(pins, contents))
        return [list(row) for each in exercise.words if isinstance(each, Grid) for row in each.rows]

    assert grid(Contents.QUESTIONS) == [["", "2.5", "3"], *([n, "", ""] for n in "678")]
    assert grid(Contents.WORKING)[1:] == [
        [str(n), *(f"{float(cheap(n, ogre)):.2%}" for ogre in (2.5, 3))] for n in (6, 7, 8)
    ]
