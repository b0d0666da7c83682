"""The dialogs that deal a set or add to it, and that give it a title and a dealer."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from deckgui.core.deal_set import MAX_BOARDS, MAX_TITLE, SEATS, Seat
from deckgui.core.words import counted, quoted
from deckgui.files.saved.document import Document
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.ui.deal_sets.controller import DealSets
from deckgui.ui.deal_sets.exportable import asks_another_question
from deckgui.ui.widgets.controls import ChoiceBox, button, label, set_role, spin_box
from deckgui.ui.widgets.dialog import Dialog
from deckgui.ui.widgets.layouts import column, row

_USUAL_COUNT = 16
_FIELD_CHARACTERS = 44


class DealDialog(Dialog):
    """Asks how many to deal and, while a set is open, whether they join it or replace it."""

    def __init__(self, now: Document, sets: DealSets, parent: QWidget) -> None:
        super().__init__("Deal some like this", parent)
        self._sets = sets
        present = now.deal_set
        is_dealt = bool(present and present.tests)
        keeps_title = is_dealt and not asks_another_question(now)
        self._title = present.own_title if present and keeps_title else ""
        self._dealer = present.dealer if present else None
        usual = len(present.boards) if present and is_dealt else _USUAL_COUNT
        self.count = spin_box("How many", 1, MAX_BOARDS, usual)
        self.add = button("&Add to the set", self._add)
        self.deal = button("&Replace the set" if present else "Deal", self._deal)
        about = label(role="muted", wrap=True)
        form = QFormLayout()
        form.addRow("&How many", self.count)
        buttons = row(None, self.add, self.deal, button("Cancel", self.reject))
        self.setLayout(column(form, about, None, buttons, margin=12))

        can_add = False
        if present:
            title = f", {quoted(present.own_title)}," if present.own_title else ""
            size = counted(len(present.boards), present.noun.lower())
            about.setText(f"The open set{title} has {size}.")
            can_add = read_deal(present.piles).sizes.keys() == now.settings.deal.sizes.keys()
        about.setVisible(present is not None)
        self.add.setVisible(can_add)
        self.ok = self.add if can_add else self.deal
        self.ok.setDefault(True)
        set_role(self.ok, "primary")
        self.count.setFocus()
        self.count.selectAll()

    def _add(self) -> None:
        self.accept()
        self._sets.add(self.count.value())

    def _deal(self) -> None:
        self.accept()
        self._sets.deal(self.count.value(), title=self._title, dealer=self._dealer)


class TitleDialog(Dialog):
    """Shows what the page was dealt for, and changes the open set's title and dealer."""

    def __init__(self, now: Document, sets: DealSets, parent: QWidget) -> None:
        super().__init__("Title and dealer", parent)
        self._sets = sets
        present = now.deal_set
        assert present is not None
        self.title = QLineEdit(present.own_title, maxLength=MAX_TITLE)
        self.title.setPlaceholderText("The question" if present.tests else present.title)
        self.title.setAccessibleName("Title")
        self.title.setMinimumWidth(_FIELD_CHARACTERS * self.fontMetrics().averageCharWidth())
        self.dealer = ChoiceBox[Seat | None]("Dealer")
        self.dealer.add(None, "Each seat in turn" if present.tests else "Each board's own")
        for seat in SEATS:
            self.dealer.add(seat, f"Always {seat.name.title()}")
        self.dealer.set_value(present.dealer)
        self.ok = button("OK", self._apply, role="primary")
        self.dealt_for = label(present.test.title if present.test else "", wrap=True)
        self.ask_again = button("Ask this &question again", self._ask_again)

        form = QFormLayout()
        form.addRow("Dealt for", self.dealt_for)
        asking = row(self.ask_again, None)
        form.addRow("", asking)
        form.addRow("&Title", self.title)
        form.addRow("", label("It heads the hand record.", "muted"))
        form.addRow("&Dealer", self.dealer)
        buttons = row(None, self.ok, button("Cancel", self.reject))
        self.setLayout(column(form, None, buttons, margin=12))
        form.setRowVisible(self.dealt_for, bool(present.test))
        form.setRowVisible(asking, bool(present.test) and asks_another_question(now))
        form.setRowVisible(self.dealer, present.has_dealers)
        self.ok.setDefault(True)
        self.title.setFocus()

    def _apply(self) -> None:
        self._sets.describe(title=self.title.text(), dealer=self.dealer.value())
        self.accept()

    def _ask_again(self) -> None:
        self._sets.ask_again()
        self._apply()
