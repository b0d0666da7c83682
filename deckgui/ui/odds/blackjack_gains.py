"""The gains of the blackjack hand in play, worked out in a worker."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal

from deckgui.core.errors import InputError
from deckgui.files.saved.document import Document
from deckgui.odds.blackjack.gains import Advice, advice
from deckgui.odds.blackjack.rounds import Round, is_played
from deckgui.shuffles.methods import METHODS
from deckgui.ui.document.open_document import OpenDocument, Part
from deckgui.ui.worker import Runner

_WATCHED = (Part.DECK, Part.HANDS, Part.MARKS, "piles", "game", "odds_method", "answer_hidden")


def _why_no_gains(document: Document) -> str:
    """Return why the unseen cards are not all as likely, or why no figure may show."""
    table = document.table
    if document.settings.answer_hidden:
        return "The gains are hidden along with the answer."
    if table.held or table.out:
        return "No gains while cards are marked. Unmark them, or set them aside."
    if table.placed:
        return "No gains while a card is known to be on the top or the bottom."
    if not METHODS[document.settings.odds_method].is_fair:
        return "No gains with a biased shuffle."
    return ""


class BlackjackGains(QObject):
    """Withdraws the gains at each change to the round, and finds them again."""

    changed = Signal()

    def __init__(self, document: OpenDocument, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._runner = Runner(self)
        # Each choice's gain by its name, and the name of the best; or else why there are none.
        self.choices: Mapping[str, float] = {}
        self.best = ""
        self.refusal = ""
        self._runner.failed.connect(lambda error: self._take(refusal=error.message))

    def start(self) -> None:
        """Begin following the table. It is called after the first paint."""
        self._document.watch(self._look, *_WATCHED)
        self._look()

    def _look(self) -> None:
        self._runner.cancel()
        self._take()
        document = self._document.value
        if not is_played(document.settings.deal):
            return
        try:
            now = Round.on(document.table, document.settings.deal)
        except InputError:  # The bar says what the table lacks.
            return
        if now.turn is None:
            return
        if refusal := _why_no_gains(document):
            self._take(refusal=refusal)
            return
        hand = now.hands[now.turn]
        job = advice(
            hand, now.showing, now.unseen, hits_soft_17=now.hits_soft_17, is_split=now.is_split
        )
        self._runner.start(job, self._take)

    def _take(self, found: Advice | None = None, refusal: str = "") -> None:
        self.choices, self.best = (found.choices, found.best) if found else ({}, "")
        self.refusal = refusal
        self.changed.emit()
