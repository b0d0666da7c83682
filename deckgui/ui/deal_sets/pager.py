"""Paging through a set of deals."""

from collections.abc import Mapping
from functools import cached_property

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from deckgui.core.deal_set import DealSet, sentences
from deckgui.core.deck import Deck
from deckgui.core.words import listed
from deckgui.ui.deal_sets.exportable import asks_another_question
from deckgui.ui.document.open_document import Part
from deckgui.ui.widgets.controls import action_button, button, label, tooltip
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.workspace import Workspace

_EXPORTS = ("export_pbn", "export_lin", "export_hand_record", "export_deals")
_EDIT_DROPS = "Being edited, it is exported without any auction, play, result or comment."
_QUESTION = ("question", "given", "piles", "cards", "from_here")


def _page_name(deal_set: DealSet) -> str:
    page = f"{deal_set.at + 1:,} of {len(deal_set.boards):,}"
    number = deal_set.board.number
    return f"{deal_set.noun} {page if number == deal_set.at + 1 else f'{number} ({page})'}"


def _edit_words(deal_set: DealSet, deck: Deck) -> str:
    from deckgui.odds.on_table.edited_boards import Fit, fit_of  # It loads the question language.

    words = {
        Fit.FITS: "edited",
        Fit.FAILS: "edited, no longer fits",
        Fit.UNKNOWN: "edited, not checked",
    }
    return words[fit_of(deal_set.board, deal_set, deck)]


def _sign_button(action: QAction, sign: str) -> QPushButton:
    made = action_button(action)
    made.setAccessibleName(action.iconText())
    made.setText(sign)
    return made


class PagerBar(QWidget):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._exports = [actions[name] for name in _EXPORTS]
        self._about = ""
        self.previous = _sign_button(actions["previous_deal"], "◀")
        self.next = _sign_button(actions["next_deal"], "▶")
        self.page = label(role="strong")
        self.conditions = label()
        self.conditions.setMinimumWidth(1)
        self.about = label(role="muted")
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.lay_again = button(
            "Lay it again", lambda: workspace.deal_sets.turn(0), "Put this deal back on the table"
        )
        self.more = action_button(actions["deal_some"])
        self.export = QPushButton("Export", autoDefault=False)
        self.export.setProperty("role", "menu")
        self.exports = QMenu(self.export)
        self.exports.aboutToShow.connect(self._list_exports)
        self.export.setMenu(self.exports)
        self.close_set = _sign_button(actions["close_set"], "✕")
        buttons = (self.lay_again, self.more, self.export, self.close_set)
        words = row(self.page, self.conditions, grow=self.conditions)
        top = row(self.previous, self.next, words, *buttons, grow=words)
        words.setContentsMargins(4, 0, 0, 0)
        for each in (words, top):
            each.setSpacing(3)
        layout = column(top, self.about)
        layout.setSpacing(4)
        layout.setContentsMargins(10, 0, 8, 0)
        self.setLayout(layout)

    def show_page(
        self, deal_set: DealSet, deck: Deck, *, is_on_table: bool, is_asked: bool
    ) -> None:
        board = deal_set.board
        details = board.conditions if is_on_table else ["not on the table"]
        if board.missing_seats and is_on_table:
            details = [f"lacks {listed(board.missing_seats)}", *details]
        if board.is_uneven:
            details = ["edited, hands uneven"]
        elif board.unedited:
            details = [_edit_words(deal_set, deck), *details]
        self.page.setText(_page_name(deal_set))
        self.conditions.setText(" ".join(f"· {detail}" for detail in details))
        self.conditions.setToolTip(tooltip(", ".join(details)))
        if self.lay_again.hasFocus():
            self.export.setFocus()
        self.lay_again.setVisible(not is_on_table)
        self.more.setVisible(is_on_table)
        repeats = "Cards drawn again lie once; the export has them all."
        self._about = sentences(
            repeats * (board.laid != board.hands),
            "" if is_asked else "Dealt for another question (see More…).",
            deal_set.heading,
            _EDIT_DROPS * bool(board.unedited and board.tables),
            deal_set.left_out and f"Not kept: {deal_set.left_out}.",
        )
        hidden = f"Dealt for: {deal_set.title}" if deal_set.seed and deal_set.own_title else ""
        self.about.setToolTip(tooltip(sentences(self._about, hidden)))
        self.about.setAccessibleName(self._about)
        self._fit_about()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_about()

    def _fit_about(self) -> None:
        elide = self.about.fontMetrics().elidedText
        self.about.setText(elide(self._about, Qt.TextElideMode.ElideRight, self.about.width()))

    def _list_exports(self) -> None:
        self.exports.clear()
        self.exports.addActions([action for action in self._exports if action.isEnabled()])


class DealPager(QWidget):
    """In view only while there is a set."""

    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self._actions = actions
        workspace.document.watch(self._follow, Part.DEAL_SET, Part.HANDS, *_QUESTION)
        self.hide()
        if workspace.document.value.deal_set:
            # Shown now, with no parent yet, it would be a window of its own.
            QTimer.singleShot(0, self, self._follow)

    @cached_property
    def bar(self) -> PagerBar:
        bar = PagerBar(self._workspace, self._actions)
        self.setLayout(column(bar))
        return bar

    def _follow(self) -> None:
        document = self._workspace.document.value
        if deal_set := document.deal_set:
            table = document.table
            self.bar.show_page(
                deal_set,
                table.deck,
                is_on_table=deal_set.is_on(table),
                is_asked=not asks_another_question(document),
            )
        self.setVisible(deal_set is not None)
