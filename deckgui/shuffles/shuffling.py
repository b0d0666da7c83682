"""One replayable shuffle: a deck size, a method and a seed give one order, forever."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Reshuffle, Shuffle, Table
from deckgui.shuffles.generators import Below
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.moves import Move, new_orders
from deckgui.shuffles.seeded import check_passes, most_passes


def each_pass(
    move: Move, below: Below, size: int, passes_made: int = 0
) -> Iterator[tuple[Array, Array]]:
    """Yield each pass's draws and the order after it, as batches of one, without end.

    The first `passes_made` passes use up their numbers, and move nothing.
    """
    bounds = move.bounds(size)
    orders = new_orders(size, 1)
    for done in count():
        draws = np.fromiter(map(below, bounds), np.int64, len(bounds))[:, None]
        if done >= passes_made:
            orders = move.apply(orders, draws)
        yield draws, orders


# The generator as the last shuffle left it, by its method, seed, passes and cards. Going on from
# it saves a run of redraws from taking quadratic time.
_last_generator: dict[tuple[str, str, int, int], Below] = {}


def shuffled_order(size: int, shuffle: Shuffle, *, passes_made: int = 0) -> Job[list[int]]:
    """Return the permutation that a shuffle makes of `size` cards.

    The first `passes_made` passes use up their numbers, and move nothing.
    """
    check_passes(shuffle.passes, size)
    method = METHODS[shuffle.method]
    # Taken out, so that no other thread can draw from it.
    kept = _last_generator.pop((shuffle.method, shuffle.seed, passes_made, size), None)
    below = kept or method.numbers.start(shuffle.seed)
    drawn = passes_made if kept else 0
    passes = each_pass(method.move, below, size, passes_made - drawn)
    for done in range(drawn, shuffle.passes):
        yield Progress(done / shuffle.passes)
        _, orders = next(passes)
    _last_generator.clear()
    _last_generator[shuffle.method, shuffle.seed, shuffle.passes, size] = below
    order: list[int] = orders[:, 0].tolist()
    return order


def shuffled_table(table: Table, shuffle: Shuffle) -> Job[Table]:
    """Return the table shuffled from the new deck's order, whatever lies on it now."""
    order = yield from shuffled_order(len(table.deck), shuffle)
    return table.reordered(order, None if shuffle.method == "none" else shuffle)


def shuffled_again(table: Table, shuffle: Shuffle, *, any_seed: bool) -> Job[Table]:
    """Shuffle the undealt cards as they lie. Dealt cards stay where they are.

    After the same method it goes on with that seed's numbers, so that seven riffles have one name.
    `any_seed` says that this shuffle's seed was only drawn, and need not be the one used.
    """
    rest = table.rest
    if not rest:
        raise InputError("The deck has no cards left to shuffle; Gather first.")
    if shuffle.method == "none":
        return table
    last = _last_shuffle(table)
    passes_made = 0
    if (
        last is not None
        and last.method == shuffle.method
        and (any_seed or last.seed == shuffle.seed)
        and last.passes + shuffle.passes <= most_passes(len(rest))
    ):
        passes_made = last.passes
        shuffle = replace(last, passes=passes_made + shuffle.passes)
    places = yield from shuffled_order(len(rest), shuffle, passes_made=passes_made)
    step = Reshuffle(shuffle, len(rest))
    again = table.with_rest([rest[place] for place in places], step)
    if not table.later and len(rest) == len(table.deck) and (passes_made or table.is_unshuffled):
        return replace(again, shuffle=shuffle, later=())
    return replace(again, later=(*table.later[:-1], step)) if passes_made else again


def _last_shuffle(table: Table) -> Shuffle | None:
    """Return the last change of order, if it was a shuffle of as many cards as the deck has now."""
    if not table.later:
        return table.shuffle if len(table.rest) == len(table.deck) else None
    last = table.later[-1]
    return last.shuffle if isinstance(last, Reshuffle) and last.cards == len(table.rest) else None
