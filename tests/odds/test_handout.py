"""What a handout says."""

from dataclasses import replace
from fractions import Fraction

from scipy import stats

from deckgui.core.jobs import finish
from deckgui.odds.answers.run import answer
from deckgui.odds.pins.handout import Contents, Style, exercises
from deckgui.odds.report.view import Chosen
from tests.odds.test_comparing import ACES, pin


def said(asked, style, contents=Contents.ANSWERS):
    (exercise,) = finish(exercises([asked], contents))
    return [each.text for each in exercise.words if each.style is style]


def test_a_fraction_too_long_to_read_is_left_out():
    assert said(pin(ACES), Style.ANSWER) == ["Answer: 18,472/54,145 = 34.12% (exact)"]
    long = pin(ACES, piles="hand: 12 with replacement")
    assert said(long, Style.ANSWER) == [f"Answer: {1 - (12 / 13) ** 12:.2%} (exact)"]


def test_a_number_has_its_mean_and_deviation_but_not_on_the_worksheet():
    aces = pin(ACES, question="aces")
    exact = stats.hypergeom(52, 4, 5)
    assert said(aces, Style.ANSWER) == [f"Answer: {exact.mean():.4f} on average (exactly 5/13)"]
    question, deviation = said(aces, Style.TEXT)
    assert deviation == f"Standard deviation: {exact.std():.3f}"
    assert said(aces, Style.TEXT, Contents.QUESTIONS) == [question]
    assert not said(aces, Style.ANSWER, Contents.QUESTIONS)


def test_simulated_outcomes_are_marked_and_are_no_fractions():
    riffled = pin(ACES, question="aces", method="riffle", passes=7, deals=200)
    none = finish(answer(riffled.request)).counts[0] / 200
    assert said(riffled, Style.DETAIL)[0].startswith(f"0:  ≈ {none:.2%}\n")
    assert said(riffled, Style.ANSWER)[0].endswith("; 200 deals, seed 1)")


def test_chosen_outcomes_are_named_before_the_condition():
    chosen = replace(pin(ACES, question="aces", given="kings >= 1"), chosen=Chosen(Fraction(2)))
    assert said(chosen, Style.TEXT, Contents.QUESTIONS) == [
        "From a standard deck of 52 cards, you are dealt 5 cards. Find the probability that the "
        "number of aces in the hand is at least 2, given that the hand has at least 1 king."
    ]


def test_a_question_is_put_as_a_teacher_would_and_its_note_follows():
    mean = pin(ACES, question="aces", piles="hand: 3 with replacement")
    noted = replace(mean, title="Aces", note="Use linearity.")
    assert said(noted, Style.TITLE) == ["Question 1: Aces"]
    assert said(noted, Style.TEXT, Contents.QUESTIONS) == [
        "From a standard deck of 52 cards, you are dealt 3 cards, with replacement. "
        "Find the mean of the number of aces in the hand.",
        "Use linearity.",
    ]
    seats = pin(ACES, question="aces(north) == 0", piles="north: 13; south: 13")
    assert said(seats, Style.TEXT, Contents.QUESTIONS)[0].endswith(
        "you deal 13 cards each to North and South. Find the probability that North has no aces."
    )
