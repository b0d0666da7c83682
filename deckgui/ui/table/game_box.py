"""The one chooser of what is dealt, for the table and the odds."""

from enum import Enum, auto
from functools import cached_property, partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QActionGroup, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QMenu, QSlider, QWidget

from deckgui.core.deck import MAX_CARDS
from deckgui.core.words import counted
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.game import Game, games
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.document.bindings import link
from deckgui.ui.document.open_document import OpenDocument, Part
from deckgui.ui.widgets.controls import ChoiceBox, button, label, spin_box
from deckgui.ui.workspace import Workspace

# Any longer, and one pixel of the slider would skip hand sizes.
_LONGEST_SLIDER = 120


class _Choice(Enum):
    HANDS = auto()
    OTHER_HANDS = auto()
    OTHER_PLAYERS = auto()
    OWN_PILES = auto()
    EDIT_PILES = auto()


class HandsPopup(QFrame):
    """The numbers of hands and cards, applied at once so that the histogram follows them."""

    def __init__(self, document: OpenDocument, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._document = document
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAccessibleName("Hands and cards")
        # Zero is allowed here so that it can be refused in words.
        self.hands = spin_box("Hands", 0, MAX_CARDS)
        self.cards = spin_box("Cards in each hand", 0, MAX_CARDS)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMinimum(1)
        self.slider.setMinimumWidth(12 * self.fontMetrics().height())
        self.slider.setAccessibleName("Hand size")
        self.blocks = QCheckBox("Deal each hand whole, not round the table")
        self.done = button("Done", self.hide)
        grid = QGridLayout(self)
        grid.addWidget(label("Hands"), 0, 0)
        grid.addWidget(self.hands, 0, 1)
        grid.addWidget(label("Cards in each"), 1, 0)
        grid.addWidget(self.cards, 1, 1)
        grid.addWidget(self.slider, 1, 2)
        grid.addWidget(self.blocks, 2, 0, 1, 3)
        grid.addWidget(self.done, 3, 2, Qt.AlignmentFlag.AlignRight)
        link(document, "hands", self.hands)
        link(document, "cards", self.cards)
        link(document, "blocks", self.blocks)
        self.slider.valueChanged.connect(self.cards.setValue)
        document.watch(self._fit_slider, Part.DECK, "cards")
        self._fit_slider()

    def _fit_slider(self) -> None:
        cards = self._document.settings.cards
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(min(len(self._document.table.deck), max(_LONGEST_SLIDER, cards)))
            self.slider.setValue(cards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.hide()
        else:
            super().keyPressEvent(event)


def _players(game: Game, piles: str) -> int | None:
    """Return the number of players whose listed piles have these sizes, if any."""
    sizes = read_deal(piles).sizes
    return next(
        (n for n, listed in game.by_players.items() if read_deal(listed).sizes == sizes), None
    )


def _is_custom(game: Game, piles: str) -> bool:
    seats = read_deal(piles)
    has_listed_sizes = _players(game, piles) or seats.sizes == read_deal(game.piles).sizes
    return any(pile.known for pile in seats.piles) or not has_listed_sizes


class GameBox(ChoiceBox[Game | _Choice]):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__("Game")
        self._document = document = workspace.document
        self._workspace = workspace
        self._edit_piles = actions[Action.EDIT_GAME]
        self.setToolTip("What is dealt, on the table and in the odds")
        self.activated.connect(self._choose)
        document.watch(self._list_games, "piles", "game", "hands", "cards")
        self._list_games()

    @cached_property
    def numbers(self) -> HandsPopup:
        return HandsPopup(self._document, self)

    def choose_hands(self) -> None:
        self._workspace.games.use_hands()
        self.numbers.move(self.mapToGlobal(self.rect().bottomLeft()))
        self.numbers.show()
        self.numbers.hands.setFocus()
        self.numbers.hands.selectAll()

    def _choose_players(self) -> None:
        piles = self._document.settings.piles
        if (game := self._document.settings.deal.game) is None:
            return
        menu = QMenu(self)
        menu.setAccessibleName("Players")
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        group = QActionGroup(menu)
        for players, listed in game.by_players.items():
            action = group.addAction(menu.addAction(counted(players, "player")))
            action.setCheckable(True)
            action.setChecked(players == _players(game, piles))
            action.setEnabled(
                sum(read_deal(listed).sizes.values()) <= len(self._document.table.deck)
            )
            action.triggered.connect(partial(self._workspace.games.use_players, listed))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _list_games(self) -> None:
        settings = self._document.settings
        piles = " ".join(settings.piles.split())
        game = settings.deal.game
        is_custom = game is not None and _is_custom(game, piles)
        self.offer([(_Choice.HANDS, f"{counted(settings.hands, 'hand')} of {settings.cards:,}")])
        self.add(_Choice.OTHER_HANDS, "Other numbers of hands and cards…")
        self.add_separator()
        for each in games().values():
            if each is game and not is_custom and (players := _players(each, piles)):
                title = f"{each.title}, {counted(players, 'player')}"
                self.add(each, title, tip=each.by_players[players])
            else:
                self.add(each, each.title, tip=each.piles)
            if each is game and each.by_players:
                self.add(_Choice.OTHER_PLAYERS, "Other numbers of players…")
        self.add_separator()
        if game and is_custom:
            self.add(_Choice.OWN_PILES, f"Custom {game.title}", tip=piles)
            game = None
        elif piles and not game:
            title = f"One hand of {piles}" if piles.isdigit() else piles
            self.add(_Choice.OWN_PILES, title, tip=piles)
        self.add(_Choice.EDIT_PILES, "Change these piles…" if piles else "Your own piles…")
        self.set_value(game or (_Choice.OWN_PILES if piles else _Choice.HANDS))

    def _choose(self) -> None:
        choice = self.value()
        piles = self._document.settings.piles
        self._list_games()  # The box names the game in use until another has taken its place.
        if isinstance(choice, Game):
            table = self._document.table
            is_narrowed = table.held or table.out or self._document.settings.given.strip()
            in_use = self._document.settings.deal.game
            is_named_already = choice is in_use and not _is_custom(choice, piles)
            if is_narrowed or not is_named_already:
                self._workspace.games.choose(choice)
        elif choice is _Choice.EDIT_PILES:
            self._edit_piles.trigger()
        elif choice is _Choice.HANDS and piles.strip():
            self._workspace.games.use_hands()
        elif choice is not _Choice.OWN_PILES:
            pop_up = self._choose_players if choice is _Choice.OTHER_PLAYERS else self.choose_hands
            # The Enter that chose this is still on its way, and would close the popup.
            QTimer.singleShot(0, self, pop_up)
