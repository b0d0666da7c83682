"""Under a biased shuffle, no figure of a fair one may pass for the answer."""

import json
import re
from fractions import Fraction

import pytest

from deckgui import InputError, ask, load_deck
from deckgui.core.jobs import finish
from deckgui.odds.answers.examples import draw_examples
from deckgui.odds.answers.run import answer
from deckgui.odds.language.requests import read_request
from deckgui.odds.pins.handout import Contents, Passage, exercises
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.solving import solution_of, solve
from deckgui.odds.report import text as report
from deckgui.odds.report.summary import summarise
from deckgui.odds.report.view import Chosen

STANDARD = load_deck()
RIFFLED = ("--cards", 5, "--method", "riffle", "--seed", 1, "--deals", 20_000)
EVERY_KIND = ["aces >= 1", "aces", "poker", "aces, kings"]


def riffled(question, **more):
    return read_request(
        deck=STANDARD, question=question, cards=5, method="riffle", deals=20_000, **more
    )


def test_the_command_leads_with_the_deals(cli):
    first, second, third = cli("odds", "aces >= 1", *RIFFLED)[1].splitlines()[:3]
    assert float(re.match(r"about ([\d.]+)%", first)[1]) == pytest.approx(25.7, abs=1)
    assert second.startswith("Simulated with Riffle") and third == "If fair: 34.12%"


@pytest.mark.parametrize("question", EVERY_KIND)
def test_the_command_calls_nothing_exact(cli, question):
    text = cli("odds", question, *RIFFLED, "--working")[1]
    assert "If fair" in text and "Exact" not in text and "C(" not in text
    found = json.loads(cli("odds", question, *RIFFLED, "--json")[1])
    fair = json.loads(cli("odds", question, "--cards", 5, "--deals", 0, "--json")[1])
    assert found["total"] is found["working"] is None
    assert sum(row["count"] for row in found["rows"]) == 20_000
    for row, if_fair in zip(found["rows"], fair["rows"], strict=True):
        assert row["ways"] is None and row["probability"] == row["count"] / 20_000
        assert row["probability_if_fair"] == if_fair["probability"]


@pytest.mark.parametrize("question", EVERY_KIND)
def test_a_handout_gives_the_deals(question):
    (exercise,) = finish(exercises([Pin(request=riffled(question))], Contents.WORKING))
    text = " ".join(each.text for each in exercise.words if isinstance(each, Passage))
    assert "imulated with Riffle" in text and "(exact)" not in text and "C(" not in text


def test_python_keeps_the_fair_answer_apart():
    found = ask(STANDARD, "aces >= 1", 5, method="riffle", deals=1000, seed=1)
    assert found.exact is None and found.exact_if_fair[True] == Fraction(18472, 54145)
    assert found.p_value < 0.0001


def test_no_deals_is_refused(cli):
    code, out, error = cli("odds", "aces", "--cards", 5, "--method", "riffle", "--deals", 0)
    assert (code, out) == (2, "") and '"Riffle" can only be simulated' in error
    with pytest.raises(InputError, match="only be simulated"):
        ask(STANDARD, "aces", 5, method="riffle", deals=0)


def test_a_condition_that_no_deal_met_gives_no_figure(cli):
    asked = ("odds", "hearts > 1", "--given", "aces == 3", *RIFFLED)
    assert cli(*asked)[1].startswith("no answer\nIf fair")
    assert [row["probability"] for row in json.loads(cli(*asked, "--json")[1])["rows"]] == [
        None
    ] * 2


def test_a_bar_reads_its_deals_first():
    result = finish(answer(riffled("aces")))
    assert re.match(
        r"simulated 2\d.\d+% · if fair 29.95%\n", report.describe_rows(result, slice(1, 2))
    )


def test_a_pin_of_a_chosen_outcome_gives_the_deals():
    result = finish(answer(riffled("aces")))
    pin = Pin(request=result.request, chosen=Chosen(low=Fraction(1)))
    share = Fraction(int(result.counts[1:].sum()), 20_000)
    for solution in (finish(solve(pin)), solution_of(pin, result)):
        chance = summarise(solution.first)
        assert chance.fraction == share and not chance.is_exact


def test_examples_are_deals_of_that_shuffle():
    examples = finish(draw_examples(riffled("aces >= 1"), [True], 50))
    assert len(examples) == 50
    for example in examples:
        hand = example["hand"]
        assert any(STANDARD.cards[place].rank == 14 for place in hand)
        # A riffle interleaves two runs of the new deck, and the first starts from its top.
        from_the_top = [place for place in hand if place < 5]
        assert from_the_top == list(range(len(from_the_top)))
        others = [place for place in hand if place >= 5]
        assert others == list(range(others[0], others[0] + len(others)))
    with pytest.raises(InputError, match="gave 0 such deals"):
        finish(draw_examples(riffled("aces == 4"), [True], 1))
