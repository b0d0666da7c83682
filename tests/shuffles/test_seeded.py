import ctypes
import hashlib
import json
import platform
import random
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from deckgui import InputError, deal, load_deck, shuffle
from deckgui.core.cards import CustomCard
from deckgui.core.deck import MAX_CARDS, STANDARD, Deck
from deckgui.core.jobs import finish
from deckgui.shuffles import batches
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.moves import new_orders
from deckgui.shuffles.seeded import plan_shuffle
from deckgui.shuffles.shuffling import shuffled_order
from tests.support import DATA, KNOWN, VECTORS

RELEASED = json.loads((DATA / "released-orders.json").read_text())


def order(method, seed, size=52, passes=1):
    return finish(shuffled_order(size, plan_shuffle(method, seed, passes)))


@pytest.mark.parametrize("method", sorted({vector["method"] for vector in VECTORS}))
def test_runtimes_card_for_card(method):
    for vector in (v for v in VECTORS if v["method"] == method):
        assert order(method, vector["seed"], vector["size"]) == vector["order"], vector["seed"]


@pytest.mark.parametrize("method", METHODS)
def test_a_released_order_never_changes(method):
    assert [order(method, 2019, 13, passes) for passes in (1, 3)] == RELEASED[method]


@pytest.mark.parametrize(
    ("seed", "ends"),
    [
        (2019, [107, 403, 203, 408, 413, 412, 407, 213, 414]),
        ("u 2018", [310, 410, 313, 411, 208, 308, 205, 111, 302]),
        ("n", [102, 103, 104, 105, 410, 411, 412, 413, 414]),
    ],
)
def test_the_classroom_seeds(seed, ends):
    codes = [card.code for card in shuffle(STANDARD, seed, method="c-glibc")]
    assert codes[:4] + codes[-5:] == ends


def test_the_default_shuffle_deals_as_many_lands_as_it_should():
    """The lands come first in the list, where the classroom loop's bias gives 3.24."""
    deck = Deck((CustomCard("Land"),) * 24 + (CustomCard("Spell"),) * 36, "Sixty")
    seeds = 20_000
    lands = [sum(c.name == "Land" for c in shuffle(deck, seed).cards[:7]) for seed in range(seeds)]
    exact = stats.hypergeom(60, 24, 7)
    assert np.mean(lands) == pytest.approx(exact.mean(), abs=3 * exact.std() / seeds**0.5)
    assert stats.chisquare(np.bincount(lands), seeds * exact.pmf(range(8))).pvalue > 0.01


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs the real glibc")
def test_against_this_system_s_rand():
    libc = ctypes.CDLL("libc.so.6")
    for seed in (5, 2**31 + 12345, 2**32 - 2):
        libc.srand(ctypes.c_uint(seed))
        cards = list(range(1000))
        for i in [*range(1000)] * 2:
            j = libc.rand() % 1000
            cards[i], cards[j] = cards[j], cards[i]
        assert order("c-glibc", seed, 1000, passes=2) == cards


@pytest.mark.skipif(platform.system() != "Windows", reason="needs Microsoft's C runtime")
def test_against_microsoft_s_rand():
    runtime = ctypes.CDLL("ucrtbase")
    for seed in (0, 1, 2**31, 2**32 - 1, *random.Random(1).sample(range(2**31), 496)):
        runtime.srand(ctypes.c_uint(seed))
        cards = list(range(52))
        for i in range(52):
            j = runtime.rand() % 52
            cards[i], cards[j] = cards[j], cards[i]
        assert order("c-msvc", seed) == cards, seed


def test_passes_run_on_as_in_python_and_numpy():
    for name, source in (("python", random.Random(9)), ("numpy", np.random.default_rng(9))):
        cards = list(range(10_000))
        for _ in range(2):
            source.shuffle(cards)
        assert order(name, 9, 10_000, passes=2) == cards


@pytest.mark.parametrize(("typed", "text"), [(7, "7"), ("+007", "7"), (" Cœur ", "Cœur")])
def test_fair_follows_its_description_in_the_manual(typed, text):
    stream = hashlib.shake_256(text.encode()).digest(8000)
    words = (int.from_bytes(stream[at : at + 4], "big") for at in range(0, 8000, 4))
    cards = list(range(1000))
    for i in range(999, 0, -1):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    assert order("fair", typed, 1000) == cards


@pytest.mark.parametrize(
    ("method", "seed", "cause"),
    [
        ("numpy", -1, "from 0 up"),
        ("java", 2**63, "to 9223372036854775807"),
        ("r", -(2**31), "from -2147483647 to 2147483647"),
        ("c-glibc", "hello", "whole number"),
        ("fair", "x" * 1001, "at most 1,000"),
        ("rifle", 1, 'Did you mean "riffle"'),
    ],
)
def test_refused_seeds(method, seed, cause):
    with pytest.raises(InputError, match=cause):
        order(method, seed)


@pytest.mark.parametrize("kind", ["out", "in"])
def test_faros_come_round(kind):
    period = KNOWN["faro_52"][kind]
    restored = [n for n in range(1, period + 1) if order(f"faro-{kind}", 1, 52, n) == [*range(52)]]
    assert restored == [period]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [1, 2, 7, 52, 300])
def test_a_batch_moves_each_deck_as_a_single_shuffle_would(method, size):
    move = METHODS[method].move
    draws = batches.uniform_rows(batches.batch_random("1"), move.bounds(size), 6)
    together = move.apply(new_orders(size, 6), draws)
    for deck in range(6):
        alone = move.apply(new_orders(size, 1), draws[:, [deck]].astype(np.int64))
        assert together[:, deck].tolist() == alone[:, 0].tolist()
        assert sorted(alone[:, 0].tolist()) == list(range(size))


@pytest.mark.parametrize("method", {method.move: name for name, method in METHODS.items()}.values())
@pytest.mark.parametrize("size", [256, 257, MAX_CARDS])
def test_narrow_integers_hold_the_largest_decks(method, size, monkeypatch):
    move = METHODS[method].move
    draws = batches.uniform_rows(batches.batch_random("1"), move.bounds(size), 3)
    draws[:, 0] = 0
    draws[:, 1] = [bound - 1 for bound in move.bounds(size)]
    narrow = move.apply(new_orders(size, 3), draws)
    monkeypatch.setattr("deckgui.shuffles.moves._PLACE", np.int64)
    wide = move.apply(np.tile(np.arange(size)[:, None], 3), draws.astype(np.int64))
    assert (narrow == wide).all()


def test_sattolo_leaves_no_card_in_place():
    deck = load_deck("1x9")
    for seed in range(30):
        assert all(a != b for a, b in zip(deck, shuffle(deck, seed, method="sattolo"), strict=True))


@pytest.mark.parametrize("bound", [1, 3, 1000, 1025])
def test_batch_numbers_are_even(bound):
    (row,) = batches.uniform_rows(batches.batch_random("2"), [bound], 2_000_001)
    counts = np.bincount(row)
    assert len(counts) == bound
    assert bound == 1 or stats.chisquare(counts).pvalue > 0.001


@pytest.mark.parametrize("most_decoded", [4, 3], ids=["Lehmer code", "swaps"])
def test_partial_deals_are_even_over_every_ordered_hand(most_decoded, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_CARDS_DECODED", most_decoded)
    hands = batches.fair_hands(6, 4, 100_000, batches.batch_random("3"))
    counts = Counter(map(tuple, hands.T.tolist()))
    assert len(counts) == 360 and all(len(set(hand)) == 4 for hand in counts)
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize(("size", "cards"), [(256, 256), (2000, 500), (MAX_CARDS, 9000)])
def test_a_large_hand_repeats_no_card_and_its_last_may_be_any(size, cards):
    hands = batches.fair_hands(size, cards, 200, batches.batch_random("4"))
    assert hands.shape == (cards, 200)
    assert (np.diff(np.sort(hands, axis=0), axis=0) > 0).all()
    assert stats.kstest((hands[-1] + 0.5) / size, "uniform").pvalue > 0.001


@pytest.mark.parametrize("suits", [("hearts", "clubs", "spades"), ("cups", "wands", "")])
def test_a_shuffled_deck_deals_as_a_new_deck_of_the_same_cards_does(suits, tmp_path):
    file = tmp_path / "deck.csv"
    file.write_text(
        "name,suit,value\n" + "".join(f"Card {n},{suits[n % 3]},0.{n}\n" for n in range(9))
    )
    for seed in range(10):
        shuffled = shuffle(load_deck(file), seed)
        dealt = deal(shuffled, 2, 4, sort=True)
        assert dealt == deal(Deck(shuffled.cards), 2, 4, sort=True)
        for hand in dealt.hands:
            assert hand.total == sum(int(card.name[-1]) for card in hand.cards) / 10
