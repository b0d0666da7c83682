"""The cards as they were last drawn, since drawing one takes far longer than copying it."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from PySide6.QtGui import QImage

from deckgui.core.cards import Card
from deckgui.ui.cards.art import back_image, card_image

# More than a 4K screen of cards. A limit on their number would let large ones take gigabytes.
_MOST_BYTES = 48_000_000


class Print(NamedTuple):
    """All that decides a card's image. With no `card`, it is the back."""

    card: Card | None
    width: int
    pixel_ratio: float
    four_colours: bool
    french: bool = False
    # The deck's tags, each with its shade.
    shades: tuple[tuple[str, str], ...] = ()

    def draw(self) -> QImage:
        if self.card is None:
            return back_image(self.width, self.pixel_ratio)
        look = self.width, self.pixel_ratio, self.four_colours
        return card_image(self.card, *look, french=self.french, taken=dict(self.shades))


class _ImageCache:
    """Drops the images that were used longest ago. `QPixmapCache` cannot serve a worker."""

    def __init__(self) -> None:
        self._images: OrderedDict[Print, QImage] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def get(self, wanted: Print) -> QImage:
        with self._lock:
            if (image := self._images.get(wanted)) is not None:
                self._images.move_to_end(wanted)
                return image
        image = wanted.draw()
        with self._lock:
            if self._images.setdefault(wanted, image) is image:
                self._bytes += image.sizeInBytes()
            while self._bytes > _MOST_BYTES:
                self._bytes -= self._images.popitem(last=False)[1].sizeInBytes()
        return image


cached_image = _ImageCache().get
