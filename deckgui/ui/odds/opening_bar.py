"""The opening-hand game's own controls: its mulligans, play or draw, and the turns."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox

from deckgui.core.errors import InputError
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.mulligans import is_first_free, with_first_free
from deckgui.odds.model.piles import Start
from deckgui.odds.model.turns import draws_of, turns_in, with_start
from deckgui.ui import late
from deckgui.ui.odds.cards_by_turn import STARTS, CardsByTurnDialog
from deckgui.ui.widgets.controls import ChoiceBox, button
from deckgui.ui.widgets.layouts import Flow
from deckgui.ui.workspace import Workspace


class OpeningBar(Flow):
    """It is in view only in a game of opening hands that draws a card a turn."""

    def __init__(self, workspace: Workspace) -> None:
        self.rule = button(
            "London mulligan…",
            lambda: late.edit_game(workspace, self.window()),
            "Change which hands are kept, and what goes on the bottom",
        )
        self.free = QCheckBox("Free mulligan")
        self.free.setToolTip("One more mulligan, the first, which puts no card on the bottom")
        self.start = ChoiceBox[Start | None]("Play or draw", [(None, "Play or draw?"), *STARTS])
        self.start.setToolTip("On the play, no card is drawn on turn 1")
        self.curve = button(
            "Curve by turn",
            workspace.pins.vary_by_turn,
            "Pin the answer for each of the first ten turns",
        )
        self.cards = button(
            "Cards by turn…",
            lambda: CardsByTurnDialog(workspace, self.window()).open(),
            "The chance of having had each card and each tag, by each turn",
        )
        super().__init__(self.rule, self.free, self.start, self.curve, self.cards)
        self._workspace = workspace
        self.free.clicked.connect(lambda on: self._change(lambda deal: with_first_free(deal, on)))
        self.start.activated.connect(self._choose_start)
        workspace.document.watch(self._follow, "piles", "game")
        workspace.odds.answered.connect(self._offer_start)
        workspace.odds.error_changed.connect(self._offer_start)
        self.hide()
        if workspace.document.settings.deal.has_turns:
            # Shown now, with no parent yet, it would be a window of its own.
            QTimer.singleShot(0, self, self._follow)

    def _choose_start(self) -> None:
        start = self.start.value()
        self._change(lambda deal: with_start(deal, start))

    def _offer_start(self) -> None:
        """Show play or draw, unless the answer in view would be the same for both."""
        odds = self._workspace.odds
        if odds.terms:
            turns = turns_in(*filter(None, odds.terms))
            self.start.setVisible(any(len(turn.children) == 1 for turn in turns))
        elif odds.error and odds.error.readings:
            self.start.show()

    def _change(self, change: Callable[[Deal], Deal]) -> None:
        document = self._workspace.document
        try:
            piles = write_deal(change(document.settings.deal), document.table.deck)
        except InputError as error:
            self._workspace.messages.refuse(error)
            self._follow()
        else:
            self._workspace.games.use_piles(piles)

    def _follow(self) -> None:
        deal = self._workspace.document.settings.deal
        start = None
        if deal.has_turns:
            with suppress(InputError):
                start = draws_of(deal.piles).start
            for control in (self.rule, self.free):
                control.setVisible(is_first_free(deal) is not None)
            self.free.setChecked(bool(is_first_free(deal)))
        self.start.set_value(start)
        self.setVisible(deal.has_turns)
