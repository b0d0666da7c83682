"""Picking some of the deck's cards by clicking them."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QCloseEvent, QColor, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListView, QListWidget, QWidget

from deckgui.core.cards import DIAMONDS, HEARTS, PlayingCard
from deckgui.core.deck import Deck
from deckgui.core.notation import write_card
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.layouts import column, row

_SUIT_LENGTH = 13
_MOST_ROWS = 9
_LONGEST_NAME = 24
_LONGEST_INDEX = 4


class CardPicker(QFrame):
    """Cards go by their places in the deck, and are handed over in the order of the clicks."""

    # The chosen cards, once it is closed by anything but Esc.
    finished = Signal(object)

    def __init__(
        self,
        deck: Deck,
        chosen: Sequence[int],
        taken: Collection[int],
        put: Callable[[list[int]], None],
        parent: QWidget,
        *,
        hint: str = "Click the cards that this pile is known to hold.",
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._chosen = list(chosen)
        self._put = put
        names = [write_card(card).strip() for card in deck]
        self.cards = cards = QListWidget()
        cards.setUniformItemSizes(True)
        cards.setWrapping(True)
        cards.setAccessibleName("The deck's cards")
        cards.setFlow(QListView.Flow.LeftToRight)
        cards.setResizeMode(QListView.ResizeMode.Adjust)
        cards.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
        cards.addItems(names)
        red = QColor("#ff9d93" if self.palette().base().color().lightnessF() < 0.5 else "#c01c28")
        for place, card in enumerate(deck):
            if len(names[place]) <= _LONGEST_INDEX:
                cards.item(place).setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            if isinstance(card, PlayingCard) and card.suit in (DIAMONDS, HEARTS):
                cards.item(place).setForeground(red)
        for place in taken:
            cards.item(place).setForeground(QBrush())
            cards.item(place).setFlags(Qt.ItemFlag.NoItemFlags)
        for place in chosen:
            cards.item(place).setSelected(True)
        self._fit(names, len(deck) // max(1, len(deck.suits)), parent.window().width())
        cards.itemSelectionChanged.connect(self._choose)
        self.clear = button("None", cards.clearSelection, "No card of this pile is known")
        self.done = button("Done", self.close)
        self._is_dropped = False
        self.setLayout(
            column(cards, row(label(hint, "muted"), None, self.clear, self.done), margin=8)
        )

    def show_at(self, corner: QPoint) -> None:
        """With its top left corner there, as far as the screen allows."""
        self.adjustSize()
        screen = self.screen().availableGeometry()
        self.move(
            max(screen.left(), min(corner.x(), screen.right() - self.width())),
            min(corner.y(), screen.bottom() - self.height()),
        )
        self.show()
        self.cards.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._is_dropped:
            self._is_dropped = True
            self.finished.emit(tuple(self._chosen))

    def _fit(self, names: Sequence[str], suit_length: int, room: int) -> None:
        """A row to a suit, where that fits."""
        metrics = self.parentWidget().fontMetrics()  # type: ignore[union-attr]
        longest = max(names, key=len)[:_LONGEST_NAME]
        cell = QSize(metrics.horizontalAdvance(longest) + 18, metrics.height() + 12)
        wanted = (
            suit_length if _SUIT_LENGTH // 2 < suit_length <= _SUIT_LENGTH + 1 else _SUIT_LENGTH
        )
        across = max(1, min(wanted, room // cell.width() - 1))
        rows = min(_MOST_ROWS, -(-len(names) // across))
        self.cards.item(0).setSizeHint(cell)
        self.cards.item(len(names) - 1).setSizeHint(cell)
        self.cards.setGridSize(cell)
        bar = self.cards.verticalScrollBar().sizeHint().width()
        self.cards.setFixedSize(across * cell.width() + bar + 8, rows * cell.height() + 6)

    def _choose(self) -> None:
        selected = [index.row() for index in self.cards.selectedIndexes()]
        kept = set(selected).intersection(self._chosen)
        self._chosen = list(dict.fromkeys([*(p for p in self._chosen if p in kept), *selected]))
        self._put(self._chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._is_dropped = event.key() == Qt.Key.Key_Escape
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.close()
        else:
            super().keyPressEvent(event)
