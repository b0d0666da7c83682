"""The bar under a game of blackjack: each choice with its gain, the result, and the house rules."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QWidget

from deckgui.core.deck import STANDARD, shoe
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.files.saved.document import Document
from deckgui.odds.blackjack.round_words import round_words
from deckgui.odds.blackjack.rounds import Round, hits_soft_17, is_played
from deckgui.odds.blackjack.rules import SPLIT_RULES, Choice, gain_text
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.bindings import link
from deckgui.ui.document.steps import Edit
from deckgui.ui.table.view import TableView
from deckgui.ui.widgets.controls import ChoiceBox, button, label, set_role, tooltip
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.workspace import Workspace

_CHOICES = (Choice.HIT, Choice.STAND, Choice.DOUBLE, Choice.SPLIT)
_DECKS = (1, 2, 4, 6, 8)
_PLACES = 3
_BEST = "★"
_GAINS = "Exact expected gains for a bet of 1."
_OF_SPLIT = "Split once, doubling allowed; aces get one card."


class BlackjackBar(QWidget):
    """It takes the place of the table's usual bar, in that game alone."""

    def __init__(self, workspace: Workspace, actions: Actions, view: TableView) -> None:
        super().__init__()
        self._document = workspace.document
        self._dealer = workspace.dealer
        self._gains = workspace.odds_state.blackjack_gains
        self._view = view
        self._had_choices = False
        self.status = label(role="strong", wrap=True)
        self.note = label(role="muted", wrap=True)
        self.keys = label(role="muted")
        self._keys = {choice: actions[Action[choice.name]].data()[0] for choice in _CHOICES}
        self.buttons = {choice: self._choice_button(choice, actions) for choice in _CHOICES}
        following = actions[Action.NEXT_BLACKJACK_ROUND]
        self.next_round = button(
            f"Next round ({following.data()[0]})", following.trigger, following.toolTip(), "primary"
        )
        self.decks = ChoiceBox("Decks", ((n, counted(n, "deck")) for n in _DECKS))
        self.decks.setPlaceholderText("Decks")
        self.decks.setToolTip("Start a new shoe of so many standard decks")
        self.soft_17 = QCheckBox("Dealer hits soft 17")
        self.from_here = QCheckBox("Odds from here")
        self.from_here.setToolTip(actions[Action.FROM_HERE].toolTip())
        for each in self.buttons.values():  # So that the felt keeps its size.
            policy = each.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            each.setSizePolicy(policy)
        plays = row(*self.buttons.values(), None)
        news = row(self.status, self.keys, self.next_round, grow=self.status)
        news.addStrut(self.next_round.sizeHint().height())
        rules = row(self.decks, self.soft_17, None, self.from_here)
        layout = column(news, plays, self.note, rules)
        layout.setContentsMargins(10, 0, 8, 6)
        layout.setSpacing(3)
        self.setLayout(layout)
        link(self._document, "from_here", self.from_here)
        self.decks.installEventFilter(self)
        self.decks.activated.connect(self._use_decks)
        self.soft_17.clicked.connect(self._use_soft_17)
        self._gains.changed.connect(self._show_round)
        self._show_round()

    def _choice_button(self, choice: Choice, actions: Actions) -> QPushButton:
        action = actions[Action[choice.name]]
        tip = action.toolTip() + f"\n{SPLIT_RULES}" * (choice is Choice.SPLIT)
        widest = f"{_BEST} {choice.capitalize()} {gain_text(0, _PLACES)}"
        made = button(widest, action.trigger, tooltip(tip), "primary")
        made.ensurePolished()
        # No button may slide under a run of clicks, as its neighbours' figures change.
        made.setMinimumWidth(made.sizeHint().width())
        return made

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take the table's keys too, since a click on a button brings the focus here."""
        if not self._run_letter(event):
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take letters from the box of decks, which would search its list with them."""
        is_press = event.type() == QEvent.Type.KeyPress
        return is_press and isinstance(event, QKeyEvent) and self._run_letter(event)

    def _run_letter(self, event: QKeyEvent) -> bool:
        return event.text().isalpha() and self._view.run_key(event)

    def _use_decks(self) -> None:
        decks = self.decks.value()
        self._show_rules()  # The box names the shoe in use until another has taken its place.
        if self.decks.currentIndex() < 0 or self.decks.value() != decks:
            self._dealer.use_deck(lambda: shoe(STANDARD, decks))

    def _use_soft_17(self, hits: bool) -> None:
        def step(now: Document) -> Edit | None:
            game = now.settings.deal.game
            if game is None or not is_played(now.settings.deal):
                return None
            piles = game.piles_hitting_soft_17 if hits else game.piles
            return Edit("Dealer's rule", now.table, {"piles": piles})

        self._document.submit(step)

    def _show_rules(self) -> None:
        cards = self._document.table.deck.cards
        decks = len(cards) // len(STANDARD)
        self.decks.set_value(decks if cards == STANDARD.cards * decks else None)
        self.soft_17.setChecked(hits_soft_17(self._document.settings.deal))

    def _show_round(self) -> None:
        deal = self._document.settings.deal
        if not is_played(deal):
            return
        self._show_rules()
        try:
            now = Round.on(self._document.table, deal)
            choices, words, is_over = now.choices, round_words(now), now.turn is None
        except InputError as error:
            choices, words, is_over = (), error.message, False
        self._pass_focus(choices, is_over=is_over)
        self.status.setText(words)
        self.keys.setText(" · ".join(f"{k} {c}" for c, k in self._keys.items() if c in choices))
        self.next_round.setVisible(is_over)
        for choice, each in self.buttons.items():
            gain = self._gains.choices.get(choice) if choice in choices else None
            is_best = gain is not None and choice == self._gains.best
            text = choice.capitalize() + ("" if gain is None else f" {gain_text(gain, _PLACES)}")
            each.setText(f"{_BEST} " * is_best + text)
            each.setAccessibleName(text + ", the best" * is_best)
            each.setVisible(choice in choices)
            set_role(each, "primary" if is_best else "")
        about = f"{_GAINS} {_OF_SPLIT * (Choice.SPLIT in choices)}" if choices else " "
        self.note.setText(self._gains.refusal or about)

    def _pass_focus(self, choices: tuple[Choice, ...], *, is_over: bool) -> None:
        """Give the table the keys as a hand begins, and when the button that has them goes."""
        focused = self.window().focusWidget()
        going = [each for choice, each in self.buttons.items() if choice not in choices]
        going += [] if is_over else [self.next_round]
        begins = bool(choices) and not self._had_choices and not isinstance(focused, QLineEdit)
        self._had_choices = bool(choices)
        if self.isVisible() and (begins or focused in going):
            self._view.setFocus()
