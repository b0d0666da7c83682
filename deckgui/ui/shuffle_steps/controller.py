"""The shuffle that is being watched, and how far it has got.

The table is shuffled first, in one undoable step, and the watching only replays that. So it can
end at any moment with nothing to put back.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from deckgui.core.cards import Card
from deckgui.core.jobs import Job
from deckgui.core.table import Pile, Reshuffle, Shuffle, Table
from deckgui.files.saved.document import Document
from deckgui.ui import late
from deckgui.ui.document.open_document import OpenDocument, Part
from deckgui.ui.document.steps import Edit, Steps, in_worker
from deckgui.ui.table.shuffle_deal_sort import Dealer, shuffled

SPEEDS = (0.25, 0.5, 1, 1.5, 2, 3, 5, 8, 12, 20, 40, 100, 300, 1000, 10_000, 100_000)
_FIRST_SPEED = 3
_SHORTEST_TICK_MS = 20
# The deck before and after each pass stays in view for this many steps' time.
_REST_STEPS = 4
_QUICK_CARD_PASSES = 1000
_TABLE = (Part.DECK, Part.ORDER, Part.HANDS, Part.MARKS)


@dataclass(frozen=True)
class Replay:
    """A shuffle's steps, and the `cards` as it found them."""

    trace: late.Trace
    cards: tuple[Card, ...]


def _last_shuffle(table: Table) -> tuple[Shuffle, Pile] | None:
    """Return the shuffle that left the deck as it lies, and its cards in that order."""
    if not table.later:
        return (table.shuffle, table.order) if table.shuffle else None
    last = table.later[-1]
    if not isinstance(last, Reshuffle):
        return None
    piles = (pile for pile in (table.order, table.rest) if len(pile) == last.cards)
    return next(((last.shuffle, pile) for pile in piles), None)


def _replay(table: Table, shuffle: Shuffle, order: Pile) -> Job[Replay]:
    trace = yield from late.trace_shuffle(len(order), shuffle)
    places = trace.orders[-1].argsort(kind="stable")
    return Replay(trace, table.cards(order[at] for at in places))


class Watcher(QObject):
    """Plays, pauses and steps through a replay."""

    # A replay began or ended.
    changed = Signal()
    # Its step, its speed, or whether it plays.
    moved = Signal()

    def __init__(self, document: OpenDocument, dealer: Dealer, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._dealer = dealer
        self.replay: Replay | None = None
        self.step = 0
        # In steps a second.
        self.speed: float = _FIRST_SPEED
        # Shuffle again adds to the table's passes, so only passes chosen since must match them.
        self._are_passes_newer = False
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.watch(self.stop, *_TABLE)
        document.changed.connect(self._note_passes)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def last_step(self) -> int:
        return self.replay.trace.ends[-1] if self.replay else 0

    def watch(self) -> None:
        """Watch the shuffle that the settings name: the table's own, if that is it."""
        self._document.submit(self._watch_named)

    def watch_again(self) -> None:
        """Shuffle again, and watch the passes that this adds."""

        def step(now: Document) -> Steps[None]:
            table = yield from self._dealer.reshuffled(now.table, now.settings)
            yield Edit("Shuffle again", table)
            if table is not now.table and (last := _last_shuffle(table)):
                yield from self._watch_made(table, *last, done=last[0].passes - now.settings.passes)

        self._document.submit(step)

    def stop(self) -> None:
        if self.replay:
            self._timer.stop()
            self.replay = None
            self.changed.emit()

    def go_to(self, step: int) -> None:
        """Go to a step, and pause there."""
        self._timer.stop()
        self.step = max(0, min(step, self.last_step))
        self.moved.emit()

    def skip_pass(self, *, forward: bool) -> None:
        ends = self.replay.trace.ends if self.replay else []
        if forward:
            self.go_to(next((end for end in ends if end > self.step), self.step))
        else:
            self.go_to(max((end for end in ends if end < self.step), default=0))

    def play_or_pause(self) -> None:
        if self.is_playing:
            self.go_to(self.step)
        elif self.step == self.last_step:
            self._play_from(0)
        else:
            self._tick()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self.is_playing:
            self._play_from(self.step)
        else:
            self.moved.emit()

    def _note_passes(self, changed: frozenset[Part | str]) -> None:
        if changed & {"passes", Part.ORDER}:
            self._are_passes_newer = Part.ORDER not in changed

    def _watch_named(self, now: Document) -> Steps[None]:
        settings = now.settings
        plan = self._dealer.plan(settings, settings.seed)
        if last := _last_shuffle(now.table):
            made = last[0]
            is_same_seed = not settings.seed.strip() or made.seed == plan.seed
            may_have_gone_on = made.passes > plan.passes and not self._are_passes_newer
            has_passes = made.passes == plan.passes or may_have_gone_on
            if made.method == plan.method and is_same_seed and has_passes:
                yield from self._watch_made(now.table, *last)
                return
        late.check_traceable(len(now.table.deck), plan)

        def job() -> Job[tuple[Table, Replay]]:
            table = yield from shuffled(now, plan)
            return table, (yield from _replay(table, plan, table.order))

        table, replay = yield from in_worker(job(), quick=_is_quick(now.table, plan))
        yield Edit("Shuffle", table)
        self._begin(replay, done=0)

    def _watch_made(self, table: Table, made: Shuffle, order: Pile, done: int = 0) -> Steps[None]:
        replay = yield from in_worker(_replay(table, made, order), quick=_is_quick(table, made))
        self._begin(replay, done=done)

    def _begin(self, replay: Replay, *, done: int) -> None:
        self.replay = replay
        self.step = replay.trace.ends[done]
        self.changed.emit()
        self._play_from(self.step)

    def _tick(self) -> None:
        self._play_from(self.step + math.ceil(self.speed * _SHORTEST_TICK_MS / 1000))

    def _play_from(self, step: int) -> None:
        assert self.replay
        trace = self.replay.trace
        self.step = min(step, self.last_step)
        if self.step < self.last_step:
            rests = trace.ends[trace.passes_done(self.step)] == self.step
            wait = 1000 * (_REST_STEPS if rests else 1) / self.speed
            self._timer.start(max(_SHORTEST_TICK_MS, round(wait)))
        self.moved.emit()


def _is_quick(table: Table, shuffle: Shuffle) -> bool:
    return len(table.deck) * shuffle.passes <= _QUICK_CARD_PASSES
