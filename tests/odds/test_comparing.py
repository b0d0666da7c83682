"""Pins and sweeps, against hypergeometric sums."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from scipy import stats

from deckgui.core.cards import CustomCard
from deckgui.core.deck import STANDARD, Deck, shoe
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.odds.answers import run
from deckgui.odds.answers.run import answer
from deckgui.odds.engine.exact.budget import OverBudget
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.model.game import games
from deckgui.odds.pins.comparison import solve_and_compare
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.sweep_choices import SweepChoices
from deckgui.odds.pins.sweeps import CountSweep, NumberSweep, with_needed_fillers
from deckgui.odds.report.view import View
from tests.support import retyped


def card(name, tag):
    return CustomCard(name, cells=(("tags", tag),))


FOREST, ISLAND = card("Forest", "land"), card("Island", "land")
BEAR, BOLT = card("Bear", "creature"), card("Bolt", "instant")


def deck_of(forests=14, bears=30):
    return Deck((ISLAND,) * 10 + (FOREST,) * forests + (BEAR,) * bears + (BOLT,) * 6, "Green")


LANDS = read_request(deck=deck_of(), question="count(land) >= 3", cards=7)
ACES = read_request(deck=STANDARD, question="aces >= 1", cards=5)
BY_LAND = CountSweep(card=FOREST, tag="land", fillers=(BOLT,), low=22, high=26)


def exactly(hits, deck, good, drawn):
    ways = comb(good, hits) * comb(deck - good, drawn - hits) if hits <= drawn else 0
    return Fraction(ways, comb(deck, drawn))


def at_least(hits, *urn):
    return 1 - sum(exactly(fewer, *urn) for fewer in range(hits))


def pin(request, sweep=None, **changes):
    return Pin(request=retyped(request, **changes), sweep=sweep)


def compared(*pins, **options):
    return finish(solve_and_compare(pins, **options))


def column(comparison, at):
    figures = comparison.chart.figures
    return [figures.row(row)[at] for row in range(figures.count)]


@pytest.mark.parametrize(
    ("fillers", "size"), [((BOLT,), lambda _: 60), ((), lambda lands: 36 + lands)]
)
def test_a_count_is_swept_with_and_without_a_filler(fillers, size):
    shown = compared(pin(LANDS, replace(BY_LAND, fillers=fillers)))
    expected = [at_least(3, size(lands), lands, 7) for lands in range(22, 27)]
    assert (column(shown, 0), column(shown, 1)) == ([22, 23, 24, 25, 26], expected)
    assert shown.chart.series[0].values == pytest.approx([100 * float(p) for p in expected])


def test_a_step_is_the_edited_list_and_keeps_the_known_cards():
    request = retyped(LANDS, held=(23, 59), out=(24,))
    sweep = replace(BY_LAND, fillers=(BEAR,))
    for lands in range(22, 27):
        step = sweep.at(request, lands)
        assert step.deck == deck_of(lands - 10, 54 - lands)
        assert [step.deck.cards[at] for at in (*step.deal.held, *step.deal.out)] == [
            FOREST,
            BOLT,
            BEAR,
        ]
    assert sweep.meaning(request) == (
        "22 lands: +2 × Bear, −2 × Forest. 26 lands: +2 × Forest, −2 × Bear. "
        "The deck keeps its 60 cards."
    )


def test_a_card_can_fall_to_no_copies_for_blanks():
    choices = SweepChoices(retyped(LANDS, question="bolt >= 1"))
    sweep = replace(choices.groups[0][0], low=0, high=6, fillers=(choices.blank,))
    assert column(compared(pin(choices.request, sweep)), 1) == [
        at_least(1, 60, bolts, 7) for bolts in range(7)
    ]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"low": 9}, "Only 14 × Forest can be taken out, which leaves 10 lands"),
        ({"high": 31}, "room for 30 lands at most"),
        ({"fillers": (CustomCard("Blank"),)}, "has no Blank to take out"),
        ({"fillers": (ISLAND,)}, "another card"),
        ({"card": BEAR}, "not among the deck's lands"),
        ({"high": 22}, "greater than the first"),
        ({"high": 10_000, "fillers": ()}, "at most 10,000 cards"),
    ],
)
def test_a_range_that_cannot_be_made_is_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        replace(BY_LAND, **changes).check(LANDS)


def test_the_default_is_the_tag_that_is_read_for_a_card_that_is_not():
    choices = SweepChoices(retyped(LANDS, piles="hand: 7 redraw unless creatures >= 1"))
    assert choices.fitted(choices.groups[0][0]) == BY_LAND


def test_single_copies_make_room_together():
    spells = tuple(card(f"Spell {number}", "instant") for number in range(63))
    request = replace(LANDS, deck=Deck((FOREST,) * 36 + spells))
    choices = SweepChoices(request)
    (sweep,) = with_needed_fillers(
        [replace(choices.fitted(choices.groups[0][0]), high=40)], request
    )
    assert sweep.fillers == spells[:4]
    assert column(compared(pin(request, sweep)), 1) == [
        at_least(3, 99, lands, 7) for lands in range(34, 41)
    ]


def test_by_hand_size():
    (sweep,) = next(filter(None, SweepChoices(ACES).groups))
    assert column(compared(pin(ACES, sweep)), 1) == [at_least(1, 52, 4, n) for n in range(1, 53)]
    (sweep,) = next(
        filter(None, SweepChoices(retyped(ACES, deck=shoe(STANDARD, 8), cards=99)).groups)
    )
    assert len(sweep.steps) <= 60 and (sweep.steps[0], sweep.steps[-1]) == (1, 198)


def test_sizes_that_do_not_fit_are_named():
    piles = "p1: 2 with AS KS; players: 4x13"
    sweep = NumberSweep.of_size(pile="players", low=11, high=14)
    shown = compared(
        pin(ACES, sweep, piles="p1: 2 with AS KS; players: 4x3", question="aces(players2) >= 1")
    )
    assert column(shown, 1) == [at_least(1, 50, 3, 11), at_least(1, 50, 3, 12)]
    assert shown.remarks[0].startswith("No answer for 13 to 14 cards in players: These piles need")
    rivals = NumberSweep.of_size(1, 2, "players", of_group=True).at(retyped(ACES, piles=piles), 2)
    assert write_deal(rivals.deal, STANDARD) == "p1: 2 with AS KS; players: 2 x 13"


def test_a_number_gives_its_mean_or_each_distribution():
    swept = pin(LANDS, BY_LAND, question="count(land)")
    assert column(compared(swept), 1) == pytest.approx([7 * n / 60 for n in range(22, 27)])
    shown = compared(swept, spread=True)
    assert [each.name for each in shown.chart.series[::2]] == [
        "22 lands: mean 2.567",
        "24 lands: mean 2.8",
        "26 lands: mean 3.033",
    ]
    assert column(shown, 5) == [exactly(hits, 60, 26, 7) for hits in range(8)]


def test_a_count_stays_a_count_in_a_hand_of_one():
    shown = compared(pin(ACES, NumberSweep.of_size(low=1, high=3), question="aces"))
    assert shown.chart.series[0].values == pytest.approx([1 / 13, 2 / 13, 3 / 13])
    assert shown.asked == "The number of aces in the hand."
    shown = compared(pin(ACES, NumberSweep.of_size(low=1, high=3), question="aces", cards=1))
    assert column(shown, 0) == [1] and "No answer for 2 to 3 cards" in shown.remarks[0]


def test_steps_past_the_budget_are_simulated_and_marked(monkeypatch):
    count = run.count_exactly

    def count_small_hands(question):
        if question.request.deal.hand_size > 2:
            raise OverBudget
        return count(question)

    monkeypatch.setattr(run, "count_exactly", count_small_hands)
    shown = finish(solve_and_compare([pin(ACES, NumberSweep.of_size(low=1, high=4), deals=20_000)]))
    assert column(shown, 2) == ["exact", "exact", "simulated", "simulated"]
    assert column(shown, 1) == pytest.approx(
        [at_least(1, 52, 4, n) for n in (1, 2, 3, 4)], abs=0.01
    )
    assert [(each.style, "simulated" in each.name) for each in shown.chart.series] == [
        ("line", False),
        ("points", True),
    ]
    assert shown.answers[0].figure.endswith("simulated")


def test_an_unfair_shuffle_shows_its_own_deals():
    riffled = pin(ACES, method="riffle", deals=2000, seed="7")
    shown = compared(pin(ACES), riffled)
    seen = finish(answer(riffled.request))
    assert column(shown, 1) == [at_least(1, 52, 4, 5), seen.counts[seen.yes_rows].sum() / 2000]
    assert column(shown, 2) == ["exact", "simulated"]
    low, high = stats.binomtest(int(seen.counts[seen.yes_rows].sum()), 2000).proportion_ci(
        method="wilson"
    )
    assert column(shown, 3) + column(shown, 4) == pytest.approx([None, low, None, high], abs=1e-6)


def test_pins_share_a_plot_by_kind_and_a_bad_one_spoils_none():
    pins = [
        pin(ACES, question="aces", cards=2),
        pin(ACES, question="poker"),
        pin(ACES, question="nonsense"),
        pin(ACES, question="aces + 2", cards=1),
        pin(ACES, question="poker", cards=2),
    ]
    numbers = compared(*pins)
    assert column(numbers, 0) == [0, 1, 2, 3]
    assert column(numbers, 1) == [exactly(hits, 52, 4, 2) for hits in range(4)]
    assert column(numbers, 2) == [0, 0, Fraction(12, 13), Fraction(1, 13)]
    assert "has no answer" in numbers.remarks[0] and "2 other pins cannot" in numbers.remarks[1]
    hands = compared(*pins, chosen=4)
    assert Counter(each.style for each in hands.chart.series) == {"bars": 2}
    at = list(hands.chart.categories).index("pair")
    assert hands.chart.figures.row(at)[1:] == [Fraction(1_098_240, 2_598_960), Fraction(3, 51)]
    assert np.allclose([each.values.sum() for each in hands.chart.series], 100)
    assert compared(*pins, chosen=2).chart is None


def test_a_small_mean_is_not_called_zero():
    four_aces = pin(ACES, question="(aces == 4) + 0")  # 48 of the 2,598,960 hands
    no_bias = pin(ACES, question="(red - black) / 3")
    entries = finish(solve_and_compare([four_aces, no_bias])).answers
    assert [entry.figure for entry in entries] == ["mean 0.0000185", "mean 0"]


@pytest.mark.parametrize(("tag", "axis"), [("ally", "allies"), ("flying", "flying")])
def test_only_a_noun_is_put_in_the_plural(tag, axis):
    assert replace(BY_LAND, tag=tag).axis == axis


@pytest.mark.parametrize(("rival", "most"), [("2", 3), ("3 x 2", 5)])
def test_holdem_first_offers_the_number_of_rivals(rival, most):
    piles = f"me: 2 with AS AH; rival: {rival}; board: 5 with AD AC 2S 7H 9D"
    request = retyped(ACES, question="showdown(me + board, rival + board)", piles=piles, deals=50)
    request = retyped(request, game=games()["holdem"])
    sweep = next(filter(None, SweepChoices(request).groups))[0]
    assert sweep.words == f"1 to {most} rivals"
    assert write_deal(sweep.at(request, 2).deal, STANDARD) == piles.replace(
        f"rival: {rival}", "rival: 2 x 2"
    )
    shown = compared(pin(request, sweep))
    assert not shown.shown[0].solution.skipped
    assert shown.shown[0].figure.startswith("equity 100% → equity 100%")


@pytest.mark.parametrize(
    ("question", "piles", "low"),
    [("aces(me) >= 1", "me: 3 with KS KH", 2), ("rank(card(4)) > 9", "", 4)],
)
def test_a_range_on_offer_starts_where_it_can_be_asked(question, piles, low):
    choices = SweepChoices(retyped(ACES, question=question, piles=piles))
    assert [sweep.low for sweep in choices.groups[1]] == [low]


def test_two_curves_keep_their_hues_apart_and_say_the_rule_that_they_share():
    request = retyped(LANDS, piles="hand: 7 redraw unless lands >= 2")
    first, *others = (pin(ACES, cards=cards) for cards in (1, 2, 3))
    curves = [pin(request, replace(BY_LAND, low=low)) for low in (24, 25)]
    shown = compared(first, curves[0], *others, curves[1], chosen=1)
    assert [series.colour for series in shown.chart.series] == [1, 5]
    assert "dealt afresh" in shown.dealt and shown.dealt.endswith("The number of lands varies.")


def test_outcomes_are_matched_and_sorted_by_value():
    known = "hand: 11 with 2S 3S 4S 5S 6S 7S 8S 9S TS"
    patterns = (pin(ACES, question="pattern(suit)", piles=each) for each in (known, "hand: 2"))
    assert list(compared(*patterns).chart.categories) == [
        *("1-1", "2", "9-1-1", "9-2", "10-1", "11")
    ]
    pairs = (pin(ACES, question=f"{each}, size", cards=2) for each in ("aces", "aces > 0"))
    assert list(compared(*pairs).chart.categories) == ["0, 2", "1, 2", "2, 2", "no, 2", "yes, 2"]


def test_a_running_total_is_of_each_pins_own_outcomes():
    pins = [replace(pin(ACES, question="aces", cards=n), view=View.AT_LEAST) for n in (2, 5)]
    shown = compared(*pins)
    assert column(shown, 1) == [at_least(hits, 52, 4, 2) for hits in range(5)]
    two, five = (float(at_least(1, 52, 4, cards)) for cards in (2, 5))
    assert shown.chart.describe(1, 2) == f"at least 1:  2 cards {two:.2%}  ·  5 cards {five:.2%}"
