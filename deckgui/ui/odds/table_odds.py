"""What the question says of the cards on the table: captions, outs and the next card."""

from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject, Signal

from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Table
from deckgui.files.saved.document import Document
from deckgui.odds.model.request import Request
from deckgui.odds.table.captions import Caption, captions_for
from deckgui.odds.table.equity import equities_for
from deckgui.odds.table.next_card_labels import LabelGrid, labels_for
from deckgui.odds.table.outs import Effect, NextCardOdds, next_card_odds
from deckgui.ui.document.open_document import OpenDocument, Part
from deckgui.ui.odds.requests import request_about
from deckgui.ui.worker import Runner

_WORDING = (
    Part.DECK,
    Part.MARKS,
    "question",
    "given",
    "hands",
    "cards",
    "piles",
    "game",
    "ranking",
    "wild",
)
_SHOWING = ("from_here", "deck_face_down", "notation", "answer_hidden")
_WATCHED = (*_WORDING, *_SHOWING, Part.HANDS, "odds_method")


@dataclass(frozen=True)
class _Findings:
    captions: list[Caption]
    next_card: NextCardOdds | None = None
    lit: dict[Effect, frozenset[int]] = field(default_factory=dict)
    labels: LabelGrid = field(default_factory=LabelGrid)


def _request(document: Document) -> Request:
    settings = document.settings
    request = request_about(document, settings.question, settings.given)
    return replace(request, method=settings.odds_method)


def _looking(document: Document) -> Job[_Findings]:
    yield Progress(0)
    table = document.table
    settings = document.settings
    request = _request(document)
    captions = yield from captions_for(request, table)
    if not settings.from_here or settings.answer_hidden:
        return _Findings(captions)
    next_card = yield from next_card_odds(request, table)
    # To light a face-down card would give it away.
    in_sight = () if settings.deck_face_down else table.rest
    effects = {card: next_card.effects.get(table.deck.cards[card]) for card in in_sight}
    lit = {each: frozenset(card for card in effects if effects[card] is each) for each in Effect}
    return _Findings(captions, next_card, lit, labels_for(table.deck, next_card, settings.notation))


def _equities(document: Document) -> Job[dict[int, str]]:
    return (yield from equities_for(_request(document), document.table))


def _changed_hands(before: Table, after: Table) -> set[int]:
    turned = before.face_down ^ after.face_down
    return {
        seat
        for seat, hand in enumerate(before.hands)
        if after.hands[seat : seat + 1] != (hand,) or not turned.isdisjoint(hand)
    }


class TableOdds(QObject):
    """Withdraws whatever a change may have made untrue, and finds it again in a worker."""

    changed = Signal()

    def __init__(self, document: OpenDocument, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._runner = Runner(self)
        self._started = False
        self._table = document.table
        self._found: list[Caption] = []
        # One for each hand on the table, or none yet: words such as "16 points".
        self.captions: tuple[str, ...] = ()
        # Cards of the face-up deck that would make the answer yes, and those that would undo it.
        self.outs: frozenset[int] = frozenset()
        self.threats: frozenset[int] = frozenset()
        # None unless the odds are from here, and while it is being worked out.
        self.next_card: NextCardOdds | None = None
        self.labels = LabelGrid()
        document.changed.connect(self._follow)

    def start(self) -> None:
        """Begin looking at the table. It is called after the first paint."""
        self._started = True
        self._look()

    def _follow(self, changed: frozenset[Part | str]) -> None:
        if changed.isdisjoint(_WATCHED):
            return
        table = self._document.table
        kept: list[Caption] = []
        if self._found and changed.isdisjoint(_WORDING) and table.names == self._table.names:
            moved = _changed_hands(self._table, table)
            # A pile that is new may be one that the others are read with.
            if len(table.hands) == len(self._found):
                kept = [c if moved.isdisjoint(c.reads) else Caption(set()) for c in self._found]
        self._table = table
        self._take(_Findings(kept))
        self._look()

    def _look(self) -> None:
        document = self._document.value

        def go_on(findings: _Findings) -> None:
            """Show the findings, and then work out the equities, which may need a simulation."""
            self._take(findings)
            if findings.next_card is not None:
                self._runner.start(_equities(document), self._add_equities)

        if self._started and (document.table.hands or document.settings.from_here):
            self._runner.start(_looking(document), go_on)
        else:
            self._runner.cancel()

    def _add_equities(self, equities: dict[int, str]) -> None:
        """Put each equity first in its caption, since a narrow seat cuts that short."""
        if equities:
            self.captions = tuple(
                caption.led_by(equities.get(seat, "")) for seat, caption in enumerate(self._found)
            )
            self.changed.emit()

    def _take(self, findings: _Findings) -> None:
        self._found = findings.captions
        self.captions = tuple(caption.text for caption in findings.captions)
        self.next_card = findings.next_card
        self.labels = findings.labels
        self.outs = findings.lit.get(Effect.OUT, frozenset())
        self.threats = findings.lit.get(Effect.THREAT, frozenset())
        self.changed.emit()
