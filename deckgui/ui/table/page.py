"""The Table tab: the felt, and under it what can be done next."""

from functools import cached_property

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QWidget

from deckgui.core.cards import CustomCard
from deckgui.core.table import Table
from deckgui.files.saved.document import Settings
from deckgui.odds.blackjack.rounds import is_played
from deckgui.odds.table.seats import next_later_deal
from deckgui.ui import late
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.bindings import link
from deckgui.ui.document.open_document import Part
from deckgui.ui.shuffle_steps.table_or_replay import TableOrReplay
from deckgui.ui.table.blackjack_bar import BlackjackBar
from deckgui.ui.table.panel import TablePanel
from deckgui.ui.widgets.controls import action_button, button, label
from deckgui.ui.widgets.layouts import boxed, column, row
from deckgui.ui.workspace import Workspace


def _is_an_opening_hand(settings: Settings, table: Table) -> bool:
    game = settings.deal.game
    return game.key_cards is not None if game else CustomCard in table.deck.families


def _ends_with_later_deal(settings: Settings) -> bool:
    """Whether the game ends with a later deal, as Hold'em does with the river."""
    game = settings.deal.game
    return bool(game and game.later_deals and game.later_deals[-1].cards)


def _hint(settings: Settings, table: Table) -> str:
    if settings.deal.game:
        return "Press Deal, or click an empty slot to choose its cards."
    if CustomCard in table.deck.families and not settings.piles.strip():
        return "For mulligans and turns, choose an opening hand under Game."
    return "Drag cards to move them. Right-click one for more."


class PlayBar(QWidget):
    """A hint until cards are dealt, and then the next likely moves."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._document = document = workspace.document
        self.hint = label(role="muted", wrap=True)
        # It is hidden and never disabled, which would pass the focus on before it is placed.
        step = actions[Action.NEXT_STEP]
        self.step = button("", step.trigger, step.toolTip(), "primary")
        self.next_round = action_button(actions[Action.NEXT_ROUND])
        self.draw = action_button(actions[Action.DRAW])
        self.mulligan = action_button(actions[Action.MULLIGAN])
        self.ranges = action_button(actions[Action.RANGES])
        self.from_here = QCheckBox("Odds from here")
        self.from_here.setToolTip(actions[Action.FROM_HERE].toolTip())
        # Mulligan stands apart, or it would slide under a run of clicks as the step's button goes.
        moves = (self.step, self.next_round, self.draw)
        layout = row(self.hint, *moves, None, self.mulligan, self.ranges, self.from_here)
        layout.setStretchFactor(self.hint, 100)
        layout.setContentsMargins(10, 0, 8, 6)
        layout.addStrut(self.draw.sizeHint().height())  # The felt keeps its size as buttons come.
        self.setLayout(layout)
        link(document, "from_here", self.from_here)
        document.watch(self._offer_moves, Part.DECK, Part.HANDS, "piles", "game", "from_here")
        self._offer_moves()

    def _offer_moves(self) -> None:
        table = self._document.table
        settings = self._document.settings
        later = next_later_deal(table, settings.deal)
        is_in_play = table.is_dealt or settings.from_here
        had_focus = self.window().focusWidget() is self.step
        self.hint.setText(_hint(settings, table))
        self.hint.setVisible(not table.is_dealt)
        self.step.setText(later.title if later else "")
        self.step.setVisible(later is not None)
        self.next_round.setVisible(
            table.is_dealt and later is None and _ends_with_later_deal(settings)
        )
        has_own_button = later is not None or _ends_with_later_deal(settings)
        self.draw.setVisible(is_in_play and bool(table.rest) and not has_own_button)
        self.mulligan.setVisible(table.is_dealt and _is_an_opening_hand(settings, table))
        self.ranges.setVisible(bool(settings.deal.range_holders))
        self.from_here.setVisible(is_in_play)
        if had_focus and later is None:  # Or one more press would land on Mulligan.
            following = (self.next_round, self.draw)
            next(filter(QWidget.isVisible, following), self.from_here).setFocus()


class DealPager(QWidget):
    """The place of the bar that pages through a set of deals, in view while there is one."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._actions = actions
        question = ("question", "given", "piles", "cards", "from_here")
        workspace.document.watch(self._follow, Part.DEAL_SET, Part.HANDS, *question)
        self.hide()
        if workspace.document.value.deal_set:
            # Shown now, with no parent yet, it would be a window of its own.
            QTimer.singleShot(0, self, self._follow)

    @cached_property
    def bar(self) -> "late.PagerBar":
        bar = late.PagerBar(self._workspace, self._actions)
        self.setLayout(column(bar))
        return bar

    def _follow(self) -> None:
        document = self._workspace.document.value
        if document.deal_set:
            self.bar.show_page(document.deal_set, document)
        self.setVisible(document.deal_set is not None)


class TablePage(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._actions = actions
        self.felt = TablePanel(workspace, actions)
        self.pager = DealPager(workspace, actions)
        self.bar = PlayBar(workspace, actions)
        self.blackjack: BlackjackBar | None = None
        self._rows = column(self.felt, self.pager, self.bar, grow=self.felt)
        self.watching = TableOrReplay(workspace, boxed(self._rows), self.felt.view)
        self.setLayout(column(self.watching))

    def follow_the_odds(self) -> None:
        """Add captions, lit cards and the next card's chances, after the first paint."""
        self._workspace.table_odds.changed.connect(self.felt.annotate)
        self.next_cards = late.NextCards(self._workspace, self._actions)
        self._rows.insertWidget(self._rows.indexOf(self.bar), self.next_cards)
        self._workspace.document.watch(self._choose_bar, "piles", "game")
        self._choose_bar()

    def _choose_bar(self) -> None:
        is_blackjack = is_played(self._workspace.document.settings.deal)
        if is_blackjack and self.blackjack is None:
            self.blackjack = BlackjackBar(self._workspace, self._actions, self.felt.view)
            self._rows.addWidget(self.blackjack)
        self.bar.setVisible(not is_blackjack)
        if self.blackjack:
            self.blackjack.setVisible(is_blackjack)
