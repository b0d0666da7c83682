"""Showing a list that was read, before it becomes the deck."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from deckgui.core.deck import Deck
from deckgui.core.deck_list import DeckList
from deckgui.core.errors import InputError, Reading
from deckgui.core.figures import Column, Figures
from deckgui.core.jobs import at_once
from deckgui.core.words import counted, quoted, some_of
from deckgui.files.decks.lists.reader import LIST_COLUMNS
from deckgui.files.decks.sheet import Role, Sheet
from deckgui.ui.deck_editor.dialog import DeckDialog
from deckgui.ui.deck_editor.model import DeckModel, fit_columns
from deckgui.ui.widgets.controls import ChoiceBox, button, label
from deckgui.ui.widgets.figures_model import FiguresModel
from deckgui.ui.widgets.grids import plain_table
from deckgui.ui.widgets.layouts import Flow, ScrollArea, captioned, column, row
from deckgui.ui.widgets.reading_buttons import ReadingButtons
from deckgui.ui.worker import Runner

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
    """A deck as read, and `merged` with what the old one adds to its cards, if anything."""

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
    is_bare = set(listed.headings) <= LIST_COLUMNS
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


class _FittedScrollArea(ScrollArea):
    """A scroll area as tall as what it holds, up to some lines of text."""

    def __init__(self, lines: int) -> None:
        super().__init__()
        self._lines = lines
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
    """Shows what was read, and lets the user choose the sheet, the reading and the columns."""

    def __init__(self, sheet: Sheet, old: Deck, parent: QWidget) -> None:
        super().__init__("Is this the deck?", parent)
        self.sheet = sheet
        self._old = old
        self._outcome: _Outcome | None = None
        self._offered: tuple[Reading, ...] = ()
        # Until then, `keep_tags` follows what the list looks like.
        self._is_update_answered = False
        self.runner = Runner(self)
        self.total = label(role="strong", wrap=True)
        self.roles: list[ChoiceBox[Role]] = []
        self._role_area = _FittedScrollArea(_ROLE_LINES)
        self.show_roles = button("Columns", self._fold_roles, "Say what each column is")
        self.show_roles.setCheckable(True)
        self.table = plain_table("The cards that were read")
        self._cards = DeckModel(self)
        self._raw = FiguresModel(self)
        self.question = label(wrap=True)
        self.readings = ReadingButtons()
        notes = _FittedScrollArea(_NOTE_LINES)
        notes.setWidget(self.notice)
        self.sideboard = QCheckBox("Put the left-out cards in the deck too")
        self.keep_tags = QCheckBox("Update the current deck, keeping its cards' tags and columns")
        top = row(self.total, self._sheet_chooser(), self.show_roles, grow=self.total)
        above = (top, self.question, self.readings, self._role_area)
        below = (notes, self.sideboard, self.keep_tags)
        self.setLayout(column(*above, self.table, *below, self.buttons, grow=self.table, margin=12))
        self.keep_tags.hide()
        self.resize(640, 520)
        self.sideboard.toggled.connect(self._read)
        self.readings.chosen.connect(self._open_reading)
        self.keep_tags.clicked.connect(self._answer_update)
        self.runner.failed.connect(self._show_rows)
        self.finished.connect(self.runner.cancel)
        self.table.setFocus()
        self._take_page(sheet)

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
        """The deck that the rows make by themselves, once there is one."""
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
        self._reopen(lambda: tabs.open(title), self._take_page)

    def _open_reading(self, reading: Reading) -> None:
        open_as = self.sheet.open_as
        assert open_as is not None
        for offered, each in zip(self._offered, self.readings.buttons, strict=True):
            each.setChecked(offered == reading)
        self.table.setFocus()  # The next Enter takes the deck.
        self._reopen(lambda: open_as(reading), self._take)

    def _reopen(self, read: Callable[[], Sheet], then: Callable[[Sheet], None]) -> None:
        # Until the new sheet is in, these would read the old one again under its name.
        for each in (self.use, self._role_area, self.sideboard, self.keep_tags):
            each.setEnabled(False)
        self.runner.start(at_once(read), then)

    def _take_page(self, sheet: Sheet) -> None:
        """Show a file or a sheet afresh. Its readings stay in sight, so that each can be tried."""
        self._offered = sheet.fault.readings if sheet.fault else ()
        self.question.setText(sheet.fault.message if sheet.fault else "")
        self.readings.offer(self._offered)
        for each in self.readings.buttons:
            each.setCheckable(True)
            each.setAutoDefault(True)  # Enter presses the one that has the focus.
        self.question.setVisible(bool(self._offered))
        if self._offered:
            self.readings.buttons[0].setFocus()
        self._take(sheet)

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
        columns = tuple(map(Column, ("line", *self.sheet.headings) if rows else ()))
        self._raw.show(Figures(columns, len(rows), lambda at: (rows[at].line, *rows[at].cells)))
        self.table.setModel(self._raw)
        self.table.resizeColumnsToContents()
        self.keep_tags.hide()
        if error.readings:
            self.total.setText("Choose how to read this deck")
            self._show_notes([])
            return
        self.total.setText("These rows do not make a deck yet")
        self.show_roles.setChecked(True)
        self._fold_roles()
        self.refuse(error)
