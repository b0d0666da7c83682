"""Which of a lesson's answers the class has seen since the window opened."""

from collections.abc import Sequence

from deckgui.odds.pins.pin import Pin

UNREVEALED = "This answer is not revealed yet. Reveal it first."


class WithheldPins:
    """The pins whose answers are withheld: each until it is shown, even after its lesson."""

    def __init__(self) -> None:
        self.withheld: tuple[Pin, ...] = ()
        self._revealed: list[Pin] = []

    def keeps(self, pin: Pin) -> bool:
        return any(map(pin.asks_as, self.withheld))

    def follow(self, pins: Sequence[Pin], *, is_lesson: bool) -> None:
        questions = pins if is_lesson else filter(self.keeps, pins)
        self.withheld = tuple(p for p in questions if not any(map(p.asks_as, self._revealed)))

    def reveal(self, pin: Pin) -> None:
        if self.keeps(pin):
            self._revealed.append(pin)
            self.withheld = tuple(each for each in self.withheld if not each.asks_as(pin))
