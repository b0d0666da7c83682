"""Every path of a shuffle of a tiny deck, listed under the order that it gives."""

import math
from collections.abc import Sequence
from itertools import product
from string import ascii_uppercase

import numpy as np

from deckgui.audit import theory
from deckgui.audit.lab.experiment import Experiment
from deckgui.audit.scores import BYTE_VALUES
from deckgui.core.diagrams import Ending, Group, Listing
from deckgui.shuffles import moves

# As many as the naive swap of four cards has.
_MOST_PATHS = 256


def order_name(order: Sequence[int]) -> str:
    return "".join(ascii_uppercase[card] for card in order)


def shuffle_paths(experiment: Experiment) -> Listing | None:
    """Return the paths, in a group for each of `all_orders`; None if many or not equally likely."""
    move, size = experiment.method.move, experiment.size
    in_one_pass = math.prod(move.bounds(size))
    if experiment.method.numbers.modulus == BYTE_VALUES or experiment.passes > _MOST_PATHS:
        return None
    if not 1 < (count := in_one_pass**experiment.passes) <= _MOST_PATHS:
        return None
    runs, results = theory.every_run(move, size)
    one_pass = [(_written(move, size, run), to) for run, to in zip(runs, results, strict=True)]
    paths: dict[tuple[int, ...], list[str]] = {order: [] for order in theory.all_orders(size)}
    for passes in product(one_pass, repeat=experiment.passes):
        order = tuple(range(size))
        for _, result in passes:
            order = tuple(order[place] for place in result)
        paths[order].append(", ".join(text for text, _ in passes))
    groups = (
        Group(tuple(paths[each]), Ending(order_name(each), at)) for at, each in enumerate(paths)
    )
    finding = _finding(count, [len(own) for own in paths.values()])
    return Listing(tuple(groups), f"{finding} {_key(move, size)}")


def _partners(move: moves.Move, size: int, run: Sequence[int]) -> list[tuple[int, int]]:
    """Return the places, from 1, that a run of numbers swaps."""
    assert move.swaps
    places, partners = move.swaps(size, np.array(run)[:, None])
    return [(a + 1, b + 1) for a, b in zip(places, partners[:, 0].tolist(), strict=True)]


def _written(move: moves.Move, size: int, run: Sequence[int]) -> str:
    if move is moves.RIFFLE:
        return "".join("tb"[coin] for coin in run)
    if move is moves.RANDOM_SWAP:
        return "{}↔{}".format(*_partners(move, size, run)[0])
    numbers = [b for _, b in _partners(move, size, run)] if move.swaps else [n + 1 for n in run]
    return " ".join(map(str, numbers))


def _key(move: moves.Move, size: int) -> str:
    """Return how to read a path, from an example."""
    start = f"The deck starts as {order_name(range(size))}."
    if move is moves.RIFFLE:
        return (
            f"{start} A path says whether each place is filled from the top packet or the bottom."
        )
    if move is moves.RANDOM_SWAP:
        return f"{start} A path names the places that are swapped."
    if not move.swaps:
        return f"{start} A path is the random numbers that are drawn, counted from 1."
    run = [(at + 1) % bound for at, bound in enumerate(move.bounds(size))]
    (first, partner), *later = _partners(move, size, run)
    swaps = ", then ".join((f"place {first} with {partner}", *(f"{a} with {b}" for a, b in later)))
    ending = ", and turns the deck round" * (move is moves.DRAW_OUT)
    return f"{start} The path {_written(move, size, run)} swaps {swaps}{ending}."


def _finding(count: int, shares: Sequence[int]) -> str:
    opening = f"The shuffle has {count} equally likely paths"
    orders = len(shares)
    if len(set(shares)) == 1:
        return f"{opening}, {shares[0]} for each of the {orders} orders, so it is fair."
    if count < orders:
        return f"{opening}, too few to reach all {orders} orders."
    if count % orders:
        return (
            f"{opening}. {count} cannot be shared equally among {orders} orders, so it is biased."
        )
    return f"{opening}, which the {orders} orders do not share equally."
