"""One card shown large over the table, beside all that is known of it."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from deckgui.core.cards import Card
from deckgui.ui.cards.art import ASPECT
from deckgui.ui.table.view import TableView
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.layouts import column, row

_MARGIN = 20
_WIDEST = 340


class EnlargedCard(QWidget):
    def __init__(self, view: TableView, parent: QWidget) -> None:
        super().__init__(parent, visible=False)
        self._view = view
        self._card: Card | None = None
        self._place = QRect()
        self.name = label(role="strong", wrap=True)
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("The card's attributes and tags")
        self.details.setFrameShape(QFrame.Shape.NoFrame)
        self.close_button = button("Close", self.dismiss, "Back to the table (Esc)")
        self._sheet = QFrame(self)
        self._sheet.setProperty("role", "note")
        parts = (self.name, self.details, row(None, self.close_button))
        self._sheet.setLayout(column(*parts, grow=self.details, margin=10))
        view.model().modelAboutToBeReset.connect(self.dismiss)
        view.installEventFilter(self)

    def show_row(self, row: int) -> None:
        table_rows = self._view.places.table_rows
        self._card = table_rows.face(row)
        if self._card is None:
            return
        identity = table_rows.identities[row]
        tags = ", ".join(
            tag for tag, cards in table_rows.table.deck.tags.items() if identity in cards
        )
        self.name.setText(table_rows.spoken(row))
        lines = table_rows.details(row) + ([f"\nTags: {tags}"] if tags else [])
        self.details.setPlainText("\n".join(lines))
        self.show()
        self.details.setFocus()

    def dismiss(self) -> None:
        if self.isAncestorOf(self.window().focusWidget() or self._view):
            self._view.setFocus()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:  # Keys would move cards that are covered.
            self.hide()
        return False

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # Also as a shortcut's override: at other times it is a command.
            if event.type() == QEvent.Type.KeyPress:
                self.dismiss()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._sheet.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def resizeEvent(self, event: QResizeEvent) -> None:
        tallest = int((self.height() - 2 * _MARGIN) / ASPECT)
        width = max(1, min(_WIDEST, tallest, (self.width() - 3 * _MARGIN) // 2))
        height = round(width * ASPECT)
        left = (self.width() - _MARGIN) // 2 - width
        self._place = QRect(left, (self.height() - height) // 2, width, height)
        self._sheet.setGeometry(self._place.translated(width + _MARGIN, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        image = self._view.art.image(self._card, self._place.width(), self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(6, 22, 15, 205))
            painter.drawImage(self._place, image)
