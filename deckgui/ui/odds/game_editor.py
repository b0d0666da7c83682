"""Making a game's piles by clicking."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QRegularExpression, Qt, QTimer
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from deckgui.core.errors import InputError, Reading
from deckgui.core.jobs import at_once
from deckgui.odds.builder.controls import Button
from deckgui.odds.builder.deck_options import DeckOptions
from deckgui.odds.builder.piles import (
    PileDraft,
    known_places,
    new_pile,
    pile_lines,
    read_piles,
    refitted,
    write_piles,
)
from deckgui.odds.language.binding.deal import bind_deal
from deckgui.odds.language.binding.describe_deal import describe_deal
from deckgui.odds.language.requests import with_formal_rules
from deckgui.odds.language.text.parse_deal import MAX_LENGTH, read_deal
from deckgui.odds.language.text.printing import write_card_names, write_deal
from deckgui.odds.model.deal import with_roles
from deckgui.odds.model.piles import PILES_FIELD, Role
from deckgui.odds.model.term import Text
from deckgui.ui.odds.control_widgets import SymbolButton
from deckgui.ui.odds.disclosure import Disclosure
from deckgui.ui.odds.games import piles_to_edit
from deckgui.ui.odds.question_field import QuestionField
from deckgui.ui.odds.sentence_view import SentenceView, chain_focus
from deckgui.ui.widgets.card_picker import CardPicker
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.dialog import Dialog, Standard
from deckgui.ui.widgets.layouts import Scrolling, boxed, column, row
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.widgets.reading_buttons import ReadingButtons
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

_SIZE = (860, 500)
_NAME = QRegularExpression(
    r"([^\W\d][\w ]{0,39})?", QRegularExpression.PatternOption.UseUnicodePropertiesOption
)
_NAME_CHARACTERS = 11
_KNOWN_CHARACTERS = 14
_LAID_OUT_MS = 50


def edit_game(workspace: Workspace, parent: QWidget) -> None:
    """Open the dialog for the piles and their rules."""
    GameEditor(workspace, parent).open()


class PileRow(QFrame):
    """The controls for whichever pile is at one place in the list."""

    def __init__(self, editor: "GameEditor", at: int) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        em = self.fontMetrics().horizontalAdvance("n")
        self.name = QLineEdit(placeholderText="its name")
        self.name.setAccessibleName(f"Name of pile {at + 1}")
        self.name.setValidator(QRegularExpressionValidator(_NAME, self))
        self.name.setFixedWidth(_NAME_CHARACTERS * em)
        self.name.textEdited.connect(partial(editor.rename, at))
        self.sentence = SentenceView()
        self.known = button("", partial(editor.pick_known, at), "Cards that it is known to hold")
        self.known.setFixedWidth(_KNOWN_CHARACTERS * em)
        self.up, self.down, self.remove = tools = [SymbolButton(self) for _ in range(3)]
        self.up.show_control(
            Button("Deal this pile earlier", "↑", partial(editor.move_pile, at, -1))
        )
        self.down.show_control(
            Button("Deal this pile later", "↓", partial(editor.move_pile, at, 1))
        )
        self.remove.show_control(Button("Take out this pile", "×", partial(editor.remove_pile, at)))
        parts = (self.name, self.sentence, self.known, *tools)
        layout = row(*parts, grow=self.sentence)
        layout.setContentsMargins(6, 6, 6, 6)
        for part in parts:
            layout.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    @property
    def controls(self) -> list[QWidget]:
        return [self.name, *self.sentence.controls, self.known, self.up, self.down, self.remove]

    def show_pile(self, pile: PileDraft) -> None:
        if _as_name(self.name.text()) != pile.name:
            self.name.setText(pile.name.replace("_", " "))
        names = pile.known.text.strip() if isinstance(pile.known, Text) else ""
        known = names.replace('"', "") or "Known cards…"
        fitted = self.fontMetrics().elidedText(
            known, Qt.TextElideMode.ElideRight, self.known.width() - 16
        )
        self.known.setText(fitted.replace("&", "&&"))
        self.known.setAccessibleName(f"Known cards of {pile.name}: {names or 'none'}")
        # A group cannot share known cards, but any that it has must be removable.
        self.known.setEnabled(bool(pile.known) or not pile.copies)


def _as_name(typed: str) -> str:
    return re.sub(" +", "_", typed.strip().casefold())


def _is_shared(drafts: Sequence[PileDraft], at: int) -> bool:
    return with_roles(drafts)[at].role is Role.SHARED


class GameEditor(Dialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__("Piles and their rules", parent)
        self._games = workspace.games
        self._table = workspace.document.table
        self._deck = DeckOptions(self._table.deck)
        self._drafts: list[PileDraft] = []
        # While a name is being typed, whether that pile was shared before, by its place.
        self._was_shared: dict[int, bool] = {}
        self._checker = Runner(self)
        self.rows: list[PileRow] = []
        self._rows = column()
        self.add = button("Add a pile", self._add_pile)
        self._piles = boxed(column(self._rows, row(self.add, None), None))
        self._scrolling = Scrolling(self._piles)
        self.reading = label(role="reading", wrap=True)
        self.notice = Notice()
        self.readings = ReadingButtons()
        self.readings.chosen.connect(self._take_reading)
        self.text = QuestionField("Piles", "such as north: 13; south: 13")
        self.text.setMaxLength(2 * MAX_LENGTH)
        self.as_text = Disclosure("As text", "The same piles, to type or to copy", self.text)
        buttons = self.button_box(Standard.Ok | Standard.Cancel)
        self.ok = buttons.button(Standard.Ok)
        self.cancel = buttons.button(Standard.Cancel)
        intro = label("The piles are dealt in this order, from one deck.", "muted")
        parts = (intro, self._scrolling, self.reading, self.notice, self.readings, self.text)
        last = row(self.as_text, None, buttons)
        self.setLayout(column(*parts, last, grow=self._scrolling, margin=12))
        self.resize(*_SIZE)

        self.text.setText(piles_to_edit(workspace.document.settings))
        self.text.textEdited.connect(self._read_text)
        self._read_text()
        self.ok.setDefault(True)
        (self.rows[0].name if self.rows else self.text).setFocus()

    def accept(self) -> None:
        self._checker.settle()
        if self.ok.isEnabled():
            self._games.use_piles(self.text.text().strip())
            super().accept()

    def done(self, result: int) -> None:
        self._checker.cancel()
        super().done(result)

    def rename(self, at: int, typed: str) -> None:
        """Rename a pile. One that its name made shared, as `board` does, stays shared."""
        was_shared = self._was_shared.get(at, _is_shared(self._drafts, at))
        drafts = list(self._drafts)
        drafts[at] = replace(drafts[at], name=_as_name(typed), says_shared=False)
        self._put(at, replace(drafts[at], says_shared=was_shared and not _is_shared(drafts, at)))
        self._was_shared = {at: was_shared}

    def move_pile(self, at: int, by: int) -> None:
        drafts = list(self._drafts)
        drafts.insert(at + by, drafts.pop(at))
        self._change(drafts)
        moved = self.rows[at + by]
        again = moved.up if by < 0 else moved.down
        (again if again.isEnabled() else moved.name).setFocus()

    def remove_pile(self, at: int) -> None:
        self._change([*self._drafts[:at], *self._drafts[at + 1 :]])

    def pick_known(self, at: int) -> None:
        deck = self._table.deck
        marked = (*self._table.held, *self._table.out)
        places = known_places(self._drafts, deck, marked)
        chosen = places.pop(at)
        taken = {*marked, *(place for each in places for place in each)}
        pile = self._drafts[at]
        if pile.known and not chosen:  # They are another deck's, and could not be unpicked.
            self._put(at, replace(pile, known=()))
        known = self.rows[at].known
        picker = CardPicker(deck, chosen, taken, known)

        def set_known(cards: Sequence[int]) -> None:
            self._put(at, pile.with_known(Text(write_card_names(deck, cards)), len(cards)))

        picker.changed.connect(set_known)
        corner = known.mapToGlobal(known.rect().bottomRight())
        picker.show_at(corner - QPoint(picker.sizeHint().width(), 0))

    def _add_pile(self) -> None:
        self._change([*self._drafts, new_pile(self._drafts)])
        self.rows[-1].name.setFocus()
        self.rows[-1].name.selectAll()
        # The rows take their new height only once the event has been handled.
        QTimer.singleShot(_LAID_OUT_MS, self, lambda: self._scrolling.ensureWidgetVisible(self.add))

    def _put(self, at: int, pile: PileDraft) -> None:
        self._change([*self._drafts[:at], pile, *self._drafts[at + 1 :]])

    def _change(self, drafts: Sequence[PileDraft]) -> None:
        drafts = refitted(drafts, self._deck)
        self.text.setText(write_deal(write_piles(drafts, self._deck), self._table.deck))
        self._show(drafts)

    def _take_reading(self, reading: Reading) -> None:
        self.text.setText(reading)
        self._read_text()

    def _read_text(self) -> None:
        try:
            drafts = read_piles(read_deal(self.text.text()), self._deck)
        except InputError:
            drafts = []
        if not drafts:
            self.as_text.setChecked(True)
        self._show(drafts)

    def _show(self, drafts: Sequence[PileDraft]) -> None:
        self._drafts = list(drafts)
        self._was_shared = {}
        while len(self.rows) > len(drafts):
            self.rows[-1].hide()
            self.rows.pop().deleteLater()
        while len(self.rows) < len(drafts):
            self.rows.append(PileRow(self, len(self.rows)))
            self._rows.addWidget(self.rows[-1])
            self.rows[-1].show()
        for at, (shown, pile) in enumerate(zip(self.rows, drafts, strict=True)):
            shown.show_pile(pile)
            shown.sentence.show_lines(
                pile_lines(self._deck, drafts[: at + 1], partial(self._put, at))
            )
            shown.up.setEnabled(at > 0)
            shown.down.setEnabled(at < len(drafts) - 1)
            shown.remove.setEnabled(len(drafts) > 1)
        controls = [control for shown in self.rows for control in shown.controls]
        chain_focus([*controls, self.add, self.text, self.as_text, self.ok, self.cancel])
        self._check()

    def _check(self) -> None:
        table = self._table
        piles = self.text.text()

        def read() -> str | InputError:
            try:
                if not piles.strip():
                    return InputError("Add a pile.")
                formal = read_deal(with_formal_rules(table.deck, piles))
                deal = replace(formal, held=table.held, out=table.out)
                return describe_deal(bind_deal(table.deck, deal).shares, in_order=False)
            except InputError as error:
                return error

        self._checker.start(at_once(read), self._show_reading)

    def _show_reading(self, reading: str | InputError) -> None:
        error = reading if isinstance(reading, InputError) else None
        self.reading.setText("" if error else str(reading))
        self.reading.setVisible(not error)
        self.notice.say(error.message if error else "")
        self.readings.offer(error.readings if error else ())
        self.text.mark(error.span if error and error.field == PILES_FIELD else None)
        self.ok.setEnabled(not error)
