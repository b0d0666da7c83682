"""The dialog that makes a deck from its suits, ranks, copies and jokers."""

import re
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QWidget

from deckgui.core.deck import BUILT_IN, MAX_CARDS, Deck, Source, check_size, numbered_deck, shoe
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.files.saved.document import Document
from deckgui.ui.deck_editor.dialog import DeckDialog
from deckgui.ui.widgets.controls import ChoiceBox, spin_box
from deckgui.ui.widgets.layouts import column

_GRID_TITLE = "Suits × ranks"


class ChooseDeck(DeckDialog):
    """A deck of suits × ranks comes with the size of one hand, unless a game has its own piles."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__("Choose a deck", parent)
        current = document.table.deck
        self._has_piles = bool(document.settings.piles.strip())
        # The size that the hand goes back towards as the deck grows; None once one is typed.
        self._usual_hand: int | None = document.settings.cards
        self.base = ChoiceBox[Deck | None]("Cards", [(None, _GRID_TITLE)])
        for deck in BUILT_IN.values():
            self.base.add(deck, deck.name)
        self.suits = spin_box("Suits", 1, MAX_CARDS, 4)
        self.ranks = spin_box("Ranks", 1, MAX_CARDS, 13)
        self.hand = spin_box("Cards in the hand", 1, MAX_CARDS)
        self.copies = spin_box("Decks in the shoe", 1, MAX_CARDS)
        self.jokers = spin_box("Jokers", 0, MAX_CARDS)
        if current.source:
            self._start_from(current.source)
        self._form = form = QFormLayout()
        for field in (self.base, self.suits, self.ranks, self.hand, self.copies, self.jokers):
            form.addRow(field.accessibleName(), field)
        self.setLayout(column(form, self.notice, None, self.buttons, margin=12))
        self.setMinimumWidth(340)
        # With room for every row and a message, no button moves as they come and go.
        self.notice.say(" ", "note")
        form.setRowVisible(self.hand, not self._has_piles)
        self.setMinimumHeight(self.sizeHint().height())
        self.base.currentIndexChanged.connect(self._count)
        for field in (self.suits, self.ranks):
            field.valueChanged.connect(lambda _: self.base.set_value(None))
        for field in (self.suits, self.ranks, self.copies, self.jokers):
            field.valueChanged.connect(self._count)
        self.hand.valueChanged.connect(self._take_hand)
        self._count()
        self.suits.setFocus()
        self.suits.selectAll()

    @property
    def _asks_for_hand(self) -> bool:
        return self.base.value() is None and not self._has_piles

    @property
    def hand_size(self) -> int:
        """The size of the one hand to deal, or 0 to go on dealing as before."""
        return self.hand.value() if self._asks_for_hand else 0

    @property
    def card_count(self) -> int:
        base = self.base.value()
        one = len(base) if base else self.suits.value() * self.ranks.value()
        return one * self.copies.value() + self.jokers.value()

    def recipe(self) -> Callable[[], Deck]:
        """Return a function that makes the deck without the dialog, so a worker may call it."""
        base = self.base.value()
        suits = self.suits.value()
        ranks = self.ranks.value()
        copies = self.copies.value()
        jokers = self.jokers.value()
        return lambda: shoe(base or numbered_deck(suits, ranks), copies, jokers)

    def _start_from(self, source: Source) -> None:
        self.base.set_value(BUILT_IN.get(source.spec))
        self.copies.setValue(source.copies)
        self.jokers.setValue(source.jokers)
        if grid := re.fullmatch(r"([0-9]{1,5})x([0-9]{1,5})", source.spec):
            self.suits.setValue(int(grid[1]))
            self.ranks.setValue(int(grid[2]))

    def _take_hand(self) -> None:
        self._usual_hand = None
        self._count()

    def _count(self) -> None:
        self._form.setRowVisible(self.hand, self._asks_for_hand)
        with QSignalBlocker(self.hand):
            if self._usual_hand is not None:
                fits = self._usual_hand < self.card_count
                self.hand.setValue(self._usual_hand if fits else self.card_count // 2)
        try:
            check_size(self.card_count)
            if self.hand_size > self.card_count:
                cards = counted(self.card_count, "card")
                raise InputError(f"A deck of {cards} has no hand of {self.hand_size:,}.")
        except InputError as error:
            self.refuse(error)
            return
        base = self.base.value()
        name = base.name if base else _GRID_TITLE
        self.notice.say(f"{name}: {counted(self.card_count, 'card')}.", "note")
        self.use.setEnabled(True)
