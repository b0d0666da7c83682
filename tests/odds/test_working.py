"""Every formula is read back from its text, by a parser of the test's own."""

import math
import random
import re
from fractions import Fraction

import pytest

from deckgui import InputError, load_deck
from deckgui.core.card_text import find_known_cards
from deckgui.core.jobs import finish
from deckgui.odds.answers.run import answer
from deckgui.odds.language.requests import read_request
from deckgui.odds.report.working import explain
from deckgui.odds.report.working.explain import working_of
from deckgui.odds.report.working.formula import Product, whole

STANDARD = load_deck()
BRIDGE = "north: 13; east: 13; south: 13; west: 13"


def evaluate(text):
    tokens = re.findall(r"C\(|\d+|\S", text)[::-1]

    def expect(token):
        assert tokens.pop() == token, text

    def atom():
        token = tokens.pop()
        if token.isdigit():
            return Fraction(token)
        assert token in ("(", "C("), text
        value = total()
        if token == "C(":
            expect(",")
            value = Fraction(math.comb(int(value), int(total())))
        expect(")")
        return value

    def chain(operand, signs):
        value = operand()
        while tokens and tokens[-1] in signs:
            value = signs[tokens.pop()](value, operand())
        return value

    def power():
        return chain(atom, {"^": lambda a, b: a ** int(b)})

    def product():
        return chain(power, {"×": lambda a, b: a * b, "/": lambda a, b: a / b})

    def total():
        return chain(product, {"+": lambda a, b: a + b, "-": lambda a, b: a - b})

    value = total()
    assert not tokens, text
    return value


def result_of(question, deal, given="", deck=STANDARD, holding="", without="", **more):
    held, out = find_known_cards(deck, holding, without)
    dealt = {"cards": deal} if isinstance(deal, int) else {"piles": deal}
    request = read_request(
        deck=deck, question=question, given=given, held=held, out=out, **{"deals": 0} | more | dealt
    )
    return finish(answer(request))


@pytest.mark.parametrize(
    ("asked", "formula"),
    [
        (("aces == 2", 5), "C(4,2) × C(48,3) / C(52,5)"),
        (("aces >= 1", 5), "1 - C(48,5) / C(52,5)"),
        (("aces <= 1", 5), "(C(48,5) + C(4,1) × C(48,4)) / C(52,5)"),
        (("red or face", 1), "26/52 + 12/52 - 6/52"),
        (("aces >= 1 and kings >= 1", 5), "1 - (2 × C(48,5) - C(44,5)) / C(52,5)"),
        (("king(card(2))", 2, "king(card(1))"), "3/51"),
        (("first(ace) == 3", 9), "48/52 × 47/51 × 4/50"),
        (("size == 10", "hand: until ace"), "C(48,9) / C(52,9) × 4/43"),
        (("hearts == 2", "hand: 5 with replacement"), "C(5,2) × (13/52)^2 × (39/52)^3"),
        (("spades(north + south) == 8", BRIDGE), "C(13,8) × C(39,18) / C(52,26)"),
        (("any(aces == 4, players)", "players: 4 x 13"), "4 × C(4,4) × C(48,9) / C(52,13)"),
        (("full house", 5), "C(13,1) × C(4,3) × C(12,1) × C(4,2) / C(52,5)"),
        (("straight", 5), "10 × (4^5 - 4) / C(52,5)"),
        (("royal flush", 5), "4 × C(5,5) / C(52,5)"),
        (("distinct(suit) == 1", 5), "C(4,1) × C(13,5) / C(52,5)"),
        (("distinct(suit) < 4", 13), "(4 × C(39,13) - 6 × C(26,13) + 4 × C(13,13)) / C(52,13)"),
        (("hearts == 4", "hand: 5 with AH KH"), "C(11,2) × C(39,1) / C(50,3)"),
        (("size > 3", "hand: with replacement until ace"), "(48/52)^3"),
    ],
)
def test_textbook_questions_get_the_textbook_formula(asked, formula):
    assert working_of(result_of(*asked)).formula == formula


def test_factors_are_explained():
    working = working_of(result_of("aces == 2", 5))
    assert working.equals == "= 2162/54145 = 3.993%"
    assert [(step.piece, step.meaning) for step in working.lines] == [
        ("C(4,2)", "2 of the 4 aces"),
        ("C(48,3)", "3 of the 48 others"),
        ("C(52,5)", "all ways to deal 5 of the 52 cards"),
    ]
    overlapping = working_of(result_of("kings == 1 and hearts == 2", 5, without="KS")).text
    assert "1 of the 2 remaining kings that are not hearts" in overlapping
    assert "the one K♥" in overlapping
    assert "36 remaining cards that are neither hearts nor kings" in overlapping


def test_equal_terms_that_count_different_things_name_each():
    working = working_of(result_of("jacks >= 2", 6, "aces >= 1"))
    assert "- 2 × C(48,6)" in working.formula
    meaning = next(step.meaning for step in working.lines if step.piece.endswith("× C(48,6)"))
    assert "not aces" in meaning and "not jacks" in meaning
    assert "added back" in working.idea
    assert "added back" not in working_of(result_of("aces >= 2", 6, "aces >= 1")).idea


def test_named_cards_are_written_as_cards():
    named = 'name in ("2 of clubs", "3 of clubs")'
    result = result_of(f"count({named}) >= 2", "hand: 6 with replacement")
    assert result.question.reading.asked == "The hand has at least 2 copies of 2♣ or 3♣."
    text = working_of(result).text
    assert "1 of the 50 cards other than 2♣ or 3♣" in text and "name" not in text
    for test in ('name != "2C"', 'name not in ("2C", "3C")'):
        assert "that are not 2♣" in result_of(f"count({test}) == 5", 5).question.reading.asked


def test_a_number_has_a_formula_for_each_row_for_a_range_and_in_general():
    for deal in (5, "hand: 5 with replacement"):
        result = result_of("hearts", deal)
        for row in range(6):
            working = working_of(result, (row, row + 1))
            exact = result.exact_chance(slice(row, row + 1))
            assert working.about == f"For the outcome {row}:"
            assert evaluate(working.formula) == exact
            assert evaluate(working.lines[-1].piece.replace("k", str(row))) == exact
        assert evaluate(working_of(result, (2, 6)).formula) == result.exact_chance(slice(2, 6))


def test_without_a_formula_it_says_how_the_answer_was_found():
    points = working_of(result_of("hcp >= 15", 13))
    assert points.formula is None
    assert "each total" in points.idea
    assert "each total were counted" in points.idea
    endless = result_of("size", "hand: with replacement until ace", deals=100)
    assert "only simulated, from 100 deals" in working_of(endless).text
    assert "No possible deal" in working_of(result_of("aces == 5", 5)).text


def test_a_formula_that_misses_the_exact_answer_is_withheld(monkeypatch):
    assert working_of(result_of("aces == 2", 5)).formula
    monkeypatch.setattr(explain, "_terms", lambda *_: [Product((whole(1, "wrong"),))])
    assert working_of(result_of("aces == 2", 5)).formula is None


KINDS = {
    "ace": lambda card: card.rank == 14 and card.suit <= 4,
    "king": lambda card: card.rank == 13 and card.suit <= 4,
    "heart": lambda card: card.suit == 3,
    "spade": lambda card: card.suit == 4,
    "red card": lambda card: card.suit in (2, 3),
    "face card": lambda card: card.rank in (11, 12, 13) and card.suit <= 4,
}
DEALS = [1, 2, 3, 5, "a: 4 with replacement", "a: 3; b: 2", "a: 5 redraw unless {kind} >= 1"]


def random_test(pick, kinds, deal):
    def atom():
        kind = pick(kinds)
        compared = f"{pick(['==', '>=', '<=', '>', '!='])} {pick([0, 1, 1, 2])}"
        pile = pick([", a", ", b", ", a + b"]) if "b:" in str(deal) else ""
        count = f"count({kind}{pile}) {compared}"
        place = f"count({kind}, card({1 if deal == 1 else pick([1, 2])}{pile})) == 1"
        either = f"count({kind} or {pick(kinds)}{pile}) {compared}"
        return pick([count, count, count, place, either, f"first({kind}{pile}) {compared}"])

    return pick([atom(), atom(), f"{atom()} and {atom()}", f"{atom()} or {atom()}"])


def check_nouns(working, deck):
    """In a first draw from a whole deck, `2 of the 4 aces` must be what the deck holds."""
    named = "|".join(KINDS)
    pattern = rf"of the (\d+) ({named})s(?: that are (not|also) ({named})s)?(?:;|$)"
    found = [m for step in working.lines for m in re.findall(pattern, step.meaning)]
    for number, kind, relation, other in found:
        cards = [card for card in deck if KINDS[kind](card)]
        cards = [card for card in cards if not other or KINDS[other](card) == (relation == "also")]
        assert len(cards) == int(number), working.text
    return len(found)


def test_seeded_questions_on_several_decks(tmp_path, monkeypatch):
    listed = tmp_path / "own.csv"
    listed.write_text(
        'name,count,tags\nForest,7,land\nDryad,2,"land, creature"\nBear,4,creature\nBolt,3,\n'
    )
    words = ["ace", "king", "heart", "spade", "red", "face"]
    decks = [
        (STANDARD, words),
        (load_deck("piquet", copies=2), words),
        (load_deck(jokers=2), [*words, "joker", "rank > 9"]),
        (load_deck(listed), ["land", "creature", "bolt", "forest"]),
    ]
    derived = []
    derive = explain._formula
    monkeypatch.setattr(explain, "_formula", lambda *a: derived.append(derive(*a)) or derived[-1])
    pick = random.Random(13).choice
    shapes = ["poker", "pattern(suit)", "alike(rank)", "distinct(suit)", "max(rank)", "aces, red"]
    shown = nouns = 0
    for _ in range(300):
        deck, kinds = pick(decks)
        deal = pick(DEALS)
        deal = deal if isinstance(deal, int) else deal.format(kind=pick(kinds[:4]))
        question = pick([*[random_test(pick, kinds, deal)] * 4, pick(shapes)])
        given = pick(["", "", random_test(pick, kinds, deal)])
        known = pick([{}, {}, {}, {"holding": "AH"}, {"without": "KS 9H"}])
        try:
            result = result_of(question, deal, given, deck, **known)
        except InputError:
            continue
        row = pick(range(len(result)))
        derived.clear()
        working = working_of(result, (row, row + 1))
        exact = result.exact_chance(slice(row, row + 1))
        assert all(each.value == exact for each in derived if each), "the guard was needed"
        if working.formula:
            shown += 1
            assert evaluate(working.formula) == exact, (question, deal, given)
            if deck is STANDARD and not known:
                nouns += check_nouns(working, deck)
    assert shown > 150
    assert nouns > 10
