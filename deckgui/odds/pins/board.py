"""Working out all the pins, with the comparison so far at each step."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.odds.pins.comparison import Comparison, Entry, compare
from deckgui.odds.pins.labels import labels
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.solving import Solution, solve

# A list, since hashing a large deck takes longer than comparing it.
Solved = Sequence[tuple[Pin, Solution]]


@dataclass(frozen=True)
class Board:
    entries: Sequence[Entry] = ()
    comparison: Comparison = field(default_factory=Comparison)


def work_out(
    pins: Sequence[Pin],
    chosen: int = 0,
    *,
    solved: Solved = (),
    spread: bool = False,
    withheld: Sequence[Pin] = (),
    earlier: Sequence[Entry] = (),
) -> Job[Board]:
    """The chosen pin goes first. Partial results are Boards.

    Labelling the pins of a large deck is slow, so `earlier` entries of the same pins lend theirs.
    """
    yield Progress(0)
    # Equal pins may still differ in their decks' names.
    is_named = [id(entry.pin) for entry in earlier] == list(map(id, pins))
    names = [entry.label for entry in earlier] if is_named else labels(pins)
    entries = [
        Entry(
            pin,
            label,
            ink,
            next((s for old, s in solved if old.asks_as(pin)), Solution()),
            is_withheld=any(map(pin.asks_as, withheld)),
        )
        for ink, (pin, label) in enumerate(zip(pins, names, strict=True))
    ]
    waiting = [entry.ink for entry in entries if not entry.solution.is_whole]
    waiting.sort(key=lambda at: at != chosen)

    def board() -> Board:
        comparison = compare(entries, entries[chosen], spread=spread)
        as_plotted = {entry.label: entry for entry in comparison.shown}
        return Board([as_plotted.get(entry.label, entry) for entry in entries], comparison)

    def relay(progress: Progress) -> Progress:
        fraction = (done + progress.fraction) / len(waiting)
        if not isinstance(progress.partial, Solution):
            return Progress(fraction)
        entries[at] = replace(entries[at], solution=progress.partial)
        return Progress(fraction, board())

    for done, at in enumerate(waiting):
        yield Progress(done / len(waiting), board())
        solution = yield from map_progress(solve(pins[at]), relay)
        entries[at] = replace(entries[at], solution=solution)
    return board()
