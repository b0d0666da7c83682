import random
from collections import Counter

import pytest

from deckgui.core.cards import CustomCard
from deckgui.core.deck import STANDARD, Deck, numbered_deck, shoe
from deckgui.core.jobs import finish
from deckgui.core.table import Table
from deckgui.odds.language.requests import read_request
from deckgui.odds.table.captions import captions_for
from tests.odds.table.laying import BRIDGE, DEALER, GAMES, HOLDEM, SHOWDOWN, laid

NORTH = "AS KS 4S 3S AH QH 2H 3H KD 5D 6D 2C 3C"
LANDS = Deck(
    tuple(
        CustomCard(name, cells=(("type", kind),))
        for name, kind in [("Island", "land"), ("Dark Ritual", "sorcery")] * 6
    )
)
OPENING = "hand: 3 redraw 2 times unless land between 1 and 2; draws: 3"


def captions(table, question, **asked):
    request = read_request(**{"deck": table.deck, "question": question, "cards": 5} | asked)
    return [caption.text for caption in finish(captions_for(request, table))]


@pytest.mark.parametrize(
    ("piles", "question", "table", "expected"),
    [
        (
            BRIDGE,
            "balanced(north) and spades(north + south) >= 8",
            laid(north=NORTH, east="", south="QS JS 9D", down="9D"),
            [
                "16 points · 4-4-3-2 · 4 spades · 6 spades with South",
                "",
                "3 points · 2 · 2 spades · 1 face down",
            ],
        ),
        (
            HOLDEM,
            SHOWDOWN,
            laid(me="AS KS", rival="QH QD", board="2S 7S 7D"),
            ["pair of sevens", "two pair, queens and sevens", ""],
        ),
        (
            HOLDEM,
            "poker(me + board) >= flush",
            laid(me="AS KS", rival="QH QD", board="2S 7S 9S", down="QH QD 9S"),
            ["ace high", "2 face down", "1 face down"],
        ),
        (DEALER, "blackjack > 21", laid(dealer="AS 6D"), ["17 · stops"]),
        (DEALER, "blackjack", laid(dealer="9S 6D KC"), ["25, bust"]),
        (
            "",
            "alike(rank) > 1 and pattern(rank) == 2-1",
            laid("2S 2D 5C"),
            ["2 alike in rank · split by rank 2-1"],
        ),
        (DEALER, "size", laid(dealer="9S 6D"), ["15 · 2 cards · draws again"]),
        (DEALER, "blackjack", laid(dealer="AS 6D", down="AS"), ["6 · 1 face down"]),
        ("hand: 4; cut: 1", "cribbage(hand + cut)", laid(hand="5C 5D 5H JS", cut=""), ["", ""]),
        (
            "hand: 4; cut: 1",
            "cribbage(hand + cut)",
            laid(hand="5C 5D 5H JS", cut="5S"),
            ["cribbage score 29 with the cut", ""],
        ),
        (
            OPENING,
            "land(hand + draws) >= 4 and dark_ritual(hand) >= 1",
            laid(deck=LANDS, hand="3 Island", draws="Island, Dark Ritual"),
            [
                "3 lands · 0 copies of Dark Ritual · 4 lands with the draws · would mulligan",
                "1 land",
            ],
        ),
        ("players: 2 x 2", "all(aces == 1)", laid("AS KS", "2S 3S"), ["1 ace", "0 aces"]),
        ("", "total > 50 and mean(rank) > 3", laid("AS 3D"), ["total 62 · mean rank 8.5"]),
        (
            "",
            "max(suit) == spades or max(rank) > 5",
            laid("QH"),
            ["highest suit ♥ · highest rank Q"],
        ),
        ("", "max(spades, hearts) > 2", laid("AS KS"), ["2 spades · 0 hearts"]),
        (
            "",
            'aces + king(card(1)) + has("2C") + first(king)',
            laid("2S KS", "KH 2C", down="2S"),
            [
                "0 aces · 1 face down",
                "0 aces · card 1 is a king · has 2♣ · place of the first king 1",
            ],
        ),
        ("", "aces >= ", laid("AS"), ["♠1 ♥0 ♦0 ♣0 · total 56"]),
        ("a: nonsense", "aces", laid(a="AS KS", down="KS"), ["1 face down"]),
    ],
)
def test_a_caption_says_what_is_asked(piles, question, table, expected):
    assert captions(table, question, piles=piles, game=GAMES.get(piles)) == expected


def test_plain_hands_keep_their_caption_and_add_the_condition():
    table = Table.new(STANDARD).dealt(4, 10)
    plain = [
        "♠0 ♥3 ♦3 ♣4 · total 158",
        "♠0 ♥3 ♦4 ♣3 · total 166",
        "♠0 ♥4 ♦3 ♣3 · total 162",
        "♠1 ♥3 ♦3 ♣3 · total 146",
    ]
    assert captions(table, "total", cards=10) == plain
    assert captions(table, "total", given="aces >= 1")[0] == f"{plain[0]} · 1 ace"


def test_a_numbered_suit_is_shown_by_the_shape_on_its_cards():
    table = Table.new(numbered_deck(6, 2)).dealt(1, 11)
    assert captions(table, "total", cards=11)[0].startswith("▲1 ")


def test_hundreds_of_hands_of_several_sizes():
    deck = shoe(STANDARD, 192)
    order = random.Random(1).sample(range(len(deck)), len(deck))
    table = Table.new(deck).reordered(order).dealt(400, 13).dealt(300, 9).dealt(2, 900)

    def words(cards):
        points = sum(max(0, card.rank - 10) for card in cards)
        shape = sorted(Counter(card.suit for card in cards).values(), reverse=True)
        shape += [0] * (4 - len(shape)) * (len(cards) == 13)
        return f"{points:,} point{'s' * (points != 1)} · {'-'.join(map(str, shape))}"

    expected = [words(table.cards(hand)) for hand in table.hands]
    assert captions(table, "hcp >= 15 and balanced", cards=13) == expected
