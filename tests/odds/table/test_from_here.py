"""The odds from here, against every way in which the table could be played out."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise, permutations

import pytest

from deckgui.core.card_text import find_more_cards
from deckgui.core.cards import CustomCard, PlayingCard
from deckgui.core.deck import STANDARD, Deck, shoe
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.core.table import Table
from deckgui.odds.answers.run import answer
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.odds.report.headlines import headline
from deckgui.odds.table.captions import captions_for
from deckgui.odds.table.from_here import from_here
from deckgui.odds.table.outs import Effect, next_card_odds
from tests.odds.reference import five_card_hand
from tests.odds.table.laying import DEALER, GAMES, HOLDEM, SHOWDOWN, laid
from tests.support import retyped

# Some cards come twice.
SMALL = Deck(tuple(map(PlayingCard, (414, 414, 314, 403, 303, 303, 202, 105))))


def exact(request, table):
    result = finish(answer(replace(from_here(request, table), deals=0)))
    chances = {result.outcome(at): result.exact_chance([at]) for at in range(len(result))}
    return {outcome: chance for outcome, chance in chances.items() if chance}


def total(hand):
    return sum(card.rank for card in hand)


def aces(hand):
    return sum(card.rank == 14 for card in hand)


def first_ace(hand):
    return next((at for at, card in enumerate(hand, 1) if card.rank == 14), 0)


def endings(table, rules):
    """Each equally likely way to turn and complete the piles. A rule is a size or a test."""
    seen = {card for seat in range(len(table.hands)) for card in table.face_up(seat)}
    for order in permutations(set(table.order) - seen):
        coming = list(order)
        hands = [[c if c in seen else coming.pop() for c in hand] for hand in table.hands]
        hands = [list(table.cards(hand)) for hand in hands[: len(rules)]]
        for hand, rule in zip(hands, rules, strict=True):
            while coming and not (hand and rule(hand) if callable(rule) else len(hand) >= rule):
                hand.append(table.deck.cards[coming.pop()])
        yield hands


def chances(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def random_table(chance, names, hands):
    order = chance.sample(range(len(SMALL)), len(SMALL))
    piles = tuple(
        tuple(order.pop() for _ in range(chance.choice((0, 1, 1, 2, 3)))) for _ in range(2)
    )
    piles += ((),) * (hands - 3) + (tuple(order[: chance.randint(0, 1)]),)
    hidden = frozenset(card for pile in piles for card in pile if chance.random() < 0.3)
    return replace(Table.new(SMALL), hands=piles, names=names, face_down=hidden)


@pytest.mark.parametrize(
    ("piles", "rules", "question", "truth"),
    [
        ("", [3], "sum(rank)", total),
        ("", [3], "first(ace)", first_ace),
        ("a: 2; b: 2", [2, 2], "sum(rank, a) - aces(b)", lambda a, b: total(a) - aces(b)),
        ("a: 2; b: 2", [2, 2], "rank(card(2, b))", lambda a, b: b[1].rank),
        (
            "a: 2; b: 2",
            [2, 2],
            "count(rank > previous(rank), a)",
            lambda a, b: sum(x.rank < y.rank for x, y in pairwise(a)),
        ),
        (
            "players: 2 x 2",
            [2, 2],
            "hands(aces >= 1, players) + 10 * highest(sum(rank), (players))",
            lambda *both: sum(aces(h) >= 1 for h in both) + 10 * max(map(total, both)),
        ),
        (
            "a: 1; b: until (sum(rank)) >= 16",
            [1, lambda hand: total(hand) >= 16],
            "sum(rank, b), aces(a + b)",
            lambda a, b: (total(b), aces(a + b)),
        ),
        (
            "a: until ace; b: 1",
            [aces, 1],
            "size(a), count(ace, b)",
            lambda a, b: (len(a), aces(b)),
        ),
    ],
)
def test_random_tables_give_the_true_odds_or_none(piles, rules, question, truth):
    chance = random.Random(question)
    request = read_request(deck=SMALL, question=question, piles=piles, cards=3)
    answered = 0
    for _ in range(30):
        table = random_table(chance, ("a", "b") if piles.startswith("a") else (), hands=3)
        if len(table.rest) + len(table.face_down) > 6:
            continue
        try:
            found = exact(request, table)
        except InputError as error:
            assert "from here" in str(error) or "on the table" in str(error)
            continue
        assert found == chances(truth(*hands) for hands in endings(table, rules)), table
        answered += 1
    assert answered >= 8


def test_a_kept_hand_and_a_condition_weigh_the_unseen_cards():
    piles = "hand: 2 redraw unless aces >= 1; draws: 2"
    request = read_request(deck=SMALL, question="aces(draws)", piles=piles)
    table = laid(deck=SMALL, hand="3S AH", draws="2D", down="AH")
    every = list(endings(table, [2, 2]))
    assert exact(request, table) == chances(aces(draws) for hand, draws in every if aces(hand))
    given = retyped(request, piles="hand: 2; draws: 2", given="aces(hand) == 0")
    assert exact(given, table) == chances(aces(draws) for hand, draws in every if not aces(hand))
    # Face up, it has been kept although it fails.
    table = laid(deck=SMALL, hand="3S 5C", draws="")
    assert exact(request, table) == chances(aces(draws) for _, draws in endings(table, [2, 2]))


def test_groups_keep_their_meaning_when_their_piles_are_named_apart():
    piles = "board: 1; two: 2 x 1; one: 1 x until not (sum(rank) <= highest(sum(rank), two))"
    question = "hands(aces >= 1, ((two) + board), one), lowest(rank, card(1, two)) + size(one)"
    request = read_request(deck=SMALL, question=question, piles=piles)
    table = laid(deck=SMALL, board="", two1="3S", two2="5C", one1="2D")
    truths = (
        (aces(a + board) + aces(b + board) + (aces(one) > 0), 3 + len(one))
        for board, a, b, one in endings(table, [1, 1, 1, lambda hand: total(hand) > 5])
    )
    assert exact(request, table) == chances(truths)
    deck = shoe(STANDARD, 4)
    many = read_request(deck=deck, question="any(aces == 2, players)", piles="players: 100 x 2")
    assert len(bind(from_here(many, Table.new(deck).dealt(100, 1))).piles) == 100


def known(request, table):
    question = bind(from_here(request, table))
    return [[question.cards.cards[card] for card in pile.known] for pile in question.piles]


def test_odd_names_and_namesakes_are_read_back_as_they_lie():
    names = ["Fight; with fire", "until", 'The "One"', "2 Swamp", "Swamp", "a: b", "O'Neil, Jr #2"]
    cards = [CustomCard(name, cells=(("cost", 1),)) for name in [*names, "replacement"] * 2]
    deck = Deck((CustomCard("Swamp", cells=(("cost", 5),)), *cards, *cards[:5]))
    request = read_request(deck=deck, question="sum(cost, b)", piles="a: 2; b: 3")
    for seed in range(20):
        order = random.Random(seed).sample(range(len(deck)), len(deck))
        table = replace(Table.new(deck).reordered(order).dealt(3, 6), names=("a", "b"))
        assert known(request, table) == [list(table.cards(hand)) for hand in table.hands[:2]]
        assert bind(from_here(request, table)).pool == len(deck) - 18


def marked(**texts):
    return {field: tuple(find_more_cards(STANDARD, text, ())) for field, text in texts.items()}


def test_marks_count_and_the_table_replaces_known_cards():
    piles = "me: 2 with 9C; rival: with QH QD; board: 5"
    request = read_request(
        deck=STANDARD, question=SHOWDOWN, piles=piles, **marked(held="AS", out="2C")
    )
    table = laid("2C 3C 4C", me="KS", rival="", board="", down="4C")
    names = [[card.name[0] for card in pile] for pile in known(request, table)]
    assert names == [["K", "A"], ["Q", "Q"], []]
    assert from_here(request, table).deal.out == marked(out="2C 3C")["out"]
    # A mark is met by any copy.
    twice = read_request(deck=SMALL, question="aces", cards=2, held=(0,), out=(4,))
    assert exact(twice, replace(Table.new(SMALL), hands=((1, 4),))) == {1: 1}


KEEP = "hand: 2 redraw 2 times unless aces >= 1; draws: 2"


@pytest.mark.parametrize(
    ("asked", "table", "words"),
    [
        ({"question": "king(card(1))"}, laid("2S KS", down="2S"), "lies before a face-up"),
        ({"question": "cribbage"}, laid("2S 3S 4S 5S JS", down="2S"), "lies before a face-up"),
        (dict(question="first(ace)", **marked(held="AS")), laid("2S"), "held card has no place"),
        ({"method": "riffle"}, laid("2S"), "fair shuffle"),
        (marked(held="AS"), laid("2S", "AS"), 'is held, but lies face up in "hand 2"'),
        (marked(held="AS"), laid("2S 3S 4S 5S 6S"), "is full without it"),
        (marked(out="AS"), laid("AS"), "is taken out, but lies face up"),
        (
            {"piles": "a: 2; b: with AS", "question": "aces(a)"},
            laid(a="AS", b=""),
            'is dealt to "b", but lies',
        ),
        ({"piles": "a: 2 with replacement"}, laid(a="AS"), "puts its cards back"),
        ({"piles": "a: 2 with replacement"}, laid("AS", a="", down="AS"), "Turn them over"),
        ({"piles": KEEP, "question": "redraws"}, laid(hand="AS KS"), "redraws are past"),
        (
            {"piles": KEEP, "question": "aces(hand)"},
            laid(hand="2S AS", down="AS"),
            "along with its rule",
        ),
        (
            {"piles": KEEP, "question": "aces(hand)"},
            laid(hand="", draws="AS", down="AS"),
            'the rule of "hand"',
        ),
        (
            {"piles": f"a: 1; {KEEP}", "question": "aces(a)"},
            laid(a="2S", hand="AS KS", down="2S"),
            'cards of "a"',
        ),
        ({"piles": DEALER}, laid(dealer="2S 3S 4S", down="3S 4S"), "along with its rule"),
        ({"piles": DEALER}, laid(dealer="KS QS 4S", down="4S"), "along with its rule"),
        (
            {"piles": "a: 26; b: 26", "question": "aces(a)"},
            laid("AS", a="", down="AS"),
            "lack 52 cards",
        ),
        ({"question": "cribbage"}, laid("2S 3S 4S 5S 6S 7S"), "exactly five cards"),
    ],
)
def test_what_cannot_be_stated_is_refused(asked, table, words):
    request = read_request(**{"deck": STANDARD, "question": "aces", "cards": 5} | asked)
    with pytest.raises(InputError) as refusal:
        from_here(request, table)
    assert words in str(refusal.value)
    assert refusal.value.span is None


def strength(cards):
    def of_five(five):
        ranks = Counter(card.rank for card in five)
        order = sorted(ranks, key=lambda rank: (ranks[rank], rank), reverse=True)
        return five_card_hand(five), [5] if order == [14, 5, 4, 3, 2] else order

    return max(map(of_five, combinations(cards, 5)))


@pytest.mark.parametrize(
    "board", ["2S 7S JD", "2S 7S JD AD", "QS 10D 3C 3S", "2D 3C 4H 5D", "JH JD JC"]
)
def test_ace_king_against_queens(board):
    table = laid(me="AS KS", rival="QH QD", board=board)
    me, rival, shared = map(table.cards, table.hands)
    unseen = table.cards(table.rest)

    def result(*more):
        mine, theirs = (strength((*hand, *shared, *more)) for hand in (me, rival))
        return "win" if mine > theirs else "tie" if mine == theirs else "lose"

    request = read_request(deck=STANDARD, question=SHOWDOWN, piles=HOLDEM)
    assert exact(request, table) == chances(
        result(*more) for more in combinations(unseen, 5 - len(shared))
    )
    effects = {"win": Effect.OUT, "tie": Effect.TIE, "lose": Effect.THREAT}
    changes = {card: effects[result(card)] for card in unseen if result(card) != result()}
    assert finish(next_card_odds(request, table)).effects == changes


FLOP = {"me": "AS KS", "rival": "QH QD", "board": "2S 7S JD"}


@pytest.mark.parametrize(
    ("asked", "table", "summary"),
    [
        ({}, laid(**FLOP), "15 outs of the 45 unseen cards: 33.3% on the next card"),
        (
            {},
            laid(**FLOP | {"board": "2D 3C 4H 5D"}),
            "Ahead now. None of the 44 unseen cards would lose; 7 would tie",
        ),
        ({}, laid(**FLOP | {"board": ""}), "The next card: 48 unseen cards, each 2.1%"),
        (
            {},
            laid(**FLOP, down="QH"),
            "2.2%. Outs show once the rival is known",
        ),
        ({"question": "poker(me + board)"}, laid(**FLOP), "The next card: 45 unseen cards"),
        ({"question": "aces("}, laid(**FLOP), "The next card: 45 unseen cards"),
        ({"given": "aces(board) == 0"}, laid(**FLOP), "leaving the condition aside"),
        ({"question": "flush(me + board)"}, laid(**FLOP, down="QH QD"), "9 outs of the 47"),
        # The size, and so the mean, is that of the cards that have come.
        ({"question": "mean(rank, board) >= 8"}, laid(**FLOP), "8 outs of the 45"),
        (
            {"question": "all(black)", "piles": "", "cards": 5},
            laid("AS KS"),
            "Yes now. 26 of the 50 unseen cards would undo it: 52.0% on the next card",
        ),
        (
            {"question": "blackjack > 21", "piles": DEALER},
            laid(dealer="9S 6D"),
            "27 outs of the 50",
        ),
        (
            {"question": "blackjack > 21", "piles": DEALER},
            laid(dealer="6D"),
            "The next card alone cannot make the answer yes; the dealer may draw again after it",
        ),
        (
            {},
            laid(**FLOP | {"board": "2S 7S JD 3C 4H 9D"}),
            "The board has 6 cards where the game gives 5. The deal is complete",
        ),
        ({"question": "blackjack > 21", "piles": DEALER}, laid(dealer="9S 8D"), "is complete"),
        (
            {"question": "cribbage(hand + cut) == 29", "piles": "hand: 4; cut: 1"},
            laid(hand="5C 5D 5H JS", cut=""),
            "1 out of the 48",
        ),
    ],
)
def test_outs_are_told_only_where_they_mean_something(asked, table, summary):
    request = read_request(**{"deck": STANDARD, "question": SHOWDOWN, "piles": HOLDEM} | asked)
    request = retyped(request, game=GAMES.get(request.deal.text))
    assert summary in finish(next_card_odds(request, table)).summary


def test_at_the_river_the_outcome_is_the_figure_and_no_card_is_to_come():
    request = read_request(deck=STANDARD, question=SHOWDOWN, piles=HOLDEM, deals=0)
    table = laid(**FLOP | {"board": "2S 7S JD 3C 4H"})
    found = headline(finish(answer(from_here(request, table))))
    assert (found.figure, found.meaning) == ("lose", "for certain")
    assert finish(next_card_odds(request, table)).summary.startswith("The deal is complete")


def test_a_sixth_card_on_the_board_is_told_on_the_felt_and_in_the_reading():
    request = read_request(deck=STANDARD, question=SHOWDOWN, piles=HOLDEM, deals=0)
    table = laid(**FLOP | {"board": "2S 7S JD 3C 4H 9D"})
    assert finish(captions_for(request, table))[2].text == "6 cards, not 5"
    assert "3♣, 4♥ and 9♦ to the board" in bind(from_here(request, table)).reading.dealt


def test_six_cards_in_a_cribbage_hand_are_two_to_set_aside():
    request = read_request(deck=STANDARD, question="cribbage(hand + cut)", piles="hand: 4; cut: 1")
    with pytest.raises(InputError, match=r"6 cards where the game gives 4\. Set 2 cards aside"):
        from_here(request, laid(hand="5H 5S 6H JH 2C 9D", cut=""))


def test_the_reading_names_a_shared_board_once():
    request = read_request(deck=STANDARD, question=SHOWDOWN, piles="me: 2; rival: 2 x 2; board: 5")
    table = laid(me="AS KS", rival1="JD JC", rival2="", board="")
    assert bind(from_here(request, table)).reading.asked == (
        "The poker showdown of my hand against the rivals, each with the board."
    )
    unshared = retyped(request, question="showdown(me + board, rival1 + board, alone(rival2))")
    assert "each with" not in bind(unshared).reading.asked
