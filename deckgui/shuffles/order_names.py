"""The words that name an order, so that it can be made again."""

from deckgui.core.table import Rearranged, Reshuffle, Table
from deckgui.shuffles.methods import METHODS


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
