"""A widget for each card in sight. Making 10,000 would take a second, so they are reused."""

from collections.abc import Mapping

from PySide6.QtCore import QMargins, QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from deckgui.ui.table.painter import Look, TablePainter

# Room around the card for its ring and its shadow.
_AROUND = QMargins(3, 3, 7, 8)
_SHARPENED_AT_ONCE = 6


class CardWidget(QWidget):
    """One card. The view under it takes the mouse, and speaks for it to a screen reader."""

    def __init__(self, felt: QWidget, art: TablePainter, look: Look) -> None:
        super().__init__(felt)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.look = look
        self.place = QRect()
        self._art = art
        # After a resize, it is stretched from its old image until `sharpen` is called.
        self._image_width = look.width

    @property
    def is_stretched(self) -> bool:
        return self._image_width != self.look.width

    def sharpen(self) -> None:
        self._image_width = self.look.width
        self.update()

    def lay(self, art: TablePainter, look: Look, place: QRect, caption_height: int) -> None:
        if look.card != self.look.card or not self.isVisible():
            self._image_width = look.width
        if art is not self._art or look != self.look:
            self._art = art
            self.look = look
            self.update()
        self.place = place
        self.setGeometry((place + _AROUND).adjusted(0, 0, 0, caption_height))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            look = self.look._replace(width=self._image_width)
            self._art.card(painter, look, self.place.translated(-self.pos()))


class CardPool:
    """The widgets of the cards in sight, and the spare ones."""

    def __init__(self, felt: QWidget) -> None:
        self._felt = felt
        self._spare: list[CardWidget] = []
        # By the card's identity, the lowest first.
        self.shown: dict[int, CardWidget] = {}
        self._sharpening = QTimer(felt, singleShot=True, interval=1)
        self._sharpening.timeout.connect(self._sharpen_some)

    def show(
        self, art: TablePainter, cards: Mapping[int, tuple[Look, QRect]], caption_height: int
    ) -> None:
        """Show these cards and no others, the lowest first."""
        old = self.shown
        freed = [widget for identity, widget in old.items() if identity not in cards]
        self.shown = {}
        for identity, (look, place) in cards.items():
            widget = old.get(identity) or self._take(freed) or CardWidget(self._felt, art, look)
            widget.lay(art, look, place, caption_height)
            self.shown[identity] = widget
        for widget in freed:
            widget.hide()
        self._spare += freed
        if list(old) != list(self.shown):
            for widget in reversed(self.shown.values()):
                widget.lower()  # Not raised, so that the felt's other children stay on top.
                widget.show()
        if not self._sharpening.isActive():
            self._sharpening.start()

    def _sharpen_some(self) -> None:
        """Drawing a whole deck at a new size in one go would stall the window."""
        stretched = [widget for widget in self.shown.values() if widget.is_stretched]
        for widget in stretched[:_SHARPENED_AT_ONCE]:
            widget.sharpen()
        if stretched[_SHARPENED_AT_ONCE:]:
            self._sharpening.start()

    def _take(self, freed: list[CardWidget]) -> CardWidget | None:
        """Return a widget to reuse. One that is still on show is the cheapest."""
        source = freed or self._spare
        return source.pop() if source else None
