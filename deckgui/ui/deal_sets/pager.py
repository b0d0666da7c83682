"""The bar that pages through a set of deals."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from deckgui.core.deal_set import DealSet, sentences
from deckgui.core.jobs import at_once
from deckgui.core.words import listed
from deckgui.files.saved.document import Document
from deckgui.odds.table.edited_boards import Fit, fit_of
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.deal_sets.exportable import asks_another_question
from deckgui.ui.widgets.controls import action_button, button, label, menu_button, tooltip
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace

_EXPORTS = (Action.EXPORT_PBN, Action.EXPORT_LIN, Action.EXPORT_HAND_RECORD, Action.EXPORT_DEALS)
_EDITS = (
    (Action.REPLACE_BOARD, Action.DELETE_BOARD),
    (Action.ROTATE_BOARD, Action.ROTATE_BOARD_HALF, Action.ROTATE_BOARD_BACK),
    (Action.LIST_BOARDS, Action.MIX_BOARDS, Action.DESCRIBE_SET),
)
_EDIT_DROPS = "Being edited, it is exported without any auction, play, result or comment."
_EDITED = {
    Fit.FITS: "edited",
    Fit.FAILS: "edited, no longer fits",
    Fit.UNKNOWN: "edited, not checked",
}


def _page_name(deal_set: DealSet) -> str:
    page = f"{deal_set.at + 1:,} of {len(deal_set.boards):,}"
    number = deal_set.board.number
    return f"{deal_set.noun} {page if number == deal_set.at + 1 else f'{number} ({page})'}"


def _about_page(deal_set: DealSet) -> str:
    """Return the set's heading or, once its boards differ in their origins, this page's."""
    if not deal_set.is_arranged:
        return deal_set.heading
    board = deal_set.board
    title = deal_set.title_as_seated(board)
    return sentences(deal_set.own_title, f"Dealt for: {title}" if board.test else title)


def _list_enabled(menu: QMenu, *groups: Sequence[QAction]) -> None:
    menu.clear()
    for group in groups:
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addActions([action for action in group if action.isEnabled()])


def _sign_button(action: QAction, sign: str) -> QPushButton:
    made = action_button(action)
    made.setAccessibleName(action.iconText())
    made.setText(sign)
    return made


class PagerBar(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        exports = [actions[name] for name in _EXPORTS]
        edits = [[actions[name] for name in group] for group in _EDITS]
        self._about = ""
        self._checker = Runner(self)
        self.previous = _sign_button(actions[Action.PREVIOUS_DEAL], "◀")
        self.next = _sign_button(actions[Action.NEXT_DEAL], "▶")
        self.page = label(role="strong")
        self.conditions = label()
        self.conditions.setMinimumWidth(1)
        self.about = label(role="muted")
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.lay_again = button(
            "Lay it again", lambda: workspace.deal_sets.turn(0), "Put this deal back on the table"
        )
        self.edits = QMenu(self)
        self.edits.aboutToShow.connect(lambda: _list_enabled(self.edits, *edits))
        self.edit = menu_button("Edit", self.edits)
        self.exports = QMenu(self)
        self.exports.aboutToShow.connect(lambda: _list_enabled(self.exports, exports))
        self.export = menu_button("Export", self.exports)
        self.close_set = _sign_button(actions[Action.CLOSE_SET], "✕")
        buttons = (self.lay_again, self.edit, self.export, self.close_set)
        words = row(self.page, self.conditions, grow=self.conditions)
        top = row(self.previous, self.next, words, *buttons, grow=words)
        words.setContentsMargins(4, 0, 0, 0)
        for each in (words, top):
            each.setSpacing(3)
        layout = column(top, self.about)
        layout.setSpacing(4)
        layout.setContentsMargins(10, 0, 8, 0)
        self.setLayout(layout)

    def show_page(self, deal_set: DealSet, document: Document) -> None:
        is_on_table = deal_set.is_on(document.table)
        board = deal_set.board
        details = board.conditions if is_on_table else ["not on the table"]
        if board.missing_seats and is_on_table:
            details = [f"lacks {listed(board.missing_seats)}", *details]
        if board.turns:
            details = [*details, "rotated"]
        self._checker.cancel()
        if board.is_uneven:
            self._show_details("edited, hands uneven")
        elif board.unedited:
            self._show_details("edited", *details)
            job = at_once(lambda: fit_of(board, deal_set, document.table.deck))
            self._checker.start(job, lambda fit: self._show_details(_EDITED[fit], *details))
        else:
            self._show_details(*details)
        self.page.setText(_page_name(deal_set))
        if self.lay_again.hasFocus():
            self.export.setFocus()
        self.lay_again.setVisible(not is_on_table)
        self.edit.setVisible(is_on_table)
        repeats = "Cards drawn again lie once; the export has them all."
        self._about = sentences(
            repeats * (board.laid != board.hands),
            "Dealt for another question (see Edit)." * asks_another_question(document),
            _about_page(deal_set),
            _EDIT_DROPS * bool(board.unedited and board.tables),
            deal_set.left_out and f"Not kept: {deal_set.left_out}.",
        )
        hidden = f"Dealt for: {deal_set.title}" if deal_set.seed and deal_set.own_title else ""
        self.about.setToolTip(tooltip(sentences(self._about, hidden)))
        self.about.setAccessibleName(self._about)
        self._fit_about()

    def _show_details(self, *details: str) -> None:
        self.conditions.setText(" ".join(f"· {detail}" for detail in details))
        self.conditions.setToolTip(tooltip(", ".join(details)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_about()

    def _fit_about(self) -> None:
        elide = self.about.fontMetrics().elidedText
        self.about.setText(elide(self._about, Qt.TextElideMode.ElideRight, self.about.width()))
