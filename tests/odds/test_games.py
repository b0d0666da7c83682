"""What a game says of its piles: who plays, what is shared, and which cards its rule counts."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import pytest

from deckgui import Deck, InputError, ask, load_deck
from deckgui.core.cards import PlayingCard
from deckgui.odds.model.game import games
from tests.odds.language.test_meanings import custom
from tests.odds.reference import POKER, five_card_hand
from tests.odds.whole_deals import strength

STANDARD = load_deck()
ACES_AND_KINGS = "me: 2 with AS AH; rival: 2 with KD KC"


def exact(question, deck=STANDARD, **options):
    found = ask(deck, question, deals=1000, seed=1, **options)
    assert found.counts and found.counts.keys() <= found.exact.keys()
    assert found.p_value is None or found.p_value > 1e-4
    return found.exact


def chances(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(ways, counts.total()) for outcome, ways in counts.items()}


@pytest.mark.parametrize("question", ["flush", "flush(me)", "poker == flush", "flush(me + board)"])
def test_a_poker_hand_is_the_best_five_of_seven(question):
    assert exact(question, game="holdem")[True] == Fraction(4_047_644, comb(52, 7))


@pytest.mark.parametrize("board", ["board: 5", "table: 5 shared", "flop: 3; turn: 1; river: 1"])
@pytest.mark.parametrize("question", ["showdown(me, rival)", "showdown(me)"])
def test_a_showdown_uses_the_shared_piles(board, question):
    assert exact(question, piles=f"{ACES_AND_KINGS}; {board}")["win"] == Fraction(173509, 214038)


def test_a_hand_that_names_some_shared_piles_is_matched_by_its_rivals():
    piles = f"{ACES_AND_KINGS}; flop: 3; turn: 1"
    on_the_flop = exact("showdown(me, rival)", piles=f"{ACES_AND_KINGS}; board: 3")
    assert exact("showdown(me + flop, rival)", piles=piles) == on_the_flop


def test_the_board_is_no_player():
    either = 2 * Fraction(6, comb(52, 2)) - Fraction(1, comb(52, 4))
    assert exact("any(aces == 2)", game="holdem")[True] == either
    assert max(exact("hands(aces >= 1)", game="holdem")) == 2
    assert max(exact("highest(hearts)", game="holdem")) == 2


@pytest.mark.parametrize("question", ["cribbage", "cribbage(hand)", "cribbage(cut + hand)"])
def test_the_cut_is_scored_as_the_cut(question):
    scores = exact(question, game="cribbage", holding="2H 6H 9H JH")
    assert sum(score * chance for score, chance in scores.items()) == Fraction(193, 24)


@pytest.mark.parametrize(
    ("pile", "cut", "score"), [("hand", "8C", 6), ("crib", "8C", 2), ("crib", "QD", 7)]
)
def test_a_flush_in_the_crib_needs_the_cut(pile, cut, score):
    assert exact("cribbage", piles=f"{pile}: with 2D 6D 9D KD; cut: with {cut}") == {score: 1}


def test_omaha_plays_two_of_its_own_cards():
    deck = Deck(tuple(map(PlayingCard, (414, 413, 412, 314, 411, 410, 409, 303, 203, 103, 313))))
    own, others = deck.cards[:4], deck.cards[4:]

    def best(board):
        pairs = combinations(own, 2)
        return max(
            ((*two, *three) for two in pairs for three in combinations(board, 3)), key=strength
        )

    hands = [best(board) for board in combinations(others, 5)]
    piles = "me: with AS KS QS AH using 2; board: 5"
    assert exact("poker", deck, piles=piles) == chances(POKER[five_card_hand(h)] for h in hands)
    royal = chances(strength(hand) == (POKER.index("straight flush"), [14]) for hand in hands)
    assert exact("royal flush", deck, piles=piles) == royal


@pytest.mark.parametrize("name", ["bridge", "holdem", "blackjack", "cribbage"])
def test_with_no_question_a_game_asks_its_first(cli, name):
    first = next(iter(games()[name].questions.values()))
    printed = json.loads(cli("odds", "--game", name, "--deals", 10, "--json")[1])
    assert printed["reading"] == ask(STANDARD, first, game=name, deals=10).reading


def test_a_game_keeps_its_roles_with_other_piles():
    deck = custom("24 Flat #land\n36 Heron")
    none = Fraction(comb(36, 6), comb(60, 6))
    assert exact("land == 0", deck, game="opening", piles="hand: 6; draws: 1")[True] == none
    with pytest.raises(InputError, match="names no pile"):
        exact("land == 0", deck, piles="hand: 6; draws: 1")
    with pytest.raises(InputError, match="has the piles hand and draws"):
        exact("land == 0", deck, game="opening", piles="hand: 6")


@pytest.mark.parametrize("game", ["opening", "prizes"])
def test_a_rule_is_never_dropped_for_want_of_a_tag(game):
    deck = custom("24 Salt Flat\n36 Old Heron")
    with pytest.raises(InputError, match="Which cards are they") as raised:
        exact("salt_flat == 0", deck, game=game)
    (plain,) = raised.value.readings
    assert exact("salt_flat == 0", deck, game=game, piles=plain)[True] == Fraction(
        comb(36, 7), comb(60, 7)
    )


@pytest.mark.parametrize(
    "rows",
    [
        "name,count,supertype,subtype\nFern,4,Pokémon,Basic\nMoth,4,Pokémon,Basic\n"
        "Kit,40,Trainer,Item\nLeaf,12,Energy,Basic",
        "name,count,stage\nFern,4,Basic\nMoth,4,Basic\nKit,40,\nLeaf Energy,12,Basic",
        "name,count,stage\nFern,4,Basic\nMoth,4,Basic\nKit,52,",
    ],
)
def test_basic_energy_is_no_basic_pokemon(rows):
    some_fern, some_basic = (1 - Fraction(comb(60 - n, 7), comb(60, 7)) for n in (4, 8))
    deck = custom(rows)
    assert exact("fern >= 1", deck, game="prizes")[True] == some_fern / some_basic
    one_basic = Fraction(8 * comb(52, 6), comb(60, 7))
    assert exact("basic == 1", deck, game="prizes")[True] == one_basic / some_basic


@pytest.mark.parametrize(
    ("piles", "holding", "question", "chance"),
    [
        ("hand: 3 with AS with replacement", "", "aces >= 2", Fraction(25, 169)),
        ("3 with replacement", "AS", "count(AS) == 3", Fraction(1, 52**2)),
        ("3 with AS AS with replacement", "", "count(AS) == 3", Fraction(1, 52)),
        ("a: 1 with AS with replacement; b: 1", "", "ace(b)", Fraction(4, 52)),
        # The first pile cannot have kept the ace that the second drew.
        ("a: 1; b: 2 with AS with replacement", "", "ace(a)", Fraction(3, 51)),
        ("a: 1; b: 2 with AS with replacement", "", "count(AS, b) == 2", Fraction(1, 51)),
    ],
)
def test_a_known_card_goes_back_with_replacement(piles, holding, question, chance):
    assert exact(question, piles=piles, holding=holding)[True] == chance


def test_an_until_pile_draws_nothing_once_its_test_holds():
    piles = "up: with 10S; hole: 1; draws: until blackjack(up + hole + draws) >= 17"
    assert exact("size == 0", piles=piles)[True] == Fraction(31, 51)
    bust = exact("blackjack(up + hole + draws) > 21", piles=piles)
    assert bust == exact("blackjack > 21", piles="with 10S until blackjack >= 17")


def test_a_test_of_its_own_cards_alone_waits_for_the_first():
    deck = Deck(tuple(map(PlayingCard, (102, 103, 202, 203, 204))))

    def size(order):
        sums = [sum(card.suit * 2 - 3 for card in order[1:to]) for to in range(2, 6)]
        return sums.index(0) + 1 if 0 in sums else 4

    found = exact("size(b)", deck, piles="a: 1; b: until red == black")
    assert found == chances(map(size, permutations(deck.cards)))


def test_a_rule_keeps_hands_that_are_better_than_it_asks_for():
    assert exact("two pair", piles="5 redraw unless pair")[True] == Fraction(10296, 108035)


def test_a_bridge_shape_is_no_subtraction():
    ways = 12 * comb(13, 4) ** 2 * comb(13, 3) * comb(13, 2)
    assert exact("4-4-3-2", cards=13)[True] == Fraction(ways, comb(52, 13))
    assert exact("any(4-4-3-2, north)", game="bridge")[True] == Fraction(ways, comb(52, 13))


def test_a_turn_and_a_river_beside_a_board_are_shared():
    known = "with 2C 7D 9H"
    apart = f"{ACES_AND_KINGS}; board: {known}; turn: 1; river: 1"
    together = f"{ACES_AND_KINGS}; board: 5 {known}"
    assert exact("showdown(me, rival)", piles=apart) == exact("showdown(me, rival)", piles=together)


@pytest.mark.parametrize("name", ["kitty", "burn", "skat"])
def test_cards_that_are_set_aside_are_no_player(name):
    none_in = [Fraction(comb(48, size), comb(52, size)) for size in (5, 10)]
    chance = exact("all(aces >= 1)", piles=f"a: 5; {name}: 5; b: 5")[True]
    assert chance == 1 - 2 * none_in[0] + none_in[1]


def test_a_run_in_cribbage_starts_at_the_ace():
    found = exact("run(rank, hand + cut)", game="cribbage", piles="hand: with AS 2H 3D KC; cut: 1")
    assert found == {3: Fraction(44, 48), 4: Fraction(4, 48)}
