"""What is seen during a drag: the lifted cards, and where they would go."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QWidget

from deckgui.ui.table.layout import Drop
from deckgui.ui.table.painter import GOLD
from deckgui.ui.table.view import TableView
from deckgui.ui.widgets.controls import label

_MOST_SHOWN = 13
_FAN = 0.24
_AROUND_PILE = QMargins(5, 4, 6, 6)
# An outline is cut off this far outside the felt, where its edge is not seen.
_BEYOND_FELT = QMargins(9, 9, 9, 9)
_KEYS_HINT = "Arrows choose the place, Space puts down, Esc cancels"


class _Outline(QWidget):
    """A line round the pile that the cards would join or, when narrow, a marker in the gap."""

    def __init__(self, felt: QWidget, *, fill: QColor) -> None:
        super().__init__(felt, visible=False)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fill = fill

    def put(self, rect: QRect | None) -> None:
        self.setVisible(rect is not None)
        if rect is not None:
            self.setGeometry(rect)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(GOLD, 2))
            painter.setBrush(self._fill)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)


def _sign(felt: QWidget, text: str = "") -> QLabel:
    sign = label(text, role="toast")
    sign.setParent(felt)
    sign.setMargin(5)
    sign.setAlignment(Qt.AlignmentFlag.AlignCenter)
    sign.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    sign.hide()
    return sign


def offset_in_fan(at: int, card_width: int) -> QPoint:
    """Return the offset from the first of the lifted cards to this one."""
    return QPoint(min(at, _MOST_SHOWN - 1) * round(_FAN * card_width), 0)


class DragOverlay:
    def __init__(self, view: TableView) -> None:
        self._view = view
        self._felt = felt = view.viewport()
        self.marker = _Outline(felt, fill=QColor("#b25400"))
        self._outline = _Outline(felt, fill=QColor(Qt.GlobalColor.transparent))
        self.deck_target = _sign(felt, "Deck")
        self.hint = _sign(felt)

    def show(self, rows: Sequence[int], drop: Drop | None, corner: QPoint | None) -> None:
        """Show a drag. `corner` is the first card's under the mouse, and None for the keyboard."""
        layout = self._view.places
        scrolled = QPoint(0, self._view.verticalOffset())
        gap = None
        around = None
        marker = None
        if drop and drop.pile <= layout.table_rows.deck:
            gap = layout.gap(drop).translated(-scrolled)
            around = layout.bounds(drop.pile).translated(-scrolled) + _AROUND_PILE
            around &= self._felt.rect() + _BEYOND_FELT
            if (partner := layout.table_rows.swap_partner(rows, *drop)) is not None:
                around = layout.uncovered(partner).translated(-scrolled) + _AROUND_PILE
            elif layout.last_gap(drop.pile):
                marker = QRect(gap.left() - 5, gap.top() - 5, 7, gap.height() + 10)
        self._outline.put(around)
        self.marker.put(marker)
        self.deck_target.setGeometry(layout.bounds(layout.table_rows.deck).translated(-scrolled))
        self.deck_target.setVisible(not layout.table_rows.shows_deck)
        first = self._lift(rows, gap, corner)
        self.hint.setVisible(drop is not None)
        if drop:
            self._show_hint(self._describe(rows, drop, by_keys=corner is None), first)
        self._outline.lower()

    def hide(self) -> None:
        for widget in (self.marker, self._outline, self.deck_target, self.hint):
            widget.hide()

    def _lift(self, rows: Sequence[int], gap: QRect | None, corner: QPoint | None) -> QRect:
        """Lift the cards in the view, and return the first one's place."""
        first = self._view.places.rect(rows[0])
        if corner is not None:
            first.moveTopLeft(corner)
        elif gap:
            first.moveTopLeft(gap.topLeft() + QPoint(4, gap.height() // 3))
            first.moveRight(min(first.right(), self._felt.width() - 4))
            first.moveBottom(min(first.bottom(), self._felt.height() - 4))
        else:
            first.moveCenter(self._felt.rect().center())
        places: dict[int, QRect | None] = dict.fromkeys(rows)
        for at, row in enumerate(rows[:_MOST_SHOWN]):
            places[row] = first.translated(offset_in_fan(at, first.width()))
        self._view.lift(places)
        return first

    def _describe(self, rows: Sequence[int], drop: Drop, *, by_keys: bool) -> str:
        layout = self._view.places
        table_rows = layout.table_rows
        pile, at = drop
        text = table_rows.target_name(pile, table_rows.cards_in(rows))
        if (partner := table_rows.swap_partner(rows, pile, at)) is not None:
            face = table_rows.face(partner)
            text += f": swap with {face.name if face else 'a face-down card'}"
        elif pile == table_rows.deck and at in (0, table_rows.piles[pile]):
            text = "Bottom of the deck" if at else "Top of the deck"
        elif by_keys and layout.last_gap(pile):
            ahead = sum(0 <= row - table_rows.starts[pile] < at for row in rows)
            text += f", place {at - ahead + 1:,}"
        return f"{text}\n{_KEYS_HINT}" if by_keys else text

    def _show_hint(self, text: str, card: QRect) -> None:
        self.hint.setText(text)
        self.hint.adjustSize()
        room = self._felt.size() - self.hint.size()
        left = card.center().x() - self.hint.width() // 2
        below = card.bottom() + 10
        top = below if below < room.height() else card.top() - self.hint.height() - 6
        self.hint.move(max(0, min(left, room.width())), max(0, top))
