"""The field that says which cards are wild. It shows only where poker is asked or played."""

from PySide6.QtWidgets import QWidget

from deckgui.odds.model.deal import WILD_FIELD
from deckgui.odds.model.piles import Role
from deckgui.ui.widgets.controls import typing_box
from deckgui.ui.widgets.layouts import captioned, row
from deckgui.ui.workspace import Workspace

_NONE = "none"
_READY = (_NONE, "deuces", "one-eyed jacks", "deuces and one-eyed jacks", "threes and nines")


class WildBox(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = document = workspace.document
        self._asks_poker = False
        self.field = typing_box("Wild cards", _READY, characters=20)
        self.field.setCompleter(None)  # type: ignore[arg-type]
        self.field.setToolTip("Cards that stand for any card, such as red threes. Jokers always do")
        self.setLayout(row(captioned("Wild cards", self.field), None))
        line = self.field.lineEdit()
        assert line is not None
        line.editingFinished.connect(self._take)
        self.field.activated.connect(self._take)
        document.typing_ended.connect(self._take)
        document.watch(self._show_setting, "wild")
        document.watch(self._show_if_poker, "game", "piles")
        workspace.odds.answered.connect(self._show_if_poker)
        workspace.odds.error_changed.connect(self._show_if_poker)
        self._show_setting()
        self._show_if_poker()

    def _show_setting(self) -> None:
        self._taken = self._document.settings.wild or _NONE
        self.field.setEditText(self._taken)

    def _take(self) -> None:
        if (text := self.field.currentText().strip()) != self._taken:
            self._taken = text
            self._workspace.games.use_wild(
                "" if text.lower() == _NONE else text, self._show_setting
            )

    def _show_if_poker(self) -> None:
        odds = self._workspace.odds
        if odds.result is not None:  # Between answers it stays, so that typing moves nothing.
            self._asks_poker = bool(odds.result.question.cards.poker_hands)
        game = self._document.settings.deal.game
        has_a_board = game is not None and Role.SHARED in game.roles.values()
        is_at_fault = odds.error is not None and odds.error.field == WILD_FIELD
        self.setVisible(self._asks_poker or is_at_fault or has_a_board)
