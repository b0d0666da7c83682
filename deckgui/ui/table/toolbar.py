"""The row of controls above the table."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from deckgui.core.deck import BUILT_IN, Source
from deckgui.files.decks.examples import example_decks
from deckgui.odds.model.game import games
from deckgui.ui import late
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.open_document import Part
from deckgui.ui.table.game_box import GameBox
from deckgui.ui.table.icons import icon, icon_size
from deckgui.ui.table.seed_field import SeedField
from deckgui.ui.theme import colours_for
from deckgui.ui.widgets.controls import ChoiceBox, action_button, method_box
from deckgui.ui.widgets.layouts import Flow, boxed, captioned, row
from deckgui.ui.workspace import Workspace

_SEED_DIGITS = 13


def _listed_decks() -> dict[Source, str]:
    listed = {Source(spec): deck.name for spec, deck in BUILT_IN.items()}
    listed[Source("2x3")] = "2 × 3"
    return listed | {Source(str(path.absolute())): path.stem for path in example_decks()}


class Toolbar(Flow):
    """What to shuffle and deal (deck, game, method and seed), and the buttons that do it."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        # None stands for the deck in use, where it is none of those listed.
        self.deck = ChoiceBox[Source | QAction | None]("Deck", characters=12)
        self.game = GameBox(workspace, actions)
        self.method = method_box("Shuffle method")
        self.method.setToolTip("How the cards are shuffled, on the table and in the odds")
        self.seed = SeedField(workspace.document, actions[Action.SHUFFLE])
        self.buttons = {
            "shuffle": action_button(actions[Action.SHUFFLE], primary=True),
            "deal": action_button(actions[Action.DEAL], primary=True),
            "sort": action_button(actions[Action.SORT]),
            "gather": action_button(actions[Action.GATHER]),
        }
        game = captioned("Game", self.game)
        super().__init__(
            captioned("Deck", self.deck),
            game,
            # One part, so that the row never wraps between the two that name an order.
            boxed(row(self.method, captioned("Seed", self.seed))),
            boxed(row(*self.buttons.values())),
            shrinks=game,
        )
        self._dealer = workspace.dealer
        self._document = document = workspace.document
        self._preferences = workspace.preferences
        self._actions = actions
        gather = self.buttons["gather"]
        policy = gather.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # Or the row could wrap as it comes.
        gather.setSizePolicy(policy)
        self.deck.activated.connect(self._choose_deck)
        self.method.activated.connect(lambda: self._dealer.use_shuffle(self.method.value()))
        document.watch(self._show_method, "method")
        document.watch(self._list_decks, Part.DECK)
        document.watch(self._offer_gather, Part.HANDS)
        workspace.preferences.look_changed.connect(self._fit_to_font)
        workspace.preferences.look_changed.connect(self._draw_icons)
        self._show_method()
        self._list_decks()
        self._offer_gather()
        self._fit_to_font()
        self._draw_icons()

    def _draw_icons(self) -> None:
        colours = colours_for(self._preferences.values)
        height = self.fontMetrics().height() + 1
        for name, button in self.buttons.items():
            colour = colours.on_accent if button.property("role") == "primary" else colours.text
            button.setIcon(icon(name, colour, height))
            button.setIconSize(icon_size(height))

    def _fit_to_font(self) -> None:
        fields: list[QWidget] = [self.deck, self.game, self.method, self.seed]
        for control in (*fields, *self.buttons.values()):
            control.setFixedHeight(self.fontMetrics().height() + 12)
        width_of = self.fontMetrics().horizontalAdvance
        self.seed.setFixedWidth(width_of("0" * _SEED_DIGITS))
        titles = (width_of(game.title) for game in games().values())
        widest = max(titles) + 2 * self.fontMetrics().height() + 6
        self.game.setMaximumWidth(widest)
        self.game.setMinimumWidth(widest // 2)

    def _show_method(self) -> None:
        self.method.set_value(self._document.settings.method)

    def _offer_gather(self) -> None:
        self.buttons["gather"].setVisible(self._document.table.is_dealt)

    def _list_decks(self) -> None:
        deck = self._document.table.deck
        listed = _listed_decks()
        current = deck.source if deck.source in listed else None
        self.deck.offer(listed.items())
        if current is None:
            self.deck.add(None, deck.name)
        self.deck.add_separator()
        self.deck.add(self._actions[Action.CHOOSE_DECK], "Suits × ranks, shoe, jokers…")
        self.deck.add(self._actions[Action.OPEN], "From a file…")
        self.deck.add(self._actions[Action.PASTE], "Paste a list that you have copied")
        self.deck.set_value(current)

    def _choose_deck(self) -> None:
        choice = self.deck.value()
        self._list_decks()  # The box names the deck in use until another has taken its place.
        if isinstance(choice, QAction):
            choice.trigger()
        elif choice is not None:
            self._dealer.use_deck(lambda: late.open_deck(choice.spec)[0])
