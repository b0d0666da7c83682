"""Shuffling the deck as it lies, and the words that let one replay an order."""

from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.table import Rearranged, Reshuffle, Shuffle, Table
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.seeded import most_passes, shuffled_order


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


def name_passes(method: str, passes: int) -> str:
    """Return a method's title with its passes, such as `Riffle × 7`."""
    return METHODS[method].title + (f" × {passes:,}" if passes > 1 else "")


def describe_order(table: Table, origin: str = "") -> str:
    """Return the history of the table's order, in words that let one replay it.

    `origin` says where a stacked order's deal came from, if that is known.
    """
    steps = [_describe_step(step, len(table.deck)) for step in table.later]
    if table.stacked and origin:
        start = origin
    elif table.stacked and not table.is_dealt:
        start = "Still stacked for the last deal"
    elif table.stacked:
        start = "One deal, laid out" + (", with the rest shuffled" if table.rest else "")
    elif table.shuffle:
        start = _describe_step(Reshuffle(table.shuffle, len(table.deck)), len(table.deck))
    elif table.later[:1] == (Rearranged.SORTED,) or not (table.later or table.is_unshuffled):
        start = "Sorted"
        steps = steps[1:]
    else:
        start = "New deck order"
    return "; then ".join([start, *steps])


def _describe_step(step: Reshuffle | Rearranged, deck_size: int) -> str:
    if isinstance(step, Rearranged):
        return step.value
    shuffle = step.shuffle
    part = f" on the {step.cards:,} left" if step.cards < deck_size else ""
    return f"{name_passes(shuffle.method, shuffle.passes)}{part}, seed {shuffle.seed}"
