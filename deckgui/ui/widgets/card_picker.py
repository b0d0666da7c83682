"""Picking some of the deck's cards by clicking them or typing their names."""

from collections import Counter
from collections.abc import Collection, Sequence

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QLineEdit, QListView, QListWidget, QWidget

from deckgui.core.card_text import find_more_cards, write_known_cards
from deckgui.core.cards import DIAMONDS, HEARTS, PlayingCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.notation import write_card
from deckgui.core.words import quoted
from deckgui.files.bridge.dotted import expand_dotted_hand
from deckgui.odds.blackjack.typed_cards import HOLDING_FIELD, find_typed_cards
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.widgets.notices import Notice

_SUIT_LENGTH = 13
_MOST_ROWS = 9
_LONGEST_NAME = 24
_LONGEST_INDEX = 4


class CardPicker(QFrame):
    """A popup that hands over cards, as places in the deck, in the order of their choosing.

    The list and the text show the same choice. It closes by itself once `enough` are clicked.
    For blackjack, cards may be typed `by_rank`, and a shoe shows each card once.
    """

    changed = Signal(object)
    # The chosen cards, once it is closed with a text that can be read, and not by Esc.
    finished = Signal(object)

    def __init__(
        self,
        deck: Deck,
        chosen: Sequence[int],
        taken: Collection[int],
        parent: QWidget,
        *,
        hint: str = "Click or type the cards that this pile is known to hold.",
        enough: int = 0,
        by_rank: bool = False,
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._deck = deck
        self._taken = taken
        self._enough = enough
        self._by_rank = by_rank and deck.families == {PlayingCard}
        self._chosen = list(chosen)
        # Why the text cannot be read. It is not shown while a name may be half typed.
        self._fault = ""
        self._is_dropped = False
        self.typed = QLineEdit(write_known_cards(deck, chosen))
        self.typed.setAccessibleName("The cards, typed")
        example = "Such as 10 6" if by_rank else "Such as AsKh"
        self.typed.setPlaceholderText(example if PlayingCard in deck.families else "Names")
        self.typed.textEdited.connect(self._read)
        self.notice = Notice()
        # The place that each cell stands for: in a shoe, the card's first copy that is free.
        self._places = list(range(len(deck)))
        if self._by_rank:
            last_best = sorted(self._places, key=lambda place: (place not in taken, -place))
            best = {deck.cards[place]: place for place in last_best}
            self._places = [best[card] for card in deck.counts]
        names = [write_card(deck.cards[place]).strip() for place in self._places]
        self.cards = cards = QListWidget()
        cards.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # Typing may go on after a click.
        cards.setUniformItemSizes(True)
        cards.setWrapping(True)
        cards.setAccessibleName("The deck's cards")
        cards.setFlow(QListView.Flow.LeftToRight)
        cards.setResizeMode(QListView.ResizeMode.Adjust)
        cards.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
        cards.addItems(names)
        red = QColor("#ff9d93" if self.palette().base().color().lightnessF() < 0.5 else "#c01c28")
        for cell, place in enumerate(self._places):
            card, item = deck.cards[place], cards.item(cell)
            if len(names[cell]) <= _LONGEST_INDEX:
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            if place in taken:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            elif isinstance(card, PlayingCard) and card.suit in (DIAMONDS, HEARTS):
                item.setForeground(red)
        self._show_chosen()
        self._fit(names, len(names) // max(1, len(deck.suits)), parent.window().width())
        cards.itemSelectionChanged.connect(self._choose)
        self.clear = button("None", self._choose_none, "No card of this pile is known")
        self.done = button("Done", self._finish)
        typing = row(self.typed, self.clear, self.done, grow=self.typed)
        self.setLayout(column(label(hint, "muted"), typing, self.notice, cards, margin=8))

    def show_at(self, corner: QPoint) -> None:
        """Show it with its top left corner there, as far as the screen allows."""
        self.adjustSize()
        self._move_within_screen(corner)
        self.show()
        self.typed.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._move_within_screen(self.pos())  # A message makes it taller.

    def _move_within_screen(self, corner: QPoint) -> None:
        screen = self.screen().availableGeometry()
        self.move(
            max(screen.left(), min(corner.x(), screen.right() - self.width())),
            min(corner.y(), screen.bottom() - self.height()),
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self._is_dropped or self._fault):
            self._is_dropped = True
            self.finished.emit(tuple(self._chosen))

    def _fit(self, names: Sequence[str], suit_length: int, room: int) -> None:
        """Size the grid of cards, with a row to a suit where that fits."""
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
        selected = [self._places[index.row()] for index in self.cards.selectedIndexes()]
        cells = set(map(self._cell_of, selected))
        kept = [place for place in self._chosen if self._cell_of(place) in cells]
        self._chosen = list(dict.fromkeys([*kept, *selected]))
        self.typed.setText(write_known_cards(self._deck, self._chosen))
        self._fault = ""
        self.notice.say("")
        self.changed.emit(self._chosen)
        if len(self._chosen) == self._enough > 0:
            self.close()

    def _choose_none(self) -> None:
        self.typed.clear()
        self._read("")

    def _read(self, text: str) -> None:
        self.notice.say("")
        try:
            self._chosen = self._places_named(text)
        except InputError as error:
            self._fault = str(error)
            return
        self._fault = ""
        self._show_chosen()
        self.changed.emit(self._chosen)

    def _cell_of(self, place: int) -> int:
        return list(self._deck.counts).index(self._deck.cards[place]) if self._by_rank else place

    def _show_chosen(self) -> None:
        with QSignalBlocker(self.cards):
            self.cards.clearSelection()
            for place in self._chosen:
                self.cards.item(self._cell_of(place)).setSelected(True)

    def _places_named(self, text: str) -> list[int]:
        if self._by_rank:
            field = HOLDING_FIELD if self._enough else "cards"
            return find_typed_cards(self._deck, {field: text}, self._taken)[field]
        if PlayingCard in self._deck.families:
            text = expand_dotted_hand(text)
        cards = self._deck.cards
        free = Counter(card for place, card in enumerate(cards) if place not in self._taken)
        named = Counter(cards[place] for place in find_more_cards(self._deck, text, ()))
        for card in named - free:
            raise InputError(f"{quoted(card.name)} is taken already.")
        return find_more_cards(self._deck, text, self._taken)

    def _finish(self) -> None:
        self.notice.say(self._fault)
        if not self._fault:
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._is_dropped = event.key() == Qt.Key.Key_Escape
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        elif event.key() == Qt.Key.Key_Down:
            self.cards.setFocus()
        else:
            super().keyPressEvent(event)
