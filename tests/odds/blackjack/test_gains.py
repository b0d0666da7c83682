"""Blackjack's gains, against a brute force that deals the hole card first, and printed strategy."""

import json
from collections import defaultdict

import pytest

import deckgui
from deckgui.core.jobs import finish
from deckgui.odds.blackjack.gains import advice

SIX_DECKS = deckgui.load_deck(copies=6)


def value(hand):
    return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)


def settled(hand, dealer, shoe, h17):
    if value(hand) > 21:
        return -1
    shoe = iter(shoe)
    while value(dealer) < 17 or (h17 and value(dealer) == 17 and sum(dealer) == 7):
        dealer = (*dealer, next(shoe))
    if value(dealer) > 21:
        return 1
    return (value(hand) > value(dealer)) - (value(hand) < value(dealer))


def orders(cards):
    """Every distinct order of these cards."""
    if len(set(cards)) < 2:
        return [tuple(cards)]
    rests = (
        (card, [*cards[: cards.index(card)], *cards[cards.index(card) + 1 :]]) for card in cards
    )
    return [(card, *order) for card, rest in dict(rests).items() for order in orders(rest)]


class BruteForce:
    """Plays out every order of a shoe, whose first card is the hole card."""

    def __init__(self, up, unseen, h17):
        self.up, self.h17 = up, h17
        self.shoes = [order for order in orders(unseen) if {up, order[0]} != {1, 10}]
        self.policy = {}

    def totals(self, hand, shoes, at=1):
        """Each choice's total gain over the shoes that the player cannot tell apart."""

        def standing(hand, shoes, at):
            return sum(settled(hand, (self.up, s[0]), s[at:], self.h17) for s in shoes)

        found = {"stand": standing(hand, shoes, at), "hit": 0, "double": 0}
        for card, alike in self.by_next_card(shoes, at):
            more = (*hand, card)
            found["double"] += 2 * standing(more, alike, at + 1)
            if value(more) > 21:
                found["hit"] -= len(alike)
                continue
            then = self.totals(more, alike, at + 1)
            found["hit"] += max(then["stand"], then["hit"])
        self.policy[hand] = max(list(found)[: 3 if len(hand) == 2 else 2], key=found.get)
        return found

    def by_next_card(self, shoes, at):
        groups = defaultdict(list)
        for shoe in shoes:
            groups[shoe[at]].append(shoe)
        return groups.items()

    def split_total(self, card):
        """Both hands are really played, one after the other, and then the dealer's."""
        self.totals((card,), self.shoes)
        gained = 0
        for hole, *shoe in self.shoes:
            bets = []
            for hand in [(card, shoe.pop(0)), (card, shoe.pop(0))]:
                while card != 1 and self.policy.get(hand) == "hit":
                    hand = (*hand, shoe.pop(0))
                is_doubled = card != 1 and self.policy.get(hand) == "double"
                bets.append((2, (*hand, shoe.pop(0))) if is_doubled else (1, hand))
            gained += sum(bet * settled(h, (self.up, hole), shoe, self.h17) for bet, h in bets)
        return gained


@pytest.mark.parametrize(
    ("hand", "up", "unseen", "h17"),
    [
        ((10, 6), 10, [1, 1, 2, 4, 5, 10, 10], False),
        ((1, 6), 1, [1, 2, 4, 6, 10, 10, 10], True),
        ((1, 6), 1, [1, 2, 4, 6, 10, 10, 10], False),
        ((2, 3, 4), 6, [1, 2, 3, 7, 9, 10, 10], True),
        ((7, 7, 7), 9, [1, 3, 8, 9, 10], False),
        ((8, 8), 10, [1, 3, 3, 8, 10, 10, 10, 10], False),
        ((5, 5), 6, [1, 6, 6, 10, 10, 10, 10, 10, 10], True),
        ((1, 1), 1, [6, 6, 9, 9, 10, 10, 10, 10, 10], True),
    ],
)
def test_gains_equal_a_brute_force(hand, up, unseen, h17):
    force = BruteForce(up, unseen, h17)
    expected = force.totals(hand, force.shoes)
    if len(hand) > 2:
        del expected["double"]
    elif hand[0] == hand[1]:
        expected["split"] = force.split_total(hand[0])
    found = finish(advice(hand, [up], unseen, hits_soft_17=h17))
    each = {choice: gained / len(force.shoes) for choice, gained in expected.items()}
    assert found.choices == pytest.approx(each, abs=1e-11)


@pytest.mark.parametrize(
    "cell",
    [
        "10 2 v 3 hit",
        "7 5 v 4 stand",
        "10 6 v 10 hit",
        "6 5 v 10 double",
        "6 5 v A hit",
        "A 7 v 6 double",
        "A 7 v 9 hit",
        "8 8 v A split",
        "9 9 v 7 stand",
        "9 9 v 8 split",
        "4 4 v 5 split",
        "A A v 10 split",
        "K 10 v 6 stand",
    ],
)
def test_the_best_play_is_basic_strategy_for_six_decks(cell):
    first, second, _, up, best = cell.split()
    assert deckgui.advise(SIX_DECKS, f"{first} {second}", up).best == best


def test_a_dealer_who_hits_soft_17_makes_11_a_double_against_an_ace():
    assert deckgui.advise(SIX_DECKS, "6 5", "A", hit_soft_17=True).best == "double"


def test_ranks_alone_never_take_a_card_that_is_named(cli):
    by_rank = cli("advise", "--holding", "10, 6", "--showing", "10C", "--without", "10 5", "--json")
    in_full = deckgui.advise(deckgui.load_deck(), "KH 6S", "QC", without="JD 5D")
    assert json.loads(by_rank[1])["choices"] == in_full.choices


@pytest.mark.parametrize(
    ("holding", "showing", "without", "read"),
    [
        ("11 6", "11", "", "A 6 (soft 17) against A, from 312 cards."),
        ("A7", "1", "", "A 7 (soft 18) against A"),
        ("A,7", "ten of hearts", "", "A 7 (soft 18) against 10"),
        ("88", "t", "4x 5", "8 8 (16) against 10, from 312 cards without 4 × 5."),
        ("10-6", "K", "4, 5S", "without 1 × 4 and 1 × 5."),
        ("2 6H", "3", "four 5s, 16 tens", "2 6 (8) against 3, from 312 cards without 4 × 5 and 16"),
        ("10 6s", "3", "AS x2", "10 6 (16) against 3, from 312 cards without 2 × A."),
        ("AsKh 2", "3", "", "A K 2 (13)"),
    ],
)
def test_cards_are_read_as_players_type_them_and_shown(cli, holding, showing, without, read):
    cards = ("--holding", holding, "--showing", showing, "--without", without)
    assert read in cli("advise", *cards, "--copies", "6")[1].splitlines()[0]


def test_any_card_worth_ten_serves_as_a_ten():
    deck = deckgui.load_deck()
    by_value = deckgui.advise(deck, "10 6", "10", without="10 10 10 J J J J")
    assert by_value == deckgui.advise(deck, "10 6", "10", without="Q Q Q K K K K")


def test_a_natural_stands_and_is_paid_three_to_two():
    assert deckgui.advise(SIX_DECKS, "A K", "A").choices == {"stand": 1.5}


ALL_BUT_TENS = " ".join(f"{rank} " * 4 for rank in "23456789")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["10 6 9", "5"], "bust, at 25"),
        (["10", "5"], "two cards or more"),
        (["10 6", "5 5"], "shows one card"),
        (["10H 6S", "10H"], "10 of hearts"),
        (["12 4", "5"], '"12" is a total'),
        (["16", "5"], 'such as "10 6"'),
        (["soft 17", "5"], '"soft 17" is a total'),
        (["10 6", "X"], '"X" is not a card'),
        (["10 6", "5", "--without", "5 zz"], '"zz" is not a card'),
        (["A A A A", "A"], "5 aces, and the deck has 4"),
        (["10 6", "9", "--without", "4 5s"], "4x 5\n"),
        (["10 6", "5", "--jokers", "1"], "joker"),
        (["10 6", "5", "--deck", "tarot"], "Blackjack"),
        (["K Q", "A", "--without", f"{ALL_BUT_TENS} A A A"], "must have a natural"),
        (["A A", "K", "--without", f"{ALL_BUT_TENS} 10 10 10 10 J J J J Q Q Q"], "Too few cards"),
    ],
)
def test_what_has_no_answer_is_refused(cli, words, message):
    code, out, err = cli("advise", "--holding", words[0], "--showing", *words[1:])
    assert (code, out) == (2, "") and message in err


@pytest.mark.parametrize(
    "question",
    ["should I hit 16 against a 10", "split 8s vs an ace?", "16 v 10", "I bust if I hit 16"],
)
def test_a_question_about_a_play_is_pointed_to_its_answer(cli, question):
    code, _, err = cli("odds", question)
    assert code == 2 and "deckgui advise" in err
