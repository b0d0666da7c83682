"""Marking what Python, NumPy and Node really print."""

import json
import pprint
import random
import shutil
import subprocess

import numpy as np
import pytest

from deckgui import Deck, identify, load_deck, shuffle, write_card
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.files.logs.log import Corrections
from deckgui.files.logs.reading import read_log
from deckgui.marking.outputs import read_output
from deckgui.shuffles.methods import METHODS

NEW = load_deck().cards
RIGHT = shuffle(load_deck(), 2020, method="c-glibc").cards
SWAPPED = (*RIGHT[:8], RIGHT[30], *RIGHT[9:30], RIGHT[8], *RIGHT[31:])


def codes(cards):
    return [card.code for card in cards]


def symbols(cards):
    return " ".join(write_card(card, "symbol") for card in cards)


def fields(cards):
    return [{"rank": card.rank, "suit": card.suit} for card in cards]


def node(expression):
    def printer(cards):
        if not shutil.which("node"):
            pytest.skip("Node is not installed.")
        program = f"const deck = {json.dumps(fields(cards))}; {expression}"
        return subprocess.check_output(["node", "-e", program], encoding="utf-8")

    return printer


def in_turn(cards, count, label="Player {}: "):
    return "\n".join(label.format(n + 1) + symbols(cards[n:count:4]) for n in range(4))


PRINTERS = {
    "Node objects": node("console.log(deck)"),
    "Node table": node("console.table(deck)"),
    "Node, then a hand": node("console.log(deck); console.log('Hand:', deck.slice(0, 5))"),
    "dicts": lambda cards: pprint.pformat(fields(cards)),
    "dicts, narrow": lambda cards: pprint.pformat(fields(cards), width=12),
    "tuples": lambda cards: "\n".join(
        str((at, card.corner, card.name.split()[-1])) for at, card in enumerate(cards)
    ),
    "an array of places": lambda cards: repr(np.array(list(map(NEW.index, cards)), np.int8)),
    "an array of rows": lambda cards: str(np.reshape(codes(cards), (4, 13))),
    "an array of records": lambda cards: repr(
        np.array([(card.rank, card.suit) for card in cards], [("rank", "i4"), ("suit", "i4")])
    ),
    "the original after": lambda cards: f"Shuffled: {codes(cards)}\nOriginal: {codes(NEW)}",
    "the original after, with no words": lambda cards: f"{symbols(cards)}\n{symbols(NEW)}",
    "the original beside": lambda cards: "\n".join(
        ["Shuffled  Original", *(f"{a.code}  {b.code}" for a, b in zip(cards, NEW, strict=True))]
    ),
    "hands after": lambda cards: f"{symbols(cards)}\n{in_turn(cards, 20)}",
    "a heading like the new deck's": lambda cards: (
        f"New order:\n{symbols(cards)}\nHands after dealing\n{in_turn(cards, 40)}"
    ),
    "the original, said to be after": lambda cards: (
        f"{codes(cards)}\nOriginal deck after the shuffle: {codes(NEW)}"
    ),
    "a face and a suit in words": lambda cards: "".join(
        f"{card.rank} of suit {card.suit}\n" for card in cards
    ),
    "a prompt before each of two decks": lambda cards: (
        f"Seed? {symbols(NEW)}\nSeed? {symbols(cards)}"
    ),
    "hands with no words": lambda cards: f"{symbols(cards)}\n{in_turn(cards, 20, '')}",
    "every card dealt": lambda cards: f"{symbols(cards)}\n{in_turn(cards, 52)}",
    "a hand and the rest": lambda cards: (
        f"{codes(cards)}\nHand: {codes(cards[:-6:-1])}\nLeft: {codes(cards[:-5])}"
    ),
}


@pytest.mark.parametrize("printer", PRINTERS)
def test_the_marking_and_the_audit_read_the_same_order(cli, tmp_path, printer):
    for cards, place in ((RIGHT, None), (SWAPPED, 9)):
        text = PRINTERS[printer](cards)
        (tmp_path / "out.txt").write_text(text, encoding="utf-8")
        out = cli("check", tmp_path / "out.txt", "--seed", 2020, "--method", "c-glibc", "--json")[1]
        [row] = json.loads(out)["results"]
        assert (row["correct"], row["first_difference"]) == (place is None, place), row
        order = finish(read_log(text, Corrections())).deals.orders[0]
        assert order.tolist() == list(map(NEW.index, cards))


def marked(cli, tmp_path, text):
    (tmp_path / "out.txt").write_text(text, encoding="utf-8")
    out = cli("check", tmp_path / "out.txt", "--seed", 2020, "--method", "c-glibc", "--json")[1]
    [row] = json.loads(out)["results"]
    return row


def traced(form):
    return "".join(form.format(i=i, j=(i * i + 7) % 52, big=10**8 + i**4) + "\n" for i in range(52))


def column(cards, form="{code}\n"):
    return "".join(form.format(code=code, at=at) for at, code in enumerate(codes(cards), 1))


def by_rank(cards):
    return sorted(cards, key=lambda card: card.rank)


def steps(cards):
    order, shown = list(NEW), []
    for at, card in enumerate(cards):
        other = order.index(card)
        order[at], order[other] = card, order[at]
        shown.append(f"Step {at}: {symbols(order)}\n")
    return "".join(shown)


WITH_OTHER_OUTPUT = {
    "swaps first": lambda cards: traced("swap {i} and {j}") + column(cards),
    "swaps last": lambda cards: column(cards) + traced("swap {i} and {j}"),
    "each j": lambda cards: traced("j = {j}") + column(cards, "Card {at}: {code}\n"),
    "bare pairs": lambda cards: traced("{i} {j}") + column(cards),
    "each number": lambda cards: traced("rand() = {big}, j = {j}") + f"Deck:\n{codes(cards)}",
    "sorted after": lambda cards: f"{symbols(cards)}\nSorted by rank: {symbols(by_rank(cards))}",
    "each step": steps,
    "suits in an OEM code page": lambda cards: symbols(cards).encode().decode("cp437"),
    "suits in Windows-1252": lambda cards: symbols(cards).encode().decode("cp1252"),
}


@pytest.mark.parametrize("printer", WITH_OTHER_OUTPUT)
def test_check_and_identify_find_the_same_deck_among_other_output(cli, tmp_path, printer):
    for cards, place in ((RIGHT, None), (SWAPPED, 9)):
        row = marked(cli, tmp_path, WITH_OTHER_OUTPUT[printer](cards))
        assert (row["correct"], row["first_difference"]) == (place is None, place), row
        found = identify(tmp_path / "out.txt", 2020)
        assert (found.matches, found.first_difference) == (() if place else ("c-glibc",), place)


@pytest.mark.parametrize(
    "text",
    [
        column(RIGHT[:-1]),
        column(RIGHT[1:]),
        column(RIGHT[:26]),
        symbols(RIGHT[:-1]),
        str([NEW.index(card) for card in RIGHT[:-1]]),
        column(RIGHT) + "0\n",
        column(RIGHT) + "32767\n",
        column(RIGHT[1:]) + "0\n",
    ],
    ids=range(8),
)
def test_identify_names_the_same_fault_in_the_printing(cli, tmp_path, text):
    row = marked(cli, tmp_path, text)
    found = identify(tmp_path / "out.txt", 2020)
    assert (found.matches, found.first_difference) == ((), row["first_difference"])
    assert "print" in row["cause"] and row["cause"] in found.explanation


def test_a_deck_of_51_cards_is_still_identified(tmp_path):
    (tmp_path / "out.txt").write_text(
        symbols(shuffle(Deck(NEW[:-1]), 5, method="r").cards), "utf-8"
    )
    assert identify(tmp_path / "out.txt", 5).matches == ("r",)


def test_identify_names_a_mistake_in_its_own_language(tmp_path):
    cards = list(NEW)
    for i in range(52):
        j = random.Random(2020).randrange(52)
        cards[i], cards[j] = cards[j], cards[i]
    (tmp_path / "out.txt").write_text(column(cards))
    found = identify(tmp_path / "out.txt", 2020)
    assert found.nearest == "python-loop" and "wrong too" not in found.explanation
    assert "random.seed is called inside the loop" in found.explanation


def test_a_shuffled_deck_is_not_passed_over_for_being_called_sorted(cli, tmp_path):
    row = marked(cli, tmp_path, f"{symbols(RIGHT)}\nSorted randomly: {symbols(SWAPPED)}")
    assert row["first_difference"] == 9


def test_two_mistakes_that_amount_to_one_are_named_both_ways(cli, tmp_path):
    below, cards = METHODS["c-glibc"].numbers.start("2020"), list(NEW)
    for _ in range(2 * 52):
        i, j = below(52), below(52)
        cards[i], cards[j] = cards[j], cards[i]
    cause = marked(cli, tmp_path, column(cards))["cause"]
    assert "104 times" in cause and "shuffled twice" in cause


def test_a_file_of_other_numbers_with_a_few_codes_among_them_has_no_cards():
    with pytest.raises(InputError, match="No cards"):
        read_output(" ".join(map(str, range(1000))), "2019")
