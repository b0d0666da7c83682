"""Showing a list that was read, before it becomes the deck."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QWidget

from deckgui.core.deck import Deck
from deckgui.core.deck_list import DeckList
from deckgui.core.errors import InputError
from deckgui.core.figures import Column, Figures
from deckgui.core.jobs import at_once
from deckgui.core.tags import TAGS
from deckgui.core.words import counted, quoted, some_of
from deckgui.files.decks.sheet import Role, Sheet
from deckgui.ui.deck.dialog import DeckDialog
from deckgui.ui.deck.model import DeckModel, fit_columns
from deckgui.ui.runner import Runner
from deckgui.ui.widgets.controls import ChoiceBox, button, label
from deckgui.ui.widgets.figures_model import FiguresModel
from deckgui.ui.widgets.grids import plain_table
from deckgui.ui.widgets.layouts import Flow, captioned, column, row

# A list can have a note for every row; nobody reads that many.
_MOST_NOTES = 100
_NOTE_LINES = 7
_ROLE_LINES = 8
_LONGEST_CAPTION = 24


@dataclass(frozen=True)
class Version:
    deck: Deck
    listed: DeckList


@dataclass(frozen=True, kw_only=True)
class _Outcome:
    """`merged` is the deck with what the old one adds to its cards, if that is anything."""

    plain: Version
    merged: Version | None
    looks_like_update: bool
    notes: list[str]
    changes: list[str]  # what an update would add and remove


def _outcome(sheet: Sheet, old: Deck) -> _Outcome:
    deck, notes = sheet.read()
    listed = DeckList.of(deck)
    before = DeckList.of(old)
    kept = listed.with_cells_of(before)
    # A sheet with columns of its own may have dropped one on purpose.
    is_bare = set(listed.headings) <= {TAGS, "cost"}
    return _Outcome(
        plain=Version(deck, listed),
        merged=None if kept == listed else Version(kept.deck(old.name), kept),
        looks_like_update=is_bare and listed.is_version_of(before),
        notes=notes,
        changes=[
            f"{caption}: {some_of([quoted(name) for name in names])}."
            for caption, names in (
                ("New in the deck", listed.names_not_in(before)),
                ("No longer in the deck", before.names_not_in(listed)),
            )
            if names
        ],
    )


class _Snug(QScrollArea):
    """As tall as what it holds, up to some lines of text; past that it scrolls."""

    def __init__(self, lines: int) -> None:
        super().__init__(widgetResizable=True)
        self._lines = lines
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def event(self, event: QEvent) -> bool:
        inner = self.widget()
        if inner and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            needed = max(inner.heightForWidth(self.width()), inner.minimumHeight())
            most = self._lines * self.fontMetrics().lineSpacing()
            self.setFixedHeight(0 if inner.isHidden() else min(needed, most))
        return super().event(event)


class PreviewDeck(DeckDialog):
    """Shows what was read, and lets the user choose the sheet and say what each column is."""

    def __init__(self, sheet: Sheet, old: Deck, parent: QWidget) -> None:
        super().__init__("Is this the deck?", parent)
        self.sheet = sheet
        self._old = old
        self._outcome: _Outcome | None = None
        # Until then, `keep_tags` follows what the list looks like.
        self._is_update_answered = False
        self.runner = Runner(self)
        self.total = label(role="strong", wrap=True)
        self.roles: list[ChoiceBox[Role]] = []
        self._role_area = _Snug(_ROLE_LINES)
        self.show_roles = button("Columns", self._fold_roles, "Say what each column is")
        self.show_roles.setCheckable(True)
        self.table = plain_table("The cards that were read")
        self._cards = DeckModel(self)
        self._raw = FiguresModel(self)
        notes = _Snug(_NOTE_LINES)
        notes.setWidget(self.notice)
        self.sideboard = QCheckBox("Put the left-out cards in the deck too")
        self.keep_tags = QCheckBox("Update the current deck, keeping its cards' tags and columns")
        top = row(self.total, self._sheet_chooser(), self.show_roles, grow=self.total)
        parts = (top, self._role_area, self.table, notes, self.sideboard, self.keep_tags)
        self.setLayout(column(*parts, self.buttons, grow=self.table, margin=12))
        self.keep_tags.hide()
        self.resize(640, 520)
        self.sideboard.toggled.connect(self._read)
        self.keep_tags.clicked.connect(self._answer_update)
        self.runner.failed.connect(self._show_rows)
        self.finished.connect(self.runner.cancel)
        self._take(sheet)
        self.table.setFocus()

    def _sheet_chooser(self) -> QWidget:
        tabs = self.sheet.tabs
        titles = tabs.titles if tabs else ()
        self.sheets = ChoiceBox("Sheet", [(title, title) for title in titles])
        self.sheets.set_value(tabs.chosen if tabs else None)
        self.sheets.currentIndexChanged.connect(self._open_sheet)
        chooser = captioned("Sheet", self.sheets)
        if len(titles) <= 1:
            chooser.hide()
        return chooser

    @property
    def read(self) -> Version:
        """What the rows make by themselves, once there is a deck to use."""
        assert self._outcome is not None
        return self._outcome.plain

    @property
    def updates_deck(self) -> bool:
        """Whether this is a new version of the deck on the table, and not another deck."""
        return self.keep_tags.isChecked() and not self.keep_tags.isHidden()

    @property
    def as_in_the_file(self) -> bool:
        """Whether the command line would read the same deck."""
        return self._corrected() == self.sheet

    def _corrected(self) -> Sheet:
        roles = tuple(box.value() for box in self.roles)
        takes_outside = self.sideboard.isChecked() and self.sheet.has_outside_cards
        return replace(self.sheet, roles=roles, takes_outside_cards=takes_outside)

    def _open_sheet(self) -> None:
        tabs = self.sheet.tabs
        title = self.sheets.value()
        assert tabs is not None
        # Until the new sheet is in, these would read the old one again under its name.
        for each in (self.use, self._role_area, self.sideboard, self.keep_tags):
            each.setEnabled(False)
        self.runner.start(at_once(lambda: tabs.open(title)), self._take)

    def _take(self, sheet: Sheet) -> None:
        self.sheet = sheet
        choices = [(role, role.value) for role in Role]
        self.roles = [ChoiceBox(f"Role of {heading}", choices) for heading in sheet.headings]
        fields = []
        for box, heading, role in zip(self.roles, sheet.headings, sheet.roles, strict=True):
            box.set_value(role)
            box.currentIndexChanged.connect(self._read)
            fields.append(captioned(heading[:_LONGEST_CAPTION].replace("&", "&&"), box, above=True))
        self._role_area.setWidget(Flow(*fields) if fields else QWidget())
        self.show_roles.setVisible(bool(fields))
        self.sideboard.setVisible(sheet.has_outside_cards)
        for each in (self._role_area, self.sideboard, self.keep_tags):
            each.setEnabled(True)
        self._fold_roles()
        self._read()

    def _fold_roles(self) -> None:
        self._role_area.setVisible(self.show_roles.isChecked() and bool(self.roles))

    def _read(self) -> None:
        sheet = self._corrected()
        old = self._old
        self.use.setEnabled(False)
        self.runner.start(at_once(lambda: _outcome(sheet, old)), self._show_outcome)

    def _show_outcome(self, outcome: _Outcome) -> None:
        if not self._is_update_answered:
            self.keep_tags.setChecked(outcome.looks_like_update)
        self.keep_tags.setVisible(outcome.merged is not None)
        self._outcome = outcome
        self._show_version()
        self.use.setEnabled(True)

    def _answer_update(self) -> None:
        self._is_update_answered = True
        self._show_version()

    def _show_notes(self, notes: list[str]) -> None:
        shown = notes[:_MOST_NOTES]
        if len(notes) > _MOST_NOTES:
            shown.append(f"And {len(notes) - _MOST_NOTES:,} more notes.")
        self.notice.say("\n".join(f"• {n}" if len(shown) > 1 else n for n in shown), "note")

    def _show_version(self) -> None:
        assert self._outcome is not None
        merged = self._outcome.merged if self.keep_tags.isChecked() else None
        version = merged or self._outcome.plain
        self._show_notes([*(self._outcome.changes if merged else ()), *self._outcome.notes])
        deck = version.deck
        self.total.setText(
            f"{deck.name}: {counted(len(deck), 'card')}, {len(deck.counts):,} different"
        )
        self._cards.show(version.listed)
        self.table.setModel(self._cards)
        fit_columns(self.table, version.listed)

    def _show_rows(self, error: InputError) -> None:
        rows = self.sheet.rows
        columns = (Column("line"), *map(Column, self.sheet.headings))
        self._raw.show(Figures(columns, len(rows), lambda at: (rows[at].line, *rows[at].cells)))
        self.table.setModel(self._raw)
        self.table.resizeColumnsToContents()
        self.total.setText("These rows do not make a deck yet")
        self.keep_tags.hide()
        self.show_roles.setChecked(True)
        self._fold_roles()
        self.refuse(error)
