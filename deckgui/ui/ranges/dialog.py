"""Putting players on poker ranges."""

from dataclasses import replace
from fractions import Fraction

from PySide6.QtWidgets import QTabBar, QWidget

from deckgui.core.errors import InputError, Reading
from deckgui.core.jobs import Job, at_once
from deckgui.core.words import brief_percent, capitalised, counted, pile_words
from deckgui.files.saved.document import Document
from deckgui.odds.expressions.phrases import pile_subject
from deckgui.odds.language.binding.deal import bind_deal
from deckgui.odds.language.text.parse_deal import MAX_LENGTH
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.language.text.ranges import parse_range, write_range
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.ranges import HandRange, every_combo
from deckgui.odds.model.term import Source
from deckgui.odds.table.hand_equities import HandEquities, equities_by_hand
from deckgui.odds.table.ranges import with_range, without_its_cards
from deckgui.ui.odds.question_field import QuestionField
from deckgui.ui.odds.requests import position_of, request_about
from deckgui.ui.ranges.grid import RangeGrid
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.dialog import Dialog, Standard
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.widgets.reading_buttons import ReadingButtons
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

_HOW = "Click or drag over hands, or use Space and Shift with the arrows."
_MOST_OF_THE_SCREEN = 0.9


def edit_ranges(workspace: Workspace, parent: QWidget, seat: int | None = None) -> None:
    """Open the dialog at the player in this seat, or else at the first rival."""
    if workspace.document.settings.deal.range_holders:  # The game may change under an open menu.
        RangeDialog(workspace, parent, seat).open()


def _equities(document: Document, deal: Deal, player: str) -> Job[HandEquities]:
    """Return the grid's figures, for the document as it would be with this deal."""
    settings = document.settings
    request = request_about(document, settings.question, settings.given)
    table = position_of(document)
    for old, new in zip(settings.deal.members, deal.members, strict=True):
        if table and new.hand_range not in (None, old.hand_range):
            table = without_its_cards(table, new.name)
    request = replace(request, deal=request.deal.with_piles(deal.piles))
    return (yield from equities_by_hand(request, table, player))


def _whose(equities: HandEquities) -> str:
    name = pile_subject(equities.player).name
    return "My" if equities.player == "me" else capitalised(f"{name}'s")


class RangeDialog(Dialog):
    """A tab for each player, whose range is shown both as text and on the grid."""

    def __init__(self, workspace: Workspace, parent: QWidget, seat: int | None) -> None:
        super().__init__("Ranges", parent)
        self._games = workspace.games
        self._document = workspace.document.value
        self._deal = self._document.settings.deal
        self._names = self._deal.range_holders
        self._checker = Runner(self)
        self.runner = Runner(self)
        self.players = QTabBar(expanding=False)
        self.players.setAccessibleName("Player")
        for name in self._names:
            self.players.addTab(capitalised(pile_words(name)))
        self.text = QuestionField("Range", "Any hand. Type a range, such as TT+, AQs+, AKo")
        self.text.setMaxLength(MAX_LENGTH // 2)
        self.clear = button("Any hand", lambda: self._set_text(""), "Take this player's range away")
        self.clear.setAutoDefault(False)
        self.notice = Notice()
        self.readings = ReadingButtons()
        self.grid = RangeGrid()
        self.grid.setAccessibleDescription(_HOW)
        self.legend = label(role="muted", wrap=True)
        self.size_words = label()
        self.equity = label(role="strong")
        self._equities: HandEquities | None = None
        buttons = self.button_box(Standard.Ok | Standard.Cancel)
        self.ok = buttons.button(Standard.Ok)
        self.ok.setDefault(True)
        typed = row(self.text, self.clear, grow=self.text)
        totals = column(self.equity, self.size_words)
        totals.setSpacing(0)
        last = row(totals, None, buttons)
        parts = (self.players, typed, self.notice, self.readings, self.grid, self.legend, last)
        self.setLayout(column(*parts, grow=self.grid, margin=12))

        chosen = [name for at, name in enumerate(self._document.table.names) if at == seat]
        wanted = (*chosen, *self._names[1:], *self._names)
        self.players.setCurrentIndex(next(self._names.index(n) for n in wanted if n in self._names))
        self.players.currentChanged.connect(self._show_player)
        self.text.textEdited.connect(self._read_text)
        self.readings.chosen.connect(self._set_text)
        self.grid.painted.connect(lambda: self._set_text(write_range(self.grid.combos)))
        self.runner.failed.connect(lambda error: self.legend.setText(error.message))
        self._checker.failed.connect(self._show_fault)
        self._show_player()
        self.text.setFocus()
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize() * _MOST_OF_THE_SCREEN))
        # Over the table's side of the window, which leaves the answer in sight.
        window = parent.window().frameGeometry()
        self.move(window.left(), max(window.top(), window.center().y() - self.height() // 2))

    @property
    def _player(self) -> str:
        return self._names[self.players.currentIndex()]

    def accept(self) -> None:
        self._checker.settle()
        if self.ok.isEnabled():
            if self._deal.members != self._document.settings.deal.members:
                self._games.use_piles(write_deal(self._deal, self._document.table.deck))
            super().accept()

    def done(self, result: int) -> None:
        self._checker.cancel()
        self.runner.cancel()
        super().done(result)

    def _show_player(self) -> None:
        hands = next(pile.hand_range for pile in self._deal.members if pile.name == self._player)
        self._equities = None
        self._set_text(write_range(hands.combos) if hands else "")
        self.grid.show_equities({})
        self.legend.setText(f"Working out each hand's equity… {_HOW}")
        self.runner.start(_equities(self._document, self._deal, self._player), self._show_equities)

    def _set_text(self, text: str | Reading) -> None:
        self.text.setText(text)
        self._read_text()

    def _read_text(self) -> None:
        text = self.text.text()
        try:
            hands = parse_range(Source("range", text, (0, len(text)))) if text.strip() else None
        except InputError as error:
            self._checker.cancel()
            self._show_fault(error)
            return
        combos = hands.combos if hands else frozenset()
        self.grid.show_range(combos)
        self._show_totals()
        self._use(None if combos == every_combo() else hands)

    def _show_totals(self) -> None:
        """Show the range's size and equity, without the hands that other cards rule out."""
        found = self._equities
        possible = (found and frozenset(found.sums)) or every_combo()
        combos = possible.intersection(self.grid.combos or possible)
        share = brief_percent(Fraction(len(combos), len(possible)))
        of_all = "all" if possible == every_combo() else "those left"
        self.size_words.setText(f"{counted(len(combos), 'combination')}, {share} of {of_all}")
        if found is None or (equity := found.equity(combos)) is None:
            self.equity.setText("")
        else:
            figure = f"{equity:.1%}" if found.is_exact else f"≈ {equity:.0%}"
            self.equity.setText(f"{_whose(found)} equity: {figure}")

    def _use(self, hands: HandRange | None) -> None:
        # Starting from the document's own piles keeps known cards, if the range is taken back.
        ranges = {pile.name: pile.hand_range for pile in self._deal.members} | {self._player: hands}
        self._deal = deal = self._document.settings.deal
        for pile in deal.members:
            if ranges[pile.name] != pile.hand_range:
                self._deal = with_range(self._deal, pile.name, ranges[pile.name])
        table = self._document.table
        marked = replace(self._deal, held=table.held, out=table.out)
        self._checker.start(at_once(lambda: bind_deal(table.deck, marked)), self._show_fault)

    def _show_fault(self, checked: object) -> None:
        error = checked if isinstance(checked, InputError) else None
        self.notice.say(error.message if error else "")
        is_typed = error and error.field == "range"
        self.readings.offer(error.readings if error and is_typed else ())
        self.text.mark(error.span if error and is_typed else None)
        self.ok.setEnabled(not error)

    def _show_equities(self, equities: HandEquities) -> None:
        self.grid.show_equities(equities.by_hand)
        self._equities = equities
        self._show_totals()
        side = "with" if equities.player == self._player else "against"
        basis = "exact" if equities.is_exact else "simulated, to within about 2 points"
        self.legend.setText(f"{_whose(equities)} equity {side} each hand: {basis}.\n{_HOW}")
