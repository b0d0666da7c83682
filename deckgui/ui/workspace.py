"""All of a window's state, with no widgets."""

from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QObject

from deckgui.core.errors import InputError
from deckgui.files.saved.document import blank_document
from deckgui.files.saved.old_session import take_over_session
from deckgui.files.saved.recovery import Kept, RecoveryFolder
from deckgui.ui import late
from deckgui.ui.document.autosave import Autosave
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.messages import Messages
from deckgui.ui.preferences import PreferenceStore
from deckgui.ui.shuffle_steps.controller import Watcher
from deckgui.ui.table.card_moves import CardMoves
from deckgui.ui.table.shuffle_deal_sort import Dealer


class Workspace:
    """The document, the preferences and the controllers, kept in `folder` unless it is None.

    With `resume`, it starts from the latest table that no window has open.
    """

    def __init__(self, folder: Path | None, parent: QObject, *, resume: bool) -> None:
        # What went wrong before there was a window to say it in.
        self.start_up_problems: list[str] = []
        recovery = None
        if folder:
            recovery = RecoveryFolder(folder)
            try:
                take_over_session(folder)
            except InputError as error:
                self.start_up_problems.append(f"The last table could not be reopened. {error}")
        taken = recovery.take_latest(self.start_up_problems) if recovery and resume else None
        copy, kept = taken or (None, Kept(document=blank_document()))

        self.messages = Messages(parent)
        self.preferences = PreferenceStore(folder, parent)
        self.preferences.failed.connect(self._warn_of_preferences)
        self.document = OpenDocument(kept, self.messages, parent)
        self.autosave = Autosave(self.document, self.messages, recovery, copy, parent)
        self.dealer = Dealer(self.document, self.messages)
        self.watcher = Watcher(self.document, self.dealer, parent)
        self.card_moves = CardMoves(self.document, self.dealer, self.messages)
        self._parent = parent

    @cached_property
    def lab(self) -> "late.LabController":
        """The lab's controller, made at first need as its readers would delay the first paint."""
        return late.LabController(self.document, self._parent)

    @cached_property
    def odds_state(self) -> "late.OddsState":
        """The odds' controllers, made after the first paint or at an earlier need."""
        return late.OddsState(self.document, self.messages, self._parent)

    @property
    def odds(self) -> "late.OddsController":
        return self.odds_state.odds

    @property
    def games(self) -> "late.GameChooser":
        return self.odds_state.games

    @property
    def table_odds(self) -> "late.TableOdds":
        return self.odds_state.table_odds

    @property
    def pins(self) -> "late.PinsController":
        return self.odds_state.pins

    @property
    def deal_sets(self) -> "late.DealSets":
        return self.odds_state.deal_sets

    def _warn_of_preferences(self, error: InputError) -> None:
        self.messages.refuse(InputError(f"Your preferences will not be kept. {error}"))
