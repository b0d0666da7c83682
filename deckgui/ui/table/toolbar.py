"""The row of controls above the table."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QWidget

from deckgui.core.deck import BUILT_IN, Deck, Source
from deckgui.files.decks.examples import example_decks
from deckgui.odds.games import games
from deckgui.ui.state.document import Part
from deckgui.ui.state.workspace import Workspace
from deckgui.ui.table.game_box import GameBox
from deckgui.ui.widgets.bindings import link
from deckgui.ui.widgets.controls import ChoiceBox, action_button
from deckgui.ui.widgets.layouts import Flow, boxed, captioned, row

# No deck in the list has more cards than this.
_LISTED_SIZE = 100
_SEED_DIGITS = 13
# Shuffle is here too: opening the menu is all that Qt lets a screen reader do to the button.
_SHUFFLES = ("shuffle", "watch", "shuffle_again", "next_round", "new_order")


def _shuffle_button(actions: Mapping[str, QAction], methods: QMenu) -> QToolButton:
    shuffle = actions["shuffle"]
    made = QToolButton()
    made.setText(shuffle.iconText())
    made.setProperty("role", "primary")
    made.setToolTip(shuffle.toolTip())
    made.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
    made.clicked.connect(shuffle.trigger)
    menu = QMenu(made, toolTipsVisible=True)
    menu.addActions(methods.actions())
    menu.addSeparator()
    menu.addActions([actions[name] for name in _SHUFFLES])
    made.setMenu(menu)
    return made


def _listed_decks() -> dict[Source, str]:
    listed = {Source(spec): deck.name for spec, deck in BUILT_IN.items()}
    listed[Source("2x3")] = "2 × 3"
    return listed | {Source(str(path.absolute())): path.stem for path in example_decks()}


def _opened(source: Source) -> Deck:
    from deckgui.files.decks.opening import open_deck  # Slow to import.

    return open_deck(source.spec)[0]


class Toolbar(Flow):
    """`methods` is the menu of ways to shuffle."""

    def __init__(
        self, workspace: Workspace, actions: Mapping[str, QAction], methods: QMenu
    ) -> None:
        # None stands for the deck in use, where it is none of those listed.
        self.deck = ChoiceBox[Source | QAction | None]("Deck", characters=15)
        self.game = GameBox(workspace, actions)
        self.seed = QLineEdit(placeholderText="a new one")
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip(
            "The same seed gives the same order. Leave it empty to draw one; n means no shuffle."
        )
        self.buttons = {
            "shuffle": _shuffle_button(actions, methods),
            "deal": action_button(actions["deal"], primary=True),
            "sort": action_button(actions["sort"]),
            "gather": action_button(actions["gather"]),
        }
        super().__init__(
            captioned("Deck", self.deck),
            captioned("Game", self.game),
            captioned("Seed", self.seed),
            boxed(row(*self.buttons.values())),
        )
        self._dealer = workspace.dealer
        self._document = document = workspace.document
        self._actions = actions
        gather = self.buttons["gather"]
        policy = gather.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # Or the row could wrap as it comes.
        gather.setSizePolicy(policy)
        link(document, "seed", self.seed)
        self.seed.returnPressed.connect(actions["shuffle"].trigger)
        self.deck.activated.connect(self._choose_deck)
        document.watch(self._list_decks, Part.DECK)
        document.watch(self._offer_gather, Part.HANDS)
        workspace.preferences.look_changed.connect(self._fit_to_font)
        self._list_decks()
        self._offer_gather()
        self._fit_to_font()

    def _fit_to_font(self) -> None:
        controls: list[QWidget] = [self.deck, self.game, self.seed, *self.buttons.values()]
        for control in controls:
            control.setFixedHeight(self.fontMetrics().height() + 12)
        width_of = self.fontMetrics().horizontalAdvance
        self.seed.setFixedWidth(width_of("0" * _SEED_DIGITS))
        titles = (width_of(game.title) for game in games().values())
        self.game.setFixedWidth(max(titles) + 2 * self.fontMetrics().height() + 6)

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
        self.deck.add(self._actions["choose_deck"], "Suits × ranks, shoe, jokers…")
        self.deck.add(self._actions["open"], "From a file…")
        self.deck.add(self._actions["paste"], "Paste a list that you have copied")
        self.deck.set_value(current)

    def _choose_deck(self) -> None:
        choice = self.deck.value()
        self._list_decks()  # The box names the deck in use until another has taken its place.
        if isinstance(choice, QAction):
            choice.trigger()
        elif choice is not None:
            self._dealer.use_deck(lambda: _opened(choice), _LISTED_SIZE)
