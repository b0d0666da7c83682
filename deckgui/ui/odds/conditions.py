"""The Odds panel's further fields: a condition, known cards, and the seed of the deals."""

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from deckgui.core.card_text import write_known_cards
from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.ui.document.bindings import link
from deckgui.ui.document.open_document import Part
from deckgui.ui.odds.question_field import QuestionField
from deckgui.ui.widgets.controls import label
from deckgui.ui.widgets.notices import Notice
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

# Naming the marks of a deck this small takes less time than a frame.
_QUICK_CARDS = 120


class Conditions(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = document = workspace.document
        self._odds = workspace.odds
        self.given = QuestionField("Given", "a test, such as: at least one ace")
        self.holding = QuestionField("Holding", "such as AS KH")
        self.without = QuestionField("Without", "such as 10d 2c")
        self.seed = QLineEdit()
        self.seed.setAccessibleName("Seed for the odds")
        self.seed.setToolTip("Fixes the simulated deals. The table has a seed of its own.")
        self.notice = Notice()
        self._writer = Runner(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(5)
        for text, field, line, at, span in (
            ("Given", self.given, 0, 0, 3),
            ("Holding", self.holding, 1, 0, 1),
            ("Without", self.without, 1, 2, 1),
            ("Odds seed", self.seed, 3, 0, 1),
        ):
            grid.addWidget(label(text), line, at)
            grid.addWidget(field, line, at + 1, 1, span)
        grid.addWidget(self.notice, 2, 0, 1, 4)
        link(document, "given", self.given)
        link(document, "odds_seed", self.seed)
        for field in (self.holding, self.without):
            field.setMaxLength(1_000_000)
            field.editingFinished.connect(self._read_cards)
        document.typing_ended.connect(self._read_cards)
        self._odds.known_cards_read.connect(self._refuse)
        document.watch(self._write_cards, Part.MARKS)
        document.watch(self._show_drawn_seed, "drawn_odds_seed")
        self._write_cards()
        self._show_drawn_seed()

    @property
    def controls(self) -> list[QWidget]:
        return [self.given, self.holding, self.without, self.seed]

    def _show_drawn_seed(self) -> None:
        self.seed.setPlaceholderText(self._document.settings.drawn_odds_seed)

    def _write_cards(self) -> None:
        table = self._document.table
        self._refuse(None)

        def write() -> list[str]:
            return [write_known_cards(table.deck, cards) for cards in (table.held, table.out)]

        if len(table.deck) <= _QUICK_CARDS or not (table.held or table.out):
            self._writer.cancel()
            self._show_cards(write())
            return
        for field in (self.holding, self.without):
            # Typing into the outdated text would undo the new marks.
            field.setReadOnly(not field.isModified())
        self._writer.start(at_once(write), self._show_cards)

    def _show_cards(self, texts: list[str]) -> None:
        for field, text in zip((self.holding, self.without), texts, strict=True):
            field.setReadOnly(False)
            if not field.isModified():  # Text being typed is never wiped.
                field.setText(text)

    def _read_cards(self) -> None:
        if self.holding.isModified() or self.without.isModified():
            self._writer.settle()  # The other field is read too, so it must be up to date.
            self.holding.setModified(False)
            self.without.setModified(False)
            self._odds.read_known_cards(self.holding.text(), self.without.text())

    def _refuse(self, error: InputError | None) -> None:
        self.notice.say(f"{error} The odds do not count this change yet." if error else "")
        for name, field in (("holding", self.holding), ("without", self.without)):
            field.mark(error.span if error and error.field == name else None)
