import numpy as np
import pytest

from deckgui import InputError
from deckgui.files.logs.log import Judged
from deckgui.files.logs.repeats import select_from_rounds
from tests.audit.logs import FAULTS, fair_log, make_log
from tests.files.logs.printers import numbers
from tests.files.logs.reading import judged, lines, orders_in, read

ORDERS = fair_log(20, 60, np.random.default_rng(3)).tolist()
AGAIN = {
    "the same": list,
    "reversed": lambda order: order[::-1],
    "cut": lambda order: order[order[0] + 1 :] + order[: order[0] + 1],
    "sorted by rank": lambda order: sorted(order, key=lambda card: card % 5),
}


@pytest.mark.parametrize("again", AGAIN)
def test_an_order_shown_again_with_no_words_is_asked_about(again):
    both = [shown for order in ORDERS for shown in (order, AGAIN[again](order))]
    with pytest.raises(InputError, match="judge the first or the last") as error:
        read(lines(both))
    assert error.value.field == "judge"
    assert orders_in(lines(both), judge=Judged.FIRST) == ORDERS
    assert orders_in(lines(both), judge=Judged.LAST) == both[1::2]
    assert orders_in(lines(both), judge=Judged.ALL) == both


@pytest.mark.parametrize("again", AGAIN)
def test_headings_say_which_is_the_shuffle(again):
    runs = (f"Shuffled:\n{numbers(o)}\nThen:\n{numbers(AGAIN[again](o))}" for o in ORDERS)
    assert orders_in("\n".join(runs)) == ORDERS


def test_a_hand_and_then_the_same_sorted():
    text = "\n".join(f"Hand: {order[:5]}\nSorted: {sorted(order[:5])}" for order in ORDERS)
    assert orders_in(text) == [order[:5] for order in ORDERS]


def test_a_shuffle_printed_step_by_step():
    steps = [
        sorted(order[:place]) + order[place:] for order in ORDERS for place in range(19, 0, -1)
    ]
    with pytest.raises(InputError, match="rounds of 19"):
        read(lines(steps))
    assert orders_in(lines(steps), judge=Judged.LAST) == ORDERS


def test_a_reseeded_generator_is_still_caught():
    reseeded = (20, 120, "biased", "reseeded")
    assert judged(lines(order for order in ORDERS[:40] for _ in range(3))) == reseeded
    twice = [order for order in ORDERS for _ in range(2)]
    assert judged("\n".join(f"Shuffle {n}: {order}" for n, order in enumerate(twice))) == reseeded
    assert judged(lines(twice), judge=Judged.ALL) == reseeded


def test_a_weak_shuffle_between_before_and_after_is_judged():
    runs = (f"Before: {order}\nAfter: {AGAIN['cut'](order)}" for order in ORDERS)
    assert judged("\n".join(runs))[2] == "biased"


def test_the_same_words_twice_with_no_counter_are_asked_about():
    with pytest.raises(InputError, match="comes twice"):
        read("".join(f"Shuffled deck: {order}\n" * 2 for order in ORDERS))


def test_orders_under_two_headings_are_asked_about():
    pairs = zip(ORDERS[::2], ORDERS[1::2], strict=True)
    text = "\n".join(f"Mine: {mine}\nLibrary: {other}" for mine, other in pairs)
    with pytest.raises(InputError, match='under "mine"') as error:
        read(text)
    assert error.value.readings == ("--judge first", "--judge last", "--judge all")
    found = [orders_in(text, judge=answer) for answer in Judged]
    assert found == [ORDERS[::2], ORDERS[1::2], ORDERS]


def test_separate_shuffles_are_not_rounds():
    chance = np.random.default_rng(4)
    logs = [fair_log(size, count, chance) for size in (2, 3, 52) for count in (10, 11, 50, 500)]
    logs += [make_log(shuffle, 60, 1, size=16, **how) for shuffle, how, _ in FAULTS.values()]
    assert not any(select_from_rounds(log, [], None) for log in logs)
