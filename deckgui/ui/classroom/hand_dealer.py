"""Dealing by hand: each deal is laid on the table, and counted."""

from collections import deque
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from deckgui.core.jobs import Job
from deckgui.core.table import Pile, Table
from deckgui.files.saved.document import Document
from deckgui.odds.answers.by_hand import Sample, laid_out
from deckgui.odds.language.question import Question
from deckgui.odds.model.request import Request
from deckgui.shuffles.order_names import name_passes
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.document.steps import Edit, Steps, in_worker

# A little longer than the cards take to move.
DROP_MS = 320
# Up to so many go by one after another.
_MOST_WATCHED = 10


class HandDealer(QObject):
    """Deals one at a time for the odds' controller, which owns it and gives it each question.

    A deal covers the position that the odds are from, if they are. That position is then kept
    here, and the table's own "from here" is off until stopping, or Undo, brings both back.
    """

    changed = Signal()

    def __init__(self, document: OpenDocument, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.is_on = False
        self.is_laying = False
        self.sample: Sample | None = None
        self._position: Table | None = None
        self._has_turned_the_deck = False
        self._laid: Table | None = None
        # The last deal's order and its shuffle, which outlast starting over.
        self._drawn: tuple[Pile, Request] | None = None
        # How many deals each lot has, and whether it is seen to fall.
        self._due: deque[tuple[int, bool]] = deque()
        self._fall = QTimer(self, singleShot=True, interval=DROP_MS)
        self._fall.timeout.connect(self._land)
        self._is_dealing = False
        document.queue.busy_changed.connect(self._notice_a_stop)
        document.leaving.connect(self.end)

    @property
    def is_falling(self) -> bool:
        return self._fall.isActive()

    @property
    def is_busy(self) -> bool:
        return self._is_dealing or self.is_falling or bool(self._due)

    @property
    def covers_a_position(self) -> bool:
        return self._position is not None

    @property
    def is_on_the_table(self) -> bool:
        """Whether the last deal still lies there, sorted or not."""
        table = self._document.table
        laid = self._laid
        return laid is not None and list(map(set, laid.hands)) == list(map(set, table.hands))

    def origin(self, table: Table) -> str:
        """Return how the table's order was drawn if it is the last deal's, and else nothing."""
        if self._drawn is None or self._drawn[0] != table.order:
            return ""
        request = self._drawn[1]
        shuffle = name_passes(request.method, request.passes)
        return f"Dealt at random by the question's shuffle: {shuffle}, seed {request.seed}"

    def as_asked(self, document: Document) -> Document:
        """Return the document with the odds' position in place of the deal that covers it."""
        position = self._position
        table = document.table
        if position is None or position.deck is not table.deck:
            return document
        return replace(
            document,
            table=replace(position, held=table.held, out=table.out),
            settings=replace(document.settings, from_here=True),
        )

    def forget_position(self) -> bool:
        """Forget the covered position, and return whether there was one."""
        had_one = self.covers_a_position
        self._position = None
        return had_one

    def switch(self, is_on: bool) -> None:
        position = self._position

        def uncover(now: Document) -> Steps[None]:
            is_last_deal = self._drawn is not None and self._drawn[0] == now.table.order
            if position and position.deck is now.table.deck and is_last_deal:
                table = replace(position, held=now.table.held, out=now.table.out)
                yield Edit("Stop dealing by hand", table, {"from_here": True})

        if is_on != self.is_on:
            self.is_on = is_on
            self.start_over(self.sample.question if self.sample else None)
            self._document.submit(uncover)
            if self._has_turned_the_deck:
                self._has_turned_the_deck = False
                self._document.change(deck_face_down=False)
            self.changed.emit()

    def end(self) -> None:
        """Stop dealing by hand and put nothing back, because the table is being replaced."""
        if self.is_on:
            self.is_on = self._has_turned_the_deck = False
            self.start_over(self.sample.question if self.sample else None)
            self.changed.emit()

    def start_over(self, question: Question | None) -> None:
        self.stop()
        self._fall.stop()
        self._laid = None
        self.sample = Sample(question) if question else None

    def take(self, question: Question) -> None:
        """Accept the question, and make any deals that were asked for before it was ready."""
        if self.sample is None:
            self.sample = Sample(question)
            self._deal_next()

    def deal(self, count: int, *, moves: bool) -> None:
        self.switch(True)
        is_watched = moves and count <= _MOST_WATCHED
        self._due += [(1, True)] * count if is_watched else [(count, False)]
        self._deal_next()

    def stop(self) -> None:
        self._due.clear()

    def _deal_next(self) -> None:
        sample = self.sample
        if sample is None or self._is_dealing or self.is_falling or not self._due:
            return
        count, falls = self._due.popleft()

        def dealing(now: Document) -> Job[tuple[Sample, Table]]:
            more = yield from sample.more(count)
            is_named = bool(now.settings.piles.strip())
            return more, laid_out(now.table, more.last, is_named=is_named)

        def step(now: Document) -> Steps[None]:
            more, table = yield from in_worker(dealing(now))
            self._is_dealing = False
            if self.sample is sample:  # Or it has started over meanwhile.
                yield from self._lay(now, more, table, falls=falls)
            self._deal_next()

        self._is_dealing = True
        self._document.submit(step)

    def _lay(self, now: Document, sample: Sample, table: Table, *, falls: bool) -> Steps[None]:
        if now.settings.from_here:
            self._position = now.table
        self._has_turned_the_deck |= not now.settings.deck_face_down
        self.sample = sample
        self._laid = table
        self._drawn = table.order, sample.question.request
        self.is_laying = True
        # The rest of the deck is no part of the deal, and would draw the eye from it.
        settings = {"from_here": False, "deck_face_down": True}
        try:
            yield Edit("Deal by hand", table, settings, merge_key=self)
        finally:
            self.is_laying = False
        if falls:
            self._fall.start()
        self.changed.emit()

    def _land(self) -> None:
        self.changed.emit()
        self._deal_next()

    def _notice_a_stop(self) -> None:
        """Drop the waiting deals if the one ahead of them was cancelled or refused."""
        if self._is_dealing and not self._document.queue.busy:
            self._is_dealing = False
            self.stop()
