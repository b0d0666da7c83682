"""The cards of a deal that a word reads."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from deckgui.odds.expressions.phrases import Subject


class Part(NamedTuple):
    """A whole pile or, with a `place` from 0, one card of it."""

    pile: int
    place: int | None = None


@dataclass(frozen=True)
class Selection:
    """The cards that a word reads, part after part: from `least` to `most` of them."""

    parts: tuple[Part, ...]
    least: int
    most: int
    subject: Subject = field(compare=False)
    # It was written as `alone(…)`, so no shared pile joins it.
    is_alone: bool = field(default=False, compare=False)

    @property
    def is_fixed(self) -> bool:
        return self.least == self.most

    @property
    def last_pile(self) -> int:
        return max(part.pile for part in self.parts)

    @property
    def in_dealing_order(self) -> bool:
        places = [(part.pile, part.place or 0) for part in self.parts]
        return places == sorted(places)

    def plus(self, other: Selection) -> Selection:
        subject = self.subject.plus(other.subject)
        parts = (*self.parts, *other.parts)
        return Selection(parts, self.least + other.least, self.most + other.most, subject)

    def touches(self, pile: int) -> bool:
        return any(part.pile == pile for part in self.parts)
