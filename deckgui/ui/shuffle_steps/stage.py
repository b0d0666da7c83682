"""One frame of a shuffle on the felt, in the table's own card widgets."""

import math
from bisect import bisect_right
from collections.abc import Iterator

from PySide6.QtCore import QEasingCurve, QPoint, QRect, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from deckgui.files.saved.preferences import Preferences
from deckgui.shuffles.steps.frames import GAP, Frame
from deckgui.ui.shuffle_steps.backdrop import Backdrop
from deckgui.ui.shuffle_steps.colours import SequencePainter
from deckgui.ui.shuffle_steps.controller import Replay
from deckgui.ui.shuffle_steps.layout import Places
from deckgui.ui.table.card_widget import CardPool
from deckgui.ui.table.painter import Look

# Two cards that change places swing this far aside, in card widths, to pass each other.
_SWING = 0.6
_SPACE = 6
# Type gives way where it would crowd the cards, and grows on a large felt.
_LEAST_TEXT_LINES = 21
_MOST_TEXT_LINES = 32


class Stage(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setAccessibleName("The shuffle, step by step")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 120)
        self.pool = CardPool(self)
        self.frame: Frame | None = None
        self._backdrop: QPixmap | None = None
        # By card: its look and where it comes to rest, and where one in flight set out.
        self._resting: dict[int, tuple[Look, QRect]] = {}
        self._flights: dict[int, QRect] = {}
        self.motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.motion.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self.motion.valueChanged.connect(self._show_cards)
        self.motion.finished.connect(self._land)
        self.restyle(preferences)

    def restyle(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._lay_out()

    def load(self, replay: Replay) -> None:
        self._replay = replay
        self.frame = None

    def show_frame(self, frame: Frame, *, flight_ms: int) -> None:
        is_first = self.frame is None
        self.frame = frame
        if is_first:
            self._lay_out()
        else:
            self._place_cards(flight_ms)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        font = QFont(self.font())
        lines = self.height() / self.fontMetrics().height()
        wanted = max(_LEAST_TEXT_LINES, min(lines, _MOST_TEXT_LINES))
        font.setPointSizeF(font.pointSizeF() * lines / wanted)
        self._art = SequencePainter(self._preferences, font)
        if self.frame:
            text_height = QFontMetrics(font).height() + 4
            self.places = Places(self._replay.trace.row_sizes, self.size(), text_height)
            self._under = Backdrop(self._replay, self.places, self._art, font)
            self._place_cards(flight_ms=0)

    def _place_cards(self, flight_ms: int) -> None:
        old = self._resting
        self.motion.stop()
        self._resting = dict(self._picked_out() if self.places.are_tiles else self._all_cards())
        self._flights = {
            card: self.pool.shown[card].place
            for card, (_, rect) in self._resting.items()
            if flight_ms and card in old and old[card][1] != rect
        }
        if self._flights:
            self.motion.setDuration(flight_ms)
            self.motion.start()
        self._show_cards()
        self._backdrop = None
        self.update()

    def _all_cards(self) -> Iterator[tuple[int, tuple[Look, QRect]]]:
        frame = self.frame
        assert frame
        places = self.places
        uncovered = places.card.boundedTo(QSize(int(places.step), places.card.height()))
        for at, row in enumerate(frame.rows):
            indent = places.indent(at, len(row.cards))
            for place, card in enumerate(row.cards.tolist()):
                if card == GAP:
                    continue
                look = Look(
                    self._replay.cards[card],
                    places.card.width(),
                    uncovered,
                    is_fanned=uncovered != places.card,
                    caption="" if frame.sequences is None else str(frame.sequences[card] + 1),
                    is_selected=row is frame.rows[-1] and place in frame.pointers,
                )
                rect = places.rect(at, indent + place)
                if row.breaks:  # Packets stand a little high and low in turn.
                    rect.translate(
                        0, _SPACE if bisect_right(row.breaks, place) % 2 else -_SPACE // 2
                    )
                yield card, (look, rect)

    def _picked_out(self) -> Iterator[tuple[int, tuple[Look, QRect]]]:
        """Yield the cards that the code points at, which alone are drawn among tiles."""
        assert self.frame
        for place, name in self.frame.pointers.items():
            if name:
                card = int(self.frame.rows[-1].cards[place])
                rect = self.places.pointed_at(place)
                look = Look(self._replay.cards[card], rect.width(), rect.size(), is_selected=True)
                yield card, (look, rect)

    def _show_cards(self) -> None:
        done = self.motion.currentValue()
        cards = dict(self._resting)
        is_swap = len(self._flights) == 2 and not self.places.is_fanned
        for card, start in self._flights.items():
            look, end = cards.pop(card)
            way = end.topLeft() - start.topLeft()
            rect = start.translated(way * done)
            if is_swap and way.manhattanLength():
                aside = _SWING * end.width() * math.sin(math.pi * done)
                rect.translate(QPoint(way.y(), -way.x()) * (aside / math.hypot(way.x(), way.y())))
            cards[card] = (look._replace(is_lifted=is_swap), rect)
        self.pool.show(self._art, cards, self.places.label_height)

    def _land(self) -> None:
        self._flights = {}
        self._show_cards()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the backdrop from a cache, since a card in flight uncovers it again and again."""
        if self._backdrop is None:
            self._backdrop = QPixmap(self.size() * self.devicePixelRatioF())
            self._backdrop.setDevicePixelRatio(self.devicePixelRatioF())
            with QPainter(self._backdrop) as painter:
                painter.drawPixmap(0, 0, self._art.cloth(self.size()))
                if self.frame:
                    self._under.paint(painter, self.frame)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
