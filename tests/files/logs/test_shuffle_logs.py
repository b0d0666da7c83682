import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgui import InputError, audit_log, identify, load_deck, shuffle, write_card
from deckgui.core.jobs import finish
from deckgui.core.notation import NOTATIONS, write_cards
from deckgui.files.logs.log import Corrections, Split
from deckgui.files.logs.reading import read_log
from deckgui.files.logs.source import MAX_BYTES
from tests.audit.logs import fair_log
from tests.files.logs.printers import (
    NAME_PRINTERS,
    NAMES,
    NEED_SEVERAL,
    PRINTERS,
    listed,
    numbers,
    printed,
    written,
)
from tests.files.logs.reading import judged, lines, names_in, orders_in, read, shuffles

ORDERS = fair_log(52, 6, np.random.default_rng(1)).tolist()
MANY = fair_log(52, 60, np.random.default_rng(2)).tolist()
NEW = list(range(52))


@pytest.fixture
def own_deck(tmp_path):
    (tmp_path / "deck.txt").write_text("9 Salt Marsh\n4 Fog Warden\n2 Kit, the Bold\n5 Harbour\n")
    return load_deck(tmp_path / "deck.txt")


@pytest.mark.parametrize("printer", PRINTERS)
def test_logs_as_programs_print_them(printer):
    for count in (6,) if printer in NEED_SEVERAL else (1, 3):
        assert orders_in(printed(PRINTERS[printer], ORDERS[:count])) == ORDERS[:count]


@pytest.mark.parametrize("printer", NAME_PRINTERS)
def test_names_of_several_words(printer):
    orders = fair_log(8, 20, np.random.default_rng(1)).tolist()
    named = [[NAMES[card] for card in order] for order in orders]
    found = names_in(printed(NAME_PRINTERS[printer], named))
    assert all(
        name in text
        for order, texts in zip(named, found, strict=True)
        for name, text in zip(order, texts, strict=True)
    )


@pytest.mark.parametrize("printer", ["labelled", "JSON, indented"])
def test_a_log_far_longer_than_its_sample(printer):
    orders = MANY * (4 if printer == "labelled" else 1)
    assert orders_in(printed(PRINTERS[printer], orders)) == orders


@pytest.mark.parametrize(
    "printer",
    ["from 0", "Python tuples", "C++ numbered", "Java in four columns", "pairs", "a field a line"],
)
def test_partial_deals(printer):
    hands = [order[:7] for order in MANY * 2]
    hands[60:] = [order[-7:] for order in MANY]
    log = read(printed(PRINTERS[printer], hands))
    assert (log.deals.orders.tolist(), log.deals.size) == (hands, 52)


def test_hands_from_one_shuffle_are_one_deal():
    def poker(run, order):
        parts = {"Ann": order[:2], "Ben": order[2:4], "Flop": order[4:7], "Turn": order[7:8]}
        return "\n".join(f"{name}: {written(cards, 'letters')}" for name, cards in parts.items())

    assert orders_in(printed(poker, MANY)) == [order[:8] for order in MANY]
    unmarked = lines([order[at : at + 5] for order in MANY for at in (0, 5, 10)])
    assert orders_in(unmarked) == [order[:15] for order in MANY]


def test_a_card_that_is_never_dealt_still_belongs_to_the_deck():
    hands = [written(hand, "symbol") for hand in shuffles(range(51), 200, 7)]
    assert judged("\n".join(hands))[:3] == (52, 200, "biased")


def test_hands_with_copies_need_their_deck(own_deck):
    text = "\n".join(json.dumps(hand) for hand in shuffles([c.name for c in own_deck], 80, 7))
    with pytest.raises(InputError, match="say which deck") as error:
        read(text)
    assert error.value.field == "deck"
    assert judged(text, deck=own_deck) == (20, 80, "no bias found", None)
    with pytest.raises(InputError, match='is in the log, but not in the deck "Standard 52"'):
        read(text, deck=load_deck())
    with pytest.raises(InputError, match=r'Line 81: "Kit, the Bold" comes more often'):
        read(f"{text}\n{json.dumps(['Kit, the Bold'] * 7)}", deck=own_deck)


def test_ranks_alone_are_matched_to_a_deck():
    text = lines(shuffles([*"23456789TJQKA"] * 4, 80, 5))
    assert judged(text, deck=load_deck()) == (52, 80, "no bias found", None)


@pytest.mark.parametrize("between", ["\n", None])
def test_our_own_output_for_a_deck_of_one_s_own(own_deck, between):
    decks = [shuffle(own_deck, seed, method="fair").cards for seed in range(60)]
    text = "\n".join(between.join(map(str, d)) if between else write_cards(d) for d in decks)
    assert judged(text) == (20, 60, "no bias found", None)


@pytest.mark.parametrize("options", ["--hands 4 --cards 13 --sort", "--hands 2 --cards 5 --json"])
def test_our_own_deals(cli, options):
    runs = [cli("deal", "--method", "fair", "--seed", n, *options.split())[1] for n in range(50)]
    assert judged("\n".join(runs)) == (52, 50, "no bias found", None)


BEFORE_AND_AFTER = {
    "headings": "Before:\n{new}\n\nAfter:\n{order}\n",
    "labels": "Original deck: {new}\nShuffled deck: {order}",
    "no words": "{new}\n{order}",
    "the same words": "Deck: {new}\nDeck: {order}",
    "one line": "[{new}] -> [{order}]",
    "sorted again": "New {new}\nMixed {order}\nSorted {new}",
}


@pytest.mark.parametrize("form", BEFORE_AND_AFTER)
def test_unshuffled_decks_are_left_out_and_give_the_start(form):
    start = MANY[0]
    runs = (
        BEFORE_AND_AFTER[form].format(new=numbers(start), order=numbers(start[c] for c in order))
        for order in ORDERS
    )
    log = read("\n".join(runs))
    assert log.deals.orders.tolist() == ORDERS and log.deals.names == tuple(map(str, start))
    assert log.unshuffled == 6 * BEFORE_AND_AFTER[form].count("{new}")


def test_the_last_order_printed_again_as_the_next_start():
    steps = list(zip([NEW, *MANY], MANY, strict=False))
    for form in ("Before: {}\nAfter: {}", "{}\n{}"):
        assert orders_in("\n".join(form.format(*map(numbers, step)) for step in steps)) == MANY


def test_the_new_deck_printed_before_a_hand():
    text = "\n".join(f"{numbers(NEW[::-1])}\nHand: {numbers(order[:5])}" for order in MANY)
    assert orders_in(text) == [[51 - card for card in order[:5]] for order in MANY]


def test_a_program_that_fails_to_shuffle_is_still_caught():
    new = written(NEW, "symbol")
    assert judged(f"Before: {new}\nAfter: {new}\n" * 60) == (52, 60, "biased", "none")
    assert judged("My shuffler\n" + f"{new}\n" * 60) == (52, 60, "biased", "none")
    same = written(MANY[0], "symbol")
    assert judged(f"Before: {new}\nAfter: {same}\n" * 60) == (52, 60, "biased", "reseeded")
    every_other = [order if run % 2 else NEW for run, order in enumerate(MANY)]
    assert orders_in(printed(PRINTERS["labelled"], every_other)) == every_other
    assert orders_in(lines(every_other), keep_unshuffled=True) == every_other
    now_and_then = [NEW if order[0] < 13 else order for order in MANY]
    assert orders_in(lines([MANY[0], *now_and_then])) == [MANY[0], *now_and_then]


def test_json_and_a_new_deck_printed_first():
    log = read(json.dumps([NEW, *ORDERS]))
    assert log.deals.orders.tolist() == ORDERS and "new deck itself" in log.notes[-1]


@pytest.mark.parametrize("between", [" ", ", ", "\n", " -> "])
@pytest.mark.parametrize("deck", ["A 2 3 4 5 6 7 8 9 10 J Q K", "0 1 2 3 4 5", "a b c d e"])
@pytest.mark.parametrize("end", [0, -1])
def test_a_card_that_never_moves_is_not_taken_for_a_label(deck, between, end):
    cards = deck.split()
    stuck = cards.pop(end)
    orders = [[*o, stuck] if end else [stuck, *o] for o in shuffles(cards, 20)]
    assert names_in(lines(orders, between)) == orders


def test_a_name_that_never_moves_is_asked_about():
    orders = shuffles(NAMES, 20)
    text = lines([["Zebra", *order] for order in orders], "\n")
    with pytest.raises(InputError, match='"Zebra" is always first') as error:
        read(text)
    assert error.value.readings == ("--cards 9", "--cards 8")
    assert names_in(text, cards=9)[3] == ["Zebra", *orders[3]]
    assert names_in(text, cards=8) == names_in(text, skip=("Zebra",)) == orders


def test_a_strange_card_among_playing_cards_is_kept():
    orders = shuffles([*written(range(13), "letters").split(), "Wild"], 20)
    assert names_in(lines(orders)) == orders


UNO = [
    f"{colour} {kind}" for colour in ("Red", "Blue") for kind in (0, 1, 1, 2, "Skip", "Draw Two")
] + ["Wild", "Wild Draw Four"] * 2
OTHER_DECKS = {
    "two words, or one, or three": (UNO, " "),
    "Spanish": ([f"{r} de {s}" for s in ("Oros", "Copas") for r in (1, 2, "Sota", "Rey")], " "),
    "French letters": ([r + s for r in "789VDRA" for s in "PCKT"], " "),
    "Chinese": ([s + r for r in "23AK" for s in ("黑桃", "红心")] + ["大王"], " "),
    "blackjack values": ([2, 3, 9, 10, 10, 10, 11] * 2, "\n"),
    "numbered names": ([f"tile{number}" for number in range(1, 13)], "\n"),
    "names with colons": (["Ward: Red", "Ward: Blue", "Owl", "Fox", "Rite: Red"], "\n"),
    "names like headings": (["New Dawn", "Run Wild", "Dead Hand", "Fox", "Big Deal"], "\n"),
    "names like cards": (["Queen of Hearts", "White Rabbit", "King of Hearts", "Alice"], "\n"),
    "addresses": ([f"<Card object at 0x7f3a{64 * n:04x}>" for n in range(9)], ", "),
    "pairs with colons": ([f"{r}:{s}" for r in range(5) for s in range(3)], " "),
    "emoji": ([*"🐶🐱🐭🐹🐰"], ""),
    "digits": (range(10), ""),
    "below zero": (range(-2, 6), " "),
}


@pytest.mark.parametrize("deck", OTHER_DECKS)
def test_other_kinds_of_card(deck):
    cards, between = OTHER_DECKS[deck]
    orders = shuffles([*map(str, cards)], 30)
    assert names_in(lines(orders, between)) == orders


DEALT_AFTER = {
    "four hands": lambda o: "\n".join(
        f"Player {n}: {written(o[n::4], 'letters')}" for n in range(4)
    ),
    "a hand and the rest": lambda o: (
        f"Hand: {written(o[:5], 'letters')}\nLeft: {written(o[5:], 'letters')}"
    ),
    "a card a line": lambda o: "\nYour hand\n" + written(o[:5], "letters", "\n"),
}


@pytest.mark.parametrize("hands", DEALT_AFTER)
def test_hands_dealt_from_an_order_are_not_more_shuffles(hands):
    runs = (f"Shuffled:\n{written(o, 'letters')}\n{DEALT_AFTER[hands](o)}" for o in ORDERS)
    assert orders_in("\n".join(runs)) == ORDERS


def test_the_new_deck_before_each_batch():
    assert orders_in(lines([NEW, *MANY[:20], NEW, *MANY[20:40], NEW, *MANY[40:]])) == MANY


def test_a_hand_s_total_is_no_card():
    hands = shuffles(NEW, 100, 2)
    text = "\n".join(f"Hand {written(h, 'letters')} (total {sum(h) % 17})" for h in hands)
    assert names_in(text) == [written(hand, "letters").split() for hand in hands]


def test_halves_of_cards_in_partial_deals_are_refused():
    with pytest.raises(InputError, match="two halves of one card"):
        read(printed(listed("{r}\n{suit}", "\n", "{}\n"), [order[:7] for order in MANY]))


def test_cards_that_stay_together_are_not_one_card():
    pairs = [written([card, card + 1], "letters") for card in range(0, 12, 2)]
    assert read(lines(shuffles(pairs, 30))).deals.size == 12


def test_two_decks_on_a_line_are_asked_about():
    text = lines([first + second for first, second in zip(MANY[::2], MANY[1::2], strict=True)])
    with pytest.raises(InputError, match="2 orders of 52 cards, or one order of 104"):
        read(text)
    assert orders_in(text, cards=52) == MANY and read(text, cards=104).deals.size == 104


@pytest.mark.parametrize(("line_end", "file_end"), [(".", ""), ("\u200e", ""), ("", "\x1a")])
def test_a_mark_after_the_last_number_does_not_hide_it(line_end, file_end):
    text = "\n".join(lines([order], ", ") + line_end for order in ORDERS) + file_end
    assert orders_in(text) == ORDERS


def test_an_accent_is_one_letter_however_it_is_encoded():
    assert names_in("Café, Owl, Eel\nOwl, Cafe\u0301, Eel")[1] == ["Owl", "Café", "Eel"]


def test_the_top_card_alone_needs_saying():
    text = lines([order[place]] for place in range(3) for order in MANY)
    assert read(text, cards=1).counts.endswith("deals of 1 card from a deck of 52")


def test_the_split_can_be_corrected():
    text = "[Red Fox Owl]\n"
    assert names_in("Red Fox\nOwl\n") == [["Red Fox", "Owl"]] != names_in(text)
    assert names_in("Red Fox\nOwl\n", split=Split.SPACES) == [["Red", "Fox", "Owl"]]


def test_what_was_passed_over_is_listed():
    log = read("Card shuffler\n" + printed(PRINTERS["label above"], ORDERS))
    assert [(p.line, p.text, p.count) for p in log.passed_over] == [
        (1, "Card shuffler", 1),
        (2, "Run 0", 6),
    ]
    assert log.summary.startswith("Read 6 orders of 52 cards") and "7 lines" in log.summary


def test_tiny_decks_and_any_words():
    assert orders_in("b a c\nc a b\nb a c\n") == [[1, 0, 2], [2, 0, 1], [1, 0, 2]]
    assert orders_in("Shuffle 1 of 2\n3 1 2\nShuffle 2 of 2\n1 3 2") == [[2, 0, 1], [0, 2, 1]]
    assert orders_in("BAC\nCAB\nBCA\nCAB\n") == [[1, 0, 2], [2, 0, 1], [1, 2, 0], [2, 0, 1]]


@pytest.mark.parametrize("faulty", [0, 3, 5])
@pytest.mark.parametrize("between", [" ", "\n"])
@pytest.mark.parametrize("fault", ["doubled", "lost", "stranger"])
def test_a_lost_or_doubled_card_is_reported_with_its_line(fault, between, faulty):
    orders = [list(order) for order in ORDERS]
    gone = orders[faulty][20]
    orders[faulty][20:21] = {"doubled": [orders[faulty][3]], "lost": [], "stranger": [99]}[fault]
    line = faulty + 1 if between == " " else 52 * faulty + 1
    with pytest.raises(InputError, match=f'"{gone}" is missing') as error:
        read(lines(orders, between))
    assert f"ine {line}" in str(error.value)


@pytest.mark.parametrize(
    "options", [{"spec": "tarot"}, {"spec": "3x20"}, {"copies": 2, "jokers": 2}, {"jokers": 2}]
)
@pytest.mark.parametrize("notation", NOTATIONS)
def test_other_decks_are_inferred(tmp_path, options, notation):
    deck = shuffle(load_deck(**options), 5, method="java")
    (tmp_path / "log").write_text(
        "\n".join(write_card(c, notation) for c in deck), encoding="utf-16"
    )
    assert identify(tmp_path / "log", 5).matches == ("java",)


def test_an_order_with_a_card_too_many_is_not_the_new_deck():
    with pytest.raises(InputError, match='Line 2: "7" is doubled'):
        read(lines([MANY[0], [*MANY[1], 7], *MANY[2:]]))


@pytest.mark.parametrize(
    "printer", ["namedtuple", "place and card", "dashes", "Python dict", "with a sentence"]
)
def test_a_tiny_deck_of_one_suit(printer):
    orders = shuffles(range(3), 60)
    assert orders_in(printed(PRINTERS[printer], orders)) == orders


@pytest.mark.parametrize("printer", ["run together", "fields with short names", "with a sentence"])
def test_a_deck_of_tens_to_aces(printer):
    orders = shuffles([card for card in NEW if card % 13 > 7], 12)
    assert orders_in(printed(PRINTERS[printer], orders)) == [
        [sorted(order).index(card) for card in order] for order in orders
    ]
    orders[4][orders[4].index(9)] = 10
    with pytest.raises(InputError, match="is doubled"):
        read(printed(PRINTERS[printer], orders))


def test_a_stuck_card_behind_a_prompt():
    orders = [[0, *order] for order in shuffles(range(1, 13), 20)]
    assert orders_in(printed(PRINTERS["prompt on the first card"], orders)) == orders


STANDARD = written(NEW, "letters").split()


def replaced(deck, lost, doubled):
    deck = list(map(str, deck))
    deck[deck.index(lost)] = doubled
    return deck


BROKEN = {
    "playing cards": (replaced(STANDARD, "SA", "C2"), '"C2" is doubled, and "Ace of spades" is'),
    "two of them": (replaced(replaced(STANDARD, "SA", "C2"), "H5", "D9"), "are missing"),
    "numbers": (replaced(range(1, 21), "7", "8"), '"8" is doubled, and "7" is missing'),
    "the last number": (replaced(range(52), "51", "0"), '"0" is doubled'),
    "a shoe": (replaced(STANDARD * 2, "SA", "C2"), '"C2" is doubled, and "SA" is missing'),
    "a joker gained": (replaced([*STANDARD, "JK"], "H5", "JK"), '"JK" is doubled'),
    "a joker lost": (replaced([*STANDARD, "JK"], "JK", "H5"), '"H5" is doubled'),
    "letters": (replaced("abcdefghijkl", "e", "f"), '"e" is missing'),
    "colours": (replaced([c + n for c in "RGBY" for n in "12345"], "G2", "B4"), '"G 2" is missing'),
}


@pytest.mark.parametrize("deck", BROKEN)
def test_a_card_that_is_always_lost_is_a_broken_shuffle(deck):
    cards, fault = BROKEN[deck]
    orders = shuffles(cards, 20)
    for corrections in ({}, {"cards": len(cards)}):
        with pytest.raises(InputError, match=fault) as error:
            read(lines(orders), **corrections)
        assert error.value.readings == ("--allow-copies",)
    assert names_in(lines(orders), allow_copies=True) == orders


def test_a_card_that_is_always_lost_from_a_named_deck():
    with pytest.raises(InputError, match='"C2" is doubled, and "Ace of spades" is missing'):
        read(lines(shuffles(BROKEN["playing cards"][0], 20)), deck=load_deck())


WITH_COPIES = {
    "pinochle": [rank + suit for rank in "9TJQKA" for suit in "CDHS"] * 2,
    "a shoe with a joker": [*STANDARD * 3, "JK"],
    "two jokers called 0": [0, 0, *range(1, 53)],
    "four tens": [*range(1, 11), 10, 10, 10],
    "one 0 and two of the rest": [0, *range(1, 10), *range(1, 10)],
    "three 1s and one 5": [1, 1, 1, 2, 2, 3, 3, 4, 4, 5],
    "no 8 or 9": [*range(1, 8), 10, 11, 12] * 4,
}


@pytest.mark.parametrize("deck", WITH_COPIES)
def test_real_decks_with_copies_are_not_broken(deck):
    orders = shuffles(list(map(str, WITH_COPIES[deck])), 20)
    assert names_in(lines(orders)) == orders


@pytest.mark.parametrize("form", ["{0}  {1}", "{1} -> {0}", "now {0} (was {1})"])
@pytest.mark.parametrize("count", [1, 6])
def test_the_new_deck_in_a_column_of_its_own(form, count):
    pairs = ((STANDARD[card], STANDARD[at]) for o in ORDERS[:count] for at, card in enumerate(o))
    assert orders_in("\n".join(form.format(*pair) for pair in pairs)) == ORDERS[:count]


def test_lines_or_words_are_asked_about():
    with pytest.raises(InputError, match="a whole line, or a word") as error:
        read("Red Fox\nGrey Wolf\n")
    assert error.value.readings == ("--split lines", "--split spaces")
    assert names_in("Red Fox\nGrey Wolf\n", split=Split.LINES) == [["Red Fox", "Grey Wolf"]]


def test_a_seed_beside_a_deck_of_no_usual_size_is_asked_about():
    orders = shuffles(range(20), 30)
    text = lines([run * run % 19, *order] for run, order in enumerate(orders))
    with pytest.raises(InputError, match="unless each line opens with a seed") as error:
        read(text)
    assert error.value.readings == ("--cards 20",) and orders_in(text, cards=20) == orders


@pytest.mark.parametrize("printer", ["numbered", "JSON lines", "labelled", "sentence"])
@pytest.mark.parametrize("count", [1, 3, 20])
def test_the_numbers_beside_names_are_not_the_cards(printer, count):
    orders = shuffles([f"tile{number}" for number in range(12)], count)
    assert names_in(printed(NAME_PRINTERS[printer], orders)) == orders


def test_a_gap_in_a_run_of_numbers_is_no_lost_card():
    text = lines(shuffles([2, 3, 4, 5, 6, 7, 10, 11, 12], 100, 3))
    assert judged(text) == (9, 100, "no bias found", None)


def test_a_fair_shoe_passes(tmp_path):
    orders = fair_log(104, 400, np.random.default_rng(2)) % 52
    (tmp_path / "log").write_text(lines(orders.tolist()))
    audit = audit_log(tmp_path / "log")
    assert (audit.size, audit.verdict) == (104, "no bias found")


def test_a_fault_far_past_the_sample_keeps_its_line():
    text = [numbers(order) for order in ORDERS] * 1000
    text[5432] = numbers(ORDERS[0][1:])
    with pytest.raises(InputError, match="Line 5433:"):
        read("\r\n".join(text))


@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_last_order_that_breaks_off_is_left_out(between):
    log = read(lines([*MANY[:20], MANY[20][:9]], between))
    assert log.deals.orders.tolist() == MANY[:20] and "stops after 9 cards" in log.notes[0]
    with pytest.raises(InputError, match="is missing"):
        read(lines([*MANY[:20], MANY[20][:51]], between))


@pytest.mark.parametrize("form", ["{seed} {cards}", "{cards} {seed}"])
def test_a_seed_in_the_cards_own_range(form):
    runs = (form.format(seed=run * run % 59, cards=numbers(o)) for run, o in enumerate(MANY))
    log = read("\n".join(runs))
    assert log.deals.orders.tolist() == MANY and "not taken for a card" in log.notes[0]


def test_an_overwritten_first_card_is_no_seed():
    orders = [[run * run % 47, *order] for run, order in enumerate(shuffles(range(1, 52), 30))]
    with pytest.raises(InputError, match="is doubled"):
        read(lines(orders))


@pytest.mark.parametrize("between", [" ", ", ", "\n"])
@pytest.mark.parametrize("jokers", [["**", "**"], ["?"]])
def test_a_joker_printed_as_a_mark(jokers, between):
    orders = shuffles([*written(range(13), "letters").split(), *jokers], 20)
    assert names_in(lines(orders, between)) == orders


def test_marks_that_are_no_cards():
    plain = lines([written(order, "letters")] for order in MANY)
    assert orders_in(plain.replace("SA", "SA !")) == orders_in(plain.replace(" ", " * ")) == MANY
    hands = [order[:7] for order in MANY]
    starred = (
        written(h, "letters").replace(" ", " * ", h[0] % 5 // 3 * (1 + h[1] % 2)) for h in hands
    )
    assert names_in("\n".join(starred)) == [written(hand, "letters").split() for hand in hands]


def test_a_mark_that_never_moves_is_asked_about():
    text = lines([written(order, "letters"), "**"] for order in MANY)
    with pytest.raises(InputError, match=r'"\*\*" is always last') as error:
        read(text)
    assert error.value.readings == ("--cards 53", "--cards 52")
    assert orders_in(text, cards=52) == MANY and judged(text, cards=53)[3] == "stuck-card"


def test_two_jokers_that_never_meet_are_asked_about():
    cards = [*written(NEW, "letters").split(), "JK", "JK"]
    text = lines(hand for hand in shuffles(cards, 1000, 2) if hand != ["JK", "JK"])
    with pytest.raises(InputError, match="how many the deck holds"):
        read(text)
    assert judged(text, deck=load_deck(jokers=2))[2] == "no bias found"


NAMED_JOKERS = [*written(range(13), "letters").split(), "Red Joker", "Black Joker"]


@pytest.mark.parametrize("shown", [None, 5])
@pytest.mark.parametrize("corrections", [{}, {"deck": load_deck(jokers=2)}])
def test_jokers_with_names_of_their_own_are_two_cards(shown, corrections):
    orders = shuffles(NAMED_JOKERS, 60, shown)
    assert names_in(lines(orders, ", "), **corrections) == orders


def test_a_slip_that_comes_regularly_is_still_a_slip():
    orders = shuffles(NAMED_JOKERS, 100)
    for order in orders[9::10]:
        order[order.index("Black Joker")] = "Red Joker"
    with pytest.raises(InputError, match=r"Line 10: .*Red Joker.* is doubled"):
        read(lines(orders, ", "))


@pytest.mark.parametrize("suits", ["0123", "CDHS"])
def test_a_line_of_ranks_above_a_line_of_suits(suits):
    orders = shuffles([(str(rank), suit) for suit in suits for rank in range(1, 14)], 60)
    halves = (zip(("Ranks:", "Suits:"), *order, strict=True) for order in orders)
    text = "\n".join(map(lines, halves))
    assert names_in(text) == [list(map(" ".join, order)) for order in orders]


def test_blackjack_s_values_start_as_four_suits():
    suit = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "10", "10", "10", "11"]
    assert list(read(lines(shuffles(suit * 4, 20))).deals.names) == suit * 4


def test_a_trace_of_swaps_is_no_part_of_a_deal():
    orders = shuffles(range(8), 60)
    swaps = ("".join(f"swap {k} and {o[k] % (k + 1)}\n" for k in range(7, 0, -1)) for o in orders)
    text = "".join(f"{trace}Result: {o}\n" for trace, o in zip(swaps, orders, strict=True))
    assert orders_in(text) == orders_in(text, skip=("swap",)) == orders


def test_sorted_hole_cards_are_no_bias():
    deals = [(sorted(d[:2], key=lambda card: card % 13), d[2:]) for d in shuffles(NEW, 150, 7)]
    text = "\n".join(
        f"Hole: {written(a, 'symbol')} Board: {written(b, 'symbol')}" for a, b in deals
    )
    assert judged(text) == (52, 150, "no bias found", None)


def test_a_few_orders_repeated_are_not_sorted_hands():
    rows = [order[at : at + 13] for order in MANY[:5] for _ in range(12) for at in (0, 13, 26, 39)]
    assert judged(lines(rows)) == (52, 60, "biased", "reseeded")


def test_the_size_limit(tmp_path):
    with (tmp_path / "log").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="at most 200 MB"):
        audit_log(tmp_path / "log")


pieces = st.sampled_from(
    [
        *'0123 \n\n,:[](){}"-',
        "AS",
        "KH",
        "Run",
        "of",
        "♠",
        "1.5",
        "9" * 30,
        "JK",
        "1e+09",
        "Red Fox",
    ]
)
corrections = st.builds(
    Corrections,
    cards=st.none() | st.integers(1, 4),
    deck=st.none() | st.just(load_deck()),
    split=st.none() | st.sampled_from(Split),
)


@settings(max_examples=settings().max_examples // 2)
@given(st.lists(pieces, max_size=40).map(" ".join) | st.text(max_size=40), corrections)
def test_any_text_gives_deals_or_a_message(may_be_refused, text, corrections):
    with may_be_refused():
        deals = finish(read_log(text, corrections)).deals
        copies = np.bincount(deals.kinds, minlength=deals.size)
        assert deals.count and corrections.cards in (None, deals.shown)
        assert all((np.bincount(o, minlength=deals.size) <= copies).all() for o in deals.orders)


@settings(max_examples=settings().max_examples // 4)
@given(
    st.sampled_from(sorted(PRINTERS.keys() - NEED_SEVERAL)),
    st.integers(0, 10**6),
    st.integers(0, 10**6),
)
def test_a_damaged_log_is_refused_or_read_as_it_was(may_be_refused, printer, line, place):
    orders = ORDERS[:3]
    text = printed(PRINTERS[printer], orders).split("\n")
    damaged = text[line % len(text)]
    text[line % len(text)] = damaged[: place % (len(damaged) + 1)]
    with may_be_refused():
        assert all(order in orders for order in orders_in("\n".join(text)))
