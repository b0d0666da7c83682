"""A pass of a shuffle by hand: the deck is cut into packets, which drop into a new deck."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.words import capitalised, counted
from deckgui.shuffles import moves
from deckgui.shuffles.methods import Method
from deckgui.shuffles.steps.frames import GAP, Frame, Namer, Row

_SIDES = ("top", "bottom")
_MOST_NAMED = 12


def rising_sequence_labels(order: Array) -> Array:
    """Return each card's rising sequence, counted from 0.

    A new one begins where a card lies above the one that it once followed.
    """
    places = np.argsort(order, kind="stable")
    return np.concatenate(([0], np.cumsum(places[1:] < places[:-1])))


class PacketPass:
    """A `Pass` whose steps are the cut, and then each card or packet that drops."""

    def __init__(self, method: Method, before: Array, after: Array, draws: Array) -> None:
        move = method.move
        assert move.cuts
        size = len(before)
        self._before = before
        self._after = after
        self._edges = [0, *move.cuts(size, draws), size]
        self._is_overhand = move is moves.OVERHAND
        self._drops_packets = move in (moves.OVERHAND, moves.CUT)
        self._packets = [range(*ends) for ends in pairwise(self._edges) if ends[0] < ends[1]]
        self.steps = 1 + (len(self._packets) if self._drops_packets else size)
        self.row_sizes = [size] if self._is_overhand else np.diff(self._edges).tolist()

    def frame(self, step: int, name: Namer) -> Frame:
        size = len(self._before)
        # Whole packets build the new deck from its bottom.
        if self._drops_packets:
            filled = range(size - self._packets[step - 1].stop, size) if step else range(0)
        else:
            filled = range(step)
        deck = np.full(size, GAP)
        deck[filled] = self._after[filled]
        held = np.where(np.isin(self._before, deck), GAP, self._before.astype(int))
        just_dropped = len(self._packets[step - 1]) if self._drops_packets else 1
        dropped = filled[:just_dropped] if self._drops_packets else filled[-1:]
        says = (
            self._describe_drop(step - 1, name, self._sources()) if step else self._describe_cut()
        )
        return Frame(
            rows=(*self._held_rows(held), Row(deck, "New deck")),
            says=f"{capitalised(says)}.",
            pointers=dict.fromkeys(dropped, ""),
            sequences=rising_sequence_labels(self._after),
        )

    def written(self, name: Namer) -> Iterator[str]:
        yield self._describe_cut()
        sources = self._sources()
        for drop in range(self.steps - 1):
            yield self._describe_drop(drop, name, sources)

    def _sources(self) -> Array:
        """The old place of the card in each new one."""
        return np.argsort(self._before, kind="stable")[self._after]

    def _held_rows(self, held: Array) -> list[Row]:
        def row(title: str, cards: Array, breaks: list[int]) -> Row:
            return Row(cards, f"{title}: {counted(int((cards != GAP).sum()), 'card')}", breaks)

        if self._is_overhand:
            return [row("In the hand", held, self._edges[1:-1])]
        halves = zip(_SIDES, np.split(held, [self._edges[1]]), strict=True)
        return [row(f"{side.capitalize()} packet", cards, []) for side, cards in halves]

    def _describe_cut(self) -> str:
        if not self._is_overhand:
            return "cut into packets of {:,} and {:,}".format(*self.row_sizes)
        return f"the deck will come off in {counted(len(self._packets), 'packet')}"

    def _describe_drop(self, drop: int, name: Namer, sources: Array) -> str:
        if not self._drops_packets:
            side = _SIDES[int(sources[drop] >= self._edges[1])]
            return f"place {drop} takes {name(self._after[drop])} from the {side} packet"
        packet = self._before[self._packets[drop]]
        cards = ", ".join(map(name, packet[:_MOST_NAMED]))
        if len(packet) > _MOST_NAMED:
            cards = f"{name(packet[0])} to {name(packet[-1])}"
        return f"a packet of {len(packet):,} {'goes on top' if drop else 'is put down'}: {cards}"
