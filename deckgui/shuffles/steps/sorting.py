"""A pass of the sort whose comparator flips a coin: each comparison, and each insertion."""

from collections.abc import Iterator

import numpy as np

from deckgui.core.arrays import Array
from deckgui.shuffles.methods import Method
from deckgui.shuffles.moves import coin_sort_slots
from deckgui.shuffles.steps.frames import Frame, Namer, Row
from deckgui.shuffles.steps.listings import LineRole, listing_of

_ROLES = (LineRole.RUN, LineRole.REVERSE, LineRole.DRAW, LineRole.MOVE)
_RUN, _REVERSE, _SEARCH, _INSERT = range(len(_ROLES))


def _events(size: int, draws: Array) -> Iterator[tuple[int, int, int, int, int]]:
    """The kind of each step, its i, the low and high ends of its search, and its coin."""
    if size < 2:
        return
    probes: list[tuple[list[int], list[int]]] = []
    in_run, slots = coin_sort_slots(
        size, draws, lambda low, high: probes.append((low[:, 0].tolist(), high[:, 0].tolist()))
    )
    coins = draws[:, 0].tolist()
    run = 1 + int(in_run.sum())
    for i in range(1, min(run + 1, size)):
        yield _RUN, i, i - 1, i, coins[i - 1]
    if coins[0]:
        yield _REVERSE, run - 1, 0, run, 0
    for i, slot in enumerate(slots[run - 1 :, 0].tolist(), run):
        for bit, (lows, highs) in enumerate(probes):
            if lows[i - 1] < highs[i - 1]:
                yield _SEARCH, i, lows[i - 1], highs[i - 1], coins[size - 2 + i] >> bit & 1
        yield _INSERT, i, slot, slot, 0


def _apply(event: list[int], cards: list[int]) -> None:
    kind, i, low, high, _ = event
    if kind == _REVERSE:
        cards[:high] = cards[:high][::-1]
    elif kind == _INSERT:
        cards.insert(low, cards.pop(i))


def _describe(event: list[int], cards: list[int], name: Namer) -> str:
    """Return the sentence for a step, given the `cards` as it leaves them."""
    kind, i, low, high, coin = event
    if kind == _REVERSE:
        return f"The opening run of {high} falls, so it is reversed."
    if kind == _INSERT:
        return f"{name(cards[low])} is inserted at {low}."
    other = name(cards[(low + high) // 2])
    return f"Is {name(cards[i])} less than {other}? The coin says {'yes' if coin else 'no'}."


class SortPass:
    """A `Pass` whose steps are the sort's comparisons and moves."""

    def __init__(self, method: Method, before: Array, draws: Array) -> None:
        self._listing = listing_of(method)
        self._before = before
        self._events = np.array(list(_events(len(before), draws)), np.int16).reshape(-1, 5)
        self.steps = len(self._events)

    def frame(self, step: int, name: Namer) -> Frame:
        cards = self._before.tolist()
        so_far = self._events[: step + 1]
        for event in so_far[np.isin(so_far[:, 0], (_REVERSE, _INSERT))].tolist():
            if event[0] == _INSERT:  # Popping from a long list would take most of the time.
                del cards[event[1] :]
                cards.insert(event[2], self._before[event[1]])
            else:
                _apply(event, cards)
        cards += self._before[len(cards) :].tolist()
        kind, i, low, high, coin = event = so_far[-1].tolist()
        middle = (low + high) // 2
        values = dict.fromkeys(("i", "low, high", "mid", "coin()"), "")
        pointers = {}
        if kind == _INSERT:
            values |= {"i": str(i), "low, high": f"{low}, {high}"}
            pointers = {low: "low"}
        elif kind != _REVERSE:
            values |= {"i": str(i), "coin()": str(bool(coin))}
            pointers = {i: "i", middle: "i - 1"}
        if kind == _SEARCH:
            values |= {"low, high": f"{low}, {high}", "mid": str(middle)}
            pointers[middle] = "mid"
        return Frame(
            rows=(Row(np.array(cards)),),
            says=_describe(event, cards, name),
            lines=self._listing.lines_of(_ROLES[kind]),
            values=values,
            pointers=pointers,
            span=range(low, high) if kind == _SEARCH else range(i + 1),
        )

    def written(self, name: Namer) -> Iterator[str]:
        cards = self._before.tolist()
        for event in self._events.tolist():
            _apply(event, cards)
            yield f"i={event[1]}  {_describe(event, cards, name)}"
