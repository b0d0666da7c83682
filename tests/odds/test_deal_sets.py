"""Sets are drawn evenly: their frequencies are held against chances worked out by hand."""

from collections import Counter
from itertools import combinations, product
from math import comb

import pytest
from scipy.special import chdtrc

from deckgui.core.deck import STANDARD, numbered_deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.core.table import Table
from deckgui.odds.answers import examples
from deckgui.odds.answers.deal_sets import draw_boards, draw_deal_set
from deckgui.odds.engine.exact.budget import OverBudget
from deckgui.odds.language.requests import read_request


def drawn(piles, question, count=20, deck=STANDARD, **more):
    request = read_request(deck=deck, piles=piles, question=question, **more)
    return finish(draw_deal_set(request, count))


def agrees(seen, ways):
    """Kinds too rare for the test are pooled with the commonest."""
    assert set(seen) <= set(ways)
    scale = len(seen) / sum(ways.values())
    pooled = {kind: kind if ways[kind] * scale > 5 else max(ways, key=ways.get) for kind in ways}
    expected = Counter()
    for kind, count in ways.items():
        expected[pooled[kind]] += count * scale
    found = Counter(map(pooled.get, seen))
    chi_square = sum((found[kind] - mean) ** 2 / mean for kind, mean in expected.items())
    return chdtrc(len(expected) - 1, chi_square) > 1e-3


def test_rare_boards_are_even_in_read_hands_unread_hands_and_spot_cards():
    boards = finish(draw_boards("spades(north) >= 7 and hearts(south) >= 8", 3000, "1")).boards
    deals = [[[STANDARD.cards[at].code for at in hand] for hand in b.hands] for b in boards]

    def length(hand, suit):
        return sum(code // 100 == suit for code in hand)

    # North's spades and hearts, then South's hearts and spades. The rest are minor cards.
    ways = Counter()
    for ns, nh, sh, ss in product(range(7, 14), range(6), range(8, 14), range(6)):
        if (minors := 13 - ns - nh) >= 0 and sh + ss <= 13:
            north = comb(13, ns) * comb(13, nh) * comb(26, minors)
            south = comb(13 - nh, sh) * comb(13 - ns, ss) * comb(26 - minors, 13 - sh - ss)
            ways[ns, nh, sh, ss] = north * south
    seen = [(length(n, 4), length(n, 3), length(s, 3), length(s, 4)) for n, _, s, _ in deals]
    assert agrees(seen, ways)

    east = Counter()
    holder = Counter()
    for (ns, _, _, ss), count in ways.items():
        left = 13 - ns - ss
        for held in range(left + 1) if count else ():
            east[held] += count * comb(left, held) * comb(26 - left, 13 - held)
        for seat, share in enumerate((2 * ns, left, 2 * ss, left)):
            holder[seat] += count * share
    assert agrees([length(deal[1], 4) for deal in deals], east)
    for spade in (402, 408, 414):
        assert agrees([next(at for at in range(4) if spade in d[at]) for d in deals], holder)


@pytest.mark.parametrize("way", ["dealing", "the count", "a count of part"])
def test_each_way_of_drawing_gives_every_passing_deal_alike(monkeypatch, way):
    def nothing(*_, **__):
        yield from ()
        return []

    def census_of_one_test(question, *rest, count=examples.count_rows, **more):
        if len(question.measures) > 1:
            raise OverBudget
        return count(question, *rest, **more)

    if way != "dealing":
        monkeypatch.setattr(examples, "_search", nothing)
    if way == "a count of part":
        monkeypatch.setattr(examples, "count_rows", census_of_one_test)
    deck = numbered_deck(1, 7)
    deal_set = drawn("a: 2; b: 2; c: 1", "total(a) >= 10", 2000, deck, given="max(rank, b) <= 5")
    passing = [
        (a, b, (c,))
        for a, b in product(combinations(range(6, -1, -1), 2), repeat=2)
        for c in range(7)
        if len({*a, *b, c}) == 5 and sum(a) + 2 >= 10 and max(b) + 1 <= 5
    ]
    assert agrees([board.hands for board in deal_set.boards], dict.fromkeys(passing, 1))


@pytest.mark.parametrize(
    ("piles", "question", "in_order"),
    [
        ("a: 6; b: 6", "hcp(a) > hcp(b)", [True, True]),
        ("a: 6; b: 6", "king(card(2, b))", [True, False]),
        ("a: 6; b: 6", "first(ace, a) == 3", [False, True]),
        ("a: 6; b: 6", "count(rank > previous(rank), a) >= 3", [False, True]),
        ("a: 5; b: 6", "cribbage(a) >= 8", [False, True]),
        ("a: until aces == 2; b: 6", "size > 5", [False, True]),
        ("a: 6 redraw unless red(card(1)); b: 6", "aces(a) >= 1", [False, True]),
    ],
)
def test_hands_are_sorted_only_where_order_cannot_matter(piles, question, in_order):
    deal_set = drawn(piles, question)
    piles = zip(*(board.hands for board in deal_set.boards), strict=True)
    assert [all([*h] == sorted(h, reverse=True) for h in pile) for pile in piles] == in_order
    table = deal_set.laid_on(Table.new(STANDARD))
    assert deal_set.is_on(table) and not deal_set.is_on(table.gathered())
    assert deal_set.is_on(table.sorted()) == all(in_order)


def test_one_hand_gets_its_neighbours_and_a_card_drawn_again_lies_once():
    request = read_request(deck=STANDARD, cards=13, question="aces == 4")
    deal_set = finish(draw_deal_set(request, 5, other_hands=3))
    assert deal_set.is_bridge(STANDARD) and deal_set.board.conditions[0] == "dealer N"
    dice = drawn("roll: 4 with replacement", "alike(rank) == 4", deck=numbered_deck(1, 6))
    assert len(dice.board.hands[0]) == 4 and len(dice.board.laid[0]) == 1
    with pytest.raises(InputError, match="is known"):
        drawn("a: 1 with AS", "ace")
    assert "A♠" in drawn("a: 2 with AS", "kings == 1").title
    with pytest.raises(InputError, match="fewer deals"):
        drawn("a: 5000", "size > 0", 200, numbered_deck(100, 100))
