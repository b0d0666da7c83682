"""The dialog that makes a deck from its suits, ranks, copies and jokers."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QWidget

from deckgui.core.deck import BUILT_IN, MAX_CARDS, Deck, Source, check_size, numbered_deck, shoe
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.ui.deck_editor.dialog import DeckDialog
from deckgui.ui.widgets.controls import ChoiceBox, spin_box
from deckgui.ui.widgets.layouts import column

_GRID_TITLE = "Suits × ranks"


class ChooseDeck(DeckDialog):
    def __init__(self, current: Deck, parent: QWidget) -> None:
        super().__init__("Choose a deck", parent)
        self.base = ChoiceBox[Deck | None]("Cards", [(None, _GRID_TITLE)])
        for deck in BUILT_IN.values():
            self.base.add(deck, deck.name)
        self.suits = spin_box("Suits", 1, MAX_CARDS, 4)
        self.ranks = spin_box("Ranks", 1, MAX_CARDS, 13)
        self.copies = spin_box("Decks in the shoe", 1, MAX_CARDS)
        self.jokers = spin_box("Jokers", 0, MAX_CARDS)
        if current.source:
            self._start_from(current.source)
        form = QFormLayout()
        for field in (self.base, self.suits, self.ranks, self.copies, self.jokers):
            form.addRow(field.accessibleName(), field)
        self.setLayout(column(form, self.notice, None, self.buttons, margin=12))
        self.setMinimumWidth(340)
        self.base.currentIndexChanged.connect(self._count)
        for field in (self.suits, self.ranks):
            field.valueChanged.connect(lambda _: self.base.set_value(None))
        for field in (self.suits, self.ranks, self.copies, self.jokers):
            field.valueChanged.connect(self._count)
        self._count()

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

    def _count(self) -> None:
        try:
            check_size(self.card_count)
        except InputError as error:
            self.refuse(error)
            return
        base = self.base.value()
        name = base.name if base else _GRID_TITLE
        self.notice.say(f"{name}: {counted(self.card_count, 'card')}.", "note")
        self.use.setEnabled(True)
