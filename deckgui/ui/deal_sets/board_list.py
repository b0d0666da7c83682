"""The list of a set's boards, in which they are chosen, moved and deleted."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from deckgui.core.cards import PlayingCard
from deckgui.core.deal_set import Board, DealSet
from deckgui.core.deck import Deck
from deckgui.ui.document.open_document import Part
from deckgui.ui.widgets.controls import button
from deckgui.ui.widgets.dialog import Dialog
from deckgui.ui.widgets.dragged_list import DraggedList
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.workspace import Workspace

# Of the window: the dialog lies over its right side, so that the table shows the chosen board.
_WIDTH = 0.44
_HEIGHT = 0.7
_TEN = 10


def _lines(deal_set: DealSet, deck: Deck) -> list[str]:
    """Return a line for each board: its number, any high-card points, and its question."""
    points = [max(0, card.rank - _TEN) if isinstance(card, PlayingCard) else 0 for card in deck]
    seats = deal_set.seats if deal_set.is_bridge(deck) else []

    def line(board: Board) -> str:
        hands = zip(seats, board.hands, strict=False)
        held = "  ".join(f"{seat.value} {sum(points[c] for c in hand)}" for seat, hand in hands)
        about = "Edited by hand" if board.unedited else deal_set.title_as_seated(board)
        return f"{board.number}.  " + "  ·  ".join(filter(None, (held, about)))

    return list(map(line, deal_set.boards))


class BoardListDialog(Dialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__("The set in order", parent)
        self._document = workspace.document
        sets = workspace.deal_sets
        self._listed: tuple[Board, ...] = ()
        self._lines: list[str] = []
        self.list = DraggedList("Deals of the set", self)
        self.delete = button("Delete", sets.delete_page)
        close = button("Close", self.accept)
        buttons = row(self.list.up, self.list.down, self.delete, None, close)
        self.setLayout(column(self.list, buttons, grow=self.list, margin=12))
        close.setDefault(True)
        self.resize(int(_WIDTH * parent.width()), int(_HEIGHT * parent.height()))
        corner = QPoint(parent.width() - self.width(), (parent.height() - self.height()) // 2)
        self.move(parent.mapToGlobal(corner))
        self.list.currentRowChanged.connect(sets.turn_to)
        self.list.move_asked.connect(lambda place: sets.move_page(place + 1))
        self._document.changed.connect(self._follow)
        self._display()

    def _follow(self, changed: frozenset[Part | str]) -> None:
        if Part.DEAL_SET in changed:
            self._display()

    def _display(self) -> None:
        if deal_set := self._document.value.deal_set:
            if deal_set.boards is not self._listed:
                self._listed = deal_set.boards
                self._lines = _lines(deal_set, self._document.table.deck)
            self.list.display(self._lines, deal_set.at)
            self.delete.setEnabled(len(deal_set.boards) > 1)
