"""Wild cards, short deck and Omaha, against a brute force and printed tables."""

import json
import random
import shlex
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from deckgui import ask
from deckgui.core.deck import BUILT_IN, STANDARD, shoe
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.core.notation import write_card
from deckgui.files.command_lines import odds_command
from deckgui.odds.answers.examples import draw_examples
from deckgui.odds.engine.exact.counting import count_exactly
from deckgui.odds.expressions.cards_in_play import is_joker
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import chosen_request
from deckgui.odds.words.showdown import is_plain_strength
from tests.odds.plain_poker import SHORT, USUAL, omaha_score, score

SHOWDOWN = "showdown(me + board, rival + board)"
# Each is a deck, its ranking, the test of its wild cards, and their ranks.
VARIANTS = {
    "deuces": (STANDARD, "", "twos", {2}),
    "jokers": (shoe(STANDARD, jokers=6), "", "", set()),
    "many": (shoe(STANDARD, 2, 2), "", "aces, fives, tens", {14, 5, 10}),
    "piquet": (shoe(BUILT_IN["piquet"], jokers=3), "", "sevens", {7}),
    "short": (BUILT_IN["short"], "short", "", set()),
    "short wild": (shoe(BUILT_IN["short"], jokers=2), "short", "nines", {9}),
}


def bound(deck, question, piles, **poker):
    return bind(chosen_request(deck, question, given="", cards=None, piles=piles, game="", **poker))


def law(question):
    exact = finish(count_exactly(question))
    pairs = zip(exact.keys.tolist(), exact.ways.tolist(), strict=True)
    return {question.outcomes.outcome(key): Fraction(n, exact.total) for key, n in pairs}


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(n, counts.total()) for outcome, n in counts.items()}


def named(cards):
    return " ".join(write_card(card).strip() for card in cards)


class Variant:
    def __init__(self, name):
        self.deck, self.ranking, self.wild, self._wild_ranks = VARIANTS[name]
        self.rules = (
            tuple({card.rank for card in self.deck if not is_joker(card)}),
            bool(self.ranking),
        )
        self.names = SHORT if self.ranking else USUAL
        self.rng = random.Random(name)

    def bound(self, question, piles):
        return bound(self.deck, question, piles, wild=self.wild, ranking=self.ranking)

    def plain(self, cards):
        return tuple(
            None if is_joker(card) or card.rank in self._wild_ranks else (card.rank, card.suit)
            for card in cards
        )

    def with_few_left(self, question, piles, out):
        """Return the question with these cards out of the deck."""
        request = self.bound(question, piles).request
        return bind(replace(request, deal=replace(request.deal, out=tuple(out))))


@pytest.fixture(params=VARIANTS)
def variant(request):
    return Variant(request.param)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_dealt_hands_are_named_and_ordered_as_by_brute_force(variant, size):
    piles = f"me: {size}; rival: {size}"
    poker = variant.bound("poker(me)", piles).measures[0]
    strength = variant.bound("showdown(me, rival)", piles).measures[0]
    cards = variant.plain(variant.deck)
    two_suits = [at for at, card in enumerate(cards) if not card or card[1] < 3]
    hands = [variant.rng.sample(some, size) for some in (range(len(cards)), two_suits) * 120]
    scores = [score([cards[at] for at in hand], *variant.rules) for hand in hands]
    dealt = np.array(hands, np.uint8).T
    assert poker.read(dealt).tolist() == [kind for kind, _ in scores]
    strengths = strength.read(dealt).tolist()
    assert list(map(sorted(strengths).index, strengths)) == list(map(sorted(scores).index, scores))
    assert not is_plain_strength(strength)


@pytest.mark.parametrize("size", [5, 7])
def test_poker_is_counted_as_by_brute_force(variant, size):
    cards = variant.plain(variant.deck)
    likely = [at for at, card in enumerate(cards) if not card or card[1] < 3]
    left = variant.rng.sample(likely, 10)
    out = set(range(len(cards))).difference(left)
    hands = combinations([cards[at] for at in left], size)
    expected = shares(variant.names[score(hand, *variant.rules)[0]] for hand in hands)
    counted = law(variant.with_few_left("poker", str(size), out))
    assert counted == expected
    assert list(counted) == [name for name in variant.names if name in expected]


def result(mine, theirs):
    return "win" if mine > theirs else "tie" if mine == theirs else "lose"


def test_a_showdown_with_an_unknown_hand_and_river_is_counted_as_by_brute_force(variant):
    places = variant.rng.sample(range(len(variant.deck)), 14)
    real = [variant.deck.cards[at] for at in places]
    request = variant.bound(SHOWDOWN, f"me: 2; rival: 2; board: 5 with {named(real[2:6])}").request
    out = tuple(set(range(len(variant.deck))).difference(places))
    question = bind(replace(request, deal=replace(request.deal, held=tuple(places[:2]), out=out)))
    cards = variant.plain(real)
    expected = shares(
        result(
            *(
                score((*own, *cards[2:6], cards[river]), *variant.rules)
                for own in (cards[:2], rival)
            )
        )
        for river in range(6, 14)
        for rival in combinations(cards[6:river] + cards[river + 1 :], 2)
    )
    assert law(question) == expected


@pytest.mark.parametrize(
    ("deck", "wild", "ways"),
    [
        (STANDARD, "twos", [799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2552, 672]),
        (
            shoe(STANDARD, jokers=1),
            "",
            [1302540, 1268088, 123552, 137280, 20532, 7804, 6552, 3120, 204, 13],
        ),
    ],
)
def test_five_cards_match_the_printed_tables(deck, wild, ways):
    expected = {name: Fraction(n, sum(ways)) for name, n in zip(USUAL, ways, strict=True)}
    assert law(bound(deck, "poker", "5", wild=wild)) == expected


def test_a_royal_flush_can_be_made_with_wild_cards():
    # Each suit has 1, 5, 10 and 10 ways to hold 5, 4, 3 and 2 of its cards. With one, it is five
    # of a kind.
    ways = 4 * (1 + 5 * 4 + 10 * 6 + 10 * 4)
    assert law(bound(STANDARD, "royal flush", "5", wild="twos"))[True] == Fraction(ways, 2598960)
    either = bound(STANDARD, "royal flush or five of a kind", "5", wild="twos")
    assert law(either)[True] == Fraction(484 + 672, 2598960)


@pytest.mark.parametrize(
    ("piles", "message"),
    [("me: 4 using 2", "from another pile"), ("me: 4 using 5; board: 5", "has only 4")],
)
def test_a_using_that_cannot_be_kept_is_refused(piles, message):
    with pytest.raises(InputError, match=message):
        bound(STANDARD, "poker", piles)


def test_short_deck_comparisons_follow_its_ranking():
    def chance(question):
        return law(bound(STANDARD, question, "5", ranking="short"))[True] * 376992

    # 480 flushes, 1,728 full houses, 288 fours and 24 straight flushes, of six runs.
    assert chance("poker >= flush") == chance("flush or better") == 480 + 288 + 24
    assert chance("poker >= full house") == 1728 + 480 + 288 + 24
    assert chance("straight") == 6 * (4**5 - 4)


def test_the_read_back_says_what_is_unusual():
    question = bound(shoe(STANDARD, jokers=1), "poker", "5", wild="nines", ranking="short")
    assert str(question.reading).endswith(
        "Wild: nines and jokers. A flush beats a full house, and A-6-7-8-9 is a straight."
    )
    assert "Wild" not in str(bound(shoe(STANDARD, jokers=1), "aces", "5").reading)
    assert "no twos to fives" in str(bound(STANDARD, "aces", "5", ranking="short").reading)


@pytest.mark.parametrize(
    ("wild", "message"),
    [
        ("rank == 20", "No card of this deck would be wild"),
        ("place == 1", "that card alone"),
        ("rank +", "Wild cards: "),
        ("sum(rank)", "Wild cards: "),
    ],
)
def test_a_bad_wild_test_is_refused_in_its_field(wild, message):
    with pytest.raises(InputError, match=message) as refusal:
        bound(STANDARD, "poker", "5", wild=wild)
    assert refusal.value.field == "wild"


@pytest.mark.parametrize("using", [False, True])
def test_every_board_between_known_hands_is_counted_as_by_brute_force(variant, using):
    size = 4 if using else 2
    places = variant.rng.sample(range(len(variant.deck)), 2 * size + 8)
    real = [variant.deck.cards[at] for at in places]
    rule = f"{size}{' using 2' * using}"
    request = variant.bound(SHOWDOWN, f"me: {rule}; rival: {rule}; board: 5").request
    me, rival, board = request.deal.piles
    piles = (
        replace(me, known=tuple(real[:size])),
        replace(rival, known=tuple(real[size : 2 * size])),
    )
    out = tuple(set(range(len(variant.deck))).difference(places))
    question = bind(replace(request, deal=replace(request.deal, piles=(*piles, board), out=out)))
    cards = variant.plain(real)

    def of(own, shared):
        rules = variant.rules
        return omaha_score(own, shared, *rules) if using else score(own + shared, *rules)

    boards = combinations(cards[2 * size :], 5)
    expected = shares(result(of(cards[:size], b), of(cards[size : 2 * size], b)) for b in boards)
    assert law(question) == expected


def test_omaha_is_exact_from_the_flop():
    hands = "me: 4 with AH AS KH QH using 2; rival: 4 with JS JD 9S 8D using 2"
    on_the_flop = law(bound(STANDARD, SHOWDOWN, f"{hands}; board: 5 with JH 7H 2C"))
    assert on_the_flop == {"win": Fraction(139, 410), "lose": Fraction(271, 410)}


def test_a_known_omaha_hand_is_read_from_its_table_as_by_brute_force():
    piles = "board: 5; me: 4 with AH AS 5H 4D using 2"
    question = bound(STANDARD, "poker(me + board)", piles, wild="twos")
    variant = Variant("deuces")
    cards = variant.plain(question.cards.cards)
    boards = [variant.rng.sample(range(48), 5) for _ in range(100)]
    deals = DealBatch(
        [PileBatch(np.tile(np.uint8(p).T, 30)) for p in (boards, [range(48, 52)] * 100)], 3000
    )
    kinds = [
        omaha_score(cards[48:], tuple(cards[at] for at in b), *variant.rules)[0] for b in boards
    ]
    assert deals.reading(question.measures[0])[:100].tolist() == kinds


def test_examples_of_a_listed_count_have_the_outcome_asked_for():
    piles = "me: 4 with AH AS KH QH using 2; board: 5 with JH 7H 2C"
    request = bound(STANDARD, "full house(me)", piles).request
    examples = finish(draw_examples(request, [True], 5))
    plain = Variant("jokers")
    assert len(examples) == 5
    for example in examples:
        own, board = (plain.plain(STANDARD.cards[at] for at in example[p]) for p in ("me", "board"))
        assert len({*own, *board}) == 9
        assert USUAL[omaha_score(own, board, *plain.rules)[0]] == "full house"


@pytest.mark.parametrize(
    ("question", "dealt"),
    [
        ("poker", {"cards": 5, "wild": "deuces and one-eyed jacks"}),
        ("a flush or better, with red nines wild", {"cards": 5, "ranking": "short"}),
        ("poker(me)", {"game": "shortdeck", "wild": "6C 6D"}),
    ],
)
def test_a_copied_command_keeps_the_wild_cards_and_the_ranking(cli, question, dealt):
    request = chosen_request(
        STANDARD, question, **{"given": "", "cards": None, "piles": "", "game": ""} | dealt
    )
    code, printed, _ = cli(*shlex.split(odds_command(replace(request, deals=0)))[1:], "--json")
    found = json.loads(printed)
    asked = ask(STANDARD, question, deals=0, **dealt)
    assert code == 0 and found["reading"] == asked.reading and "Wild: " in asked.reading
    ways = {row["outcome"]: int(row["ways"]) for row in found["rows"]}
    assert {each: Fraction(n, int(found["total"])) for each, n in ways.items()} == asked.exact
