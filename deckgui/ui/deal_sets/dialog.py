"""The dialog for a set's question, title and dealer, and the size of a new set."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPushButton, QWidget

from deckgui.core.deal_set import MAX_BOARDS, MAX_TITLE, SEATS, Seat
from deckgui.files.saved.document import Document
from deckgui.ui.deal_sets.controller import DealSets, deals_bridge
from deckgui.ui.deal_sets.exportable import USUAL_COUNT, asks_another_question
from deckgui.ui.widgets.controls import ChoiceBox, button, label, set_role, spin_box
from deckgui.ui.widgets.dialog import Dialog
from deckgui.ui.widgets.layouts import column, row

_FIELD_CHARACTERS = 44


class DealSetDialog(Dialog):
    def __init__(self, now: Document, sets: DealSets, parent: QWidget) -> None:
        super().__init__("Set of deals", parent)
        self._sets = sets
        present = now.deal_set
        is_another = asks_another_question(now)
        self._title_carries = bool(present and present.tests) and not is_another
        self.title = QLineEdit(present.own_title if present else "", maxLength=MAX_TITLE)
        is_opened = present is not None and not present.tests
        self.title.setPlaceholderText(present.title if present and is_opened else "The question")
        self.title.setAccessibleName("Title")
        self.title.setMinimumWidth(_FIELD_CHARACTERS * self.fontMetrics().averageCharWidth())
        self.dealer = ChoiceBox[Seat | None]("Dealer")
        self.dealer.add(None, "Each board's own" if is_opened else "Each seat in turn")
        for seat in SEATS:
            self.dealer.add(seat, f"Always {seat.name.title()}")
        self.dealer.set_value(present.dealer if present else None)
        count = len(present.boards) if present else USUAL_COUNT
        self.count = spin_box("Deals in a new set", 1, MAX_BOARDS, count)
        self.keep = button("&Apply to this set", self._apply)
        self.ok = button("Deal a &new set", self._deal)
        self.dealt_for = label(present.test.title if present and present.test else "", wrap=True)
        self.ask_again = button("Ask this &question again", self._ask_again)
        untitled = ", without the old title" * bool(self.title.text())
        self.new_for = label(f"A new set is for the question now asked{untitled}.", "muted")

        form = QFormLayout()
        form.addRow("Dealt for", self.dealt_for)
        asking = row(self.ask_again, None)
        form.addRow("", asking)
        form.addRow("&Title", self.title)
        form.addRow("", label("It heads the hand record.", "muted"))
        form.addRow("&Dealer", self.dealer)
        form.addRow("Deals &in a new set", self.count)
        buttons = row(None, self.keep, self.ok, button("Cancel", self.reject))
        self.setLayout(column(form, None, self.new_for, buttons, margin=12))
        has_dealers = deals_bridge(now) or (present is not None and present.has_dealers)
        form.setRowVisible(self.dealt_for, bool(self.dealt_for.text()))
        form.setRowVisible(asking, is_another and bool(self.dealt_for.text()))
        self.new_for.setVisible(sets.can_deal and (is_another or is_opened))
        form.setRowVisible(self.dealer, has_dealers)
        form.setRowVisible(self.count, sets.can_deal)
        self.ok.setVisible(sets.can_deal)
        self.keep.setVisible(present is not None)

        # Enter replaces the deals only if another number of them was asked for.
        usual = self.keep if present else self.ok
        self._prefer(usual)
        self.count.valueChanged.connect(
            lambda new: self._prefer(usual if new == count else self.ok)
        )
        (self.title if present else self.count).setFocus()

    def _prefer(self, chosen: QPushButton) -> None:
        chosen.setDefault(True)
        for each in (self.keep, self.ok):
            set_role(each, "primary" if each is chosen else "")

    def _apply(self) -> None:
        self._sets.describe(title=self.title.text(), dealer=self.dealer.value())
        self.accept()

    def _ask_again(self) -> None:
        self._sets.ask_again()
        self._apply()

    def _deal(self) -> None:
        title = self.title.text() if self._title_carries or self.title.isModified() else ""
        self._sets.deal(self.count.value(), title=title, dealer=self.dealer.value())
        self.accept()
