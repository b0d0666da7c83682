"""The deck's tags, ticked for the cards that are selected."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from deckgui.core.basic_lands import is_basic_land
from deckgui.core.deck_list import DeckList
from deckgui.ui.widgets.controls import label, tooltip
from deckgui.ui.widgets.layouts import column

# Offered for a Magic deck that has no tags yet.
_SUGGESTED = ("creature", "draw", "land", "ramp", "removal")
# A longer list is no longer read, and slow to fill. The commonest tags are kept.
_MOST_TAGS = 200
_WIDTH_IN_DIGITS = 18


class _Ticks(QListWidget):
    """A list in which a click anywhere on a row ticks it, as does Space."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self.itemClicked.emit(self.currentItem())
        else:
            super().keyPressEvent(event)


class TagList(QWidget):
    """The tags that the deck holds. A tick appears once its change has been made."""

    ticked = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self._listed = DeckList((), ())
        self._rows_of: dict[str, frozenset[int]] = {}
        self._offered: list[str] = []
        self.caption = label(role="muted")
        self.ticks = _Ticks()
        self.ticks.setAccessibleName("Tags of the selected cards")
        self.ticks.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.ticks.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.ticks.setSpacing(2)
        self.new_tag = QLineEdit(placeholderText="New tag")
        self.new_tag.setAccessibleName("New tag for the selected cards")
        self.new_tag.setToolTip("Type a tag and press Enter to give it to the selected cards")
        self.setLayout(column(self.caption, self.ticks, self.new_tag, grow=self.ticks))
        self.ticks.itemClicked.connect(self._toggle)
        self.new_tag.returnPressed.connect(self._add)

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH_IN_DIGITS * self.fontMetrics().horizontalAdvance("0"), 0)

    def show_list(self, listed: DeckList) -> None:
        """Offer a list's tags. While one deck is edited, a tag outlasts its last card."""
        self._rows_of = listed.tagged_rows()
        commonest = sorted(self._rows_of, key=lambda tag: -len(self._rows_of[tag]))[:_MOST_TAGS]
        if listed.is_version_of(self._listed):
            offered = sorted({*commonest, *self._offered[:_MOST_TAGS]})
        else:
            is_magic = any(is_basic_land(entry.name) for entry in listed.entries)
            offered = sorted(commonest or (_SUGGESTED if is_magic else ()))
        self._listed = listed
        if offered != self._offered:
            self._offered = offered
            self.ticks.clear()
            self.ticks.addItems(offered)
        for at, tag in enumerate(offered):
            copies = sum(listed.entries[row].count for row in self._rows_of.get(tag, ()))
            item = self.ticks.item(at)
            item.setText(f"{tag} ({copies:,})" if copies else tag)
            item.setToolTip(tooltip(item.text()))
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)

    def show_selection(self, rows: Sequence[int]) -> None:
        self.caption.setText("Tags of the selection" if rows else "Select cards to tag")
        self.ticks.setEnabled(bool(rows))
        self.new_tag.setEnabled(bool(rows))
        selected = frozenset(rows)
        for at, tag in enumerate(self._offered):
            having = len(selected & self._rows_of.get(tag, frozenset()))
            some = Qt.CheckState.PartiallyChecked if having < len(rows) else Qt.CheckState.Checked
            self.ticks.item(at).setCheckState(some if having else Qt.CheckState.Unchecked)

    def _toggle(self, item: QListWidgetItem) -> None:
        tag = self._offered[self.ticks.row(item)]
        self.ticked.emit(tag, item.checkState() is not Qt.CheckState.Checked)

    def _add(self) -> None:
        if text := self.new_tag.text().strip():
            self.new_tag.clear()
            self.ticked.emit(text, True)
